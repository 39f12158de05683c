"""An adventure's summary, as each reader may know it."""

import re

from rules.core.steps import TextStep
from sheets.models import Category, LogEntry, RollResult, record
from sheets.models.log import Happening, TextEvent
from sheets.play import events
from tests.cast import at, fresh
from tests.examples import ship, spacer, zombie
from tests.things.trading import hand_out


def summary(person, cast):
    return person.get(cast.at("adventures/1.md?summary")).text


def hit(cast, attacker, target, damage):
    """With a sword, and unblocked."""
    sword = attacker.document.weapons[0].id
    entry = cast.attack(attacker, target, sword, roll="2", block="12", damage=str(damage))
    assert not entry.result.waiting
    return entry


def say(person, cast, text, to=""):
    person.do(cast.at("log/"), "say", text=text, to=to)


def test_it_tells_the_adventure_in_order(cast):
    one, two = (cast.npc(zombie(name=f"Zombie {n}", own_hit_points=5), "name") for n in (1, 2))
    say(cast.gm, cast, "The bells stop.")
    say(cast.player, cast, "Who has the crisps?")
    cast.write("A letter", shown=True)
    url = cast.start_fight(one, two)
    record(fresh(cast.campaign), "Morgan", events.EncounterStarted(name="The crypt", scene="Cold."))
    hit(cast, one, cast.other, 2)
    cast.hurt(cast.other)
    cast.gm.do(at(cast.other, "play/"), "hit_points?heal=1", amount=99)
    hit(cast, cast.sheet, one, 6)
    cast.advance("round")
    hit(cast, cast.sheet, two, 5)
    cast.gm.do(url, "end_fight")
    hand_out(cast, cast.sheet, loot="Key")
    cast.hurt(cast.other)
    cast.gm.do(at(cast.sheet), "experience", xp=95)
    cast.reward({cast.sheet: {"roll": "3 4", "loot": "Crown"}})
    expected = [
        "The bells stop.",
        "A handout: A letter",
        "The crypt",
        "Cold.",
        "Odo and Wren fought Zombie ×2 for 2 rounds.",
        "The hardest hit was Wren’s (Sword), for 6 on Zombie 1.",
        "Odo fell, but got up again. Zombie ×2 fell.",
        "Wren gets Key.",
        "Odo fell.",
        "Adventure 1 ends",
        "Wren got Crown. Wren reached level 2.",
    ]
    for told in (summary(cast.fellow, cast), cast.fellow.read(cast.at("adventures/1/"))):
        assert re.search(".*".join(map(re.escape, expected)), told, re.DOTALL), told
        assert "crisps" not in told
    assert "crisps" in cast.fellow.read(cast.at("adventures/1/?page=1"))


def test_a_player_is_told_nothing_secret_and_nobody_of_whispers(cast):
    lurker = cast.npc(zombie(name="SECRET lurker"))
    claw = {"name": "SECRET claw", "counts_as": "sword"}
    ghoul = cast.npc(zombie(name="Ghoul", weapons=[claw]), "name")
    url = cast.start_fight(lurker)
    hit(cast, lurker, cast.sheet, 1)
    cast.gm.do(url, "end_fight")
    say(cast.gm, cast, "HUSH", cast.seat(cast.player).pk)
    say(cast.player, cast, "HUSH", "gm")
    assert "nothing to tell" in summary(cast.player, cast)
    cast.start_fight(lurker, ghoul)
    hit(cast, lurker, cast.other, 6)
    hit(cast, ghoul, cast.sheet, 2)
    told, whole = summary(cast.player, cast), summary(cast.gm, cast)
    assert "Wren fought Ghoul. The hardest hit was Ghoul’s, for 2 on Wren." in told
    assert "SECRET" not in told and "Odo" not in told and "HUSH" not in told + whole
    assert whole.count("A fight") == 2 and "SECRET lurker’s, for 6" in whole
    pages = [each.read(cast.at("adventures/1/")) for each in (cast.gm, cast.player)]
    assert ["counts secret rolls" in page for page in pages] == [True, False]


def test_what_is_undone_is_not_told_even_as_part_of_a_group(cast):
    horde = [cast.npc(zombie(name=f"Zombie {n}"), "name") for n in (1, 2)]
    url = cast.start_fight(*horde)
    cast.gm.do(url, f"undo_entry?entry={hit(cast, cast.sheet, horde[0], 6).pk}")
    cast.gm.submit(cast.gm.get(f"{url}?actor={horde[0].pk}"), "alike=True")
    assert "fought Zombie ×2" in summary(cast.player, cast)
    cast.gm.do(url, f"undo_entry?entry={cast.campaign.log.filter(parent=None).latest('id').pk}")
    assert "nothing to tell" in summary(cast.gm, cast)


def test_a_hit_on_a_hull_keeps_its_figure_hidden(crew):
    rifle = {"id": "w", "name": "Rifle", "damage": "10d20"}
    raider = crew.npc(spacer("Raider", weapons=[rifle]), "open")
    skiff = crew.npc(ship(5, "Skiff"), "name")
    crew.start_fight(raider, skiff)
    crew.attack(raider, crew.sheet, "w", roll="20", damage="10")
    assert crew.attack(raider, skiff, "w", roll="20", damage="200").effects.get().amount > 10
    assert "Raider’s (Rifle), for 10 on Wren" in summary(crew.player, crew)


def test_the_gms_words_outlast_a_new_name_and_a_player_who_left_is_no_gm(cast):
    say(cast.gm, cast, "The bells stop.")
    say(cast.fellow, cast, "Goodbye.")
    cast.gm.do(cast.at("people/"), "rename", name="Max")
    cast.fellow.do(cast.at("people/"), "leave")
    told = summary(cast.player, cast)
    assert "The bells stop." in told and "Goodbye" not in told


def test_entries_that_are_only_words_are_counted_or_quoted(cast):
    reward = RollResult(steps=(TextStep(name="Wren", result="Reaches level 2"),))
    for category, words, result in [
        (Category.MESSAGE, "Night falls.", RollResult()),
        (Category.ATTACK, "Wren attacks Zombie", RollResult()),
        (Category.ATTACK, "Zombie attacks Wren", RollResult()),
        (Category.AWARD, "Adventure 1 ends", reward),
    ]:
        data = Happening(event=TextEvent(text=words), result=result).dump()
        cast.campaign.log.create(adventure=1, category=category, author="Morgan", data=data)
    told = summary(cast.player, cast)
    assert all(each in told for each in ("Night falls.", "2 attacks", "Wren: Reaches level 2."))


def test_a_long_adventure_loads_only_the_entries_that_it_tells(cast, monkeypatch):
    foe = cast.npc(zombie(own_hit_points=99), "name")
    cast.start_fight(foe)
    entry = hit(cast, cast.sheet, foe, 3)
    copy = {"campaign": cast.campaign, "adventure": 1, "category": entry.category}
    LogEntry.objects.bulk_create(LogEntry(**copy, data=entry.data) for _ in range(500))
    loaded, load = [], Happening.load
    monkeypatch.setattr(Happening, "load", lambda data: loaded.append(data) or load(data))
    assert "Wren fought Zombie" in summary(cast.player, cast) and len(loaded) == 1
