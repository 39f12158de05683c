"""What a table pack's pages hold, and how many they are."""

import pytest

from sheets.looks import GAME_OF
from sheets.printing import layouts
from sheets.printing.printable import Printable
from tests.examples import BASIC, hero, power, surprise
from tests.printing.pages import pages, printed, sound, words


def pack(look, party, npcs=(), parts=layouts.USUAL_PARTS, paper="letter"):
    game, style = GAME_OF[look], layouts.Style(paper, look)
    sheets = ([Printable(each) for each in group] for group in (party, npcs))
    return printed(layouts.pack(game, game.table(), style, "Marrow", *sheets, parts))


@pytest.mark.parametrize("paper", layouts.PAPERS)
@pytest.mark.parametrize("look", ["fantasy", "horror", "scifi"])
def test_six_players_and_eighteen_npcs_take_ten_pages(look, paper):
    kinds = [key for key, recipe in GAME_OF[look].recipes.items() if not recipe.playable]
    crowd = [surprise(kinds[n % 4]).edit(name=f"Foe {n}") for n in range(14)]
    named = [surprise(look, seed) for seed in range(10, 14)]
    pdf = pack(look, [surprise(look, seed) for seed in range(6)], crowd + named, paper=paper)
    assert len(pages(pdf)) <= 10 and sound(pdf)
    assert all(f"Foe{n}" in words(pdf) for n in range(14))


def test_identical_npcs_share_a_block_and_have_a_track_each():
    zombies = [surprise("zombie").edit(name=f"Zombie {n}") for n in range(1, 7)]
    text = words(pack("horror", [], [*zombies, surprise("wolf")], ["npcs"]))
    assert "Zombie×6" in text and text.count("STR") == 2
    assert all(f"Zombie{n}" in text for n in range(1, 7))


@pytest.mark.parametrize(
    ("names", "title"),
    [
        (["The late Mr Pell", "The late Mrs Pell"], "ThelateMrPellandThelateMrsPell"),
        (["Old Tom", "Old Meg", "Old Joe"], "OldTomand2more"),
    ],
)
def test_a_shared_block_is_not_named_by_the_words_that_its_names_begin_with(names, title):
    npcs = [surprise("zombie").edit(name=name) for name in names]
    assert title in words(pack("horror", [], npcs, ["npcs"]))


def test_an_approvals_state_follows_the_figures_with_no_comma():
    sheet = Printable(hero(powers=[power(id="a", rating=7)]), statuses={"a": "pending"})
    game, style = BASIC, layouts.Style("a4")
    pdf = printed(layouts.pack(game, game.table(), style, "Marrow", [sheet], [], ["overview"]))
    assert "Flight7(WaitingfortheGM)" in words(pdf)


def test_an_overview_of_fifteen_drops_nothing():
    party = [surprise("horror", seed) for seed in range(15)]
    pdf = pack("horror", party, parts=["overview"])
    text = words(pdf)
    assert sound(pdf) and text.count("WEAKNESSES") == text.count("WEAPONS") == 15
    for sheet in party:
        for entry in (*sheet.skills, *sheet.powers, *sheet.weaknesses, *sheet.weapons):
            assert "".join(entry.name.split()) in text


@pytest.mark.parametrize("look", BASIC.looks)
def test_a_name_tent_has_the_name_on_both_faces(look):
    party = [surprise(look).edit(name=name, player="Ana") for name in ("Wren", "Odo " * 12)]
    pdf = pack(look, party, parts=["tents"])
    assert len(pages(pdf)) == 1 and sound(pdf) and words(pdf).casefold().count("wren") == 2


def test_long_npcs_and_many_cards_are_rendered_a_little_at_a_time():
    powers = [power(f"P{n}", description="Very long. " * 150) for n in range(20)]
    npcs = [Printable(hero(xp=n, powers=powers)) for n in range(5)]
    style = layouts.Style("a4")
    assert len(layouts.pack(BASIC, BASIC.table(), style, "", [], npcs, ["npcs"]).parts) == 5
    assert len(layouts.sheet(npcs[0], "cards", style).parts) > 2


def test_a_stat_block_gives_both_rolls_of_a_weapon_that_can_be_thrown():
    thrower = hero(strength=6, dexterity=10, weapons=[{"name": "Knife"}])
    text = words(pack("horror", [thrower], parts=["overview"]))
    assert "Kniferoll6" in text and "thrown10" in text
