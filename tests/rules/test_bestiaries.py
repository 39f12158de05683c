"""The stock creatures, their threat, and the one-shots that are made of them."""

from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import one_shots
from rules.core.forecast import ROUGH, forecast
from rules.core.lists import read_list
from rules.core.prepared import Plan, forecast_plan
from rules.core.threat import threat
from rules.games import GAMES
from sheets.art.emblems import GALLERY
from tests.examples import BASIC, SCIFI, hero, ship
from tests.rules.fights import scene

BEASTS = [(game, beast) for game in GAMES.values() for beast in game.bestiary.values()]
STORIES = [(g, s) for g in GAMES.values() for look in g.looks for s in one_shots.stories(g, look)]


def test_each_game_and_look_is_well_stocked():
    vessels = sum(beast.sort == "vessel" for beast in SCIFI.bestiary.values())
    assert len(BASIC.bestiary) >= 60 and len(SCIFI.bestiary) - vessels >= 25 and vessels >= 12
    for game in GAMES.values():
        assert not game.bestiary.keys() & {*game.looks, *game.kinds}
        for look in game.looks:
            assert sum(look in beast.looks for beast in game.bestiary.values()) >= 12
            assert len(one_shots.stories(game, look)) >= 2


def test_every_creature_has_a_face_a_behaviour_an_attack_and_a_threat():
    for game, beast in BEASTS:
        it = beast.document
        assert it.emblem in GALLERY and 20 < len(it.description) <= 120, it.name
        assert set(beast.looks) <= set(game.looks) and (beast.sort == "vessel") == bool(it.shared)
        is_armed = any(attack.key != "unarmed" for attack in it.attacks())
        assert is_armed or beast.sort == "vessel", it.name
        assert bool(threat(game, it)) == is_armed, it.name


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_yardstick_has_a_threat_of_one(game):
    assert all(threat(game, each.document) == 1 for each in game.yardsticks.values())


@pytest.mark.parametrize(
    ("game", "key"), [(BASIC, "ogre"), (BASIC, "dragon"), (SCIFI, "war_robot"), (SCIFI, "cruiser")]
)
def test_a_creature_beats_fewer_than_its_threat_and_loses_to_more(game, key):
    it = game.bestiary[key].document
    usual, match = game.yardsticks[it.kind].document, round(threat(game, it))
    fewer, more = (
        forecast(game, scene(game, [usual] * size, [it]), ROUGH).wins
        for size in (match - 1, 2 * match)
    )
    assert fewer < 0.35 and more > 0.8


def test_what_cannot_be_worked_out_has_no_threat():
    assert threat(BASIC, hero(strength=None)) is None
    assert threat(SCIFI, ship(9000, weapons=[{"name": "Lance", "slots": 400}])) is None


@given(st.sampled_from(BEASTS), st.integers(-one_shots.MOST_STEPS, one_shots.MOST_STEPS - 2))
def test_a_fiercer_creature_is_no_less_of_a_threat_and_lasts_as_long(pair, steps):
    game, it = pair[0], pair[1].document
    milder, fiercer = it.fiercer(steps), it.fiercer(steps + 2)
    assert threat(game, milder) <= threat(game, fiercer)
    assert milder.hit_points == fiercer.hit_points == it.hit_points


def test_every_story_names_creatures_of_its_look_and_loot_that_can_be_read():
    for game, story in STORIES:
        for act in story.scenes:
            for key in filter(None, (act.followers, act.leader)):
                assert story.look in game.bestiary[key].looks, (story.name, key)
            assert len(read_list("\n".join(act.loot))) == len(act.loot)


@pytest.mark.parametrize("number", range(len(STORIES)))
def test_a_one_shot_has_distinct_characters_and_three_short_fights_of_rising_danger(number):
    (game, story), players = STORIES[number], [2, 1, 3, 1, 2, 4][number % 6]
    dealt = one_shots.deal(game, story, players, seed=number)
    party = [each.sheet for each in dealt.characters]
    assert len({each.name for each in party}) == len({each.concept for each in party}) == players
    assert not [remark for each in party for remark in each.remarks()]
    sheets = {str(n): each for n, each in enumerate(filter(None, [*party, dealt.vessel]))}
    plans = (Plan(game.encounter(), sheets, tuple(bands)) for bands in dealt.foes)
    forecasts = [forecast_plan(game, plan, 0.02) for plan in plans]
    assert max(each.rounds for each in forecasts) < one_shots.MOST_ROUNDS + 2
    wins = [each.wins for each in forecasts]
    assert all(first > second for first, second in pairwise(wins)), wins
    assert wins == pytest.approx(one_shots.AIMS, abs=0.08)
