"""Whatever is exported can be imported. The limits are lowered, so that little is large."""

import io
import json
import os
import shutil
from datetime import timedelta
from random import Random

import pytest
from PIL import Image

from rules import files
from sheets.exchange import exports, forms, pieces, prep, views, zips
from sheets.hosting import housekeeping
from sheets.models import Campaign, Creature, LogEntry, Sheet
from sheets.models.base import new_token
from tests.cast import Person, at, text, upload
from tests.examples import billy, hero, unzipped, zipped, zombie
from tests.running import FIXTURES


def imported(person, *contents):
    return text(person.do("/sheets/", "import", uploads=[*map(upload, contents)]))


def noise(seed):
    """A picture that does not zip."""
    image = Image.frombytes("RGB", (200, 200), Random(seed).randbytes(3 * 200 * 200))
    image.save(buffer := io.BytesIO(), "PNG")
    return buffer.getvalue()


def contents(campaign, entries=None):
    """Without ids, which an import changes."""
    log = list(campaign.log.order_by("id")[:entries])
    sheets = campaign.sheets.order_by("created")
    return (
        [(each.title, each.text) for each in campaign.journal.all()],
        [(each.name, [*map(str, each.foes.all())]) for each in campaign.encounters.all()],
        [(each.document, each.role, each.portrait(), str(each.seat)) for each in sheets],
        len(campaign.encounter.fighters),
        [(str(each), each.created, each.parent and log.index(each.parent)) for each in log],
        [[(str(effect.sheet), effect.amount) for effect in each.effects.all()] for each in log],
        sorted(str(each.sheet) for each in campaign.prompts.exclude(sheet=None)),
    )


def is_copy(person, original):
    original, copy = Campaign.objects.get(pk=original.pk), person.user.seats.get().campaign
    entries = original.log.count()
    return copy.log.count() == entries + 1 and contents(copy, entries) == contents(original)


@pytest.fixture(autouse=True)
def no_pieces_left():
    yield
    shutil.rmtree(housekeeping.waiting_room(), ignore_errors=True)


@pytest.fixture
def played(cast, monkeypatch):
    """Its file has a part for every record."""
    cast.write("The plot", "Thickens")
    cast.prepare(zombie=2)
    cast.start_fight(foe := cast.npc(zombie(), "name"))
    for _ in range(3):
        cast.hurt(foe, 1)
    first, *_, last = cast.campaign.log.order_by("id")
    LogEntry.objects.filter(pk=last.pk).update(parent=first)
    cast.campaign.prompts.create(entry=last, sheet=cast.sheet)
    monkeypatch.setattr(exports, "PART_LENGTH", 1)
    return cast


@pytest.mark.parametrize("unzip", [False, True])
def test_a_large_campaign_comes_in_parts_that_import_as_one(played, me, unzip):
    answer = played.gm.get(played.at("campaign.json"))
    assert "low-marrow.campaign.zip" in answer["Content-Disposition"]
    parts = unzipped(content := answer.getvalue())
    assert len(parts) > 10
    loose = [upload(part, name) for name, part in reversed(parts.items())]
    said = text(me.do("/sheets/", "import", uploads=loose if unzip else upload(content)))
    assert "Imported 1 of 1" in said and is_copy(me, played.campaign)


def test_a_campaign_without_all_its_own_parts_is_refused_and_cleared_away(played, me):
    ours, others = (unzipped(played.gm.get(played.at("campaign.json")).getvalue()) for _ in "ab")
    ninth, sheets = "low-marrow.campaign.part-9.json", set(Sheet.objects.all())
    assert "not part 9 of the same export" in imported(me, zipped(ours | {ninth: others[ninth]}))
    assert "a later part of a campaign" in imported(me, ours.pop(ninth))
    assert f"{ninth}: is missing" in imported(me, zipped(ours))
    housekeeping.clear()
    assert Campaign.objects.get() == played.campaign and set(Sheet.objects.all()) == sheets


