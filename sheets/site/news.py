"""What comes to a person on whichever page they are. Each part is read only if it is drawn."""

from functools import cached_property

from django.db.models import QuerySet
from django.http import HttpRequest

from sheets import access
from sheets.accounts import guests
from sheets.campaigns import seat_requests
from sheets.models import Notice, Seat, User
from sheets.models.statements import compiled
from sheets.offline import copies
from sheets.play.prompts import Prompts
from sheets.web.pages import Page

NOTICES_SHOWN = 5


@compiled
def _notices_for(user: int) -> QuerySet[Notice]:
    return Notice.objects.filter(user=user).order_by("id")[:NOTICES_SHOWN]


class News:
    def __init__(self, request: HttpRequest) -> None:
        self.request = request
        self._prompts: Prompts | None = None

    @cached_property
    def moved_to(self) -> User | None:
        return access.moved_to(self.request)

    @cached_property
    def notices(self) -> list[Notice]:
        user = access.user_of(self.request)
        return _notices_for(user.pk) if user else []

    @property
    def has_guest_work(self) -> bool:
        return bool(guests.set_aside(self.request))

    @property
    def should_keep_link(self) -> bool:
        user = access.user_of(self.request)
        return user is not None and user.is_guest and not user.recovery_kept

    @property
    def offline_cache(self) -> str:
        return copies.cache_name(access.user_of(self.request))

    def seat_requests(self, reader: Seat | None) -> list[seat_requests.Question]:
        return seat_requests.questions_for(reader) if reader else []

    def prompts(self, page: Page[access.Access]) -> Prompts:
        self._prompts = self._prompts or Prompts(page.access, page.query)
        return self._prompts


def news(request: HttpRequest) -> dict[str, News]:
    return {"news": News(request)}
