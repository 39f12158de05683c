"""Getting a seat back, and never getting someone else's."""

import re
from datetime import timedelta

import pytest
from django.utils import timezone

from sheets.models import SeatRequest, SheetRole
from tests.cast import Person, at, fresh, text, upload
from tests.examples import billy, ship


def invitation(cast):
    return f"/join/{fresh(cast.campaign).invitation}/"


def ask(cast, seat, person=None):
    person = person or Person()
    person.do(invitation(cast), f"ask_for_seat?seat={seat.pk}")
    return person, person.user.seat_requests.get()


def seat_link(cast, seat):
    cast.gm.do(cast.at("people/"), f"make_seat_link?seat={seat.pk}")
    return f"/join/{fresh(seat).invitation}/"


def test_a_player_on_a_new_phone_asks_and_the_gm_says_yes_from_any_page(cast):
    entry = cast.add_power()
    cast.decide(entry)
    assert "I already sit here" in (offered := Person().read(invitation(cast)))
    assert "Ana Wren" in offered and "Morgan" not in offered
    phone, asked = ask(cast, cast.seat(cast.player))
    assert str(asked.code) in phone.read(invitation(cast))
    assert phone.get(cast.at()).status_code == phone.get(at(cast.sheet)).status_code == 404
    for url in (cast.at("fight/"), at(cast.other, "play/")):
        assert f"{asked.code} Is this Ana" in cast.gm.read(url)

    cast.gm.do(at(cast.other, "play/"), f"grant_seat?request={asked.pk}")
    assert phone.get(invitation(cast)).url == cast.at()
    phone.do(at(cast.sheet), "details", race="Ghost")
    assert cast.status(entry) == "approved" and cast.campaign.seats.count() == 3
    assert "Is this Ana" not in cast.gm.read(cast.at())


@pytest.mark.parametrize("way", ["request", "link"])
def test_a_seat_comes_with_nothing_else_of_theirs_and_the_old_phone_is_told(cast, me, way):
    private, seat = cast.player.own(billy(name="Private")), cast.seat(cast.player)
    if way == "request":
        cast.gm.do(cast.at(), f"grant_seat?request={ask(cast, seat, me)[1].pk}")
    else:
        me.do(link := seat_link(cast, seat), "join")
        assert me.get(link).status_code == 404
    me.do(at(cast.sheet), "details", race="Ghost")
    assert me.get(at(private)).status_code == 404
    kept = {str(sheet): sheet.folder for sheet in cast.player.user.sheets.all()}
    assert kept == {"Private": "", "Wren (copy)": "archive"}
    gone = cast.player.get(cast.at())
    assert gone.status_code == 404 and "has moved to another device" in text(gone)


def test_only_a_gm_can_say_yes(cast):
    phone, asked = ask(cast, cast.seat(cast.player))
    assert phone.attempt(invitation(cast), f"grant_seat?request={asked.pk}").status_code == 403
    for person in (cast.player, cast.fellow):
        assert person.attempt(cast.at(), f"grant_seat?request={asked.pk}").status_code == 403
    assert "answered or withdrawn" in cast.fellow.refused(
        cast.at(), f"refuse_seat?request={asked.pk}"
    )
    assert str(asked.code) not in cast.fellow.read(cast.at())
    elsewhere = cast.outsider.do(
        "/campaigns/", "create_campaign", name="Mine", game="basic", gm_name="Me"
    ).url
    assert "answered or withdrawn" in cast.outsider.refused(
        elsewhere, f"grant_seat?request={asked.pk}"
    )


def test_two_who_ask_for_one_seat_have_different_codes_and_only_one_gets_it(cast):
    seat = cast.seat(cast.player)
    (chancer, false), (ana, true) = ask(cast, seat), ask(cast, seat)
    assert false.code != true.code and "More than one device" in cast.gm.read(cast.at())
    cast.gm.do(cast.at(), f"grant_seat?request={true.pk}")
    assert "answered or withdrawn" in cast.gm.refused(cast.at(), f"grant_seat?request={false.pk}")
    assert fresh(seat).user == ana.user
    assert "You were not given Ana’s seat" in chancer.read(invitation(cast))


def test_the_holder_of_a_seat_sees_the_request_and_can_refuse_it(cast):
    _, asked = ask(cast, cast.seat(cast.player))
    shown = cast.player.read(at(cast.sheet))
    assert "asking for your seat" in shown and str(asked.code) not in shown
    cast.player.do(at(cast.sheet), f"refuse_seat?request={asked.pk}")
    assert "answered or withdrawn" in cast.gm.refused(cast.at(), f"grant_seat?request={asked.pk}")


@pytest.mark.parametrize("ending", ["withdrawn", "changed", "joined", "revoked", "old"])
def test_a_yes_cannot_land_on_a_request_that_is_over(cast, ending):
    phone, asked = ask(cast, seat := cast.seat(cast.player))
    {
        "withdrawn": lambda: phone.do(invitation(cast), "stop_asking"),
        "changed": lambda: ask(cast, cast.seat(cast.fellow), phone),
        "joined": lambda: cast.join(phone, "Cy"),
        "revoked": lambda: cast.gm.do(cast.at("people/"), "new_invitation"),
        "old": lambda: SeatRequest.objects.update(created=timezone.now() - timedelta(hours=25)),
    }[ending]()
    assert "answered or withdrawn" in cast.gm.refused(cast.at(), f"grant_seat?request={asked.pk}")
    assert fresh(seat).user == cast.player.user


