import gc
import os

from django.core.wsgi import get_wsgi_application
from django.urls import reverse

from sheets.printing.worker import printer

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.site.settings")
printer.start()
application = get_wsgi_application()
reverse("home")  # imports every view now, rather than during the first visit
gc.freeze()  # what is loaded by now stays, so the collector need not walk it again
