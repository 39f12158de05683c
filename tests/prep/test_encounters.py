import json

import pytest

from sheets.hosting import housekeeping
from sheets.models import Campaign, PreparedEncounter
from tests.cast import Cast, at, fresh, text, upload
from tests.examples import BASIC, SCIFI, picture, ship


def start(cast, encounter):
    return cast.gm.do(cast.at("prep/"), f"start_encounter?encounter={encounter.pk}")


def edit(cast, encounter, **typed):
    return cast.gm.attempt(at(encounter), f"encounter?encounter={encounter.pk}", **typed)


def fighters(cast):
    sheets = {sheet.pk: sheet for sheet in cast.campaign.sheets.all()}
    return sorted(str(sheets[key]) for key in cast.encounter.order)


def test_one_tap_starts_it_with_the_party_in_it_and_the_foes_visible(cast):
    encounter = cast.prepare(zombie=2, wolf=1)
    edit(cast, encounter, scene="The gate stands open.", notes="The sexton did it")
    assert not any(
        "churchyard" in cast.player.read(cast.at(page)) for page in ("", "log/", "fight/")
    )
    assert start(cast, encounter).url == cast.at("fight/")
    assert fighters(cast) == ["Odo", "Wolf", "Wren", "Zombie 1", "Zombie 2"]
    seen = cast.player.read(cast.play)
    assert "Zombie 2" in seen and "The gate stands open." in seen and "order is rolled" in seen
    assert "sexton" in cast.gm.read(cast.at("fight/"))
    assert not any("sexton" in cast.player.read(url) for url in (cast.play, cast.at("fight/")))
    assert "Played: 1" in cast.gm.read(cast.at("prep/"))


@pytest.mark.parametrize(
    ("game", "key", "caps"), [(BASIC, "hive_queen", {"powers": 0}), (SCIFI, "war_robot", {})]
)
def test_a_foe_past_a_players_limits_fights_whole_and_can_be_edited(db, game, key, caps):
    cast, table, creature = Cast(game.slug), game.table(**caps), game.bestiary[key].document
    assert any(limit.used > limit.allowed for limit in creature.limits(table))
    cast.campaign.set(table_data=table.dump())
    start(cast, cast.prepare(**{key: 1}))
    (foe,) = (sheet for sheet in cast.campaign.sheets.all() if str(sheet) == creature.name)
    assert foe.playable.attacks() == creature.attacks()
    cast.gm.do(f"/sheets/{foe.pk}/", "details", name="Mother")
    assert str(fresh(foe)) == "Mother"


def test_an_ambush_tells_the_players_nothing_of_it(cast):
    encounter = cast.prepare(zombie=1)
    hidden = {f"visibility_{encounter.foes.get().pk}": "unseen"}
    cast.gm.do(at(encounter), f"foes?encounter={encounter.pk}", **hidden)
    start(cast, encounter)
    seen = cast.player.read(cast.at("log/")) + cast.player.read(cast.play)
    assert "churchyard" not in seen and "Zombie" not in seen and "Round 1" not in seen


def test_a_second_one_asks_before_it_joins_a_fight_that_is_on(cast):
    first, second = cast.prepare(zombie=2), cast.prepare("More", zombie=1)
    start(cast, first)
    order, action = cast.encounter.order, f"start_encounter?encounter={second.pk}"
    asked = cast.gm.tap(cast.at("fight/"), action, confirmed=False)
    assert "A fight is on" in asked.text and cast.encounter.order == order
    start(cast, second)
    assert cast.encounter.order[:4] == order and len(set(fighters(cast))) == 5


def test_it_asks_first_if_its_forecast_counted_someone_who_will_not_be_there(cast):
    action, waiting = f"start_encounter?encounter={cast.prepare(wolf=1).pk}", cast.ready_made()
    assert f"counts {waiting}, whom" in text(cast.gm.tap(cast.at("prep/"), action, confirmed=False))
    cast.gm.do(cast.at("prep/"), f"discard_ready_made?sheet={waiting.pk}")
    assert "HX-Redirect" in cast.gm.tap(cast.at("prep/"), action, confirmed=False)


