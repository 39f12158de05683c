from collections.abc import Mapping
from typing import Any

from django import forms

from rules.checks import Step
from rules.dice import Roller
from rules.document import Document
from rules.refusal import Refusal
from sheets.access import Desk, Member
from sheets.forms.campaigns import AtTable
from sheets.forms.fields import Text, Tick
from sheets.models import Account, Role
from sheets.services import log, sheets


class EndAdventure(AtTable):
    """The key is the adventure's number. A game's subclass says what each character earns."""

    @classmethod
    def award_fields(cls, member: Member) -> Mapping[str, forms.Field]:
        raise NotImplementedError

    def award(
        self, document: Document, values: dict[str, Any], roller: Roller
    ) -> tuple[dict[str, int], Step]:
        raise NotImplementedError

    @staticmethod
    def characters(member: Member) -> list[Desk]:
        return [
            d
            for d in member.desks.values()
            if d.sheet.role == Role.PLAYER and d.sheet.document.earned
        ]

    @classmethod
    def fields_for(cls, subject: Member, key: str) -> Mapping[str, forms.Field]:
        each = {"took_part": Tick("Took part"), **cls.award_fields(subject)}
        fields = {
            f"{d.key}-{name}": field
            for d in cls.characters(subject)
            for name, field in each.items()
        }
        return {"title": Text("What to call this adventure", "Optional.")} | fields

    def run(self) -> str:
        campaign, member = self.campaign, self.subject
        if self.key != str(campaign.adventure):
            raise Refusal("That adventure has already ended.")
        steps, effects = [], {}
        for desk in self.characters(member):
            prefix = f"{desk.key}-"
            values = {
                k.removeprefix(prefix): v
                for k, v in self.cleaned_data.items()
                if k.startswith(prefix)
            }
            if not values.pop("took_part", False):
                continue
            before = desk.sheet.document
            try:
                amounts, step = self.award(
                    before, values, sheets.roller({"roll": values.pop("roll", "")})
                )
            except Refusal as refusal:
                raise Refusal(str(refusal), prefix + refusal.field) from None
            effects[desk.key] = log.shift(desk.sheet, amounts, member.author)
            steps.append(step)
            if (level := desk.sheet.document.level) != before.level:
                steps.append(Step(before.title, f"Reaches level {level}", success=True))
        if not effects:
            raise Refusal("Tick at least one character who took part.")
        title = f": {self.cleaned_data['title']}" if self.cleaned_data["title"] else ""
        entry = log.write(
            member,
            log.Kind.AWARD,
            f"Adventure {self.key} ends{title}",
            Account.build(steps=steps, effects=effects),
        )
        campaign.set(adventure=campaign.adventure + 1)
        return log.spoken(entry, gm=True)
