"""What each server process runs: Django in a pool of threads, behind the holder of live requests."""

import atexit
import gc
import multiprocessing
import os
import sys
import threading

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from sheets.forecasts.worker import forecaster
from sheets.printing.worker import printer


def follow_parent() -> None:
    """A server that is killed outright cannot stop its workers, so each watches for that."""
    if parent := multiprocessing.parent_process():
        parent.join()
        printer.stop()
        forecaster.stop()
        os._exit(0)


threading.Thread(target=follow_parent, daemon=True).start()
os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.site.settings")
printer.start()
atexit.register(printer.stop)  # while it is loading, it would not notice that we had gone
atexit.register(forecaster.stop)
site = get_wsgi_application()
reverse("home")  # imports every view now, rather than during the first visit

from sheets.discord import courier  # noqa: E402 (these need the models)
from sheets.hosting import housekeeping  # noqa: E402
from sheets.live.holding import Holding  # noqa: E402
from sheets.printing import ahead  # noqa: E402
from sheets.site.threads import in_threads  # noqa: E402

ahead.start()
courier.start()
housekeeping.start()
application = Holding(in_threads(site))

gc.freeze()  # what is loaded by now stays for good, so no collection need look at it
gc.set_threshold(20_000)  # by which count most of a request's objects are gone anyway
# After each query a thread waits this long for a busy one to give way. The usual is 5 ms.
sys.setswitchinterval(0.001)
