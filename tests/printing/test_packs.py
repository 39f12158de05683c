"""Choosing a table pack, following it while it is made, and what it costs everyone else."""

import io
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from django.db import connection
from pypdf import PdfReader

from sheets.printing import packs
from sheets.printing.layouts import PACK_PARTS
from sheets.printing.worker import PACK_QUEUE, PREVIEW_QUEUE, printer
from tests.cast import at, fresh, text
from tests.examples import billy, ship, spacer
from tests.printing.stand_ins import SCRIPT, collected, link
from tests.running import wait_for


def read(response):
    assert response.status_code == 200
    return PdfReader(io.BytesIO(response.getvalue()), strict=True)


def words(response):
    return " ".join(page.extract_text() for page in read(response).pages).casefold()


def tick(person, url, **boxes):
    """The Print tab, after these boxes are left ticked and Update is pressed."""
    sent = person.submit(person.get(url), typed={k: ["", *v] for k, v in boxes.items()})
    return person.get(sent.url)


def test_a_pack_is_one_pdf_with_a_bookmark_for_each_part(cast, tmp_path):
    content = cast.gm.get(cast.at("table.pdf")).getvalue()
    reader = PdfReader(io.BytesIO(content), strict=True)
    marks = {reader.get_destination_page_number(mark): mark.title for mark in reader.outline}
    assert list(marks) == [0, 1, 2, 3] and (marks[1], marks[2]) == ("Wren", "Odo")
    assert reader.metadata.title == "Low Marrow" and reader.root_object["/Lang"] == "en"
    (tmp_path / "pack.pdf").write_bytes(content)
    poppler = subprocess.run(["pdftotext", tmp_path / "pack.pdf", "-"], capture_output=True)
    assert not poppler.stderr and b"odo" in poppler.stdout.split(b"\f")[2].lower()


def test_the_gm_chooses_parts_and_sheets(cast):
    ghoul, _ = cast.npc(billy(name="Ghoul")), cast.npc(billy(name="Warden", strength=12))
    page = tick(
        cast.gm, cast.at("print/"), parts=["sheets", "npcs"], sheets=[cast.other.pk, ghoul.pk]
    )
    printed = words(cast.gm.get(link(page, "Download PDF")))
    assert "Sheets: 2 of 4" in text(page) and "odo" in printed and "ghoul" in printed
    assert not any(each in printed for each in ("wren", "warden", "rules summary"))
    assert fresh(cast.other).printed and not fresh(cast.sheet).printed


def test_a_sheet_that_joins_later_is_in_a_pack_that_left_one_out(cast, renders):
    url = link(tick(cast.gm, cast.at("print/"), sheets=[cast.other.pk]), "Print from the browser")
    cast.player.bring(cast.campaign, billy(name="Latecomer"))
    printed = cast.gm.read(url)
    assert "Latecomer" in printed and "Wren" not in printed


def test_each_sheet_keeps_its_look_unless_one_is_chosen_for_all(cast):
    def looks(query):
        page = cast.gm.get(link(cast.gm.get(cast.at(f"print/{query}")), "Print from the browser"))
        return set(re.findall(r'data-look="(\w+)"', page.text))

    cast.player.bring(cast.campaign, billy(genre="horror"))
    assert looks("") == {"fantasy", "horror"} and looks("?look=plain") == {"plain"}


def test_with_nothing_ticked_there_is_a_reason_and_no_button(cast, renders):
    page = tick(cast.gm, cast.at("print/"), parts=[])
    assert "Nothing is chosen" in text(page) and "Download PDF" not in text(page)
    assert cast.gm.get(cast.at("table.pdf?parts=none")).status_code == 422
    assert "no NPCs" in text(cast.gm.get(cast.at("table.pdf?layout=cards")))


