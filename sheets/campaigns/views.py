from functools import cached_property
from urllib.parse import urlsplit

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.db.models import QuerySet
from django.urls import reverse

from rules.core.building import Remark
from rules.core.document import Document
from rules.core.table import Option
from sheets.access import CampaignAccess
from sheets.builder.starters import STARTERS, Starter
from sheets.campaigns import forms, levels, party_forms, people_forms, seating
from sheets.campaigns.cards import Horde, Pitch, SheetCard, hordes
from sheets.hosting import network
from sheets.models import Revision, Seat, Sheet, Visibility
from sheets.web import links
from sheets.web.pages import CampaignPage, SitePage
from sheets.web.queries import SearchForm

MOST_TO_BRING = 50
CHANGES_A_PAGE = 30


class CampaignsPage(SitePage):
    template_name = "campaigns/list.html"
    actions = [forms.CreateCampaign]

    @property
    def tables(self) -> list[CampaignAccess]:
        if (user := self.access.user) is None:
            return []
        seats = user.seats.select_related("campaign").order_by("-id")
        return [CampaignAccess(user=user, seat=seat) for seat in seats]


class PartyPage(CampaignPage):
    template_name = "campaigns/party.html"
    actions = party_forms.ACTIONS
    query_names = ["q"]
    visibilities = Visibility.choices

    @property
    def party(self) -> list[SheetCard]:
        return [SheetCard(each) for each in self.access.party]

    @cached_property
    def search(self) -> SearchForm:
        return SearchForm(self.query, "Find an NPC")

    @property
    def hordes(self) -> list[Horde]:
        return hordes(self.access.npcs, self.search.text)

    @cached_property
    def ready_made(self) -> list[Pitch]:
        waiting = self.campaign.sheets.on_offer() if self.access.needs_character else ()
        return [Pitch(each) for each in waiting]

    @cached_property
    def standard(self) -> Document | None:
        return levels.standard(self.access)

    @property
    def stragglers(self) -> list[Sheet]:
        """A player is told only of their own."""
        behind = levels.stragglers(self.access, self.standard)
        return [each for each in behind if self.access.to(each).can_edit]

    @cached_property
    def is_adding(self) -> bool:
        settled = self.access.is_gm or any(each.is_owner for each in self.access.party)
        return "add" in self.query or not settled

    @cached_property
    def free_sheets(self) -> list[Sheet]:
        free = self.access.user.sheets.in_folder().filter(campaign=None, slug=self.campaign.slug)
        return list(free[:MOST_TO_BRING])

    @property
    def starters(self) -> list[Starter]:
        fixed = self.campaign.table.look
        return [STARTERS[look] for look in ([fixed] if fixed else self.campaign.game.looks)]

    @property
    def starter(self) -> Starter:
        wanted = (each for each in self.starters if each.look == self.query.get("look"))
        return next(wanted, self.starters[0])


class PeoplePage(CampaignPage):
    template_name = "campaigns/people.html"
    actions = [*people_forms.ACTIONS, forms.CloseCampaign]

    @property
    def seats(self) -> QuerySet[Seat]:
        return self.campaign.seats.order_by("-gm", "id").prefetch_related("sheets")

    @property
    def can_leave(self) -> bool:
        return not seating.is_last_gm(self.access.seat)

    @cached_property
    def site_url(self) -> str:
        return links.site_url(self.request)

    def link(self, token: str) -> links.SecretLink:
        return links.SecretLink(self.site_url + reverse("join", args=[token]))

    @property
    def is_local_only(self) -> bool:
        return network.is_loopback(urlsplit(self.site_url).hostname or "")

    @cached_property
    def other_addresses(self) -> list[network.Address]:
        return links.other_addresses(self.request)


class TableRulesPage(CampaignPage):
    template_name = "campaigns/rules.html"
    actions = [forms.TableRules]

    @property
    def groups(self) -> dict[str, tuple[Option, ...]]:
        game = self.campaign.game
        return {
            "House rules": game.house_options,
            "Making characters": game.table.creation_options,
        }

    def chosen(self, option: Option) -> str:
        value = getattr(self.campaign.table, option.name)
        return option.choices.get(value, str(value))

    @property
    def misfits(self) -> list[tuple[Sheet, Remark]]:
        sheets = (each.sheet for each in self.access.party if each.can_edit)
        return [
            (sheet, remark)
            for sheet in sheets
            if sheet.needs_approval
            for remark in sheet.remarks()
            if not remark.todo
        ]


class ChangesPage(CampaignPage):
    template_name = "campaigns/screen.html"
    needs = "is_gm"

    @cached_property
    def revisions(self) -> "Paged[Revision]":
        still_here = self.campaign.revisions.filter(sheet__campaign=self.campaign)
        revisions = still_here.order_by("-id").defer("build_data", "provenance_data")
        paginator = Paginator(revisions.prefetch_related("sheet"), CHANGES_A_PAGE)
        return paginator.get_page(self.query.get("page"))
