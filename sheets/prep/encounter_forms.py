"""Preparing encounters."""

from collections.abc import Mapping
from typing import Annotated

from django.forms import BoundField
from django.urls import reverse
from pydantic import Field

from rules.core.document import Document
from rules.core.fields import NOTES_LENGTH, Json
from rules.core.lists import MOST_LINES
from rules.core.prepared import MOST_FOES
from rules.core.refusal import Refusal, blaming
from sheets.access import CampaignAccess
from sheets.bestiary import listings
from sheets.bestiary.figures import FiguresForm
from sheets.campaigns.forms import CampaignAction
from sheets.models import Creature, Foe, PreparedEncounter, Visibility
from sheets.play.encounter_forms import OnEncounter
from sheets.prep import services
from sheets.web.actions import Redirect
from sheets.web.editing import Autosave
from sheets.web.fields import Choice, Number, Text, Tick
from sheets.web.money import MoneyField
from sheets.web.taps import Arguments, Key, Serial


def page_of(encounter: PreparedEncounter) -> str:
    return reverse("encounter", args=[encounter.campaign_id, encounter.pk])


class NewEncounter(CampaignAction):
    slug = "new_encounter"

    name = Text("Name of a new encounter", required=True)

    def run(self) -> Redirect:
        return Redirect(page_of(services.add_encounter(self.campaign, self.cleaned_data["name"])))


class CountReadyMade(CampaignAction, Autosave[CampaignAccess]):
    slug = "count_ready_made"

    counts_ready_made = Tick("Count them among the party in forecasts")

    def stored(self) -> Mapping[str, object]:
        return {"counts_ready_made": self.campaign.counts_ready_made}

    def save(self, edits: Json) -> str:
        self.campaign.set(**edits)
        return "Saved."


class MoveEncounter(OnEncounter):
    slug = "move_encounter"
    repeats = True

    class Args(OnEncounter.Args):
        up: bool

    args: Args

    def run(self) -> str:
        moved = self.encounter
        place = moved.move_among(self.campaign.encounters.unplayed(), self.args.up)
        return f"{moved} is now number {place}."


class CopyEncounter(OnEncounter):
    slug = "copy_encounter"

    def run(self) -> Redirect:
        original = self.encounter
        kept = {name: getattr(original, name) for name in ("scene", "notes", "loot", "money")}
        copy = services.add_encounter(self.campaign, original.name, **kept)
        for foe in original.foes.all():
            copy.foes.create(build_data=foe.build_data, count=foe.count, visibility=foe.visibility)
        return Redirect(page_of(copy), f"This is a copy of {original}.")


class DeleteEncounter(OnEncounter):
    slug = "delete_encounter"

    def question(self) -> str:
        return f"Delete {self.encounter} and its notes for good? Any NPCs that it has made stay."

    def run(self) -> Redirect:
        encounter = self.encounter
        encounter.delete()
        return Redirect(reverse("prep", args=[self.campaign.pk]), f"{encounter} is deleted.")


class EditEncounter(OnEncounter, Autosave[CampaignAccess]):
    slug = "encounter"
    keyed_by = ("encounter",)

    name = Text("Name", "Players see it once it starts.", required=True)
    scene = Text("What players see", "They are told this when it starts.", rows=4)
    notes = Text("Your notes", "Only GMs can read these.", rows=5, most=NOTES_LENGTH)
    loot = Text("Loot", f"Up to {MOST_LINES} things, one on each line, such as Torch ×3.", rows=3)
    money = MoneyField("Money")

    def stored(self) -> Mapping[str, object]:
        found = self.campaign.encounters.filter(pk=self.args.encounter).values(*self.base_fields)
        return next((each | {"money": each["money"] or None} for each in found), {})

    def save(self, edits: Json) -> str:
        shop, loot = self.campaign.shop(), edits.get("loot", "")
        with blaming("loot"):
            shop.piles(loot)  # so that it is refused now, and not at the table
        money = {"money": edits["money"] or 0} if "money" in edits else {}
        self.encounter.set(**edits | money)
        return f"Saved. {shop.caveat(loot)}".strip()


