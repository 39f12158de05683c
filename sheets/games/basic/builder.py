from collections.abc import Sequence
from dataclasses import dataclass
from typing import cast

from django.http import QueryDict

from rules.basic import entries, surprise
from rules.basic.character import BasicCharacter
from rules.basic.genres import GENRES
from rules.basic.genres.parts import split
from rules.basic.house import LOOKS
from rules.basic.tables import MAGIC_FOR_SPELLS, TWO_DICE
from rules.core.fields import Json
from sheets.access import SheetAccess
from sheets.art.icons import power_icon, weapon_icon
from sheets.builder import forms, services
from sheets.builder.entry_forms import EntryForm, Suggestion
from sheets.builder.forms import DocumentFields, SheetAction
from sheets.builder.presenters import can_roll_score
from sheets.builder.score_forms import obtain
from sheets.builder.steps import DETAILS, FACE, Builder, BuilderStep
from sheets.builder.weapon_forms import WeaponForm
from sheets.web.fields import Choice, Text, damage, document_field


class Details(forms.Details[BasicCharacter]):
    field_order = ["name", "race", "occupation"]

    race = Text("Race")
    occupation = Text("Occupation")

    def setup(self) -> None:
        ideas = GENRES[self.document.genre]
        jobs = [job.name for job in ideas.occupations]
        self.fields["race"] = Text("Race", hints=dict.fromkeys(split(ideas.races)))
        self.fields["occupation"] = Text("Occupation", hints=jobs)
        super().setup()


class Genre(DocumentFields[BasicCharacter]):
    slug = "genre"

    genre = Choice("Look", LOOKS, "It also chooses what is suggested.")


class OwnHitPoints(DocumentFields[BasicCharacter]):
    slug = "own_hit_points"
    needs = "can_waive_rules"

    own_hit_points = document_field(
        BasicCharacter,
        "own_hit_points",
        "For a creature or a sheet from elsewhere. Blank works them out.",
    )


class Experience(DocumentFields[BasicCharacter]):
    slug = "experience"

    xp = document_field(BasicCharacter, "xp")


class StartingKit(SheetAction[BasicCharacter]):
    slug = "starting_kit"

    def run(self) -> str:
        return services.save(self.access, surprise.with_kit(self.document))


class GenreEntryForm(EntryForm[BasicCharacter]):
    def suggestions(self) -> Sequence[Suggestion]:
        ideas = getattr(GENRES[self.document.genre], self.into)
        return [Suggestion(each["name"], each, self.about(each), self.icon(each)) for each in ideas]

    def about(self, idea: Json) -> str:
        return str(idea.get("description", ""))

    def icon(self, idea: Json) -> str:
        return ""


class MagicForm(GenreEntryForm):
    def icon(self, idea: Json) -> str:
        return power_icon(idea["name"], idea["description"])


class SkillForm(GenreEntryForm):
    slug, into, model = "skill", "skills", entries.Skill

    name = document_field(entries.Skill, "name", label="Skill")
    attribute = document_field(entries.Skill, "attribute")
    blocks = document_field(
        entries.Skill, "blocks", label="It helps to block attacks made with that attribute"
    )


class PowerForm(MagicForm):
    slug, into, model = "power", "powers", entries.Power
    tucked = ("damage", "blocked_by")
    tucked_label = "If it is an attack"

    name = document_field(entries.Power, "name", label="Power or ability")
    description = document_field(entries.Power, "description", rows=2)
    origin = document_field(entries.Power, "origin", rows=2)
    rating = Text("Rating", "Blank rolls 2d6, once. Or type real dice (4 5) or a finished rating.")
    damage = damage("Damage", "Such as 1d6.")
    blocked_by = document_field(entries.Power, "blocked_by")

    def stored(self) -> Json:
        values = dict(super().stored())
        return values and values | {"rating": str(values["rating"])}

    def prepare(self, values: Json) -> Json:
        typed, sheet = values.pop("rating", ""), self.access.sheet
        if self.args.entry and not typed:
            return values  # it is rolled once, so clearing it keeps it
        if not (self.args.entry or self.access.can_waive_rules):
            self.new_score = sheet.provenance.inheritance(self.document, sheet.table)
        if self.new_score:
            self.remark = (
                f"Its rating is {self.new_score.value}, as rolled for a power that was removed: "
                f"this table limits rerolls{', so what you typed was not used' if typed else ''}."
            )
        else:
            self.new_score = obtain("rating", typed, (TWO_DICE,))
            if not self.args.entry:  # an edit names the new rating itself
                self.remark = f"Its rating is {self.new_score.value}."
        return values | {"rating": self.new_score.value}


