from collections.abc import Mapping, Sequence
from typing import Any

from django import forms

from rules.dice import Dice
from rules.fields import MOST_POINTS
from rules.provenance import Origin
from rules.refusal import Refusal
from rules.scifi import entries, levels, surprise, tables
from rules.scifi.character import MOST_XP
from rules.scifi.entries import Advance
from sheets.access import Desk
from sheets.forms.editing import Described, Edit, Fields
from sheets.forms.entries import EntryForm
from sheets.forms.fields import Choice, Number, Text, Tick, real_dice
from sheets.forms.weapons import WeaponForm
from sheets.services import sheets

ATTRIBUTE_CHOICES = {"": "As the book lists it"} | {
    name: name.capitalize() for name in tables.ATTRIBUTES
}


class Details(Described):
    name = Text("Name")
    role = Text("Role", hints=surprise.ROLES)


class OwnHitPoints(Fields):
    needs = "judges"

    own_hit_points = Number("Its own hit points", 1, 9999, "For a creature. Blank works them out.")


class Progress(Fields):
    adventures = Number("Adventures completed", 0, MOST_POINTS, blank=0)
    xp = Number("Experience points", 0, MOST_XP, blank=0)


class Outfit(Fields):
    armour = Choice(
        "Armour",
        {key: f"{a.name}: +{a.bonus}, {a.cost} credits" for key, a in tables.ARMOUR.items()},
    )
    shield = Tick(f"{tables.SHIELD.name}: +{tables.SHIELD.bonus}, {tables.SHIELD.cost} credits")
    armour_loot = Tick("These were loot, and cost nothing")
    earned_credits = Number(
        "Credits earned since", -(10**9), 10**9, "Below zero for other spending.", blank=0
    )


class RollScore(Edit):
    """Rolls one of the document's fields, or takes the real dice that were typed for it."""

    needs = "can_edit"
    rolls = True
    slot: str

    roll = real_dice("Or real dice")

    def dice(self) -> Dice:
        raise NotImplementedError

    def run(self) -> str:
        origin = Origin.of(sheets.roller(self.cleaned_data).roll(self.dice()))
        return sheets.save(
            self.subject, self.document.edit(**{self.slot: origin.value}), {self.slot: origin}
        )


class RollHitDie(RollScore):
    slot = "hit_die"

    method = Choice("Dice", {str(dice): str(dice) for dice in tables.HIT_DICE})
    roll = real_dice("Or a real die", "Type what it shows, then press the die that it was.")

    def dice(self) -> Dice:
        return next(dice for dice in tables.HIT_DICE if str(dice) == self.cleaned_data["method"])


class RollCredits(RollScore):
    slot = "starting_credits"

    def dice(self) -> Dice:
        return tables.CREDITS


class AttackPoints(Edit):
    """The key is the field and its new value, so that a double tap spends one point."""

    def run(self) -> str:
        field, _, value = self.key.partition(".")
        if field not in ("ranged_points", "close_points"):
            raise Refusal("Points go on Ranged or Close Quarters attacks.")
        return sheets.save(self.subject, self.document.edit(**{field: value}))


def skill_values(values: dict[str, Any], name: str) -> dict[str, Any]:
    if values.get("attribute") == "" and name.casefold() not in entries.LISTED_NAMES:
        raise Refusal("This skill is not in the book, so choose its attribute.", "attribute")
    return values


class SkillForm(EntryForm):
    into, entry = "skills", entries.Skill

    name = Text("Skill", "One from the book, or a new one.", required=True, hints=tables.SKILLS)
    field = Text("Field", "For Science.")
    attribute = Choice("Attribute", ATTRIBUTE_CHOICES)

    @classmethod
    def presets(cls, desk: Desk) -> Sequence[Mapping[str, Any]]:
        document: Any = desk.document
        presets = []
        for name in tables.SKILLS:
            skill = entries.Skill.build(name=name)
            score, line = document.skill_score(skill), document.skill_line(skill)
            about = f"{skill.attribute.capitalize()} {score}. {line}"
            fields = surprise.FIELDS[:3] if name == "Science" else ("",)
            presets += [
                {"name": name, "field": field, "attribute": "", "about": about} for field in fields
            ]
        return presets

    def prepare(self, values: dict[str, Any]) -> dict[str, Any]:
        return skill_values(values, self.cleaned_data["name"])


