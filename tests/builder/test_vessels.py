"""A vessel's steps hold no contradiction, and no button that must fail."""

import pytest

from tests.cast import at, fresh
from tests.examples import ship, spacer
from tests.web.markup import Markup

LANCE = {"id": "lance", "name": "Lance"}


def offered(person, sheet, step):
    buttons = Markup(person.get(at(sheet, f"build/{step}/")).text).buttons
    return {each.attrs["value"].partition("?")[0] for each in buttons}


def test_a_weapon_has_one_gunner(me):
    sheet = me.own(ship(weapons=[LANCE]))
    crew = at(sheet, "build/crew/")
    me.do(crew, "station", name="Dee", weapon="lance")
    assert Markup(me.get(crew).text).options["station-weapon"] == [""]
    assert "not one of the choices" in me.refused(crew, "station", name="Eli", weapon="lance")
    (dee,) = fresh(sheet).document.stations
    assert dee.post == "gunner"
    me.do(crew, f"station?entry={dee.id}", post="crew")
    assert fresh(sheet).document.stations[0].weapon == ""


def test_an_older_sheet_with_two_gunners_opens_with_a_note_and_can_be_edited(me):
    gunners = [{"name": name, "post": "gunner", "weapon": "lance"} for name in ("Dee", "Eli")]
    sheet = me.own(ship(weapons=[LANCE], stations=gunners))
    me.do(at(sheet), "hands", hands="3")
    assert "Lance has 2 gunners. Only Dee fires it." in me.read(at(sheet, "build/crew/"))


def test_a_new_hand_is_one_of_the_crew(me):
    sheet = me.own(ship())
    for name in ("Dee", "Eli"):
        me.submit(me.get(at(sheet, "build/crew/")), "station", {"station-name": name})
    assert [each.post for each in fresh(sheet).document.stations] == ["crew", "crew"]


@pytest.mark.parametrize(
    ("vessel", "reason"),
    [
        (ship(10), "too short for a weapon. At 20 m it would have a free slot"),
        (ship(20, weapons=[LANCE]), "Every slot is armed. At 40 m"),
        (ship(weapons=[LANCE], commissioned=True), "length and weapons are fixed"),
    ],
)
def test_a_weapon_is_offered_only_where_it_would_fit(me, vessel, reason):
    sheet = me.own(vessel)
    assert reason in me.read(at(sheet, "build/weapons/"))
    buttons = offered(me, sheet, "weapons")
    assert "mount" not in buttons
    assert ("remove_entry" in buttons) == (bool(vessel.weapons) and not vessel.commissioned)
    assert {"mount", "commission"} <= offered(me, me.own(ship()), "weapons")


def test_an_overarmed_vessel_is_not_offered_its_commission(me):
    sheet = me.own(ship(10, weapons=[LANCE]))
    assert "commission" not in offered(me, sheet, "weapons")
    page = me.read(at(sheet, "build/weapons/"))
    assert "need more slots than it has" in page and "commission it" not in page.lower()


def test_a_commissioned_vessels_weapon_can_be_renamed(me):
    sheet = me.own(ship(weapons=[LANCE], commissioned=True))
    page = me.get(at(sheet, "build/weapons/?edit=lance"))
    me.submit(page, "mount?entry=lance", {"mount_lance-name": "Pike"})
    assert fresh(sheet).document.weapons[0].name == "Pike"


def test_one_ton_is_singular(me):
    page = me.read(at(me.own(ship(5, manifest=[{"name": "Ore", "tons": 2}])), "build/cargo/"))
    assert "2 of 1 cubic ton loaded" in page and "Overloaded by 1 cubic ton." in page


@pytest.mark.parametrize(("length", "figure"), [(50, "17+"), (1000, "Any"), (100_000, "Any")])
def test_no_hull_is_hit_on_less_than_a_die_can_show(me, length, figure):
    assert f"Hit on {figure}" in me.read(at(me.own(ship(length)), "build/hull/"))


def listed(vessel):
    return [each.name for each in fresh(vessel).document.stations]


def crewed(*names):
    return ship(stations=[{"name": name} for name in names])


def test_a_renamed_character_keeps_their_post_and_an_undo_keeps_it_too(crew):
    vessel = crew.party_ship(ship(stations=[{"name": "wren", "post": "pilot"}, {"name": "Odo"}]))
    details = at(crew.sheet, "build/details/")
    crew.player.do(details, "details", name="Kestrel")
    assert listed(vessel) == ["Kestrel", "Odo"]
    crew.player.submit(crew.player.get(details), "undo")
    assert listed(vessel) == ["Wren", "Odo"]
    for name in ("", "Merlin"):
        crew.player.do(details, "details", name=name)
    crew.start_fight()
    assert crew.encounter.find(crew.sheet.pk).station == "pilot"


def test_a_new_name_reaches_no_crew_list_that_its_giver_may_not_edit(crew):
    raider = crew.npc(crewed("Wren"), "open")
    crew.player.do(at(crew.sheet), "details", name="Kestrel")
    assert listed(raider) == ["Wren"]


def test_a_post_stays_with_a_namesake(crew):
    vessel = crew.party_ship(crewed("Odo"))
    for name in ("Odo", "Kestrel"):
        crew.player.do(at(crew.sheet), "details", name=name)
    assert listed(vessel) == ["Odo"]


@pytest.mark.parametrize(("visibility", "shown"), [("unseen", "Grey"), ("name", "The traitor")])
def test_players_read_an_npcs_new_name_in_a_crew_list_only_if_they_know_of_it(
    crew, visibility, shown
):
    ours, theirs = crew.party_ship(crewed("Grey")), crew.npc(crewed("Grey"))
    crew.gm.do(at(crew.npc(spacer("Grey"), visibility)), "details", name="The traitor")
    assert (listed(ours), listed(theirs)) == ([shown], ["The traitor"])
