from functools import cached_property

from django.http import Http404, HttpRequest, HttpResponse
from django.urls import reverse
from django.views.decorators.http import require_safe

from sheets import access
from sheets.access import Onlooker, SheetAccess
from sheets.journal.views import picture_response
from sheets.printing.views import portrait_response
from sheets.room import forms
from sheets.room.stage import Stage
from sheets.web import links
from sheets.web.pages import CampaignPage, Page
from sheets.web.pictures import portrait_tag


class RoomLinkPage(CampaignPage):
    template_name = "room/link.html"
    needs = "is_gm"
    actions = forms.ACTIONS

    @property
    def link(self) -> links.SecretLink | None:
        key = self.campaign.room
        return links.SecretLink.to(self.request, "room", key) if key else None


class RoomPage(Page[Onlooker]):
    template_name = "room/room.html"
    http_method_names = ["get", "head"]

    def open(self) -> Onlooker:
        return access.room(self.kwargs["pk"])

    @cached_property
    def stage(self) -> Stage:
        return Stage(self.access)

    @property
    def invitation(self) -> links.SecretLink | None:
        campaign = self.access.campaign
        if not (campaign.room_invites and campaign.invitation):
            return None
        return links.SecretLink.to(self.request, "join", campaign.invitation)

    def portrait_url(self, of: SheetAccess) -> str:
        if not (of.can_read and of.sheet.picture):
            return ""
        path = reverse("room-portrait", args=[self.kwargs["pk"], of.key])
        return f"{path}?{portrait_tag(of.sheet)}"


@require_safe
def portrait(request: HttpRequest, pk: str, sheet: str) -> HttpResponse:
    found = access.room(pk).sheets.get(sheet)
    if not (found and found.can_read):
        raise Http404
    return portrait_response(found.sheet)


@require_safe
def handout_picture(request: HttpRequest, pk: str) -> HttpResponse:
    handout = Stage(access.room(pk)).handout
    if handout is None:
        raise Http404
    return picture_response(request, handout)
