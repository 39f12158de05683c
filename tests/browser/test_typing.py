"""Nothing that was typed is lost: by touch, on links of three speeds."""

from playwright.sync_api import expect

from tests.examples import billy, hero, power

SCORES = {
    "Strength": "4",
    "Smarts": "9 9",
    "Dexterity": "6",
    "Stamina": "7",
    "Charisma": "8",
    "Magic": "9",
}


def test_good_scores_are_saved_and_leaving_a_bad_one_asks(phone, delay):
    phone.start()
    attributes = phone.page.url
    phone.slow_down(delay)
    for label, typed in SCORES.items():
        phone.field(label).fill(typed)
    phone.press("Next: Skills")
    phone.sees("Smarts is not saved", "#refused")
    expect(phone.field("Smarts")).to_have_value("9 9")
    phone.follow("Go on without it")
    phone.go(attributes)
    for label, saved in (SCORES | {"Smarts": ""}).items():
        expect(phone.field(label)).to_have_value(saved)


def test_next_asks_before_leaving_a_power_that_is_not_added(phone, delay):
    phone.import_sheet(hero())
    phone.step("Powers")
    powers = phone.slow_down(delay).page.url
    phone.type("Power or ability", "Sun lance")
    phone.tap(phone.page.locator("#onward"))
    phone.sees("Not saved: Power or ability", "#refused")
    phone.settle()
    phone.press("Stay", "#refused")
    phone.press("Add power")
    phone.sees("Sun lance", "#list-powers")
    phone.type("Power or ability", "Second thoughts")
    phone.tap(phone.page.locator("#onward"))
    phone.sees("Not saved", "#refused")
    phone.settle()
    phone.follow("Go on without it")
    assert phone.page.url != powers


def test_next_asks_before_leaving_writing_whose_field_has_gone(phone):
    phone.import_sheet(hero(powers=[power(id="f"), power("Gills", id="g")]))
    phone.step("Powers")
    phone.press("Edit: Flight")
    phone.type("Power or ability", "Soaring", ".opened")
    phone.press("Edit: Gills")
    phone.sees("Soaring", "#stranded")
    asked = []
    phone.page.on("dialog", lambda dialog: asked.append(dialog.message))
    with phone.page.expect_event("load"):
        phone.tap(phone.page.locator("#onward"))
    assert asked == ["Not saved: Power or ability. Leave all the same?"]


def test_a_clash_keeps_both_versions_until_one_is_chosen(screen, phone, delay):
    phone.import_sheet(hero("Odo"))
    phone.step("Details")
    other = screen(storage_state=phone.page.context.storage_state()).go(phone.page.url)
    phone.slow_down(delay)
    for theirs, choice, kept in (("Elf", "Keep theirs", "Elf"), ("Troll", "Keep mine", "Orc")):
        other.type("Race", theirs)
        phone.type("Race", "Orc")
        phone.sees(f"Changed elsewhere to “{theirs}”")
        phone.type("Name", f"Not an {theirs}")
        expect(phone.field("Race")).to_have_value("Orc")
        other.page.reload()
        expect(other.field("Name")).to_have_value(f"Not an {theirs}")
        expect(other.field("Race")).to_have_value(theirs)
        phone.press(choice)
        other.page.reload()
        for each in (phone, other):
            expect(each.field("Race")).to_have_value(kept)


def test_a_premise_that_changes_under_a_gms_typing_is_a_clash(screen, phone, delay):
    phone.found("Basic RPG System")
    phone.visit("Journal")
    other = screen(storage_state=phone.page.context.storage_state()).go(phone.page.url)
    seen = phone.page.locator("#ticket").get_attribute("data-url")
    phone.slow_down(delay).page.locator("[name=premise-premise]").fill("Mine")
    other.page.locator("[name=premise-premise]").fill("Theirs")
    other.page.keyboard.press("Tab")
    expect(phone.page.locator("#ticket")).not_to_have_attribute("data-url", seen)
    phone.page.keyboard.press("Tab")
    phone.sees("Changed elsewhere to “Theirs”")
    phone.press("Keep mine")
    expect(other.page.locator("[name=premise-premise]")).to_have_value("Mine")


