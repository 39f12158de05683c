"""Buying, selling and haggling."""

import pytest

from rules.core.conditions import Condition, Conditions
from rules.core.money import asking_price, haggled_price, resale_price
from tests.cast import at, fresh, text
from tests.examples import billy, ship, spacer
from tests.things.trading import deal, give, hand_out, has, held, money, on, page, turn, ware


@pytest.fixture
def trader(crew):
    sheet = spacer(starting_credits=100, charisma=12, skills=[{"name": "Bargain"}])
    return crew.player.bring(crew.campaign, sheet)


def test_a_purchase_costs_the_list_price_and_a_sale_fetches_half(crew, trader):
    crew.player.do(page(trader), f"buy?{ware(trader, 'Rifle')}")
    crew.player.do(page(trader), f"buy?{ware(trader, 'Field rations')}", amount=3)
    assert (has(trader), money(trader)) == (["Field rations ×3", "Rifle"], 55)
    crew.player.do(page(trader), f"part_with?{on(trader, 'Rifle')}&how=sell", price=999)
    assert (str(crew.last_entry()), money(trader)) == ("Ines sells Rifle for 15 credits", 70)
    turn(crew.player, crew, crew.last_entry())
    assert (has(trader), money(trader)) == (["Field rations ×3", "Rifle"], 55)


def test_what_cannot_be_afforded_or_has_been_used_changes_nothing(crew, trader):
    buy = f"buy?{ware(trader, 'Medical kit')}"
    assert "has 100 credits, and that takes 105" in crew.player.refused(page(trader), buy, amount=7)
    assert "Only the GM" in crew.player.refused(page(trader), buy, price=1)
    rifle = f"buy?{ware(trader, 'Rifle')}"
    assert "one at a time" in crew.player.refused(page(trader), rifle, amount=2)
    crew.player.do(page(trader), buy, amount=2)
    bought = crew.last_entry()
    crew.player.do(page(trader), f"use?{on(trader, 'Medical kit')}")
    assert "no longer has enough Medical kit" in text(turn(crew.player, crew, bought))
    assert (has(trader), money(trader)) == (["Medical kit"], 70)


def test_basic_asks_the_least_of_its_range_unless_more_is_paid(cast):
    sheet, url = cast.sheet, page(cast.sheet)
    hand_out(cast, sheet, money=400)
    shop = cast.player.read(url)
    assert "$5, up to $500" in shop and "Laser" not in shop
    cast.player.do(url, f"buy?{ware(sheet, 'Knife')}")
    pistol = f"buy?{ware(sheet, 'Modern pistol')}"
    assert "costs 5 to 500" in cast.player.refused(url, pistol, price=4)
    cast.player.do(url, pistol, price="$300")
    cast.player.do(url, f"part_with?{on(sheet, 'Modern pistol')}&how=sell")
    assert money(sheet) == 400 - 1 - 300 + 150


def test_something_else_is_worth_what_was_paid_but_a_listed_thing_keeps_its_price(cast):
    sheet, url, buy = cast.sheet, page(cast.sheet), f"buy_other?sheet={cast.sheet.pk}"
    hand_out(cast, sheet, money=20)
    cast.player.do(url, buy, name="Lantern", amount=2, price=6)
    assert "costs 15 to 100" in cast.player.refused(url, buy, name="axe", price=1)
    assert "not for sale" in cast.player.refused(url, buy, name="Laser rifle", price=1)
    cast.player.do(url, f"part_with?{on(sheet, 'Lantern')}&how=sell", amount=1)
    assert (has(sheet), money(sheet)) == (["Lantern", "Sword"], 11)


