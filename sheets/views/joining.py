from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from sheets import access
from sheets.access import Invited
from sheets.forms.action import Go
from sheets.forms.joining import AskForSeat, Join, StopAsking
from sheets.services import links, seat_requests, seating
from sheets.views.campaigns import changed_since
from sheets.views.page import Context, page
from sheets.views.rendering import url


@page(access.invited, "campaigns/join.html", [Join, AskForSeat, StopAsking])
def join(request: HttpRequest, guest: Invited) -> Context | Go:
    campaign, own, offered = guest.campaign, guest.seat, guest.offered
    settled = own and (own.gm or own.sheets.exists())  # or they may have joined afresh by mistake
    if settled and offered in (None, own) and request.method != "POST":
        return Go(url("party", campaign.pk), f"Welcome back, {own}.")
    asked = guest.user.seat_requests.current(campaign.pk).first() if guest.user else None
    return {
        "obstacle": seating.second_seat(own, offered) if own and offered else "",
        "waiting": asked if asked and not (asked.refused or offered) else None,
        "refused": asked if asked and asked.refused else None,
        "lasting_url": links.lasting_url(request),
        "seats": seat_requests.askable(campaign),
    }


@require_safe
def pulse(request: HttpRequest, pk: str) -> HttpResponse:
    """Asked by someone who is waiting for the GM's answer."""
    return changed_since(request, access.invited(request, pk).campaign.pulse)