def test_the_partys_ship_turns_out_only_against_vessels(crew):
    crew.party_ship(ship())
    start(crew, crew.prepare(pirate=1))
    assert "Long Odds" not in fighters(crew)
    crew.gm.do(crew.at("fight/"), "end_fight")
    start(crew, crew.prepare(fighter=1))
    assert "aboard Long Odds" in crew.player.read(crew.play)


def test_what_cannot_start_says_why_and_makes_nobody(cast):
    action = "start_encounter?encounter={}".format
    assert "no foes yet" in cast.gm.refused(cast.at("prep/"), action(cast.prepare().pk))
    theirs = Cast("basic").prepare(zombie=1)
    assert "deleted" in cast.gm.refused(cast.at("prep/"), action(theirs.pk))
    for sheet in (cast.sheet, cast.other):
        cast.gm.do(cast.at(), f"withdraw?sheet={sheet.pk}")
    assert "Nobody is in the party" in cast.gm.refused(
        cast.at("prep/"), action(cast.prepare(wolf=1).pk)
    )
    assert not cast.campaign.sheets.filter(role="npc").exists()


def test_its_loot_goes_to_the_stash_from_the_table_and_can_be_undone(cast):
    encounter = cast.prepare(zombie=1)
    edit(cast, encounter, loot="Candle x3\n2 × sword", money="$1,200")
    start(cast, encounter)
    cast.gm.do(cast.at("fight/"), "end_fight")
    (action,) = cast.gm.buttons(cast.at("fight/"), "hand_out_spoils")
    cast.gm.do(cast.at("fight/"), action)
    stash = fresh(cast.campaign).stash
    assert ([str(each.lot) for each in stash.contents], stash.money) == (
        ["Candle ×3", "Sword", "Sword"],
        1200,
    )
    assert "Give it again?" in cast.gm.tap(at(encounter), action, confirmed=False).text
    cast.gm.do(cast.at("log/"), f"undo_entry?entry={cast.last_entry().pk}")
    assert (fresh(cast.campaign).stash.contents, fresh(cast.campaign).stash.money) == ((), 0)


@pytest.mark.parametrize(
    ("loot", "reason"), [("Rope ×0", "from 1 to 9,999"), ("Sword ×11", "does not stack")]
)
def test_bad_loot_is_refused_where_it_is_typed_and_the_rest_is_saved(cast, loot, reason):
    page = edit(cast, encounter := cast.prepare(), loot=loot, notes="Kept")
    assert page.status_code == 422 and reason in text(page) and loot in page.text
    assert (fresh(encounter).loot, fresh(encounter).notes) == ("", "Kept")


def test_numbers_are_stepped_or_typed_within_a_limit(cast):
    encounter = cast.prepare(zombie=38, wolf=1)
    zombies, wolves = encounter.foes.all()
    cast.gm.do(at(encounter), f"add_foe?encounter={encounter.pk}&creature=wolf")
    assert "at most 40 foes" in cast.gm.refused(at(encounter), f"step_foes?foe={wolves.pk}&up=1")
    typed = {f"count_{zombies.pk}": " 5 ", f"count_{wolves.pk}": "many"}
    page = cast.gm.refused(at(encounter), f"foes?encounter={encounter.pk}", **typed)
    assert "from 1 to 40" in page and [foe.count for foe in encounter.foes.all()] == [5, 2]


def test_numbers_that_are_changed_together_are_limited_by_their_new_total(cast):
    encounter = cast.prepare(zombie=10, wolf=30)
    zombies, wolves = encounter.foes.all()
    typed = {f"count_{zombies.pk}": 30, f"count_{wolves.pk}": 10}
    cast.gm.do(at(encounter), f"foes?encounter={encounter.pk}", **typed)
    assert [foe.count for foe in encounter.foes.all()] == [30, 10]


