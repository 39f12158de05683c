import io
import json
import os
import re
from random import Random

import pytest
from pypdf import PdfReader

from rules import files
from sheets.web import throttle
from tests.bad_input import MARKUP, mutated
from tests.cast import Cast, Person, at, upload
from tests.examples import billy, power, ship, spacer
from tests.running import FIXTURES

CASES = int(os.environ.get("FUZZ_CASES", 600))
SHEET_PAGES = ["", "build/details/", "play/", "history/", "print/", "duel/"]
TABLE_PAGES = [
    "",
    "inbox/",
    "fight/",
    "log/",
    "adventures/",
    "adventures/1/",
    "adventures/1/?page=1",
    "rules/",
    "people/",
    "screen/",
    "journal/",
    "prep/",
    "print/",
]


@pytest.mark.parametrize("file", ["v1/campaign.json", "v6/campaign.json"])
def test_generated_bad_campaign_files_never_break_a_page(me, settings, file):
    settings.RATE_FACTOR = 1000
    random, sample = Random(1), files.decode((FIXTURES / file).read_bytes())
    opened = 0
    for _ in range(CASES // 10):
        person = Person()
        response = person.do("/sheets/", "import", uploads=upload(mutated(random, sample)))
        for url in re.findall(r'href="(/campaigns/\w+/)"', response.text):
            opened += all(
                person.get(url + page).status_code == 200
                for page in ("", "inbox/", "fight/", "log/", "prep/", "journal/", "fight/forecast/")
            )
    assert 0 < opened < CASES // 10


@pytest.mark.parametrize("game", ["basic", "scifi"])
def test_markup_stays_text_everywhere(game, clean):
    cast = Cast(game)
    named, told = {"name": MARKUP}, {"name": MARKUP, "description": MARKUP}
    shared = told | {"notes": MARKUP, "weapons": [named | {"damage": "1d6"}], "equipment": [named]}
    if game == "basic":
        document = billy(
            **shared,
            race=MARKUP,
            occupation=MARKUP,
            skills=[named],
            powers=[power(**told, origin=MARKUP)],
            spells=[told],
            weaknesses=[told],
        )
    else:
        document = spacer(
            **shared, role=MARKUP, skills=[named | {"attribute": "wisdom", "field": MARKUP}]
        )
        cast.party_ship(
            ship(name=MARKUP, model=MARKUP, weapons=[named], stations=[named], manifest=[named])
        )
    sheet = cast.player.bring(cast.campaign, document)
    cast.player.do(cast.at("people/"), "rename", name=MARKUP)
    cast.player.do(cast.at("log/"), "say", text=MARKUP)
    cast.gm.do(cast.at("journal/"), "premise", name=MARKUP, premise=MARKUP)
    note = cast.write(MARKUP, MARKUP, shown=True)
    cast.gm.do(cast.at("fight/"), "enlist_party")
    cast.gm.do(
        f"/bestiary/{game}/",
        "import_creatures",
        creatures=upload(json.dumps(files.export(document))),
    )
    encounter = cast.prepare(MARKUP, **{cast.gm.user.creatures.get().pk: 2})
    encounter.set(scene=MARKUP, notes=MARKUP, loot=MARKUP)
    foe = at(encounter, f"foes/{encounter.foes.get().pk}/")
    cast.gm.do(at(cast.ready_made()), "details", name=MARKUP)
    steps = re.findall(r'href="([^"]+/build/\w+/)"', cast.gm.get(at(sheet)).text)
    urls = [
        *steps,
        *(at(sheet, page) for page in (*SHEET_PAGES, "sheet.html", "sheet.html?layout=cards")),
        *map(cast.at, (*TABLE_PAGES, "table.html")),
        note,
        *(at(encounter), at(encounter, "forecast/"), foe, f"{foe}numbers/"),
        *(f"/bestiary/{game}/", f"/bestiary/{game}/bestiary.html"),
    ]
    for url in urls:
        content = cast.gm.get(url).text
        assert "&lt;img src=x" in content and "<img src=x" not in content
    for url in (
        at(sheet, "sheet.md"),
        *map(cast.at, ("adventures/1.md", "adventures/1.md?summary")),
    ):
        assert not re.search(r"(?<!\\)(<img|\[a\])", cast.gm.get(url).text)
    pdf = cast.gm.get(at(sheet, "sheet.pdf"))
    assert (
        pdf["Content-Disposition"] == 'attachment; filename="img-src-x-onerror-alert-1-7-7-a-b.pdf"'
    )
    assert "<img src=x onerror" in PdfReader(io.BytesIO(pdf.content)).pages[0].extract_text()


def test_rolls_and_new_guests_are_limited(me, settings, monkeypatch):
    monkeypatch.setattr(throttle.time, "time", lambda: 1.8e9)
    url = at(me.own(billy()), "play/")
    settings.RATE_FACTOR = 0.02
    rolls = [me.attempt(url, "roll?what=magic") for _ in range(4)]
    assert [each.status_code for each in rolls] == [
        302,
        302,
        302,
        429,
    ] and "3 rolls in a minute" in rolls[-1].text
    monkeypatch.setattr(throttle, "GUESTS", throttle.GUESTS._replace(most=100))
    guests = [
        Person(REMOTE_ADDR="192.0.2.1").attempt("/", "create_sheet?game=basic&what=character")
        for _ in range(3)
    ]
    assert [each.status_code for each in guests] == [302, 302, 429]


def test_text_and_lists_are_limited(me):
    sheet = me.own(billy(equipment=[{"name": "Nail"}] * 200))
    assert "at most 200 entries" in me.refused(at(sheet), "item", name="One more")
    assert "at most 2000 characters" in me.refused(
        at(sheet), "power", name="Long", description="x" * 2001
    )
