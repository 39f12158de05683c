import pytest

from rules.basic.genres import GENRES
from sheets.models import Receipt, Session, Sheet, User
from tests.examples import billy, hero, power, ship, spacer
from tests.web.cast import Person, at, fresh, seen, text


def test_looking_creates_nothing(me):
    for url in (
        "/",
        "/sheets/",
        "/campaigns/",
        "/account/",
        "/rules/basic/",
        "/rules/scifi/vehicle.html",
    ):
        assert me.get(url).status_code == 200
    assert not any(model.objects.exists() for model in (User, Session, Sheet, Receipt))


def test_pages_are_locked_down(me):
    response = me.get("/")
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "http" not in response.text and response["Cache-Control"] == "no-store"
    assert (
        Person(enforce_csrf_checks=True).attempt("/", "Create basic", what="character").status_code
        == 403
    )


def test_the_first_action_makes_a_guest_who_is_asked_to_keep_a_link(me):
    sheet = me.create()
    assert me.user.is_guest and me.cookies["rollwright_session"]["max-age"] == 365 * 24 * 3600
    assert "Keep your recovery link" in me.read(at(sheet))


def test_the_sheet_remembers_how_each_score_was_obtained(me):
    sheet = me.create()
    me.do(at(sheet), "RollAttributes 2d6")
    me.do(at(sheet), "RollAttributes magic")
    me.do(at(sheet), "TypeAttributes", strength="6 5", smarts=" 14 ")
    sheet = fresh(sheet)
    assert (sheet.document.attributes.strength, sheet.document.attributes.smarts) == (11, 14)
    assert (
        sheet.provenance.summary(sheet.document)
        == "rolled here; Strength entered from real dice; Smarts typed; 2 rerolls"
    )
    assert "Smarts is 14, outside what 2d6 can roll" in me.read(at(sheet))


def test_real_dice_for_four_d6_and_swapping(me):
    sheet = me.create("scifi")
    me.do(at(sheet), "TypeAttributes", strength="6, 5, 4, 1", wisdom="8")
    me.do(at(sheet), "Swap strength.wisdom")
    assert dict(fresh(sheet).document.attributes)["wisdom"] == 15
    assert "entered from real dice, moved" in me.read(at(sheet))
    assert "at most 18" in me.refused(at(sheet), "TypeAttributes", strength="19")


def test_bad_input_is_explained_at_the_field_with_the_typing_kept(me):
    response = me.attempt(
        at(me.create(), "build/powers/"),
        "PowerForm",
        name="Zap",
        origin="A long story",
        damage="1d0",
    )
    assert 'id="PowerForm-damage-note" class="error">A die has from 2' in response.text
    assert "A long story</textarea>" in response.text


def test_htmx_gets_the_pages_fragment_in_one_request(me):
    response = me.post(
        at(me.create()), {"do": "Details", "name": "Wren"}, headers={"HX-Request": "true"}
    )
    assert (
        response.status_code == 200
        and "<html" not in response.text
        and "Name: Wren" in text(response)
    )


def test_entries_are_added_edited_reordered_and_removed(me):
    sheet = me.create()
    me.do(at(sheet), "SkillForm", name="Sailing", attribute="dexterity")
    me.do(at(sheet), "SkillForm", preset="Archery")
    sailing, archery = fresh(sheet).document.skills
    me.do(at(sheet), f"SkillForm {sailing.id}", name="Rowing")
    me.do(at(sheet), f"MoveUp {archery.id}")
    assert [(s.name, s.attribute) for s in fresh(sheet).document.skills] == [
        ("Archery", "dexterity"),
        ("Rowing", "dexterity"),
    ]
    me.do(at(sheet), f"Remove {archery.id}")
    assert (len(fresh(sheet).document.skills), fresh(sheet).revision) == (1, 6)


@pytest.mark.parametrize("genre", ["fantasy", "modern", "horror", "superheroes", "space"])
def test_every_suggestion_can_be_added(me, genre):
    sheet, ideas = me.own(hero(magic=12, smarts=12, genre=genre)), GENRES[genre]
    lists = {
        "SkillForm": "skills",
        "PowerForm": "powers",
        "SpellForm": "spells",
        "WeaknessForm": "weaknesses",
        "BasicWeaponForm": "weapons",
        "ItemForm": "equipment",
    }
    for form, field in lists.items():
        for idea in getattr(ideas, field):
            me.do(at(sheet), form, preset=idea["name"])
        assert len(getattr(fresh(sheet).document, field)) == len(getattr(ideas, field))


