"""The one path by which rows, old revisions and imported files become sheets."""

import json
import re
from typing import Any

from pydantic import TypeAdapter

from rules.document import VERSION, Document
from rules.fields import place, tidy_word
from rules.games import GAMES
from rules.memo import parsed_once
from rules.refusal import Refusal

SURROGATE = re.compile(r"[\ud800-\udfff]")
DEEPEST = 16
MOST_VALUES = 3_000_000  # roughly counted before parsing, which takes memory for each
LARGEST_SHEET = 300_000  # characters of JSON


class Pairs(list[tuple[str, Any]]):
    """An object as written, before a repeated key can hide another."""


def decode(content: bytes) -> dict[str, Any]:
    """JSON as people save it, with keys in lower case."""
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal(f"The file holds too many values: more than {MOST_VALUES:,}.")
    try:
        data = _tidy(json.loads(content, object_pairs_hook=Pairs), ())
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        hint = (
            "It is empty."
            if not error.doc.strip()
            else "JSON allows no comments, and no comma before a closing bracket."
        )
        raise Refusal(f"Not valid JSON at {where}: {error.msg.lower()}. {hint}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise Refusal(f"Line {line} is not UTF-8 or UTF-16 text. Save the file as UTF-8.") from None
    except RecursionError:
        raise _too_deep() from None
    except Refusal:
        raise
    except ValueError:
        raise Refusal("The file holds a number too long to read.") from None
    if not isinstance(data, dict):
        raise Refusal("The file must hold one object in {curly brackets}.")
    return data


def _tidy(value: Any, path: tuple[int | str, ...]) -> Any:
    if isinstance(value, str) and SURROGATE.search(value):
        raise Refusal(f"{place(path)}: holds half of a character, which is not text.")
    if not isinstance(value, list):
        return value
    if len(path) >= DEEPEST:
        raise _too_deep()
    if not isinstance(value, Pairs):
        return [_tidy(item, (*path, index)) for index, item in enumerate(value)]
    tidy = {}
    for written, item in value:
        key = tidy_word(written).encode(errors="replace").decode()
        if key in tidy:
            raise Refusal(f"{place((*path, key))}: is given twice.")
        tidy[key] = _tidy(item, (*path, key))
    return tidy


def _too_deep() -> Refusal:
    return Refusal(f"The file is nested more than {DEEPEST} levels deep.")


def check_version(data: dict[str, Any]) -> None:
    written = str(data.get("version", VERSION)).strip()
    if written.isdecimal() and (len(written) > 9 or int(written) > VERSION):
        raise Refusal(
            f"version: the file is version {written[:9]}, newer than this Rollwright, which "
            f"reads version {VERSION}. Upgrade Rollwright to open it."
        )
    if written == "0":
        raise Refusal("version: 0 is older than any Rollwright file. The first version is 1.")


def one_of(data: dict[str, Any], key: str, known: Any) -> str:
    word = tidy_word(data.get(key))
    if not isinstance(word, str) or word not in known:
        found = f"not {repr(data[key])[:40]}" if key in data else "and is missing"
        raise Refusal(f"{key}: must be {' or '.join(map(repr, known))}, {found}.")
    return word


def load(data: dict[str, Any]) -> Document:
    """Every version so far is the current one. An upgrade to the next belongs here."""
    check_version(data)
    game = one_of(data, "game", GAMES)
    kind = one_of(data, "kind", GAMES[game].kinds)
    values = {key: value for key, value in data.items() if key != "derived"}
    return GAMES[game].kinds[kind].build(**values | {"game": game, "kind": kind})


def export(sheet: Document) -> dict[str, Any]:
    return sheet.model_dump(mode="json") | {"derived": sheet.derived()}


def store(sheet: Document) -> str:
    text = sheet.model_dump_json()
    if len(text) > LARGEST_SHEET:
        raise Refusal(f"A sheet holds at most {LARGEST_SHEET:,} characters in all.")
    return text


@parsed_once
def load_stored(text: str) -> Document:
    """Sheets are immutable, so every page that shows the same text can share one."""
    return load(json.loads(text))


def schema() -> dict[str, Any]:
    kinds = [kind for game in GAMES.values() for kind in game.kinds.values()]
    named, shared = TypeAdapter.json_schemas([(k, "validation", TypeAdapter(k)) for k in kinds])
    for reference in named.values():
        definition = shared["$defs"][reference["$ref"].rpartition("/")[2]]
        definition["required"] = ["game", "kind", *definition["required"]]
        definition["properties"] |= {
            "derived": {
                "type": "object",
                "description": "For other programs; recomputed on import.",
            },
            "portrait": {"type": "string", "contentEncoding": "base64"},
        }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Rollwright sheet",
        "oneOf": list(named.values()),
        **shared,
    }
