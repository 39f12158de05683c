"""Founding a campaign, and who sits at it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.urls import reverse

from rules.fields import NOTES_LENGTH
from rules.games import GAMES
from rules.refusal import Refusal
from sheets.access import Member
from sheets.forms.action import Action, Go
from sheets.forms.fields import Choice, Text, Tick
from sheets.forms.library import Own
from sheets.models import Campaign, Notice, Seat
from sheets.models.base import new_token
from sheets.services import links, seating
from sheets.services.sheets import UNCHANGED


class Found(Own):
    needs = "anyone"
    admits_guest = True

    name = Text("Campaign’s name", required=True)
    game = Choice("Game", {slug: game.title for slug, game in GAMES.items()})
    gm_name = Text("Your name", required=True, autocomplete="nickname")

    def run(self) -> Go:
        values = self.cleaned_data
        seat = seating.found(values["name"], values["game"], self.user, values["gm_name"])
        return Go(
            reverse("people", args=[seat.campaign_id]),
            "Your campaign is ready. Show players this link.",
        )


class AtTable(Action[Member]):
    needs = "gm"

    @property
    def campaign(self) -> Campaign:
        return self.subject.campaign

    @property
    def seat(self) -> Seat:
        assert self.subject.seat
        return self.subject.seat

    def other_seat(self) -> Seat:
        seat = next((seat for seat in self.campaign.seats.all() if str(seat.pk) == self.key), None)
        if seat is None or seat == self.seat:
            raise Refusal("They are no longer at this table.")
        return seat

    def announce(self, text: str) -> str:
        seating.announce(self.campaign, self.subject.author, text)
        return text


class Invite(AtTable):
    def run(self) -> str:
        self.campaign.set_invitation(new_token() if self.switched("new") else None)
        return (
            "Here is a new invitation." if self.key == "new" else "The invitation no longer works."
        )


class ChooseAddress(AtTable):
    """The key is one of this computer's addresses."""

    def run(self) -> str:
        offered = {address.ip: address for address in links.other_addresses(self.request)}
        if self.key not in offered:
            raise Refusal("This computer no longer has that address.")
        links.choose_address(self.request, offered[self.key].url)
        return f"Your links and codes now lead to {self.key}."


class Unseat(AtTable):
    def run(self) -> str:
        seat = self.other_seat()
        seating.unseat(seat, self.seat)
        # Otherwise they could walk straight back in.
        self.campaign.set_invitation(self.campaign.invitation and new_token())
        return (
            f"{seat.name} is out, and keeps their characters. The old invitation no longer works."
        )


class Promote(AtTable):
    def set_gm(self, seat: Seat, gm: bool) -> None:
        seat.gm = gm
        seat.save(update_fields=["gm"])
        if not gm or seat.invitation:  # a link to a player's seat must not become a GM's
            seating.cancel_seat_links(self.seat)
        self.campaign.count_waiting()

    def run(self) -> str | Go:
        self.set_gm(seat := self.other_seat(), True)
        return self.announce(f"{seat} is now a GM.")


class Demote(Promote):
    def run(self) -> str:
        if not (seat := self.other_seat()).gm:
            raise Refusal(f"{seat} is a player already.")
        self.set_gm(seat, False)
        seating.notify(seat, Notice.Kind.DEMOTED, self.subject.author)
        return self.announce(f"{seat} is now a player.")


class HandOver(Promote):
    def run(self) -> Go:
        if (seat := self.other_seat()).user is None:
            raise Refusal("Nobody has taken that seat yet.")
        self.set_gm(seat, True)
        self.set_gm(self.seat, False)
        return Go(reverse("party", args=[self.campaign.pk]), self.announce(f"{seat} is now a GM."))


class Reseat(AtTable):
    def run(self) -> str:
        seat = self.other_seat()
        seat.invitation = None if seat.invitation else new_token()
        seat.save()
        return (
            f"Show {seat} this link. It works once."
            if seat.invitation
            else "That link no longer works."
        )


class Rename(AtTable):
    needs = "seated"

    name = Text("Your name at this table", required=True)

    @classmethod
    def current(cls, subject: Member, key: str) -> Mapping[str, Any]:
        return {"name": subject.author}

    def run(self) -> str:
        if not (name := self.edits().get("name")):
            return UNCHANGED
        if seating.named(self.campaign, name) not in (None, self.seat):
            raise Refusal(f"{name} sits here already. Add an initial.", "name")
        said = self.announce(f"Now goes by {name}.")
        self.seat.name = name
        self.seat.save(update_fields=["name"])
        return said


class Leave(AtTable):
    needs = "seated"

    def run(self) -> Go:
        seating.unseat(self.seat, self.seat)
        return Go(reverse("sheets"), f"You have left {self.campaign}. Your characters are here.")


class Close(AtTable):
    sure = Tick("Delete its log, approvals and GM notes for good", required=True)

    def run(self) -> Go:
        seating.close(self.campaign, self.seat)
        return Go(reverse("sheets"), f"{self.campaign} is closed. Its NPCs are among your sheets.")


class GmNotes(AtTable):
    name = Text("Campaign’s name", required=True)
    notes = Text("Your notes", "Only GMs can read these.", rows=12, most=NOTES_LENGTH)

    @classmethod
    def current(cls, subject: Member, key: str) -> Mapping[str, Any]:
        return {"name": subject.campaign.name, "notes": subject.campaign.notes}

    def run(self) -> str:
        self.campaign.set(**self.edits())
        return "Saved."


class TableRules(AtTable):
    @classmethod
    def fields_for(cls, subject: Member, key: str) -> Mapping[str, forms.Field]:
        return {o.name: Choice(o.label, o.choices, o.effect) for o in subject.campaign.game.options}

    @classmethod
    def current(cls, subject: Member, key: str) -> Mapping[str, Any]:
        return dict(subject.campaign.table)

    def run(self) -> str:
        campaign, edits = self.campaign, self.edits()
        if not edits:
            return UNCHANGED
        campaign.set(table_json=campaign.table.edit(**edits).model_dump_json())
        for sheet in campaign.sheets.all():
            sheet.write(sheet.document, self.subject.author)  # takes on the new house rules
        changed = (
            f"{o.label}: {o.choices[edits[o.name]]}"
            for o in campaign.game.options
            if o.name in edits
        )
        return self.announce(f"Table’s rules changed. {'; '.join(changed)}.")
