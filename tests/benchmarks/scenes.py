"""Tables of generated characters, set up through the site itself. They differ on every run."""

import json
import re
from random import Random

from rules import files
from rules.dice import Roller
from rules.games import GAMES
from tests.running import Visitor

random = Random()


def generated(times=1, game="basic"):
    """A surprise, with each of its lists repeated."""
    rules = GAMES[game]
    recipe = random.choice(
        [r for r in rules.recipes.values() if r.playable and r.kind == "character"]
    )
    sheet = recipe.make(Roller(random), rules.table(), rules.levels[0]).sheet
    data = files.export(sheet)
    for field in sheet.lists:
        data[field] += [
            each | {"id": "", "name": f"{each['name']} {n}"}
            for n in range(1, times)
            for each in data[field]
        ]
    return data


class Table:
    """A GM, five players, and a fight with six zombies. `party` multiplies the characters."""

    def __init__(self, site, sheet=1, party=1, log=40):
        self.gm = gm = Visitor(site)
        self.url = url = gm.found()
        invitation = gm.invitation(url)
        self.players, self.sheets = [Visitor(site) for _ in range(5)], []
        for number, player in enumerate(self.players):
            player.go(invitation, "Join", name=f"Player {number}")
        for player in self.players * party:
            self.sheets.append(player.import_sheet(json.dumps(generated(sheet)).encode()))
            assert player.do(url, f"Bring {self.sheets[-1].split('/')[2]}").done
        self.player, self.sheet = self.players[0], self.sheets[0]
        self.key = self.sheet.split("/")[2]
        # One request from each character stays in the inbox.
        items = re.findall(
            r'type="hidden" name="item" value="([^"]+)"', gm.get(url + "inbox/").text
        )
        waiting = {item.split(".")[0]: item for item in reversed(items)}
        self.item = waiting[self.key]
        if decided := [item for item in items if item not in waiting.values()]:
            assert gm.do(url + "inbox/", "Decide several", item=decided, status="approved").done
        assert gm.do(url + "fight/", "Enlist").done
        assert gm.do(url + "fight/", "EnlistNew", what="zombie", count=6).done
        for _ in range(log):
            assert self.player.do(self.sheet + "play/", "Roll", what="smarts").done


def add_100_000_sheets():
    """Run inside the site's own `shell` command."""
    from sheets.models import Sheet, User

    copied = Sheet.objects.filter(role="player").values("slug", "document_json", "keywords")[0]
    for _ in range(100):
        owners = User.objects.bulk_create(User() for _ in range(100))
        Sheet.objects.bulk_create(Sheet(owner=owner, **copied) for owner in owners * 10)
