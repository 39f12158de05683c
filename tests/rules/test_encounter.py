import pytest
from hypothesis import given
from hypothesis import strategies as st

from rules.core.conditions import Condition, Conditions
from rules.core.encounter import Encounter
from rules.core.refusal import Refusal
from tests.examples import BASIC, SCIFI, hero, roller


def fight(names="abcd", foes=""):
    return Encounter().join(names, {}, foes)


def test_taking_out_the_last_fighter_while_it_is_up_starts_the_next_round():
    left = fight().edit(turn=3).leave("d", ())
    assert (left.round, left.up) == (2, "a")


def test_taking_out_whoever_is_up_passes_the_fallen_by():
    assert fight().edit(turn=1).leave("b", {"c"}).up == "d"


def test_taking_out_anyone_else_leaves_the_turn_alone():
    assert [fight().edit(turn=2).leave(name, ()).up for name in "ad"] == ["c", "c"]


def test_an_npc_that_has_attacked_needs_no_turn_until_the_next_round():
    after = fight().with_acted("b").next_turn(())
    assert after.up == "c" and after.next_round(()).next_turn(()).up == "b"


@given(
    st.sets(st.sampled_from("abcd"), max_size=3),
    st.lists(st.sampled_from(["turn", "turn", "round"]), max_size=9),
    st.permutations(range(4)),
)
def test_back_takes_back_any_step_even_if_it_brought_a_new_order(fallen, steps, order):
    now = fight().fire(["a.gun"])
    for step in steps:
        after = now.next_turn(fallen) if step == "turn" else now.next_round(fallen)
        if after.round != now.round:
            after = after.ordered([after.fighters[place] for place in order], fallen)
        assert after.up not in fallen
        forgotten = {"last_round": None, "later_round": None}
        assert after.back().edit(**forgotten) == now.edit(**forgotten)
        if after.round != now.round:
            fired = after.fire(["b.gun"])
            assert fired.back().next_round(fallen) == fired
        now = after


@given(st.permutations("abcdxyz"), st.sets(st.sampled_from("abcxyz")), st.integers(0, 6))
def test_the_turn_seems_to_be_where_it_will_be_once_the_unseen_have_acted(order, fallen, turn):
    now = later = fight(order).edit(turn=turn)
    while later.up in "xyz":
        later = later.next_turn(fallen)
    seen = now.past(set("xyz"), fallen)
    assert (seen.round, seen.up) == (later.round, later.up)


def test_back_stops_at_the_start():
    assert not fight().can_go_back
    with pytest.raises(Refusal, match="any further"):
        fight().back()


@pytest.mark.parametrize("game", [BASIC, SCIFI])
def test_a_tie_of_real_dice_asks_for_another_roll(game):
    with pytest.raises(Refusal, match="A tie, at 4 each"):
        game.order(fight().fighters, roller(party=4, opposition=4))


@given(st.integers(1, 6), st.integers(1, 12), st.randoms())
def test_npcs_of_a_kind_spread_evenly_over_foes_who_stand(party, horde, random):
    sheets = {f"p{n}": hero() for n in range(party)} | {"down": hero(damage=99)}
    foes = {f"z{n}": hero(f"Zombie {n}") for n in range(horde)} | {"wolf": hero("Wolf")}
    order = random.sample([*sheets, *foes], len(sheets) + len(foes))
    encounter = fight(order, foes)
    chosen = [encounter.usual_target(f"z{n}", sheets | foes) for n in range(horde)]
    counts = [chosen.count(f"p{n}") for n in range(party)]
    assert sum(counts) == horde and max(counts) - min(counts) <= 1


@given(st.integers(0, 3), st.sampled_from("abcd"), st.integers(1, 4))
def test_a_condition_lasts_for_as_many_of_its_bearers_turns_as_it_says(turn, bearer, rounds):
    now = fight().edit(turn=turn)
    held, turns = now.timed(Condition(name="Prone"), bearer, rounds), 0
    assert not now.ended().holds(held)
    while now.holds(held):
        if now.up == bearer:
            assert now.rounds_left(bearer, held) == rounds - turns
            turns += 1
        now = now.next_turn(())
    assert turns == rounds


def test_a_condition_on_an_npc_that_has_attacked_counts_from_its_next_round():
    assert fight().with_acted("c").timed(Condition(name="Blinded"), "c", 1).until == 2


def test_conditions_that_have_run_out_make_room():
    now = fight().edit(round=5)
    full = Conditions(items=[Condition(name=str(n), until=9 if n else 1) for n in range(20)])
    full = full.add(Condition(name="Prone"), now.holds)
    assert len(full.items) == 20
    with pytest.raises(Refusal, match="at most 20"):
        full.add(Condition(name="Wet"), now.holds)
