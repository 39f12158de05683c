from django.http import HttpRequest

from sheets import access
from sheets.access import Desk, Member
from sheets.forms import fights as forms
from sheets.forms.party import Reveal
from sheets.forms.play import LOG_ACTIONS
from sheets.games import KITS
from sheets.services import fights, log
from sheets.views.page import Context, Offered, page
from sheets.views.play import situated


def actions(member: Member) -> Offered:
    return (*forms.ACTIONS, Reveal, *LOG_ACTIONS, KITS[member.campaign.slug].strike)


def choose(desks: list[Desk], wanted: str | None) -> Desk | None:
    return next((desk for desk in desks if desk.key == wanted), desks[0] if desks else None)


@page(access.member, "campaigns/fight.html", actions)
def fight(request: HttpRequest, member: Member) -> Context:
    encounter, fighters, fallen = (
        member.campaign.encounter,
        fights.fighters(member),
        fights.fallen(member),
    )
    mine = [desk for _, desk in fighters if desk.can_edit]
    likeliest = sorted(mine, key=lambda desk: (desk.key in fallen, desk.key != encounter.up))
    actor = choose(likeliest, request.GET.get("actor"))
    present = {fighter.sheet for fighter in encounter.fighters}
    return (attack(request, member, actor) if actor else situated({}, member)) | {
        "encounter": encounter,
        "fighters": fighters,
        "fallen": fallen,
        "mine": mine,
        "actor": actor,
        "arranging": member.gm and "arrange" in request.GET,
        "absent": [desk for key, desk in member.desks.items() if key not in present],
        "party_absent": any(desk.key not in present for desk in fights.party(member)),
    }


def attack(request: HttpRequest, member: Member, actor: Desk) -> Context:
    context = situated(fights.still_chosen(member, actor, request.GET), member)
    own = member.campaign.encounter.find(actor.key)
    others = sorted(
        (pair for pair in fights.fighters(member) if pair[1] is not actor),
        key=lambda pair: (
            pair[0].foe == own.foe,
            bool(pair[1].sheet.document.state),
            bool(pair[0].aboard),
        ),
    )
    target = choose([desk for _, desk in others], context["query"].get("target"))
    shots = []
    for shot in fights.shots(member, actor) if target else ():
        assert target
        arguments = (member, actor, shot, target, context["situation"])
        shots.append((shot, fights.obstacle(*arguments), fights.odds(*arguments)))
    notes = (
        (desk, desk.sheet.document.state.lower() or (each.aboard and "aboard"))
        for each, desk in others
    )
    return context | {
        "target": target,
        "targets": [
            (desk.key, f"{desk.sheet} ({note})" if note else str(desk.sheet))
            for desk, note in notes
        ],
        "moment": fights.moment(member, actor),
        "circumstances": log.circumstances(context["situation"]).strip(" ()").capitalize(),
        "station": f"{own.aboard}.{own.station}" if own.aboard else "",
        "shots": shots,
        "strike": KITS[member.campaign.slug].strike.__name__,
    }
