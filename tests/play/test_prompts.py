"""Whatever waits for someone comes to them: a turn, a roll to make, a decision, a whisper."""

import pytest

from sheets.play.log_rows import RECENT
from sheets.play.prompt_forms import MOST_OPEN_REQUESTS
from tests.cast import at, fresh, text
from tests.examples import spacer, zombie
from tests.web.markup import Markup


def answer(person, url, **fields):
    return text(person.tap(url, person.buttons(url, "roll_prompt")[0], **fields))


def test_a_turn_is_announced_on_every_page_and_its_player_ends_it(cast):
    cast.start_fight(cast.npc(zombie(name="SECRET lurker")))
    for url in (cast.play, at(cast.sheet, "print/"), cast.at("people/")):
        assert cast.player.read(url).startswith("● Your turn")
    assert "Your turn" not in cast.fellow.read(cast.at())
    theirs = at(cast.other, "play/")
    assert "moved on already" in cast.fellow.refused(theirs, "end_turn?round=1")
    cast.player.submit(cast.player.get(cast.play), "end_turn")
    assert "moved on already" in cast.player.refused(cast.play, "end_turn?round=1")
    assert "is next" not in cast.fellow.read(theirs)
    ended = cast.fellow.tap(theirs, "end_turn?round=1")
    assert "Round 2: Wren is up" in text(ended) and "SECRET" not in ended.text


def test_play_says_when_no_foe_that_it_knows_of_is_standing(cast):
    cast.start_fight(foe := cast.npc(zombie(), "name"), cast.npc(zombie(name="Lurker")))
    assert "No foe is standing" not in cast.player.read(cast.play)
    cast.hurt(foe)
    assert "No foe is standing" in cast.player.read(cast.play)
    assert cast.player.buttons(cast.play, "end_turn")


@pytest.mark.parametrize("place", range(3))
def test_an_unseen_npcs_turn_leaves_no_gap_for_players_to_notice(cast, place):
    lurker, theirs = cast.npc(zombie(name="Lurker")), at(cast.other, "play/")
    fight = cast.start_fight(lurker)
    for _ in range(2 - place):
        cast.gm.do(fight, f"move_fighter?sheet={lurker.pk}&up=1")
    while cast.encounter.up != lurker.pk:
        cast.advance()

    def shown():
        pages = ((cast.player, cast.play), (cast.fellow, theirs), (cast.fellow, fight))
        return [person.read(url) for person, url in pages]

    shown()  # which clears what they were told on joining
    during = shown()
    assert "up now · unseen" in cast.gm.read(fight)
    cast.advance()
    assert shown() == during


def test_a_player_who_is_quicker_than_an_unseen_npc_ends_their_own_turn(cast):
    lurker = cast.npc(zombie())
    cast.start_fight(lurker)
    cast.advance()
    cast.advance()
    cast.player.submit(cast.player.get(cast.play), "end_turn")
    assert (cast.encounter.round, cast.encounter.up) == (2, cast.other.pk)
    cast.advance("back")
    cast.advance("back")
    assert (cast.encounter.round, cast.encounter.up) == (1, lurker.pk)


def test_a_whisper_does_not_stay_at_the_top_of_the_screen(cast):
    cast.start_fight()
    cast.fellow.do(cast.at("log/"), "say", text="Run!")
    cast.gm.do(cast.at("log/"), "say", text="Psst", to=cast.seat(cast.fellow).pk)
    assert "You are next · Bo: “Run!”" in cast.fellow.read(at(cast.other, "play/"))


def test_the_end_of_an_adventure_tells_each_player_what_they_earned(cast):
    assert "Experience is 2d6" in cast.gm.read(cast.at("adventures/"))
    cast.reward({cast.sheet: {"roll": "7", "pay": 25}, cast.other: {"roll": "9"}})
    assert "Adventure 1 ends 7 experience · Gets $25" in cast.player.read(cast.at("people/"))
    assert "Adventure 1 ends 9 experience Recap Got it" in cast.fellow.read(cast.at("people/"))
    assert cast.at("adventures/1/") in cast.fellow.get(cast.at("people/")).text


def test_news_of_a_new_level_leads_to_its_point(crew):
    crew.reward({crew.sheet: {}})
    page = crew.player.get(crew.at("people/"))
    assert "Level up Got it" in text(page) and at(crew.sheet, "build/advancement/") in page.text


