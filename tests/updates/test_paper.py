"""Back from paper: one form for what an evening with pencils changed."""

import json

import pytest

from tests.cast import Person, at, fresh, text, upload
from tests.codes import scan_pdf
from tests.examples import billy, ship, spacer
from tests.things.trading import has, money

ACTION = "back_from_paper"
EQUIPPED = billy(
    name="Kit",
    dollars=50,
    weapons=[{"id": "gun", "name": "Modern pistol"}, {"id": "axe", "name": "Axe"}],
    equipment=[
        {"id": "oil", "name": "Oil", "quantity": 3, "cost": 2},
        {"id": "pen", "name": "Pencil"},
    ],
)


@pytest.fixture
def kit(cast):
    return cast.player.bring(cast.campaign, EQUIPPED)


def back(person, sheet, typed):
    """The whole form, as a browser sends it."""
    typed = {f"{ACTION}-{name}": value for name, value in typed.items()}
    return person.submit(person.get(at(sheet, "paper/")), ACTION, typed)


def test_the_printed_code_leads_its_owner_to_the_form_and_a_fellow_player_to_the_sheet(cast):
    code = scan_pdf(cast.player.get(at(cast.sheet, "sheet.pdf")).content)
    assert "Back from paper" in cast.player.read(code)
    assert cast.fellow.get(code).url == at(cast.sheet)
    assert f"/sign-in/?next={at(cast.sheet, 'paper/')}" in Person().get(code).text
    assert "Put in what changed" in cast.player.read(at(cast.sheet))  # for codes printed earlier


def test_losses_take_effect_at_once_and_each_can_be_undone(cast, kit):
    start = cast.last_entry().pk
    typed = {"left.damage": "−1", "left.gun.spent": "2", "money": "$20", "has.oil": "1"}
    assert back(cast.player, kit, typed | {"has.axe": "", "notes": "Owes Odo."}).url == at(kit)
    now = fresh(kit).document
    assert (now.current, now.state, now.weapons[0].left) == (-1, "Out of action", 2)
    assert (now.balance, has(kit), now.notes) == (
        20,
        ["Modern pistol", "Oil", "Pencil"],
        "Owes Odo.",
    )
    said = "Updated: Money, Private notes, Axe, Oil, Modern pistol shots and Hit points."
    log = cast.fellow.read(cast.at("log/"))
    assert (
        said in cast.player.read(at(kit)) and "Modern pistol shots 2" in log and "Owes" not in log
    )
    for entry in cast.campaign.log.filter(pk__gt=start).order_by("-id"):
        cast.player.do(at(kit, "play/"), f"undo_entry?entry={entry.pk}")
    assert fresh(kit).document == EQUIPPED.edit(notes="Owes Odo.")


def test_an_untouched_form_changes_nothing_even_if_the_sheet_has_moved_on(cast, kit):
    page = cast.player.get(at(kit, "paper/"))
    cast.hurt(kit, 4)
    latest = cast.last_entry()
    assert cast.player.submit(page, ACTION).status_code == 302
    assert fresh(kit).document.damage == 4 and cast.last_entry() == latest


def test_a_figure_that_was_changed_elsewhere_is_not_overwritten_unasked(cast, kit):
    page = cast.player.get(at(kit, "paper/"))
    cast.hurt(kit, 4)
    typed = {f"{ACTION}-left.damage": 10, f"{ACTION}-found": "Rope"}
    assert "Changed elsewhere to “19”" in text(cast.player.submit(page, ACTION, typed))
    assert fresh(kit).document == EQUIPPED.edit(damage=4)


@pytest.mark.parametrize(
    ("name", "value", "cause"),
    [
        ("left.damage", "24", "at most 23"),
        ("left.gun.spent", "-1", "from 0 to 6"),
        ("money", "lots", "whole number"),
        ("has.oil", "1.5", "whole number"),
        ("found", "Rope x0", "from 1 to 9,999"),
        ("found", "Axe x99", "does not stack"),
    ],
)
def test_a_mistake_is_named_and_nothing_is_saved_or_lost(cast, kit, name, value, cause):
    response = back(cast.player, kit, {"left.damage": "5", "notes": "Long story", name: value})
    assert response.status_code == 422 and cause in text(response) and "Long story" in response.text
    assert fresh(kit).document == EQUIPPED


def test_money_and_priced_things_wait_for_the_gm_and_the_rest_does_not(cast, kit):
    back(cast.player, kit, {"money": "80", "has.oil": "5", "found": "sword\npencil ×2\nA map"})
    assert (money(kit), has(kit)) == (50, ["A map", "Axe", "Modern pistol", "Oil ×3", "Pencil ×3"])
    assert "Kit asks the GM for $30, Sword and Oil ×2" in cast.gm.read(cast.at())
    assert not cast.player.buttons(at(kit, "pack/"), "grant_claim")
    assert not cast.fellow.buttons(cast.at("stash/"), "_claim")

    (grant,) = cast.gm.buttons(cast.at("stash/"), "grant_claim")
    assert cast.player.attempt(cast.at("stash/"), grant).status_code == 403
    cast.gm.do(cast.at("stash/"), grant)
    assert money(kit) == 80 and {"Sword", "Oil ×5"} < set(has(kit))
    assert "is settled" in cast.gm.refused(cast.at("stash/"), grant)


