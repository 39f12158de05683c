"""A tap does exactly what the screen shows, once: by touch, on links of three speeds."""

from playwright.sync_api import expect

from tests.browser.screens import LAPTOP
from tests.examples import billy, hero, power, spacer

GAPS = (120, 250, 380)
SKILLS = [{"name": name} for name in ("Archery", "Baking", "Carving", "Diving", "Etching")]


def button(who, name):
    return who.page.locator("main").get_by_role("button", name=name).first


def skills(who):
    return [row.split()[0] for row in who.page.locator("#list-skills li").all_inner_texts()]


def test_a_double_tap_removes_one_entry(phone, delay):
    phone.import_sheet(billy(skills=SKILLS))
    phone.step("Skills")
    phone.slow_down(delay)
    for gap in GAPS:
        phone.tap_again_and_again(button(phone, "Remove"), 2, gap)
    assert skills(phone) == ["Diving", "Etching"]


def test_a_double_tap_adds_one_suggestion(phone, delay):
    phone.import_sheet(hero())
    phone.step("Skills")
    phone.slow_down(delay)
    for gap in GAPS:
        phone.tap_again_and_again(phone.page.locator("[value*='suggestion=']").first, 2, gap)
    assert len(skills(phone)) == len(GAPS)


def test_a_double_tap_archives_or_deletes_one_sheet(phone, delay):
    for name in "ABCDE":
        phone.import_sheet(hero(name))
    phone.go("/sheets/").slow_down(delay)
    for left, (action, gap) in enumerate((("Delete", 380), ("Archive", 250), ("Archive", 120))):
        phone.tap_again_and_again(button(phone, action), 2, gap)
        expect(phone.page.locator("[value^=archive_sheet]")).to_have_count(4 - left)


def test_a_double_tap_spends_one_level_point(phone, delay):
    phone.import_sheet(spacer(adventures=15))
    phone.step("Level")
    phone.slow_down(delay)
    for gap in GAPS:
        phone.tap_again_and_again(phone.page.locator("[value^=raise_attack]").first, 2, gap)
    phone.sees(f"Saved as revision {1 + len(GAPS)}")


def test_a_double_tap_does_not_answer_the_question_that_it_raised(phone, delay):
    phone.import_sheet(hero("Odo"))
    phone.go("/sheets/").press("Delete")
    phone.go("/sheets/?folder=trash").slow_down(delay)
    phone.tap_again_and_again(button(phone, "Delete for good"), 2, 380)
    phone.sees("Delete Odo and its history", "#question")


def test_each_tap_on_a_stepper_counts(phone, delay):
    phone.import_sheet(billy(skills=SKILLS))
    phone.step("Skills")
    phone.slow_down(delay)
    phone.tap_again_and_again(button(phone, "Move up: Etching"), 3, 200)
    assert skills(phone) == ["Archery", "Etching", "Baking", "Carving", "Diving"]
    phone.follow("Play")
    phone.unfold("Damage or heal")
    phone.tap_again_and_again(button(phone, "Damage"), 5, 150)
    phone.sees("18/ of 23", "#vitals")
    expect(phone.page.locator(".log li")).to_have_count(5)


def test_a_double_tap_sends_a_typed_amount_once(phone, delay):
    phone.import_sheet(billy())
    phone.follow("Play")
    phone.slow_down(delay).unfold("Damage or heal")
    phone.field("Amount").fill("7")
    phone.tap_again_and_again(button(phone, "Damage"), 2, 250)
    phone.sees("16/ of 23", "#vitals")
    expect(phone.field("Amount")).to_have_value("")


def test_a_tap_after_new_typing_counts_while_the_last_is_on_its_way(phone, delay):
    phone.import_sheet(billy())
    phone.follow("Play")
    phone.slow_down(delay).unfold("Damage or heal")
    for amount in "233":
        phone.field("Amount").fill(amount)
        button(phone, "Damage").tap()
    phone.sees("15/ of 23", "#vitals")


