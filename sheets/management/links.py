from argparse import ArgumentParser

from django.conf import settings
from django.urls import reverse

from sheets.models import User


def add_address(parser: ArgumentParser) -> None:
    default = settings.PUBLIC_URL or "http://127.0.0.1:8000"
    parser.add_argument("--url", default=default, help=f"the site's address, by default {default}")


def sign_in_link(url: str, user: User) -> str:
    site = url if "://" in url else f"http://{url}"
    return site.rstrip("/") + reverse("recover", args=[user.recovery])
