"""The real server, under races and failures, on whichever database the run uses."""

import json
import re
import resource
import threading
from concurrent.futures import ThreadPoolExecutor
from random import Random

from sheets.printing.worker import QUEUE
from tests.running import FIXTURES, Visitor, administer, alive, twin, wait_for

SHEET = (FIXTURES / "v1" / "basic-small.json").read_bytes()


def damage(me, sheet):
    return json.loads(me.get(sheet + "sheet.json").text)["damage"]


def logged(me, sheet):
    """How many hits its log has."""
    count, query = 0, ""
    while query is not None:
        page = me.get(f"{sheet}play/{query}").text
        count += page.count('<li id="entry-')
        query = next(iter(re.findall(r"\?before=\d+(?=\">\s*Older)", page)), None)
    return count


def test_a_thousand_changes_from_several_processes_are_neither_lost_nor_doubled(site):
    site.environment["ROLLWRIGHT_RATE_FACTOR"] = "100"
    me = Visitor(site.start("--workers", "2"))
    sheet = me.import_sheet(SHEET)
    with twin(site) as second, ThreadPoolExecutor(8) as pool:

        def send(lane):
            # Two lanes send each change, to different servers, as a retry would.
            sender = Visitor((site, second)[lane % 2], me.cookies)
            return all(
                sender.do(sheet + "play/", "hit_points", amount=1, once=f"{lane // 2}-{n}").done
                for n in range(250)
            )

        assert all(pool.map(send, range(8)))
    assert (damage(me, sheet), logged(me, sheet)) == (1000, 1000)


def test_a_table_plays_across_two_servers(site):
    gm = Visitor(site.start())
    campaign = gm.found()
    with twin(site) as second, ThreadPoolExecutor(2) as pool:
        ana = Visitor(second)
        ana.go(gm.invitation(campaign), "join", name="Ana")
        sheet = ana.import_sheet(SHEET)
        assert ana.do(campaign, f"bring?sheet={sheet.split('/')[2]}").done
        news = pool.submit(Visitor(second).get, ana.ticket(campaign))
        approve = gm.buttons(campaign + "inbox/", "status=approved")[0]
        assert gm.do(campaign + "inbox/", approve).done
        entry = re.search(r"entry=(\w+)", approve)[1]
        assert news.result().status == 200
        assert Visitor(site, ana.cookies).do(sheet + "play/", f"roll?what={entry}").done
        for _ in range(20):
            blows = pool.map(
                lambda who, n: who.do(sheet + "play/", "hit_points", amount=n).done,
                (gm, ana),
                (3, 4),
            )
            assert all(blows)
        assert damage(ana, sheet) == 140 and "takes 3 damage" in ana.get(campaign + "log/").text


def test_a_block_outlasts_a_restart_and_is_rolled_once_by_two_at_once(site):
    gm, ana = Visitor(site.start()), Visitor(site)
    campaign = gm.found()
    fight = campaign + "fight/"
    ana.go(gm.invitation(campaign), "join", name="Ana")
    sheet = ana.import_sheet(SHEET)
    key = sheet.split("/")[2]
    assert ana.do(campaign, f"bring?sheet={key}").done and gm.do(fight, "enlist_party").done
    assert gm.do(fight, "enlist_new", what="zombie").done
    zombie = re.findall(r'id="fighter-(\w+)"', gm.get(fight).text)[-1]
    for _ in range(10):
        attack = f"roll?actor={zombie}&what=unarmed"
        assert gm.do(f"{fight}?target={key}", attack, roll="7", damage="1").done
    site.kill()
    site.start("--workers", "2")
    gm, ana = (Visitor(site, each.cookies) for each in (gm, ana))
    with ThreadPoolExecutor(2) as pool:
        for _ in range(10):
            (block,) = ana.buttons(campaign, "roll_prompt")
            tries = [pool.submit(who.do, campaign, block, roll="12") for who in (gm, ana)]
            assert sorted(each.result().done for each in tries) == [False, True]
    assert damage(ana, sheet) == 10


