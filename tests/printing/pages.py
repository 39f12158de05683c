"""PDFs as a reader's viewer draws them."""

import io
from functools import cache

import pypdfium2
from pypdf import PdfWriter

from sheets.printing import layouts
from sheets.printing.engine import Engine
from sheets.printing.joining import joined
from sheets.printing.printable import Printable

MARGIN = 25  # points; the page's own are a little wider


@cache
def engine():
    return Engine()


def printed(printout):
    return joined([engine().render(job) for job in printout.jobs()], printout.title)


def render(document, layout="sheet", paper="letter", look="", **more):
    return printed(layouts.sheet(Printable(document, **more), layout, layouts.Style(paper, look)))


def pages(pdf):
    return list(pypdfium2.PdfDocument(pdf.content))


def words(pdf):
    return "".join("".join(page.get_textpage().get_text_range().split()) for page in pages(pdf))


def glyphs(page):
    text = page.get_textpage()
    letters = ((text.get_text_range(i, 1), i) for i in range(text.count_chars()))
    return [(letter, text.get_charbox(i)) for letter, i in letters if letter.isalnum()]


def clipped(page):
    width, height = page.get_size()
    return [
        letter
        for letter, (left, bottom, right, top) in glyphs(page)
        if left < MARGIN or right > width - MARGIN or bottom < 10 or top > height - MARGIN
    ]


def overlapping(page):
    """Letters whose middle lies inside another letter."""
    drawn, found = sorted(glyphs(page), key=lambda each: each[1][0]), []
    for index, (letter, (_, bottom, right, top)) in enumerate(drawn):
        if letter == "Q":
            continue  # in Cinzel, its tail is drawn to run under the next letter
        for other, (other_left, other_bottom, other_right, other_top) in drawn[index + 1 :]:
            if other_left > right:
                break
            if (other_left + other_right) / 2 < right - 0.8 and bottom < (
                other_bottom + other_top
            ) / 2 < top:
                found.append(letter + other)
    return found


def ink(page, box, scale=4):
    left, bottom, right, top = box
    height = page.get_height()
    corners = [round(n * scale) for n in (left, height - top, right, height - bottom)]
    return page.render(scale=scale).to_pil().convert("L").crop(corners)


def sound(pdf):
    return all(
        len(glyphs(page)) > 30 and not clipped(page) and not overlapping(page)
        for page in pages(pdf)
    )


def cards(page):
    """The box of each frame that is about as large as a card."""
    paths = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])
    boxes = {tuple(round(edge, 1) for edge in path.get_bounds()) for path in paths}
    return [box for box in boxes if 168 < box[2] - box[0] < 174 and 100 < box[3] - box[1] < 236]


def filled(pdf, typed):
    writer, buffer = PdfWriter(io.BytesIO(pdf)), io.BytesIO()
    assert typed.keys() <= writer.get_fields().keys()
    writer.update_page_form_field_values(None, typed)
    writer.write(buffer)
    return buffer.getvalue()
