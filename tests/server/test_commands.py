import importlib.metadata
import json
import os
import re
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from tests.running import FIXTURES, ROOT, Site, Visitor, holds

V1 = FIXTURES / "v1"


@pytest.mark.parametrize(
    ("name", "derived"),
    [
        ("basic", {"hit_points": 21, "level": 2, "spell_limit": 9}),
        (
            "scifi",
            {"hit_points": 6, "level": 2, "fortitude": 11, "reflex": 12, "will": 10, "defence": 14},
        ),
        (
            "vehicle",
            {"hit_points": 50, "crew": 5, "cargo": 100, "armour_class": 6, "weapon_slots": 2},
        ),
    ],
)
def test_convert_needs_no_server_or_database(site, name, derived):
    exported = json.loads(site.run("convert", V1 / f"{name}-small.json", "--to", "json").stdout)
    assert exported["derived"].items() >= derived.items()
    assert site.run("convert", V1 / f"{name}-small.json", "--to", "md").stdout.startswith(
        f"# {exported['name']}\n"
    )
    assert not site.data.exists()


@pytest.mark.parametrize(
    "name", ["basic-full.json", "scifi-full.json", "vehicle-full.json", "basic-full.pdf"]
)
def test_frozen_version_1_files_open_whole(site, name):
    frozen = json.loads((V1 / name).with_suffix(".json").read_text())
    assert holds(site.run("convert", V1 / name, "--to", "json").stdout, frozen)


def test_convert_makes_a_pdf_that_it_can_read_back(site, tmp_path):
    made = site.run("convert", V1 / "vehicle-full.json", "--to", "pdf", cwd=tmp_path).stdout.strip()
    assert (
        json.loads(site.run("convert", tmp_path / made, "--to", "json").stdout)["name"]
        == "Tin Psalm"
    )
    assert (
        "exists already"
        in site.run(
            "convert", V1 / "vehicle-full.json", "--to", "pdf", cwd=tmp_path, check=False
        ).stderr
    )


def test_convert_explains_a_bad_file_in_one_line(site, tmp_path):
    (tmp_path / "bad.json").write_text((V1 / "scifi-small.json").read_text().replace("16", "19"))
    for name, cause in (
        ("bad.json", "attributes.dexterity: must be at most 18, not 19."),
        ("gone.json", "No such file or directory."),
        (
            FIXTURES / "v6" / "bestiary.json",
            "kind: this is a bestiary. Import it on the site, under Sheets.",
        ),
    ):
        done = site.run("convert", name, "--to", "json", cwd=tmp_path, check=False)
        assert (done.returncode, done.stdout, done.stderr) == (1, "", f"{name}: {cause}\n")


@pytest.mark.checkout
def test_the_wheel_serves_outside_the_checkout_on_loopback_with_safe_defaults(site, tmp_path):
    subprocess.run(
        [sys.executable, "-m", "build", "--wheel", "--no-isolation", "-o", tmp_path, ROOT],
        check=True,
        capture_output=True,
    )
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path / "installed")
    site.environment["PYTHONPATH"] = str(tmp_path / "installed")
    (metadata,) = importlib.metadata.distributions(path=[str(tmp_path / "installed")])
    assert (
        metadata.metadata["License-Expression"] == "MIT AND 0BSD AND CC-BY-3.0 AND ISC AND OFL-1.1"
    )
    bundled = {path.name for path in (tmp_path / "installed" / "sheets").rglob("*LICENSE*")}
    declared = {Path(name).name for name in metadata.metadata.get_all("License-File")}
    assert len(bundled) > 4 and declared == bundled | {"LICENSE"}
    assert all("<" in requirement for requirement in metadata.requires)
    site.command = [sys.executable, "-c", "from sheets.cli import main; main()"]
    me = Visitor(site.start())
    assert (
        site.url in site.log.read_text() and (site.data / "secret-key").stat().st_mode & 0o077 == 0
    )
    listening = {
        each.laddr.ip
        for _, connections in site.ask("net_connections")
        for each in connections
        if each.status == "LISTEN"
    }
    assert listening == {"127.0.0.1"}
    stylesheet = re.search(r'href="(/static/css/base\.\w+\.css)"', me.get("/").text)[1]
    assert "immutable" in me.get(stylesheet).headers["Cache-Control"]
    assert me.get(me.create("horror") + "sheet.pdf").body.startswith(b"%PDF")
    assert me.get("/", Host="example.com").status == 400
    assert (
        "Cannot listen" in site.run("serve", "--port", site.port, check=False, cwd=tmp_path).stderr
    )


