"""A whole evening: a story from the game's TOML file, a party, and fights fitted to that party."""

import re
import tomllib
from collections.abc import Callable, Sequence, Set
from dataclasses import dataclass, replace
from functools import cache, cached_property
from math import ceil
from pathlib import Path
from random import Random
from typing import NamedTuple, TypeVar

from rules.core.dealing import Dealer, Made
from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.fields import Model
from rules.core.forecast import ROUGH, Forecast
from rules.core.game import Game
from rules.core.prepared import Band, Plan, forecast_plan
from rules.core.search import nearest
from rules.core.situation import Situation
from rules.core.table import Table
from rules.core.threat import threat

USUAL_PLAYERS, MOST_PLAYERS = 4, 8
MOST_STEPS = 16  # by which a foe is made fiercer
AIMS = (0.97, 0.88, 0.72)  # the party's chance to win each fight in turn
FINE = 0.02  # the margin by which hit points are fitted
MOST_ROUNDS = 10  # on average, so that three fights leave room in an evening for the story
USUAL_ROUNDS = 7.5  # what a longer fight is cut down to
WORTH_A_ROUND = 0.02  # of the chance to win, where the aim and the length cannot both be had
MOST_FITS = 4
LEVELS_GAINED = 3  # where a game has them, since a beginner falls to one shot
FAIR = 1.3  # how many times weaker or stronger than the yardstick a ready-made character may be
TRIES = 16

T = TypeVar("T")
Foes = tuple[Band, ...]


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
    """Rolled again while it is a weakling or a prodigy, since its player did not get to roll.

    One who lasts well but hits feebly is a weakling too, and would make every fight drag.
    """
    tried = []
    for _ in range(TRIES):
        made = game.recipes[recipe].make(Dealer(roller, table, others), level)
        made = made._replace(sheet=made.sheet.under(table))
        is_repeat = any(made.sheet.concept == other.concept for other in others)
        is_repeat |= not names_taken.isdisjoint(made.sheet.name.split())
        strength = threat(game, made.sheet) or 1
        # Levels make a character stronger by right.
        unfairness = max(FAIR, 1 / strength, strength if level == game.levels[0] else 0)
        unfairness = max(unfairness, FAIR * _feebleness(game, made.sheet))
        tried.append((is_repeat, unfairness, made))
        if not is_repeat and unfairness == FAIR:
            break
    return min(tried, key=lambda each: each[:2])[2]


def _feebleness(game: Game, sheet: Document) -> float:
    """How many of its best attacks do the damage of one of the yardstick's."""
    usual = game.yardsticks[sheet.kind].document
    its, usuals = (
        game.odds(each, game.favourite(each, usual), usual, Situation()).damage
        for each in (sheet, usual)
    )
    return float(usuals / its)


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

    If that makes a long fight, it begins again with frailer foes, who will have to be fiercer.
    """

    @cache
    def tried(foes: Foes, margin: float) -> Forecast:
        return forecast_plan(game, replace(plan, bands=foes), margin)

    def nearest_aim(options: Sequence[T], foes: Callable[[T], Foes], margin: float) -> Foes:
        """Each option is worse for the party than the last."""
        return foes(nearest(options, lambda option: aim - tried(foes(option), margin).wins))

    def misfit(foes: Foes) -> float:
        found = tried(foes, ROUGH)
        return abs(found.wins - aim) / WORTH_A_ROUND + max(0, found.rounds - MOST_ROUNDS)

    bulk, fits = 1.0, list[Foes]()
    for _ in range(MOST_FITS):
        ladder = Ladder(game, act, players, bulk)
        fits.append(nearest_aim(ladder.rungs, ladder.foes, ROUGH))
        if (rounds := tried(fits[-1], ROUGH).rounds) <= MOST_ROUNDS:
            break
        bulk *= USUAL_ROUNDS / rounds
    first, *others = best = min(fits, key=misfit)

    def with_hit_points(hit_points: int) -> Foes:
        return (Band(first.document.with_hit_points(hit_points), first.size), *others)

    usual = first.document.hit_points or 1
    room = min(1.5, max(1, MOST_ROUNDS / tried(best, ROUGH).rounds))
    return list(nearest_aim(range((usual + 1) // 2, int(usual * room) + 1), with_hit_points, FINE))


class Rung(NamedTuple):
    followers: int
    steps: int  # by which all are fiercer


@dataclass
class Ladder:
    """Ever more dangerous foes for one act: mild ones, then more of them, then fiercer ones.

    A `bulk` below 1 shortens the fight. It takes most from the leader's hit points, since a leader
    is left until last and does little harm alone. It takes least from the number of followers.
    """

    game: Game
    act: Act
    players: int
    bulk: float

    @cached_property
    def follower(self) -> Document:
        usual = self.game.bestiary[self.act.followers].document
        hit_points = ceil((usual.hit_points or 1) * self.bulk**0.6)
        return usual.with_hit_points(hit_points) if self.bulk < 1 else usual

    @cached_property
    def leaders(self) -> list[Band]:
        if not self.act.leader:
            return []
        usual = self.game.bestiary[self.act.leader].document
        share = self.bulk * (self.players + USUAL_PLAYERS) / (2 * USUAL_PLAYERS)
        hit_points = max((usual.hit_points or 1) * share, 1.5 * (self.follower.hit_points or 1))
        named = usual.edit(name=self.act.leader_name or usual.name)
        return [Band(named.with_hit_points(int(hit_points)), 1)]

    @property
    def rungs(self) -> list[Rung]:
        against = 1 if self.follower.is_vessel else self.players  # it fights only the party's
        most = max(1, round(ceil(1.5 * against) * self.bulk**0.25))
        least = min(against // 2 if self.leaders else 1, most)
        return [
            *(Rung(least, steps) for steps in range(-MOST_STEPS, 0)),
            *(Rung(size, 0) for size in range(least, most + 1)),
            *(Rung(most, steps) for steps in range(1, MOST_STEPS + 1)),
        ]

    def foes(self, rung: Rung) -> Foes:
        return tuple(
            Band(each.fiercer(rung.steps) if rung.steps else each, size)
            for each, size in (*self.leaders, Band(self.follower, rung.followers))
            if size
        )
