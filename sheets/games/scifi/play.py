from typing import cast

from rules.core.dice import Roller
from rules.core.steps import Step
from rules.scifi import advancement
from rules.scifi.character import MOST_XP
from rules.scifi.house import ScifiTable
from rules.scifi.situation import MOST_COVER, MOST_DEFENCE, ScifiSituation
from sheets.games.scifi import battle_forms
from sheets.games.scifi.decks import BattlePresenter
from sheets.games.scifi.feat_forms import Rest, RestoreShields, Storm, UseSkillOn, WearShields
from sheets.play import situations
from sheets.play.adventure_forms import AwardForm, EndAdventure
from sheets.play.kits import PlayKit
from sheets.play.roll_forms import Roll
from sheets.play.situations import SituationForm
from sheets.web.fields import Number, RealDice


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


class ScifiRoll(Roll):
    field_order = ["roll", "shields"]

    roll = RealDice("The roll", "The d20 as it lies.")
    shields = RealDice("Shields’ d20")
    damage = RealDice("Damage dice", "Each die, or their sum.")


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
    fight_actions=(ScifiRoll, *battle_forms.ACTIONS),
    fight_presenter=BattlePresenter,
    adventure_actions=(ScifiEnding,),
    forecast_terms=(
        "Everyone is in reach, at medium range with no cover, and ammunition never runs out. "
        "People start aboard any vessel of their side, and vessels fire only at vessels. Nobody "
        "boards, changes post or uses a hand weapon on another vessel."
    ),
    duel_terms=(
        "Initiative is rolled each round, at medium range with no cover. A vessel fires every "
        "weapon, and the chances shown are against fresh shields."
    ),
)