def test_counting_again_replaces_the_claim_and_the_gm_grants_only_what_was_shown(cast, kit):
    back(cast.player, kit, {"money": "80", "has.oil": "5", "found": "Sword"})
    (stale,) = cast.gm.buttons(cast.at("stash/"), "grant_claim")
    back(cast.player, kit, {"money": "9,000", "has.oil": "4", "found": "sword"})
    assert cast.seat(cast.gm).prompts.count() == 1 and "Stash 1 waiting" in cast.gm.read(cast.at())
    assert "has changed" in cast.gm.refused(cast.at("stash/"), stale)
    assert "Kit asks for $8,950, Sword and Oil. The things are worth $" in cast.gm.read(
        cast.at("stash/")
    )
    cast.gm.do(cast.at("stash/"), *cast.gm.buttons(cast.at("stash/"), "drop_claim"))
    assert "Kit does not get $8,950" in cast.player.read(at(kit))
    assert fresh(kit).document == EQUIPPED and fresh(kit).claim.is_empty
    assert "asks the GM" not in cast.gm.read(cast.at("people/"))


def test_a_claim_is_in_the_campaigns_file_and_ends_when_the_sheet_leaves(cast, kit):
    back(cast.player, kit, {"money": "80", "found": "Sword"})
    exported, other = cast.gm.get(cast.at("campaign.json")).content, Person()
    other.do("/sheets/", "import", uploads=upload(exported))
    assert "asks for $30 and Sword" in other.read(at(other.user.seats.get().campaign, "stash/"))
    spoilt = json.loads(exported)
    spoilt["sheets"][-1]["claim"]["money"] = -1
    assert "must be at least 0" in text(
        other.do("/sheets/", "import", uploads=upload(json.dumps(spoilt)))
    )
    cast.player.do(cast.at(), f"withdraw?sheet={kit.pk}")
    assert fresh(kit).claim.is_empty


def test_a_gm_or_an_owner_with_no_campaign_asks_nobody(cast, kit):
    for person, sheet in ((cast.gm, kit), (cast.outsider, cast.outsider.own(EQUIPPED))):
        back(person, sheet, {"money": "80", "found": "Sword", "experience": "120"})
        assert (money(sheet), fresh(sheet).document.level) == (80, 2) and "Sword" in has(sheet)


def test_experience_is_not_a_players_to_give(cast, kit):
    back(cast.player, kit, {"experience": "500"})
    assert fresh(kit).document.xp == 0


def test_lost_starting_gear_is_not_refunded(crew):
    gear = spacer("Kit", starting_credits=100, equipment=[{"id": "k", "name": "Kit", "cost": 40}])
    sheet = crew.player.bring(crew.campaign, gear)
    back(crew.player, sheet, {"has.k": ""})
    assert (money(sheet), has(sheet)) == (60, [])


def test_a_player_wears_shields_down_and_only_the_gm_restores_them(crew):
    cargo = [{"id": "ore", "name": "Ore", "tons": 2.5}]
    vessel = crew.player.bring(crew.campaign, ship(shields=True, manifest=cargo))
    back(crew.player, vessel, {"left.absorbed": "7", "left.damage": "41", "has.ore": "0.2 tons"})
    assert fresh(vessel).document.stocks() == {"damage": 41, "absorbed": 7}
    assert has(vessel) == ["Ore, 0.2 tons"]
    assert "only the GM can restore" in text(back(crew.player, vessel, {"left.absorbed": "9"}))
    back(crew.gm, vessel, {"left.absorbed": "9"})
    assert fresh(vessel).document.stocks()["absorbed"] == 9


def test_the_partys_vessel_is_for_the_gm_and_a_player_is_told_so(crew):
    url = at(crew.party_ship(ship()), "paper/")
    assert "The GM puts in what changed" in text(crew.player.get(url, follow=True))
    assert "Hull" in crew.gm.read(url) and "Money" not in crew.gm.read(url)


def test_the_log_names_no_weapon_that_the_other_players_do_not_know_of(cast):
    zapper = {"id": "z", "name": "Zapper", "damage": "2d6", "use": "aimed", "ranges": [1, 2, 3]}
    sheet = cast.player.bring(cast.campaign, billy(weapons=[zapper | {"shots": 5}]))
    back(cast.player, sheet, {"left.z.spent": 1})
    log = cast.fellow.read(cast.at("log/"))
    assert "Shots 1" in log and "Zapper" not in log
    assert (
        "Zapper" not in cast.player.read(at(sheet)).partition("Your turn")[2].partition("Story")[0]
    )
