import io
import json
import re
import zipfile

import pytest
from PIL import Image
from pypdf import PdfWriter

from rules import files
from sheets.hosting import housekeeping
from sheets.models import Campaign, Sheet
from tests.bad_input import places
from tests.cast import Person, at, fresh, text, upload
from tests.examples import billy, power, zombie
from tests.running import FIXTURES


def photo():
    """Stored on its side, as phones do, with a location."""
    image, exif, buffer = Image.new("RGB", (3000, 2000), "navy"), Image.Exif(), io.BytesIO()
    image.paste("red", (0, 0, 1500, 2000))
    exif.update({0x0112: 6, 0x010E: "12 Secret Street"})
    image.save(buffer, "JPEG", exif=exif, comment="12 Secret Street")
    return buffer.getvalue()


def test_a_portrait_is_upright_small_stripped_and_travels_with_its_sheet(me):
    sheet = me.create()
    me.do(at(sheet), "portrait", picture=upload(photo()))
    jpeg = fresh(sheet).portrait()
    image = Image.open(io.BytesIO(jpeg))
    assert image.size == (392, 588) and image.getpixel((160, 20))[0] > 200 and b"Secret" not in jpeg
    me.do("/sheets/", "import", uploads=upload(me.get(at(sheet, "sheet.pdf")).content))
    assert Sheet.objects.latest("created").portrait() == jpeg
    assert "not a readable" in me.refused(at(sheet), "portrait", picture=upload("<svg/>"))


def test_each_of_many_files_gets_its_own_result(me):
    stranger, buffer = PdfWriter(), io.BytesIO()
    stranger.add_blank_page(100, 100)
    stranger.write(buffer)
    good = json.dumps(files.export(billy()))
    uploads = [
        upload(good.encode("utf-16"), "a.json"),
        upload(good.replace("race", "rase"), "b.json"),
        upload(buffer.getvalue(), "c.pdf"),
        upload("", "d.json"),
    ]
    page = text(me.do("/sheets/", "import", uploads=uploads))
    assert Sheet.objects.count() == 1
    assert all(
        part in page
        for part in (
            "Imported a.json",
            "Did you mean “race”",
            "no Rollwright sheet inside",
            "d.json Not valid JSON",
        )
    )


def test_a_campaign_moves_whole_with_seats_to_hand_out(cast, me):
    entry, foe = cast.add_power(), cast.npc(zombie(), "name")
    cast.decide(entry, comment="Enjoy")
    cast.player.do(at(cast.sheet), "portrait", picture=upload(photo()))
    cast.gm.do(at(cast.shelf), "weapon", name="Harpoon", damage="2d6")
    cast.gm.do(cast.at("rules/"), "table_rules", free_hit="attack", rerolls="2")
    cast.write("Notes", "The plot")
    cast.start_fight(foe)
    cast.player.do(
        cast.at("fight/"),
        f"roll?actor={cast.sheet.pk}&what=unarmed",
        roll="2",
        screen={"target": foe.pk},
    )
    me.do("/sheets/", "import", uploads=upload(cast.gm.get(cast.at("campaign.json")).content))

    def contents(campaign):
        sheets = campaign.sheets.order_by("created")
        log = campaign.log.order_by("id")[: cast.campaign.log.count()]
        return (
            (campaign.table, campaign.journal.get().text, len(campaign.encounter.fighters)),
            [
                (s.document, s.role, s.visibility, s.approvals, s.portrait(), str(s.seat))
                for s in sheets
            ],
            [
                (str(entry), entry.secret, entry.created, entry.result.shown(to_gm=False))
                for entry in log
            ],
        )

    copy = Campaign.objects.exclude(pk=cast.campaign.pk).get()
    assert contents(copy) == contents(fresh(cast.campaign))
    me.do(at(copy, "log/"), f"undo_entry?entry={copy.log.get(category='attack').pk}")
    assert copy.sheets.get(role="npc").document.damage == 0 < fresh(foe).document.damage
    ana = Person()
    ana.do(f"/join/{copy.seats.get(name='Ana').invitation}/", "join")
    assert ana.user.sheets.get().statuses == {entry: "approved"}


def test_a_campaign_with_one_bad_sheet_is_not_half_imported(cast, me):
    exported = cast.gm.get(cast.at("campaign.json")).json()
    exported["sheets"][2]["sheet"]["xp"] = -1
    page = text(me.do("/sheets/", "import", uploads=upload(json.dumps(exported))))
    assert "sheets[3]: xp: must be at least 0" in page and not me.user.seats.exists()
    sheets = Sheet.objects.count()
    housekeeping.clear()
    assert Campaign.objects.get() == cast.campaign and Sheet.objects.count() == sheets - 2


def test_all_that_is_mine_downloads_and_imports_again(cast, me):
    cast.gm.own(billy(name="../../Evil"))
    everything = cast.gm.get("/account/everything.zip").getvalue()
    assert [name.split(".")[0] for name in zipfile.ZipFile(io.BytesIO(everything)).namelist()] == [
        "sheets/evil",
        "campaigns/low-marrow",
    ]
    assert "Imported 2 of 2" in text(me.do("/sheets/", "import", uploads=upload(everything)))


def test_a_frozen_version_1_campaign_opens(me):
    me.do("/sheets/", "import", uploads=upload((FIXTURES / "v1" / "campaign.json").read_bytes()))
    campaign = Campaign.objects.get()
    assert (
        campaign.sheets.count(),
        campaign.seats.count(),
        sum(sheet.with_the_gm for sheet in campaign.sheets.all()),
    ) == (8, 4, 2)
    assert "Midnight" in me.read(at(campaign, "log/"))


