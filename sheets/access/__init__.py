"""Who may see and change what. A page opens one of these, or answers 404."""

from sheets.access.changes import validate_change, validate_no_gain
from sheets.access.members import Access, CampaignAccess, SheetAccess, TableAccess
from sheets.access.opening import (
    InTrash,
    campaign,
    code,
    invitation,
    moved_to,
    recovery,
    room,
    sheet,
    site,
    user_of,
)
from sheets.access.visitors import InvitationAccess, Onlooker, RecoveryAccess

__all__ = [
    "Access",
    "CampaignAccess",
    "InTrash",
    "InvitationAccess",
    "Onlooker",
    "RecoveryAccess",
    "SheetAccess",
    "TableAccess",
    "campaign",
    "code",
    "invitation",
    "moved_to",
    "recovery",
    "room",
    "sheet",
    "site",
    "user_of",
    "validate_change",
    "validate_no_gain",
]
