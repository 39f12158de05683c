"""Which sign-ins are live, across changes of password, of secret key and of machine."""

from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import auth
from django.core import signing
from django.db.models import QuerySet

from sheets.models import EndedSession, Session, User
from sheets.models.sessions import SessionStore
from sheets.web.sessions import BACKEND


def signed_in_as(session: Session) -> User | None:
    """Nobody, if it was signed under another secret key or password."""
    try:
        data = signing.loads(session.session_data, salt=SessionStore().key_salt)
    except signing.BadSignature:
        return None
    user = session.user or User.objects.filter(pk=data.get(auth.SESSION_KEY)).first()
    is_current = user and data.get(auth.HASH_SESSION_KEY) == user.get_session_auth_hash()
    return user if is_current else None


def follow_key() -> None:
    """Take the user off each session that a new secret key has ended, so that backups know it.

    The sessions stay, so a start with the wrong key is put right by a start with the right one.
    """
    changed = []
    for session in Session.objects.select_related("user").iterator():
        if (user := signed_in_as(session)) != session.user:
            session.user = user
            changed.append(session)
    Session.objects.bulk_update(changed, ["user"], 500)


def sign_again(sessions: QuerySet[Session]) -> None:
    """Keep these sign-ins good under today's secret key and passwords."""
    signed = list(sessions.exclude(user=None).select_related("user"))
    for session in signed:
        assert session.user
        session.session_data = SessionStore().encode(
            {
                auth.SESSION_KEY: str(session.user.pk),
                auth.BACKEND_SESSION_KEY: BACKEND,
                auth.HASH_SESSION_KEY: session.user.get_session_auth_hash(),
            }
        )
    Session.objects.bulk_update(signed, ["session_data"], 500)


@contextmanager
def carried_over() -> Iterator[None]:
    """Around a restore: the backup's sign-ins work here, but for those that have ended since.

    A session that today's key does not open is put back just as it is now. Either a new key has
    ended it, or the restore is being run without the site's key and it must go on working.
    """
    ended = list(EndedSession.objects.all())
    sessions = Session.objects.select_related("user").iterator()
    unopened = [session for session in sessions if not signed_in_as(session)]
    yield
    sign_again(Session.objects.all())
    # In another site's backup, the same number is another person.
    people = set(User.objects.values_list("pk", "created"))
    for session in unopened:
        if session.user and (session.user.pk, session.user.created) not in people:
            session.user = None
    Session.objects.bulk_create(
        unopened,
        500,
        update_conflicts=True,
        unique_fields=["session_key"],
        update_fields=["user", "session_data"],
    )
    EndedSession.objects.bulk_create(ended, 500, ignore_conflicts=True)
    Session.objects.filter(pk__in=EndedSession.objects.values("pk")).delete()
