"""Who is aboard which vessel, whom they can hit, boarding, and Leadership."""

import pytest

from sheets.models import record
from sheets.play.events import GroupAttacked
from tests.cast import at, fresh, text
from tests.examples import ship, spacer
from tests.web.markup import Markup

GUNS = [{"id": "a", "name": "Lance"}, {"id": "b", "name": "Turret"}]


@pytest.fixture
def battle(crew):
    """The party's ship, with Wren as its listed pilot, against a raider with a pirate aboard."""
    ours = crew.party_ship(ship(weapons=GUNS, stations=[{"name": "wren", "post": "pilot"}]))
    raider = crew.npc(ship(name="Raider", weapons=GUNS, hands=2), "open")
    pirate = crew.npc(spacer("Pirate", own_hit_points=50), "open")
    crew.start_fight(raider, pirate)
    return ours, raider, pirate


@pytest.fixture
def shielded(battle):
    ours, raider, _ = battle
    ours.write(ours.document.edit(shields=True), "Morgan")
    return ours, raider


def berth(crew, sheet):
    fighter = crew.encounter.find(sheet.pk)
    return fighter.aboard, fighter.station


def target(person, url):
    return Markup(person.get(url).text).values().get("target", [""])[0]


def test_crew_start_aboard_and_vessels_aim_at_vessels(crew, battle):
    (ours, raider, pirate), fight = battle, crew.at("fight/")
    berths = [berth(crew, each) for each in (crew.sheet, crew.other, pirate)]
    assert berths == [(ours.pk, "pilot"), (ours.pk, ""), (raider.pk, "")]
    assert "Long Odds Wren Pilot Odo Passenger" in crew.fellow.read(fight)
    assert target(crew.gm, f"{fight}?actor={raider.pk}") == ours.pk
    assert target(crew.player, crew.play) == raider.pk
    for attacker, victim, what in ((raider, crew.other, "a"), (crew.sheet, pirate, "unarmed")):
        action = f"roll?actor={attacker.pk}&what={what}"
        assert "cannot be hit from outside" in crew.gm.refused(
            fight, action, screen={"target": victim.pk}
        )


def test_the_crew_see_their_vessels_hull_and_each_hit_on_it(crew, shielded):
    ours, raider = shielded
    crew.attack(raider, ours, "a", roll="20", shields="20", damage="7")
    shown = text(crew.fellow.get(at(crew.other, "play/"), headers={"HX-Request": "true"}))
    assert "Long Odds Shields 10 43 / of 50 hit points" in shown[: shown.index("Round 1")]
    assert "Raider hits Long Odds for 7" in shown[shown.index("The whole log") :]


def test_a_volley_is_told_whole_with_what_the_shields_stopped(crew, shielded):
    ours, raider = shielded
    blows = [
        crew.attack(raider, ours, "a", roll="20", shields="1"),
        crew.attack(raider, ours, "b", roll="20", shields="20", damage="7"),
    ]
    volley = record(fresh(crew.campaign), "Morgan", GroupAttacked(name="Raider"))
    crew.campaign.log.filter(pk__in=[each.pk for each in blows]).update(parent=volley)
    shown = text(crew.player.get(crew.play, headers={"HX-Request": "true"}))
    assert "2 attacks: 1 hit for 7 · 1 absorbed" in shown[shown.index("The whole log") :]


def test_the_partys_vessel_takes_no_turn_once_its_crew_can_fire_every_weapon(crew, battle):
    ours, _, _ = battle

    def a_round():
        crew.advance("round")
        number, been_up = crew.encounter.round, []
        while crew.encounter.round == number:
            been_up.append(crew.encounter.up)
            crew.advance()
        return been_up

    assert ours.pk in a_round()
    crew.fellow.do(at(crew.other, "play/"), f"go_to?vessel={ours.pk}&station=b")
    assert set(crew.encounter.order) - set(a_round()) == {ours.pk}
    crew.gm.do(crew.at("fight/"), f"go_to?sheet={crew.sheet.pk}&vessel={ours.pk}")
    crew.gm.do(at(ours), "remove_entry?entry=b")
    assert ours.pk in a_round()


