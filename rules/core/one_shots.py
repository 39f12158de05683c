"""A whole evening: a story from the game's TOML file, a party, and fights fitted to that party."""

import re
import tomllib
from collections.abc import Callable, Sequence, Set
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from rules.core.dealing import Dealer, Made
from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.fields import Model
from rules.core.forecast import ROUGH
from rules.core.game import Game
from rules.core.prepared import Band, Plan, forecast_plan
from rules.core.search import nearest
from rules.core.table import Table
from rules.core.threat import threat

USUAL_PLAYERS, MOST_PLAYERS = 4, 8
MOST_STEPS = 16  # by which a foe is made fiercer
AIMS = (0.97, 0.88, 0.72)  # the party's chance to win each fight in turn
FINE = 0.02  # the margin by which hit points are fitted
LEVELS_GAINED = 3  # where a game has them, since a beginner falls to one shot
FAIR = 1.3  # how many times weaker or stronger than the yardstick a ready-made character may be
TRIES = 16


class Handout(Model):
    title: str
    text: str


class Act(Model):
    name: str
    scene: str
    notes: str
    followers: str  # a key in the bestiary
    leader: str = ""
    leader_name: str = ""
    loot: tuple[str, ...] = ()
    money: int = 0


class Story(Model):
    look: str
    name: str
    premise: str
    secret: str
    handout: Handout
    scenes: tuple[Act, Act, Act]
    vessel: str = ""  # the party's, by its key in the bestiary
    vessel_name: str = ""

    @property
    def names(self) -> set[str]:
        """With other capitalised words, which do no harm."""
        return set(re.findall(r"[A-Z]\w+", self.model_dump_json()))


class OneShot(NamedTuple):
    story: Story
    characters: list[Made]
    vessel: Document | None
    foes: list[list[Band]]  # for each scene


def stories(game: Game, look: str) -> list[Story]:
    return [story for story in _read(game.one_shots) if story.look == look]


@cache
def _read(path: Path) -> list[Story]:
    return [Story.build(**each) for each in tomllib.loads(path.read_text("utf-8"))["one_shots"]]


def ready_made(
    game: Game,
    table: Table,
    recipe: str,
    level: int,
    others: Sequence[Document],
    roller: Roller,
    names_taken: Set[str] = frozenset(),
) -> Made:
    """Rolled again while it is a weakling or a prodigy, since its player did not get to roll."""
    tried = []
    for _ in range(TRIES):
        made = game.recipes[recipe].make(Dealer(roller, table, others), level)
        made = made._replace(sheet=made.sheet.under(table))
        is_repeat = any(made.sheet.concept == other.concept for other in others)
        is_repeat |= not names_taken.isdisjoint(made.sheet.name.split())
        strength = threat(game, made.sheet) or 1
        # Levels make a character stronger by right.
        unfairness = max(FAIR, 1 / strength, strength if level == game.levels[0] else 0)
        tried.append((is_repeat, unfairness, made))
        if not is_repeat and unfairness == FAIR:
            break
    return min(tried, key=lambda each: each[:2])[2]


def deal(game: Game, story: Story, players: int, seed: int) -> OneShot:
    table, roller = game.table().with_look(story.look), Roller(Random(seed))
    level, characters = game.levels[: LEVELS_GAINED + 1][-1], list[Made]()
    for _ in range(players):
        others = [each.sheet for each in characters]
        characters.append(ready_made(game, table, story.look, level, others, roller, story.names))
    party, vessel = [each.sheet for each in characters], None
    if story.vessel:
        stock = game.bestiary[story.vessel].document
        vessel = stock.edit(name=story.vessel_name, description="").crewed_by(party)
    sheets = {str(place): each for place, each in enumerate(filter(None, (*party, vessel)))}
    plan = Plan(game.encounter(), sheets, ())
    foes = [
        _fit(game, plan, act, players, aim) for act, aim in zip(story.scenes, AIMS, strict=True)
    ]
    return OneShot(story, characters, vessel, foes)


def _fit(game: Game, plan: Plan, act: Act, players: int, aim: float) -> list[Band]:
    """First by the number of followers, then by how fierce all are, and last by hit points.

    Numbers and hit points are kept low, as they make a fight longer sooner than more dangerous.
    """
    follower, leaders = game.bestiary[act.followers].document, list[Band]()
    if act.leader:
        leader = game.bestiary[act.leader].document
        lasting = (leader.hit_points or 0) * (players + USUAL_PLAYERS) // (2 * USUAL_PLAYERS)
        leaders = [
            Band(leader.edit(name=act.leader_name or leader.name).with_hit_points(lasting), 1)
        ]
    against = 1 if follower.is_vessel else players  # a vessel has only the party's to fight
    sizes = range(against // 2 if leaders else 1, against + (against + 1) // 2 + 1)
    ladder = [
        *((sizes[0], steps) for steps in range(-MOST_STEPS, 0)),
        *((size, 0) for size in sizes),
        *((sizes[-1], steps) for steps in range(1, MOST_STEPS + 1)),
    ]

    def on_rung(rung: int) -> list[Band]:
        size, steps = ladder[rung]
        bands = (band for band in (*leaders, Band(follower, size)) if band.size)
        return [Band(each.fiercer(steps) if steps else each, size) for each, size in bands]

    bands = _foes_for(game, plan, aim, ROUGH, range(len(ladder)), on_rung)
    first, usual = bands[0], bands[0].document.hit_points or 1

    def with_hit_points(hit_points: int) -> list[Band]:
        return [Band(first.document.with_hit_points(hit_points), first.size), *bands[1:]]

    return _foes_for(
        game, plan, aim, FINE, range((usual + 1) // 2, 3 * usual // 2 + 1), with_hit_points
    )


def _foes_for(
    game: Game,
    plan: Plan,
    aim: float,
    margin: float,
    options: range,
    foes: Callable[[int], list[Band]],
) -> list[Band]:
    """The foes that leave the party nearest to that chance. Each option is worse than the last."""

    def excess(option: int) -> float:
        return aim - forecast_plan(game, replace(plan, bands=tuple(foes(option))), margin).wins

    return foes(nearest(options, excess))
