"""Who attacks whom on the Fight page, and in what situation.

The page's address and fields hold the choices. They last until the attacker changes or that very
target falls. A target that nobody chose, shown only for want of a foe, gives way to the first foe.
"""

from functools import cached_property

from django import forms
from django.http import QueryDict

from rules.core.encounter import Shot
from sheets.access import CampaignAccess, SheetAccess
from sheets.play import fights
from sheets.play.kits import kit_for, situation_names
from sheets.play.presenters import AttackButton
from sheets.play.situations import SituationForm
from sheets.web.fields import Choice
from sheets.web.queries import QueryForm

NAMES = ("actor", "aimer", "target", "standing")


class AimForm(QueryForm):
    aimer = forms.CharField(widget=forms.HiddenInput)  # whom the choices were made for
    standing = forms.CharField(widget=forms.HiddenInput, required=False)  # the target, if it stood


def choose_actor(table: CampaignAccess, query: QueryDict) -> SheetAccess | None:
    """The chosen one, else whoever is up, else anyone of theirs who stands."""
    up, wanted = table.campaign.encounter.up, query.get("actor")
    mine = (each for _, each in fights.fighters(table) if each.can_edit)
    return min(
        mine,
        key=lambda each: (each.key != wanted, bool(each.sheet.document.state), each.key != up),
        default=None,
    )


class Aim:
    def __init__(self, table: CampaignAccess, actor: SheetAccess, query: QueryDict) -> None:
        self.table, self.actor, self.query = table, actor, query
        self.titles = fights.titles(table)
        self.fallen = fights.fallen(table)
        self._settle()

    def _settle(self) -> None:
        query, wanted = self.query, self.query.get("target", "")
        fell = wanted in self.fallen and query.get("standing") == wanted
        gives_way = self.has_foe and query.get("stopgap") == wanted
        if query.get("aimer", self.actor.key) != self.actor.key:
            self._forget("target", "fell")
        elif wanted and (fell or gives_way or wanted not in self.targets):
            self._forget("target")
            query["fell"] = wanted
        if not (key := query.get("target")):
            key = next(iter(self.targets), "")
            query["stopgap"] = "" if self.has_foe else key
        elif key != query.get("stopgap"):
            query["stopgap"] = ""
        query["aimer"], query["target"] = self.actor.key, key
        query["standing"] = "" if key in self.fallen else key

    def _forget(self, *names: str) -> None:
        for name in (*names, *situation_names(self.table.campaign.game)):
            self.query.pop(name, None)

    @cached_property
    def has_foe(self) -> bool:
        own = self.table.campaign.encounter.find(self.actor.key)
        present = (fighter for fighter, _ in fights.fighters(self.table))
        return any(each.foe != own.foe and each.sheet not in self.fallen for each in present)

    @cached_property
    def targets(self) -> dict[str, str]:
        """The likeliest first: foes who stand in the open."""
        own = self.table.campaign.encounter.find(self.actor.key)
        ranked = []
        for fighter, each in fights.fighters(self.table):
            state, where = (
                each.sheet.document.state.lower(),
                self.table.campaign.encounter.whereabouts(each.key, fights.documents(self.table)),
            )
            label = f"{each.sheet} ({state or where})" if state or where else str(each.sheet)
            if each is not self.actor:
                ranked.append(((fighter.foe == own.foe, bool(state), bool(where)), each.key, label))
        return {key: label for _, key, label in sorted(ranked, key=lambda each: each[0])}

    @property
    def target(self) -> SheetAccess | None:
        return self.table.sheets.get(self.query.get("target", ""))

    @property
    def notice(self) -> str:
        """Why the target is no longer the one that was chosen."""
        fell = self.query.get("fell")
        if not (fell and self.target) or fell == self.target.key:
            return ""
        now = f"Now aiming at {self.target.sheet}, with no modifiers."
        if fell in self.fallen:
            return f"{self.titles[fell]} has fallen. {now}"
        return now if fell in self.titles else f"Your target has gone. {now}"

    @cached_property
    def form(self) -> AimForm:
        form = AimForm(self.query)
        mine = fights.own_titles(self.table)
        if len(mine) > 1:
            form.choose("actor", Choice("Attacker", {"": "Whoever is up"} | mine))
        form.choose("target", Choice("Target", self.targets))
        form.full_clean()
        return form

    @cached_property
    def situation(self) -> SituationForm:
        return kit_for(self.table.campaign.game).situation_form(
            self.query, self.actor, has_target=True
        )

    @property
    def attacks(self) -> list[AttackButton]:
        attacker = fights.Attacker(self.table, self.actor)
        return [self._button(attacker, shot) for shot in attacker.shots]

    def _button(self, attacker: fights.Attacker, shot: Shot) -> AttackButton:
        assert self.target
        attack, situation = shot.attack, self.situation.situation
        obstacle = attacker.obstacle(shot, self.target, situation)
        odds = None if obstacle else attacker.odds(shot, self.target, situation)
        return AttackButton(
            shot.key,
            attack.name,
            obstacle or f"{attack.aim(situation)} · damage {attack.damage}",
            is_ready=not obstacle,
            chance=odds.lands if odds else None,
            expected=odds.damage if odds else None,
            shots=attack.shots,
            can_reload=bool(self.actor.sheet.trackers.get(attack.ammunition)),
        )
