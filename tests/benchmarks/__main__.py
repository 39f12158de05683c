"""`make bench`: each group runs against a new server of its own."""

import argparse
import json
import tempfile
from pathlib import Path

from tests.benchmarks import away, browsers, load, memory, neighbours, packs, pages, paper, prep
from tests.running import Site, free_port

GROUPS = {
    "pages": pages.against_the_floor,
    "evening": pages.evening,
    "prep": prep.pages_and_forecasts,
    "lengths": prep.lengths,
    "agreement": prep.agreement,
    "away": away.pages_and_files,
    "discord": away.discord,
    "growth": pages.growth,
    "memory": memory.over_changes,
    "pdf": paper.against_chromium,
    "worker": paper.worker,
    "packs": packs.under_load,
    "neighbours": neighbours.during_the_largest_jobs,
    "files": paper.files_and_commands,
    "screens": browsers.another_screen,
    "hour": browsers.a_phones_hour,
    "load": load.many_tables,
    "idle": load.idle_tables,
}
# The rates are still counted, but a benchmark is one user acting far faster than any person.
SETTINGS = {"DJANGO_SETTINGS_MODULE": "tests.benchmarks.settings", "ROLLWRIGHT_RATE_FACTOR": "1000"}
SETTINGS["STAND_IN_DISCORD"] = f"http://127.0.0.1:{free_port()}/api"

parser = argparse.ArgumentParser()
parser.add_argument("groups", nargs="*", metavar="|".join(GROUPS))
parser.add_argument("--json", type=Path)
options = parser.parse_args()

results = []
for group in options.groups or GROUPS:
    with tempfile.TemporaryDirectory() as folder, Site(Path(folder) / "data", **SETTINGS) as site:
        for row in GROUPS[group](site.start()):
            verdict = (
                "" if row.target is None else f"≤ {row.target:<5} {'met' if row.met else 'MISSED'}"
            )
            print(f"{row.name:52} {row.value:9.2f}  {verdict:15} {row.detail}", flush=True)
            results.append(
                {
                    "name": row.name,
                    "value": round(row.value, 3),
                    "target": row.target,
                    "met": row.met,
                }
            )
if options.json:
    options.json.write_text(json.dumps(results, indent=1, ensure_ascii=False) + "\n")
