"""What one sheet can roll just now. The play screen and the GM's table both lay this out."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.http import QueryDict

from rules.core.attempts import cannot_attack, cannot_roll
from rules.core.checks import Offer
from rules.core.combat import Attack
from rules.core.encounter import Shot
from sheets.access import SheetAccess
from sheets.art.icons import weapon_icon
from sheets.outline import Outline, Row
from sheets.play import aiming
from sheets.play.attacks import Attacker
from sheets.play.fights import FightAccess
from sheets.play.kits import kit_for
from sheets.play.situations import SituationForm

MOST_PIPS = 12
NOT_IN_THE_FIGHT = "A fight is on. Join it to attack."


class CheckButton(NamedTuple):
    offer: Offer
    icon: str
    text: str


class AttackButton(NamedTuple):
    key: str
    attack: Attack
    icon: str
    figure: str
    obstacle: str
    chance: Fraction | None  # none: it would give a hidden NPC's figures away
    chance_of: str
    spent: int
    caution: str = ""

    @property
    def pips(self) -> str:
        """Its load, if that is small enough to draw."""
        left = self.attack.shots
        if left is None or left + self.spent > MOST_PIPS:
            return ""
        return "●" * left + "○" * self.spent


@dataclass
class Rolls:
    """Making it settles the aim, and so may change `query`."""

    fight: FightAccess
    actor: SheetAccess
    query: QueryDict

    def __post_init__(self) -> None:
        self.aim = None
        if self.fight.has(self.actor):
            self.aim = aiming.Aim(self.fight, self.actor, self.query)
        else:
            aiming.forget(self.query)

    @cached_property
    def form(self) -> SituationForm:
        kit = kit_for(self.actor.sheet.game)
        return kit.situation_form(self.query, self.actor, has_target=self.aim is not None)

    @property
    def stamp(self) -> object:
        """Of the actor and the situation. The attacks follow the rest of the fight too."""
        situation = [field.value() or "" for field in self.form]  # as shown, whether sent or not
        return self.actor.abilities_stamp, situation, self.aim is not None, self.real_dice

    @property
    def outline(self) -> Outline:
        return self.actor.sheet.contents.outline

    @cached_property
    def _rows(self) -> dict[str, Row]:
        return {row.id: row for section in self.outline.sections for row in section.rows}

    @property
    def can_roll(self) -> bool:
        return not cannot_roll(self.actor.sheet.document)

    @cached_property
    def checks(self) -> dict[str, list[CheckButton]]:
        """Under their headings."""
        offers = self.actor.sheet.playable.offers(self.form.situation)
        groups = groupby(offers, lambda offer: offer.group)
        return {heading: list(map(self._check, each)) for heading, each in groups}

    def _check(self, offer: Offer) -> CheckButton:
        row = self._rows.get(offer.key)
        return CheckButton(offer, row.icon if row else "", row.text if row else "")

    @property
    def real_dice(self) -> tuple[str, ...] | None:
        """The only dice that can be typed, unless there is a target whose own can be too."""
        is_open = self.aim and self.aim.target and self.aim.target.can_read
        return None if is_open else ("roll", "damage")

    @cached_property
    def attacks(self) -> list[AttackButton]:
        if self.aim:
            attacker = Attacker(self.fight, self.actor)
            return [self._aimed(attacker, shot, self.aim.target) for shot in attacker.shots]
        return [self._unaimed(attack) for attack in self.actor.sheet.playable.attacks()]

    def _unaimed(self, attack: Attack) -> AttackButton:
        situation = self.form.situation
        obstacle = (
            cannot_attack(self.actor.sheet.document)
            or (NOT_IN_THE_FIGHT if self.fight.is_on else "")
            or attack.obstacle(situation.distance)
        )
        return self._button(
            attack.key, attack, obstacle, attack.check(situation).chance, "on target"
        )

    def _aimed(self, attacker: Attacker, shot: Shot, target: SheetAccess | None) -> AttackButton:
        situation = self.form.situation
        obstacle = attacker.obstacle(shot, target, situation)
        if target and target.can_read and not obstacle:
            lands = attacker.odds(shot, target, situation).lands
            button = self._button(shot.key, shot.attack, "", lands, "to land")
        else:
            chance = shot.attack.on_target(situation)
            button = self._button(shot.key, shot.attack, obstacle, chance, "on target")
        caution = self.fight.encounter.caution(shot, target.sheet.document) if target else ""
        return button._replace(caution=caution)

    def _button(
        self, key: str, attack: Attack, obstacle: str, chance: Fraction | None, chance_of: str
    ) -> AttackButton:
        sheet, row = self.actor.sheet, self._rows.get(key.partition("-")[0])
        return AttackButton(
            key,
            attack,
            row.icon if row else weapon_icon(attack.name, "", sheet.document.look),
            attack.figure(self.form.situation),
            obstacle,
            chance,
            chance_of,
            sheet.trackers.get(attack.ammunition, 0),
        )
