"""Requests that want the same rows, lined up behind a lock so that they meet every time."""

import json
import re
from concurrent.futures import ThreadPoolExecutor

import pytest

from rules import files
from tests.examples import billy
from tests.running import POSTGRES, Site, Visitor, wait_for

pytestmark = pytest.mark.skipif(not POSTGRES, reason="SQLite has one lock")

WAITING = "pg_stat_activity WHERE wait_event_type = 'Lock' AND datname = current_database()"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site") / "data") as shared:
        yield shared.start()


class Table:
    def __init__(self, site):
        self.site, self.gm, self.player = site, Visitor(site), Visitor(site)
        self.url = self.gm.found()
        self.player.go(self.gm.invitation(self.url), "join", name="Ana")
        self.sheet = self.player.import_sheet(json.dumps(files.export(billy())).encode())
        self.key = self.sheet.split("/")[2]

    def by(self, who):
        """In another tab."""
        return Visitor(self.site, who.cookies)

    def bring(self):
        return self.by(self.player).do(self.url, f"bring?sheet={self.key}")

    def edit(self):
        return self.by(self.player).do(self.sheet + "build/details/", "details", race="Elf")

    def change_rules(self):
        return self.by(self.gm).do(self.url + "rules/", "table_rules", free_hit="attack")

    def close(self):
        return self.by(self.gm).do(self.url + "people/", "close_campaign", sure="on")


def lined_up(site, rows, *requests):
    """Each is sent once the one before is waiting for a lock. Returns their answers."""
    with ThreadPoolExecutor(len(requests)) as pool, site.connect() as holder:
        holder.execute(f"SELECT 1 FROM {rows} FOR NO KEY UPDATE")
        sent = []
        for request in requests:
            sent.append(pool.submit(request))
            wait_for(lambda: site.count(WAITING) == len(sent), 10)
    return [each.result() for each in sent]


@pytest.mark.parametrize("third", [Table.change_rules, Table.close])
def test_an_edit_races_a_bring_and_a_change_to_every_sheet(site, third):
    table = Table(site)
    row = f"sheets_sheet WHERE id = '{table.key}'"
    answers = lined_up(site, row, table.bring, table.edit, lambda: third(table))
    assert [each.done for each in answers] == [True] * 3
    assert json.loads(table.player.get(table.sheet + "sheet.json").text)["race"] == "Elf"


def set_aside(guest, other):
    """A browser of the guest's that has signed in as the other, and its button to move the work."""
    link = other.recovery_link()
    guest.go(link, "recover")
    (move,) = guest.buttons("/account/guests/", "move_guest_work")
    return lambda: guest.do("/account/guests/", move)


def test_two_guests_who_move_their_work_to_each_other_end_as_one(site):
    first, second = Visitor(site), Visitor(site)
    sheets = [each.create("horror").split("/")[2] for each in (first, second)]
    elsewhere = [Visitor(site) for _ in range(2)]
    for browser, guest in zip(elsewhere, (first, second), strict=True):
        browser.go(guest.recovery_link(), "recover")
    moves = set_aside(elsewhere[0], second), set_aside(elsewhere[1], first)
    owners = f"SELECT owner_id FROM sheets_sheet WHERE id IN {tuple(sheets)}"
    answers = lined_up(site, f"sheets_user WHERE id IN ({owners})", *moves)
    assert sorted((each.status, each.done) for each in answers) == [(200, False), (200, True)]
    assert site.count(f"sheets_user WHERE id IN ({owners}) AND moved_to_id IS NULL") == 1
    assert site.count(f"sheets_user WHERE id IN ({owners})") == 1


def test_an_account_is_deleted_while_its_seat_is_granted_and_the_rules_change(site):
    table, asker = Table(site), Visitor(site)
    assert table.bring().done
    invitation = table.gm.invitation(table.url)
    asker.go(invitation, asker.buttons(invitation, "ask_for_seat")[0])
    (grant,) = table.gm.buttons(table.url, "grant_seat")
    key = re.search(r"request=(\d+)", grant)[1]
    answers = lined_up(
        site,
        f"sheets_user WHERE id = (SELECT user_id FROM sheets_seatrequest WHERE id = {key})",
        lambda: asker.do("/account/", "delete_account", sure="on"),
        lambda: table.by(table.gm).do(table.url, grant),
        table.change_rules,
    )
    assert [(each.status, each.done) for each in answers] == [
        (200, True),
        (200, False),
        (200, True),
    ]
    assert table.player.get(table.sheet).status == 200
