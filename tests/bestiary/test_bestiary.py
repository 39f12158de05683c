import codecs
import io
import json
import re
import zipfile

import pytest

from rules import files
from sheets.models import Creature
from tests.cast import Cast, Person, at, text, upload
from tests.examples import BASIC, billy, ship

URL, NEW = "/bestiary/basic/", "/bestiary/basic/character/"
BITE = {"new_weapons_0_name": "Bite", "new_weapons_0_damage": "2D6 + 1"}


def listed(person, url):
    return re.findall(r"<h2><bdi>(.*?)</bdi>", person.get(url).text)


def keep(person, url=NEW, **typed):
    page = person.get(url)
    return person.submit(page, "save_creature", {f"save_creature-{k}": v for k, v in typed.items()})


def own(person):
    return [each.document for each in person.user.creatures.all()]


def test_anyone_can_search_it_by_name_attack_sort_or_look(me):
    assert listed(me, URL + "?q=WOLF")[:2] == ["Werewolf", "Wolf"]
    assert listed(me, URL + "?q=rusty+sword") == ["Zombie"]
    assert "Bear" in listed(me, URL + "?q=animal") and "Bandit" not in listed(me, URL + "?q=animal")
    assert "Dragon" not in listed(me, URL + "?look=modern&q=d")
    assert "Nothing matches" in me.read(URL + "?q=zzzz")
    assert re.search(r"Zombie Threat 0\.6 21 hit points Slow", me.read(URL + "?q=zombie"))


def test_its_pages_hold_every_creature_once_and_can_go_by_threat(me):
    pages = [me.read(f"{URL}?order=threat&page={n}") for n in range(1, 5)]
    threats = [float(each) for page in pages for each in re.findall(r"Threat ([\d.]+)", page)]
    assert threats == sorted(threats) and len(threats) == len(BASIC.bestiary)


def test_what_a_search_finds_is_printed(me):
    paper = text(me.get(URL + "bestiary.html?q=zombie"))
    assert "Threat 0.6" in paper and "Slow, and never stops" in paper and "Dragon" not in paper
    assert 'href="./"' in me.get(URL + "bestiary.pdf?q=zzzz").text


def test_a_newcomer_types_a_creature_in_one_form_and_nobody_else_sees_it(me):
    power = {"new_powers_0_name": "Howl", "new_powers_0_damage": "1d6", "new_powers_0_rating": "9"}
    keep(me, name="Grim", strength="11", own_hit_points="30", description="Waits.", **BITE, **power)
    (it,) = own(me)
    assert (it.name, it.hit_points, it.description) == ("Grim", 30, "Waits.")
    assert [(str(a.damage), a.score) for a in it.attacks()[:2]] == [("2d6+1", 11), ("1d6", 9)]
    assert listed(me, URL)[0] == "Grim" and "Grim" not in listed(
        stranger := Person(), URL + "?q=grim"
    )
    assert stranger.get(f"{URL}{me.user.creatures.get().pk}/").status_code == 404


def test_starting_from_another_keeps_what_the_form_does_not_show(me):
    goblin = BASIC.bestiary["goblin"].document
    cleaver, bow = (f"weapons_{each.id}" for each in goblin.weapons)
    keep(me, URL + "goblin/", name="Boss", **{f"{cleaver}_use": "thrown", f"{bow}_name": ""})
    (it,) = own(me)
    assert it.skills == goblin.skills and [str(a.damage) for a in it.attacks()] == [
        "1d6",
        "1d6",
        "1d3",
    ]
    assert BASIC.bestiary["goblin"].document == goblin


def test_the_threat_of_an_own_creature_follows_its_figures(me):
    def threat():
        return float(re.search(r"Grim Threat ([\d.]+)", me.read(URL))[1])

    keep(me, name="Grim", own_hit_points="10", **BITE)
    weak = threat()
    keep(me, f"{URL}{me.user.creatures.get().pk}/", own_hit_points="90")
    assert threat() > weak


