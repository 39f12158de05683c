from typing import Any

from rules.approval import STATUSES
from rules.refusal import Refusal
from sheets.access import Desk, Member
from sheets.forms.action import Action
from sheets.forms.campaigns import AtTable
from sheets.forms.fields import Choice, Text
from sheets.services import approvals


class Decide(AtTable):
    """On one entry or several, each sent as `item`: its sheet, its id and what the GM read."""

    works_in_place = True

    status = Choice(
        "Decision",
        {status: label for status, label in STATUSES.items() if status != "pending"},
        required=True,
    )
    comment = Text("Comment", rows=2)

    def run(self) -> str:
        status, comment = self.cleaned_data["status"], self.cleaned_data["comment"]
        items = dict.fromkeys(self.request.POST.getlist("item"))
        if not items:
            raise Refusal("Tick the entries to decide on first.")
        if status in ("changes", "withdrawn") and not comment:
            raise Refusal("Tell the player why, or what to change.", "comment")
        said = []
        for item in items:
            sheet, entry, seen = f"{item}..".split(".")[:3]
            desk = self.subject.find(sheet)
            said.append(
                approvals.decide(desk, approvals.petition(desk, entry, seen), status, comment)
            )
        return f"{said[0]}." if len(said) == 1 else f"{STATUSES[status]}: {len(said)} entries."


class Answer(Action[Any]):
    """The key is a sheet and an entry. It is offered both in the inbox and in the builder."""

    needs = "seated"

    comment = Text("Your answer", rows=2, required=True)

    def run(self) -> str:
        key, _, entry = self.key.partition(".")
        desk: Desk = self.subject.find(key) if isinstance(self.subject, Member) else self.subject
        desk.require("owns")
        return approvals.answer(desk, approvals.petition(desk, entry), self.cleaned_data["comment"])
