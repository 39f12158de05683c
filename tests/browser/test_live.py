"""Open pages keep up by themselves, whatever happens to the link or the server."""

from playwright.sync_api import expect

from tests.browser.faults import BROKEN_WORDS
from tests.browser.screens import LAPTOP, PHONE, Screen
from tests.examples import billy

HIDE = """hidden => {
  Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
  document.dispatchEvent(new Event("visibilitychange"));
}"""


def say(screen, text):
    screen.field("Say something").fill(text)
    screen.press("Send")


def at_the_log(gm, ana):
    ana.join(gm.found("Basic RPG System"), "Ana", billy())
    for each in (gm, ana):
        each.visit("Log")
    return gm, ana


def test_a_page_catches_up_after_the_server_has_been_away(browser, site):
    site.start()
    contexts = [browser.new_context(base_url=site.url, viewport=PHONE) for _ in range(2)]
    gm, ana = at_the_log(*(Screen(each.new_page()) for each in contexts))
    ana.field("Say something").fill("Half a thought")
    site.kill()
    ana.sees("Out of touch with the table", "#toast")
    site.start()
    say(gm, "Back again")
    ana.sees("Back again", "#log")
    expect(ana.field("Say something")).to_have_value("Half a thought")
    for each in contexts:
        each.close()


def test_a_page_catches_up_after_its_phone_has_been_offline(screen, phone):
    gm, ana = at_the_log(screen(), phone)
    ana.page.context.set_offline(True)
    gm.unfold("Roll any dice")
    for sides in (4, 6, 8, 10, 12):
        gm.field("Any dice").fill(f"d{sides}")
        gm.press("Roll these")
    ana.sees("Out of touch with the table", "#toast")
    ana.page.context.set_offline(False)
    rolls = [f"Rolls 1d{sides}" for sides in (12, 10, 8, 6, 4)]
    expect(ana.page.locator("#log .roll .told")).to_have_text(rolls)
    ana.errors.clear()  # the browser logs each request that failed


def test_hidden_tabs_leave_the_browser_its_connections_and_still_hear(screen):
    gm, ana = at_the_log(screen(), screen())
    tabs = []
    for _ in range(7):
        tabs.append(Screen(ana.page.context.new_page()).go(ana.page.url))
        tabs[-1].page.evaluate(HIDE, True)
    say(ana, "Anyone there?")
    gm.sees("Anyone there?", "#log")
    tabs[0].sees("Anyone there?", "#log")


def test_an_idle_page_asks_once_and_a_tap_is_not_drawn_twice(screen):
    gm, _ = at_the_log(screen(), screen())
    gm.visit("Table")
    gm.sees("1 of 1 player here")
    gm.unfold("Say or whisper")
    asked = []
    gm.page.on("request", lambda request: asked.append((request.method, "/live/" in request.url)))
    say(gm, "Hello")
    gm.page.wait_for_timeout(2000)
    assert asked == [("POST", False), ("GET", True)]


def test_a_dead_link_is_named(screen):
    gm, _ = at_the_log(screen(), screen())
    gm.page.clock.install()
    gm.visit("Table")
    gm.page.route("**/live/*", lambda route: None)
    gm.page.evaluate("dispatchEvent(new Event('online'))")
    gm.page.clock.run_for(57_000)
    gm.sees("Out of touch with the table", "#announcer")


def test_a_part_that_is_kept_keeps_its_fold_and_typing_but_not_a_refusal(screen, phone):
    gm, ana = at_the_log(screen(), phone)
    ana.visit("Play")
    ana.unfold("Any other dice")
    ana.field("Any dice").fill("many")
    ana.press("Roll these")
    say(gm, "First")
    ana.sees("First", "#log")
    expect(ana.page.locator("#free-dice .error")).to_be_visible()
    ana.field("Any dice").fill("2d6")
    ana.press("Roll these")
    expect(ana.page.locator("#free-dice .error")).to_have_count(0)
    ana.field("Any dice").fill("3d")
    say(gm, "Second")
    ana.sees("Second", "#log")
    expect(ana.field("Any dice")).to_be_focused()
    expect(ana.field("Any dice")).to_have_value("3d")


