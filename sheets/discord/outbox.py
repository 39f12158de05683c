"""Filling a webhook's outbox from what has been committed, and emptying it in order.

Any number of servers may do either at once. Neither happens during a request.
"""

from collections.abc import Iterable
from datetime import datetime, timedelta

from django.db import transaction
from django.db.models import Exists, F, OuterRef, QuerySet
from django.utils import timezone

from sheets.discord import api, lines
from sheets.discord.lines import Line
from sheets.discord.news import Bookmark, Bulletin
from sheets.models import Campaign, Outgoing, Webhook
from sheets.models.discord import Trouble

MOST_WAITING = 5000  # lines
HOLD = timedelta(seconds=90)  # longer than a request can take
RETRIES = (2, 5, 15, 60, 300)  # seconds after each failure in a row; the last repeats
LONG_PAUSE = 60  # seconds; a shorter one is no news to the GM
FAILURES_TO_WARN = 3
NEEDS_THE_GM = (Trouble.GONE, Trouble.REFUSED)  # Discord asks that these are not tried again


def behind() -> QuerySet[Webhook]:
    return Webhook.objects.exclude(version=F("campaign__version")).select_related("campaign")


def due() -> QuerySet[Webhook]:
    now = timezone.now()
    has_lines = Exists(Outgoing.objects.filter(webhook=OuterRef("pk")))
    return Webhook.objects.filter(has_lines, due__lte=now, held_until__lte=now).order_by("due")


def collect(webhook: Webhook) -> None:
    news = Bulletin(webhook.campaign, Bookmark.load(webhook.bookmark_data), webhook.topics)
    told, bookmark = list(news.lines()), news.bookmark.dump()
    with transaction.atomic():
        now = Webhook.objects.select_for_update().filter(pk=webhook.pk).first()
        # Otherwise another server was quicker, or the GM has changed something meanwhile.
        if now and _place(now) == _place(webhook):
            version = webhook.campaign.version if news.is_all else now.version
            now.set(version=version, bookmark_data=bookmark)
            add(now, told)


def _place(webhook: Webhook) -> object:
    return webhook.version, webhook.bookmark_data, webhook.topics


def add(webhook: Webhook, told: Iterable[Line]) -> None:
    new = [Outgoing(webhook=webhook, text=text) for line in told for text in line.pieces()]
    Outgoing.objects.bulk_create(new)
    if new and (over := webhook.outbox.count() - MOST_WAITING) > 0:
        oldest = list(webhook.outbox.order_by("id").values_list("pk", flat=True)[:over])
        webhook.outbox.filter(pk__lte=oldest[-1]).delete()
        webhook.set(dropped=webhook.dropped + over)


def deliver(key: str) -> None:
    """One message, unless it is no longer due or another server holds the webhook."""
    until = timezone.now() + HOLD
    if not due().filter(pk=key).update(held_until=until):
        return
    for webhook in Webhook.objects.filter(pk=key, held_until=until):
        oldest = dict(webhook.outbox.order_by("id").values_list("pk", "text")[:200])
        texts = lines.fitting(oldest.values())
        answer = api.post(webhook, "\n".join(texts)) if texts else api.Answer(Trouble.NONE)
        _settle(webhook, answer, sent=list(oldest)[: len(texts)])
        if answer.is_global:
            _pause_all(timezone.now() + timedelta(seconds=answer.wait))


def _pause_all(until: datetime) -> None:
    """A row at a time: several senders hear of it together, and would deadlock over the lot."""
    sooner = Webhook.objects.filter(due__lt=until)
    for key in sooner.values_list("pk", flat=True):
        sooner.filter(pk=key).update(due=until)


@transaction.atomic
def _settle(webhook: Webhook, answer: api.Answer, sent: list[int]) -> None:
    # The campaign first, as in a request, so that neither waits for the other for ever.
    list(Campaign.objects.select_for_update().filter(pk=webhook.pk).only("pk"))
    row, now = Webhook.objects.filter(pk=webhook.pk), timezone.now()
    if not answer.trouble:
        webhook.outbox.filter(pk__in=sent).delete()
    row.filter(held_until=webhook.held_until).update(held_until=now)
    after = _after(webhook, answer, now)
    # Not if the GM has given another address since.
    if row.filter(token=webhook.token, thread=webhook.thread).update(**after):
        _tell_gm(webhook, row.get())


def _after(webhook: Webhook, answer: api.Answer, now: datetime) -> dict[str, object]:
    trouble, due = answer.trouble, now + timedelta(seconds=answer.wait)
    if not trouble:
        return {"due": due, "trouble": trouble, "failures": 0, "delivered": now}
    failures = webhook.failures + 1
    if trouble == Trouble.LIMITED:
        is_lasting = answer.wait > LONG_PAUSE or failures >= FAILURES_TO_WARN
        return {"due": due, "trouble": trouble if is_lasting else "", "failures": failures}
    due = now + timedelta(seconds=RETRIES[min(webhook.failures, len(RETRIES) - 1)])
    return {
        "due": None if trouble in NEEDS_THE_GM else due,
        "trouble": trouble,
        "failures": failures,
    }


def is_failing(webhook: Webhook) -> bool:
    """A blip that the next try gets past is not worth a warning on every page."""
    is_lasting = webhook.trouble in (*NEEDS_THE_GM, Trouble.LIMITED)
    return is_lasting or webhook.failures >= FAILURES_TO_WARN


def _tell_gm(before: Webhook, after: Webhook) -> None:
    """A new version has the campaign's open pages drawn again, so only when there is news."""
    shown = [(each.trouble, is_failing(each), not each.delivered) for each in (before, after)]
    if shown[0] != shown[1]:
        Campaign.objects.filter(pk=after.pk).update(
            discord_is_failing=is_failing(after), version=F("version") + 1
        )
