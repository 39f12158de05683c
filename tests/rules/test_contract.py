"""What every game promises to the code that they share."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules import files
from rules.core import changes
from rules.core.attempts import practise
from rules.core.checks import Checked
from rules.core.dealing import Dealer
from rules.core.provenance import Provenance
from rules.core.situation import Situation
from rules.core.stored import Fact
from rules.core.trackers import replay
from rules.games import GAMES
from sheets.discovery import game_module
from sheets.outline import outline
from tests.examples import any_sheet, hero, power, roller, ship, surprise

# Limits are on what players build, so a creature may pass them.
SURPRISES = [
    (game, recipe)
    for game in GAMES.values()
    for key, recipe in game.recipes.items()
    if key not in game.bestiary
]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_a_game_keeps_the_contract(game):
    table = game.table()
    assert all(getattr(table, option.name) in option.choices for option in game.options)
    assert {option.name for option in game.options} == set(game.table.model_fields)
    for kind, document in game.kinds.items():
        blank, steps = document.blank(), game_module(game.slug, "builder").BUILDERS[kind].steps
        assert (blank.game, blank.kind, blank.under(table)) == (game.slug, kind, blank)
        assert {form.into for step in steps for form in step.lists} == set(blank.lists)
        assert {section.field for section in outline(blank).sections} >= set(blank.lists)
        assert {each.step for each in (*blank.remarks(), *blank.limits(table))} <= {
            step.slug for step in steps
        }
    sheets = [surprise(key, game=game) for key in game.recipes]
    for one, two in zip(sheets, reversed(sheets), strict=True):
        for attack in one.attacks():
            assert 0 < game.odds(one, attack, two, Situation()).lands < 1
            outcome = game.strike(one, attack, two, Situation(), roller())
            assert outcome.steps and set(outcome.amounts["target"]) <= set(two.trackers())


@given(st.sampled_from(SURPRISES), st.integers(), st.data())
def test_a_surprise_is_complete_and_legal_at_any_table(chosen, seed, data):
    game, recipe = chosen
    table = game.table(
        **{o.name: data.draw(st.sampled_from(list(o.choices))) for o in game.options}
    )
    level = data.draw(st.sampled_from(game.levels))
    made = recipe.make(Dealer(roller(seed), table), level)
    sheet = made.sheet.under(table)
    assert all(limit.used <= limit.allowed for limit in sheet.limits(table))
    if made.origins:
        assert sheet.derived()["level"] == level
        assert not list(Provenance.all(sheet, "typed", made.origins).misfits(sheet, table))
        assert table.skills is not None or not list(sheet.remarks())


@given(any_sheet)
def test_any_sheet_offers_checks_that_can_be_rolled(sheet):
    keys = [offer.key for offer in sheet.offers(Situation())] + [
        attack.key for attack in sheet.attacks()
    ]
    assert len(keys) == len(set(keys))
    for offer in sheet.offers(Situation()):
        step = Checked.rolling(offer.check, roller())
        assert offer.check.chance > 0 if step.success else offer.check.chance < 1
    assert all(practise(a, Situation(), roller()).steps for a in sheet.attacks() if a.shots != 0)


@given(any_sheet, st.integers(-50, 50))
def test_damage_leaves_the_build_alone_and_healing_stops_at_the_maximum(sheet, amount):
    after = sheet.shifted({"damage": amount})
    assert after.fresh == sheet.fresh and after.damage >= 0
    assert after.with_trackers(sheet.trackers()) == sheet


@given(any_sheet)
def test_stored_and_exported_sheets_come_back_the_same(sheet):
    assert files.load(files.store(sheet)) == sheet
    assert files.load(files.decode(json.dumps(files.export(sheet)).encode())) == sheet


def test_changes_are_told_in_plain_words():
    before = hero(powers=[power(id="a"), power("Gills", id="b")], skills=[{"name": "Sailing"}])
    after = hero(
        strength=9,
        xp=5,
        powers=[power("Gills", id="b"), power(id="a", rating=9)],
        weapons=[{"name": "Axe"}],
    )
    assert sorted(each.describe(type(after)) for each in changes.between(before, after)) == [
        "Added weapon “Axe”",
        "Experience points 0 → 5",
        "Flight: Rating 8 → 9",
        "Powers reordered",
        "Removed skill “Sailing”",
        "Strength 7 → 9",
    ]


def words_in_use(sheet):
    """Every key by which something on a sheet is rolled, scored or manned."""
    return [
        [offer.key for offer in sheet.offers(Situation())] + [each.key for each in sheet.attacks()],
        [score.slot for score in sheet.scores()],
        list(sheet.posts()) if sheet.kind == "vehicle" else [],
    ]


@given(any_sheet, st.data())
def test_no_entrys_id_can_stand_for_anything_else(sheet, data):
    words = {word for keys in words_in_use(sheet.without(sheet.entries)) for word in keys}
    file = files.export(sheet)
    entries = [entry for field in sheet.lists for entry in file[field]]
    for entry, word in zip(entries, data.draw(st.permutations(sorted(words))), strict=False):
        entry["id"] = word.upper()
    loaded = files.load(file)
    assert len(loaded.entries) == len(entries) and not words & loaded.entries.keys()
    assert list(map(len, map(set, words_in_use(loaded)))) == list(map(len, words_in_use(sheet)))


def test_what_points_to_a_renamed_entry_follows_it():
    skills = [{"id": "none", "name": "Fencing"}, {"id": "none_1", "name": "Lore"}]
    fencer = hero(skills=skills, weapons=[{"name": "Sword", "skill": "None"}])
    assert fencer.find(fencer.weapons[0].skill)[1].name == "Fencing"
    gunner = {"name": "Dee", "post": "pilot", "weapon": "pilot", "bonus": 3}
    vessel = ship(weapons=[{"id": "pilot", "name": "Gun"}], stations=[gunner])
    assert vessel.attacks()[0].bonus == 3 and vessel.stations[0].post == "pilot"


@given(st.integers(0, 30), st.lists(st.integers(-20, 20)))
def test_replayed_amounts_are_what_shifting_one_by_one_adds(start, amounts):
    vessel, added = ship(30, damage=start), []
    for amount in amounts:
        before, vessel = vessel, vessel.shifted({"damage": amount})
        added.append(vessel.damage - before.damage)
    assert replay(start, amounts, vessel.ceiling("damage")) == added


@given(any_sheet, st.integers())
def test_every_step_and_change_reads_the_same_after_it_is_stored(sheet, seed):
    game, blank = GAMES[sheet.game], type(sheet).blank()
    attacks = [attack for attack in sheet.attacks() if attack.shots != 0]
    facts = [*changes.between(blank, sheet), *sheet.own_changes(blank)]
    for attack in attacks:
        facts += game.strike(sheet, attack, sheet, Situation(), roller(seed)).steps
    for fact in facts:
        assert Fact.model_validate(json.loads(fact.model_dump_json(exclude_defaults=True))) == fact
