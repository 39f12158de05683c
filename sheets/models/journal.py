from typing import Self

from django.db import models

from sheets.models.base import Ordered
from sheets.models.campaigns import Campaign, Seat


class NoteQuerySet(models.QuerySet["Note"]):
    def visible_to(self, seat: Seat) -> Self:
        """Without their pictures, which are read only when asked for."""
        notes = self.filter(campaign_id=seat.campaign_id).defer("jpeg")
        return notes if seat.gm else notes.filter(shown=True)

    def put_on_screen(self, key: int | None) -> None:
        """One of a journal's shown pages, in place of any other."""
        self.filter(on_screen=True).update(on_screen=False)
        self.filter(pk=key, shown=True).update(on_screen=True)


class Note(Ordered):
    """A page of a campaign's journal: the GM's own, or once it is shown, a handout."""

    MOST = 200  # in a campaign
    MOST_PICTURE_BYTES = 12_000_000  # in a campaign, so that its file can always be imported

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="journal")
    title = models.CharField(max_length=200)
    text = models.TextField(default="")
    shown = models.BooleanField(default=False)
    on_screen = models.BooleanField(default=False)  # the room's; one shown page at most
    picture = models.CharField(max_length=16, default="")  # a digest of the JPEG
    jpeg = models.BinaryField(default=b"")

    objects = NoteQuerySet.as_manager()

    def __str__(self) -> str:
        return self.title
