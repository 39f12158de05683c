"""Two players reach for the same thing through the real server, on whichever database is in use."""

import json
import threading
from concurrent.futures import ThreadPoolExecutor

from rules import files
from tests.examples import billy
from tests.running import Visitor

ROUNDS = 15


def test_a_thing_or_a_coin_goes_to_exactly_one_of_two_players(site):
    site.environment["ROLLWRIGHT_RATE_FACTOR"] = "100"
    gm = Visitor(site.start("--workers", "2"))
    campaign = gm.found()
    stash, players = campaign + "stash/", {}
    for name in ("Ana", "Bo"):
        player = Visitor(site)
        player.go(gm.invitation(campaign), "join", name=name)
        sheet = player.import_sheet(json.dumps(files.export(billy(name=name))).encode())
        players[player] = sheet.split("/")[2]
        assert player.do(campaign, f"bring?sheet={players[player]}").done
    start = threading.Barrier(2)

    def race(actions, **fields):
        def send(player, action):
            start.wait()
            return player.do(f"/sheets/{players[player]}/pack/", action, **fields)

        won, lost = sorted(pool.map(send, players, actions), key=lambda answer: not answer.done)
        assert won.done and lost.headers["Rollwright-Refused"] == "422"
        return lost.text

    with ThreadPoolExecutor(2) as pool:
        for number in range(ROUNDS):
            assert gm.do(stash, "hand_out?to=party", loot=f"Key {number}", money=10).done
            takes = [player.buttons(stash, "give?sheet=party")[0] for player in players]
            assert "no longer has that" in race(takes)
            draws = [f"pay?sheet=party&to={sheet}" for sheet in players.values()]
            assert "The party has $0" in race(draws, amount=10)

    file = json.loads(gm.get(campaign + "campaign.json").text)
    sheets = [each["sheet"] for each in file["sheets"]]
    keys = sorted(item["name"] for sheet in sheets for item in sheet["equipment"])
    assert keys == sorted(f"Key {number}" for number in range(ROUNDS))
    assert sum(sheet["dollars"] for sheet in sheets) == 10 * ROUNDS and file["stash"] == {"v": 1}
