"""Every address and action that the site has, found from the site itself."""

from urllib.parse import urlencode

from django.test import RequestFactory
from django.urls import resolve

from sheets.site.urls import urlpatterns
from sheets.web.pages import Page

PATTERNS = [each for group in urlpatterns for each in getattr(group, "url_patterns", [group])]


def actions_at(url, person):
    match = resolve(url)
    kind = getattr(match.func, "view_class", None)
    if kind is None or not issubclass(kind, Page) or "post" not in kind.http_method_names:
        return {}
    request = RequestFactory().get(url)
    request.user = person.user
    page = kind()
    page.setup(request, **match.kwargs)
    page.access = page.open()
    return page.offered


def plainest(action):
    """With arguments of the right types, which mean nothing."""
    by_type = {"boolean": 0, "string": "basic"}
    args = {}
    for name, field in action.Args.model_fields.items():
        if field.is_required():
            bounds = action.Args.bounds(name)
            plain = by_type.get(bounds.type, max(0, bounds.least or 0))
            args[name] = bounds.words[0] if bounds.words else plain
    return f"{action.slug}?{urlencode(args)}&confirmed=1"
