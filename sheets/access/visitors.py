"""Those who have a link, or only look on."""

from dataclasses import dataclass
from typing import Self

from sheets.access.members import Access, TableAccess
from sheets.models import Campaign, LogEntry, Seat, Sheet, User


@dataclass(kw_only=True)
class InvitationAccess(Access):
    """Someone who holds an invitation: to a new seat, or to the one that is `offered`."""

    campaign: Campaign
    offered: Seat | None
    coded: Sheet | None = None  # the ready-made character whose code they hold instead

    @property
    def ready_made(self) -> list[Sheet]:
        """Those that they may take."""
        if self.coded or self.offered:
            return [self.coded] if self.coded and self.coded.is_on_offer else []
        return self.campaign.sheets.on_offer()

    @property
    def lockable(self) -> Campaign:
        return self.campaign


@dataclass(kw_only=True)
class RecoveryAccess(Access):
    """Someone who holds a recovery link."""

    account: User


@dataclass(kw_only=True)
class Onlooker(TableAccess):
    """A screen in the room, or a chat channel. It sees what every player may, and no more."""

    @classmethod
    def at(cls, campaign: Campaign) -> Self:
        """Its seat is a player's that owns nothing, and is never saved."""
        return cls(user=None, seat=Seat(campaign=campaign))

    def can_reverse(self, entry: LogEntry) -> bool:
        return False
