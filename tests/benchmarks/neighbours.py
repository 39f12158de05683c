"""What the largest jobs cost another table on the same server."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor

from tests.benchmarks.memory import megabytes
from tests.benchmarks.prep import Prepared
from tests.benchmarks.scenes import Table, generated
from tests.benchmarks.timing import Row, once, p95
from tests.examples import zipped
from tests.running import Visitor, wait_for

MOST_SHEETS, MOST_FILES = 2000, 2500
ENTRIES, REVISIONS, AT_A_TABLE = 50_000, 600_000, 299
ROLLS = 150  # at least, for each figure
PAUSE = 0.03  # seconds between rolls


def in_a_zip(sheets):
    return zipped({f"{number}.json": json.dumps(each) for number, each in enumerate(sheets)})


def long_campaign(table):
    """A full table with a long log, in one file as older releases wrote it."""
    for _ in range(10):
        assert table.player.do(table.sheet + "play/", "hit_points").done
    file = json.loads(table.gm.get(table.url + "campaign.json").text)
    played = file["log"][-50:]
    file["log"] = played * (ENTRIES // len(played))
    for number in range(len(file["sheets"]), AT_A_TABLE):
        file["sheets"].append(
            {"id": str(number), "role": "player", "seat": 1, "sheet": generated()}
        )
    return json.dumps(file, separators=(",", ":")).encode()


def add_revisions(campaign):
    """Run inside the site's own `shell` command."""
    from django.db import connection

    from sheets.models import Sheet

    sheets = Sheet.objects.filter(campaign=campaign, role="player")
    each = REVISIONS // sheets.count()
    copied = (
        "sheet_id, campaign_id, author, changes_data, build_data, provenance_data, picture, created"
    )
    connection.cursor().execute(
        f"""WITH RECURSIVE numbers(n) AS (SELECT 2 UNION ALL SELECT n + 1 FROM numbers WHERE n <= %s)
        INSERT INTO sheets_revision (number, {copied}) SELECT n, {copied}
        FROM numbers CROSS JOIN (SELECT * FROM sheets_revision WHERE sheet_id IN
            (SELECT id FROM sheets_sheet WHERE campaign_id = %s AND role = 'player')) AS first""",
        [each, campaign],
    )
    sheets.update(revision=each + 1)


def wait_until_cleared(campaign):
    """Run inside the site's own `shell` command."""
    from sheets.models import Campaign

    wait_for(lambda: time.sleep(1) or not Campaign.objects.filter(pk=campaign).exists(), 900)


def in_shell(site, function, argument):
    name = function.__name__
    site.run("shell", "-c", f"from {__name__} import {name}; {name}({argument!r})")


class Neighbour:
    """Another table, where someone rolls again and again."""

    def __init__(self, site):
        self.site, self.table, self.peaks = site, Table(site), {}

    def roll(self):
        time.sleep(PAUSE)
        return once(lambda: self.table.player.do(self.table.sheet + "play/", "roll?what=smarts"))

    def during(self, name, job, repeats=False):
        """The idle figure is taken just before, so that both meet the same noise."""
        idle, busy, self.peaks[name] = [self.roll() for _ in range(ROLLS)], [], 0
        with ThreadPoolExecutor(1) as pool:
            while not busy or (repeats and len(busy) < ROLLS):
                running = pool.submit(once, job)
                while not running.done():
                    busy.append(self.roll())
                    if len(busy) % 5 == 1:
                        self.peaks[name] = max(self.peaks[name], megabytes(self.site))
                took = running.result()
        detail = (
            f"{p95(busy):.1f} ms against {p95(idle):.1f} ms; "
            f"the worst of {len(busy)} {max(busy):.0f} ms; the job {took / 1000:.1f} s"
        )
        return Row(f"A roll during {name} / idle, p95", p95(busy) / p95(idle), 3, detail)


def patient(site):
    visitor = Visitor(site)
    visitor.connection.timeout = 600
    return visitor


def during_the_largest_jobs(site):
    neighbour, collector, gm = Neighbour(site), patient(site), patient(site)
    some = [generated() for _ in range(100)]
    library, campaign = in_a_zip(some * (MOST_SHEETS // 100)), long_campaign(neighbour.table)
    too_many = in_a_zip(some * (MOST_FILES // 100 + 1))
    at_rest = megabytes(site)

    def imports(visitor, content, said):
        assert said in visitor.upload("/sheets/", "import", "uploads", content).text

    for name, content, said in (
        (f"{MOST_FILES + 100:,} sheets", too_many, "Nothing was imported"),
        ("a file of 31 MB", campaign.ljust(31 * 2**20), "larger than 30 MB"),
    ):
        took = once(lambda content=content, said=said: imports(collector, content, said))
        yield Row(f"Refusing {name}, s", took / 1000, 1)

    whole = f"Imported {MOST_SHEETS} of {MOST_SHEETS}"
    yield neighbour.during(
        f"an import of {MOST_SHEETS:,} sheets", lambda: imports(collector, library, whole)
    )
    yield neighbour.during(
        f"an import of {ENTRIES:,} entries", lambda: imports(gm, campaign, "Imported 1 of 1")
    )
    key = re.search(r"/campaigns/(\w+)/", gm.get("/campaigns/").text)[1]
    url = f"/campaigns/{key}/"

    def export():
        assert collector.get("/account/everything.zip").status == 200
        return gm.get("/account/everything.zip")

    yield neighbour.during("an export of both", export)
    yield neighbour.during("a pack of 300", lambda: gm.download(url + "table.pdf"))

    largest = Prepared(Table(site, party=4), 40)
    yield neighbour.during(
        "the largest forecast", lambda: largest.change() or largest.ask(), repeats=True
    )

    def close():
        assert gm.go(url + "people/", "close_campaign", sure="on") == "/sheets/"
        in_shell(site, wait_until_cleared, key)

    in_shell(site, add_revisions, key)
    yield neighbour.during(f"a close, {REVISIONS:,} revisions", close)
    for name, peak in list(neighbour.peaks.items())[:3]:
        yield Row(f"Peak MB in {name}", peak, 300, f"{at_rest:.0f} MB at rest")
