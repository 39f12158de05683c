"""The gallery, its search, and the face that a sheet gets before its owner picks one."""

from collections import Counter

import pytest

from rules.basic.genres import GENRES
from rules.scifi import ideas
from rules.scifi import surprise as scifi
from sheets.art import emblems, gallery

CONCEPTS = {look: [job.name for job in genre.occupations] for look, genre in GENRES.items()} | {
    "scifi": list(ideas.ROLES)
}


def found(text):
    return [emblem.name for emblem in emblems.search(text)]


def test_the_gallery_is_large_and_no_row_hides_another():
    rows = sum(len(table.strip().splitlines()) for table in gallery.TABLES.values())
    assert len(emblems.GALLERY) == rows >= 150
    assert Counter(each.label for each in emblems.GALLERY.values()).most_common(1)[0][1] == 1
    assert {look for each in emblems.GALLERY.values() for look in each.looks} == set(emblems.LOOKS)


@pytest.mark.parametrize("look", emblems.LOOKS)
def test_each_concept_has_its_own_face_in_its_look(look):
    faces = {name: emblems.fitting(look, "people", name) for name in CONCEPTS[look]}
    assert len(set(faces.values())) == len(faces)
    assert emblems.default(look, "people") not in faces.values()
    assert not [name for name, face in faces.items() if look not in emblems.GALLERY[face].looks]


def test_each_vessel_that_a_player_is_offered_has_its_own_face():
    faces = {emblems.fitting("scifi", "vessels", name) for name in scifi.VESSELS}
    assert len(faces - {emblems.default("scifi", "vessels")}) == len(scifi.VESSELS)


@pytest.mark.parametrize(
    ("look", "group", "texts", "face"),
    [
        ("fantasy", "creatures", ["Giant rat 3"], "rat"),
        ("fantasy", "creatures", ["WOLVES"], "wolf-head"),
        ("fantasy", "people", ["Knight of the Rose"], "visored-helm"),
        ("fantasy", "people", ["Black knight"], "black-knight-helm"),
        ("fantasy", "people", ["", "Cheesemonger", "Dwarf", "Smith"], "dwarf-face"),
        ("modern", "people", ["Pilot"], "plane-pilot"),
        ("space", "people", ["Pilot"], "vr-headset"),
        ("scifi", "people", ["Scout"], "kenku-head"),
        ("scifi", "vessels", ["Scout"], "scout-ship"),
    ],
)
def test_the_words_the_look_and_the_group_choose_the_face(look, group, texts, face):
    assert emblems.fitting(look, group, *texts) == face


@pytest.mark.parametrize("look", emblems.LOOKS)
@pytest.mark.parametrize("group", gallery.TABLES)
def test_unknown_words_get_a_face_from_the_right_group(look, group):
    assert emblems.GALLERY[emblems.fitting(look, group, "", "山田 42", "(,")].group == group


def test_search_needs_the_start_of_every_word_and_ignores_case_and_accents():
    assert found("WÉREW") == ["werewolf"]
    assert found("vampire wom") == ["female-vampire"]
    assert found("erewolf") == []


def test_search_puts_whole_words_first():
    assert found("bat")[0] == "bat"
    assert "heavy-fighter" in found("bat")  # a battleship


def test_an_empty_search_finds_everything():
    assert found("  ") == list(emblems.GALLERY)


def test_suited_emblems_come_first_and_none_is_left_out():
    offered = emblems.suited("horror", "creatures")
    ranks = [(each.group != "creatures", "horror" not in each.looks) for each in offered]
    assert ranks == sorted(ranks)
    assert sorted(offered) == sorted(emblems.GALLERY.values())
