from math import sqrt

import icepool
import pytest

from rules.core.duel import Duellist
from rules.core.encounter import Fighter
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from tests.examples import BASIC, SCIFI, billy, hero, power, roller, ship, spacer, zombie

FIGHTS = 1500
EXTRA_ATTACK = {"free_hit": "attack"}


def sides(game, one, two):
    return [Duellist(a, game.volley(a, game.favourite(a, b))) for a, b in ((one, two), (two, one))]


def forecast(game, one, two):
    return game.duel(*sides(game, one, two))


def test_the_reference_fights():
    assert forecast(BASIC, billy(own_hit_points=1), zombie(own_hit_points=1)).wins[
        0
    ] == pytest.approx(483 / 565, abs=1e-10)
    assert forecast(BASIC, billy(), zombie()).wins[0] == pytest.approx(0.992832614, abs=1e-9)


def test_a_small_basic_fight_agrees_with_an_independent_oracle():
    two_dice = 2 @ icepool.d6

    def turn(score, block):
        def result(roll, blocked, damage):
            hits = roll == 2 or (roll <= score and blocked > block)
            return (damage, 0) if roll == 12 else (0, damage * hits)

        return icepool.map(result, two_dice, two_dice, icepool.d6)

    def step(mine, theirs, first):
        if min(mine, theirs) <= 0:
            return mine, theirs, first
        blow = turn(10, 7) if first else turn(7, 10).map(lambda a, b: (b, a), star=True)
        return blow.map(lambda a, b: (max(0, mine - a), max(0, theirs - b), not first), star=True)

    end = icepool.Die([(3, 4, True)]).map(step, star=True, repeat="inf")
    expected = end.map(lambda mine, theirs, first: mine > 0, star=True).probability(True)
    assert forecast(BASIC, billy(own_hit_points=3), zombie(own_hit_points=4)).wins[
        0
    ] == pytest.approx(float(expected), abs=1e-10)


def test_a_small_ship_battle_agrees_with_an_independent_oracle():
    def shot(hull, shield):
        hit = (icepool.d((shield and 20) or 2) < shield).if_else(
            icepool.Die([(hull, shield - 1)]), icepool.d8.map(lambda n: (max(0, hull - n), shield))
        )
        return (
            (icepool.d20 > 17).if_else(hit, icepool.Die([(hull, shield)]))
            if hull
            else (hull, shield)
        )

    after_twelve = icepool.Die([(20, 10)]).map(shot, star=True, repeat=12)
    expected = after_twelve.map(lambda hull, shield: hull == 0, star=True).probability(True)
    endings = forecast(SCIFI, ship(20, weapons=[{"name": "Gun"}]), ship(20, shields=True)).endings
    assert sum(endings[:12]) == pytest.approx(float(expected), abs=1e-12)


def play_out(game, duellists, dice):
    """One fight through the real combat code. Returns the winner and the round."""
    sheets = [side.sheet for side in duellists]
    for number in range(1, 10_000):
        order = [0, 1]
        if game.order_each_round:
            rolled, _ = game.order([Fighter(sheet="0"), Fighter(sheet="1", foe=True)], dice)
            order = [int(fighter.sheet) for fighter in rolled]
        for me in order:
            for attack in duellists[me].attacks:
                amounts = game.strike(sheets[me], attack, sheets[1 - me], Situation(), dice).amounts
                sheets[me] = sheets[me].shifted({"damage": amounts["actor"]["damage"]})
                sheets[1 - me] = sheets[1 - me].shifted(
                    {k: n for k, n in amounts["target"].items() if "." not in k}
                )
                if sheets[0].state or sheets[1].state:
                    return int(bool(sheets[0].state)), number
    raise AssertionError("the fight did not end")


@pytest.mark.parametrize(
    ("game", "one", "two"),
    [
        (BASIC, billy(own_hit_points=4), zombie(strength=9, own_hit_points=9)),
        (
            BASIC,
            hero(strength=3, own_hit_points=3, rules=EXTRA_ATTACK),
            hero(strength=4, own_hit_points=3, rules=EXTRA_ATTACK),
        ),
        (
            BASIC,
            hero(own_hit_points=8, powers=[power(damage="1d6-1")]),
            hero(own_hit_points=5, weapons=[{"name": "Laser pistol"}]),
        ),
        (
            SCIFI,
            spacer(dexterity=16, weapons=[{"name": "Pistol"}]),
            spacer(strength=17, armour="vest", weapons=[{"name": "Sword"}]),
        ),
        (
            SCIFI,
            ship(20, shields=True, weapons=[{"name": "Gun", "slots": 3}]),
            ship(31, weapons=[{"name": "A", "slots": 2}, {"name": "B"}]),
        ),
        (
            SCIFI,
            spacer(own_hit_points=90, ranged_points=8, weapons=[{"name": "Rifle"}]),
            ship(4, shields=True, weapons=[{"name": "Gun"}]),
        ),
    ],
)
def test_computed_odds_agree_with_many_fights_through_the_real_code(game, one, two):
    duellists, dice = sides(game, one, two), roller(1)
    computed = game.duel(*duellists)
    results = [play_out(game, duellists, dice) for _ in range(FIGHTS)]
    won, rounds = (sum(each) / FIGHTS for each in zip(*results, strict=True))
    spread = sqrt(
        sum(
            chance * (n - computed.rounds) ** 2
            for n, chance in enumerate(computed.endings, start=1)
        )
    )
    assert abs(won - computed.wins[1]) < 4 * sqrt(computed.wins[0] * computed.wins[1] / FIGHTS)
    assert abs(rounds - computed.rounds) < 4 * spread / sqrt(FIGHTS)
    assert sum(computed.wins) == pytest.approx(1)
    assert sum(chance for _, _, chance in computed.chart()) >= 0.995


@pytest.mark.parametrize(
    ("one", "two", "cause"),
    [
        (spacer(), ship(), "cannot end"),
        (ship(10_000), ship(), "too large"),
        (ship(900, weapons=[{"name": "Gun", "slots": 5000}]), spacer(), "too many dice"),
        (spacer(hit_die=None), spacer(), "no hit points"),
    ],
)
def test_fights_with_no_answer_say_why(one, two, cause):
    with pytest.raises(Refusal, match=cause):
        forecast(SCIFI, one, two)
