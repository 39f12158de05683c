import json
import shutil
import sqlite3
import threading
from contextlib import closing

from tests.running import FIXTURES, Site, Visitor, holds, unexpired

V1 = FIXTURES / "v1"
SHEET = (V1 / "basic-full.json").read_bytes()


def test_a_backup_of_a_busy_site_brings_everything_back_on_another_machine(site, tmp_path):
    guest, stop = Visitor(site.start()), threading.Event()
    sheet = guest.import_sheet(SHEET)
    recovery = guest.get("/account/").text.split("/recover/")[1].split("/")[0]

    def play():
        busy = Visitor(site)
        url = busy.import_sheet(SHEET) + "play/"
        while not stop.wait(0.02):
            busy.do(url, "hit_points")

    player = threading.Thread(target=play)
    player.start()
    site.run("backup", tmp_path / "backup")
    stop.set()
    player.join()

    with Site(tmp_path / "elsewhere") as other:
        local = Visitor(other.start())
        replaced = local.create("space")
        kept = other.run("restore", tmp_path / "backup").stdout.split()[-1]
        moved = Visitor(other, guest.cookies)
        assert holds(moved.get(sheet + "sheet.json").text, json.loads(SHEET))
        assert Visitor(other).go(f"/recover/{recovery}/", "recover") == "/sheets/"
        assert moved.do(sheet, "details", name="Moved").done and local.get(replaced).status == 404
        other.run("restore", kept)
        assert local.get(replaced).status == 200


def test_the_frozen_version_7_claims_uploads_and_outbox_open_whole(site, tmp_path):
    frozen = FIXTURES / "v7"
    was = json.loads((frozen / "as-it-was.json").read_text())
    site.environment["DJANGO_SETTINGS_MODULE"] = "tests.served_settings"
    site.run("restore", unexpired(frozen / "backup.sqlite3", tmp_path))
    site.start()
    gm, player = (
        Visitor(site, {"rollwright_session": was[who], "rollwright_csrf": "t" * 32})
        for who in ("gm", "player")
    )
    other = Visitor(site)
    imported = other.import_sheet((frozen / "campaign.json").read_bytes())
    for visitor, campaign in ((gm, was["campaign"]), (other, imported)):
        assert "asks for $50 and Axe" in visitor.get(campaign + "stash/").text
        assert "comes by Rope" in visitor.get(campaign + "log/").text
    assert "Waiting to be sent: 4 lines" in gm.get(was["campaign"] + "discord/").text
    assert "Elf" in player.get(was["sheet"] + "update/").text
    assert "A map" in other.get(was["room"]).text


def test_the_frozen_version_6_prep_opens_from_a_backup_or_its_files(site, tmp_path):
    frozen = FIXTURES / "v6"
    was = json.loads((frozen / "as-it-was.json").read_text())
    site.run("restore", unexpired(frozen / "backup.sqlite3", tmp_path))
    gm = Visitor(site.start(), {"rollwright_session": was["session"], "rollwright_csrf": "t" * 32})
    other, file = Visitor(site), (frozen / "campaign.json").read_bytes()
    other.import_sheet((frozen / "bestiary.json").read_bytes())
    for visitor, campaign in ((gm, was["campaign"]), (other, other.import_sheet(file))):
        assert "Church grim" in visitor.get("/bestiary/basic/").text
        now = json.loads(visitor.get(campaign + "campaign.json").text)
        for part in ("premise", "journal", "encounters"):
            assert now[part] == json.loads(file)[part]
        assert "Offer made" in visitor.get(campaign + "inbox/").text
        assert "The spoils of" in visitor.get(campaign + "adventures/1/").text
        assert visitor.do(campaign + "prep/", visitor.buttons(campaign + "prep/", "start_")[0]).done
    newcomer = Visitor(site)
    assert newcomer.go(was["code"], newcomer.buttons(was["code"], "join")[0], name="Cy")


def test_the_frozen_version_5_evenings_go_on_from_a_backup_or_a_campaign_file(site, tmp_path):
    frozen = FIXTURES / "v5"
    was = json.loads((frozen / "as-it-was.json").read_text())
    site.run("restore", unexpired(frozen / "backup.sqlite3", tmp_path))
    gm = Visitor(site.start(), {"rollwright_session": was["session"], "rollwright_csrf": "t" * 32})
    for name, sheet in was["sheets"].items():
        file = (frozen / f"{name}.json").read_bytes()
        for url in (sheet, gm.import_sheet(file)):
            assert holds(gm.get(url + "sheet.json").text, json.loads(file))
    converted = site.run("convert", frozen / "basic.pdf", "--to", "json").stdout
    assert holds(converted, json.loads((frozen / "basic.json").read_bytes()))
    for game, shown, waiting in (
        ("basic", ("Bitten −1", "Every Zombie attacks", "whispers to Ana"), "roll_blocks"),
        ("scifi", ("pilot aboard Long Odds", "Round 2"), "roll_rest"),
    ):
        imported = gm.import_sheet((frozen / f"{game}-campaign.json").read_bytes())
        for campaign in (was["campaigns"][game], imported):
            table = gm.get(campaign + "fight/").text + gm.get(campaign + "log/").text
            assert all(each in table for each in shown), game
            assert gm.do(campaign + "fight/", gm.buttons(campaign + "fight/", waiting)[0]).done
            stash = campaign + "stash/"
            assert "Belfry key" in gm.get(stash).text and "215" in gm.get(stash).text
            assert gm.do(stash, gm.buttons(stash, "undo_entry")[0]).done


