import atexit
import multiprocessing
import os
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
application = get_wsgi_application()
reverse("home")  # imports every view now, rather than during the first visit

from sheets.discord import courier  # noqa: E402 (these need the models)
from sheets.printing import ahead  # noqa: E402

ahead.start()
courier.start()
