import re

from rules import files
from sheets.models import Campaign
from tests.cast import at, fresh


def badges(cast):
    pages = (person.get(cast.at()).text for person in (cast.gm, cast.player))
    return tuple(int(max(re.findall(r'class="badge">(\d+)', page), default=0)) for page in pages)


def test_a_request_goes_back_and_forth_until_approved(cast):
    entry = cast.add_power(rating="9", damage="2d6")
    inbox = cast.gm.read(cast.at("inbox/"))
    assert all(
        part in inbox for part in ("A storm.", "83.3% to succeed", "5.8 damage", "Odo 91.7%")
    )
    assert badges(cast) == (1, 0)
    cast.decide(entry, "changes", "Too strong")
    assert badges(cast) == (0, 1)
    assert "Too strong" in cast.player.read(cast.at("inbox/"))
    cast.player.do(
        cast.at("inbox/"), f"answer?sheet={cast.sheet.pk}&entry={entry}", comment="Only at night"
    )
    assert cast.status(entry) == "pending" and "Only at night" in cast.gm.read(cast.at("inbox/"))
    cast.decide(entry)
    assert 'class="stamp">Approved' in cast.player.get(at(cast.sheet, "sheet.html")).text


def test_an_edit_while_the_gm_reads_is_not_approved(cast):
    entry = cast.add_power()
    read, decision = cast.item(entry), cast.decision(entry, "approved")
    cast.player.do(
        at(cast.sheet), f"power?entry={entry}", name="Flight", description="Flies and is immortal."
    )
    assert "changed while you were reading" in cast.gm.refused(cast.at("inbox/"), decision)
    assert "changed while" in cast.gm.refused(
        at(cast.sheet), f"power?entry={entry}&approve={read.rpartition('.')[2]}", name="Gliding"
    )
    assert cast.status(entry) == "pending"


def test_an_edit_after_approval_reopens_it_and_shows_the_difference(cast):
    entry = cast.add_power()
    cast.decide(entry)
    cast.player.do(at(cast.sheet), f"power?entry={entry}", name="Flight", description="Teleports.")
    assert cast.status(entry) == "pending" and "Flies. → Teleports." in cast.gm.read(
        cast.at("inbox/")
    )


def test_the_gm_approves_with_an_edit_under_their_own_name(cast):
    entry = cast.add_power()
    cast.gm.do(
        at(cast.sheet),
        f"power?entry={entry}&approve={cast.item(entry).rpartition('.')[2]}",
        name="Gliding",
    )
    assert (cast.status(entry), cast.sheet.revisions.latest("number").author) == (
        "approved",
        "Morgan",
    )


def test_a_player_cannot_approve_their_own_edit(cast):
    entry = cast.add_power()
    forged = cast.player.attempt(
        at(cast.sheet),
        f"power?entry={entry}&approve={cast.item(entry).rpartition('.')[2]}",
        name="Flight",
    )
    assert forged.status_code == 403


def test_several_are_decided_together_or_not_at_all(cast):
    entries = [cast.add_power(name) for name in ("One", "Two")]
    items = [cast.item(entry) for entry in entries]
    cast.gm.refused(
        cast.at("inbox/"), "decide_several?status=approved", selected=[items[0], items[1] + "0"]
    )
    assert [cast.status(entry) for entry in entries] == ["pending"] * 2
    cast.gm.do(cast.at("inbox/"), "decide_several?status=approved", selected=items)
    assert [cast.status(entry) for entry in entries] == ["approved"] * 2


def test_a_withdrawal_needs_a_comment_and_no_undo_brings_the_approval_back(cast):
    entry = cast.add_power()
    cast.decide(entry)
    approved_at = fresh(cast.sheet).revision
    assert "Tell the player" in cast.gm.refused(
        cast.at("inbox/"), cast.decision(entry, "withdrawn")
    )
    cast.decide(entry, "withdrawn")
    cast.player.do(at(cast.sheet), f"remove_entry?entry={entry}")
    cast.player.do(at(cast.sheet, "history/"), f"restore?revision={approved_at}")
    assert cast.status(entry) == "withdrawn"


