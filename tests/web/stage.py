"""A table with something for every action to work on, and what a user would type there."""

import json
import re

from rules import files
from tests.bad_input import TEXTS
from tests.cast import Cast, Person, at, fresh, upload
from tests.discord.stand_in import ADDRESS
from tests.examples import billy, picture, power, ship, spacer
from tests.running import FIXTURES

PASSWORD = "marrow bells at dusk"
# What a user would type, by the field's name. Any other takes a number, or dice that are blank.
GOOD = {
    "name": ["Pilot", "Swim", "Climb"],
    "notation": ["2d6+1"],
    "username": ["cy"],
    "password": [PASSWORD],
    "current_password": [PASSWORD],
    "link": ["/recover/abc/"],
    "damage": ["", "", "2"],
    "amount": ["1", "3"],
    "length": ["60", "200"],
    "loot": ["Rope", "Sword"],
    "price": ["", "15"],
    "address": [ADDRESS],
    "found": ["Rope", "Sword ×2"],
    "zoom": ["150"],
    **dict.fromkeys(["strength", "hands", "xp", "adventures", "own_hit_points"], ("5", "12")),
    **dict.fromkeys(
        ["comment", "text", "ruling", "gm_name", "notes", "premise", "title"], ("Some words",)
    ),
}
SHEET_FILE = (FIXTURES / "v1" / "basic-small.json").read_bytes()
FILES = {"picture": picture(), "uploads": SHEET_FILE, "creatures": SHEET_FILE}


def stage(game):
    """Returns who opens which page."""
    cast, guest, asker = Cast(game), Person(), Person()
    gm, player, fight, people = cast.gm, cast.player, cast.at("fight/"), cast.at("people/")
    if game == "basic":
        gun = {"id": "gun", "name": "Long bow", "spent": 1}
        document = billy(
            magic=12, occupation="Detective", weapons=[gun], powers=[power(), power("Gills")]
        )
        others = [cast.npc(billy(), "open")]
    else:
        skills = [{"name": name, "attribute": "wisdom"} for name in ("Cooking", "Lore")]
        document = spacer(
            adventures=6, ranged_points=1, levels=[{"choice": "close"}], skills=skills
        )
        gun = {"name": "Gun"}
        others = [cast.party_ship(ship(200, weapons=[gun], shields=True, absorbed=1, hands=2))]
        others += [cast.npc(ship(commissioned=True))]
    sheet = player.bring(cast.campaign, document.edit(damage=1))
    player.do(at(sheet), "portrait", picture=upload(FILES["picture"]))
    gm.do(at(cast.shelf), "skill", name="Brewing", attribute="charisma")
    cast.sheet = sheet
    cast.decide(next(iter(fresh(sheet).statuses)), "changes")
    cast.start_fight(others[0])
    player.bring(cast.campaign, document)
    gm.do(f"{fight}?target={cast.other.pk}", f"roll?actor={sheet.pk}&what=unarmed", roll="3")
    roll = cast.last_entry()
    for _ in range(2):
        gm.do(at(sheet, "play/"), "hit_points")
    gm.do(fight, f"undo_entry?entry={cast.last_entry().pk}")
    gm.do(fight, "ask", what="Strength")
    gm.do(fight, f"add_condition?sheet={sheet.pk}", name="Bitten")
    gm.do(fight, "say", text="Psst", to=cast.seat(player).pk)
    cast.join(unlucky := Person(), "Di")
    fallen, bystander = (each.bring(cast.campaign, document) for each in (unlucky, player))
    cast.hurt(fallen)
    gm.do(fight, "enlist_new", what="zombie" if game == "basic" else "pirate", count=3)
    *foes, ally = cast.encounter.order[-3:]
    gm.do(cast.at(""), "new_npcs", what="zombie" if game == "basic" else "pirate", count=2)
    gm.do(fight, f"change_sides?sheet={ally}")
    if game == "scifi":
        gm.do(fight, f"lead?sheet={sheet.pk}", roll="1")
        gm.do(fight, f"go_to?sheet={sheet.pk}")
    cast.advance()
    spare = [{"name": "Spacesuit", "counts_as": "spacesuit"}] if game == "scifi" else []
    trader = player.bring(cast.campaign, document.edit(equipment=spare))
    pack = at(trader, "pack/")
    gm.do(pack, f"hand_out?to={trader.pk}", loot="Salt", amount=5, worth=4, money=500)
    gm.do(pack, f"buy_other?sheet={trader.pk}&haggle=1", name="Map", price=20, roll=2)
    salt = f"{trader.pk}-{fresh(trader).document.equipment[-1].id}"
    gm.do(people, f"promote?seat={cast.seat(cast.fellow).pk}")
    gm.do(people, f"make_seat_link?seat={cast.seat(cast.fellow).pk}")
    invitation = f"/join/{cast.campaign.invitation}/"
    asker.do(invitation, f"ask_for_seat?seat={cast.seat(player).pk}")
    player.do("/account/", "sign_up", username="ana", password=PASSWORD)
    player.user.notices.create(kind="removed", campaign="Elsewhere", by="Pat")
    own = gm.own(document)
    gm.do("/sheets/", f"delete_sheet?sheet={gm.own(document).pk}")
    guest.create(game)
    guest.do(f"/recover/{cast.outsider.user.recovery}/", "recover")
    prep = [*stage_prep(cast, game), *stage_away(cast, trader, own)]

    sheets = [at(each) for each in (sheet, own, *others)]
    steps = [
        s for url in sheets for s in re.findall(r'href="([^"]+/build/\w+/)"', gm.get(url).text)
    ]
    table = "?add inbox/ log/ adventures/ adventures/1/ rules/ people/ screen/ print/"
    urls = [
        *dict.fromkeys(steps),
        *(url + page for url in sheets for page in ("play/", "history/", "print/", "duel/")),
        *map(cast.at, table.split()),
        at(sheet, "build/attributes/?edit=strength"),
        at(gm.create(game), "build/skills/"),
        at(own, "?surprise=on"),
        f"{fight}?actor={sheet.pk}&edit={roll.pk}",
        *(f"{fight}?edit={opened}" for opened in ("add", "ask", "order", sheet.pk)),
        f"{fight}?actor={foes[0]}",
        at(cast.other, "play/"),
        at(bystander, "play/"),
        *(f"{pack}?edit={each}" for each in (f"give-{salt}", f"part-{salt}", f"purse-{trader.pk}")),
        cast.at("stash/"),
        *prep,
        *("/", "/sheets/", "/sheets/?folder=trash", "/campaigns/", "/account/"),
    ]
    return [
        *((gm, url) for url in urls),
        *((player, url) for url in (cast.at("inbox/"), fight, "/account/", at(sheet, "play/"))),
        (unlucky, at(fallen, "play/")),
        (unlucky, cast.at()),
        (asker, invitation),
        *(
            (cast.outsider, url)
            for url in (invitation, f"/recover/{gm.user.recovery}/", "/sign-in/")
        ),
        (guest, "/account/guests/"),
    ]


