import io
import os
import re
from random import Random

import pytest
from django.urls import resolve
from pypdf import PdfReader

from rules import files
from sheets import access
from sheets.services import throttle
from tests.bad_input import MARKUP, TEXTS, mutated
from tests.examples import billy, power, ship, spacer
from tests.running import FIXTURES
from tests.web.cast import Cast, Person, at, fresh, upload

CASES = int(os.environ.get("FUZZ_CASES", 600))
SHEET_PAGES = ["", "build/details/", "play/", "history/", "print/", "duel/"]
TABLE_PAGES = [
    "",
    "inbox/",
    "fight/",
    "log/",
    "adventures/",
    "adventures/1/",
    "rules/",
    "people/",
    "screen/",
    "print/",
]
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
    "target",
    "against",
    "with",
    "length",
    "paper",
    "layout",
    "folder",
    "next",
]
ENDINGS = {"Leave", "Close", "DeleteAccount", "SignOut", "HandOver", "Unseat", "Withdraw"}


def forms_at(cast, rf):
    """Every action of every page, with its fields."""
    vessel = (
        cast.party_ship(ship(weapons=[{"name": "Gun"}]))
        if cast.campaign.slug == "scifi"
        else cast.npc(billy(powers=[power()]))
    )
    cast.gm.do(cast.at("fight/"), "Enlist")
    request = rf.get("/")
    request.user = cast.gm.user
    pages = {
        url: access.visitor(request)
        for url in ("/", "/sheets/", "/campaigns/", "/account/", "/sign-in/")
    }
    pages |= {cast.at(page): access.member(request, cast.campaign.pk) for page in TABLE_PAGES}
    for sheet in (cast.sheet, vessel):
        pages |= {at(sheet, page): access.desk(request, sheet.pk) for page in SHEET_PAGES}
    for url, subject in pages.items():
        yield url, "", {}
        for name, action in resolve(url).func.actions_for(subject).items():
            yield url, name, action.fields_for(subject, "")


@pytest.mark.parametrize("game", ["basic", "scifi"])
def test_generated_bad_input_never_breaks_a_form(game, rf, settings):
    settings.RATE_FACTOR = 1000
    cast, random, statuses = Cast(game), Random(game), set()
    forms = list(forms_at(cast, rf))
    for case in range(max(CASES, len(forms))):
        url, name, fields = forms[case % len(forms)]
        ids = list(cast.campaign.sheets.order_by("created").values_list("pk", flat=True)[:6])
        entries = list(fresh(cast.sheet).document.entries)[:3]
        words = [
            *ids,
            *entries,
            "",
            "",
            "1",
            game,
            "on",
            "unarmed",
            "strength",
            "2d6",
            "character",
            "turn.1.0",
        ]
        key = random.choice([*words, *TEXTS[:14], ".".join(random.choices(words, k=2))])
        data = {"what": random.choice(words), "item": random.choice(words)}
        for field_name, field in fields.items():
            fitting = [value for value, _ in getattr(field, "options", ())] or [
                "",
                "",
                "1",
                "3 4",
                "Name",
            ]
            data[field_name] = random.choice(TEXTS if random.random() < 0.3 else fitting)
        query = (
            {random.choice(QUERIES): random.choice([*TEXTS, *words])}
            if random.random() < 0.3
            else {}
        )
        person = random.choice([cast.gm, cast.gm, cast.player])
        if name in ENDINGS or name == "SignUp":
            key, data = random.choice(TEXTS[3:14]), dict.fromkeys(fields, "")
            person = cast.outsider if name in ("Leave", "SignOut") else person
        if name:
            response = person.post(
                url,
                data | {"do": f"{name} {key}"},
                query_params=query,
                headers={"HX-Request": "true"},
            )
        else:
            response = person.get(url, query_params=query)
        assert response.status_code < 500 and "<img src=x" not in response.text
        statuses.add(response.get("Rollwright-Refused") or response.status_code)
    assert statuses >= {200, "422", 403}


def test_generated_bad_campaign_files_never_break_a_page(me, settings):
    settings.RATE_FACTOR = 1000
    random, sample = Random(1), files.decode((FIXTURES / "v1" / "campaign.json").read_bytes())
    opened = 0
    for _ in range(CASES // 10):
        person = Person()
        response = person.do("/sheets/", "Import", uploads=upload(mutated(random, sample)))
        for url in re.findall(r'href="(/campaigns/\w+/)"', response.text):
            opened += all(
                person.get(url + page).status_code == 200
                for page in ("", "inbox/", "fight/", "log/")
            )
    assert 0 < opened < CASES // 10


@pytest.mark.parametrize("game", ["basic", "scifi"])
def test_markup_stays_text_everywhere(game):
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
    cast.player.do(cast.at("people/"), "Rename", name=MARKUP)
    cast.player.do(cast.at("log/"), "Say", text=MARKUP)
    cast.gm.do(cast.at("screen/"), "GmNotes", name=MARKUP, notes=MARKUP)
    cast.gm.do(cast.at("fight/"), "Enlist")
    steps = re.findall(r'href="([^"]+/build/\w+/)"', cast.gm.get(at(sheet)).text)
    urls = [
        *steps,
        *(at(sheet, page) for page in (*SHEET_PAGES, "sheet.html", "sheet.html?layout=cards")),
        *map(cast.at, (*TABLE_PAGES, "table.html")),
    ]
    for url in urls:
        content = cast.gm.get(url).text
        assert "&lt;img src=x" in content and "<img src=x" not in content
    for url in (at(sheet, "sheet.md"), cast.at("adventures/1.md")):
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
    rolls = [me.attempt(url, "Roll", what="magic") for _ in range(4)]
    assert [each.status_code for each in rolls] == [
        302,
        302,
        302,
        429,
    ] and "3 rolls in a minute" in rolls[-1].text
    monkeypatch.setattr(throttle, "GUESTS", throttle.GUESTS._replace(most=100))
    guests = [
        Person(REMOTE_ADDR="192.0.2.1").attempt("/", "Create basic", what="character")
        for _ in range(3)
    ]
    assert [each.status_code for each in guests] == [302, 302, 429]


def test_text_and_lists_are_limited(me):
    sheet = me.own(billy(equipment=[{"name": "Nail"}] * 200))
    assert "at most 200 entries" in me.refused(at(sheet), "ItemForm", name="One more")
    assert "at most 2000 characters" in me.refused(
        at(sheet), "PowerForm", name="Long", description="x" * 2001
    )
