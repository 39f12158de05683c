"""The people of these tests, who act through the site as a browser would."""

import html
import json
import re

from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from rules import files
from rules.approval import fingerprint
from sheets.models import Campaign, Role, Sheet, User
from tests.examples import billy, spacer


def text(response):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", response.text)).split())


def fresh(row):
    return type(row).objects.get(pk=row.pk)


def at(row, page=""):
    return f"/{'sheets' if isinstance(row, Sheet) else 'campaigns'}/{row.pk}/{page}"


def seen(response):
    """The hidden fields with which a page's forms say what they showed."""
    return dict(re.findall(r'name="(seen-\w+)" value="(\w+)"', response.text))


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

    def attempt(self, url, action, /, **fields):
        return self.post(url, {"do": action} | fields)

    def do(self, url, action, /, **fields):
        response = self.attempt(url, action, **fields)
        assert response.status_code in (200, 302), (
            re.findall(r'(?:class="error"|id="refused")[^>]*>\s*(?:<p>)?([^<]*)', response.text)
            or response
        )
        return response

    def refused(self, url, action, /, **fields):
        response = self.attempt(url, action, **fields)
        assert response.status_code == 422
        return text(response)

    def create(self, game="basic", what="character", **fields):
        return Sheet.objects.get(
            pk=self.do("/", f"Create {game}", what=what, **fields).url.split("/")[2]
        )

    def own(self, document):
        self.do("/sheets/", "Import", uploads=upload(json.dumps(files.export(document))))
        return self.user.sheets.latest("created")

    def bring(self, campaign, document):
        sheet = self.own(document)
        self.do(at(campaign), f"Bring {sheet.pk}")
        return fresh(sheet)


class Cast:
    """A GM, a player and a fellow player with a character each, and an outsider."""

    def __init__(self, game):
        self.gm, self.player, self.fellow, self.outsider = Person(), Person(), Person(), Person()
        founded = self.gm.do("/campaigns/", "Found", name="Low Marrow", game=game, gm_name="Morgan")
        self.campaign = Campaign.objects.get(pk=founded.url.split("/")[2])
        self.join(self.player, "Ana")
        self.join(self.fellow, "Bo")
        make = billy if game == "basic" else spacer
        self.sheet = self.player.bring(self.campaign, make(name="Wren"))
        self.other = self.fellow.bring(self.campaign, make(name="Odo"))
        self.outsider.create(game)

    def join(self, person, name):
        person.do(f"/join/{fresh(self.campaign).invitation}/", "Join", name=name)

    def at(self, page=""):
        return at(self.campaign, page)

    def seat(self, person):
        return self.campaign.seats.get(user=person.user)

    @property
    def document(self):
        return fresh(self.sheet).document

    @property
    def shelf(self):
        return self.campaign.sheets.get(role=Role.SHELF)

    def npc(self, document, visibility="unseen"):
        self.gm.do(self.at(), f"Bring {self.gm.own(document).pk}.npc")
        sheet = self.campaign.sheets.latest("created")
        self.gm.do(self.at(), f"Reveal {sheet.pk}.{visibility}")
        return fresh(sheet)

    def party_ship(self, document):
        sheet = self.npc(document)
        self.gm.do(self.at(), f"GiveToParty {sheet.pk}")
        return fresh(sheet)

    def add_power(self, name="Flight", **fields):
        self.player.do(
            at(self.sheet),
            "PowerForm",
            **{"name": name, "description": "Flies.", "origin": "A storm."} | fields,
        )
        return self.document.powers[-1].id

    def item(self, entry):
        petition = next(each for each in self.document.petitions() if each.entry.id == entry)
        return f"{self.sheet.pk}.{entry}.{fingerprint(petition)}"

    def decide(self, entry, status="approved", comment="Because."):
        self.gm.do(
            self.at("inbox/"), "Decide", item=self.item(entry), status=status, comment=comment
        )

    def status(self, entry):
        return fresh(self.sheet).statuses[entry]

    def last_entry(self):
        return self.campaign.log.latest("id")
