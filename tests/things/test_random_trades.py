"""No run of gifts, trades, undos and restores makes or loses a thing or a coin."""

from collections import Counter

import pytest
from django.db import transaction
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import (
    RuleBasedStateMachine,
    invariant,
    precondition,
    rule,
    run_state_machine_as_test,
)

from tests.cast import Cast, at, fresh
from tests.examples import billy, ship, spacer
from tests.things.trading import held, key, page, ware

ANY = st.integers(0, 59)  # which one, of however many there are
SOME = st.integers(1, 3)
# From the books and the shop's own lists.
PRICES = {
    "basic": {"Spear": 3, "Heavy crossbow": 50},
    "scifi": {"Pistol": 25, "Combat suit": 40, "Carried shield": 10, "Field rations": 5, "Ore": 5},
}
ONE_AT_A_TIME = ("Spear", "Heavy crossbow", "Pistol")


def seat_everyone(game):
    cast = Cast(game)
    if game == "basic":
        document = billy(dollars=90, equipment=[{"name": "Salt", "quantity": 3}])
        vessels = []
    else:
        gear = {"armour": "vest", "weapons": [{"name": "Pistol"}], "ranged_points": 3}
        document = spacer(starting_credits=150, **gear)
        vessels = [(cast.player, cast.party_ship(ship(20)))]
    players = [(each, each.bring(cast.campaign, document)) for each in (cast.player, cast.fellow)]
    return cast, [*players, *vessels]


def pick(options, number):
    return options[number % len(options)]


@pytest.mark.parametrize("game", PRICES)
def test_random_trades_undos_and_restores(game, clean, request):
    request.getfixturevalue("settings").RATE_FACTOR = 1000
    cast, sheets = seat_everyone(game)
    holders, prices = [*sheets, (cast.fellow, cast.campaign)], PRICES[game]
    done = Counter()

    def everything():
        """Coins, and each thing by its name."""
        total = Counter()
        for contents in (held(row) for _, row in holders):
            assert contents.balance >= 0
            total["coins"] += contents.balance
            for thing in contents.things():
                total[thing.name] += thing.amount
        return +total

    class Table(RuleBasedStateMachine):
        """Its model is what each entry brought into the game, or took out of it."""

        def __init__(self):
            super().__init__()
            self.start, self.at_first = transaction.savepoint(), everything()
            self.flows, self.undone = {}, set()

        def teardown(self):
            transaction.savepoint_rollback(self.start)

        def send(self, person, url, action, **fields):
            """Whether it was done. If not, it was refused with a sentence."""
            answer = person.tap(url, action, **fields)
            assert answer.status_code == 200
            is_done = "Rollwright-Refused" not in answer
            done[action.partition("?")[0]] += is_done
            return is_done

        def trade(self, person, row, action, flow=(), **fields):
            if self.send(person, page(row), action, **fields):
                self.flows[cast.last_entry().pk] = dict(flow)

        @rule(to=ANY, what=ANY, money=st.integers(0, 60))
        def hand_out(self, to, what, money):
            name, row = pick([*prices], what), pick(holders, to)[1]
            flow = {name: 1, "coins": money}
            self.trade(cast.gm, row, f"hand_out?to={key(row)}", flow, loot=name, money=money)

        @rule(who=ANY, to=ANY, what=ANY, amount=st.sampled_from(["", 1, 2]))
        def give(self, who, to, what, amount):
            person, row = pick(holders, who)
            other = pick([each for _, each in holders if each != row], to)
            if things := held(row).things():
                action = f"give?sheet={key(row)}&entry={pick(things, what).id}&to={key(other)}"
                self.trade(person, row, action, amount=amount)

        @rule(who=ANY, to=ANY, amount=st.integers(1, 80))
        def pay(self, who, to, amount):
            person, row = pick(holders, who)
            self.trade(
                person, row, f"pay?sheet={key(row)}&to={key(pick(holders, to)[1])}", amount=amount
            )

        @rule(who=ANY, what=ANY, amount=SOME)
        def buy(self, who, what, amount):
            person, sheet = pick(sheets, who)
            name = pick([each for each in prices if fresh(sheet).shop.listed(each)], what)
            amount = 1 if name in ONE_AT_A_TIME else amount
            flow = {name: amount, "coins": -prices[name] * amount}
            self.trade(person, sheet, f"buy?{ware(sheet, name)}", flow, amount=amount)

        @rule(who=ANY, what=ANY, how=st.sampled_from(["sell", "drop", "use", "wear"]))
        def part_with(self, who, what, how):
            person, sheet = pick(sheets, who)
            if things := held(sheet).things():
                thing = pick(things, what)
                names, flow = f"sheet={sheet.pk}&entry={thing.id}", {thing.name: -1}
                if how == "wear":
                    self.send(person, page(sheet), f"wear?{names}")
                elif how == "use":
                    self.trade(person, sheet, f"use?{names}", flow)
                else:
                    flow["coins"] = thing.worth // 2 if how == "sell" else 0
                    self.trade(person, sheet, f"part_with?{names}&how={how}", flow, amount=1)

        @precondition(lambda self: self.flows)
        @rule(which=ANY, by_gm=st.booleans())
        def undo_or_redo(self, which, by_gm):
            entry = pick([*reversed(self.flows)], which)
            way = "redo" if entry in self.undone else "undo"
            if self.send(
                cast.gm if by_gm else cast.player, cast.at("stash/"), f"{way}_entry?entry={entry}"
            ):
                self.undone ^= {entry}

        @rule(who=ANY, name=st.sampled_from(["Al", "Bea"]), undos=st.integers(0, 2))
        def edit_and_undo(self, who, name, undos):
            person, sheet = pick(sheets[:2], who)
            self.send(person, at(sheet), "details", name=name)
            for _ in range(undos):
                self.send(person, at(sheet), f"undo?seen={fresh(sheet).revision}")

        @rule(who=ANY, which=ANY, by_gm=st.booleans())
        def restore(self, who, which, by_gm):
            person, sheet = pick(sheets, who)
            person = cast.gm if by_gm or sheet.is_the_partys else person
            number = 1 + which % fresh(sheet).revision
            self.send(person, at(sheet, "history/"), f"restore?revision={number}")

        @invariant()
        def all_is_accounted_for(self):
            expected = Counter(self.at_first)
            for entry, flow in self.flows.items():
                expected.update({} if entry in self.undone else flow)
            assert everything() == expected

    run_state_machine_as_test(Table, settings=settings(max_examples=14, stateful_step_count=30))
    assert all(
        done[each] for each in ("give", "pay", "buy", "part_with", "undo_entry", "restore")
    ), done
