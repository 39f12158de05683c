"""Signing in as someone else from a browser that holds a guest's work."""

import json

import pytest
from django.utils import timezone

from rules import files
from sheets.accounts import services as accounts
from sheets.models import User
from tests.cast import Person, at, fresh, text, upload
from tests.examples import billy

PASSWORD = "marrow bells at dusk"
PAGE = "/account/guests/"


def link(person):
    return f"/recover/{person.user.recovery}/"


def sign_up(person, username="ana"):
    person.do("/account/", "sign_up", username=username, password=PASSWORD)
    return person


def sign_in(person, username="ana", query=""):
    return person.do(f"/sign-in/{query}", "sign_in", username=username, password=PASSWORD)


def test_a_gm_who_opens_a_players_link_hands_over_nothing_and_can_go_back(cast):
    gm = cast.gm.user
    assert "has work of its own, as Morgan" in cast.gm.read(link(cast.player))
    # The tick that once came set, and merged them.
    assert cast.gm.do(link(cast.player), "recover", bring_along="on").url.startswith(PAGE)
    assert cast.player.get(cast.at("screen/")).status_code == 403
    assert "Low Marrow as its GM" in (shown := cast.gm.read(PAGE)) and "Move it all" not in shown
    assert "a GM and the other a player" in cast.gm.refused(PAGE, f"move_guest_work?guest={gm.pk}")
    assert PAGE in cast.gm.get(cast.at("nowhere")).text and PAGE in cast.gm.get("/sheets/").text

    cast.gm.do(PAGE, f"return_to_guest?guest={gm.pk}")
    assert cast.gm.user == gm and cast.gm.get(cast.at("screen/")).status_code == 200
    cast.gm.do(PAGE, f"forget_guest?guest={cast.player.user.pk}")
    assert "Wren" not in cast.gm.read(PAGE) and "Wren" in cast.player.read("/sheets/")


def test_signing_in_moves_nothing_until_that_is_chosen(cast, me):
    guest = cast.player.user
    sign_up(me)
    assert sign_in(cast.player, query="?next=/campaigns/").url == f"{PAGE}?next=%2Fcampaigns%2F"
    assert not me.user.sheets.exists() and me.get(cast.at()).status_code == 404
    assert "Low Marrow as a player, Ana Wren" in cast.player.read(PAGE)
    assert "no longer holds" in me.refused(PAGE, f"move_guest_work?guest={guest.pk}")

    moved = cast.player.do(f"{PAGE}?next=/campaigns/", f"move_guest_work?guest={guest.pk}")
    assert moved.url == "/campaigns/" and "Wren" in me.read(cast.at())
    assert fresh(cast.sheet).owner == me.user and PAGE not in cast.player.get("/sheets/").text


def test_a_file_that_waits_beside_its_sheet_moves_with_it(me):
    sheet, guest = me.own(billy()), me.user
    me.do("/sheets/", "import", uploads=upload(json.dumps(files.export(billy(xp=5))), "later.json"))
    sign_up(Person())
    sign_in(me)
    me.do(PAGE, f"move_guest_work?guest={guest.pk}")
    assert "later.json differs from" in me.read(at(sheet, "update/"))


def test_two_seats_at_one_table_become_one_after_a_warning(cast):
    guest = cast.player.user
    sign_up(cast.fellow)
    sign_in(cast.player)
    assert "Moving makes the two seats one" in cast.player.read(PAGE)
    cast.player.do(PAGE, f"move_guest_work?guest={guest.pk}")
    assert cast.campaign.seats.count() == 2 and fresh(cast.sheet).seat == fresh(cast.other).seat
    assert "Ana’s seat and characters are now Bo’s" in cast.gm.read(cast.at("log/"))


@pytest.mark.parametrize("ending", ["sign_out", "delete_account", "elsewhere"])
def test_the_guests_work_outlasts_the_sign_in_that_set_it_aside(me, ending):
    sheet, guest, friend = me.create(), me.user, sign_up(Person())
    sign_in(me)
    if ending == "elsewhere":
        friend.do("/account/", "replace_link", current_password=PASSWORD)
    else:
        me.do("/account/", ending, current_password=PASSWORD, sure="on")
    assert PAGE in me.get("/").text
    me.do(PAGE, f"return_to_guest?guest={guest.pk}")
    assert me.get(at(sheet)).status_code == 200


def test_several_guests_can_wait_in_one_browser(cast, me):
    me.own(billy(name="Mine"))
    for other in (cast.player, cast.fellow):
        me.do(link(other), "recover")
    assert "Mine" in (shown := me.read(PAGE)) and "Wren" in shown


def test_replacing_a_guests_link_also_ends_a_sign_in_that_is_set_aside(cast, me):
    me.do(link(cast.player), "recover")
    me.do(link(cast.fellow), "recover")
    cast.player.do("/account/", "replace_link")
    assert "no longer holds" in me.refused(PAGE, f"return_to_guest?guest={cast.player.user.pk}")


def test_after_a_move_the_old_link_and_phone_say_where_the_work_went(me):
    sheet, guest, old_link, phone = me.create(), me.user, link(me), Person()
    phone.do(old_link, "recover")
    sign_up(Person())
    sign_in(me)
    me.do(PAGE, f"move_guest_work?guest={guest.pk}")
    User.objects.update(created=timezone.now().replace(year=2001))
    accounts.sweep()
    for response in (*map(phone.get, ("/sheets/", at(sheet))), Person().get(old_link)):
        assert "moved to the account ana" in text(response) and 'href="/sign-in/' in response.text
    stranger = Person()
    stranger.do(old_link, "recover")
    assert stranger.get(at(sheet)).status_code == phone.get(at(sheet)).status_code == 404
    sign_in(phone)
    assert "moved" not in phone.read(at(sheet))


def test_a_link_from_an_old_address_can_be_pasted(me):
    sheet, phone = me.create(), Person()
    pasted = f" HTTP://192.168.1.20:8000{link(me).upper()} "
    phone.do(phone.do("/sign-in/", "open_link", link=pasted).url, "recover")
    assert phone.get(at(sheet)).status_code == 200
    assert "not a recovery link" in phone.refused("/sign-in/", "open_link", link="/join/abc/")


def test_a_sign_in_that_is_sent_twice_works_both_times(me):
    sheet, browser = me.create(), Person()
    for _ in range(2):
        browser.cookies.pop("rollwright_session", None)  # the first answer never arrived
        browser.do(link(me), "recover", once="same")
    assert browser.get(at(sheet)).status_code == 200
