import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.lists import MOST_LINES, read_list
from rules.core.refusal import Refusal

WAYS = [
    "{} ×{}",
    "{}×{}",
    " {}  X {} ",
    "{1} x {0}",
    "{1}x {0}",
    "{1}×{0}",
    "{} ({})",
    "{}, {}",
    "{} : {}",
    "{},{}",
    "{} - {}",
    "{} x{}.",
]


@given(
    st.integers(1, 999),
    st.sampled_from(WAYS),
    st.sampled_from(["", "  - ", "– ", "• ", "* ", "1. ", "12) "]),
)
def test_a_count_comes_before_or_after(amount, way, bullet):
    assert read_list(f"\r\n{bullet}{way.format('Wax', amount)}\r\n\n") == [("Wax", amount)]


@pytest.mark.parametrize(
    "name",
    [
        "10 ft pole",
        "Box 7",
        "Phoenix2",
        "4x4",
        "Rope (50 ft)",
        "Port (1887)",
        "-1 sword",
        "Port, 1887",
        "Rope, 50 ft",
        "Map 1:100",
        "9 mm bullets",
        "7 league boots",
        "3 days’ rations",
        "50 credits",
        "50 gold",
        "1887 coins",
        "2 way glass",
        "Gold coins, 1,000",
        "Sword -1",
        "Rope, hemp",
    ],
)
def test_a_number_that_is_part_of_a_name_stays_there(name):
    assert read_list(name) == [(name, 1)]


@pytest.mark.parametrize(
    ("text", "line"),
    [
        ("- 2 arrows", ("arrows", 2)),
        ("3 potions of healing", ("potions of healing", 3)),
        ("2 SPEARS", ("Spear", 2)),
        ("Torches ×4", ("torch", 4)),
        ("2 knives", ("Knife", 2)),
        ("2 glasses", ("glasses", 2)),
        ("Spears", ("Spears", 1)),
    ],
)
def test_a_number_before_a_plural_is_a_count_and_finds_a_known_thing(text, line):
    assert read_list(text, ["Spear", "torch", "Knife", "Glass", "Glasses"]) == [line]


@pytest.mark.parametrize(
    "text", ["Apples, 3, Pears, 2", "3 Apples; 2 Pears", "Apples ×3, Pears ×2"]
)
def test_counted_things_may_share_a_line(text):
    assert read_list(text) == [("Apples", 3), ("Pears", 2)]


def test_a_known_name_is_taken_whole():
    assert read_list("arrows (20)\nArrows (20) x2", ["Arrows (20)"]) == [
        ("arrows (20)", 1),
        ("Arrows (20)", 2),
    ]


@pytest.mark.parametrize("text", ["Rope ×0", "Rope x99999", "Rope\n" * 31, "R" * 201])
def test_a_bad_list_is_refused(text):
    with pytest.raises(Refusal):
        read_list(text)


@given(st.text(st.sampled_from("axs×X 019-(),;\n\r") | st.characters(), max_size=60))
def test_any_list_is_read_or_refused(text):
    try:
        found = read_list(text)
    except Refusal:
        return
    assert len(found) <= MOST_LINES and all(name.strip() and amount > 0 for name, amount in found)
