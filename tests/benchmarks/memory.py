"""Whether the web process stays the same size as changes go by."""

import json
from itertools import cycle

from tests.benchmarks.scenes import generated
from tests.benchmarks.timing import Row
from tests.running import Visitor

SHEETS, WARM_UP, CHANGES = 50, 1000, 5000


def megabytes(site):
    """Of the largest process but the PDF worker, which is the one that answers requests."""
    workers = site.pdf_workers()
    return max(info.rss for each, info in site.ask("memory_info") if each not in workers) / 2**20


def over_changes(times):
    """Half are edits that make the sheet a new one, and half are hits."""

    def group(site):
        me = Visitor(site)
        sheets = cycle(
            [me.import_sheet(json.dumps(generated(times)).encode()) for _ in range(SHEETS)]
        )
        for number in range(0, CHANGES, 2):
            sheet = next(sheets)
            assert me.do(sheet + "build/details/", "details", race=f"Elf {number}").done
            assert me.do(sheet + "play/", "hit_points").done
            if number + 2 == WARM_UP:
                warm = megabytes(site)
        last = megabytes(site)
        name = f"Memory after {CHANGES:,} changes / {WARM_UP:,}, {times} × sheet"
        yield Row(name, last / warm, 1.1, f"{last:.0f} MB against {warm:.0f} MB")

    return group
