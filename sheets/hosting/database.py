"""Whether the database is there, and whole."""

import logging
import sqlite3
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.db import DatabaseError, connection, connections
from django.db import Error as DatabaseFault
from django.db.migrations.executor import MigrationExecutor

from rules.core.refusal import Refusal
from sheets import paths
from sheets.hosting import scratch
from sheets.models import User

DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
REST_FACTOR = 100  # so that a monitor's checks take at most a hundredth of a core
AFTER_A_FAULT = 2  # seconds

logger = logging.getLogger(__name__)
_writing = threading.Lock()


def file() -> Path | None:
    """None on PostgreSQL, which looks after its own files."""
    name = connection.settings_dict["NAME"]
    on_disk = connection.vendor == "sqlite" and not connection.is_in_memory_db()  # type: ignore[attr-defined]
    return Path(name) if on_disk else None


def in_use() -> bool:
    return User._meta.db_table in connection.introspection.table_names()


def _marker(path: Path) -> Path:
    return path.with_name(f"{path.name}.in-use")


def mark_in_use() -> None:
    """SQLite takes an emptied file for a new database. This is how we tell the two apart."""
    if path := file():
        path.chmod(0o600)
        _marker(path).touch()


def unmark_if_moved() -> None:
    """Moving the file away is how a host starts afresh. Call this before anything opens it."""
    if (path := file()) and not path.exists():
        _marker(path).unlink(missing_ok=True)


def read_only(path: Path) -> closing[sqlite3.Connection]:
    return closing(sqlite3.connect(f"{path.resolve().as_uri()}?mode=ro", uri=True))


def damage_in(path: Path) -> str:
    """What is wrong with a SQLite file, if anything is."""
    if not path.stat().st_size:
        return "it is empty"
    try:
        with read_only(path) as reader:
            if reader.execute("PRAGMA integrity_check(1)").fetchone() != ("ok",):
                return "parts of it cannot be read"
            tables = reader.execute("SELECT name FROM sqlite_master").fetchone()
    except (sqlite3.DatabaseError, UnicodeDecodeError) as error:
        # A lock or a missing permission says nothing of what the file holds. A garbled header gives
        # SQLite's plain error, and garbled text gives Python's, which has no code.
        plain = getattr(error, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR
        if not (plain or shows_damage(error)):
            raise
        return "it is cut short, or parts of it are overwritten"
    return "it is empty" if not tables and _marker(path).exists() else ""


def damage() -> str:
    path = file()
    return damage_in(path) if path and path.exists() else ""


def recent_damage() -> str:
    """`damage` reads the whole file, so its answer is kept for longer the larger that is."""
    found: str | None = cache.get("damage")
    if found is None:
        started = time.thread_time()
        found = damage()
        cache.set("damage", found, (time.thread_time() - started) * REST_FACTOR)
    return found


def forget_last_check() -> None:
    """For when a query has met damage, so that an earlier all-clear no longer stands."""
    cache.delete("damage")


def shows_damage(error: BaseException | None) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in DAMAGE


def advice(found: str) -> str:
    in_checkout = (paths.PACKAGE.parent / "manage.py").exists()
    command = f"{sys.executable} manage.py" if in_checkout else "rollwright"
    kept = sorted(
        settings.DATA_DIR.glob("backups/*.sqlite3"), key=lambda path: path.stat().st_mtime
    )
    latest = f" The latest in the data directory is {kept[-1]}" if kept else ""
    return (
        f"The database {file()} is damaged: {found}. With the site stopped, run `{command} restore "
        f"FILE` on a backup, which keeps the damaged file; or move that away to start afresh.{latest}"
    )


def require_whole() -> None:
    if found := damage():
        raise Refusal(advice(found))


def require_site() -> None:
    require_whole()
    if not in_use():
        raise Refusal("No site has run on this database yet.")


def require_migrated() -> None:
    executor = MigrationExecutor(connection)
    if executor.migration_plan(executor.loader.graph.leaf_nodes()):
        raise Refusal(
            "The database is from an older Rollwright. Use that release for this, or upgrade the "
            "database first by starting the site."
        )


def set_aside(target: Path) -> None:
    """Move the file and its write-ahead log away, so that a new one can take its place."""
    path = file()
    assert path
    if scratch.in_use(settings.DATA_DIR, "serve"):
        # The server would go on writing to the file that it has open.
        raise Refusal(
            "The database is damaged, and the site is running on it. Stop the site, then restore."
        )
    connection.close()
    for ending in ("-wal", "-shm", ""):
        if (part := Path(f"{path}{ending}")).exists():
            part.rename(f"{target}{ending}")
    unmark_if_moved()


def tidy_up() -> None:
    """The last connection to close folds the write-ahead log into the file, and removes it."""
    if file():
        with suppress(DatabaseError):
            in_use()
        connection.close()


@contextmanager
def surviving(work: str) -> Iterator[None]:
    """Around one round of a server's own thread, which must outlast any fault."""
    try:
        yield
    except Exception as error:
        if not isinstance(error, DatabaseFault):  # which pages and /health report already
            logger.exception("%s failed", work)
        connections.close_all()
        time.sleep(AFTER_A_FAULT)


@contextmanager
def queue_to_write() -> Iterator[None]:
    """SQLite's writers sleep and try again, so in a crowd the unlucky would never get their turn."""
    seconds = connection.settings_dict["OPTIONS"].get("timeout")
    is_first = connection.vendor == "sqlite" and _writing.acquire(timeout=seconds)
    try:
        yield
    finally:
        if is_first:
            _writing.release()
