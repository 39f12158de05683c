import re

import pytest

from rules.basic.genres import GENRES
from tests.cast import at, fresh, seen
from tests.examples import billy, hero, picture, power, ship, spacer


def test_the_first_action_makes_a_guest_who_is_asked_to_keep_a_link(me):
    sheet = me.create()
    assert me.user.is_guest and me.cookies["rollwright_session"]["max-age"] == 365 * 24 * 3600
    assert "Keep your recovery link" in me.read(at(sheet))


def test_the_sheet_remembers_how_each_score_was_obtained(me):
    sheet = me.create()
    me.do(at(sheet), "roll_scores?dice=2d6")
    me.do(at(sheet), "roll_score?slot=magic")
    me.do(at(sheet), "scores", strength="6 5", smarts=" 14 ")
    sheet = fresh(sheet)
    assert (sheet.document.attributes.strength, sheet.document.attributes.smarts) == (11, 14)
    assert (
        sheet.provenance.summary(sheet.document)
        == "rolled here; Strength entered from real dice; Smarts typed; 2 rerolls"
    )
    assert "Smarts is 14, outside what 2d6 can roll" in me.read(at(sheet))


def test_real_dice_for_four_d6_and_swapping(me):
    sheet = me.create("scifi")
    me.do(at(sheet), "scores", strength="6, 5, 4, 1", wisdom="8")
    me.do(at(sheet, "?edit=strength"), "swap_score?slot=wisdom")
    assert dict(fresh(sheet).document.attributes)["wisdom"] == 15
    assert "entered from real dice, moved" in me.read(at(sheet, "build/attributes/"))
    assert "at most 18" in me.refused(at(sheet), "scores", strength="19")


def test_bad_input_is_explained_at_the_field_with_the_typing_kept(me):
    response = me.attempt(
        at(me.create(), "build/powers/"), "power", name="Zap", origin="A long story", damage="1d0"
    )
    assert 'class="error" id="power-damage_error">A die has from 2' in response.text
    assert "A long story</textarea>" in response.text


def test_entries_are_added_edited_reordered_and_removed(me):
    sheet = me.create()
    me.do(at(sheet), "skill", name="Sailing", attribute="dexterity")
    me.do(at(sheet), "skill?suggestion=Archery")
    sailing, archery = fresh(sheet).document.skills
    me.do(at(sheet), f"skill?entry={sailing.id}", name="Rowing")
    me.do(at(sheet), f"move_entry?entry={archery.id}&up=1")
    assert [(s.name, s.attribute) for s in fresh(sheet).document.skills] == [
        ("Archery", "dexterity"),
        ("Rowing", "dexterity"),
    ]
    me.do(at(sheet), f"remove_entry?entry={archery.id}")
    assert (len(fresh(sheet).document.skills), fresh(sheet).revision) == (1, 6)


@pytest.mark.parametrize("genre", ["fantasy", "modern", "horror", "superheroes", "space"])
def test_every_suggestion_can_be_added(me, genre):
    sheet, ideas = me.own(hero(magic=12, smarts=20, genre=genre)), GENRES[genre]
    lists = {
        "skill": "skills",
        "power": "powers",
        "spell": "spells",
        "weakness": "weaknesses",
        "weapon": "weapons",
        "item": "equipment",
    }
    for form, field in lists.items():
        for idea in getattr(ideas, field):
            me.do(at(sheet), f"{form}?suggestion={idea['name']}")
        assert len(getattr(fresh(sheet).document, field)) == len(getattr(ideas, field))


def test_a_powers_rating_is_rolled_once(me):
    sheet = me.create()
    me.do(at(sheet), "power", name="Flight")
    (flight,) = fresh(sheet).document.powers
    me.do(at(sheet), f"power?entry={flight.id}", name="Soaring", rating="")
    assert fresh(sheet).document.powers[0].rating == flight.rating
    assert fresh(sheet).provenance.summary(fresh(sheet).document) == "rolled here"


