"""A character who starts afresh at a table of a higher level."""

import pytest

from tests.cast import at, fresh, text
from tests.examples import billy

TOLD = "are level 3. One that you make starts at level 0"


@pytest.fixture
def veterans(crew):
    crew.gm.do(crew.at("prep/"), "generate_ready_made", level=3)
    return crew


def warning(cast):
    """What the GM is asked on starting a prepared fight, if it is about levels."""
    encounter = cast.campaign.encounters.first() or cast.prepare()
    start = f"start_encounter?encounter={encounter.pk}"
    asked = text(cast.gm.tap(cast.at("fight/"), start, confirmed=False))
    return asked.partition("Far below")[2].partition("Start all the same?")[0]


def test_a_newcomer_is_told_before_choosing(veterans, me):
    assert TOLD in me.read(f"/join/{fresh(veterans.campaign).invitation}/")
    veterans.join(me, "Cy")
    assert TOLD in me.read(veterans.at())


def test_the_gm_brings_a_character_up_and_its_player_spends_the_levels(veterans):
    cast, action = veterans, f"catch_up?sheet={veterans.sheet.pk}"
    page = cast.player.read(cast.at())
    assert "Wren is level 0, at a table of level 3. Ask your GM" in page
    assert "Odo is level 0" not in page
    assert "Wren (level 0), Odo (level 0)" in warning(cast)
    assert cast.player.attempt(cast.at(), action).status_code == 403

    assert action in cast.gm.buttons(cast.at(), "catch_up")
    cast.gm.do(cast.at(), action)
    assert (cast.document.level, cast.document.level_points) == (3, 3)
    assert "Spend level 1’s point" in cast.player.read(at(cast.sheet))
    assert "Wren" not in warning(cast) and "not far behind" in cast.gm.refused(cast.at(), action)


def test_the_party_sets_the_level_once_the_ready_made_are_taken(veterans, me):
    sheet = veterans.campaign.sheets.ready_made().get()
    me.do(f"/take/{sheet.code}/", f"join?sheet={sheet.pk}", name="Cy")
    assert not warning(veterans)  # one veteran among beginners
    veterans.fellow.do(veterans.at(), f"withdraw?sheet={veterans.other.pk}")
    assert "Wren (level 0)" in warning(veterans)


def test_nothing_is_said_in_a_game_where_levels_matter_little(cast):
    for _ in range(3):
        cast.fellow.bring(cast.campaign, billy(xp=450))
    assert not warning(cast) and not cast.gm.buttons(cast.at(), "catch_up")
