"""Paper and files."""

from collections.abc import Iterable

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.views.decorators.http import require_safe

from rules.core.refusal import Refusal
from rules.games import GAMES
from sheets import access
from sheets.access import SheetAccess
from sheets.models import Sheet
from sheets.printing import (
    delivery,
    files,
    layouts,
    options,
    pocket,
    portraits,
    previews,
    printouts,
)
from sheets.printing.layouts import SHEET_LAYOUTS, Printout
from sheets.web.downloads import attachment
from sheets.web.problems import Problem


def deliver(
    request: HttpRequest, printout: Printout, ending: str, printed: Iterable[SheetAccess] = ()
) -> HttpResponseBase:
    """Only a PDF marks the sheets in it as `printed`."""
    if not printout.parts:
        return nothing_to_print(request, ending, options.NOTHING, printout.chosen_at)
    match ending:
        case "pdf":
            return delivery.as_pdf(request, printout, printouts.unprinted(printed))
        case "html":
            return delivery.as_html(request, printout)
        case "webp":
            return previews.first_page(request, printout)
        case "pages":
            return previews.later_pages(request, printout)
    raise Http404


def nothing_to_print(
    request: HttpRequest, ending: str, reason: str, back: str = "print/"
) -> HttpResponse:
    if ending == "pages":
        return previews.no_pages(request, reason)
    if ending == "webp":
        return HttpResponse(status=204)
    return Problem(422, "Nothing to print", reason, {"Choose again": back}).response(request)


@require_safe
def sheet_file(request: HttpRequest, pk: str, ending: str) -> HttpResponseBase:
    reading = access.sheet(request, pk)
    printable = printouts.printable(request, reading)
    if ending in files.TEXT_FORMS:
        return attachment(
            files.TEXT_FORMS[ending](printable), files.file_name(str(reading.sheet), ending)
        )
    layout = options.layout(request.GET, SHEET_LAYOUTS)
    printout = layouts.sheet(printable, layout, options.style(request, reading.sheet.game))
    return deliver(request, printout, ending, [] if layout == "cards" else [reading])


@require_safe
def pocket_file(request: HttpRequest, pk: str) -> HttpResponse:
    reading = access.sheet(request, pk)
    content = pocket.as_file(printouts.printable(request, reading))
    return attachment(content, files.file_name(str(reading.sheet), "html"))


@require_safe
def portrait(request: HttpRequest, pk: str) -> HttpResponse:
    return portrait_response(access.sheet(request, pk).sheet)


def portrait_response(sheet: Sheet) -> HttpResponse:
    if not sheet.picture:
        raise Http404
    jpeg = portraits.cropped(sheet.portrait(), sheet.document.crop)
    return HttpResponse(jpeg, "image/jpeg", headers={"Cache-Control": "private, max-age=86400"})


@require_safe
def table_file(request: HttpRequest, pk: str, ending: str) -> HttpResponseBase:
    choice = options.TableChoice(access.campaign(request, pk), request.GET)
    if choice.why_empty:
        return nothing_to_print(request, ending, choice.why_empty)
    try:
        printout = choice.printout(request)
    except Refusal as refusal:  # by the forecaster, for now
        return Problem(503, "No pack this time", str(refusal)).response(request)
    return deliver(request, printout, ending, choice.printed)


@require_safe
def game_file(request: HttpRequest, slug: str, what: str, ending: str) -> HttpResponseBase:
    """Blank sheets and the rules summary. There are few enough for every one to stay cached."""
    if (game := GAMES.get(slug)) is None:
        raise Http404
    style = options.style(request, game)
    if what == "summary":
        return deliver(request, layouts.summary(game, game.table(), style), ending)
    if what not in game.kinds:
        raise Http404
    return deliver(request, layouts.blank(game, what, style), ending)


@require_safe
def pdf_progress(request: HttpRequest, token: str) -> HttpResponseBase:
    return delivery.collect(request, token)
