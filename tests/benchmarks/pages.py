"""Pages and changes against the floor, and how they grow."""

import json
import re
from collections import defaultdict
from functools import partial
from itertools import count, cycle
from statistics import median

from tests.benchmarks.scenes import Table, generated
from tests.benchmarks.screens import OpenPage
from tests.benchmarks.timing import Row, interleaved, once, ratio

ROUNDS = 150


def reads(table):
    gm, player, url = table.gm, table.player, table.url
    return {
        "Sheet page": lambda: player.get(table.sheet),
        "Builder page": lambda: player.get(table.sheet + "build/powers/"),
        "Home page": lambda: player.get("/"),
        "Play page": lambda: player.get(table.sheet + "play/"),
        "Pack page": lambda: player.get(table.sheet + "pack/"),
        "Party page": lambda: gm.get(url),
        "Inbox page": lambda: gm.get(url + "inbox/"),
        "Table page": lambda: gm.get(url + "fight/"),
        "Log page": lambda: gm.get(url + "log/"),
        "My sheets page": lambda: player.get("/sheets/"),
    }


def writes(table):
    """Taken in turns, so each page is behind the table and its answer is the whole page."""
    rolling, play = (OpenPage(table.player, table.sheet + "play/") for _ in range(2))
    details = OpenPage(table.player, table.sheet + "build/details/")
    inbox, numbers = OpenPage(table.gm, table.url + "inbox/"), count()
    ways = cycle(["hit_points", "hit_points?heal=1"])
    decisions = cycle(table.decision + status for status in ("approved", "withdrawn"))
    return {
        "Builder edit": lambda: details.tap("details", race=f"Elf {next(numbers)}"),
        "Roll": lambda: rolling.tap("roll?what=strength"),
        "Hit-point change": lambda: play.tap(next(ways), amount=2),
        "Approval": lambda: inbox.tap(next(decisions), comment="Yes"),
    }


def evening(site):
    """Round after round of a fight that nobody can lose, with each page fresh before its tap."""
    table = Table(site)
    gm, fight = table.gm, table.url + "fight/"
    keys = re.findall(r'id="fighter-(\w+)"', gm.get(fight).text)
    for key in keys:
        assert gm.do(f"/sheets/{key}/", "own_hit_points", own_hit_points=9999).done
    tasks = {
        "Attack": (table.player, table.sheet + "play/", "what=unarmed"),
        "Six zombies attack": (gm, f"{fight}?actor={keys[-1]}", "group_attack"),
        "One block": (table.player, table.sheet + "play/", "roll_prompt"),
        "All blocks": (gm, fight, "roll_blocks"),
        "Next round": (gm, fight, "to=round"),
        "Damage in a row": (gm, fight, f"hit_points?sheet={keys[-1]}"),
        "Asking everyone": (gm, f"{fight}?edit=ask", "ask"),
        "Rolling for all five": (gm, fight, "roll_rest"),
    }
    floor, took = floors(table)["write floor"], defaultdict(list)
    for _ in range(ROUNDS // 3):
        for name, (visitor, url, wanted) in tasks.items():
            page = OpenPage(visitor, url)
            for action in [each for each in page.actions if wanted in each][:1]:
                took[name].append(once(partial(page.tap, action)))
                took["floor"].append(once(floor))
    for name in tasks:
        yield ratio(f"{name} / write floor", median(took[name]), median(took["floor"]), None)


def floors(table):
    return {
        "page floor": lambda: table.player.get(f"/floor/page/{table.key}"),
        "write floor": lambda: table.player.do(f"/floor/write/{table.key}", ""),
    }


def against_the_floor(site):
    table, quiet = Table(site), Table(site, log=0)
    version = f"{quiet.url}version?seen={quiet.player.get(quiet.url + 'version').text}"
    one, two = (
        table.player.import_sheet(json.dumps(generated() | {"own_hit_points": 36}).encode())
        for _ in range(2)
    )
    others = {
        "poll": lambda: quiet.player.get(version),
        "duel": lambda: table.player.get(f"{one}duel/?against={two.split('/')[2]}"),
    }
    took = interleaved(floors(table) | reads(table) | others, ROUNDS)
    for name in reads(table):
        yield ratio(f"{name} / page floor", took[name], took["page floor"], None)
    yield ratio("Empty poll / write floor", took["poll"], took["write floor"], None)
    yield ratio("Duel at 36 hit points / page floor", took["duel"], took["page floor"], None)
    took = interleaved(floors(table) | writes(table), ROUNDS)
    for name in writes(table):
        yield ratio(f"{name}, whole page / write floor", took[name], took["write floor"], None)
    # A page that has kept up, as polling sees to, gets only the parts that changed.
    for name, target in (("Roll", None), ("Hit-point change", 5)):
        took = interleaved(floors(table) | {name: writes(table)[name]}, ROUNDS)
        yield ratio(f"{name} / write floor", took[name], took["write floor"], target)

    page = table.player.get(table.sheet)
    assets = {*re.findall(r'"(/static/[^"#]+\.(?:css|js|svg))', page.text), "/manifest.webmanifest"}
    answers = [table.player.get(url, **{"Accept-Encoding": "gzip, br"}) for url in assets]
    yield Row(
        "First visit, KB as sent", sum(len(each.sent) for each in (page, *answers)) / 1000, 50
    )
    stylesheet = table.player.get(next(url for url in assets if "base." in url)).text
    fonts = [
        table.player.get(f"/static/fonts/{name}")
        for name in re.findall(r"fonts/([\w.-]+)", stylesheet)
    ]
    sizes = [len(font.sent) / 1000 for font in fonts]  # the body's two, then one for each look
    yield Row("Screen fonts of the heaviest look, KB", sum(sizes[:2]) + max(sizes[2:]), 80)
    static = [each for each in answers + fonts if "manifest" not in each.headers["Content-Type"]]
    yield Row(
        "Static files not cached for good",
        sum("immutable" not in each.headers["Cache-Control"] for each in static),
        0,
    )


def growth(site):
    usual = Table(site)
    small = reads(usual) | writes(usual)
    for label, sizes, names in (
        (
            "sheet",
            {"sheet": 10},
            ["Sheet page", "Play page", "Builder edit", "Roll", "Hit-point change"],
        ),
        ("party", {"party": 10}, ["Party page", "Inbox page", "Table page", "Approval"]),
        ("log", {"log": 4000}, ["Log page"]),
    ):
        table = Table(site, **sizes)
        large = reads(table) | writes(table)
        took = interleaved(
            {(n, size): tasks[n] for n in names for size, tasks in enumerate((small, large))}, 40
        )
        for name in names:
            # A longer log shows no more, so it may cost no more, give or take noise.
            times, target = ("100", 1.25) if label == "log" else ("10", 10)
            yield ratio(
                f"{name}: {times} × the {label} / ordinary", took[name, 1], took[name, 0], target
            )

    def relative():
        took = interleaved(floors(usual) | small, 60)
        return sum(took[name] for name in small) / took["page floor"]

    before = relative()
    site.run("shell", "-c", "from tests.benchmarks import scenes; scenes.add_100_000_sheets()")
    yield Row(
        "All of these: 100,000 sheets stored / few",
        relative() / before,
        1.25,
        "each against the floor",
    )
