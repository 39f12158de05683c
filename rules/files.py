"""The one path by which rows, old revisions and imported files become sheets."""

import json
import re
from collections.abc import Callable, Collection, Iterator, Mapping
from copy import deepcopy
from functools import lru_cache
from itertools import count
from typing import NamedTuple

from pydantic import TypeAdapter

from rules.core.document import VERSION, Document
from rules.core.fields import NOTES_LENGTH, TEXT_LENGTH, Json, place, tidy_word
from rules.core.refusal import Refusal
from rules.games import GAMES

SURROGATE = re.compile(r"[\ud800-\udfff]")
DEEPEST = 16
MOST_VALUES = 3_000_000  # roughly counted before parsing, which takes memory for each
LARGEST_SHEET = 300_000  # characters of JSON
LARGEST_NUMBER = 10**9
MOST_PARTS = 1000  # more than the steps of an award to a full table, or a sheet's decisions


class Repeated(NamedTuple):
    """Stands for an object in which one key would hide another."""

    key: str


def decode(content: bytes, between: Callable[[], None] = lambda: None) -> Json:
    """JSON as people save it, with keys in lower case. `between` is called at every object."""
    if sum(map(content.count, (b",", b"[", b"{"))) > MOST_VALUES:
        raise Refusal(f"The file holds too many values: more than {MOST_VALUES:,}.")

    @lru_cache(1000)  # so that a long list's objects share their keys
    def tidy_key(written: str) -> str:
        return tidy_word(written).encode(errors="replace").decode()

    @lru_cache(1000)  # and their most common words
    def shared(text: str) -> str:
        return text

    def as_object(pairs: list[tuple[str, object]]) -> Json | Repeated:
        between()
        tidy: Json = {}
        for written, item in pairs:
            if (key := tidy_key(written)) in tidy:
                return Repeated(key)
            tidy[key] = shared(item) if isinstance(item, str) else item
        return tidy

    try:
        data = json.loads(content, object_pairs_hook=as_object)
        _check(data, (), between)
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise Refusal(f"Not valid JSON at {where}: {error.msg.lower()}. {_hint(error)}") from None
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        advice = "Give a sheet’s PDF, or its JSON saved as UTF-8."
        raise Refusal(f"Line {line} is not UTF-8 or UTF-16 text. {advice}") from None
    except RecursionError:
        raise _too_deep() from None
    except Refusal:
        raise
    except ValueError:
        raise Refusal("The file holds a number too long to read.") from None
    if not isinstance(data, dict):
        raise Refusal("The file must hold one object in {curly brackets}.")
    data.pop("$schema", None)  # by which an editor checks a file as it is typed
    return data


def _hint(error: json.JSONDecodeError) -> str:
    """The likely cause, by the character at which reading stopped."""
    if not error.doc.strip():
        return "It is empty."
    rest = error.doc[error.pos :]
    if rest.startswith("```"):
        return "Take out the lines of ``` around it."
    if rest.startswith(tuple("“”„‘’'")):
        return 'JSON takes only "straight double quotes".'
    if not error.doc[: error.pos].strip() and not rest.startswith("/"):
        return "This is another kind of file: a sheet’s JSON begins with {."
    return "JSON allows no comments, and no comma before a closing bracket."


def _check(value: object, path: tuple[int | str, ...], between: Callable[[], None]) -> None:
    if isinstance(value, str) and SURROGATE.search(value):
        raise Refusal(f"{place(path)}: holds half of a character, which is not text.")
    if isinstance(value, Repeated):
        raise Refusal(f"{place((*path, value.key))}: is given twice.")
    if isinstance(value, dict | list):
        if len(path) >= DEEPEST:
            raise _too_deep()
        between()
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            _check(item, (*path, key), between)


