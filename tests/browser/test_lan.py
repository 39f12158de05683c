"""The README's way to seat a table: the real `serve --lan`, and phones at the printed address."""

import re
from contextlib import closing

import pytest
from playwright.sync_api import expect

from tests import codes
from tests.browser.screens import LAPTOP, PHONE, Screen
from tests.networks import NEXT_WEEK, VIRTUAL, WIFI, Loopback, Namespaces, can_make_namespaces

needs_namespaces = pytest.mark.skipif(
    not can_make_namespaces(), reason="this machine cannot make a network namespace"
)


class Room:
    def __init__(self, network, browser_type):
        self.network, self.site = network, network.site
        self.browser_type, self.browsers = browser_type, {}

    def _screen(self, where, **options):
        if where not in self.browsers:
            self.browsers[where] = self.network.launch(self.browser_type, where)
        return Screen(
            self.browsers[where].new_context(**options).new_page(), "has_touch" in options
        )

    def laptop(self):
        return self._screen("laptop", viewport=LAPTOP, base_url=self.site.url)

    def phone(self):
        phone = self._screen("phone", viewport=PHONE, has_touch=True, is_mobile=True)
        phone.slow_down(150)
        return phone

    def printed_address(self):
        return re.findall(r"On this network: (\S+)", self.site.log.read_text())[-1]

    def close(self):
        for browser in self.browsers.values():
            browser.close()
        self.network.close()


@pytest.fixture(params=[pytest.param(Namespaces, marks=needs_namespaces), Loopback])
def room(request, browser, tmp_path):
    with closing(Room(request.param(tmp_path), browser.browser_type)) as opened:
        yield opened


def faults(screen):
    """Chromium remarks that it ignores this header on plain HTTP."""
    return [error for error in screen.errors if "Cross-Origin-Opener-Policy" not in error]


def invitation_on(gm):
    return codes.scan(gm.page.locator("#invite .qr").screenshot())


def test_a_phone_joins_builds_and_prints_and_is_back_next_week(room):
    room.site.start("--lan")
    gm, ana = room.laptop(), room.phone()
    gm.found("Basic RPG System")
    address, invitation = room.printed_address(), invitation_on(gm)
    assert address == f"http://{WIFI}:{room.site.port}/" and invitation.startswith(
        f"{address}join/"
    )

    ana.go(address).sees("Roll a character")
    ana.join(invitation, "Ana")
    ana.press("Start from a blank sheet", leaves=True)
    ana.press("Roll all")
    sheet = ana.page.url.partition("build/")[0]
    ana.step("Details")
    ana.type("Name", "Wren")
    ana.type("Private notes", "Fears bells")
    assert (
        codes.scan_pdf(ana.download("Download PDF")) == f"{sheet}paper/" and "Wren" in ana.printed()
    )
    assert faults(ana) == faults(gm) == []

    ana.go("about:blank")
    room.site.kill()
    room.network.set_address(NEXT_WEEK)
    room.site.start("--lan")
    gm.page.reload()
    assert NEXT_WEEK in room.printed_address() and NEXT_WEEK in invitation_on(gm)

    ana.go(invitation_on(gm)).press("Ana", "#returning", leaves=True)
    gm.sees(ana.page.locator(".code").inner_text(), "#asked")
    gm.press("Yes, it is Ana")
    ana.page.wait_for_url("**/campaigns/*/")
    ana.follow("Wren")
    ana.step("Details")
    expect(ana.field("Private notes")).to_have_value("Fears bells")
    expect(gm.page.locator("#seats > li")).to_have_count(2)
    assert faults(ana) == []


def test_the_invitation_follows_the_address_and_the_gm_can_choose_another(room):
    room.site.start("--lan")
    gm = room.laptop()
    gm.found("Basic RPG System")
    room.network.set_address(NEXT_WEEK)  # as when a laptop sleeps with the site running
    gm.page.reload()
    room.phone().join(invitation_on(gm), "Ana").sees("Add your character")
    assert NEXT_WEEK in invitation_on(gm)

    gm.unfold("Phones cannot open it?")
    gm.press("docker0")
    gm.page.reload()
    assert invitation_on(gm).startswith(f"http://{VIRTUAL['docker0']}:")


@needs_namespaces
@pytest.mark.parametrize("room", [Namespaces], indirect=True)
def test_a_gm_who_opens_the_phones_address_on_the_laptop_gets_a_sign_in_that_lasts(room):
    room.site.start("--lan")
    assert room.laptop().go(room.printed_address()).page.url == f"{room.site.url}/"
    assert room.phone().go(room.printed_address()).page.url == room.printed_address()
    gm = room.laptop()
    gm.go(gm.found("Basic RPG System")).follow(room.site.url)
    gm.sees("The party")


@needs_namespaces
@pytest.mark.parametrize("room", [Namespaces], indirect=True)
def test_host_alone_serves_that_address(room):
    room.site.host = WIFI
    room.site.start("--host", WIFI)
    invitation = room.laptop().found("Basic Sci-Fi")
    assert invitation.startswith(room.printed_address())
    room.phone().join(invitation, "Dee").sees("Add your character")
