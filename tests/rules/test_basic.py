from fractions import Fraction

import pytest

from rules.basic import advancement
from rules.basic.situation import BasicSituation
from rules.basic.tables import WEAPONS, task
from rules.core.combat import choose
from rules.core.encounter import Fighter
from rules.core.refusal import Refusal
from tests.examples import BASIC, billy, hero, power, roller, zombie


def fight(attacker, defender, situation=None, attack=0, **typed):
    outcome = BASIC.strike(
        attacker,
        attacker.attacks()[attack],
        defender,
        situation or BasicSituation(),
        roller(**typed),
    )
    return outcome.amounts["actor"]["damage"], outcome.amounts["target"]["damage"]


def test_task_odds_match_the_reference():
    assert [task(n).chance * 36 for n in range(14)] == [
        1,
        1,
        1,
        3,
        6,
        10,
        15,
        21,
        26,
        30,
        33,
        35,
        35,
        35,
    ]


def test_hit_points_count_each_attribute_once_and_no_skill():
    assert billy(dexterity=5, stamina=3).hit_points == 17
    assert billy(own_hit_points=40).hit_points == 40
    assert [hero(damage=n).state for n in (20, 21, 22)] == ["", "Out of action", "Out of action"]


@pytest.mark.parametrize(
    ("xp", "level"), [(0, 1), (100, 1), (101, 2), (200, 2), (201, 3), (1000, 10), (1001, 11)]
)
def test_levels(xp, level):
    assert hero(xp=xp).level == level


def test_spells_need_magic_ten_and_a_skill_does_not_help():
    assert hero(magic=9, skills=[{"name": "Runes", "attribute": "magic"}]).spell_limit == 0
    assert hero(magic=10, smarts=4).spell_limit == 4
    assert hero(magic=10, smarts=4, xp=201).spell_limit == 6


def test_the_weapon_table():
    rows = {
        key: f"{arm.damage} {arm.bands} {arm.loads or ''}".strip() for key, arm in WEAPONS.items()
    }
    assert rows == {
        "club": "1d3",
        "knife": "1d3 10/20/30",
        "sword": "1d6",
        "axe": "1d6",
        "spear": "1d6 10/20/30",
        "short_bow": "1d6 10/20/30 (1, 1)",
        "long_bow": "1d6+2 20/40/60 (1, 1)",
        "composite_bow": "1d6+4 40/80/120 (1, 1)",
        "hand_crossbow": "1d6 10/20/30 (1, 1)",
        "light_crossbow": "1d6+2 20/40/60 (1, 1)",
        "heavy_crossbow": "2d6 40/80/120 (1, 1)",
        "flintlock_pistol": "1d6 20/30/60 (1, 1)",
        "flintlock_rifle": "1d6+2 30/40/70 (1, 1)",
        "modern_pistol": "1d6+3 40/60/120 (6, 12)",
        "modern_rifle": "1d6+4 80/120/240 (2, 24)",
        "laser_pistol": "1d6+5 160/240/480",
        "laser_rifle": "2d6+5 240/480/960",
    }


def test_a_load_is_chosen_within_the_range():
    assert hero(weapons=[{"name": "Modern pistol", "shots": 12}]).weapons[0].load == 12
    for shots in (5, 13):
        with pytest.raises(Refusal, match="6 to 12"):
            hero(weapons=[{"name": "Modern pistol", "shots": shots}])


def test_powers_spells_and_lasers_need_approval():
    weapons = [{"name": "Sword"}, {"name": "Zapper", "counts_as": "laser_pistol"}]
    character = hero(powers=[power()], spells=[{"name": "Light"}], weapons=weapons)
    assert [each.entry.name for each in character.petitions()] == ["Flight", "Light", "Zapper"]


def test_the_books_example():
    assert fight(billy(), zombie(), roll=5, block=7, damage=6) == (0, 0)
    assert fight(billy(), zombie(), roll=7, block=8, damage=5) == (0, 5)


