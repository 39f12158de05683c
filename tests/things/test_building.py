"""What the builder, its Undo and History can do to things and money, before play and in it."""

import pytest

from tests.cast import at, fresh, text
from tests.examples import billy, ship, spacer
from tests.things.trading import give, hand_out, has, held, money, on, page, ware

BOUGHT = {"starting_credits": 100, "armour": "vest", "weapons": [{"id": "gun", "name": "Pistol"}]}


@pytest.fixture
def armed(crew):
    """Finished, with 55 credits left."""
    return crew.player.bring(crew.campaign, spacer(ranged_points=3, **BOUGHT))


def undo(person, sheet):
    return person.tap(at(sheet), f"undo?seen={fresh(sheet).revision}")


def test_while_it_is_being_made_what_is_put_back_is_refunded(crew, armed):
    crew.player.do(at(armed), "remove_entry?entry=gun")
    assert money(armed) == 80
    undo(crew.player, armed)
    assert money(armed) == 55


STARTS = {
    "marked": lambda crew, sheet: crew.gm.do(crew.at(), f"set_in_play?sheet={sheet.pk}&on=1"),
    "hurt": lambda crew, sheet: crew.gm.do(at(sheet, "play/"), "hit_points"),
    "rewarded": lambda crew, sheet: crew.reward({sheet: {}}),
    "paid": lambda crew, sheet: hand_out(crew, sheet, money=1),
    "given a thing": lambda crew, sheet: hand_out(crew, sheet, loot="Key"),
}


@pytest.mark.parametrize("start", STARTS)
def test_once_play_has_begun_nothing_is_refunded(crew, armed, start):
    STARTS[start](crew, armed)
    balance = money(armed)
    crew.player.do(at(armed), "remove_entry?entry=gun")
    assert money(armed) == balance and "Pistol" not in has(armed)
    undo(crew.player, armed)
    assert money(armed) == balance and "Pistol" in has(armed)
    crew.gm.do(at(armed), "outfit", armour="combat_suit", armour_loot="on")
    assert (held(armed).armour, money(armed)) == ("combat_suit", balance)
    assert "nothing here costs or refunds" in crew.player.read(at(armed, "build/gear/"))


def test_money_given_to_an_unfinished_character_is_there_to_spend_in_the_builder(crew):
    hand_out(crew, crew.sheet, money=50)
    crew.player.do(at(crew.sheet), "roll_credits", roll=10)
    crew.player.do(at(crew.sheet), "weapon", counts_as="rifle")
    assert money(crew.sheet) == 120
    crew.player.do(at(crew.sheet, "history/"), "restore?revision=1")
    assert money(crew.sheet) == 50


def test_a_player_cannot_type_money_or_call_gear_loot(crew, armed):
    crew.player.do(at(armed), "outfit", armour="vest", armour_loot="on", earned_credits=10**9)
    crew.player.do(at(armed), "weapon", counts_as="rifle", loot="on")
    assert money(armed) == 25
    crew.gm.do(at(armed), "outfit", armour="vest", armour_loot="on")
    assert "only the GM hands out" in crew.player.refused(
        at(armed), "outfit", armour="combat_armour"
    )


def test_in_play_a_player_writes_in_only_what_has_no_price(crew, armed):
    crew.player.do(page(armed), f"buy?{ware(armed, 'Torch')}")
    torch = held(armed).equipment[0].id
    for action, fields in (
        ("weapon", {"counts_as": "rifle"}),
        ("weapon?entry=gun", {"counts_as": "rifle", "name": "Pistol"}),
        (f"item?entry={torch}", {"name": "Torch", "quantity": 50}),
        ("outfit", {"armour": "combat_armour"}),
    ):
        assert "buy that under Pack" in crew.player.refused(at(armed), action, **fields)
    assert "only the GM" in crew.player.refused(at(armed), "roll_credits", roll=18)
    crew.player.do(at(armed), "item", name="Diamond", cost=5000)
    sell = f"part_with?{on(armed, 'Diamond')}&how=sell"
    assert "no price" in crew.player.refused(page(armed), sell) and money(armed) == 54


def test_in_play_a_basic_player_buys_listed_weapons_and_asks_for_others(cast):
    hand_out(cast, cast.sheet, money=1)
    assert "under Pack" in cast.player.refused(at(cast.sheet), "weapon", counts_as="modern_rifle")
    cast.player.do(at(cast.sheet), "weapon", name="Whip", damage="1d4")
    assert list(fresh(cast.sheet).statuses.values()) == ["pending"]


def test_bought_cargo_cannot_be_made_to_grow(crew):
    vessel = crew.party_ship(ship())
    hand_out(crew, vessel, loot="Luxuries")
    edit = f"cargo?entry={held(vessel).manifest[0].id}"
    assert "under Pack" in crew.player.refused(at(vessel), edit, name="Luxuries", tons=90)


def test_a_character_made_to_overspend_cannot_enrich_another(crew, armed):
    crew.player.do(at(armed), "item", name="Crown", cost=100_000)
    action = f"give?{on(armed, 'Crown')}&to={crew.sheet.pk}"
    assert "owes 99,945 credits" in crew.player.refused(page(armed), action)


def test_no_restore_or_undo_takes_back_a_trade(crew, armed):
    crew.player.do(at(armed), "details", name="Renamed")
    hand_out(crew, armed, money=500)
    give(crew.player, armed, "Pistol", crew.other)
    assert "stay as play has left them" in text(undo(crew.player, armed))
    assert held(armed).name == "Ines"
    for person in (crew.player, crew.gm):
        for sheet in (armed, crew.other):
            person.attempt(at(sheet, "history/"), "restore?revision=1")
    assert (has(armed), money(armed)) == (["Bulletproof vest"], 555)
    assert (has(crew.other), money(crew.other)) == (["Pistol"], 0)


def test_rolling_again_leaves_what_is_in_play(crew, armed):
    hand_out(crew, armed, loot="Key", money=5)
    before = has(armed)
    for person in (crew.player, crew.gm):
        person.do(at(armed), "roll_again")
        assert "cannot choose" in person.refused(at(armed), "choose_for_me?part=gear")
    assert (has(armed), money(armed)) == (before, 60) and held(armed).name != "Ines"


def test_the_log_says_how_much_a_character_arrives_with(crew, armed):
    assert "Credits 55" in str(crew.last_entry())


def test_a_player_cannot_restore_what_the_gm_took_off_the_sheet(crew, armed):
    hand_out(crew, armed, loot="Key")
    before = fresh(armed).revision
    crew.gm.do(at(armed), "remove_entry?entry=gun")
    crew.player.do(at(armed, "history/"), f"restore?revision={before}")
    assert "Pistol" not in has(armed)
    crew.gm.do(at(armed, "history/"), f"restore?revision={before}")
    assert "Pistol" in has(armed) and money(armed) == 55


def test_riches_from_before_the_campaign_cannot_be_restored_in_it(crew):
    sheet = crew.player.own(spacer(starting_credits=900_000))
    crew.player.do(at(sheet), "roll_credits", roll=10)
    crew.player.do(crew.at(), f"bring?sheet={sheet.pk}")
    assert "only the GM" in crew.player.refused(at(sheet, "history/"), "restore?revision=1")


def test_history_names_the_thing_and_the_balance(me):
    sheet = me.own(billy(dollars=20))
    me.do(page(sheet), f"buy?{ware(sheet, 'Spear')}")
    assert fresh(sheet).revisions.latest("number").summary.splitlines() == [
        "In play",
        "$20 → $17",
        "Added weapon “Spear”",
    ]
