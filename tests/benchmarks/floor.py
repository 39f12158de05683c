"""Bare Django on the same server: what any signed-in page or write must cost."""

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpResponse
from django.template import Context, Engine
from django.urls import path

from sheets.models import Seat, Sheet
from sheets.site import urls

PAGE = Engine().from_string(
    "<!doctype html><title>{{ sheet.pk }}</title><table>{% for row in rows %}"
    "<tr><th>{{ row.name }}</th><td>{{ row.score }}</td><td>{{ row.note }}</td></tr>"
    "{% endfor %}</table>"
)


@login_required
def page(request, pk):
    sheet, seat = Sheet.objects.get(pk=pk), Seat.objects.get(user=request.user)
    rows = [{"name": f"{seat.name} {n}", "score": n, "note": sheet.keywords} for n in range(40)]
    return HttpResponse(PAGE.render(Context({"sheet": sheet, "rows": rows})))


@login_required
def write(request, pk):
    Sheet.objects.filter(pk=pk).update(version=F("version") + 1)
    return HttpResponse("ok")


# The floor's come first, so that it pays for no other address.
urlpatterns = [path("floor/page/<pk>", page), path("floor/write/<pk>", write), *urls.urlpatterns]
