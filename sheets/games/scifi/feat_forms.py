"""Medicine, rest, weather and shields, on a sheet's Play page."""

from fractions import Fraction
from typing import ClassVar, cast

from rules.core.dice import read_numbers
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.scifi import feats
from rules.scifi.character import ScifiCharacter
from rules.scifi.combat import absorb, can_absorb
from rules.scifi.vehicle import Vehicle
from sheets.access import SheetAccess
from sheets.games.scifi import events
from sheets.play import log
from sheets.play.forms import Rolling
from sheets.web import dice
from sheets.web.actions import Action
from sheets.web.fields import Choice, RealDice, Text


class Feat(Rolling[SheetAccess]):
    needs = "can_edit"
    skills: ClassVar[tuple[str, ...]] = ()

    @property
    def character(self) -> ScifiCharacter:
        return cast(ScifiCharacter, self.access.sheet.playable)

    def chances(self, situation: Situation) -> list[tuple[str, Fraction]]:
        return list(feats.chances(self.character, self.skills, situation.ease))

    def eased(self) -> Situation:
        """Of the situation on screen, only difficulty and conditions apply to a skill."""
        return Situation(self.situation(self.access).difficulty, conditions=self.access.conditions)


class UseSkillOn(Feat):
    slug = "use_skill_on"
    skills = feats.ON_SOMEONE

    skill = Choice("Skill", {name: name for name in feats.ON_SOMEONE})
    target = Choice("On")
    roll = RealDice("Real d20")
    healing = RealDice("Real d6, for Medicine")

    def setup(self) -> None:
        """The living before the dead, and the worst hurt first."""
        company = self.access.company.values()
        people = sorted(
            (each for each in company if isinstance(each.sheet.document, ScifiCharacter)),
            key=lambda each: (
                each.sheet.document.gone,
                each.sheet.is_npc,
                -each.sheet.document.damage * each.can_read,
            ),
        )
        self.fields["target"] = Choice("On", {e.key: str(e.sheet) for e in people}, required=True)

    def run(self) -> str:
        skill, situation = self.cleaned_data["skill"], self.eased()
        target = self.access.company.get(self.cleaned_data["target"])
        if target is None:
            raise Refusal("They are no longer at this table.", "target")
        outcome = feats.use_on(
            self.character,
            skill,
            cast(ScifiCharacter, target.sheet.document),
            not (target.sheet.is_npc or target.sheet.is_gm_list),
            situation.ease,
            self.roller(),
        )
        event = events.UsedSkill(
            sheet=self.character.title,
            skill=skill,
            target=str(target.sheet),
            modifiers=tuple(situation.modifiers()),
        )
        return log.apply(self.access, event, outcome, target, self.is_secret)


class Rest(Feat):
    slug = "rest"

    roll = RealDice("Real d6, to be halved")

    def run(self) -> str:
        outcome = feats.rest(self.character, self.roller())
        event = events.Rested(sheet=self.character.title)
        return log.apply(self.access, event, outcome, secret=self.is_secret)


class Storm(Feat):
    slug = "storm"
    skills = ("Survival",)

    hours = RealDice("Real 4d6, for its hours")
    shelter = Text("Real d20s, in order", read=read_numbers)

    def run(self) -> str:
        rolls, situation = enumerate(self.cleaned_data["shelter"] or ()), self.eased()
        typed = {f"shelter_{n * feats.SHELTER_EVERY}": str(face) for n, face in rolls}
        roller = dice.roller(typed | dice.real_dice(self))
        outcome = feats.storm(self.character, situation.ease, roller)
        event = events.CaughtInStorm(
            sheet=self.character.title, modifiers=tuple(situation.modifiers())
        )
        return log.apply(self.access, event, outcome, secret=self.is_secret)


class WearShields(Action[SheetAccess]):
    slug = "wear_shields"
    needs = "can_edit"

    @property
    def is_possible(self) -> bool:
        return can_absorb(cast(Vehicle, self.access.sheet.document))

    def run(self) -> str:
        wear = absorb(cast(Vehicle, self.access.sheet.document))
        return log.change(self.access, events.ShieldsWorn(sheet=str(self.access.sheet)), wear)


class RestoreShields(Action[SheetAccess]):
    slug = "restore_shields"
    needs = "can_waive_rules"

    def run(self) -> str:
        if not cast(Vehicle, self.access.sheet.document).absorbed:
            raise Refusal("The shields are at full strength already.")
        event = events.ShieldsRestored(sheet=str(self.access.sheet))
        return log.change(self.access, event, {"absorbed": log.FULL})
