"""Which pages a user's browser keeps. Each one's address changes whenever the page does."""

import hashlib
from collections.abc import Sequence

from django.conf import settings
from django.templatetags.static import static
from django.urls import reverse

from rules.core.fields import Json
from rules.games import GAMES
from sheets import paths
from sheets.models import Sheet, User
from sheets.printing import pocket

MOST_KEPT = 30  # sheets, the latest changed


def cache_name(user: User | None) -> str:
    """Empty in development, where static files change under the same names."""
    return f"rollwright-{user.pk}" if user and not settings.DEBUG else ""


def kept_sheets(user: User | None) -> list[Sheet]:
    if user is None:
        return []
    return list(user.sheets.in_folder().select_related("campaign", "seat")[:MOST_KEPT])


def index(user: User | None) -> Json:
    """`pages` gives the copy to show for any address that starts with each key, if there is one."""
    sheets = kept_sheets(user)
    pages = {
        reverse("sheet", args=[sheet.pk]): _address("offline-sheet", [sheet.pk], _state(sheet))
        for sheet in sheets
    }
    pages["/"] = _address("offline", [], list(pages.values()))
    pages["/room/"] = ""  # the whole room would see the list
    for slug in GAMES:
        pages[reverse("rules", args=[slug])] = _address("offline-rules", [slug])
    looks = {sheet.document.look for sheet in sheets} | {game.usual_look for game in GAMES.values()}
    assets = {"icons/icon.svg", "js/times.js", *(f"css/{name}.css" for name in pocket.STYLESHEETS)}
    assets |= {font for look in looks for font in pocket.fonts(look)}
    return {"cache": cache_name(user), "pages": pages, "assets": sorted(map(static, assets))}


def _state(sheet: Sheet) -> object:
    """Between them, these change with all that its page is drawn from."""
    table = sheet.campaign and (sheet.campaign.name, sheet.campaign.table_data, str(sheet.seat))
    return sheet.updated, sheet.revision, sheet.approvals_data, sheet.role, table


def _address(name: str, args: Sequence[str], state: object = None) -> str:
    tag = hashlib.sha256(repr((paths.release(), state)).encode()).hexdigest()[:12]
    return f"{reverse(name, args=args)}?{tag}"
