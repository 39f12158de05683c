"""What is said and rolled into the log, and done to its entries."""

from collections.abc import Mapping

from rules.core import checks
from rules.core.dice import Roller, parse_labelled
from rules.core.fields import MOST_POINTS, Json
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from rules.core.steps import Wounded
from sheets.access import Access, SheetAccess
from sheets.models import RollResult, record
from sheets.play import events, log, undo
from sheets.play.kits import kit_for
from sheets.web import dice
from sheets.web.actions import A, Action
from sheets.web.editing import Autosave
from sheets.web.fields import Choice, Number, RealDice, Text, Tick
from sheets.web.taps import Arguments, Serial

MESSAGE_LENGTH = 500


class InSecret(Autosave[Access]):
    slug = "in_secret"
    needs = "is_gm"

    secret = Tick("In secret")

    def stored(self) -> Mapping[str, object]:
        return {"secret": self.access.rolls_in_secret}

    def save(self, edits: Json) -> str:
        seat = self.access.seat
        assert seat
        seat.in_secret = edits["secret"]
        seat.save(update_fields=["in_secret"])
        return "Your rolls are secret." if seat.in_secret else "Your rolls are in the open."


class Rolling(Action[A]):
    rolls = True

    def roller(self) -> Roller:
        return dice.roller(dice.real_dice(self))

    def situation(self, actor: SheetAccess, has_target: bool = False) -> Situation:
        return kit_for(actor.sheet.game).situation_form(self.query, actor, has_target).checked()

    @property
    def is_secret(self) -> bool:
        """By the switch as it shows on screen, too: another tab may have turned it off."""
        on_screen = bool(self.request.POST.get(f"{InSecret.slug}-secret"))
        return self.access.rolls_in_secret or (self.access.is_gm and on_screen)


class FreeRoll(Rolling[Access]):
    slug = "free_roll"
    needs = "can_roll"

    notation = Text(
        "Any dice",
        "Such as 2d6+1, 4d6kh3, d8+d4 or d20 # spot.",
        required=True,
        read=parse_labelled,
    )
    roll = RealDice("Or real dice")

    def run(self) -> str:
        terms, label = self.cleaned_data["notation"]
        result = RollResult.build(steps=checks.throw(terms, self.roller()))
        event = events.RolledDice(dice=terms, label=label)
        return self.access.record(event, result, secret=self.is_secret).spoken(to_gm=True)


class Say(Action[Access]):
    """To everyone, or in a whisper between one player and the GM."""

    slug = "say"
    needs = "is_seated"

    text = Text("Say something", required=True, most=MESSAGE_LENGTH)
    to = Choice("To")

    def setup(self) -> None:
        options = {"": "Everyone", "gm": "The GM alone"}
        if self.access.is_gm:
            players = self.access.players
            options = {"": "Everyone"} | {str(seat.pk): f"{seat} alone" for seat in players}
        # The address keeps it, so that the next line of a whisper is never said aloud.
        self.listeners, kept = options, self.query.get("to", "")[:20]
        gone = {} if kept in options else {kept: "Someone who has gone"}
        self.fields["to"] = Choice("To", options | gone, initial=kept)

    def run(self) -> str:
        assert self.access.seat
        access, text, to = self.access, self.cleaned_data["text"], self.cleaned_data["to"]
        campaign, self.query["to"] = self.access.seat.campaign, to
        if to not in self.listeners:
            raise Refusal("They are no longer a player here. Choose who is to hear it.", "to")
        if not to:
            access.record(events.Said(text=text, by_gm=access.is_gm))
            return "Sent."
        if to == "gm":
            gms = campaign.gms.values_list("pk", flat=True)
            access.record(events.Whispered(text=text), secret=True, tell=gms)
            return "Whispered to the GM."
        if (seat := campaign.seats.filter(pk=to).first()) is None:
            raise Refusal("They have left the table.", "to")
        event = events.Whispered(text=text, to=seat.name)
        record(
            access.log_keeper, access.author, event, seat_id=seat.pk, secret=True, tell=[seat.pk]
        )
        return f"Whispered to {seat}."


class EntryAction(Action[Access]):
    needs = "can_roll"

    class Args(Arguments):
        entry: Serial

    args: Args


class UndoEntry(EntryAction):
    slug = "undo_entry"

    def run(self) -> str:
        return undo.undo(self.access, undo.find(self.access, self.args.entry))


class RedoEntry(EntryAction):
    slug = "redo_entry"

    def run(self) -> str:
        return undo.redo(self.access, undo.find(self.access, self.args.entry))


class Overrule(EntryAction):
    slug = "overrule"
    needs = "is_gm"
    closes_editor = True
    keyed_by = ("entry",)

    ruling = Text("What happens instead", required=True)
    damage = Number("Damage to the target instead", 0, MOST_POINTS, blank=0)

    def run(self) -> str:
        gm, damage = self.access, self.cleaned_data["damage"]
        entry = undo.find(gm, self.args.entry)
        undo.overrule(gm, entry)
        result, effects = RollResult(), []
        if damage and (target := gm.company.get(entry.result.target)):
            step = Wounded(name=str(target.sheet), amount=damage)
            result = RollResult(steps=(step,), actor=entry.result.actor, target=target.sheet.pk)
            effects = log.shift(target.sheet, {"damage": damage}, gm.author)
        event = events.Overruled(event=entry.event, ruling=self.cleaned_data["ruling"])
        return gm.record(event, result, effects, entry.secret).spoken(to_gm=True)


ENTRY_ACTIONS = (UndoEntry, RedoEntry, Overrule)
LOG_ACTIONS = (InSecret, FreeRoll, Say, *ENTRY_ACTIONS)
