"""What a GM has ready before an evening."""

from functools import cached_property
from typing import Self

from django.db import models

from rules import files
from rules.core.document import Document
from sheets.models.accounts import User
from sheets.models.base import ID_LENGTH, CompactEncoder, Row, new_id
from sheets.models.campaigns import Campaign
from sheets.models.sheets import Visibility


class Template(Row):
    """The figures from which NPCs are made. It has no history, and takes no part in play."""

    build_data = models.JSONField(encoder=CompactEncoder)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return self.document.title

    @classmethod
    def of(cls, document: Document, **columns: object) -> Self:
        return cls(build_data=files.store(document.fresh), **columns)

    @cached_property
    def document(self) -> Document:
        return files.load(self.build_data)

    def set_document(self, document: Document) -> None:
        self.set(build_data=files.store(document.fresh))
        self.document = document


class Creature(Template):
    """In a user's own bestiary, for any of their campaigns."""

    MOST = 500  # for a user

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    owner = models.ForeignKey(User, models.CASCADE, related_name="creatures")
    slug = models.CharField("game", max_length=20)


class PreparedEncounter(Row):
    MOST = 200  # in a campaign

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    position = models.PositiveIntegerField(default=0)
    name = models.CharField(max_length=200)
    scene = models.TextField(default="")  # what the players are told when it starts
    notes = models.TextField(default="")
    loot = models.TextField(default="")  # a thing a line
    money = models.PositiveIntegerField(default=0)
    fight = models.PositiveIntegerField(null=True)  # the number of the last that it was played in
    looted = models.BooleanField(default=False)

    class Meta:
        ordering = ["position", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def was_started(self) -> bool:
        return self.fight is not None

    @property
    def has_loot(self) -> bool:
        return bool(self.loot or self.money)


class Foe(Template):
    """A copy, so that an encounter stays whole whatever becomes of a GM's bestiary."""

    encounter = models.ForeignKey(PreparedEncounter, models.CASCADE, related_name="foes")
    count = models.PositiveSmallIntegerField(default=1)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.NAME)

    class Meta:
        ordering = ["id"]
