"""A sheet's earlier builds, and what each one changed."""

from functools import cached_property

from django.db import models
from django.utils import timezone
from pydantic import SerializeAsAny

from rules import files
from rules.core.changes import Change
from rules.core.document import Document
from rules.core.provenance import Provenance
from rules.core.stored import Stored
from sheets.models.base import CompactEncoder


class TextChange(Change):
    """As release 1.0 stored every change: in words."""

    kind = "text_change"
    words = "{text}"

    text: str


class RolledTheSame(Change):
    kind = "rolled_the_same"
    words = "Rolled the same again"


class PortraitChanged(Change):
    kind = "portrait_changed"
    words = "Changed the portrait"


class PortraitRemoved(Change):
    kind = "portrait_removed"
    words = "Removed the portrait"


class Traded(Change):
    """Its things or money moved in play, which only the log can take back."""

    kind = "traded"
    words = "In play"


class Changes(Stored):
    changes: tuple[SerializeAsAny[Change], ...]


class Revision(models.Model):
    sheet = models.ForeignKey(
        "sheets.Sheet", models.CASCADE, related_name="revisions", db_index=False
    )
    campaign = models.ForeignKey(
        "sheets.Campaign", models.SET_NULL, null=True, related_name="revisions", db_index=False
    )
    number = models.PositiveIntegerField()
    author = models.CharField(max_length=200)
    changes_data = models.JSONField(default=dict, encoder=CompactEncoder)
    build_data = models.JSONField(encoder=CompactEncoder)
    provenance_data = models.JSONField(encoder=CompactEncoder)
    picture = models.CharField(max_length=16)
    undo_to = models.PositiveIntegerField(null=True)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["sheet", "number"], name="one_revision_each")
        ]
        indexes = [models.Index(fields=["campaign", "id"])]

    def __str__(self) -> str:
        return f"Revision {self.number}"

    @cached_property
    def document(self) -> Document:
        return files.load(self.build_data)

    @cached_property
    def provenance(self) -> Provenance:
        return Provenance.load(self.provenance_data)

    @property
    def changes(self) -> tuple[Change, ...]:
        return Changes.load(self.changes_data).changes

    @property
    def summary(self) -> str:
        return "\n".join(change.describe(type(self.sheet.document)) for change in self.changes)
