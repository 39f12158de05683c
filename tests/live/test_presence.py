from datetime import timedelta

from django.utils import timezone

from sheets.live.presence import Presence
from tests.cast import fresh


def test_the_gms_table_hears_when_a_player_comes_and_goes_and_not_between(cast):
    presence, ana, start = Presence(), cast.seat(cast.player).pk, fresh(cast.campaign).version

    def table():
        page = cast.gm.read(cast.at("fight/"))
        return "Ana: here Bo: away" in page, fresh(cast.campaign).version - start

    for second in (0, 50):
        presence.write({ana}, second)
        assert table() == (True, 1)
    cast.campaign.seats.update(seen=timezone.now() - timedelta(minutes=3))
    for second in (230, 232):
        presence.write(set(), second)
        assert table() == (False, 2)


def test_a_player_who_has_moved_to_another_process_has_not_gone(cast):
    presence = Presence()
    presence.write({cast.seat(cast.player).pk}, 0)
    version = fresh(cast.campaign).version
    presence.write(set(), 200)
    assert fresh(cast.campaign).version == version
