from sheets.models.accounts import Receipt, User
from sheets.models.campaigns import Campaign, Fight, PartyStash, Seat, SeatRequest
from sheets.models.discord import Outgoing, Webhook
from sheets.models.history import Revision
from sheets.models.journal import Note
from sheets.models.log import (
    Category,
    Effect,
    Event,
    LogEntry,
    Operation,
    Prompt,
    Reach,
    RollResult,
    record,
)
from sheets.models.notices import Notice
from sheets.models.prep import Creature, Foe, PreparedEncounter
from sheets.models.sessions import EndedSession, Session
from sheets.models.sheets import Folder, Portrait, Sheet, SheetRole, Visibility
from sheets.models.trades import PARTY, PackChange
from sheets.models.uploads import SheetUpload

__all__ = [
    "PARTY",
    "Campaign",
    "Category",
    "Creature",
    "Effect",
    "EndedSession",
    "Event",
    "Fight",
    "Foe",
    "Folder",
    "LogEntry",
    "Note",
    "Notice",
    "Operation",
    "Outgoing",
    "PackChange",
    "PartyStash",
    "Portrait",
    "PreparedEncounter",
    "Prompt",
    "Reach",
    "Receipt",
    "Revision",
    "RollResult",
    "Seat",
    "SeatRequest",
    "Session",
    "Sheet",
    "SheetRole",
    "SheetUpload",
    "User",
    "Visibility",
    "Webhook",
    "record",
]
