"""One evening from end to end, in Firefox and in WebKit: a GM on a laptop, a player on a phone."""

from tests.browser.screens import LAPTOP, PHONE


def test_from_an_invitation_to_a_fight_and_a_pdf(served, screen):
    gm, ana = screen(LAPTOP), screen(PHONE)
    ana.join(gm.found(served), "Ana")
    gm.sees("Ana", "#seats")
    build(ana)
    approve(gm, ana)
    fight(gm, ana)
    print_out(ana)


def build(ana):
    ana.press("Start from a blank sheet", leaves=True)
    ana.press("Roll all", times=2)
    ana.sees("Saved as revision 2")
    ana.follow("Details", ".steps")
    ana.type("Name", "Wren")
    ana.sees("Wren", "h1")  # with no button pressed
    ana.sees("Saved as revision 3")  # so the double tap made only one
    ana.follow("Powers", ".steps")
    ana.type("Power or ability", "Moth wings")
    ana.type("What it does", "Flies by night.")
    ana.press("Add power")
    ana.sees("Waiting for the GM")


def approve(gm, ana):
    page = ana.opened_at()
    gm.visit("Inbox")
    gm.sees("Flies by night.", "#pending")
    gm.press("Approve", ".petition")
    ana.sees("Approved", ".sheet .stamp")
    assert ana.opened_at() == page


def fight(gm, ana):
    ana.visit("Play")
    gm.visit("Table")
    pages = gm.opened_at(), ana.opened_at()
    gm.press("Start a fight")
    gm.press("The whole party")
    gm.choose("Who or what", "Creature: Zombie")
    gm.choose("Players see", "Name only")
    gm.press("Add new NPCs")

    ana.sees("Zombie", "#targets")
    ana.tap("summary", "", "#circumstances")
    ana.type("The roll", "1 1", "#circumstances")
    ana.press("Unarmed", "#roll")
    gm.sees("Wren hits Zombie", "#log")
    ana.press("End turn")

    gm.sees("Zombie", "#acting h2")
    gm.tap("summary", "", "#circumstances")
    gm.type("The roll", "3 4", "#circumstances")
    gm.press("Rusty sword", "#roll")
    ana.sees("Zombie attacks you", "#dock")
    ana.tap("summary", "", "#dock .prompt")
    ana.type("Real dice", "1 1", "#dock")
    ana.press("Roll to block", "#dock")
    gm.sees("Wren blocks", "#log")
    assert (gm.opened_at(), ana.opened_at()) == pages


def print_out(ana):
    ana.visit("Print")
    pdf = ana.pdf()
    assert pdf.metadata.title == "Wren"
    assert "Approved Flies by night." in " ".join(pdf.pages[0].extract_text().split())
