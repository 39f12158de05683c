import json
import os
import re
from contextlib import suppress
from random import Random

import jsonschema
import pytest
from hypothesis import given

from rules import files
from rules.core.dice import parse_sum
from rules.core.refusal import Refusal
from sheets.outline import outline
from tests.bad_input import VALUES, mutated, notation, places
from tests.examples import any_sheet, hero, power, roller, spacer
from tests.running import FIXTURES, ROOT

TEXT = json.dumps(
    files.export(hero("Łucja", powers=[power()], notes="One\ntwo")), indent=2, ensure_ascii=False
)
CASES = int(os.environ.get("FUZZ_CASES", 400))


def read(content):
    return files.load(files.decode(content.encode() if isinstance(content, str) else content))


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode("utf-8-sig"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-16-be"),
        TEXT.replace("Łucja", "Łu\\u0002cja\\u0000"),
        TEXT.replace("{", '{"$schema": "sheet.schema.json",', 1),
        TEXT.replace("\n", "\r\n").replace("\\n", "\\r\\n"),
        TEXT.replace('"strength"', '" Strength "')
        .replace('"basic"', '"BASIC"')
        .replace("blocked_by", "Blocked By"),
        TEXT.replace(": 7", ': "７"'),
        TEXT.replace(": 7", ': " 7"').replace('"version": 3', '"version": "1"'),
    ],
)
def test_files_open_as_people_save_them(saved):
    assert read(saved) == read(TEXT)


def test_fixed_words_are_read_in_any_case():
    assert spacer(armour="Combat Suit", shield="Yes") == spacer(armour="combat_suit", shield=True)


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT.replace('"race":', '"race"'), "Not valid JSON at line 20, column 10"),
        (
            TEXT.replace('"strength"', '"strenght"'),
            "attributes.strenght: is not a known key here. Did you mean “strength”?",
        ),
        (TEXT.replace('"smarts"', '"Strength"'), "attributes.strength: is given twice"),
        (
            TEXT.replace('"rating": 8', '"rating": 100'),
            "powers[1].rating: must be at most 99, not 100",
        ),
        (TEXT.replace('"magic": 7', '"magic": true'), "attributes.magic: Must be a whole number"),
        (TEXT.replace('"xp": 0', '"xp": "1.000"'), "xp: “1.000” could be read in two ways"),
        (TEXT.replace('"version": 3', '"version": 4'), "newer than this Rollwright"),
        (TEXT.replace('"version": 3', '"version": 0'), "older than any"),
        (TEXT.replace('"basic"', '"chess"'), "game: must be 'basic' or 'scifi', not 'chess'"),
        (TEXT.replace("Łucja", "é").encode("cp1252"), "Line 5 is not UTF-8"),
        (TEXT.replace('"xp": 0', '"xp": ' + "9" * 5000), "number too long"),
        ("[" * 100_000, "nested more than 16"),
        ("[]", "one object"),
        (f"```json\n{TEXT}\n```", "Take out the lines of ```"),
        (TEXT.replace('"race"', "“race”"), "straight double quotes"),
        (f"// Mine\n{TEXT}", "allows no comments"),
        ("# Łucja\n\nLevel 1", "another kind of file"),
    ],
    ids=lambda value: value[:30] if len(value) < 100 else "",
)
def test_a_bad_file_is_refused_with_the_place_and_cause(content, message):
    with pytest.raises(Refusal) as refusal:
        read(content)
    assert message in str(refusal.value)


@given(any_sheet)
def test_exports_fit_the_published_schema(sheet):
    published = json.loads((ROOT / "docs" / "sheet.schema.json").read_text())
    jsonschema.Draft202012Validator(published).validate(files.export(sheet))


def test_the_published_schema_is_current():
    assert json.loads((ROOT / "docs" / "sheet.schema.json").read_text()) == files.schema()


@pytest.mark.parametrize("name", ["basic", "scifi", "vehicle"])
def test_the_schema_refuses_what_the_reader_does(name):
    beyond_a_schema = "half of a character|short to long|ordinary number|two decimal places"
    random, validator = Random(1), jsonschema.Draft202012Validator(files.schema())
    data = json.loads((FIXTURES / "v1" / f"{name}-full.json").read_text())
    data = {key: value for key, value in data.items() if key not in ("portrait", "derived")}
    assert validator.is_valid(data | {"$schema": "sheet.schema.json"})
    for holder, key in list(places(data)):
        usual = holder[key]
        for holder[key] in random.sample(VALUES, 4):
            try:
                read(json.dumps(data))
            except Refusal as refusal:
                assert re.search(beyond_a_schema, str(refusal)) or not validator.is_valid(data)
        holder[key] = usual


def test_generated_bad_files_are_opened_whole_or_refused():
    random, refused = Random(1), 0
    samples = [json.loads(path.read_text()) for path in sorted(FIXTURES.glob("v1/*-full.json"))]
    for _ in range(CASES):
        content = mutated(
            random, {k: v for k, v in random.choice(samples).items() if k != "portrait"}
        )
        try:
            sheet = read(content)
        except Refusal as refusal:
            refused += bool(str(refusal).encode())
        else:
            assert read(json.dumps(files.export(sheet))) == sheet and outline(sheet).attributes
    assert CASES / 4 < refused < CASES


def test_generated_bad_dice_are_rolled_or_refused():
    random, rolled = Random(1), 0
    for _ in range(CASES):
        with suppress(Refusal):
            rolled += all(
                len(roller().roll(dice).faces) <= 100 for dice in parse_sum(notation(random))
            )
    assert 0 < rolled < CASES
