from django.urls import include, path, register_converter
from django.urls.converters import SlugConverter

from sheets.art.views import drawing
from sheets.live.views import news
from sheets.site import errors, views


class KeyConverter(SlugConverter):
    """An id, or the secret of a link."""

    regex = "[a-z0-9]{1,40}"


register_converter(KeyConverter, "key")

urlpatterns = [
    path("", include("sheets.campaigns.urls")),
    path("", include("sheets.play.urls")),
    path("", include("sheets.things.urls")),
    path("", include("sheets.prep.urls")),
    path("", include("sheets.journal.urls")),
    path("", include("sheets.bestiary.urls")),
    path("", include("sheets.builder.urls")),
    path("", include("sheets.approvals.urls")),
    path("", include("sheets.library.urls")),
    path("", include("sheets.printing.urls")),
    path("", include("sheets.exchange.urls")),
    path("", include("sheets.accounts.urls")),
    path("", include("sheets.reference.urls")),
    path("", include("sheets.offline.urls")),
    path("", include("sheets.updates.urls")),
    path("", include("sheets.room.urls")),
    path("", include("sheets.discord.urls")),
    path("live/<ticket>", news, name="live"),
    path("art/<slug:name>.svg", drawing, name="art"),
    path("manifest.webmanifest", views.manifest, name="manifest"),
    path("robots.txt", views.robots, name="robots"),
    path("health", views.health, name="health"),
]

handler400 = errors.bad_request
handler403 = errors.forbidden
handler404 = errors.not_found
handler500 = errors.broken
