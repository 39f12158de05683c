"""Whether the web process stays the same size as changes go by."""

import json
from itertools import cycle

from tests.benchmarks.scenes import generated
from tests.benchmarks.timing import Row
from tests.running import Visitor

SHEETS, WARM_UP, CHANGES = 50, 1000, 20_000


def megabytes(site):
    """Of the largest process but the PDF worker, which is the one that answers requests."""
    workers = site.pdf_workers()
    return max(info.rss for each, info in site.ask("memory_info") if each not in workers) / 2**20


def over_changes(site):
    """On ten times the sheet. Half are edits that make it a new one, and half are hits."""
    me = Visitor(site)
    sheets = cycle([me.import_sheet(json.dumps(generated(10)).encode()) for _ in range(SHEETS)])
    for number in range(0, CHANGES, 2):
        sheet = next(sheets)
        assert me.do(sheet + "build/details/", "details", race=f"Elf {number}").done
        assert me.do(sheet + "play/", "hit_points").done
        if number + 2 == WARM_UP:
            warm = megabytes(site)
    last = megabytes(site)
    name = f"Memory after {CHANGES:,} changes / {WARM_UP:,}"
    yield Row(name, last / warm, 1.25, f"{last:.0f} MB against {warm:.0f} MB")
