"""Founding a campaign, and who sits at it."""

from collections.abc import Mapping
from typing import Any

from django import forms
from django.urls import reverse

from rules.fields import NOTES_LENGTH
from rules.games import GAMES
from rules.refusal import Refusal
from sheets.access import Invited, Member
from sheets.forms.action import Action, Go
from sheets.forms.fields import Choice, Text, Tick
from sheets.forms.library import Own
from sheets.models import Campaign, Seat
from sheets.models.base import new_token
from sheets.services import seating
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


class Join(Action[Invited]):
    needs = "anyone"
    admits_guest = True

    name = Text("Your name", "As the table knows you.", required=True, autocomplete="nickname")

    @classmethod
    def fields_for(cls, subject: Invited, key: str) -> Mapping[str, forms.Field]:
        return {} if subject.offered else cls.base_fields

    def run(self) -> Go:
        guest, campaign = self.subject, self.subject.campaign
        assert guest.user
        if guest.offered and guest.gm and guest.seat != guest.offered:
            raise Refusal("This link is for the player. Let them open it on their own device.")
        if guest.offered:
            seating.reseat(guest.offered, guest.user)
            seating.announce(campaign, guest.offered.name, "Took their seat on a new device.")
        elif not guest.seat:
            seat = seating.seat(campaign, guest.user, self.cleaned_data["name"])
            seating.announce(campaign, seat.name, "Joined the table.")
        return Go(reverse("party", args=[campaign.pk]), f"Welcome to {campaign}.")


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
        self.campaign.set(invitation=new_token() if self.key == "new" else None)
        return (
            "Here is a new invitation." if self.key == "new" else "The invitation no longer works."
        )


class Unseat(AtTable):
    def run(self) -> str:
        seat = self.other_seat()
        seating.unseat(seat, self.subject.author)
        # Otherwise they could walk straight back in.
        self.campaign.set(invitation=self.campaign.invitation and new_token())
        return (
            f"{seat.name} is out, and keeps their characters. The old invitation no longer works."
        )


class Promote(AtTable):
    gm, said = True, "{} is now a GM."

    def run(self) -> Any:
        seat = self.other_seat()
        seat.gm = self.gm
        seat.save()
        self.campaign.renew_seat_links()
        self.campaign.count_waiting()
        return self.announce(self.said.format(seat))


class Demote(Promote):
    gm, said = False, "{} is now a player."


class HandOver(Promote):
    def run(self) -> Go:
        if self.other_seat().user is None:
            raise Refusal("Nobody has taken that seat yet.")
        self.campaign.seats.filter(pk=self.seat.pk).update(gm=False)
        return Go(reverse("party", args=[self.campaign.pk]), super().run())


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
        said = (
            self.announce(f"Now goes by {self.cleaned_data['name']}.")
            if self.edits()
            else UNCHANGED
        )
        self.seat.name = self.cleaned_data["name"]
        self.seat.save(update_fields=["name"])
        return said


class Leave(AtTable):
    needs = "seated"

    def run(self) -> Go:
        seating.unseat(self.seat, self.subject.author)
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
