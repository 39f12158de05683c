"""The journal and the prepared encounters, in a campaign's file."""

import base64
from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from rules.core.document import Document
from rules.core.fields import Flag, Json, Model, Name, Notes, Points, Text, Whole, Word
from rules.core.lists import read_list
from rules.core.money import Money
from rules.core.prepared import MOST_FOES
from rules.core.refusal import Refusal, within
from sheets.exchange import bestiaries
from sheets.hosting import bulk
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


COLUMNS = EncounterRecord.model_fields.keys() - {"foes"}


def journal_of(campaign: Campaign) -> Iterator[NoteRecord]:
    for note in campaign.journal.all():
        picture = base64.b64encode(note.jpeg).decode()
        yield NoteRecord.model_construct(
            title=note.title, text=note.text, shown=note.shown, picture=picture
        )


def encounters_of(campaign: Campaign) -> Iterator[EncounterRecord]:
    for encounter in campaign.encounters.all():
        yield EncounterRecord.model_construct(
            **{name: getattr(encounter, name) for name in COLUMNS},
            foes=[
                FoeRecord.build(count=foe.count, visibility=foe.visibility, sheet=foe.build_data)
                for foe in encounter.foes.all()
            ],
        )


class Prep:
    """Checks and stores them for a campaign that is being imported, one at a time."""

    def __init__(self, campaign: Campaign) -> None:
        self.campaign = campaign
        self.pages = self.picture_bytes = self.encounters = 0

    def add_note(self, record: NoteRecord) -> None:
        self.pages += 1
        if self.pages > Note.MOST:
            raise Refusal(f"a journal holds at most {Note.MOST} pages.")
        with within("picture"):
            jpeg = files.read_picture(record.picture, portraits.HANDOUT)
            self.picture_bytes += len(jpeg)
            if self.picture_bytes > Note.MOST_PICTURE_BYTES:
                raise Refusal(
                    f"a journal holds at most {Note.MOST_PICTURE_BYTES / 1e6:g} MB of them."
                )
        values = record.model_dump() | {"picture": digest(jpeg)}
        with bulk.turn():
            self.campaign.journal.create(position=self.pages, jpeg=jpeg, **values)

    def add_encounter(self, record: EncounterRecord) -> None:
        self.encounters += 1
        if self.encounters > PreparedEncounter.MOST:
            raise Refusal(f"a campaign holds at most {PreparedEncounter.MOST} encounters.")
        with within("loot"):
            read_list(record.loot)
        if sum(foe.count for foe in record.foes) > MOST_FOES:
            raise Refusal(f"foes: an encounter holds at most {MOST_FOES} in all.")
        encounter = PreparedEncounter(
            campaign=self.campaign, position=self.encounters, **record.model_dump(include=COLUMNS)
        )
        foes = []
        for number, foe in enumerate(bulk.paced(record.foes), start=1):
            with within(f"foes[{number}]"):
                document = bestiaries.read_one(foe.sheet)
                check_game(document, self.campaign)
                build = Foe.stored(document)
            columns = foe.model_dump(exclude={"sheet"})
            foes.append(Foe(encounter=encounter, build_data=build, **columns))
        with bulk.turn():
            encounter.save()
            Foe.objects.bulk_create(foes)


def check_game(document: Document, campaign: Campaign) -> None:
    if document.game != campaign.slug:
        raise Refusal("game: is not the campaign’s.")