def test_repeated_damage_in_a_fight_goes_to_the_one_who_was_chosen(phone, delay):
    phone.found("Basic RPG System")
    phone.visit("Table")
    phone.press("Start a fight")
    phone.enlist("Creature: Zombie", How_many="2")
    phone.slow_down(delay).tap_again_and_again(button(phone, "Damage: Zombie 2"), 3, 250)
    expect(phone.page.locator("#order .gauge b")).to_have_text(["21", "18"])


def test_a_double_tap_sends_a_group_in_blocks_and_ends_a_turn_once(screen, phone, delay):
    gm = screen(has_touch=True, is_mobile=True)
    phone.join(gm.found("Basic RPG System"), "Ana", billy(own_hit_points=500))
    phone.visit("Play")
    gm.visit("Table")
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.enlist("Creature: Zombie", How_many="3")
    for each in (gm, phone):
        each.slow_down(delay)
    phone.sees("Zombie 3", "#targets")
    phone.tap_again_and_again(button(phone, "End turn"), 2, 380)
    gm.sees("Zombie 1", "#acting h2")  # the rest of it names Billy's targets
    for _ in range(2):
        gm.roll("Rusty sword", roll="7")
    phone.sees("1 more", "#dock")
    phone.wait_until_still()
    phone.tap_again_and_again(button(phone, "Roll to block"), 2, 250)
    gm.sees("1 block to come")
    gm.tap_again_and_again(gm.page.locator("#group-attack-1"), 2, 250)
    expect(gm.page.locator("#log > li", has_text="Every Zombie")).to_have_count(1)
    gm.sees("Round 1", "#turns")


def test_two_quick_taps_swap_two_scores(phone, delay):
    phone.import_sheet(spacer(intelligence=8, wisdom=16))
    phone.step("Attributes")
    phone.slow_down(delay)
    for label in ("Intelligence", "Wisdom"):
        phone.page.locator(f"[value='swap_score?slot={label.lower()}']").tap()
    expect(phone.field("Intelligence")).to_have_value("16")
    expect(phone.field("Wisdom")).to_have_value("8")


def test_a_roll_carries_what_was_typed_a_moment_before(phone, delay):
    phone.import_sheet(spacer(weapons=[{"name": "Pistol"}]))
    phone.follow("Play")
    phone.slow_down(delay).unfold_circumstances()
    phone.field("The roll").fill("12")
    phone.field("Defence, or “hit on”").fill("18")
    phone.press("Pistol")
    phone.sees("12 is under 18", ".log")
    phone.field("Distance, m").fill("500")
    button(phone, "Pistol").tap(force=True)  # too soon for it to have been disabled
    phone.sees("reaches 45 m, not 500 m")
    phone.field("Distance, m").fill("10")
    expect(button(phone, "Pistol")).to_be_enabled()
    expect(phone.page.locator(".log li")).to_have_count(1)


def test_an_attack_keeps_its_aim_until_its_own_target_falls(screen, phone, delay):
    gm = screen()
    phone.join(gm.found("Basic Sci-Fi"), "Ana", spacer(weapons=[{"name": "Pistol"}]))
    gm.visit("Table")
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.enlist("Creature: Pirate", "Open", How_many="3")

    def fell(name):
        gm.field(f"Amount for {name}").fill("99")
        gm.press(f"Damage: {name}")
        phone.sees(f"{name} takes 99", ".log")

    def miss():
        phone.roll("Pistol", roll="1")

    phone.visit("Play")
    phone.slow_down(delay).unfold_circumstances()
    phone.page.get_by_label("Pirate 2").tap()
    phone.field("Distance, m").fill("40")
    phone.field("Target’s cover").select_option(label="−3")
    miss()
    aimed = "Ines attacks Pirate 2: Pistol (distance 40, cover −3)"
    phone.sees(aimed, ".log li")
    fell("Pirate 1")
    miss()
    phone.sees(aimed, ".log li")
    fell("Pirate 2")
    phone.sees("Pirate 2 has fallen. Now aiming at Pirate 3, with no modifiers.")
    expect(phone.field("Distance, m")).to_have_value("")