def test_every_acknowledged_change_survives_twenty_kills_in_mid_write(site):
    site.environment["ROLLWRIGHT_RATE_FACTOR"] = "100"
    me, random, sent = Visitor(site.start()), Random(1), []
    sheet = me.import_sheet(SHEET)

    def write(acknowledged, unsure):
        writer = Visitor(site, me.cookies)
        while True:
            sent.append(once := random.random())
            try:
                acknowledged.append(
                    writer.do(sheet + "play/", "hit_points", amount=1, once=once).done
                )
            except OSError:
                return unsure.append(once)

    for _ in range(20):
        before, acknowledged, unsure = len(sent), [], []
        writers = [threading.Thread(target=write, args=(acknowledged, unsure)) for _ in range(3)]
        for writer in writers:
            writer.start()
        enough = random.randint(3, 12)
        wait_for(lambda: len(acknowledged) >= enough)  # noqa: B023
        site.kill()
        for writer in writers:
            writer.join()
        me = Visitor(site.start(), me.cookies)
        assert all(acknowledged) and damage(me, sheet) >= before + len(acknowledged)
        for once in unsure:
            assert me.do(sheet + "play/", "hit_points", amount=1, once=once).done
        assert (damage(me, sheet), logged(me, sheet)) == (len(sent), len(sent))


def test_a_killed_or_hung_pdf_worker_is_reported_and_replaced(site):
    site.environment["ROLLWRIGHT_PDF_SECONDS"] = "10"
    me = Visitor(site.start())
    pdf = me.import_sheet(SHEET) + "sheet.pdf"
    (worker,) = site.pdf_workers()
    worker.kill()
    wait_for(lambda: not alive(worker))
    assert me.get(pdf).status == 200

    site.pdf_workers()[0].suspend()
    with ThreadPoolExecutor(QUEUE + 2) as pool:
        waiting = [
            pool.submit(Visitor(site, me.cookies).get, pdf + "?paper=letter")
            for _ in range(QUEUE + 2)
        ]
        wait_for(lambda: sum(each.done() for each in waiting) >= 2)
        assert me.get("/sheets/").status == 200
        answers = [each.result() for each in waiting]
    refusals = [answer.text for answer in answers if answer.status == 503]
    assert (
        sum("Many PDFs" in each for each in refusals) == 2
        and sum("took too long" in each for each in refusals) == 1
    )
    assert me.get(pdf + "?layout=large").status == 200


def test_no_worker_outlives_its_server(site):
    for stop in ("terminate", "kill"):
        family = site.start().family()
        assert site.pdf_workers()
        getattr(site.process, stop)()
        site.process.wait()
        try:
            wait_for(lambda: not any(map(alive, family)), 20)  # noqa: B023
        finally:
            for process in filter(alive, family):
                process.kill()


def test_a_pdf_is_never_stale(site):
    me = Visitor(site.start())
    sheet = me.import_sheet(SHEET)
    first = me.get(sheet + "sheet.pdf").body
    assert me.get(sheet + "sheet.pdf").body == first
    me.do(sheet, "house_rules", free_hit="attack")
    assert me.get(sheet + "sheet.pdf").body != first


def test_a_pdf_is_made_ahead_for_every_server_process(site):
    me = Visitor(site.start("--workers", "2"))
    sheet = me.import_sheet(SHEET)
    wait_for(
        lambda: [each for each in site.data.glob(".rollwright-*/pdf/*") if len(each.name) == 64]
    )
    for worker in site.pdf_workers():
        worker.suspend()
    for _ in range(8):
        assert Visitor(site, me.cookies).get(sheet + "sheet.pdf").body.startswith(b"%PDF")


def drop_connections(site, setting):
    others = f"SELECT pg_terminate_backend(pid, 5000) FROM pg_stat_activity WHERE datname = '{site.database}'"
    administer(f"ALTER DATABASE {site.database} {setting}", others)


def limit(site, kind, most):
    for process in site.family():
        process.rlimit(kind, (most, resource.RLIM_INFINITY))


def test_a_failing_database_gives_a_clear_message_and_then_recovers(site):
    me = Visitor(site.start())
    sheet, campaign = me.import_sheet(SHEET), me.found()
    if site.database:
        pairs = [
            ("ALLOW_CONNECTIONS false", "ALLOW_CONNECTIONS true"),
            ("SET default_transaction_read_only = on", "RESET ALL"),
        ]
        faults = [
            [lambda each=each: drop_connections(site, each) for each in pair] for pair in pairs
        ]
    else:  # a full disk
        faults = [
            [
                lambda most=most: limit(site, resource.RLIMIT_FSIZE, most)
                for most in (1, resource.RLIM_INFINITY)
            ]
        ]
    for count, (fail, mend) in enumerate(faults, start=1):
        news = ThreadPoolExecutor().submit(Visitor(site).get, me.ticket(campaign))
        fail()
        refused = me.do(sheet + "play/", "hit_points", once=count)
        assert refused.status == 503 and "Your saved work is safe" in refused.text
        mend()
        assert me.do(sheet + "play/", "hit_points", once=count).done and damage(me, sheet) == count
        assert not news.done() and me.do(campaign + "log/", "say", text="Back").done
        assert news.result().status == 200
