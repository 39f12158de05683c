from rules.core.approval import STATUSES, Status
from sheets.models import Category, Event


class Decided(Event):
    kind = "decided"
    category = Category.APPROVAL
    leads_to = "inbox"

    status: Status
    entry: str
    sheet: str
    edited: bool = False

    def __str__(self) -> str:
        edited = " with an edit" if self.edited else ""
        return f"{STATUSES[self.status]}{edited}: {self.entry}, for {self.sheet}"


class OfferAccepted(Event):
    kind = "offer_accepted"
    category = Category.APPROVAL
    words = "Accepted the GM’s offer: {entry} is approved, for {sheet}"

    entry: str
    sheet: str
