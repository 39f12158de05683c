"""The big screen shows what every player may see, to whoever has its link."""

import re

import pytest

from sheets.room import stage
from tests.cast import Person, at, fresh, upload
from tests.examples import picture, zombie
from tests.running import TICKET


@pytest.fixture
def room(cast):
    cast.gm.do(cast.at("room/"), "new_room_link")
    return f"/room/{fresh(cast.campaign).room}/"


def pictures(url):
    return re.findall(r'<img[^>]*? src="(/[^"]+)"', Person().get(url).text)


def test_it_has_the_order_and_the_latest_open_roll_and_no_secret_even_for_the_gm(cast, room):
    hidden = zombie(name="SECRET", own_hit_points=7777)
    unseen, ghoul = cast.npc(hidden), cast.npc(hidden.edit(name="Ghoul"), "name")
    fight = cast.start_fight(unseen, ghoul)
    cast.attack(cast.sheet, ghoul, roll="2 3", block="11")
    cast.attack(unseen, cast.sheet, roll="5", block="12")
    cast.player.do(cast.play, "say", text="SECRET", to="gm")
    cast.write("SECRET plot")
    cast.gm.do(fight, "in_secret", secret="on")
    cast.gm.do(fight, "free_roll", notation="d6 # SECRET")
    page = Person().read(room)
    for words in ("Round 1", "Odo 23 / of 23", "Ghoul Harmed", "Wren hits Ghoul for"):
        assert words in page
    assert cast.gm.read(room) == page and "SECRET" not in page and "7,777" not in page
    assert fresh(cast.campaign).invitation not in Person().get(room).text


def test_an_ambush_is_no_fight_and_an_undone_roll_goes(cast, room):
    cast.gm.do(cast.at("fight/"), f"enlist?sheet={cast.npc(zombie()).pk}")
    assert "Round" not in Person().read(room)
    cast.start_fight()
    entry = cast.attack(cast.sheet, cast.other, roll="2")
    assert "Wren hits Odo" in Person().read(room)
    cast.gm.do(cast.at("log/"), f"undo_entry?entry={entry.pk}")
    assert "Wren hits Odo" not in Person().read(room)


def test_of_too_many_fighters_it_shows_those_around_whoever_is_up(cast, room, monkeypatch):
    monkeypatch.setattr(stage, "A_SCREENFUL", 2)
    cast.start_fight(cast.npc(zombie(), "open"))
    assert "And 1 more" in Person().read(room)
    for _ in range(2):
        cast.advance()
    assert re.search("up now.*And 2 more", Person().read(room))


def test_the_handout_is_the_last_one_shown_or_the_gms_choice(cast, room):
    first, _ = (
        cast.write("The map", "North is up.", shown=True),
        cast.write("The letter", shown=True),
    )
    cast.gm.do(first, "note_picture", picture=upload(picture()))
    assert "The letter" in Person().read(room) and not pictures(room)
    cast.gm.do(cast.at("room/"), "room_choices", handout=first.split("/")[-2])
    (address,) = pictures(room)
    assert "North is up." in Person().read(room) and Person().get(address).status_code == 200
    cast.gm.do(first, "hide_note")
    assert "The map" not in Person().read(room) and Person().get(address).status_code == 404
    assert "not one of the choices" in cast.gm.refused(
        cast.at("room/"), "room_choices", handout=first.split("/")[-2]
    )


def test_only_the_portraits_that_players_see_are_served(cast, room):
    npcs = [cast.npc(zombie(name=each), each) for each in ("unseen", "name", "open")]
    for npc in npcs:
        cast.gm.do(at(npc), "portrait", picture=upload(picture()))
    cast.start_fight(*npcs)
    statuses = [Person().get(f"{room}faces/{npc.pk}.jpg").status_code for npc in npcs]
    assert statuses == [404, 404, 200] and len(pictures(room)) == 1


def test_the_invitation_shows_only_while_the_gm_chooses(cast, room):
    assert "Scan to join" not in Person().read(room)
    cast.gm.do(cast.at("room/"), "room_choices", invites="on")
    assert "Scan to join" in Person().read(room)
    cast.gm.do(cast.at("people/"), "revoke_invitation")
    assert "Scan to join" not in Person().read(room)


@pytest.mark.parametrize("action", ["new_room_link", "revoke_room_link", "remove_seat"])
def test_the_link_ends_when_it_is_replaced_or_revoked_or_someone_is_removed(cast, room, action):
    ticket = TICKET.search(Person().get(room).text)[0]
    assert Person().get(ticket).status_code == 204
    if action == "remove_seat":
        cast.gm.do(cast.at("people/"), f"{action}?seat={cast.seat(cast.fellow).pk}")
    else:
        cast.gm.do(cast.at("room/"), action)
    assert [Person().get(each).status_code for each in (ticket, room)] == [200, 404]


def test_it_takes_no_action_and_gives_no_seat(cast, room):
    viewer = Person()
    viewer.get(room)
    assert viewer.attempt(room, "dismiss_prompts").status_code == 405
    assert viewer.get(cast.at()).status_code == 404 and cast.campaign.seats.count() == 3
