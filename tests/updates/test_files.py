"""A file of a sheet that the user has already."""

import json
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from rules import files
from sheets.builder import services
from sheets.exchange import uploads
from tests.cast import Person, at, fresh, text, upload
from tests.examples import billy, picture, power, ship, spacer, spacers
from tests.printing.pages import filled
from tests.web.markup import Markup


def as_file(document):
    return json.dumps(files.export(document))


def offer(person, content):
    """The page that importing it leads to."""
    response = person.do("/sheets/", "import", uploads=upload(content, "mine.json"))
    assert response.url.endswith("/update/")
    return person.get(response.url)


def ticks(page):
    """Whether each is ticked, by its part's key."""
    boxes = (each.attrs for each in Markup(page.text).controls if "-take." in each.attrs["name"])
    return {box["name"].split(".", 1)[1].rpartition(".")[0]: "checked" in box for box in boxes}


def take(person, page, everything=False):
    names = [each.attrs["name"] for each in Markup(page.text).controls]
    typed = {name: "on" for name in names if everything and "-take." in name}
    return person.submit(page, "take_changes", typed)


def test_nothing_changes_until_they_choose_and_then_only_what_is_ticked(me):
    sheet = me.own(billy())
    page = offer(me, as_file(billy(name="BILLY", race="Elf", smarts=9, damage=2)))
    assert "Smarts Here 7 In the file 9" in text(
        page
    ) and "Hit points Here 23 In the file 21" in text(page)
    assert me.user.sheets.get().document == billy() and "not imported yet" in me.read("/sheets/")
    (name,) = (
        e.attrs["name"] for e in Markup(page.text).controls if "take.name" in e.attrs["name"]
    )
    values = Markup(page.text).values("screen")
    del values[name]
    me.post(
        at(sheet, "update/"), values | {"do": me.buttons(at(sheet, "update/"), "take_changes")[0]}
    )
    assert me.user.sheets.get().document == billy(race="Elf", smarts=9, damage=2)
    assert "not imported yet" not in me.read("/sheets/") and not me.user.uploads.exists()
    me.do(at(sheet), f"undo?seen={fresh(sheet).revision}")
    assert fresh(sheet).document.fresh == billy()


@pytest.mark.parametrize(
    ("button", "races"), [("keep_both", ["", "Elf"]), ("discard_upload", [""])]
)
def test_it_can_be_a_sheet_of_its_own_or_be_discarded(me, button, races):
    me.own(billy())
    page = offer(me, as_file(billy(race="Elf")))
    me.submit(page, button)
    assert [each.document.race for each in me.user.sheets.order_by("created")] == races
    assert not me.user.uploads.exists()


def test_what_is_no_update_is_imported_as_before(cast, monkeypatch):
    monkeypatch.setattr(uploads, "MOST_DIFFERENCES", 2)
    for person, document in (
        (cast.player, billy(name="Wren the Second")),
        (cast.player, spacer("Wren")),
        (cast.player, billy(name="Wren", race="Elf", smarts=3, magic=3)),
        (cast.fellow, billy(name="Wren", race="Elf")),  # who cannot edit Wren
    ):
        assert "Imported 1 of 1" in text(
            person.do("/sheets/", "import", uploads=upload(as_file(document)))
        )


def test_of_two_with_one_name_the_campaigns_comes_first_and_the_other_is_offered(cast):
    content = as_file(cast.document)
    page = offer(cast.player, content)
    assert "is the same as Wren , in Low Marrow" in text(page)
    cast.player.submit(page, "keep_both")
    cast.player.do(at(cast.sheet), "details", race="Elf")
    page = text(offer(cast.player, content))
    assert "differs from Wren , in Low Marrow" in page and "Update Wren , in no campaign" in page


def test_among_several_files_each_is_imported_or_held(me):
    me.own(billy())
    given = [billy(race="Elf"), billy(race="Orc"), ship(), ship(60)]
    page = text(me.do("/sheets/", "import", uploads=[upload(as_file(each)) for each in given]))
    assert (
        "Imported 3 of 4. 1 update to look at." in page and "See how it differs from Billy" in page
    )


