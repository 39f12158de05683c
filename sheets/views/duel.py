from functools import cache
from random import Random
from typing import Any, NamedTuple

from django.http import HttpRequest

from rules import appraisal
from rules.combat import Attack
from rules.dice import Roller
from rules.document import Document
from rules.duel import Duellist, Forecast
from rules.game import Game
from rules.games import GAMES
from rules.refusal import Refusal
from sheets import access
from sheets.access import Desk
from sheets.models import Role
from sheets.services import throttle
from sheets.views.page import Context, page


class Bout(NamedTuple):
    title: str
    sides: tuple[Duellist, Duellist]
    forecast: Forecast | None
    problem: str = ""


def opponents(desk: Desk) -> dict[str, Document]:
    """Whom they may read at the table, their own sheets, and the game's stock opponents."""
    sheet, game = desk.sheet, desk.sheet.game
    company = sorted(desk.company.values(), key=lambda each: each.sheet.role != Role.NPC)
    found = {
        each.key: each.sheet.playable for each in company if each.can_read and each is not desk
    }
    if desk.user:
        own = (
            desk.user.sheets.filter(slug=sheet.slug, folder="")
            .exclude(pk=sheet.pk)
            .order_by("-updated")
        )
        found |= {each.pk: each.playable for each in own[:30]}
    return found | stock(game.slug) | {"itself": sheet.playable}


@cache
def stock(slug: str) -> dict[str, Document]:
    """The recipes that roll no scores, so that a bookmarked duel stays the same duel."""
    game = GAMES[slug]
    made = {
        key: recipe.make(Roller(Random(0)), game.table(), game.levels[0])
        for key, recipe in game.recipes.items()
    }
    return {
        key: each.sheet.edit(name=game.recipes[key].label)
        for key, each in made.items()
        if not each.rolls
    }


def duellist(game: Game, document: Document, against: Document, wanted: str) -> Duellist:
    chosen: Attack | None = next(
        (attack for attack in document.attacks() if attack.key == wanted), None
    )
    return Duellist(document, game.volley(document, chosen or game.favourite(document, against)))


def bout(game: Game, title: str, one: Document, two: Document, attack: str, theirs: str) -> Bout:
    sides = duellist(game, one, two, attack), duellist(game, two, one, theirs)
    try:
        return Bout(title, sides, game.duel(*sides))
    except Refusal as refusal:
        return Bout(title, sides, None, str(refusal))


@page(access.desk, "sheets/duel.html")
def duel(request: HttpRequest, desk: Desk) -> Context:
    sheet, game, wanted = desk.sheet, desk.sheet.game, request.GET
    choices = opponents(desk)
    against = wanted.get("against", "") if wanted.get("against") in choices else next(iter(choices))
    one, two = sheet.playable, choices[against].edit(rules=sheet.document.rules)
    attack, theirs, entry_id = (wanted.get(name, "") for name in ("attack", "theirs", "with"))
    bouts: list[Any] = [("", one, attack)]
    if desk.can_edit and entry_id in sheet.document.entries:
        title = sheet.document.find(entry_id)[1].title
        unapproved = sheet.document.entries.keys() - one.entries.keys()
        one = sheet.document.without(unapproved - {entry_id})
        used = appraisal.attack_of(one, entry_id)
        bouts = [
            (f"With {title}", one, used.key if used else attack),
            (f"Without {title}", one.without({entry_id}), attack),
        ]
    try:
        throttle.DUELS.spend(throttle.who(request))
        results, problem = (
            [bout(game, title, each, two, key, theirs) for title, each, key in bouts],
            "",
        )
    except Refusal as refusal:
        results, problem = [], str(refusal)
    return {
        "sheet": sheet,
        "choices": [(key, each.title) for key, each in choices.items()],
        "against": against,
        "one": one,
        "two": two,
        "bouts": results,
        "problem": problem,
    }
