"""Short ways to trade through the real pages, and to see the result."""

from sheets.models import Sheet
from tests.cast import at, fresh


def held(row):
    """A sheet's document, or a campaign's stash."""
    return fresh(row).document if isinstance(row, Sheet) else fresh(row).stash


def has(row):
    return sorted(str(thing.lot) for thing in held(row).things())


def money(row):
    return held(row).balance


def key(row):
    return row.pk if isinstance(row, Sheet) else "party"


def page(row):
    return at(row, "pack/" if isinstance(row, Sheet) else "stash/")


def on(row, name):
    """The arguments that name a holder's thing."""
    thing = next(each for each in held(row).things() if each.name == name)
    return f"sheet={key(row)}&entry={thing.id}"


def ware(sheet, name):
    return f"sheet={sheet.pk}&entry={fresh(sheet).shop.listed(name).key}"


def deal(sheet):
    found = fresh(sheet).deals.deals[-1]
    return f"sheet={sheet.pk}&entry={found.id}"


def hand_out(cast, to, **fields):
    cast.gm.do(cast.at("stash/"), f"hand_out?to={key(to)}", **fields)
    return cast.last_entry()


def give(person, source, name, to, **fields):
    return person.do(page(source), f"give?{on(source, name)}&to={key(to)}", **fields)


def turn(person, cast, entry, way="undo"):
    return person.attempt(cast.at("stash/"), f"{way}_entry?entry={entry.pk}")
