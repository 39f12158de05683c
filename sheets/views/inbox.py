from typing import NamedTuple

from django.http import HttpRequest

from rules import appraisal
from rules.appraisal import Worth
from rules.approval import Status, fingerprint
from rules.document import Petition
from sheets import access
from sheets.access import Desk, Member
from sheets.forms.approvals import Answer, Decide
from sheets.games import KITS
from sheets.views.page import Context, page


class Item(NamedTuple):
    desk: Desk
    petition: Petition
    status: Status

    @property
    def key(self) -> str:
        return f"{self.desk.key}.{self.petition.entry.id}"

    @property
    def seen(self) -> str:
        return f"{self.key}.{fingerprint(self.petition)}"

    @property
    def field(self) -> str:
        return self.desk.sheet.document.find(self.petition.entry.id)[0]

    @property
    def step(self) -> str:
        sheet = self.desk.sheet
        steps = KITS[sheet.slug].builders[sheet.document.kind].steps
        return next(step.slug for step in steps for form in step.lists if form.into == self.field)

    @property
    def commented(self) -> bool:
        return any(comment.text for comment in self.desk.sheet.approvals.thread(self.petition)[-1:])

    @property
    def how(self) -> str:
        """Where its rating came from."""
        sheet = self.desk.sheet
        origins = (
            sheet.provenance.origin(s)
            for s in sheet.document.scores()
            if s.slot == self.petition.entry.id
        )
        return next((origin.how for origin in origins if origin), "")

    @property
    def worth(self) -> Worth | None:
        return appraisal.worths(self.desk.sheet.document).get(self.petition.entry.id)


@page(access.member, "campaigns/inbox.html", [Decide, Answer])
def inbox(request: HttpRequest, member: Member) -> Context:
    party = [desk for desk in member.desks.values() if desk.sheet.reviewed]
    items = [
        Item(desk, petition, desk.sheet.statuses[petition.entry.id])
        for desk in party
        if desk.can_edit
        for petition in desk.sheet.document.petitioned.values()
    ]
    pending = [item for item in items if item.status == "pending"]
    fields = list(dict.fromkeys(item.field for item in pending if item.worth))
    characters = [
        desk.sheet.playable
        for desk in party
        if member.gm and pending and desk.sheet.document.earned
    ]
    return {
        "pending": pending,
        "returned": [item for item in items if item.status not in ("pending", "approved")],
        "approved": [item for item in items if item.status == "approved"],
        "fields": fields,
        "yardsticks": [
            (
                each.title,
                appraisal.best_attack(each),
                [appraisal.best_of(each, field) for field in fields],
            )
            for each in characters
        ],
    }
