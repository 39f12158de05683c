import hashlib
import json
import secrets
from collections.abc import Iterable
from typing import Any, Self

from django.db import models

ID_LENGTH = 12
ALPHABET = "abcdefghjkmnpqrstuvwxyz23456789"  # nothing that is easy to misread


def new_id() -> str:
    return "".join(secrets.choice(ALPHABET) for _ in range(ID_LENGTH))


def new_token() -> str:
    """A secret for a link: about 119 bits."""
    return new_id() + new_id()


class CompactEncoder(json.JSONEncoder):
    def __init__(self, **options: object) -> None:
        super().__init__(ensure_ascii=False, separators=(",", ":"))


def digest(content: bytes) -> str:
    """Short enough for a picture's address, so that a browser can cache it. Empty for nothing."""
    return hashlib.sha256(content).hexdigest()[:16] if content else ""


class Row(models.Model):
    class Meta:
        abstract = True

    def set(self, **values: object) -> None:
        """Write these columns alone."""
        for name, value in values.items():
            setattr(self, name, value)
        self.save(update_fields=list(values))


class Ordered(Row):
    """One of a list that its user arranges."""

    position = models.PositiveIntegerField(default=0)

    class Meta:
        abstract = True
        ordering = ["position", "id"]

    def move_among(self, listed: Iterable[Self], up: bool) -> int:
        """It changes places with any neighbour on that side. Returns its place, from 1."""
        rows = sorted({self, *listed}, key=lambda row: (row.position, row.pk))
        place = min(max(0, rows.index(self) + (-1 if up else 1)), len(rows) - 1)
        mine, theirs = self.position, rows[place].position
        self.set(position=theirs)
        rows[place].set(position=mine)
        return place + 1


def next_position(rows: "models.Manager[Any]") -> int:
    last: int = rows.aggregate(last=models.Max("position", default=0))["last"]
    return last + 1


class Lockable(Row):
    """A row whose version rises with every change to what it holds."""

    id = models.CharField(primary_key=True, max_length=ID_LENGTH, default=new_id)
    version = models.PositiveBigIntegerField(default=0)

    class Meta:
        abstract = True

    def lock(self) -> bool:
        """Hold the row until the transaction ends. False if it has changed since it was read."""
        row = type(self)._default_manager.filter(pk=self.pk)
        if row.filter(version=self.version).update(version=self.version + 1):
            self.version += 1
            return True
        row.update(version=models.F("version") + 1)
        return False
