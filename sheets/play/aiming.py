"""Whom a fighter is aiming at.

The page's address and fields hold the choice, and the situation with it. They last until the
attacker changes or moves, or that very target falls, changes sides or goes out of reach.
"""

from dataclasses import dataclass
from functools import cached_property

from django.http import QueryDict

from rules.core.encounter import Sheets, kind_of
from sheets.access import SheetAccess
from sheets.play.fights import FightAccess
from sheets.play.kits import situation_names

# The target; whom it was chosen for; and how it stood then.
NAMES = ("target", "aimer", "standing")
FELL, TURNED = "has fallen", "has changed sides"
LONG_WORD = 8  # letters, beyond which a name needs a wider tile


@dataclass
class Target:
    access: SheetAccess
    note: str
    is_chosen: bool

    @property
    def has_long_word(self) -> bool:
        return any(len(word) > LONG_WORD for word in str(self.access.sheet).split())

    @cached_property
    def stamp(self) -> object:
        return self.access.face_stamp, self.note, self.is_chosen


def forget(query: QueryDict) -> None:
    for name in (*NAMES, "fell"):
        query.pop(name, None)


def forget_lost_target(query: QueryDict) -> None:
    """Drop the notice that their target has gone, once they act."""
    query.pop("fell", None)


def standing(fight: FightAccess, target: SheetAccess) -> str:
    """Empty for one who has fallen, and so can only have been chosen on purpose."""
    side = "foe" if fight.encounter.find(target.key).foe else "party"
    return "" if target.sheet.document.state else f"{target.key}.{side}"


def what_became_of(fight: FightAccess, target: SheetAccess, then: str) -> str:
    """Since a page showed it as the target, with that `standing`, if anything."""
    now = standing(fight, target)
    if not then.startswith(f"{target.key}.") or then == now:
        return ""
    return TURNED if now else FELL


class Aim:
    def __init__(self, fight: FightAccess, actor: SheetAccess, query: QueryDict) -> None:
        self.fight, self.actor, self.query = fight, actor, query
        self.encounter = fight.encounter
        self.aimer = f"{actor.key}.{self.encounter.outlook(actor.key)}"
        self._settle()

    @cached_property
    def known(self) -> Sheets:
        return self.fight.known

    def _settle(self) -> None:
        query, wanted = self.query, self.query.get("target", "")
        if query.get("aimer", self.aimer) != self.aimer:
            self._start_again()
        elif wanted and self._is_lost(wanted):
            stood = query.get("standing", "")
            self._start_again()
            query["fell"] = stood if stood.startswith(wanted) else wanted
        key = query.get("target") or self._usual_target()
        query["aimer"], query["target"] = self.aimer, key
        query["standing"] = standing(self.fight, self.target) if self.target else ""

    def _is_lost(self, key: str) -> bool:
        target = self.fight.access.sheets.get(key)
        if not (target and self.fight.has(target) and self.encounter.in_reach(self.actor.key, key)):
            return True
        return bool(what_became_of(self.fight, target, self.query.get("standing", "")))

    def _start_again(self) -> None:
        for name in ("target", "fell", *situation_names(self.fight.campaign.game)):
            self.query.pop(name, None)

    def _usual_target(self) -> str:
        if self.actor.sheet.is_npc:
            return self.encounter.usual_target(self.actor.key, self.known)
        return next(iter(self.encounter.likely_targets(self.actor.key, self.known)), "")

    @property
    def stamp(self) -> object:
        sides = [[each.stamp for each in side] for side in (self.foes, self.others)]
        return self.aimer, self.query["standing"], sides

    @property
    def target(self) -> SheetAccess | None:
        return self.fight.access.sheets.get(self.query["target"])  # type: ignore[arg-type]

    @cached_property
    def _in_reach(self) -> list[Target]:
        others = (e for e in self.fight.fighters if self.encounter.in_reach(self.actor.key, e.key))
        return [Target(each, _note(each), each is self.target) for each in others]

    def _is_foe(self, target: Target) -> bool:
        sides = {self.encounter.find(each.key).foe for each in (self.actor, target.access)}
        return len(sides) > 1 and not target.access.sheet.document.state

    @cached_property
    def foes(self) -> list[Target]:
        """By name, so that a new order does not move them under a finger."""
        return sorted(filter(self._is_foe, self._in_reach), key=_by_name)

    @cached_property
    def others(self) -> list[Target]:
        """Their own side, and the fallen."""
        return sorted((each for each in self._in_reach if not self._is_foe(each)), key=_by_name)

    @property
    def notice(self) -> str:
        """Why the target is no longer the one that was chosen."""
        stood = self.query.get("fell", "")
        lost = stood.partition(".")[0]
        if not lost or lost == self.query["target"]:
            return ""
        now = f" Now aiming at {self.target.sheet}, with no modifiers." if self.target else ""
        if lost not in self.known:
            return f"Your target has gone.{now}"
        cause = what_became_of(self.fight, self.fight.access.sheets[lost], stood) or "is back"
        if not self.encounter.in_reach(self.actor.key, lost):
            cause = "is out of reach"
        return f"{self.known[lost].title} {cause}.{now}"


def _note(access: SheetAccess) -> str:
    document = access.sheet.document
    if access.can_read and document.hit_points and not document.state:
        return f"{document.current:,} of {document.hit_points:,}"
    return document.condition


def _by_name(target: Target) -> tuple[str, int, str]:
    """Zombie 2 before Zombie 10."""
    document = target.access.sheet.document
    return kind_of(document), len(document.title), document.title
