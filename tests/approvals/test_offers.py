import pytest

from rules.core.approval import Comment
from sheets.models import Prompt
from tests.cast import at, fresh
from tests.examples import hero, power, spacer


@pytest.fixture
def doom(cast):
    return cast.add_power("Doom", rating="10", damage="3d6")


def wording(cast, entry):
    return cast.decision(entry, "").replace("decide", "make_offer").removesuffix("&status=")


def offer(cast, entry, **fields):
    """Returns the player's button."""
    cast.gm.do(cast.at("inbox/"), wording(cast, entry), **fields)
    (button,) = cast.player.buttons(cast.at("inbox/"), "accept_offer")
    return button


def bring(cast, document):
    cast.sheet = cast.player.bring(cast.campaign, document)
    return next(iter(cast.sheet.petitions))


def test_only_the_gm_sees_how_it_compares_and_what_would_match(cast, doom):
    cast.add_power("Flight")
    inbox = cast.gm.read(cast.at("inbox/"))
    assert "3.0 × the party’s best ( Wren ’s Sword : 3.2 damage an attack)" in inbox
    assert "Offer damage 1d6 3.2 an attack Offer rating 5 2.9 an attack" in inbox
    assert inbox.count("This power has no damage, so numbers cannot judge it") == 1
    offer(cast, doom, damage="1d6")
    assert "As offered 3.2 damage" in cast.gm.read(cast.at("inbox/"))
    for query in ("", f"?edit=offer.{cast.sheet.pk}.{doom}"):
        own = cast.player.read(cast.at("inbox/") + query)
        assert not any(part in own for part in ("party’s best", "3.2", "Offer rating", "Send off"))


def test_a_second_offer_starts_from_the_first(cast, doom):
    offer(cast, doom, damage="1d6")
    page = cast.gm.get(cast.at(f"inbox/?edit=offer.{cast.sheet.pk}.{doom}"))
    cast.gm.submit(page, "make_offer", {f"make_offer_{cast.sheet.pk}_{doom}-name": "Dread"})
    cast.player.submit(cast.player.get(cast.at("inbox/")), "accept_offer")
    assert [(each.name, each.damage) for each in cast.document.powers] == [("Dread", "1d6")]


def test_the_best_is_of_what_is_approved_and_a_modest_power_gets_no_match(cast, doom):
    cast.decide(doom)
    cast.add_power("Spark", rating="10", damage="4d6")
    inbox = cast.gm.read(cast.at("inbox/"))
    assert "1.3 × the party’s best ( Wren ’s Doom" in inbox and "Offer damage" not in inbox


def test_a_match_is_sent_and_accepted_with_a_tap_each(cast, doom):
    inbox, before = cast.at("inbox/"), cast.document
    cast.gm.do(inbox, cast.gm.buttons(inbox, "damage=1d6")[0], comment="A little less.")
    told = cast.last_entry()
    assert cast.document == before and told.secret
    assert [each.seat for each in told.prompts.all()] == [cast.seat(cast.player)]
    assert "Doom" not in cast.fellow.read(cast.at("log/")) + cast.fellow.read(inbox)
    assert "Doom" in cast.gm.read(inbox).partition("With the players")[2]
    builder = at(cast.sheet, "build/powers/")
    for url in (inbox, builder):
        assert all(part in cast.player.read(url) for part in ("3d6 → 1d6", "A little less."))
    cast.player.do(builder, cast.player.buttons(builder, "accept_offer")[0])
    assert cast.document == before.replace(before.powers[0].edit(damage="1d6"))
    assert cast.status(doom) == "approved"
    assert Prompt.objects.get(entry=cast.last_entry()).seat == cast.seat(cast.gm)
    assert "Accepted the GM’s offer: Doom" in cast.gm.read(cast.at("log/"))
    assert "Ana accepted the offer" in cast.gm.read(f"{inbox}?edit={cast.sheet.pk}.{doom}")


