from rules.core.fields import Json
from rules.scifi.vehicle import Cargo, Mount, Station, Vehicle
from sheets.builder import forms, services
from sheets.builder.entry_forms import EntryForm, objection
from sheets.builder.forms import DocumentFields, SheetAction
from sheets.web.fields import Choice, Text, document_field


class Details(forms.Details[Vehicle]):
    field_order = ["name", "model"]

    model = document_field(Vehicle, "model", "Such as freighter or rover.")


class HullForm(DocumentFields[Vehicle]):
    slug = "hull"

    length = document_field(Vehicle, "length", unit="m")
    shields = document_field(Vehicle, "shields", label="Fitted with shields")


class Hands(DocumentFields[Vehicle]):
    slug = "hands"

    hands = document_field(Vehicle, "hands")


class Commission(SheetAction[Vehicle]):
    slug = "commission"

    @property
    def why_closed(self) -> str:
        """The reason why it cannot be commissioned now, or an empty string."""
        return objection(self.access, lambda: self.document.edit(commissioned=True))

    def question(self) -> str:
        return f"Commission {self.document.title}? This fixes its length and weapons."

    def run(self) -> str:
        return services.save(self.access, self.document.edit(commissioned=True))


class Decommission(SheetAction[Vehicle]):
    slug = "decommission"
    needs = "can_waive_rules"

    def run(self) -> str:
        return services.save(self.access, self.document.edit(commissioned=False))


class MountForm(EntryForm[Vehicle]):
    slug, into, model = "mount", "weapons", Mount

    name = document_field(
        Mount, "name", label="Weapon", hints=("Turret", "Nose cannon", "Missile rack", "Spinal gun")
    )
    slots = document_field(Mount, "slots", "1d8 damage for each.")

    def setup(self) -> None:
        if self.args.entry and self.document.commissioned:
            del self.fields["slots"]
        super().setup()

    @property
    def why_closed(self) -> str:
        vessel = self.document
        reason = objection(self.access, lambda: vessel.add("weapons", Mount(name="Another")))
        return reason and ((self.can_remove and vessel.why_no_slot) or reason)

    @property
    def can_remove(self) -> bool:
        return self.can_edit and not self.document.commissioned

    @property
    def can_edit(self) -> bool:
        vessel = self.document
        renamed = [mount.edit(name=mount.id) for mount in vessel.weapons]
        return not objection(self.access, lambda: vessel.edit(weapons=renamed))


class StationForm(EntryForm[Vehicle]):
    slug, into, model = "station", "stations", Station

    name = Text("Who", required=True)
    post = document_field(Station, "post")
    weapon = Choice("Weapon")
    bonus = document_field(
        Station, "bonus", "In a fight, a character who takes a station uses their own."
    )

    def setup(self) -> None:
        sheets = (each.sheet for each in self.access.sheets.values())
        party = [str(sheet) for sheet in sheets if sheet.is_player_character]
        mounts = {mount.id: mount.name for mount in self.document.weapons if self.is_free(mount)}
        self.fields["name"] = Text("Who", required=True, hints=party)
        self.fields["weapon"] = Choice("Weapon", {"": "None"} | mounts)
        super().setup()

    def is_free(self, mount: Mount) -> bool:
        crew = [station.id for station in self.document.crew_of(mount)]
        return not crew or self.args.entry in crew

    def prepare(self, values: Json) -> Json:
        if self.args.entry:
            return values
        return Station(name=values["name"]).revise(**values).model_dump(exclude={"id"})


class CargoForm(EntryForm[Vehicle]):
    slug, into, model = "cargo", "manifest", Cargo

    name = document_field(
        Cargo,
        "name",
        label="Cargo",
        hints=("Ore", "Water ice", "Medical supplies", "Machine parts"),
    )
    tons = document_field(Cargo, "tons", unit="tons")


ACTIONS = (Details, HullForm, Hands, Commission, Decommission)
