"""Undo, the record of dice, and the words of a sheet's history."""

import io

from PIL import Image

from sheets.models.sheets import PORTRAITS_KEPT
from tests.cast import at, fresh, text, upload
from tests.examples import billy, hero, ship, spacer


def said(sheet):
    return fresh(sheet).revisions.latest("number").summary


def dice(cast):
    sheet = fresh(cast.sheet)
    return sheet.provenance.summary(sheet.playable)


def test_undo_takes_back_what_was_typed_just_before_it(me):
    sheet = me.own(hero())
    me.do(at(sheet), "details", name="Wren")
    me.submit(me.get(at(sheet, "build/details/")), "undo", {"details-race": "Elf"})
    assert (fresh(sheet).document.name, fresh(sheet).document.race) == ("Wren", "")


def test_undo_passes_by_a_change_of_house_rules(cast):
    cast.player.do(at(cast.sheet), "details", race="Elf")
    page = cast.player.get(at(cast.sheet))
    cast.gm.do(cast.at("rules/"), "table_rules", free_hit="attack")
    assert said(cast.sheet).endswith("at once → An ordinary extra attack")
    cast.player.submit(page, "undo")
    assert (cast.document.race, cast.document.rules.free_hit) == ("", "attack")


def test_undo_never_takes_back_an_edit_of_anothers_that_was_not_seen(cast):
    cast.player.do(at(cast.sheet), "details", race="Elf")
    page = cast.player.get(at(cast.sheet))
    cast.gm.do(at(cast.sheet), "details", occupation="Sexton")
    assert "Morgan has just changed this sheet" in text(cast.player.submit(page, "undo"))
    assert cast.document.occupation == "Sexton"


def test_only_rerolls_count_as_rerolls(cast):
    entry = cast.add_power()
    assert "reroll" not in dice(cast) + cast.gm.read(cast.at()) + cast.gm.read(
        at(cast.sheet, "sheet.html")
    )
    cast.player.do(at(cast.sheet), f"remove_entry?entry={entry}")
    cast.add_power()
    assert "reroll" not in dice(cast)
    for _ in range(2):
        cast.player.do(at(cast.sheet), "roll_score?slot=magic")
    assert dice(cast).endswith("; 1 reroll")


def test_a_new_power_has_its_own_thread_and_a_kept_rating_is_explained(cast):
    cast.gm.do(cast.at("rules/"), "table_rules", rerolls="0")
    old = cast.add_power(rating="1 2")
    cast.decide(old, "declined", "Never")
    with_old = fresh(cast.sheet).revision
    cast.player.do(at(cast.sheet), f"remove_entry?entry={old}")
    answer = cast.player.tap(at(cast.sheet, "build/powers/"), "power", name="Flight", rating="6 6")
    assert "Its rating is 3, as rolled for a power that was removed" in text(answer)
    assert "what you typed was not used" in text(answer) and "Never" not in text(answer)
    assert cast.status(cast.document.powers[0].id) == "pending" and "reroll" not in dice(cast)

    # With the first back on the sheet, its roll is not to be had twice.
    cast.player.do(at(cast.sheet, "history/"), f"restore?revision={with_old}")
    cast.add_power("Gills", rating="4 4")
    assert [each.rating for each in cast.document.powers] == [3, 8]


def test_taking_over_a_roll_takes_over_its_rerolls_too(cast):
    cast.gm.do(cast.at("rules/"), "table_rules", rerolls="1", typed="dice")
    url = at(cast.sheet)

    def replace(entry):
        cast.player.do(url, f"remove_entry?entry={entry}")
        return cast.add_power(rating="6 6")

    second = replace(cast.add_power(rating="1 2"))
    cast.player.do(url, f"power?entry={second}", rating="2 2")
    third = replace(second)
    assert cast.document.powers[0].rating == 4 and dice(cast).endswith("1 reroll")
    assert "No rerolls are left" in cast.player.refused(url, f"power?entry={third}", rating="6 6")
    cast.add_power("Gills", rating="5 5")
    assert [each.rating for each in cast.document.powers] == [4, 10]


def test_undo_asks_before_it_passes_by_experience_that_the_gm_has_just_typed(cast):
    cast.player.do(at(cast.sheet), "details", race="Elf")
    page = cast.gm.get(at(cast.sheet, "build/advancement/"))
    asked = cast.gm.submit(page, "undo", {"experience-xp": "50"}, htmx=True)
    assert "Undo leaves experience points alone" in text(asked)
    assert (cast.document.race, cast.document.xp) == ("Elf", 50)


