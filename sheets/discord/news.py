"""What has happened at a table since a bookmark, as an onlooker may hear of it."""

from collections.abc import Collection, Iterator

from django.conf import settings
from django.db.models import Q
from django.urls import reverse

from rules.core.dice import Roll
from rules.core.direction import isolated
from rules.core.steps import ShownStep
from rules.core.stored import Stored
from sheets.access import Onlooker
from sheets.approvals.events import Decided
from sheets.campaigns.events import OrderRolled
from sheets.discord.lines import Line
from sheets.models import Campaign, Category, Event, LogEntry, Sheet
from sheets.models.discord import Topic
from sheets.play import events, log_rows
from sheets.play.log_rows import LogRow
from sheets.play.recap import Recap
from sheets.things.events import ClaimEvent, HandedOut, HandedToEach

AT_ONCE = 200  # entries

BY_CATEGORY = {
    Category.ROLL: (Topic.ROLLS, "🎲"),
    Category.ATTACK: (Topic.ROLLS, "⚔️"),
    Category.CHANGE: (Topic.ROLLS, "🩹"),
    Category.APPROVAL: (Topic.APPROVALS, "✅"),
    Category.AWARD: (Topic.AWARDS, "🏆"),
}
OF_A_FIGHT = (events.EncounterStarted, events.JoinedFight, OrderRolled, events.FightEnded)
OF_LOOT = (events.Looted, HandedOut, HandedToEach)


class Bookmark(Stored):
    entry: int = 0  # the latest that has been read
    blocks: tuple[int, ...] = ()  # earlier attacks, whose end has yet to be told
    waiting: tuple[str, ...] = ()  # requests that have been announced, as `sheet.entry`

    @classmethod
    def at_the_end(cls, campaign: Campaign) -> "Bookmark":
        latest = campaign.log.order_by("id").last()
        return cls(entry=latest.pk if latest else 0)


class Bulletin:
    """A table's changes are made in turn under its lock, so its log's ids only ever rise."""

    def __init__(self, campaign: Campaign, since: Bookmark, topics: Collection[str]) -> None:
        self.onlooker, self.since, self.topics = Onlooker.at(campaign), since, topics
        unread = campaign.log.filter(Q(pk__gt=since.entry) | Q(pk__in=since.blocks))
        self.entries = list(
            unread.select_related("parent").order_by("id")[: AT_ONCE + len(since.blocks)]
        )
        self.is_all = len(self.entries) < AT_ONCE + len(since.blocks)
        characters = self.onlooker.party if Topic.APPROVALS in topics else []
        self.waiting = {each.sheet: _pending(each.sheet) for each in characters}

    @property
    def bookmark(self) -> Bookmark:
        return Bookmark(
            entry=max([self.since.entry, *(each.pk for each in self.entries)]),
            blocks=tuple(each.pk for each in self.entries if each.result.waiting),
            waiting=tuple(key for pending in self.waiting.values() for key in pending),
        )

    def lines(self) -> Iterator[Line]:
        # An attack that waited for a block is dated again when it ends.
        for entry in sorted(self.entries, key=lambda each: (each.created, each.pk)):
            is_over = not (entry.result.waiting or entry.undone)
            is_summed_up = entry.parent and isinstance(entry.parent.event, events.GroupAttacked)
            is_new = entry.pk > self.since.entry
            if (is_new and not is_summed_up) or (is_over and not is_new):
                yield from self._told(entry)
        for sheet, pending in self.waiting.items():
            if new := [noun for key, noun in pending.items() if key not in self.since.waiting]:
                what = f"{len(new)} requests" if new[1:] else f"a {new[0]}"
                said = f"{isolated(str(sheet))} has {what} waiting for the GM."
                yield Line("📥", said, link=self._inbox)

    @property
    def _inbox(self) -> str:
        """Only a public address is of use to someone who is not in the room."""
        path = reverse("inbox", args=[self.onlooker.campaign.pk])
        return settings.PUBLIC_URL and settings.PUBLIC_URL + path

    def _told(self, entry: LogEntry) -> Iterator[Line]:
        event = entry.event
        topic, mark = _heading(event)
        if topic in self.topics and not entry.secret:
            yield from _lines(mark, *log_rows.rows([entry], self.onlooker))
        elif topic in self.topics and isinstance(event, Decided) and event.status != "withdrawn":
            # What was asked, and what the GM said, stay between the two of them.
            yield Line("📬", f"{isolated(event.sheet)} has an answer from the GM.")
        wants_recap = Topic.RECAPS in self.topics and not entry.undone
        if isinstance(event, events.AdventureEnded) and wants_recap:
            yield from self._recap(event.number)

    def _recap(self, number: int) -> Iterator[Line]:
        yield Line("📜", f"{isolated(self.onlooker.campaign.name)}: adventure {number}, in brief")
        for moment in Recap(self.onlooker, number).moments:
            quote = [f"“{isolated(moment.quote)}”"] if moment.quote else []
            yield Line("•", moment.title, " ".join([*quote, *moment.sentences]))


def _pending(sheet: Sheet) -> dict[str, str]:
    """The kind of each request. Its name is not for the other players until it is approved."""
    keys = (key for key, status in sheet.statuses.items() if status == "pending")
    return {f"{sheet.pk}.{key}": sheet.petitions[key].entry.noun for key in keys}


def _heading(event: Event) -> tuple[str, str]:
    """Its topic, if it has one, and its mark."""
    if isinstance(event, events.Undone):
        is_group = isinstance(event.event, events.GroupEvent)
        return Topic.ROLLS if is_group else _heading(event.event)[0], "↩️"
    if isinstance(event, events.AskedForRoll):
        return Topic.ROLLS, "❓"
    if isinstance(event, events.GroupAttacked):
        return BY_CATEGORY[Category.ATTACK]
    if isinstance(event, events.GroupEvent):  # each of its parts is told for itself
        return "", ""
    if isinstance(event, OF_A_FIGHT):
        return Topic.ROLLS, "🚩"
    if isinstance(event, ClaimEvent):
        return Topic.APPROVALS, "📥"
    if isinstance(event, OF_LOOT):
        return Topic.AWARDS, "💰"
    return BY_CATEGORY.get(Category(event.category), ("", ""))


def _lines(mark: str, row: LogRow) -> Iterator[Line]:
    """As the log's own line has it. An award has one more for each reward."""
    by = f"{isolated(row.entry.author)}: " * isinstance(row.entry.event, events.RolledDice)
    steps = [_step(step, row.title) for step in row.telling_steps]
    if row.entry.is_award:
        yield from (Line(mark, row.title), *(Line("•", "", step) for step in steps))
    elif row.reason:
        yield Line(mark, row.title, f"{_dice(row.dice)} {row.reason}")
    else:
        yield Line(mark, by + row.title, " · ".join(steps))


def _step(step: ShownStep, title: str) -> str:
    label = "" if step.label in title else f"{step.label}:"
    verdict = step.verdict or (step.roll.total if step.roll else "")
    return f"{label} {_dice(step.roll)} {verdict}{f', {step.why}' if step.why else ''}"


def _dice(roll: Roll | None) -> str:
    return f"({', '.join(map(str, roll.faces)) or roll.natural})" if roll else ""
