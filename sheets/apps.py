from importlib import import_module

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate

from sheets import paths


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from sheets.hosting import database

        database.unmark_if_moved()
        register_facts()
        pre_migrate.connect(back_up_first, sender=self)
        post_migrate.connect(mark_in_use, sender=self)


def register_facts() -> None:
    """Every `events.py` is imported, so that whatever a log or history holds can be read."""
    for path in sorted(paths.PACKAGE.rglob("events.py")):
        import_module(".".join(path.relative_to(paths.PACKAGE.parent).with_suffix("").parts))


def back_up_first(using: str, plan: list[object], **_: object) -> None:
    from sheets.exchange import backups

    if using == "default" and plan and (copy := backups.before_migration()):
        print(f"Kept the database as it was in {copy}")


def mark_in_use(using: str, **_: object) -> None:
    from sheets.hosting import database

    if using == "default":
        database.mark_in_use()
