from functools import cached_property

from sheets.models import LogEntry
from sheets.play.forms import RedoEntry, UndoEntry
from sheets.play.log_rows import Log
from sheets.play.views import VitalsPage
from sheets.things import claims, forms, presenters, shop_forms
from sheets.things.holders import Pack, Party
from sheets.things.presenters import DealRow, Holdings
from sheets.web.pages import CampaignPage

LEDGER_LINES = 8

SHARED_ACTIONS = (*forms.ACTIONS, *shop_forms.DEAL_ACTIONS, *claims.ACTIONS, UndoEntry, RedoEntry)


class PackPage(VitalsPage):
    template_name = "things/pack.html"
    needs = "can_trade"
    actions = (*SHARED_ACTIONS, forms.Use, forms.Wear, shop_forms.Buy, shop_forms.BuyOther)

    @cached_property
    def holder(self) -> Pack:
        return Pack(self.access)

    @cached_property
    def pack(self) -> Holdings:
        return Holdings(self.holder, self.access, self.sheet.document.look)

    @cached_property
    def stash(self) -> Holdings | None:
        campaign = self.sheet.campaign
        if campaign is None or self.sheet.is_npc:
            return None
        return Holdings(Party(campaign), self.access, self.pack.look, self.holder)

    @property
    def purses(self) -> list[tuple[str, Holdings]]:
        """The party's vessel trades from the party's purse, so an empty one of its own is left out."""
        own = [("Your purse" if self.access.is_owner else "Purse", self.pack)]
        if self.sheet.is_the_partys and not self.sheet.document.balance:
            own = []
        return [*own, ("The party’s", self.stash)] if self.stash else own

    @property
    def deals(self) -> list[DealRow]:
        return presenters.deal_rows([self.holder], self.pack.look)

    @property
    def claims(self) -> list[claims.ClaimRow]:
        return claims.rows([self.access])

    @property
    def new_deal(self) -> str:
        """The id of one that this request has opened, which may be far from the button."""
        action = self.done(forms.Haggling)
        return action.opened if action else ""

    @cached_property
    def ledger(self) -> Log:
        entries = presenters.ledger_entries(self.access, self.holder)
        return Log(self.access, self.query, LEDGER_LINES, entries)

    def paid(self, entry: LogEntry) -> str:
        return presenters.paid(entry, self.holder.payer)


class StashPage(CampaignPage):
    template_name = "things/stash.html"
    actions = SHARED_ACTIONS

    @cached_property
    def stash(self) -> Holdings:
        return Holdings(Party(self.campaign), self.access, self.campaign.look)

    @property
    def deals(self) -> list[DealRow]:
        packs = (pack for pack in self.stash.others if pack.is_theirs)
        return presenters.deal_rows(packs, self.stash.look)

    @property
    def claims(self) -> list[claims.ClaimRow]:
        return claims.rows(self.access.party)

    @cached_property
    def ledger(self) -> Log:
        return Log(self.access, self.query, LEDGER_LINES, presenters.ledger_entries(self.access))

    def paid(self, entry: LogEntry) -> str:
        return presenters.paid(entry, self.stash.holder)
