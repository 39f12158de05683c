from typing import Any

from django.apps import AppConfig
from django.db.models.signals import post_migrate, pre_migrate


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        from sheets.services import database

        database.unmark_if_moved()
        pre_migrate.connect(back_up_first, sender=self)
        post_migrate.connect(mark_in_use, sender=self)


def back_up_first(using: str, plan: list[Any], **_: Any) -> None:
    from sheets.services import backups

    if using == "default" and plan and (copy := backups.before_migration()):
        print(f"Kept the database as it was in {copy}")


def mark_in_use(using: str, **_: Any) -> None:
    from sheets.services import database

    if using == "default":
        database.mark_in_use()
