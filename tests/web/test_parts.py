"""A page that is drawn in parts must always come out as if it were drawn whole."""

import re
from copy import copy
from datetime import timedelta
from random import Random

import pytest
from django.db import transaction

from rules.basic.entries import Power
from rules.core.dice import Roller
from sheets.models import Campaign
from sheets.play import log_rows
from sheets.play.duel_views import Bout
from sheets.web import dice
from tests.cast import Person, at, fresh
from tests.examples import billy, ship
from tests.posting import body
from tests.web.markup import Markup
from tests.web.parts import STAMP, Held
from tests.web.stage import fill, stage

OF_ONE_DRAWING = re.compile(
    r' data-part="[\w-]+"|name="(once|csrfmiddlewaretoken)" value="\w+"|<p id="said">[^<]*</p>'
)
WATCHED = re.compile(r"/(play|pack|duel|fight|inbox|log|powers|skills)/$|(sheets|campaigns)/\w+/$")
ENDS_IT = "end_fight|replace|grant_seat"


class Window:
    def __init__(self, person, url):
        self.person, self.url, self.page = Person(), url, ""
        self.person.cookies = copy(person.cookies)
        self.draw()

    def draw(self, posted=None):
        """Returns the answer, as it was sent."""
        held = Held()
        held.fill(self.page)
        send = self.person.post if posted else self.person.get
        answer = send(self.url, posted, headers=held.headers)
        self.url = answer.get("HX-Replace-Url", self.url)
        self.page = held.fill(answer.text) if 'id="page"' in answer.text else ""
        return answer.text

    def check(self, after):
        whole = copy(self)
        whole.page = ""
        for each in (self, whole):
            each.draw()
        mine, right = (OF_ONE_DRAWING.sub("", each.page).split() for each in (self, whole))
        assert mine == right, (after, self.url)


@pytest.fixture(params=["basic", "scifi"])
def pages(request, settings, clean, monkeypatch):
    settings.RATE_FACTOR = 1000
    monkeypatch.setattr(log_rows, "STAYS_ON_SHOW", timedelta(days=1))
    random = Random(request.param)
    monkeypatch.setattr(dice, "roller", lambda typed=None: Roller(random, typed))
    return stage(request.param)


def watchers(pages):
    """The GM and a player, on each kind of page that has parts."""
    (gm, _), (player, _) = pages[0], next(each for each in pages if each[0] is not pages[0][0])
    urls = {found[0]: url for _, url in reversed(pages) if (found := WATCHED.search(url))}
    campaign = Campaign.objects.get()
    own = player.user.sheets.earliest("created")
    fighter = next(url for person, url in pages if person is player and url.endswith("play/"))
    theirs = [fighter, fighter.removesuffix("play/"), at(own, "pack/"), at(campaign)]
    theirs += [at(campaign, "fight/"), at(campaign, "log/")]
    return [
        *(
            Window(gm, url)
            for url in (at(campaign), *urls.values())
            if gm.get(url).status_code == 200
        ),
        *(Window(player, url) for url in theirs),
    ]


def press(window, button, random):
    markup = Markup(window.page)
    values = markup.values(button.form) | fill(random, markup, button.group, lambda: False)
    action = button.attrs["value"]
    window.draw(values | {"do": f"{action}{'&' if '?' in action else '?'}confirmed=1"})


def buttons(window):
    controls = Markup(window.page).controls
    able = (each for each in controls if "disabled" not in each.attrs)
    return [each for each in able if each.attrs["name"] in ("do", "save")]


def test_every_page_is_right_after_each_action_at_its_table(pages):
    random, watching, ways = Random(1), watchers(pages), {}
    for window in (Window(*each) for each in pages):
        for button in buttons(window):
            ways.setdefault(button.attrs["value"].partition("?")[0], (window, button))
    campaign, changed = Campaign.objects.get(), 0
    for slug, (window, button) in ways.items():
        with transaction.atomic():
            press(actor := copy(window), button, random)
            if not Campaign.objects.filter(pk=campaign.pk, version=campaign.version):
                changed += 1
                for each in (actor, *map(copy, watching)):
                    each.check(slug)
            transaction.set_rollback(True)
    assert changed > 60