def test_a_part_with_no_sheet_of_its_kind_is_nothing_to_print(crew, renders):
    vessel, npc = crew.party_ship(ship()), crew.npc(spacer("Pirate"))

    def with_pages(only):
        urls = {key: crew.at(f"table.pages?parts={key}&only={only}") for key in PACK_PARTS}
        return [
            key for key, url in urls.items() if "Nothing is chosen" not in text(crew.gm.get(url))
        ]

    assert with_pages(crew.sheet.pk) == ["overview", "sheets", "tents", "summary"]
    assert with_pages(vessel.pk) == ["overview", "sheets", "summary"]
    assert with_pages(npc.pk) == ["npcs", "summary"]
    assert with_pages("none") == ["summary"]


@pytest.mark.parametrize("form", ["pdf", "pages"])
def test_a_player_cannot_ask_for_secrets(cast, renders, form):
    ghoul = cast.npc(billy(name="Ghoul", notes="Sleeps in the belfry"))
    cast.gm.get(cast.at(f"table.{form}"))
    assert any("Ghoul" in job.html for job in renders.jobs)
    wanted = f"?parts=overview.npcs.sheets&only={ghoul.pk}.{cast.sheet.pk}"
    assert "Ghoul" not in cast.player.read(cast.at(f"table.html{wanted}"))
    assert "Ghoul" not in cast.player.read(cast.at(f"print/{wanted}"))
    renders.jobs.clear()
    assert cast.player.get(cast.at(f"table.{form}{wanted}&paper=letter")).status_code == 200
    (job,) = renders.jobs
    assert "Wren" in job.html and "Ghoul" not in job.html


def test_progress_is_a_fraction_and_the_pack_is_as_it_was_asked_for(cast, renders):
    renders.hold(after=2)
    started = cast.gm.get(cast.at("table.pdf"), headers=SCRIPT)
    renders.wait_for(3)
    cast.add_power()
    asked = cast.gm.get(started["Location"], headers=SCRIPT)
    assert (asked.status_code, asked["Rollwright-Progress"]) == (202, "Making the PDF: 2 of 4")
    assert not fresh(cast.other).printed
    renders.resume()
    assert len(read(collected(cast.gm, started)).pages) == 4
    assert fresh(cast.other).printed == fresh(cast.other).edition
    assert fresh(cast.sheet).printed not in ("", fresh(cast.sheet).edition)


def test_a_server_that_did_not_begin_a_pack_begins_it_too(cast, renders):
    renders.hold()
    started = cast.gm.get(cast.at("table.pdf?parts=sheets"), headers=SCRIPT)
    renders.resume()
    unknown = re.sub(r"/pdfs/\w+/", "/pdfs/elsewhere/", started["Location"])
    assert len(read(cast.gm.get(unknown, follow=True)).pages) == 2
    assert cast.gm.get("/pdfs/elsewhere/?again=//example.com/").status_code == 404


def test_with_no_script_a_page_counts_and_then_starts_the_download(cast, renders, monkeypatch):
    monkeypatch.setattr("sheets.printing.delivery.PATIENCE", 0)

    def refresh(response):
        return cast.gm.get(response["Refresh"].partition("url=")[2])

    renders.hold(after=1)
    first = cast.gm.get(cast.at("table.pdf"))
    renders.wait_for(2)
    assert "Making the PDF: 1 of 4" in text(refresh(first))
    renders.resume()
    wait_for(lambda: refresh(first).status_code == 200)
    assert "Your PDF is ready" in text(ready := refresh(first))
    assert len(read(refresh(ready)).pages) == 4


def test_four_clicks_make_one_pack_and_a_change_remakes_only_its_parts(cast, renders):
    renders.hold()
    clicks = [cast.gm.get(cast.at("table.pdf"), headers=SCRIPT) for _ in range(4)]
    renders.resume()
    assert len({collected(cast.gm, each).getvalue() for each in clicks}) == 1
    assert len(renders.jobs) == 4
    cast.add_power()
    cast.gm.get(cast.at("table.pdf"))
    assert ["Flight" in job.html for job in renders.jobs[4:]] == [True, True]


