from argparse import ArgumentParser
from pathlib import Path

from django.core.management import BaseCommand

from sheets.exchange import backups


class Command(BaseCommand):
    help = "Replace everything with a backup, keeping what was there. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: object) -> None:
        kept = backups.restore(file)
        self.stdout.write(f"Restored {file}." + (f" What it replaced is in {kept}" if kept else ""))
