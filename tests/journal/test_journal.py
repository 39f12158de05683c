"""The premise, the GM's private pages and the players' handouts."""

import io

import pytest
from PIL import Image

from rules.core.fields import NOTES_LENGTH, TEXT_LENGTH
from sheets.models import Note
from tests.cast import Cast, fresh, text, upload


def picture(colour="navy", size=(2400, 1600)):
    buffer = io.BytesIO()
    Image.new("RGB", size, colour).save(buffer, "PNG")
    return upload(buffer.getvalue())


def titles(cast):
    return [note.title for note in cast.campaign.journal.all()]


def test_the_gm_writes_the_premise_and_players_read_it(cast):
    url = cast.at("journal/")
    cast.gm.do(url, "premise", name="High Marrow", premise="The bells have stopped.")
    assert all(each in cast.player.read(url) for each in ("High Marrow", "The bells have stopped."))
    long = "x" * (TEXT_LENGTH + 1)
    assert long in cast.gm.refused(url, "premise", premise=long)
    assert fresh(cast.campaign).premise == "The bells have stopped."


def test_a_page_is_added_in_one_step_even_without_a_title(cast):
    assert "Add a page for your plot" in cast.gm.read(cast.at("journal/"))
    assert "Only GMs can read this" in cast.gm.read(cast.gm.do(cast.at("journal/"), "add_note").url)
    assert titles(cast) == ["Untitled page"]


def test_a_private_page_is_nothing_to_players_and_leaves_no_trace(cast):
    entries = cast.campaign.log.count()
    url = cast.write("SECRET plot", "SECRET twist")
    cast.gm.do(url, "note_picture", picture=picture())
    for person in (cast.player, cast.outsider):
        assert [person.get(each).status_code for each in (url, url + "picture.jpg")] == [404, 404]
        assert person.attempt(url, "show_note").status_code == 404
    listed = cast.player.read(cast.at("journal/"))
    assert "SECRET" not in listed and "No handouts yet" in listed
    cast.gm.do(url, "delete_note")
    assert cast.campaign.log.count() == entries and titles(cast) == []


def test_a_page_cannot_be_reached_by_way_of_another_campaign(cast):
    cast.write("Plot", shown=True)
    other = Cast("basic")
    key = cast.campaign.journal.get().pk
    assert other.gm.get(other.at(f"journal/{key}/")).status_code == 404
    assert "no longer" in other.gm.refused(other.at("journal/"), f"move_note?note={key}")


def test_showing_tells_every_player_once_and_leads_to_the_journal(cast):
    url = cast.write("A letter", "Come at once.\n\nTell nobody.", shown=True)
    cast.gm.do(url, "show_note")
    for person in (cast.player, cast.fellow):
        assert "A handout: A letter Journal Got it" in person.read(cast.at())
        assert "Come at once. Tell nobody." in person.read(url)
    assert cast.campaign.prompts.count() == 2
    assert "The players can read this" in cast.gm.read(url)


@pytest.mark.parametrize("action", ["hide_note", "delete_note"])
def test_a_handout_that_is_taken_back_is_gone_at_once_and_so_is_its_news(cast, action):
    cast.write("A letter", shown=True)
    url = cast.write("A map", shown=True)
    cast.gm.do(url, "note_picture", picture=picture())
    sent = cast.player.get(url + "picture.jpg")
    kept = {"If-None-Match": sent["ETag"]}
    assert sent["Cache-Control"] == "private, no-cache"
    assert cast.player.get(url + "picture.jpg", headers=kept).status_code == 304
    cast.gm.do(url, action)
    assert cast.player.get(url + "picture.jpg", headers=kept).status_code == 404
    assert cast.player.get(url).status_code == 404
    listed = cast.player.read(cast.at("journal/"))
    assert "A map" not in listed and "A handout: A letter" in listed


def test_players_change_nothing(cast):
    url = cast.write("A letter", shown=True)
    for action in ("note", "note_picture", "remove_note_picture", "hide_note", "delete_note"):
        assert cast.player.attempt(url, action).status_code == 403
    for action in ("premise", "add_note", "move_note?note=1"):
        assert cast.player.attempt(cast.at("journal/"), action).status_code == 403


