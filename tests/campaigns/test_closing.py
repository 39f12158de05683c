"""What is closed or deleted is out of reach at once, and is cleared away afterwards."""

from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from sheets.campaigns import closing
from sheets.hosting import housekeeping
from sheets.models import Campaign, Effect, LogEntry, Note, Revision, Sheet
from tests.cast import Person, at, fresh
from tests.examples import billy, zombie


def close(cast):
    cast.gm.do(cast.at("people/"), "close_campaign", sure="on")


def test_every_way_into_a_closed_campaign_ends_before_it_is_cleared(cast):
    cast.gm.do(cast.at("room/"), "new_room_link")
    cast.gm.do(cast.at("people/"), f"make_seat_link?seat={cast.seat(cast.player).pk}")
    campaign, seat, ready = fresh(cast.campaign), cast.seat(cast.player), cast.ready_made()
    links = [
        f"/join/{campaign.invitation}/",
        f"/join/{seat.invitation}/",
        f"/room/{campaign.room}/",
    ]
    ways = [(Person(), link) for link in links]
    ways += [(who, cast.at(page)) for who in (cast.gm, cast.player) for page in ("", "log/")]
    assert {who.get(url).status_code for who, url in ways} == {200}
    close(cast)
    assert campaign.log.exists() and fresh(ready).code is None
    assert {who.get(url).status_code for who, url in ways} == {404}
    assert cast.at() not in cast.gm.get("/campaigns/").text


def test_clearing_takes_the_log_and_leaves_every_history(cast, monkeypatch):
    monkeypatch.setattr(housekeeping, "ROWS", 2)
    cast.write("The plot")
    cast.prepare(zombie=1)
    cast.start_fight(cast.npc(zombie()))
    cast.hurt(cast.sheet, 2)
    first = cast.campaign.log.earliest("id")
    cast.campaign.log.exclude(pk=first.pk).update(parent=first)
    close(cast)
    revisions, sheets = Revision.objects.count(), set(Sheet.objects.all())
    housekeeping.clear()
    assert not any(model.objects.exists() for model in (Campaign, LogEntry, Effect, Note))
    assert (Revision.objects.count(), set(Sheet.objects.all())) == (revisions, sheets)
    assert cast.document.damage == 2 and "Imported" in cast.player.read(at(cast.sheet, "history/"))


def test_closing_reads_each_fighter_a_few_times_however_many_there_are(cast, monkeypatch):
    cast.gm.do(cast.at("fight/"), "enlist_new", what="zombie", count=20)
    loaded = []
    monkeypatch.setattr(
        "sheets.models.sheets.remembered", lambda key, read: loaded.append(key) or read
    )
    close(cast)
    assert 20 < len(loaded) < 100


def test_a_sheet_leaves_without_its_history_being_rewritten(cast):
    cast.add_power("Flight")
    assert "Flight" in cast.gm.read(cast.at("screen/"))
    with CaptureQueriesContext(connection) as queries:
        cast.player.do(cast.at(), f"withdraw?sheet={cast.sheet.pk}")
    assert not [each for each in queries if each["sql"].startswith('UPDATE "sheets_revision"')]
    assert "Flight" not in cast.gm.read(cast.at("screen/"))


@pytest.mark.parametrize("how", ["sheet", "account"])
def test_a_deleted_sheet_is_gone_at_once_and_then_from_the_database(cast, how):
    cast.start_fight()
    cast.hurt(cast.sheet, 2)
    cast.player.do(cast.at(), f"withdraw?sheet={cast.sheet.pk}")
    Sheet.objects.filter(pk=cast.sheet.pk).update(share="shared")
    kept = cast.fellow.own(billy())
    if how == "account":
        cast.player.do("/account/", "delete_account", sure="on")
    else:
        for action in ("delete_sheet", "destroy_sheet"):
            cast.player.do("/sheets/", f"{action}?sheet={cast.sheet.pk}")
    for url in (at(cast.sheet), "/sheets/shared/"):
        assert cast.player.get(url).status_code == 404
    housekeeping.clear()
    assert not Sheet.objects.filter(pk=cast.sheet.pk).exists() and fresh(kept).revisions.exists()
    assert Effect.objects.get().left_as == "Wren"


@pytest.mark.parametrize("kept_by", ["its invitation", "a player's sheet"])
def test_a_campaign_that_has_only_lost_its_people_is_not_cleared(cast, kept_by):
    cast.campaign.seats.update(user=None, created=timezone.now() - timedelta(days=30))
    if kept_by == "its invitation":
        cast.campaign.sheets.update(owner=None)
    else:
        cast.campaign.set_invitation(None)
    housekeeping.clear()
    assert fresh(cast.sheet).campaign == cast.campaign and cast.campaign.log.exists()


def test_a_player_is_told_once_and_as_soon_as_their_sheet_goes_home(cast):
    closing.send_sheets_home(cast.seat(cast.gm))
    assert "Morgan closed Low Marrow" in cast.player.read(cast.play)
    close(cast)
    assert cast.player.user.notices.count() == 1


def test_closing_speaks_of_no_vessel_in_a_game_that_has_none(cast):
    assert "vessel" not in cast.gm.read(cast.at("people/"))
    close(cast)
    page = cast.player.read(cast.play)
    assert "Morgan closed Low Marrow" in page and "vessel" not in page
