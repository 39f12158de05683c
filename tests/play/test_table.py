"""The GM's table: rows, ticks, turns, conditions and groups."""

from collections import Counter

from tests.cast import at, fresh, text
from tests.examples import spacer, zombie


def horde(cast, count, visibility="name", **values):
    return [cast.npc(zombie(name=f"Zombie {n + 1}", **values), visibility) for n in range(count)]


def ticked(*sheets):
    return {"picked": [sheet.pk for sheet in sheets]}


def damage(*sheets):
    return [fresh(sheet).document.damage for sheet in sheets]


def test_those_of_a_kind_who_can_still_fight_are_added_in_one_tap(cast):
    already, fallen, *waiting = horde(cast, 4)
    cast.npc(zombie(name="Ghoul"))
    fight = cast.start_fight(already)
    cast.gm.do(fight, f"hit_points?sheet={fallen.pk}", amount=99)
    before = cast.encounter.order
    assert "Every Zombie (2)" in cast.gm.read(fight + "?edit=add")
    [every] = cast.gm.buttons(fight + "?edit=add", "enlist_kind")
    for _ in range(2):
        cast.gm.do(fight, every)
        assert sorted(cast.encounter.order) == sorted([*before, *(each.pk for each in waiting)])


def test_damage_goes_to_its_own_row_each_time(cast):
    first, second = horde(cast, 2)
    fight = cast.start_fight(first, second)
    for typed in ({f"hit_points_{second.pk}-amount": "4"}, {}):
        cast.gm.submit(cast.gm.get(fight), f"hit_points?sheet={second.pk}", typed)
    assert damage(cast.sheet, first, second) == [0, 0, 5]


def test_several_are_hurt_healed_revealed_and_undone_at_once(cast):
    seen, lurker = cast.npc(zombie(), "name"), cast.npc(zombie(name="SECRET lurker"))
    fight, all_three = cast.start_fight(seen, lurker), ticked(cast.sheet, seen, lurker)
    cast.gm.do(fight, "hit_points", amount=6, screen=all_three)
    blast = cast.last_entry().parent
    assert "Wren takes 6 damage" in (page := cast.fellow.read(fight)) and "SECRET" not in page
    cast.gm.do(fight, "hit_points?heal=1", amount=2, screen=ticked(cast.other, seen))
    assert damage(cast.sheet, cast.other, seen, lurker) == [6, 0, 4, 6]
    cast.gm.do(fight, f"undo_entry?entry={blast.pk}")
    assert damage(cast.sheet, seen, lurker) == [0, 0, 0]
    cast.gm.do(fight, f"redo_entry?entry={blast.pk}")
    assert damage(cast.sheet, seen, lurker) == [6, 4, 6]
    cast.gm.do(fight, "reveal?visibility=open", screen=all_three)
    assert fresh(seen).visibility == fresh(lurker).visibility == "open"


def test_one_who_has_gone_stops_a_change_to_several(cast):
    stays, goes = horde(cast, 2)
    fight = cast.start_fight(stays, goes)
    cast.gm.do(cast.at(), f"withdraw?sheet={goes.pk}")
    assert "no longer at this table" in cast.gm.refused(
        fight, "hit_points", screen=ticked(stays, goes)
    )
    assert damage(stays) == [0]


def test_next_and_back_and_taking_out_whoever_is_up(crew):
    foe = crew.npc(spacer("Pirate"))
    fight = crew.start_fight(foe)
    assert not crew.gm.buttons(fight, "to=back")
    for to in ("turn", "turn", "turn", "back"):
        crew.advance(to)
    assert (crew.encounter.round, crew.encounter.up) == (1, foe.pk)
    crew.gm.do(fight, f"remove_fighter?sheet={foe.pk}")
    assert crew.encounter.round == 2 and "The order is rolled" in str(crew.last_entry())
    assert "no longer in this fight" in crew.gm.refused(fight, f"remove_fighter?sheet={foe.pk}")
    crew.gm.do(fight, "remove_fighter", screen=ticked(crew.sheet, crew.other))
    assert "No fight just now" in crew.gm.read(fight) and crew.encounter.round == 1


def test_tied_real_dice_for_the_order_are_not_replaced(cast):
    fight = cast.start_fight() + "?edit=order"
    assert "A tie, at 7 each" in cast.gm.refused(
        fight, f"roll_order?{cast.turn}", party="3 4", opposition="7"
    )


def test_a_condition_with_a_difficulty_shows_in_every_roll_that_it_changes(cast):
    foe = cast.npc(zombie(), "open")
    fight = cast.start_fight(foe)
    cast.gm.do(fight, f"add_condition?sheet={cast.sheet.pk}", name="Bitten")
    cast.player.do(cast.play, "roll?what=smarts", roll="7")
    assert str(cast.last_entry()) == "Wren rolls Smarts"
    cast.gm.do(fight, f"add_condition?sheet={cast.sheet.pk}", name="bitten", difficulty="-2")
    assert "at or under 5 27.8%" in cast.player.read(cast.play)
    cast.player.do(cast.play, "roll?what=smarts", roll="7")
    spoken = [cast.last_entry(), cast.attack(cast.sheet, foe, roll="8")]
    spoken.append(cast.attack(foe, cast.sheet, roll="7", block="9"))
    cast.gm.do(fight, "ask", what="Magic", who=[cast.sheet.pk])
    cast.gm.submit(cast.gm.get(fight), "roll_rest")
    spoken = [entry.spoken(to_gm=True) for entry in (*spoken, cast.last_entry())]
    assert all("bitten −2" in each for each in spoken)
    assert "7 is over 5" in spoken[0] and "8 is over 7" in spoken[1] and "9 is over 8" in spoken[2]


