import io
import re
import zipfile

import pytest

from tests.examples import billy, power, ship, spacer, zombie
from tests.web.cast import at, fresh, text

GUNS = [{"id": "a", "name": "Lance"}, {"id": "b", "name": "Turret"}]


def start(cast, *npcs):
    for key in ("", *(npc.pk for npc in npcs)):
        cast.gm.do(cast.at("fight/"), f"Enlist {key}")
    return cast.at("fight/")


def test_a_roll_shows_its_chance_first_and_its_reason_after(me):
    url = at(me.own(billy()), "play/?difficulty=-2")
    assert "Strength at or under 7 58.3%" in me.read(url)
    me.do(url, "Roll", what="strength", roll="6 2")
    assert "Failure · 8 is over 7 real dice" in me.read(url)


def test_damage_and_healing_are_changes_that_undo_exactly(me):
    sheet = me.own(billy())
    url = at(sheet, "play/")
    me.do(url, "HitPoints", amount=5, way="damage")
    me.do(url, "HitPoints", amount=99, way="heal")
    healing = sheet.log.latest("id")
    me.do(url, "HitPoints", amount=2, way="damage")
    me.do(url, f"TakeBack {healing.pk}")
    assert fresh(sheet).document.damage == 7
    assert "undone already" in me.refused(url, f"TakeBack {healing.pk}")


def test_ammunition_runs_out_and_reloads(me):
    url = at(me.own(billy(weapons=[{"id": "b", "name": "Long bow"}])), "play/")
    me.do(url, "Roll", what="b")
    assert "Reload first" in me.refused(url, "Roll", what="b")
    me.do(url, "Reload b")
    me.do(url, "Roll", what="b")


def test_the_free_dice_box(me):
    url = at(me.create(), "play/")
    me.do(url, "FreeRoll", notation="4D6 kh3 + 1", roll="6 5 4 1")
    assert "4d6dl1+1: 16" in me.read(url)
    assert "1 to 100 dice" in me.refused(url, "FreeRoll", notation="999999999d6")


def test_the_books_example_in_an_encounter_then_undone_and_overruled(cast):
    foe = cast.npc(zombie(), "open")
    url, attack, sword = (
        start(cast, foe),
        f"BasicStrike {cast.sheet.pk}.{foe.pk}",
        cast.document.weapons[0].id,
    )
    assert "39.8%" in cast.player.read(url)
    cast.player.do(url, attack, what=sword, roll="5", block="7")
    assert fresh(foe).document.damage == 0
    cast.player.do(url, attack, what=sword, roll="7", block="8", damage="5")
    hit = cast.last_entry()
    assert fresh(foe).document.damage == 5
    assert "only the GM" in cast.player.refused(url, f"TakeBack {hit.pk}")
    cast.gm.do(url, f"Overrule {hit.pk}", ruling="A glancing blow", damage=2)
    assert fresh(foe).document.damage == 2
    cast.gm.do(url, f"TakeBack {cast.last_entry().pk}")
    assert fresh(foe).document.damage == 0 and "8 is over 7" in cast.player.read(cast.at("log/"))


def test_a_player_cannot_choose_how_the_target_blocks(cast):
    foe = cast.npc(billy(name="Twin"), "open")
    url = start(cast, foe) + "?block=unskilled"
    cast.player.do(
        url, f"BasicStrike {cast.sheet.pk}.{foe.pk}", what="unarmed", roll="5", block="10"
    )
    assert fresh(foe).document.damage == 0


def test_six_zombies_at_once_and_turns_that_skip_the_fallen(cast):
    url = start(cast)
    cast.gm.do(url, "EnlistNew", what="zombie", count=6)
    assert all(f"Zombie {n} " in cast.player.read(url) for n in range(1, 7))
    cast.gm.do(at(cast.other, "play/"), "HitPoints", amount=99)
    cast.gm.do(url, "Advance turn.1.0")
    assert fresh(cast.campaign).encounter.turn == 2
    assert "moved on already" in cast.gm.refused(url, "Advance turn.1.0")
    assert "out of action" in cast.fellow.refused(
        url, f"BasicStrike {cast.other.pk}.{cast.sheet.pk}", what="unarmed"
    )


