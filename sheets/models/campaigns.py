from collections.abc import Collection, Iterable
from datetime import timedelta
from functools import cached_property
from typing import TYPE_CHECKING, Self

from django.db import models
from django.utils import timezone

from rules.core.belongings import Stash
from rules.core.document import Document
from rules.core.encounter import Encounter
from rules.core.game import Game
from rules.core.money import Currency
from rules.core.shop import Shop
from rules.core.table import Table
from rules.games import GAMES
from sheets.models.accounts import User
from sheets.models.base import CompactEncoder, Lockable, new_token
from sheets.models.statements import compiled

if TYPE_CHECKING:
    from sheets.models.sheets import Sheet


class Campaign(Lockable):
    """Its lock covers its seats, sheets and log too, so changes at one table happen in turn."""

    name = models.CharField(max_length=200)
    slug = models.CharField("game", max_length=20)
    table_data = models.JSONField(default=dict, encoder=CompactEncoder)
    premise = models.TextField(default="")
    counts_ready_made = models.BooleanField(default=True)  # among the party, in a forecast
    invitation = models.CharField(max_length=40, unique=True, null=True, default=new_token)
    adventure = models.PositiveIntegerField(default=1)
    room = models.CharField(max_length=40, unique=True, null=True)  # the secret of its big screen
    room_invites = models.BooleanField(default=False)  # that screen shows the invitation
    # Kept here by its webhook, so that warning the GM costs a page no query.
    discord_is_failing = models.BooleanField(default=False)

    def __str__(self) -> str:
        return self.name

    @classmethod
    def versions(cls, keys: Collection[str]) -> dict[str, int]:
        return dict(cls.objects.filter(pk__in=keys).values_list("pk", "version"))

    @classmethod
    def touch(cls, keys: Iterable[str]) -> None:
        """Have their open pages drawn again. One at a time, so that no two locks are held."""
        for key in set(keys):
            cls.objects.filter(pk=key).update(version=models.F("version") + 1)

    @property
    def game(self) -> Game:
        return GAMES[self.slug]

    @cached_property
    def table(self) -> Table:
        return self.game.table.load(self.table_data)

    @property
    def look(self) -> str:
        return self.table.look or self.game.usual_look

    @property
    def gms(self) -> "models.QuerySet[Seat]":
        return self.seats.filter(gm=True)

    @property
    def players(self) -> "models.QuerySet[Seat]":
        return self.seats.filter(gm=False).order_by("id")

    def set_table(self, table: Table) -> None:
        self.table = table
        self.set(table_data=table.dump())

    @cached_property
    def encounter(self) -> Encounter:
        for fight in _fights_at(self.pk):
            return self.game.encounter.load(fight.encounter_data)
        return self.game.encounter()

    def set_encounter(self, encounter: Encounter) -> None:
        if encounter != self.encounter:
            self.encounter = encounter
            Fight(campaign=self, encounter_data=encounter.dump()).save()

    @property
    def currency(self) -> Currency:
        return self.game.kinds[self.game.usual_kind].currency

    def shop(self, kinds: Iterable[type[Document]] = ()) -> Shop:
        """For these kinds of sheet, or for any."""
        return Shop([*kinds] or [*self.game.kinds.values()], self.gm_list.document)

    @cached_property
    def gm_list(self) -> "Sheet":
        return self.sheets.gm_list()

    @cached_property
    def stash(self) -> Stash:
        row = PartyStash.objects.filter(campaign=self).first()
        return Stash.load(row.data) if row else Stash()

    def set_stash(self, stash: Stash) -> None:
        self.stash = stash
        PartyStash(campaign=self, data=stash.dump()).save()

    def set_invitation(self, token: str | None) -> None:
        """Requests for seats end too, since they were made with the old invitation."""
        self.set(invitation=token)
        SeatRequest.objects.at(self.pk).delete()

    def renew_seat_links(self) -> bool:
        """When someone stops being a GM, since they may have seen these. False if there are none."""
        seats = self.seats.exclude(invitation=None)
        for seat in seats:
            self.seats.filter(pk=seat.pk).update(invitation=None if seat.user_id else new_token())
        return self.renew_codes() or bool(seats)

    def renew_room(self) -> bool:
        """When someone who may know its link goes. False if there is none."""
        if self.room:
            self.set(room=new_token())
        return bool(self.room)

    def renew_codes(self) -> bool:
        """Of its ready-made characters, as each lets someone in. False if there are none."""
        coded = self.sheets.ready_made().exclude(code=None)
        for sheet in coded:
            sheet.set(code=new_token())
        return bool(coded)


class Fight(models.Model):
    """The encounter that a campaign is playing."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    encounter_data = models.JSONField(encoder=CompactEncoder)

    def __str__(self) -> str:
        return f"The fight at {self.campaign}"


@compiled
def _fights_at(campaign: str) -> models.QuerySet[Fight]:
    return Fight.objects.filter(campaign=campaign)


class PartyStash(models.Model):
    """The things and money that a campaign's party owns together."""

    campaign = models.OneToOneField(Campaign, models.CASCADE, primary_key=True)
    data = models.JSONField(encoder=CompactEncoder)

    def __str__(self) -> str:
        return f"The stash of {self.campaign}"


class Seat(models.Model):
    """A place at a table. It has no user while it waits to be handed out."""

    # Being seen is written down only this often, so that an idle table costs few writes.
    SEEN_EVERY = timedelta(seconds=45)
    HERE_FOR = timedelta(minutes=2)

    campaign = models.ForeignKey(Campaign, models.CASCADE, related_name="seats")
    user = models.ForeignKey(User, models.CASCADE, null=True, related_name="seats")
    name = models.CharField(max_length=200)
    gm = models.BooleanField(default=False)
    in_secret = models.BooleanField(default=False)  # a GM's rolls
    invitation = models.CharField(max_length=40, unique=True, null=True)
    seen = models.DateTimeField(null=True)  # when a page of theirs last asked for news, roughly
    created = models.DateTimeField(default=timezone.now)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["campaign", "user"], name="one_seat_each")]

    def __str__(self) -> str:
        return self.name

    @classmethod
    def note_present(cls, keys: Collection[int]) -> None:
        now = timezone.now()
        due = list(cls.objects.filter(pk__in=keys).exclude(seen__gt=now - cls.SEEN_EVERY))
        cls.objects.filter(pk__in=[seat.pk for seat in due]).update(seen=now)
        Campaign.touch(seat.campaign_id for seat in due if not (seat.is_here or seat.gm))

    @classmethod
    def note_absent(cls, keys: Collection[int]) -> None:
        """Unless another process has seen them since."""
        players = cls.objects.filter(pk__in=keys, gm=False)
        Campaign.touch(seat.campaign_id for seat in players if not seat.is_here)

    @property
    def characters(self) -> str:
        """Enough to tell it from another seat of the same name."""
        return ", ".join(map(str, self.sheets.all()[:3]))

    @property
    def stamp(self) -> object:
        return self.pk, self.name

    @property
    def is_here(self) -> bool:
        return self.seen is not None and timezone.now() - self.seen < self.HERE_FOR

    @property
    def has_account(self) -> bool:
        return self.user is not None and self.user.has_usable_password()


class SeatRequestQuerySet(models.QuerySet["SeatRequest"]):
    def at(self, campaign_id: str) -> Self:
        return self.filter(seat__campaign_id=campaign_id)

    def current(self, campaign_id: str) -> Self:
        return self.at(campaign_id).filter(created__gt=timezone.now() - SeatRequest.LASTS)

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
