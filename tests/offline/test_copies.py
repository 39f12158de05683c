"""What the server tells a browser to keep. The keeping itself is in tests/browser."""

from sheets.offline import copies
from tests.cast import Person, at
from tests.examples import billy


def index(person):
    return person.get("/offline/index.json").json()


def test_it_lists_their_own_sheets_and_the_rules_and_each_page_opens(cast):
    archived = cast.player.own(billy(name="Retired"))
    cast.player.do("/sheets/", f"archive_sheet?sheet={archived.pk}")
    pages = index(cast.player)["pages"]
    assert pages.pop("/room/") == ""
    assert pages.keys() == {"/", at(cast.sheet), "/rules/basic/", "/rules/scifi/"}
    shown = {start: cast.player.read(url) for start, url in pages.items()}
    assert all("This is a copy from" in page for page in shown.values())
    assert "Wren" in shown["/"] and "Odo" not in shown["/"]
    assert "Our ruling." in shown["/rules/scifi/"] and "Fencing" in shown[at(cast.sheet)]


def test_a_copys_address_changes_with_whatever_it_shows_and_with_nothing_else(cast):
    def address():
        return index(cast.player)["pages"][at(cast.sheet)]

    seen = [address()]
    cast.player.do(cast.play, "roll?what=strength")
    cast.hurt(cast.other, 1)
    assert address() == seen[0]
    for change in (
        lambda: cast.hurt(cast.sheet, 1),
        cast.add_power,
        lambda: cast.decide(cast.document.powers[0].id),
        lambda: cast.gm.do(cast.at("rules/"), "table_rules", rerolls="1"),
        lambda: cast.player.do(cast.at("people/"), "rename", name="Anastasia"),
    ):
        change()
        assert address() not in seen
        seen.append(address())


def test_only_the_latest_sheets_are_kept(me, monkeypatch):
    monkeypatch.setattr(copies, "MOST_KEPT", 2)
    oldest, *latest = (me.own(billy(name=name)) for name in "ABC")
    assert (
        index(me)["pages"].keys() >= set(map(at, latest)) and at(oldest) not in index(me)["pages"]
    )


def test_each_user_has_a_cache_of_their_own_and_a_visitor_has_none(cast):
    names = [index(each)["cache"] for each in (cast.player, cast.fellow, Person())]
    assert len(set(names)) == 3 and names[2] == ""
    assert f'data-cache="{names[0]}"' in cast.player.get("/").text