def test_undo_passes_by_a_revision_that_leaves_nothing_to_take_back(cast):
    cast.player.do(at(cast.sheet), "details", race="Elf")
    cast.gm.do(cast.at("rules/"), "table_rules", free_hit="attack")
    sheet = fresh(cast.sheet)
    sheet.set(undo_to=sheet.revision - 1)  # as release 1.0 left it
    cast.player.do(at(sheet), f"undo?seen={sheet.revision}")
    assert cast.document.race == ""


def test_history_uses_the_screens_words(me):
    sheet = me.own(billy(weapons=[{"id": "w", "name": "Sword"}]))
    for fields, words in (
        ({"skill": "fencing"}, "Sword: Used with the skill: Fencing"),
        (
            {"skill": "", "counts_as": "axe"},
            "Renamed “Sword” to “Axe”\nSword: Counts as: Sword → Axe\n"
            "Sword: Used with the skill: Fencing → none",
        ),
    ):
        me.do(at(sheet), "weapon?entry=w", **fields)
        assert said(sheet) == words

    sheet = me.own(spacer(adventures=3))
    for action, fields, words in (
        ("raise_attack?level=1&attack=close", {}, "Level 1: +1 to Close Quarters attacks"),
        ("raise_hit_points?level=2", {"roll": 5}, "Level 2: +5 hit points, rolling 5"),
        ("take_back_level?level=2", {}, "Took back level 2’s point (+5 hit points, rolling 5)"),
        ("outfit", {"armour": "combat_suit"}, "Armour: No armour → Combat suit"),
    ):
        assert words in text(me.tap(at(sheet), action, **fields)) and said(sheet) == words

    sheet = me.own(
        ship(weapons=[{"id": "g", "name": "Lance"}], stations=[{"id": "d", "name": "Dee"}])
    )
    me.do(at(sheet), "station?entry=d", weapon="g")
    assert said(sheet) == "Dee: Post: Crew → Gunner\nDee: Weapon: Lance"
    me.do(at(sheet), "commission")
    assert said(sheet) == "Commissioned"
    me.do(at(sheet, "history/"), "restore?revision=1")
    assert (
        said(sheet)
        == "Restored revision 1\nSent back to the yard\nDee: Post: Gunner → Crew\nDee: Weapon: Lance → none"
    )


def test_only_the_latest_portraits_are_kept_and_a_restore_says_so(me):
    sheet = me.create()
    for shade in range(50):
        Image.new("RGB", (8, 8), (shade * 5, 0, 0)).save(picture := io.BytesIO(), "PNG")
        me.do(at(sheet), "portrait", picture=upload(picture.getvalue()))
    latest = fresh(sheet).portrait()
    assert sheet.portraits.count() == PORTRAITS_KEPT
    me.do(at(sheet, "history/"), "restore?revision=2")
    assert (
        "its portrait, which is no longer kept" in said(sheet) and fresh(sheet).portrait() == latest
    )
    me.do(at(sheet, "history/"), "restore?revision=45")
    assert fresh(sheet).portrait() not in (b"", latest)


def test_a_table_does_not_vouch_for_a_revision_from_an_earlier_stay(cast):
    def set_strength(score):
        cast.gm.do(at(cast.sheet, "build/attributes/"), "scores", strength=score)
        return fresh(cast.sheet).revision

    strong, _ = set_strength(12), set_strength(5)
    fresh(cast.campaign).set_table(cast.campaign.table.edit(typed="nothing"))
    for action in ("withdraw", "bring"):
        cast.player.do(cast.at(), f"{action}?sheet={cast.sheet.pk}")
    history = at(cast.sheet, "history/")
    (restore,) = (b for b in cast.player.buttons(history, "restore") if b.endswith(f"={strong}"))
    cast.player.refused(history, restore)
    assert cast.document.attributes.strength == 5


def test_a_change_to_right_to_left_text_still_reads_from_old_to_new(me):
    sheet = me.own(hero())
    me.do(at(sheet), "details", race="גמד")
    me.do(at(sheet), "details", race="ענק")
    assert said(sheet) == "Race: \u2068גמד\u2069 → \u2068ענק\u2069"
