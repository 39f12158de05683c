"""The pocket copy: one HTML file that needs nothing else, and imports back."""

import json
import re

import pytest
from hypothesis import given, settings

from rules import files as documents
from rules.core.refusal import Refusal
from sheets.printing import files, pocket
from sheets.printing.printable import Printable
from tests.bad_input import MARKUP
from tests.cast import Person, at, fresh, text, upload
from tests.examples import any_sheet, billy, picture, surprise
from tests.running import FIXTURES, holds

FILE = pocket.as_file(Printable(billy(name="Zoë 李")))


def read(content):
    return files.read_sheet(files.read(content)).document


@settings(max_examples=20)
@given(any_sheet)
def test_any_sheet_comes_back_the_same(sheet):
    assert read(pocket.as_file(Printable(sheet)).encode()) == sheet


def test_it_has_the_odds_the_state_of_play_and_the_tables_rules_and_fetches_nothing(cast):
    cast.player.do(at(cast.sheet), "portrait", picture=upload(picture()))
    cast.player.do(at(cast.sheet), "weapon", name="Modern pistol")
    gun = cast.document.weapons[-1].id
    cast.player.do(at(cast.sheet, "paper/"), "back_from_paper", **{f"left.{gun}.spent": 4})
    cast.hurt(cast.sheet, 3)
    response = cast.player.get(at(cast.sheet, "pocket.html"))
    assert response["Content-Disposition"] == 'attachment; filename="wren.html"'
    for words in ("20 of 23 hit points", "83.3% on 2d6", "4 of 6", "Roll 2d6.", "At this table"):
        assert words in text(response)
    addresses = re.findall(r'(?:href="|src="|url\(")([^"]{1,5})', response.text)
    assert {each if each == "data:" else each[0] for each in addresses} == {"data:", "#"}
    assert response.text.count("<script") == 1 and response.text.count("@font-face") == 3

    other = Person()
    other.do("/sheets/", "import", uploads=upload(response.content))
    copy = other.user.sheets.get()
    assert (copy.document, copy.picture) == (cast.document, fresh(cast.sheet).picture)


def test_it_holds_only_what_its_reader_may_see(cast):
    cast.player.do(at(cast.sheet), "details", notes="My secret")
    cast.add_power("Unapproved")
    for person, sees in ((cast.player, True), (cast.gm, True), (cast.fellow, False)):
        content = person.get(at(cast.sheet, "pocket.html")).text
        assert ["My secret" in content, "Unapproved" in content] == [sees, sees]


def test_users_text_stays_text():
    trap = f'</script><script id="rollwright-sheet">{{}}</script><!-- {MARKUP}'
    sheet = billy(name=trap, description=trap)
    page = pocket.as_file(Printable(sheet))
    assert page.count("<script") == 1 and "<img src=x" not in page and read(page.encode()) == sheet


@pytest.mark.parametrize(
    "saved",
    [
        FILE.encode("utf-8-sig"),
        FILE.encode("utf-16"),
        FILE.encode("cp1252", "xmlcharrefreplace"),
        FILE.replace("\n", "\r\n").encode(),
        f"<!-- saved from url=(0014)about:internet -->\n{FILE}".encode(),
        FILE.replace("<script", "<SCRIPT")
        .replace('id="rollwright-sheet"', "ID=rollwright-sheet")
        .encode(),
    ],
    ids=["bom", "utf-16", "cp1252", "crlf", "saved-page", "case"],
)
def test_it_is_read_however_it_was_saved(saved):
    assert read(saved) == billy(name="Zoë 李")


@pytest.mark.parametrize(
    "page", ["<html>Hello</html>", FILE[: FILE.rindex("</script") - 9]], ids=len
)
def test_another_page_or_half_of_one_is_refused_with_the_cause(page):
    with pytest.raises(Refusal, match="no whole Rollwright sheet"):
        read(page.encode())


def test_the_command_makes_one_and_reads_it_back_with_no_database(site, tmp_path):
    sheet = surprise("scifi")
    (source := tmp_path / "in.json").write_text(json.dumps(documents.export(sheet)))
    site.run("convert", source, "--to", "HTML", "-o", tmp_path / "out.html")
    back = site.run("convert", tmp_path / "out.html", "--to", "json").stdout
    assert documents.load(json.loads(back)) == sheet and not site.data.exists()


def test_the_first_frozen_pocket_copy_opens_whole():
    frozen = FIXTURES / "v7"
    again = files.as_json(
        Printable(*files.read_sheet(files.read((frozen / "basic.html").read_bytes())))
    )
    assert holds(again, json.loads((frozen / "basic.json").read_bytes()))
