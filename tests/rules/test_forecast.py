from collections import Counter
from dataclasses import replace
from math import sqrt

import pytest
from hypothesis import given, reject, settings
from hypothesis import strategies as st

from rules.core.conditions import Condition
from rules.core.duel import Duellist
from rules.core.forecast import ROUGH, Danger, forecast
from rules.core.prepared import Band, Plan, forecast_plan, names, suggest
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from tests.examples import BASIC, SCIFI, billy, hero, power, roller, ship, spacer, surprise, zombie
from tests.rules.fights import Fight, disagreements, scene

GUN, PISTOL = {"name": "Gun", "id": "gun"}, [{"name": "Pistol"}]
EXTRA_ATTACK = {"free_hit": "attack"}


def warship(length, guns=1, **values):
    weapons = [{"name": "Gun", "id": f"gun{n}"} for n in range(guns)]
    return ship(length, **{"weapons": weapons, "hands": guns} | values)


def small(sheet, hit_points):
    return sheet.edit(own_hit_points=hit_points)


def duel(game, one, two):
    """Exactly, with either side as likely to start."""

    def first_wins(a, b):
        sides = (Duellist(x, game.volley(x, game.favourite(x, y))) for x, y in ((a, b), (b, a)))
        return game.duel(*sides)

    ours, theirs = first_wins(one, two), first_wins(two, one)
    return (ours.wins[0] + theirs.wins[1]) / 2, (ours.rounds + theirs.rounds) / 2


@pytest.mark.parametrize(
    ("game", "one", "two"),
    [
        (BASIC, billy(), zombie()),
        (BASIC, billy(own_hit_points=5), zombie(own_hit_points=18)),
        (BASIC, hero(powers=[power(damage="2d6")]), billy(weapons=[{"name": "Long bow"}])),
        (BASIC, zombie(rules=EXTRA_ATTACK), zombie(rules=EXTRA_ATTACK, own_hit_points=19)),
        (SCIFI, spacer(weapons=PISTOL), spacer(armour="vest", own_hit_points=9)),
        (SCIFI, warship(50, 2, shields=True), warship(65, 2)),
        (SCIFI, warship(20, shields=True), warship(24, shields=True)),
    ],
)
def test_one_against_one_agrees_with_the_exact_duel(game, one, two):
    wins, rounds = duel(game, one, two)
    found = forecast(game, scene(game, [one], [two]))
    assert found.wins == pytest.approx(wins, abs=0.015)  # three standard errors
    assert found.rounds == pytest.approx(rounds, rel=0.03)
    assert found.falls == {"p0": pytest.approx(1 - found.wins)}


@settings(max_examples=15)
@given(st.sampled_from([BASIC, SCIFI]), st.integers(), st.data())
def test_any_character_against_any_creature_agrees_with_the_exact_duel(game, seed, data):
    people = [b.document for b in game.bestiary.values() if b.sort != "vessel"]
    one, two = surprise(next(iter(game.looks)), seed), data.draw(st.sampled_from(people))
    try:
        wins, _ = duel(game, one, two)
    except Refusal:
        reject()
    assert forecast(game, scene(game, [one], [two])).wins == pytest.approx(wins, abs=0.02)


def basic_melee():
    party = [small(billy(), 7), small(hero(dexterity=9, weapons=[{"name": "Long bow"}]), 5)]
    party.append(small(hero(powers=[power(damage="1d6+1")]), 6))
    foes = [small(zombie(name=name), n) for name, n in (("Z 1", 6), ("A", 9), ("Z 2", 6), ("B", 3))]
    return BASIC, scene(BASIC, party, foes)


def under_way():
    """In its third round, with wounds, a turn spent, and a fright that is about to pass."""
    game, start = basic_melee()
    sheets = {key: each.edit(rules=EXTRA_ATTACK) for key, each in start.sheets.items()}
    sheets |= {"p0": sheets["p0"].edit(damage=3), "f3": sheets["f3"].edit(damage=3)}
    encounter = start.encounter.edit(round=3, turn=2, acted=["f0"])
    felt = {
        "p2": (Condition(name="Terrified", difficulty=-5, until=4),),
        "f1": (Condition(name="Blessed", difficulty=1),),
    }
    return game, replace(start, encounter=encounter, sheets=sheets, conditions=felt, is_live=True)


