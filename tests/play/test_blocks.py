"""In Basic, an attack that is on target waits for its player's own block."""

import json

import pytest

from tests.cast import Person, at, fresh, text, upload
from tests.examples import zombie


@pytest.fixture
def ghoul(cast):
    foe = cast.npc(
        zombie(name="Ghoul", weapons=[{"id": "w", "name": "SECRET claw", "damage": "4"}]), "name"
    )
    cast.start_fight(foe)
    return foe


def block(cast):
    (action,) = cast.player.buttons(cast.play, "roll_prompt")
    return action


def test_a_block_waits_on_every_page_and_is_rolled_once(cast, ghoul):
    entry = cast.attack(ghoul, cast.sheet, "w", roll="7")
    for url in (cast.play, at(cast.sheet), cast.at(), cast.at("log/")):
        page = cast.player.read(url)
        assert page.startswith("● Block!") and "Ghoul attacks you" in page and "SECRET" not in page
        assert "Block with Strength: 10 or under" in page and "91.7%" in page
    action = block(cast)
    assert cast.document.damage == 0 and not cast.fellow.buttons(cast.at(), "roll_prompt")
    assert "rolled already" in cast.fellow.refused(cast.at(), action, roll="12")
    assert "cannot show 9" in cast.player.refused(cast.at(), action, roll="9 1")
    assert "Ghoul hits Wren for 4" in text(cast.player.tap(cast.at(), action, roll="11"))
    for person in (cast.player, cast.gm):
        assert "rolled already" in person.refused(cast.at(), action, roll="12")
    assert cast.document.damage == 4 and cast.last_entry() == entry
    cast.gm.do(cast.at("log/"), f"undo_entry?entry={entry.pk}")
    assert cast.document.damage == 0


def test_the_logs_line_says_which_reason_is_the_blocks(cast, ghoul):
    cast.attack(ghoul, cast.sheet, roll="6", block="11")
    assert "6 is at or under 7 · not blocked: 11 is over 10" in cast.gm.read(cast.at("log/"))


def test_the_attackers_real_damage_dice_are_kept_for_after_the_block(cast, ghoul):
    cast.attack(ghoul, cast.sheet, roll="7", damage="6")
    cast.player.do(cast.play, block(cast), roll="12")
    assert cast.document.damage == 3


@pytest.mark.parametrize("way", ["natural 2", "typed", "house rule", "secret", "unseen"])
def test_when_nothing_waits(cast, ghoul, way):
    if way == "house rule":
        cast.gm.do(cast.at("rules/"), "table_rules", blocks="attack")
    if way == "unseen":
        cast.gm.do(cast.at("fight/"), f"reveal?sheet={ghoul.pk}&visibility=unseen")
    dice = {"natural 2": {"roll": "2"}, "typed": {"roll": "7", "block": "5"}}.get(
        way, {"roll": "7"}
    )
    screen = {"in_secret-secret": "on"} if way == "secret" else {}
    entry = cast.attack(ghoul, cast.sheet, screen=screen, **dice)
    assert len(entry.result.steps) > 1 and not cast.campaign.prompts.exists()


def test_a_waiting_block_holds_nothing_up_and_the_gm_can_roll_it(cast, ghoul):
    fight = cast.at("fight/")
    first, second = (cast.attack(ghoul, each, roll="7") for each in (cast.sheet, cast.other))
    cast.advance("round")
    cast.gm.do(fight, cast.gm.buttons(fight, "roll_prompt")[0], roll="3")
    assert "Wren blocks Ghoul" in cast.player.read(cast.play) and fresh(second).result.waiting
    cast.gm.submit(cast.gm.get(fight), "roll_blocks")
    assert not (fresh(first).result.waiting or fresh(second).result.waiting)


def test_undoing_or_overruling_the_attack_takes_its_block_away(cast, ghoul):
    entry, log = cast.attack(ghoul, cast.sheet, roll="7"), cast.at("log/")
    action = block(cast)
    cast.gm.do(log, f"undo_entry?entry={entry.pk}")
    assert "called off" in cast.player.refused(log, action)
    cast.gm.do(log, f"redo_entry?entry={entry.pk}")
    assert block(cast) == action
    cast.gm.do(log, f"overrule?entry={entry.pk}", ruling="It slips")
    assert not cast.player.buttons(log, "roll_prompt")


def test_the_end_of_the_fight_rolls_what_is_left(cast, ghoul):
    entry = cast.attack(ghoul, cast.sheet, "w", roll="7")
    cast.hurt(cast.sheet, 23)
    assert "Take the blow" in cast.player.read(cast.play)
    cast.gm.do(cast.at("fight/"), "end_fight")
    assert cast.document.damage == 27 and not fresh(entry).result.waiting


def test_either_side_may_leave_the_table_while_a_block_waits(cast, ghoul):
    for each in (cast.sheet, cast.other):
        cast.attack(ghoul, each, "w", roll="7")
    cast.gm.do(cast.at(), f"withdraw?sheet={ghoul.pk}")
    cast.fellow.do(cast.at(), f"withdraw?sheet={cast.other.pk}")
    assert "1 block to come" in cast.gm.read(cast.at("fight/"))
    cast.player.do(cast.play, block(cast), roll="12")
    assert cast.document.damage == 4 and not cast.campaign.prompts.exists()
    assert "waiting for the block" not in cast.player.read(cast.at("log/"))


def test_a_free_attack_waits_for_the_block_of_the_player_who_fumbled(cast, ghoul):
    cast.gm.do(cast.at("rules/"), "table_rules", free_hit="attack")
    cast.attack(cast.sheet, ghoul, roll="12", free_roll="6")
    cast.player.do(cast.play, block(cast), roll="11")
    assert (cast.document.damage, fresh(ghoul).document.damage) == (4, 0)


def test_a_campaign_file_keeps_blocks_conditions_and_groups(cast, ghoul):
    fight = cast.at("fight/")
    cast.gm.do(fight, "add_condition", name="Wet", screen={"picked": [cast.sheet.pk, ghoul.pk]})
    cast.attack(ghoul, cast.sheet, "w", roll="7")
    gm = Person()
    gm.do("/sheets/", "import", uploads=upload(cast.gm.get(cast.at("campaign.json")).content))
    copy = gm.user.seats.get().campaign
    fight = at(copy, "fight/")
    gm.do(fight, gm.buttons(fight, "roll_prompt")[0], roll="12")
    assert [each.document.damage for each in copy.sheets.at_the_table()] == [4, 0, 0]
    assert sum(len(each.conditions.items) for each in copy.sheets.all()) == 2
    gm.do(fight, f"undo_entry?entry={copy.log.exclude(parent=None)[0].parent_id}")
    assert not any(each.conditions.items for each in copy.sheets.all())


def test_a_campaign_file_that_could_not_be_played_is_refused(cast, crew, ghoul, me):
    cast.attack(ghoul, cast.sheet, roll="7")
    basic, scifi = (each.gm.get(each.at("campaign.json")).json() for each in (cast, crew))
    twice = basic["encounter"] | {"fighters": basic["encounter"]["fighters"] * 2}
    for data, cause in (
        (scifi | {"log": basic["log"]}, "waits for a block of another game"),
        (basic | {"encounter": twice}, "a fighter is listed twice"),
        (basic | {"log": [basic["log"][0] | {"parent": 0}]}, "must be an earlier entry"),
    ):
        assert cause in text(me.attempt("/sheets/", "import", uploads=upload(json.dumps(data))))
