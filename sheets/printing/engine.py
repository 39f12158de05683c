"""WeasyPrint, with its stylesheet and fonts parsed once. Run as a module, it is the worker."""

import gc
import io
import logging
import os
import pickle
import signal
import sys
import threading
from contextlib import redirect_stdout
from queue import SimpleQueue
from typing import Any

from sheets import paths
from sheets.printing import pango
from sheets.printing.fillable import draw_values
from sheets.printing.jobs import STYLESHEETS, GaveWay, Job, NoPango, Pdf, PictureJob
from sheets.qr import QR_SCHEME, qr_code

FONTS = {path.as_uri() for path in (paths.STATIC / "fonts").glob("*.ttf")}
LONG_JOB = 140_000  # characters of HTML, whose garbage is too much to leave until afterwards


class MissingGlyphs(logging.Handler):
    """WeasyPrint reports a character that no font has only in its log."""

    def __init__(self) -> None:
        super().__init__()
        self.found: dict[str, None] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if str(record.msg).startswith(".notdef") and isinstance(record.args, tuple):
            self.found[str(record.args[0])] = None


class Checkpoints(logging.Handler):
    """WeasyPrint logs each step and page of a render, and those are safe places to drop it."""

    def __init__(self, messages: SimpleQueue[object]) -> None:
        super().__init__()
        self.messages = messages

    def emit(self, record: logging.LogRecord) -> None:
        if not self.messages.empty():  # during a job, the server sends nothing but `GIVE_WAY`
            raise GaveWay


class Engine:
    def __init__(self) -> None:
        pango.widen_search()
        try:
            with redirect_stdout(io.StringIO()):  # its own advice, which ours replaces
                import weasyprint
                from weasyprint.text.fonts import FontConfiguration
        except OSError:
            raise NoPango from None

        class OwnAssets(weasyprint.URLFetcher):  # type: ignore[misc]
            def fetch(self, url: str, headers: Any = None) -> Any:
                if url.startswith(QR_SCHEME):
                    url = qr_code(url.removeprefix(QR_SCHEME))
                if url not in FONTS and not url.startswith("data:image/"):
                    raise ValueError(f"Not one of Rollwright's assets: {url[:80]}")
                return super().fetch(url, headers)

        self.weasyprint, self.fetcher, self.fonts = weasyprint, OwnAssets(), FontConfiguration()
        self.styles = [
            weasyprint.CSS(
                filename=paths.STATIC / "css" / name,
                url_fetcher=self.fetcher,
                font_config=self.fonts,
            )
            for name in STYLESHEETS
        ]
        self.missing = MissingGlyphs()
        logger = logging.getLogger("weasyprint")
        logger.addHandler(self.missing)
        logger.propagate = False
        # Reading it adds its font. A browser has emoji of its own, so it is not with the others.
        emoji = paths.STATIC / "css" / "print-emoji.css"
        weasyprint.CSS(filename=emoji, url_fetcher=self.fetcher, font_config=self.fonts)

    def render(self, job: Job) -> Pdf:
        self.missing.found.clear()
        attachments = [
            self.weasyprint.Attachment(
                file_obj=io.BytesIO(text.encode()),
                name=name,
                description="This sheet, for Rollwright to import",
                relationship="Source",
            )
            for name, text in job.attachments.items()
        ]
        pages = 0

        def finish(document: Any, pdf: Any) -> None:
            nonlocal pages
            pages = len(document.pages)
            draw_values(document, pdf)

        content = self.weasyprint.HTML(string=job.html, url_fetcher=self.fetcher).write_pdf(
            stylesheets=self.styles,
            font_config=self.fonts,
            attachments=attachments,
            pdf_forms=job.forms,
            pdf_variant="pdf/ua-1",
            finisher=finish,
        )
        return Pdf(content, "".join(self.missing.found), pages)


def picture(job: PictureJob) -> bytes:
    """PDFium is not thread-safe, so only the worker may call this."""
    import pypdfium2

    with pypdfium2.PdfDocument(job.pdf) as document:
        page = document[job.page]
        image = page.render(scale=job.width / page.get_width()).to_pil()
        image.save(buffer := io.BytesIO(), "WEBP", quality=80, method=1)
    return buffer.getvalue()


WARM_UP = Job(
    '<html lang="en"><title>Ready</title><h1>Ready</h1><p>to <b>print</b><img alt="Code" src="qr:ready">',
    {},
    False,
)


def listen() -> SimpleQueue[object]:
    """Pickled jobs from standard input. The process stops the moment that the server has gone."""
    jobs: SimpleQueue[object] = SimpleQueue()
    # On Windows, loading a DLL hangs while another thread is reading standard input itself.
    source = os.fdopen(os.dup(0), "rb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)

    def read() -> None:
        try:
            while True:
                jobs.put(pickle.load(source))
        finally:
            os._exit(0)

    threading.Thread(target=read, daemon=True).start()
    return jobs


def answer(engine: Engine | None, job: Job | PictureJob) -> Pdf | bytes | GaveWay | None:
    if isinstance(job, PictureJob):
        return picture(job)
    if len(job.html) < LONG_JOB:
        gc.disable()  # collecting after the answer has gone is quicker for whoever waits
    try:
        return engine.render(job) if engine else None
    except GaveWay:
        return GaveWay()


def work() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server; the worker follows it
    if hasattr(os, "nice"):
        os.nice(10)  # pages come first
    try:
        engine: Engine | None = Engine()
    except NoPango:
        engine = None
    if engine:
        picture(PictureJob(engine.render(WARM_UP).content, 0, 100))
    gc.freeze()
    jobs = listen()
    progress = logging.getLogger("weasyprint.progress")
    progress.setLevel(logging.INFO)
    progress.addHandler(Checkpoints(jobs))
    while True:
        job = jobs.get()
        if not isinstance(job, Job | PictureJob):
            continue  # a `GIVE_WAY`, whose job is over by now
        pickle.dump(answer(engine, job), sys.stdout.buffer)
        sys.stdout.buffer.flush()
        gc.enable()
        gc.collect()


if __name__ == "__main__":
    work()