def test_a_powers_rating_is_rolled_once(me):
    sheet = me.create()
    me.do(at(sheet), "PowerForm", name="Flight")
    (flight,) = fresh(sheet).document.powers
    me.do(at(sheet), f"PowerForm {flight.id}", name="Soaring", rating="")
    assert fresh(sheet).document.powers[0].rating == flight.rating
    assert fresh(sheet).provenance.summary(fresh(sheet).document) == "rolled here"


def test_the_spell_limit_is_enforced_and_lower_magic_deletes_nothing(me):
    sheet = me.own(hero(magic=10, smarts=1))
    me.do(at(sheet), "SpellForm", name="Light")
    assert "limit is 1" in me.refused(at(sheet), "SpellForm", name="Dark")
    me.do(at(sheet), "TypeAttributes", magic="9")
    page = me.read(at(sheet))
    assert "Light" in page and "spells need Magic 10" in page


def test_weapons_from_the_table_renamed_or_with_their_own_figures(me):
    sheet = me.create()
    me.do(at(sheet), "BasicWeaponForm", counts_as="axe")
    me.do(at(sheet), "BasicWeaponForm", name="Betsy", counts_as="modern_rifle", shots=20)
    me.do(
        at(sheet), "BasicWeaponForm", name="Sling", damage="1D4", use="aimed", ranges="10 / 20 / 40"
    )
    assert [(w.name, str(w.arm.damage), w.load) for w in fresh(sheet).document.weapons] == [
        ("Axe", "1d6", None),
        ("Betsy", "1d6+4", 20),
        ("Sling", "1d4", None),
    ]
    assert "2 to 24" in me.refused(at(sheet), "BasicWeaponForm", counts_as="modern_rifle", shots=25)


def test_an_occupation_offers_its_kit_once(me):
    sheet = me.own(hero(occupation="detective"))
    for _ in range(2):
        me.do(at(sheet), "StartingKit")
    document = fresh(sheet).document
    assert (len(document.equipment), document.equipment[-1].place, len(document.weapons)) == (
        4,
        "Office",
        1,
    )


def test_a_stale_tab_merges_what_it_can_and_overwrites_nothing(me):
    sheet = me.own(hero("First", race="Elf"))
    url = at(sheet, "build/details/")
    me.do(url, "Details", name="Second")
    tab = seen(me.get(url))
    me.do(at(sheet, "history/"), "Restore 1")
    me.do(url, "Details", name="Second", race="Orc", **tab)
    assert (fresh(sheet).document.name, fresh(sheet).document.race) == ("First", "Orc")
    clash = me.attempt(url, "Details", name="Third", race="Elf", **tab)
    assert "Changed elsewhere to “First”" in clash.text and 'value="Third"' in clash.text
    me.do(url, "Details", name="Third", race="Orc", **seen(clash))
    assert fresh(sheet).document.name == "Third"


def test_typing_survives_its_entry_being_removed(me):
    sheet = me.own(hero(powers=[power(id="f")]))
    me.do(at(sheet), "Remove f")
    page = me.refused(
        at(sheet, "build/powers/"), "PowerForm f", name="Flight", description="My long text"
    )
    assert "has been removed" in page and "My long text" in page


def test_a_repeated_request_takes_effect_once(me):
    sheet = me.own(billy())
    for _ in range(2):
        me.do(at(sheet, "play/"), "HitPoints", amount=3, way="damage", once="a")
    assert (fresh(sheet).document.damage, sheet.log.count()) == (3, 1)
    assert me.create(once="b") == me.create(once="b")


def test_undo_goes_back_step_by_step_and_leaves_damage_and_ammunition(me):
    sheet = me.own(billy(weapons=[{"id": "p", "name": "Modern pistol"}]))
    for score in ("10", "11"):
        me.do(at(sheet), "TypeAttributes", strength=score)
    me.do(at(sheet, "play/"), "HitPoints", amount=4, way="damage")
    me.do(at(sheet, "play/"), "Roll", what="p")
    for expected in (10, 9):
        me.do(at(sheet), f"Undo {fresh(sheet).undo_to}")
        document = fresh(sheet).document
        assert (document.attributes.strength, document.damage, document.weapons[0].left) == (
            expected,
            4,
            5,
        )
    assert fresh(sheet).undo_to is None and "Strength 9 → 10" in me.read(at(sheet, "history/"))


