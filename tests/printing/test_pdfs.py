import io
import subprocess

import pypdfium2
import pytest
from hypothesis import given, settings
from PIL import Image, ImageChops, ImageDraw, ImageFont, ImageStat
from pypdf import PdfReader

from rules.games import GAMES
from sheets import paths
from sheets.outline import Track
from sheets.printing import files, layouts
from sheets.printing.jobs import Job, missing_warning
from sheets.printing.printable import Printable
from tests.examples import SCIFI, any_sheet, billy, hero, power, ship, spacer
from tests.printing.pages import (
    clipped,
    engine,
    glyphs,
    ink,
    overlapping,
    pages,
    printed,
    render,
    sound,
    words,
)

URL = "http://localhost:8000/sheets/abcdefghjkmn/"
WORD = "W" * 200


@pytest.mark.parametrize("layout", layouts.SHEET_LAYOUTS)
def test_a_long_sheet_prints_whole_on_further_pages(layout):
    texts = [f"Power {n} " + "does a remarkable thing " * 12 + f"end{n}" for n in range(40)]
    powers = [power(f"P{n}", description=text) for n, text in enumerate(texts)]
    document = billy(
        name=WORD,
        race=WORD,
        powers=[*powers, power(WORD, origin=WORD)],
        weapons=[{"name": WORD, "counts_as": "knife"}],
    )
    pdf = render(document, layout, url=URL)
    text = words(pdf)
    assert len(pages(pdf)) > 2 and sound(pdf)
    assert all(f"end{n}" in text for n in range(40)) and text.count("W") >= 800


@pytest.mark.parametrize(
    "document",
    [
        hero(notes="A line of notes.\n" * 150 + "zebra"),
        hero(powers=[power(description="x\n" * 120 + "zebra")]),
        spacer(
            xp=99_999_999,
            earned_credits=10**9,
            starting_credits=30,
            rules={"advancement": "experience"},
            equipment=[{"name": f"Item {n}"} for n in range(45)] + [{"name": "zebra"}],
        ),
        ship(100_000, shields=True, weapons=[{"name": "Gun"}] * 80, manifest=[{"name": "zebra"}]),
    ],
    ids=["notes", "one-tall-power", "rich", "station"],
)
def test_awkward_shapes_lose_nothing(document):
    for layout in ("sheet", "large"):
        pdf = render(document, layout)
        assert "zebra" in words(pdf) and sound(pdf)


def test_the_checks_for_clipping_and_overlap_can_fail():
    broken = '<title>x</title><p style="margin-left:-20mm">Clipped</p><p>OVER</p><p style="margin:-11pt 1pt">lapping</p>'
    (page,) = pages(engine().render(Job(broken, {}, False)))
    assert clipped(page) and overlapping(page)


@pytest.mark.parametrize(
    ("look", "font", "letters"),
    [
        ("plain", "alegreya-bold", "ŁŹčИвΣφί"),
        ("scifi", "tektur-semibold", "ŁŹčИвΣφί"),
        ("horror", "grenze-gotisch-bold", "ŁŹč"),
        ("horror", "fira-sans-semibold", "ИвΣφί"),
    ],
)
def test_accents_cyrillic_and_greek_are_drawn_from_the_bundled_fonts(look, font, letters):
    (page,) = pages(render(hero("Łucja Źč Иван Σοφία"), look=look))
    face = ImageFont.truetype(paths.STATIC / "fonts" / f"{font}.ttf", 200)
    for letter in letters:
        drawn = ink(page, dict(reversed(glyphs(page)))[letter], scale=10)
        expected = Image.new("L", (400, 400), "black")
        ImageDraw.Draw(expected).text((80, 40), letter, "white", face)
        expected = ImageChops.invert(expected.crop(expected.getbbox())).resize(drawn.size)
        assert ImageStat.Stat(ImageChops.difference(drawn, expected)).mean[0] < 30, letter


