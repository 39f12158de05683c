"""What an address asks to have printed. Whatever makes no sense in it gives way to the usual."""

from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from django.http import HttpRequest, QueryDict

from rules.core.game import Game
from sheets.access import CampaignAccess, SheetAccess
from sheets.looks import LOOKS, PLAIN
from sheets.printing import layouts, prep_printouts, printouts
from sheets.printing.layouts import GMS_PARTS, PACK_PARTS, PAPERS, TABLE_LAYOUTS, Printout, Style

PAPER_COOKIE = "rollwright_paper"
OWN_LOOKS = "own"  # in a pack, each sheet keeps its look, and other pages take the campaign's
NOTHING = "Nothing is chosen, so there is nothing to print. Tick a part or a sheet."
NO_NPCS = "There are no NPCs to print cards for."


def usual_paper(request: HttpRequest) -> str:
    if (remembered := request.COOKIES.get(PAPER_COOKIE, "")) in PAPERS:
        return remembered
    language = request.headers.get("Accept-Language", "")
    return "letter" if language.startswith(("en-US", "en-CA")) else "a4"


def looks(game: Game) -> dict[str, str]:
    return {look: LOOKS[look] for look in (*game.looks, PLAIN)}


def style(request: HttpRequest, game: Game) -> Style:
    paper, look = request.GET.get("paper", "").lower(), request.GET.get("look", "")
    return Style(
        paper if paper in PAPERS else usual_paper(request),
        look if look in looks(game) else "",
    )


def layout(query: QueryDict, offered: Mapping[str, str]) -> str:
    wanted = query.get("layout", "")
    return wanted if wanted in offered else next(iter(offered))


def as_list(keys: Iterable[str]) -> str:
    """For an address, which leaves out an empty value."""
    return ".".join(keys) or "none"


@dataclass
class TableChoice:
    """Which of a campaign's pages to print: `parts`, and sheets by `only` or `without`."""

    member: CampaignAccess
    query: QueryDict

    @property
    def layout(self) -> str:
        return layout(self.query, TABLE_LAYOUTS)

    @cached_property
    def readable(self) -> list[SheetAccess]:
        """The party first."""
        found = [each for each in self.member.sheets.values() if each.can_read]
        found += map(self.member.to, self.member.campaign.sheets.on_offer())
        return sorted(found, key=lambda each: each.sheet.is_npc)

    @property
    def offered_parts(self) -> dict[str, str]:
        is_gm = self.member.is_gm
        return {key: label for key, label in PACK_PARTS.items() if is_gm or key not in GMS_PARTS}

    @property
    def offered_sheets(self) -> list[SheetAccess]:
        if self.layout == "summary":
            return []
        return [each for each in self.readable if self.layout == "pack" or each.sheet.is_npc]

    @property
    def parts(self) -> list[str]:
        wanted = self._listed("parts") or layouts.USUAL_PARTS
        return [key for key in self.offered_parts if key in wanted]

    @cached_property
    def sheets(self) -> list[SheetAccess]:
        return [each for each in self.offered_sheets if self._is_ticked(each.key)]

    @property
    def printed(self) -> list[SheetAccess]:
        """Those whose printout this brings up to date."""
        parts = self.parts if self.layout == "pack" else ()
        return [
            each for each in self.sheets if ("npcs" if each.sheet.is_npc else "sheets") in parts
        ]

    @property
    def why_empty(self) -> str:
        if self.layout == "cards" and not self.sheets:
            return NOTHING if self.offered_sheets else NO_NPCS
        if self.layout != "pack":
            return ""
        party = [each.sheet for each in self.sheets if not each.sheet.is_npc]
        npcs = [each.sheet for each in self.sheets if each.sheet.is_npc]
        has_sheets = layouts.pack_contents(party, npcs, self.parts)
        return "" if has_sheets or prep_printouts.has_pages(self.member, self.parts) else NOTHING

    def sheets_query(self, ticked: Collection[str]) -> dict[str, str]:
        """The shorter way to say which are now ticked. Any not on offer stay as they were."""
        shown = {each.key for each in self.offered_sheets}
        keys = [each.key for each in self.readable]
        only = [key for key in keys if (key in ticked if key in shown else self._is_ticked(key))]
        without = [key for key in keys if key not in only]
        if len(only) < len(without):
            return {"only": as_list(only), "without": ""}
        return {"only": "", "without": ".".join(without)}

    def printout(self, request: HttpRequest) -> Printout:
        campaign = self.member.campaign
        chosen = style(request, campaign.game)
        return replace(self._laid_out(request, chosen), look=chosen.look or campaign.look)

    def _laid_out(self, request: HttpRequest, chosen: Style) -> Printout:
        campaign = self.member.campaign
        if self.layout == "summary":
            return layouts.summary(campaign.game, campaign.table, chosen, campaign.name)
        sheets = [printouts.printable(request, each) for each in self.sheets]
        if self.layout == "cards":
            return layouts.cards(campaign.game, chosen, campaign.name, sheets)
        party = sum(not each.sheet.is_npc for each in self.sheets)
        return layouts.pack(
            campaign.game,
            campaign.table,
            chosen,
            campaign.name,
            sheets[:party],
            sheets[party:],
            self.parts,
            prep_printouts.prep(request, self.member, self.parts),
        )

    def _listed(self, name: str) -> list[str]:
        return [key for key in self.query.get(name, "").split(".") if key]

    def _is_ticked(self, key: str) -> bool:
        only = self._listed("only")
        return key in only if only else key not in self._listed("without")