def gunfight():
    party = [
        spacer(weapons=PISTOL, armour="vest"),
        spacer(close_points=3, weapons=[{"name": "Sword"}]),
    ]
    return SCIFI, scene(SCIFI, party, [spacer(weapons=PISTOL, own_hit_points=3)] * 3)


def ships():
    """A gunner who is a far better shot than the vessel's own crew."""
    post = {"name": "Ines", "post": "gunner", "weapon": "gun0"}
    ours = warship(40, 2, shields=True, absorbed=4, damage=25, hands=0, stations=[post])
    foes = [warship(20, damage=12), warship(20, damage=10, shields=True)]
    return SCIFI, scene(SCIFI, [spacer(ranged_points=6), ours], foes)


def boarded(ours, boarder):
    post = {"name": "Ines", "post": "gunner", "weapon": "gun0"}
    start = scene(SCIFI, [spacer(), ours.edit(stations=[post])], [warship(20, damage=8), boarder])
    encounter = start.encounter.update(start.encounter.find("f1").edit(aboard="p1"))
    return SCIFI, replace(start, encounter=encounter)


def boarding():
    """The ship's own crew fire its gun while the gunner is busy with a boarder, or dead."""
    return boarded(warship(20, damage=8), spacer(own_hit_points=3))


GROUPS = [basic_melee, under_way, gunfight, ships, boarding]


@pytest.mark.parametrize("staged", GROUPS)
def test_groups_agree_with_seeded_fights_through_the_real_combat_code(staged):
    game, start = staged()
    found = forecast(game, start)
    assert 0.1 < found.wins < 0.9  # or a wrong rule could hide in a certainty
    apart = disagreements(game, start, found, fights=400)
    assert {name: each for name, each in apart.items() if each[2] > 3.5} == {}


@pytest.mark.parametrize(
    ("game", "attacker", "target"),
    [
        (BASIC, billy(), zombie()),
        (BASIC, billy(rules=EXTRA_ATTACK), zombie(rules=EXTRA_ATTACK)),
        (SCIFI, spacer(weapons=PISTOL, ranged_points=9), ship(5, damage=2, shields=True)),
        (SCIFI, warship(20), spacer()),
    ],
)
def test_an_exchange_is_what_strikes_come_to(game, attacker, target):
    attack, dice, seen, times = attacker.attacks()[0], roller(), Counter(), 4000
    for _ in range(times):
        amounts = game.strike(attacker, attack, target, Situation(), dice).amounts
        seen[amounts["target"]["damage"] - amounts["actor"]["damage"]] += 1
    exchange = game.exchange(attacker, attack, target, Situation())
    through = 1 - sum(exchange.absorbs[:1])
    expected = {loss: each * through for loss, each in exchange.dealt_at(target.current).items()}
    expected |= {-loss: each for loss, each in exchange.suffered.items()}
    for loss in (seen.keys() | expected.keys()) - {0}:
        chance = expected[loss]
        assert seen[loss] / times == pytest.approx(chance, abs=4 * sqrt(chance / times))


def test_it_does_not_flicker_and_plays_enough_fights_for_one_point():
    game, start = basic_melee()
    found = forecast(game, start)
    assert found == forecast(game, start)
    for chance in (found.wins, *found.falls.values()):
        assert 1.96 * sqrt(chance * (1 - chance) / found.fights) <= 0.01
    assert sum(found.endings) == pytest.approx(1)


def test_a_ships_crew_fire_in_the_round_in_which_its_gunner_fells_a_boarder():
    game, start = boarded(warship(20), spacer(own_hit_points=1))
    sheets = start.sheets | {"f0": warship(20, damage=19), "p0": spacer(close_points=20)}
    start = replace(start, sheets=sheets, is_live=True)
    dice, fights = roller(), 400
    at_once = sum(Fight(game, start, dice).play().encounter.round == 1 for _ in range(fights))
    assert at_once > 40
    assert forecast(game, start).endings[0] == pytest.approx(at_once / fights, abs=0.06)


def test_a_gunner_whose_ship_is_disabled_does_not_punch_the_other():
    _, start = boarding()
    sheets = start.sheets | {"p1": start.sheets["p1"].edit(damage=20)}
    shots = start.encounter.shots("p0", sheets)
    assert start.encounter.usual_shots("p0", shots, "f1", sheets)
    assert not start.encounter.usual_shots("p0", shots, "f0", sheets)


