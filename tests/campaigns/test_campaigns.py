import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from sheets.hosting import housekeeping
from sheets.models import Campaign
from sheets.web import dice
from tests.cast import at, fresh, seen
from tests.examples import billy, power, roller, ship, zombie


def test_a_revoked_invitation_says_so(cast, me):
    link = f"/join/{cast.campaign.invitation}/"
    cast.gm.do(cast.at("people/"), "revoke_invitation")
    assert (
        "revoked" in me.attempt(link, "join", name="Late").text and cast.campaign.seats.count() == 3
    )


def test_a_removed_player_keeps_their_character_and_cannot_walk_back_in(cast):
    cast.gm.do(cast.at("people/"), f"remove_seat?seat={cast.seat(cast.player).pk}")
    assert "Wren" in cast.player.read(at(cast.sheet))
    assert cast.gm.get(at(cast.sheet)).status_code == 404
    assert cast.player.get(f"/join/{cast.campaign.invitation}/").status_code == 404


def test_co_gms_and_handing_over(cast):
    assert "needs a GM" in cast.gm.refused(cast.at("people/"), "leave")
    cast.gm.do(cast.at("people/"), f"promote?seat={cast.seat(cast.fellow).pk}")
    cast.gm.do(cast.at("people/"), f"hand_over?seat={cast.seat(cast.player).pk}")
    assert [
        each.get(cast.at("screen/")).status_code for each in (cast.gm, cast.player, cast.fellow)
    ] == [403, 200, 200]


def test_a_character_is_in_one_campaign_at_a_time(cast):
    assert "no other campaign" in cast.player.refused(cast.at(), f"bring?sheet={cast.sheet.pk}")


def test_experience_and_then_attributes_are_the_gms_even_by_restoring(cast):
    url = at(cast.sheet)
    assert "only the GM" in cast.player.refused(url, "experience", xp=500)
    cast.player.do(url, "scores", strength="3")
    cast.gm.do(cast.at(), f"set_in_play?sheet={cast.sheet.pk}&on=on")
    for page, action in (
        ("", "roll_score?slot=strength"),
        ("", f"undo?seen={fresh(cast.sheet).revision}"),
        ("history/", "restore?revision=1"),
    ):
        assert "only the GM" in cast.player.refused(url + page, action)
    cast.gm.do(url, "scores", strength="12")
    assert "Strength 3 → 12 Morgan" in cast.gm.read(cast.at("screen/"))


def test_creation_rules_bind_players_note_misfits_and_destroy_nothing(cast, monkeypatch):
    seeded = roller()  # seeded, so that the reroll differs and there is something to undo
    monkeypatch.setattr(dice, "roller", lambda typed=None: seeded)
    url = at(cast.sheet)
    cast.add_power()
    cast.gm.do(
        cast.at("rules/"), "table_rules", typed="nothing", rerolls="1", powers="0", method="3d6"
    )
    assert "rolled here" in cast.player.refused(url, "scores", strength="6 6 6")
    assert "those dice" in cast.player.refused(url, "roll_scores?dice=2d6")
    assert "order rolled" in cast.player.refused(f"{url}?edit=strength", "swap_score?slot=magic")
    assert "limit is 0" in cast.player.refused(url, "power", name="More")
    for _ in range(2):
        cast.player.do(url, "roll_score?slot=strength")
    cast.player.do(url, f"undo?seen={fresh(cast.sheet).revision}")
    assert "No rerolls" in cast.player.refused(url, "roll_score?slot=strength")
    misfits = cast.gm.read(cast.at("rules/"))
    assert (
        "Powers: 1, over the limit of 0" in misfits
        and "imported" in misfits
        and len(cast.document.powers) == 1
    )


def test_house_rules_reach_sheets_and_stay_when_they_leave(crew):
    crew.player.do(at(crew.sheet), "scores", dexterity="18")
    crew.gm.do(crew.at("rules/"), "table_rules", defence="flat")
    assert crew.document.defence == 10 and "10 + armour" in crew.player.read(
        crew.at("table.html?layout=summary")
    )
    assert "the GM sets" in crew.player.refused(at(crew.sheet), "house_rules", defence="reflex")
    crew.player.do(crew.at("people/"), "leave")
    assert crew.document.defence == 10
    crew.player.do(at(crew.sheet), "house_rules", defence="reflex")
    assert crew.document.defence == 13


def test_ending_an_adventure_leads_to_the_new_spell_and_can_be_undone(cast):
    cast.gm.do(at(cast.sheet), "experience", xp=95)
    cast.gm.do(at(cast.sheet), "scores", magic="10", smarts="0")
    action, fields = cast.end_adventure({cast.sheet: {"roll": "3 4", "ideas": 2, "discretion": 1}})
    cast.gm.do(cast.at("adventures/"), action, **fields)
    assert (cast.document.xp, fresh(cast.other).document.xp) == (105, 0)
    assert "Choose 1 more spell" in cast.player.read(
        cast.at()
    ) and "Wren reached level 2" in cast.player.read(cast.at("adventures/1/"))
    assert "already ended" in cast.gm.refused(
        cast.at("adventures/"), "end_adventure?number=1", **fields
    )
    award = cast.last_entry().pk
    assert "only the GM" in cast.player.refused(cast.at("log/"), f"undo_entry?entry={award}")
    cast.gm.do(cast.at("adventures/"), f"undo_entry?entry={award}")
    assert (cast.document.xp, fresh(cast.campaign).adventure) == (95, 1)


@pytest.mark.parametrize(("rule", "level"), [("adventures", 1), ("experience", 2)])
def test_a_scifi_adventure_ends_by_either_rule(crew, rule, level):
    crew.gm.do(crew.at("rules/"), "table_rules", advancement=rule)
    crew.reward({crew.sheet: {"xp": 2000}})
    assert crew.document.level == level and "Spend level 1’s point" in crew.player.read(crew.at())


