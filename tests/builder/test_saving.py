"""Fields that save themselves: mistakes, and clashes with someone else."""

from tests.cast import at, fresh, text
from tests.examples import hero, power

SCORES = ["strength", "smarts", "dexterity", "stamina", "charisma", "magic"]


def test_each_good_score_is_saved_and_leaving_a_bad_one_asks(me):
    sheet = me.create()
    typed = dict(zip(SCORES, ["4 5", "9 9", "7", "100", "6 6", "3"], strict=True))
    answer = me.submit(
        me.get(at(sheet, "build/attributes/")),
        "build/",
        {f"scores-{k}": v for k, v in typed.items()},
    )
    assert list(dict(fresh(sheet).document.attributes).values()) == [9, None, 7, None, 12, 3]
    assert answer.status_code == 422 and 'value="9 9"' in answer.text
    assert "Smarts is not saved. A d6 cannot show 9." in text(
        answer
    ) and "Go on without it" in text(answer)
    assert "Must be at most 99" in text(answer) and "Attributes." not in text(answer)

    me.submit(answer, "keep_theirs=smarts", {"scores-stamina": "10"})
    sheet = fresh(sheet)
    assert (sheet.document.attributes.smarts, sheet.document.attributes.stamina) == (None, 10)
    assert "reroll" not in sheet.provenance.summary(sheet.document)


def clash(cast):
    url = cast.at("journal/")
    page = cast.gm.get(url)
    cast.gm.do(url, "premise", premise="Theirs")
    return cast.gm.submit(page, typed={"premise-premise": "Mine"})


def test_a_clash_overwrites_nothing_until_one_is_chosen(cast):
    page = clash(cast)
    assert "Changed elsewhere to “Theirs”. Keep mine Keep theirs" in text(page)
    page = cast.gm.submit(page, typed={"premise-name": "Renamed"})
    assert (fresh(cast.campaign).name, fresh(cast.campaign).premise) == ("Renamed", "Theirs")
    assert "Mine</textarea>" in page.text
    cast.gm.submit(page, "keep_mine")
    assert fresh(cast.campaign).premise == "Mine"


def test_keep_theirs_drops_mine(cast):
    assert cast.gm.submit(clash(cast), "keep_theirs").status_code == 302
    assert fresh(cast.campaign).premise == "Theirs"


def test_keep_mine_replaces_only_the_version_that_was_shown(cast):
    page = clash(cast)
    cast.gm.do(cast.at("journal/"), "premise", premise="Newer still")
    assert "“Newer still”" in text(cast.gm.submit(page, "keep_mine"))
    assert fresh(cast.campaign).premise == "Newer still"


def test_an_open_entry_remembers_what_it_began_from_through_other_taps(me):
    sheet = me.own(hero(powers=[power(id="f"), power("Gills", id="g")]))
    page = me.get(at(sheet, "build/powers/?edit=f"))
    me.do(at(sheet), "power?entry=f", description="Theirs", origin="Also theirs")
    page = me.submit(page, "remove_entry?entry=g", {"power_f-description": "Mine"})
    page = me.submit(page, "power?entry=f")
    assert "Changed elsewhere to “Theirs”" in text(page)
    me.submit(page, "keep_mine")
    (flight,) = fresh(sheet).document.powers
    assert (flight.description, flight.origin) == ("Mine", "Also theirs")
