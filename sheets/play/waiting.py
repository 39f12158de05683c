"""Rolls that wait for a player: a block, or one that the GM has asked for."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from django.db.models import QuerySet

from rules.core.attempts import cannot_roll
from rules.core.checks import Check, Checked
from rules.core.dice import Roller
from rules.core.direction import isolated
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.steps import OTHER
from sheets.access import Access, SheetAccess
from sheets.models import LogEntry, Prompt, RollResult, record
from sheets.models.statements import compiled
from sheets.play import events, log

MOST_WAITING = 200  # read at once; the rest come as these are answered


@dataclass(eq=False)
class WaitingRoll:
    prompt: Prompt
    roller: SheetAccess  # whose roll it is
    reader: Access

    is_block = False

    @property
    def entry(self) -> LogEntry:
        return self.prompt.entry

    @property
    def face(self) -> SheetAccess | None:
        """Of whoever has brought it about."""
        return None

    @property
    def title(self) -> str:
        raise NotImplementedError

    @property
    def terms(self) -> str:
        raise NotImplementedError

    @property
    def chance(self) -> Fraction | None:
        raise NotImplementedError

    def roll(self, dice: Roller, aids: Mapping[str, object] = {}, secret: bool = False) -> LogEntry:
        """For a caller that holds the lock. The prompt goes, so it is rolled only once.

        `aids` are the parts of the situation that the roller chooses.
        """
        raise NotImplementedError

    def _with_conditions(self, *terms: str) -> str:
        changing = (str(each) for each in self.roller.conditions if each.difficulty)
        return " · ".join([*terms, *changing])


class Block(WaitingRoll):
    is_block = True

    def __init__(self, prompt: Prompt, roller: SheetAccess, reader: Access) -> None:
        super().__init__(prompt, roller, reader)
        assert prompt.entry.result.waiting
        self.blow = prompt.entry.result.waiting
        self.situation = Situation(conditions=roller.conditions)

    @property
    def face(self) -> SheetAccess | None:
        return self.reader.sheets.get(getattr(self.entry.result, self.blow.by))

    @property
    def title(self) -> str:
        attacker = self.face.sheet if self.face else "Something"
        is_you = [each.key for each in self.reader.characters] == [self.roller.key]
        defender = "you" if is_you else isolated(str(self.roller.sheet))
        return f"{isolated(str(attacker))} attacks {defender}"

    @property
    def check(self) -> Check:
        return self.blow.check(self.roller.sheet.playable, self.situation)

    @property
    def terms(self) -> str:
        if state := self.roller.sheet.document.state:
            return f"On target. {state}, so there is no block"
        return self._with_conditions(f"On target. {self.blow.advice(self.check)}")

    @property
    def chance(self) -> Fraction | None:
        return None if self.roller.sheet.document.state else self.check.chance

    def roll(self, dice: Roller, aids: Mapping[str, object] = {}, secret: bool = False) -> LogEntry:
        outcome = self.blow.fall_on(self.roller.sheet.playable, self.situation, dice)
        log.complete(self.entry, outcome, OTHER[self.blow.by], self.roller)
        self.prompt.delete()
        return self.entry


class RequestedRoll(WaitingRoll):
    def __init__(self, prompt: Prompt, roller: SheetAccess, reader: Access) -> None:
        super().__init__(prompt, roller, reader)
        assert isinstance(prompt.entry.event, events.AskedForRoll)
        self.request = prompt.entry.event

    @property
    def title(self) -> str:
        return f"The GM asks for {isolated(self.request.what)}"

    @property
    def terms(self) -> str:
        secrecy = ["only the GM sees the result"] if self.entry.secret else []
        return self._with_conditions(*self.request.terms, *secrecy)

    def situation(self, aids: Mapping[str, object] = {}) -> Situation:
        return self.roller.sheet.game.situation(
            difficulty=self.request.difficulty,
            conditions=self.roller.conditions,
            **aids,  # type: ignore[arg-type]
        )

    def check(self, situation: Situation) -> Check:
        document = self.roller.sheet.playable
        if reason := cannot_roll(document):
            raise Refusal(reason)
        return document.requested(self.request.what, situation)

    @property
    def chance(self) -> Fraction | None:
        try:
            return self.check(self.situation()).chance
        except Refusal:
            return None

    def roll(self, dice: Roller, aids: Mapping[str, object] = {}, secret: bool = False) -> LogEntry:
        sheet, situation, what = self.roller.sheet, self.situation(aids), self.request.what
        step = Checked.rolling(self.check(situation), dice, name=what)
        modifiers = tuple(situation.applied(self.check))
        self.prompt.delete()
        # With no seat, so that a secret one is kept from its own roller too.
        return record(
            self.reader.log_keeper,
            self.reader.author,
            events.Rolled(sheet=str(sheet), what=what, modifiers=modifiers),
            RollResult(steps=(step,), actor=sheet.pk),
            secret=secret or self.entry.secret,
            parent=self.entry,
        )


def _open_prompts(campaign: str, seat: int | None, /, **which: object) -> QuerySet[Prompt]:
    """For the sheets of one seat, or else for all."""
    prompts = Prompt.objects.filter(campaign=campaign, seat=None, entry__undone=False, **which)
    prompts = prompts.exclude(entry__parent__undone=True)
    prompts = prompts.filter(sheet__seat=seat) if seat else prompts
    return prompts.select_related("entry").order_by("id")[:MOST_WAITING]


_all_open_prompts = compiled(_open_prompts)


def rolls(access: Access, **which: object) -> list[WaitingRoll]:
    """Oldest first, of those that this member may roll."""
    if access.seat is None or access.user is None:
        return []
    whose = access.seat.campaign_id, None if access.is_gm else access.seat.pk
    found: list[WaitingRoll] = []
    for prompt in _open_prompts(*whose, **which) if which else _all_open_prompts(*whose):
        is_request = isinstance(prompt.entry.event, events.AskedForRoll)
        roller = access.sheets.get(str(prompt.sheet_id))
        if roller and (is_request or prompt.entry.result.waiting):
            found.append((RequestedRoll if is_request else Block)(prompt, roller, access))
    return found