def test_an_overrule_is_typed_while_entries_arrive(screen, phone, delay):
    ana = screen().join(phone.found("Basic RPG System"), "Ana", billy())
    ana.follow("Billy")
    ana.follow("Play")
    ana.press("Smarts")
    phone.visit("Table")
    phone.slow_down(delay).unfold("Billy rolls Smarts")
    phone.press("Overrule")
    ruling = phone.field("What happens instead")
    for number in range(1, 8):
        ruling.press_sequentially(str(number))
        ana.field("Say something").fill(f"Line {number}")
        ana.press("Send")
    phone.sees("Line 7", ".log")
    expect(ruling).to_be_focused()
    phone.press("Overrule", ".opened")
    ana.sees("1234567", ".log")


def test_typing_outlasts_other_taps_and_their_answers(phone, delay):
    phone.import_sheet(billy(weapons=[{"name": "Long bow", "spent": 1}]))
    phone.follow("Play")
    phone.slow_down(delay).unfold_circumstances()
    phone.unfold("Any other dice")
    phone.unfold("Damage or heal")
    phone.field("The roll").fill("3 4")
    phone.tap(phone.page.get_by_label("Reload: Long bow"))
    phone.field("Any dice").press_sequentially("d20+12", delay=150)
    phone.press("Damage")
    phone.sees("22/ of 23", "#vitals")
    expect(phone.field("The roll")).to_have_value("3 4")
    expect(phone.field("Any dice")).to_have_value("d20+12")
    phone.press("Smarts")
    phone.sees("real dice", ".log li")
    expect(phone.field("The roll")).to_have_value("")
    expect(phone.field("Any dice")).to_have_value("d20+12")


def test_without_scripts_typing_is_saved_by_any_button_and_deleting_asks(screen, delay):
    page = (
        screen(has_touch=True, java_script_enabled=False).go("/new/fantasy/").slow_down(delay).page
    )

    def press(name):
        with page.expect_navigation():
            page.get_by_role("button", name=name).first.tap()

    press("Start from a blank sheet")
    page.get_by_label("Strength", exact=True).fill("4")
    press("Roll: Magic")
    page.get_by_label("Smarts", exact=True).fill("5")
    press("Next: Skills")
    page.get_by_role("link", name="Attributes").first.tap()
    expect(page.get_by_label("Strength", exact=True)).to_have_value("4")
    expect(page.get_by_label("Smarts", exact=True)).to_have_value("5")
    page.goto("/sheets/")
    press("Delete")
    page.goto("/sheets/?folder=trash")
    press("Delete for good")
    expect(page.locator("[value^=put_back]")).to_have_count(1)
    press("Yes, go on")
    expect(page.locator("[value^=put_back]")).to_have_count(0)


def test_lines_sent_one_after_another_stay_apart_and_a_refused_one_returns(phone, delay):
    phone.found("Basic RPG System")
    phone.visit("Log")
    field = phone.slow_down(delay).field("Say something")
    for line in ("one", "two", "two"):
        field.press_sequentially(line)
        field.press("Enter")
        expect(field).to_have_value("")
    expect(phone.page.locator(".log .message .told")).to_have_text(
        [f"Morgan: “{line}”" for line in ("two", "two", "one")]
    )
    field.fill("x" * 501)
    field.press("Enter")
    phone.sees("500 characters")
    expect(field).to_have_value("x" * 501)


def test_a_line_sent_offline_returns_and_is_sent_once_on_trying_again(phone):
    phone.found("Basic RPG System")
    phone.visit("Log")
    phone.page.context.set_offline(True)
    phone.field("Say something").fill("Hello")
    phone.page.keyboard.press("Enter")
    phone.sees("could not be reached", "#trouble")
    expect(phone.field("Say something")).to_have_value("Hello")
    phone.page.context.set_offline(False)
    phone.press("Try again", "#trouble")
    expect(phone.page.locator(".log .message .told")).to_have_text(["Morgan: “Hello”"])
    expect(phone.field("Say something")).to_have_value("")
    assert all("Failed to" in error for error in phone.errors)
    phone.errors.clear()


def test_a_reload_saves_the_field_in_hand_while_it_asks(phone):
    phone.import_sheet(hero())
    phone.step("Details")
    phone.field("Race").fill("Elf")
    phone.page.evaluate("dispatchEvent(new Event('beforeunload'))")
    phone.sees("Saved as revision 2")
    expect(phone.field("Race")).to_be_focused()
