"""PDFs against Chromium, and the commands."""

import json
import threading
import time
from itertools import count

from playwright.sync_api import sync_playwright

from sheets.printing.jobs import STILL
from tests import chromium
from tests.benchmarks.scenes import Table, generated
from tests.benchmarks.timing import Row, interleaved, once, p95, ratio
from tests.running import Site, Visitor

numbers = count()


def against_chromium(site):
    me = Visitor(site)
    with sync_playwright() as playwright:
        context = chromium.launch(playwright).new_context()
        for label, times, rounds in (("", 1, 24), (", 10 × the sheet", 10, 6)):
            sheets, sizes = [], []

            def new_sheet(sheets=sheets, times=times):
                sheets.append(me.import_sheet(json.dumps(generated(times)).encode()))
                context.add_cookies(
                    [{"name": k, "value": v, "url": site.url} for k, v in me.cookies.items()]
                )

            def ours(sheets=sheets, sizes=sizes):
                sizes.append(len((answer := me.get(sheets[-1] + "sheet.pdf")).sent))
                return answer

            def theirs(sheets=sheets):
                page = context.new_page()
                page.goto(site.url + sheets[-1] + "sheet.html")
                page.pdf(prefer_css_page_size=True, tagged=True)
                page.close()

            def rest():
                time.sleep(0.15)  # each tidies up after a job, which must not slow the other

            def edit_and_pause(sheets=sheets, times=times):
                answer = me.do(sheets[-1] + "build/details/", "details", race="Changeling")
                time.sleep(STILL + 0.7 + 0.3 * times)
                return answer

            took = interleaved(
                {
                    "first": ours,
                    "rest": rest,
                    "chromium": theirs,
                    "edit": edit_and_pause,
                    "ahead": ours,
                },
                rounds,
                new_sheet,
            )
            baseline = took["chromium"]
            yield ratio(f"PDF made ahead{label} / Chromium", took["ahead"], baseline, 0.1)
            yield ratio(f"PDF not made ahead{label} / Chromium", took["first"], baseline, 2)
            yield Row(f"Largest PDF{label}, KB", max(sizes) / 1000, None if label else 150)


def worker(site):
    table, printing = Table(site, log=0), Visitor(site)
    sheets = [printing.import_sheet(json.dumps(generated()).encode()) for _ in range(500)]

    def pages(how_many):
        return [once(lambda: table.player.get(table.sheet)) for _ in range(how_many)]

    def print_some():
        for _ in range(50):
            assert printing.get(sheets.pop() + "sheet.pdf").done
            memory.append(process.memory_info().rss / 1e6)

    idle, busy, memory = [], [], []
    for _ in range(10):
        idle += pages(300)
        (process,) = site.pdf_workers()
        thread = threading.Thread(target=print_some)
        thread.start()
        while thread.is_alive():
            busy += pages(10)
    yield ratio("Page p95 while PDFs render / idle", p95(busy), p95(idle), 1.5)
    yield Row(f"PDF worker's peak over {len(memory)} renders, MB", max(memory), 150)

    def change_everything():
        table.gm.do(table.url + "journal/", "premise", name=f"Table {next(numbers)}")

    pack = json.loads(table.gm.get(table.url + "campaign.json").text)["sheets"]
    parts = [f"/sheets/{each['id']}/sheet.pdf" for each in pack if each["role"] != "shelf"]
    parts.append(table.url + "table.pdf?layout=summary")
    tasks = {
        "pack": lambda: table.gm.download(table.url + "table.pdf"),
        "singly": lambda: [table.gm.get(url) for url in parts][-1],
    }
    took = interleaved(tasks, 5, change_everything)
    yield ratio("Table pack / its 11 sheets and summary singly", took["pack"], took["singly"], 1)


def files_and_commands(site):
    me, folder = Visitor(site), site.data.parent
    for label, times in (("", 1), (", 10 × the sheet", 10)):
        content = json.dumps(generated(times)).encode()
        (folder / "sheet.json").write_bytes(content)
        sheet = me.import_sheet(content)
        pdf = me.get(sheet + "sheet.pdf").body
        tasks = {
            "Import JSON": lambda content=content: me.upload(
                "/sheets/", "import", "uploads", content
            ),
            "Import PDF": lambda pdf=pdf: me.upload("/sheets/", "import", "uploads", pdf),
            "Export JSON": lambda sheet=sheet: me.get(sheet + "sheet.json"),
        }
        commands = {
            f"convert --to {form}": lambda form=form: site.run(
                "convert", "sheet.json", "--to", form, "-o", "out", cwd=folder
            )
            for form in ("json", "pdf")
        }
        for name, took in (interleaved(tasks, 20) | interleaved(commands, 3)).items():
            yield Row(f"{name}{label}, ms", took, None)
    table = Table(site, log=1000)
    exported = table.gm.get(table.url + "campaign.json").body
    tasks = {
        "Export": lambda: table.gm.get(table.url + "campaign.json"),
        "Import": lambda: me.upload("/sheets/", "import", "uploads", exported),
    }
    for name, took in interleaved(tasks, 3).items():
        yield Row(f"{name} a campaign with 1,000 rolls, ms", took, None)
    with Site(folder / "started") as other:
        yield Row("First start, ms", once(other.start), None)
        other.kill()
        yield Row("Later start, ms", once(other.start), None)
