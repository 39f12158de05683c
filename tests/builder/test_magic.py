"""A would-be caster is offered another roll of Magic, while the table allows one."""

from tests.cast import at
from tests.examples import billy

OFFER = "Roll Magic again"


def test_a_player_is_offered_it_until_the_rerolls_of_magic_are_spent(cast):
    cast.gm.do(cast.at("rules/"), "table_rules", rerolls="1")
    sheet = cast.player.bring(cast.campaign, billy(occupation="Hedge mage", magic=None))
    step = at(sheet, "build/attributes/")
    cast.player.do(step, "scores", magic="1 2")
    assert OFFER in cast.player.read(step)
    cast.player.do(step, "scores", magic="2 3")
    spent = cast.player.read(step)
    assert "needs Magic 10 to cast" in spent and OFFER not in spent
    assert OFFER in cast.gm.read(step)