def test_free_kit_sells_only_at_a_price_that_the_gm_names(cast):
    sheet, url, sword = cast.sheet, page(cast.sheet), on(cast.sheet, "Sword")
    assert "no price until the GM" in cast.player.refused(url, f"part_with?{sword}&how=sell")
    cast.player.do(url, f"part_with?{sword}&how=ask")
    assert str(cast.seat(cast.gm).prompts.get()) == "Wren asks what Sword would fetch"
    assert cast.player.attempt(url, f"name_price?{deal(sheet)}", price=900).status_code == 403
    assert "has changed" in cast.player.refused(url, f"take_deal?{deal(sheet)}&price=900")
    assert "Wren would sell Sword" in cast.gm.read(cast.at("stash/"))
    cast.gm.do(cast.at("stash/"), f"name_price?{deal(sheet)}", price=12)
    shown = cast.player.get(url)
    assert [str(each) for each in cast.campaign.prompts.all()] == ["Wren can sell Sword for $12"]
    cast.player.submit(shown, "take_deal")
    assert (has(sheet), money(sheet)) == ([], 12) and not cast.campaign.prompts.exists()
    assert "no longer on offer" in text(cast.player.submit(shown, "take_deal", {"once": "again"}))


@pytest.mark.parametrize(("roll", "stands"), [(2, False), (12, True)])
def test_an_offer_for_a_thing_lapses_when_it_is_given_away_but_a_failure_stands(cast, roll, stands):
    sheet = cast.sheet
    hand_out(cast, sheet, loot="Idol", worth=40)
    cast.player.do(page(sheet), f"part_with?{on(sheet, 'Idol')}&how=haggle", roll=roll)
    assert "Prices under way" in cast.player.read(page(sheet))
    give(cast.player, sheet, "Idol", cast.other)
    assert ("Prices under way" in cast.player.read(page(sheet))) == stands


def test_a_bargain_offers_a_tenth_off_and_the_gm_can_go_lower(crew, trader):
    crew.player.do(page(trader), f"buy?{ware(trader, 'Combat suit')}&haggle=1", roll=12)
    assert "36 credits, not 40 credits" in crew.player.read(page(trader))
    assert money(trader) == 100 and crew.seat(crew.gm).prompts.count() == 1
    crew.gm.do(crew.at("stash/"), f"name_price?{deal(trader)}", price=25)
    assert "has changed" in crew.player.refused(page(trader), f"take_deal?{deal(trader)}&price=36")
    crew.player.do(page(trader), f"take_deal?{deal(trader)}&price=25")
    assert (held(trader).armour, money(trader)) == ("combat_suit", 75)


def test_failed_haggling_stands_until_the_gm_or_the_next_adventure_allows_another_try(crew, trader):
    url, haggle = page(trader), f"buy?{ware(trader, 'Rifle')}&haggle=1"
    for clear in (
        lambda: crew.gm.do(crew.at("stash/"), f"leave_deal?{deal(trader)}"),
        lambda: crew.reward({crew.sheet: {}}),
    ):
        crew.player.do(url, haggle, roll=13)
        assert "has failed once" in crew.player.refused(url, haggle, roll=1)
        assert "Only the GM" in crew.player.refused(url, f"leave_deal?{deal(trader)}")
        clear()
    assert not fresh(trader).deals.deals


def test_conditions_and_difficulty_reach_the_roll(crew, trader):
    trader.set_conditions(Conditions(items=(Condition(name="Drunk", difficulty=-3),)))
    crew.player.do(page(trader), f"buy?{ware(trader, 'Rifle')}&haggle=1", roll=11, difficulty=1)
    said = crew.last_entry().spoken(to_gm=False)
    assert "Drunk" in said and "11 is over 10" in said


def test_basic_haggles_on_charisma_with_a_skill_that_fits_and_over_a_sale_too(cast):
    gem = {"name": "Gem", "cost": 100}
    sheet = cast.player.bring(cast.campaign, billy(skills=[{"name": "Haggling"}], equipment=[gem]))
    cast.player.do(page(sheet), f"part_with?{on(sheet, 'Gem')}&how=haggle", roll=8)
    cast.player.submit(cast.player.get(page(sheet)), "take_deal")
    assert money(sheet) == 55


