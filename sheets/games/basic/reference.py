"""The figures that the rules page and the printed summary quote."""

from rules.basic import advancement, tables
from rules.core.weapons import Arm

THROWS = tables.TWO_DICE.sides**tables.TWO_DICE.count
*SCORES, BEST_SCORE = tables.USUAL_SCORES[:-1]  # the last is no better, since a 12 always fails


def _ways(score: int) -> int:
    return int(tables.task(score).chance * THROWS)


def _shots(arm: Arm) -> str:
    if arm.loads:
        return "–".join(map(str, dict.fromkeys(arm.loads)))
    return "no limit" if arm.use == "aimed" else "–"


def _bonuses() -> list[str]:
    *limited, (discretion, _) = advancement.BONUSES.values()
    return [
        *(
            f"{label.lower()} {' or '.join(map(str, range(1, most + 1)))}"
            for label, most in limited
        ),
        f"and, at the {discretion} 1 at a time",
    ]


REFERENCE = {
    "tables": tables,
    "advancement": advancement,
    "throws": THROWS,
    "ways": {str(score): _ways(score) for score in SCORES} | {f"{BEST_SCORE}+": _ways(BEST_SCORE)},
    "weapons": [(arm, _shots(arm)) for arm in tables.WEAPONS.values()],
    "bonuses": _bonuses(),
}
