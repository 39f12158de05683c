"""For `make dev`: Django's own server, which reloads on a change and shows errors."""

from sheets.site.settings import *  # noqa: F403

DEBUG = True
STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT.mkdir(parents=True, exist_ok=True)  # noqa: F405
