"""Stored sheets on their way to paper."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from django.http import HttpRequest
from django.urls import reverse

from sheets.access import SheetAccess
from sheets.hosting import bulk
from sheets.models import Sheet
from sheets.printing.printable import Printable
from sheets.web.links import absolute


def as_read_by(access: SheetAccess) -> Printable:
    sheet, document = access.sheet, access.document
    shown, is_seated = document.entries, access.is_seated
    return Printable(
        document,
        statuses={key: status for key, status in sheet.statuses.items() if key in shown},
        holder=str(sheet.seat or "") if is_seated and sheet.is_player_character else "",
        campaign=str(sheet.campaign) if is_seated else "",
        table=sheet.table,
        turn=None if sheet.playable is sheet.document else sheet.contents.playable_outline.turn,
    )


def printable(request: HttpRequest, access: SheetAccess) -> Printable:
    sheet, read = access.sheet, as_read_by(access)
    path = reverse("take", args=[access.code]) if access.code else reverse("paper", args=[sheet.pk])
    return replace(
        read,
        portrait=sheet.portrait(),
        url=absolute(request, path),
        is_on_offer=bool(access.code),
        imprint=f"Revision {sheet.revision}",
        dice=sheet.provenance.summary(read.document),
    )


def unprinted(readings: Iterable[SheetAccess]) -> dict[str, str]:
    """The editions that a download by this reader would bring up to date, by sheet."""
    sheets = (each.sheet for each in readings if each.can_edit)
    return {sheet.pk: edition for sheet in sheets if sheet.printed != (edition := sheet.edition)}


def mark_printed(editions: Mapping[str, str]) -> None:
    """One transaction for each, as locking several without their campaign's lock could deadlock."""
    for key, edition in editions.items():
        with bulk.turn():
            Sheet.objects.filter(pk=key).update(printed=edition)
