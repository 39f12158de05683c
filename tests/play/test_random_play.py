"""Any run of play, undo and redo leaves sheets as if the undone entries had never happened."""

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

from tests.cast import at, fresh
from tests.examples import hero

SHOTS = 6
FIGHTER = st.sampled_from([0, 1])


def test_random_play_and_undo(cast, request):
    request.getfixturevalue("settings").RATE_FACTOR = 1000
    pistol = {"id": "gun", "name": "Modern pistol", "shots": SHOTS}
    sheets = [cast.player.bring(cast.campaign, hero(name, weapons=[pistol])) for name in "AB"]
    fight = cast.start_fight()

    class Table(RuleBasedStateMachine):
        """Its model is a list of what each entry added, to (fighter, tally)."""

        def __init__(self):
            super().__init__()
            self.start, self.added, self.undone = transaction.savepoint(), {}, set()

        def teardown(self):
            transaction.savepoint_rollback(self.start)

        def expected(self, who, tally):
            value = 0
            for entry, amounts in self.added.items():
                value = max(0, value + amounts.get((who, tally), 0) * (entry not in self.undone))
            return value

        def act(self, url, action, amounts, **fields):
            cast.gm.do(url, action, **fields)
            self.added[cast.last_entry().pk] = amounts

        @rule(who=FIGHTER, amount=st.integers(1, 12))
        def hurt(self, who, amount):
            self.act(
                at(sheets[who], "play/"), "hit_points", {(who, "damage"): amount}, amount=amount
            )

        @rule(who=FIGHTER, amount=st.integers(1, 12))
        def heal(self, who, amount):
            if healed := min(amount, self.expected(who, "damage")):
                action = f"hit_points?sheet={sheets[who].pk}&heal=1"
                self.act(fight, action, {(who, "damage"): -healed}, amount=amount)

        @rule(who=FIGHTER, die=st.integers(1, 6))
        def shoot(self, who, die):
            url, action = (
                f"{fight}?target={sheets[1 - who].pk}",
                f"roll?actor={sheets[who].pk}&what=gun",
            )
            if self.expected(who, "damage") >= 21 or self.expected(who, "spent") >= SHOTS:
                cast.gm.refused(url, action)
            else:
                self.act(
                    url,
                    action,
                    {(who, "spent"): 1, (1 - who, "damage"): die + 3},
                    roll="2",
                    damage=die,
                )

        @rule(who=FIGHTER)
        def reload(self, who):
            if self.expected(who, "spent"):
                self.act(at(sheets[who], "play/"), "reload?attack=gun", {(who, "spent"): -999})

        @rule(roll=st.integers(2, 12))
        def reward(self, roll):
            awards = {sheet: {"roll": roll} for sheet in sheets}
            action, fields = cast.end_adventure(awards, fresh(cast.campaign).adventure)
            self.act(cast.at("adventures/"), action, {(0, "xp"): roll, (1, "xp"): roll}, **fields)

        @rule(who=FIGHTER, race=st.sampled_from(["Elf", "Orc"]), undo=st.booleans())
        def edit_the_build(self, who, race, undo):
            cast.player.do(at(sheets[who]), "details", race=race)
            if undo and (sheet := fresh(sheets[who])).undo_to:
                cast.player.do(at(sheet), f"undo?seen={sheet.revision}")

        @precondition(lambda self: self.added)
        @rule(data=st.data(), times=st.integers(1, 3))
        def undo_or_redo(self, data, times):
            for _ in range(times):
                entry = data.draw(
                    st.sampled_from(range(len(self.added))).map(list(self.added).__getitem__)
                )
                way = "redo" if entry in self.undone else "undo"
                answer = cast.gm.attempt(cast.at("log/"), f"{way}_entry?entry={entry}")
                if answer.status_code == 302:
                    self.undone ^= {entry}
                else:
                    assert "has been ended again" in answer.text

        @invariant()
        def sheets_match(self):
            for who, sheet in enumerate(sheets):
                it = fresh(sheet).document
                found = {"damage": it.damage, "spent": it.weapons[0].spent, "xp": it.xp}
                assert found == {tally: self.expected(who, tally) for tally in found}

    run_state_machine_as_test(Table, settings=settings(max_examples=20, stateful_step_count=25))