def test_the_frozen_version_4_backup_and_files_open_whole(site, tmp_path):
    frozen = FIXTURES / "v4"
    was = json.loads((frozen / "as-it-was.json").read_text())
    site.run("restore", unexpired(frozen / "backup.sqlite3", tmp_path))
    gm = Visitor(site.start(), {"rollwright_session": was["session"], "rollwright_csrf": "t" * 32})
    party = gm.get(was["campaign"]).text
    assert 'data-look="horror"' in party and "2 rerolls" in party
    for name, sheet in was["sheets"].items():
        file = (frozen / f"{name}.json").read_bytes()
        for url in (sheet, gm.import_sheet(file)):
            assert holds(gm.get(url + "sheet.json").text, json.loads(file))
    converted = site.run("convert", frozen / "basic-fillable.pdf", "--to", "json").stdout
    assert holds(converted, json.loads((frozen / "basic.json").read_bytes()))
    imported = gm.get(gm.import_sheet((frozen / "campaign.json").read_bytes())).text
    assert 'data-look="horror"' in imported and "Zoë" in imported


def test_the_frozen_version_3_backup_restores(site, tmp_path):
    frozen = FIXTURES / "v3"
    site.run("restore", unexpired(frozen / "backup.sqlite3", tmp_path))
    site.start()
    for was in json.loads((frozen / "as-it-was.json").read_text()).values():
        gm = Visitor(site, {"rollwright_session": was["session"], "rollwright_csrf": "t" * 32})
        file = was["sheet"] + "sheet.json"
        assert holds(gm.get(file).text, was["file"])
        assert "Zoë" in gm.get(was["campaign"] + "screen/").text
        assert "Round 1" in gm.get(was["campaign"] + "fight/").text
        assert gm.do(was["campaign"] + "log/", f"redo_entry?entry={was['undone']}").done
        assert json.loads(gm.get(file).text)["damage"] == was["file"]["damage"] + 2


def test_the_frozen_version_2_backup_restores(site, tmp_path):
    frozen = FIXTURES / "v2"
    site.run("restore", unexpired(frozen / "backup.sqlite3", tmp_path))
    people = json.loads((frozen / "people.json").read_text())
    site.start()
    for name, path, expected in (
        ("gm", people["campaign"] + "log/", "Players do not see your rolls"),
        ("gm", people["campaign"], "Is this Ana"),
        ("removed", "/", "Morgan removed you"),
        ("moved", "/sheets/", "moved to the account <b>cy</b>"),
    ):
        assert expected in Visitor(site, {"rollwright_session": people[name]}).get(path).text


def test_the_frozen_version_1_sqlite_backup_restores(site, tmp_path):
    site.run("restore", unexpired(V1 / "backup.sqlite3", tmp_path))
    with closing(
        sqlite3.connect(f"{(V1 / 'backup.sqlite3').as_uri()}?mode=ro", uri=True)
    ) as frozen:
        (session,) = frozen.execute("SELECT session_key FROM sheets_session").fetchone()
        (sheet,) = frozen.execute("SELECT id FROM sheets_sheet WHERE picture != ''").fetchone()
        seats = frozen.execute(
            "SELECT recovery FROM sheets_user JOIN sheets_seat ON user_id = sheets_user.id WHERE gm"
        ).fetchall()
    guest = Visitor(site.start(), {"rollwright_session": session})
    assert holds(guest.get(f"/sheets/{sheet}/sheet.json").text, json.loads(SHEET))
    assert len(seats) == 2
    for (recovery,) in seats:
        gm = Visitor(site)
        campaign = gm.go(f"/recover/{recovery}/", "recover")
        assert (
            "Declined" in gm.get(campaign + "inbox/").text
            and "Round 1" in gm.get(campaign + "fight/").text
        )
        assert gm.do(campaign + "log/", "say", text="Back again").done


def test_what_is_not_a_backup_is_refused_and_changes_nothing(site, tmp_path):
    (tmp_path / "cut").write_bytes((V1 / "backup.sqlite3").read_bytes()[:20_000])
    (tmp_path / "newer").write_bytes((V1 / "backup.sqlite3").read_bytes())
    with closing(sqlite3.connect(tmp_path / "newer")) as newer, newer:
        newer.execute(
            "INSERT INTO django_migrations (app, name, applied) VALUES ('sheets', '9999_future', '2099-01-01')"
        )
    for path, cause in (
        (V1 / "basic-full.json", "not a Rollwright backup"),
        (tmp_path / "cut", "damaged"),
        (tmp_path / "newer", "newer Rollwright"),
    ):
        assert cause in site.run("restore", path, check=False).stderr
    assert not (site.data / "backups").exists()


