from tests.cast import at, fresh, text
from tests.examples import billy, ship, zombie


def turn(cast, way, entry):
    return text(cast.gm.tap(cast.at("adventures/"), f"{way}_entry?entry={entry.pk}"))


def test_undoing_a_wound_and_then_its_healing_leaves_full_health(me):
    sheet = me.own(billy())
    url = at(sheet, "play/")
    for action in ("hit_points", "hit_points?heal=1"):
        me.do(url, action, amount=5)
    for entry in list(sheet.log.order_by("id")):
        me.do(url, f"undo_entry?entry={entry.pk}")
    assert fresh(sheet).document.damage == 0


def test_undoing_an_adventure_says_whom_it_skipped_and_can_be_redone(cast):
    award = cast.reward({cast.sheet: {"roll": "7"}, cast.other: {"roll": "5"}})
    cast.fellow.do(cast.at(), f"withdraw?sheet={cast.other.pk}")
    cast.fellow.do(at(cast.other), "details", name="Private name")
    shown = turn(cast, "undo", award)
    assert "Skipped Odo, no longer at this table." in shown and "Private" not in shown
    assert (cast.document.xp, fresh(cast.other).document.xp, fresh(cast.campaign).adventure) == (
        0,
        5,
        1,
    )
    turn(cast, "redo", award)
    assert (cast.document.xp, fresh(cast.other).document.xp, fresh(cast.campaign).adventure) == (
        7,
        5,
        2,
    )
    assert "Odo left the party" in cast.gm.read(cast.at("adventures/2/?page=1"))


def test_an_adventure_with_pay_is_undone_without_whoever_has_left(cast):
    award = cast.reward({cast.sheet: {"pay": 10}, cast.other: {"pay": 20, "loot": "Medal"}})
    cast.fellow.do(cast.at(), f"withdraw?sheet={cast.other.pk}")
    assert "Skipped Odo" in turn(cast, "undo", award)
    assert (cast.document.balance, fresh(cast.other).document.balance) == (0, 20)
    assert "Undone: Adventure 1 ends" in cast.player.read(cast.at("people/"))
    cast.fellow.do(cast.at(), f"bring?sheet={cast.other.pk}")
    turn(cast, "redo", award)
    odo = fresh(cast.other).document
    assert (cast.document.balance, odo.balance) == (10, 20)
    assert [thing.amount for thing in odo.things() if thing.name == "Medal"] == [1]


def test_the_list_of_adventures_says_whom_an_undo_or_a_redo_passed_over(cast):
    award = cast.reward({cast.sheet: {"roll": "7"}, cast.other: {"roll": "5"}})
    cast.fellow.do(cast.at(), f"withdraw?sheet={cast.other.pk}")
    assert "not taken back from Odo, who had left" in turn(cast, "undo", award)
    assert "who had left" not in turn(cast, "redo", award)
    turn(cast, "undo", award)
    cast.player.do(cast.at(), f"withdraw?sheet={cast.sheet.pk}")
    assert "not given again to Wren, who had left" in turn(cast, "redo", award)


def test_an_adventure_whose_pay_is_spent_says_how_it_can_be_undone(cast):
    award = cast.reward({cast.sheet: {"pay": 10}})
    sheet = fresh(cast.sheet)
    sheet.trade(sheet.document.with_balance(4), "Ana")
    assert "Wren has $4, and that takes $10. Undo what was done" in turn(cast, "undo", award)
    assert fresh(cast.campaign).adventure == 2


def test_undoing_an_older_adventure_keeps_its_recap_within_reach(cast):
    first = cast.reward({cast.sheet: {"roll": "7"}})
    cast.reward({cast.sheet: {"roll": "4"}}, 2)
    assert "Its recap stays, and later adventures keep their numbers" in turn(cast, "undo", first)
    assert "Recap of adventure 1" in cast.player.read(cast.at("adventures/"))
    assert (cast.document.xp, fresh(cast.campaign).adventure) == (4, 3)
    turn(cast, "redo", first)
    assert (cast.document.xp, fresh(cast.campaign).adventure) == (11, 3)


def test_undoing_an_adventure_whose_point_is_spent_says_what_stays(crew):
    award = crew.reward({crew.sheet: {}})
    crew.player.do(at(crew.sheet), "raise_hit_points?level=1", roll="8")
    assert "Wren’s level points stay as chosen, and are now over the limit" in turn(
        crew, "undo", award
    )
    turn(crew, "redo", award)
    assert (crew.document.level, crew.document.hit_points) == (1, 14)
    crew.player.submit(crew.player.get(at(crew.sheet)), "dismiss_prompts")
    assert "over the limit" not in crew.player.read(at(crew.sheet))


def test_an_adventure_that_was_ended_again_is_not_also_redone(cast):
    first = cast.reward({cast.sheet: {"roll": "7"}})
    turn(cast, "undo", first)
    cast.reward({cast.sheet: {"roll": "4"}})
    assert "has been ended again" in turn(cast, "redo", first) and cast.document.xp == 4


def test_an_overruled_attack_cannot_be_redone(cast):
    url = cast.start_fight() + f"?target={cast.other.pk}"
    cast.player.do(url, f"roll?actor={cast.sheet.pk}&what=unarmed", roll="2")
    attack = cast.last_entry()
    cast.gm.do(url, f"overrule?entry={attack.pk}", ruling="A miss")
    assert "redone already" in turn(cast, "redo", attack) and not fresh(cast.other).document.damage


def test_a_wrong_reward_is_marked_in_its_row_and_nobody_is_rewarded(cast):
    action, fields = cast.end_adventure({cast.sheet: {"roll": "7"}, cast.other: {"roll": "9 9"}})
    answer = cast.gm.attempt(cast.at("adventures/"), action, **fields)
    assert f'id="end_adventure-{cast.other.pk}-roll_error">A d6 cannot show 9' in answer.text
    assert 'value="7"' in answer.text and cast.document.xp == 0


def test_a_hit_on_a_wreck_counts_in_full_once_the_earlier_hit_is_undone(me):
    sheet = me.own(ship(50))
    url = at(sheet, "play/")
    for amount in (40, 30, 5):
        me.do(url, "hit_points", amount=amount)
    assert fresh(sheet).document.damage == 50
    me.do(url, f"undo_entry?entry={sheet.log.earliest('id').pk}")
    assert fresh(sheet).document.damage == 35


def test_an_undo_that_is_no_longer_the_players_is_left_for_the_gm(crew):
    sheet = crew.player.bring(crew.campaign, ship(50))
    crew.player.do(at(sheet, "play/"), "hit_points", amount=10)
    hit = crew.last_entry()
    crew.player.do(crew.at(), f"give_to_party?sheet={sheet.pk}")
    assert "Ask the GM" in crew.player.refused(crew.at("log/"), f"undo_entry?entry={hit.pk}")
    turn(crew, "undo", hit)
    assert fresh(sheet).document.damage == 0


def test_an_undo_does_not_name_an_npc_that_left_unseen(cast):
    foe = cast.npc(zombie(name="Hooded man"), "name")
    url = f"{cast.start_fight(foe)}?target={foe.pk}"
    cast.player.do(url, f"roll?actor={cast.sheet.pk}&what=unarmed", roll="2")
    hit = cast.last_entry()
    cast.gm.do(cast.at(), f"reveal?sheet={foe.pk}&visibility=unseen")
    cast.gm.do(at(foe), "details", name="The King")
    cast.gm.do(cast.at(), f"withdraw?sheet={foe.pk}")
    turn(cast, "undo", hit)
    assert "Skipped a sheet" in (log := cast.player.read(cast.at("log/"))) and "King" not in log
