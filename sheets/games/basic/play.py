from collections.abc import Mapping
from typing import Any

from django import forms

from rules.basic import advancement
from rules.checks import Step
from rules.dice import Roller
from rules.document import Document
from sheets.access import Member
from sheets.forms.adventures import EndAdventure
from sheets.forms.fields import Choice, Number, real_dice
from sheets.forms.fights import Strike


class BasicStrike(Strike):
    roll = real_dice("Attack", "Each die, or their sum.")
    block = real_dice("Block")
    damage = real_dice("Damage", "For 1d3, the d6 as it lies.")
    free_damage = real_dice("Free hit’s damage")
    free_roll = real_dice("Free attack")
    free_block = real_dice("Its block")

    @classmethod
    def fields_for(cls, subject: Member, key: str) -> Mapping[str, forms.Field]:
        table: Any = subject.campaign.table
        unused = () if table.free_hit == "attack" else ("free_roll", "free_block")
        return {name: field for name, field in cls.base_fields.items() if name not in unused}


class BasicEnding(EndAdventure):
    @classmethod
    def award_fields(cls, member: Member) -> Mapping[str, forms.Field]:
        bonuses = {
            key: Choice(label, {n: f"+{n}" for n in range(most + 1)}, control="radio")
            if most < 3
            else Number(label, 0, most, blank=0)
            for key, (label, most) in advancement.BONUSES.items()
        }
        return {**bonuses, "roll": real_dice("Real 2d6, if any")}

    def award(
        self, document: Document, values: dict[str, Any], roller: Roller
    ) -> tuple[dict[str, int], Step]:
        earned, step = advancement.award(document.title, values, roller)
        return {"xp": earned}, step
