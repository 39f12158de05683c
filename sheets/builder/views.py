from functools import cached_property
from itertools import pairwise

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.core.building import Remark
from rules.core.document import Document
from sheets import access
from sheets.approvals.forms import Answer
from sheets.builder import entry_forms, forms, score_forms
from sheets.builder.entry_forms import EntryForm
from sheets.builder.presenters import EntryList, Scores
from sheets.builder.steps import BuilderStep, builder_for
from sheets.models import Revision
from sheets.outline import Outline, outline
from sheets.web.actions import Redirect
from sheets.web.pages import Actions, SheetPage

REVISIONS_A_PAGE = 40


class BuilderPage(SheetPage):
    """A step of the builder, or the sheet alone for someone who can only read it."""

    template_name = "builder/builder.html"

    def get_actions(self) -> Actions:
        builder = builder_for(self.sheet)
        return (
            *forms.ACTIONS,
            *score_forms.ACTIONS,
            *entry_forms.ACTIONS,
            Answer,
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
    def document(self) -> Document:
        return self.access.document

    @cached_property
    def outline(self) -> Outline:
        return outline(self.document)

    @cached_property
    def steps(self) -> list[BuilderStep]:
        steps = builder_for(self.sheet).steps
        if self.sheet.is_gm_list:
            return [step for step in steps if step.in_gm_list]
        if self.access.can_edit:
            return list(steps)
        shared = self.document.shared if self.access.can_edit_part else ()
        return [step for step in steps if any(form.into in shared for form in step.lists)]

    @cached_property
    def step(self) -> BuilderStep | None:
        slug = self.kwargs.get("step")
        return next((step for step in self.steps if slug in (step.slug, None)), None)

    @property
    def step_template(self) -> str:
        assert self.step
        return f"games/{self.sheet.slug}/{self.document.kind}/{self.step.slug}.html"

    @property
    def next_step(self) -> BuilderStep | None:
        return dict(pairwise(self.steps)).get(self.step) if self.step else None

    def step_url(self, step: BuilderStep) -> str:
        return reverse("build", args=[self.access.key, step.slug])

    @cached_property
    def remarks(self) -> list[Remark]:
        if self.sheet.is_gm_list or not self.access.can_edit_part:
            return []
        return [each for each in self.sheet.remarks() if not (each.todo and self.sheet.is_npc)]

    def remarks_on(self, step: BuilderStep) -> list[Remark]:
        return [remark for remark in self.remarks if remark.step == step.slug]

    def step_of(self, remark: Remark) -> BuilderStep | None:
        return next((step for step in self.steps if step.slug == remark.step), None)

    @cached_property
    def own(self) -> object:
        return builder_for(self.sheet).presenter(self.access, self.query)

    @cached_property
    def scores(self) -> Scores:
        return Scores(self.access, self.outline, self.editing)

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
        return outline(campaign.sheets.gm_list().document)


class HistoryPage(SheetPage):
    template_name = "builder/history.html"
    needs = "can_edit"
    actions = [forms.Restore]

    @cached_property
    def revisions(self) -> "Paged[Revision]":
        revisions = self.sheet.revisions.order_by("-number").defer("build_data", "provenance_data")
        return Paginator(revisions, REVISIONS_A_PAGE).get_page(self.query.get("page"))


@require_safe
def edit_entry(request: HttpRequest, pk: str, entry: str) -> HttpResponse:
    """Leads to the step that holds the entry, with its form open."""
    opened = access.sheet(request, pk)
    opened.require("can_edit")
    field, _ = opened.sheet.document.entries.get(entry, ("", None))
    for step in builder_for(opened.sheet).steps:
        if any(form.into == field for form in step.lists):
            query = {"edit": entry, "comment": request.GET.get("comment", "")}
            return redirect(reverse("build", args=[pk, step.slug], query=query))
    return redirect("sheet", pk)