def test_an_npcs_vessel_keeps_its_turn_whoever_is_at_its_guns(crew):
    ally = crew.npc(ship(name="Ally", weapons=GUNS[:1]), "name")
    fight = crew.start_fight(ally)
    crew.gm.do(fight, f"change_sides?sheet={ally.pk}")
    crew.gm.do(fight, f"go_to?sheet={crew.sheet.pk}&vessel={ally.pk}&station=a")
    for _ in range(2):
        crew.advance()
    assert crew.encounter.up == ally.pk


def test_a_hand_weapon_is_marked_as_little_use_against_a_hull(crew, battle):
    page = crew.player.read(crew.play)
    assert "Unarmed 1d2 · seldom harms a hull" in page and "1d8 · seldom" not in page


def test_a_player_is_asked_before_boarding_but_not_before_changing_post(crew, battle):
    ours, raider, _ = battle
    asked = crew.player.tap(crew.play, f"go_to?vessel={raider.pk}", confirmed=False)
    assert "Board Raider?" in text(asked) and berth(crew, crew.sheet) == (ours.pk, "pilot")
    crew.player.tap(crew.play, f"go_to?vessel={ours.pk}&station=a", confirmed=False)
    assert berth(crew, crew.sheet) == (ours.pk, "a")


def test_a_vessel_that_the_gm_adds_to_the_party_is_the_partys(crew):
    crew.gm.do(crew.at("?add"), "new_character?what=vehicle")
    vessel = crew.campaign.sheets.latest("created")
    assert vessel.is_the_partys and at(vessel, "pack/") in crew.player.get(crew.at()).text
    assert "The party’s" in crew.player.read(at(vessel, "pack/"))


def test_a_passenger_is_shown_the_free_stations_first(crew, battle):
    play = at(crew.other, "play/")
    page = crew.fellow.read(play)
    assert page.index("Take Turret") < page.index("Unarmed")
    crew.fellow.submit(crew.fellow.get(play), "station=b")
    page = crew.fellow.read(play)
    assert page.index("Unarmed") < page.index("Take Lance")


def test_a_vessel_fires_at_people_only_when_told_to(crew):
    raider = crew.npc(ship(name="Raider", weapons=GUNS, hands=2), "open")
    fight = crew.start_fight(raider)
    assert target(crew.gm, f"{fight}?actor={raider.pk}") == ""
    action = f"group_attack?actor={raider.pk}&{crew.turn}"
    assert "None of them has a target" in crew.gm.refused(fight, action)
    crew.attack(raider, crew.sheet, "a", roll="20", damage="2")
    assert crew.document.damage == 20


def test_in_a_group_a_vessel_fires_each_weapon_and_its_passengers_hold_their_fire(crew, battle):
    ours, raider, _ = battle
    crew.gm.submit(crew.gm.get(f"{crew.at('fight/')}?actor={raider.pk}"), "group_attack")
    shots = crew.last_entry().parent.parts.all()
    assert sorted((each.event.weapon, each.result.target) for each in shots) == [
        ("Lance", ours.pk),
        ("Turret", ours.pk),
    ]


def test_posts_are_kept_between_fights_and_a_boarding_does_not_lose_one(crew, battle):
    (ours, raider, _), fight, play = battle, crew.at("fight/"), at(crew.other, "play/")
    crew.fellow.submit(crew.fellow.get(play), "station=b")
    crew.fellow.do(play, f"go_to?vessel={raider.pk}")
    for vessel in (raider, ours):
        crew.player.do(crew.play, f"go_to?vessel={vessel.pk}")
    crew.gm.do(fight, "end_fight")
    crew.gm.do(fight, f"enlist?sheet={ours.pk}")
    assert [berth(crew, each)[1] for each in (crew.sheet, crew.other)] == ["pilot", "b"]
    crew.gm.do(fight, "end_fight")
    crew.gm.do(fight, "enlist_party?on_foot=1")
    assert berth(crew, crew.other) == ("", "") and ours.pk not in crew.encounter.order