class WeaknessForm(GenreEntryForm):
    slug, into, model = "weakness", "weaknesses", entries.Weakness

    name = document_field(entries.Weakness, "name", label="Weakness")
    nature = document_field(entries.Weakness, "nature")
    description = document_field(entries.Weakness, "description", rows=2)


class SpellForm(MagicForm):
    slug, into, model = "spell", "spells", entries.Spell

    name = document_field(entries.Spell, "name", label="Spell")
    description = document_field(entries.Spell, "description", rows=2)
    damage = damage("Damage", "If it is an attack, such as 1d6.")


class ItemForm(GenreEntryForm):
    slug, into, model = "item", "equipment", entries.Item

    name = document_field(entries.Item, "name", label="Item")
    place = document_field(
        entries.Item, "place", "Carried, worn, or any place.", hints=entries.PLACES
    )
    quantity = document_field(entries.Item, "quantity")

    def prepare(self, values: Json) -> Json:
        return values | {"place": entries.PLACES[0]} if values.get("place") == "" else values


class BasicWeaponForm(WeaponForm[BasicCharacter], GenreEntryForm):
    model = entries.Weapon

    shots = document_field(
        entries.Weapon, "shots", "A modern pistol holds 6–12, a modern rifle 2–24."
    )
    skill = Choice("Used with the skill")

    def setup(self) -> None:
        skills = {skill.id: skill.name for skill in self.document.skills}
        self.fields["skill"] = Choice(self.model.label_of("skill"), {"": "None"} | skills)
        super().setup()

    def icon(self, idea: Json) -> str:
        return weapon_icon(idea["name"], idea["counts_as"], self.document.look)

    def suggested(self) -> Json:
        values = super().suggested()
        if not values.get("counts_as"):
            return values
        return values | {"skill": surprise.obvious_skill(self.document, values["counts_as"])}


@dataclass
class CharacterPresenter:
    access: SheetAccess
    query: QueryDict

    magic_for_spells = MAGIC_FOR_SPELLS

    @property
    def character(self) -> BasicCharacter:
        return cast(BasicCharacter, self.access.sheet.document)

    @property
    def lacks_kit(self) -> bool:
        return surprise.lacks_kit(self.character) and not self.access.must_buy

    @property
    def lacks_magic(self) -> bool:
        """Whether its occupation casts spells, but its Magic is too low to."""
        it = self.character
        return it.is_rolled and "magic" in it.priorities and not it.casts

    @property
    def can_roll_magic(self) -> bool:
        return can_roll_score(self.access, "magic")


BUILDERS = {
    "character": Builder(
        steps=(
            BuilderStep(
                "attributes",
                "Attributes",
                "attributes",
                edits=("attributes", "tracks"),
                usual="Most scores fall between 5 and 9.",
            ),
            BuilderStep(
                "skills",
                "Skills",
                "skills",
                (SkillForm,),
                usual="Most take three skills.",
                part="skills",
                in_gm_list=True,
            ),
            BuilderStep(
                "powers",
                "Powers",
                "powers",
                (PowerForm,),
                usual="Most take one power, and superheroes two.",
                part="powers",
                in_gm_list=True,
            ),
            BuilderStep(
                "weaknesses",
                "Weaknesses",
                "weaknesses",
                (WeaknessForm,),
                usual="Most take one weakness.",
                part="weaknesses",
            ),
            BuilderStep(
                "spells",
                "Spells",
                "magic",
                (SpellForm,),
                usual="Most casters take one that does damage.",
                part="spells",
                applies=lambda character: character.casts,
                in_gm_list=True,
            ),
            BuilderStep(
                "weapons",
                "Weapons",
                "weapons",
                (BasicWeaponForm,),
                usual="Most carry one or two.",
                part="kit",
                in_gm_list=True,
            ),
            BuilderStep(
                "equipment",
                "Equipment",
                "equipment",
                (ItemForm,),
                usual="Most start with three things.",
                part="kit",
            ),
            DETAILS,
            FACE,
            BuilderStep("advancement", "Level", "experience", edits=("level", "experience")),
        ),
        actions=(Details, Genre, OwnHitPoints, Experience, StartingKit),
        presenter=CharacterPresenter,
    )
}
