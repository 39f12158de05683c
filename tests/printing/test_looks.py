"""Sheets in every look, as a viewer draws them: whole, legible, and on as few pages as promised."""

import json
from random import Random

import pypdfium2
import pytest
from PIL import ImageColor

from rules import files
from rules.basic.genres import GENRES
from rules.basic.surprise import usual_powers
from sheets.looks import GAME_OF, LOOKS, palette
from sheets.printing import layouts
from sheets.printing.cards import for_npc
from sheets.printing.printable import Printable
from tests.cast import at
from tests.examples import BASIC, SCIFI, billy, hero, power, spacer, surprise
from tests.printing.pages import cards, glyphs, pages, printed, render, sound, words

URL = "http://localhost:8000/sheets/abcdefghjkmn/"
VESSELS = [key for key, recipe in SCIFI.recipes.items() if recipe.kind == "vehicle"]
PROSE = [
    "the",
    "tide",
    "went",
    "out",
    "and",
    "never",
    "came",
    "back",
    "to",
    "Low",
    "Marrow",
    "Ærøskøbing",
    "WWW",
    "1,000",
    "(maybe)",
]
MOST_BYTES = 150_000


def ordinary(number):
    look = list(GAME_OF)[number % len(GAME_OF)]
    if look != "scifi":
        return surprise(look, number)
    if number % 4 == 1:
        return surprise(VESSELS[number // 12 % len(VESSELS)], number)
    return surprise(look, number, level=SCIFI.levels[number % 11])


def lengthened(document, random):
    """With more of everything, and each text longer by some chance amount."""

    def prose(most):
        return " ".join(random.choices(PROSE, k=random.randint(1, most)))

    file = files.export(document) | {"name": prose(9), "player": prose(3), "notes": prose(150)}
    for field in document.lists:
        file[field] += [
            each
            | {"id": "", "name": prose(6)}
            | {key: prose(50) for key in each.keys() & {"origin"}}
            for each in file[field] * random.randint(0, 4)
        ]
    return files.load(json.loads(json.dumps(file)))


def waiting(document):
    return {each.entry.id: "pending" for each in document.petitions()}


@pytest.mark.parametrize("first", range(0, 120, 12))
def test_ordinary_sheets_are_one_sound_page(first):
    for number in range(first, first + 12):
        document, paper = ordinary(number), "a4" if number - first < 6 else "letter"
        statuses = waiting(document) if number % 5 == 0 else {}
        pdf = render(document, paper=paper, url=URL, statuses=statuses)
        assert len(pages(pdf)) == 1 and sound(pdf), number
        assert round(pages(pdf)[0].get_width()) == {"a4": 595, "letter": 612}[paper]
        assert len(pdf.content) < MOST_BYTES


@pytest.mark.parametrize("first", range(0, 80, 8))
def test_long_sheets_lose_nothing_in_any_layout(first):
    for number in range(first, first + 8):
        random = Random(number)
        document = lengthened(ordinary(number), random)
        layout = list(layouts.SHEET_LAYOUTS)[number // 2 % 4]
        look = "plain" if number % 7 == 0 else ""
        pdf = render(document, layout, random.choice(["a4", "letter"]), look, url=URL)
        assert sound(pdf), number
        text = words(pdf).casefold()
        for _, entry in document.entries.values():
            assert all(word in text for word in entry.name.casefold().split()), number
        if layout == "cards":
            assert_whole_cards(pdf)


def assert_whole_cards(pdf):
    """All of one size, and every letter above the page's foot is on one."""
    sizes = set()
    for page in pages(pdf):
        frames = cards(page)
        sizes |= {(round(right - left), round(top - bottom)) for left, bottom, right, top in frames}
        for letter, (x, y, far_x, far_y) in glyphs(page):
            is_hidden = far_y - y < 1.2  # the title that a tagged PDF must have
            assert (
                is_hidden
                or far_y < 33
                or any(a < x and b < y and far_x < c and far_y < d for a, b, c, d in frames)
            ), letter
    assert len(sizes) == 1


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("genre", GENRES)
def test_the_fullest_surprise_is_one_page(genre, paper):
    ideas, start = GENRES[genre], surprise(genre).with_attributes(magic=12, smarts=12)

    def wordiest(listed, count):
        return sorted(listed, key=lambda each: len(str(each)))[-count:]

    fullest = start.edit(
        spells=wordiest(ideas.spells, start.spell_limit),
        powers=[each | {"rating": 7} for each in wordiest(ideas.powers, usual_powers(start))],
        weaknesses=wordiest(ideas.weaknesses, 1),
        weapons=wordiest(ideas.weapons, 2),
    )
    pdf = render(fullest, paper=paper, url=URL, statuses=waiting(fullest))
    assert len(fullest.spells) == 12 and len(pages(pdf)) == 1 and sound(pdf)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_spells_too_long_to_stand_in_pairs_leave_no_blank_last_page(paper):
    for longest in range(14, 28):
        lengths = (1, 1, 3, 5, 9, 13, longest - 5, longest)
        spells = [{"name": "Burn", "description": "It burns the foe badly. " * n} for n in lengths]
        *_, last = pages(render(hero(magic=12, powers=[power()], spells=spells), paper=paper))
        assert "It burns" in last.get_textpage().get_text_range(), longest


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_a_surprise_of_the_highest_level_is_one_page(paper):
    pdf = render(surprise("scifi", level=SCIFI.levels[-1]), paper=paper, url=URL)
    assert len(pages(pdf)) == 1 and sound(pdf)


@pytest.mark.parametrize("look", LOOKS)
def test_each_look_prints_in_its_own_colours_and_the_ink_saver_in_none(look):
    document = spacer() if look == "scifi" else billy()
    picture = pages(render(document, look=look))[0].render().to_pil().convert("RGB")
    colours = {colour for _, colour in picture.getcolors(1 << 24)}
    assert ImageColor.getrgb(palette(look)["deep"]) in colours
    assert all(len(set(colour)) == 1 for colour in colours) == (look == "plain")


def test_large_print_ends_in_no_nearly_empty_page():
    for number in range(12):
        *_, last = pages(render(ordinary(number), "large"))
        lowest = min(box[1] for _, box in glyphs(last) if box[1] > 33)
        assert lowest < last.get_height() * 0.8, number


def test_a_long_power_that_fits_its_page_is_not_torn_to_stay_with_the_spells():
    sentence = "The quick grey heron stalks the reeds at dawn and never once looks back. "
    spells = [{"name": f"Spell {n}", "description": sentence * (1 + n % 4)} for n in range(8)]
    gaze = power("Gaze", description=f"{sentence * 20}Finis.", origin="")
    pdf = render(hero(magic=11, xp=900, powers=[gaze], spells=spells), "large")
    texts = [page.get_textpage().get_text_range() for page in pages(pdf)]
    assert any("Gaze" in each and "Finis." in each for each in texts)


@pytest.mark.parametrize("layout", ["sheet", "cards"])
def test_a_greek_name_is_not_set_in_capitals_with_an_accent(layout):
    greek = words(render(hero("Σοφία"), layout, look="modern"))
    assert "Σοφία" in greek and "Ί" not in greek
    assert "SOFIA" in words(render(hero("Sofia"), layout, look="modern"))


def test_a_casters_cards_are_whole_and_give_damage():
    spells = GENRES["fantasy"].spells[:8]
    caster = billy(magic=12, smarts=12, spells=spells, powers=[power(damage="2d6+3")])
    pdf = render(caster, "cards")
    assert_whole_cards(pdf)
    damages = ["2d6+3", *(spell["damage"] for spell in spells if spell["damage"])]
    assert len(damages) > 1 and all(f"Damage{each}" in words(pdf) for each in damages)


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cards_for_eighteen_npcs_are_whole_and_enough_to_run_them(paper):
    npcs = [surprise("horror", seed) for seed in range(18)]
    printout = layouts.cards(BASIC, layouts.Style(paper), "Marrow", list(map(Printable, npcs)))
    pdf = printed(printout)
    assert_whole_cards(pdf)
    assert sum(len(for_npc(Printable(npc))) for npc in npcs if not npc.spells) == sum(
        not npc.spells for npc in npcs
    )
    text = words(pdf)
    for npc in npcs:
        for attack in npc.attacks():
            assert "".join(attack.name.removesuffix(", thrown").split()) in text
            assert str(attack.damage) in text


def test_an_npcs_card_says_how_it_behaves():
    bandit = Printable(hero(description="Runs from\nany fair fight."))
    pdf = printed(layouts.cards(BASIC, layouts.Style("a4"), "Marrow", [bandit]))
    assert "Runsfromanyfairfight." in words(pdf)


def test_a_casters_own_card_leaves_each_spells_text_to_that_spells_card():
    caster = billy(magic=12, smarts=12, spells=[{"name": "Light", "description": "It glows."}])
    assert words(render(caster, "cards")).count("Itglows.") == 1
    as_npc = layouts.cards(BASIC, layouts.Style("a4"), "Marrow", [Printable(caster)])
    assert "Itglows." in words(printed(as_npc))


@pytest.mark.parametrize("layout", ["sheet", "large", "cards"])
def test_a_sheet_over_a_limit_says_so_on_paper(layout):
    over = hero(spells=[{"name": "Light"}])
    (remark,) = (each.text for each in over.all_remarks(BASIC.table()) if not each.todo)
    assert "Note" + "".join(remark.split()) in words(render(over, layout))
    assert "Note" not in words(render(hero(), layout))


def test_private_notes_are_marked_as_such():
    assert "Tall.PRIVATENOTESAfraid." in words(render(hero(description="Tall.", notes="Afraid.")))


def test_a_sheet_of_several_pages_has_its_weapons_on_the_first():
    first, *_ = pages(render(ordinary(2), "large"))
    assert "Unarmed" in first.get_textpage().get_text_range()


def drawn_line(page, having):
    """The letters of one line, from left to right."""
    line = next(box[1] for letter, box in glyphs(page) if letter == having)
    drawn = sorted((box[0], letter) for letter, box in glyphs(page) if abs(box[1] - line) < 4)
    return "".join(letter for _, letter in drawn)


RIGHT_TO_LEFT = hero("דנה", powers=[power("אש", description="גורם 5d7 צל")])


def test_each_text_runs_in_its_own_direction():
    (page,) = pages(render(RIGHT_TO_LEFT))
    assert "לצ5d7םרוג" in drawn_line(page, "צ")


def test_each_text_runs_in_its_own_direction_in_brief_too():
    npc = Printable(RIGHT_TO_LEFT)
    (page,) = pages(printed(layouts.cards(BASIC, layouts.Style("a4"), "Marrow", [npc])))
    assert "5d7םרוג" in drawn_line(page, "ג")


def test_only_a_campaigns_sheet_speaks_of_approval(cast, me):
    cast.add_power()
    assert "GM’s initials" in cast.player.read(at(cast.sheet, "sheet.html"))
    alone = me.read(at(me.own(billy(powers=[power()])), "sheet.html"))
    assert "Flight" in alone and "GM" not in alone


def test_a_sheet_names_its_player_and_gives_a_turn_in_its_own_numbers(cast):
    text = cast.gm.read(at(cast.sheet, "sheet.html"))
    assert "Ana Player" in text and "Sword: roll 10 or under on 2d6" in text


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("hit_points", [15, 22, 40, 60, 89, 9999])
def test_the_boxes_for_hit_points_stay_clear_of_the_figures_beside_them(paper, hit_points):
    for make, label in ((spacer, "Defence"), (hero, "Level")):
        page = pages(render(make(own_hit_points=hit_points), paper=paper, url=URL))[0]
        text = page.get_textpage()
        start, length = text.search(label, match_case=True).get_next()
        left, bottom, _, top = text.get_charbox(start)
        right = text.get_charbox(start + length - 1)[2]
        edges = (each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH]))
        assert not [
            box for box in edges if box[1] < bottom < top < box[3] and left - 4 < box[2] < right
        ]


@pytest.mark.parametrize("layout", ["sheet", "large"])
@pytest.mark.parametrize("words", [1, 2, 6, 12])
def test_the_code_stays_above_the_figures_however_small_the_name_is_set(layout, words):
    page = pages(render(hero(name=" ".join(["Featherstone"] * words)), layout, url=URL))[0]
    (code,) = page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])
    left, bottom, right, top = code.get_bounds()
    boxes = [each.get_bounds() for each in page.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_PATH])]
    beneath = [box for box in boxes if box[2] > left and box[0] < right and box[3] < top]
    assert beneath and max(box[3] for box in beneath) < bottom
