"""Stored sheets on their way to paper."""

from django.core.cache import caches
from django.http import HttpRequest
from django.urls import reverse

from sheets.access import SheetAccess
from sheets.models import Sheet
from sheets.printing.jobs import Pdf
from sheets.printing.layouts import Printout
from sheets.printing.printable import Printable
from sheets.printing.worker import fingerprint, printer
from sheets.web import throttle
from sheets.web.links import absolute

LARGEST_KEPT = 1_000_000  # bytes


def printable(request: HttpRequest, access: SheetAccess) -> Printable:
    sheet, document = access.sheet, access.document
    shown = document.entries
    statuses = {key: status for key, status in sheet.statuses.items() if key in shown}
    campaign = f"{sheet.campaign} · " if sheet.campaign and access.is_seated else ""
    return Printable(
        document,
        sheet.portrait(),
        statuses if sheet.campaign_id else None,
        absolute(request, reverse("sheet", args=[sheet.pk])),
        f"{campaign}Revision {sheet.revision}",
        sheet.provenance.summary(document),
    )


def mark_printed(access: SheetAccess) -> None:
    if access.can_edit and access.sheet.printed != (edition := access.sheet.edition):
        Sheet.objects.filter(pk=access.sheet.pk).update(printed=edition)


def pdf(request: HttpRequest, printout: Printout) -> Pdf:
    job, kept = printout.job(), caches["pdf"]
    key = fingerprint(job)
    made: Pdf | None = kept.get(key)
    if made is None:
        throttle.PDFS.spend(throttle.who(request))
        made = printer.render(job)
        if len(made.content) <= LARGEST_KEPT:
            kept.set(key, made)
    return made
