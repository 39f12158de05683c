"""Asking for rolls, and answering whatever waits."""

from collections import defaultdict
from typing import Self

from django import forms

from rules.core.refusal import Refusal
from sheets.access import Access, CampaignAccess
from sheets.play import events, situations, waiting
from sheets.play.forms import Rolling
from sheets.play.kits import kit_for
from sheets.play.log_rows import LogRow
from sheets.web.actions import Action
from sheets.web.fields import Choice, RealDice, Text, Tick
from sheets.web.taps import Arguments, Serial

MOST_OPEN_REQUESTS = 10


class AskForRoll(Rolling[CampaignAccess]):
    slug = "ask"
    needs = "is_gm"
    closes_editor = True

    what = Choice("Roll", required=True)
    difficulty = situations.difficulty()
    text = Text("What for", "Optional, such as “Who heard the gate?”")
    who = forms.MultipleChoiceField(
        label="Who",
        help_text="With nobody ticked, everyone is asked.",
        required=False,
        widget=forms.CheckboxSelectMultiple,
        error_messages={"invalid_choice": "One of those is no longer at the table."},
    )
    secret = Tick("In secret", "Only they are told, and only you see how they roll.")

    def setup(self) -> None:
        self.party = {each.key: each for each in self.access.survivors}
        by_heading = defaultdict(list)
        for each in self.party.values():
            for name, heading in each.sheet.playable.requestable().items():
                by_heading[heading].append(name)
        options = {name: name for names in by_heading.values() for name in names}
        self.fields["what"] = Choice("Roll", options, required=True)
        self.fields["who"].choices = [(key, str(each.sheet)) for key, each in self.party.items()]  # type: ignore[attr-defined]

    def run(self) -> str:
        values, access = self.cleaned_data, self.access
        still_open = {each.entry.pk for each in waiting.rolls(access) if not each.is_block}
        if len(still_open) >= MOST_OPEN_REQUESTS:
            raise Refusal(f"{MOST_OPEN_REQUESTS} requests are open already. Call one off first.")
        event = events.AskedForRoll(**{key: values[key] for key in ("what", "difficulty", "text")})
        entry = access.record(event, secret=values["secret"] or self.is_secret)
        for key in values["who"] or self.party:
            entry.prompts.create(campaign=access.campaign, sheet=access.find(key).sheet)
        asked, unable = list[str](), list[str]()
        for each in waiting.rolls(access, entry=entry):
            (unable if each.chance is None else asked).append(str(each.roller.sheet))
            if each.chance is None:
                each.prompt.delete()
        if not asked:
            raise Refusal(f"None of them can roll {event.what}.", "what")
        cannot = f" {', '.join(unable)} cannot roll it." if unable else ""
        return f"Asked {', '.join(asked)} for {event.what}.{cannot}"


class OnRequest(Action[CampaignAccess]):
    needs = "is_gm"

    class Args(Arguments):
        entry: Serial

    args: Args

    def unanswered(self) -> list[waiting.WaitingRoll]:
        found = waiting.rolls(self.access, entry=self.args.entry)
        if found and not found[0].is_block:
            return found
        raise Refusal("Nobody is left to roll for that.")


class RollForTheRest(OnRequest, Rolling[CampaignAccess]):
    slug = "roll_rest"

    def run(self) -> str:
        possible = [each for each in self.unanswered() if each.chance is not None]
        if not possible:
            raise Refusal("None of them can make that roll now. Call it off.")
        entries = [each.roll(self.roller(), secret=self.is_secret) for each in possible]
        return " ".join(each.spoken(to_gm=True) for each in entries)


class CallOff(OnRequest):
    slug = "call_off"

    def run(self) -> str:
        for each in self.unanswered():
            each.prompt.delete()
        return "The request is called off."


class RollBlocks(Rolling[CampaignAccess]):
    slug = "roll_blocks"
    needs = "is_gm"

    class Args(Arguments):
        latest: Serial  # that was on show

    args: Args

    def run(self) -> str:
        shown = waiting.rolls(self.access, pk__lte=self.args.latest)
        if not (blocks := [each for each in shown if each.is_block]):
            raise Refusal("No block is waiting.")
        rows = [LogRow(each.roll(self.roller()), self.access) for each in blocks]
        return " ".join(f"{row.title}." for row in rows)


class RollPrompt(Rolling[Access]):
    """By the player that it waits for, or by a GM in their place."""

    slug = "roll_prompt"
    needs = "is_seated"
    keyed_by = ("prompt",)

    class Args(Arguments):
        prompt: Serial

    args: Args

    roll = RealDice("Real dice", "Each die, or their sum.")

    def setup(self) -> None:
        self.aids: dict[str, Choice] = {}
        if self.tapped and (found := self.find()):
            self.about(found)

    def about(self, roll: waiting.WaitingRoll) -> Self:
        """With what the roller can choose. A page has the roll at hand, and need not find it."""
        if not roll.is_block:
            form = kit_for(roll.roller.sheet.game).situation_form
            self.aids = form.aids(roll.roller.sheet.playable)
            self.fields |= self.aids
        return self

    def find(self) -> waiting.WaitingRoll | None:
        return next(iter(waiting.rolls(self.access, pk=self.args.prompt)), None)

    def run(self) -> str:
        if (found := self.find()) is None:
            raise Refusal("That has been rolled already, or called off.")
        aids = {name: self.cleaned_data[name] for name in self.aids}
        entry = found.roll(self.roller(), aids, self.is_secret)
        if entry.secret and not self.access.is_gm:
            self.query.pop("result", None)
            return "Rolled. Only the GM sees how it went."
        self.query["result"] = str(entry.pk)
        return LogRow(entry, self.access).spoken


class DismissPrompts(Action[Access]):
    slug = "dismiss_prompts"
    needs = "is_seated"

    class Args(Arguments):
        latest: Serial  # that was on show

    args: Args

    def run(self) -> str:
        assert self.access.seat
        self.access.seat.prompts.filter(pk__lte=self.args.latest).delete()
        return ""


ACTIONS = (AskForRoll, RollForTheRest, CallOff, RollBlocks)
