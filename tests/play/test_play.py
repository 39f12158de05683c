import io
import re
import zipfile

import pytest

from tests.cast import at, fresh, text
from tests.examples import billy, picture, power, ship, spacer, zombie

SECRET = {"in_secret-secret": "on"}
GUNS = [{"id": "a", "name": "Lance"}, {"id": "b", "name": "Turret"}]


def strike(attacker, attack="unarmed"):
    return f"roll?actor={attacker.pk}&what={attack}"


def aimed_at(target):
    return {"target": target.pk}


def test_a_roll_shows_its_chance_first_and_its_reason_after(me):
    url = at(me.own(billy()), "play/?difficulty=-2")
    assert "Strength at or under 7 58.3%" in me.read(url)
    me.do(url, "roll?what=strength", roll="6 2")
    assert "Failure · 8 is over 7 real dice" in me.read(url)


def test_damage_and_healing_are_changes_that_undo_exactly(me):
    sheet = me.own(billy())
    url = at(sheet, "play/")
    me.do(url, "hit_points", amount=5)
    me.do(url, "hit_points?heal=1", amount=99)
    healing = sheet.log.latest("id")
    me.do(url, "hit_points", amount=2)
    me.do(url, f"undo_entry?entry={healing.pk}")
    assert fresh(sheet).document.damage == 7
    assert "undone already" in me.refused(url, f"undo_entry?entry={healing.pk}")


def test_ammunition_runs_out_and_reloads(me):
    url = at(me.own(billy(weapons=[{"id": "b", "name": "Long bow"}])), "play/")
    me.do(url, "roll?what=b")
    assert "Reload first" in me.refused(url, "roll?what=b")
    me.do(url, "reload?attack=b")
    me.do(url, "roll?what=b")


def test_the_free_dice_box(me):
    url = at(me.create(), "play/")
    me.do(url, "free_roll", notation="4D6 kh3 + 1", roll="6 5 4 1")
    assert "4d6dl1+1: 16" in me.read(url)
    assert "1 to 100 dice" in me.refused(url, "free_roll", notation="999999999d6")


def test_the_books_example_in_an_encounter_then_undone_and_overruled(cast):
    foe = cast.npc(zombie(), "open")
    url, attack = cast.start_fight(foe), strike(cast.sheet, cast.document.weapons[0].id)
    url = cast.play
    assert "39.8% to land" in cast.player.read(url)
    cast.player.do(url, attack, screen=aimed_at(foe), roll="5", block="7")
    assert fresh(foe).document.damage == 0
    cast.player.do(url, attack, screen=aimed_at(foe), roll="7", block="8", damage="5")
    hit = cast.last_entry()
    assert fresh(foe).document.damage == 5
    assert "only the GM" in cast.player.refused(url, f"undo_entry?entry={hit.pk}")
    cast.gm.do(url, f"overrule?entry={hit.pk}", ruling="A glancing blow", damage=2)
    assert fresh(foe).document.damage == 2
    cast.gm.do(url, f"undo_entry?entry={cast.last_entry().pk}")
    assert fresh(foe).document.damage == 0 and "8 is over 7" in cast.player.read(cast.at("log/"))


def test_a_player_cannot_choose_how_the_target_blocks(cast):
    foe = cast.npc(billy(name="Twin"), "open")
    url = cast.start_fight(foe) + "?block=unskilled"
    cast.player.do(
        url,
        f"roll?actor={cast.sheet.pk}&what=unarmed",
        roll="5",
        block="10",
        screen={"target": foe.pk},
    )
    assert fresh(foe).document.damage == 0


