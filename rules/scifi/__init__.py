"""Basic Sci-Fi: a d20 bolt-on for Basic D&D, with starships."""

from pathlib import Path

from rules.core.game import Game
from rules.scifi import combat, duel
from rules.scifi.battle import Battle
from rules.scifi.bestiary import BESTIARY, YARDSTICKS
from rules.scifi.character import ScifiCharacter
from rules.scifi.house import ScifiRules, ScifiTable
from rules.scifi.rulings import RULINGS
from rules.scifi.situation import ScifiSituation
from rules.scifi.surprise import CONCEPTS, PARTS, RECIPES, begin
from rules.scifi.vehicle import Vehicle

GAME = Game(
    slug="scifi",
    title="Basic Sci-Fi",
    blurb="Old-school d20 in space. Three points to spend, and ships that follow from their length.",
    credit="A Very Simple Science Fiction RPG Using the Basic D&D System (2016), from the Farsight Blogger blog",
    looks={"scifi": "Sci-Fi"},
    kinds={"character": ScifiCharacter, "vehicle": Vehicle},
    house_rules=ScifiRules,
    table=ScifiTable,
    situation=ScifiSituation,
    encounter=Battle,
    levels=range(21),
    recipes=RECIPES,
    parts=PARTS,
    concepts={"scifi": CONCEPTS},
    begin=begin,
    bestiary=BESTIARY,
    yardsticks=YARDSTICKS,
    one_shots=Path(__file__).with_name("one_shots.toml"),
    rulings=RULINGS,
    strike=combat.strike,
    odds=combat.odds,
    exchange=combat.exchange,
    duel=duel.forecast,
    volley=duel.volley,
    initiative=combat.initiative,
    line_up=combat.line_up,
    order_each_round=True,
)
