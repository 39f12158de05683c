"""The forecast's speed and agreement, and the pages on which a GM prepares."""

import re
from itertools import count, product
from statistics import median

from rules.core.forecast import ROUGH, forecast
from rules.core.one_shots import deal, stories
from rules.core.prepared import Plan, forecast_plan
from rules.games import GAMES
from tests.benchmarks.pages import floors
from tests.benchmarks.scenes import Table, random
from tests.benchmarks.timing import Row, interleaved, once, ratio
from tests.examples import surprise
from tests.rules import test_forecast
from tests.rules.fights import disagreements, scene
from tests.running import Visitor

EXCERPT = {"Rollwright-Excerpt": "on"}
PARTIES, DUELS, FIGHTS = 5, 100, 10_000


class Prepared:
    """So many zombies against a table's party."""

    def __init__(self, table, size):
        self.gm = gm = Visitor(table.site, table.gm.cookies)
        self.url, self.numbers = gm.go(table.url + "prep/", "new_encounter", name="Crypt"), count()
        assert gm.do(self.url, f"add_foe?encounter={self.url.split('/')[-2]}&creature=zombie").done
        self.foe = re.search(r'id="foe-(\d+)"', gm.get(self.url).text)[1]
        assert gm.do(self.url, f"count_foes?foe={self.foe}&size={size}").done

    def change(self):
        """So that the next forecast is a new question, of the same size."""
        url, name = f"{self.url}foes/{self.foe}/", f"Zombie {next(self.numbers)}{id(self)}"
        assert self.gm.do(url, f"edit_foe?foe={self.foe}", name=name).done

    def ask(self, what="forecast/", expected="the party wins"):
        answer = self.gm.get(self.url + what, **EXCERPT)
        assert expected in answer.text, answer.text
        return answer


def pages_and_forecasts(site):
    ratios = []
    for table in [Table(site) for _ in range(PARTIES)]:
        six = Prepared(table, 6)
        tasks = {"floor": floors(table)["page floor"], "new": six.ask, "known": six.ask}
        took = interleaved(tasks, 10, before=six.change)
        ratios.append((took["new"] / took["floor"], took))
    ratios.sort(key=lambda pair: pair[0])
    for name, (_, took) in (("median", ratios[PARTIES // 2]), ("slowest", ratios[-1])):
        yield ratio(f"Five against six, {name} party / page floor", took["new"], took["floor"], 100)
    yield ratio("A known forecast / page floor", took["known"], took["floor"], None)

    gm, url = table.gm, table.url
    power = table.player.do(table.sheet, "power", name="Doom", description="Ends.", damage="4d6")
    assert power.done
    entry = re.findall(r'data-forecast="([^"]+)"', gm.get(url + "inbox/").text)[0]
    tasks = {
        "floor": floors(table)["page floor"],
        "Suggested numbers": lambda: six.ask(f"foes/{six.foe}/numbers/", "wins"),
        "A power's effect on one encounter": lambda: gm.get(entry, **EXCERPT),
        "Prep page": lambda: gm.get(url + "prep/"),
        "Encounter page": lambda: gm.get(six.url),
        "Bestiary page": lambda: gm.get("/bestiary/basic/"),
        "Journal page": lambda: gm.get(url + "journal/"),
        "Recap page": lambda: gm.get(url + "adventures/1/"),
    }
    took = interleaved(tasks, 10, before=six.change)
    for name in list(tasks)[1:]:
        yield ratio(f"{name} / page floor", took[name], took["floor"], None)

    largest = Prepared(Table(site, party=4), 40)
    took = interleaved({"largest": largest.ask}, 3, before=largest.change)
    yield Row("Twenty against forty, s", took["largest"] / 1000, None)
    yield from one_shots(site)


def one_shots(site):
    looks = [look for game in GAMES.values() for look in game.looks]
    for players in (4, 8):
        made, printed = [], []
        for look in looks:
            gm, action = Visitor(site), f"make_one_shot?look={look}"
            made.append(
                once(lambda gm=gm, action=action, n=players: gm.do("/one-shot/", action, players=n))
            )
            pack = re.search(r"/campaigns/\w+/", gm.get("/campaigns/").text)[0] + "table.pdf"
            printed.append(once(lambda gm=gm, pack=pack: gm.download(pack)))
        yield Row(
            f"A one-shot for {players}, s",
            median(made) / 1000,
            None,
            f"at most {max(made) / 1000:.1f}",
        )
        yield Row("Its PDF, s", median(printed) / 1000, None)


def lengths(site):
    """Of the fights in every story, for two, four and eight players."""
    rounds = []
    for game, players in product(GAMES.values(), (2, 4, 8)):
        for story in (story for look in game.looks for story in stories(game, look)):
            dealt = deal(game, story, players, random.getrandbits(32))
            party = filter(None, [*(each.sheet for each in dealt.characters), dealt.vessel])
            sheets = {str(place): each for place, each in enumerate(party)}
            plans = (Plan(game.encounter(), sheets, tuple(bands)) for bands in dealt.foes)
            rounds += [forecast_plan(game, plan, ROUGH).rounds for plan in plans]
    longest = (
        f"{sum(each > 10.5 for each in rounds)} of {len(rounds)} over 10, at most {max(rounds):.0f}"
    )
    yield Row("A one-shot's fight, median rounds", median(rounds), None, longest)


def agreement(site):
    """In points of the chance to win. The characters and creatures differ on every run."""
    apart = []
    for _ in range(DUELS):
        game = random.choice([*GAMES.values()])
        foes = [each.document for each in game.bestiary.values() if each.sort != "vessel"]
        one = surprise(random.choice([*game.looks]), random.getrandbits(32))
        two = random.choice(foes)
        found = forecast(game, scene(game, [one], [two])).wins
        apart.append(100 * abs(found - test_forecast.duel(game, one, two)[0]))
    within = sum(each <= 1 for each in apart)
    detail = f"{within} of {DUELS} within a point; at most {max(apart):.2f}"
    yield Row("One against one, from the exact duel, median", median(apart), None, detail)
    for staged in test_forecast.GROUPS:
        game, start = staged()
        found = disagreements(game, start, forecast(game, start), FIGHTS, random.getrandbits(32))
        (ours, real, _), worst = found["wins"], max(each[2] for each in found.values())
        detail = f"{ours:.1%} against {real:.1%}; any figure at most {worst:.1f} standard errors"
        yield Row(
            f"{staged.__name__}, from {FIGHTS:,} real fights", 100 * abs(ours - real), None, detail
        )