class ScifiWeaponForm(WeaponForm):
    entry = entries.Weapon

    loot = Tick("It was loot, and cost nothing")

    @classmethod
    def presets(cls, desk: Desk) -> Sequence[Mapping[str, Any]]:
        names = {
            "pistol": "Pistol",
            "rifle": "Rifle",
            "dagger": "Combat knife",
            "mace": "Stun baton",
            "sword": "Boarding cutlass",
        }
        return [{"name": name, "counts_as": key} for key, name in names.items()]


class ItemForm(EntryForm):
    into, entry = "equipment", entries.Item

    name = Text("Item", required=True)
    quantity = Number("How many", 1, 9999, blank=1)
    cost = Number("Credits each", 0, MOST_POINTS, blank=0)

    @classmethod
    def presets(cls, desk: Desk) -> Sequence[Mapping[str, Any]]:
        return [{"name": name, "cost": cost} for name, cost in surprise.GEAR.items()]


class Levelling(Edit):
    """The key is the level whose point it concerns."""

    needs = "can_edit"

    @property
    def level(self) -> int:
        return int(self.key[:6]) if self.key.isdecimal() else 0

    def save(self, document: Any, origins: Mapping[str, Origin] = {}) -> str:
        sheets.save(self.subject, document, origins)
        return f"Level {self.level}: {levels.record(document)[-1]}."


class RaiseAttack(Levelling):
    choice = Choice("Attack", {"ranged": "Ranged", "close": "Close Quarters"})

    def run(self) -> str:
        return self.save(
            levels.spend(self.document, self.level, Advance.build(**self.cleaned_data))
        )


class RaiseSkill(Levelling):
    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        document: Any = subject.document
        return {
            "skill": Choice(
                "Skill",
                {s.id: f"{s.title}, now {document.skill_score(s)}" for s in document.skills},
            )
        }

    def run(self) -> str:
        advance = Advance.build(choice="raise_skill", **self.cleaned_data)
        return self.save(levels.spend(self.document, self.level, advance))


class LearnSkill(Levelling):
    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        shelved = list(cls.shelved(subject))
        about = f"One from the book, or a new one.{' Your GM offers ' * bool(shelved)}{', '.join(shelved)}"
        return {
            **SkillForm.base_fields,
            "name": Text("Skill", about, required=True, hints=[*shelved, *tables.SKILLS]),
        }

    @staticmethod
    def shelved(desk: Desk) -> dict[str, entries.Skill]:
        shelf: Any = desk.sheet.campaign and sheets.shelf(desk.sheet.campaign).document
        return {skill.title: skill.edit(id="") for skill in shelf.skills} if shelf else {}

    def run(self) -> str:
        values = self.cleaned_data
        shelved = {title.casefold(): skill for title, skill in self.shelved(self.subject).items()}
        skill = None if values["attribute"] else shelved.get(values["name"].casefold())
        skill = skill or entries.Skill.build(**skill_values(values, values["name"]))
        return self.save(levels.learn(self.document, self.level, skill))


class RaiseHitPoints(Levelling):
    rolls = True

    roll = real_dice("Or a real d8")

    def run(self) -> str:
        origin = Origin.of(sheets.roller(self.cleaned_data).roll(tables.HIT_DICE[0]))
        document = levels.spend(
            self.document, self.level, Advance(choice="hit_points", roll=origin.value)
        )
        return self.save(document, {f"level_{self.level}": origin})


class TakeBackLevel(Levelling):
    def run(self) -> str:
        return sheets.save(self.subject, levels.take_back(self.document, self.level))


FORMS = (
    Details,
    OwnHitPoints,
    Progress,
    Outfit,
    RollHitDie,
    RollCredits,
    AttackPoints,
    RaiseAttack,
    RaiseSkill,
    LearnSkill,
    RaiseHitPoints,
    TakeBackLevel,
)
