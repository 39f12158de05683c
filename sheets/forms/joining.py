"""Arriving at a table: for the first time, or again from a browser that it does not know."""

from collections.abc import Mapping

from django import forms
from django.urls import reverse

from rules.refusal import Refusal
from sheets.access import Invited, Visitor
from sheets.forms.action import Action, Go
from sheets.forms.fields import Text
from sheets.models import Seat, User
from sheets.services import seat_requests, seating


class Arriving(Action[Invited]):
    needs = "anyone"
    admits_guest = True

    @property
    def user(self) -> User:
        assert self.subject.user
        return self.subject.user


def name_taken(twin: Seat) -> str:
    if twin in seat_requests.askable(twin.campaign):
        way = "sits here already. If that is you, choose your seat under “I already sit here”"
    else:
        way = (
            "is this table’s GM. If that is you, go back to the browser where you started the "
            "campaign, or sign in with its recovery link"
        )
    return f"{twin} {way}. If you are someone else, add an initial to your name."


class Join(Arriving):
    name = Text("Your name", "As the table knows you.", required=True, autocomplete="nickname")

    @classmethod
    def fields_for(cls, subject: Invited, key: str) -> Mapping[str, forms.Field]:
        return {} if subject.offered else cls.base_fields

    def run(self) -> Go:
        guest, campaign = self.subject, self.subject.campaign
        if guest.offered:
            seating.reseat(guest.offered, self.user, guest.offered.name)
        elif not guest.seat:
            name = self.cleaned_data["name"]
            if twin := seating.named(campaign, name):
                raise Refusal(name_taken(twin), "name")
            seating.seat(campaign, self.user, name)
            seat_requests.withdraw(campaign, self.user)
            seating.announce(campaign, name, "Joined the table.")
        return Go(reverse("party", args=[campaign.pk]), f"Welcome to {campaign}.")


class AskForSeat(Arriving):
    """The key is a seat."""

    def run(self) -> Go:
        guest = self.subject
        seats = {str(seat.pk): seat for seat in seat_requests.askable(guest.campaign)}
        if guest.offered or self.key not in seats:
            raise Refusal("That seat cannot be asked for here.")
        seating.check_unseated(guest.campaign, self.user, seats[self.key])
        seat_requests.ask(seats[self.key], self.user)
        return Go(self.request.path)


class StopAsking(Arriving):
    needs = "signed_in"

    def run(self) -> Go:
        seat_requests.withdraw(self.subject.campaign, self.user)
        return Go(self.request.path)


class Answering(Action[Visitor]):
    """The key is a request for a seat."""

    @property
    def reader(self) -> Seat:
        assert self.subject.seat
        return self.subject.seat


class GrantSeat(Answering):
    needs = "gm"

    def run(self) -> str:
        question = seat_requests.find(self.reader, self.key)
        if question.own:
            raise Refusal("That is your own seat. Your recovery link signs in a second device.")
        seat = question.request.seat
        seat.campaign = self.reader.campaign
        seating.reseat(seat, question.request.user, self.reader.name)
        return f"{seat} has their seat back."


class RefuseSeat(Answering):
    needs = "seated"

    def run(self) -> str:
        asked = seat_requests.find(self.reader, self.key).request
        asked.refused = True
        asked.save()
        return f"Refused. {asked.seat}’s seat stays as it is."
