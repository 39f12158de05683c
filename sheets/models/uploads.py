from functools import cached_property

from django.db import models

from rules import files
from rules.core.document import Document
from sheets.models.accounts import User
from sheets.models.base import CompactEncoder
from sheets.models.sheets import Sheet


class SheetUpload(models.Model):
    """A file of a sheet that is here already, until its user says what to do with it."""

    user = models.ForeignKey(User, models.CASCADE, related_name="uploads")
    sheet = models.ForeignKey(Sheet, models.CASCADE, related_name="uploads")
    name = models.CharField(max_length=200)  # the file's
    data = models.JSONField(encoder=CompactEncoder)
    newer = models.JSONField(default=list)  # the keys of the parts that seem newer in the file
    portrait = models.BinaryField(default=b"")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["user", "sheet"], name="one_upload_each")]

    def __str__(self) -> str:
        return self.name

    @cached_property
    def document(self) -> Document:
        return files.load(self.data)
