"""Tables of generated characters, set up through the site itself. They differ on every run."""

import json
import re
from itertools import cycle
from random import Random

from rules import files
from rules.core.dealing import Dealer
from rules.core.dice import Roller
from rules.games import GAMES
from tests.running import Visitor

random = Random()

# With these real dice, an attack always wounds its target.
A_HIT = {"roll": "2", "block": "12", "damage": "3"}


def generated(times=1, game="basic"):
    """A surprise, with each of its lists repeated."""
    rules = GAMES[game]
    recipe = random.choice(
        [r for r in rules.recipes.values() if r.playable and r.kind == "character"]
    )
    sheet = recipe.make(Dealer(Roller(random), rules.table()), rules.levels[0]).sheet
    data = files.export(sheet)
    for field in sheet.lists:
        data[field] += [
            each | {"id": "", "name": f"{each['name']} {n}"}
            for n in range(1, times)
            for each in data[field]
        ]
    return data


class Table:
    """A GM, five players, and a fight with zombies. `party` multiplies the characters."""

    def __init__(self, site, sheet=1, party=1, log=40, zombies=6):
        self.site, self.ways = site, cycle(["", "&heal=1"])
        self.gm = gm = Visitor(site)
        self.url = url = gm.found()
        invitation = gm.invitation(url)
        self.players, self.sheets = [Visitor(site) for _ in range(5)], []
        for number, player in enumerate(self.players):
            player.go(invitation, "join", name=f"Player {number}")
        for player in self.players * party:
            self.sheets.append(player.import_sheet(json.dumps(generated(sheet)).encode()))
            assert player.do(url, f"bring?sheet={self.sheets[-1].split('/')[2]}").done
        self.player, self.sheet = self.players[0], self.sheets[0]
        self.key = self.sheet.split("/")[2]
        # One request from each character stays in the inbox.
        approvals = gm.buttons(url + "inbox/", "status=approved")[:-1]  # the last is for several
        waiting = {re.search(r"sheet=(\w+)", each)[1]: each for each in reversed(approvals)}
        self.decision = waiting[self.key].removesuffix("approved")
        for approval in set(approvals) - set(waiting.values()):
            assert gm.do(url + "inbox/", approval).done
        assert gm.do(url + "fight/", "enlist_party").done
        assert gm.do(url + "fight/", "enlist_new", what="zombie", count=zombies).done
        for _ in range(log):
            assert self.player.do(self.sheet + "play/", "roll?what=smarts").done

    def make_endless(self):
        """Nobody can fall, and players may type the zombies' dice."""
        gm, fight = self.gm, self.url + "fight/"
        self.fighters = re.findall(r'id="fighter-(\w+)"', gm.get(fight).text)
        self.zombies = self.fighters[len(self.sheets) :]
        assert gm.do(fight, "reveal?visibility=open", screen={"picked": self.zombies}).done
        for key in self.fighters:
            assert gm.do(f"/sheets/{key}/", "own_hit_points", own_hit_points=9999).done
        return self

    def change(self):
        """Of the player's sheet, by the GM."""
        way = next(self.ways)
        assert self.gm.do(self.url + "fight/", f"hit_points?sheet={self.key}{way}").done


def add_100_000_sheets():
    """Run inside the site's own `shell` command."""
    from sheets.models import Sheet, User

    copied = Sheet.objects.filter(role="player").values("slug", "build_data", "keywords")[0]
    for _ in range(100):
        owners = User.objects.bulk_create(User() for _ in range(100))
        Sheet.objects.bulk_create(Sheet(owner=owner, **copied) for owner in owners * 10)
