from sheets.models.accounts import Receipt, User
from sheets.models.campaigns import Campaign, Seat, SeatRequest
from sheets.models.log import Account, LogEntry
from sheets.models.notices import Notice
from sheets.models.sessions import EndedSession, Session
from sheets.models.sheets import Portrait, Revision, Role, Sheet, Visibility

__all__ = [
    "Account",
    "Campaign",
    "EndedSession",
    "LogEntry",
    "Notice",
    "Portrait",
    "Receipt",
    "Revision",
    "Role",
    "Seat",
    "SeatRequest",
    "Session",
    "Sheet",
    "User",
    "Visibility",
]