def test_three_points_and_no_more_but_moving_scores_drops_nothing(me):
    sheet = me.own(spacer(intelligence=13, charisma=8))
    me.do(at(sheet), "AttackPoints ranged_points.2")
    for name in ("Pilot", "Science (physics)"):
        me.do(at(sheet), "SkillForm", preset=name)
    assert "limit is 3" in me.refused(at(sheet), "SkillForm", name="swim")
    me.do(at(sheet), "Swap intelligence.charisma")
    assert len(
        fresh(sheet).document.skills
    ) == 2 and "Starting points: 4, over the limit of 3" in me.read(at(sheet))


def test_a_levels_point_from_two_tabs_is_spent_once(me):
    sheet = me.own(spacer(adventures=3))
    me.do(at(sheet), "RaiseHitPoints 1", roll="7")
    assert "already been spent" in me.refused(at(sheet), "RaiseAttack 1", choice="ranged")
    me.do(at(sheet), "LearnSkill 2", name="Cooking", attribute="wisdom")
    assert fresh(sheet).document.hit_points == 13 and "Learned Cooking" in me.read(at(sheet))
    me.do(at(sheet), "TakeBackLevel 2")
    assert not fresh(sheet).document.skills


def test_hit_dice_credits_and_armour(me):
    sheet = me.own(spacer())
    me.do(at(sheet), "RollHitDie", method="1d4+4", roll="3")
    me.do(at(sheet), "RollCredits", roll="4 4 2")
    me.do(at(sheet), "Outfit", armour="combat_suit", earned_credits="1,000")
    me.do(at(sheet), "ScifiWeaponForm", name="Blaster", counts_as="pistol")
    document = fresh(sheet).document
    assert (document.hit_points, document.defence, document.credits) == (7, 14, 1035)


def test_a_vessels_length_is_previewed_and_its_slots_are_limited(me):
    sheet = me.own(ship())
    assert (
        "At 10,001 m" in me.read(at(sheet, "build/hull/?length=10000"))
        and fresh(sheet).document.length == 50
    )
    me.do(at(sheet), "MountForm", name="Lance", slots=2)
    assert "limit is 2" in me.refused(at(sheet), "MountForm", name="Extra")
    me.do(at(sheet), "Commission on")
    assert "fixed" in me.refused(at(sheet), "HullForm", length=80)


def test_my_sheets_search_duplicate_archive_and_delete_with_undo(me):
    sheet = me.own(hero("Łucja", race="Revenant"))
    me.own(hero("Odo"))
    found = me.read("/sheets/?q=łUCJA+reven")
    assert "Łucja" in found and "Odo" not in found
    assert (
        "Undo" in text(me.do("/sheets/", f"Delete {sheet.pk}"))
        and me.get(at(sheet)).status_code == 404
    )
    me.do("/sheets/", f"PutBack {sheet.pk}")
    me.do("/sheets/", f"Duplicate {sheet.pk}")
    me.do("/sheets/", f"Archive {sheet.pk}")
    assert "Łucja (copy)" in me.read("/sheets/") and "Łucja" in me.read("/sheets/?folder=archive")
    assert "Only a sheet in the trash" in me.refused("/sheets/", f"Destroy {sheet.pk}")


def test_a_removed_portrait_comes_back_with_undo(me):
    sheet = me.create()
    sheet.write(sheet.document, "Me", picture=sheet.keep_portrait(b"jpeg"))
    me.do(at(sheet), "RemovePortrait")
    assert me.get(at(sheet, "portrait.jpg")).status_code == 404
    me.do(at(sheet), f"Undo {fresh(sheet).undo_to}")
    assert me.get(at(sheet, "portrait.jpg")).content == b"jpeg"


def test_restoring_a_shorter_hull_repairs_nothing(me):
    sheet = me.own(ship(20))
    me.do(at(sheet), "HullForm", length=100)
    me.do(at(sheet, "play/"), "HitPoints", amount=70)
    for number in (1, 2):
        me.do(at(sheet, "history/"), f"Restore {number}")
    assert fresh(sheet).document.current == 30


def test_a_commissioned_vessel_can_still_be_given_shields(me):
    sheet = me.own(ship(commissioned=True))
    me.do(at(sheet), "HullForm", shields="on")
    assert fresh(sheet).document.shields


def test_a_first_action_whose_answer_was_lost_is_not_done_again(me):
    retry = Person()
    for each in (me, retry):
        each.cookies["rollwright_csrf"] = "t" * 32
    assert me.create(once="a") == retry.create(once="a") and me.user == retry.user
