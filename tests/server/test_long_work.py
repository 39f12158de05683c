"""A server that is killed half way through an import or a close."""

import json
from concurrent.futures import ThreadPoolExecutor

from rules import files
from tests.examples import billy, zipped
from tests.running import Visitor, wait_for

SHEET = files.export(billy())
MANY = 60


def kill_during(site, request, has_begun):
    with ThreadPoolExecutor(1) as pool:
        answer = pool.submit(request)
        wait_for(has_begun)
        site.kill()
        assert isinstance(answer.exception(), OSError)


def large_campaign(gm):
    file = json.loads(gm.get(gm.found() + "campaign.json").text)
    file["sheets"] += [{"id": str(n), "role": "npc", "sheet": SHEET} for n in range(MANY)]
    return json.dumps(file)


def test_a_killed_import_brings_nothing_and_is_cleared_away(site):
    me = Visitor(site.start())
    sheets = {f"{n}.json": json.dumps(SHEET) for n in range(MANY)}
    content = zipped({"campaign.json": large_campaign(me)} | sheets)
    staged = "sheets_sheet WHERE owner_id IS NULL AND campaign_id IS NULL"
    kill_during(
        site,
        lambda: me.upload("/sheets/", "import", "uploads", content),
        lambda: site.count(staged),
    )
    assert site.count("sheets_sheet WHERE owner_id IS NOT NULL") == 0
    assert site.count("sheets_seat WHERE user_id IS NOT NULL") == 1

    # Another server might still be at work on it.
    site.run("shell", "-c", "from sheets.hosting import housekeeping; housekeeping.clear()")
    assert site.count(staged) and site.count("sheets_campaign") == 2
    with site.connect() as database:
        for table in ("sheets_sheet", "sheets_seat"):
            database.execute(f"UPDATE {table} SET created = '2020-01-01 00:00:00'")
        database.commit()
    site.start()
    wait_for(lambda: site.count("sheets_sheet") == 1)  # the GM's list, at the table that they had
    assert site.count("sheets_campaign") == 1


def test_a_killed_close_loses_no_sheet_and_can_be_finished(site):
    gm = Visitor(site.start())
    campaign = gm.import_sheet(large_campaign(gm).encode())
    key = campaign.split("/")[2]
    at_home, at_the_table = (
        "sheets_sheet WHERE owner_id IS NOT NULL AND campaign_id IS NULL",
        f"sheets_sheet WHERE role = 'npc' AND campaign_id = '{key}'",
    )

    def close():
        return Visitor(site, gm.cookies).go(campaign + "people/", "close_campaign", sure="on")

    kill_during(site, close, lambda: site.count(at_home))
    assert 0 < site.count(at_the_table) == MANY - site.count(at_home)
    assert Visitor(site.start(), gm.cookies).get(campaign).status == 200
    assert close() == "/sheets/"
    wait_for(lambda: not site.count(f"sheets_campaign WHERE id = '{key}'"))
    assert site.count(at_home) == MANY


def test_an_import_that_is_sent_twice_at_once_arrives_once(site):
    me = Visitor(site.start())
    me.found()
    content = zipped({f"{n}.json": json.dumps(SHEET) for n in range(30)})

    def send(_):
        return Visitor(site, me.cookies).upload("/sheets/", "import", "uploads", content, once="a")

    with ThreadPoolExecutor(2) as pool:
        assert all(answer.done for answer in pool.map(send, range(2)))
    assert site.count("sheets_sheet WHERE owner_id IS NOT NULL") == 30
    wait_for(lambda: site.count("sheets_sheet WHERE campaign_id IS NULL") == 30)
