import pytest
from playwright.sync_api import expect

from tests.browser.screens import LAPTOP
from tests.examples import billy, spacer


def test_from_the_home_page_to_a_pdf(screen):
    me = screen().start()
    me.press("Roll all on 2d6")
    expect(me.page.locator(".score-row .dice i")).to_have_count(12)
    me.type("Magic", "5 6")
    me.sees("entered from real dice")
    me.step("Details")
    me.type("Race", "Zombie")
    me.field("Name").fill("Łucja Źč")
    me.press("See the sheet", leaves=True)  # straight from the field, which must be saved first
    me.sees("Łucja Źč", "h1")
    me.step("Skills")
    me.press("Swordplay")
    me.step("Powers")
    me.type("Power or ability", "Reattach limb")
    me.type("How you got it", "Came with being dug up.")
    me.press("Add power")
    expect(me.field("Power or ability")).to_have_value("")
    me.step("Weapons")
    me.choose("Counts as", "Modern pistol, 1d6+3, $5–500")
    me.press("Add weapon")
    printed = me.printed()
    assert all(
        part in printed
        for part in (
            "Łucja Źč",
            "Zombie",
            "Swordplay",
            "dug up",
            "40/60/120",
        )
    )


def test_a_surprise_is_two_clicks_from_a_pdf(screen):
    me = screen(LAPTOP).go("/")
    me.press("Surprise me", leaves=True)
    pdf = me.pdf()
    assert len(pdf.pages) == 1 and pdf.metadata.title == me.page.locator("h1").inner_text()


def test_a_scifi_character_is_built_advanced_and_printed(screen):
    me = screen().start("Sci-Fi")
    me.press("Roll all on 4d6")
    expect(me.page.locator(".score-row .dropped")).to_have_count(6)
    for label, score in (("Strength", "6 6 6 1"), ("Dexterity", "8"), ("Constitution", "10")):
        me.type(label, score)
    me.press("Swap: Strength")
    me.press("Swap with Strength: Dexterity")
    expect(me.field("Dexterity")).to_have_value("18")
    me.press("Next: Hit points", leaves=True)
    me.type("Or a real die", "2")
    me.press("Roll 1d4+4")
    me.step("Points and skills")
    me.press("+1: Ranged")
    me.press("Swim")
    me.sees("Swims 900 m")
    me.step("Gear")
    me.press("Roll credits")
    me.choose("Armour", "Spacesuit: +2, 20 credits")
    me.press("Pistol")
    me.step("Level")
    me.type("Adventures completed", "1")
    me.type("Or a real d8", "5")
    me.press("Roll 1d8")
    printed = me.printed()
    for part in ("11 HIT POINTS", "Defence 15", "Pistol", "+4 1d6 15/30/45", "rolling 5"):
        assert part in printed


def test_a_ship_is_sized_armed_and_printed(screen):
    me = screen().start("Sci-Fi", "Build a vessel")
    me.field("Length in metres").fill("240")
    me.sees("At 251 m: armour class −2", "#preview")
    me.page.get_by_role("slider").press("End")
    me.sees("10,000", ".sheet .attribute")
    me.type("Length in metres", "90")
    me.step("Weapons")
    me.type("Weapon", "Spinal gun")
    me.type("Slots combined", "4")
    me.press("Add weapon")
    me.confirm("Commission it")
    printed = me.printed()
    for part in ("metres", "Spinal gun", "4 4d8", "Commissioned", "ARMOUR CLASS"):
        assert part in printed


def test_everything_works_without_javascript(screen):
    me = screen(java_script_enabled=False)
    page = me.go("/").page
    page.get_by_role("link", name="Fantasy").click()
    page.get_by_role("button", name="Start from a blank sheet").click()
    page.get_by_role("button", name="Roll all").click()
    page.get_by_label("Strength", exact=True).fill("many")
    page.get_by_role("button", name="Save scores").click()
    expect(page.get_by_label("Strength", exact=True)).to_have_value("many")
    assert "422" in me.errors.pop()
    page.get_by_label("Strength", exact=True).fill("11")
    page.get_by_role("button", name="Save scores").click()
    page.get_by_role("link", name="Play").click()
    page.get_by_role("button", name="Strength").click()
    expect(page.locator(".log")).to_contain_text("rolls Strength")


def test_by_keyboard_focus_survives_every_swap_and_results_are_announced(screen):
    me = screen(LAPTOP)
    me.import_sheet(billy(skills=[{"name": "Fencing"}, {"name": "Sailing"}]))
    me.step("Attributes")
    keys, focused = me.page.keyboard, me.page.locator(":focus")
    me.page.get_by_label("Roll: Magic").press("Enter")
    me.settle()
    expect(focused).to_have_accessible_name("Roll: Magic")
    me.step("Skills")
    me.page.get_by_role("button", name="Edit: Sailing").press("Enter")
    me.settle()
    expect(focused).to_have_value("Sailing")
    keys.press("End")
    keys.type(" ships\n")
    me.sees("Renamed “Sailing” to “Sailing ships”", "#announcer")
    me.settle()
    expect(focused).to_contain_text("Sailing ships")
    me.page.get_by_label("Remove: Sailing ships").press("Enter")
    me.settle()
    expect(focused).to_have_id("list-skills")
    me.page.get_by_role("button", name="Add skill").press("Enter")
    expect(focused).to_have_accessible_description("Fill this in.")


