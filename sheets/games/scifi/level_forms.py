"""Spending a level's point, and taking it back."""

from collections.abc import Mapping
from functools import cached_property
from typing import Literal

from rules.core.provenance import Origin
from rules.scifi import advancement, levels, tables
from rules.scifi.character import ScifiCharacter
from rules.scifi.entries import Advance, Skill
from sheets.builder import services
from sheets.builder.entry_forms import new_id
from sheets.builder.forms import SheetAction
from sheets.games.scifi.character_forms import SkillForm, check_attribute
from sheets.web import dice
from sheets.web.fields import Choice, RealDice, Text
from sheets.web.taps import Arguments, Serial


class LevelAction(SheetAction[ScifiCharacter]):
    needs = "can_edit"

    class Args(Arguments):
        level: Serial  # whose point it concerns

    args: Args

    def spend(self, advance: Advance, origins: Mapping[str, Origin] = {}) -> str:
        document = levels.spend(self.document, self.args.level, advance)
        return services.save(self.access, document, origins)


class RaiseAttack(LevelAction):
    slug = "raise_attack"

    class Args(LevelAction.Args):
        attack: Literal["ranged", "close"]

    args: Args

    def run(self) -> str:
        return self.spend(Advance(choice=self.args.attack))


class RaiseSkill(LevelAction):
    slug = "raise_skill"

    def setup(self) -> None:
        character = self.document
        skills = {s.id: f"{s.title}, now {character.skill_score(s)}" for s in character.skills}
        self.fields["skill"] = Choice("Skill", skills, required=True)

    def run(self) -> str:
        return self.spend(Advance(choice="raise_skill", skill=self.cleaned_data["skill"]))


class LearnSkill(LevelAction):
    slug = "learn_skill"

    name = SkillForm.base_fields["name"]
    field = SkillForm.base_fields["field"]
    attribute = SkillForm.base_fields["attribute"]

    def setup(self) -> None:
        if titles := [skill.title for skill in self.from_gm]:
            about = f"One from the book, or a new one. Your GM offers {', '.join(titles)}"
            self.fields["name"] = Text(
                "Skill", about, required=True, hints=[*titles, *tables.SKILLS]
            )

    @cached_property
    def from_gm(self) -> tuple[Skill, ...]:
        campaign = self.access.sheet.campaign
        offered = campaign and campaign.gm_list.document
        return offered.skills if isinstance(offered, ScifiCharacter) else ()

    def run(self) -> str:
        values = self.cleaned_data
        offered = {skill.title.casefold(): skill for skill in self.from_gm}
        skill = None if values["attribute"] else offered.get(values["name"].casefold())
        if skill is None:
            check_attribute(values["name"], values["attribute"])
            skill = Skill.build(**values)
        document = levels.learn(self.document, self.args.level, skill.edit(id=new_id()))
        return services.save(self.access, document)


class RaiseHitPoints(LevelAction):
    slug = "raise_hit_points"
    rolls = True

    roll = RealDice("Or a real d8", "Type what it shows, then press Roll 1d8.")

    def run(self) -> str:
        origin = Origin.of(dice.roller(dice.real_dice(self)).roll(tables.HIT_DICE[0]))
        advance = Advance(choice="hit_points", roll=origin.value)
        return self.spend(advance, {advancement.hit_die_slot(self.args.level): origin})


class TakeBackLevel(LevelAction):
    slug = "take_back_level"

    def run(self) -> str:
        return services.save(self.access, levels.take_back(self.document, self.args.level))


ACTIONS = (RaiseAttack, RaiseSkill, LearnSkill, RaiseHitPoints, TakeBackLevel)
