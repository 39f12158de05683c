"""What a GM has ready before an evening."""

from collections.abc import Iterable
from functools import cached_property
from typing import Self

from django.db import models

from rules import files
from rules.core.document import Document
from rules.core.fields import Json
from rules.core.refusal import Refusal
from sheets.models.accounts import User
from sheets.models.base import ID_LENGTH, CompactEncoder, Ordered, Row, new_id
from sheets.models.campaigns import Campaign
from sheets.models.sheets import Visibility


class CreatureTemplate(Row):
    """The figures from which NPCs are made. It has no history, and takes no part in play."""

    LARGEST = 20_000  # characters of JSON, so that a list of hundreds is still quick

    build_data = models.JSONField(encoder=CompactEncoder)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        """Without loading the document if it has a name, since a list may show hundreds."""
        return self.build_data.get("name") or self.document.title

    @classmethod
    def stored(cls, document: Document) -> Json:
        if len(document.model_dump_json()) > cls.LARGEST:
            raise Refusal(f"A creature holds at most {cls.LARGEST:,} characters in all.")
        return files.store(document.fresh)

    @cached_property
    def document(self) -> Document:
        return files.load(self.build_data)

    def set_document(self, document: Document) -> None:
        self.set(build_data=self.stored(document))
        self.document = document


class Creature(CreatureTemplate):
    """In a user's own bestiary, for any of their campaigns."""

    MOST = 500  # for a user

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    owner = models.ForeignKey(User, models.CASCADE, related_name="creatures")
    slug = models.CharField("game", max_length=20)

    @classmethod
    def keep(cls, owner: User, documents: Iterable[Document]) -> int:
        """Returns how many were new. One that they have already, to the letter, is passed over."""
        new = cls.unsaved(owner, documents, owner.creatures.all())
        return len(Creature.objects.bulk_create(new))

    @classmethod
    def unsaved(
        cls, owner: User, documents: Iterable[Document], had: Iterable["Creature"]
    ) -> list["Creature"]:
        """The rows that `keep` would add."""
        held = [each.document for each in had]
        known, new = set(held), []
        for each in (document.fresh for document in documents):
            if each not in known:
                known.add(each)
                new.append(Creature(owner=owner, slug=each.game, build_data=cls.stored(each)))
        cls.check_count(len(held) + len(new))
        return new

    @classmethod
    def check_count(cls, count: int) -> None:
        if count > cls.MOST:
            raise Refusal(f"A bestiary holds at most {cls.MOST} creatures. Delete some first.")


class PreparedEncounterQuerySet(models.QuerySet["PreparedEncounter"]):
    def unplayed(self) -> Self:
        return self.filter(fight=None)

    def ready_to_play(self) -> Self:
        return self.unplayed().exclude(foes=None)


class PreparedEncounter(Ordered):
    MOST = 200  # in a campaign

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="encounters")
    name = models.CharField(max_length=200)
    scene = models.TextField(default="")  # what the players are told when it starts
    notes = models.TextField(default="")
    loot = models.TextField(default="")  # a thing a line
    money = models.PositiveIntegerField(default=0)
    fight = models.PositiveIntegerField(null=True)  # the number of the last that it was played in
    looted = models.BooleanField(default=False)

    objects = PreparedEncounterQuerySet.as_manager()

    def __str__(self) -> str:
        return self.name

    @property
    def was_started(self) -> bool:
        return self.fight is not None

    @property
    def has_loot(self) -> bool:
        return bool(self.loot or self.money)


class Foe(CreatureTemplate):
    """A copy, so that an encounter stays whole whatever becomes of a GM's bestiary."""

    encounter = models.ForeignKey(PreparedEncounter, models.CASCADE, related_name="foes")
    count = models.PositiveSmallIntegerField(default=1)
    visibility = models.CharField(max_length=10, choices=Visibility, default=Visibility.NAME)

    class Meta:
        ordering = ["id"]
