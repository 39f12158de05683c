from functools import cached_property

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.core.dealing import Part
from rules.core.document import Document
from sheets import access
from sheets.approvals.forms import AcceptOffer, Answer
from sheets.builder import entry_forms, face_forms, forms, score_forms, surprise_forms
from sheets.builder.entry_forms import EntryForm
from sheets.builder.leaving import PageWithNext
from sheets.builder.presenters import EntryList, Gallery, Scores
from sheets.builder.route import Route
from sheets.builder.steps import BuilderStep, builder_for
from sheets.builder.twin import ScreenSheet
from sheets.models import Revision
from sheets.outline import Outline
from sheets.printing.printouts import as_read_by
from sheets.web.actions import Redirect
from sheets.web.pages import Actions, SheetPage
from sheets.web.pictures import ScreenInk, portrait_url
from sheets.web.unfurls import Unfurl

REVISIONS_A_PAGE = 40


class BuilderPage(PageWithNext):
    """The sheet, alone or beside a step of the builder."""

    query_names = ["find"]

    @property
    def template_name(self) -> str:  # type: ignore[override]
        return "builder/builder.html" if self.step else "builder/sheet.html"

    @cached_property
    def unfurl(self) -> Unfurl | None:
        sheet, key = self.sheet, self.access.key
        if key != sheet.share:
            return None
        line = " · ".join(filter(None, (sheet.document.subtitle, sheet.game.title)))
        return Unfurl.of(
            self.request, str(sheet), line, sheet.document.look, portrait_url(sheet, key)
        )

    def get_actions(self) -> Actions:
        builder = builder_for(self.sheet)
        return (
            *forms.ACTIONS,
            *score_forms.ACTIONS,
            *entry_forms.ACTIONS,
            *face_forms.ACTIONS,
            *surprise_forms.ACTIONS,
            Answer,
            AcceptOffer,
            *builder.actions,
            *(form for step in builder.steps for form in step.lists),
        )

    def prepare(self) -> Redirect | None:
        if self.step is None and "step" in self.kwargs:
            raise Http404
        if not self.editing:
            self.query.pop("comment", None)
        return None

    @property
    def is_multipart(self) -> bool:
        return self.step is not None and self.step.has_upload

    @cached_property
    def twin(self) -> ScreenSheet:
        printable, ink = (
            as_read_by(self.access),
            ScreenInk(portrait_url(self.sheet, self.access.key)),
        )
        return ScreenSheet(printable, printable.document.look, ink, self.route.editors)

    @property
    def document(self) -> Document:
        return self.twin.printable.document

    @property
    def outline(self) -> Outline:
        return self.twin.printable.outline

    @cached_property
    def route(self) -> Route:
        return Route(self.access)

    @cached_property
    def step(self) -> BuilderStep | None:
        if "step" in self.kwargs:
            return self.route.find(self.kwargs["step"])
        return self.route.start if self.sheet.is_gm_list else None

    @property
    def step_templates(self) -> list[str]:
        assert self.step
        name = f"{self.step.slug}.html"
        return [f"games/{self.sheet.slug}/{self.document.kind}/{name}", f"builder/{name}"]

    @property
    def shortcut(self) -> Part | None:
        """The part of a surprise that would do this step, while the step is due."""
        if not (self.step and self.step.part and self.route.is_due(self.step)):
            return None
        parts = surprise_forms.open_parts(self.access)
        return next((part for part in parts if part.key == self.step.part), None)

    @property
    def can_roll_again(self) -> bool:
        return not self.sheet.in_play and len(surprise_forms.open_parts(self.access)) > 1

    @property
    def is_rolling_again(self) -> bool:
        return "surprise" in self.query and self.can_roll_again

    @cached_property
    def own(self) -> object:
        return builder_for(self.sheet).presenter(self.access, self.query)

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.access, self.outline, self.editing)

    @cached_property
    def gallery(self) -> Gallery:
        return Gallery(self.document, self.query.get("find", ""), "all" in self.query)

    @cached_property
    def lists(self) -> list[EntryList]:
        assert self.step
        found = []
        for kind in self.step.lists:
            form = self.form(kind.slug)
            assert isinstance(form, EntryForm)
            found.append(
                EntryList(self.access, form, self.outline.section(kind.into), self.gm_list)
            )
        return found

    @cached_property
    def gm_list(self) -> Outline | None:
        campaign = self.sheet.campaign
        if not (campaign and self.step and self.step.in_gm_list) or self.sheet.is_gm_list:
            return None
        return campaign.gm_list.contents.outline


class HistoryPage(SheetPage):
    template_name = "builder/history.html"
    needs = "can_edit"
    actions = [forms.Restore]

    @cached_property
    def revisions(self) -> "Paged[Revision]":
        revisions = self.sheet.revisions.order_by("-number").defer("build_data", "provenance_data")
        return Paginator(revisions, REVISIONS_A_PAGE).get_page(self.query.get("page"))


@require_safe
def start(request: HttpRequest, pk: str) -> HttpResponse:
    """Leads to the first step that has something left to do."""
    route = Route(access.sheet(request, pk))
    return redirect(route.urls[route.start.slug]) if route.start else redirect("sheet", pk)


@require_safe
def edit_entry(request: HttpRequest, pk: str, entry: str) -> HttpResponse:
    """Leads to the step that holds the entry, with its form open."""
    opened = access.sheet(request, pk)
    opened.require("can_edit")
    field, _ = opened.sheet.document.entries.get(entry, ("", None))
    for step in builder_for(opened.sheet).steps:
        if field in step.fields:
            query = {"edit": entry, "comment": request.GET.get("comment", "")}
            return redirect(reverse("build", args=[pk, step.slug], query=query))
    return redirect("sheet", pk)
