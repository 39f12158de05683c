import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from sheets.campaigns import ready_made
from sheets.models import Campaign
from tests.cast import Person, at, fresh
from tests.codes import scan_pdf
from tests.running import Visitor


def code(sheet):
    return f"/take/{sheet.code}/"


def invitation(cast):
    return f"/join/{fresh(cast.campaign).invitation}/"


@pytest.mark.parametrize("way_in", [code, None], ids=["code", "invitation"])
def test_a_newcomer_takes_one_with_a_name_and_it_is_theirs_to_keep(cast, me, way_in):
    cast.gm.do(cast.at("journal/"), "premise", premise="The bell rings.")
    sheet = cast.ready_made()
    cast.gm.do(at(sheet), "details", notes="You owe the vicar")
    page = me.get(way_in(sheet) if way_in else invitation(cast))
    assert "The bell rings." in page.text and "vicar" not in page.text
    assert me.submit(page, f"join?sheet={sheet.pk}", {"join-name": "Cy"}).url == at(sheet)
    taken = fresh(sheet)
    assert taken.seat.name == "Cy" and set(taken.statuses.values()) == {"approved"}
    assert "You owe the vicar" in me.read(at(sheet)) and "nothing left to undo" in me.refused(
        at(sheet), f"undo?seen={taken.revision}"
    )
    assert "only the GM" in me.refused(at(sheet), "scores", strength="99")
    me.do(cast.at("people/"), "leave")
    assert me.user.sheets.get() == sheet and fresh(sheet).code is None


def test_the_code_is_on_the_gms_printout_and_on_nobody_elses(cast):
    sheet = cast.ready_made()
    gms, players = (scan_pdf(e.get(at(sheet, "sheet.pdf")).content) for e in (cast.gm, cast.player))
    assert gms.endswith(code(sheet)) and players.endswith(at(sheet, "paper/"))
    assert cast.outsider.get(at(sheet)).status_code == 404
    assert cast.player.attempt(at(sheet), "details", name="Mine").status_code == 403


def test_a_used_code_lets_nobody_else_in_but_leads_its_player_to_the_paper_form(cast, me):
    sheet, late = cast.ready_made(), Person()
    stale = late.get(code(sheet)), late.get(invitation(cast))
    me.do(code(sheet), f"join?sheet={sheet.pk}", name="Cy")
    by_code, by_link = (
        late.submit(page, f"sheet={sheet.pk}", {"join-name": "Di"}) for page in stale
    )
    assert by_code.status_code == 404 and "has been taken" in by_code.text
    assert "just been taken" in by_link.text and 'value="Di"' in by_link.text
    assert cast.campaign.seats.count() == 4 and me.get(code(sheet)).url == at(sheet, "paper/")


def test_a_code_takes_its_own_character_and_is_no_invitation(cast, me):
    sheet, other = cast.ready_made(), cast.ready_made()
    for action in ("join", f"join?sheet={other.pk}"):
        assert "Choose another" in me.refused(code(sheet), action, name="Cy")
    assert "sits here already" in me.refused(code(sheet), f"join?sheet={sheet.pk}", name="ana")
    assert cast.campaign.seats.count() == 3


@pytest.mark.parametrize("how", ["revoked", "discarded", "removal", "demotion"])
def test_a_code_stops_working(cast, me, how):
    sheet, seat = cast.ready_made(), cast.seat(cast.fellow).pk
    for page, action in {
        "revoked": [("prep/", f"set_code?sheet={sheet.pk}&on={on}") for on in (0, 1)],
        "discarded": [("prep/", f"discard_ready_made?sheet={sheet.pk}")],
        "removal": [("people/", f"remove_seat?seat={seat}")],
        "demotion": [("people/", f"{role}?seat={seat}") for role in ("promote", "demote")],
    }[how]:
        cast.gm.do(cast.at(page), action)
    assert me.get(code(sheet)).status_code == 404
    assert how == "discarded" or me.get(code(fresh(sheet))).status_code == 200


def test_a_player_takes_one_only_with_none_standing_but_the_gm_can_give_one(cast):
    first, second = cast.ready_made(), cast.ready_made()
    take = f"take_ready_made?sheet={first.pk}"
    assert "have a character here already" in cast.player.refused(cast.at(), take)
    assert not cast.player.buttons(cast.at(), "take_ready_made")
    cast.hurt(cast.sheet)
    cast.player.submit(cast.player.get(cast.at()), take)
    seat = cast.seat(cast.fellow)
    cast.gm.do(cast.at("prep/"), f"assign_ready_made?sheet={second.pk}&seat={seat.pk}")
    assert (fresh(first).owner, fresh(second).owner) == (cast.player.user, cast.fellow.user)
    assert "is now Bo’s" in cast.fellow.read(cast.at("stash/"))


