"""What a player does about the fight, from their own play screen."""

from django.urls import reverse

from rules.core.refusal import Refusal
from sheets.access import SheetAccess
from sheets.builder import services as sheets
from sheets.campaigns.events import SheetStarted
from sheets.models import RollResult
from sheets.play import events, log
from sheets.play.fights import FightAccess
from sheets.play.forms import Rolling
from sheets.web.actions import Action, Redirect
from sheets.web.taps import Arguments, Serial


class EndTurn(Rolling[SheetAccess]):
    slug = "end_turn"
    needs = "can_edit"

    class Args(Arguments):
        round: Serial  # that the page showed

    args: Args

    def run(self) -> str:
        fight = FightAccess(self.access)
        if fight.up is not self.access or fight.as_seen.round != self.args.round:
            raise Refusal("The fight has moved on already.")
        return fight.move_on(fight.as_seen.next_turn(fight.idle), self.roller(), self.is_secret)


class JoinFight(Action[SheetAccess]):
    slug = "join_fight"
    needs = "can_edit"

    def run(self) -> str:
        access, fight = self.access, FightAccess(self.access)
        if not fight.is_on or fight.has(access) or not access.sheet.can_play:
            raise Refusal("There is no fight to join now.")
        fight.enlist([access.sheet])
        event = events.JoinedFight(sheet=str(access.sheet))
        return str(access.record(event, RollResult(actor=access.key), secret=log.is_unseen(access)))


class Replace(Action[SheetAccess]):
    """A whole new character in one tap. The fallen one stays at the table."""

    slug = "replace"
    needs = "is_owner"
    rolls = True

    def run(self) -> Redirect:
        access, fallen = self.access, self.access.sheet
        if not can_replace(access):
            raise Refusal(f"{fallen} is not out of action.")
        if heir := successor(access):
            raise Refusal(
                f"You have {heir.sheet} already. Play them, or build another under Party."
            )
        made = sheets.make(fallen.game, fallen.table, fallen.document.look, others=access.documents)
        sheet = sheets.create(made, access.author, access.user, fallen.campaign, seat=access.seat)
        if access.seat:
            access.record(SheetStarted(noun=sheet.document.noun), RollResult(actor=sheet.pk))
        return Redirect(reverse("play", args=[sheet.pk]), f"Here is {sheet}.")


def can_replace(access: SheetAccess) -> bool:
    document = access.sheet.document
    return access.is_owner and bool(document.earned and document.state)


def successor(access: SheetAccess) -> SheetAccess | None:
    """Another character of theirs at the table, who stands."""
    standing = (each for each in access.characters if not each.sheet.document.state)
    return next((each for each in standing if each.sheet.is_player_character), None)


ACTIONS = (EndTurn, JoinFight, Replace)