def test_show_saves_the_typing_first_and_waits_if_it_cannot(cast):
    url = cast.write("A letter", "SECRET")
    long = "x" * (NOTES_LENGTH + 1)
    answer = cast.gm.submit(cast.gm.get(url), "show_note", {"note-text": long})
    assert long in answer.text and "not what you had on screen" in text(answer)
    assert cast.player.get(url).status_code == 404
    cast.gm.submit(answer, "show_note", {"note-text": " Come\r\nat once. ", "note-title": "A note"})
    assert "Come at once." in cast.player.read(url)
    assert str(cast.last_entry()) == "A handout: A note"


def test_deleting_asks_first(cast):
    asked = cast.gm.tap(cast.write("Plot"), "delete_note", confirmed=False)
    assert "Delete “Plot” for good?" in text(asked) and titles(cast) == ["Plot"]


def test_pages_move_up_and_down_and_stop_at_the_ends(cast):
    for title in "ABC":
        cast.write(title)
    move = f"move_note?note={cast.campaign.journal.last().pk}"
    for way, order in [(0, "ABC"), (1, "ACB"), (1, "CAB"), (1, "CAB"), (0, "ACB")]:
        cast.gm.do(cast.at("journal/"), f"{move}&up={way}")
        assert titles(cast) == list(order)


def test_a_picture_is_kept_sharp_and_can_be_removed(cast):
    url = cast.write("A map")
    assert "not a readable" in cast.gm.refused(url, "note_picture", picture=upload("words"))
    cast.gm.do(url, "note_picture", picture=picture())
    assert Image.open(io.BytesIO(cast.gm.get(url + "picture.jpg").content)).size == (1470, 980)
    cast.gm.do(url, "remove_note_picture")
    assert cast.gm.get(url + "picture.jpg").status_code == 404


def test_a_full_journal_says_how_to_make_room(cast, monkeypatch):
    first, second = cast.write("A"), cast.write("B")
    cast.gm.do(first, "note_picture", picture=picture())
    monkeypatch.setattr(Note, "MOST", 2)
    monkeypatch.setattr(Note, "MOST_PICTURE_BYTES", len(cast.campaign.journal.first().jpeg) + 99)
    answer = cast.gm.attempt(cast.at("journal/"), "add_note", title="Third")
    assert "at most 2 pages" in text(answer) and 'value="Third"' in answer.text
    assert "Remove one from another" in cast.gm.refused(second, "note_picture", picture=picture())
    cast.gm.do(first, "note_picture", picture=picture("red"))  # in place of its own


@pytest.mark.parametrize(("choice", "kept"), [("keep_mine", "Bo’s"), ("keep_theirs", "Morgan’s")])
def test_two_gms_on_one_page_overwrite_nothing_until_one_version_is_chosen(cast, choice, kept):
    cast.gm.do(cast.at("people/"), f"promote?seat={cast.seat(cast.fellow).pk}")
    url = cast.write("The crypt", "A draft")
    morgans, bos = cast.gm.get(url), cast.fellow.get(url)
    cast.gm.submit(morgans, typed={"note-text": "Morgan’s"})
    clash = cast.fellow.submit(bos, typed={"note-text": "Bo’s"})
    assert "Changed elsewhere to “Morgan’s”. Keep mine Keep theirs" in text(clash)

    clash = cast.fellow.submit(clash)  # saving again is no choice
    assert "Bo’s</textarea>" in clash.text and Note.objects.get().text == "Morgan’s"
    cast.fellow.submit(clash, choice)
    assert Note.objects.get().text == kept


def test_a_clash_with_an_emptied_field_says_that_it_was_emptied(cast):
    url = cast.write("The crypt", "A draft")
    one_tab, another = cast.gm.get(url), cast.gm.get(url)
    cast.gm.submit(one_tab, typed={"note-text": ""})
    assert "Emptied elsewhere." in text(cast.gm.submit(another, typed={"note-text": "Mine"}))


def test_a_box_of_text_opens_with_a_line_end_which_browsers_drop_and_not_a_space(cast):
    assert ">\nOne\n\n  Two</textarea>" in cast.gm.get(cast.write("The crypt", "One\n\n  Two")).text
