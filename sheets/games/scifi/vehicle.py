from collections.abc import Mapping
from typing import Any, get_args

from django import forms

from rules.fields import MOST_POINTS
from rules.refusal import Refusal
from rules.scifi import vehicle
from rules.scifi.hull import LONGEST, METRES_A_SLOT
from rules.scifi.vehicle import Vehicle
from sheets.access import Desk
from sheets.forms.editing import Described, Edit, Fields
from sheets.forms.entries import EntryForm
from sheets.forms.fields import Choice, Number, Text, Tick, words
from sheets.services import sheets


class Details(Described):
    name = Text("Name")
    model = Text("Class", "Such as freighter or rover.")


class HullForm(Fields):
    length = Number("Length in metres", 1, LONGEST, required=True)
    shields = Tick("Fitted with shields")

    # The slider's stops, which spread out as ships grow.
    stops = (
        *range(2, 20),
        *range(20, 100, 5),
        *range(100, 300, 10),
        *range(300, 1000, 50),
        *range(1000, 10_001, 500),
    )

    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        # Once it is fixed the page leaves the length out, but a stale tab may still send one.
        optional = (
            {"length": Number("Length in metres", 1, LONGEST)} if subject.document.fixed() else {}
        )
        return {**cls.base_fields, **optional}

    @staticmethod
    def preview(document: Vehicle, length: str) -> Vehicle:
        """At the length that is being typed or slid to, before it is saved."""
        try:
            return document.edit(length=length) if length else document
        except Refusal:
            return document


class Hands(Fields):
    hands = Number("Other crew, unnamed", 0, MOST_POINTS, blank=0)


class Commission(Edit):
    def run(self) -> str:
        if self.key != "on":
            self.subject.require("judges")
        return sheets.save(self.subject, self.document.edit(commissioned=self.switched()))


class MountForm(EntryForm):
    into, entry = "weapons", vehicle.Mount

    name = Text(
        "Weapon", required=True, hints=("Turret", "Nose cannon", "Missile rack", "Spinal gun")
    )
    slots = Number("Slots combined", 1, LONGEST // METRES_A_SLOT, "1d8 damage for each.", blank=1)


class StationForm(EntryForm):
    into, entry = "stations", vehicle.Station

    name = Text("Who", required=True)
    post = words("Post", get_args(vehicle.Post))
    weapon = Choice("Weapon", {})
    bonus = Number(
        "Their Ranged bonus",
        -20,
        20,
        "In a fight, a character who takes a station uses their own.",
        blank=0,
    )

    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        document: Any = subject.document
        party = [
            str(d.sheet)
            for d in subject.desks.values()
            if d.sheet.seat_id and d.sheet.document.earned
        ]
        return {
            **cls.base_fields,
            "name": Text("Who", required=True, hints=party),
            "weapon": Choice("Weapon", {"": "None"} | {m.id: m.name for m in document.weapons}),
        }


class CargoForm(EntryForm):
    into, entry = "manifest", vehicle.Cargo

    name = Text(
        "Cargo", required=True, hints=("Ore", "Water ice", "Medical supplies", "Machine parts")
    )
    tons = Number("Cubic tons", 0, MOST_POINTS, blank=1)


FORMS = (Details, HullForm, Hands, Commission)
