from argparse import ArgumentParser
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError, call_command

from rules.refusal import Refusal
from sheets.services import backups


class Command(BaseCommand):
    help = "Replace everything with a backup, keeping what was there. Safe while the site runs."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("file", type=Path)

    def handle(self, *, file: Path, **options: Any) -> None:
        call_command("migrate", verbosity=0)
        try:
            kept = backups.restore(file)
        except Refusal as refusal:
            raise CommandError(f"{file}: {refusal}") from None
        self.stdout.write(f"Restored {file}. What it replaced is in {kept}")
