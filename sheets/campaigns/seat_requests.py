"""Players who ask for their old seat, from a new phone or at a new address.

Callers that change anything hold the campaign's lock.
"""

import secrets
from typing import NamedTuple

from django.db.models import QuerySet, prefetch_related_objects

from rules.core.refusal import Refusal
from sheets.campaigns import seating
from sheets.models import Campaign, Seat, SeatRequest, User
from sheets.models.statements import compiled


class Question(NamedTuple):
    """A request, as someone who can answer it sees it."""

    request: SeatRequest
    own: bool  # it is for the reader's seat, so they can only refuse it
    contested: bool  # someone else is asking for the same seat


def askable(campaign: Campaign) -> list[Seat]:
    """Every seat that has a GM besides its holder to say yes."""
    seats = list(campaign.seats.order_by("gm", "id").prefetch_related("sheets"))
    gms = [seat for seat in seats if seat.gm and seat.user_id]
    return [seat for seat in seats if gms != [seat]]


def ask(seat: Seat, user: User) -> None:
    withdraw(seat.campaign, user)
    taken = set(SeatRequest.objects.waiting(seat.campaign_id).values_list("code", flat=True))
    if len(taken) >= seating.MOST_SEATS:
        raise Refusal(f"{len(taken)} people are waiting already. Ask your GM to answer them first.")
    code = secrets.choice([code for code in range(1000, 10_000) if code not in taken])
    seat.requests.create(user=user, code=code)


def withdraw(campaign: Campaign, user: User) -> None:
    user.seat_requests.at(campaign.pk).delete()


@compiled
def _any_at(campaign: str) -> QuerySet[SeatRequest]:
    return SeatRequest.objects.at(campaign)[:1]


def questions_for(reader: Seat) -> list[Question]:
    if not _any_at(reader.campaign_id):  # a quick check first, as every page calls this
        return []
    waiting = SeatRequest.objects.waiting(reader.campaign_id).order_by("id")
    found = list(waiting if reader.gm else waiting.filter(seat=reader))
    prefetch_related_objects(found, "seat__user", "seat__sheets")
    seats = [each.seat_id for each in found]
    return [
        Question(each, each.seat_id == reader.pk, seats.count(each.seat_id) > 1) for each in found
    ]


def find(reader: Seat, key: int) -> Question:
    for question in questions_for(reader):
        if question.request.pk == key:
            return question
    raise Refusal("That request has been answered or withdrawn.")