def test_a_condition_changes_sci_fi_attacks_saves_and_skills(crew):
    crew.gm.do(
        crew.at("fight/"), f"add_condition?sheet={crew.sheet.pk}", name="Dazed", difficulty="-3"
    )
    for action, fields, why in (
        ("roll?what=unarmed", {}, "6 is under 10"),
        ("roll?what=will", {}, "9 is not under 7"),
        ("use_skill_on", {"skill": "Medicine", "target": crew.other.pk}, "9 is over 3"),
    ):
        crew.player.do(crew.play, action, roll="9", **fields)
        assert "(Dazed −3)" in (spoken := crew.last_entry().spoken(to_gm=True)) and why in spoken


def test_a_condition_runs_out_comes_back_with_back_and_can_be_undone(cast):
    fight = cast.start_fight()

    def held():
        return [
            each.name for each in fresh(cast.sheet).conditions.items if cast.encounter.holds(each)
        ]

    cast.gm.do(fight, f"add_condition?sheet={cast.sheet.pk}", name="Bitten")
    cast.gm.do(fight, f"add_condition?sheet={cast.sheet.pk}", name="Prone", rounds="1")
    assert "Prone · 1 round" in cast.player.read(cast.play)
    cast.advance("round")
    assert held() == ["Bitten"]
    cast.advance("back")
    assert held() == ["Bitten", "Prone"]
    cast.gm.do(fight, "end_fight")
    assert held() == ["Bitten"]
    remove = f"remove_condition?sheet={cast.sheet.pk}&name=Bitten"
    cast.gm.do(fight, remove)
    entry = cast.last_entry()
    assert "no longer Bitten" in cast.gm.refused(fight, remove)
    assert "only the GM" in cast.player.refused(cast.play, f"undo_entry?entry={entry.pk}")
    cast.gm.do(fight, f"undo_entry?entry={entry.pk}")
    assert held() == ["Bitten"]
    cast.player.do(cast.at(), f"withdraw?sheet={cast.sheet.pk}")
    assert held() == []


def test_a_group_attacks_in_one_tap_spread_out_under_one_summary(cast):
    cast.gm.do(cast.at("rules/"), "table_rules", blocks="attack")
    for sheet in (cast.sheet, cast.other):
        cast.gm.do(at(sheet), "own_hit_points", own_hit_points=500)
    *zombies, fallen = horde(cast, 7, strength=99)
    wolf = cast.npc(zombie(name="Wolf"), "name")
    fight = cast.start_fight(*zombies, fallen, wolf)
    cast.hurt(fallen, 999)
    page = cast.gm.get(f"{fight}?actor={zombies[0].pk}")
    assert "Every Zombie attacks. 6 attacks" in text(cast.gm.submit(page, "alike=True", htmx=True))
    summary = cast.last_entry().parent
    targets = Counter(each.result.target for each in summary.parts.all())
    assert targets == {cast.sheet.pk: 3, cast.other.pk: 3}
    assert "all attacked this round" in text(cast.gm.submit(page, "alike=True", {"once": "again"}))
    cast.advance()
    cast.advance()
    assert cast.encounter.up == wolf.pk
    cast.gm.do(fight, f"undo_entry?entry={summary.pk}")
    assert damage(cast.sheet, cast.other, *zombies) == [0] * 8 and not cast.encounter.acted


def test_a_player_is_shown_their_share_of_a_groups_attacks(cast):
    cast.gm.do(cast.at("rules/"), "table_rules", blocks="attack")
    zombies = horde(cast, 4, weapons=[])
    fight = cast.start_fight(*zombies)
    cast.gm.submit(cast.gm.get(f"{fight}?actor={zombies[0].pk}"), "group_attack")
    log, _, tray = text(cast.player.get(cast.play, headers={"HX-Request": "true"})).partition(
        "The whole log"
    )
    assert "attacks 4 attacks: " in log and "2 of 4 attacks: " in tray


def test_a_group_leaves_out_whoever_has_attacked_and_reloads_its_bows(cast):
    archers = horde(cast, 3, weapons=[{"id": "bow", "name": "Long bow", "spent": 1}])
    fight = cast.start_fight(*archers)
    cast.attack(archers[0], cast.sheet, roll="11")
    page = cast.gm.get(f"{fight}?actor={archers[1].pk}")
    assert "The other 2 like it attack" in text(page)
    cast.gm.submit(page, "group_attack")
    attacks = cast.last_entry().parent.parts.filter(category="attack")
    assert [each.event.sheet for each in attacks] == ["Zombie 2", "Zombie 3"]
    assert damage(*archers) == [0, 0, 0]
    assert [fresh(each).document.weapons[0].spent for each in archers] == [1, 1, 1]
    assert all(each.effects.filter(tally="bow.spent").exists() for each in attacks)