def test_the_spell_limit_is_enforced_and_lower_magic_deletes_nothing(me):
    sheet = me.own(hero(magic=10, smarts=1))
    me.do(at(sheet), "spell", name="Light")
    assert "limit is 1" in me.refused(at(sheet), "spell", name="Dark")
    me.do(at(sheet), "scores", magic="9")
    page = me.read(at(sheet))
    assert "Light" in page and "spells need Magic 10" in page


def test_weapons_from_the_table_renamed_or_with_their_own_figures(me):
    sheet = me.create()
    me.do(at(sheet), "weapon", counts_as="axe")
    me.do(at(sheet), "weapon", name="Betsy", counts_as="modern_rifle", shots=20)
    me.do(at(sheet), "weapon", name="Sling", damage="1D4", use="aimed", ranges="10 / 20 / 40")
    assert [(w.name, str(w.arm.damage), w.load) for w in fresh(sheet).document.weapons] == [
        ("Axe", "1d6", None),
        ("Betsy", "1d6+4", 20),
        ("Sling", "1d4", None),
    ]
    assert "2 to 24" in me.refused(at(sheet), "weapon", counts_as="modern_rifle", shots=25)


def test_an_occupation_offers_its_kit_once(me):
    sheet = me.own(hero(occupation="detective"))
    for _ in range(2):
        me.do(at(sheet), "starting_kit")
    document = fresh(sheet).document
    assert (len(document.equipment), document.equipment[-1].place, len(document.weapons)) == (
        3,
        "Worn",
        1,
    )


def test_a_stale_tab_merges_what_it_can_and_overwrites_nothing(me):
    sheet = me.own(hero("First", race="Elf"))
    url = at(sheet, "build/details/")
    me.do(url, "details", name="Second")
    tab = seen(me.get(url))
    me.do(at(sheet, "history/"), "restore?revision=1")
    me.do(url, "details", name="Second", race="Orc", **tab)
    assert (fresh(sheet).document.name, fresh(sheet).document.race) == ("First", "Orc")
    clash = me.attempt(url, "details", name="Third", race="Elf", **tab)
    assert "Changed elsewhere to “First”" in clash.text and 'value="Third"' in clash.text
    (mine,) = re.findall(r'value="(details\?keep_mine=[^"]+)"', clash.text)
    me.do(url, mine, name="Third", race="Orc", **seen(clash))
    assert fresh(sheet).document.name == "Third"


def test_typing_survives_its_entry_being_removed(me):
    sheet = me.own(hero(powers=[power(id="f")]))
    me.do(at(sheet), "remove_entry?entry=f")
    page = me.refused(
        at(sheet, "build/powers/"), "power?entry=f", name="Flight", description="My long text"
    )
    assert "has been removed" in page and "My long text" in page


def test_undo_goes_back_step_by_step_and_leaves_damage_and_ammunition(me):
    sheet = me.own(billy(weapons=[{"id": "p", "name": "Modern pistol"}]))
    for score in ("10", "11"):
        me.do(at(sheet), "scores", strength=score)
    me.do(at(sheet, "play/"), "hit_points", amount=4)
    me.do(at(sheet, "play/"), "roll?what=p")
    for expected in (10, 9):
        me.do(at(sheet), f"undo?seen={fresh(sheet).revision}")
        document = fresh(sheet).document
        assert (document.attributes.strength, document.damage, document.weapons[0].left) == (
            expected,
            4,
            5,
        )
    assert fresh(sheet).undo_to is None and "Strength 9 → 10" in me.read(at(sheet, "history/"))