@pytest.mark.django_db(transaction=True)
def test_a_sheet_waits_for_one_part_of_a_pack_and_its_twin_shares_the_render(
    cast, renders, monkeypatch
):
    # SQLite in memory, unlike on disk, refuses a second writer at once.
    monkeypatch.setattr("sheets.printing.printouts.mark_printed", lambda editions: None)
    sheet = at(cast.outsider.own(billy(name="Stranger")), "sheet.pdf")

    def download():
        with closing(connection):
            return cast.outsider.get(sheet)

    renders.hold()
    started = cast.gm.get(cast.at("table.pdf"), headers=SCRIPT)
    renders.wait_for(1)
    with ThreadPoolExecutor() as pool:
        twins = [pool.submit(download) for _ in range(2)]
        wait_for(lambda: len(printer.waiting) == 2)
        renders.resume()
    assert [each.result().status_code for each in twins] == [200, 200]
    collected(cast.gm, started)
    assert ["Stranger" in job.html for job in renders.jobs] == [False, True, False, False, False]


def test_one_user_has_only_so_many_packs_in_the_making(cast, renders):
    renders.hold()
    urls = [cast.at(f"table.pdf?look={look}") for look in ("plain", "space", "modern")]
    *taken, refused = (cast.gm.get(url, headers=SCRIPT) for url in urls)
    others = cast.player.get(urls[-1], headers=SCRIPT)
    assert len(taken) == packs.MOST_EACH and others.status_code == 202
    assert refused.status_code == 429 and "still being made" in text(refused)
    assert f'href="{urls[-1]}">Try again' in cast.gm.get(urls[-1]).text
    renders.resume()
    for person, started in ((cast.player, others), *((cast.gm, each) for each in taken)):
        collected(person, started)
    assert cast.gm.get(urls[-1]).status_code == 200


def test_a_pack_that_fails_says_why_and_can_be_asked_for_again(cast, renders, settings):
    renders.padding, settings.PDF_CACHE_BYTES = 600_000, 1_000_000
    refused = cast.gm.get(cast.at("table.pdf"))
    assert refused.status_code == 503 and "Choose fewer sheets" in text(refused)
    assert not fresh(cast.sheet).printed
    settings.PDF_CACHE_BYTES = 10_000_000
    assert len(read(cast.gm.get(cast.at("table.pdf"))).pages) == 4


def test_a_pack_with_unprintable_characters_is_offered_with_boxes(cast, renders):
    renders.missing = "\U0010fffd"
    warned = cast.gm.get(cast.at("table.pdf"))
    assert warned.status_code == 409 and text(warned).count("U+10FFFD") == 1
    assert len(read(cast.gm.get(link(warned, "with the boxes"))).pages) == 4


def test_packs_leave_places_in_the_queue_for_single_sheets(cast, renders, monkeypatch):
    monkeypatch.setattr(printer.queue, "requests", PACK_QUEUE)
    assert cast.gm.get(cast.at("table.pdf")).status_code == 503
    assert cast.player.get(at(cast.sheet, "sheet.pdf")).status_code == 200


def test_previews_leave_places_in_the_queue_for_packs(cast, renders, monkeypatch):
    monkeypatch.setattr(printer.queue, "requests", PREVIEW_QUEUE)
    assert "Many PDFs" in cast.gm.read(cast.at("table.pages"))
    assert cast.gm.get(cast.at("table.pdf")).status_code == 200


def test_a_refusal_has_no_link_to_try_again_beside_the_scripts_button(cast, renders, monkeypatch):
    monkeypatch.setattr(printer.queue, "requests", PACK_QUEUE)
    refused = cast.gm.get(cast.at("table.pdf"), headers={"Prefer": "respond-async"})
    assert "Print it from the browser" in refused.text and ">Try again" not in refused.text