def test_the_form_opens_filled_in_and_takes_the_comment_along(cast, doom):
    inbox, key = cast.at("inbox/"), f"{cast.sheet.pk}_{doom}"
    opened = cast.gm.submit(cast.gm.get(inbox), "offer.", {f"decide_{key}-comment": "Hm."}, True)
    cast.gm.submit(opened, "make_offer", {f"make_offer_{key}-description": "<b>Glides</b>"})
    assert "Hm." in cast.player.read(inbox)
    assert "&lt;b&gt;Glides" in cast.player.get(inbox).text
    assert fresh(cast.sheet).approvals.decisions[doom].offer.edits == {
        "description": "<b>Glides</b>"
    }


@pytest.mark.parametrize(
    ("fields", "said"),
    [
        ({}, "changes nothing"),
        ({"damage": "3 D6"}, "changes nothing"),
        ({"damage": "lots"}, "is not dice notation"),
        ({"rating": "100"}, "from 0 to 99"),
        ({"name": ""}, "Fill this in"),
    ],
)
def test_a_bad_offer_is_refused_and_its_typing_kept(cast, doom, fields, said):
    url = cast.at(f"inbox/?edit=offer.{cast.sheet.pk}.{doom}")
    page = cast.gm.refused(url, wording(cast, doom), comment="Half a thought", **fields)
    assert said in page and "Half a thought" in page and cast.status(doom) == "pending"


def test_an_offer_cannot_land_on_text_that_the_gm_has_not_read(cast, doom):
    inbox = cast.at("inbox/")
    actions = wording(cast, doom), cast.gm.buttons(inbox, "rating=5")[0]
    cast.player.do(at(cast.sheet), f"power?entry={doom}", description="Wins.")
    for action in actions:
        assert "changed while you were reading" in cast.gm.refused(inbox, action, damage="1d6")
    cast.decide(doom)
    assert "has been approved" in cast.gm.refused(inbox, wording(cast, doom), damage="1d6")
    action = wording(cast, doom)
    cast.player.do(at(cast.sheet), f"remove_entry?entry={doom}")
    assert "has been removed" in cast.gm.refused(inbox, action, damage="1d6")


def test_an_offer_that_is_replaced_withdrawn_or_edited_cannot_be_accepted(cast, doom):
    inbox, first = cast.at("inbox/"), offer(cast, doom, damage="2d6")
    second = offer(cast, doom, damage="1d6")
    assert "another offer" in cast.player.refused(inbox, first)
    cast.decide(doom, "declined")
    assert "withdrawn" in cast.player.refused(inbox, second)
    third = offer(cast, doom, rating="4")
    cast.player.do(at(cast.sheet), f"power?entry={doom}", description="Wins.", comment="Or this?")
    assert "edited since" in cast.player.refused(inbox, third)
    assert not cast.player.buttons(inbox, "accept_offer")
    assert "The GM had offered Rating: 10 → 4" in cast.gm.read(inbox)


def test_an_answer_leaves_the_offer_open_and_before_the_gm(cast, doom):
    inbox, button = cast.at("inbox/"), offer(cast, doom, damage="1d6")
    cast.player.do(inbox, f"answer?sheet={cast.sheet.pk}&entry={doom}", comment="2d6?")
    assert cast.status(doom) == "pending" and "3d6 → 1d6" in cast.gm.read(inbox)
    cast.player.do(inbox, button)
    assert cast.status(doom) == "approved"


def test_only_a_gm_offers_and_only_the_owner_accepts_and_once(cast, doom):
    inbox, button = cast.at("inbox/"), offer(cast, doom, damage="1d6")
    for action in (wording(cast, doom), cast.decision(doom, "offered") + "&rating=9"):
        assert cast.player.attempt(inbox, action, damage="2d6").status_code == 403
    people = (cast.gm, cast.fellow, cast.outsider)
    assert [each.attempt(inbox, button).status_code for each in people] == [403, 403, 404]
    revision, entries = fresh(cast.sheet).revision, cast.campaign.log.count()
    for once in ("a", "a", "b"):
        cast.player.do(inbox, button, once=once)
    assert (fresh(cast.sheet).revision, cast.campaign.log.count()) == (revision + 1, entries + 1)


