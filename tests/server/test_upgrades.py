"""A database that release 1.0 played in, beside what that release showed of it."""

import html
import json
import re

import pytest

from tests.running import FIXTURES, Site, Visitor, unexpired

PLAYED = FIXTURES / "v1-played"
WAS = json.loads((PLAYED / "as-it-was.json").read_text())
WORDS = {"approved": "Approved", "pending": "Waiting for the GM", "changes": "Changes requested"}


@pytest.fixture(scope="module")
def upgraded(tmp_path_factory):
    folder = tmp_path_factory.mktemp("upgraded")
    backup = unexpired(PLAYED / "backup.sqlite3", folder)
    with Site(folder / "data") as site:
        site.run("restore", backup)
        site.run("backup", folder / "upgraded")
        yield site.start(), folder / "upgraded"


class Table:
    def __init__(self, site, game):
        self.was = was = WAS[game]
        self.gm, self.player = (Visitor(site, self.cookies(who)) for who in ("gm", "player"))
        self.url, self.sheet = f"/campaigns/{was['campaign']}/", f"/sheets/{was['sheet']}/"

    def cookies(self, who):
        return {"rollwright_session": self.was["sessions"][who], "rollwright_csrf": "t" * 32}

    def file(self, key="sheet"):
        return json.loads(self.gm.get(f"/sheets/{self.was[key]}/sheet.json").text)

    def turn(self, way, name):
        answer = self.gm.do(self.url + "log/", f"{way}_entry?entry={self.was['entries'][name]}")
        assert answer.done
        return answer.text


@pytest.fixture
def site(upgraded):
    upgraded[0].run("restore", upgraded[1])
    return upgraded[0]


@pytest.mark.parametrize("game", WAS)
def test_it_reads_as_before_for_those_who_were_signed_in(site, game):
    table = Table(site, game)
    was = table.was
    for who, recap in was["recaps"].items():
        assert getattr(table, who).get(table.url + "adventures/1.md").text == recap
    history = re.findall(
        r'<p class="text">([^<]*)', table.player.get(table.sheet + "history/").text
    )
    assert list(map(html.unescape, history)) == was["history"]
    assert (table.file()["damage"], table.file()["derived"]) == (was["damage"], was["derived"])
    printed = table.player.get(table.sheet + "sheet.md").text
    for name, status in was["statuses"].items():
        assert re.search(rf"\*\*{name}.*\*{WORDS[status]}\*", printed), name
    for link in (f"/join/{was['invitation']}/", f"/recover/{was['recovery']}/"):
        assert Visitor(site).get(link).status == 200


def test_an_old_decision_still_shows_what_has_changed_and_a_share_link_opens(site):
    table = Table(site, "basic")
    inbox = table.gm.get(table.url + "inbox/").text
    assert re.findall(r"([\w ]+): <del>(.*)</del>", inbox) == [("What it does", "Flies.")]
    assert "Zoë" in Visitor(site).get(f"/sheets/{table.was['share']}/").text


def test_old_entries_and_edits_can_be_undone(site):
    table = Table(site, "basic")
    table.turn("undo", "hurt")
    table.turn("undo", "healed")
    assert table.file()["damage"] == 0
    assert (table.file("foe")["damage"], table.file()["weapons"][0]["spent"]) == (3, 1)
    table.turn("undo", "shot")
    assert (table.file("foe")["damage"], table.file()["weapons"][0]["spent"]) == (0, 0)
    assert "Skipped Odo" in table.turn("undo", "award") and table.file()["xp"] == 0
    table.turn("redo", "award")
    assert table.player.do(table.sheet, table.player.buttons(table.sheet, "undo")[0]).done
    assert (table.file()["race"], table.file()["xp"]) == ("", 9)


def test_a_battle_goes_on_from_where_it_stood(site):
    table = Table(site, "scifi")
    fight = f"{table.sheet}play/"
    assert "aboard Long Odds" in (page := table.player.get(fight).text) and "already fired" in page
    assert table.file("foe")["absorbed"] == 1
    table.turn("undo", "fired")
    assert (
        table.file("foe")["absorbed"] == 0 and "already fired" not in table.player.get(fight).text
    )


def test_an_old_sheet_is_found_without_its_accent(site):
    assert "Zoë" in Table(site, "basic").player.get("/sheets/?q=zoe").text