def test_three_points_and_no_more_but_moving_scores_drops_nothing(me):
    sheet = me.own(spacer(intelligence=13, charisma=8))
    for _ in range(2):
        me.do(at(sheet), "attack_points?attack=ranged_points&more=1")
    for name in ("Pilot", "Science (physics)"):
        me.do(at(sheet), f"skill?suggestion={name}")
    assert "limit is 3" in me.refused(at(sheet), "skill", name="swim")
    me.do(at(sheet, "?edit=intelligence"), "swap_score?slot=charisma")
    assert len(
        fresh(sheet).document.skills
    ) == 2 and "Starting points: 4, over the limit of 3" in me.read(at(sheet))


def test_a_levels_point_from_two_tabs_is_spent_once(me):
    sheet = me.own(spacer(adventures=3))
    me.do(at(sheet), "raise_hit_points?level=1", roll="7")
    assert "already been spent" in me.refused(at(sheet), "raise_attack?level=1&attack=ranged")
    me.do(at(sheet), "learn_skill?level=2", name="Cooking", attribute="wisdom")
    assert fresh(sheet).document.hit_points == 13 and "Learned Cooking" in me.read(at(sheet))
    me.do(at(sheet), "take_back_level?level=2")
    assert not fresh(sheet).document.skills


def test_hit_dice_credits_and_armour(me):
    sheet = me.own(spacer())
    me.do(at(sheet), "roll_hit_die?dice=1d4%2B4", roll="3")
    me.do(at(sheet), "roll_credits", roll="4 4 2")
    me.do(at(sheet), "outfit", armour="combat_suit")
    me.do(at(sheet), "weapon", name="Blaster", counts_as="pistol")
    document = fresh(sheet).document
    assert (document.hit_points, document.defence, document.balance) == (7, 14, 35)


def test_a_vessels_length_is_previewed_and_its_slots_are_limited(me):
    sheet = me.own(ship())
    assert (
        "At 10,001 m" in me.read(at(sheet, "build/hull/?length=10000"))
        and fresh(sheet).document.length == 50
    )
    me.do(at(sheet), "mount", name="Lance", slots=2)
    assert "limit is 2" in me.refused(at(sheet), "mount", name="Extra")
    me.do(at(sheet), "commission")
    assert "fixed" in me.refused(at(sheet), "hull", length=80)


def test_a_removed_portrait_comes_back_with_undo(me):
    sheet = me.create()
    sheet.write(sheet.document, "Me", picture=sheet.keep_portrait(picture("JPEG")))
    before = me.get(at(sheet, "portrait.jpg")).content
    me.do(at(sheet), "remove_portrait")
    assert me.get(at(sheet, "portrait.jpg")).status_code == 404
    me.do(at(sheet), f"undo?seen={fresh(sheet).revision}")
    assert me.get(at(sheet, "portrait.jpg")).content == before


def test_restoring_a_shorter_hull_repairs_nothing(me):
    sheet = me.own(ship(20))
    me.do(at(sheet), "hull", length=100)
    me.do(at(sheet, "play/"), "hit_points", amount=70)
    for number in (1, 2):
        me.do(at(sheet, "history/"), f"restore?revision={number}")
    assert fresh(sheet).document.current == 30


def test_a_commissioned_vessel_can_still_be_given_shields(me):
    sheet = me.own(ship(commissioned=True))
    me.do(at(sheet), "hull", shields="on")
    assert fresh(sheet).document.shields


def test_the_level_step_tells_an_unspent_point_from_none(me):
    new, veteran = (me.own(spacer(adventures=count)) for count in (0, 28))
    assert "earn the first point" in me.read(at(new, "build/advancement/"))
    assert "earn the first point" not in me.read(at(veteran, "build/advancement/"))


def test_the_history_of_the_gms_list_leads_back_to_it(cast):
    assert "Back to the list" in cast.gm.read(at(cast.campaign.gm_list, "history/"))
    assert "Back to the list" not in cast.gm.read(at(cast.sheet, "history/"))


def test_the_rules_say_what_reloading_costs(me):
    assert "Reloading costs no turn" in me.read("/rules/basic/")