def test_every_page_stays_right_through_a_long_fight(pages):
    random = Random(2)
    windows = [each for each in watchers(pages) if re.search("/(play|fight)/", each.url)]
    for _ in range(50):
        window = random.choice(windows)
        able = [b for b in buttons(window) if not re.match(ENDS_IT, b.attrs["value"])]
        rolls = [each for each in able if "roll" in each.attrs["value"]]
        press(window, button := random.choice(random.choice([rolls or able, able])), random)
        for each in windows:
            each.check(button.attrs["value"])


def test_only_what_has_changed_is_sent(cast):
    cast.start_fight()
    window = Window(cast.player, cast.play)
    cast.hurt(cast.other, 3)
    answer = window.draw()
    assert "Odo takes 3 damage" in answer and f"fighter-{cast.other.pk}" in answer
    assert "Fencing" not in answer and f"fighter-{cast.sheet.pk}" not in answer
    answer = window.draw(body("hit_points"))
    assert "<b>22</b>" in answer and "Fencing" not in answer and "Odo takes" not in answer


def test_a_roll_does_not_send_the_checks_again_nor_the_next_news_its_result(cast):
    cast.start_fight()
    window = Window(cast.player, cast.play)
    answer = window.draw(Markup(window.page).values() | body("roll?what=smarts"))
    assert 'class="tray' in answer and "roll-for-strength" not in answer
    cast.hurt(cast.other, 3)
    answer = window.draw()
    assert 'class="tray' not in answer and "roll-for-strength" not in answer
    assert 'class="tray' in window.page


def test_a_stamp_does_not_tell_a_player_that_a_hidden_figure_has_changed(cast):
    cast.start_fight(npc := cast.npc(billy(name="Stranger"), "name"))
    cast.hurt(npc, 1)
    window = Window(cast.player, cast.at("fight/"))
    cast.hurt(npc, 1)
    assert fresh(npc).document.damage == 2 and f"fighter-{npc.pk}" not in window.draw()


@pytest.mark.parametrize("where", ["", "fight/"])
def test_a_stamp_does_not_tell_a_player_of_anothers_private_edits(cast, where):
    cast.start_fight()
    cast.hurt(cast.other, 1)
    window = Window(cast.player, cast.at(where))
    before = STAMP.findall(window.page)
    sheet = fresh(cast.other)
    sheet.write(sheet.document.edit(notes="I am the traitor"), "Ben")
    sheet.write(sheet.document.add("powers", Power.build(name="Backstab", rating=7)), "Ben")
    window.draw()
    assert sheet.with_the_gm and STAMP.findall(window.page) == before


def test_a_refusal_is_not_kept(cast):
    window = Window(cast.gm, cast.start_fight())
    assert "Enter a whole number" in window.draw(
        body(f"hit_points?sheet={cast.sheet.pk}", amount="x")
    )
    window.check("a refusal")


def test_news_does_not_work_a_duel_out_again(cast, monkeypatch):
    window = Window(cast.player, at(cast.sheet, "duel/?against=itself"))
    cast.hurt(cast.sheet, 1)
    monkeypatch.setattr(Bout, "forecast", None)
    assert "A fight to the finish" not in window.draw() and "50.4%" in window.page


def test_a_vessels_shop_follows_whoever_haggles_for_it(crew):
    pack = at(crew.party_ship(ship()), "pack/")
    ware = re.search(r'id="ware-([^"]+)"', crew.player.get(pack).text)[1]
    window = Window(crew.player, f"{pack}?edit=buy-{ware}")
    before = re.findall(r"Haggle · \S+", window.page)
    crew.gm.do(
        crew.at("fight/"), f"add_condition?sheet={crew.sheet.pk}", name="Dazed", difficulty=-4
    )
    window.check("a condition")
    assert re.findall(r"Haggle · \S+", window.page)[0] != before[0]
