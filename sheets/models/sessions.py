"""Sessions that name their user in a column, so that all of one user's can be ended."""

from typing import Any

from django.contrib.auth import SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.base_session import AbstractBaseSession
from django.db import models, transaction
from django.db.models.signals import post_delete
from django.dispatch import receiver
from django.utils import timezone

from sheets.models.campaigns import Campaign, Seat
from sheets.models.statements import compiled


class Session(AbstractBaseSession):
    user = models.ForeignKey("sheets.User", models.CASCADE, null=True, related_name="sessions")

    @classmethod
    def get_session_store_class(cls) -> type["SessionStore"]:
        return SessionStore


class EndedSession(models.Model):
    """Outlasts a restore, so that an older backup cannot bring the sign-in back."""

    session_key = models.CharField(primary_key=True, max_length=40)
    created = models.DateTimeField(default=timezone.now)

    def __str__(self) -> str:
        return f"Ended on {self.created:%Y-%m-%d}"


@receiver(post_delete, sender=Session)
def remember_end(instance: Session, using: str, **_: object) -> None:
    if instance.expire_date > timezone.now():
        ended = [EndedSession(pk=instance.pk)]
        EndedSession.objects.using(using).bulk_create(ended, ignore_conflicts=True)
        # So that a page which was open under it goes at once.
        tables = Seat.objects.filter(user=instance.user_id or 0).values_list("campaign", flat=True)
        transaction.on_commit(lambda: Campaign.touch(tables), using)


@compiled
def _sessions_by(key: str) -> models.QuerySet[Session]:
    return Session.objects.filter(pk=key)


class SessionStore(db.SessionStore):
    unnamed = False  # its row names no user, as after a server was started with the wrong key

    def _get_session_from_db(self) -> Session | None:
        for row in _sessions_by(str(self.session_key)):
            if row.expire_date > timezone.now():
                self.unnamed = row.user_id is None
                return row
        self._session_key = None
        return None

    @classmethod
    def get_model_class(cls) -> type[Any]:
        return Session

    def is_empty(self) -> bool:
        """Django drops the cookie of an empty session, but a restore may bring this one back."""
        return self.modified and super().is_empty()

    def create_model_instance(self, data: dict[str, Any]) -> Any:
        session: Any = super().create_model_instance(data)
        session.user_id = data.get(SESSION_KEY)
        return session