def test_a_foes_figures_change_for_that_encounter_alone(cast):
    encounter = cast.prepare(zombie=2)
    foe = encounter.foes.get()
    url, remove = at(encounter, f"foes/{foe.pk}/"), f"remove_foes?foe={foe.pk}"
    cast.gm.do(url, f"edit_foe?foe={foe.pk}", name="Bishop", own_hit_points="50")
    assert "will be lost" in cast.gm.tap(at(encounter), remove, confirmed=False).text
    start(cast, encounter)
    assert {each.document.hit_points for each in cast.campaign.sheets.filter(role="npc")} == {50}
    assert "Bishop 2" in fighters(cast) and BASIC.bestiary["zombie"].document.hit_points == 21
    assert not cast.gm.user.creatures.exists()
    cast.gm.do(url, f"edit_foe?foe={foe.pk}&keep=1")
    assert str(cast.gm.user.creatures.get()) == "Bishop"


def test_they_are_ordered_copied_and_deleted(cast, monkeypatch):
    first, second = cast.prepare("First", wolf=3), cast.prepare("Second")
    for _ in range(2):
        cast.gm.do(cast.at("prep/"), f"move_encounter?encounter={second.pk}&up=1")
    cast.gm.do(at(first), f"copy_encounter?encounter={first.pk}")
    cast.gm.do(at(first), f"delete_encounter?encounter={first.pk}")
    left = [(str(e), [foe.count for foe in e.foes.all()]) for e in cast.campaign.encounters.all()]
    assert left == [("Second", []), ("First", [3])]
    monkeypatch.setattr(PreparedEncounter, "MOST", 2)
    page = cast.gm.attempt(cast.at("prep/"), "new_encounter", name="Third")
    assert "at most 2 encounters" in page.text and 'value="Third"' in page.text


def prepared(cast):
    encounter = cast.prepare(zombie=3)
    edit(cast, encounter, scene="The gate.", notes="The sexton", loot="Candle ×3", money="5")
    cast.gm.do(cast.at("journal/"), "premise", premise="The bell rings.")
    cast.write("Plot", "The vicar")
    cast.gm.do(cast.write("Map", "Dig here", shown=True), "note_picture", picture=upload(picture()))
    return cast.ready_made()


def test_all_of_it_moves_in_the_campaigns_file_but_for_the_codes(cast, me):
    waiting = prepared(cast)
    file = cast.gm.get(cast.at("campaign.json")).content
    me.do("/sheets/", "import", uploads=upload(file))
    copy = Campaign.objects.exclude(pk=cast.campaign.pk).get()
    again = me.get(at(copy, "campaign.json")).json()
    parts = ("premise", "journal", "encounters")
    assert [again[part] for part in parts] == [json.loads(file)[part] for part in parts]
    assert len(again["journal"]) == 2 and again["encounters"][0]["foes"][0]["count"] == 3
    assert copy.sheets.ready_made().get().code not in (None, waiting.code)
    assert waiting.code not in file.decode()


@pytest.mark.parametrize(
    ("path", "value", "reason"),
    [
        (("journal", 1, "picture"), "AAAA", "journal[2]: picture: That is not a readable"),
        (("encounters", 0, "loot"), "Rope ×0", "encounters[1]: loot:"),
        (("encounters", 0, "foes", 0, "count"), 41, "count: must be at most 40"),
        (("encounters", 0, "foes", 0, "sheet"), ship().model_dump(mode="json"), "not the campaign"),
    ],
)
def test_a_campaign_file_with_bad_prep_is_refused_whole(cast, me, path, value, reason):
    prepared(cast)
    part = file = cast.gm.get(cast.at("campaign.json")).json()
    for key in path[:-1]:
        part = part[key]
    part[path[-1]] = value
    assert reason in text(me.do("/sheets/", "import", uploads=upload(json.dumps(file))))
    housekeeping.clear()
    assert Campaign.objects.count() == 1


def test_the_gms_pack_has_all_of_it_and_a_players_only_what_they_may_read(cast):
    waiting = prepared(cast)
    secret = (
        "The vicar",
        "The sexton",
        "Zombie × 3",
        "Candle ×3 · $5",
        "the party wins",
        "scan to",
    )
    shared = ("The bell rings.", "Dig here", str(waiting))
    gms, players = (text(each.get(cast.at("table.html"))) for each in (cast.gm, cast.player))
    assert [each for each in (*secret, *shared) if each not in gms] == []
    assert [each for each in (*secret, *shared) if each in players] == list(shared)
    asked = cast.player.get(cast.at("table.html?parts=encounters"))
    assert asked.status_code == 422
