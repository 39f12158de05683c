"""A log entry as release 1.0 kept it, in a database or a campaign file, and its way up."""

from rules.core.dice import Roll
from rules.core.fields import Model, Points
from rules.core.steps import Side, TextStep
from sheets.models.log import Happening, RollResult, TextEvent


class Step(Model):
    label: str
    verdict: str = ""
    why: str = ""
    roll: Roll | None = None
    success: bool | None = None
    by: Side = "actor"
    about: Side = "actor"


class Account(Model):
    steps: tuple[Step, ...] = ()
    hidden: tuple[Side, ...] = ()
    effects: dict[str, dict[str, int]] = {}  # by sheet, the amounts added to its tallies
    target: str = ""
    fired: tuple[str, ...] = ()
    round: Points = 0

    def happening(self, text: str) -> Happening:
        steps = tuple(
            TextStep(
                name=step.label,
                result=step.verdict,
                reason=step.why,
                passed=step.success,
                roll=step.roll,
                by=step.by,
                about=step.about,
            )
            for step in self.steps
        )
        result = RollResult(
            steps=steps, hidden=self.hidden, target=self.target, fired=self.fired, round=self.round
        )
        return Happening(event=TextEvent(text=text), result=result)

    def amounts(self) -> list[tuple[str, str, int]]:
        """Sheet, tally and amount."""
        return [(key, *pair) for key, added in self.effects.items() for pair in added.items()]

    def reversible(self, undone: bool) -> bool:
        """An entry that was undone may have been overruled, so it is not offered for a redo."""
        return bool(self.effects or self.fired) and not undone
