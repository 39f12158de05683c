from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple, cast

from django.http import QueryDict

from rules.core import odds
from rules.core.dice import Dice
from rules.core.provenance import Origin
from rules.core.refusal import Refusal
from rules.scifi import tables
from rules.scifi.character import ScifiCharacter
from rules.scifi.vehicle import Vehicle
from sheets.access import SheetAccess
from sheets.builder.steps import DETAILS, FACE, Builder, BuilderStep
from sheets.games.scifi import character_forms, level_forms, vehicle_forms
from sheets.games.scifi.character_forms import ItemForm, ScifiWeaponForm, SkillForm
from sheets.games.scifi.vehicle_forms import CargoForm, MountForm, StationForm
from sheets.outline import Drawing, Figure, Outline, outline

# The slider's stops, which spread out as ships grow.
STOPS = (
    *range(2, 20),
    *range(20, 100, 5),
    *range(100, 300, 10),
    *range(300, 1000, 50),
    *range(1000, 10_001, 500),
)


class HitDie(NamedTuple):
    dice: Dice
    least: int
    most: int
    each: Fraction
    average: Fraction


class AttackRow(NamedTuple):
    field: str
    label: str
    bonus: int
    points: int


@dataclass
class CharacterPresenter:
    access: SheetAccess
    query: QueryDict

    starting_points = tables.STARTING_POINTS

    @property
    def character(self) -> ScifiCharacter:
        return cast(ScifiCharacter, self.access.sheet.document)

    def origin(self, slot: str) -> Origin | None:
        score = next(score for score in self.character.scores() if score.slot == slot)
        return self.access.sheet.provenance.origin(score)

    @property
    def can_roll_credits(self) -> bool:
        is_settled = self.access.must_buy and self.character.starting_credits is not None
        return self.access.can_change_scores and not is_settled

    @property
    def hit_dice(self) -> list[HitDie]:
        spreads = ((dice, odds.spread(dice)) for dice in tables.HIT_DICE)
        return [HitDie(d, min(s), max(s), s[min(s)], odds.average(d)) for d, s in spreads]

    @property
    def attacks(self) -> list[AttackRow]:
        it = self.character
        return [
            AttackRow("ranged_points", "Ranged", it.ranged, it.ranged_points),
            AttackRow("close_points", "Close Quarters", it.close, it.close_points),
        ]

    @property
    def next_level(self) -> int:
        return self.character.level + 1


@dataclass
class VehiclePresenter:
    access: SheetAccess
    query: QueryDict

    stops = STOPS
    last_stop = len(STOPS) - 1

    @cached_property
    def preview(self) -> Vehicle:
        """At the length that is being typed or slid to, before it is saved."""
        vehicle = cast(Vehicle, self.access.document)
        try:
            return vehicle.edit(length=self.query.get("length") or vehicle.length)
        except Refusal:
            return vehicle

    @property
    def stop(self) -> int:
        return min(bisect_left(STOPS, self.preview.length), self.last_stop)

    @cached_property
    def outline(self) -> Outline:
        return outline(self.preview)

    @property
    def figures(self) -> list[Figure]:
        return self.outline.attributes

    @property
    def drawing(self) -> Drawing | None:
        return self.outline.drawing

    @property
    def next_changes(self) -> list[tuple[int, str]]:
        return sorted(self.preview.hull.next_changes())


BUILDERS = {
    "character": Builder(
        steps=(
            BuilderStep(
                "attributes",
                "Attributes",
                "attributes",
                edits=("attributes",),
                usual="Most scores fall between 8 and 14.",
            ),
            BuilderStep(
                "hit_points",
                "Hit points",
                "attributes",
                edits=("tracks",),
                usual="Most roll 1d4+4, the safer die.",
            ),
            BuilderStep(
                "skills",
                "Points and skills",
                "points",
                (SkillForm,),
                usual="Most put one point in an attack, and the rest in skills.",
                part="skills",
                in_gm_list=True,
            ),
            BuilderStep(
                "gear",
                "Gear",
                "gear",
                (ScifiWeaponForm, ItemForm),
                edits=("defence",),
                usual="Most buy a weapon, some armour and a tool of their trade.",
                part="gear",
                in_gm_list=True,
            ),
            DETAILS,
            FACE,
            BuilderStep(
                "advancement",
                "Level",
                "advancement",
                edits=("level", "levels", "adventures", "experience"),
                part="skills",
            ),
        ),
        actions=(*character_forms.ACTIONS, *level_forms.ACTIONS),
        presenter=CharacterPresenter,
    ),
    "vehicle": Builder(
        steps=(
            BuilderStep(
                "hull",
                "Hull",
                "vehicles",
                edits=("attributes", "tracks"),
                usual="A party’s first ship is often about 50 m.",
            ),
            BuilderStep(
                "weapons",
                "Weapons",
                "vessel-combat",
                (MountForm,),
                applies=lambda vessel: vessel.hull.slots > 0,
            ),
            BuilderStep("crew", "Crew", "vessel-combat", (StationForm,)),
            BuilderStep("cargo", "Cargo", "vehicles", (CargoForm,)),
            replace(DETAILS, section="vehicles"),
            FACE,
        ),
        actions=vehicle_forms.ACTIONS,
        presenter=VehiclePresenter,
    ),
}