def test_a_vessel_that_arrives_in_mid_fight_sweeps_nobody_up(crew):
    ours = crew.party_ship(ship())
    crew.gm.do(crew.at("fight/"), "enlist_party?on_foot=1")
    crew.advance()
    crew.gm.do(crew.at("fight/"), f"enlist?sheet={ours.pk}")
    assert berth(crew, crew.sheet) == ("", "")


def test_whoever_falls_leaves_their_post(crew, battle):
    ours, play = battle[0], at(crew.other, "play/")
    take_over = f"go_to?vessel={ours.pk}&station=pilot"
    assert "Odo Passenger" in crew.fellow.refused(play, take_over)
    crew.hurt(crew.sheet, 6)
    assert "Wren Down" in crew.fellow.read(play) and crew.fellow.buttons(play, "station=pilot")
    crew.advance()
    crew.gm.do(crew.play, "hit_points?heal=1")
    assert berth(crew, crew.sheet) == (ours.pk, "")
    crew.fellow.do(play, take_over)


def test_boarders_fight_as_on_foot_and_no_vessel_fires_into_itself(crew, battle):
    (ours, raider, pirate), fight = battle, crew.at("fight/")
    aimed = Markup(crew.player.get(crew.play).text).urls["screen"]
    crew.gm.do(fight, f"go_to?vessel={ours.pk}", screen={"picked": [pirate.pk]})
    assert "Pirate Boarder" in crew.player.read(crew.play)
    assert target(crew.gm, f"{fight}?actor={pirate.pk}") in (crew.sheet.pk, crew.other.pk)
    for victim in (pirate, ours):
        fired = crew.player.refused(
            crew.play, f"roll?what={ours.pk}.a", screen={"target": victim.pk}
        )
        assert "No vessel fires into itself" in fired
    crew.attack(crew.sheet, pirate, roll="20", damage="2")
    assert fresh(pirate).document.damage == 2
    assert "own side" in crew.player.refused(crew.play, f"go_to?vessel={raider.pk}&station=a")
    crew.gm.do(fight, f"go_to?vessel={raider.pk}", screen={"picked": [pirate.pk, crew.sheet.pk]})
    assert target(crew.player, aimed) == pirate.pk
    crew.gm.do(fight, f"remove_fighter?sheet={raider.pk}")
    assert berth(crew, crew.sheet) == ("", "")
    assert "no longer in this fight" in crew.player.refused(crew.play, f"go_to?vessel={raider.pk}")


def test_a_hidden_vessel_or_passenger_is_on_no_deck(crew):
    ghost = crew.npc(ship(name="SECRET ship"))
    named = crew.npc(ship(name="Raider", weapons=[{"id": "a", "name": "SECRET gun"}]), "name")
    gunner, stowaway = crew.npc(spacer("Pirate"), "name"), crew.npc(spacer("SECRET stowaway"))
    lookout = crew.npc(spacer("Lookout"), "name")
    fight = crew.start_fight(ghost, named, gunner, stowaway, lookout)
    crew.gm.do(fight, f"go_to?sheet={gunner.pk}&vessel={named.pk}&station=a")
    crew.gm.do(fight, f"go_to?sheet={stowaway.pk}&vessel={named.pk}")
    crew.gm.do(fight, f"go_to?sheet={lookout.pk}&vessel={ghost.pk}")
    for url in (fight, crew.play, crew.at("log/")):
        page = crew.player.get(url).text
        assert "SECRET" not in page and ghost.pk not in page and stowaway.pk not in page
    assert "Raider Pirate Gunner" in crew.player.read(crew.play)
    assert "no longer at this table" in crew.player.refused(crew.play, f"go_to?vessel={ghost.pk}")


