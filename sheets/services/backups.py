"""A backup is a SQLite database, whichever kind the site runs on, so migrations upgrade it too."""

import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, Max
from django.utils import timezone

from rules.refusal import Refusal
from sheets.models import (
    Campaign,
    LogEntry,
    Portrait,
    Receipt,
    Revision,
    Seat,
    Session,
    Sheet,
    User,
)
from sheets.services import accounts

TABLES: tuple[Any, ...] = (
    User,
    Session,
    Campaign,
    Seat,
    Sheet,
    Revision,
    Portrait,
    LogEntry,
    Receipt,
)


def kept_path(occasion: str) -> Path:
    folder: Path = settings.DATA_DIR / "backups"
    folder.mkdir(exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def in_use() -> bool:
    return User._meta.db_table in connection.introspection.table_names()


def before_migration() -> Path | None:
    if connection.vendor != "sqlite" or not in_use():
        return None
    return back_up(kept_path("before-migration"))


def back_up(path: Path) -> Path:
    """One consistent moment of a site that may be running. The file appears whole or not at all."""
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft = Path(folder) / "backup"
        draft.touch(mode=0o600)
        if connection.vendor == "sqlite":
            connection.ensure_connection()
            _snapshot(connection.connection, draft)
        else:
            with _archive(draft), transaction.atomic(), connection.cursor() as cursor:
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                with transaction.atomic("archive"):
                    _copy("default", "archive")
        return draft.replace(path)


def restore(path: Path) -> Path:
    """Replace everything in one transaction. Returns the backup of what was there."""
    with tempfile.TemporaryDirectory(dir=settings.DATA_DIR) as folder:
        copy = Path(folder) / "restoring"
        _check_and_copy(path, copy)
        with transaction.atomic():
            kept = _hold_and_keep()
            pulses = [
                each.objects.aggregate(top=Max("pulse"))["top"] or 0 for each in (Campaign, Sheet)
            ]
            for model in reversed(TABLES):
                connection.cursor().execute(f"DELETE FROM {model._meta.db_table}")
            with _archive(copy):
                _copy("archive", "default")
            for statement in connection.ops.sequence_reset_sql(no_style(), TABLES):
                connection.cursor().execute(statement)
            # Past every pulse that a page or a request in flight has seen.
            for model, top in zip((Campaign, Sheet), pulses, strict=True):
                model._default_manager.update(pulse=F("pulse") + top + 1)
            # So that a backup need hold no secret key for sign-ins to survive.
            accounts.sign_again(Session.objects.all())
    return kept


def _hold_and_keep() -> Path:
    """Stop other writers, then keep all that they have written."""
    kept = kept_path("before-restore")
    kept.touch(mode=0o600)
    if connection.vendor == "sqlite":
        with closing(sqlite3.connect(connection.settings_dict["NAME"])) as reader:
            _snapshot(reader, kept)
        return kept
    tables = ", ".join(model._meta.db_table for model in TABLES)
    connection.cursor().execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")
    with _archive(kept), transaction.atomic("archive"):
        _copy("default", "archive")
    return kept


def _check_and_copy(path: Path, copy: Path) -> None:
    if not path.is_file():
        raise Refusal("There is no such file.")
    try:
        with closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True)) as source:
            applied = set(
                source.execute("SELECT app, name FROM django_migrations WHERE app = 'sheets'")
            )
            if not applied or source.execute("PRAGMA quick_check").fetchone() != ("ok",):
                raise sqlite3.DatabaseError
            _snapshot(source, copy)
    except sqlite3.Error:
        raise Refusal("This is not a Rollwright backup, or it is damaged.") from None
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise Refusal("This backup is from a newer Rollwright. Upgrade, then restore it.")


def _snapshot(source: sqlite3.Connection, path: Path) -> None:
    with closing(sqlite3.connect(path)) as target:
        source.backup(target)
        target.execute("PRAGMA journal_mode=DELETE")  # one file, with no log beside it


@contextmanager
def _archive(path: Path) -> Iterator[None]:
    archive = connections["archive"]
    archive.close()
    archive.settings_dict["NAME"] = path
    try:
        call_command("migrate", database="archive", verbosity=0)
        yield
    finally:
        archive.close()


def _copy(source: str, target: str) -> None:
    for model in TABLES:
        rows = model._default_manager.using(source).order_by("pk").iterator(500)
        while batch := list(islice(rows, 500)):
            model._default_manager.using(target).bulk_create(batch)