def test_a_gms_seat_needs_another_gm_to_say_yes(cast, me):
    seat = cast.seat(cast.gm)
    assert "cannot be asked for" in me.refused(invitation(cast), f"ask_for_seat?seat={seat.pk}")
    cast.gm.do(cast.at("people/"), f"promote?seat={cast.seat(cast.fellow).pk}")
    _, asked = ask(cast, seat, me)
    assert "your own seat" in cast.gm.refused(cast.at(), f"grant_seat?request={asked.pk}")
    assert "sees every secret" in cast.fellow.read(cast.at())


def test_a_table_never_gets_two_seats_of_one_name(cast, me):
    assert "Ana sits here already" in me.refused(invitation(cast), "join", name=" ANA ")
    assert "sits here already" in cast.fellow.refused(cast.at("people/"), "rename", name="ana")
    cast.player.do(cast.at("people/"), "rename", name="ANA")


@pytest.mark.parametrize("who", ["fellow", "gm"])
def test_someone_with_a_seat_cannot_take_a_second(cast, who):
    cast.player.do(at(cast.sheet), "details", notes="Fears bells")
    person, seat = getattr(cast, who), cast.seat(cast.player)
    link = seat_link(cast, seat)
    assert "cannot take Ana’s seat too" in (shown := person.read(link)) and "Take Ana" not in shown
    assert "cannot take Ana’s seat too" in person.refused(link, "join")
    assert "cannot take Ana’s seat too" in person.refused(
        invitation(cast), f"ask_for_seat?seat={seat.pk}"
    )
    assert cast.campaign.seats.count() == 3 and fresh(seat).user == cast.player.user
    assert "Fears bells" not in cast.fellow.read(at(cast.sheet))
    Person().do(link, "join")


@pytest.mark.parametrize("way", ["bring", "bring_as_npc"])
@pytest.mark.parametrize("going", ["hand_over", "remove_seat", "demote", "leave"])
def test_a_gm_keeps_the_sheets_that_they_brought(cast, way, going):
    people, sheet = cast.at("people/"), cast.gm.own(billy(name="Mine", notes="Twist"))
    assert "As my own character As an NPC" in cast.gm.read(cast.at("?add"))
    cast.gm.do(cast.at(), f"{way}?sheet={sheet.pk}")
    assert cast.campaign.sheets.filter(role=SheetRole.NPC).count() == (way == "bring_as_npc")
    cast.gm.do(people, f"promote?seat={cast.seat(cast.fellow).pk}")
    if going == "leave":
        cast.gm.do(people, going)
    elif going == "hand_over":
        cast.gm.do(people, f"{going}?seat={cast.seat(cast.fellow).pk}")
    else:
        cast.fellow.do(people, f"{going}?seat={cast.seat(cast.gm).pk}")
    assert "Mine" in cast.gm.read("/sheets/")
    cast.gm.do(at(sheet), "details", race="Elf")
    for npc in cast.campaign.sheets.filter(role=SheetRole.NPC):
        assert cast.gm.get(at(npc)).status_code == 404


def test_a_player_cannot_bring_an_npc(cast):
    sheet = cast.player.own(billy())
    assert cast.player.attempt(cast.at(), f"bring_as_npc?sheet={sheet.pk}").status_code == 403


@pytest.mark.parametrize(
    ("page", "action", "said"),
    [
        ("people/", "remove_seat?seat={seat}", "Morgan removed you from Low Marrow"),
        ("people/", "close_campaign", "Morgan closed Low Marrow"),
        ("/account/", "delete_account", "Morgan closed Low Marrow"),
        ("", "withdraw?sheet={sheet}", "Morgan took Wren out of Low Marrow"),
    ],
)
def test_whoever_has_something_taken_is_told_until_they_have_read_it(cast, page, action, said):
    action = action.format(seat=cast.seat(cast.player).pk, sheet=cast.sheet.pk)
    cast.gm.do(page if page.startswith("/") else cast.at(page), action, sure="on")
    assert said in cast.player.read("/") and said not in cast.gm.read("/")
    cast.player.do(
        "/sheets/", re.search(r"dismiss_notices\?latest=\d+", cast.player.get("/sheets/").text)[0]
    )
    assert said not in cast.player.read("/")


def test_the_log_does_not_say_that_a_removed_player_left(cast):
    cast.gm.do(cast.at("people/"), f"remove_seat?seat={cast.seat(cast.player).pk}")
    assert "Ana is no longer at the table" in cast.fellow.read(cast.at("log/"))
    assert cast.last_entry().author == "Morgan"


