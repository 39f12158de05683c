from playwright.sync_api import expect

from tests.browser.screens import LAPTOP
from tests.examples import billy, power


def test_from_invitation_to_the_printed_status(screen):
    gm = screen(LAPTOP)
    invitation = gm.found("Basic RPG System")
    ana = screen().join(invitation, "Ana")
    bo = screen().join(invitation, "Bo", billy(name="Odo", powers=[power("Gills")]))
    gm.sees("Bo", "#seats")
    gm.follow("Inbox")

    ana.press("Start from a blank sheet", leaves=True)
    ana.press("Roll all")
    ana.step("Powers")
    ana.type("Power or ability", "Cannot die")
    ana.type("What it does", "Ignores any wound.")
    ana.press("Add power")
    ana.sees("Waiting for the GM")
    gm.sees("2", ".badge")

    card = ".petition:has-text('Cannot die')"
    gm.type("Comment", "Once a night.", card)
    gm.press("Ask for changes", card)
    ana.sees("Once a night.")
    ana.sees("1", ".badge")
    assert "Changes requested" in ana.printed()

    ana.press("Edit: Cannot die")
    ana.type("What it does", "Ignores one wound a night.", ".opened")
    ana.press("Save", ".opened")
    gm.sees("Ignores any wound. → Ignores one wound a night.", "#pending")

    gm.page.get_by_role("link", name="Select all").click()
    gm.press("Approve selected")
    ana.sees("Approved", ".sheet .stamp")
    assert "Approved Ignores one wound a night." in ana.printed()
    bo.follow("Odo")
    assert "Approved Flies." in bo.printed()


def test_a_power_goes_through_a_counter_offer(screen, phone):
    gm, doom = screen(LAPTOP), power("Doom", rating=10, damage="3d6")
    ana = phone.join(gm.found("Basic RPG System"), "Ana", billy(powers=[doom]))
    ana.visit("Inbox")
    ana.slow_down(700)
    gm.follow("Inbox")
    gm.sees("3.0 × the party’s best (Billy’s Sword: 3.2 damage an attack)")
    expect(gm.page.get_by_role("button", name="Approve", exact=True)).to_be_in_viewport(ratio=1)
    gm.press("Offer damage 1d6")
    ana.sees("Damage: 3d6 → 1d6", ".offer")
    ana.type("Your answer", "Could it be 2d6?")
    ana.press("Answer and resubmit")

    gm.sees("Could it be 2d6?", "#pending")
    gm.sees("Damage: 3d6 → 1d6", "#pending")
    gm.type("Comment", "Then only at night.")
    gm.press("Offer your own wording")
    expect(gm.field("Damage")).to_have_value("1d6")
    gm.type("Damage", "3d6")
    gm.press("Send offer")
    gm.sees("That offer changes nothing")
    gm.type("Damage", "2d6")
    gm.type("What it does", "Works at night.")
    gm.press("Send offer")
    gm.sees("Damage: 3d6 → 2d6", "#returned")
    expect(gm.page.locator("#stranded")).to_be_hidden()

    ana.sees("Then only at night.")
    ana.sees("What it does: Flies. → Works at night.", ".offer")
    ana.wait_until_still()
    ana.tap_again_and_again(ana.page.get_by_role("button", name="Accept"), 2, 150)
    ana.sees("Doom", "#approved")
    gm.sees("Accepted the GM’s offer: Doom", "body")
    ana.follow("Doom", "#approved")
    ana.sees("2d6", "#approved")
    expect(ana.page.get_by_text("accepted the offer")).to_have_count(1)


def test_a_power_that_changes_under_the_gms_eyes_is_not_approved_by_that_tap(screen):
    gm = screen()
    ana = screen().join(gm.found("Basic RPG System"), "Ana", billy(powers=[power()]))
    # No news reaches the GM's page, so their tap is on the old text.
    gm.page.route("**/live/*", lambda route: route.fulfill(status=204))
    gm.follow("Inbox")
    ana.follow("Billy")
    ana.step("Powers")
    ana.press("Edit: Flight")
    ana.type("What it does", "Flies, and wins.", ".opened")
    ana.press("Save", ".opened")
    gm.press("Approve")
    gm.sees("changed while you were reading")
    gm.sees("and wins")
    gm.press("Edit and approve", leaves=True)
    gm.type("What it does", "Glides.", ".opened")
    gm.press("Save and approve", leaves=True)
    ana.sees("Approved", ".sheet .stamp")
    ana.sees("Glides.", ".sheet")


def test_a_live_update_never_disturbs_typing(screen):
    gm = screen()
    ana = screen().join(gm.found("Basic RPG System"), "Ana", billy())
    ana.follow("Billy")
    ana.step("Powers")
    ana.field("Power or ability").fill("Half a")
    text = ana.field("What it does")
    text.press_sequentially("Walks through")
    text.press("Home")
    gm.follow("Party")
    gm.follow("Billy")
    gm.step("Attributes")
    gm.type("Magic", "4")
    ana.sees("Saved as revision 3")
    ana.page.keyboard.type("She ")
    expect(text).to_have_value("She Walks through")
    expect(ana.field("Power or ability")).to_have_value("Half a")


def test_an_open_edit_outlives_its_entry(screen):
    gm = screen()
    ana = screen().join(gm.found("Basic RPG System"), "Ana", billy())
    gm.follow("Party")
    for each in (ana, gm):
        each.follow("Billy")
        each.step("Skills")
    ana.press("Edit: Fencing")
    ana.type("Skill", "Sabre fencing", ".opened")
    gm.press("Remove: Fencing")
    ana.sees("Skill: Sabre fencing", "#stranded")
    gm.press("Undo")
    expect(ana.field("Skill", ".opened")).to_have_value("Sabre fencing")
    expect(ana.page.locator("#stranded")).to_be_hidden()


def test_a_removed_player_is_told_at_once_and_keeps_their_typing(screen):
    gm = screen()
    invitation = gm.found("Basic RPG System")
    ana, bo = screen().join(invitation, "Ana", billy()), screen().join(invitation, "Bo")
    bo.visit("Log")
    bo.field("Say something").fill("Half a thought")
    for name in ("Ana", "Bo"):
        gm.confirm(f"Remove: {name}")
    ana.sees("Morgan removed you from Low Marrow")
    bo.sees("Morgan removed you from Low Marrow", "#trouble")
    expect(bo.field("Say something")).to_have_value("Half a thought")
    for each in (ana, bo):
        each.page.close()
        assert all("404" in error for error in each.errors)
        each.errors.clear()
