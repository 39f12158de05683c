"""Walks the pages, pressing their own buttons with good values and bad ones in their fields."""

import os
from collections import Counter
from random import Random
from urllib.parse import parse_qsl, urlencode

import pytest
from django.db import transaction

from sheets.web import dice
from tests.bad_input import TEXTS
from tests.cast import Person
from tests.examples import roller
from tests.web.markup import Markup
from tests.web.offered import actions_at
from tests.web.stage import fill, stage

CASES = int(os.environ.get("FUZZ_CASES", 600))
QUERIES = [
    "edit",
    "page",
    "before",
    "q",
    "difficulty",
    "distance",
    "cover",
    "defence",
    "skill",
    "actor",
    "aimer",
    "target",
    "standing",
    "fell",
    "to",
    "result",
    "against",
    "with",
    "length",
    "paper",
    "layout",
    "look",
    "parts",
    "only",
    "without",
    "folder",
    "next",
    "confirm",
    "comment",
    "deleted",
    "find",
    "all",
    "surprise",
    "keep",
    "order",
    "vary",
    "brief",
]
NEEDS_A_NETWORK = {"choose_address"}


def spoil(random, action):
    slug, _, query = action.partition("?")
    args = dict(parse_qsl(query))
    args[random.choice([*args, "extra"])] = random.choice(TEXTS)
    return f"{slug}?{urlencode(args)}"


@pytest.mark.parametrize("game", ["basic", "scifi"])
def test_generated_bad_input_never_breaks_a_form_and_good_input_reaches_every_action(
    game, settings, clean, monkeypatch
):
    settings.RATE_FACTOR = 1000
    monkeypatch.setattr(dice, "roller", lambda typed=None: roller(1, **(typed or {})))
    random, ways, offered = Random(game), {}, set()
    for person, url in stage(game):
        offered |= set(actions_at(url.partition("?")[0], person))
        markup = Markup(person.get(url).text)
        for control in markup.controls:
            if control.attrs["name"] in ("do", "save") and "disabled" not in control.attrs:
                slug = control.attrs["value"].partition("?")[0]
                ways.setdefault(slug, []).append((person, markup, control))

    slugs, statuses, succeeded = sorted(ways), Counter(), set()
    for case in range(CASES):
        # Every other case goes to an action that has yet to succeed, while there is one.
        left = sorted(ways.keys() - succeeded)
        slug = random.choice(left) if left and case % 2 else slugs[case // 2 % len(slugs)]
        person, markup, control = random.choice(ways[slug])
        chance = random.choice([0, 0.3, 0.3])
        mischief = lambda chance=chance: random.random() < chance  # noqa: E731
        action = (
            spoil(random, control.attrs["value"])
            if mischief() and mischief()
            else control.attrs["value"]
        )
        values = markup.values(control.form) | fill(random, markup, control.group, mischief)
        values["do"] = f"{action}{'&' if '?' in action else '?'}confirmed=1"
        query = {random.choice(QUERIES): random.choice(TEXTS)} if mischief() else {}
        path, _, usual = markup.urls[control.form].partition("?")

        browser = Person()
        browser.cookies.load(person.cookies.output(header="", sep=";", attrs=[]))
        with transaction.atomic():
            response = browser.post(
                path,
                values,
                query_params=dict(parse_qsl(usual)) | query,
                headers={"HX-Request": "true"},
            )
            if response.status_code == 200:
                onward = response.get("HX-Redirect") or response["HX-Replace-Url"]
                assert browser.get(onward).status_code < 500, (slug, onward)
            transaction.set_rollback(True)
        assert response.status_code < 500 and "<img src=x" not in response.text
        status = response.get("Rollwright-Refused") or str(response.status_code)
        statuses[status] += 1
        if status == "200" and "Nothing has changed" not in response.text:
            succeeded.add(slug)

    other_games = (
        {"give_to_party", "take_from_party", "wear", "catch_up"}
        if game == "basic"
        else {"reload", "roll_blocks"}
    )
    assert offered - succeeded == NEEDS_A_NETWORK | other_games
    assert statuses.keys() >= {"200", "400", "422"}
