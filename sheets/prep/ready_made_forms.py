"""The GM's side of ready-made characters."""

from rules.core import one_shots
from rules.core.refusal import Refusal
from sheets.builder import services as sheets
from sheets.builder.starters import Start
from sheets.campaigns import ready_made, seating
from sheets.campaigns.forms import CampaignAction
from sheets.campaigns.levels import standard
from sheets.forecasts import scenes
from sheets.models import Sheet
from sheets.models.base import new_token
from sheets.web import dice
from sheets.web.actions import Redirect
from sheets.web.fields import Choice, Number
from sheets.web.taps import Arguments, Key, Serial


class GenerateReadyMade(CampaignAction):
    slug = "generate_ready_made"

    count = Number("How many", 1, one_shots.MOST_PLAYERS, blank=1)

    def setup(self) -> None:
        game, levels = self.campaign.game, self.campaign.game.levels
        if len(game.looks) > 1 and not self.campaign.table.look:
            self.fields["look"] = Choice("Look", game.looks)
        if len(levels) > 1:
            usual = standard(self.access)
            level = min(usual.level, levels[-1]) if usual else levels[0]
            self.fields["level"] = Number("Level", levels[0], levels[-1], blank=level)

    def run(self) -> str:
        campaign, values, names = self.campaign, self.cleaned_data, []
        look = values.get("look", campaign.look)
        level = values.get("level", campaign.game.levels[0])
        others = [sheet.document for sheet in scenes.everyone(self.access)]
        for _ in range(values["count"]):
            made = one_shots.ready_made(
                campaign.game, campaign.table, look, level, others, dice.roller()
            )
            names.append(str(ready_made.add(self.access.seat, made)))
            others.append(made.sheet)
        return f"Ready to take: {', '.join(names)}."


class BuildReadyMade(CampaignAction):
    slug = "build_ready_made"

    def run(self) -> Redirect:
        campaign = self.campaign
        start = Start(what=campaign.game.usual_kind)
        made = sheets.make(campaign.game, campaign.table, start.what)
        return Redirect(start.landing(ready_made.add(self.access.seat, made)))


class OnReadyMade(CampaignAction):
    class Args(Arguments):
        sheet: Key

    args: Args

    @property
    def sheet(self) -> Sheet:
        return ready_made.find(self.campaign, self.args.sheet)


class AssignReadyMade(OnReadyMade):
    slug = "assign_ready_made"

    class Args(OnReadyMade.Args):
        seat: Serial

    args: Args

    def run(self) -> str:
        seat = self.campaign.players.filter(pk=self.args.seat).first()
        if seat is None:
            raise Refusal("They are no longer a player at this table.")
        return f"{ready_made.give(self.sheet, seat, self.access)} is now {seat}’s."


class SetCode(OnReadyMade):
    slug = "set_code"

    class Args(OnReadyMade.Args):
        on: bool

    args: Args

    def run(self) -> str:
        sheet = self.sheet
        sheet.set(code=(sheet.code or new_token()) if self.args.on else None)
        if self.args.on:
            return f"{sheet} has a new code. Print the sheet again."
        return f"{sheet}’s code no longer works. Those with the invitation can still take them."


class DiscardReadyMade(OnReadyMade):
    slug = "discard_ready_made"

    def run(self) -> str:
        seating.discard(sheet := self.sheet, self.access.seat)
        return f"{sheet} is in the trash, under Sheets."


ACTIONS = (GenerateReadyMade, BuildReadyMade, AssignReadyMade, SetCode, DiscardReadyMade)
