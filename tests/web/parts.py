"""What `parts.js` does, for tests and benchmarks that have no browser."""

import re

STAMP = re.compile(r' data-part="([\w-]+)">')
GAP = re.compile(r'<template data-gap="(\d+)"></template>')
UNSETTLED = re.compile(r'class="field [^"]*refused|name="initial-')


class Held(dict):
    """The markup of each part that a browser would say it has, by stamp."""

    @property
    def headers(self):
        return {"HX-Request": "true", "Rollwright-Parts": " ".join(self)}

    def fill(self, answer):
        """The whole page. From then on, its parts are those that are held."""
        before, listed = dict(self), list(self.values())
        page = GAP.sub(lambda gap: listed[int(gap[1])], answer)
        self.clear()
        for stamp in STAMP.finditer(page):
            part = before.get(stamp[1]) or _element(page, stamp)
            if stamp[1] in before or not UNSETTLED.search(part):
                self[stamp[1]] = part
        return page


def _element(page, stamp):
    start = page.rindex("<", 0, stamp.start())
    name, depth = re.match(r"<(\w+)", page[start : stamp.end()])[1], 0
    for tag in re.compile(rf"<(/?){name}\b[^>]*>").finditer(page, start):
        depth += -1 if tag[1] else 1
        if name == "input" or not depth:
            return page[start : tag.end()]
    raise AssertionError(f"{page[start : stamp.end()]} is not closed")
