"""Giving, taking, using, dropping, paying and handing out."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from tests.cast import at, fresh, text
from tests.examples import billy, ship, spacer, zombie
from tests.things.trading import give, hand_out, has, held, money, on, page, turn


def told(cast, person):
    return [str(prompt) for prompt in cast.seat(person).prompts.order_by("pk")]


def test_a_gift_leaves_one_sheet_as_it_reaches_the_other_and_its_owner_is_told(cast):
    give(cast.player, cast.sheet, "Sword", cast.other)
    assert (has(cast.sheet), has(cast.other)) == ([], ["Sword", "Sword"])
    assert told(cast, cast.fellow) == ["Wren gives Sword to Odo"] and not told(cast, cast.player)
    assert [each.skill for each in held(cast.other).weapons] == ["fencing", ""]


def test_only_the_gm_takes_a_gift_back_and_it_returns_as_it_was(cast):
    before = cast.document
    give(cast.player, cast.sheet, "Sword", cast.other)
    entry = cast.last_entry()
    assert "only the GM" in text(turn(cast.player, cast, entry))
    turn(cast.gm, cast, entry)
    assert (cast.document, has(cast.other)) == (before, ["Sword"])
    turn(cast.gm, cast, entry, "redo")
    assert (has(cast.sheet), has(cast.other)) == ([], ["Sword", "Sword"])


def test_a_weapon_changes_hands_with_the_shots_that_it_has_left(cast):
    sheet = cast.player.bring(cast.campaign, billy(weapons=[{"name": "Modern pistol", "spent": 4}]))
    give(cast.player, sheet, "Modern pistol", cast.campaign)
    give(cast.fellow, cast.campaign, "Modern pistol", cast.other)
    assert held(cast.other).weapons[-1].left == 2 and not fresh(sheet).trackers


def test_part_of_a_stack_is_given_and_joins_one_like_it(cast):
    cast.gm.do(cast.at("stash/"), "hand_out?to=everyone", loot="Bag of salt", amount=3, money="$5")
    give(cast.player, cast.sheet, "Bag of salt", cast.other, amount=2)
    assert has(cast.sheet) == ["Bag of salt", "Sword"] and "Bag of salt ×5" in has(cast.other)
    turn(cast.gm, cast, cast.last_entry())
    assert has(cast.sheet) == has(cast.other) == ["Bag of salt ×3", "Sword"]
    assert money(cast.sheet) == money(cast.other) == 5


@pytest.mark.parametrize(
    ("amount", "sentence"),
    [(4, "There is only Torch ×3."), (1.5, "whole number"), (0, "more than 0"), ("x", "a number")],
)
def test_a_wrong_amount_gets_a_sentence(cast, amount, sentence):
    hand_out(cast, cast.sheet, loot="Torch", amount=3)
    action = f"give?{on(cast.sheet, 'Torch')}&to=party"
    assert sentence in cast.player.refused(page(cast.sheet), action, amount=amount)
    assert "Torch ×3" in has(cast.sheet) and not has(cast.campaign)


def test_a_thing_that_has_been_taken_cannot_be_taken_again_or_taken_back(cast):
    loot = hand_out(cast, cast.campaign, loot="Belfry key")
    stale = cast.fellow.get(page(cast.other))
    cast.player.submit(cast.player.get(page(cast.sheet)), "give?sheet=party")
    assert str(cast.last_entry()) == "Wren takes Belfry key from the party’s stash"
    assert "no longer has that" in text(cast.fellow.submit(stale, "give?sheet=party"))
    assert "no longer has Belfry key" in text(turn(cast.gm, cast, loot))
    assert (has(cast.sheet), has(cast.other)) == (["Belfry key", "Sword"], ["Sword"])
    assert told(cast, cast.fellow) == ["The party gets Belfry key"]


def test_using_and_dropping_move_no_money_and_can_be_undone(crew):
    gear = {
        "weapons": [{"name": "Pistol"}],
        "equipment": [{"name": "Kit", "cost": 5, "quantity": 2}],
    }
    sheet = crew.player.bring(crew.campaign, spacer(starting_credits=100, **gear))
    crew.player.do(page(sheet), f"use?{on(sheet, 'Kit')}")
    assert "cannot be used up" in crew.player.refused(page(sheet), f"use?{on(sheet, 'Pistol')}")
    crew.player.do(page(sheet), f"part_with?{on(sheet, 'Pistol')}&how=drop")
    assert (has(sheet), money(sheet)) == (["Kit"], 65)
    turn(crew.player, crew, crew.last_entry())
    assert (has(sheet), money(sheet)) == (["Kit", "Pistol"], 65)


def test_with_no_amount_the_whole_of_the_partys_purse_is_shared(cast):
    url, share = page(cast.sheet), "pay?sheet=party&to=everyone"
    assert "too little to share" in cast.player.refused(url, share)
    hand_out(cast, cast.campaign, money=25)
    cast.player.refused(url, f"pay?sheet=party&to={cast.sheet.pk}")
    cast.player.do(url, share)
    assert [money(row) for row in (cast.sheet, cast.other, cast.campaign)] == [12, 12, 1]


def test_money_moves_between_purses_and_the_ledger_says_how_much(cast):
    hand_out(cast, cast.sheet, money=100, note="Bounty")
    pay = f"pay?sheet={cast.sheet.pk}"
    cast.player.do(page(cast.sheet), f"{pay}&to={cast.other.pk}", amount=10)
    cast.player.do(page(cast.sheet), f"{pay}&to=party", amount=25)
    cast.player.do(page(cast.sheet), pay, amount=3, note="Ale")
    cast.fellow.do(page(cast.other), "pay?sheet=party&to=everyone", amount=25)
    assert [money(row) for row in (cast.sheet, cast.other, cast.campaign)] == [74, 22, 1]
    ledger = cast.player.read(page(cast.sheet))
    assert all(each in ledger for each in ("(Bounty)", "+$100", "−$10", "spends $3 (Ale)", "+$12"))
    assert "Ale" not in cast.fellow.read(page(cast.other))
    assert "$74" in cast.player.get(at(cast.sheet, "sheet.md")).text


def test_too_little_money_gets_a_sentence_and_so_does_undoing_pay_that_is_spent(cast):
    pay = hand_out(cast, cast.sheet, money=10)
    spend = f"pay?sheet={cast.sheet.pk}"
    refused = cast.player.refused(page(cast.sheet), f"{spend}&to=party", amount=11)
    assert "Wren has $10, and that takes $11." in refused
    cast.player.do(page(cast.sheet), spend, amount=4)
    assert "Wren has $6" in text(turn(cast.gm, cast, pay))
    assert (money(cast.sheet), money(cast.campaign)) == (6, 0)


def test_pay_to_a_character_in_debt_can_be_undone(crew):
    sheet = crew.player.bring(crew.campaign, spacer(starting_credits=30, armour="combat_armour"))
    turn(crew.gm, crew, hand_out(crew, sheet, money=100))
    assert money(sheet) == -30


def test_players_reach_only_their_own_packs_and_make_no_money(cast):
    theirs = on(cast.other, "Sword")
    assert cast.player.get(page(cast.other)).status_code == 403
    assert cast.gm.get(page(cast.shelf)).status_code == 403
    for action in (
        f"give?{theirs}&to={cast.sheet.pk}",
        f"part_with?{theirs}&how=drop",
        f"use?{theirs}",
        f"pay?sheet={cast.other.pk}&to={cast.sheet.pk}",
        f"buy_other?sheet={cast.other.pk}",
        f"hand_out?to={cast.sheet.pk}",
    ):
        fields = {"amount": 1, "name": "Rope", "price": 0, "money": 5}
        assert cast.player.attempt(page(cast.sheet), action, **fields).status_code == 403, action


def test_what_needs_approval_needs_it_in_new_hands_unless_the_gm_gave_it(cast):
    def status(sheet):
        return list(fresh(sheet).statuses.values())

    hand_out(cast, cast.campaign, loot="laser pistol")
    give(cast.player, cast.campaign, "Laser pistol", cast.sheet)
    assert status(cast.sheet) == ["approved"]
    give(cast.player, cast.sheet, "Laser pistol", cast.other)
    assert status(cast.other) == ["pending"]
    turn(cast.gm, cast, cast.last_entry())
    assert status(cast.sheet) == ["approved"]
    give(cast.player, cast.sheet, "Laser pistol", cast.campaign)
    give(cast.fellow, cast.campaign, "Laser pistol", cast.other)
    assert status(cast.other) == ["pending"]
    refused = cast.fellow.refused(
        page(cast.other), f"part_with?{on(cast.other, 'Laser pistol')}&how=ask"
    )
    assert "has not approved" in refused


def test_a_redo_does_not_overturn_a_withdrawn_approval(cast):
    hand_out(cast, cast.campaign, loot="Laser rifle")
    give(cast.player, cast.campaign, "Laser rifle", cast.sheet)
    taken, laser = cast.last_entry(), cast.document.weapons[-1].id
    cast.decide(laser, "withdrawn")
    for way in ("undo", "redo"):
        assert turn(cast.player, cast, taken, way).status_code == 302
    assert cast.status(laser) == "withdrawn"


def test_hidden_npcs_stay_hidden(cast):
    unseen = cast.npc(zombie(name="Lurker", equipment=[{"name": "Locket"}]))
    named = cast.npc(zombie(name="Pedlar"), "name")
    hand_out(cast, named, loot="Poison", money=777)
    cast.gm.do(page(unseen), f"part_with?{on(unseen, 'Sword')}&how=drop")
    give(cast.gm, unseen, "Locket", cast.sheet)
    assert (cast.last_entry().result.actor, told(cast, cast.player)) == (
        cast.sheet.pk,
        ["Someone gives Locket to Wren"],
    )
    action = f"give?{on(cast.sheet, 'Sword')}"
    assert "no longer at" in cast.player.refused(page(cast.sheet), f"{action}&to={unseen.pk}")
    opened = f"{page(cast.sheet)}?edit=give-{cast.sheet.pk}-{cast.document.weapons[0].id}"
    assert "Pedlar" in cast.player.read(opened)
    for url in (opened, page(cast.campaign), cast.at("log/")):
        shown = cast.player.get(url).text
        assert not [word for word in ("Lurker", unseen.pk, "Poison", "$777") if word in shown]
    cast.player.do(page(cast.sheet), f"{action}&to={named.pk}")
    assert "Sword" in has(named) and "Lurker drops Sword" in cast.gm.read(page(unseen))


def test_armour_is_worn_if_none_is_and_is_otherwise_a_spare(crew):
    sheet = crew.player.bring(
        crew.campaign, spacer(starting_credits=90, armour="vest", armour_name="Flak", shield=True)
    )
    give(crew.player, sheet, "Flak", crew.other)
    give(crew.player, sheet, "Carried shield", crew.other)
    assert (held(sheet).defence, held(crew.other).defence, money(sheet)) == (10, 13, 60)
    hand_out(crew, crew.other, loot="Combat suit")
    assert held(crew.other).armour_title == "Flak"
    crew.fellow.submit(crew.fellow.get(page(crew.other)), "wear?")
    assert (held(crew.other).defence, money(crew.other)) == (15, 0)
    assert [item.name for item in held(crew.other).equipment] == ["Flak"]


def test_a_thing_goes_only_where_there_is_a_place_for_it(crew):
    vessel = crew.party_ship(ship(10))
    hand_out(crew, crew.campaign, loot="Ore", amount=1.5)
    take = f"give?{on(crew.campaign, 'Ore')}&to="
    assert "no place for Ore" in crew.player.refused(page(crew.sheet), take + crew.sheet.pk)
    assert "room for 1 more cubic ton." in crew.player.refused(page(vessel), take + vessel.pk)
    crew.player.do(page(vessel), take + vessel.pk, amount="0,75")
    assert has(vessel) == has(crew.campaign) == ["Ore, 0.75 tons"]


@pytest.mark.parametrize("typed", [{"loot": "2 spears"}, {"loot": "Spear", "amount": 2}])
def test_several_weapons_are_handed_out_and_taken_back_as_one(cast, typed):
    before = cast.document
    entry = hand_out(cast, cast.sheet, money=5, **typed)
    assert [each.name for each in held(cast.sheet).weapons] == ["Sword", "Spear", "Spear"]
    assert told(cast, cast.player) == ["Wren gets Spear ×2 and $5"]
    turn(cast.gm, cast, entry)
    assert cast.document == before


def test_a_thing_and_money_are_one_change_to_a_sheet(cast):
    before = fresh(cast.sheet).revision
    hand_out(cast, cast.sheet, loot="Rope", money=5)
    assert fresh(cast.sheet).revision == before + 1


def test_limits_are_refused_clearly(cast):
    full = billy(
        dollars=10**9, equipment=[{"name": f"Rock {n}", "quantity": 9999} for n in range(200)]
    )
    action = f"hand_out?to={cast.player.bring(cast.campaign, full).pk}"
    for fields, sentence in (
        ({"money": 1}, "cannot hold more than 1,000,000,000"),
        ({"loot": "Rock 1"}, "Rock 1 must be at most 9,999"),
        ({"loot": "Pebble"}, "a list holds 200 things"),
        ({"loot": "Sword", "amount": 11}, "give at most 10"),
        ({"loot": "Sword", "amount": 1.5}, "does not come in parts"),
        ({"loot": "2 apples, 3 pears"}, "one kind of thing at a time"),
        ({"loot": "Pebble ×3", "amount": 2}, "Give the number in one place"),
        ({"loot": "$20"}, "is money, which has a box of its own"),
        ({}, "Name some loot"),
    ):
        assert sentence in cast.gm.refused(cast.at("stash/"), action, **fields)


def test_a_sheet_on_its_own_has_a_pack_and_its_owner_hands_out(me):
    sheet = me.own(billy())
    me.do(page(sheet), f"hand_out?to={sheet.pk}", loot="Rope", money=20)
    me.do(page(sheet), f"part_with?{on(sheet, 'Sword')}&how=sell", price=7)
    assert (has(sheet), money(sheet)) == (["Rope"], 27)
    assert "no longer at" in me.refused(page(sheet), f"give?{on(sheet, 'Rope')}&to=party")
    me.submit(me.get(page(sheet)), "undo_entry")
    assert (has(sheet), money(sheet)) == (["Rope", "Sword"], 20)


def test_one_row_rewards_everyone_and_undoing_the_end_takes_it_all_back(cast):
    action, fields = cast.end_adventure(
        {cast.sheet: {"roll": 7}, cast.other: {"roll": 7, "pay": 0}}
    )
    rows = {"everyone-goal": 1, "everyone-pay": 50, "everyone-loot": "Medal", "party-pay": 200}
    fields |= {f"end_adventure-{name}": value for name, value in rows.items()}
    cast.gm.do(cast.at("adventures/"), action, **fields)
    assert [(held(s).xp, money(s), has(s)) for s in (cast.sheet, cast.other)] == [
        (8, 50, ["Medal", "Sword"]),
        (8, 0, ["Medal", "Sword"]),
    ]
    assert money(cast.campaign) == 200 and "+$50" in cast.player.read(page(cast.sheet))
    assert "Gets Medal and $50" in cast.player.read(cast.at("adventures/"))
    turn(cast.gm, cast, cast.last_entry())
    assert (cast.document.xp, money(cast.sheet), money(cast.campaign)) == (0, 0, 0)


def test_every_box_for_loot_reads_a_count_and_stacks_whatever_the_case(cast):
    cast.gm.do(cast.at("stash/"), f"hand_out?to={cast.sheet.pk}", loot="Candle (4)")
    award = cast.reward({cast.sheet: {"loot": "candle ×2"}, cast.other: {"loot": "2x Knife"}})
    assert [str(each.lot) for each in held(cast.sheet).equipment] == ["Candle ×6"]
    assert has(cast.other) == ["Knife", "Knife", "Sword"]
    turn(cast.gm, cast, award)
    assert [str(each.lot) for each in held(cast.sheet).equipment] == ["Candle ×4"]


def test_the_pages_ask_no_more_of_the_database_as_they_fill(cast):
    def queries():
        counts = []
        for person, url in ((cast.player, page(cast.sheet)), (cast.gm, page(cast.campaign))):
            with CaptureQueriesContext(connection) as made:
                person.get(url)
            counts.append(len(made))
        return counts

    cast.gm.do(cast.at("stash/"), "hand_out?to=everyone", money=1)
    few = queries()
    for number in range(12):
        cast.npc(zombie(), "name")
        hand_out(cast, (cast.sheet, cast.campaign)[number % 2], loot=f"Thing {number}")
    assert all(after <= before <= 16 for before, after in zip(few, queries(), strict=True))