def at_the_table(gm, ana):
    """In a fight, with Billy up. The GM is on Table, and Ana on Play."""
    at_the_log(gm, ana)
    gm.visit("Table")
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.enlist("Creature: Zombie")
    ana.visit("Play")
    ana.sees("Your turn")
    return gm, ana


def test_a_click_does_not_land_on_a_button_that_news_has_just_moved_there(screen):
    gm, ana = at_the_table(screen(LAPTOP), screen())
    gm.press("Damage: Zombie")
    gm.visit("Log")
    box = gm.page.locator("#log > li").first.get_by_role("button", name="Undo").bounding_box()
    spot = [box["x"] + box["width"] / 2, box["y"] + box["height"] / 2]
    under = "([x, y]) => document.elementFromPoint(x, y).closest('button')?.ariaLabel"
    gm.page.evaluate(
        f"spot => document.addEventListener('rollwright:drawn', () => queueMicrotask("
        f"() => window.under = [({under})(spot)]))",
        spot,
    )
    ana.unfold("Damage or heal")
    ana.press("Damage", "#hit-points")
    gm.sees("Billy takes 1 damage", "#log")
    assert gm.page.evaluate("window.under") == [None]
    gm.wait_until_still()
    assert "Billy takes 1 damage" in gm.page.evaluate(under, spot)


def test_dice_typed_for_one_fighter_do_not_pass_to_the_next(screen):
    gm, ana = at_the_table(screen(LAPTOP), screen())
    gm.unfold_circumstances()
    gm.field("The roll").fill("1 1")
    ana.press("End turn")
    gm.sees("The dice that you typed for the last fighter (1 1) are cleared", "#toast")
    gm.sees("Zombie", "#acting h2")
    expect(gm.field("The roll")).to_have_value("")


def test_the_field_in_use_stays_in_view_as_entries_arrive_above_it(screen):
    gm, ana = at_the_log(screen(), screen())
    gm.unfold("Roll any dice")
    gm.field("Any dice").fill("d6")
    gm.press("Roll these")
    gm.unfold("Rolls 1d6")
    gm.press("Overrule")
    for number in range(8):
        say(ana, f"Line {number}")
    gm.sees("Line 7", "#log")
    expect(gm.field("What happens instead")).to_be_in_viewport()


def test_a_result_from_before_the_page_opened_does_not_come_back_with_news(screen):
    gm, ana = at_the_log(screen(), screen())
    ana.visit("Play")
    ana.roll("Smarts")
    expect(ana.page.locator(".tray")).to_be_visible()
    ana.page.reload()
    say(gm, "Meanwhile")
    ana.sees("Meanwhile", "#log")
    expect(ana.page.locator(".tray")).to_have_count(0)


def test_a_forecast_that_moves_the_logs_buttons_holds_them_too(screen):
    gm, _ = at_the_table(screen(LAPTOP), screen())
    gm.press("Damage: Zombie")
    gm.wait_until_still()
    held = """() => {
      replaceForecast(byId("live-forecast"), "");
      return document.querySelector("#log button").getAnimations().length;
    }"""
    assert gm.page.evaluate(held) == 1


def test_a_block_leaves_a_requested_roll_and_its_dice_in_place(screen, phone):
    gm, ana = at_the_table(screen(LAPTOP), phone)
    gm.press("Ask for a roll")
    gm.page.locator("#do-ask").click()
    ana.sees("The GM asks for", "#dock")
    ana.wait_until_still()
    ana.tap(ana.page.locator("#dock .prompt summary"))
    typed = ana.page.locator(f"#{ana.field('Real dice', '#dock').get_attribute('id')}")
    typed.fill("2 3")
    ana.press("End turn")
    gm.sees("Zombie", "#acting h2")
    gm.roll("Rusty sword", roll="3")
    ana.sees("Zombie attacks you", "#dock")
    expect(typed).to_have_value("2 3")
    expect(typed).to_be_in_viewport()
    expect(ana.page.get_by_role("button", name="Roll to block")).to_be_in_viewport()


