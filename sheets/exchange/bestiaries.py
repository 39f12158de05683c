"""The file that holds a user's own creatures."""

import json
from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import Field

from rules import files as documents
from rules.core.document import Document
from rules.core.fields import Json, Model, Points, Word
from rules.core.refusal import within
from sheets.hosting import bulk
from sheets.models import Creature
from sheets.printing import files

KIND = "bestiary"
VERSION = 1


class BestiaryFile(Model):
    version: Points = VERSION
    kind: Annotated[Literal["bestiary"], Word]
    creatures: Annotated[list[Json], Field(min_length=1, max_length=Creature.MOST, fail_fast=True)]


def export(creatures: Iterable[Document]) -> str:
    listed = [each.model_dump(mode="json") for each in bulk.paced(creatures)]
    file = {"version": VERSION, "kind": KIND, "creatures": listed}
    return json.dumps(file, ensure_ascii=False, indent=2) + "\n"


def read(data: Json) -> list[Document]:
    documents.check_version(data, VERSION)
    found = []
    for number, each in enumerate(bulk.paced(BestiaryFile.build(**data).creatures), start=1):
        with within(f"creatures[{number}]"):
            found.append(read_one(each))
    return found


def read_one(data: Json) -> Document:
    document = documents.load({key: part for key, part in data.items() if key != "portrait"})
    Creature.stored(document)  # refuses one that is too large to keep
    return document


def read_any(content: bytes) -> list[Document]:
    """A sheet's own file gives a bestiary of one."""
    data = files.read(content)
    is_one = documents.one_of(data, "kind", [KIND, *files.KINDS]) != KIND
    return [read_one(data)] if is_one else read(data)
