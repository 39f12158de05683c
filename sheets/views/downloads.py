"""Paper and files."""

from dataclasses import replace

from django.conf import settings
from django.http import Http404, HttpRequest, HttpResponse
from django.utils.http import content_disposition_header
from django.views.decorators.http import require_safe

from rules.refusal import Refusal
from sheets import access
from sheets.access import Desk, Member
from sheets.forms.library import Share
from sheets.models import Role
from sheets.printing import files, layouts
from sheets.printing.layouts import PAPERS, SHEET_LAYOUTS, TABLE_LAYOUTS, Printout
from sheets.services import archives, links, printouts, throttle
from sheets.templating import environment
from sheets.views.errors import problem
from sheets.views.page import Context, page
from sheets.views.reference import game_or_404
from sheets.views.rendering import static, url

PAPER_COOKIE = "rollwright_paper"
TYPES = {
    "json": "application/json",
    "md": "text/markdown; charset=utf-8",
    "pdf": "application/pdf",
    "zip": "application/zip",
}


def paper(request: HttpRequest) -> str:
    wanted = (request.GET.get("paper", "").lower(), request.COOKIES.get(PAPER_COOKIE, ""))
    usual = (
        "letter" if request.headers.get("Accept-Language", "")[:5] in ("en-US", "en-CA") else "a4"
    )
    return next((each for each in wanted if each in PAPERS), usual)


def layout(request: HttpRequest, offered: dict[str, str]) -> str:
    wanted = request.GET.get("layout", "")
    return wanted if wanted in offered else next(iter(offered))


def attachment(content: str | bytes, name: str) -> HttpResponse:
    headers = {"Content-Disposition": content_disposition_header(True, name) or ""}
    return HttpResponse(content, TYPES[name.rpartition(".")[2]], headers=headers)


def deliver(request: HttpRequest, printout: Printout, form: str) -> HttpResponse:
    """As a PDF, or as the same pages for the browser to show and print."""
    if form == "html":
        response = HttpResponse(printout.html(static), headers={"X-Frame-Options": "SAMEORIGIN"})
    elif form == "pdf":
        response = as_pdf(request, printout)
    else:
        raise Http404
    if "paper" in request.GET:
        response.set_cookie(
            PAPER_COOKIE, printout.paper, settings.SESSION_COOKIE_AGE, samesite="Lax"
        )
    return response


def as_pdf(request: HttpRequest, printout: Printout) -> HttpResponse:
    query = request.GET.urlencode()
    ways = {"Print it from the browser": f"{request.path.removesuffix('pdf')}html?{query}"}
    try:
        pdf = printouts.pdf(request, printout)
    except Refusal as refusal:
        status = 429 if isinstance(refusal, throttle.TooFast) else 503
        return problem(request, status, "No PDF this time", str(refusal), links=ways)
    if pdf.missing and "anyway" not in request.GET:
        ways["Download it with the boxes"] = f"{request.path}?{query}&anyway"
        return problem(request, 409, "Some characters cannot be printed", pdf.warning, links=ways)
    response = attachment(pdf.content, printout.file_name)
    response["Content-Encoding"] = "identity"  # it is compressed already
    return response


def print_options(request: HttpRequest, offered: dict[str, str]) -> Context:
    return {
        "papers": PAPERS,
        "paper": paper(request),
        "layouts": offered,
        "layout": layout(request, offered),
    }


@page(access.desk, "sheets/print.html", [Share])
def sheet_print(request: HttpRequest, desk: Desk) -> Context:
    share = desk.sheet.share if desk.shares else None
    link = share and links.absolute(request, url("sheet", share))
    return {"sheet": desk.sheet, "link": link, **print_options(request, SHEET_LAYOUTS)}


@require_safe
def sheet_file(request: HttpRequest, pk: str, form: str) -> HttpResponse:
    desk = access.desk(request, pk)
    printable = printouts.printable(request, desk)
    if form in files.TEXT_FORMS:
        return attachment(files.TEXT_FORMS[form](printable), files.file_name(str(desk.sheet), form))
    printout = layouts.sheet(printable, layout(request, SHEET_LAYOUTS), paper(request))
    response = deliver(request, printout, form)
    if form == "pdf" and response.status_code == 200 and printout.layout != "cards":
        printouts.mark_printed(desk)
    return response


@require_safe
def portrait(request: HttpRequest, pk: str) -> HttpResponse:
    jpeg = access.desk(request, pk).sheet.portrait()
    if not jpeg:
        raise Http404
    return HttpResponse(jpeg, "image/jpeg")


@page(access.member, "campaigns/print.html")
def table_print(request: HttpRequest, member: Member) -> Context:
    return print_options(request, TABLE_LAYOUTS)


@require_safe
def table_file(request: HttpRequest, pk: str, form: str) -> HttpResponse:
    member = access.member(request, pk)
    campaign, chosen, size = member.campaign, layout(request, TABLE_LAYOUTS), paper(request)
    if chosen == "summary":
        return deliver(
            request, layouts.summary(campaign.game, campaign.table, size, campaign.name), form
        )
    readable = (desk for desk in member.desks.values() if desk.can_read)
    desks = sorted(readable, key=lambda desk: desk.sheet.role == Role.NPC)
    if chosen == "cards":
        npcs = [printouts.printable(request, desk) for desk in desks if desk.sheet.role == Role.NPC]
        return deliver(request, layouts.cards(campaign.game, size, campaign.name, npcs), form)
    sheets = [replace(printouts.printable(request, desk), holder=desk.holder) for desk in desks]
    response = deliver(
        request,
        layouts.pack(campaign.game, campaign.table, size, campaign.name, sheets, member.gm),
        form,
    )
    if form == "pdf" and response.status_code == 200:
        for desk in desks:
            printouts.mark_printed(desk)
    return response


@require_safe
def game_file(request: HttpRequest, slug: str, what: str, form: str) -> HttpResponse:
    """Blank sheets and the rules summary. There are few enough for every one to stay cached."""
    game = game_or_404(slug)
    if what == "summary":
        return deliver(request, layouts.summary(game, game.table(), paper(request)), form)
    if what not in game.kinds:
        raise Http404
    return deliver(request, layouts.blank(game, what, paper(request)), form)


@require_safe
def recap_file(request: HttpRequest, pk: str, number: int) -> HttpResponse:
    member = access.member(request, pk)
    entries = member.adventure_log(number).iterator()
    text = environment.get_template("campaigns/recap.md").render(
        me=member, number=number, entries=entries
    )
    return attachment(text, files.file_name(member.campaign.name, f"adventure-{number}.md"))


@require_safe
def campaign_file(request: HttpRequest, pk: str) -> HttpResponse:
    member = access.gm(request, pk)
    assert member.seat
    return attachment(
        archives.export_campaign(member.seat),
        files.file_name(member.campaign.name, "campaign.json"),
    )


@require_safe
def everything(request: HttpRequest) -> HttpResponse:
    user = access.user_of(request)
    if user is None:
        raise Http404
    return attachment(archives.export_everything(user), "rollwright.zip")
