"""PDFs made before they are asked for. Each test runs the background thread's steps itself."""

import threading
from contextlib import suppress

import pytest
from django.db import transaction
from django.db.models.signals import post_save
from django.http import Http404

from sheets.models import Revision
from sheets.printing import ahead, layouts, rendering
from sheets.printing.jobs import GaveWay
from sheets.printing.printable import Printable
from sheets.printing.worker import Priority, printer
from sheets.web.throttle import TooFast
from tests.cast import at
from tests.examples import billy, power
from tests.running import wait_for

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def schedule(monkeypatch):
    """Name it after `cast`, or it hears of the sheets being brought to the table."""
    monkeypatch.setattr(ahead, "STILL", 0)
    monkeypatch.setattr(ahead, "schedule", ahead.Schedule())
    post_save.connect(ahead.on_revision, Revision)
    yield ahead.schedule
    post_save.disconnect(ahead.on_revision, Revision)


def waiting(schedule):
    return [task.sheet for task in schedule.waiting]


def test_a_new_sheets_download_needs_no_render(me, schedule, renders):
    me.defaults["HTTP_ACCEPT_LANGUAGE"] = "en-US"
    sheet = me.create(what="horror")
    ahead.make(schedule.take())
    assert len(renders.jobs) == 1
    assert me.get(at(sheet, "sheet.pdf")).status_code == 200 and len(renders.jobs) == 1


def test_a_run_of_edits_makes_one_pdf_which_is_never_served_stale(cast, schedule, renders):
    cast.add_power("Flight")
    flight = schedule.waiting[0]
    cast.add_power("Burrowing")
    (latest,) = schedule.waiting
    assert latest.due > flight.due
    ahead.make(schedule.take())
    cast.add_power("Swimming")
    cast.player.get(at(cast.sheet, "sheet.pdf"))
    made, downloaded = renders.jobs
    assert "Burrowing" in made.html and "Swimming" not in made.html
    assert "Swimming" in downloaded.html


def test_a_sheet_that_is_still_changing_waits(cast, schedule, renders, monkeypatch):
    cast.add_power()
    task = schedule.take()
    monkeypatch.setattr(ahead, "STILL", 600)
    ahead.make(task)
    assert not renders.jobs and waiting(schedule) == [cast.sheet.pk]


def test_play_and_edits_that_are_rolled_back_start_nothing(cast, schedule):
    cast.player.do(at(cast.sheet, "play/"), "roll?what=smarts")
    cast.player.do(at(cast.sheet, "play/"), "hit_points", amount=2)
    with transaction.atomic():
        cast.add_power()
        transaction.set_rollback(True)
    assert cast.document.damage == 2 and not schedule.waiting


def test_one_user_cannot_fill_the_line(cast, schedule):
    cast.add_power()
    theirs = [cast.outsider.create().pk for _ in range(ahead.MOST_EACH + 2)]
    assert waiting(schedule) == [cast.sheet.pk, *theirs[2:]]


def test_past_their_rate_nothing_is_made_ahead_and_downloads_go_on(me, schedule, renders, settings):
    sheets = [me.create() for _ in range(3)]
    settings.RATE_FACTOR = 1 / 20
    while schedule.waiting:
        with suppress(TooFast):
            ahead.make(schedule.take())
    assert len(renders.jobs) in (1, 2)  # two if a minute ends among them
    assert me.get(at(sheets[-1], "sheet.pdf")).status_code == 200


def test_nothing_is_made_for_someone_who_has_lost_the_sheet(cast, schedule, renders):
    cast.gm.do(at(cast.sheet), "power", name="Flight", description="Flies.", origin="A storm.")
    task = schedule.take()
    cast.gm.do(cast.at("people/"), f"remove_seat?seat={cast.seat(cast.player).pk}")
    with pytest.raises(Http404):
        ahead.make(task)
    assert not renders.jobs


def test_the_worker_drops_it_half_way_for_a_download(me):
    long = billy(powers=[power(f"P{n}", description="A long story. " * 80) for n in range(150)])
    (job,) = layouts.sheet(Printable(long), "sheet", layouts.Style("a4")).jobs()
    sheet, outcome = me.own(billy()), []

    def make():
        try:
            outcome.append(rendering.pdf(job, Priority.AHEAD))
        except GaveWay as dropped:
            outcome.append(dropped)

    (thread := threading.Thread(target=make)).start()
    wait_for(lambda: printer.can_give_way)
    process = printer.process
    assert me.get(at(sheet, "sheet.pdf")).content.startswith(b"%PDF")
    thread.join()
    assert isinstance(outcome[0], GaveWay) and printer.process is process
