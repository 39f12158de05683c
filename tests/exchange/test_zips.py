import json
from urllib.parse import unquote

import pytest

from rules import files
from tests.cast import Person, at, text, upload
from tests.examples import billy, hero, picture, unzipped, zipped
from tests.running import FIXTURES


def imported(me, content):
    return text(me.do("/sheets/", "import", uploads=upload(content)))


@pytest.mark.parametrize("slash", ["/", "\\"])
def test_what_a_computer_adds_to_a_zip_is_passed_over(me, slash):
    sheets = {f"archive/{n}.json": json.dumps(files.export(hero(n))) for n in ("Tam", "Ula")}
    clutter = ("archive/.DS_Store", "__MACOSX/archive/._Tam.json", "Thumbs.db", "desktop.ini")
    members = {"archive/": b""} | sheets | dict.fromkeys(clutter, b"\0\xff")
    party = zipped({name.replace("/", slash): content for name, content in members.items()})
    assert "Imported 2 of 2" in imported(me, party)
    assert me.user.sheets.in_folder().count() == 2


@pytest.mark.parametrize(
    ("content", "said"),
    [
        (picture("JPEG"), "That is a picture"),
        ((FIXTURES / "sideways.heic").read_bytes(), "That is a picture"),
        ((FIXTURES / "v1" / "backup.sqlite3").read_bytes(), "That is a backup"),
        (rb"{\rtf1\ansi \{\}}", "That is rich text"),
        (zipped({"inner.zip": zipped({"a.json": "{}"})}), "That is a zip"),
        (zipped({"[Content_Types].xml": "", "word/document.xml": ""}), "an office document"),
        (zipped({}), "has no files in it"),
        (zipped({".DS_Store": ""}), "has no files in it"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_another_kind_of_file_is_called_what_it_is(me, content, said):
    assert said in imported(me, content)


def library(person):
    sheets, seats = person.user.sheets.order_by("updated"), person.user.seats.order_by("id")
    return (
        [(each.document, each.folder, each.deleted_from, str(each.campaign)) for each in sheets],
        [(each.campaign.name, each.name, each.gm) for each in seats],
    )


@pytest.mark.parametrize("zipped_again_with", ["", "/", "\\"])
def test_all_that_is_yours_comes_back_as_the_same_library(cast, zipped_again_with):
    gm = cast.gm
    for name, actions in {
        "Live": [],
        "Archived": ["archive"],
        "Trashed": ["delete"],
        "Both": ["archive", "delete"],
    }.items():
        sheet = gm.own(hero(name))
        for action in actions:
            gm.do("/sheets/", f"{action}_sheet?sheet={sheet.pk}")
    gm.bring(cast.campaign, billy())
    gm.do("/campaigns/", "create_campaign", name="Far Out", game="scifi", gm_name="Captain")
    everything = gm.get("/account/everything.zip").getvalue()
    if slash := zipped_again_with:
        members = unzipped(everything).items()
        everything = zipped({f"mine/{name}".replace("/", slash): data for name, data in members})
    later = Person()
    later.create()
    later.user.sheets.all().delete()
    type(later.user).objects.filter(pk=later.user.pk).update(name="Mo")
    assert "Imported 6 of 6" in imported(later, everything)
    assert library(later) == library(gm) and later.user.name == "Mo"


def test_a_gms_character_comes_once_from_an_export_that_was_unzipped(cast, me):
    cast.gm.bring(cast.campaign, billy())
    members = unzipped(cast.gm.get("/account/everything.zip").getvalue())
    me.do("/sheets/", "import", uploads=[upload(data, name) for name, data in members.items()])
    assert library(me) == library(cast.gm)


def test_a_character_at_someone_elses_table_comes_back_alone(cast, me):
    assert "Imported 1 of 1" in imported(me, cast.player.get("/account/everything.zip").getvalue())
    assert me.user.sheets.get().document == cast.document


@pytest.mark.parametrize(
    ("name", "saved_as"),
    [("Zoë O’Brien", "zoë-o-brien"), ("हिन्दी", "हिन्दी"), ("น้ำ ใจ", "น้ำ-ใจ"), ("❤️", "sheet")],
)
def test_a_files_name_keeps_the_letters_and_marks_of_any_script(me, name, saved_as):
    header = me.get(at(me.own(hero(name)), "sheet.json"))["Content-Disposition"]
    assert f"{saved_as}.json" in unquote(header)


def test_a_gms_character_arrives_alone_if_its_campaign_is_refused(cast, me, monkeypatch):
    cast.gm.bring(cast.campaign, billy(name="Mine"))
    everything = cast.gm.get("/account/everything.zip").getvalue()
    monkeypatch.setattr("sheets.campaigns.seating.MOST_CAMPAIGNS", 0)
    assert "Imported 1 of 2" in text(me.do("/sheets/", "import", uploads=upload(everything)))
    assert [str(sheet) for sheet in me.user.sheets.all()] == ["Mine"]