def test_six_zombies_at_once_and_turns_that_skip_the_fallen(cast):
    url = cast.start_fight()
    cast.gm.do(url, "enlist_new", what="zombie", count=6)
    assert all(f"Zombie {n} " in cast.player.read(url) for n in range(1, 7))
    cast.gm.do(at(cast.other, "play/"), "hit_points", amount=99)
    cast.gm.do(url, onward := f"advance?{cast.turn}")
    assert fresh(cast.campaign).encounter.turn == 2
    assert "moved on already" in cast.gm.refused(url, onward)
    assert "out of action" in cast.fellow.refused(
        url, f"roll?actor={cast.other.pk}&what=unarmed", screen={"target": cast.sheet.pk}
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
    url = cast.start_fight(lurker, named)
    cast.write("SECRET plot", "SECRET twist")
    cast.gm.do(at(cast.other, "play/"), "roll?what=smarts", screen=SECRET)
    cast.gm.do(at(named, "play/"), "roll?what=g")
    cast.gm.do(at(named, "play/"), "hit_points", amount=1)
    cast.gm.do(
        url,
        f"roll?actor={lurker.pk}&what=unarmed",
        roll="2",
        screen={"target": cast.other.pk},
    )
    cast.gm.do(url, f"undo_entry?entry={cast.last_entry().pk}")
    cast.gm.do(
        url,
        f"roll?actor={named.pk}&what=w",
        roll="7",
        block="12",
        screen={"target": cast.other.pk},
    )
    cast.player.do(at(cast.sheet), "details", notes="SECRET diary")
    cast.decide(cast.add_power("SECRET wish"), "declined", "SECRET reason")
    cast.npc(zombie(name="Sexton"), "open")  # so that there is a card to print
    struck = cast.fellow.tap(url, strike(cast.other), screen=aimed_at(named), roll="7")

    pages = [
        "",
        "inbox/",
        "fight/",
        "log/",
        "adventures/",
        "adventures/1/",
        "adventures/1/?page=1",
        "adventures/1.md",
        "adventures/1.md?summary",
        "journal/",
        "rules/",
        "people/",
        "table.html",
        "table.html?layout=cards",
    ]
    sheet_pages = [
        at(cast.sheet, page)
        for page in (
            "",
            "sheet.json",
            "sheet.md",
            "sheet.html",
            "pocket.html",
            f"duel/?against={named.pk}",
        )
    ]
    responses = [
        struck,
        *(
            cast.fellow.get(each)
            for each in (*map(cast.at, pages), *sheet_pages, at(cast.other, "play/"))
        ),
    ]
    everything = zipfile.ZipFile(io.BytesIO(cast.fellow.get("/account/everything.zip").getvalue()))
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
    assert "to land" not in text(responses[-1]) and "Ghoul blocks" in text(struck)
    assert all(
        part in cast.gm.read(cast.at("log/"))
        for part in ("SECRET lurker", "under 73", "rolls Smarts")
    )


def test_a_name_only_npcs_defence_stays_hidden(crew):
    foe = crew.npc(spacer("Pirate", armour="combat_armour"), "name")
    url = crew.start_fight(foe)
    crew.player.do(
        url, f"roll?actor={crew.sheet.pk}&what=unarmed", roll="15", screen={"target": foe.pk}
    )
    assert "under 16" in crew.gm.read(url) and "under 16" not in crew.player.read(url)


def test_crew_fire_one_weapon_each_and_the_pilot_any_one(crew):
    ours, theirs = (
        crew.party_ship(ship(weapons=GUNS)),
        crew.npc(ship(name="Raider", shields=True), "open"),
    )
    url = crew.start_fight(theirs)
    for _ in range(2):
        crew.player.do(at(crew.sheet), "attack_points?attack=ranged_points&more=1")
    pilot, gunner = (f"go_to?vessel={ours.pk}&station={post}" for post in ("pilot", "a"))
    crew.player.do(crew.play, pilot)
    assert "Someone else" in crew.fellow.refused(at(crew.other, "play/"), pilot)
    crew.fellow.do(at(crew.other, "play/"), gunner)
    url += f"?target={theirs.pk}"
    assert "not on the sheet" in crew.fellow.refused(url, strike(crew.other, f"{ours.pk}.b"))
    crew.player.do(url, strike(crew.sheet, f"{ours.pk}.a"), roll="15", shields="9")
    assert "One weapon a person" in crew.player.refused(url, strike(crew.sheet, f"{ours.pk}.b"))
    assert "already fired" in crew.fellow.refused(url, strike(crew.other, f"{ours.pk}.a"))
    crew.advance("round")
    crew.fellow.do(url, strike(crew.other, f"{ours.pk}.a"), roll="17", shields="9", damage="6")
    assert (fresh(theirs).document.shield_score, fresh(theirs).document.current) == (9, 44)
    crew.gm.do(at(theirs, "play/"), "restore_shields")
    assert fresh(theirs).document.shield_score == 10


def test_medicine_rest_storms_and_social_skills(crew):
    url, patient = at(crew.sheet, "play/"), at(crew.other, "play/")
    crew.fellow.do(patient, "storm", hours="1 1 1 2", shelter="20")
    crew.player.do(
        url, "use_skill_on", skill="Medicine", target=crew.other.pk, roll="6", healing="2"
    )
    crew.fellow.do(patient, "rest", roll="3")
    assert fresh(crew.other).document.damage == 1
    assert "fellow player" in crew.player.refused(
        url, "use_skill_on", skill="Con", target=crew.other.pk
    )


def test_the_log_is_paged_and_an_adventure_has_a_recap(cast):
    for number in range(45):
        cast.player.do(cast.at("log/"), "say", text=f"Line {number}.")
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


def test_a_duel_shows_each_sides_portrait(me):
    one, two = me.own(billy()), me.own(zombie())
    for sheet in (one, two):
        sheet.write(sheet.document, "Me", picture=sheet.keep_portrait(picture("JPEG")))
    corners = me.get(at(one, f"duel/?against={two.pk}")).text.partition('class="versus"')[2]
    assert at(one, "portrait.jpg") in corners and at(two, "portrait.jpg") in corners


def test_refused_real_dice_tell_nothing_about_a_hidden_npc(cast):
    foe = cast.npc(zombie(), "name")
    url, attack = cast.start_fight(foe) + f"?target={foe.pk}", strike(cast.sheet)
    assert "rolled here" in cast.player.refused(url, attack, roll="5", block="9")
    assert "cannot show 9" in cast.player.refused(url, attack, roll="11", damage="9")


def test_a_vessel_fires_no_more_weapons_than_it_has_gunners(crew):
    foe = crew.npc(ship(weapons=GUNS, hands=1), "open")
    url = crew.start_fight(foe) + f"?target={crew.sheet.pk}"
    crew.gm.do(url, strike(foe, "a"), roll="1")
    assert "no gunner is free" in crew.gm.refused(url, strike(foe, "b"))


def test_the_order_takes_real_dice_and_the_fallen_can_be_cleared_away(crew):
    foe = crew.npc(spacer("Pirate"))
    url = crew.start_fight(foe)
    crew.gm.do(url, f"roll_order?{crew.turn}", party="2", opposition="5")
    assert fresh(crew.campaign).encounter.up == foe.pk
    crew.gm.do(url, f"hit_points?sheet={foe.pk}", amount=9)
    crew.gm.do(url, "end_fight?clear=1")
    assert fresh(foe).folder == "trash"


def secret_rolls(crew):
    """Every kind of roll that a GM's pages offer."""
    fight, play = crew.start_fight(), at(crew.sheet, "play/")
    crew.gm.do(at(crew.sheet), "own_hit_points", own_hit_points=500)
    crew.gm.do(at(crew.other), "own_hit_points", own_hit_points=500)
    crew.gm.do(play, "hit_points", amount=50)
    return [
        (play, "roll?what=will", {}),
        (f"{play}?target={crew.other.pk}", "roll?what=unarmed", {}),
        (play, "use_skill_on", {"skill": "Medicine", "target": crew.sheet.pk}),
        (play, "storm", {}),
        (play, "rest", {}),
        (play, "free_roll", {"notation": "d20"}),
        (crew.at("log/"), "free_roll", {"notation": "d20"}),
        (fight, f"roll_order?{crew.turn}", {}),
        (f"{fight}?target={crew.sheet.pk}", strike(crew.other), {}),
    ]


@pytest.mark.parametrize("saved", [True, False], ids=["saved", "only on screen"])
def test_one_switch_hides_every_roll_of_a_gms(crew, saved):
    rolls = secret_rolls(crew)
    if saved:
        crew.gm.do(crew.at("log/"), "in_secret", secret="on")
    crew.player.get(crew.at())  # which shows the messages that were waiting
    before, count = crew.player.read(crew.at("log/")), crew.campaign.log.count()
    for url, action, fields in rolls:
        switch = re.findall(
            r'<input type="checkbox"[^>]*name="in_secret-secret"[^>]*>', crew.gm.get(url).text
        )
        assert [("checked" in each) for each in switch] == [saved]
        crew.gm.do(url, action, **fields, screen={} if saved else SECRET)
    assert crew.campaign.log.count() == count + len(rolls)
    assert crew.player.read(crew.at("log/")) == before

    crew.gm.do(crew.at("log/"), "say", text="Nothing to see")
    crew.gm.do(crew.at("log/"), "in_secret", secret="")
    crew.gm.do(crew.at("log/"), "free_roll", notation="d12")
    crew.player.do(crew.at("log/"), "free_roll", notation="d8", screen=SECRET)
    shown = crew.fellow.read(crew.at("log/"))
    assert "Nothing to see" in shown and "Rolls 1d12" in shown and "Rolls 1d8" in shown


def test_cover_goes_no_further_than_the_rules(crew):
    url = at(crew.sheet, "play/?cover=")
    crew.player.do(f"{url}4", "roll?what=unarmed")
    for cover in (5, 20, -20):
        assert "from 0 to 4" in crew.player.refused(f"{url}{cover}", "roll?what=unarmed")


def test_a_blank_choice_is_never_taken_for_the_first(crew):
    fight = crew.start_fight()
    assert crew.gm.attempt(at(crew.sheet, "play/"), "hit_points?heal=").status_code == 400
    assert "Tick some fighters" in crew.gm.refused(fight, "hit_points")
    assert "Choose one" in crew.gm.refused(fight, "enlist_new", visibility="")
    assert crew.player.attempt(at(crew.sheet, "print/"), "share?on=").status_code == 400
    assert crew.document.damage == 0 and fresh(crew.campaign).invitation


def test_the_fallen_attack_from_no_page_and_are_offered_a_replacement(crew):
    assert not crew.player.buttons(crew.play, "replace")
    assert "is not out of action" in crew.player.refused(crew.play, "replace")
    crew.hurt(crew.sheet)
    for what in ("unarmed", "will"):
        assert "Wren is dead" in crew.player.refused(crew.play, f"roll?what={what}")
    assert not crew.player.buttons(crew.play, "roll?") and not crew.gm.buttons(crew.play, "replace")
    crew.start_fight()
    play = crew.player.submit(crew.player.get(crew.play), "replace").url
    heir = crew.seat(crew.player).sheets.latest("created")
    assert play == at(heir, "play/") and heir.document.is_rolled
    assert f"You have {heir} already" in crew.player.refused(crew.play, "replace")
    assert f"Play {heir}" in crew.player.read(crew.play)
    assert "Join it to attack" in crew.player.refused(play, "roll?what=unarmed")
    crew.player.do(play, "join_fight")
    assert crew.encounter.order == [crew.other.pk, heir.pk]


def test_worn_out_shields_absorb_nothing_and_log_nothing(me):
    sheet = me.own(ship(shields=True, absorbed=8))
    url = at(sheet, "play/")
    me.do(url, "wear_shields")
    assert "can absorb nothing" in me.refused(url, "wear_shields")
    assert sheet.log.count() == 1 and not me.buttons(url, "wear_shields")
    me.do(url, "restore_shields")
    assert "full strength already" in me.refused(url, "restore_shields")


def test_the_play_screen_has_a_powers_text_weaknesses_and_gear(me):
    sheet = me.own(
        billy(
            powers=[power()],
            weaknesses=[{"name": "Silver", "description": "It burns."}],
            equipment=[{"name": "Lantern"}],
        )
    )
    page = me.read(at(sheet, "play/"))
    assert all(each in page for each in ("Flies.", "A storm.", "It burns.", "Lantern"))


def test_the_log_shows_a_face_only_as_far_as_its_reader_may(cast):
    ghoul = cast.npc(zombie(name="Stranger", emblem="wolf-head"), "name")
    cast.start_fight(ghoul)
    cast.attack(ghoul, cast.sheet, roll="11")
    for page in ("log/", "adventures/1/?page=1"):
        assert "wolf-head" in cast.gm.get(cast.at(page)).text
        shown = cast.player.get(cast.at(page)).text
        assert "wolf-head" not in shown and 'class="face"' in shown
