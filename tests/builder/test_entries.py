"""An edit keeps what still applies, and says what else it brings about."""

import re

import pytest

from tests.cast import at, fresh, text
from tests.examples import billy, hero, ship, spacer
from tests.web.markup import Markup


def said(me, sheet, action, **fields):
    return text(me.tap(at(sheet), action, **fields))


def test_control_characters_are_cleaned_out_of_pasted_text(me):
    sheet = me.create()
    me.do(at(sheet), "details", name="Wr\x02en\x00", notes="A light\x02house.\x0cIt is dark.")
    document = fresh(sheet).document
    assert (document.name, document.notes) == ("Wren", "A lighthouse.\nIt is dark.")


@pytest.mark.parametrize("make", [billy, spacer])
def test_a_quantity_may_be_none(me, make):
    sheet = me.own(make())
    me.do(at(sheet), "item", name="Flare", quantity="0")
    assert fresh(sheet).document.equipment[0].quantity == 0
    assert "Flare ×0" in me.get(at(sheet, "sheet.md")).text


@pytest.mark.parametrize("game", ["cast", "crew"])
def test_damage_may_be_a_plain_number(request, game):
    cast = request.getfixturevalue(game)
    cast.gm.do(at(cast.sheet), "weapon", name="Pin", damage="1")
    pin = cast.document.weapons[-1]
    cast.decide(pin.id)
    cast.player.do(
        cast.start_fight(),
        f"roll?actor={cast.sheet.pk}&what={pin.id}",
        roll="2" if game == "cast" else "20",
        screen={"target": cast.other.pk},
    )
    assert fresh(cast.other).document.damage == 1
    assert "%" in cast.gm.read(at(cast.sheet, f"duel/?against={cast.other.pk}&attack={pin.id}"))
    assert "at least 1" in cast.gm.refused(at(cast.sheet), "weapon", name="Fluff", damage="0")


def test_numbers_may_have_their_unit_but_no_other(me):
    sheet = me.own(ship())
    for typed, length in (("60 m", 60), ("1,200 metres", 1200), ("70M", 70)):
        me.do(at(sheet), "hull", length=typed)
        assert fresh(sheet).document.length == length
    assert "whole number" in me.refused(at(sheet, "build/hull/"), "hull", length="50 ft")
    for typed in ("2.5", "0,1 t", "0.2 cubic tons", "3"):
        me.do(at(sheet), "cargo", name="Ore", tons=typed)
    assert [each.tons for each in fresh(sheet).document.manifest] == [2.5, 0.1, 0.2, 3]
    assert "5.8 of 140 cubic tons" in me.read(at(sheet, "build/cargo/"))
    for typed, cause in (("1.250", "two decimal places"), ("nan", "Enter a number")):
        assert cause in me.refused(at(sheet, "build/cargo/"), "cargo", name="Ore", tons=typed)


def test_a_box_that_takes_a_minus_has_a_keyboard_with_one(me):
    controls = Markup(me.get(at(me.own(ship()), "build/crew/")).text).controls
    assert "inputmode" not in next(c.attrs for c in controls if c.attrs["name"] == "station-bonus")


def test_a_listed_skill_is_known_in_full_width_letters(me):
    sheet = me.own(spacer())
    me.do(at(sheet), "skill", name="Ｐｉｌｏｔ", attribute="")
    (skill,) = fresh(sheet).document.skills
    assert (skill.name, skill.attribute) == ("Pilot", "dexterity")


def test_a_role_that_runs_from_right_to_left_keeps_its_place(me):
    me.own(spacer(role="טייס"))
    subtitle = "\N{FIRST STRONG ISOLATE}טייס\N{POP DIRECTIONAL ISOLATE} · Level 0"
    assert subtitle in me.get("/sheets/").text


def test_pickers_show_prices(me):
    gear = me.read(at(me.own(spacer()), "build/gear/"))
    assert "Rifle, 1d6, 30 credits" in gear and "Combat suit: +4, 40 credits" in gear
    weapons = me.read(at(me.own(hero()), "build/weapons/"))
    assert "Sword, 1d6, $15–100" in weapons and "Club, 1d3, free" in weapons


def test_rows_show_prices(me):
    kit = {"weapons": [{"name": "Rifle"}], "equipment": [{"name": "Rope", "cost": 3}]}
    gear = me.read(at(me.own(spacer(**kit)), "build/gear/"))
    assert "Rifle 30 credits" in gear and re.search(r"Rope\W+3 credits", gear)
    assert "Sword with Fencing $15–100" in me.read(at(me.own(billy()), "build/weapons/"))


