"""For a change that reaches all of someone's work, and so takes many locks."""

from django.db.models import Q

from rules.core.refusal import Refusal
from sheets.models import Campaign, Seat, SeatRequest, Sheet, User


def lock_work(user: User, *also: User) -> None:
    """In the one order: campaigns, then sheets outside them, then users; each kind by its ids."""
    campaigns = _campaigns(user)
    for campaign in campaigns:
        campaign.lock()
    loose = Sheet.objects.filter(owner=user, campaign=None).order_by("pk")
    list(loose.select_for_update(no_key=True).values_list("pk"))
    lock_users(user, *also)
    if not set(_campaigns(user)) <= set(campaigns):  # whose lock can no longer be taken in order
        raise Refusal("Another device has just joined a campaign. Try again.")


def lock_users(*users: User) -> None:
    """Before their sessions, notices or requests for seats."""
    rows = User.objects.filter(pk__in=[each.pk for each in users]).order_by("pk")
    list(rows.select_for_update(no_key=True).values_list("pk"))


def _campaigns(user: User) -> list[Campaign]:
    seated = Seat.objects.filter(user=user).values("campaign")
    asked = SeatRequest.objects.filter(user=user).values("seat__campaign")
    return list(Campaign.objects.filter(Q(pk__in=seated) | Q(pk__in=asked)).order_by("pk"))