def test_the_skill_makes_ten_a_hit_and_eleven_a_miss():
    assert fight(billy(), zombie(), roll=10, block=12, damage=1) == (0, 1)
    assert fight(billy(), zombie(), roll=11, block=12, damage=1) == (0, 0)
    assert fight(billy(), zombie(), BasicSituation(skill="none"), roll=10, block=12, damage=1) == (
        0,
        0,
    )


def test_a_two_cannot_be_blocked():
    assert fight(billy(), zombie(), roll=2, block=2, damage=4) == (0, 4)


def test_a_twelve_gives_the_opponent_a_free_hit():
    assert fight(billy(strength=20), zombie(), roll=12, free_damage=3) == (3, 0)


def test_a_free_hit_can_be_an_ordinary_attack():
    house = billy(rules={"free_hit": "attack"})
    assert fight(house, zombie(), roll=12, free_roll=7, free_block=10, free_damage=3) == (0, 0)
    assert fight(house, zombie(), roll=12, free_roll=7, free_block=11, free_damage=3) == (3, 0)


def test_a_free_hit_needs_a_weapon_that_reaches():
    archer = hero(weapons=[{"name": "Long bow"}])
    assert fight(archer, zombie(), BasicSituation(distance=40), roll=12, free_damage=3) == (0, 0)
    assert fight(archer, archer, BasicSituation(distance=40), roll=12, free_damage=3) == (5, 0)


def test_nothing_hits_beyond_long_range_or_with_an_empty_weapon():
    archer = hero(weapons=[{"name": "Long bow"}])
    assert fight(archer, zombie(), BasicSituation(distance=60), roll=7, block=8, damage=1) == (0, 3)
    with pytest.raises(Refusal, match="reaches 60 ft"):
        fight(archer, zombie(), BasicSituation(distance=61))
    with pytest.raises(Refusal, match="Reload"):
        fight(hero(weapons=[{"name": "Long bow", "spent": 1}]), zombie())


def test_each_kind_of_attack_rolls_and_is_blocked_with_the_right_score():
    character = hero(
        strength=4,
        dexterity=5,
        magic=11,
        weapons=[{"name": "Knife"}],
        powers=[power(damage="1d6", blocked_by="smarts")],
        spells=[{"name": "Bolt", "damage": "1d6"}],
    )
    assert [(a.name, a.score, a.blocked_by, str(a.damage)) for a in character.attacks()] == [
        ("Knife", 4, "strength", "1d3"),
        ("Knife, thrown", 5, "dexterity", "1d3"),
        ("Flight", 8, "smarts", "1d6"),
        ("Bolt", 11, "magic", "1d6"),
        ("Unarmed", 4, "strength", "1d3"),
    ]


def test_one_skill_helps_any_attribute_once():
    offers = {
        o.key: o.check.target
        for o in billy().offers(BasicSituation(skill="fencing", difficulty=-2))
    }
    assert (offers["charisma"], offers["fencing"]) == (6, 8)


def test_attack_odds_match_the_reference():
    one, two = billy(), zombie()
    assert BASIC.odds(one, one.attacks()[0], two, BasicSituation()).lands == Fraction(43, 108)
    assert BASIC.odds(two, two.attacks()[0], one, BasicSituation()).lands == Fraction(2, 27)
    assert BASIC.odds(
        two, choose(two.attacks(), "unarmed"), one, BasicSituation()
    ).damage == Fraction(4, 27)


def test_an_award_is_two_dice_and_the_bonuses():
    assert advancement.award("Billy", {"ideas": 2, "goal": 1}, roller(roll="3 4"))[0] == 10
    with pytest.raises(Refusal, match="0 to 1"):
        advancement.award("Billy", {"goal": 2}, roller())


def test_the_offered_order_alternates_sides():
    fighters = [Fighter(sheet=name, foe=name > "b") for name in "abcd"]
    order, _ = BASIC.order(fighters, roller())
    assert "".join(fighter.sheet for fighter in order) in ("acbd", "cadb")


def test_the_fallen_do_not_block():
    assert fight(billy(), zombie(damage=21), roll=7, block=2, damage=4) == (0, 4)
