from argparse import ArgumentParser
from pathlib import Path

from django.core.management import BaseCommand, CommandError

from sheets.exchange import backups
from sheets.hosting import database


class Command(BaseCommand):
    help = "Write everything to one file. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument(
            "file", nargs="?", type=Path, help="by default, a new file in the data directory"
        )

    def handle(self, *, file: Path | None, **options: object) -> None:
        database.require_site()
        if file and file.exists():
            raise CommandError(f"{file} exists already. Choose a new name.")
        try:
            self.stdout.write(str(backups.back_up(file or backups.kept_path("backup"))))
        except OSError as error:
            raise CommandError(f"Cannot write {file or 'the backup'}: {error.strerror}.") from None