def test_a_notice_that_arrives_out_of_sight_is_said_where_the_reader_is(screen, phone):
    gm, ana = at_the_table(screen(LAPTOP), phone)
    ana.sees("Zombie", "#targets")
    ana.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    gm.press("Tag, reveal or move: Zombie")
    gm.press("Take out", "#order")
    expect(ana.page.locator("#toast")).to_have_text("Your target has gone.")
    expect(ana.page.locator("#toast")).to_be_visible()

    ana.page.evaluate("scrollTo(0, document.body.scrollHeight)")
    gm.visit("People")
    gm.confirm("Remove: Ana")
    ana.sees("Low Marrow", "#toast")


def test_a_rows_error_outlasts_news_while_its_hit_points_keep_up(screen):
    gm, ana = at_the_table(screen(LAPTOP), screen())
    gm.field("Amount for Billy").fill("lots")
    gm.press("Damage: Billy")
    ana.unfold("Damage or heal")
    ana.press("Damage", "#hit-points")
    gm.sees("22/ of 23", "#order")
    expect(gm.page.locator("#order .error:visible")).to_contain_text("Enter a whole number")
    gm.field("Amount for Billy").fill("2")
    gm.press("Damage: Billy")
    expect(gm.page.locator("#order .error:visible")).to_have_count(0)


def test_writing_whose_field_has_gone_is_handed_back_but_an_amount_is_dropped(screen):
    gm, _ = at_the_table(screen(LAPTOP), screen())
    gm.field("Amount for Zombie").fill("3")
    gm.press("Tag, reveal or move: Zombie")
    gm.field("Rounds", "#order").fill("12")
    gm.press("Take out", "#order")
    expect(gm.page.locator("#stranded-texts")).to_have_text("Rounds: 12")
    gm.press("Discard it", "#stranded")
    assert gm.page.evaluate("unsavedWriting()") == []


def test_following_a_notice_dismisses_it(screen, phone, delay):
    gm, ana = at_the_log(screen(LAPTOP), phone)
    gm.visit("Adventure")
    gm.press("End the adventure")
    ana.slow_down(delay).sees("Adventure 1 ends", "#news")
    ana.wait_until_still()
    ana.follow("Recap", "#news")
    ana.sees("Adventure 1", "main h2")
    expect(ana.page.locator("#news")).to_have_count(0)


def test_a_players_turn_brings_their_attacks_into_view(screen, phone):
    gm, ana = at_the_table(screen(LAPTOP), phone)
    ana.press("End turn")
    ana.page.evaluate("document.activeElement.blur(), scrollTo(0, document.body.scrollHeight)")
    gm.sees("Zombie", "#acting h2")
    gm.wait_until_still()
    gm.press("Next turn")
    ana.sees("Your turn", "#turn")
    expect(ana.page.locator("#targets")).to_be_in_viewport()


def test_a_question_does_not_scroll_the_page(screen):
    gm, _ = at_the_table(screen(LAPTOP), screen())
    gm.enlist("Creature: Zombie", How_many="30")
    gm.page.evaluate("scrollTo(0, 0), byId('do-end_fight').click()")
    expect(gm.page.locator("#question")).to_be_focused()
    assert gm.page.evaluate("scrollY") == 0


def test_a_long_name_is_cut_before_its_number_and_breaks_no_tile(screen, phone):
    gm, ana = at_the_table(phone, screen())
    gm.enlist("Creature: Zombie", Name="Relentless interceptor", How_many="2")
    name = gm.page.locator("#order .name > b", has_text="interceptor").last
    assert name.evaluate("b => b.scrollWidth <= b.clientWidth && b.innerText.endsWith('2')")
    ana.sees("interceptor 2", "#targets")
    assert ana.page.evaluate(BROKEN_WORDS, "#targets") == []


def test_a_button_that_leads_elsewhere_asks_before_it_leaves_writing_behind(screen):
    gm, _ = at_the_log(screen(LAPTOP), screen())
    gm.visit("Prep")
    gm.type("Name of a new encounter", "The ford")
    gm.press("Prepare it", leaves=True)
    gm.press("Goblin", "#picks")
    gm.visit("Table")
    gm.unfold("Say or whisper")
    gm.field("Say something").fill("Half a thought")
    gm.page.evaluate("() => { window.confirm = text => { window.asked = text; return false; } }")
    gm.press("Start: The ford")
    gm.sees("Round 1", "#turns")
    assert "Not saved: Say something" in gm.page.evaluate("window.asked")
    expect(gm.field("Say something")).to_have_value("Half a thought")