def test_the_gms_list_is_on_sale_and_approved_already(crew, trader):
    crew.gm.do(at(crew.shelf), "weapon", name="Gauss rifle", counts_as="rifle", damage="2d6")
    crew.gm.do(at(crew.shelf), "item", name="Jump pack", cost=50)
    stale = f"buy?{ware(trader, 'Jump pack')}"
    crew.gm.do(
        at(crew.shelf),
        f"item?entry={crew.shelf.document.equipment[0].id}",
        cost=60,
        name="Jump pack",
    )
    assert "no longer for sale" in crew.player.refused(page(trader), stale)
    crew.player.do(page(trader), f"buy?{ware(trader, 'Gauss rifle')}")
    assert list(fresh(trader).statuses.values()) == ["approved"] and money(trader) == 70


def test_the_partys_ship_trades_cargo_from_the_partys_purse(crew, trader):
    vessel = crew.party_ship(ship(20))
    hand_out(crew, vessel, money=500)
    url, ore = page(vessel), f"buy?{ware(vessel, 'Ore')}"
    assert "room for 40 more cubic tons" in crew.player.refused(url, ore, amount=41)
    crew.player.do(url, f"{ore}&haggle=1", amount="20.5 tons", roll=12)
    assert str(crew.last_entry()) == "Ines haggles over Ore, 20.5 tons"
    crew.fellow.submit(crew.fellow.get(url), "take_deal")
    crew.fellow.do(url, f"part_with?{on(vessel, 'Ore')}&how=sell", amount=10)
    assert (has(vessel), money(vessel)) == (["Ore, 10.5 tons"], 0)
    assert money(crew.campaign) == 500 - 93 + 25


def test_a_vessel_on_its_own_has_a_purse_and_nobody_to_haggle(me):
    vessel = me.own(ship(credits=50))
    ore = f"buy?{ware(vessel, 'Ore')}"
    assert "cannot haggle" in me.refused(page(vessel), f"{ore}&haggle=1")
    me.do(page(vessel), ore, amount=4)
    assert (has(vessel), money(vessel)) == (["Ore, 4 tons"], 30)


def test_no_round_of_buying_haggling_and_selling_makes_money():
    for each in range(120):
        for amount in (0.01, 0.1, 0.5, 1, 3):
            paid = haggled_price(asking_price(each, amount), selling=False)
            assert haggled_price(resale_price(each, amount), selling=True) <= paid


def test_armour_that_is_not_put_on_says_so(crew, trader):
    def buy(name):
        return text(crew.player.tap(page(trader), f"buy?{ware(trader, name)}"))

    assert "carried, not worn" not in buy("Spacesuit")
    assert "carried, not worn" in buy("Combat suit")
    assert "carried, not worn" not in buy("Field rations")


def test_a_gift_of_armour_does_not_tell_what_an_npc_wears(crew, trader):
    guard = crew.npc(spacer("Guard", armour="vest"), "name")
    for _ in range(2):
        crew.player.do(page(trader), f"buy?{ware(trader, 'Spacesuit')}")
    action = f"give?{on(trader, 'Spacesuit')}&to={guard.pk}"
    said = text(crew.player.tap(page(trader), action))
    assert "gives Spacesuit to Guard" in said and "not worn" not in said


def test_loot_that_is_on_no_list_is_said_to_be_plain(cast):
    said = "Plain gear, with no attack or other effect: Short sword. Did you mean Sword?"
    stash, encounter = cast.at("stash/"), cast.prepare()
    assert said in text(cast.gm.tap(stash, "hand_out?to=party", loot="Short sword"))
    assert "Plain gear" not in text(cast.gm.tap(stash, "hand_out?to=party", loot="sword"))
    typed = {f"encounter_{encounter.pk}-loot": "Axe\nShort sword ×2"}
    assert said in text(cast.gm.submit(cast.gm.get(at(encounter)), typed=typed, htmx=True))
