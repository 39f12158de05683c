import re

import pytest

from sheets.forecasts import worker
from sheets.forecasts.worker import forecaster
from tests.cast import at, text
from tests.examples import ship, spacer

EXCERPT = {"Rollwright-Excerpt": "on"}


def read(cast, url):
    response = cast.gm.get(url, headers=EXCERPT)
    assert response.status_code == 200 and "<html" not in response.text
    return text(response)


def wins(cast, url):
    return int(re.search(r"(\d+)% the party wins", read(cast, url))[1])


def test_it_follows_the_numbers_and_says_what_it_assumes(cast):
    encounter = cast.prepare(zombie=4)
    url = at(encounter, "forecast/")
    page, before = read(cast, url), wins(cast, url)
    assert re.search(r"chance to fall (Wren|Odo) \d+% (Wren|Odo) \d+%", page)
    assert all(each in page for each in ("weakest foe", "Ammunition", "short range", "rounds"))
    cast.gm.do(at(encounter), f"step_foes?foe={encounter.foes.get().pk}&up=1")
    assert wins(cast, url) < before - 5
    assert "the party wins" in cast.gm.read(
        url
    )  # as a page of its own, for a browser with no scripts


def test_a_suggested_number_gives_the_chance_that_it_promised(cast):
    encounter = cast.prepare(ghoul=1, giant_spider=1)
    url = at(encounter, f"foes/{encounter.foes.last().pk}/numbers/")
    promised = re.findall(r"(\w+) × \d+ wins \W?(\d+)%", read(cast, url))
    assert [danger for danger, _ in promised] == ["Easy", "Even", "Deadly"]
    for (_, chance), action in zip(promised, cast.gm.buttons(url, "count_foes"), strict=True):
        cast.gm.do(at(encounter), action)
        assert wins(cast, at(encounter, "forecast/")) == int(chance)


def test_a_prepared_one_starts_from_full_health_and_the_live_one_from_where_it_stands(cast):
    now, later, live = cast.prepare(zombie=3), cast.prepare(zombie=3), cast.at("fight/forecast/")
    cast.gm.do(at(now), f"start_encounter?encounter={now.pk}")
    fresh = wins(cast, at(later, "forecast/"))
    assert abs(wins(cast, live) - fresh) <= 4
    cast.hurt(cast.sheet, 18)
    hurt = wins(cast, live)
    cast.gm.do(
        cast.at("fight/"), f"add_condition?sheet={cast.other.pk}", name="Blind", difficulty=-4
    )
    assert wins(cast, live) < hurt - 5 < fresh - 10 and wins(cast, at(later, "forecast/")) == fresh
    cast.hurt(cast.sheet), cast.hurt(cast.other)
    assert "No one in the party is standing" in read(cast, live)


def test_the_npcs_in_the_partys_crew_are_forecast_as_they_will_fight(crew):
    post = {"name": "Kip", "post": "gunner", "weapon": "gun"}
    crew.party_ship(ship(20, weapons=[{"id": "gun", "name": "Gun"}], stations=[post]))
    encounter = crew.prepare(fighter=1)
    alone = wins(crew, at(encounter, "forecast/"))
    crew.npc(spacer("Kip", ranged_points=6))
    before = wins(crew, at(encounter, "forecast/"))
    crew.gm.do(at(encounter), f"start_encounter?encounter={encounter.pk}")
    assert before > alone + 20 and abs(wins(crew, crew.at("fight/forecast/")) - before) <= 4


def test_ready_made_characters_count_until_the_gm_says_not(cast):
    url, waiting = at(cast.prepare(zombie=4), "forecast/"), cast.ready_made()
    assert f"This counts {waiting}, whom nobody has taken" in read(cast, url + "?brief")
    cast.gm.submit(cast.gm.get(cast.at("prep/")), typed={"count_ready_made-counts_ready_made": ""})
    assert str(waiting) not in read(cast, url)


def test_the_inbox_says_what_a_power_and_an_offer_do_to_each_encounter(cast):
    entry = cast.add_power("Doom", damage="6d6", rating="11")
    url = cast.at(f"inbox/{cast.sheet.pk}/{entry}/forecast/")
    assert url in cast.gm.get(cast.at("inbox/")).text
    assert "forecast" not in cast.player.get(cast.at("inbox/")).text.partition("<body")[2]
    assert "Prepare an encounter" in read(cast, url)
    without = wins(cast, at(cast.prepare(zombie=8), "forecast/"))
    cast.gm.do(cast.at("inbox/"), cast.gm.buttons(cast.at("inbox/"), "status=offered")[0])
    found = re.search(r"churchyard : (\d+)% → \W?(\d+)% · (\d+)% as offered", read(cast, url))
    assert without == int(found[1]) <= int(found[3]) < int(found[2]) - 20
    harmless = cast.at(f"inbox/{cast.sheet.pk}/{cast.add_power()}/forecast/")
    assert "numbers cannot judge it" in read(cast, harmless)


def test_no_page_or_roll_asks_the_forecaster(cast, monkeypatch):
    encounter = cast.prepare(zombie=2)
    cast.add_power(damage="2d6")
    monkeypatch.setattr(forecaster, "start", pytest.fail)
    cast.gm.do(at(encounter), f"start_encounter?encounter={encounter.pk}")
    cast.prepare(wolf=1)
    for url in (at(encounter), *map(cast.at, ("prep/", "inbox/", "fight/"))):
        assert "data-forecast" in cast.gm.get(url).text
    cast.attack(cast.sheet, cast.other)
    assert "data-forecast" not in cast.player.get(cast.at("fight/")).text


def test_a_busy_forecaster_says_to_ask_again_and_a_known_answer_needs_none(cast, monkeypatch):
    known, new = (at(cast.prepare(**{key: 1}), "forecast/") for key in ("zombie", "wolf"))
    chance = wins(cast, known)
    monkeypatch.setattr(worker, "QUEUE", 0)
    busy = cast.gm.get(new, headers=EXCERPT)
    assert "Many fights" in busy.text and busy["Retry-After"] and wins(cast, known) == chance
    assert cast.gm.get(cast.at("table.html")).status_code == 503  # and no pack that lacks one


def test_a_forecaster_that_hangs_or_dies_is_replaced(cast, monkeypatch):
    url = at(cast.prepare(zombie=9), "forecast/")
    with monkeypatch.context() as patch:
        patch.setattr(worker, "SECONDS", 0.001)
        assert "took too long" in read(cast, url)
    forecaster.process.kill()
    forecaster.process.wait()
    assert "the party wins" in read(cast, url)
