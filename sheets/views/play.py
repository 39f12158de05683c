from collections.abc import Mapping
from typing import Any

from django.http import HttpRequest

from sheets import access
from sheets.access import Desk, Member, Visitor
from sheets.forms.play import LOG_ACTIONS, HitPoints, Reload, Roll, SituationForm
from sheets.outline.reference import REFERENCE
from sheets.views.builder import builder_of
from sheets.views.page import Context, page

RECENT = 6
A_PAGE = 40


def paged(request: HttpRequest, entries: Any) -> Context:
    """By id rather than by page number, so that new entries never shift an older page."""
    before = request.GET.get("before", "")
    if before.isdecimal():
        entries = entries.filter(pk__lt=int(before[:17]))
    found = list(entries[: A_PAGE + 1])
    return {
        "entries": found[:A_PAGE],
        "older": found[A_PAGE - 1].pk if len(found) > A_PAGE else None,
    }


def situated(query: Mapping[str, Any], me: Visitor) -> Context:
    situation, problems = SituationForm.read(query, me.gm)
    return {
        "query": query,
        "situation": situation,
        "problems": problems,
        "entries": me.recent(RECENT),
    }


@page(
    access.editor,
    "sheets/play.html",
    lambda desk: (Roll, HitPoints, Reload, *LOG_ACTIONS, *builder_of(desk).play),
)
def play(request: HttpRequest, desk: Desk) -> Context:
    context, document = situated(request.GET, desk), desk.sheet.playable
    if "before" in request.GET:
        context |= paged(request, desk.log())
    return context | {
        "sheet": desk.sheet,
        "document": document,
        "offers": tuple(document.offers(context["situation"])),
        "attacks": document.attacks(),
        **REFERENCE[desk.sheet.slug],
    }


@page(access.member, "campaigns/log.html", LOG_ACTIONS)
def log(request: HttpRequest, member: Member) -> Context:
    return paged(request, member.log())
