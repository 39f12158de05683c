"""Pages and changes against the floor, and how they grow."""

import json
import re
from collections import defaultdict
from functools import partial
from itertools import count, cycle
from statistics import median

from tests.benchmarks.scenes import A_HIT, Table, generated
from tests.benchmarks.screens import OpenPage
from tests.benchmarks.timing import Row, after, interleaved, once, ratio
from tests.running import Visitor

ROUNDS = 90
PAGE, TABLE, EDIT = 2, 3, 4  # targets, as multiples of the floor


def reads(table):
    """Each on its first view after a change."""
    gm, player, url = table.gm, table.player, table.url
    pages = {
        "Sheet page": (player, table.sheet),
        "Builder page": (player, table.sheet + "build/powers/"),
        "Home page": (player, "/"),
        "Play page": (player, table.sheet + "play/"),
        "Pack page": (player, table.sheet + "pack/"),
        "Party page": (gm, url),
        "Inbox page": (gm, url + "inbox/"),
        "Table page": (gm, url + "fight/"),
        "Log page": (gm, url + "log/"),
        "My sheets page": (player, "/sheets/"),
    }
    return {name: after(table.change, partial(who.get, at)) for name, (who, at) in pages.items()}


def redraws(table):
    """What news of another's wound costs each open page."""
    pages = {
        "Play": OpenPage(table.players[1], table.sheets[1] + "play/"),
        "a sheet": OpenPage(table.players[1], table.sheets[1]),
        "Table": OpenPage(table.gm, table.url + "fight/"),
    }

    def news(page):
        page.redraw()
        table.change()

    return {f"News on {name}": after(partial(news, p), p.redraw) for name, p in pages.items()}


def writes(table):
    """Each from a page that has kept up."""
    player, gm, sheet, key = table.player, table.gm, table.sheet, table.key
    play, pack = OpenPage(player, sheet + "play/"), OpenPage(player, sheet + "pack/")
    details, inbox = OpenPage(player, sheet + "build/details/"), OpenPage(gm, table.url + "inbox/")
    numbers, ways = count(), cycle(["hit_points", "hit_points?heal=1"])
    decisions = cycle(table.decision + status for status in ("approved", "withdrawn"))
    assert gm.do(sheet + "pack/", f"hand_out?to={key}", loot="Salt", amount=999).done
    salt = re.search(r'id="thing-\w+-(\w+)"(?:(?!</li>).)*Salt', player.get(pack.url).text, re.S)[1]
    gift = f"give?sheet={key}&entry={salt}&to={table.sheets[1].split('/')[2]}"
    taps = {
        "Builder edit": (details, lambda: details.tap("details", race=f"Elf {next(numbers)}")),
        "Roll": (play, lambda: play.tap("roll?what=strength")),
        "Hit-point change": (play, lambda: play.tap(next(ways), amount=2)),
        "Gift": (pack, lambda: pack.tap(gift, amount=1)),
        "Approval": (inbox, lambda: inbox.tap(next(decisions), comment="Yes")),
    }
    return {name: after(page.catch_up, tap) for name, (page, tap) in taps.items()}


def evening(site):
    """Round after round of a fight that nobody can lose, with each page fresh before its tap."""
    table = Table(site).make_endless()
    gm, fight, zombie = table.gm, table.url + "fight/", table.zombies[-1]
    tasks = {
        "Attack": (table.player, table.sheet + "play/", "what=unarmed"),
        "Six zombies attack": (gm, f"{fight}?actor={zombie}", "group_attack"),
        "One block": (table.player, table.sheet + "play/", "roll_prompt"),
        "All blocks": (gm, fight, "roll_blocks"),
        "Next round": (gm, fight, "to=round"),
        "Damage in a row": (gm, fight, f"hit_points?sheet={zombie}"),
        "Asking everyone": (gm, f"{fight}?edit=ask", "ask"),
        "Rolling for all five": (gm, fight, "roll_rest"),
    }
    floor, took = floors(table)["write floor"], defaultdict(list)
    for _ in range(ROUNDS // 3):
        for name, (visitor, url, wanted) in tasks.items():
            page, dice = OpenPage(visitor, url), A_HIT if name == "Attack" else {}
            for action in [each for each in page.actions if wanted in each][:1]:
                took[name].append(once(partial(page.tap, action, **dice)))
                took["floor"].append(once(floor))
    for name in tasks:
        yield ratio(f"{name} / write floor", median(took[name]), median(took["floor"]), EDIT)


def floors(table):
    return {
        "page floor": lambda: table.player.get(f"/floor/page/{table.key}"),
        "write floor": lambda: table.player.do(f"/floor/write/{table.key}", ""),
    }


def against_the_floor(site):
    table = Table(site, zombies=9).make_endless()
    one, two = (
        table.player.import_sheet(json.dumps(generated() | {"own_hit_points": 36}).encode())
        for _ in range(2)
    )
    duel = {"duel": lambda: table.player.get(f"{one}duel/?against={two.split('/')[2]}")}
    pages, news, edits = reads(table), redraws(table), writes(table)
    took = interleaved(floors(table) | pages | news | duel, ROUNDS)
    for name in (*pages, *news):
        target = TABLE if "Table" in name else PAGE
        yield ratio(f"{name} / page floor", took[name], took["page floor"], target)
    yield ratio("Duel at 36 hit points / page floor", took["duel"], took["page floor"], PAGE)
    took = interleaved(floors(table) | edits, ROUNDS)
    for name in edits:
        yield ratio(f"{name} / write floor", took[name], took["write floor"], EDIT)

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


def collector(site, creatures):
    """A GM with so many creatures of their own, and the address of their campaign."""
    gm = Visitor(site)
    kept = [generated() | {"name": f"Beast {number}"} for number in range(creatures)]
    file = json.dumps({"kind": "bestiary", "version": 1, "creatures": kept}).encode()
    assert f"{creatures} new" in gm.upload("/sheets/", "import", "uploads", file).text
    return gm, gm.found()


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

    few, many = (collector(site, size) for size in (30, 300))
    for name, path in (("Bestiary page", "/bestiary/basic/"), ("Party page", "{}")):
        tasks = {who: partial(who.get, path.format(url)) for who, url in (few, many)}
        less, more = interleaved(tasks, 20).values()
        yield ratio(f"{name}: 10 × the bestiary / ordinary", more, less, 10)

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
