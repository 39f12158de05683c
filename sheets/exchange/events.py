from rules.core.changes import Change
from sheets.models import Event


class SheetImported(Change):
    kind = "sheet_imported"
    words = "Imported"


class CampaignImported(Event):
    kind = "campaign_imported"
    words = "Imported. Its approvals are now {gm}’s."

    gm: str