def test_a_long_sentence_from_release_1_can_be_exported_and_imported_again(me):
    file = json.loads((FIXTURES / "v1" / "campaign.json").read_text())
    file["log"][-1]["text"] = "Awarded. " * 2000
    imported(me, json.dumps(file))
    campaign, later = me.user.seats.get().campaign, Person()
    imported(later, me.get(at(campaign, "campaign.json")).content)
    assert is_copy(later, campaign)


def uploads_in(content, settings):
    inner = unzipped(content)
    assert b"import each" in inner.pop("read-me.txt")
    assert max(map(len, inner.values())) < settings.LARGEST_REQUEST
    return inner


def test_an_account_too_large_for_one_upload_comes_as_zips_that_each_import(cast, me, settings):
    own = [cast.gm.own(hero(f"Hero {number}")) for number in range(5)]
    own.append(cast.gm.bring(cast.campaign, billy(name="Mine")))
    for number, sheet in enumerate(own):
        cast.gm.do(at(sheet), "portrait", picture=upload(noise(number)))
    settings.LARGEST_REQUEST = 100_000
    inner = uploads_in(cast.gm.get("/account/everything.zip").getvalue(), settings)
    assert len(inner) >= 3 and all(name.endswith(".zip") for name in inner)
    for content in inner.values():
        assert "Not imported" not in imported(me, content)

    def library(person):
        return sorted((str(each), each.portrait()) for each in person.user.sheets.all())

    assert library(me) == library(cast.gm) and is_copy(me, cast.campaign)


@pytest.mark.parametrize(("limit", "most"), [("MOST_FILES", 2), ("MOST_BYTES", 4000)])
def test_no_zip_of_an_export_passes_an_imports_limits(me, settings, monkeypatch, limit, most):
    for number in range(5):
        me.own(billy(name=f"Hero {number}"))
    Creature.keep(me.user, [zombie().edit(name=name) for name in "ABC"])
    monkeypatch.setattr(zips, limit, most)
    monkeypatch.setattr(exports, "CREATURES_A_FILE", 2)
    later = Person()
    for content in uploads_in(me.get("/account/everything.zip").getvalue(), settings).values():
        imported(later, content)
    assert (later.user.sheets.count(), later.user.creatures.count()) == (5, 3)


@pytest.fixture
def cut_up(played, settings):
    for number, sheet in enumerate((played.sheet, played.other)):
        played.gm.do(at(sheet), "portrait", picture=upload(noise(number)))
    settings.LARGEST_REQUEST = 45_000
    return [*uploads_in(played.gm.get(played.at("campaign.json")).getvalue(), settings).values()]


def test_a_campaign_too_large_for_one_upload_comes_in_pieces(
    played, cut_up, me, django_capture_on_commit_callbacks
):
    first, second, third = cut_up
    assert "Now import 1 and 2 of 3" in imported(me, third)
    assert "Now import 2 of 3" in imported(me, first) and not me.user.seats.exists()
    with django_capture_on_commit_callbacks(execute=True):
        assert "Imported 1 of 1" in imported(me, second)
    assert is_copy(me, played.campaign) and not any(housekeeping.waiting_room().iterdir())


def piece(number, total, token="a" * 24):
    return f"Rollwright piece {number} of {total}, {token}\n".encode() + b"x" * 100


def test_pieces_wait_for_a_day(cut_up, me):
    imported(me, cut_up[0])
    housekeeping.clear()
    (waiting,) = housekeeping.waiting_room().iterdir()
    os.utime(waiting, (0, waiting.stat().st_mtime - timedelta(hours=25).total_seconds()))
    housekeeping.clear()
    assert not waiting.exists()


def test_one_address_that_fills_the_room_for_pieces_loses_only_its_own(
    played, cut_up, me, monkeypatch
):
    monkeypatch.setattr(pieces, "MOST_WAITING", 6 * pieces.SMALLEST)
    for content in cut_up:
        for _ in range(4):  # each as a new guest
            imported(Person(REMOTE_ADDR="192.0.2.1"), *(piece(1, 2, new_token()) for _ in "ab"))
        assert len([*housekeeping.waiting_room().iterdir()]) == 6
        said = imported(me, content)
    assert "Imported 1 of 1" in said and is_copy(me, played.campaign)


