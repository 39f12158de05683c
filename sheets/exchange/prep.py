"""The journal and the prepared encounters, in a campaign's file."""

import base64
from typing import Annotated

from pydantic import Field

from rules.core.document import Document
from rules.core.fields import Flag, Json, Model, Name, Notes, Points, Text, Whole, Word
from rules.core.money import Money
from rules.core.prepared import MOST_FOES, read_loot
from rules.core.refusal import Refusal, within
from sheets.exchange import bestiaries
from sheets.models import Campaign, Foe, Note, PreparedEncounter, Visibility
from sheets.models.base import digest
from sheets.printing import files, portraits


class NoteRecord(Model):
    title: Name
    text: Notes = ""
    shown: Flag = False
    picture: str = ""  # in base64


class FoeRecord(Model):
    count: Annotated[int, Field(ge=1, le=MOST_FOES), Whole] = 1
    visibility: Annotated[Visibility, Word] = Visibility.NAME
    sheet: Json


class EncounterRecord(Model):
    name: Name
    scene: Text = ""
    notes: Notes = ""
    loot: Text = ""
    money: Money = 0
    fight: Points | None = None
    looted: Flag = False
    foes: Annotated[list[FoeRecord], Field(max_length=MOST_FOES, fail_fast=True)] = []


Journal = Annotated[list[NoteRecord], Field(max_length=Note.MOST, fail_fast=True)]
Encounters = Annotated[
    list[EncounterRecord], Field(max_length=PreparedEncounter.MOST, fail_fast=True)
]
COLUMNS = EncounterRecord.model_fields.keys() - {"foes"}


def journal_of(campaign: Campaign) -> list[NoteRecord]:
    return [
        NoteRecord.model_construct(
            title=note.title,
            text=note.text,
            shown=note.shown,
            picture=base64.b64encode(note.jpeg).decode(),
        )
        for note in campaign.journal.all()
    ]


def encounters_of(campaign: Campaign) -> list[EncounterRecord]:
    return [
        EncounterRecord.model_construct(
            **{name: getattr(encounter, name) for name in COLUMNS},
            foes=[
                FoeRecord.build(count=foe.count, visibility=foe.visibility, sheet=foe.build_data)
                for foe in encounter.foes.all()
            ],
        )
        for encounter in campaign.encounters.prefetch_related("foes")
    ]


class Prep:
    """Read and checked whole. Nothing is stored until `store`."""

    def __init__(self, game: str, journal: Journal, encounters: Encounters) -> None:
        self.notes, self.encounters, self.foes = (
            list[Note](),
            list[PreparedEncounter](),
            list[Foe](),
        )
        if len(journal) > Note.MOST:  # with the notes of an older file
            raise Refusal(f"journal: holds at most {Note.MOST} pages.")
        for position, note in enumerate(journal, start=1):
            with within(f"journal[{position}]"):
                self._read_note(note, position)
        for position, encounter in enumerate(encounters, start=1):
            with within(f"encounters[{position}]"):
                self._read_encounter(game, encounter, position)

    def _read_note(self, record: NoteRecord, position: int) -> None:
        with within("picture"):
            jpeg = files.read_picture(record.picture, portraits.HANDOUT)
            if sum(len(each.jpeg) for each in self.notes) + len(jpeg) > Note.MOST_PICTURE_BYTES:
                raise Refusal(
                    f"a journal holds at most {Note.MOST_PICTURE_BYTES / 1e6:g} MB of them."
                )
        values = record.model_dump() | {"picture": digest(jpeg)}
        self.notes.append(Note(position=position, jpeg=jpeg, **values))

    def _read_encounter(self, game: str, record: EncounterRecord, position: int) -> None:
        with within("loot"):
            list(read_loot(record.loot))
        if sum(foe.count for foe in record.foes) > MOST_FOES:
            raise Refusal(f"foes: an encounter holds at most {MOST_FOES} in all.")
        encounter = PreparedEncounter(position=position, **record.model_dump(include=COLUMNS))
        self.encounters.append(encounter)
        for number, foe in enumerate(record.foes, start=1):
            with within(f"foes[{number}]"):
                build = Foe.stored(_of_game(bestiaries.read_one(foe.sheet), game))
            columns = foe.model_dump(exclude={"sheet"})
            self.foes.append(Foe(encounter=encounter, build_data=build, **columns))

    def store(self, campaign: Campaign) -> None:
        for note in self.notes:
            note.campaign = campaign
        for encounter in self.encounters:
            encounter.campaign = campaign
        Note.objects.bulk_create(self.notes)
        PreparedEncounter.objects.bulk_create(self.encounters)
        Foe.objects.bulk_create(self.foes, 500)


def _of_game(document: Document, game: str) -> Document:
    if document.game != game:
        raise Refusal("game: is not the campaign’s.")
    return document
