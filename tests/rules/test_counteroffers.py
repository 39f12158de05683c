import re
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core import counteroffers, matching
from rules.core.appraisal import worths
from rules.core.approval import Approvals, Comment
from rules.core.dice import Dice
from rules.core.refusal import Refusal
from tests.examples import hero, power, spacer

OFFERED = Comment(author="Morgan", status="offered")

damages = st.builds(
    Dice, st.integers(1, 8), st.sampled_from([2, 3, 4, 6, 8, 10, 12, 20]), st.integers(-2, 12)
).map(str) | st.integers(1, 60).map(str)
bests = st.fractions(Fraction(1, 10), 12, max_denominator=36)


def with_power(damage, rating=10):
    return hero(powers=[power(rating=rating, damage=damage)])


def with_spell(damage):
    return hero(magic=10, spells=[{"name": "Bolt", "damage": damage}])


def with_weapon(damage, strength=10):
    return spacer(strength=strength, weapons=[{"name": "Maul", "damage": damage}])


sheets = (
    st.builds(with_power, damages, st.integers(0, 20))
    | st.builds(with_spell, damages)
    | st.builds(with_weapon, damages, st.integers(3, 18))
)


def asked(sheet):
    return next(sheet.petitions())


def comes_to(sheet, **edits):
    entry = asked(sheet).entry
    return worths(sheet.replace(entry.edit(**edits)))[entry.id].damage


def found(sheet, best):
    return {match.field: match.value for match in matching.matches(sheet, asked(sheet), best)}


@given(sheets, bests)
def test_a_match_is_natural_and_near_and_comes_to_what_it_says(sheet, best):
    matches = matching.matches(sheet, asked(sheet), best)
    assert not matches or comes_to(sheet) >= best * matching.FAR_AHEAD
    for match in matches:
        assert match.damage == comes_to(sheet, **match.edits)
        assert abs(match.damage - best) <= best * matching.NEAR
        assert re.fullmatch(r"\d+d\d+(\+[1-5])?|\d+", str(match.value))
        assert counteroffers.make(sheet, asked(sheet), match.edits)


@given(damages, st.integers(0, 20), bests)
def test_no_rating_is_nearer_and_none_that_is_near_is_missed(damage, rating, best):
    sheet = with_power(damage, rating)
    gaps = {each: abs(comes_to(sheet, rating=each) - best) for each in range(2, 13)}
    offered = found(sheet, best).get("rating")
    if comes_to(sheet) >= best * matching.FAR_AHEAD and min(gaps.values()) <= best * matching.NEAR:
        assert gaps[offered] == min(gaps.values())
    else:
        assert offered is None


@given(damages, st.integers(2, 12), st.fractions(Fraction(3, 2), 40, max_denominator=20))
def test_some_dice_are_near_any_ordinary_average(damage, rating, average):
    sheet = with_power(damage, rating)
    best = comes_to(sheet, damage="1") * average
    assert ("damage" in found(sheet, best)) == matching.is_far_ahead(comes_to(sheet), best)


@pytest.mark.parametrize(
    ("damage", "average", "offered"),
    [("4d6", 5.5, "1d6+2"), ("4d6", 7, "2d6"), ("4d8", 7, "1d8+2"), ("2d20", 7, "2d6")],
)
def test_the_same_die_is_kept_if_it_can_get_near(damage, average, offered):
    assert found(with_power(damage), Fraction(33, 36) * Fraction(average))["damage"] == offered


def test_far_ahead_begins_at_one_and_a_half_times_the_best():
    sheet = with_power("3d6")
    assert found(sheet, comes_to(sheet) / Fraction(3, 2))
    assert not found(sheet, comes_to(sheet) / Fraction(149, 100))


def test_what_cannot_get_near_is_left_out():
    assert found(with_power("20d100"), Fraction(3)).keys() == {"damage"}
    assert found(with_power("2d6"), Fraction(1, 5)) == {"rating": 2}
    assert not found(with_spell("2d6"), Fraction(1, 5))


values = st.integers(-3, 120) | damages | st.sampled_from(["", "Rifle", "magic"]) | st.text()
names = st.sampled_from([*counteroffers.WORDING, "id", "loot", "cost", "counts_as"])


@given(sheets, st.dictionaries(names, values, max_size=2), st.booleans())
def test_a_stored_offer_is_refused_or_gives_just_what_it_shows(sheet, edits, is_honest):
    petition = asked(sheet)
    content = {k: v for k, v in (petition.content | edits if is_honest else {}).items() if v != ""}
    approvals = Approvals().decide(petition, OFFERED, {"edits": edits, "content": content})
    terms = counteroffers.terms(sheet, approvals, petition)
    if terms.is_open:
        after, offered = counteroffers.accept(sheet, approvals, petition, terms.fingerprint)
        assert offered.content == content and after.balance == sheet.balance
        assert after.entries.keys() == sheet.entries.keys()
    else:
        with pytest.raises(Refusal):
            counteroffers.accept(sheet, approvals, petition, terms.fingerprint)


def test_each_stored_version_is_read_as_it_was_written():
    def content(version, **covered):
        decisions = {"a": {"status": "approved", "content": covered}}
        return Approvals.load({"v": version, "decisions": decisions}).decisions["a"].content

    assert content(1, what_it_does="Flies.", rating="8") == {"description": "Flies.", "rating": 8}
    assert content(2, ranges=[1, 2, 3], rating=8) == {"ranges": [1, 2, 3], "rating": 8}
    sheet = with_power("3d6")
    offer = counteroffers.make(sheet, asked(sheet), {"rating": 5})
    approvals = Approvals().decide(asked(sheet), OFFERED, offer)
    assert Approvals.load(approvals.dump()) == approvals