def test_without_pango_the_site_says_what_to_install_and_offers_a_page(site, tmp_path):
    (tmp_path / "weasyprint.py").write_text(
        "raise OSError(\"cannot load library 'libpango-1.0-0'\")"
    )
    site.environment["PYTHONPATH"] = str(tmp_path)
    me = Visitor(site.start())
    answer = me.get(me.create("horror") + "sheet.pdf")
    assert answer.status == 503 and "apt install libpango-1.0-0" in answer.text
    assert "Strength" in me.get(re.search(r'href="([^"]+sheet\.html)', answer.text)[1]).text
    done = site.run(
        "convert", V1 / "basic-small.json", "--to", "pdf", "-o", tmp_path / "out.pdf", check=False
    )
    assert "apt install" in done.stderr and "Traceback" not in done.stderr


def test_the_demo_prints_a_link_for_each_seat_and_reset_a_new_one(site):
    lines = site.run("demo").stdout.splitlines()
    assert [line.split()[0] for line in lines] == ["GM", "player", "player", "player"] * 2
    site.start()
    for line in lines[::4]:
        gm = Visitor(site)
        inbox = gm.get(gm.go(re.search(r"/recover/.*", line)[0], "recover") + "inbox/").text
        assert all(
            f'id="{status}' in inbox
            for status in ("pending-", "changes-", "declined-", "withdrawn-", "approved")
        )
    assert Visitor(site).do("/account/", "sign_up", username="ana", password="marrow bells").done
    forgetful = Visitor(site)
    forgetful.go(re.search(r"/recover/.*", site.run("reset", "Ana").stdout)[0], "recover")
    assert forgetful.do("/account/", "set_password", password="another phrase").done


def test_a_deployment_behind_https_passes_djangos_checks(tmp_path):
    with Site(
        tmp_path / "data",
        ROLLWRIGHT_URL="https://table.example",
        ROLLWRIGHT_SECRET_KEY=os.urandom(32).hex(),
    ) as site:
        assert "no issues" in site.run("check", "--deploy", "--fail-level", "WARNING").stdout
        assert "No changes" in site.run("makemigrations", "--check", "--dry-run").stdout
        me = Visitor(site.start())
        assert me.get("/", Host="table.example").headers["Location"] == "https://table.example/"
        secure = me.get("/", Host="table.example", **{"X-Forwarded-Proto": "https"}).headers
        assert "Secure" in secure["Set-Cookie"]
        assert secure["Strict-Transport-Security"] == "max-age=31536000; includeSubDomains"
        assert not (site.data / "secret-key").exists()


def test_reset_lets_in_a_gm_who_has_no_username(site):
    gm = Visitor(site.start())
    campaign = gm.found()
    link = site.run("reset", "--campaign", " test").stdout
    assert Visitor(site).go(re.search(r"/recover/.*", link)[0], "recover") == campaign
    gm.found()
    assert campaign.split("/")[2] in site.run("reset", "--campaign", "Test", check=False).stderr


def test_sqlite_is_private_and_set_to_outlast_a_power_cut(tmp_path):
    (tmp_path / "data").mkdir(mode=0o755)
    # A SQLite that was built with other defaults, as some systems' are.
    (tmp_path / "sitecustomize.py").write_text(
        "import sqlite3.dbapi2 as s; usual = s.connect\n"
        "def connect(*a, **k): c = usual(*a, **k); c.execute('PRAGMA synchronous=OFF'); return c\n"
        "s.connect = connect"
    )
    with Site(tmp_path / "data", postgres=False, PYTHONPATH=str(tmp_path)) as site:
        ask = (
            "from django.db import connection as c\n"
            "for name in 'synchronous', 'fullfsync': print(*c.cursor().execute(f'PRAGMA {name}'))"
        )
        assert site.run("shell", "-v0", "-c", ask).stdout.split() == ["(2,)", "(1,)"]
        Visitor(site.start()).found()
        modes = {
            path.stat().st_mode & 0o077
            for path in site.data.glob("rollwright.sqlite3*")
            if path.stat().st_size
        }
        assert modes == {0}
