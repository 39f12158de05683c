"""The figures that the rules page and the printed summary quote."""

from typing import NamedTuple

from rules.core.dice import signed
from rules.scifi import advancement, hull, tables
from rules.scifi.situation import MOST_COVER

LOWEST_SCORE = 3
FIRST_LEVELS = range(1, 6)


class SkillRow(NamedTuple):
    name: str
    attribute: str
    line: str


def _skill(name: str, skill: tables.Listed) -> SkillRow:
    return SkillRow(
        name + "*" * skill.social,
        skill.attribute[:3].capitalize(),
        skill.line.format(score="(score)", swim=f"(score × {tables.SWIM_METRES})"),
    )


REFERENCE = {
    "tables": tables,
    "advancement": advancement,
    "hull": hull,
    "most_cover": MOST_COVER,
    "adjustments": {
        score: signed(tables.adjustment(score))
        for score in (LOWEST_SCORE, *tables.ADJUSTMENT_STEPS)
    },
    "skills": [_skill(name, skill) for name, skill in tables.SKILLS.items()],
    "protections": list(tables.PROTECTION.values()),
    "adventures": [advancement.adventures_for(level) for level in FIRST_LEVELS],
    "armour_classes": {length: hull.Hull(length).armour_class for length in hull.CLASS_STEPS},
}
