"""Whole evenings: a GM on a laptop, and two players by touch on slow phones."""

import re

from playwright.sync_api import expect

from tests.browser.faults import faults
from tests.browser.screens import LAPTOP
from tests.examples import billy, hero, power, spacer

TALL_PHONE = {"width": 390, "height": 844}
COUNT_BUZZES = "window.buzzes = 0; navigator.vibrate = () => (window.buzzes += 1)"
# Whether a finger on the middle of each would land on it, with the page at its top.
ARE_CLEAR = """all => all.length > 0 && scrollY == 0 && all.every(each => {
    const {x, y, width, height, bottom} = each.getBoundingClientRect();
    return bottom <= innerHeight && each.contains(document.elementFromPoint(x + width / 2, y + height / 2));
})"""


def seat(screen, game, *documents):
    gm = screen(LAPTOP)
    invitation, players = gm.found(game), []
    for name, document, size in zip(("Ana", "Bo"), documents, ([TALL_PHONE], []), strict=True):
        phone = screen(*size, has_touch=True, is_mobile=True)
        phone.page.context.add_init_script(COUNT_BUZZES)
        phone.join(invitation, name, document).visit("Play")
        players.append(phone.slow_down(150))
    gm.visit("Table")
    return gm, *players


def in_view(who, selector):
    who.page.evaluate("scrollTo(0, 0)")
    return who.page.locator(selector).evaluate_all(ARE_CLEAR)


def answer(who, label, dice):
    who.sees(label, "#dock")
    who.tap(who.page.locator("#dock .prompt summary"))
    who.type("Real dice", dice, "#dock")
    who.press(label, "#dock")
    expect(who.page.locator(".tray .dice").first).to_be_in_viewport()


def test_a_basic_evening(screen):
    weapons = [{"name": name} for name in ("Long bow", "Knife", "Club")]
    gm, ana, bo = seat(
        screen, "Basic RPG System", billy(powers=[power()]), hero("Odo", weapons=weapons)
    )
    ana.tap(ana.page.get_by_role("switch", name="Buzz"))
    ana.page.evaluate("buzzes = 0")
    gm.visit("Inbox")
    gm.press("Approve", ".petition")
    ana.sees("Approved: Flight", "#dock")
    ana.press("Got it")
    assert ana.page.evaluate("buzzes") == 1

    bo.visit("Party")
    gm.visit("Table")
    gm.sees("2 of 2 players here")
    gm.press("Ask for a roll")
    gm.choose("Roll", "Smarts")
    gm.choose("Difficulty", "−2 harder", "#asking")
    gm.field("What for").fill("Who heard the gate?")
    gm.field("What for").press("Enter")
    expect(bo.page).to_have_title(re.compile("^● Roll!"))
    assert faults(bo) == []
    bo.page.reload()
    answer(bo, "Roll ·", "2 2")
    bo.sees("4 is at or under 5", ".tray")
    gm.sees("Waiting for Billy", ".tally")
    gm.press("Roll for them")
    expect(ana.page.locator("#dock .prompt")).to_have_count(0)
    assert bo.page.evaluate("buzzes") == 0

    gm.press("Start a fight")
    gm.press("The whole party")
    gm.enlist("Creature: Zombie", How_many="10")
    assert in_view(
        gm, "#order .pick, #order .more, #next-turn, #acting .attacks button, #log > li:first-child"
    )
    ana.sees("Zombie 10", "#targets")
    ana.wait_until_still()
    assert in_view(ana, "#targets > .targets input, #roll > .attacks[id] button, #end-turn")
    ana.tick("Zombie 2")
    ana.roll("Sword", roll="2", damage="5")
    ana.sees("Billy hits Zombie 2 for 5", ".tray.good")
    expect(ana.page.locator(".tray")).to_be_in_viewport(ratio=1)
    expect(ana.page.locator("#vitals")).to_be_in_viewport(ratio=1)
    ana.press("End turn")

    bo.follow("Go to Play")
    bo.roll("Long bow", roll="2", damage="6")
    bo.press("Reload: Long bow")
    gm.sees("13/ of 21", "#order")
    bo.press("End turn")
    gm.sees("Zombie 1", "#acting h2")
    gm.roll("Rusty sword", roll="7", damage="4")
    ana.sees("Zombie 1 attacks you", "#dock")
    ana.page.reload()
    answer(ana, "Roll to block", "6 5")
    ana.sees("Zombie 1 hits Billy for 4", ".tray.bad")

    ana.unfold("Damage or heal")
    ana.press("Heal")
    for part in ("#vitals", "#order"):
        ana.sees("20/ of 23", part)

    gm.press("Tag, reveal or move: Billy")
    gm.type("Condition", "Bitten", "#order")
    gm.choose("Difficulty", "−1 harder", "#order")
    gm.press("Tag", "#order .opened")
    ana.sees("Bitten −1", "#vitals")
    gm.unfold("Say or whisper")
    gm.choose("To", "Ana alone")
    gm.type("Say something", "The bite itches.")
    gm.press("Send")
    ana.sees("The bite itches.", "#dock")

    gm.press("The other 9 like it attack")
    gm.sees("9 attacks", "#log > li")
    gm.unfold("Every Zombie attacks")
    expect(gm.page.locator("#log .parts > li:visible")).to_have_count(9)
    gm.press("Next turn")
    gm.sees("Round 2", "#turns")
    gm.press("Back", "#turns")
    gm.sees("Round 1", "#turns")
    for name in ("Odo", "Zombie 3"):
        gm.tick(f"Tick {name}")
    gm.type("Amount", "99", "#several")
    gm.press("Damage", "#several")
    bo.sees("Odo is out of action", "#fallen")
    assert faults(gm) == faults(ana) == faults(bo) == []
    bo.page.reload()
    bo.press("Roll a replacement", leaves=True)
    bo.press("Join the fight")
    expect(gm.page.locator(".roster > li")).to_have_count(13)
    gm.confirm("End the fight")
    expect(ana.page.locator("#turn")).to_have_count(0)
    assert "itches" not in bo.page.content()


