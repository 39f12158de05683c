import os
import shutil
from contextlib import ExitStack

import pytest

from tests.cross_browser.drivers import Firefox, WebKit
from tests.cross_browser.screens import Screen


@pytest.fixture
def served(site):
    site.environment["DJANGO_SETTINGS_MODULE"] = "tests.cross_browser.settings"
    return site.start()


@pytest.fixture(params=[Firefox, WebKit])
def screen(request, tmp_path_factory):
    """Opens separate browsers of one kind."""
    kind = request.param
    if missing := [program for program in kind.programs if not shutil.which(program)]:
        give_up = pytest.fail if os.environ.get("REQUIRE_BROWSERS") else pytest.skip
        give_up(f"needs {', '.join(missing)}: see docs/developing.md")

    with ExitStack() as closing:

        def open_screen(size):
            me = Screen(kind(tmp_path_factory.mktemp("browser"), size, closing))
            me.wait(lambda: me.ask("innerWidth") == size["width"], "window of that width")
            return me

        yield open_screen
