from collections.abc import Mapping
from typing import cast

from rules.core.dice import Roller
from rules.core.fields import Json
from rules.core.refusal import Refusal
from rules.core.steps import Step
from rules.scifi import advancement
from rules.scifi.battle import Battle, Berth
from rules.scifi.character import MOST_XP
from rules.scifi.house import ScifiTable
from rules.scifi.situation import MOST_COVER, MOST_DEFENCE, ScifiSituation
from rules.scifi.vehicle import Vehicle
from sheets.access import CampaignAccess
from sheets.games.scifi.feat_forms import Rest, RestoreShields, Storm, UseSkillOn, WearShields
from sheets.play import fights, situations
from sheets.play.adventure_forms import AwardForm, EndAdventure
from sheets.play.fight_forms import Strike
from sheets.play.kits import PlayKit
from sheets.play.situations import SituationForm
from sheets.web.editing import Autosave
from sheets.web.fields import Choice, Number, RealDice
from sheets.web.taps import Arguments, Key


class ScifiSituationForm(SituationForm):
    def setup(self, has_target: bool) -> None:
        super().setup(has_target)
        if not has_target:
            self.fields["defence"] = Number(
                "Defence, or “hit on”", -MOST_DEFENCE, MOST_DEFENCE, blank=ScifiSituation.defence
            )
        self.fields["distance"] = situations.distance("m", "Medium")
        self.fields["cover"] = situations.from_list(
            Number("Target’s cover", 0, MOST_COVER, blank=0),
            {n: f"−{n}" if n else "None" for n in range(MOST_COVER + 1)},
        )


class ScifiStrike(Strike):
    roll = RealDice("Attack d20")
    shields = RealDice("Shields’ d20")
    damage = RealDice("Damage", "Each die, or their sum.")


class TakeStation(Autosave[CampaignAccess]):
    slug = "take_station"
    needs = "is_seated"
    keyed_by = ("sheet",)

    class Args(Arguments):
        sheet: Key

    args: Args

    def setup(self) -> None:
        self.posts = {
            f"{each.key}.{post}": f"{each.sheet}: {name}"
            for _, each in fights.fighters(self.access)
            if isinstance(vessel := each.sheet.document, Vehicle)
            and (each.can_edit or not each.sheet.is_npc)
            for post, name in vessel.posts().items()
        }
        self.fields["station"] = Choice("Station", {"": "On foot"} | self.posts)
        super().setup()

    @property
    def battle(self) -> Battle:
        return cast(Battle, self.access.campaign.encounter)

    @property
    def is_offered(self) -> bool:
        document = self.access.find(self.args.sheet).sheet.document
        return bool(self.posts) and not isinstance(document, Vehicle)

    def stored(self) -> Mapping[str, object]:
        held = (f for f in self.battle.fighters if f.sheet == self.args.sheet and f.aboard)
        return {"station": next((f"{f.aboard}.{f.station}" for f in held), "")}

    def save(self, edits: Json) -> str:
        crew = fights.controlled(self.access, self.args.sheet)
        if not self.is_offered:
            raise Refusal("A vessel cannot take a station.")
        vessel, _, post = edits["station"].partition(".")
        self.access.campaign.set_encounter(
            self.battle.go_to(
                crew.key, Berth(aboard=vessel, station=post), fights.documents(self.access)
            )
        )
        return f"{crew.sheet} {'takes the station' if vessel else 'is on foot'}."


class ScifiAward(AwardForm):
    def setup(self) -> None:
        if cast(ScifiTable, self.sheet.table).advancement == "experience":
            self.fields["xp"] = Number("Experience", 0, MOST_XP // 10, blank=0)

    def award(self, roller: Roller) -> tuple[dict[str, int], Step]:
        return advancement.award(str(self.sheet), self.cleaned_data.get("xp"))


class ScifiEnding(EndAdventure):
    award_form = ScifiAward


KIT = PlayKit(
    situation_form=ScifiSituationForm,
    sheet_actions={
        "character": (UseSkillOn, Rest, Storm),
        "vehicle": (WearShields, RestoreShields),
    },
    fight_actions=(ScifiStrike, TakeStation),
    adventure_actions=(ScifiEnding,),
    duel_terms=(
        "Initiative is rolled each round, at medium range with no cover. A vessel fires every "
        "weapon, and the chances shown are against fresh shields."
    ),
)