@pytest.mark.parametrize("name", ["山田", "ليلى", "🎲"])
def test_other_scripts_print_from_system_fonts_or_are_reported(name):
    pdf = render(hero(name))
    available = subprocess.run(
        ["fc-list", f":charset={ord(name[0]):x}"], capture_output=True, check=True
    ).stdout
    assert (name[0] in pdf.missing) == (not available)


def test_a_character_that_no_font_has_is_named():
    assert "U+10FFFD" in missing_warning(render(hero("\U0010fffd")).missing)


def test_a_pdf_is_tagged_titled_and_fetches_nothing_foreign():
    reader = PdfReader(io.BytesIO(render(billy(), url=URL, imprint="Revision 7").content))
    assert reader.metadata.title == "Billy" and "/StructTreeRoot" in reader.root_object
    assert "Revision 7" in reader.pages[0].extract_text() and len(reader.pages[0].images) == 1
    with pytest.raises(ValueError, match="Not one of"):
        engine().fetcher.fetch((paths.ASSETS / "manage.py").as_uri())


def test_fillable_values_show_in_two_renderers_without_a_click(tmp_path):
    pistol = [{"name": "Modern pistol", "spent": 2}]
    content = render(billy(damage=5, xp=88, weapons=pistol), "fillable").content
    reader = PdfReader(io.BytesIO(content))
    assert sorted(reader.get_form_text_fields().values()) == ["18", "4", "88"]
    assert (
        "10"
        in PdfReader(io.BytesIO(render(ship(shields=True), "fillable").content))
        .get_form_text_fields()
        .values()
    )
    document = pypdfium2.PdfDocument(content)
    document.init_forms()
    (tmp_path / "sheet.pdf").write_bytes(content)
    subprocess.run(
        ["pdftoppm", "-r", "288", "-singlefile", "sheet.pdf", "sheet"], cwd=tmp_path, check=True
    )
    for picture in (document[0].render(scale=4).to_pil(), Image.open(tmp_path / "sheet.ppm")):
        for field in reader.pages[0]["/Annots"]:
            left, right = sorted(field["/Rect"][::2])
            bottom, top = sorted(field["/Rect"][1::2])
            inside = [
                round(n * 4) for n in (left + 1.5, 792 - top + 1.5, right - 1.5, 792 - bottom - 1.5)
            ]
            assert picture.convert("L").crop(inside).getextrema()[0] < 100


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_summaries_and_blank_sheets_are_one_page(game, paper):
    for printout in (
        layouts.summary(game, game.table(), layouts.Style(paper)),
        *(layouts.blank(game, kind, layouts.Style(paper)) for kind in game.kinds),
    ):
        pdf = printed(printout)
        assert len(pages(pdf)) == 1 and sound(pdf)


def test_the_pack_is_bookmarked_by_sheet():
    sheets = [Printable(spacer()), Printable(ship())]
    pdf = printed(layouts.pack(SCIFI, SCIFI.table(), layouts.Style("a4"), "Salvage", sheets, []))
    reader = PdfReader(io.BytesIO(pdf.content))
    marks = [(mark.title, reader.get_destination_page_number(mark)) for mark in reader.outline]
    assert marks == [
        ("The party at a glance", 0),
        ("Ines", 1),
        ("Long Odds", 2),
        ("Rules summary", 3),
    ] and sound(pdf)


@pytest.mark.parametrize("total", [1, 60, 61, 299, 300, 9999, 100_000])
def test_a_track_of_any_length_is_a_few_rows_that_can_count_it_all(total):
    rows = Track("Hull", total, total).rows
    assert (
        sum(worth * count for worth, count in rows) >= total
        and sum(count for _, count in rows) <= 60
    )


@settings(max_examples=25)
@given(any_sheet)
def test_export_then_import_is_lossless_through_json_and_pdf(document):
    for content in (files.as_json(Printable(document)).encode(), render(document).content):
        assert files.read_sheet(files.read(content)).document == document
