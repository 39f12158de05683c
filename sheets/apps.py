from typing import Any

from django.apps import AppConfig
from django.db.models.signals import pre_migrate


class SheetsConfig(AppConfig):
    name = "sheets"

    def ready(self) -> None:
        pre_migrate.connect(back_up_first, sender=self)


def back_up_first(using: str, plan: list[Any], **_: Any) -> None:
    from sheets.services import backups

    if using == "default" and plan and (copy := backups.before_migration()):
        print(f"Kept the database as it was in {copy}")