def test_a_power_that_was_sent_again_is_approved_by_the_first_tap(screen, phone, delay):
    ana = screen().join(phone.found("Basic RPG System"), "Ana", billy(powers=[power()]))
    phone.follow("Inbox")
    phone.slow_down(delay)
    phone.field("Comment").fill("Slower, please.")
    phone.press("Ask for changes")
    ana.follow("Billy")
    ana.step("Powers")
    ana.press("Edit: Flight")
    ana.type("What it does", "Glides.", ".opened")
    ana.press("Save", ".opened")
    phone.sees("Glides.", "#pending")
    expect(phone.page.get_by_text("Edited while you had it open")).to_be_hidden()
    phone.press("Approve", ".petition")
    ana.sees("Approved", ".sheet .stamp")


def test_a_power_that_is_edited_under_the_gms_eyes_says_so_until_decided(screen, phone, delay):
    ana = screen().join(phone.found("Basic RPG System"), "Ana", billy(powers=[power()]))
    phone.follow("Inbox")
    phone.slow_down(delay)
    warning = phone.page.get_by_text("Edited while you had it open")
    expect(warning).to_be_hidden()
    ana.follow("Billy")
    ana.step("Powers")
    ana.press("Edit: Flight")
    ana.type("What it does", "Kills all.", ".opened")
    ana.press("Save", ".opened")
    expect(warning).to_be_visible()
    ana.step("Details")
    ana.type("Name", "William")
    phone.sees("William", "#pending")
    expect(warning).to_be_visible()
    phone.press("Decline", ".petition")
    expect(warning).to_be_hidden()


def test_undo_takes_back_what_is_still_being_typed(phone, delay):
    phone.import_sheet(hero("Odo"))
    phone.step("Details")
    phone.type("Name", "Wren")
    phone.slow_down(delay).field("Race").fill("Elf")
    phone.press("Undo")
    for _ in ("as answered", "as stored"):
        expect(phone.field("Race")).to_have_value("")
        expect(phone.field("Name")).to_have_value("Wren")
        expect(phone.page.locator("#refused")).to_be_hidden()
        phone.page.reload()


def test_a_second_tap_that_comes_before_the_next_pages_scripts_does_nothing(phone):
    held = []
    phone.page.route("**/htmx*.js", lambda route: held.append(route))
    phone.page.goto("/new/fantasy/", wait_until="commit")
    box = button(phone, "Surprise me").bounding_box()
    spot = {"x": box["x"] + 5, "y": box["y"] + 5}
    # As if the first tap, on the page before, had been at this spot.
    remember = (
        "spot => sessionStorage.setItem(LAST_TAP, JSON.stringify({...spot, at: Date.now() + 6e4}))"
    )
    phone.page.evaluate(remember, spot)
    phone.page.touchscreen.tap(**spot)
    held[0].continue_()
    phone.page.unroute("**/htmx*.js")
    phone.settle()
    assert phone.go("/sheets/").page.locator("[value^=archive_sheet]").count() == 0


def test_a_creature_stays_under_the_pointer_while_its_foes_are_added(screen):
    gm = screen(LAPTOP)
    gm.found("Basic RPG System")
    gm.visit("Prep")
    gm.type("Name of a new encounter", "The ford")
    gm.press("Prepare it", leaves=True)
    box = gm.page.locator("#picks button").nth(3).bounding_box()
    for _ in range(3):
        gm.page.mouse.click(box["x"] + 30, box["y"] + box["height"] / 2)
        gm.settle()
    expect(gm.page.get_by_label("How many")).to_have_value("3")
