"""Pocket copies, updates from paper and files, the room's screen and Discord."""

import json
import re
import time
from functools import partial
from itertools import count, cycle
from statistics import median
from urllib.parse import urlsplit

from tests.benchmarks.pages import floors
from tests.benchmarks.scenes import Table
from tests.benchmarks.screens import OpenPage
from tests.benchmarks.timing import Row, interleaved, once, ratio
from tests.discord.stand_in import ADDRESS, HANG, Discord
from tests.running import Visitor, wait_for

ROUNDS = 40


def tasks_at(table):
    player, sheet = table.player, table.sheet
    assert table.gm.do(table.url + "room/", "new_room_link").done
    room = re.search(r"/room/\w+/", table.gm.get(table.url + "room/").text)[0]
    exported, numbers, left = (
        json.loads(player.get(sheet + "sheet.json").text),
        count(),
        cycle("12"),
    )
    viewer = Visitor(table.site)

    def back_from_paper():
        typed = {"left.damage": next(left), "notes": f"Evening {next(numbers)}"}
        return player.do(sheet + "paper/", "back_from_paper", **typed)

    def import_and_compare():
        # Every skill differs, and the experience is not theirs to change.
        skills = [each | {"blocks": not each["blocks"]} for each in exported["skills"]]
        file = json.dumps(exported | {"skills": skills, "xp": exported["xp"] + 1}).encode()
        return player.get(
            player.upload("/sheets/", "import", "uploads", file).headers["HX-Redirect"]
        )

    return {
        "Pocket copy": lambda: player.get(sheet + "pocket.html"),
        "Offline index": lambda: player.get("/offline/index.json"),
        "Back from paper, the form": lambda: player.get(sheet + "paper/"),
        "Back from paper, saved": back_from_paper,
        "A file imported and compared": import_and_compare,
        "Big screen": lambda: viewer.get(room),
    }


def pages_and_files(site):
    usual, large = Table(site), Table(site, sheet=10)
    small, big = tasks_at(usual), tasks_at(large)
    took = interleaved(floors(usual) | small | {(n, 10): task for n, task in big.items()}, ROUNDS)
    for name in small:
        yield ratio(f"{name} / page floor", took[name], took["page floor"], None)
        yield ratio(f"{name}: 10 × the sheet / ordinary", took[name, 10], took[name], 10)
    for name, path in (("Pocket copy", "{}pocket.html"), ("An offline copy", "/offline{}")):
        sent = usual.player.get(path.format(usual.sheet)).sent
        yield Row(f"{name}, KB as sent", len(sent) / 1000, None)
    (file := site.data / "sheet.json").write_bytes(
        usual.player.get(usual.sheet + "sheet.json").body
    )
    convert = partial(site.run, "convert", file, "-o", site.data / "converted", "--to")
    commands = {to: partial(convert, to) for to in ("html", "pdf")}
    took = interleaved(commands, 5)
    yield ratio("convert --to html / --to pdf", took["html"], took["pdf"], None)


def discord(site):
    with Discord(urlsplit(site.environment["STAND_IN_DISCORD"]).port) as stand_in:
        plain, posting = Table(site), Table(site)
        assert posting.gm.do(
            posting.url + "discord/", "connect_discord", address=ADDRESS, rolls="on"
        ).done
        pages = [OpenPage(each.player, each.sheet + "play/") for each in (plain, posting)]
        rolls = [lambda page=page: page.tap("roll?what=strength") for page in pages]
        wait_for(lambda: stand_in.lines)

        def until_posted():
            before = len(stand_in.lines)
            rolls[1]()
            wait_for(lambda: len(stand_in.lines) > before)

        delays = [time.sleep(pause / 20) or once(until_posted) for pause in range(10)]
        yield Row("From a roll to Discord, ms", median(delays), None)
        for name, answer in (("working", 200), ("hanging", HANG)):
            stand_in.usual = answer
            took = interleaved(dict(enumerate(rolls)), 3 * ROUNDS)
            yield ratio(f"A roll with Discord {name} / without", took[1], took[0], 1.25)
