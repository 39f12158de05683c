"""A file of a sheet that its user has already waits, so that they can update that sheet."""

from collections.abc import Iterator

from django.db.models import Q, QuerySet

from rules import files as documents
from rules import merging
from rules.core.document import Document
from rules.core.refusal import Refusal
from sheets.exchange.arrivals import Arrival
from sheets.formatting import searchable
from sheets.hosting import bulk
from sheets.models import Folder, Sheet, SheetRole, SheetUpload, User
from sheets.models.base import digest

PORTRAIT = "portrait"  # its key, beside those of the document's parts
MOST_FILES = 100  # in an import whose files are looked for among the sheets
MOST_NAMESAKES = 20
MOST_DIFFERENCES = 200
SHOWN_WAITING = 5
HISTORY_COMPARED = 600_000  # characters: about 300 revisions of an ordinary sheet


def _editable(user: User) -> QuerySet[Sheet]:
    run_by_them = user.seats.filter(gm=True).values("campaign")
    found = Sheet.objects.filter(Q(owner=user) | Q(campaign__in=run_by_them))
    return found.exclude(Q(folder=Folder.TRASH) | Q(role=SheetRole.SHELF))


def waiting(user: User) -> list[SheetUpload]:
    held = user.uploads.filter(sheet__in=_editable(user)).select_related("sheet")
    return list(held.defer("data", "portrait").order_by("id")[:SHOWN_WAITING])


def namesakes(user: User, theirs: Document) -> Iterator[Sheet]:
    """The sheets of that name and kind that the user may edit: a campaign's first, then the latest."""
    start, wanted = f"{searchable(theirs.title)} ", (theirs.kind, theirs.name.casefold())
    found = _editable(user).filter(slug=theirs.game, keywords__startswith=start)
    latest = found.select_related("campaign").order_by("-updated")[:MOST_NAMESAKES]
    for sheet in sorted(latest, key=lambda each: each.campaign_id is None):
        if theirs.name and (sheet.document.kind, sheet.document.name.casefold()) == wanted:
            yield sheet


def comparable(sheet: Sheet, theirs: Document) -> Document:
    """With the sheet's ids, and the house rules that it must keep."""
    return merging.aligned(sheet.document, theirs.under(sheet.table) if sheet.campaign else theirs)


def differing(sheet: Sheet, theirs: Document, portrait: bytes = b"") -> list[str]:
    """`theirs` is `comparable` already. A file with no portrait leaves the sheet's alone."""
    keys = merging.differing(sheet.document, theirs)
    return [*keys, PORTRAIT] if portrait and digest(portrait) != sheet.picture else keys


def hold(upload: SheetUpload) -> None:
    """Save it, in place of any other file that its user had given for that sheet."""
    upload.user.uploads.filter(sheet=upload.sheet).delete()
    upload.save()


def compared(user: User, sheet: Sheet, name: str, arrival: Arrival) -> SheetUpload:
    """An unsaved upload, which knows which parts of the file seem newer than the sheet's."""
    document, portrait = arrival.sheet
    if type(document) is not type(sheet.document):
        ours = sheet.document
        raise Refusal(f"That file is not of a {sheet.game.title} {ours.noun}, as {ours.title} is.")
    theirs = comparable(sheet, document)
    if len(differing(sheet, theirs)) > MOST_DIFFERENCES:
        raise Refusal(
            f"That file differs from {sheet} in more than {MOST_DIFFERENCES} places. "
            "Import it under Sheets, as a sheet of its own."
        )
    typed = merging.differing(comparable(sheet, arrival.as_attached), theirs)
    newer = typed or _newer(sheet, theirs, portrait)
    data = documents.store(document)
    return SheetUpload(user=user, sheet=sheet, name=name, data=data, newer=newer, portrait=portrait)


def _newer(sheet: Sheet, theirs: Document, portrait: bytes) -> list[str]:
    """The keys of the parts that seem newer in the file.

    Damage and shots have no history, so the file's are newer only if they never changed here.
    """
    most = max(2, HISTORY_COMPARED // len(str(sheet.build_data)))
    latest = sheet.revisions.order_by("-number").only("sheet", "build_data")[:most]
    history = [revision.document for revision in bulk.paced(latest)][::-1]
    keys = merging.newer(theirs, history, is_whole=sheet.revision <= most)
    played = set(sheet.effects.values_list("tally", flat=True).distinct())
    keys += [f"{merging.LEFT}.{tracker}" for tracker in theirs.trackers().keys() - played]
    had_portrait = sheet.revisions.filter(picture=digest(portrait)).exists()
    return keys if had_portrait else [*keys, PORTRAIT]