def test_sqlite_is_backed_up_before_any_migration(tmp_path):
    with Site(tmp_path / "data", postgres=False) as site:
        site.run("demo")
        assert not (site.data / "backups").exists()
    with Site(tmp_path / "old", postgres=False) as site:
        site.data.mkdir()
        shutil.copy(V1 / "backup.sqlite3", site.data / "rollwright.sqlite3")
        site.run("migrate")
        (copy,) = (site.data / "backups").iterdir()
        with closing(sqlite3.connect(copy)) as kept:
            assert kept.execute("SELECT count(*) FROM sheets_campaign").fetchone() == (2,)
            assert kept.execute("SELECT text FROM sheets_logentry").fetchone()


def signed_in(site, visitor):
    return "Download all that is yours" in Visitor(site, visitor.cookies).get("/account/").text


def guest_of(site):
    guest = Visitor(site)
    guest.import_sheet(SHEET)
    return guest


def test_a_restore_brings_back_no_sign_in_that_a_new_key_ended(site, tmp_path):
    site.start().run("backup", tmp_path / "empty")
    before = guest_of(site)
    site.run("backup", tmp_path / "early")
    site.stop()
    site.environment["ROLLWRIGHT_SECRET_KEY"] = "a new key " * 6
    after = guest_of(site.start())
    site.run("backup", tmp_path / "late")
    for backup in ("early", "empty", "early", "late"):
        site.run("restore", tmp_path / backup)
        assert not signed_in(site, before)
    assert signed_in(site, after)
    with Site(tmp_path / "elsewhere") as other:
        other.run("restore", tmp_path / "late")
        assert signed_in(other.start(), after) and not signed_in(other, before)


def test_a_start_with_the_wrong_key_is_put_right_by_a_start_with_the_right_one(site):
    gm = Visitor(site.start())
    campaign = gm.found()
    for key, status in (("a wrong key " * 5, 404), ("", 200)):
        site.stop()
        site.environment["ROLLWRIGHT_SECRET_KEY"] = key
        assert Visitor(site.start(), gm.cookies).get(campaign).status == status
    assert signed_in(site, gm)


def test_a_restore_brings_back_no_sign_in_that_its_user_ended(site, tmp_path):
    ana, thief, bo = guest_of(site.start()), Visitor(site), guest_of(site)
    thief.go(ana.recovery_link(), "recover")
    site.run("backup", tmp_path / "backup")
    ana.do("/account/", "replace_link")
    Visitor(site, bo.cookies).go("/account/", "sign_out")
    site.run("restore", tmp_path / "backup")
    assert [signed_in(site, each) for each in (ana, thief, bo)] == [True, False, False]


def test_a_new_model_is_backed_up_and_restored_without_being_listed(site, tmp_path):
    (tmp_path / "maps").mkdir()
    (tmp_path / "maps" / "__init__.py").touch()
    (tmp_path / "maps" / "models.py").write_text(
        "from django.db import models\n"
        "class Map(models.Model):\n"
        "    readers = models.ManyToManyField('sheets.User')\n"
    )
    (tmp_path / "with_maps.py").write_text(
        "from sheets.site.settings import *\nINSTALLED_APPS += ['maps']"
    )
    site.environment |= {"PYTHONPATH": str(tmp_path), "DJANGO_SETTINGS_MODULE": "with_maps"}
    site.run("makemigrations", "maps")
    site.run("migrate")

    def shell(code):
        return site.run("shell", "-v0", "-c", code).stdout.strip()

    shell("Map.objects.create().readers.add(User.objects.create())")
    site.run("backup", tmp_path / "backup")
    shell("Map.objects.all().delete()")
    site.run("restore", tmp_path / "backup")
    assert shell("print(Map.objects.get().readers.count())") == "1"


def test_a_restore_that_is_run_without_the_sites_key_leaves_sign_ins_as_they_were(site, tmp_path):
    site.environment["ROLLWRIGHT_SECRET_KEY"] = "only the server has it " * 3
    gm, phone = Visitor(site.start()), Visitor(site)
    campaign = gm.found()
    phone.go(gm.recovery_link(), "recover")
    del site.environment["ROLLWRIGHT_SECRET_KEY"]
    site.run("backup", tmp_path / "backup")
    site.run("restore", tmp_path / "backup")
    assert phone.get(campaign).status == 200
    gm.do("/account/", "replace_link")
    assert signed_in(site, gm) and not signed_in(site, phone)


def test_a_second_server_with_the_wrong_key_does_no_lasting_harm(site):
    gm = Visitor(site.start())
    campaign = gm.found()
    shared = site.environment.get("DATABASE_URL") or f"sqlite:///{site.data}/rollwright.sqlite3"
    with Site(site.data.with_name("second"), postgres=False, DATABASE_URL=shared) as second:
        second.start()
    assert gm.get(campaign).status == 200
