from itertools import groupby
from typing import Any

from django.http import HttpRequest

from sheets import access
from sheets.access import Desk, Member, Visitor
from sheets.forms import fights as fight_forms
from sheets.forms import party
from sheets.forms.play import LOG_ACTIONS, HitPoints, Reload, Roll, SituationForm
from sheets.games import KITS
from sheets.models import Role
from sheets.outline.reference import REFERENCE
from sheets.services import fights
from sheets.views.builder import builder_of
from sheets.views.page import Context, page

RECENT = 6
A_PAGE = 40


def paged(request: HttpRequest, entries: Any) -> Context:
    """By id rather than by page number, so that new entries never shift an older page."""
    before = request.GET.get("before", "")
    if before.isdecimal():
        entries = entries.filter(pk__lt=int(before[:17]))
    found = list(entries[: A_PAGE + 1])
    return {
        "entries": found[:A_PAGE],
        "older": found[A_PAGE - 1].pk if len(found) > A_PAGE else None,
    }


def situated(request: HttpRequest, me: Visitor) -> Context:
    situation, problems = SituationForm.read(request, me.gm)
    return {"situation": situation, "problems": problems, "entries": list(me.log()[:RECENT])}


@page(
    access.editor,
    "sheets/play.html",
    lambda desk: (Roll, HitPoints, Reload, *LOG_ACTIONS, *builder_of(desk).play),
)
def play(request: HttpRequest, desk: Desk) -> Context:
    context, document = situated(request, desk), desk.sheet.playable
    offers = groupby(document.offers(context["situation"]), key=lambda offer: offer.group)
    if "before" in request.GET:
        context |= paged(request, desk.log())
    return context | {
        "sheet": desk.sheet,
        "document": document,
        "groups": [(group, list(listed)) for group, listed in offers],
        "attacks": document.attacks(),
        **REFERENCE[desk.sheet.slug],
    }


@page(access.member, "campaigns/log.html", LOG_ACTIONS)
def log(request: HttpRequest, member: Member) -> Context:
    return paged(request, member.log())


@page(
    access.member,
    "campaigns/fight.html",
    lambda member: (
        *fight_forms.ACTIONS,
        party.Reveal,
        *LOG_ACTIONS,
        KITS[member.campaign.slug].strike,
    ),
)
def fight(request: HttpRequest, member: Member) -> Context:
    context, encounter = situated(request, member), member.campaign.encounter
    fighters = fights.fighters(member)
    mine = [desk for _, desk in fighters if desk.can_edit]
    actor = choose(mine, request.GET.get("actor"), encounter.up)
    others = [(fighter, desk) for fighter, desk in fighters if desk is not actor]
    fighter = actor and encounter.find(actor.key)
    standing = (
        d.key for f, d in others if fighter and f.foe != fighter.foe and not d.sheet.document.state
    )
    target = choose([desk for _, desk in others], request.GET.get("target"), next(standing, ""))
    shots = []
    if actor and target:
        for shot in fights.shots(member, actor):
            arguments = (member, actor, shot, target, context["situation"])
            shots.append((shot, fights.obstacle(*arguments), fights.odds(*arguments)))
    present = {fighter.sheet for fighter in encounter.fighters}
    return context | {
        "encounter": encounter,
        "fighters": fighters,
        "mine": mine,
        "actor": actor,
        "target": target,
        "targets": [desk for _, desk in others],
        "station": f"{fighter.aboard}.{fighter.station}" if fighter and fighter.aboard else "",
        "arranging": member.gm and "arrange" in request.GET,
        "shots": shots,
        "strike": KITS[member.campaign.slug].strike.__name__,
        "absent": [desk for key, desk in member.desks.items() if key not in present],
        "party_absent": any(
            k not in present and d.sheet.role != Role.NPC for k, d in member.desks.items()
        ),
    }


def choose(desks: list[Desk], *wanted: str | None) -> Desk | None:
    by_key = {desk.key: desk for desk in desks}
    return next((by_key[key] for key in wanted if key in by_key), desks[0] if desks else None)