def test_the_sheet_shows_armour_and_bare_hands(me):
    sheet = me.read(at(me.own(spacer(armour="vest"))))
    assert "Bulletproof vest +2 defence" in sheet and "Unarmed +0 1d2" in sheet


def test_armour_can_be_renamed(me):
    sheet = me.own(spacer(armour="vest"))
    assert 'name="outfit-armour_name"' in me.get(at(sheet, "build/gear/")).text
    me.do(at(sheet), "outfit", armour_name="Flak coat")
    document = fresh(sheet).document
    assert (document.armour_title, document.defence) == ("Flak coat", 12)


def test_a_rifle_with_its_own_damage_is_still_a_rifle_and_needs_approval(crew):
    crew.player.do(at(crew.sheet), "weapon", counts_as="rifle")
    rifle = crew.document.weapons[0]
    crew.player.do(at(crew.sheet), f"weapon?entry={rifle.id}", damage="2d6")
    for how in ({"name": "Rifle"}, {"counts_as": "rifle"}):
        for use in ("hand", "aimed"):
            crew.player.do(at(crew.sheet), "weapon", damage="2d6", use=use, **how)
    for weapon in crew.document.weapons:
        arm = weapon.arm
        assert (str(arm.damage), arm.use, arm.ranges) == ("2d6", "aimed", rifle.arm.ranges)
        assert crew.status(weapon.id) == "pending"


def test_a_weapon_that_leaves_the_table_keeps_its_figures(me):
    sheet = me.own(hero(weapons=[{"id": "w", "name": "Modern pistol", "shots": 9}]))
    me.do(at(sheet), "weapon?entry=w", ranges="5-10-15 ft")
    (weapon,) = fresh(sheet).document.weapons
    assert (weapon.damage, weapon.use, weapon.ranges) == ("1d6+3", "aimed", (5, 10, 15))
    assert weapon.load == 9
    me.do(at(sheet), "weapon?entry=w", counts_as="sword", damage="")
    assert fresh(sheet).document.weapons[0].arm.name == "Sword"


@pytest.mark.parametrize(
    "weapon",
    [
        {"name": "Modern pistol"},
        {"name": "Zapper", "damage": "1d6+3", "use": "aimed", "ranges": [1, 2, 3], "shots": 4},
    ],
)
def test_an_aimed_weapon_says_so_and_can_become_a_hand_weapon(me, weapon):
    sheet = me.own(hero(weapons=[weapon | {"id": "w"}]))
    page = me.get(at(sheet, "build/weapons/?edit=w"))
    assert Markup(page.text).values("screen")["weapon_w-use"] == ["aimed"]
    me.submit(page, "weapon?entry=w", {"weapon_w-use": "hand"})
    (club,) = fresh(sheet).document.weapons
    assert (club.damage, club.arm.use, club.arm.ranges, club.load) == ("1d6+3", "hand", None, None)


def test_a_renamed_skill_takes_its_new_attribute_unless_one_is_chosen(me):
    sheet = me.own(spacer(skills=[{"id": "s", "name": "Computers"}]))
    for fields, attribute in (
        ({"name": "Climb"}, "strength"),
        ({"name": "Abseiling"}, "strength"),
        ({"name": "Swim", "attribute": "wisdom"}, "wisdom"),
    ):
        me.do(at(sheet), "skill?entry=s", **fields)
        assert fresh(sheet).document.skills[0].attribute == attribute


def test_lowering_intelligence_says_what_to_give_up(me):
    sheet = me.own(spacer(intelligence=13, ranged_points=3, skills=[{"name": "Climb"}]))
    assert "Remove a skill or take back an attack" in said(me, sheet, "scores", intelligence="10")
    page = me.read(at(sheet, "build/skills/"))
    assert "1 point too many" in page and "−1 of" not in page


def test_lowering_a_wounded_characters_constitution_says_that_they_are_dead(me):
    sheet = me.own(spacer(damage=5))
    words = said(me, sheet, "scores", constitution="3")
    assert "Ines is now dead, with 5 damage against a maximum of 3" in words and "undo" in words


def test_a_new_power_says_its_rating_and_whether_it_waits_for_the_gm(cast, me):
    alone = said(me, me.own(hero()), "power", name="Wings", rating="4 5")
    assert "Added power “Wings”. Its rating is 9." in alone and "It waits" not in alone
    at_a_table = said(cast.player, cast.sheet, "power", name="Wings")
    rating = cast.document.powers[-1].rating
    assert f"Its rating is {rating}. It waits for the GM’s approval." in at_a_table
    assert "It waits" not in said(
        cast.player, cast.sheet, "skill", name="Juggling", attribute="magic"
    )
