"""Rolls and changes made from a sheet's play view, and in the log."""

from collections.abc import Mapping
from typing import Any

from django import forms

from rules import checks, combat, dice
from rules.combat import MOST_COVER, Outcome, Situation
from rules.dice import Roller
from rules.fields import MOST_POINTS
from rules.refusal import Refusal
from sheets.access import Desk, Visitor
from sheets.forms.action import Action
from sheets.forms.fields import Choice, Number, Text, Tick, real_dice
from sheets.models import Account
from sheets.services import log, sheets


class SituationForm(forms.Form):
    """Read from the address, so that what is rolled is what the chances were shown for."""

    difficulty = Number("Difficulty", -20, 20, blank=0)
    distance = Number("Distance", 0, 100_000)
    cover = Number("Cover", 0, MOST_COVER, blank=0)
    defence = Number("Target’s defence", -99, 99, blank=10)
    skill = Text("Skill")
    block = Choice("Block", {"": "", "skilled": "", "unskilled": ""})

    @classmethod
    def read(cls, query: Mapping[str, Any], gm: bool) -> tuple[Situation, str]:
        """The situation, and what is wrong with it if anything is."""
        if not cls.base_fields.keys() & query.keys():
            return Situation(), ""
        form = cls(query)
        problems = " ".join(
            f"{form[name].label}: {errors[0]}" for name, errors in form.errors.items()
        )
        # How the other side blocks is not the attacking player's to say.
        if not gm:
            form.cleaned_data.pop("block", None)
        return Situation(**form.cleaned_data), problems


class Rolling(Action[Any]):
    """Fields named after a roll's purpose hold real dice."""

    rolls = True

    def roller(self) -> Roller:
        return sheets.roller(
            {name: v for name, v in self.cleaned_data.items() if isinstance(v, str)}
        )

    def situation(self, query: Mapping[str, Any] | None = None) -> Situation:
        situation, problems = SituationForm.read(
            self.request.GET if query is None else query, self.subject.gm
        )
        if problems:
            raise Refusal(problems)
        return situation


class InSecret(Action[Visitor]):
    needs = "gm"

    secret = Tick("In secret")

    @classmethod
    def current(cls, subject: Visitor, key: str) -> Mapping[str, Any]:
        return {"secret": subject.in_secret}

    def run(self) -> str:
        seat = self.subject.seat
        assert seat
        seat.in_secret = self.cleaned_data["secret"]
        seat.save(update_fields=["in_secret"])
        return "Your rolls are secret." if seat.in_secret else "Your rolls are in the open."


class Roll(Rolling):
    needs = "can_edit"

    what = Text("What to roll", required=True)
    roll = real_dice("The roll", "Each die, or their sum.")
    damage = real_dice("Damage dice", "If it is an attack.")

    def run(self) -> str:
        desk: Desk = self.subject
        document, key, situation = desk.sheet.playable, self.cleaned_data["what"], self.situation()
        if offer := next((offer for offer in document.offers(situation) if offer.key == key), None):
            label, outcome = offer.label, Outcome([offer.check.roll(self.roller(), offer.label)])
        else:
            attack = combat.choose(document.attacks(), key)
            label, outcome = attack.name, combat.practise(attack, situation, self.roller())
        text = f"{desk.sheet} rolls {label}{log.circumstances(situation)}"
        return log.record(desk, log.Kind.ROLL, text, outcome)


class FreeRoll(Rolling):
    needs = "plays"

    notation = Text(
        "Any dice", "Such as 2d6+1, d20, 4d6kh3 or d8+d4.", required=True, read=dice.parse_sum
    )
    roll = real_dice("Or real dice")

    def run(self) -> str:
        terms = self.cleaned_data["notation"]
        account = Account.build(steps=checks.throw(terms, self.roller()))
        text = "Rolls " + "+".join(map(str, terms)).replace("+−", "−")
        return log.spoken(log.write(self.subject, log.Kind.ROLL, text, account), gm=True)


class HitPoints(Action[Any]):
    needs = "can_edit"

    amount = Number("Amount", 1, MOST_POINTS, blank=1)
    way = Choice("Way", {"damage": "Damage", "heal": "Heal"})

    def whose(self) -> Desk:
        desk: Desk = self.subject
        return desk

    def run(self) -> str:
        return log.hurt_or_heal(
            self.whose(), self.cleaned_data["amount"], self.cleaned_data["way"] == "heal"
        )


class Reload(Action[Desk]):
    needs = "can_edit"

    def run(self) -> str:
        return log.reload(self.subject, self.key)


class Say(Action[Visitor]):
    needs = "seated"

    text = Text("Say something", required=True, most=500)

    def run(self) -> str:
        log.write(self.subject, log.Kind.MESSAGE, self.cleaned_data["text"])
        return "Sent."


class TakeBack(Action[Visitor]):
    needs = "plays"

    def run(self) -> str:
        entry = log.find(self.subject, self.key)
        if not self.subject.may_undo(entry):
            raise Refusal("That has been undone already, or only the GM can undo it.")
        log.take_back(self.subject, entry)
        return log.write(
            self.subject, log.Kind.EVENT, f"Undone: {entry.text}", secret=entry.secret
        ).text


class Overrule(Action[Visitor]):
    needs = "gm"

    ruling = Text("What happens instead", required=True)
    damage = Number("Damage to the target instead", 0, MOST_POINTS, blank=0)

    def run(self) -> str:
        entry, gm = log.find(self.subject, self.key), self.subject
        if entry.kind not in (log.Kind.ROLL, log.Kind.ATTACK):
            raise Refusal("Only a roll can be overruled.")
        target = log.take_back(gm, entry, refund=False).get(entry.account.target)
        text, damage = (
            f"Overruled: {entry.text}. {self.cleaned_data['ruling']}",
            self.cleaned_data["damage"],
        )
        account = Account()
        if target and damage:
            step = checks.Step("Damage", f"{target} loses {damage}")
            effects = {target.pk: log.shift(target, {"damage": damage}, gm.author)}
            account = Account.build(steps=[step], effects=effects, target=target.pk)
        return log.spoken(log.write(gm, log.Kind.CHANGE, text, account, entry.secret), gm=True)


LOG_ACTIONS = (InSecret, FreeRoll, Say, TakeBack, Overrule)
