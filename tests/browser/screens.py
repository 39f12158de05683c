"""A browser, driven by the words that its user sees."""

import io
import json
import time
from functools import cached_property

from playwright.sync_api import expect
from pypdf import PdfReader

from rules import files

PHONE = {"width": 360, "height": 640}
LAPTOP = {"width": 1280, "height": 800}
GAMES = {"Basic RPG System": "Basic RPG System: a mix of looks", "Basic Sci-Fi": "Basic Sci-Fi"}


class Screen:
    def __init__(self, page, touch=False):
        self.page, self.touch, self.errors = page, touch, []
        page.on(
            "console", lambda message: message.type == "error" and self.errors.append(message.text)
        )
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("dialog", lambda dialog: dialog.accept())

    @cached_property
    def tools(self):
        return self.page.context.new_cdp_session(self.page)

    def go(self, url):
        self.page.goto(url)
        return self

    def slow_down(self, milliseconds):
        link = {"latency": milliseconds, "downloadThroughput": -1, "uploadThroughput": -1}
        self.tools.send("Network.enable")
        self.tools.send("Network.emulateNetworkConditions", link | {"offline": False})
        return self

    def set_text_size(self, pixels):
        """As the browser's settings do, where 16 is usual."""
        self.tools.send("Page.setFontSizes", {"fontSizes": {"standard": pixels}})
        return self

    def tap(self, locator):
        (locator.tap if self.touch else locator.click)()

    def tap_again_and_again(self, locator, times, apart):
        """On one spot, whatever comes to be there. Each touch is dated, so load changes nothing."""
        locator.evaluate("element => element.scrollIntoView({block: 'center'})")
        self.wait_until_still()  # a button that news has just brought takes no tap
        box = locator.bounding_box()
        spot = {"x": box["x"] + box["width"] / 2, "y": box["y"] + box["height"] / 2}
        first = time.time()
        for moment in (first + number * apart / 1000 for number in range(times)):
            self.page.wait_for_timeout(max(0, moment - time.time()) * 1000)
            for kind, points in (("touchStart", [spot]), ("touchEnd", [])):
                touch = {"type": kind, "touchPoints": points, "timestamp": moment}
                self.tools.send("Input.dispatchTouchEvent", touch)
        self.page.wait_for_function(
            "until => JSON.parse(sessionStorage.getItem(LAST_TAP))?.at > until",
            arg=moment * 1000 - 60,
        )
        self.settle()

    def settle(self):
        """Until nothing is in flight. The next tap is a new one, however soon it comes."""
        self.page.wait_for_load_state()
        self.page.wait_for_function("() => !pending.size")
        self.page.evaluate("sessionStorage.removeItem(LAST_TAP)")
        assert self.fits(), self.page.url

    def wait_until_still(self):
        # One that has finished inside something folded stays in the list.
        still = "() => document.getAnimations().every(each => each.playState == 'finished')"
        self.page.wait_for_function(still)

    def fits(self):
        # Not against `innerWidth`, which on a phone grows with the page.
        width = self.page.evaluate("document.documentElement.scrollWidth")
        return width <= self.page.viewport_size["width"]

    def press(self, name, within="main", leaves=False):
        button = self.page.locator(within).get_by_role("button", name=name).first
        if leaves:
            with self.page.expect_event("load"):
                self.tap(button)
        else:
            self.tap(button)
        self.settle()

    def confirm(self, name, within="main", leaves=False):
        self.press(name, within)
        self.press("Yes, go on", "#question", leaves)

    def follow(self, name, within="body"):
        with self.page.expect_event("load"):
            self.tap(self.page.locator(within).get_by_role("link", name=name).first)
        self.settle()

    def visit(self, place):
        """By the tabs, where a phone keeps some of them under More."""
        if not self.page.locator(".tabs").get_by_role("link", name=place).count():
            self.tap(self.page.locator("#menu summary"))
        self.follow(place, ".subject .tabs")

    def step(self, title):
        if not self.page.locator(".steps").count():
            self.visit("Build")
        self.follow(title, ".steps")

    def start(self, look="Fantasy", choice="Start from a blank sheet"):
        self.go("/").follow(look, ".looks")
        self.press(choice, leaves=True)
        return self

    def field(self, label, within="main"):
        return self.page.locator(within).get_by_label(label, exact=True).first

    def type(self, label, text, within="main"):
        self.field(label, within).fill(text)
        self.field(label, within).blur()
        self.settle()

    def choose(self, label, option, within="main"):
        self.field(label, within).select_option(label=option)
        self.settle()

    def unfold(self, summary):
        box = self.page.locator("details", has=self.page.locator("summary", has_text=summary)).first
        if box.get_attribute("open") is None:
            self.tap(box.locator("summary").first)

    def tick(self, name, within="main"):
        """A tick or a round button, by the start of its label."""
        self.tap(self.page.locator(within).get_by_label(name).first)
        self.settle()

    def enlist(self, what, seen_as="Name only", **typed):
        """New NPCs, from the GM's table."""
        if not self.page.locator("#enlist").count():
            self.press("Add", "#toolbar")
        self.choose("Who or what", what)
        self.choose("Players see", seen_as)
        for label, text in typed.items():
            self.type(label.replace("_", " "), text, "#enlist")
        self.press("Add new NPCs")

    def roll(self, what, **dice):
        """With real dice, if any are given. A new turn drops them, which would leave it to luck."""
        if dice:
            self.unfold_circumstances()
        for name, text in dice.items():
            self.page.locator(f"[name=roll-{name}]").fill(text)
        with self.page.expect_request(
            lambda request: "do=roll" in (request.post_data or "")
        ) as tap:
            self.press(what, "#roll")
        assert {name: tap.value.post_data_json[f"roll-{name}"] for name in dice} == dice

    def unfold_circumstances(self):
        if self.page.locator("#circumstances").get_attribute("open") is None:
            self.tap(self.page.locator("#circumstances summary"))

    def sees(self, text, within="main"):
        expect(self.page.locator(within).first).to_contain_text(text)

    def download(self, name):
        with self.page.expect_download() as download:
            self.tap(self.page.get_by_role("link", name=name))
        self.settle()
        return download.value.path().read_bytes()

    def pdf(self, name="Download PDF"):
        return PdfReader(io.BytesIO(self.download(name)))

    def printed(self):
        return " ".join(" ".join(page.extract_text() for page in self.pdf().pages).split())

    def import_sheet(self, document):
        self.go("/sheets/")
        content = json.dumps(files.export(document)).encode()
        self.field("Files").set_input_files(
            {"name": "sheet.json", "mimeType": "application/json", "buffer": content}
        )
        self.press("Import")
        self.follow(document.name, "#imported")

    def found(self, game):
        self.go("/campaigns/")
        self.type("Campaign’s name", "Low Marrow")
        self.choose("Game and look", GAMES[game])
        self.type("Your name", "Morgan")
        self.press("Start the campaign", leaves=True)
        return self.page.locator("#invitation").input_value()

    def join(self, invitation, name, document=None):
        if document:
            self.import_sheet(document)
        self.go(invitation).type("Your name", name)
        self.press("Join the table", leaves=True)
        if document:
            self.press(f"Bring {document.name}")
        return self