def test_a_leader_chooses_targets_for_as_many_allies_as_the_score_for_a_round(crew):
    crew.gm.do(at(crew.sheet), "scores", charisma="6")  # untrained, that is Leadership 2
    allies = [crew.npc(spacer(f"Marine {n}"), "open") for n in (1, 2, 3)]
    foes = [crew.npc(spacer(f"Pirate {n}"), "name") for n in (1, 2)]
    fight = crew.start_fight(*allies, *foes)
    crew.gm.do(fight, "change_sides", screen={"picked": [each.pk for each in allies]})
    url, orders = f"{crew.play}?target={foes[1].pk}", [f"direct?ally={e.pk}" for e in allies]
    assert "successful Leadership roll" in crew.player.refused(url, orders[0])
    assert "Success" in text(crew.player.tap(url, "lead", roll="2"))
    assert "already this round" in crew.player.refused(url, "lead")
    for action in orders[::2]:
        crew.player.do(url, action)
    assert "directs 2 at most" in crew.player.refused(url, orders[1])
    assert "fellow player" in crew.player.refused(url, f"direct?ally={crew.other.pk}")
    assert {target(crew.gm, f"{fight}?actor={each.pk}") for each in allies[::2]} == {foes[1].pk}
    crew.advance("round")
    assert not crew.encounter.orders and crew.player.buttons(url, "lead")
    crew.advance("back")
    assert len(crew.encounter.orders) == 2 and not crew.player.buttons(url, "lead")
    crew.hurt(crew.sheet)
    assert "Wren is dead" in crew.player.refused(url, orders[0])


def test_an_npcs_vessel_brings_no_player_into_the_opposition(crew):
    ferry = crew.npc(ship(name="Ferry", stations=[{"name": "Wren"}, {"name": "Pirate"}]), "open")
    pirate = crew.npc(spacer("Pirate"))
    crew.gm.do(crew.at("fight/"), f"enlist?sheet={ferry.pk}")
    assert [(each.sheet, each.foe) for each in crew.encounter.fighters] == [
        (ferry.pk, True),
        (pirate.pk, True),
    ]
    crew.start_fight()
    assert target(crew.gm, f"{crew.at('fight/')}?actor={pirate.pk}") == ""


def test_a_crew_keeps_its_posts_only_if_it_changes_sides_with_its_vessel(crew, battle):
    ours, fight = battle[0], crew.at("fight/")
    crew.gm.do(fight, "change_sides", screen={"picked": [ours.pk, crew.sheet.pk]})
    assert berth(crew, crew.sheet) == (ours.pk, "pilot")
    crew.gm.do(fight, f"change_sides?sheet={ours.pk}")
    assert berth(crew, crew.sheet) == (ours.pk, "")


def test_undoing_a_shot_of_the_last_fight_frees_no_weapon_in_this_one(crew, battle):
    (ours, raider, _), fight = battle, crew.at("fight/")
    old = crew.attack(raider, ours, "a", roll="1")
    crew.gm.do(fight, "end_fight")
    crew.start_fight(raider)
    crew.attack(raider, ours, "a", roll="1")
    before = crew.encounter
    crew.gm.do(fight, f"undo_entry?entry={old.pk}")
    assert crew.encounter == before and before.fired and before.acted


@pytest.mark.parametrize(("page", "action"), [("fight/", "remove_fighter"), ("", "withdraw")])
def test_a_round_that_ends_with_its_last_fighter_leaving_is_followed_by_a_new_order(
    crew, page, action
):
    first, last = (crew.npc(spacer(name), "open") for name in ("First", "Last"))
    crew.start_fight(first, last)
    while crew.encounter.up != last.pk:
        crew.advance()
    crew.gm.do(crew.at(page), f"{action}?sheet={last.pk}")
    assert "The order is rolled for round 2" in crew.player.read(crew.at("log/"))
