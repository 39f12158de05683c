from functools import cached_property

from rules.core.approval import Status
from sheets.access import SheetAccess
from sheets.outline import Section
from sheets.play import aiming, fighter_forms, fighter_rows, forms, roll_forms, turn_forms
from sheets.play.fighter_rows import FighterRow, Tag
from sheets.play.fights import FightAccess
from sheets.play.kits import kit_for, situation_names
from sheets.play.log_rows import RECENT, Log, LogRow
from sheets.play.rolls import Rolls
from sheets.web.actions import Redirect
from sheets.web.pages import Actions, CampaignPage, SheetPage


class VitalsPage(SheetPage):
    """A page of play, with the sheet's hit points kept at the top."""

    needs = "can_edit"

    def get_actions(self) -> Actions:
        return (fighter_forms.HitPoints, forms.InSecret, *super().get_actions())

    @cached_property
    def fight(self) -> FightAccess:
        return FightAccess(self.access)

    @property
    def tags(self) -> list[Tag]:
        return fighter_rows.tags(self.fight, self.access)

    @cached_property
    def vessel(self) -> SheetAccess | None:
        """The vessel that the sheet is aboard in a fight, if the reader may see its figures."""
        vessel = self.fight.vessel_of(self.access)
        return vessel if vessel and vessel.can_read else None


class PlayPage(VitalsPage):
    template_name = "play/play.html"

    rolls: Rolls

    def get_actions(self) -> Actions:
        kit = kit_for(self.sheet.game)
        return (
            *super().get_actions(),
            roll_forms.Reload,
            *turn_forms.ACTIONS,
            *forms.LOG_ACTIONS,
            *kit.fight_actions,
            *kit.sheet_actions[self.sheet.document.kind],
        )

    def get_query_names(self) -> list[str]:
        return [*aiming.NAMES, *situation_names(self.sheet.game)]

    def prepare(self) -> Redirect | None:
        if self.submission:
            aiming.forget_lost_target(self.query)
        self.rolls = Rolls(self.fight, self.access, self.query)
        return None

    @cached_property
    def fighters(self) -> list[FighterRow]:
        return fighter_rows.rows(self.fight)

    @cached_property
    def own(self) -> object:
        presenter = kit_for(self.sheet.game).fight_presenter
        return presenter and presenter(self.fight, self.access)

    @property
    def can_replace(self) -> bool:
        return turn_forms.can_replace(self.access)

    @property
    def successor(self) -> SheetAccess | None:
        return turn_forms.successor(self.access)

    @property
    def notes(self) -> list[Section]:
        """The lists that hold more than their buttons say: powers' text, weaknesses and gear."""
        sections = self.rolls.outline.sections
        return [
            s for s in sections if s.brief and any(r.text or not r.key_figure for r in s.all_rows)
        ]

    @property
    def unapproved(self) -> list[tuple[str, Status]]:
        statuses = self.sheet.statuses.items()
        return [(self.sheet.petitions[k].entry.title, s) for k, s in statuses if s != "approved"]

    @property
    def own_template(self) -> str:
        return f"games/{self.sheet.slug}/{self.sheet.document.kind}/play.html"

    @cached_property
    def log(self) -> Log:
        return Log(self.access, self.query, RECENT)

    @property
    def latest_news(self) -> str:
        """It stays at the top of the screen, so it is never a whisper."""
        return next((row.title for row in self.log.rows if not row.entry.secret), "")

    def latest_result(self, answered: LogRow | None) -> LogRow | None:
        return self.log.latest_result(self.access, answered, self.vessel)


class LogPage(CampaignPage):
    template_name = "play/log.html"
    actions = forms.LOG_ACTIONS

    @cached_property
    def log(self) -> Log:
        return Log(self.access, self.query)
