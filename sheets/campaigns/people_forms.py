"""Who sits at a table, and who runs it."""

from collections.abc import Mapping

from django.urls import reverse

from rules.core.fields import Json, Line
from rules.core.refusal import Refusal
from sheets.access import CampaignAccess
from sheets.campaigns import events, seating
from sheets.campaigns.forms import CampaignAction
from sheets.models import Event, Notice, Seat
from sheets.models.base import new_token
from sheets.web import links
from sheets.web.actions import Redirect
from sheets.web.editing import Autosave
from sheets.web.fields import Text
from sheets.web.taps import Arguments, Serial

STAYS = "NPCs and the journal stay with the campaign."


class NewInvitation(CampaignAction):
    slug = "new_invitation"

    def run(self) -> str:
        self.campaign.set_invitation(new_token())
        return "Here is a new invitation."


class RevokeInvitation(CampaignAction):
    slug = "revoke_invitation"

    def run(self) -> str:
        self.campaign.set_invitation(None)
        return "The invitation no longer works."


class ChooseAddress(CampaignAction):
    slug = "choose_address"

    class Args(Arguments):
        ip: Line

    args: Args

    def run(self) -> str:
        offered = {address.ip: address for address in links.other_addresses(self.request)}
        if self.args.ip not in offered:
            raise Refusal("This computer no longer has that address.")
        links.choose_address(self.request, offered[self.args.ip].url)
        return f"Your links and codes now lead to {self.args.ip}."


class SeatAction(CampaignAction):
    """On someone else's seat."""

    class Args(Arguments):
        seat: Serial

    args: Args

    def other_seat(self) -> Seat:
        seat = self.campaign.seats.exclude(pk=self.access.seat.pk).filter(pk=self.args.seat).first()
        if seat is None:
            raise Refusal("They are no longer at this table.")
        return seat

    def change_roles(self, event: Event, gms: Mapping[Seat, bool]) -> str:
        """Links to seats end if a former GM may know them, or one would now lead to a GM's seat."""
        for seat, gm in gms.items():
            seat.gm = gm
            seat.save(update_fields=["gm"])
        said = self.announce(event)
        if any(not seat.gm or seat.invitation for seat in gms):
            return f"{said} {seating.cancel_seat_links(self.access.seat)}".strip()
        return said


class RemoveSeat(SeatAction):
    slug = "remove_seat"

    def question(self) -> str:
        seat = self.other_seat()
        asked = f"Remove {seat}? They keep their characters. The invitation is replaced."
        return f"{asked} {STAYS}" if seat.gm else asked

    def run(self) -> str:
        seat = self.other_seat()
        seating.unseat(seat, self.access.seat)
        # Otherwise they could walk straight back in, or go on watching.
        self.campaign.set_invitation(self.campaign.invitation and new_token())
        said = f"{seat} is out, and keeps their characters. The old invitation no longer works."
        if self.campaign.renew_codes():
            said += " Nor do the printed codes of ready-made characters."
        if self.campaign.renew_room():
            said += " The big screen needs its new link."
        return said


class Promote(SeatAction):
    slug = "promote"

    def question(self) -> str:
        return f"Make {self.other_seat()} a co-GM? They will see every secret."

    def run(self) -> str:
        seat = self.other_seat()
        return self.change_roles(events.Promoted(name=seat.name), {seat: True})


class Demote(SeatAction):
    slug = "demote"

    def question(self) -> str:
        return f"Make {self.other_seat()} a player? They keep their characters. {STAYS}"

    def run(self) -> str:
        if not (seat := self.other_seat()).gm:
            raise Refusal(f"{seat} is a player already.")
        seating.notify(seat, Notice.Kind.DEMOTED, self.access.author)
        return self.change_roles(events.Demoted(name=seat.name), {seat: False})


class HandOver(SeatAction):
    slug = "hand_over"

    def question(self) -> str:
        seat = self.other_seat()
        return f"Make {seat} the GM, and become a player? You keep your own sheets. {STAYS}"

    def run(self) -> Redirect:
        if (seat := self.other_seat()).user is None:
            raise Refusal("Nobody has taken that seat yet.")
        gms = {seat: True, self.access.seat: False}
        said = self.change_roles(events.Promoted(name=seat.name), gms)
        return Redirect(reverse("party", args=[self.campaign.pk]), said)


class MakeSeatLink(SeatAction):
    slug = "make_seat_link"

    def run(self) -> str:
        seat = self.other_seat()
        seat.invitation = seat.invitation or new_token()
        seat.save(update_fields=["invitation"])
        return f"Show {seat} this link. It works once."


class CancelSeatLink(SeatAction):
    slug = "cancel_seat_link"

    def run(self) -> str:
        self.campaign.seats.filter(pk=self.other_seat().pk).update(invitation=None)
        return "That link no longer works."


class Rename(CampaignAction, Autosave[CampaignAccess]):
    slug = "rename"
    needs = "is_seated"

    name = Text("Your name at this table", required=True)

    def stored(self) -> Mapping[str, object]:
        return {"name": self.access.seat.name}

    def save(self, edits: Json) -> str:
        seat, name = self.access.seat, edits["name"]
        if seating.named(self.campaign, name) not in (None, seat):
            raise Refusal(f"{name} sits here already. Add an initial.", "name")
        said = self.announce(events.Renamed(name=name))
        seat.name = name
        seat.save(update_fields=["name"])
        return said


class Leave(CampaignAction):
    slug = "leave"
    needs = "is_seated"

    def question(self) -> str:
        asked = "Leave the campaign? You keep your characters."
        return f"{asked} {STAYS}" if self.access.is_gm else asked

    def run(self) -> Redirect:
        seating.unseat(self.access.seat, self.access.seat)
        said = f"You have left {self.campaign}. Your characters are here."
        return Redirect(reverse("sheets"), said)


ACTIONS = (
    NewInvitation,
    RevokeInvitation,
    ChooseAddress,
    RemoveSeat,
    Promote,
    Demote,
    HandOver,
    MakeSeatLink,
    CancelSeatLink,
    Rename,
    Leave,
)