def test_secrets_are_in_no_players_page_or_download(cast):
    lurker = cast.npc(zombie(name="SECRET lurker"))
    named = cast.npc(
        zombie(
            name="Ghoul",
            strength=73,
            own_hit_points=9137,
            powers=[power("SECRET gaze", id="g", damage="1d6")],
            weapons=[{"id": "w", "name": "SECRET claw", "counts_as": "axe"}],
        ),
        "name",
    )
    url = start(cast, lurker, named)
    cast.gm.do(cast.at("screen/"), "GmNotes", name="Low Marrow", notes="SECRET plot")
    cast.gm.do(at(cast.other, "play/"), "Roll", what="smarts", secret="on")
    cast.gm.do(at(named, "play/"), "Roll", what="g")
    cast.gm.do(at(named, "play/"), "HitPoints", amount=1)
    cast.gm.do(url, f"BasicStrike {lurker.pk}.{cast.other.pk}", what="unarmed", roll="2")
    cast.gm.do(url, f"TakeBack {cast.last_entry().pk}")
    cast.gm.do(url, f"BasicStrike {named.pk}.{cast.other.pk}", what="w", roll="7", block="12")
    cast.player.do(at(cast.sheet), "Details", notes="SECRET diary")
    cast.decide(cast.add_power("SECRET wish"), "declined", "SECRET reason")
    struck = cast.fellow.post(
        url,
        {
            "do": f"BasicStrike {cast.other.pk}.{named.pk}",
            "what": "unarmed",
            "roll": "7",
        },
        headers={"HX-Request": "true"},
    )

    pages = [
        "",
        "inbox/",
        f"fight/?target={named.pk}",
        "log/",
        "adventures/",
        "adventures/1/",
        "adventures/1.md",
        "rules/",
        "people/",
        "table.html",
        "table.html?layout=cards",
    ]
    sheet_pages = [
        at(cast.sheet, page)
        for page in ("", "sheet.json", "sheet.md", "sheet.html", f"duel/?against={named.pk}")
    ]
    responses = [
        struck,
        *(
            cast.fellow.get(each)
            for each in (*map(cast.at, pages), *sheet_pages, at(cast.other, "play/"))
        ),
    ]
    everything = zipfile.ZipFile(io.BytesIO(cast.fellow.get("/account/everything.zip").content))
    assert len(everything.namelist()) == 1
    for response in responses:
        assert (
            response.status_code == 200
            and "SECRET" not in response.text
            and lurker.pk not in response.text
        )
        assert not any(
            figure in text(response) for figure in ("under 73", "9,137", "9,136", "rolls Smarts")
        )
    assert "odds hidden" in text(responses[3]) and "Ghoul blocks" in text(struck)
    assert all(
        part in cast.gm.read(cast.at("log/"))
        for part in ("SECRET lurker", "under 73", "rolls Smarts")
    )


def test_a_name_only_npcs_defence_stays_hidden(crew):
    foe = crew.npc(spacer("Pirate", armour="combat_armour"), "name")
    url = start(crew, foe)
    crew.player.do(url, f"ScifiStrike {crew.sheet.pk}.{foe.pk}", what="unarmed", roll="15")
    assert "under 16" in crew.gm.read(url) and "under 16" not in crew.player.read(url)


