"""Firefox or WebKit, driven by the words that its user sees, as `tests/browser` drives Chromium."""

import time
from pathlib import Path

import pytest
from pypdf import PdfReader

FINDING = Path(__file__).with_name("finding.js").read_text()
FIELDS = "input, textarea"
# Seconds. The site takes a tap that comes any sooner for the second of a pair.
BETWEEN_TAPS = 0.5


class Screen:
    def __init__(self, browser):
        self.browser = browser

    def ask(self, expression, *arguments):
        return self.browser.run(f"{FINDING}\nreturn {expression};", *arguments)

    def wait(self, condition, wanted):
        deadline = time.monotonic() + 30
        while not (result := condition()):
            if time.monotonic() > deadline:
                pytest.fail(f"No {wanted} in:\n{self.ask('document.body.innerText')}")
            time.sleep(0.05)
        return result

    def opened_at(self):
        """Tells one loading of a page from another. None until it has loaded."""
        return self.ask("window.loadedAt")

    def check(self):
        """After every step. With no watcher on the page, the errors would be None."""
        errors = self.ask("sessionStorage.getItem('scriptErrors')")
        assert errors == "", f"script errors: {errors}"
        page, window = self.ask("[document.documentElement.scrollWidth, innerWidth]")
        assert page <= window, f"{self.ask('location.href')} scrolls sideways"

    def go(self, url):
        self.browser.go(url)
        self.check()

    def sees(self, text, within="main"):
        shown = "tidy(document.querySelector(arguments[0])?.innerText ?? '').toLowerCase()"
        self.wait(lambda: text.lower() in self.ask(shown, within), f"“{text}” at {within}")
        self.check()

    def tap(self, kind, name, within="main", times=1, leaves=False):
        """With a mouse, as WebKitGTK's driver has no touch."""
        time.sleep(BETWEEN_TAPS)
        page = self.wait(self.opened_at, "loaded page")
        spot = self.wait(
            lambda: self.ask("spotOn(find(...arguments))", kind, name, within),
            f"“{name}” to tap",
        )
        click = [{"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0}]
        again = [{"type": "pause", "duration": 150}, *click]
        steps = [{"type": "pointerMove", "duration": 0, **spot}, *click, *again * (times - 1)]
        self.browser.perform({"type": "pointer", "id": "mouse", "actions": steps})
        if leaves:
            self.wait(lambda: self.opened_at() not in (None, page), f"page after “{name}”")
        self.wait(lambda: self.ask("!document.querySelector('[aria-busy=true]')"), "answer")
        self.check()

    def press(self, name, within="main", **how):
        self.tap("button", name, within, **how)

    def follow(self, name, within="main"):
        self.tap("a", name, within, leaves=True)

    def visit(self, place):
        """By the tabs, where a phone keeps some of them under More."""
        if not self.ask("find('a', arguments[0], '.subject .tabs')", place):
            self.tap("summary", "More", ".subject .tabs")
        self.follow(place, ".subject .tabs")

    def type(self, label, text, within="main"):
        """Key by key, into an empty field, which it then leaves."""
        self.tap(FIELDS, label, within)
        tab = "\ue004"
        keys = [{"type": way, "value": key} for key in text + tab for way in ("keyDown", "keyUp")]
        self.browser.perform({"type": "key", "id": "keyboard", "actions": keys})

    def choose(self, label, option):
        menu = self.wait(lambda: self.ask("find('select', arguments[0], 'main')", label), label)
        named = "[...arguments[0].options].find((each) => each.text == arguments[1])"
        self.ask(named, menu, option).click()
        self.check()

    def pdf(self):
        """The file that the browser saves."""
        self.tap("a", "Download PDF")

        def saved():
            files = self.browser.folder.glob("*.pdf")
            return [file for file in files if file.read_bytes().rstrip().endswith(b"%%EOF")]

        (file,) = self.wait(saved, "saved PDF")
        self.check()
        return PdfReader(file)

    def found(self, site):
        self.go(f"{site.url}/campaigns/")
        self.type("Campaign’s name", "Low Marrow")
        self.choose("Game and look", "Basic RPG System: a mix of looks")
        self.type("Your name", "Morgan")
        self.press("Start the campaign", leaves=True)
        return self.ask("document.getElementById('invitation').value")

    def join(self, invitation, name):
        self.go(invitation)
        self.type("Your name", name)
        self.press("Join the table", leaves=True)
