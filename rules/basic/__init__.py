"""The Basic RPG System: any genre, 2d6, roll low."""

from pathlib import Path

from rules.basic import combat, duel
from rules.basic.bestiary import BESTIARY, YARDSTICKS
from rules.basic.character import BasicCharacter
from rules.basic.house import LOOKS, BasicRules, BasicTable
from rules.basic.rulings import RULINGS
from rules.basic.situation import BasicSituation
from rules.basic.surprise import CONCEPTS, PARTS, RECIPES, begin
from rules.core.encounter import Encounter
from rules.core.game import Game

GAME = Game(
    slug="basic",
    title="Basic RPG System",
    blurb="Any genre on two dice. Six scores, the skills you name, and powers that the GM clears.",
    credit="Basic RPG System (2009), published by Billi_Butcherson, marked Attribution Non-commercial",
    looks=LOOKS,
    kinds={"character": BasicCharacter},
    house_rules=BasicRules,
    table=BasicTable,
    situation=BasicSituation,
    encounter=Encounter,
    levels=range(1, 2),
    recipes=RECIPES,
    parts={"character": PARTS},
    concepts=CONCEPTS,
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
    order_each_round=False,
)
