"""Icons for attributes, weapons and powers, and the drawings behind every picture."""

import re

import pytest

from rules.basic import tables as basic
from rules.basic.genres import GENRES
from rules.scifi import ideas
from rules.scifi import tables as scifi
from sheets.art import emblems, icons, keywords, meanings, paths
from sheets.paths import STATIC

CREDITS = STATIC / "icons" / "game-icons-LICENSE.txt"


def test_the_drawings_are_exactly_those_in_use():
    tables = (icons.MARKS, icons.ATTRIBUTES, icons.WEAPONS, icons.POWERS, icons.ITEMS)
    used = {icons.DEFAULT_ITEM, icons.DEFAULT_POWER, icons.DEFAULT_WEAPON, *emblems.GALLERY}
    used.update(*(table.values() for table in (*tables, icons.RAY_GUNS, icons.FLINTLOCKS)))
    assert set(paths.names()) == used


def test_each_drawing_is_credited_once():
    lists = re.findall(r"^  (.+)", CREDITS.read_text(encoding="utf-8"), re.MULTILINE)
    assert sorted(" ".join(lists).replace(",", " ").split()) == list(paths.names())


def test_a_drawing_is_only_path_data():
    path_data = re.compile(r"[Mm][MLHVCSQTAZmlhvcsqtaz\d.,\se-]+")
    assert not [name for name in paths.names() if not path_data.fullmatch(paths.path(name))]


@pytest.mark.parametrize("name", ["WEAPONS", "POWERS", "ITEMS"])
def test_each_phrase_has_one_meaning_and_is_short_enough_to_be_found(name):
    table = getattr(meanings, name)
    rows = [row.split("|")[1] for row in table.strip().splitlines()]
    phrases = [keywords.phrase(each) for row in rows for each in row.split(",")]
    assert len(phrases) == len(set(phrases))
    assert max(len(each.split()) for each in phrases) <= keywords.LONGEST_PHRASE


@pytest.mark.parametrize("game", [basic, scifi], ids=["basic", "scifi"])
def test_a_games_attributes_look_different(game):
    assert len({icons.attribute_icon(name.title()) for name in game.ATTRIBUTES}) == 6


@pytest.mark.parametrize("game", [basic, scifi], ids=["basic", "scifi"])
def test_a_renamed_weapon_takes_the_icon_of_its_row(game):
    for row, arm in game.WEAPONS.items():
        icon = icons.weapon_icon("Old Faithful", row, "modern")
        assert icon == icons.weapon_icon(arm.name, row, "modern") != icons.DEFAULT_WEAPON


@pytest.mark.parametrize("look", GENRES)
def test_every_suggestion_has_an_icon(look):
    genre = GENRES[look]
    for each in genre.weapons:
        assert icons.weapon_icon(each["name"], "", look) != icons.DEFAULT_WEAPON, each
    # By name alone, so that rewording the description keeps the picture.
    for each in (*genre.powers, *genre.spells):
        assert icons.power_icon(each["name"]) != icons.DEFAULT_POWER, each


def test_everything_in_a_shop_has_an_icon():
    assert not [n for n in (*ideas.GEAR, *ideas.CARGO) if icons.item_icon(n) == icons.DEFAULT_ITEM]


@pytest.mark.parametrize(
    ("name", "row", "look", "icon"),
    [
        ("Sword cane", "sword", "horror", "stiletto"),
        ("Horn bow", "short_bow", "fantasy", "high-shot"),
        ("Pistol", "modern_pistol", "modern", "pistol-gun"),
        ("Pistol", "flintlock_pistol", "space", "blunderbuss"),
        ("Pistol", "laser_pistol", "modern", "ray-gun"),
        ("Pistol", "pistol", "scifi", "ray-gun"),
        ("Old Faithful", "", "modern", icons.DEFAULT_WEAPON),
    ],
)
def test_a_weapons_icon_follows_its_name_and_its_age(name, row, look, icon):
    assert icons.weapon_icon(name, row, look) == icon


@pytest.mark.parametrize(
    ("name", "description", "icon"),
    [
        ("Chain lightning", "", "focused-lightning"),
        ("Golden chains", "Wreathed in fire.", "crossed-chains"),
        ("Party piece", "Wreathed in fire.", "flame"),
        ("Party piece", "", icons.DEFAULT_POWER),
    ],
)
def test_a_powers_icon_follows_its_name_and_then_its_description(name, description, icon):
    assert icons.power_icon(name, description) == icon
