from django import forms

from rules.basic import advancement
from rules.basic.character import BasicCharacter
from rules.basic.house import BasicTable
from rules.basic.situation import NO_SKILL
from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.steps import Step
from sheets.play import situations
from sheets.play.adventure_forms import AwardForm, EndAdventure
from sheets.play.kits import PlayKit
from sheets.play.roll_forms import Roll
from sheets.play.situations import SituationForm
from sheets.web.fields import Choice, Number, RealDice

MOST_BUTTONS = 3  # for a bonus; a larger one is typed


class BasicSituationForm(SituationForm):
    @classmethod
    def aids(cls, document: Document) -> dict[str, Choice]:
        assert isinstance(document, BasicCharacter)
        skills = {skill.id: skill.name for skill in document.skills}
        choice = Choice("With a skill", {"": "As usual", NO_SKILL: "No skill"} | skills)
        return {"skill": choice} if skills else {}

    def setup(self, has_target: bool) -> None:
        super().setup(has_target)
        if has_target:
            self.fields["distance"] = situations.distance("ft", "Short range")
        if has_target and self.actor.is_gm:  # how the other side blocks is not a player's to say
            ways = {"": "As usual", "skilled": "With a skill", "unskilled": "With no skill"}
            self.choose("block", Choice("Target blocks", ways))


class BasicRoll(Roll):
    field_order = ["roll", "block"]

    block = RealDice("Their block")
    damage = RealDice("Damage dice", "For 1d3, the d6 as it lies.")
    free_damage = RealDice("Free hit’s damage")
    free_roll = RealDice("Free attack")
    free_block = RealDice("Its block")

    def setup(self) -> None:
        table = self.access.seat and self.access.seat.campaign.table
        if not (isinstance(table, BasicTable) and table.free_hit == "attack"):
            del self.fields["free_roll"], self.fields["free_block"]


class BasicAward(AwardForm):
    help_text = "Experience is 2d6, rolled for each character, plus these bonuses."

    def setup(self) -> None:
        for key, (label, most) in advancement.BONUSES.items():
            self.fields[key] = (
                Choice(label, {n: f"+{n}" for n in range(most + 1)}, widget=forms.RadioSelect)
                if most < MOST_BUTTONS
                else Number(label, 0, most, blank=0)
            )
        self.fields["roll"] = RealDice("Real 2d6, if any")

    def award(self, roller: Roller) -> tuple[dict[str, int], Step]:
        bonuses = {key: self.cleaned_data[key] for key in advancement.BONUSES}
        earned, step = advancement.award(str(self.sheet), bonuses, roller)
        return {"xp": earned}, step


class BasicEnding(EndAdventure):
    award_form = BasicAward


KIT = PlayKit(
    situation_form=BasicSituationForm,
    sheet_actions={"character": ()},
    fight_actions=(BasicRoll,),
    adventure_actions=(BasicEnding,),
    forecast_terms=(
        "Everyone is in reach, at their weapon’s short range. Ammunition never runs out, and "
        "reloading costs nothing."
    ),
    duel_terms=(
        "They take turns, this character first, each at the short range of their weapon. "
        "Reloading costs nothing."
    ),
)
