"""An open page, which posts all that it holds, as a browser's does."""

import re
import secrets
from urllib.parse import urlencode

from tests import posting
from tests.web.markup import Markup

VERSION = re.compile(r'id="version"\s+value="(\d+)"')


class OpenPage:
    def __init__(self, visitor, url):
        markup = Markup(visitor.get(url).text)
        self.visitor, self.url, self.values = visitor, markup.urls["screen"], markup.values()
        self.actions = [
            each.attrs["value"] for each in markup.buttons if each.attrs["name"] == "do"
        ]

    def tap(self, action, **fields):
        values = self.values | posting.body(
            action, confirmed=False, once=secrets.token_hex(8), **fields
        )
        answer = self.visitor.post(
            self.url,
            urlencode(values, doseq=True).encode(),
            "application/x-www-form-urlencoded",
            **{"HX-Current-URL": f"http://{self.visitor.address}{self.url}"},
        )
        self.url = answer.headers["HX-Replace-Url"] or self.url
        self.values["version"] = VERSION.search(answer.text)[1]
        # What it has saved is what its next edit begins from.
        for name in values.keys() & {f"{posting.prefix(action)}-{each}" for each in fields}:
            if f"initial-{name}" in values:
                self.values[name] = self.values[f"initial-{name}"] = values[name]
        return answer
