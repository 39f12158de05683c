"""Whatever waits for someone at a table. It is drawn on every page of the campaign."""

from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Q, QuerySet
from django.http import QueryDict
from django.urls import reverse

from rules.core.steps import ReachedLevel
from sheets.access import Access, SheetAccess
from sheets.models import Category, LogEntry, Prompt
from sheets.models.statements import compiled
from sheets.play import events, waiting
from sheets.play.fights import FightAccess
from sheets.play.log_rows import LogRow, number_in
from sheets.play.waiting import WaitingRoll

TOLD_AT_ONCE = 3
SEEN_AT_ONCE = 140  # characters; after more, an item could be dismissed out of sight
SHORT_NEWS = 70  # characters, which leave room for the buttons beside them


class Link(NamedTuple):
    url: str
    label: str


@compiled
def _unread(seat: int, gm: bool) -> QuerySet[Prompt]:
    unread = Prompt.objects.filter(seat=seat, entry__undone=False)
    if not gm:  # they may have been one when another player whispered
        unread = unread.filter(Q(entry__secret=False) | Q(entry__seat=None) | Q(entry__seat=seat))
    return unread.select_related("entry").order_by("id")[: waiting.MOST_WAITING]


@dataclass
class Prompts:
    access: Access
    query: QueryDict

    @cached_property
    def all_rolls(self) -> list[WaitingRoll]:
        return waiting.rolls(self.access)

    @property
    def others_rolls(self) -> list[WaitingRoll]:
        """That a GM may make in their place."""
        return [each for each in self.all_rolls if each not in self.rolls]

    @cached_property
    def rolls(self) -> list[WaitingRoll]:
        """Their own: blocks first. One that can no longer be made is the GM's to call off."""
        own = (each for each in self.all_rolls if each.roller.is_owner)
        possible = (each for each in own if each.is_block or each.chance is not None)
        return sorted(possible, key=lambda each: not each.is_block)

    @property
    def queues(self) -> list[list[WaitingRoll]]:
        """Blocks apart from requests, so that a block displaces no roll that is being typed."""
        return [list(alike) for _, alike in groupby(self.rolls, lambda each: each.is_block)]

    @cached_property
    def unread(self) -> list[Prompt]:
        seat = self.access.seat
        return list(_unread(seat.pk, seat.gm)) if seat else []

    @cached_property
    def told(self) -> list[Prompt]:
        """The oldest that can be seen together. Decisions come in batches, and share one line."""
        lines = list[str]()
        for before, prompt in enumerate(self.unread):
            if not _is_decision(prompt):
                lines.append(LogRow(prompt.entry, self.access).title)
            if before and (len(lines) > TOLD_AT_ONCE or sum(map(len, lines)) > SEEN_AT_ONCE):
                return self.unread[:before]
        return self.unread

    @property
    def to_come(self) -> int:
        return len(self.unread) - len(self.told)

    @cached_property
    def decisions(self) -> list[LogRow]:
        return [LogRow(each.entry, self.access) for each in self.told if _is_decision(each)]

    @cached_property
    def news(self) -> list[LogRow]:
        return [LogRow(each.entry, self.access) for each in self.told if not _is_decision(each)]

    @property
    def is_news_long(self) -> bool:
        return sum(len(row.title) for row in self.news) > SHORT_NEWS

    @cached_property
    def link(self) -> Link | None:
        """To the page where the latest news can be acted on."""
        entries = (each.entry for each in reversed(self.told))
        entry = next((each for each in entries if each.event.leads_to), None)
        return _link(entry, self.access) if entry else None

    @cached_property
    def turn(self) -> SheetAccess | None:
        """Their sheet, if it is up."""
        up = FightAccess(self.access).up
        return up if up and up.is_owner and not up.sheet.document.state else None

    @property
    def result(self) -> LogRow | None:
        """Of the prompt that they last answered on this page."""
        key = number_in(self.query, "result")
        entry = self.access.log().filter(pk=key).first() if key and self.access.seat else None
        return LogRow(entry, self.access) if entry else None

    @property
    def title(self) -> str:
        """The most pressing, for the browser's tab."""
        if self.rolls:
            return "Block!" if self.rolls[0].is_block else "Roll!"
        if self.turn:
            return "Your turn"
        if any(isinstance(each.entry.event, events.Whispered) for each in self.unread):
            return "A whisper"
        return "News" if self.told else ""

    @property
    def marks(self) -> str:
        """A word for each, by which the browser knows that one is new."""
        words = [str(each.pk) for each in (*self.unread, *(roll.prompt for roll in self.rolls))]
        if self.turn:
            words.append(f"{self.turn.key}.{FightAccess(self.access).as_seen.round}")
        return " ".join(words)


def _is_decision(prompt: Prompt) -> bool:
    return prompt.entry.category == Category.APPROVAL


def _link(entry: LogEntry, reader: Access) -> Link:
    page, own = entry.event.leads_to, reader.characters
    if page == "recap":
        for each in own:
            step = each.sheet.document.level_step
            if _has_gained_level(each, entry) and any(todo.step == step for todo in each.todo):
                return Link(reverse("build", args=[each.key, step]), "Level up")
        return Link(reverse(page, args=[entry.campaign_id, entry.adventure]), "Recap")
    if page == "fight" and own and not reader.is_gm:
        return Link(reverse("play", args=[own[0].key]), "Play")
    if page == "pack" and own:
        holder = next((each for each in own if each.key == entry.result.actor), own[0])
        return Link(reverse(page, args=[holder.key]), "Pack")
    page = "stash" if page == "pack" else page
    return Link(reverse(page, args=[entry.campaign_id]), page.capitalize())


def _has_gained_level(access: SheetAccess, entry: LogEntry) -> bool:
    risen = (step.name for step in entry.result.steps if isinstance(step, ReachedLevel))
    return str(access.sheet) in risen
