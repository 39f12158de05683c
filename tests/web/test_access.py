"""Every address, method and action, tried as everyone."""

import re

import pytest
from django.db import connection, reset_queries, transaction
from django.test.utils import CaptureQueriesContext
from django.urls import reverse

from tests.cast import Cast, Person, at, fresh, upload
from tests.examples import picture, ship, spacer
from tests.printing.stand_ins import finished_ticket
from tests.web.offered import PATTERNS, actions_at, plainest

GM, OWNER = {"gm"}, {"owner"}
EDITORS = GM | OWNER
TABLE = EDITORS | {"fellow"}
USERS = TABLE | {"removed", "outsider"}
ANYONE = USERS | {"anonymous"}

# The name of each address: what it is about, who may open it, and its other arguments.
ADDRESSES = {
    "home": (None, ANYONE),
    "sheets": (None, ANYONE),
    "campaigns": (None, ANYONE),
    "account": (None, ANYONE),
    "sign-in": (None, ANYONE),
    "guests": (None, ANYONE),
    "everything": (None, USERS),
    "schema": (None, ANYONE),
    "manifest": (None, ANYONE),
    "robots": (None, ANYONE),
    "health": (None, ANYONE),
    "art": ("drawing", ANYONE),
    "new": ("look", ANYONE),
    "rules": ("game", ANYONE),
    "bestiary": ("game", ANYONE),
    "bestiary-file": ("game", ANYONE, "pdf"),
    "creature": ("game", ANYONE, "character"),
    "one-shot": (None, ANYONE),
    "take": ("code", ANYONE),
    "game-file": ("game", ANYONE, "character", "pdf"),
    "join": ("invitation", ANYONE),
    "recover": ("recovery", ANYONE),
    "sheet": ("sheet", TABLE),
    "build": ("sheet", EDITORS, "skills"),
    "edit-entry": ("sheet", EDITORS, "fencing"),
    "history": ("sheet", EDITORS),
    "play": ("sheet", EDITORS),
    "pack": ("sheet", EDITORS),
    "duel": ("sheet", TABLE),
    "print": ("sheet", TABLE),
    "sheet-file": ("sheet", TABLE, "pdf"),
    "portrait": ("sheet", TABLE),
    "pocket-file": ("sheet", TABLE),
    "paper": ("sheet", TABLE),
    "update": ("sheet", EDITORS),
    "offline": (None, ANYONE),
    "offline-worker": (None, ANYONE),
    "offline-index": (None, ANYONE),
    "offline-rules": ("game", ANYONE),
    "offline-sheet": ("sheet", TABLE),
    "room": ("room", ANYONE),
    "room-portrait": ("room", ANYONE, "sheet"),
    "room-handout": ("room", ANYONE),
    "room-link": ("campaign", GM),
    "discord": ("campaign", GM),
    "live": ("game", ANYONE),  # any word will do for a ticket
    "party": ("campaign", TABLE),
    "inbox": ("campaign", TABLE),
    "fight": ("campaign", TABLE),
    "stash": ("campaign", TABLE),
    "log": ("campaign", TABLE),
    "adventures": ("campaign", TABLE),
    "recap": ("campaign", TABLE, 1),
    "recap-file": ("campaign", TABLE, 1),
    "table-rules": ("campaign", TABLE),
    "people": ("campaign", TABLE),
    "table-print": ("campaign", TABLE),
    "table-file": ("campaign", TABLE, "pdf"),
    "pdf-progress": ("ticket", GM),
    "journal": ("campaign", TABLE),
    "note": ("campaign", TABLE, "note"),
    "note-picture": ("campaign", TABLE, "note"),
    "prep": ("campaign", GM),
    "encounter": ("campaign", GM, "encounter"),
    "forecast": ("campaign", GM, "encounter"),
    "foe": ("campaign", GM, "encounter", "foe"),
    "numbers": ("campaign", GM, "encounter", "foe"),
    "live-forecast": ("campaign", GM),
    "entry-forecast": ("campaign", GM, "sheet", "fencing"),
    "screen": ("campaign", GM),
    "campaign-file": ("campaign", GM),
}