def test_until_it_is_taken_it_is_no_part_of_the_party(cast):
    sheet = cast.ready_made()
    cast.start_fight()
    assert sheet.pk not in cast.encounter.order and at(sheet) not in cast.gm.get(cast.at()).text
    assert cast.gm.get(at(sheet, "pack/")).status_code == 403
    assert cast.gm.attempt(at(sheet, "play/"), "join_fight").status_code == 422
    cast.gm.do(cast.at("people/"), "close_campaign", sure="on")
    assert fresh(sheet).owner == cast.gm.user


def test_generated_ones_differ_and_are_limited(crew, monkeypatch):
    crew.gm.do(crew.at("prep/"), "generate_ready_made", count=5, level=2)
    made = [sheet.document for sheet in crew.campaign.sheets.ready_made()]
    assert len({each.role for each in made}) == 5 and {each.level for each in made} == {2}
    monkeypatch.setattr(ready_made, "MOST", 6)
    assert "At most 6" in crew.gm.refused(crew.at("prep/"), "generate_ready_made", count=2)
    assert "/build/" in crew.gm.do(crew.at("prep/"), "build_ready_made").url


def test_one_is_generated_at_the_tables_level(crew):
    crew.gm.do(crew.at("prep/"), "generate_ready_made", level=3)
    crew.gm.do(crew.at("prep/"), "generate_ready_made")
    assert [sheet.document.level for sheet in crew.campaign.sheets.ready_made()] == [3, 3]


@pytest.mark.parametrize("look", ["horror", "scifi"])
def test_a_one_shot_is_a_whole_campaign_and_the_next_is_another_story(me, look):
    for _ in range(2):
        url = me.do("/one-shot/", f"make_one_shot?look={look}", players=2, gm_name="Morgan").url
    campaign = Campaign.objects.get(pk=url.split("/")[2])
    assert Campaign.objects.values("name").distinct().count() == 2 and campaign.look == look
    assert (
        campaign.premise[:40] in me.read(url) and campaign.journal.filter(shown=False).count() == 2
    )
    assert (campaign.sheets.ready_made().count(), len(me.buttons(url, "start_encounter"))) == (2, 3)
    assert campaign.sheets.filter(role="party").count() == (look == "scifi")


def test_two_people_cannot_take_the_same_one(site):
    site.environment["ROLLWRIGHT_RATE_FACTOR"] = "100"
    gm = Visitor(site.start("--workers", "2"))
    campaign, start = gm.found(), threading.Barrier(2)
    assert gm.do(campaign + "prep/", "generate_ready_made", count=8).done
    way_in = gm.invitation(campaign)

    def take(action, name):
        visitor = Visitor(site)
        start.wait()
        return "HX-Redirect" in visitor.do(way_in, action, name=name).headers

    with ThreadPoolExecutor(2) as pool:
        for number, action in enumerate(Visitor(site).buttons(way_in, "join?sheet")):
            assert sum(pool.map(take, [action] * 2, [f"Ana {number}", f"Bo {number}"])) == 1
    assert gm.get(campaign + "people/").text.count('id="seat-') == 1 + 8


def test_one_that_the_gm_is_still_building_cannot_be_taken(cast, me):
    cast.gm.do(cast.at("prep/"), "build_ready_made")
    sheet = cast.campaign.sheets.ready_made().get()
    assert not me.buttons(invitation(cast), "sheet=") and me.get(code(sheet)).status_code == 404
    assert "Choose another" in me.refused(invitation(cast), f"join?sheet={sheet.pk}", name="Cy")
    assert "Not on offer" in cast.gm.read(cast.at("prep/"))


def test_one_who_makes_their_own_is_offered_that_first(cast, me):
    cast.ready_made()
    page = me.read(me.do(invitation(cast), "join?own=True", name="Cy").url)
    assert page.index("Add your character") < page.index("Or take a ready-made one")
    assert "starts at level" not in page


def test_a_one_shots_foes_are_created_in_its_look(me):
    url = me.do("/one-shot/", "make_one_shot?look=horror", players=1).url
    campaign = Campaign.objects.get(pk=url.split("/")[2])
    Person().do(
        code(sheet := campaign.sheets.ready_made().get()), f"join?sheet={sheet.pk}", name="Cy"
    )
    me.do(at(campaign, "fight/"), me.buttons(url, "start_encounter")[0])
    me.do(at(campaign), "new_npcs", what="wolf", visibility="open")
    changes = me.read(at(campaign, "screen/"))
    assert "Wolf" in changes and "Look:" not in changes
