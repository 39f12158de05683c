from argparse import ArgumentParser

from django.core.management import BaseCommand, CommandError

from sheets.accounts import passwords
from sheets.hosting import database
from sheets.management.links import add_address, sign_in_link
from sheets.models import Seat, User
from sheets.models.base import new_token


class Command(BaseCommand):
    help = "Replace a user's recovery link and print it. With it they can choose a new password."

    def add_arguments(self, parser: ArgumentParser) -> None:
        whom = parser.add_mutually_exclusive_group(required=True)
        whom.add_argument("username", nargs="?")
        whom.add_argument("--campaign", help="for the first GM of the campaign of this name or id")
        add_address(parser)

    def handle(self, *, username: str | None, campaign: str, url: str, **options: object) -> None:
        database.require_site()
        database.require_migrated()
        user = first_gm(campaign) if username is None else named(username)
        user.recovery = new_token()
        user.save(update_fields=["recovery"])
        passwords.forgive(user)
        self.stdout.write(sign_in_link(url, user))


def named(username: str) -> User:
    user = User.objects.filter(username=User.normalize_username(username).strip().lower()).first()
    if user is None:
        raise CommandError(f"There is no user named {username}.")
    return user


def first_gm(campaign: str) -> User:
    gms = Seat.objects.filter(gm=True).exclude(user=None).select_related("campaign")
    found = {
        seat.campaign_id: seat
        for seat in gms.order_by("-id")
        if campaign.strip().casefold() in (seat.campaign_id, seat.campaign.name.casefold())
    }
    if not found:
        raise CommandError(f"There is no campaign named {campaign}.")
    if len(found) > 1:
        ids = ", ".join(f"{key} (run by {seat})" for key, seat in found.items())
        raise CommandError(f"Several campaigns have that name. Give an id instead: {ids}.")
    (seat,) = found.values()
    assert seat.user
    return seat.user
