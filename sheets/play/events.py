"""What the log says about play."""

from collections.abc import Mapping
from typing import Self

from pydantic import SerializeAsAny

from rules.core.conditions import Condition
from rules.core.dice import Dice, signed
from rules.core.direction import isolated
from rules.core.refusal import Refusal
from rules.core.situation import Modifier
from sheets.formatting import plural
from sheets.models import Category, Event, Operation, Reach


class Said(Event):
    kind = "said"
    category = Category.MESSAGE
    words = "{text}"

    text: str
    by_gm: bool = False


class Whispered(Said):
    kind = "whispered"

    to: str = ""  # a player, or else the GM


class RolledDice(Event):
    kind = "rolled_dice"
    category = Category.ROLL

    dice: tuple[Dice, ...]
    label: str = ""  # what the roll is for

    def __str__(self) -> str:
        notation = "+".join(map(str, self.dice)).replace("+−", "−")
        return f"Rolls {notation} ({self.label})" if self.label else f"Rolls {notation}"


class SheetEvent(Event):
    """Something that a sheet did, with the modifiers that applied to it."""

    category = Category.ROLL

    sheet: str
    modifiers: tuple[SerializeAsAny[Modifier], ...] = ()

    def __str__(self) -> str:
        listed = ", ".join(map(str, self.modifiers))
        return f"{self.headline} ({listed})" if listed else self.headline

    @property
    def headline(self) -> str:
        return super().__str__()


class Rolled(SheetEvent):
    kind = "rolled"
    words = "{sheet} rolls {what}"

    what: str


class Attacked(SheetEvent):
    kind = "attacked"
    category = Category.ATTACK

    target: str
    weapon: str = ""  # unless players may not see it

    @property
    def headline(self) -> str:
        return f"{self.sheet} attacks {self.target}{f': {self.weapon}' if self.weapon else ''}"


class Damaged(SheetEvent):
    kind = "damaged"
    category = Category.CHANGE
    words = "{sheet} takes {amount:,} damage"

    amount: int


class Healed(Damaged):
    kind = "healed"
    words = "{sheet} regains {amount:,}"


class Reloaded(SheetEvent):
    kind = "reloaded"
    category = Category.CHANGE
    words = "{sheet} reloads"


class Tagged(SheetEvent):
    kind = "tagged"
    category = Category.CHANGE

    condition: Condition
    rounds: int | None = None

    @property
    def headline(self) -> str:
        length = f", for {plural(self.rounds, 'round')}" if self.rounds else ""
        return f"{isolated(self.sheet)}: {self.condition}{length}"


class Untagged(SheetEvent):
    kind = "untagged"
    category = Category.CHANGE
    words = "{sheet}: no longer {name}"

    name: str


class OnSheet(Operation):
    sheet: str

    def renamed(self, ids: Mapping[str, str]) -> Self:
        return self.edit(sheet=ids.get(self.sheet, self.sheet))


class ChangeCondition(OnSheet):
    kind = "change_condition"

    name: str
    before: Condition | None = None
    after: Condition | None = None

    def apply(self, reach: Reach) -> None:
        assert reach.campaign
        sheet, name = reach.sheet(self.sheet), self.name
        if sheet.conditions.named(name) != self.before:
            raise Refusal(f"{sheet}’s condition “{name}” has been changed since.")
        conditions, holds = sheet.conditions.without(name), reach.campaign.encounter.holds
        sheet.set_conditions(conditions.add(self.after, holds) if self.after else conditions)

    def inverse(self) -> Self:
        return self.edit(before=self.after, after=self.before)


class SpendTurn(OnSheet):
    """An NPC that has attacked needs no turn in that round."""

    kind = "spend_turn"

    fight: int
    round: int
    spent: bool = True

    def apply(self, reach: Reach) -> None:
        assert reach.campaign
        encounter = reach.campaign.encounter
        is_same_round = (encounter.number, encounter.round) == (self.fight, self.round)
        if is_same_round and self.sheet in encounter.order:
            reach.campaign.set_encounter(encounter.with_acted(self.sheet, self.spent))

    def inverse(self) -> Self:
        return self.edit(spent=not self.spent)


class GroupEvent(Event):
    """It heads other entries. Its own words count nothing, as some of those may be secret."""


class GroupAttacked(GroupEvent):
    kind = "group_attacked"

    name: str = ""  # of their kind, if they are all of one

    def __str__(self) -> str:
        return f"Every {isolated(self.name)} attacks" if self.name else "A group attacks"


class ChangedSeveral(GroupEvent):
    kind = "changed_several"
    category = Category.CHANGE
    words = "Several at once"


class AskedForRoll(GroupEvent):
    kind = "asked_for_roll"

    what: str
    difficulty: int = 0
    text: str = ""

    @property
    def terms(self) -> list[str]:
        difficulty = [signed(self.difficulty)] if self.difficulty else []
        return difficulty + ([f"“{isolated(self.text)}”"] if self.text else [])

    def __str__(self) -> str:
        return " · ".join([f"The GM asks for {isolated(self.what)}", *self.terms])


class Overruled(Event):
    kind = "overruled"
    category = Category.CHANGE
    words = "Overruled: {event}. {ruling}"

    event: SerializeAsAny[Event]
    ruling: str


class Undone(Event):
    kind = "undone"
    words = "Undone: {event}"

    event: SerializeAsAny[Event]
    skipped: tuple[str, ...] = ()  # sheets that have left the table; empty if the name is lost
    over_limit: tuple[tuple[str, str], ...] = ()  # a sheet, and what it now has too many of
    numbers_stay: bool = False  # an adventure, with later ones after it

    def __str__(self) -> str:
        notes = [f"Skipped {name or 'a sheet'}, no longer at this table." for name in self.skipped]
        notes += [
            f"{name}’s {noun} stay as chosen, and are now over the limit."
            for name, noun in self.over_limit
        ]
        if self.numbers_stay:
            notes.append("Its recap stays, and later adventures keep their numbers.")
        return " ".join([f"{super().__str__()}.", *notes]) if notes else super().__str__()


class Redone(Undone):
    kind = "redone"
    words = "Redone: {event}"


class JoinedFight(SheetEvent):
    kind = "joined_fight"
    category = Category.EVENT
    words = "{sheet} joins the fight"


class EncounterStarted(Event):
    kind = "encounter_started"
    leads_to = "fight"

    name: str
    scene: str = ""

    def __str__(self) -> str:
        return f"{isolated(self.name)}: {self.scene}" if self.scene else f"A fight: {self.name}"


class Looted(Event):
    """Its steps say what the party got."""

    kind = "looted"
    category = Category.TRADE
    leads_to = "stash"
    words = "The spoils of {name}"

    name: str


class HandoutShown(Event):
    kind = "handout_shown"
    leads_to = "journal"
    words = "A handout: {title}"

    title: str
    note: int = 0  # its row, by which the news is taken back if it is hidden again


class FightEnded(Event):
    kind = "fight_ended"
    words = "The fight is over."

    rounds: int = 0


class AdventureEnded(Event):
    kind = "adventure_ended"
    category = Category.AWARD
    leads_to = "recap"

    number: int
    title: str = ""

    def __str__(self) -> str:
        return f"Adventure {self.number} ends{f': {self.title}' if self.title else ''}"