def test_an_old_file_takes_back_nothing_newer_unless_it_is_ticked(me):
    sheet = me.own(billy())
    old = json.loads(me.get(at(sheet, "sheet.json")).text)
    me.do(at(sheet), "details", race="Elf")
    me.do(at(sheet, "play/"), "hit_points", amount=3)
    assert ticks(offer(me, json.dumps(old))) == {"race": False, "left.damage": False}
    page = offer(me, json.dumps(old | {"description": "Tall.", "damage": 3}))
    assert ticks(page) == {
        "description": True,
        "race": False,
    } and "1 difference that may be newer here" in text(page)
    take(me, page)
    assert fresh(sheet).document == billy(race="Elf", description="Tall.", damage=3)


def test_what_both_have_changed_and_what_may_be_older_than_the_history_is_not_ticked(
    me, monkeypatch
):
    sheet = me.own(billy(notes="First"))
    for name, value in (("notes", "Newer"), ("race", "Elf"), ("occupation", "Spy")):
        me.do(at(sheet), "details", **{name: value})
    content = as_file(billy(notes="Edited", description="Tall."))
    assert [key for key, is_ticked in ticks(offer(me, content)).items() if is_ticked] == [
        "description"
    ]
    monkeypatch.setattr(uploads, "HISTORY_COMPARED", 1)
    assert not any(ticks(offer(me, content)).values())


def test_starting_gear_is_paid_for_and_refunded_as_in_the_builder(crew):
    rolled = crew.document.edit(starting_credits=120)
    for document in (rolled.edit(equipment=[{"name": "Kit", "cost": 20}]), rolled):
        take(crew.player, offer(crew.player, as_file(document)), everything=True)
        assert crew.document == document and fresh(crew.sheet).claim.is_empty


@pytest.mark.parametrize("has_played", [False, True])
def test_a_file_cannot_bring_more_starting_money_than_dice_give(crew, has_played):
    if has_played:
        crew.hurt(crew.sheet, 1)
    rich = crew.document.edit(starting_credits=900_000, equipment=[{"name": "String"}])
    page = offer(crew.player, as_file(rich))
    assert "only the GM can give more than the dice do" in text(page)
    take(crew.player, page, everything=True)
    assert (crew.document.balance, crew.document.starting_credits) == (0, None)


def test_a_price_cannot_come_in_on_an_empty_stack(cast):
    cast.hurt(cast.sheet, 1)
    pebble = [{"name": "Pebble", "cost": 100_000, "quantity": 0}]
    page = offer(cast.player, as_file(cast.document.edit(equipment=pebble)))
    assert ticks(page) == {} and "buy that under Pack" in text(page)


def test_the_partys_purse_and_the_log_are_not_for_a_vessels_or_a_ready_made_ones_money(crew):
    vessel, waiting = crew.party_ship(ship()), crew.ready_made()
    url, latest = at(vessel, "update/"), crew.last_entry()
    crew.gm.do(url, "compare_file", file=upload(as_file(ship(credits=500))))
    assert ticks(crew.gm.get(url)) == {}
    newer = waiting.document.with_balance(999).edit(damage=1)
    take(crew.gm, offer(crew.gm, as_file(newer)), everything=True)
    assert fresh(waiting).document == newer and crew.last_entry() == latest


def test_one_locked_part_among_many_costs_few_checks(cast, monkeypatch):
    checks, check = [], services.check
    monkeypatch.setattr(services, "check", lambda *given: checks.append(1) or check(*given))
    many = [{"name": f"Trinket {number}"} for number in range(120)]
    page = offer(cast.player, as_file(cast.document.edit(equipment=many, xp=5)))
    assert len(ticks(page)) == 120 and len(checks) < 20


def test_a_filled_pdf_brings_only_what_was_typed_and_the_player_may_change(cast):
    pdf = cast.player.get(at(cast.sheet, "sheet.pdf?layout=fillable")).content
    cast.player.do(at(cast.sheet), "details", race="Elf")
    page = offer(cast.player, filled(pdf, {"hit-points": "9", "experience": "300"}))
    assert ticks(page) == {"race": False, "left.damage": True}
    assert "Experience points: only the GM can change that now." in text(page)
    take(cast.player, page)
    assert (cast.document.current, cast.document.xp, cast.document.race) == (9, 0, "Elf")
    assert "Wren takes 14 damage" in cast.fellow.read(cast.at("log/"))