def test_a_level_that_brings_no_choice_leads_to_the_recap(cast):
    sheet = fresh(cast.sheet)
    sheet.write(sheet.document.edit(xp=99, skills=[], weapons=[]), "Morgan")
    cast.reward({cast.sheet: {"roll": "7"}})
    assert "Reaches level 2 Recap" in cast.player.read(cast.at("people/"))


def test_a_fights_scene_comes_to_the_players_with_the_way_to_play(cast):
    encounter = cast.prepare(zombie=1)
    encounter.set(scene="The gate stands open.")
    cast.gm.do(cast.at("fight/"), f"start_encounter?encounter={encounter.pk}")
    assert "The gate stands open. Play Got it" in cast.player.read(cast.at("people/"))


def test_a_result_goes_with_its_fight_and_loot_says_what_it_is(cast):
    encounter = cast.prepare(zombie=1)
    encounter.set(loot="Torch ×2")
    fight = cast.start_fight()
    cast.player.do(cast.play, "roll?what=strength")
    assert 'class="tray' in cast.player.get(cast.play, headers={"HX-Request": "true"}).text
    cast.gm.do(fight, "end_fight")
    cast.gm.do(fight, f"hand_out_spoils?encounter={encounter.pk}")
    assert 'class="tray' not in cast.player.get(cast.play, headers={"HX-Request": "true"}).text
    assert "The spoils of The churchyard In the stash: Torch" in cast.player.read(
        cast.at("people/")
    )


def test_an_undo_does_not_bring_an_older_result_back(cast):
    cast.start_fight(foe := cast.npc(zombie(), "open"))
    cast.player.do(cast.play, "roll?what=strength")
    cast.attack(cast.sheet, foe, roll="2", damage="3")
    cast.gm.do(cast.at("log/"), f"undo_entry?entry={cast.last_entry().pk}")
    assert 'class="tray' not in cast.player.get(cast.play, headers={"HX-Request": "true"}).text


def test_an_answer_is_not_shown_again_once_later_news_has_pushed_it_out(cast):
    cast.gm.do(cast.at("fight/"), "ask", what="Strength")
    (prompt,) = cast.sheet.prompts.all()
    url = cast.player.tap(cast.play, f"roll_prompt?prompt={prompt.pk}")["HX-Replace-Url"]

    def tray():
        return 'class="tray' in cast.player.get(url, headers={"HX-Request": "true"}).text

    assert tray()
    for number in range(RECENT):
        cast.gm.do(cast.at("log/"), "say", text=f"Line {number}")
    assert not tray()


def test_everyone_is_asked_and_the_gm_gets_a_tally(cast):
    fight = cast.at("fight/")
    cast.gm.do(fight, "ask", what="Strength", difficulty="-2", text="<b>The gate</b>")
    page = cast.player.read(cast.at())
    assert page.startswith("● Roll!") and "−2 · “<b>The gate</b>”" in page and "58.3%" in page
    assert "Waiting for Wren, Odo" in cast.gm.read(fight)
    shown = answer(cast.player, cast.at(), roll="8", skill="fencing")
    assert "8 is at or under 8" in shown and "Roll!" not in shown
    assert "Wren Success Waiting for Odo" in cast.gm.read(fight)
    cast.gm.submit(cast.gm.get(fight), "roll_rest")
    assert "Odo rolls Strength (difficulty −2)" in cast.player.read(cast.at("log/"))
    assert not cast.fellow.buttons(cast.at(), "roll_prompt")


def test_a_secret_request_reaches_only_those_asked_and_its_result_only_the_gm(cast):
    fight = cast.at("fight/")
    cast.gm.do(fight, "ask", what="Magic", text="SECRET voice", who=[cast.sheet.pk], secret="on")
    assert "SECRET voice" in cast.player.read(cast.play)
    shown = answer(cast.player, cast.play, roll="5")
    assert "Only the GM sees" in shown and "5 is at or under 7" in cast.gm.read(fight)
    result = f"?result={cast.last_entry().pk}"
    for person in (cast.player, cast.fellow):
        for page in ("", "fight/", "log/", "adventures/1/?page=1", "adventures/1.md", result):
            shown += person.get(cast.at(page), headers={"HX-Request": "true"}).text
    assert not any(each in shown for each in ("SECRET", "rolls Magic", "5 is at"))


