"""Pictures of a printout's first pages, drawn from the very PDF that a download gives."""

from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from rules.core.refusal import Refusal
from sheets.formatting import plural
from sheets.printing import rendering, store
from sheets.printing.ink import data_url
from sheets.printing.jobs import Job, NoPango
from sheets.printing.layouts import Printout
from sheets.printing.worker import PREVIEW_QUEUE, Priority, printer
from sheets.web import throttle

SHOWN = 7  # pages: the first, and two rows of three
FIRST_WIDTH, LATER_WIDTH = 1200, 640  # pixels


class Picture(NamedTuple):
    number: int
    url: str


class LaterPages(NamedTuple):
    pictures: list[Picture]
    rest: int
    is_exact: bool  # or else some parts are not rendered, and each was counted as one page

    @property
    def caption(self) -> str:
        if self.rest:
            return f"And {'' if self.is_exact else 'at least '}{plural(self.rest, 'more page')}."
        return f"{len(self.pictures) + 1} pages." if self.pictures else "One page."


def first_page(request: HttpRequest, printout: Printout) -> HttpResponse:
    job = next(printout.jobs())
    try:
        with _waiting(request, [job]):
            picture = rendering.picture(job, 0, FIRST_WIDTH)
    except Refusal:
        return HttpResponse(status=204)  # `later_pages` says why
    return HttpResponse(picture, "image/webp", headers={"Content-Encoding": "identity"})


def later_pages(request: HttpRequest, printout: Printout) -> HttpResponse:
    """A piece of the Print tab, which is fetched apart so that the tab waits for no PDF."""
    try:
        pages = _later_pages(request, printout)
    except Refusal as refusal:
        address = f"{request.path.removesuffix('pages')}html?{request.GET.urlencode()}"
        return no_pages(request, str(refusal), address if isinstance(refusal, NoPango) else "")
    return render(request, "printing/later_pages.html", {"pages": pages})


def no_pages(request: HttpRequest, reason: str, browser_url: str = "") -> HttpResponse:
    context = {"reason": reason, "browser_url": browser_url}
    return render(request, "printing/no_pages.html", context)


def _later_pages(request: HttpRequest, printout: Printout) -> LaterPages:
    jobs = list(islice(printout.jobs(), SHOWN))
    pages: list[tuple[Job, int]] = []
    unseen = len(printout.parts)
    with _waiting(request, jobs):
        for job in jobs:
            if len(pages) < SHOWN:
                pages += [(job, n) for n in range(rendering.pdf(job, Priority.PREVIEW).pages)]
                unseen -= 1
        drawn = [rendering.picture(job, n, LATER_WIDTH) for job, n in pages[1:SHOWN]]
    pictures = [
        Picture(number, data_url(webp, "image/webp")) for number, webp in enumerate(drawn, 2)
    ]
    return LaterPages(pictures, len(pages[SHOWN:]) + unseen, is_exact=not unseen)


@contextmanager
def _waiting(request: HttpRequest, jobs: list[Job]) -> Iterator[None]:
    if not all(store.has(job.key) for job in jobs):
        throttle.PREVIEWS.spend(throttle.who(request))
    with printer.place(PREVIEW_QUEUE):
        yield
