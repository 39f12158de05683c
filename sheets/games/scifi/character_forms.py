from collections.abc import Sequence
from typing import ClassVar, Literal

from rules.core.dice import Dice
from rules.core.fields import Json, Line
from rules.core.provenance import Origin
from rules.core.refusal import Refusal
from rules.scifi import entries, ideas, tables
from rules.scifi.character import ScifiCharacter
from sheets.access import SheetAccess
from sheets.builder import forms, services
from sheets.builder.entry_forms import EntryForm, Suggestion
from sheets.builder.forms import DocumentFields, SheetAction
from sheets.builder.weapon_forms import WeaponForm
from sheets.web import dice
from sheets.web.fields import Choice, RealDice, document_field
from sheets.web.taps import Arguments

SCIENCES_SUGGESTED = 3


def _priced(armour: tables.Protection) -> str:
    priced = f"{armour.name}: +{armour.bonus}, {entries.in_credits(armour.cost)}"
    return priced if armour.bonus else armour.name


def offers_loot(access: SheetAccess) -> bool:
    """To call gear loot refunds it, which is the GM's to do, and means nothing once in play."""
    return access.can_waive_rules and access.sheet.is_being_made


class Details(forms.Details[ScifiCharacter]):
    field_order = ["name", "role"]

    role = document_field(ScifiCharacter, "role", hints=ideas.ROLES)


class OwnHitPoints(DocumentFields[ScifiCharacter]):
    slug = "own_hit_points"
    needs = "can_waive_rules"

    own_hit_points = document_field(
        ScifiCharacter, "own_hit_points", "For a creature. Blank works them out."
    )


class Progress(DocumentFields[ScifiCharacter]):
    slug = "progress"

    adventures = document_field(ScifiCharacter, "adventures")
    xp = document_field(ScifiCharacter, "xp")

    def setup(self) -> None:
        name = self.document.experience_field
        self.fields = {name: self.fields[name]}
        super().setup()


class Outfit(DocumentFields[ScifiCharacter]):
    slug = "outfit"

    armour = Choice("Armour", {key: _priced(each) for key, each in tables.ARMOUR.items()})
    armour_name = document_field(
        ScifiCharacter, "armour_name", "Leave it blank to use the table’s name."
    )
    shield = document_field(ScifiCharacter, "shield", label=_priced(tables.SHIELD))
    armour_loot = document_field(
        ScifiCharacter, "armour_loot", label="These were loot, and cost nothing"
    )

    def setup(self) -> None:
        if not offers_loot(self.access):
            del self.fields["armour_loot"]
        super().setup()


class RollField(SheetAction[ScifiCharacter]):
    """Rolls one of the document's fields, or takes the real dice that were typed for it."""

    needs = "can_edit"
    rolls = True
    slot: ClassVar[str]

    def roll_on(self, method: Dice) -> str:
        origin = Origin.of(dice.roller(dice.real_dice(self)).roll(method))
        document = self.document.edit(**{self.slot: origin.value})
        return services.save(self.access, document, {self.slot: origin})


class RollHitDie(RollField):
    slug, slot = "roll_hit_die", "hit_die"

    class Args(Arguments):
        dice: Line

    args: Args

    roll = RealDice("Or a real die", "Type what it shows, then press the die that it was.")

    def run(self) -> str:
        for method in tables.HIT_DICE:
            if str(method) == self.args.dice:
                return self.roll_on(method)
        raise Refusal("Hit points are not rolled on those dice.")


class RollCredits(RollField):
    slug, slot = "roll_credits", "starting_credits"

    roll = RealDice("Or real dice")

    def run(self) -> str:
        return self.roll_on(tables.CREDITS)


class AttackPoints(SheetAction[ScifiCharacter]):
    slug = "attack_points"
    repeats = True

    class Args(Arguments):
        attack: Literal["ranged_points", "close_points"]
        more: bool

    args: Args

    def run(self) -> str:
        points = getattr(self.document, self.args.attack) + (1 if self.args.more else -1)
        return services.save(self.access, self.document.edit(**{self.args.attack: points}))


def check_attribute(name: str, attribute: str | None) -> None:
    if attribute == "" and not entries.listed_name(name):
        raise Refusal("This skill is not in the book, so choose its attribute.", "attribute")


class SkillForm(EntryForm[ScifiCharacter]):
    slug, into, model = "skill", "skills", entries.Skill

    name = document_field(
        entries.Skill,
        "name",
        "One from the book, or a new one.",
        label="Skill",
        hints=tables.SKILLS,
    )
    field = document_field(entries.Skill, "field", "For Science.")
    attribute = Choice(
        "Attribute", {"": "As the book lists it"} | {n: n.capitalize() for n in tables.ATTRIBUTES}
    )

    def suggestions(self) -> Sequence[Suggestion]:
        found = []
        for name in tables.SKILLS:
            for field in ideas.FIELDS[:SCIENCES_SUGGESTED] if name == "Science" else ("",):
                skill = entries.Skill.build(name=name, field=field)
                score, line = self.document.skill_score(skill), self.document.skill_line(skill)
                about = f"{skill.attribute.capitalize()} {score}. {line}"
                found.append(Suggestion(skill.title, {"name": name, "field": field}, about))
        return found

    def prepare(self, values: Json) -> Json:
        check_attribute(self.cleaned_data.get("name", ""), values.get("attribute"))
        return values


class ScifiWeaponForm(WeaponForm[ScifiCharacter]):
    model = entries.Weapon

    loot = document_field(entries.Weapon, "loot", label="It was loot, and cost nothing")

    def setup(self) -> None:
        if not offers_loot(self.access):
            del self.fields["loot"]
        super().setup()

    def unpriced_suggestions(self) -> Sequence[Suggestion]:
        named = ideas.WEAPON_NAMES.items()
        return [Suggestion(name, {"name": name, "counts_as": key}) for key, name in named]


class ItemForm(EntryForm[ScifiCharacter]):
    slug, into, model = "item", "equipment", entries.Item

    name = document_field(entries.Item, "name", label="Item")
    quantity = document_field(entries.Item, "quantity")
    cost = document_field(entries.Item, "cost", unit="credits")

    def setup(self) -> None:
        if self.access.must_buy:
            del self.fields["cost"]
        super().setup()

    def suggestions(self) -> Sequence[Suggestion]:
        if self.access.must_buy:
            return ()
        return [
            Suggestion(name, {"name": name, "cost": cost}, entries.in_credits(cost))
            for name, cost in ideas.GEAR.items()
        ]


ACTIONS = (Details, OwnHitPoints, Progress, Outfit, RollHitDie, RollCredits, AttackPoints)
