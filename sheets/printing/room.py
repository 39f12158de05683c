"""How many ruled lines fit on a sheet's page once its text is set.

Heights are in points, estimated on the generous side from `print.css`. A wrong estimate costs
an extra page and never any text.
"""

from collections.abc import Collection
from dataclasses import dataclass

from sheets.outline import Outline, Row, Section, Track

PAGE = {"a4": 765, "letter": 715}
LINE, ROW, RULED, HEADING, BOXES = 11.3, 5, 17.5, 24, 15
FIXED = 150  # the header, the attributes and the reminder
TILES, DRAWING = 47, 116
COLUMN, FULL = 52, 112  # characters in a line


@dataclass(frozen=True)
class Room:
    spare: dict[str, int]  # by section, and for notes
    columns: bool  # a sheet that runs over a page reads better in one column


def _lines(text: str, width: int) -> int:
    return sum(1 + len(paragraph) // width for paragraph in text.splitlines())


def _row(row: Row, marked: bool) -> float:
    title = f"{row.name} {row.tag} {row.chance}"
    if row.cells:
        return ROW + LINE * (_lines(title, 32) + 2 * marked)
    joint = "\n" if row.figure else " "
    text = f"{title}{joint}{row.text}\n{row.origin and 'Origin: '}{row.origin}".strip()
    return ROW + LINE * (_lines(text, COLUMN) + marked)


def _tracks(tracks: list[Track], narrow: bool) -> float:
    per_line = 10 if narrow else 20
    rows = sum(-(-count // per_line) for track in tracks for _, count in track.rows)
    return max(TILES + 8, 2 * LINE * len(tracks) + BOXES * rows)


def plan(outline: Outline, prose: str, marked: Collection[str], paper: str) -> Room:
    shown = [section for section in outline.sections if section.rows or section.spare]
    sides: dict[str, list[Section]] = {"wide": [], "left": [], "right": []}
    used = dict.fromkeys(sides, 0.0)
    for section in shown:
        sides[section.side].append(section)
        used[section.side] += HEADING + (
            sum(_row(r, r.id in marked) for r in section.rows) or RULED
        )
    free = PAGE[paper] - FIXED - _tracks(outline.tracks, narrow=len(outline.vitals) > 3)
    free -= TILES * bool(outline.more) + DRAWING * bool(outline.drawing) + used["wide"]
    free -= LINE * _lines(prose, FULL) + 2 * HEADING * bool(prose)
    slack = free - max(used["left"], used["right"])
    if slack < -120:
        return Room(
            {section.field: section.spare for section in shown} | {"notes": 3}, columns=False
        )

    spare = {section.field: int(not section.rows) for section in shown}
    spare["notes"] = min(4, max(0, int((slack - 110) / RULED / 2)))
    free -= spare["notes"] and HEADING + spare["notes"] * RULED
    for section in sides["wide"]:
        extra = min(section.spare, max(0, int(slack / RULED / 3)))
        spare[section.field] += extra
        free -= extra * RULED
    for side in ("left", "right"):
        for _ in range(int((free - used[side]) / RULED) if sides[side] else 0):
            neediest = min(
                sides[side], key=lambda each: (spare[each.field] + 1) / (each.spare or 0.1)
            )
            spare[neediest.field] += 1
    return Room(spare, columns=True)
