from datetime import timedelta

import pytest
from axes.models import AccessAttempt
from django.core.management import call_command
from django.db.models import F
from django.utils import timezone

from sheets.accounts import services as accounts
from sheets.hosting import housekeeping
from sheets.models import Campaign, Session, Sheet, User
from sheets.web.sessions import new_user
from tests.cast import Person, at

PASSWORD = "marrow bells at dusk"


@pytest.fixture
def ana(me):
    me.create()
    me.do("/account/", "sign_up", username="Ana", password=PASSWORD)
    return me


def sign_in(person, password=PASSWORD, username=" ANA "):
    return person.attempt("/sign-in/", "sign_in", username=username, password=password)


def test_the_recovery_link_brings_everything_back(me):
    sheet, other = me.create(), Person()
    link = f"/recover/{me.user.recovery}/"
    assert link in me.get("/account/").text
    other.get(link)
    assert other.get(at(sheet)).status_code == 404
    other.do(link, "recover")
    assert other.get(at(sheet)).status_code == 200
    me.do("/account/", "replace_link")
    assert other.get(at(sheet)).status_code == other.get(link).status_code == 404


def test_a_sign_in_renews_itself(me):
    me.create()
    session = me.session
    session["renewed"] -= 200
    session.save()
    Session.objects.update(expire_date=timezone.now() + timedelta(days=1))
    me.get("/")
    assert Session.objects.get().expire_date > timezone.now() + timedelta(days=364)


def test_weak_passwords_and_taken_names_are_refused(ana):
    other = Person()
    assert "too common" in other.refused("/account/", "sign_up", username="bo", password="password")
    assert "taken" in other.refused("/account/", "sign_up", username="ANA", password=PASSWORD)


def test_a_wrong_sign_in_does_not_say_which_half_was_wrong(ana):
    for refused in (sign_in(Person(), "wrong"), sign_in(Person(), username="nobody")):
        assert "That username and password do not match." in refused.text


def test_guessing_locks_out_one_name_and_not_the_room(ana):
    Person().do("/account/", "sign_up", username="bo", password=PASSWORD)
    guesser = Person()
    assert [sign_in(guesser, "wrong").status_code for _ in range(10)] == [422] * 9 + [429]
    assert "Too many wrong passwords" in sign_in(guesser).text
    assert sign_in(guesser, username="bo").status_code == 302


def test_changing_a_password_takes_the_old_one_or_the_link_and_signs_others_out(ana, cast):
    cast.join(ana, "Ana again")
    laptop, phone = Person(), Person()
    sign_in(laptop)
    assert ana.user.recovery not in laptop.get("/account/").text
    assert "not your current password" in laptop.refused(
        "/account/", "set_password", password="a brand new phrase"
    )
    phone.do(f"/recover/{ana.user.recovery}/", "recover")
    phone.do("/account/", "set_password", password="a brand new phrase")
    assert [each.get(cast.at()).status_code for each in (phone, laptop, ana)] == [
        200,
        404,
        404,
    ]
    assert sign_in(Person(), "a brand new phrase").status_code == 302


def test_signing_in_never_leads_to_another_site(ana):
    response = Person().do(
        "/sign-in/?next=//example.com/", "sign_in", username="ana", password=PASSWORD
    )
    assert response.url == "/sheets/"


def test_deleting_an_account_leaves_other_peoples_sheets_whole(cast):
    cast.add_power()
    before = cast.document
    cast.fellow.do("/account/", "delete_account", sure="on")
    assert "Odo" not in cast.gm.read(cast.at())
    cast.gm.do("/account/", "delete_account", sure="on")
    housekeeping.clear()
    assert not Campaign.objects.exists() and cast.document == before
    assert not Sheet.objects.filter(owner=None).exists()
    assert "Added power" in cast.player.read(at(cast.sheet, "history/"))


def test_only_abandoned_guests_with_nothing_are_cleared_away(cast, ana):
    empty, returning = new_user(), Person()
    returning.do("/sheets/", f"delete_sheet?sheet={returning.create().pk}")
    returning.user.sheets.all().delete()
    Person().do("/bestiary/basic/zombie/", "save_creature", name="All that they have")
    User.objects.update(created=timezone.now() - timedelta(days=400))
    Session.objects.exclude(user=returning.user).delete()
    everyone = set(User.objects.all())
    accounts.sweep()
    assert everyone - set(User.objects.all()) == {empty}


def test_taking_a_username_keeps_a_second_device_signed_in(me):
    sheet, phone = me.create(), Person()
    phone.do(f"/recover/{me.user.recovery}/", "recover")
    me.do("/account/", "sign_up", username="ana", password=PASSWORD)
    assert phone.get(at(sheet)).status_code == me.get(at(sheet)).status_code == 200


def test_signing_out_ends_the_session(ana):
    ana.do("/account/", "sign_out")
    assert not Session.objects.exists() and not ana.cookies["rollwright_session"].value


def test_trying_again_during_a_lockout_does_not_lengthen_it(ana):
    def minutes_pass(count):
        AccessAttempt.objects.update(attempt_time=F("attempt_time") - timedelta(minutes=count))

    guesser = Person()
    assert "Wait 10 minutes" in [sign_in(guesser, "wrong") for _ in range(10)][-1].text
    minutes_pass(7)
    for password in ("wrong", PASSWORD):
        refused = sign_in(guesser, password)
        assert refused.status_code == 429 and "Wait 3 minutes" in refused.text
    minutes_pass(3)
    assert sign_in(guesser).status_code == 302


def test_a_right_password_or_the_host_clears_the_count_of_wrong_ones(ana):
    guesser = Person()
    for clear in (lambda: sign_in(Person()), lambda: call_command("reset", "ana")):
        assert [sign_in(guesser, "wrong").status_code for _ in range(9)] == [422] * 9
        clear()
    assert sign_in(guesser, "wrong").status_code == 422