def test_crew_fire_one_weapon_each_and_the_pilot_any_one(crew):
    ours, theirs = (
        crew.party_ship(ship(weapons=GUNS)),
        crew.npc(ship(name="Raider", shields=True), "open"),
    )
    url = start(crew, theirs)
    crew.player.do(at(crew.sheet), "AttackPoints ranged_points.2")
    crew.player.do(url, f"TakeStation {crew.sheet.pk}", station=f"{ours.pk}.pilot")
    assert "Someone else" in crew.fellow.refused(
        url, f"TakeStation {crew.other.pk}", station=f"{ours.pk}.pilot"
    )
    crew.fellow.do(url, f"TakeStation {crew.other.pk}", station=f"{ours.pk}.a")
    pilot, gunner = (f"ScifiStrike {sheet.pk}.{theirs.pk}" for sheet in (crew.sheet, crew.other))
    assert "not on the sheet" in crew.fellow.refused(url, gunner, what=f"{ours.pk}.b")
    crew.player.do(url, pilot, what=f"{ours.pk}.a", roll="15", shields="9")
    assert "One weapon a person" in crew.player.refused(url, pilot, what=f"{ours.pk}.b")
    assert "already fired" in crew.fellow.refused(url, gunner, what=f"{ours.pk}.a")
    crew.gm.do(url, "Advance round.1.0")
    crew.fellow.do(url, gunner, what=f"{ours.pk}.a", roll="17", shields="9", damage="6")
    assert (fresh(theirs).document.shield_score, fresh(theirs).document.current) == (9, 44)
    crew.gm.do(at(theirs, "play/"), "RestoreShields")
    assert fresh(theirs).document.shield_score == 10


def test_medicine_rest_storms_and_social_skills(crew):
    url, patient = at(crew.sheet, "play/"), at(crew.other, "play/")
    crew.fellow.do(patient, "Storm", hours="1 1 1 2", shelter="20")
    crew.player.do(url, "UseOn", skill="Medicine", target=crew.other.pk, roll="6", healing="2")
    crew.fellow.do(patient, "Rest", roll="3")
    assert fresh(crew.other).document.damage == 1
    assert "fellow player" in crew.player.refused(url, "UseOn", skill="Con", target=crew.other.pk)


def test_the_log_is_paged_and_an_adventure_has_a_recap(cast):
    for number in range(45):
        cast.player.do(cast.at("log/"), "Say", text=f"Line {number}.")
    newest = cast.fellow.get(cast.at("log/"))
    older = cast.fellow.read(
        cast.at("log/?before=" + newest.text.split("?before=")[1].split('"')[0])
    )
    assert (
        "Line 5." in text(newest)
        and "Line 4." not in text(newest)
        and "Line 4." in older
        and "Line 5." not in older
    )
    recap = cast.fellow.get(cast.at("adventures/1.md")).text
    assert recap.index("Line 0") < recap.index("Line 44")


def test_the_duel_page_answers_or_says_why_not(me):
    one, two = me.own(billy()), me.own(zombie())
    assert "99.3% Billy" in me.read(at(one, f"duel/?against={two.pk}"))
    assert "too large" in me.read(at(me.own(ship(10_000)), "duel/"))


def test_a_choice_of_target_or_skill_does_not_carry_over_to_the_next_attacker(cast):
    foe = cast.npc(zombie(), "open")
    url = start(cast, foe) + f"?actor={foe.pk}&skill=fencing&target={cast.other.pk}"
    assert "at or under 7 ·" in cast.gm.read(url)
    stale = cast.gm.get(f"{url}&difficulty=-3&for={cast.sheet.pk}.0")
    assert (
        "at or under 7 ·" in text(stale) and f"BasicStrike {foe.pk}.{cast.sheet.pk}" in stale.text
    )


def test_refused_real_dice_tell_nothing_about_a_hidden_npc(cast):
    foe = cast.npc(zombie(), "name")
    url, attack = start(cast, foe), f"BasicStrike {cast.sheet.pk}.{foe.pk}"
    assert "rolled here" in cast.player.refused(url, attack, what="unarmed", roll="5", block="9")
    assert "cannot show 9" in cast.player.refused(
        url, attack, what="unarmed", roll="11", damage="9"
    )


