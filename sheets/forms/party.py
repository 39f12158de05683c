"""The sheets at a table."""

from collections.abc import Mapping
from functools import cache
from typing import Any

from django import forms
from django.urls import reverse

from rules.fields import NAME_LENGTH
from rules.game import Made
from rules.games import GAMES
from rules.refusal import Refusal
from sheets.access import Member
from sheets.forms.action import Go
from sheets.forms.campaigns import AtTable
from sheets.forms.fields import Choice, Number, Text
from sheets.models import Notice, Role, Sheet, Visibility
from sheets.services import seating, sheets


class NewCharacter(AtTable):
    needs = "seated"

    what = Text("What to make", required=True)

    def run(self) -> Go:
        campaign, what = self.campaign, self.cleaned_data["what"]
        if what in campaign.game.recipes and not campaign.game.recipes[what].playable:
            raise Refusal("Only the GM can make one of those.")
        made = sheets.make(campaign.game, what, campaign.table)
        sheet = sheets.create(
            made, self.subject.author, owner=self.subject.user, campaign=campaign, seat=self.seat
        )
        self.announce(f"Started a new {sheet.document.noun}.")
        return Go(reverse("sheet", args=[sheet.pk]))


class Bring(AtTable):
    """The key is a sheet. A GM's goes on to say how it comes: `.own` or `.npc`."""

    needs = "seated"

    def run(self) -> str:
        key, _, way = self.key.partition(".")
        if self.subject.gm and way not in ("own", "npc"):
            raise Refusal("Choose whether it is your own, or an NPC.")
        if way != "npc":
            return f"{seating.bring(key, self.seat)} is at the table."
        self.subject.require("gm")
        npc = seating.bring_as_npc(key, self.seat)
        return f"A copy of {npc} is at the table, as an unseen NPC. Yours stays under Sheets."


@cache
def npc_choice(slug: str) -> Choice:
    game = GAMES[slug]
    recipes = sorted(game.recipes.items(), key=lambda pair: pair[1].playable)
    blanks = {kind: f"Blank {document.noun}, to type in" for kind, document in game.kinds.items()}
    made = {key: f"{recipe.group}: {recipe.label}" for key, recipe in recipes}
    return Choice("Who or what", made | blanks)


class NewNpcs(AtTable):
    what = Choice("Who or what", {})
    name = Text("Name", "Optional.")
    count = Number("How many", 1, 20, blank=1)
    level = Number("Level", 0, 99)
    visibility = Choice("Players see", dict(Visibility.choices))

    @classmethod
    def fields_for(cls, subject: Member, key: str) -> Mapping[str, forms.Field]:
        game = subject.campaign.game
        fields = {**cls.base_fields, "what": npc_choice(game.slug)}
        return {
            name: field for name, field in fields.items() if name != "level" or len(game.levels) > 1
        }

    def make(self) -> list[Sheet]:
        values, campaign, npcs = self.cleaned_data, self.campaign, []
        taken = {sheet.document.name for sheet in campaign.sheets.all()}
        for _ in range(values["count"]):
            made = sheets.make(campaign.game, values["what"], campaign.table, values.get("level"))
            name = (values["name"] or made.sheet.name)[: NAME_LENGTH - 5]
            if name in taken - {""} or (values["count"] > 1 and (values["name"] or not made.rolls)):
                name = next(
                    each for n in range(1, 999) if (each := f"{name} {n}".strip()) not in taken
                )
            taken.add(name)
            named = Made(made.sheet.edit(name=name), made.rolls)
            npcs.append(
                sheets.create(
                    named,
                    self.subject.author,
                    campaign=campaign,
                    role=Role.NPC,
                    visibility=values["visibility"],
                )
            )
        return npcs

    def run(self) -> str | Go:
        npcs = self.make()
        if len(npcs) == 1 and self.cleaned_data["what"] in self.campaign.game.kinds:
            return Go(reverse("sheet", args=[npcs[0].pk]))
        return f"Added {', '.join(map(str, npcs))}."


class OnSheet(AtTable):
    """The key is a sheet, and may have a value after a dot."""

    @property
    def sheet(self) -> Sheet:
        return self.subject.find(self.key.partition(".")[0]).sheet

    @property
    def value(self) -> str:
        return self.key.partition(".")[2]


class InPlay(OnSheet):
    def run(self) -> str:
        self.sheet.set(in_play=self.switched(word=self.value))
        return f"{self.sheet}’s attributes are now {'the GM’s' if self.sheet.in_play else 'the player’s'} to change."


class Reveal(OnSheet):
    def run(self) -> str:
        if self.value not in Visibility.values or self.sheet.role != Role.NPC:
            raise Refusal("Only an NPC can be hidden or revealed.")
        self.sheet.set(visibility=self.value)
        return f"{self.sheet}: {Visibility(self.value).label.lower()}."


class GiveToParty(OnSheet):
    """A player's own vessel, or one of the GM's."""

    needs = "seated"

    def run(self) -> Any:
        desk, sheet = self.subject.find(self.key), self.sheet
        desk.require("owns" if sheet.owner_id else "gm")
        if not sheet.document.crewed:
            raise Refusal("Only a vessel can belong to the party.")
        sheet.set(role=Role.PARTY, owner=None, seat=None, share=None)
        return self.announce(f"{sheet} now belongs to the party.")


class TakeFromParty(OnSheet):
    def run(self) -> str:
        if self.sheet.role != Role.PARTY:
            raise Refusal("That does not belong to the party.")
        self.sheet.set(role=Role.NPC, visibility=Visibility.OPEN)
        return self.announce(f"{self.sheet} no longer belongs to the party.")


class Withdraw(OnSheet):
    """A character goes back to its owner, and an NPC to the GM's trash."""

    needs = "seated"

    def run(self) -> str:
        desk, sheet = self.subject.find(self.key), self.sheet
        desk.require("can_edit")
        if sheet.owner_id is None:
            if sheet.role == Role.PARTY:
                self.announce(f"{sheet} no longer belongs to the party.")
            seating.discard(sheet, self.seat)
            return f"{sheet} is in the trash, under Sheets."
        if sheet.seat and not desk.owns:
            seating.notify(sheet.seat, Notice.Kind.WITHDRAWN, self.subject.author, str(sheet))
        seating.release(sheet, self.subject.author)
        return self.announce(f"{sheet} left the party.")