def stage_prep(cast, game):
    """Returns the GM's pages."""
    gm, creature = cast.gm, "zombie" if game == "basic" else "pirate"
    encounter, _ = cast.prepare(**{creature: 2}), cast.prepare("Later", **{creature: 1})
    encounter.set(loot="Rope", money=5)
    foe = at(encounter, f"foes/{encounter.foes.get().pk}/")
    notes = cast.write("Plot"), cast.write("Map", shown=True)
    gm.do(notes[1], "note_picture", picture=upload(FILES["picture"]))
    gm.do(f"/bestiary/{game}/{creature}/", "save_creature", name="Mine")
    offered, asked = (cast.item(entry).split(".") for entry in fresh(cast.sheet).statuses)
    offer = "make_offer?sheet={}&entry={}&seen={}".format(*asked)
    gm.do(cast.at("inbox/"), offer, name="Floating")
    return [
        *(cast.at("journal/"), *notes),
        *(cast.at("prep/"), cast.at(f"prep/?edit={cast.ready_made().pk}"), "/one-shot/"),
        *(at(encounter), foe, f"{foe}numbers/"),
        *(f"/bestiary/{game}/{each}" for each in ("", "character/", f"{creature}/")),
        cast.at("inbox/?edit=offer.{}.{}".format(*offered)),
    ]


def stage_away(cast, trader, own):
    """Returns the GM's pages."""
    FILES["file"] = json.dumps(files.export(own.document.edit(description="Newer."))).encode()
    cast.gm.do(at(own, "update/"), "compare_file", file=upload(FILES["file"]))
    cast.player.do(at(trader, "paper/"), "back_from_paper", money=9000)
    cast.gm.do(cast.at("room/"), "new_room_link")
    cast.gm.do(cast.at("discord/"), "connect_discord", address=ADDRESS)
    cast.campaign.webhook.set(trouble="refused")
    pages = (at(own, "update/"), at(trader, "update/"), at(trader, "paper/"))
    return [*pages, cast.at("room/"), cast.at("discord/")]


def fill(random, markup, group, mischief):
    values = {}
    for control in markup.fields(group):
        name, kind = control.attrs["name"], control.attrs.get("type")
        short = name.rpartition("-")[2]
        if kind == "file":
            values[name] = upload(random.choice(TEXTS) if mischief() else FILES[short])
        elif mischief():
            values[name] = random.choice(TEXTS)
        elif kind == "checkbox":
            values[name] = (
                ""
                if "checked" in control.attrs and random.random() < 0.3
                else control.attrs.get("value", "on")
            )
        elif (name, kind) == ("sign_in-username", "text"):
            values[name] = "ana"
        elif choices := markup.options.get(name) or GOOD.get(short):
            values[name] = random.choice(choices)
    return values