def test_an_offered_rating_is_given_and_undoing_it_approves_nothing(cast):
    cast.campaign.set_table(cast.campaign.table.edit(rerolls=0, typed="nothing"))
    entry = cast.add_power()
    rolled = cast.document.powers[0].rating
    cast.player.do(cast.at("inbox/"), offer(cast, entry, rating=rolled % 12 + 1))
    sheet = fresh(cast.sheet)
    assert (sheet.provenance.origins[entry].how, sheet.provenance.rerolls(entry)) == ("given", 0)
    assert not any("Flight" in r.text and "table’s rules" in r.text for r in sheet.remarks())
    cast.player.do(at(sheet), cast.player.buttons(at(sheet, "build/powers/"), "undo")[0])
    assert (cast.document.powers[0].rating, cast.status(entry)) == (rolled, "pending")


def test_spells_and_weapons_get_matches_too(cast):
    gear = {"weapons": [{"name": "Laser rifle"}], "spells": [{"name": "Bolt", "damage": "4d6"}]}
    bring(cast, hero(magic=10, **gear))
    inbox = cast.at("inbox/")
    for button in cast.gm.buttons(inbox, "status=offered"):
        cast.gm.do(inbox, button)
    for button in cast.player.buttons(inbox, "accept_offer"):
        cast.player.do(inbox, button)
    assert list(fresh(cast.sheet).statuses.values()) == ["approved", "approved"]


@pytest.mark.parametrize("in_play", [False, True])
def test_an_offer_moves_no_money(crew, in_play):
    entry = bring(crew, spacer(starting_credits=90, weapons=[{"name": "Maul", "damage": "4d6"}]))
    crew.sheet.set(in_play=in_play)
    inbox, before = crew.at("inbox/"), crew.document
    assert "what a weapon costs" in crew.gm.refused(
        f"{inbox}?edit=offer.{crew.sheet.pk}.{entry}", wording(crew, entry), name="Rifle", damage=""
    )
    crew.player.do(inbox, offer(crew, entry, name="Rifle", damage="1d8"))
    assert (crew.status(entry), crew.document.balance) == ("approved", 90)
    crew.player.do(at(crew.sheet), crew.player.buttons(at(crew.sheet, "build/gear/"), "undo")[0])
    assert (crew.status(entry), crew.document) == ("pending", before)


def test_a_skill_can_be_offered_even_as_one_that_needs_no_approval(crew):
    entry = bring(crew, spacer(skills=[{"name": "Stunts", "attribute": "wisdom"}, {"name": "Con"}]))
    inbox = crew.at("inbox/")
    assert "numbers cannot" not in crew.gm.read(inbox)
    assert "already on the sheet" in crew.gm.refused(inbox, wording(crew, entry), name="Con")
    crew.player.do(inbox, offer(crew, entry, name="Pilot", attribute="dexterity"))
    assert crew.document.skills[0].by_the_book and not fresh(crew.sheet).statuses


@pytest.mark.parametrize(
    "edits", [{"id": "other"}, {"rating": 10**30}, {"damage": "lots"}, {"name": ""}, {"rating": 12}]
)
def test_an_offer_from_a_file_is_checked_before_it_is_shown_or_taken(cast, edits):
    entry = bring(cast, hero(powers=[power(damage="3d6")]))
    button, sheet = offer(cast, entry, rating="4"), fresh(cast.sheet)
    petition, comment = sheet.petitions[entry], Comment(author="Morgan", status="offered")
    odd = {"edits": edits, "content": petition.content | {"rating": 4, "wings": [1, 2]}}
    sheet.set_approvals(sheet.approvals.decide(petition, comment, odd))
    for person in (cast.gm, cast.player):
        for url in (cast.at("inbox/"), at(sheet, "build/powers/")):
            assert "does not fit the sheet" in person.read(url)
    assert "does not fit" in cast.player.refused(cast.at("inbox/"), button)
    assert cast.document == sheet.document
