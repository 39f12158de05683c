"""Safe on a laptop with nothing set. `docs/hosting.md` lists the environment variables."""

import math
import os
import secrets
import tempfile
from collections.abc import Callable
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import urlsplit

import dj_database_url
import jinja2
import platformdirs
from django.core.exceptions import ImproperlyConfigured

from sheets import paths

T = TypeVar("T")

DATA_DIR = (
    Path(os.environ.get("ROLLWRIGHT_DATA_DIR") or platformdirs.user_data_dir("rollwright"))
    .expanduser()
    .resolve()
)
with suppress(OSError):
    DATA_DIR.mkdir(mode=0o700, parents=True, exist_ok=True)
if not (DATA_DIR.is_dir() and os.access(DATA_DIR, os.W_OK)):
    raise ImproperlyConfigured(
        f"Cannot write in the data directory {DATA_DIR}. "
        "Make it writable, or name another in ROLLWRIGHT_DATA_DIR."
    )


def read(name: str, parse: Callable[[str], T], default: T, example: str) -> T:
    """An environment variable. A wrong one is not repeated, as it may hold a password."""
    try:
        return parse(text) if (text := os.environ.get(name, "").strip()) else default
    except ValueError:
        raise ImproperlyConfigured(f"{name} must be something like {example}") from None


def positive(text: str) -> float:
    if not 0 < (value := float(text)) < math.inf:
        raise ValueError
    return value


def web_address(text: str) -> str:
    parts = urlsplit(text)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError
    return parts.geturl().rstrip("/")


def stored_key(path: Path) -> str:
    if not path.exists():
        # Written aside and linked, so that two first starts agree on one whole key.
        with tempfile.NamedTemporaryFile("w", dir=path.parent) as draft, suppress(FileExistsError):
            print(secrets.token_urlsafe(50), file=draft, flush=True)
            os.link(draft.name, path)
    return path.read_text().strip()


SECRET_KEY = os.environ.get("ROLLWRIGHT_SECRET_KEY") or stored_key(DATA_DIR / "secret-key")
DEBUG = False

PUBLIC_URL = read("ROLLWRIGHT_URL", web_address, "", example="https://table.example")
# `Guard` checks the host instead: it also takes any IP address, which this setting cannot say.
ALLOWED_HOSTS = ["*"]
HOST_NAMES = ["localhost", *filter(None, [urlsplit(PUBLIC_URL).hostname])]
CSRF_TRUSTED_ORIGINS = [PUBLIC_URL] if PUBLIC_URL else []

BEHIND_PROXY = PUBLIC_URL.startswith("https://")
if BEHIND_PROXY:
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(PUBLIC_URL).netloc
    SECURE_REDIRECT_EXEMPT = ["^health$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    SECURE_HSTS_INCLUDE_SUBDOMAINS = True
    # Joining the browsers' preload list takes months to undo, so it is for a domain's owner to ask.
    SILENCED_SYSTEM_CHECKS = ["security.W021"]

SQLITE: dict[str, Any] = {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": DATA_DIR / "rollwright.sqlite3",
    "CONN_MAX_AGE": None,
    "OPTIONS": {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        # A saved change outlasts a power cut. macOS flushes the drive only with `fullfsync`.
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; PRAGMA fullfsync=ON",
    },
}
DATABASES: dict[str, Any] = {
    "default": read(
        "DATABASE_URL",
        lambda url: dict(dj_database_url.parse(url, conn_max_age=None, conn_health_checks=True)),
        SQLITE,
        example="postgres://user:password@host/name",
    ),
    # A backup is a SQLite file, which is opened under this name while it is written or read.
    "archive": {"ENGINE": "django.db.backends.sqlite3", "NAME": ":memory:"},
}
if DATABASES["default"]["ENGINE"] == SQLITE["ENGINE"]:
    DATABASES["default"]["OPTIONS"] = SQLITE["OPTIONS"]
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

INSTALLED_APPS = [
    "rules",
    "sheets",
    "axes",
    "django_htmx",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.middleware.gzip.GZipMiddleware",
    "sheets.site.middleware.Guard",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "axes.middleware.AxesMiddleware",  # idle, but its system check asks for it
]
ROOT_URLCONF = "sheets.site.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.jinja2.Jinja2",
        "DIRS": [paths.TEMPLATES],
        "APP_DIRS": True,  # for Django's widgets
        "OPTIONS": {
            "environment": "sheets.web.jinja.environment",
            "context_processors": ["sheets.site.news.news"],
            "autoescape": jinja2.select_autoescape(),  # Markdown has a filter of its own
            "undefined": jinja2.StrictUndefined,
            # Not `lstrip_blocks` too, which would run one line's words or attributes into the next.
            "trim_blocks": True,
        },
    }
]
FORM_RENDERER = "sheets.web.renderers.FormRenderer"
# The buttons of what `news` shows.
ACTIONS_ON_EVERY_PAGE = [
    "sheets.accounts.forms.DismissNotices",
    "sheets.campaigns.joining_forms.GrantSeat",
    "sheets.campaigns.joining_forms.RefuseSeat",
    "sheets.play.prompt_forms.RollPrompt",
    "sheets.play.prompt_forms.DismissPrompts",
]
CSRF_FAILURE_VIEW = "sheets.site.errors.expired"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"