# Who may try an action. Any other is for a sheet's editors, a campaign's GM, or a signed-in user.
WIDER = {
    "sheet": {"share": OWNER, "replace": OWNER, "answer": TABLE, "accept_offer": TABLE}
    | dict.fromkeys(["own_hit_points", "overrule", "in_secret", "hand_out", "name_price"], GM)
    | {"grant_claim": GM},
    "campaign": dict.fromkeys(
        [
            "new_character",
            "bring",
            "give_to_party",
            "withdraw",
            "answer",
            "accept_offer",
            "take_ready_made",
            "rename",
            "leave",
            "free_roll",
            "say",
            "undo_entry",
            "redo_entry",
            "go_to",
            "lead",
            "direct",
            "reload",
            "hit_points",
            "roll",
            "give",
            "part_with",
            "pay",
            "take_deal",
            "leave_deal",
            "drop_claim",
        ],
        TABLE,
    ),
    "other": dict.fromkeys(
        [
            "create_sheet",
            "import",
            "import_creatures",
            "save_creature",
            "make_one_shot",
            "create_campaign",
            "sign_up",
            "sign_in",
            "open_link",
            "recover",
            "join",
            "ask_for_seat",
            "return_to_guest",
            "forget_guest",
        ],
        ANYONE,
    ),
}
# Offered on every page. All but the first need a page that belongs to the table.
EVERYWHERE = {"dismiss_notices": USERS, "grant_seat": GM} | dict.fromkeys(
    ["refuse_seat", "roll_prompt", "dismiss_prompts"], TABLE
)
AT_THE_TABLE = ("sheet", "campaign", "invitation", "code")
USUAL = {"sheet": EDITORS, "campaign": GM, "other": USERS}
REDIRECTS = {"join": TABLE, "take": GM, "edit-entry": EDITORS, "paper": {"fellow"}}


def attempt(person, method, url, data=None):
    """The status, and whether anything was written. Whatever was is then put back."""
    browser = Person()
    reset_queries()
    browser.cookies.load(person.cookies.output(header="", sep=";", attrs=[]))
    with transaction.atomic(), CaptureQueriesContext(connection) as queries:
        status = getattr(browser, method)(url, data).status_code
        changed = not all(query["sql"].startswith("SELECT") for query in queries)
        transaction.set_rollback(True)
    return status, changed


def test_every_address_has_an_entry():
    assert {pattern.name for pattern in PATTERNS} == set(ADDRESSES)


@pytest.mark.parametrize("game", ["basic", "scifi"])
def test_every_address_method_and_action_as_everyone(game, renders, clean, settings):
    settings.RATE_FACTOR = 1000
    cast, removed = Cast(game), Person()
    cast.join(removed, "Cy")
    cast.gm.do(cast.at("people/"), f"remove_seat?seat={cast.seat(removed).pk}")
    cast.sheet.set(picture=cast.sheet.keep_portrait(picture("JPEG")))
    people = {
        "gm": cast.gm,
        "owner": cast.player,
        "fellow": cast.fellow,
        "removed": removed,
        "outsider": cast.outsider,
        "anonymous": Person(),
    }
    cast.gm.do(note := cast.write("A map", shown=True), "note_picture", picture=upload(picture()))
    encounter = cast.prepare(**{"zombie" if game == "basic" else "pirate": 1})
    rows = {"note": note.split("/")[-2], "encounter": encounter.pk, "foe": encounter.foes.get().pk}
    rows["sheet"] = cast.sheet.pk
    cast.gm.do(cast.at("room/"), "new_room_link")
    keys = {
        "room": fresh(cast.campaign).room,
        "code": cast.ready_made().code,
        "game": game,
        "look": cast.campaign.look,
        "drawing": "wolf-head",
        "invitation": fresh(cast.campaign).invitation,
        "recovery": cast.outsider.user.recovery,
        "sheet": cast.sheet.pk,
        "campaign": cast.campaign.pk,
        "ticket": finished_ticket(cast.gm, cast.at("table.pdf")),
    }

    for pattern in PATTERNS:
        about, readers, *more = ADDRESSES[pattern.name]
        url = reverse(pattern.name, args=[keys[about], *map(rows.get, more, more)] if about else [])
        kind = about if about in USUAL else "other"
        actions = actions_at(url, cast.gm)
        for role, person in people.items():
            for method in ("get", "head"):
                status = attempt(person, method, url)[0]
                opened = 302 if role in REDIRECTS.get(pattern.name, ()) else 200
                assert status == opened if role in readers else status in (403, 404), (url, role)
            for method in ("put", "patch", "delete", "options"):
                assert attempt(person, method, url) == (405, False), (url, role, method)
            status, changed = attempt(person, "post", url, {"do": "Unknown"})
            assert status in (400, 403, 404, 405) and not changed, (url, role)
            for name, action in actions.items():
                status, changed = attempt(person, "post", url, {"do": plainest(action)})
                needs_only_a_seat = name in (*EVERYWHERE, "accept_offer")
                if needs_only_a_seat and (pattern.name, role) == ("build", "fellow"):
                    continue  # they can open the sheet, though it has no step for them
                allowed = readers & (WIDER[kind] | EVERYWHERE).get(name, USUAL[kind])
                if name in list(EVERYWHERE)[1:] and about not in AT_THE_TABLE:
                    allowed = set()
                if role not in allowed:
                    assert status in (403, 404) and not changed, (url, role, name)
                else:
                    assert status in (200, 302, 422), (url, role, name)


