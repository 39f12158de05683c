from collections.abc import Mapping
from typing import Any

from django import forms

from rules.checks import Step
from rules.dice import Roller, read_numbers
from rules.document import Document
from rules.refusal import Refusal
from rules.scifi import advancement, feats
from rules.scifi.character import MOST_XP, ScifiCharacter
from sheets.access import Desk, Member
from sheets.forms.action import Action
from sheets.forms.adventures import EndAdventure
from sheets.forms.fields import Choice, Number, Text, real_dice
from sheets.forms.fights import Strike
from sheets.forms.play import Rolling
from sheets.models import Role
from sheets.services import log, sheets


class ScifiStrike(Strike):
    roll = real_dice("Attack d20")
    shields = real_dice("Shields’ d20")
    damage = real_dice("Damage", "Each die, or their sum.")


class ScifiEnding(EndAdventure):
    @classmethod
    def award_fields(cls, member: Member) -> Mapping[str, forms.Field]:
        table: Any = member.campaign.table
        return (
            {"xp": Number("Experience", 0, MOST_XP // 10, blank=0)}
            if table.advancement == "experience"
            else {}
        )

    def award(
        self, document: Document, values: dict[str, Any], roller: Roller
    ) -> tuple[dict[str, int], Step]:
        return advancement.award(document.title, values.get("xp"))


class Feat(Rolling):
    needs = "can_edit"

    def record(self, text: str, outcome: Any, target: Desk | None = None) -> str:
        return log.record(
            self.subject, log.Kind.ROLL, f"{self.subject.sheet} {text}", outcome, target
        )


class UseOn(Feat):
    skill = Choice("Skill", {name: name for name in feats.ON_SOMEONE})
    target = Choice("On", {})
    roll = real_dice("Real d20")
    healing = real_dice("Real d6, for Medicine")

    @staticmethod
    def people(desk: Desk) -> dict[str, Desk]:
        """The living before the dead, and the worst hurt first."""
        people = (
            each
            for each in desk.company.values()
            if isinstance(each.sheet.document, ScifiCharacter)
        )
        ranked = sorted(
            people,
            key=lambda each: (
                each.sheet.document.gone,
                each.sheet.role == Role.NPC,
                -each.sheet.document.damage * each.can_read,
            ),
        )
        return {each.key: each for each in ranked}

    @classmethod
    def fields_for(cls, subject: Desk, key: str) -> Mapping[str, forms.Field]:
        return {
            **cls.base_fields,
            "target": Choice(
                "On", {k: str(d.sheet) for k, d in cls.people(subject).items()}, required=True
            ),
        }

    def run(self) -> str:
        desk, skill, situation = self.subject, self.cleaned_data["skill"], self.situation()
        target = self.people(desk).get(self.cleaned_data["target"])
        if target is None:
            raise Refusal("They are no longer at this table.", "target")
        patient: Any = target.sheet.document
        is_player = target.sheet.role == Role.PLAYER
        outcome = feats.use_on(
            desk.sheet.playable, skill, patient, is_player, situation.difficulty, self.roller()
        )
        return self.record(
            f"uses {skill} on {target.sheet}{log.circumstances(situation)}", outcome, target
        )


class Rest(Feat):
    roll = real_dice("Real d6, to be halved")

    def run(self) -> str:
        return self.record("rests", feats.rest(self.subject.sheet.playable, self.roller()))


class Storm(Feat):
    hours = real_dice("Real 4d6, for its hours")
    shelter = Text("Real d20s, in order", read=read_numbers)

    def run(self) -> str:
        rolls = enumerate(self.cleaned_data["shelter"] or ())
        typed = {f"shelter_{n * feats.SHELTER_EVERY}": str(face) for n, face in rolls}
        roller = sheets.roller(typed | {"hours": self.cleaned_data["hours"]})
        return self.record(
            "is caught in a storm",
            feats.storm(self.subject.sheet.playable, self.situation().difficulty, roller),
        )


class WearShields(Action[Desk]):
    needs = "can_edit"

    def run(self) -> str:
        return log.change(self.subject, "absorbs a hit with its shields", {"absorbed": 1})


class RestoreShields(Action[Desk]):
    needs = "judges"

    def run(self) -> str:
        worn = self.subject.sheet.document.trackers()["absorbed"]
        return log.change(self.subject, "has its shields restored", {"absorbed": -worn})