def test_copies_imports_and_moves_arrive_unapproved(cast):
    entry = cast.add_power()
    cast.decide(entry)
    cast.player.do(at(cast.sheet, "print/"), "share?on=on")
    imported = cast.player.own(files.load(cast.player.get(at(cast.sheet, "sheet.json")).json()))
    cast.player.do("/sheets/", f"duplicate_sheet?sheet={cast.sheet.pk}")
    copy = cast.player.user.sheets.latest("created")
    assert (imported.share, imported.campaign, copy.share) == (None, None, None)
    assert imported.provenance.summary(imported.document) == "imported"
    cast.player.do(cast.at(), f"withdraw?sheet={cast.sheet.pk}")
    cast.outsider.do(
        "/campaigns/", "create_campaign", name="Elsewhere", game="basic", gm_name="Pat"
    )
    other = Campaign.objects.get(name="Elsewhere")
    cast.player.do(f"/join/{other.invitation}/", "join", name="Ana")
    for sheet, campaign in ((imported, cast.campaign), (copy, cast.campaign), (cast.sheet, other)):
        cast.player.do(at(campaign), f"bring?sheet={sheet.pk}")
        assert fresh(sheet).statuses == {entry: "pending"}


def test_what_is_not_approved_cannot_be_rolled_and_blocks_nothing_else(cast):
    entry, url = cast.add_power(damage="1d6"), at(cast.sheet, "play/")
    for key in (entry, f"{entry}-attack"):
        assert "not approved" in cast.player.refused(url, f"roll?what={key}")
    cast.player.do(url, "roll?what=strength")
    cast.decide(entry)
    cast.player.do(url, f"roll?what={entry}")


def test_the_gms_list_is_offered_ready_approved(cast):
    cast.gm.do(at(cast.shelf), "power", name="Second sight", rating="8")
    cast.gm.do(at(cast.shelf), "weapon", name="Harpoon", damage="2d6")
    assert "From your GM Second sight" in cast.player.read(at(cast.sheet, "build/powers/"))
    for entry in cast.shelf.document.entries:
        cast.player.do(at(cast.sheet), f"take_entry?entry={entry}")
    assert list(fresh(cast.sheet).statuses.values()) == ["approved", "approved"]
    assert cast.player.get(at(cast.shelf)).status_code == 404


def test_an_unlisted_skill_waits_for_the_gm(crew):
    crew.player.do(at(crew.sheet), "skill", name="Pilot")
    crew.player.do(at(crew.sheet), "skill", name="Gambling", attribute="charisma")
    assert list(fresh(crew.sheet).statuses.values()) == ["pending"]
    assert "Gambling" in crew.gm.read(crew.at("inbox/")) and "Gambling" not in crew.fellow.read(
        at(crew.sheet)
    )


def test_the_inbox_links_to_the_duel_with_and_without_the_power(cast):
    entry = cast.add_power("Doom", rating="11", damage="3d6")
    link = at(cast.sheet, f"duel/?with={entry}")
    page = cast.gm.read(link)
    assert link in cast.gm.get(cast.at("inbox/")).text
    assert (
        "Doom lands" in page.split("Without Doom")[0]
        and "Doom lands" not in page.split("Without Doom")[1]
    )
    assert "Doom" not in cast.fellow.read(link)


def test_a_decision_with_no_status_approves_nothing(cast):
    entry = cast.add_power()
    blank = cast.decision(entry, "")
    for action in (blank, blank.removesuffix("&status=")):
        assert cast.gm.attempt(cast.at("inbox/"), action).status_code == 400
    assert cast.status(entry) == "pending"


def test_edit_and_approve_with_too_long_a_comment_says_so_and_keeps_it(cast):
    action = cast.decision(cast.add_power(), "approved") + "&edit_first=1"
    said = cast.gm.refused(cast.at("inbox/"), action, comment="x" * 2001)
    assert "at most 2000 characters" in said and "x" * 2001 in said
