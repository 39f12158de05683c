"""A backup is a SQLite database, whichever kind the site runs on, so migrations upgrade it too."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from django.apps import apps
from django.conf import settings
from django.core.management import call_command
from django.core.management.color import no_style
from django.db import connection, connections, transaction
from django.db.migrations.loader import MigrationLoader
from django.db.models import F, Max, Model
from django.utils import timezone

from rules.core.refusal import Refusal
from sheets.accounts import sign_ins
from sheets.hosting import bulk, database, scratch
from sheets.models import Campaign, Sheet

# Migrations fill the first two afresh, and the third only counts wrong passwords.
NOT_BACKED_UP = ("auth", "contenttypes", "axes")


def models() -> list[type[Model]]:
    """In any order: both databases check foreign keys only when a transaction ends."""
    every = apps.get_models(include_auto_created=True)
    stored = (model for model in every if model._meta.managed and not model._meta.proxy)
    return [model for model in stored if model._meta.app_label not in NOT_BACKED_UP]


def kept_path(occasion: str, within: str = "backups") -> Path:
    folder: Path = settings.DATA_DIR / within
    folder.mkdir(mode=0o700, exist_ok=True)
    return folder / f"{occasion}-{timezone.now():%Y%m%d-%H%M%S-%f}.sqlite3"


def before_migration() -> Path | None:
    database.require_whole()
    if not database.file() or not database.in_use():
        return None
    return back_up(kept_path("before-migration"))


def back_up(path: Path) -> Path:
    """One consistent moment of a site that may be running. It appears checked, or not at all."""
    with scratch.folder(path.parent, "backup") as folder:
        draft = folder / "draft"
        draft.touch(mode=0o600)
        if live := database.file():
            _snapshot(live, draft)
        else:
            database.require_migrated()
            with _archive(draft), _one_moment(), transaction.atomic("archive"):
                _copy("default", "archive")
        if found := database.damage_in(draft):
            raise Refusal(f"The backup came out damaged, and was not kept: {found}.")
        return draft.replace(path)


def restore(path: Path) -> Path | None:
    """Replace everything in one transaction. Returns where what was there is kept, if any was."""
    with scratch.folder(settings.DATA_DIR, "restore") as folder:
        _check(path)
        _snapshot(path, copy := folder / "copy")
        with _archive(copy):
            pass  # its migrations run now, while nothing has been touched and nobody waits
        kept = None
        if database.damage():
            database.set_aside(kept := kept_path("damaged", within="damaged"))
        was_in_use = database.in_use()
        call_command("migrate", verbosity=0)
        with transaction.atomic():
            _stop_other_writers()
            if was_in_use:
                kept = back_up(kept_path("before-restore"))
            with _archive(copy), sign_ins.carried_over():
                _replace_rows()
    return kept


def _stop_other_writers() -> None:
    if connection.vendor == "postgresql":  # on SQLite, beginning the transaction has done it
        tables = ", ".join(model._meta.db_table for model in models())
        connection.cursor().execute(f"LOCK TABLE {tables} IN EXCLUSIVE MODE")


def _replace_rows() -> None:
    lockable = (Campaign, Sheet)
    versions = [each.objects.aggregate(top=Max("version"))["top"] or 0 for each in lockable]
    for model in models():
        connection.cursor().execute(f"DELETE FROM {model._meta.db_table}")
    _copy("archive", "default")
    for statement in connection.ops.sequence_reset_sql(no_style(), models()):
        connection.cursor().execute(statement)
    # Past every version that a page or a request in flight has seen.
    for each, top in zip(lockable, versions, strict=True):
        each._default_manager.update(version=F("version") + top + 1)


def _check(path: Path) -> None:
    if not path.is_file():
        raise Refusal(f"{path}: There is no such file.")
    try:
        with database.read_only(path) as source:
            query = "SELECT app, name FROM django_migrations WHERE app = 'sheets'"
            applied = set(source.execute(query))
    except (sqlite3.Error, UnicodeDecodeError):
        applied = set()
    if not applied or database.damage_in(path):
        raise Refusal(f"{path}: This is not a Rollwright backup, or it is damaged.")
    if applied - MigrationLoader(None).disk_migrations.keys():
        raise Refusal(f"{path}: This backup is from a newer Rollwright. Upgrade, then restore it.")


def _snapshot(source: Path, path: Path) -> None:
    """A copy in one file, without the record of wrong passwords or what was left in free pages."""
    with database.read_only(source) as reader, closing(sqlite3.connect(path)) as copy:
        reader.backup(copy)
        tables = copy.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall()
        emptying = "".join(
            f"DELETE FROM {model._meta.db_table};"
            for model in apps.get_app_config("axes").get_models()
            if (model._meta.db_table,) in tables
        )
        copy.executescript(f"PRAGMA journal_mode=DELETE; PRAGMA fullfsync=ON; {emptying} VACUUM;")


@contextmanager
def _one_moment() -> Iterator[None]:
    if connection.in_atomic_block:  # a restore, which has stopped the other writers
        yield
        return
    with transaction.atomic(), connection.cursor() as cursor:
        cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
        yield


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
    for model in models():
        rows = model._base_manager.using(source).order_by("pk").iterator(500)
        for batch in bulk.batches(rows, 500):
            model._base_manager.using(target).bulk_create(batch)