def test_the_paper_choice_is_remembered(me):
    sheet = me.create()
    me.get(at(sheet, "sheet.html?paper=letter"))
    assert 'class="basic letter' in me.get(at(sheet, "sheet.html")).text


def test_no_text_in_a_campaign_file_is_without_a_limit(cast, me):
    cast.decide(cast.add_power())
    cast.gm.do(cast.at("fight/"), "enlist_party")
    cast.player.do(
        cast.at("fight/"),
        f"roll?actor={cast.sheet.pk}&what=unarmed",
        roll="2",
        screen={"target": cast.other.pk},
    )
    data = json.loads(cast.gm.get(cast.at("campaign.json")).text)
    data["log"][-1]["happening"]["result"]["fired"] = ["gun"]
    for record in data["sheets"]:
        del record["sheet"]["derived"]  # which is not read
    long, tried = "x" * 20_001, set()
    for holder, key in list(places(data)):
        if isinstance(usual := holder[key], str) and (key, usual) not in tried:
            tried.add((key, usual))
            holder[key] = long
            assert is_refused(me, data), key
            holder[key] = usual
    assert {"name", "sheet", "tally", "target", "description"} <= {key for key, _ in tried}
    assert not is_refused(me, data)

    data = json.loads((FIXTURES / "v1" / "campaign.json").read_text())
    account = data["log"][-1]["account"]
    account["steps"][0]["label"] = "x" * 5_000_000
    said = text(me.do("/sheets/", "import", uploads=upload(json.dumps(data))))
    assert "account.steps[1].label: must be at most 2,000 characters" in said
    for flood in ({"steps": [{"label": "x"}] * 1001}, {"effects": {long: {}}}):
        data["log"][-1]["account"] = flood
        assert "at most" in text(me.do("/sheets/", "import", uploads=upload(json.dumps(data))))


def is_refused(person, data):
    return "Imported 0 of 1" in text(
        person.do("/sheets/", "import", uploads=upload(json.dumps(data)))
    )


def test_a_power_whose_id_is_an_attribute_rolls_its_own_rating(me):
    data = files.export(billy()) | {"powers": [power(id="strength", rating=3)]}
    me.do("/sheets/", "import", uploads=upload(json.dumps(data)))
    url = at(me.user.sheets.get(), "play/")
    (key,) = re.findall(r"strength_\d", me.buttons(url, "what=strength_")[0])
    me.do(url, f"roll?what={key}", roll="7")
    assert "Flight: Failure · 7 is over 3" in me.read(url)


def test_such_an_entry_stays_approved_in_a_campaign_file(cast, me):
    entry = cast.add_power()
    cast.decide(entry)
    exported = cast.gm.get(cast.at("campaign.json")).text.replace(entry, "strength")
    me.do("/sheets/", "import", uploads=upload(exported))
    assert "Flight" in me.read(at(me.user.seats.get().campaign, "inbox/")).partition("Approved")[2]


@pytest.mark.parametrize("game", ["basic", "scifi"])
def test_a_campaign_file_from_release_1_reads_as_it_did_and_exports_again(me, game):
    played = FIXTURES / "v1-played"
    was = json.loads((played / "as-it-was.json").read_text())[game]
    content = (played / f"{game}-campaign.json").read_bytes()
    for _ in range(2):
        me.do("/sheets/", "import", uploads=upload(content))
        campaign = me.user.seats.latest("id").campaign
        assert me.get(at(campaign, "adventures/1.md")).text.startswith(was["recaps"]["gm"])
        sheet = next(each for each in campaign.sheets.all() if each.statuses)
        statuses = {sheet.document.find(k)[1].name: status for k, status in sheet.statuses.items()}
        assert statuses == was["statuses"]
        content = me.get(at(campaign, "campaign.json")).content
    foe = campaign.sheets.get(role="npc")
    me.do(at(campaign, "log/"), f"undo_entry?entry={campaign.log.get(category='attack').pk}")
    assert foe.trackers and not fresh(foe).trackers


@pytest.mark.parametrize("game", ["basic", "scifi"])
def test_a_frozen_campaign_file_of_version_2_imports_whole(me, game):
    content = (FIXTURES / "v3" / f"{game}-campaign.json").read_bytes()
    me.do("/sheets/", "import", uploads=upload(content))
    campaign, frozen = me.user.seats.get().campaign, json.loads(content)
    assert campaign.log.count() == len(frozen["log"]) + 1  # which says that it was imported
    assert campaign.sheets.count() == len(frozen["sheets"])
    assert "approved" in {
        status for each in campaign.sheets.all() for status in each.statuses.values()
    }
    sheet = campaign.sheets.get(build_data__name="Zoë")
    me.do(
        at(campaign, "log/"), f"redo_entry?entry={campaign.log.filter(undone=True).latest('id').pk}"
    )
    assert fresh(sheet).document.damage == sheet.document.damage + 2


def test_a_weapon_from_the_gms_list_travels_whole_in_a_sheets_file(cast, me):
    cast.gm.do(at(cast.shelf), "weapon", name="Harpoon", damage="2d6+2")
    (entry,) = cast.shelf.document.entries
    cast.player.do(at(cast.sheet), f"take_entry?entry={entry}")
    exported = cast.player.get(at(cast.sheet, "sheet.json")).content
    attacks = cast.document.attacks()
    cast.shelf.delete()
    me.do("/sheets/", "import", uploads=upload(exported))
    assert me.user.sheets.get().document.attacks() == attacks
    assert "Harpoon" in [attack.name for attack in attacks]


def test_markdown_says_that_a_sheet_is_over_a_limit(me):
    sheet = me.own(billy(magic=3, spells=[{"name": "Light"}]))
    assert "**Note:**" in me.get(at(sheet, "sheet.md")).text
