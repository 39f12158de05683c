from django.core.paginator import Paginator
from django.http import Http404, HttpRequest

from rules.approval import fingerprint
from rules.document import Remark
from sheets import access
from sheets.access import Desk
from sheets.forms import attributes, editing, entries
from sheets.forms.approvals import Answer
from sheets.games import KITS
from sheets.games.kit import Builder, Step
from sheets.models import Role
from sheets.outline.reference import REFERENCE
from sheets.services import sheets
from sheets.views.page import Context, Offered, page


def builder_of(desk: Desk) -> Builder:
    return KITS[desk.sheet.slug].builders[desk.sheet.document.kind]


def steps_of(desk: Desk) -> list[Step]:
    steps = builder_of(desk).steps
    if desk.sheet.role == Role.SHELF:
        return [step for step in steps if step.shelved]
    if desk.can_edit:
        return list(steps)
    crewed = desk.sheet.document.crewed if desk.can_crew else ()
    return [step for step in steps if any(form.into in crewed for form in step.lists)]


def actions(desk: Desk) -> Offered:
    builder = builder_of(desk)
    return (
        *editing.ACTIONS,
        *attributes.ACTIONS,
        *entries.ACTIONS,
        Answer,
        *builder.forms,
        *(form for step in builder.steps for form in step.lists),
    )


def remarks(desk: Desk) -> list[Remark]:
    sheet = desk.sheet
    if sheet.role == Role.SHELF or not desk.can_crew:
        return []
    found = sheet.remarks()
    return [remark for remark in found if not remark.todo] if sheet.role == Role.NPC else found


def describe(request: HttpRequest, desk: Desk, slug: str) -> Context:
    steps, sheet = steps_of(desk), desk.sheet
    step = next((step for step in steps if slug in (step.slug, "")), None)
    if step is None and slug:
        raise Http404
    offered = step and step.shelved and sheet.campaign and sheet.role != Role.SHELF
    return {
        "sheet": sheet,
        "document": desk.document,
        "steps": steps,
        "step": step,
        "remarks": remarks(desk),
        "shelf": sheets.shelf(sheet.campaign).document if offered and sheet.campaign else None,
        "petitions": sheet.document.petitioned if desk.can_edit else {},
        "fingerprint": fingerprint,
        **REFERENCE[sheet.slug],
    }


@page(access.desk, "sheets/builder.html", actions)
def sheet(request: HttpRequest, desk: Desk) -> Context:
    """The builder's first step, or the sheet alone for someone who can only read it."""
    return describe(request, desk, "")


@page(access.desk, "sheets/builder.html", actions)
def build(request: HttpRequest, desk: Desk, step: str) -> Context:
    return describe(request, desk, step)


@page(access.editor, "sheets/history.html", [editing.Restore])
def history(request: HttpRequest, desk: Desk) -> Context:
    revisions = desk.sheet.revisions.order_by("-number").defer("document_json", "provenance_json")
    return {
        "sheet": desk.sheet,
        "listed": Paginator(revisions, 40).get_page(request.GET.get("page")),
    }