def test_a_demoted_gm_is_told_and_so_is_the_loss_of_a_seat_link(cast):
    link, fellow = seat_link(cast, cast.seat(cast.player)), cast.seat(cast.fellow)
    cast.gm.do(cast.at("people/"), f"promote?seat={fellow.pk}")
    assert Person().get(link).status_code == 200
    cast.gm.do(cast.at("people/"), f"demote?seat={fellow.pk}")
    assert "Morgan made you a player" in cast.fellow.read(cast.at())
    assert Person().get(link).status_code == 404
    assert "links to seats no longer work" in cast.gm.read(cast.at("log/"))


def test_the_party_is_told_when_its_vessel_goes(crew):
    crew.gm.do(crew.at(), f"withdraw?sheet={crew.party_ship(ship()).pk}")
    assert "Long Odds no longer belongs to the party" in crew.player.read(crew.at("log/"))


def test_a_link_to_a_players_seat_never_becomes_a_gms(cast):
    link = seat_link(cast, seat := cast.seat(cast.player))
    cast.gm.do(cast.at("people/"), f"promote?seat={seat.pk}")
    assert Person().get(link).status_code == 404


def test_a_gms_old_phone_cannot_use_the_seat_links_that_it_saw(cast):
    cast.gm.do(cast.at("people/"), f"promote?seat={(seat := cast.seat(cast.fellow)).pk}")
    link = seat_link(cast, cast.seat(cast.player))
    cast.gm.do(cast.at(), f"grant_seat?request={ask(cast, seat)[1].pk}")
    assert cast.fellow.attempt(link, "join").status_code == 404


def test_a_seat_that_comes_back_brings_no_stale_notice_or_second_character(cast):
    seat = cast.seat(cast.player)
    for phone in (Person(), cast.player):
        cast.gm.do(cast.at(), f"grant_seat?request={ask(cast, seat, phone)[1].pk}")
    assert "has moved" not in cast.player.read(cast.at())
    assert list(cast.player.user.sheets.filter(folder="")) == [cast.sheet]


def test_someone_with_an_account_is_led_to_sign_in_which_ends_the_request(cast):
    cast.player.do("/account/", "sign_up", username="ana", password="marrow bells")
    phone, _ = ask(cast, cast.seat(cast.player))
    assert "Ana has an account" in phone.read(invitation(cast))
    assert "The seat has Wren. It would leave their account" in cast.gm.read(cast.at())
    phone.do("/sign-in/", "sign_in", username="ana", password="marrow bells")
    assert phone.get(invitation(cast)).url == cast.at() and not SeatRequest.objects.exists()


def test_a_player_who_imports_the_campaign_does_not_sit_there_twice(cast):
    cast.player.do("/sheets/", "import", uploads=upload(cast.gm.get(cast.at("campaign.json")).text))
    imported = cast.player.user.seats.get(gm=True).campaign
    assert sorted(map(str, imported.seats.all())) == ["Ana", "Bo", "Morgan"]


def test_the_new_phone_is_told_that_a_kept_link_no_longer_covers_the_seat(cast):
    cast.player.do("/account/", "kept_link")
    for person, told in ((cast.player, True), (cast.fellow, False)):
        phone, asked = ask(cast, cast.seat(person))
        cast.gm.do(cast.at(), f"grant_seat?request={asked.pk}")
        assert ("no longer leads to it" in phone.read(cast.at())) == told


def test_someone_who_joined_afresh_by_mistake_is_shown_the_way_to_their_seat(cast, me):
    cast.join(me, "Ana K")
    assert "leave this one under People" in me.read(invitation(cast))
    me.do(cast.at("people/"), "leave")
    ask(cast, cast.seat(cast.player), me)


def test_a_lone_gm_at_the_invitation_is_shown_the_way_in(cast, me):
    assert "is this table’s GM" in me.refused(invitation(cast), "join", name="Morgan")


def test_a_new_co_gms_seat_link_does_not_die_unsaid(cast):
    seat_link(cast, seat := cast.seat(cast.player))
    answer = cast.gm.tap(cast.at("people/"), f"promote?seat={seat.pk}")
    assert "Ana is now a GM. The links to seats no longer work" in text(answer)


def test_whoever_gives_a_vessel_is_told_first_where_its_notes_go(crew):
    vessel = crew.player.bring(crew.campaign, ship(notes="Stolen"))
    asked = crew.player.tap(crew.at(), f"give_to_party?sheet={vessel.pk}", confirmed=False)
    assert "only GMs will be able to read its private notes" in text(asked) and fresh(vessel).owner


def test_the_only_gm_is_not_offered_to_leave(cast):
    url = cast.at("people/")
    assert cast.player.buttons(url, "leave") and not cast.gm.buttons(url, "leave")
    assert "You are the only GM" in cast.gm.read(url)
    cast.gm.do(url, f"promote?seat={cast.seat(cast.fellow).pk}")
    assert cast.gm.buttons(url, "leave")


def test_an_empty_party_tells_a_player_what_to_do(cast):
    for sheet in (cast.sheet, cast.other):
        cast.gm.do(cast.at(), f"withdraw?sheet={sheet.pk}")
    assert "No characters yet. Add yours" in cast.player.read(cast.at())
