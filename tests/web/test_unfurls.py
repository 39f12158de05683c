"""How a chat shows a link: it fetches the page with no cookie, and reads its Open Graph tags."""

import html
import re
from urllib.parse import urlsplit
from urllib.robotparser import RobotFileParser

from django.contrib.staticfiles import finders
from PIL import Image

from sheets.looks import GAME_OF
from tests.bad_input import MARKUP
from tests.cast import Person, at, fresh, upload
from tests.examples import picture


def tags(url, person=None):
    page = (person or Person()).get(url).text
    found = re.findall(r'<meta property="og:(\w+)"\s+content="([^"]*)"', page)
    return {name: html.unescape(value) for name, value in found}


def test_an_invitation_and_a_ready_made_characters_code(cast):
    invitation, sheet = f"/join/{cast.campaign.invitation}/", cast.ready_made()
    card = tags(invitation)
    assert card["title"] == "Join Low Marrow" and "Basic RPG System" in card["description"]
    assert card["image"] == "http://testserver/static/cards/fantasy.png"
    assert tags(f"/take/{sheet.code}/")["title"] == f"Play as {sheet}"
    cast.gm.do(cast.at("people/"), "revoke_invitation")
    assert tags(invitation) == {}


def test_a_share_link_says_no_more_than_its_page(cast):
    cast.player.do(at(cast.sheet), "details", name=MARKUP, race="Elf", notes="My secret")
    cast.player.do(at(cast.sheet), "portrait", picture=upload(picture()))
    assert tags(at(cast.sheet), cast.player) == {}
    cast.player.do(at(cast.sheet, "print/"), "share?on=on")
    card = tags(f"/sheets/{fresh(cast.sheet).share}/")
    assert card["title"] == MARKUP and card["description"].startswith("Elf")
    assert not re.search(f"secret|Marrow|Ana|{cast.sheet.pk}", str(card))
    assert Person().get(urlsplit(card["image"]).path)["Content-Type"] == "image/jpeg"


def test_every_look_has_a_picture():
    assert {Image.open(finders.find(f"cards/{look}.png")).size for look in GAME_OF} == {(1200, 630)}


def test_previewers_may_fetch_a_link_and_search_engines_may_not(me):
    robots = RobotFileParser()
    robots.parse(me.get("/robots.txt").text.splitlines())
    assert [robots.can_fetch(each, "/join/abc/") for each in ("Discordbot", "Googlebot")] == [
        True,
        False,
    ]
