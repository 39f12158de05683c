from functools import cached_property
from itertools import groupby

from rules.core.approval import Status
from rules.core.checks import Offer
from rules.core.combat import Attack
from sheets.play import forms
from sheets.play.kits import kit_for, situation_names
from sheets.play.presenters import RECENT, AttackButton, Log
from sheets.play.situations import SituationForm
from sheets.web.pages import Actions, CampaignPage, SheetPage

LOG_PARTS = {"recent": "play/recent.html", "latest": "play/tray.html"}


class PlayPage(SheetPage):
    template_name = "play/play.html"
    needs = "can_edit"
    parts = {
        forms.HitPoints.slug: {"health": "play/health.html", **LOG_PARTS},
        forms.RollCheck.slug: {"rolls": "play/rolls.html", **LOG_PARTS},
    }

    def get_actions(self) -> Actions:
        own = kit_for(self.sheet.game).sheet_actions[self.sheet.document.kind]
        return (forms.RollCheck, forms.HitPoints, forms.Reload, *forms.LOG_ACTIONS, *own)

    def get_query_names(self) -> list[str]:
        return situation_names(self.sheet.game)

    @cached_property
    def situation(self) -> SituationForm:
        return kit_for(self.sheet.game).situation_form(self.query, self.access, has_target=False)

    @property
    def checks(self) -> dict[str, list[Offer]]:
        offers = self.sheet.playable.offers(self.situation.situation)
        return {group: list(each) for group, each in groupby(offers, lambda offer: offer.group)}

    @cached_property
    def attacks(self) -> list[AttackButton]:
        used = self.sheet.document.trackers()
        return [
            self._button(each, bool(used.get(each.ammunition)))
            for each in self.sheet.playable.attacks()
        ]

    def _button(self, attack: Attack, can_reload: bool) -> AttackButton:
        situation = self.situation.situation
        check, obstacle = attack.check(situation), attack.obstacle(situation.distance)
        return AttackButton(
            attack.key,
            attack.name,
            obstacle or f"{check} · damage {attack.damage}",
            is_ready=not obstacle,
            chance=check.chance,
            expected=None,
            shots=attack.shots,
            can_reload=can_reload,
        )

    @property
    def unapproved(self) -> list[tuple[str, Status]]:
        statuses = self.sheet.statuses.items()
        return [(self.sheet.petitions[k].entry.title, s) for k, s in statuses if s != "approved"]

    @property
    def own_template(self) -> str:
        return f"games/{self.sheet.slug}/{self.sheet.document.kind}/play.html"

    @cached_property
    def log(self) -> Log:
        return Log(self.access.log(), self.access, self.query, RECENT)


class LogPage(CampaignPage):
    template_name = "play/log.html"
    actions = forms.LOG_ACTIONS

    @cached_property
    def log(self) -> Log:
        return Log(self.access.log(), self.access, self.query)
