"""Arriving at a table: for the first time, or again from a browser that it does not know."""

from django.urls import reverse

from rules.core.refusal import Refusal
from sheets.access import Access, InvitationAccess
from sheets.campaigns import events, ready_made, seat_requests, seating
from sheets.models import Seat, record
from sheets.web.actions import Action, Redirect
from sheets.web.fields import Text
from sheets.web.taps import Arguments, Key, Serial


def name_taken(twin: Seat, by_code: bool) -> str:
    if by_code:
        way = "sits here already. If that is you, scan this on the phone that you joined with"
    elif twin in seat_requests.askable(twin.campaign):
        way = "sits here already. If that is you, choose your seat under “I already sit here”"
    else:
        way = (
            "is this table’s GM. If that is you, go back to the browser where you started the "
            "campaign, or sign in with its recovery link"
        )
    return f"{twin} {way}. If you are someone else, add an initial to your name."


class Join(Action[InvitationAccess]):
    slug = "join"
    needs = "anyone"
    admits_guest = True

    class Args(Arguments):
        sheet: Key | None = None  # a ready-made character, to take at once
        own: bool = False  # whether they have chosen to make a character

    args: Args

    name = Text("Your name", "As the table knows you.", required=True, autocomplete="nickname")

    def setup(self) -> None:
        self.initial["name"] = self.access.user.name if self.access.user else ""
        if self.access.offered or self.access.seat:
            self.fields = {}

    def run(self) -> Redirect:
        guest, campaign = self.access, self.access.campaign
        wanted = next((each for each in guest.ready_made if each.pk == self.args.sheet), None)
        if (self.args.sheet or guest.coded) and not wanted:
            raise Refusal(ready_made.GONE)
        if guest.offered:
            seating.reseat(guest.offered, self.user, guest.offered.name)
        elif not guest.seat:
            guest.seat = self.sit()
        if wanted:
            ready_made.take(wanted, guest)
            said = f"Welcome to {campaign}. {wanted} is yours to keep."
            return Redirect(reverse("sheet", args=[wanted.pk]), said)
        party = reverse("party", args=[campaign.pk], query={"add": "on"} if self.args.own else None)
        return Redirect(party, f"Welcome to {campaign}.")

    def sit(self) -> Seat:
        campaign, name = self.access.campaign, self.cleaned_data["name"]
        if twin := seating.named(campaign, name):
            raise Refusal(name_taken(twin, by_code=self.access.coded is not None), "name")
        seat = seating.seat(campaign, self.user, name)
        seat_requests.withdraw(campaign, self.user)
        record(campaign, name, events.Joined())
        return seat


class AskForSeat(Action[InvitationAccess]):
    slug = "ask_for_seat"
    needs = "anyone"
    admits_guest = True

    class Args(Arguments):
        seat: Serial

    args: Args

    def run(self) -> Redirect:
        guest = self.access
        seat = {each.pk: each for each in seat_requests.askable(guest.campaign)}.get(self.args.seat)
        if guest.offered or seat is None:
            raise Refusal("That seat cannot be asked for here.")
        seating.check_unseated(guest.campaign, self.user, seat)
        seat_requests.ask(seat, self.user)
        return Redirect(self.request.path)


class StopAsking(Action[InvitationAccess]):
    slug = "stop_asking"
    needs = "is_signed_in"

    def run(self) -> Redirect:
        seat_requests.withdraw(self.access.campaign, self.user)
        return Redirect(self.request.path)


class AnswerSeatRequest(Action[Access]):
    class Args(Arguments):
        request: Serial

    args: Args

    @property
    def reader(self) -> Seat:
        assert self.access.seat
        return self.access.seat


class GrantSeat(AnswerSeatRequest):
    slug = "grant_seat"
    needs = "is_gm"

    def run(self) -> str:
        question = seat_requests.find(self.reader, self.args.request)
        if question.own:
            raise Refusal("That is your own seat. Your recovery link signs in a second device.")
        seat = question.request.seat
        seat.campaign = self.reader.campaign
        seating.reseat(seat, question.request.user, self.reader.name)
        return f"{seat} has their seat back."


class RefuseSeat(AnswerSeatRequest):
    slug = "refuse_seat"
    needs = "is_seated"

    def run(self) -> str:
        asked = seat_requests.find(self.reader, self.args.request).request
        asked.refused = True
        asked.save()
        return f"Refused. {asked.seat}’s seat stays as it is."