def test_new_and_changed_powers_go_to_the_gm_and_untouched_ones_stay_approved(cast):
    for name in ("Flight", "Gills"):
        cast.decide(cast.add_power(name))
    flight, gills = (dict(each, id="") for each in cast.document.powers)  # as if typed
    powers = [flight, gills | {"description": "Breathes anything."}, power("Doom")]
    take(cast.player, offer(cast.player, as_file(cast.document.edit(powers=powers))))
    assert list(fresh(cast.sheet).statuses.values()) == ["approved", "pending", "pending"]
    assert fresh(cast.sheet).provenance.origins[cast.document.powers[2].id].how == "imported"


@pytest.mark.parametrize(
    ("changes", "cause"),
    [
        ({"attributes": dict(billy(strength=12).attributes)}, "only the GM can change that now"),
        ({"own_hit_points": 90}, "only the GM can change that"),
        ({"weapons": [{"name": "Axe"}]}, "buy that under Pack"),
        ({"powers": [power()]}, "At this table scores are rolled here"),
    ],
)
def test_what_no_form_would_allow_is_locked_with_the_reason(cast, changes, cause):
    cast.gm.do(cast.at("rules/"), "table_rules", typed="nothing")
    cast.sheet.set(in_play=True)
    changes = {
        name: [*getattr(cast.document, name), *v] if isinstance(v, list) else v
        for name, v in changes.items()
    }
    before, content = cast.document, as_file(cast.document.edit(race="Elf", **changes))
    page = offer(cast.player, content)
    assert ticks(page) == {"race": True} and cause in text(page)

    # Nor by the ticks that the GM is offered.
    theirs = [e.attrs["name"] for e in Markup(offer(cast.gm, content).text).controls]
    forged = cast.player.submit(page, "take_changes", {n: "on" for n in theirs if "-take." in n})
    assert forged.status_code == 422 and cast.document == before


def test_more_money_waits_for_the_gm_and_less_is_spent(cast):
    cast.gm.do(cast.at("stash/"), f"hand_out?to={cast.sheet.pk}", money=50)
    for dollars in (30, 70):
        take(cast.player, offer(cast.player, as_file(cast.document.edit(dollars=dollars))), True)
    assert (cast.document.balance, fresh(cast.sheet).claim.money) == (30, 40)


@settings(max_examples=25)
@given(spacers, spacers, st.booleans())
def test_no_file_makes_a_player_richer_or_more_experienced(crew, first, second, in_play):
    sheet = crew.player.bring(crew.campaign, first)
    sheet.set(in_play=in_play)
    before, url = fresh(sheet).document, at(sheet, "update/")
    crew.player.do(url, "compare_file", file=upload(as_file(second)))
    if ticks(page := crew.player.get(url)):
        answer = take(crew.player, page, everything=True)
        assert answer.status_code == 302, re.findall('class="error">([^<]*)', answer.text)
    after = fresh(sheet).document
    assert (after.xp, after.adventures) == (before.xp, before.adventures)
    assert after.balance <= before.balance or not in_play
    before.validate_no_gain(after, being_made=not in_play)


def test_a_tick_never_replaces_what_was_not_on_show(me):
    sheet = me.own(billy())
    page = offer(me, as_file(billy(race="Elf")))
    me.do(at(sheet), "details", race="Orc")
    assert "has changed since this list" in text(take(me, page))
    assert fresh(sheet).document.race == "Orc"


def test_a_renamed_sheet_is_updated_from_its_own_page_portrait_and_all(me):
    sheet, other = me.own(billy()), Person()
    newer = other.own(billy(name="William"))
    other.do(at(newer), "portrait", picture=upload(picture()))
    url = at(sheet, "update/")
    assert "not of a Basic RPG System character" in me.refused(
        url, "compare_file", file=upload(as_file(ship()))
    )
    assert "Not valid JSON" in me.refused(url, "compare_file", file=upload("{"))
    me.do(url, "compare_file", file=upload(other.get(at(newer, "pocket.html")).content))
    take(me, me.get(url))
    assert (str(fresh(sheet)), fresh(sheet).picture) == ("William", fresh(newer).picture)


def test_a_file_is_its_uploaders_alone(cast):
    page = offer(cast.player, as_file(cast.document.edit(notes="Not for the GM, yet")))
    assert "Not for the GM" not in cast.gm.read(at(cast.sheet, "update/"))
    assert cast.gm.submit(page, "take_changes").status_code == 422