class AddFoe(OnEncounter):
    slug = "add_foe"
    repeats = True

    class Args(OnEncounter.Args):
        creature: Key

    args: Args

    def run(self) -> str:
        listing = listings.find(self.campaign.game, self.user, self.args.creature)
        if listing is None:
            raise Refusal("That creature is no longer in your bestiary.")
        foe = services.add_foes(self.encounter, listing.document, 1)
        return f"{foe} × {foe.count}."


class EditFoes(OnEncounter, Autosave[CampaignAccess]):
    """How many there are of each, and what players see of them."""

    slug = "foes"
    keyed_by = ("encounter",)

    @property
    def foes(self) -> list[Foe]:
        listed = Foe.objects.filter(
            encounter=self.args.encounter, encounter__campaign=self.campaign
        )
        return list(listed.defer("build_data"))

    def setup(self) -> None:
        for foe in self.foes:
            self.fields[f"count_{foe.pk}"] = Number("How many", 1, MOST_FOES, required=True)
            self.fields[f"visibility_{foe.pk}"] = Choice("Players see", dict(Visibility.choices))
        super().setup()

    def stored(self) -> Mapping[str, object]:
        names = ("count", "visibility")
        return {f"{name}_{foe.pk}": getattr(foe, name) for foe in self.foes for name in names}

    def row(self, foe: Foe) -> list[BoundField]:
        return self.only(f"count_{foe.pk}", f"visibility_{foe.pk}")

    def save(self, edits: Json) -> str:
        sizes = {foe: edits.get(f"count_{foe.pk}", foe.count) for foe in self.foes}
        # Those that shrink go first, to make room for those that grow.
        for foe in sorted(sizes, key=lambda foe: sizes[foe] > foe.count):
            if visibility := edits.get(f"visibility_{foe.pk}"):
                foe.set(visibility=visibility)
            if sizes[foe] != foe.count:
                services.recount(foe, sizes[foe])
        return "Saved."


class OnFoe(CampaignAction):
    class Args(Arguments):
        foe: Serial

    args: Args

    @property
    def foe(self) -> Foe:
        if found := Foe.objects.filter(pk=self.args.foe, encounter__campaign=self.campaign).first():
            return found
        raise Refusal("Those foes are no longer in the encounter.")


class StepFoes(OnFoe):
    slug = "step_foes"
    repeats = True

    class Args(OnFoe.Args):
        up: bool

    args: Args

    def run(self) -> str:
        foe = self.foe
        services.recount(foe, max(1, foe.count + (1 if self.args.up else -1)))
        return f"{foe} × {foe.count}."


class CountFoes(OnFoe):
    slug = "count_foes"

    class Args(OnFoe.Args):
        size: Annotated[int, Field(ge=1, le=MOST_FOES)]

    args: Args

    def run(self) -> str:
        services.recount(foe := self.foe, self.args.size)
        return f"{foe} × {foe.count}."


class RemoveFoes(OnFoe):
    slug = "remove_foes"

    def question(self) -> str:
        foe, listed = self.foe, listings.search(self.campaign.game, self.user)
        if any(each.document == foe.document for each in listed):
            return ""
        return f"Remove {foe}? Its figures are not in your bestiary, so they will be lost."

    def run(self) -> str:
        foe = self.foe
        foe.delete()
        return f"Removed {foe}."


class EditFoe(OnFoe, FiguresForm[CampaignAccess]):
    slug = "edit_foe"
    keyed_by = ("foe",)

    class Args(OnFoe.Args):
        keep: bool = False  # in the GM's bestiary too

    args: Args

    def source(self) -> Document:
        try:
            return self.foe.document
        except Refusal:  # running it will say so
            return next(iter(self.campaign.game.yardsticks.values())).document

    def run(self) -> Redirect:
        foe = self.foe
        foe.set_document(self.edited())
        if self.args.keep:
            Creature.keep(self.user, [foe.document])
        kept = ", here and in your bestiary" * self.args.keep
        return Redirect(page_of(foe.encounter), f"{foe} is saved{kept}.")
