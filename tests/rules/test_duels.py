from math import sqrt

import icepool
import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules.basic.combat import riposte
from rules.core import odds
from rules.core.duel import Duellist, DuelOdds
from rules.core.encounter import Fighter
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.scifi.combat import harm
from sheets.formatting import percent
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


def shown(game, one, two):
    return [percent(chance) for chance in forecast(game, one, two).wins]


def gunship(length, guns=1, slots=1, **values):
    return ship(length, weapons=[{"name": "Gun", "slots": slots}] * guns, **values)


def armed(damage, **values):
    return hero(weapons=[{"name": "Club", "damage": damage}], **values)


@pytest.mark.parametrize("harmless", [spacer(), spacer(weapons=[{"name": "Pistol"}]), ship()])
def test_whoever_cannot_harm_a_ship_is_certain_to_lose(harmless):
    assert shown(SCIFI, harmless, gunship(90, shields=True)) == ["0%", "100%"]
    assert shown(SCIFI, gunship(90, shields=True), harmless) == ["100%", "0%"]


@pytest.mark.parametrize(
    ("game", "weak", "strong"),
    [
        (BASIC, zombie(own_hit_points=1), billy(own_hit_points=900)),
        (SCIFI, gunship(10), gunship(900, guns=8, slots=4)),
    ],
)
def test_a_win_too_unlikely_to_compute_is_still_possible(game, weak, strong):
    assert shown(game, weak, strong) == ["<0.1%", ">99.9%"]
    assert shown(game, strong, weak) == [">99.9%", "<0.1%"]


def test_a_fight_that_could_outlast_its_first_round_is_not_certain_to_end_in_it():
    [(_, _, chance)] = forecast(SCIFI, gunship(900, guns=90), spacer()).chart()
    assert percent(chance) == ">99.9%"


def test_a_round_is_certain_when_there_is_no_other():
    assert DuelOdds((1, 0), ([], []), [0, 1 - 1e-16, 0]).chart() == [(1, 1, 0), (2, 2, 1)]


rulings = st.sampled_from([{}, EXTRA_ATTACK])
fighters = st.builds(
    armed,
    st.sampled_from(["1d6", "2d6+1", "1d3-1", "1d3-3"]),
    strength=st.integers(0, 20),
    own_hit_points=st.integers(1, 40),
    rules=rulings,
)
combatants = st.builds(
    gunship, st.integers(10, 120), st.integers(0, 4), st.integers(1, 3), shields=st.booleans()
) | st.builds(
    spacer,
    own_hit_points=st.integers(1, 60),
    ranged_points=st.integers(0, 20),
    weapons=st.sampled_from([[], [{"name": "Pistol"}], [{"name": "Rifle"}]]),
)


def hardest(attack):
    return max(odds.spread(attack.damage))


def basic_blow(side, foe):
    """The most that the foe can lose in a round: to an attack, and to a free hit."""
    reply = riposte(side.sheet, foe.attacks[0].usual_distance)
    again = riposte(side.sheet, side.attacks[0].usual_distance)
    blows = [max(0, hardest(each)) if each else 0 for each in (side.attacks[0], reply, again)]
    return max(blows[0], blows[2]) + blows[1]


def scifi_blow(side, foe):
    """The most that the foe can lose in the first round."""
    return sum(harm(each, foe.sheet, hardest(each), foe.hit_points) for each in side.attacks)


@pytest.mark.parametrize(
    ("game", "sheets", "blow"), [(BASIC, fighters, basic_blow), (SCIFI, combatants, scifi_blow)]
)
@settings(max_examples=150)
@given(st.data())
def test_every_chance_is_in_range_and_certain_only_when_it_is(game, sheets, blow, data):
    one, two = sides(game, data.draw(sheets), data.draw(sheets))
    try:
        computed = game.duel(one, two)
    except Refusal:
        reject()
    blows = blow(one, two), blow(two, one)
    for chance, ours, theirs in zip(computed.wins, blows, reversed(blows), strict=True):
        assert 0 <= chance <= 1
        assert (percent(chance) == "0%", percent(chance) == "100%") == (not ours, not theirs)
    assert sum(computed.wins) == pytest.approx(1, abs=1e-9)
    assert all(0 <= chance < 1 for *_, chance in computed.chart())
    if blows[0] < two.hit_points and blows[1] < one.hit_points:
        assert computed.endings[0] == 0
