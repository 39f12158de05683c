"""A printout as an answer: a PDF, word of how far it has got, or pages for the browser."""

import secrets
import time
from collections.abc import Mapping
from typing import NamedTuple
from urllib.parse import urljoin

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.templatetags.static import static
from django.urls import reverse

from rules.core.refusal import Refusal
from sheets.hosting import bulk
from sheets.printing import packs, printouts, rendering, store
from sheets.printing.jobs import missing_warning
from sheets.printing.layouts import Printout
from sheets.printing.options import PAPER_COOKIE
from sheets.printing.worker import PACK_QUEUE, QUEUE, Priority, printer
from sheets.web import throttle
from sheets.web.downloads import attachment, large_attachment
from sheets.web.pages import local_url
from sheets.web.problems import Problem

PATIENCE = 15  # seconds that a plain link waits for a pack, before it gets a page that counts
TICKET_SECONDS = 900


class PackTicket(NamedTuple):
    """Names the pack that was asked for. Its address alone would not, as play goes on meanwhile."""

    who: str
    key: str
    file_name: str
    editions: Mapping[str, str]  # of the sheets to mark as printed
    path: str  # with `query`, the address that asked
    query: str
    back: str
    takes_boxes: bool  # in place of characters that no font has
    issued: float


def as_html(request: HttpRequest, printout: Printout) -> HttpResponseBase:
    response = HttpResponse(printout.html(static), headers={"X-Frame-Options": "SAMEORIGIN"})
    return _remember_paper(request, printout, response)


def as_pdf(
    request: HttpRequest, printout: Printout, editions: Mapping[str, str]
) -> HttpResponseBase:
    try:
        response = (_one_part if len(printout.parts) == 1 else _pack)(request, printout, editions)
    except Refusal as refusal:
        response = _refused(request, refusal, request.path, request.GET.urlencode())
    return _remember_paper(request, printout, response)


def collect(request: HttpRequest, token: str) -> HttpResponseBase:
    """Where a pack's progress is followed."""
    ticket: PackTicket | None = store.get(f"{token}.ticket")
    is_theirs = ticket and ticket.who == throttle.who(request)
    if not (ticket and is_theirs and time.time() - ticket.issued < TICKET_SECONDS):
        if again := local_url(request.GET.get("again", "")):  # another server may have begun it
            return redirect(again)
        raise Http404("This PDF is no longer kept. Download it again from the Print tab.")
    try:
        progress = packs.progress(ticket.key)
        # A download leaves the last page on show, so a browser first gets one that says "ready".
        wants_file = _is_script(request) or "file" in request.GET or progress.missing
        if progress.is_finished and wants_file:
            return _pack_file(request, ticket, progress)
        return _progress_page(request, token, ticket, progress)
    except Refusal as refusal:
        return _refused(request, refusal, ticket.path, ticket.query)


def _one_part(
    request: HttpRequest, printout: Printout, editions: Mapping[str, str]
) -> HttpResponseBase:
    (job,) = printout.jobs()
    if not (pdf := store.get(job.key)):
        throttle.PDFS.spend(throttle.who(request))
        with printer.place(QUEUE):
            pdf = rendering.pdf(job, Priority.DOWNLOAD)
    if pdf.missing and "anyway" not in request.GET:
        return _missing_glyphs(request, pdf.missing, request.path, request.GET.urlencode())
    printouts.mark_printed(editions)
    response = attachment(pdf.content, printout.file_name)
    response["Content-Encoding"] = "identity"  # it is compressed already
    return response


def _pack(
    request: HttpRequest, printout: Printout, editions: Mapping[str, str]
) -> HttpResponseBase:
    who, query, anyway = throttle.who(request), request.GET.urlencode(), "anyway" in request.GET
    with printer.place(PACK_QUEUE):
        key = packs.start(printout, who)
        deadline = time.monotonic() + (0 if _is_script(request) else PATIENCE)
        while not (progress := packs.progress(key)).is_finished and time.monotonic() < deadline:
            time.sleep(0.03)
            bulk.give_way()  # or the thread that makes the pack would keep giving way to this one
    name, back = printout.file_name, f"{urljoin(request.path, printout.chosen_at)}?{query}"
    ticket = PackTicket(who, key, name, editions, request.path, query, back, anyway, time.time())
    if progress.is_finished:
        return _pack_file(request, ticket, progress)
    token = secrets.token_hex(16)
    store.put(f"{token}.ticket", ticket)
    return _progress_page(request, token, ticket, progress)


def _pack_file(
    request: HttpRequest, ticket: PackTicket, progress: packs.Progress
) -> HttpResponseBase:
    if progress.missing and not ticket.takes_boxes:
        return _missing_glyphs(request, progress.missing, ticket.path, ticket.query)
    printouts.mark_printed(ticket.editions)
    return large_attachment(packs.file(ticket.key), ticket.file_name)


def _progress_page(
    request: HttpRequest, token: str, ticket: PackTicket, progress: packs.Progress
) -> HttpResponse:
    query = {"again": f"{ticket.path}?{ticket.query}"}
    if progress.is_finished:
        query["file"] = ""
    onward = reverse("pdf-progress", args=[token], query=query)
    context = {"progress": progress, "onward": onward, "back": ticket.back}
    status = 200 if progress.is_finished else 202
    response = render(request, "printing/making.html", context, status=status)
    response["Location"] = onward
    response["Refresh"] = f"1; url={onward}"
    response["Rollwright-Progress"] = str(progress)
    return response


def _is_script(request: HttpRequest) -> bool:
    return request.headers.get("Prefer") == "respond-async"


def _from_browser(path: str, query: str) -> dict[str, str]:
    return {"Print it from the browser": f"{path.removesuffix('pdf')}html?{query}"}


def _refused(request: HttpRequest, refusal: Refusal, path: str, query: str) -> HttpResponse:
    status = 429 if isinstance(refusal, throttle.TooFast) else 503
    ways = _from_browser(path, query)
    if not _is_script(request):  # which has a button of its own
        ways["Try again"] = f"{path}?{query}"
    return Problem(status, "No PDF this time", str(refusal), ways).response(request)


def _missing_glyphs(request: HttpRequest, missing: str, path: str, query: str) -> HttpResponse:
    ways = _from_browser(path, query) | {"Download it with the boxes": f"{path}?{query}&anyway"}
    problem = Problem(409, "Some characters cannot be printed", missing_warning(missing), ways)
    return problem.response(request)


def _remember_paper(
    request: HttpRequest, printout: Printout, response: HttpResponseBase
) -> HttpResponseBase:
    if "paper" in request.GET:
        age = settings.SESSION_COOKIE_AGE
        response.set_cookie(PAPER_COOKIE, printout.paper, age, samesite="Lax")
    return response