def test_a_vessel_fires_no_more_weapons_than_it_has_gunners(crew):
    foe = crew.npc(ship(weapons=GUNS, hands=1), "open")
    url, attack = start(crew, foe), f"ScifiStrike {foe.pk}.{crew.sheet.pk}"
    crew.gm.do(url, attack, what="a", roll="1")
    assert "no gunner is free" in crew.gm.refused(url, attack, what="b")


def test_the_order_takes_real_dice_and_the_fallen_can_be_cleared_away(crew):
    foe = crew.npc(spacer("Pirate"))
    url = start(crew, foe)
    crew.gm.do(url, "RollOrder", party="2", opposition="5")
    assert fresh(crew.campaign).encounter.up == foe.pk
    crew.gm.do(url, "FightHitPoints", who=foe.pk, amount=9)
    crew.gm.do(url, "EndFight clear")
    assert fresh(foe).folder == "trash"


def secret_rolls(crew):
    """Every kind of roll that a GM's pages offer."""
    fight, play = start(crew), at(crew.sheet, "play/")
    crew.gm.do(at(crew.sheet), "OwnHitPoints", own_hit_points=500)
    crew.gm.do(play, "HitPoints", amount=50)
    return [
        (play, "Roll", {"what": "will"}),
        (play, "Roll", {"what": "unarmed"}),
        (play, "UseOn", {"skill": "Medicine", "target": crew.sheet.pk}),
        (play, "Storm", {}),
        (play, "Rest", {}),
        (play, "FreeRoll", {"notation": "d20"}),
        (crew.at("log/"), "FreeRoll", {"notation": "d20"}),
        (fight, "RollOrder", {}),
        (fight, f"ScifiStrike {crew.other.pk}.{crew.sheet.pk}", {"what": "unarmed"}),
    ]


@pytest.mark.parametrize("saved", [True, False], ids=["saved", "only on screen"])
def test_one_switch_hides_every_roll_of_a_gms(crew, saved):
    rolls = secret_rolls(crew)
    if saved:
        crew.gm.do(crew.at("log/"), "InSecret", secret="on")
    crew.player.get(crew.at())  # which shows the messages that were waiting
    before, count = crew.player.read(crew.at("log/")), crew.campaign.log.count()
    for url, action, fields in rolls:
        switch = re.findall(
            r'<input type="checkbox"[^>]*name="secret"[^>]*>', crew.gm.get(url).text
        )
        assert [("checked" in each) for each in switch] == [saved]
        crew.gm.do(url, action, **fields, **({} if saved else {"secret": "on"}))
    assert crew.campaign.log.count() == count + len(rolls)
    assert crew.player.read(crew.at("log/")) == before

    crew.gm.do(crew.at("log/"), "Say", text="Nothing to see")
    crew.gm.do(crew.at("log/"), "InSecret")
    crew.gm.do(crew.at("log/"), "FreeRoll", notation="d12")
    crew.player.do(crew.at("log/"), "FreeRoll", notation="d8", secret="on")
    shown = crew.fellow.read(crew.at("log/"))
    assert "Nothing to see" in shown and "Rolls 1d12" in shown and "Rolls 1d8" in shown


def test_cover_goes_no_further_than_the_rules(crew):
    url = at(crew.sheet, "play/?cover=")
    crew.player.do(f"{url}4", "Roll", what="unarmed")
    for cover in (5, 20, -20):
        assert "from 0 to 4" in crew.player.refused(f"{url}{cover}", "Roll", what="unarmed")


def test_a_blank_choice_is_never_taken_for_the_first(crew):
    fight = start(crew)
    assert "Choose one" in crew.gm.refused(at(crew.sheet, "play/"), "HitPoints", way="")
    assert "Choose one" in crew.gm.refused(fight, "FightHitPoints", way="damage")
    assert "Choose one" in crew.gm.refused(fight, "EnlistNew", visibility="")
    assert "on or off" in crew.gm.refused(crew.at("people/"), "Invite")
    assert crew.document.damage == 0 and fresh(crew.campaign).invitation
