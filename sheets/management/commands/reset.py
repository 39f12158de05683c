from argparse import ArgumentParser
from typing import Any

from axes.utils import reset
from django.core.management import BaseCommand, CommandError

from sheets.management.links import add_address, sign_in_link
from sheets.models import User
from sheets.models.base import new_token


class Command(BaseCommand):
    help = "Replace a user's recovery link and print it. With it they can choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("username")
        add_address(parser)

    def handle(self, *, username: str, url: str, **options: Any) -> None:
        user = User.objects.filter(
            username=User.normalize_username(username).strip().lower()
        ).first()
        if user is None:
            raise CommandError(f"There is no user named {username}.")
        user.recovery = new_token()
        user.save(update_fields=["recovery"])
        reset(username=user.username)
        self.stdout.write(sign_in_link(url, user))
