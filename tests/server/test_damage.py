"""A SQLite database that has been overwritten in part, cut short or emptied."""

import os
import shutil

import pytest

from tests.running import FIXTURES, Site, Visitor

SHEET = (FIXTURES / "v1" / "basic-full.json").read_bytes()


def overwrite(path, start, content):
    with path.open("r+b") as file:
        file.seek(start)
        file.write(content)


HARMS = {
    "middle": lambda path: overwrite(path, (size := path.stat().st_size) // 2, bytes(size // 3)),
    "start": lambda path: overwrite(path, 0, bytes(8192)),
    "header": lambda path: overwrite(path, 44, b"\x7f" * 4),
    "schema": lambda path: overwrite(
        path, path.read_bytes().index(b'TABLE "sheets_'), b"\xff" * 16
    ),
    "cut": lambda path: os.truncate(path, path.stat().st_size // 2),
    "emptied": lambda path: os.truncate(path, 0),
}


@pytest.fixture(scope="module")
def used(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("used") / "data", postgres=False) as site:
        me = Visitor(site.start())
        sheets = [me.import_sheet(SHEET) for _ in range(30)]
        site.run("backup", site.data / "good")
        site.stop()
        return site.data, me.cookies, sheets[-1]


@pytest.fixture
def site(used, tmp_path):
    with Site(shutil.copytree(used[0], tmp_path / "data"), postgres=False) as copy:
        copy.live = copy.data / "rollwright.sqlite3"
        yield copy


@pytest.mark.parametrize("harm", HARMS)
def test_damage_is_named_and_never_backed_up_and_a_restore_mends_it(site, used, harm, tmp_path):
    HARMS[harm](site.live)
    harmed = site.live.read_bytes()
    for command in (["serve", "--port", "0"], ["backup", tmp_path / "bad"], ["demo"]):
        done = site.run(*command, check=False, timeout=60)
        assert done.returncode == 1 and done.stderr.count("\n") == 1
        assert "is damaged" in done.stderr and " restore FILE" in done.stderr
    assert not (tmp_path / "bad").exists()

    kept = site.run("restore", site.data / "good").stdout.split()[-1]
    assert "damaged-" in kept and (site.data / kept).read_bytes() == harmed
    assert Visitor(site.start(), used[1]).do(used[2], "details", name="Mended").done


def test_an_emptied_file_is_still_known_once_sqlite_has_opened_it(site):
    HARMS["emptied"](site.live)
    assert "it is empty" in site.run("migrate", check=False).stderr and site.live.stat().st_size
    assert "it is empty" in site.run("serve", "--port", "0", check=False, timeout=60).stderr
    site.live.unlink()
    assert "Starting a new, empty site" in site.start().log.read_text()


def test_damage_under_a_running_site_shows_in_health_and_a_restore_waits_for_it_to_stop(site, used):
    me = Visitor(site.start())
    overwrite(site.live, 4096, bytes(site.live.stat().st_size - 4096))
    page = Visitor(site, used[1]).get(used[2])
    assert page.status == 503 and "is damaged" in page.text and "is safe" not in page.text
    assert " restore FILE" in site.log.read_text() and "Traceback" not in site.log.read_text()
    for _ in range(20):  # on any thread, whatever its connection has cached
        health = me.get("/health")
        assert health.status == 503 and "damaged" in health.text
    assert "Stop the site" in site.run("restore", site.data / "good", check=False).stderr
    site.stop()
    site.run("restore", site.data / "good")
    site.start()
