from functools import cached_property

from rules.core import appraisal, matching
from rules.core.appraisal import Worth
from rules.core.approval import SENT_BACK
from rules.core.fields import TEXT_LENGTH
from sheets.approvals.forms import AcceptOffer, Answer, Decide, DecideSeveral, MakeOffer
from sheets.approvals.presenters import Best, Comparison, Item, Peer
from sheets.web.pages import CampaignPage


class InboxPage(CampaignPage):
    template_name = "approvals/inbox.html"
    actions = [Decide, DecideSeveral, MakeOffer, Answer, AcceptOffer]

    def prepare(self) -> None:
        """A comment that was typed on a card goes along to its offer, when that is opened."""
        if "edit" in self.request.POST or not self.editing:
            self.query.pop("comment", None)
        if "edit" in self.request.POST and self.access.is_gm:
            for item in (item for item in self.items if item.offer_key == self.editing):
                form = self.form(Decide.slug, sheet=item.sheet.pk, entry=item.petition.entry.id)
                typed = self.request.POST.get(form.add_prefix("comment"), "")
                self.query["comment"] = typed[:TEXT_LENGTH]

    @cached_property
    def items(self) -> list[Item]:
        sheets = (each.sheet for each in self.access.party if each.can_edit)
        return [
            Item(sheet, petition, sheet.statuses[key])
            for sheet in sheets
            for key, petition in sheet.petitions.items()
        ]

    @cached_property
    def pending(self) -> list[Item]:
        return [item for item in self.items if item.status == "pending"]

    @property
    def returned(self) -> list[Item]:
        return [item for item in self.items if item.status in SENT_BACK]

    @property
    def approved(self) -> list[Item]:
        return [item for item in self.items if item.status == "approved"]

    @property
    def has_several(self) -> bool:
        return self.access.is_gm and len(self.pending) > 1

    @cached_property
    def _worths(self) -> dict[str, dict[str, Worth]]:
        sheets = {item.sheet for item in self.items}
        return {sheet.pk: appraisal.worths(sheet.document) for sheet in sheets}

    def worth(self, item: Item) -> Worth | None:
        return self._worths[item.sheet.pk].get(item.petition.entry.id)

    @cached_property
    def compared(self) -> list[str]:
        """The lists, such as powers, in which something that can be rolled is waiting."""
        return list(dict.fromkeys(item.list_name for item in self.pending if self.worth(item)))

    @cached_property
    def peers(self) -> list[Peer]:
        party = (each.sheet for each in self.access.player_characters)
        return [Peer(each, appraisal.bests(each.playable, self.compared)) for each in party]

    @cached_property
    def best(self) -> Best | None:
        attacks = (
            Best(sheet, attack.name, attack.damage)
            for sheet, (attack, *_) in self.peers
            if attack and attack.damage and not sheet.document.gone
        )
        return max(attacks, key=lambda best: best.damage, default=None)

    def is_weighed(self, item: Item) -> bool:
        """Whether the reader is a GM who may yet approve it, and so is shown how it compares."""
        return self.access.is_gm and item.status != "approved"

    def is_beyond_numbers(self, item: Item) -> bool:
        return self.is_weighed(item) and matching.is_beyond_numbers(item.petition)

    def comparison_stamp(self, item: Item) -> int | None:
        """The table's version if its card compares it with other sheets, as any may have changed."""
        worth = self.is_weighed(item) and self.worth(item)
        return self.access.version if worth and worth.damage is not None else None

    def comparison(self, item: Item) -> Comparison | None:
        worth = self.worth(item)
        if not (self.is_weighed(item) and worth and worth.damage is not None and self.best):
            return None
        petition, best = item.petition, self.best.damage
        offered = item.offer and item.offer.document
        return Comparison(
            self.best,
            worth.damage / best,
            matching.is_far_ahead(worth.damage, best),
            matching.matches(item.sheet.document, petition, best),
            appraisal.damage_of(offered, petition.entry.id) if offered else None,
        )
