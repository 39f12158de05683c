from argparse import ArgumentParser

from django.core.management import BaseCommand, call_command
from django.db import transaction

from sheets.hosting import database
from sheets.management import samples
from sheets.management.links import add_address, sign_in_link


class Command(BaseCommand):
    help = "Add a sample campaign for each game, and print a sign-in link for each seat."

    def add_arguments(self, parser: ArgumentParser) -> None:
        add_address(parser)

    def handle(self, *, url: str, **options: object) -> None:
        database.require_whole()
        call_command("migrate", verbosity=0)
        with transaction.atomic():
            campaigns = [samples.stage(sample) for sample in samples.SAMPLES]
        for campaign in campaigns:
            for seat in campaign.seats.order_by("id"):
                assert seat.user
                role = "GM" if seat.gm else "player"
                self.stdout.write(
                    f"{role:6}  {seat.name:6}  {campaign.name:24}  {sign_in_link(url, seat.user)}"
                )
