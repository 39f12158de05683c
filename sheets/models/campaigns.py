from collections.abc import Mapping
from datetime import timedelta
from typing import Self

from django.db import connection, models
from django.utils import timezone

from rules.encounter import Encounter
from rules.game import Game
from rules.games import GAMES
from rules.table import Table
from sheets.models.accounts import User
from sheets.models.base import Lockable, Parsed, new_token, parse


class Campaign(Lockable):
    """Its lock covers its seats, sheets and log too, so changes at one table happen in turn."""

    name = models.CharField(max_length=200)
    slug = models.CharField("game", max_length=20)
    table_json = models.TextField(default="{}")
    encounter_json = models.TextField(default="{}")
    notes = models.TextField(default="")
    invitation = models.CharField(max_length=40, unique=True, null=True, default=new_token)
    adventure = models.PositiveIntegerField(default=1)

    encounter = Parsed("encounter_json", Encounter)
    recounted: Mapping[int, int] = {}  # badges that this request has changed, by seat

    def __str__(self) -> str:
        return self.name

    @property
    def game(self) -> Game:
        return GAMES[self.slug]

    @property
    def table(self) -> Table:
        table: Table = parse(self.table_json, self.game.table)
        return table

    def set_encounter(self, encounter: Encounter) -> None:
        if encounter != self.encounter:
            self.encounter = encounter
            self.save(update_fields=["encounter_json"])

    def set_invitation(self, token: str | None) -> None:
        """Whoever was asking for a seat came by the old one."""
        self.set(invitation=token)
        SeatRequest.objects.filter(seat__campaign=self).delete()

    def renew_seat_links(self) -> bool:
        """When someone stops being a GM, since they may have seen these. False if there are none."""
        seats = self.seats.exclude(invitation=None)
        for seat in seats:
            self.seats.filter(pk=seat.pk).update(invitation=None if seat.user_id else new_token())
        return bool(seats)

    def count_waiting(self) -> None:
        """Keep each seat's badge in its own row, so that no page has to count."""
        with connection.cursor() as cursor:
            cursor.execute(
                "UPDATE sheets_seat SET waiting = (SELECT COALESCE(SUM(CASE"
                "  WHEN sheets_seat.gm THEN gm_waiting"
                "  WHEN seat_id = sheets_seat.id THEN owner_waiting END), 0)"
                " FROM sheets_sheet WHERE campaign_id = %s) WHERE campaign_id = %s"
                " RETURNING id, waiting",
                [self.pk, self.pk],
            )
            self.recounted = dict(cursor.fetchall())


class Seat(models.Model):
    """A place at a table. It has no user while it waits to be handed out."""

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="seats")
    name = models.CharField(max_length=200)
    gm = models.BooleanField(default=False)
    in_secret = models.BooleanField(default=False)  # a GM's rolls
    invitation = models.CharField(max_length=40, unique=True, null=True)
    waiting = models.PositiveIntegerField(default=0)
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @property
    def characters(self) -> str:
        """Enough to tell it from another seat of the same name."""
        return ", ".join(map(str, self.sheets.all()[:3]))

    @property
    def has_account(self) -> bool:
        return self.user is not None and self.user.has_usable_password()


class SeatRequestQuerySet(models.QuerySet["SeatRequest"]):
    def current(self, campaign_id: str) -> Self:
        since = timezone.now() - SeatRequest.LASTS
        return self.filter(seat__campaign_id=campaign_id, created__gt=since)

    def waiting(self, campaign_id: str) -> Self:
        return self.current(campaign_id).filter(refused=False)


class SeatRequest(models.Model):
    """Someone says that a seat is theirs. Its code shows on their screen and on the GM's."""

    LASTS = timedelta(days=1)

    seat = models.ForeignKey(Seat, models.CASCADE, related_name="requests")
    user = models.ForeignKey(User, models.CASCADE, related_name="seat_requests")
    code = models.PositiveSmallIntegerField()
    refused = models.BooleanField(default=False)
    created = models.DateTimeField(default=timezone.now)

    objects = SeatRequestQuerySet.as_manager()

    def __str__(self) -> str:
        return f"Request {self.code} for {self.seat}’s seat"
