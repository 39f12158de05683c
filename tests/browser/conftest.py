import pytest
from playwright.sync_api import expect, sync_playwright

from tests import chromium
from tests.browser.screens import PHONE, Screen
from tests.running import Site

expect.set_options(timeout=15_000)


@pytest.fixture(scope="module")
def served(tmp_path_factory):
    with Site(tmp_path_factory.mktemp("site") / "data") as site:
        yield site.start()


@pytest.fixture(scope="module")
def browser():
    # Not for the whole run: Django refuses database calls while Playwright's loop is running.
    with sync_playwright() as playwright:
        yield chromium.launch(playwright)


@pytest.fixture
def screen(browser, served):
    """Opens separate browsers. Any console error in one of them fails the test."""
    opened = []

    def open_screen(viewport=PHONE, **options):
        # A service worker's requests are not slowed or routed with its page's.
        options.setdefault("service_workers", "block")
        context = browser.new_context(base_url=served.url, viewport=viewport, **options)
        opened.append(Screen(context.new_page(), options.get("has_touch", False)))
        return opened[-1]

    yield open_screen
    for each in opened:
        each.page.context.close()
    assert [error for each in opened for error in each.errors] == []


@pytest.fixture(params=[0, 150, 700])
def delay(request):
    """Milliseconds that each request takes to be answered."""
    return request.param


@pytest.fixture
def phone(screen):
    return screen(has_touch=True, is_mobile=True)
