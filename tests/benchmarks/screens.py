"""An open page, which posts all that it holds and says which parts it has, as a browser's does."""

import secrets
from urllib.parse import urlencode

from tests import posting
from tests.web.markup import Markup
from tests.web.parts import Held


class OpenPage:
    def __init__(self, visitor, url):
        self.visitor, self.url, self.held = visitor, url, Held()
        self.catch_up()

    @property
    def headers(self):
        return self.held.headers | {"HX-Current-URL": f"http://{self.visitor.address}{self.url}"}

    def redraw(self):
        """As after news."""
        return self.show(self.visitor.get(self.url, **self.headers))

    def show(self, answer):
        self.url = answer.headers["HX-Replace-Url"] or self.url
        self.page = self.held.fill(answer.text)
        return answer

    def catch_up(self):
        """Redraws it, and reads its fields and buttons for the next tap."""
        self.redraw()
        markup = Markup(self.page)
        self.values = markup.values()
        self.actions = [e.attrs["value"] for e in markup.buttons if e.attrs["name"] == "do"]

    def tap(self, action, **fields):
        once = secrets.token_hex(8)
        values = self.values | posting.body(action, confirmed=False, once=once, **fields)
        sent, kind = urlencode(values, doseq=True).encode(), "application/x-www-form-urlencoded"
        return self.show(self.visitor.post(self.url, sent, kind, **self.headers))
