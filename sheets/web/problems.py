from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from sheets.models import User
from sheets.web.taps import Tap


class Remedy(NamedTuple):
    label: str
    url: str
    tap: Tap


@dataclass
class Problem:
    """A page that says why there is no page."""

    status: int
    title: str
    text: str
    links: Mapping[str, str] = field(default_factory=dict)
    moved_to: User | None = None
    remedy: Remedy | None = None

    @property
    def signing_in_may_help(self) -> bool:
        return self.status in (403, 404) and not self.remedy

    def response(self, request: HttpRequest) -> HttpResponse:
        return render(request, "web/problem.html", {"problem": self}, status=self.status)