def test_a_request_passes_by_whoever_cannot_roll_it(crew):
    fight = crew.at("fight/")
    crew.player.bring(crew.campaign, spacer(skills=[{"name": "Perception"}]))
    crew.gm.do(crew.at("rules/"), "table_rules", untrained="never")
    said = text(crew.gm.tap(fight, "ask", what="Perception"))
    assert "Asked Ines for Perception. Wren, Odo cannot roll it." in said
    assert "None of them can roll Swim" in crew.gm.refused(fight, "ask", what="Swim")
    assert "no longer at the table" in crew.gm.refused(
        f"{fight}?edit=ask", "ask", what="Will", who=["gone"]
    )


def test_requests_can_be_called_off_and_only_so_many_stay_open(cast):
    fight = cast.at("fight/")
    for _ in range(MOST_OPEN_REQUESTS):
        cast.gm.do(fight, "ask", what="Smarts")
    assert "Call one off first" in cast.gm.refused(fight, "ask", what="Smarts")
    stale = cast.player.buttons(cast.play, "roll_prompt")[0]
    for action in cast.gm.buttons(fight, "call_off"):
        cast.gm.do(fight, action)
    assert "called off" in cast.player.refused(cast.play, stale)
    assert "Nobody is left" in cast.gm.refused(fight, action)


def test_a_decision_comes_to_its_player_until_they_have_read_it(cast):
    for name in ("Flight", "Gills"):
        cast.decide(cast.add_power(name))
    page = cast.player.get(at(cast.sheet, "print/"))
    assert "Approved: Gills, for Wren, and 1 more" in text(page)
    cast.decide(cast.add_power("Claws"), "declined")
    cast.player.submit(page, "dismiss_prompts")
    shown = cast.player.read(at(cast.sheet, "print/"))
    assert "Declined: Claws" in shown and "Gills, for" not in shown
    assert "News" not in cast.fellow.read(cast.at())


@pytest.mark.parametrize("earlier", [["A long scene. " * 30], ["One.", "Two.", "Three."]])
def test_news_that_would_not_be_seen_is_counted_and_outlasts_got_it(cast, earlier):
    sheet = at(cast.sheet, "print/")
    for words in (*earlier, "Do not fire."):
        cast.gm.do(cast.at("log/"), "say", text=words, to=cast.seat(cast.player).pk)
    page = cast.player.get(sheet)
    assert earlier[-1].strip() in text(page) and "1 more" in text(page)
    assert "Do not fire." not in text(page)
    cast.player.submit(page, "dismiss_prompts")
    assert "Do not fire." in cast.player.read(sheet)


def test_a_whisper_is_between_one_player_and_the_gm(cast):
    log = cast.at("log/")
    onward = cast.gm.do(log, "say", text="SECRET bite", to=cast.seat(cast.player).pk).url
    assert Markup(cast.gm.get(onward).text).values()["say-to"] == [str(cast.seat(cast.player).pk)]
    cast.player.do(cast.play, "say", text="SECRET plan", to="gm")
    assert "Morgan whispers to Ana: “SECRET bite”" in cast.player.read(cast.at("people/"))
    assert "Ana whispers to the GM: “SECRET plan”" in cast.gm.read(cast.at("people/"))
    for url in (log, cast.at("fight/"), cast.at("adventures/1.md"), at(cast.other, "play/")):
        assert "SECRET" not in cast.fellow.get(url).text
    refusal = cast.player.refused(log, "say", text="Psst", to=cast.seat(cast.fellow).pk)
    assert "not one of the choices" in refusal


def test_a_whisper_is_never_said_aloud_because_its_listener_has_gone(cast):
    seat = cast.seat(cast.fellow)
    onward = cast.gm.do(cast.at("log/"), "say", text="One", to=seat.pk).url
    cast.gm.do(cast.at("people/"), f"remove_seat?seat={seat.pk}")
    answer = cast.gm.submit(cast.gm.get(onward), "say", {"say-text": "SECRET"})
    assert "no longer a player here" in answer.text and 'value="SECRET"' in answer.text


def test_a_former_gm_is_no_longer_shown_whispers_to_the_gm(cast):
    cast.player.do(cast.play, "say", text="SECRET plan", to="gm")
    cast.gm.do(cast.at("people/"), f"hand_over?seat={cast.seat(cast.fellow).pk}")
    assert "SECRET" not in cast.gm.read(cast.at())


def test_a_gift_comes_to_its_player_and_leads_to_their_pack(cast):
    cast.gm.do(cast.at("stash/"), f"hand_out?to={cast.sheet.pk}", loot="Belfry key")
    dock = cast.player.get(cast.at("people/")).text.partition('id="dock"')[2]
    assert "Wren gets Belfry key" in dock and at(cast.sheet, "pack/") in dock
