from sheets.models.accounts import Receipt, User
from sheets.models.campaigns import Campaign, Seat
from sheets.models.log import Account, LogEntry
from sheets.models.sessions import Session
from sheets.models.sheets import Portrait, Revision, Role, Sheet, Visibility

__all__ = [
    "Account",
    "Campaign",
    "LogEntry",
    "Portrait",
    "Receipt",
    "Revision",
    "Role",
    "Seat",
    "Session",
    "Sheet",
    "User",
    "Visibility",
]
