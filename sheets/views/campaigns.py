from urllib.parse import urlsplit

from django.core.paginator import Paginator
from django.db.models import Count
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_safe

from sheets import access, network
from sheets.access import Member, Visitor
from sheets.forms import campaigns as forms
from sheets.forms import party as party_forms
from sheets.forms.play import Overrule, TakeBack
from sheets.games import KITS
from sheets.models import LogEntry, Role
from sheets.printing.qr import qr_code
from sheets.services import guests, links, sheets
from sheets.views.page import Context, page
from sheets.views.play import paged
from sheets.views.rendering import url


@require_safe
def pulse(request: HttpRequest, pk: str) -> HttpResponse:
    """Asked by every open page of a campaign: 204 until something has changed."""
    return changed_since(request, access.pulse(request, pk))


def changed_since(request: HttpRequest, now: int) -> HttpResponse:
    same = str(now) == request.GET.get("seen")
    return HttpResponse(status=204) if same else HttpResponse(str(now), "text/plain")


@page(access.visitor, "campaigns/list.html", [forms.Found])
def campaigns(request: HttpRequest, me: Visitor) -> Context:
    return {
        "seats": me.user.seats.select_related("campaign").order_by("-id") if me.user else [],
        "set_aside": guests.set_aside(request),
    }


@page(
    access.member,
    "campaigns/party.html",
    [
        party_forms.NewCharacter,
        party_forms.Bring,
        party_forms.NewNpcs,
        party_forms.InPlay,
        party_forms.Reveal,
        party_forms.GiveToParty,
        party_forms.TakeFromParty,
        party_forms.Withdraw,
    ],
)
def party(request: HttpRequest, member: Member) -> Context:
    assert member.user
    desks = list(member.desks.values())
    adding = "add" in request.GET or not (member.gm or any(desk.owns for desk in desks))
    free = member.user.sheets.filter(campaign=None, slug=member.campaign.slug, folder="").order_by(
        "-updated"
    )
    return {
        "party": [desk for desk in desks if desk.sheet.role != Role.NPC],
        "npcs": [desk for desk in desks if desk.sheet.role == Role.NPC],
        "adding": adding,
        "free": free[:50] if adding else [],
    }


@page(
    access.member,
    "campaigns/people.html",
    [
        forms.Invite,
        forms.ChooseAddress,
        forms.Unseat,
        forms.Promote,
        forms.Demote,
        forms.HandOver,
        forms.Reseat,
        forms.Rename,
        forms.Leave,
        forms.Close,
    ],
)
def people(request: HttpRequest, member: Member) -> Context:
    site = links.site_url(request)
    return {
        "seats": member.campaign.seats.order_by("-gm", "id").prefetch_related("sheets"),
        "link": lambda token: site + url("join", token),
        "local_only": network.is_loopback(urlsplit(site).hostname or ""),
        "other_addresses": links.other_addresses(request) if member.gm else [],
        "qr_code": qr_code,
    }


@page(access.member, "campaigns/rules.html", [forms.TableRules])
def table_rules(request: HttpRequest, member: Member) -> Context:
    editable = [desk for desk in member.desks.values() if desk.can_edit and desk.sheet.reviewed]
    misfits = [
        (desk, remark) for desk in editable for remark in desk.sheet.remarks() if not remark.todo
    ]
    return {"shelf": sheets.shelf(member.campaign), "misfits": misfits}


@page(access.gm, "campaigns/screen.html", [forms.GmNotes])
def screen(request: HttpRequest, member: Member) -> Context:
    revisions = (
        member.campaign.revisions.order_by("-id")
        .select_related("sheet")
        .defer("document_json", "provenance_json")
    )
    return {"listed": Paginator(revisions, 30).get_page(request.GET.get("page"))}


@page(
    access.member,
    "campaigns/adventures.html",
    lambda member: (KITS[member.campaign.slug].end_adventure, TakeBack),
)
def adventures(request: HttpRequest, member: Member) -> Context:
    ending = KITS[member.campaign.slug].end_adventure
    awards = member.log().filter(kind=LogEntry.Kind.AWARD, undone=False)
    characters = ending.characters(member)
    ticked = {f"{desk.key}-took_part": not desk.sheet.document.gone for desk in characters}
    return {
        "ending": ending.__name__,
        "characters": characters,
        "ticked": ticked,
        **paged(request, awards),
    }


@page(access.member, "campaigns/recap.html", [TakeBack, Overrule])
def recap(request: HttpRequest, member: Member, number: int) -> Context:
    entries = member.adventure_log(number)
    counts = dict(entries.filter(undone=False).order_by().values_list("kind").annotate(Count("id")))
    return {
        "number": number,
        "counts": counts,
        "listed": Paginator(entries, 100).get_page(request.GET.get("page")),
    }