def check_sizes(value: object, path: tuple[int | str, ...]) -> None:
    """For the parts of a file whose stored form sets no limits of its own."""
    # Release 1.0 stored an event as its sentence, which could be as long as any notes.
    longest = NOTES_LENGTH if path[-2:] == ("event", "text") else TEXT_LENGTH
    if isinstance(value, str) and len(value) > longest:
        raise Refusal(f"{place(path)}: must be at most {longest:,} characters long.")
    if isinstance(value, str) and "\0" in value:
        raise Refusal(f"{place(path)}: holds the control character U+0000, which is not text.")
    if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
        raise Refusal(f"{place(path)}: must be at most {LARGEST_NUMBER:,}.")
    if isinstance(value, dict | list):
        if len(value) > MOST_PARTS:
            raise Refusal(f"{place(path)}: holds at most {MOST_PARTS:,} entries.")
        for key, item in value.items() if isinstance(value, dict) else enumerate(value):
            check_sizes(key, (*path, key))
            check_sizes(item, (*path, key))


def _too_deep() -> Refusal:
    return Refusal(f"The file is nested more than {DEEPEST} levels deep.")


def check_version(data: Json, newest: int = VERSION) -> None:
    written = str(data.get("version", newest)).strip()
    if written.isdecimal() and (len(written) > 9 or int(written) > newest):
        raise Refusal(
            f"version: the file is version {written[:9]}, newer than this Rollwright, which "
            f"reads version {newest}. Upgrade Rollwright to open it."
        )
    if written == "0":
        raise Refusal("version: 0 is older than any Rollwright file. The first version is 1.")


def one_of(data: Json, key: str, known: Collection[str]) -> str:
    word = tidy_word(str(data.get(key)))
    if word not in known:
        found = f"not {repr(data[key])[:40]}" if key in data else "and is missing"
        raise Refusal(f"{key}: must be {' or '.join(map(repr, known))}, {found}.")
    return word


def _kind(data: Json) -> type[Document]:
    kinds = GAMES[one_of(data, "game", GAMES)].kinds
    return kinds[one_of(data, "kind", kinds)]


def _entries(data: Json) -> Iterator[Json]:
    lists = (value for value in data.values() if isinstance(value, list))
    return (entry for listed in lists for entry in listed if isinstance(entry, dict))


def new_ids(data: Json) -> dict[str, str]:
    """What `load` calls each entry whose id, such as `strength`, stands for something else."""
    kind = _kind(data)
    ids = {tidy_word(each["id"]) for each in _entries(data) if isinstance(each.get("id"), str)}
    return {
        old: next(new for n in count(1) if (new := f"{old}_{n}") not in ids)
        for old in filter(kind.reserves, ids)
    }


def with_ids(data: Json, ids: Mapping[str, str]) -> Json:
    """With new ids for some entries. Whatever points to one follows."""
    names, data = {"id", *_kind(data).references}, deepcopy(data)
    for entry in _entries(data):
        for key in entry.keys() & names:
            entry[key] = ids.get(tidy_word(str(entry[key])), entry[key])
    return data


def load(data: Json) -> Document:
    """No version so far has needed an upgrade. One that does belongs here."""
    check_version(data)
    kind, values = _kind(data), {key: value for key, value in data.items() if key != "derived"}
    if ids := new_ids(data):
        values = with_ids(values, ids)
    return kind.build(**values | {key: tidy_word(data[key]) for key in ("game", "kind")})


def export(sheet: Document) -> Json:
    return sheet.model_dump(mode="json") | {"derived": sheet.derived()}


def store(sheet: Document) -> Json:
    text = sheet.model_dump_json()
    if len(text) > LARGEST_SHEET:
        raise Refusal(f"A sheet holds at most {LARGEST_SHEET:,} characters in all.")
    data: Json = json.loads(text)
    return data


def schema() -> Json:
    kinds = [kind for game in GAMES.values() for kind in game.kinds.values()]
    named, shared = TypeAdapter.json_schemas([(k, "validation", TypeAdapter(k)) for k in kinds])
    for reference in named.values():
        definition = shared["$defs"][reference["$ref"].rpartition("/")[2]]
        definition["required"] = ["game", "kind", *definition["required"]]
        definition["properties"] |= {
            "$schema": {"type": "string"},
            "derived": {
                "type": "object",
                "description": "For other programs; recomputed on import.",
            },
            "portrait": {
                "type": "string",
                "contentEncoding": "base64",
                "pattern": r"^[A-Za-z0-9+/=\s]*$",
            },
        }
    return {
        "$schema": "https://json-schema.org/draft/2020-12/schema",
        "title": "Rollwright sheet",
        "oneOf": list(named.values()),
        **shared,
    }
