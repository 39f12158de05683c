"""What every request has in common."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from rules.core.refusal import Refusal
from sheets.models import Receipt, Session, Sheet, User
from sheets.play.fighter_forms import HitPoints
from sheets.web import throttle
from tests.cast import Person, at, fresh, text
from tests.examples import billy, hero


def test_looking_creates_nothing(me):
    for url in (
        "/",
        "/sheets/",
        "/campaigns/",
        "/account/",
        "/rules/basic/",
        "/rules/scifi/vehicle.html",
    ):
        assert me.get(url).status_code == 200
    assert not any(model.objects.exists() for model in (User, Session, Sheet, Receipt))


def test_a_crawler_makes_no_rows_and_only_so_many_pdfs(cast, renders, monkeypatch):
    monkeypatch.setattr(throttle, "PDFS", throttle.Rate("new PDFs", 3, 10**9))
    cast.player.do(at(cast.sheet, "print/"), "share?on=on")
    link = f"/sheets/{fresh(cast.sheet).share}/sheet.pdf?look="
    before = [model.objects.count() for model in (User, Session, Sheet, Receipt)]
    looks = ["fantasy"] * 5 + ["modern", "horror", "space", "plain"]
    statuses = [Person().get(link + look).status_code for look in looks]
    assert statuses == [200] * 7 + [429] * 2
    assert before == [model.objects.count() for model in (User, Session, Sheet, Receipt)]


def test_pages_are_locked_down(me):
    response = me.get("/")
    assert response["Content-Security-Policy"].startswith("default-src 'self';")
    assert "http" not in response.text and response["Cache-Control"] == "no-store"
    assert (
        Person(enforce_csrf_checks=True)
        .attempt("/", "create_sheet?game=basic&what=character")
        .status_code
        == 403
    )


def test_htmx_gets_the_pages_fragment_in_one_request(me):
    response = me.tap(at(me.create()), "details", name="Wren")
    assert (
        response.status_code == 200
        and "<html" not in response.text
        and "Name: Wren" in text(response)
    )


def test_a_repeated_request_takes_effect_once(me):
    sheet = me.own(billy())
    for _ in range(2):
        me.do(at(sheet, "play/"), "hit_points", amount=3, once="a")
    assert (fresh(sheet).document.damage, sheet.log.count()) == (3, 1)
    assert me.create(once="b") == me.create(once="b")


def test_a_first_action_whose_answer_was_lost_is_not_done_again(me):
    retry = Person()
    for each in (me, retry):
        each.cookies["rollwright_csrf"] = "t" * 32
    assert me.create(once="a") == retry.create(once="a") and me.user == retry.user


def test_a_retry_of_what_closed_its_own_page_leads_where_the_first_did(cast):
    hand_over = f"hand_over?seat={cast.seat(cast.player).pk}"
    for who, action, url in ((cast.gm, hand_over, cast.at()), (cast.fellow, "leave", "/sheets/")):
        assert [who.do(cast.at("people/"), action, once="a").url for _ in range(2)] == [url, url]
        assert who.attempt(cast.at("people/"), action, once="b").status_code in (403, 404)


def test_a_retry_is_recognised_before_anything_runs(me, monkeypatch):
    url = at(me.own(billy()), "play/")
    me.do(url, "hit_points", once="a")
    monkeypatch.setattr(HitPoints, "is_ready", lambda self: pytest.fail("it was cleaned"))
    with CaptureQueriesContext(connection) as queries:
        me.do(url, "hit_points", once="a")
    assert all(query["sql"].startswith("SELECT") for query in queries)


@pytest.mark.parametrize(
    "action",
    [
        "move_entry",
        "move_entry?entry=a",
        "move_entry?entry=a&up=maybe",
        "move_entry?entry=a&up=1&x=1",
        "MoveUp a",
    ],
)
def test_a_wrong_name_or_argument_is_a_bad_request(me, action):
    assert me.attempt(at(me.create()), action).status_code == 400


def test_a_button_with_a_wrong_argument_cannot_be_drawn():
    assert str(HitPoints.make_tap(heal=True)) == "hit_points?heal=True"
    with pytest.raises(Refusal, match="Did you mean “heal”"):
        HitPoints.make_tap(heel=True)


def test_with_no_script_any_button_saves_the_page_and_keeps_other_typing(me):
    sheet = me.create()
    url = at(sheet, "build/attributes/")
    me.submit(me.get(url), "roll_score?slot=magic", {"scores-strength": "4 5"})
    assert me.submit(me.get(url), "build/", {"scores-smarts": "8"}).url.endswith("skills/")
    scores = fresh(sheet).document.attributes
    assert (scores.strength, scores.smarts) == (9, 8) and scores.magic

    page = me.get(at(sheet, "build/powers/"))
    answer = me.submit(page, "suggestion=", {"power-origin": "Half a story"})
    assert len(fresh(sheet).document.powers) == 1 and "Half a story</textarea>" in answer.text


def test_next_leads_only_to_this_site(me):
    url = at(me.create())
    assert me.post(url, {"go": "//example.com/"}).url == url


def test_what_cannot_be_taken_back_is_asked_about_first(cast):
    people, seat = cast.at("people/"), cast.seat(cast.player).pk
    trashed = cast.gm.own(hero("Odo"))
    cast.gm.do("/sheets/", f"delete_sheet?sheet={trashed.pk}")
    for url, action, question, is_done in (
        (
            "/sheets/?folder=trash",
            f"destroy_sheet?sheet={trashed.pk}",
            "Delete Odo and its history",
            lambda: not cast.gm.user.sheets.filter(pk=trashed.pk),
        ),
        (
            people,
            f"remove_seat?seat={cast.seat(cast.fellow).pk}",
            "Remove Bo?",
            lambda: cast.campaign.seats.count() == 2,
        ),
        (people, f"hand_over?seat={seat}", "Make Ana the GM", lambda: cast.seat(cast.player).gm),
    ):
        asked = cast.gm.get(cast.gm.submit(cast.gm.get(url), action).url)
        assert question in text(asked) and not is_done()
        assert question not in cast.gm.read(cast.gm.submit(asked).url) and not is_done()
        cast.gm.submit(asked, "confirmed=")
        assert is_done()


def test_a_question_in_the_address_is_asked_only_of_those_who_could_act(cast):
    url = cast.at(f"people/?confirm=remove_seat%3Fseat%3D{cast.seat(cast.fellow).pk}")
    assert "Remove Bo?" in cast.gm.read(url) and "Remove Bo?" not in cast.player.read(url)
