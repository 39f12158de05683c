from collections.abc import Mapping, Sequence
from typing import Any, get_args

from django import forms

from rules.basic import entries, surprise
from rules.basic.genres import GENRES
from rules.basic.genres.parts import Suggestions, split
from rules.basic.tables import ATTRIBUTES, TWO_DICE
from rules.fields import MOST_POINTS
from sheets.access import Desk
from sheets.forms.editing import Described, Edit, Fields
from sheets.forms.entries import EntryForm
from sheets.forms.fields import Choice, Number, Text, Tick, damage, words
from sheets.forms.weapons import WeaponForm
from sheets.services import sheets


def ideas(desk: Desk) -> Suggestions:
    document: Any = desk.document
    return GENRES[document.genre]


class Details(Described):
    name = Text("Name")
    race = Text("Race")
    occupation = Text("Occupation")

    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        jobs = [job.name for job in ideas(subject).occupations]
        return {
            **cls.base_fields,
            "race": Text("Race", hints=dict.fromkeys(split(ideas(subject).races))),
            "occupation": Text(
                "Occupation", f"Anything. These come with a kit: {', '.join(jobs)}.", hints=jobs
            ),
        }


class Genre(Fields):
    genre = Choice("Ideas from", {key: genre.label for key, genre in GENRES.items()})


class OwnHitPoints(Fields):
    needs = "judges"

    own_hit_points = Number(
        "Its own hit points",
        1,
        9999,
        "For a creature or a sheet from elsewhere. Blank works them out.",
    )


class Experience(Fields):
    xp = Number("Experience points", 0, MOST_POINTS, blank=0)


class StartingKit(Edit):
    def run(self) -> str:
        return sheets.save(self.subject, surprise.with_kit(self.document))


class Suggested(EntryForm):
    @classmethod
    def presets(cls, desk: Desk) -> Sequence[Mapping[str, Any]]:
        presets: Sequence[Mapping[str, Any]] = getattr(ideas(desk), cls.into)
        return presets


class SkillForm(Suggested):
    into, entry = "skills", entries.Skill

    name = Text("Skill", required=True)
    attribute = words("Usual attribute", ATTRIBUTES)
    blocks = Tick("It helps to block attacks made with that attribute")


class PowerForm(Suggested):
    into, entry = "powers", entries.Power
    tucked = ("damage", "blocked_by")
    tucked_label = "If it is an attack"

    name = Text("Power or ability", required=True)
    description = Text("What it does", rows=2)
    origin = Text("How you got it", rows=2)
    rating = Text("Rating", "Blank rolls 2d6, once. Or type real dice (4 5) or a finished rating.")
    damage = damage("Damage", "Such as 1d6.")
    blocked_by = words("Blocked with", ("dexterity", *ATTRIBUTES))

    def prepare(self, values: dict[str, Any]) -> dict[str, Any]:
        values = dict(values)
        if self.key and not values.get("rating"):
            values.pop("rating", None)  # it is rolled once, so clearing it keeps it
            return values
        desk, sheet = self.subject, self.subject.sheet
        if not (self.key or desk.judges or sheet.table.rerolls is None):
            # Where rerolls are limited, a new power takes over the roll of one that was removed.
            for slot, discarded in sheet.provenance.discarded(self.document).items():
                return values | {"id": slot, "rating": discarded.value}
        self.new_score = origin = self.obtain("rating", values["rating"], (TWO_DICE,))
        return values | {"rating": origin.value}


class WeaknessForm(Suggested):
    into, entry = "weaknesses", entries.Weakness

    name = Text("Weakness", required=True)
    nature = words("Kind", get_args(entries.Nature))
    description = Text("How it shows", rows=2)


class SpellForm(Suggested):
    into, entry = "spells", entries.Spell

    name = Text("Spell", required=True)
    description = Text("What it does", rows=2)
    damage = damage("Damage", "If it is an attack, such as 1d6.")


class ItemForm(Suggested):
    into, entry = "equipment", entries.Item

    name = Text("Item", required=True)
    place = Text("Where", "Carried, worn, or any place.", hints=entries.PLACES)
    quantity = Number("How many", 1, 9999, blank=1)

    def prepare(self, values: dict[str, Any]) -> dict[str, Any]:
        return values | {"place": entries.PLACES[0]} if values.get("place") == "" else values


class BasicWeaponForm(WeaponForm, Suggested):
    entry = entries.Weapon

    shots = Number("Shots a load", 1, 999, "A modern pistol holds 6–12, a modern rifle 2–24.")
    skill = Choice("Used with the skill", {})

    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        document: Any = subject.document
        skills = {skill.id: skill.name for skill in document.skills}
        return {
            **super().fields_for(subject, key),
            "skill": Choice("Used with the skill", {"": "None"} | skills),
        }

    def prepare(self, values: dict[str, Any]) -> dict[str, Any]:
        if "preset" in self.request.POST and values["counts_as"]:
            values = values | {"skill": surprise.obvious_skill(self.document, values["counts_as"])}
        return super().prepare(values)
