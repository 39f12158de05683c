"""The stash, purses and ledger outlast an export, and the end of a campaign."""

import json

from sheets.models import Campaign
from tests.cast import at, upload
from tests.examples import ship
from tests.things.trading import give, hand_out, has, money, page, ware


def test_a_campaign_file_carries_the_stash_and_trades_that_can_still_be_undone(crew, me):
    hand_out(crew, crew.campaign, loot="Rifle", money=300)
    hand_out(crew, crew.campaign, loot="Ore", amount=2.5)
    give(crew.player, crew.campaign, "Rifle", crew.sheet)
    crew.player.do(page(crew.sheet), f"buy?{ware(crew.sheet, 'Pistol')}&haggle=1", roll=1)
    me.do("/sheets/", "import", uploads=upload(crew.gm.get(crew.at("campaign.json")).content))
    copy = Campaign.objects.exclude(pk=crew.campaign.pk).get()
    wren = copy.sheets.at_the_table()[0]
    assert (has(copy), money(copy), has(wren)) == (["Ore, 2.5 tons"], 300, ["Rifle"])
    assert not wren.is_being_made and wren.deals.deals[0].price == 22
    me.submit(me.get(page(wren)), "undo_entry")
    assert (has(copy), has(wren), has(crew.sheet)) == (["Ore, 2.5 tons", "Rifle"], [], ["Rifle"])


def test_a_stash_from_another_game_is_refused(cast, me):
    file = json.loads(cast.gm.get(cast.at("campaign.json")).content)
    file["stash"] = {"contents": [{"kind": "scifi_cargo", "name": "Ore"}]}
    answer = me.attempt("/sheets/", "import", uploads=upload(json.dumps(file)))
    assert "stash: contents: Ore is not of the campaign’s game" in answer.text


def test_closing_a_campaign_leaves_the_stash_with_the_gm(crew):
    hand_out(crew, crew.campaign, loot="Combat suit", money=300)
    hand_out(crew, crew.campaign, loot="Ore", amount=400)
    crew.gm.do(crew.at("people/"), "close_campaign", sure="on")
    kept = crew.gm.user.sheets.order_by("created")
    assert [(str(each), has(each), money(each)) for each in kept] == [
        ("The stash of Low Marrow", ["Combat suit"], 300),
        ("The stash of Low Marrow", ["Ore, 400 tons"], 0),
    ]


def test_a_sheet_file_keeps_its_balance(crew, me):
    vessel = crew.npc(ship(), "open")
    for sheet in (crew.sheet, vessel):
        hand_out(crew, sheet, loot="Ore" if sheet == vessel else "Rifle", money=40)
        me.do("/sheets/", "import", uploads=upload(crew.gm.get(at(sheet, "sheet.json")).content))
        copy = me.user.sheets.latest("created")
        assert (has(copy), money(copy)) == (has(sheet), 40)
