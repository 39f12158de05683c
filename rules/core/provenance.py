"""How each of a sheet's scores was obtained, and what the table allows."""

from collections.abc import Iterator, Mapping
from typing import Literal, Self

from rules.core.building import Remark, Score
from rules.core.dice import Dice, Roll, Roller, read_numbers
from rules.core.document import Document
from rules.core.fields import Model
from rules.core.refusal import Refusal
from rules.core.stored import Stored
from rules.core.table import Table

How = Literal["rolled", "entered", "typed", "imported", "given"]

HOW: dict[How, str] = {
    "rolled": "rolled here",
    "entered": "entered from real dice",
    "typed": "typed",
    "imported": "imported",
    "given": "set by the GM",
}


class Origin(Model):
    value: int
    how: How
    roll: Roll | None = None
    moved: bool = False
    rolled_for: str = ""  # the removed entry whose roll this one took over

    @classmethod
    def of(cls, roll: Roll) -> Self:
        return cls(value=roll.total, how="entered" if roll.typed else "rolled", roll=roll)


class Provenance(Stored):
    """Kept beside a sheet, so that a file cannot claim dice that the server never rolled."""

    origins: dict[str, Origin] = {}
    throws: dict[str, int] = {}  # never restored: an undo does not buy a reroll

    @classmethod
    def all(cls, sheet: Document, how: How, rolled: Mapping[str, Origin] = {}) -> Self:
        """For a new sheet: the rolls that made it, and one word for its other scores."""
        scores = (score for score in sheet.scores() if score.value is not None)
        origins = {score.slot: Origin.build(value=score.value, how=how) for score in scores}
        return cls(origins=origins).record(rolled)

    def origin(self, score: Score) -> Origin | None:
        if score.value is None:
            return None
        origin = self.origins.get(score.slot)
        return (
            origin
            if origin and origin.value == score.value
            else Origin(value=score.value, how="typed")
        )

    def first_slot(self, slot: str) -> str:
        """The slot under which its throws are counted, whichever entries have taken it over."""
        return (self.origins[slot].rolled_for if slot in self.origins else "") or slot

    def thrown(self, slot: str) -> int:
        return self.throws.get(self.first_slot(slot), 0)

    def rerolls(self, slot: str) -> int:
        return max(0, self.thrown(slot) - 1)

    def record(self, origins: Mapping[str, Origin]) -> Self:
        kept, throws = dict(self.origins), dict(self.throws)
        for slot, origin in origins.items():
            first = self.first_slot(slot)
            kept[first] = origin
            if first != slot:
                kept[slot] = origin.edit(rolled_for=first)
            if origin.roll and not origin.rolled_for:
                throws[first] = self.thrown(slot) + 1
        return self.edit(origins=kept, throws=throws)

    def replacing(self, before: Document, after: Document) -> Self:
        """Each new entry takes the place of one that has gone, so that its roll is a reroll."""
        old, new = ([score.slot for score in sheet.scores()] for sheet in (before, after))
        gone = (slot for slot in old if slot not in new and slot in self.origins)
        origins = dict(self.origins)
        for slot, heir in zip(gone, (slot for slot in new if slot not in old), strict=False):
            origins[heir] = origins[slot].edit(rolled_for=self.first_slot(slot))
            if slot != self.first_slot(slot):
                del origins[slot]
        return self.edit(origins=origins)

    def swap(self, sheet: Document, one: str, other: str) -> tuple[Document, Self]:
        """Two attributes change places, and each keeps the record of its dice."""
        scores = {score.slot: score.value for score in sheet.attribute_scores()}
        if not {one, other} <= scores.keys() or one == other:
            raise Refusal("Choose two different scores.")
        origins = {slot: o for slot, o in self.origins.items() if slot not in (one, other)}
        for source, target in ((one, other), (other, one)):
            if source in self.origins:
                origins[target] = self.origins[source].edit(moved=True)
        swapped = sheet.with_attributes(**{one: scores[other], other: scores[one]})
        return swapped, self.edit(origins=origins)

    def unvouched(self) -> Self:
        """With scores that a GM set counted as typed, as a GM's word holds only at their table."""
        given = {s: o.edit(how="typed") for s, o in self.origins.items() if o.how == "given"}
        return self.edit(origins=self.origins | given)

    def inheritance(self, sheet: Document, table: Table) -> Origin | None:
        """Where rerolls are limited, a new entry takes over the roll of one that was removed."""
        if table.rerolls is None:
            return None
        in_use = {self.first_slot(score.slot) for score in sheet.scores()}
        for slot, origin in sorted(self.origins.items()):
            if origin.roll and not origin.rolled_for and slot not in in_use:
                return origin.edit(rolled_for=slot)
        return None

    def method(self, sheet: Document, table: Table) -> Dice:
        """The dice for one more attribute: those that the others were rolled on, if allowed."""
        origins = (self.origin(score) for score in sheet.attribute_scores())
        used = (origin.roll.dice for origin in origins if origin and origin.roll)
        return next((dice for dice in used if dice in table.methods), table.methods[0])

    def validate_restore(self, before: Document, after: Document, table: Table) -> None:
        """Refuse a player's undo that gets round the creation rules. `self` is that of `after`."""
        now = {score.slot: score.value for score in before.scores()}
        for score in after.scores():
            origin = self.origin(score)
            if score.value == now.get(score.slot):
                continue
            if origin is None and table.rerolls is not None:
                raise Refusal("This table limits rerolls, so a roll cannot be taken back.")
            if origin and origin.how not in (*allowed(table), "given"):
                raise Refusal(
                    f"{score.label} was {HOW[origin.how]} then, which this table does not allow."
                )

    def may_roll(self, slot: str, table: Table) -> bool:
        return table.rerolls is None or self.thrown(slot) <= table.rerolls

    def spent(self, scores: list[Score], table: Table) -> list[Score]:
        return [score for score in scores if not self.may_roll(score.slot, table)]

    def validate_score(self, slot: str, origin: Origin, table: Table) -> None:
        """Refuse a player's new score if the table's creation rules do."""
        if origin.how == "given" or origin.rolled_for:
            return
        if origin.how not in allowed(table):
            wanted = "rolled here" if table.typed == "nothing" else "rolled here or typed as dice"
            raise Refusal(f"At this table scores are {wanted}.", slot)
        if origin.roll and not self.may_roll(slot, table):
            raise Refusal(f"No rerolls are left: this table allows {table.rerolls} a score.", slot)

    def summary(self, sheet: Document) -> str:
        """The usual way first, then the scores that came by another."""
        groups: dict[How, list[str]] = {}
        origins = {score: origin for score in sheet.scores() if (origin := self.origin(score))}
        for score, origin in origins.items():
            groups.setdefault(origin.how, []).append(score.label)
        ranked = sorted(groups.items(), key=lambda group: -len(group[1]))
        parts = [HOW[how] for how, _ in ranked[:1]]
        parts += [f"{', '.join(labels[:6])} {HOW[how]}" for how, labels in ranked[1:]]
        if rerolls := sum(map(self.rerolls, self.throws)):
            parts.append(f"{rerolls} reroll{'s' * (rerolls > 1)}")
        if any(origin.moved for origin in origins.values()):
            parts.append("arranged")
        return "; ".join(parts)

    def misfits(self, sheet: Document, table: Table) -> Iterator[Remark]:
        """Scores that the table's creation rules would not allow today."""
        found: dict[str, list[str]] = {}
        attributes = sheet.attribute_scores()
        for score in sheet.scores():
            origin = self.origin(score)
            if origin is None or origin.how == "given":
                continue
            dice = origin.roll.dice if origin.roll and score in attributes else None
            rerolls = self.rerolls(score.slot)
            faults = {
                HOW[origin.how]: origin.how not in allowed(table),
                "rolled on other dice": dice is not None and dice not in table.methods,
                "rerolled too often": table.rerolls is not None and rerolls > table.rerolls,
                "moved": origin.moved and not table.arranging,
            }
            if fault := next(filter(faults.get, faults), None):
                found.setdefault(fault, []).append(score.label)
        if getattr(sheet, "own_hit_points", None):
            found["set by hand"] = ["hit points"]
        if found:
            listed = "; ".join(f"{', '.join(labels)} {fault}" for fault, labels in found.items())
            yield Remark("attributes", f"Outside the table’s rules: {listed}.")


def allowed(table: Table) -> tuple[How, ...]:
    by_rule: dict[str, tuple[How, ...]] = {
        "scores": ("rolled", "entered", "typed", "imported"),
        "dice": ("rolled", "entered"),
        "nothing": ("rolled",),
    }
    return by_rule[table.typed]


def obtain(text: str, methods: tuple[Dice, ...], roller: Roller) -> Origin:
    """Nothing typed is a roll, one number a finished score, and several the faces of real dice."""
    if not text:
        return Origin.of(roller.roll(methods[0]))
    numbers = read_numbers(text)
    if len(numbers) == 1:
        return Origin(value=numbers[0], how="typed")
    fitting = (dice for dice in methods if dice.count == len(numbers))
    return Origin.of(next(fitting, methods[0]).read(text))
