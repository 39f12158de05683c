"""Sheets for tests: a few fixed ones, and strategies that generate any."""

import io
import zipfile
from random import Random

from hypothesis import strategies as st
from PIL import Image

from rules import files
from rules.basic import tables as basic
from rules.core.dealing import Dealer
from rules.core.dice import Roller
from rules.games import GAMES
from rules.scifi import tables as scifi

BASIC, SCIFI = GAMES["basic"], GAMES["scifi"]
SWORD = {"name": "Sword"}


def roller(seed=0, **typed):
    return Roller(Random(seed), {purpose: str(text) for purpose, text in typed.items()})


def surprise(key, seed=0, level=None, others=(), game=None, **rules):
    game = game or next(game for game in GAMES.values() if key in game.recipes)
    dealer = Dealer(roller(seed), game.table(**rules), others)
    return game.recipes[key].make(dealer, level or game.levels[0]).sheet


def hero(name="Billy", **values):
    scores = {key: values.pop(key, 7) for key in basic.ATTRIBUTES}
    return files.load(
        {"game": "basic", "kind": "character", "name": name, "attributes": scores} | values
    )


def billy(**values):
    skills = [{"id": "fencing", "name": "Fencing", "attribute": "strength", "blocks": True}]
    return hero(
        **{"strength": 9, "skills": skills, "weapons": [SWORD | {"skill": "fencing"}]} | values
    )


def zombie(**values):
    return hero(**{"name": "Zombie", "weapons": [SWORD]} | values)


def spacer(name="Ines", **values):
    scores = {key: values.pop(key, 10) for key in scifi.ATTRIBUTES}
    return files.load(
        {"game": "scifi", "kind": "character", "name": name, "attributes": scores, "hit_die": 6}
        | values
    )


def ship(length=50, name="Long Odds", **values):
    return files.load({"game": "scifi", "kind": "vehicle", "name": name, "length": length} | values)


def zipped(members):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def unzipped(content):
    archive = zipfile.ZipFile(io.BytesIO(content))
    return {name: archive.read(name) for name in archive.namelist()}


def picture(kind="PNG"):
    Image.new("RGB", (8, 8)).save(buffer := io.BytesIO(), kind)
    return buffer.getvalue()


def power(name="Flight", **values):
    return {"name": name, "rating": 8, "description": "Flies.", "origin": "A storm."} | values


letters = st.characters(categories=["L", "N", "P", "S"], max_codepoint=0x17E) | st.sampled_from(
    " ИванΣοφία<>&\"'"
)
names = st.text(letters, min_size=1, max_size=24).filter(str.strip)
texts = st.text(letters | st.just("\n"), max_size=80)
damage = st.sampled_from(["", "1d6", "2D6 + 1", "1d3−1"])


def entries(**fields):
    return st.lists(st.fixed_dictionaries({"name": names, **fields}), max_size=3)


def sheets(game, kind, **fields):
    shared = {"name": names, "notes": texts, "description": texts, "damage": st.integers(0, 9)}
    rules = {o.name: st.sampled_from(list(o.choices)) for o in GAMES[game].house_rules.options}
    fixed = {"game": st.just(game), "kind": st.just(kind), "rules": st.fixed_dictionaries(rules)}
    return st.fixed_dictionaries(fixed | shared | fields).map(files.load)


def scores(attributes, least, most):
    return st.fixed_dictionaries(dict.fromkeys(attributes, st.none() | st.integers(least, most)))


heroes = sheets(
    "basic",
    "character",
    attributes=scores(basic.ATTRIBUTES, 0, 99),
    race=names,
    xp=st.integers(0, 5000),
    own_hit_points=st.none() | st.integers(1, 200),
    skills=entries(attribute=st.sampled_from(basic.ATTRIBUTES), blocks=st.booleans()),
    powers=entries(rating=st.integers(0, 99), description=texts, origin=texts, damage=damage),
    spells=entries(description=texts, damage=damage),
    weaknesses=entries(description=texts),
    equipment=entries(place=names, quantity=st.integers(1, 99)),
    weapons=entries(counts_as=st.sampled_from(list(basic.WEAPONS)), spent=st.integers(0, 1))
    | entries(
        damage=st.just("2d4"),
        use=st.just("aimed"),
        ranges=st.just([5, 10, 15]),
        shots=st.integers(1, 50),
    ),
)
spacers = sheets(
    "scifi",
    "character",
    attributes=scores(scifi.ATTRIBUTES, 3, 18),
    hit_die=st.none() | st.integers(1, 8),
    armour=st.sampled_from(list(scifi.ARMOUR)),
    adventures=st.integers(0, 60),
    ranged_points=st.integers(0, 3),
    levels=st.lists(
        st.sampled_from([{"choice": "close"}, {"choice": "hit_points", "roll": 3}]), max_size=3
    ),
    skills=entries(attribute=st.sampled_from(scifi.ATTRIBUTES)),
    weapons=entries(counts_as=st.sampled_from(list(scifi.WEAPONS)), loot=st.booleans()),
    equipment=entries(cost=st.integers(0, 99)),
)
ships = sheets(
    "scifi",
    "vehicle",
    length=st.integers(10, 100_000),
    shields=st.booleans(),
    absorbed=st.integers(0, 9),
    commissioned=st.booleans(),
    weapons=entries(slots=st.integers(1, 9)),
    stations=entries(post=st.sampled_from(["pilot", "gunner", "crew"]), bonus=st.integers(-3, 5)),
    manifest=entries(tons=st.integers(0, 500)),
)
any_sheet = heroes | spacers | ships
