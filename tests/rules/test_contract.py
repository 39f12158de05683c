"""What every game promises to the code that they share."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import changes, files
from rules.combat import Situation, practise
from rules.games import GAMES
from rules.provenance import Provenance
from sheets.games import KITS
from sheets.outline import outline
from tests.examples import any_sheet, hero, power, roller

RECIPES = [(game, recipe) for game in GAMES.values() for recipe in game.recipes.values()]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_keeps_the_contract(game):
    table = game.table()
    assert all(getattr(table, option.name) in option.choices for option in game.options)
    assert {option.name for option in game.options} == set(game.table.model_fields)
    for kind, document in game.kinds.items():
        blank, steps = document.blank(), KITS[game.slug].builders[kind].steps
        assert (blank.game, blank.kind, blank.under(table)) == (game.slug, kind, blank)
        assert {form.into for step in steps for form in step.lists} == set(blank.lists)
        assert {section.field for section in outline(blank).sections} >= set(blank.lists)
        assert {each.step for each in (*blank.remarks(), *blank.limits(table))} <= {
            step.slug for step in steps
        }
    sheets = [
        recipe.make(roller(), table, game.levels[0]).sheet for recipe in game.recipes.values()
    ]
    for one, two in zip(sheets, reversed(sheets), strict=True):
        for attack in one.attacks():
            assert 0 < game.odds(one, attack, two, Situation()).lands < 1
            outcome = game.strike(one, attack, two, Situation(), roller())
            assert outcome.steps and set(outcome.amounts["target"]) <= set(two.trackers())


@given(st.sampled_from(RECIPES), st.integers(), st.data())
def test_a_surprise_is_complete_and_legal_at_any_table(chosen, seed, data):
    game, recipe = chosen
    table = game.table(
        **{o.name: data.draw(st.sampled_from(list(o.choices))) for o in game.options}
    )
    level = data.draw(st.sampled_from(game.levels))
    made = recipe.make(roller(seed), table, level)
    sheet = made.sheet.under(table)
    assert all(limit.used <= limit.allowed for limit in sheet.limits(table))
    if made.rolls:
        assert sheet.derived()["level"] == level
        assert not list(Provenance.all(sheet, "typed", made.rolls).misfits(sheet, table))
        assert table.skills is not None or not list(sheet.remarks())


@given(any_sheet)
def test_any_sheet_offers_checks_that_can_be_rolled(sheet):
    keys = [offer.key for offer in sheet.offers(Situation())] + [
        attack.key for attack in sheet.attacks()
    ]
    assert len(keys) == len(set(keys))
    for offer in sheet.offers(Situation()):
        step = offer.check.roll(roller(), offer.label)
        assert offer.check.chance > 0 if step.success else offer.check.chance < 1
    assert all(practise(a, Situation(), roller()).steps for a in sheet.attacks() if a.shots != 0)


@given(any_sheet, st.integers(-50, 50))
def test_damage_leaves_the_build_alone_and_healing_stops_at_the_maximum(sheet, amount):
    after = sheet.shifted({"damage": amount})
    assert after.fresh == sheet.fresh and after.damage >= 0
    assert after.with_trackers(sheet.trackers()) == sheet


@given(any_sheet)
def test_stored_and_exported_sheets_come_back_the_same(sheet):
    assert files.load_stored(files.store(sheet)) == sheet
    assert files.load(files.decode(json.dumps(files.export(sheet)).encode())) == sheet


def test_changes_are_told_in_plain_words():
    before = hero(powers=[power(id="a"), power("Gills", id="b")], skills=[{"name": "Sailing"}])
    after = hero(
        strength=9,
        damage=3,
        xp=5,
        powers=[power("Gills", id="b"), power(id="a", rating=9)],
        weapons=[{"name": "Axe"}],
    )
    assert sorted(changes.describe(before, after)) == [
        "Added weapon “Axe”",
        "Experience 0 → 5",
        "Flight: Rating 8 → 9",
        "Hit points 21 → 20",
        "Powers reordered",
        "Removed skill “Sailing”",
        "Strength 7 → 9",
    ]
