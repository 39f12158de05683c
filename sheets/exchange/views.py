from collections.abc import Callable, Iterable
from functools import wraps
from itertools import chain

from django.http import (
    FileResponse,
    Http404,
    HttpRequest,
    HttpResponse,
    HttpResponseBase,
    JsonResponse,
)
from django.views.decorators.http import require_safe

from rules import files
from rules.core.refusal import Refusal
from sheets import access
from sheets.exchange import exports, zips
from sheets.hosting.queues import AtOnce
from sheets.printing.files import file_name
from sheets.web.downloads import attachment, large_attachment
from sheets.web.problems import Problem

View = Callable[..., HttpResponseBase]

MOST_EXPORTS = 2  # at once

exporting = AtOnce(Refusal, "Other exports are under way. Try again in a minute.")


def _export(view: View) -> View:
    @require_safe
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: str) -> HttpResponseBase:
        try:
            return view(request, **arguments)
        except Refusal as refusal:
            return Problem(503, "Not exported", str(refusal)).response(request)

    return guarded


@_export
def campaign_file(request: HttpRequest, pk: str) -> HttpResponseBase:
    """One JSON file, or a zip of several if it is large."""
    table = access.campaign(request, pk)
    table.require("is_gm")
    name = file_name(table.campaign.name, "campaign.json")
    parts = exports.campaign_files(table.seat, name)
    first, second = next(parts), next(parts, None)
    if second is None:
        return attachment(first.text, name)
    return _zip([chain([first, second], parts)], name.removesuffix(".json"))


@_export
def everything(request: HttpRequest) -> HttpResponseBase:
    user = access.user_of(request)
    if user is None:
        raise Http404
    return _zip(exports.everything(user), "rollwright")


def _zip(groups: Iterable[Iterable[zips.Member]], stem: str) -> FileResponse:
    with exporting.place(MOST_EXPORTS):
        packed = zips.pack(groups, stem)
    return large_attachment(packed, f"{stem}.zip")


@require_safe
def schema(request: HttpRequest) -> HttpResponse:
    return JsonResponse(files.schema(), json_dumps_params={"indent": 2})
