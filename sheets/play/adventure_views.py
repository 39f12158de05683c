from collections import defaultdict
from functools import cached_property

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.db.models import Count, F, QuerySet
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.http import require_safe

from rules.core.direction import isolated
from sheets import access
from sheets.formatting import listed
from sheets.models import Category, Effect, LogEntry
from sheets.play import log_rows
from sheets.play.forms import ENTRY_ACTIONS, RedoEntry, UndoEntry
from sheets.play.kits import kit_for
from sheets.play.log_rows import Log, LogRow
from sheets.play.recap import Recap
from sheets.printing.files import file_name
from sheets.web.downloads import attachment
from sheets.web.pages import Actions, CampaignPage

RECAP_PAGE = 100
MOST_MOMENTS = 200  # on the page. The download has them all
COUNTED = {
    Category.ROLL: "Rolls",
    Category.ATTACK: "Attacks",
    Category.APPROVAL: "Decisions",
    Category.MESSAGE: "Messages",
}


class AdventuresPage(CampaignPage):
    template_name = "play/adventures.html"

    def get_actions(self) -> Actions:
        return (*kit_for(self.campaign.game).adventure_actions, UndoEntry, RedoEntry)

    @cached_property
    def endings(self) -> Log:
        return Log(self.access, self.query, among=self.access.log().filter(category=Category.AWARD))

    @cached_property
    def passed_over(self) -> dict[int, str]:
        """For each ending, whom its undo or redo could not reach, as they had left the table."""
        effects = Effect.objects.filter(entry__in=[row.entry for row in self.endings.rows])
        left = effects.exclude(undone=F("entry__undone")).order_by("entry", "left_as")
        names = defaultdict(list)
        for entry, name in left.values_list("entry", "left_as").distinct():
            names[entry].append(isolated(name) if name else "a character")
        return {entry: listed(each) for entry, each in names.items()}


class RecapPage(CampaignPage):
    template_name = "play/recap.html"
    actions = ENTRY_ACTIONS
    most_moments = MOST_MOMENTS

    @property
    def number(self) -> int:
        return int(self.kwargs["number"])

    @property
    def shows_log(self) -> bool:
        """In place of the summary, so that neither waits for the other."""
        return "page" in self.query

    @cached_property
    def recap(self) -> Recap:
        return Recap(self.access, self.number)

    @cached_property
    def entries(self) -> QuerySet[LogEntry]:
        return self.access.adventure_log(self.number)

    @property
    def counts(self) -> dict[str, int]:
        live = self.entries.filter(undone=False).order_by()
        found = dict(live.values_list("category").annotate(Count("id")))
        return {label: found.get(category, 0) for category, label in COUNTED.items()}

    @cached_property
    def listed(self) -> "Paged[LogEntry]":
        return Paginator(self.entries.filter(parent=None), RECAP_PAGE).get_page(
            self.query.get("page")
        )

    @property
    def rows(self) -> list[LogRow]:
        return log_rows.rows(self.listed, self.access)


@require_safe
def recap_file(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    table = access.campaign(request, pk)
    context = {"campaign": table.campaign, "number": number}
    if "summary" in request.GET:
        text = render_to_string("play/summary.md", context | {"recap": Recap(table, number)})
        return attachment(text, file_name(table.campaign.name, f"adventure-{number}-summary.md"))
    context["rows"] = (LogRow(entry, table) for entry in table.adventure_log(number).iterator())
    name = file_name(table.campaign.name, f"adventure-{number}.md")
    return attachment(render_to_string("play/recap.md", context), name)