def test_a_sheet_outside_a_campaign_is_its_owners_alone(cast):
    sheet = cast.player.create()
    assert [
        each.get(at(sheet)).status_code for each in (cast.player, cast.gm, cast.fellow, Person())
    ] == [200, 404, 404, 404]


def test_players_cannot_act_on_each_others_sheets_through_the_campaign(cast):
    entry = cast.add_power()
    cast.gm.do(cast.at("fight/"), "enlist_party")
    for page, action in (
        ("", f"withdraw?sheet={cast.sheet.pk}"),
        ("", f"give_to_party?sheet={cast.sheet.pk}"),
        ("inbox/", f"answer?sheet={cast.sheet.pk}&entry={entry}"),
        ("fight/", f"roll?actor={cast.sheet.pk}&what=unarmed"),
        ("fight/", f"reload?actor={cast.sheet.pk}&attack=unarmed"),
        ("fight/", f"hit_points?sheet={cast.sheet.pk}"),
    ):
        assert cast.fellow.attempt(cast.at(page), action, comment="x").status_code == 403
    ticked = {"picked": [cast.other.pk, cast.sheet.pk]}
    assert cast.fellow.attempt(cast.at("fight/"), "hit_points", screen=ticked).status_code == 403
    assert fresh(cast.other).document.damage == 0


def test_a_player_cannot_move_another_or_lead_in_their_name(crew):
    vessel = crew.party_ship(ship())
    fight = crew.start_fight()
    for action in (
        f"go_to?vessel={vessel.pk}&station=pilot&",
        "lead?",
        f"direct?ally={vessel.pk}&",
    ):
        assert crew.fellow.attempt(fight, f"{action}sheet={crew.sheet.pk}").status_code == 403


def test_a_gm_cannot_delete_a_players_character(cast):
    assert "no longer among yours" in cast.gm.refused(
        "/sheets/", f"delete_sheet?sheet={cast.sheet.pk}"
    )


def test_players_crew_and_load_a_party_ship_and_nothing_more(crew):
    url = at(crew.party_ship(ship(notes="Cursed", weapons=[{"id": "g", "name": "Gun"}])))
    crew.player.do(url, "cargo", name="Ore", tons=5)
    crew.player.do(url, "station", name="Wren", post="pilot")
    for action, fields in (
        ("hull", {"length": 60}),
        ("remove_entry?entry=g", {}),
        ("commission", {}),
    ):
        assert "only the GM" in crew.player.refused(url, action, **fields)
    assert crew.player.attempt(url, "details", notes="").status_code == 403
    assert "Ore" in crew.fellow.read(url) and "Cursed" not in crew.fellow.read(url)
    assert "Cursed" in crew.gm.read(url)


def test_an_npc_is_unseen_named_or_open(crew):
    shown = {}
    for visibility in ("unseen", "name", "open"):
        npc = crew.npc(spacer(f"The {visibility} one", own_hit_points=777), visibility)
        party = crew.player.read(crew.at())
        shown[visibility] = (
            str(npc) in party,
            "777" in party,
            crew.player.get(at(npc)).status_code,
        )
    assert shown == {
        "unseen": (False, False, 404),
        "name": (True, False, 404),
        "open": (True, True, 200),
    }


def test_a_share_link_reads_as_a_fellow_player_until_revoked(cast, me):
    cast.player.do(at(cast.sheet), "details", notes="My secret")
    cast.add_power("Unapproved")
    assert cast.sheet.share is None
    cast.player.do(at(cast.sheet, "print/"), "share?on=on")
    link = f"/sheets/{fresh(cast.sheet).share}/"
    for page in ("", "sheet.json", "sheet.md", "sheet.html", "duel/"):
        content = me.get(link + page).text
        # Whole words, as a random token can spell a short name.
        assert "Wren" in content
        assert not re.findall(r"\b(?:My secret|Unapproved|Low Marrow|Odo)\b", content)
    assert (
        me.attempt(link, "details", name="Mine").status_code
        == me.get(link + "play/").status_code
        == 403
    )
    cast.player.do(at(cast.sheet, "print/"), "share?on=off")
    assert me.get(link).status_code == 404
