"""A roll uses what is on screen, and the log says only what applied."""

import pytest

from tests.cast import at, fresh, text
from tests.examples import spacer, zombie
from tests.web.markup import Markup


def test_a_roll_uses_the_fields_that_it_was_sent_with_and_not_the_address(crew):
    sheet = crew.player.bring(crew.campaign, spacer(weapons=[{"id": "p", "name": "Pistol"}]))
    page = crew.player.get(at(sheet, "play/?distance=20&defence=5"))
    assert "reaches 45 m, not 500 m" in text(
        crew.player.submit(page, "what=p", {"distance": "500"})
    )
    crew.player.submit(page, "what=p", {"defence": "18", "roll-roll": "12"})
    assert "Miss (12 is under 18)" in crew.last_entry().spoken(to_gm=True)


@pytest.fixture
def aimed(crew):
    """The player's page, aimed with range and cover at the second of three foes."""
    foes = [crew.npc(spacer(f"Pirate {n}"), "open") for n in (1, 2, 3)]
    crew.start_fight(*foes)
    page = crew.player.get(crew.play)
    typed = {"target": foes[1].pk, "distance": "1", "cover": "3"}
    return foes, crew.player.submit(page, typed=typed).url


def choices(page):
    values = Markup(page.text).values()
    return [values[name][0] for name in ("target", "distance", "cover")]


def test_aim_outlasts_the_fall_of_anyone_else(crew, aimed):
    foes, url = aimed
    for sheet in (foes[0], crew.other):
        crew.gm.do(at(sheet, "play/"), "hit_points", amount=99)
    page = crew.player.get(url)
    assert choices(page) == [foes[1].pk, "1", "3"] and "Now aiming" not in page.text
    crew.player.submit(page, "what=unarmed")
    assert str(crew.last_entry()) == "Wren attacks Pirate 2: Unarmed (distance 1, cover −3)"


def test_aim_changes_in_plain_view_when_its_target_falls(crew, aimed):
    foes, url = aimed
    crew.gm.do(at(foes[1], "play/"), "hit_points", amount=6)
    page = crew.player.get(url)
    assert choices(page) == [foes[0].pk, "", "0"]
    notice = "Pirate 2 has fallen. Now aiming at Pirate 1, with no modifiers."
    assert notice in text(page) and notice in crew.player.read(Markup(page.text).urls["screen"])
    # The fallen can still be chosen on purpose.
    page = crew.player.get(crew.player.submit(page, typed={"target": foes[1].pk}).url)
    assert choices(page)[0] == foes[1].pk and "Now aiming" not in page.text


def test_a_fallen_target_that_is_healed_is_not_said_to_have_changed_sides(crew, aimed):
    foes, url = aimed
    crew.hurt(foes[1], 6)
    url = Markup(crew.player.get(url).text).urls["screen"]
    crew.gm.do(at(foes[1], "play/"), "hit_points?heal=1", amount=6)
    assert "Pirate 2 is back. Now aiming at Pirate 1" in crew.player.read(url)


def test_an_attack_is_not_made_on_a_target_that_fell_as_it_was_tapped(crew, aimed):
    foes, url = aimed
    page = crew.player.get(url)
    crew.hurt(foes[1], 6)
    assert "Pirate 2 has fallen, so" in text(crew.player.submit(page, "what=unarmed"))
    assert fresh(foes[1]).document.damage == 6


def test_an_attack_is_not_made_once_the_fight_is_over(crew, aimed):
    page = crew.player.get(aimed[1])
    crew.gm.do(crew.at("fight/"), "end_fight")
    assert "The fight is over, so" in text(crew.player.submit(page, "what=unarmed"))
    assert not crew.last_entry().is_roll


def test_a_target_that_changes_sides_is_given_up(crew, aimed):
    foes, url = aimed
    page = crew.player.get(url)
    crew.gm.do(crew.at("fight/"), f"change_sides?sheet={foes[1].pk}")
    assert "Pirate 2 has changed sides. Now aiming at Pirate 1" in crew.player.read(url)
    assert "so that attack was not made" in text(crew.player.submit(page, "what=unarmed"))


def test_a_teammate_is_never_the_target_unless_chosen(crew):
    lurker = crew.npc(spacer("Pirate"))
    fight = crew.start_fight(lurker)
    page = crew.player.get(crew.play)
    assert "target" not in Markup(page.text).values() and "No foe is in sight" in page.text
    assert "Choose a target" in crew.player.refused(crew.play, "roll?what=unarmed")
    unchosen = Markup(page.text).urls["screen"]
    chosen = crew.player.submit(page, typed={"target": crew.other.pk}).url
    crew.gm.do(fight, f"reveal?sheet={lurker.pk}&visibility=name")
    assert choices(crew.player.get(unchosen))[0] == lurker.pk
    assert choices(crew.player.get(chosen))[0] == crew.other.pk


def test_npcs_of_a_kind_each_start_with_another_victim(cast):
    foes = [cast.npc(zombie(name=f"Zombie {n}")) for n in range(1, 5)]
    fight = cast.start_fight(*foes)
    pages = (cast.gm.get(f"{fight}?actor={foe.pk}") for foe in foes)
    victims = [Markup(page.text).values()["target"][0] for page in pages]
    assert victims == [cast.sheet.pk, cast.other.pk] * 2


def test_the_next_attacker_starts_with_no_target_or_modifier_of_the_last(cast):
    foe = cast.npc(zombie(), "open")
    page = cast.gm.get(cast.start_fight(foe))
    page = cast.gm.get(cast.gm.submit(page, typed={"difficulty": "-3", "skill": "fencing"}).url)
    values = Markup(cast.gm.get(cast.gm.submit(page, typed={"actor": foe.pk}).url).text).values()
    assert (values["target"], values["difficulty"]) == ([cast.sheet.pk], ["0"])


def test_an_entry_that_is_being_overruled_stays_while_others_arrive(cast):
    url = cast.start_fight()
    cast.player.do(at(cast.sheet, "play/"), "roll?what=smarts")
    opened = f"{url}?edit={cast.last_entry().pk}"
    for _ in range(8):
        cast.player.do(url, "say", text="Chatter")
    assert "What happens instead" in cast.gm.read(opened)


def test_the_log_lists_only_the_modifiers_that_applied(cast, crew):
    sheet = crew.player.bring(crew.campaign, spacer(weapons=[{"id": "p", "name": "Pistol"}]))
    cast.decide(entry := cast.add_power())
    far = "play/?difficulty=1&distance=40&cover=2"
    for table, url, what, logged in (
        (crew, at(sheet, far), "will", "Ines rolls Will (difficulty +1)"),
        (crew, at(sheet, far), "p", "Ines rolls Pistol (difficulty +1, distance 40, cover −2)"),
        (cast, at(cast.sheet, "play/?skill=fencing"), entry, "Wren rolls Flight"),
        (cast, at(cast.sheet, "play/?skill=fencing"), "smarts", "Wren rolls Smarts (with a skill)"),
    ):
        table.player.do(url, f"roll?what={what}")
        assert str(table.last_entry()) == logged
    crew.player.do(at(sheet, far), "use_skill_on", skill="Medicine", target=sheet.pk)
    assert str(crew.last_entry()).endswith("on Ines (difficulty +1)")