def test_an_own_creature_is_edited_copied_and_deleted(me):
    keep(me, name="Grim", **BITE)
    key = me.user.creatures.get().pk
    keep(me, f"{URL}{key}/", name="Grimmer")
    me.submit(me.get(f"{URL}{key}/"), "as_new", {"save_creature-name": "Pup"})
    assert sorted(each.name for each in own(me)) == ["Grimmer", "Pup"]
    me.do(URL, f"delete_creature?creature={key}")
    assert [each.name for each in own(me)] == ["Pup"]


@pytest.mark.parametrize(
    ("typed", "reason"),
    [
        (BITE, "Give it a name"),
        ({"name": "Grim", "new_weapons_0_name": "Bite"}, "Give its damage"),
        ({"name": "Grim", "new_weapons_1_damage": "1d6"}, "Give this a name"),
        ({"name": "Grim", **BITE, "new_weapons_0_damage": "lots"}, "not dice notation"),
        (
            {"name": "Grim", "strength": "0", "dexterity": "0", "stamina": "0"},
            "at least 1 hit point",
        ),
    ],
)
def test_bad_figures_are_refused_with_the_typing_kept(me, typed, reason):
    page = keep(me, description="Waits at the gate.", **typed)
    assert page.status_code == 422 and reason in text(page) and "Waits at the gate." in page.text
    assert not Creature.objects.exists()


def test_a_typed_vessel_has_the_crew_to_fire_its_weapons(me):
    guns = {f"new_weapons_{n}_name": "Gun" for n in range(2)}
    keep(me, "/bestiary/scifi/vehicle/", name="Hulk", length="120 m", **guns)
    (it,) = own(me)
    assert (it.length, len(it.weapons), it.hands) == (120, 2, 12)


def test_own_creatures_serve_in_every_campaign_of_their_game(cast):
    keep(cast.gm, name="Grim", **BITE)
    key = cast.gm.user.creatures.get().pk
    second = cast.gm.do("/campaigns/", "create_campaign", name="Two", game="horror", gm_name="M")
    for party in (cast.at(), second.url.removesuffix("people/")):
        cast.gm.do(party, "new_npcs", what=key, count=2)
        assert "Grim × 2" in cast.gm.read(party)
    other = Cast("basic")
    assert "not one of the choices" in other.gm.refused(other.at(), "new_npcs", what=key)


@pytest.mark.parametrize(("page", "shown"), [("party", 0), ("add", 0), ("bestiary", 24)])
def test_a_page_loads_only_the_creatures_whose_figures_it_shows(cast, monkeypatch, page, shown):
    Creature.keep(cast.gm.user, [billy(name=f"Rat {number:02}") for number in range(30)])
    loaded, load = [], files.load
    monkeypatch.setattr(files, "load", lambda data: loaded.append(data["name"]) or load(data))
    url = {"party": cast.at(), "add": cast.at("fight/?edit=add"), "bestiary": URL}[page]
    assert "Rat 23" in cast.gm.read(url)
    assert sum(name.startswith("Rat") for name in loaded) == shown


@pytest.mark.parametrize("page", ["party", "encounter"])
def test_an_open_page_is_sent_its_creatures_again_only_once_they_change(cast, page):
    keep(cast.gm, name="Grim", **BITE)
    url = cast.at() if page == "party" else at(cast.prepare())
    held = " ".join(re.findall(r'data-part="([^"]+)"', cast.gm.get(url).text))
    headers = {"HX-Request": "true", "Rollwright-Parts": held}
    assert "Grim" not in cast.gm.get(url, headers=headers).text
    keep(cast.gm, f"{URL}{cast.gm.user.creatures.get().pk}/", name="Grimmer")
    assert "Grimmer" in cast.gm.get(url, headers=headers).text


