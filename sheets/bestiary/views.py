from functools import cached_property

from django.core.paginator import Page as Paged
from django.core.paginator import Paginator
from django.http import Http404, HttpRequest, HttpResponse, HttpResponseBase, QueryDict
from django.urls import reverse
from django.views.decorators.http import require_safe

from rules.core.document import Document
from rules.core.game import Game
from rules.games import GAMES
from sheets import access
from sheets.access import Access
from sheets.bestiary import forms, listings
from sheets.bestiary.listings import Listing
from sheets.exchange import bestiaries
from sheets.formatting import threat
from sheets.models import User
from sheets.printing import layouts, options
from sheets.printing.blocks import StatBlock
from sheets.printing.views import deliver
from sheets.web.downloads import attachment
from sheets.web.fields import Choice, Text
from sheets.web.pages import SitePage
from sheets.web.queries import QueryForm

CREATURES_A_PAGE = 24
ORDERS = {"": "By name", "threat": "By threat"}


def _game(slug: str) -> Game:
    if slug not in GAMES:
        raise Http404
    return GAMES[slug]


class Search(QueryForm):
    def __init__(self, query: QueryDict, game: Game) -> None:
        super().__init__(query)
        self.game = game
        self.fields["q"] = Text("Search", "By name, attack, behaviour or sort, such as animal.")
        if len(game.looks) > 1:
            self.choose("look", Choice("Look", {"": "Any", **game.looks}))
        self.choose("order", Choice("Order", ORDERS))
        self.full_clean()

    @property
    def chosen(self) -> dict[str, str]:
        return {name: value for name, value in self.cleaned_data.items() if value}

    def found(self, user: User | None) -> list[Listing]:
        text, look = (self.chosen.get(name, "") for name in ("q", "look"))
        return listings.search(self.game, user, text, look, by_threat="order" in self.chosen)


class GamePage(SitePage):
    def open(self) -> Access:
        self.game = _game(self.kwargs["slug"])
        return super().open()


class BestiaryPage(GamePage):
    template_name = "bestiary/bestiary.html"
    actions = [forms.DeleteCreature, forms.ImportCreatures]
    query_names = ["q", "look", "order"]

    @property
    def is_multipart(self) -> bool:
        return True

    @cached_property
    def search(self) -> Search:
        return Search(self.query, self.game)

    @property
    def look(self) -> str:
        return self.search.chosen.get("look") or self.game.usual_look

    @cached_property
    def listed(self) -> "Paged[Listing]":
        found = self.search.found(self.access.user)
        return Paginator(found, CREATURES_A_PAGE).get_page(self.query.get("page"))

    @property
    def pdf_url(self) -> str:
        return reverse("bestiary-file", args=[self.game.slug, "pdf"], query=self.search.chosen)

    @property
    def has_own(self) -> bool:
        user = self.access.user
        return user is not None and user.creatures.filter(slug=self.game.slug).exists()


class CreaturePage(GamePage):
    template_name = "bestiary/creature.html"
    actions = [forms.SaveCreature]

    def open(self) -> Access:
        opened = super().open()
        self.document: Document = forms.starting_point(self.game, opened.user, self.key)
        return opened

    @property
    def key(self) -> str:
        return str(self.kwargs["creature"])

    @property
    def is_own(self) -> bool:
        return self.key not in (*self.game.kinds, *self.game.bestiary)


@require_safe
def bestiary_file(request: HttpRequest, slug: str, ending: str) -> HttpResponseBase:
    """On paper, whatever the search finds. As JSON, the reader's own."""
    game, user = _game(slug), access.user_of(request)
    if ending == "json":
        return _export(game, user)
    blocks = [
        StatBlock([each.printable], about=f"{each.sort.capitalize()} · {threat(each.threat)}")
        for each in Search(request.GET, game).found(user)
    ]
    return deliver(request, layouts.bestiary(game, options.style(request, game), blocks), ending)


def _export(game: Game, user: User | None) -> HttpResponse:
    if not (own := listings.own(game, user)):
        raise Http404("You have no creatures of your own for this game yet.")
    return attachment(
        bestiaries.export(each.document for each in own), f"{game.slug}-bestiary.json"
    )