def test_a_boarding_action(screen):
    gunner = spacer(dexterity=16, own_hit_points=30, weapons=[{"name": "Pistol"}])
    gm, ana, bo = seat(
        screen, "Basic Sci-Fi", gunner, spacer("Kenji", skills=[{"name": "Medicine"}])
    )
    gm.visit("Party")
    gm.choose("Who or what", "Vessel: Starship, 50 m")
    gm.type("Name", "Long Odds")
    gm.press("Add", "#new-npcs")
    gm.confirm("Give to the party")
    gm.visit("Table")
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.enlist("Vessel: Fighter, 20 m", "Open", Name="Raider")
    gm.enlist("Creature: Pirate", "Open", How_many="2")
    gm.sees("Pirate 2 Passenger", "#decks")
    for player, station in ((ana, "Pilot"), (bo, "Belly turret")):
        player.sees("Pirate 2", "#decks")
        player.press(f"Take {station}")
    ana.roll("Dorsal turret", roll="20", shields="3")
    ana.sees("Raider absorbs a hit", ".tray")
    ana.sees("One weapon a person", "#roll")
    bo.roll("Belly turret", roll="18", shields="9", damage="7")
    gm.sees("13/ of 20", "#order")
    gm.press("Raider", "#order")
    gm.roll("Nose cannon", roll="1")
    gm.sees("Raider misses Long Odds", "#log")

    gm.tick("Tick Pirate 1")
    gm.press("Put the ticked aboard: Long Odds")
    gm.press("Untick all")
    bo.sees("Pirate 1 Boarder", "#decks")
    bo.tick("Pirate 1")
    bo.sees("No vessel fires into itself", "#roll")
    gm.press("Pirate 1", "#order")
    gm.tick("Kenji", "#targets")
    gm.roll("Scattergun", roll="19", damage="6")
    bo.sees("Kenji is down", "#fallen")
    ana.sees("Take Belly turret", "#decks")

    ana.confirm("Board it: Raider")
    ana.sees("Pirate 2", "#targets > .targets")
    ana.roll("Pistol", roll="20", damage="6")
    ana.sees("Ines hits Pirate 2 for 6", ".tray")
    assert faults(gm) == faults(ana) == faults(bo) == []
    gm.page.reload()
    gm.confirm("End the fight")
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.sees("Ines Pilot", "#decks")


def test_a_gm_runs_a_round_by_keyboard(screen):
    gm = screen(LAPTOP)
    gm.found("Basic RPG System")
    gm.visit("Table")

    def keys(*names):
        for name in names:
            gm.page.keyboard.press(name)
            gm.settle()

    keys("a")
    gm.enlist("Creature: Zombie", How_many="3")
    keys("n")
    gm.sees("Zombie 2", "#order [aria-current]")
    keys("b", "j", "j", "d", "7", "Enter", "Escape", "=", "t", *"Prone", "Enter")
    gm.sees(re.compile(r"Zombie 2\s+15/.*Prone", re.S), ".roster > li:nth-child(2)")
    gm.sees("Zombie 1", "#order [aria-current]")
    keys("?")
    gm.page.get_by_role("switch", name="Use these keys").click()
    keys("n")
    gm.sees("Zombie 1", "#order [aria-current]")


def test_a_fight_can_be_run_without_scripts(screen):
    gm = screen(LAPTOP)
    ana = screen().join(gm.found("Basic RPG System"), "Ana", billy())
    ana.visit("Play")
    gm.visit("Table")
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.enlist("Creature: Zombie", How_many="2")
    gm.press("Zombie 1", "#order")
    gm.roll("Rusty sword", roll="7")
    plain = screen(java_script_enabled=False, storage_state=ana.page.context.storage_state())
    page = plain.go(ana.page.url).page
    page.get_by_role("button", name="Roll to block").click()
    expect(page.locator("#said")).to_contain_text("Billy blocks")
    page.get_by_label("Zombie 2").check()
    page.get_by_role("button", name="Sword").click()
    expect(page.locator("#said")).to_contain_text("Billy attacks Zombie 2")