def test_a_groups_summary_counts_no_unseen_attacker(cast):
    seen = cast.npc(zombie(name="Zombie 1"), "name")
    lurkers = [cast.npc(zombie(name=f"SECRET {n}")) for n in (1, 2)]
    fight = cast.start_fight(seen, *lurkers)
    cast.gm.submit(cast.gm.get(f"{fight}?actor={lurkers[0].pk}"), "alike=True")
    assert "attacks" not in cast.player.read(cast.at("log/"))
    cast.advance("round")
    cast.gm.submit(cast.gm.get(f"{fight}?actor={lurkers[0].pk}"), "alike=False")
    assert "3 attacks" in cast.gm.read(fight) and "1 attack:" in cast.player.read(fight)
    for url in (
        fight,
        cast.play,
        *map(cast.at, ("adventures/1/", "adventures/1/?page=1", "adventures/1.md")),
    ):
        page = cast.player.get(url, headers={"HX-Request": "true"}).text
        assert "SECRET" not in page and not any(each.pk in page for each in lurkers)


def test_a_stale_next_or_order_is_refused(cast):
    fight, turn = cast.start_fight(*horde(cast, 1)), cast.turn
    cast.player.do(cast.at(), f"withdraw?sheet={cast.sheet.pk}")
    for action in ("advance", "roll_order"):
        assert "moved on already" in cast.gm.refused(fight, f"{action}?{turn}")
    assert cast.encounter.up == cast.other.pk


def test_an_ambush_is_no_fight_to_players_until_something_shows(cast):
    cast.gm.do(cast.at("fight/"), f"enlist?sheet={horde(cast, 1, 'unseen')[0].pk}")
    assert "Round" not in cast.player.read(cast.play) + cast.player.read(cast.at("fight/"))
    cast.player.do(cast.play, "roll?what=unarmed")


def test_a_name_only_npcs_conditions_are_among_its_figures(cast):
    (foe,) = horde(cast, 1)
    fight = cast.start_fight(foe)
    cast.gm.do(fight, f"add_condition?sheet={foe.pk}", name="SECRET curse", difficulty="-3")
    entry = cast.attack(foe, cast.sheet, roll="9")
    assert "9 is over 4, with SECRET curse −3" in entry.spoken(to_gm=True)
    assert all("SECRET" not in cast.player.read(url) for url in (fight, cast.play))


def test_a_condition_that_has_changed_since_is_not_undone(cast):
    fight, entries = cast.at("fight/"), []
    for difficulty in ("-1", "-4"):
        cast.gm.do(
            fight, f"add_condition?sheet={cast.sheet.pk}", name="Prone", difficulty=difficulty
        )
        entries.append(f"undo_entry?entry={cast.last_entry().pk}")
    assert "has been changed since" in cast.gm.refused(fight, entries[0])
    for action in reversed(entries):
        cast.gm.do(fight, action)
    assert not fresh(cast.sheet).conditions.items


def test_a_part_that_was_undone_for_itself_stays_undone(cast):
    fight = cast.at("fight/")
    cast.gm.do(fight, "hit_points", amount=3, screen=ticked(cast.sheet, cast.other))
    part = cast.last_entry()
    for key in (part.pk, part.parent_id):
        cast.gm.do(fight, f"undo_entry?entry={key}")
    assert "Redo that first" in cast.gm.refused(fight, f"redo_entry?entry={part.pk}")
    cast.gm.do(fight, f"redo_entry?entry={part.parent_id}")
    assert damage(cast.sheet, cast.other) == [3, 0]


def test_a_group_goes_for_nobody_without_hit_points_and_old_groups_open_in_the_log(cast):
    cast.player.do(cast.at(), "new_character?what=character")
    fight = cast.start_fight()
    cast.gm.do(at(cast.other), "own_hit_points", own_hit_points=9999)
    cast.gm.do(fight, "enlist_new", what="zombie", count=13)
    for _ in range(3):
        cast.gm.do(fight, f"group_attack?actor={cast.encounter.order[-1]}&{cast.turn}")
        assert cast.last_entry().parent.parts.count() == 13
        cast.advance("round")
    assert cast.gm.read(fight).count("Each roll, in the log") == 1
    assert "Each roll, in the log" not in cast.gm.read(cast.at("log/"))


def test_the_gm_is_offered_the_end_once_no_foe_stands(cast):
    foes = [cast.npc(zombie(), "name"), cast.npc(zombie(name="Lurker"))]
    fight = cast.start_fight(*foes)
    cast.hurt(foes[0])
    assert "No foe is standing" not in cast.gm.read(fight)
    cast.hurt(foes[1])
    assert "No foe is standing End it" in cast.gm.read(fight)
