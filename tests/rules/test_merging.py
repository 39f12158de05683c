from hypothesis import given
from hypothesis import strategies as st

from rules import merging
from rules.core.refusal import Refusal
from tests.examples import billy, heroes, power, ships, spacer, spacers

pairs = st.one_of(st.tuples(kind, kind) for kind in (heroes, spacers, ships))


@given(pairs)
def test_taking_nothing_changes_nothing_and_taking_all_leaves_no_difference(pair):
    ours, theirs = pair
    keys = merging.differing(ours, theirs)
    assert merging.merged(ours, theirs, []) == ours
    left = merging.differing(merging.merged(ours, theirs, keys), theirs)
    # A tracker that ours did not have, such as hit points that were not rolled, shows only now.
    assert all(merging.is_tracker(key) and key not in keys for key in left)
    assert all(merging.difference(ours, theirs, key).label for key in keys)


@given(pairs, st.data())
def test_only_the_chosen_parts_change(pair, data):
    ours, theirs = pair
    keys = merging.differing(ours, theirs)
    chosen = [key for key in keys if data.draw(st.booleans())]
    try:
        after = merging.merged(ours, theirs, chosen)
    except Refusal:
        return  # they do not fit together
    changed = {key for key in merging.differing(ours, after) if not merging.is_tracker(key)}
    assert changed == {key for key in chosen if not merging.is_tracker(key)}


def test_entries_of_one_name_are_one_entry_whatever_their_ids():
    typed = billy(
        skills=[{"id": "x", "name": "FENCING", "attribute": "strength", "blocks": True}],
        weapons=[{"id": "y", "name": "Sword", "skill": "x"}],
    )
    theirs = merging.aligned(billy(), typed)
    assert merging.differing(billy(), theirs) == ["skills.fencing"]
    assert theirs.weapons[0].skill == "fencing"


def test_differences_are_put_in_the_words_of_the_screen():
    ours = billy(powers=[power(id="p")], dollars=5)
    theirs = billy(powers=[power(id="p", rating=9)], damage=25, smarts=8, skills=[], weapons=[])
    told = [merging.difference(ours, theirs, key)[1:] for key in merging.differing(ours, theirs)]
    assert {
        ("Money", "$5", "$0"),
        ("Smarts", "7", "8"),
        ("Power: Flight", "Rating: 8", "Rating: 9"),
        ("Hit points", "23", "−2"),
    } < set(told)
    assert [(label, new) for label, old, new in told if "Fencing" in old] == [("Weapon: Sword", "")]


def test_shots_fired_are_told_apart_from_their_weapon():
    gun = {"id": "g", "name": "Gun", "counts_as": "modern_pistol"}
    ours, theirs = billy(weapons=[gun]), billy(weapons=[gun | {"damage": "2d6", "spent": 2}])
    assert merging.difference(ours, theirs, "weapons.g").theirs == "Damage: 2d6"
    assert merging.difference(ours, theirs, "left.g.spent")[2:] == ("6", "4")
    assert "fired" not in merging.difference(billy(), theirs, "weapons.g").theirs


def test_each_levels_choice_is_told_with_its_roll_or_its_skill():
    known = {"adventures": 6, "skills": [{"id": "p", "name": "Pilot"}]}
    ours = spacer(levels=[{"choice": "hit_points", "roll": 1}], **known)
    theirs = spacer(levels=[{"choice": "raise_skill", "skill": "p"}], **known)
    assert merging.difference(ours, theirs, "levels")[2:] == ("Hit points 1", "Raise skill Pilot")


def test_gear_comes_without_its_price_unless_the_money_is_taken_too():
    ours = spacer(starting_credits=100)
    theirs = spacer(starting_credits=100, armour="vest")
    assert merging.merged(ours, theirs, ["armour"]).balance == 100
    assert merging.merged(ours, theirs, ["armour", "balance"]) == theirs