def test_closing_a_campaign_loses_no_sheet(crew):
    vessel = crew.party_ship(ship(notes="Cursed"))
    crew.gm.do(crew.at("people/"), "close_campaign", sure="on")
    housekeeping.clear()
    assert not Campaign.objects.exists()
    assert sorted((str(s), s.document.notes) for s in crew.player.user.sheets.all()) == [
        ("Long Odds", ""),
        ("Wren", ""),
    ]
    assert crew.gm.user.sheets.get(pk=vessel.pk).document.notes == "Cursed"


def test_a_printout_goes_out_of_date_by_build_and_approval_but_not_damage(cast):
    def current():
        return "Printout current" in cast.player.read(cast.at())

    entry = cast.add_power()
    cast.player.get(at(cast.sheet, "sheet.pdf"))
    cast.player.do(at(cast.sheet, "play/"), "hit_points", amount=2)
    assert current()
    cast.decide(entry)
    assert not current()


def test_the_number_of_queries_does_not_grow_with_the_contents(cast):
    def queries():
        counts = []
        for url in (
            at(cast.sheet),
            at(cast.sheet, "play/"),
            *map(cast.at, ("", "inbox/", "fight/", "log/", "screen/")),
        ):
            with CaptureQueriesContext(connection) as captured:
                cast.gm.read(url)
            counts.append(len(captured))
        return counts

    cast.gm.do(cast.at("fight/"), "enlist_party")
    cast.gm.do(cast.at("fight/"), "ask", what="Smarts")
    cast.attack(cast.sheet, cast.other, roll="7")
    before = queries()
    for number in range(5):
        cast.add_power(f"Power {number}")
        cast.fellow.bring(cast.campaign, billy(powers=[power()]))
        cast.gm.do(cast.at("fight/"), f"enlist?sheet={cast.npc(zombie()).pk}")
        cast.player.do(at(cast.sheet, "play/"), "hit_points")
        cast.attack(cast.sheet, cast.other, roll="7")
        cast.gm.do(cast.at("fight/"), "ask", what="Smarts")
    assert queries() == before


def test_a_removed_co_gm_cannot_use_a_seat_link_that_they_made(cast):
    fellow, gm = cast.seat(cast.fellow), cast.seat(cast.gm)
    cast.gm.do(cast.at("people/"), f"promote?seat={fellow.pk}")
    cast.fellow.do(cast.at("people/"), f"make_seat_link?seat={gm.pk}")
    link = f"/join/{fresh(gm).invitation}/"
    cast.gm.do(cast.at("people/"), f"remove_seat?seat={fellow.pk}")
    assert cast.fellow.attempt(link, "join").status_code == 404


def test_an_award_neither_blocks_a_players_undo_nor_goes_with_it(cast):
    cast.player.do(at(cast.sheet), "details", race="Elf")
    cast.reward({cast.sheet: {"roll": "7"}})
    cast.player.do(at(cast.sheet), f"undo?seen={fresh(cast.sheet).revision}")
    assert (cast.document.race, cast.document.xp) == ("", 7)


def test_creation_rules_cannot_be_got_round(cast):
    url = at(cast.sheet)
    cast.gm.do(url, "scores", strength="12")
    cast.player.do(cast.at(), f"withdraw?sheet={cast.sheet.pk}")
    cast.player.do(cast.at(), f"bring?sheet={cast.sheet.pk}")
    cast.gm.do(cast.at("rules/"), "table_rules", typed="nothing", rerolls="0")
    assert "Strength typed" in cast.gm.read(cast.at("rules/")) and "Strength 12" in cast.gm.read(
        cast.at("log/")
    )
    assert "does not allow" in cast.player.refused(url + "history/", "restore?revision=1")
    assert cast.player.attempt(url, "own_hit_points", own_hit_points=999).status_code == 403
    ratings = set()
    for attempt in range(8):
        entry = cast.add_power(f"Try {attempt}")
        ratings.add(cast.document.powers[0].rating)
        cast.player.do(url, f"remove_entry?entry={entry}")
    assert len(ratings) == 1


def test_the_dead_are_left_out_of_the_next_fight_and_award(crew):
    crew.player.do(at(crew.sheet, "play/"), "hit_points", amount=99)
    crew.gm.do(crew.at("fight/"), "enlist_party")
    assert [each.sheet for each in fresh(crew.campaign).encounter.fighters] == [crew.other.pk]
    assert crew.gm.get(crew.at("adventures/")).text.count('-took_part" checked') == 1


@pytest.mark.parametrize(
    ("page", "action", "old"),
    [("people/", "rename", "Morgan"), ("journal/", "premise", "Low Marrow")],
)
@pytest.mark.parametrize("retyped", [False, True])
def test_saving_a_stale_name_is_a_clash(cast, page, action, old, retyped):
    url = cast.at(page)
    stale = seen(cast.gm.get(url))
    cast.gm.do(url, action, name="Newer", **stale)
    said = cast.gm.refused(url, action, name="Mine" if retyped else old, **stale)
    assert "Changed elsewhere to “Newer”" in said and 'value="Newer"' in cast.gm.get(url).text


def test_a_clash_never_passes_off_an_untouched_field_as_typing(cast):
    url = cast.at("journal/")
    stale = seen(cast.gm.get(url))
    cast.gm.do(url, "premise", name="Low Marrow", premise="Newer", **stale)
    clash = cast.gm.attempt(url, "premise", name="Low Marrow", premise="", **stale)
    assert "Newer</textarea>" in clash.text and seen(clash) == seen(cast.gm.get(url))