def test_a_failed_request_is_shown_and_can_be_retried(screen):
    me = screen()
    me.import_sheet(billy())
    me.step("Skills")
    me.type("Skill", "Sailing")
    me.page.context.set_offline(True)
    me.press("Add skill")
    me.sees("could not be reached", "#trouble")
    me.page.context.set_offline(False)
    cookies = me.page.context.cookies()
    me.page.context.clear_cookies(name="rollwright_session")
    me.press("Try again", "#trouble")
    me.sees("You are not signed in", "#trouble")
    expect(me.field("Skill")).to_have_value("Sailing")
    me.page.context.add_cookies(cookies)
    me.press("Try again", "#trouble")
    me.sees("Sailing", ".sheet")
    expect(me.field("Skill")).to_have_value("")
    assert all("Failed to" in error for error in me.errors)
    me.errors.clear()


def test_a_stale_tab_keeps_its_typing(screen):
    me = screen(LAPTOP)
    me.import_sheet(billy())
    me.step("Details")
    other = me.page.context.new_page()
    other.goto(me.page.url)
    other.get_by_label("Name", exact=True).fill("William")
    other.keyboard.press("Tab")
    expect(other.locator("h1")).to_have_text("William")
    me.type("Name", "Bill")
    me.sees("Changed elsewhere to “William”")
    me.press("Keep mine")
    expect(me.page.locator("h1")).to_have_text("Bill")


def test_the_recovery_link_outlives_cleared_site_data_and_back_shows_todays_sheet(screen):
    me = screen()
    me.import_sheet(billy())
    me.step("Attributes")
    me.type("Strength", "4")
    me.follow("Keep your recovery link")
    link = me.field("Your recovery link").input_value()
    me.page.go_back()
    expect(me.field("Strength")).to_have_value("4")
    me.page.context.clear_cookies()
    me.go(link).press("Sign in", leaves=True)
    me.sees("Billy")


def test_quick_typing_across_fields_is_saved_once_and_an_error_steals_no_focus(screen):
    me = screen(LAPTOP).start()
    me.page.route("**/sheets/**", lambda route: (me.page.wait_for_timeout(150), route.continue_()))
    me.field("Strength").fill("4 5")
    me.page.keyboard.press("Enter")
    me.field("Smarts").fill("6 6")
    me.field("Charisma").fill("9 9")
    me.field("Magic").press_sequentially("5 5", delay=300)
    me.sees("A d6 cannot show 9")
    for label, value in (
        ("Strength", "9"),
        ("Smarts", "12"),
        ("Charisma", "9 9"),
        ("Magic", "5 5"),
    ):
        expect(me.field(label)).to_have_value(value)
    expect(me.page.locator(".scores")).not_to_contain_text("reroll")


def test_an_open_entrys_typing_outlives_other_actions_and_is_not_left_silently(screen):
    me, asked = screen(LAPTOP), []
    me.page.on("dialog", lambda dialog: asked.append(dialog.type))
    me.import_sheet(billy(skills=[{"name": "Fencing"}, {"name": "Sailing"}]))
    me.step("Skills")
    me.press("Edit: Sailing")
    me.type("Skill", "Half typed", ".opened")
    me.press("Remove: Fencing")
    expect(me.field("Skill", ".opened")).to_have_value("Half typed")
    me.press("Done")
    me.sees("Not saved: Skill", "#refused")
    expect(me.field("Skill", ".opened")).to_have_value("Half typed")
    me.page.reload()
    assert asked == ["beforeunload"]


def test_every_edit_made_offline_is_retried(screen):
    me = screen()
    me.import_sheet(billy())
    me.step("Details")
    me.page.context.set_offline(True)
    me.type("Private notes", "Owes the sexton.")
    me.type("Player", "Ana")
    me.type("Race", "Zombie")
    me.page.context.set_offline(False)
    me.press("Try again", "#trouble")
    me.sees("Zombie", ".sheet")
    me.page.reload()
    for label, value in (
        ("Private notes", "Owes the sexton."),
        ("Race", "Zombie"),
        ("Player", "Ana"),
    ):
        expect(me.field(label)).to_have_value(value)
    assert all("Failed to" in error for error in me.errors)
    me.errors.clear()


ABREAST = """head => new Set([...head.children].map(each => {
    const box = each.getBoundingClientRect();
    return Math.round(box.top + box.height / 2);
})).size == 1"""
OVERLAPPED = """tiles => tiles.filter(tile => {
    const words = document.createRange();
    words.selectNodeContents(tile.querySelector('.label'));
    return words.getBoundingClientRect().right > tile.querySelector('.art').getBoundingClientRect().left;
}).map(tile => tile.innerText)"""


def test_next_stays_beside_the_longest_title(phone):
    phone.import_sheet(spacer())
    phone.step("Points and skills")
    phone.press("+1: Ranged")  # which brings Undo
    assert phone.page.locator(".step-head").evaluate(ABREAST)


@pytest.mark.parametrize("width", [700, 1000, 1280])
def test_no_attribute_runs_into_its_picture(screen, width):
    laptop = screen({"width": width, "height": 800})
    laptop.import_sheet(spacer())
    laptop.step("Gear")
    laptop.page.evaluate("document.fonts.ready")
    assert laptop.page.locator(".attribute").evaluate_all(OVERLAPPED) == []
