"""A vehicle or starship."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Annotated, Literal, Self

from pydantic import Field

from rules.core.building import Limit, Remark
from rules.core.checks import Offer
from rules.core.combat import Attack
from rules.core.dice import Dice
from rules.core.document import Document
from rules.core.entries import Entry
from rules.core.fields import (
    Flag,
    Id,
    Line,
    Listed,
    Points,
    Tons,
    Whole,
    Word,
    hundredths,
    measured_in,
)
from rules.core.money import Currency, Money
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.table import Table
from rules.core.things import Cost, Thing
from rules.core.trackers import State
from rules.scifi.attack import ScifiAttack
from rules.scifi.house import ScifiRules
from rules.scifi.hull import LONGEST, METRES_A_SLOT, Hull
from rules.scifi.ideas import CARGO
from rules.scifi.tables import save

SHIELD_SAVE = 10
SLOT_DIE = 8
PILOT = "pilot"

Post = Literal["pilot", "gunner", "crew"]


class Mount(Entry):
    noun = "weapon"

    slots: Annotated[int, Field(ge=1, le=LONGEST // METRES_A_SLOT), Whole] = Field(
        1, title="Slots combined"
    )

    @property
    def damage(self) -> Dice:
        return Dice(self.slots, SLOT_DIE)


class Station(Entry):
    noun = "crew member"

    post: Annotated[Post, Word] = "crew"
    weapon: Id = ""
    bonus: Annotated[int, Field(ge=-20, le=20), Whole] = Field(0, title="Their Ranged bonus")

    def is_held_by(self, name: str) -> bool:
        return self.name.casefold() == name.casefold()

    def revise(self, **changes: object) -> Self:
        """Whoever is given a weapon is a gunner, and whoever goes back to the crew gives it up."""
        if changes.get("weapon") and changes.get("post", self.post) == "crew":
            changes["post"] = "gunner"
        elif changes.get("post") == "crew":
            changes["weapon"] = ""
        return self.edit(**changes)


class Cargo(Thing):
    noun, kind = "cargo", "scifi_cargo"
    measure, counted_in = "tons", "ton"

    tons: Tons = Field(1, title="Cubic tons")
    cost: Cost = Field(0, title="Credits a ton")

    @property
    def kept(self) -> str:
        return "In the hold"


class Vehicle(Document):
    noun = "vessel"
    lists = ("weapons", "stations", "manifest")
    rolled = ("length", "shields", "weapons", "commissioned", "stations", "hands")
    refilled_by_gm = ("absorbed",)
    is_vessel = True
    shared = ("stations", "manifest")
    reserved = ("shields", PILOT, r"crew\d{1,7}")
    references = ("weapon",)
    currency, purse = Currency.CREDITS, "credits"
    holds = {"manifest": Cargo}
    choices = {
        "shields": {True: "Shields fitted", False: "Shields taken out"},
        "commissioned": {True: "Commissioned", False: "Sent back to the yard"},
    }

    game: Literal["scifi"] = "scifi"
    kind: Literal["vehicle"] = "vehicle"
    rules: ScifiRules = ScifiRules()
    model: Line = Field("", title="Class")
    length: Annotated[int, Field(ge=1, le=LONGEST), measured_in("m")] = Field(
        title="Length in metres"
    )
    shields: Flag = False
    absorbed: Annotated[int, Field(ge=0, le=SHIELD_SAVE - 1), Whole] = Field(
        0, title="Hits absorbed"
    )
    commissioned: Flag = False
    hands: Points = Field(0, title="Other crew, unnamed")
    credits: Money = 0
    weapons: Annotated[tuple[Mount, ...], Listed] = ()
    stations: Annotated[tuple[Station, ...], Listed] = Field((), title="Crew")
    manifest: Annotated[tuple[Cargo, ...], Listed] = Field((), title="Cargo")

    @classmethod
    def blank(cls) -> Self:
        return cls.build(name="", length=50, shields=True)

    @classmethod
    @cache
    def wares(cls) -> Mapping[str, Sequence[Thing]]:
        return {"Cargo": [Cargo(name=name, cost=cost) for name, cost in CARGO.items()]}

    @property
    def hull(self) -> Hull:
        return Hull(self.length, self.rules.cargo)

    @property
    def hit_points(self) -> int:
        return self.length

    def with_hit_points(self, hit_points: int) -> Self:
        return self.edit(length=max(hit_points, self.least_length)).manned()

    def fiercer(self, steps: int) -> Self:
        gunners = (
            Station(name=f"Gunner {number}", post="gunner", weapon=mount.id, bonus=steps)
            for number, mount in enumerate(self.weapons, start=1)
        )
        return self.edit(stations=[*gunners])

    def manned(self) -> Self:
        """With the crew that its hull and its weapons need."""
        return self.edit(hands=max(self.hull.crew, len(self.weapons)))

    def ready_to_fight(self) -> Self:
        """For one that is typed in whole: manned, or refused if its weapons do not fit."""
        if self.length < self.least_length:
            advice = "Lengthen it, or arm it less."
            raise Refusal(f"Its weapons need {self.least_length:,} m. {advice}", "length")
        return self.manned()

    @property
    def state(self) -> State:
        return State.DISABLED if self.damage >= self.length else State.STANDING

    @property
    def shield_score(self) -> int | None:
        return SHIELD_SAVE - self.absorbed if self.shields else None

    @property
    def slots_used(self) -> int:
        return sum(mount.slots for mount in self.weapons)

    @property
    def least_length(self) -> int:
        """The shortest hull that has slots for its weapons."""
        return self.slots_used * METRES_A_SLOT

    @property
    def aboard(self) -> int:
        return len(self.stations) + self.hands

    @property
    def gunners(self) -> int:
        """How many of its own crew can each fire a weapon in a round."""
        return self.hands + sum(each.post != "crew" or bool(each.weapon) for each in self.stations)

    @property
    def current(self) -> int:
        return max(0, self.length - self.damage)

    @property
    def load(self) -> float:
        return hundredths(sum(cargo.tons for cargo in self.manifest))

    @property
    def room(self) -> tuple[float, int]:
        return self.load, self.hull.cargo

    def check_room(self, thing: Thing) -> None:
        free = hundredths(max(0, self.hull.cargo - self.load))
        if self.accepts(thing) and thing.amount > free:
            tons = f"{free:,} more cubic ton{'s' * (free != 1)}"
            raise Refusal(f"{self.title}’s hold has room for {tons}.")

    @property
    def why_no_slot(self) -> str:
        """The reason why another weapon would not fit, or an empty string."""
        if self.slots_used < self.hull.slots:
            return ""
        needed = self.least_length + METRES_A_SLOT
        lack = "Every slot is armed" if self.hull.slots else "It is too short for a weapon"
        return (
            f"{lack}. At {needed:,} m it would have a free slot."
            if needed <= LONGEST
            else f"{lack}."
        )

    @property
    def subtitle(self) -> str:
        return f"{self.length:,} m {self.model or 'vessel'}"

    def derived(self) -> dict[str, int | None]:
        return {
            "hit_points": self.hit_points,
            "crew": self.hull.crew,
            "cargo": self.hull.cargo,
            "armour_class": self.hull.armour_class,
            "weapon_slots": self.hull.slots,
        }

    def trackers(self) -> dict[str, int]:
        return super().trackers() | {"absorbed": self.absorbed}

    def gauges(self) -> dict[str, int]:
        return {} if self.shield_score is None else {"Shields": self.shield_score}

    def stocks(self) -> dict[str, int]:
        shields = {} if self.shield_score is None else {"absorbed": self.shield_score}
        return super().stocks() | shields

    def stock_label(self, tracker: str) -> str:
        return "Shields" if tracker == "absorbed" else "Hull"

    def ceiling(self, tally: str) -> int:
        return SHIELD_SAVE - 1 if tally == "absorbed" else self.length

    def remove(self, entry_id: str) -> Self:
        after = super().remove(entry_id)
        stations = [s.edit(weapon="") if s.weapon == entry_id else s for s in after.stations]
        return after.edit(stations=stations)

    def validate_change(self, after: Self) -> None:
        built, rebuilt = ((v.length, {m.id: m.slots for m in v.weapons}) for v in (self, after))
        if self.commissioned and after.commissioned and built != rebuilt:
            raise Refusal("A commissioned vessel’s length and weapons are fixed.")
        if after.commissioned > self.commissioned and after.slots_used > after.hull.slots:
            raise Refusal("Its weapons need more slots than it has. Remove some, or lengthen it.")
        for mount in after.weapons:
            crew, were = after.crew_of(mount), self.crew_of(mount)
            if len(crew) > max(1, len(were)):
                gunner = (were or crew)[0].name
                raise Refusal(
                    f"{gunner} fires {mount.name}, and a weapon has one gunner.", "weapon"
                )

    def fixed(self) -> tuple[str, ...]:
        return ("commissioned",) if self.commissioned else ()

    def limits(self, table: Table) -> Iterator[Limit]:
        why, remedy = "one for every full 20 m", "Remove a weapon or lengthen the hull"
        yield Limit("weapons", "slots", self.slots_used, self.hull.slots, why, remedy=remedy)

    def remarks(self) -> Iterator[Remark]:
        if not self.name:
            yield Remark("details", "Choose a name", todo=True)
        free = self.hull.slots - self.slots_used
        if not self.commissioned and free >= 0:
            text = (
                f"Arm {free:,} free slot{'s' * (free > 1)}"
                if free > 0
                else "Check it and commission it"
            )
            yield Remark("weapons", text, todo=True)
        if self.aboard < self.hull.crew:
            yield Remark(
                "crew", f"Too few crew: {self.aboard:,} aboard, of {self.hull.crew:,} needed."
            )
        if self.gunners < len(self.weapons):
            armed = f"{len(self.weapons)} weapon{'s' * (len(self.weapons) > 1)}"
            yield Remark("crew", f"Too few gunners: {self.gunners} of {armed} can fire in a round.")
        for mount in self.weapons:
            if len(crew := self.crew_of(mount)) > 1:  # as a file or an old sheet may have it
                yield Remark(
                    "crew", f"{mount.name} has {len(crew)} gunners. Only {crew[0].name} fires it."
                )
        if (over := hundredths(self.load - self.hull.cargo)) > 0:
            yield Remark("cargo", f"Overloaded by {over:,} cubic ton{'s' * (over != 1)}.")

    def offers(self, situation: Situation) -> Iterator[Offer]:
        if self.shield_score is not None:
            yield Offer("shields", "Saves", "Shields", save(self.shield_score + situation.ease))

    def crewed_by(self, people: Sequence[Document]) -> Self:
        """The best pilot flies it, and the best shots of the rest take the guns."""

        def flying(person: Document) -> Fraction:
            offers = person.offers(Situation())
            return max(
                (each.check.chance for each in offers if each.label == "Pilot"), default=Fraction()
            )

        shots = sorted(
            ((each.derived()["ranged"] or 0, each.name) for each in people), reverse=True
        )
        pilot = max(people, key=flying).name
        gunners = zip(((n, name) for n, name in shots if name != pilot), self.weapons, strict=False)
        stations = [Station(name=pilot, post="pilot")] + [
            Station(name=name, post="gunner", weapon=mount.id, bonus=bonus)
            for (bonus, name), mount in gunners
        ]
        return self.edit(stations=stations, commissioned=True)

    def with_crew_renamed(self, old: str, new: str) -> Self:
        stations = [each.edit(name=new) if each.is_held_by(old) else each for each in self.stations]
        return self.edit(stations=stations)

    def crew_of(self, mount: Mount) -> list[Station]:
        return [station for station in self.stations if station.weapon == mount.id]

    def gunner(self, mount: Mount) -> Station | None:
        return next(iter(self.crew_of(mount)), None)

    def attacks(self) -> list[Attack]:
        return [*self.mounted_attacks()]

    def mounted_attacks(self) -> list[ScifiAttack]:
        return [
            ScifiAttack(
                key=mount.id,
                name=mount.name,
                damage=mount.damage,
                reach=None,
                bonus=gunner.bonus if (gunner := self.gunner(mount)) else 0,
                mounted=True,
            )
            for mount in self.weapons
        ]

    def posts(self) -> dict[str, str]:
        """The stations that characters can take aboard it in a fight."""
        return {PILOT: "Pilot"} | {mount.id: mount.name for mount in self.weapons}