AUTH_USER_MODEL = "sheets.User"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "django.contrib.auth.backends.ModelBackend",
]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
SESSION_ENGINE = "sheets.models.sessions"
SESSION_COOKIE_NAME = "rollwright_session"
SESSION_COOKIE_AGE = 365 * 24 * 3600
CSRF_COOKIE_NAME = "rollwright_csrf"

# By name and address together: one wrong guesser must not lock out a whole convention hall.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = True
AXES_DISABLE_ACCESS_LOG = True
AXES_CLIENT_IP_CALLABLE = "sheets.web.throttle.address"
AXES_USERNAME_CALLABLE = "sheets.accounts.passwords.disguised_username"

LARGEST_REQUEST = 32 * 1024 * 1024
DATA_UPLOAD_MAX_NUMBER_FIELDS = 5000
RATE_FACTOR = read("ROLLWRIGHT_RATE_FACTOR", positive, 1.0, example="2.5")
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    },
    "forecasts": {  # each is at most about 5 KB
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "LOCATION": "forecasts",
        "TIMEOUT": None,
        "OPTIONS": {"MAX_ENTRIES": 1000},
    },
}
DISCORD_API = "https://discord.com/api/v10"  # the only place that anything is ever sent
PDF_SECONDS = read("ROLLWRIGHT_PDF_SECONDS", positive, 60.0, example="60")
PDF_CACHE_BYTES = max(10, read("ROLLWRIGHT_PDF_CACHE_MB", int, 200, example="200")) * 1_000_000

STATIC_URL = "/static/"
STATICFILES_DIRS = [paths.STATIC]
STATICFILES_FINDERS = ["django.contrib.staticfiles.finders.FileSystemFinder"]
STATIC_ROOT = DATA_DIR / "cache" / "static"
STORAGES = {"staticfiles": {"BACKEND": "whitenoise.storage.CompressedManifestStaticFilesStorage"}}
WHITENOISE_KEEP_ONLY_HASHED_FILES = True
WHITENOISE_SKIP_COMPRESS_EXTENSIONS = ["png", "ttf", "txt", "woff2"]

USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "sheets.site.logs.Redacting",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        # These two come with handlers of their own, which would not hide secrets.
        "django.server": {"handlers": ["stderr"], "propagate": False},
        "_granian": {"handlers": ["stderr"], "propagate": False},
        "django.request": {"level": "ERROR"},  # its warnings are only refused requests
        "axes": {"level": "ERROR"},  # and these are wrong passwords, with every field masked
        "pypdf": {"level": "CRITICAL"},
    },
}