def test_a_foe_that_cannot_be_harmed_is_never_beaten():
    game, start = boarded(warship(20, weapons=[]), spacer(own_hit_points=1))
    found = forecast(game, start)
    assert found.wins == 0 and found.falls["p1"] == 1


def test_a_fight_that_goes_on_too_long_is_neither_won_nor_lost():
    sturdy = small(hero(strength=2), 9999)
    assert forecast(BASIC, scene(BASIC, [sturdy], [sturdy])).undecided == 1


@pytest.mark.parametrize(
    ("game", "party", "foes", "reason"),
    [
        (BASIC, [billy(damage=99)], [zombie()], "No one in the party is standing"),
        (BASIC, [billy()], [hero(strength=None)], "No foe is standing"),
        (SCIFI, [spacer()], [warship(50)], "Neither side would harm"),
        (SCIFI, [warship(50)], [ship(9000, weapons=[GUN | {"slots": 400}])], "too many dice"),
        (SCIFI, [warship(50)], [warship(9000, 101)], "more than 100 attacks"),
    ],
)
def test_what_cannot_be_forecast_says_why(game, party, foes, reason):
    with pytest.raises(Refusal, match=reason):
        forecast(game, scene(game, party, foes))


def test_the_largest_fight_is_forecast_and_a_long_one_of_that_size_is_refused(monkeypatch):
    start = scene(BASIC, [small(billy(), 4)] * 30, [small(billy(), 4)] * 30)
    assert len(forecast(BASIC, start, ROUGH).falls) == 30
    monkeypatch.setattr("rules.core.simulation.MOST_WORK", 10_000)
    with pytest.raises(Refusal, match="too many rounds"):
        forecast(BASIC, start, ROUGH)


def test_suggested_numbers_have_the_danger_that_they_are_offered_for():
    party = {str(n): small(billy(), 9) for n in range(4)}
    plan = Plan(BASIC.encounter(), party, (Band(zombie(), 1), Band(small(zombie(), 4), 1)))
    found = suggest(BASIC, plan, 1)
    assert [each.forecast.danger for each in found] == [Danger.EASY, Danger.EVEN, Danger.DEADLY]
    for size, promised in found:
        assert (
            forecast_plan(BASIC, plan.with_band(1, plan.bands[1]._replace(size=size))) == promised
        )


def test_no_number_is_suggested_for_a_danger_that_none_gives():
    giant = Band(small(billy(strength=12), 200), 1)
    (only,) = suggest(BASIC, Plan(BASIC.encounter(), {"a": hero()}, (giant,)), 0)
    assert (only.size, only.forecast.danger) == (1, Danger.DEADLY)


def test_the_partys_order_does_not_decide_who_meets_the_boss():
    party = {"a": billy(name="A", strength=11), "b": hero("B", strength=3), "c": billy(name="C")}
    bands = (Band(BASIC.bestiary["ogre"].document, 1), Band(small(zombie(), 6), 2))
    renamed = {
        key: each.edit(name=name) for (key, each), name in zip(party.items(), "CAB", strict=True)
    }
    first, shuffled, turned = (
        forecast_plan(BASIC, Plan(BASIC.encounter(), each, bands))
        for each in (party, dict(reversed(party.items())), renamed)
    )
    assert first == shuffled and 0.1 < first.wins < 0.9
    assert turned.wins == pytest.approx(first.wins, abs=0.03)


def test_foes_who_take_no_part_are_counted_as_such():
    assert forecast(SCIFI, scene(SCIFI, [warship(50)], [warship(20), spacer(), spacer()])).idle == 2


def test_the_partys_vessel_turns_out_only_against_vessels():
    party = {"ines": spacer(), "ship": warship(50), "dead": spacer(damage=99)}
    for foe, fighting in ((spacer(), {"ines"}), (warship(20), {"ines", "ship"})):
        order = Plan(SCIFI.encounter(), party, (Band(foe, 2),)).scene.encounter.order
        assert party.keys() & order == fighting


@given(st.integers(1, 5), st.sets(st.sampled_from(["Rat", "Rat 1", "Rat 2", "Rat 4"])))
def test_new_npcs_never_share_a_name(size, taken):
    assert len(set(names("Rat", size, taken)) - taken) == size
