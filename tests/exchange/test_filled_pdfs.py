import io
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter

from rules.core.refusal import Refusal
from sheets.exchange.arrivals import Arrival
from sheets.printing import files as sheet_files
from tests.bad_input import TEXTS
from tests.cast import Person, at, text, upload
from tests.examples import billy, ship, spacer
from tests.printing.pages import filled

ARMED = billy(damage=2, xp=5, weapons=[{"id": "gun_1", "name": "Modern pistol", "spent": 1}])


def fillable(document):
    """Someone else's, so that importing it makes a new sheet."""
    owner = Person()
    return owner.get(at(owner.own(document), "sheet.pdf?layout=fillable")).content


def imported(me, pdf):
    for sheet in me.user.sheets.all() if "_auth_user_id" in me.session else ():
        sheet.delete()  # or it would be offered as an update
    return text(me.do("/sheets/", "import", uploads=upload(pdf)))


@pytest.mark.parametrize(
    ("document", "typed", "changed"),
    [
        (
            ARMED,
            {"experience": "1,200", "hit-points": "3", "shots-gun_1": "0"},
            {"xp": 1200, "damage": 20, "gun_1.spent": 6},
        ),
        (ARMED, {"experience": "", "hit-points": "20 / 23"}, {"damage": 3}),
        (spacer(), {"experience": "3", "hit-points": "−2"}, {"adventures": 3, "damage": 8}),
        (spacer(rules={"advancement": "experience"}), {"experience": "900"}, {"xp": 900}),
        (
            ship(5000, shields=True),
            {"hull": "4,100", "shields": "7"},
            {"damage": 900, "absorbed": 3},
        ),
    ],
)
def test_what_was_typed_is_imported_and_said(me, document, typed, changed):
    assert "As typed into the PDF" in imported(me, filled(fillable(document), typed))
    assert me.user.sheets.latest("created").document.tallies() == document.tallies() | changed


def test_an_untouched_pdf_imports_as_it_was(me):
    for document in (ARMED, ship(damage=70, shields=True, absorbed=9), billy(strength=None)):
        assert "As typed" not in imported(me, fillable(document))
        assert me.user.sheets.latest("created").document == document


def test_typing_is_read_if_only_the_pages_keep_it_and_a_flattened_pdf_says_so(me):
    writer = PdfWriter(io.BytesIO(filled(fillable(ARMED), {"hit-points": "3"})))
    del writer.root_object["/AcroForm"]
    writer.write(unlisted := io.BytesIO())
    assert "As typed into the PDF: Hit points now 3." in imported(me, unlisted.getvalue())
    writer.remove_annotations("/Widget")
    writer.write(flattened := io.BytesIO())
    assert "marks on it are not read" in imported(me, flattened.getvalue())


def test_a_box_that_cannot_be_right_is_named(me):
    pdf = fillable(ARMED)
    for name, typed, cause in (
        ("hit-points", "lots", "holds “lots”: must be a whole number"),
        ("hit-points", "24", "holds “24”: It can be at most 23"),
        ("shots-gun_1", "-1", "Modern pistol” holds “-1”: It must be at least 0"),
        ("experience", "-4", "“Experience” holds “-4”: must be at least 0"),
    ):
        assert cause in imported(me, filled(pdf, {name: typed}))
    assert not me.user.sheets.exists()


def test_convert_reads_the_typing_too(me, site, tmp_path):
    (tmp_path / "billy.pdf").write_bytes(filled(fillable(ARMED), {"hit-points": "3"}))
    done = site.run("convert", tmp_path / "billy.pdf", "--to", "json")
    assert json.loads(done.stdout)["damage"] == 20 and "As typed into the PDF" in done.stderr


def test_generated_bad_typing_is_read_or_refused(me):
    pdf = fillable(ARMED)

    @given(st.sampled_from(TEXTS) | st.integers(-30, 30).map(str))
    def check(typed):
        content = filled(pdf, {"hit-points": typed})
        try:
            arrival = Arrival.read(sheet_files.read(content), content)
        except Refusal as refusal:
            assert str(refusal).startswith("The PDF’s box")
        else:
            assert arrival.sheet.document.current == int(typed.strip("\0 \r\n") or 21)

    check()
