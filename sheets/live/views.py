from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from sheets.live.tickets import Ticket
from sheets.models import Campaign


@require_safe
def news(request: HttpRequest, ticket: str) -> HttpResponse:
    """For `make dev`, whose server cannot hold a request. `Holding` answers in the real one."""
    seen = Ticket.parse(ticket)
    is_current = seen and Campaign.versions([seen.campaign]) == {seen.campaign: seen.version}
    return HttpResponse(status=204 if is_current else 200)
