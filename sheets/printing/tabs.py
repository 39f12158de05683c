"""The Print tabs of a sheet and of a campaign."""

import hashlib
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import ClassVar, NamedTuple

from django.urls import reverse
from django.utils.http import urlencode

from rules.core.game import Game
from sheets.access import CampaignAccess, SheetAccess
from sheets.models import SheetRole
from sheets.printing import options, prep_printouts
from sheets.printing.forms import PrintOptions, Share
from sheets.printing.layouts import PACK_PARTS, PAPERS, SHEET_LAYOUTS, TABLE_LAYOUTS, Style
from sheets.web import links
from sheets.web.actions import A
from sheets.web.pages import CampaignPage, Page, SheetPage

HEADINGS: dict[str, str] = {SheetRole.NPC: "NPCs", SheetRole.READY: "Ready-made"}


class Box(NamedTuple):
    value: str
    label: str
    is_ticked: bool


class PrintPage(Page[A]):
    layouts: ClassVar[Mapping[str, str]]
    query_names = ["layout", "paper", "look"]

    @property
    def game(self) -> Game:
        raise NotImplementedError

    @property
    def own_look(self) -> str:
        raise NotImplementedError

    @property
    def picture_version(self) -> str:
        """Changes when the pages do, so that the browser fetches their pictures again."""
        raise NotImplementedError

    def file_url(self, ending: str) -> str:
        raise NotImplementedError

    @property
    def why_empty(self) -> str:
        return ""

    @cached_property
    def choices(self) -> PrintOptions:
        first_look = options.OWN_LOOKS if options.OWN_LOOKS in self.looks else self.own_look
        usual = Style(options.style(self.request, self.game).paper, first_look)
        return PrintOptions(self.query, self.layouts, self.looks, usual)

    @property
    def looks(self) -> dict[str, str]:
        return options.looks(self.game)

    def single_look(self, choice: str) -> str:
        """The look that a choice gives to a page that is no stored sheet's."""
        return self.own_look if choice == options.OWN_LOOKS else choice

    @property
    def chosen(self) -> dict[str, str]:
        return self.choices.cleaned_data

    @property
    def style_query(self) -> str:
        look = self.single_look(self.chosen["look"])
        return "?" + urlencode({"paper": self.chosen["paper"], "look": look})

    def chosen_url(self, ending: str) -> str:
        return f"{self.file_url(ending)}?{urlencode(self.chosen)}"

    def preview_url(self, ending: str) -> str:
        return f"{self.chosen_url(ending)}&v={self.picture_version}"

    @property
    def description(self) -> str:
        layout, paper, look = (self.chosen[name] for name in ("layout", "paper", "look"))
        return f"{self.layouts[layout]}, {self.looks[look]}, on {PAPERS[paper]}"


class SheetPrintPage(PrintPage[SheetAccess], SheetPage):
    template_name = "printing/sheet.html"
    actions = [Share]
    layouts = SHEET_LAYOUTS

    @property
    def game(self) -> Game:
        return self.sheet.game

    @property
    def own_look(self) -> str:
        return self.sheet.document.look

    @cached_property
    def picture_version(self) -> str:
        in_play = self.sheet.trackers if self.chosen["layout"] == "fillable" else ""
        sheet = self.sheet
        return _digest([sheet.revision, sheet.statuses, sheet.table, self.access.code, in_play])

    def file_url(self, ending: str) -> str:
        return reverse("sheet-file", args=[self.access.key, ending])

    @property
    def summary_url(self) -> str:
        if self.access.seat:
            return reverse("table-file", args=[self.sheet.campaign_id, "pdf"])
        return reverse("game-file", args=[self.sheet.slug, "summary", "pdf"])

    @property
    def share_link(self) -> str:
        key = self.sheet.share
        return links.absolute(self.request, reverse("sheet", args=[key])) if key else ""


class TablePrintPage(PrintPage[CampaignAccess], CampaignPage):
    template_name = "printing/table.html"
    layouts = TABLE_LAYOUTS
    query_names = [*PrintPage.query_names, "parts", "sheets"]

    def prepare(self) -> None:
        """Put the tick boxes in the address. An empty value is posted with each list of them."""
        posted = self.request.POST
        self.query.pop("sheets", None)
        if "parts" in posted:
            ticked = posted.getlist("parts")
            self.query["parts"] = options.as_list(key for key in PACK_PARTS if key in ticked)
        if "sheets" in posted:
            before = options.TableChoice(self.access, self.request.GET)
            for name, value in before.sheets_query(posted.getlist("sheets")).items():
                self.query[name] = value

    @cached_property
    def choice(self) -> options.TableChoice:
        return options.TableChoice(self.access, self.query)

    @property
    def game(self) -> Game:
        return self.campaign.game

    @property
    def own_look(self) -> str:
        return self.campaign.look

    @property
    def looks(self) -> dict[str, str]:
        can_differ = len(self.game.looks) > 1
        return ({options.OWN_LOOKS: "Their own"} if can_differ else {}) | super().looks

    @cached_property
    def picture_version(self) -> str:
        sheets = [
            (each.key, each.sheet.revision, each.sheet.statuses, each.code)
            for each in self.choice.sheets
        ]
        prep = prep_printouts.edition(self.access)
        return _digest([self.campaign.name, self.campaign.table, *sheets, *prep])

    def file_url(self, ending: str) -> str:
        return reverse("table-file", args=[self.campaign.pk, ending])

    @property
    def why_empty(self) -> str:
        return self.choice.why_empty

    @property
    def chosen(self) -> dict[str, str]:
        ticks = {name: self.query.get(name, "") for name in ("parts", "only", "without")}
        return super().chosen | {name: value for name, value in ticks.items() if value}

    @property
    def part_boxes(self) -> list[Box]:
        offered = self.choice.offered_parts if self.choice.layout == "pack" else {}
        return [Box(key, label, key in self.choice.parts) for key, label in offered.items()]

    @cached_property
    def sheet_boxes(self) -> dict[str, list[Box]]:
        """Under their headings."""
        ticked = {each.key for each in self.choice.sheets}
        groups: dict[str, list[Box]] = {}
        for each in self.choice.offered_sheets:
            box = Box(each.key, str(each.sheet), each.key in ticked)
            groups.setdefault(HEADINGS.get(each.sheet.role, "The party"), []).append(box)
        return groups

    @property
    def sheets_summary(self) -> str:
        return f"Sheets: {len(self.choice.sheets)} of {len(self.choice.offered_sheets)}"


def _digest(values: Iterable[object]) -> str:
    return hashlib.sha256(repr(values).encode()).hexdigest()[:8]
