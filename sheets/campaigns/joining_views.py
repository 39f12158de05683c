from functools import cached_property

from django.urls import reverse

from rules.core import parity
from rules.core.document import Document
from sheets import access
from sheets.access import InvitationAccess
from sheets.campaigns import seat_requests, seating
from sheets.campaigns.cards import Pitch
from sheets.campaigns.joining_forms import AskForSeat, Join, StopAsking
from sheets.models import Campaign, Seat, SeatRequest
from sheets.web import links
from sheets.web.actions import Redirect
from sheets.web.pages import Page
from sheets.web.unfurls import Unfurl


class JoinPage(Page[InvitationAccess]):
    template_name = "campaigns/join.html"
    actions = [Join, AskForSeat, StopAsking]

    def open(self) -> InvitationAccess:
        return access.invitation(self.request, self.kwargs["pk"])

    def prepare(self) -> Redirect | None:
        own = self.access.seat
        # A player with no sheet may have joined afresh by mistake, so is shown how to undo that.
        settled = own and (own.gm or own.sheets.exists())
        if settled and self.access.offered in (None, own) and not self.submission:
            return Redirect(
                reverse("party", args=[self.access.campaign.pk]), f"Welcome back, {own}."
            )
        return None

    @cached_property
    def unfurl(self) -> Unfurl:
        campaign = self.access.campaign
        line = f"You are invited to play {campaign.game.title}. There is nothing to sign up for."
        return Unfurl.of(self.request, f"Join {campaign}", line, campaign.look)

    @property
    def obstacle(self) -> str:
        own, offered = self.access.seat, self.access.offered
        return seating.second_seat(own, offered) if own and offered else ""

    @cached_property
    def asked(self) -> SeatRequest | None:
        user = self.access.user
        return user.seat_requests.current(self.access.campaign.pk).first() if user else None

    @property
    def waiting(self) -> SeatRequest | None:
        """Their request for a seat, until it is answered."""
        return None if self.access.offered or not self.asked or self.asked.refused else self.asked

    @property
    def followed(self) -> Campaign | None:
        return self.access.campaign if self.waiting else None

    @property
    def is_newcomer(self) -> bool:
        return not (self.access.seat or self.access.offered or self.waiting)

    @cached_property
    def seats(self) -> list[Seat]:
        return seat_requests.askable(self.access.campaign)

    @cached_property
    def characters(self) -> list[Pitch]:
        return [Pitch(each) for each in self.access.ready_made] if self.is_newcomer else []

    @property
    def standard(self) -> Document | None:
        return parity.typical(
            self.access.campaign.game, (each.sheet.document for each in self.characters)
        )

    @property
    def lasting_url(self) -> str:
        return links.lasting_url(self.request)


class TakePage(Page[InvitationAccess]):
    """Where the code on a ready-made character's sheet leads."""

    template_name = "campaigns/take.html"
    actions = [Join]

    def open(self) -> InvitationAccess:
        return access.code(self.request, self.kwargs["pk"])

    def prepare(self) -> Redirect | None:
        sheet = self.access.coded
        assert sheet
        is_past = self.access.is_gm or not sheet.is_on_offer
        return Redirect(reverse("paper", args=[sheet.pk])) if is_past else None

    @cached_property
    def unfurl(self) -> Unfurl:
        campaign = self.access.campaign
        line = f"A character that is ready for you, in {campaign}."
        return Unfurl.of(self.request, f"Play as {self.access.coded}", line, campaign.look)

    @property
    def characters(self) -> list[Pitch]:
        return [Pitch(each) for each in self.access.ready_made]