def test_an_npc_is_kept_without_its_number_or_its_wounds(cast):
    npc = cast.npc(billy(name="Thug 3", damage=4))
    for _ in range(2):
        cast.gm.do(cast.at(), f"keep_creature?sheet={npc.pk}")
    assert [(each.name, each.damage) for each in own(cast.gm)] == [("Thug", 0)]
    assert "Only an NPC" in cast.gm.refused(cast.at(), f"keep_creature?sheet={cast.sheet.pk}")


def test_it_is_exported_and_imports_once_however_it_was_saved(me):
    keep(me, name="Grím", **BITE)
    file, other = me.get(URL + "bestiary.json").content, Person()
    resaved = codecs.BOM_UTF8 + file.replace(b"\n", b"\r\n")
    other.do(URL, "import_creatures", creatures=upload(resaved))
    assert "0 new creatures" in text(other.do("/sheets/", "import", uploads=upload(file)))
    assert own(other) == own(me)
    everything = me.get("/account/everything.zip").getvalue()
    assert zipfile.ZipFile(io.BytesIO(everything)).namelist() == ["bestiary.json"]
    (third := Person()).do("/sheets/", "import", uploads=upload(everything))
    assert own(third) == own(me)


def test_any_sheet_imports_as_a_creature_of_its_own_game(me):
    file = upload(json.dumps(files.export(ship())))
    assert me.do(URL, "import_creatures", creatures=file).url == "/bestiary/scifi/"


def test_a_bad_or_overfull_file_is_refused_whole(me, monkeypatch):
    def file(*creatures):
        return upload(json.dumps({"kind": "bestiary", "creatures": creatures}))

    good = files.export(billy())
    for creatures, reason in (
        ([good, good | {"xp": -1}], "creatures[2]: xp: must be at least 0"),
        ([good | {"notes": "x" * 20_000}], "at most 20,000 characters"),
    ):
        assert reason in me.refused(URL, "import_creatures", creatures=file(*creatures))
    monkeypatch.setattr(Creature, "MOST", 1)
    two = file(good, good | {"name": "Other"})
    assert "at most 1 creatures" in me.refused(URL, "import_creatures", creatures=two)
    assert not Creature.objects.exists()


def test_party_groups_npcs_and_its_search_tells_players_nothing_hidden(cast):
    cast.gm.do(cast.at(), "new_npcs", what="zombie", count=3, visibility="name")
    cast.gm.do(cast.at(), "new_npcs", what="zombie", visibility="unseen")
    wolf = cast.npc(billy(name="Wolf", description="Secretly the vicar"), "name")
    assert "Zombie × 4" in cast.gm.read(cast.at()) and "Zombie × 3" in cast.player.read(cast.at())
    assert "of 21" not in cast.player.read(cast.at()).partition("NPCs and creatures")[2]
    found = cast.gm.get(cast.at("?q=VICAR")).text
    assert at(wolf) in found and "Zombie 1" not in found
    assert "No NPC matches" in cast.player.read(cast.at("?q=vicar"))
    assert len(cast.gm.buttons(cast.at("?q=Zombie"), "keep_creature")) == 4


def test_a_guests_creatures_move_to_their_account_if_there_is_room(me, monkeypatch):
    keep(owner := Person(), name="Old", **BITE)
    keep(me, name="New", **BITE)
    move = f"move_guest_work?guest={me.user.pk}"
    me.do(f"/recover/{owner.user.recovery}/", "recover")
    with monkeypatch.context() as patch:
        patch.setattr(Creature, "MOST", 1)
        assert "hold over 1 creatures" in me.refused("/account/guests/", move)
    assert "1 creature" in me.read("/account/guests/")
    me.do("/account/guests/", move)
    assert sorted(each.name for each in own(owner)) == ["New", "Old"]


def test_a_vessel_is_refused_more_weapons_than_it_has_slots(me):
    gun = {"new_weapons_0_name": "Gun", "new_weapons_0_slots": "4"}
    page = keep(me, "/bestiary/scifi/vehicle/", name="Dinghy", length="15", **gun)
    assert "need 80 m" in text(page) and not Creature.objects.exists()
