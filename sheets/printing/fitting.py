"""The largest type in which a sheet fits one page, and how many ruled lines that leaves room for.

Lengths are in ems, estimated on the generous side from `sheet.css`. A wrong estimate costs an
extra page and never any text.
"""

from dataclasses import dataclass
from itertools import zip_longest
from math import ceil

from sheets.outline import Outline, Section
from sheets.printing.measure import count_lines, width
from sheets.printing.printable import MarkedRow, Printable

# In points: a page within its margins, and the sizes of type in `print.css`.
PAGE = {"a4": (544, 779), "letter": (561, 729)}
SIZES = {"roomy": 9.6, "usual": 8.8, "tight": 8.0, "tiny": 7.2}
LEFT, GUTTER, FRAME = 0.34, 1.8, 4  # the left column's share, and what lies around the columns
LINE, ROW, RULED, HEADING = 1.25, 0.62, 2.0, 3.0
HEADER, SECOND_TRACK, ATTRIBUTE, TILES, DRAWING, TURN = 20.5, 5.0, 4.1, 6.0, 11.5, 4.2
LEAD, BOX = 2.6, 1.3  # a row's score or icon; a row of boxes to tick
MOST_ROWS = 90  # more than a page could hold


@dataclass(frozen=True)
class Fit:
    size: str
    spare: dict[str, int]  # ruled lines, by section
    in_columns: bool = True  # a sheet that runs over a page reads better in one


def boxes_a_row(outline: Outline) -> int:
    """Of a track, which shares its width with the vitals: in fives, and in rows of about one length."""
    most, total = (25, 20, 20, 15)[len(outline.vitals)], outline.tracks[0].total
    rows = max(1, ceil(total / most))
    return max(10, 5 * ceil(total / rows / 5))


def can_pair(rows: list[MarkedRow]) -> bool:
    """A long row may break across pages, which two abreast cannot."""
    return not any(row.is_long for row in rows)


def _row(row: MarkedRow, room: float) -> float:
    room -= LEAD * (bool(row.figure) + bool(row.icon))
    text = f"{row.name} {row.small_print}{' Approved' * bool(row.status)}\n{row.text}"
    lines = count_lines(text.strip(), room) + count_lines(row.origin, room)
    if row.is_unapproved:
        lines += count_lines(f"{row.mark} · GM’s initials ________", room)
    return ROW + max(LINE * lines, 1.7)


def _section(section: Section, rows: list[MarkedRow], room: float) -> float:
    if section.columns:
        return HEADING + sum(_row(row, room * 0.42) + 0.4 for row in rows)
    if section.paired and can_pair(rows):
        heights = [_row(row, room * 0.47) for row in rows]
        return HEADING + sum(map(max, zip_longest(heights[::2], heights[1::2], fillvalue=0)))
    return HEADING + sum(_row(row, room) for row in rows)


def _free(printable: Printable, paper: str, points: float) -> dict[str, float]:
    """What is left of each column's height."""
    outline, document = printable.outline, printable.document
    across, down = (length / points - FRAME for length in PAGE[paper])
    rooms = {"left": across * LEFT - GUTTER, "right": across * (1 - LEFT)}
    down -= HEADER + SECOND_TRACK * (len(outline.tracks) - 1)
    track = outline.tracks[0]
    down -= BOX * max(0, (ceil(track.total / boxes_a_row(outline)) if track.is_short else 4) - 3)
    down -= 2 * LINE * max(count_lines(each.value, across * 0.2) - 1 for each in outline.identity)
    down -= 2 * (width(document.title) > 20) + sum(ROW + LINE for _ in printable.remarks)
    turn = TURN + LINE * max(count_lines(tip.text, rooms["right"] * 0.3) for tip in outline.turn)
    prose = count_lines(f"{document.description}\n{document.notes}".strip(), rooms["right"])
    prose += bool(document.notes)  # for their label
    free = {
        "left": down - ATTRIBUTE * len(outline.attributes) - TILES * len(outline.more),
        "right": down - turn - DRAWING * bool(outline.drawing) - HEADING - LINE * prose,
    }
    for section in outline.sections:
        if rows := printable.rows(section):
            free[section.side] -= _section(section, rows, rooms[section.side])
        elif section.spare:
            free[section.side] -= HEADING + RULED
    return free


def best_fit(printable: Printable, paper: str) -> Fit:
    sections = printable.outline.sections
    sizes = SIZES if len(printable.document.entries) <= MOST_ROWS else {}
    for size, points in sizes.items():
        free = _free(printable, paper, points)
        if min(free.values()) >= 0:
            return Fit(size, _share_out(sections, free, 1 + 2 * printable.blank))
    return Fit("usual", {each.field: each.spare for each in sections}, in_columns=False)


def _share_out(sections: list[Section], free: dict[str, float], times: int) -> dict[str, int]:
    """Ruled lines by section: one each in turn, until each has `times` its share or none fits."""
    spare = {each.field: int(bool(each.spare) and not each.all_rows) for each in sections}
    for _ in range(times * max(each.spare for each in sections)):
        for each in sections:
            if spare[each.field] < times * each.spare and free[each.side] >= 2 * RULED:
                spare[each.field] += 1
                free[each.side] -= RULED
    return spare