def test_pieces_may_come_from_several_addresses_and_the_latest_of_each_counts(played, cut_up, me):
    imported(me, cut_up[0][:-100])
    me.defaults["REMOTE_ADDR"] = "192.0.2.1"
    said = [imported(me, content) for content in cut_up]
    assert "Imported 1 of 1" in said[-1] and is_copy(me, played.campaign)


@pytest.mark.parametrize(("limit", "most"), [("MOST_FILES", 2), ("MOST_BYTES", 2000)])
def test_too_large_an_import_is_refused_unread(me, monkeypatch, limit, most):
    monkeypatch.setattr(zips, limit, most)
    three = zipped({f"{n}.json": json.dumps(files.export(billy())).ljust(1000) for n in range(3)})
    assert "Nothing was imported" in me.refused("/sheets/", "import", uploads=upload(three))
    assert not Sheet.objects.exists()


def test_an_import_stops_at_the_most_sheets_that_a_user_may_have(me, monkeypatch):
    monkeypatch.setattr("sheets.builder.services.MOST_SHEETS", 2)
    said = imported(me, *(json.dumps(files.export(hero(name))) for name in "ABC"))
    assert "Imported 2 of 3" in said and "the most allowed" in said and Sheet.objects.count() == 2


def test_only_so_many_large_imports_run_at_once(me):
    small = json.dumps(files.export(billy()))
    large = small.ljust(forms.LARGE + 1)
    with forms.large_imports.place(2), forms.large_imports.place(2):
        assert me.attempt("/sheets/", "import", uploads=upload(large)).status_code == 429
        assert "Imported 1 of 1" in imported(me, small)
    for _ in range(3):
        assert "Imported 1 of 1" in imported(Person(), large)


@pytest.mark.parametrize("names", [["campaign.json"], ["campaign.zip"], ["1.piece", "2.piece"]])
def test_a_frozen_campaign_of_version_6_imports_whole(me, names):
    frozen = FIXTURES / "v8"
    for name in names:
        imported(me, (frozen / name).read_bytes())
    was = json.loads((frozen / "campaign.json").read_text())
    campaign = me.user.seats.get().campaign
    assert campaign.log.count() == len(was["log"]) + 1
    names = [each["sheet"]["name"] for each in was["sheets"]]
    assert [each.document.name for each in campaign.sheets.order_by("created")] == names
    assert "The plot" in me.read(at(campaign, "journal/"))
    assert "The churchyard" in me.read(at(campaign, "prep/"))


def test_pieces_that_are_no_zip_or_too_many_are_refused(me):
    assert "at most 16 pieces" in me.refused("/sheets/", "import", uploads=upload(piece(1, 17)))
    assert "Imported 0 of 1" in imported(me, piece(1, 2), piece(2, 2))


def test_only_so_many_exports_run_at_once(cast):
    with views.exporting.place(2), views.exporting.place(2):
        assert "Other exports are under way" in text(cast.gm.get("/account/everything.zip"))
    assert cast.gm.get("/account/everything.zip").status_code == 200


def test_an_export_is_refused_if_an_undo_would_set_its_log_against_its_sheets(cast, monkeypatch):
    cast.hurt(cast.sheet, 3)
    wound, journal_of = cast.last_entry(), prep.journal_of

    def undo_meanwhile(campaign):
        cast.gm.do(cast.at("log/"), f"undo_entry?entry={wound.pk}")
        return journal_of(campaign)

    with monkeypatch.context() as patched:
        patched.setattr(prep, "journal_of", undo_meanwhile)
        assert "blocked or undone meanwhile" in text(cast.gm.get(cast.at("campaign.json")))
    assert cast.gm.get(cast.at("campaign.json")).status_code == 200
