"""The people of these tests, who act through the site as a browser would."""

import html
import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from rules import files
from rules.core.approval import fingerprint
from sheets.models import Campaign, PreparedEncounter, Sheet, User
from tests.examples import billy, spacer
from tests.posting import body
from tests.web.markup import Markup


def text(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def at(row, page=""):
    if isinstance(row, PreparedEncounter):
        return at(row.campaign, f"prep/{row.pk}/{page}")
    return f"/{'sheets' if isinstance(row, Sheet) else 'campaigns'}/{row.pk}/{page}"


def seen(response):
    """The hidden fields with which a page's forms say what they showed."""
    return {
        name: html.unescape(value)
        for name, value in re.findall(
            r'name="(initial-[\w-]+)"(?: value="([^"]*)")?', response.text
        )
    }


def upload(content, name="file"):
    return SimpleUploadedFile(name, content.encode() if isinstance(content, str) else content)


class Person(Client):
    @property
    def user(self):
        return User.objects.get(pk=self.session["_auth_user_id"])

    def read(self, url):
        response = self.get(url)
        assert response.status_code == 200
        return text(response)

    def buttons(self, url, containing):
        """The actions of a page's buttons."""
        actions = (each.attrs["value"] for each in Markup(self.get(url).text).buttons)
        return [action for action in actions if containing in action]

    def attempt(self, url, action, /, **fields):
        return self.post(url, body(action, **fields))

    def tap(self, url, action, /, **fields):
        """As htmx sends it."""
        return self.post(url, body(action, **fields), headers={"HX-Request": "true"})

    def submit(self, page, press="", typed=(), htmx=False):
        """Send a page that was fetched earlier, whole, by the button whose value has `press` in it."""
        markup = Markup(page.text)
        pressed = [each for each in markup.buttons if press and press in each.attrs["value"]][:1]
        assert bool(pressed) == bool(press), press
        form = pressed[0].form if pressed else "screen"
        values = markup.values(form) | dict(typed)
        values |= {each.attrs["name"]: each.attrs["value"] for each in pressed}
        return self.post(markup.urls[form], values, headers={"HX-Request": "true"} if htmx else {})

    def do(self, url, action, /, **fields):
        response = self.attempt(url, action, **fields)
        assert response.status_code in (200, 302), (
            re.findall(r'class="error"[^>]*>([^<]*)', response.text) or response
        )
        return response

    def refused(self, url, action, /, **fields):
        response = self.attempt(url, action, **fields)
        assert response.status_code == 422
        return text(response)

    def create(self, game="basic", what="character", **fields):
        return Sheet.objects.get(
            pk=self.do("/", f"create_sheet?game={game}&what={what}", **fields).url.split("/")[2]
        )

    def own(self, document):
        self.do("/sheets/", "import", uploads=upload(json.dumps(files.export(document))))
        for held in self.user.uploads.all():  # they have one of that name already
            self.do(at(held.sheet, "update/"), f"keep_both?upload={held.pk}")
        return self.user.sheets.latest("created")

    def bring(self, campaign, document):
        sheet = self.own(document)
        self.do(at(campaign), f"bring?sheet={sheet.pk}")
        return fresh(sheet)


class Cast:
    """A GM, a player and a fellow player with a character each, and an outsider."""

    def __init__(self, game):
        self.gm, self.player, self.fellow, self.outsider = Person(), Person(), Person(), Person()
        founded = self.gm.do(
            "/campaigns/", "create_campaign", name="Low Marrow", game=game, gm_name="Morgan"
        )
        self.campaign = Campaign.objects.get(pk=founded.url.split("/")[2])
        self.join(self.player, "Ana")
        self.join(self.fellow, "Bo")
        make = billy if game == "basic" else spacer
        self.sheet = self.player.bring(self.campaign, make(name="Wren"))
        self.other = self.fellow.bring(self.campaign, make(name="Odo"))
        self.outsider.create(game)

    def join(self, person, name):
        person.do(f"/join/{fresh(self.campaign).invitation}/", "join", name=name)

    def at(self, page=""):
        return at(self.campaign, page)

    def seat(self, person):
        return self.campaign.seats.get(user=person.user)

    @property
    def document(self):
        return fresh(self.sheet).document

    @property
    def shelf(self):
        return self.campaign.sheets.gm_list()

    def npc(self, document, visibility="unseen"):
        self.gm.do(self.at(), f"bring_as_npc?sheet={self.gm.own(document).pk}")
        sheet = self.campaign.sheets.latest("created")
        self.gm.do(self.at(), f"reveal?sheet={sheet.pk}&visibility={visibility}")
        return fresh(sheet)

    def party_ship(self, document):
        sheet = self.npc(document)
        self.gm.do(self.at(), f"give_to_party?sheet={sheet.pk}")
        return fresh(sheet)

    def write(self, title, text="", shown=False):
        """A page of the journal. Returns its address."""
        url = self.gm.do(self.at("journal/"), "add_note", title=title).url
        self.gm.do(url, "note", text=text)
        if shown:
            self.gm.do(url, "show_note")
        return url

    def prepare(self, name="The churchyard", **foes):
        """An encounter, with so many of each creature."""
        self.gm.do(self.at("prep/"), "new_encounter", name=name)
        encounter = self.campaign.encounters.latest("id")
        for key, size in foes.items():
            self.gm.do(at(encounter), f"add_foe?encounter={encounter.pk}&creature={key}")
            self.gm.do(at(encounter), f"count_foes?foe={encounter.foes.last().pk}&size={size}")
        return encounter

    def ready_made(self):
        self.gm.do(self.at("prep/"), "generate_ready_made")
        return self.campaign.sheets.ready_made().last()

    def add_power(self, name="Flight", **fields):
        self.player.do(
            at(self.sheet),
            "power",
            **{"name": name, "description": "Flies.", "origin": "A storm."} | fields,
        )
        return self.document.powers[-1].id

    def item(self, entry):
        petition = next(each for each in self.document.petitions() if each.entry.id == entry)
        return f"{self.sheet.pk}.{entry}.{fingerprint(petition)}"

    def decision(self, entry, status):
        sheet, _, seen = self.item(entry).split(".")
        return f"decide?sheet={sheet}&entry={entry}&seen={seen}&status={status}"

    def decide(self, entry, status="approved", comment="Because."):
        self.gm.do(self.at("inbox/"), self.decision(entry, status), comment=comment)

    def end_adventure(self, awards, number=1):
        """The action and its fields, given each rewarded sheet's own."""
        fields = {"TOTAL_FORMS": 2, "INITIAL_FORMS": 2}
        for sheet, award in awards.items():
            fields |= {f"{sheet.pk}-{k}": v for k, v in ({"took_part": "on"} | award).items()}
        return f"end_adventure?number={number}", {
            f"end_adventure-{k}": v for k, v in fields.items()
        }

    def reward(self, awards, number=1):
        action, fields = self.end_adventure(awards, number)
        self.gm.do(self.at("adventures/"), action, **fields)
        return self.last_entry()

    def start_fight(self, *npcs):
        for action in ("enlist_party", *(f"enlist?sheet={npc.pk}" for npc in npcs)):
            self.gm.do(self.at("fight/"), action)
        return self.at("fight/")

    @property
    def play(self):
        return at(self.sheet, "play/")

    @property
    def encounter(self):
        return fresh(self.campaign).encounter

    @property
    def turn(self):
        """As a button of the GM's names it."""
        return f"round={self.encounter.round}&up={self.encounter.up}"

    def advance(self, to="turn"):
        self.gm.do(self.at("fight/"), f"advance?to={to}&{self.turn}")

    def attack(self, attacker, target, what="unarmed", screen=(), **dice):
        """By the GM, from the table."""
        action = f"roll?actor={attacker.pk}&what={what}"
        self.gm.do(self.at("fight/"), action, screen={"target": target.pk, **dict(screen)}, **dice)
        return self.last_entry()

    def hurt(self, sheet, amount=99):
        self.gm.do(self.at("fight/"), f"hit_points?sheet={sheet.pk}", amount=amount)

    def status(self, entry):
        return fresh(self.sheet).statuses[entry]

    def last_entry(self):
        return self.campaign.log.latest("id")
