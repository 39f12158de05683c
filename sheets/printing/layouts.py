"""What can be printed. The same HTML goes to WeasyPrint and to the browser's preview."""

from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple, Protocol, TypeVar

from rules.core.document import Document
from rules.core.game import Game
from rules.core.table import Table
from sheets.outline import reference
from sheets.printing import blocks, files
from sheets.printing.blocks import StatBlock
from sheets.printing.cards import CARDS_A_PART, Card, for_npc, for_player
from sheets.printing.ink import Ink
from sheets.printing.jobs import STYLESHEETS, Job
from sheets.printing.prep import Prep
from sheets.printing.printable import Printable
from sheets.printing.sheet import CAMPAIGN, PaperSheet
from sheets.printing.templates import environment, shorten
from sheets.printing.tents import TENTS_A_PART, Tent
from sheets.qr import QR_SCHEME, qr_code

PAPERS = {"a4": "A4", "letter": "Letter"}
SHEET_LAYOUTS = {
    "sheet": "Full sheet",
    "large": "Large print",
    "fillable": "Fillable",
    "cards": "Cards",
}
TABLE_LAYOUTS = {"pack": "Table pack", "summary": "Rules summary", "cards": "NPC cards"}
PACK_PARTS = {
    "journal": "Journal",
    "encounters": "Prepared encounters",
    "overview": "GM’s overview",
    "sheets": "The party’s sheets",
    "npcs": "NPC stat blocks",
    "tents": "Name tents",
    "summary": "Rules summary",
}
GMS_PARTS = ("encounters", "overview")
USUAL_PARTS = ("journal", "encounters", "overview", "sheets", "npcs", "summary")


class HasDocument(Protocol):
    @property
    def document(self) -> Document: ...


T = TypeVar("T")
S = TypeVar("S", bound=HasDocument)


class Style(NamedTuple):
    paper: str
    look: str = ""  # left empty, that of what is printed


class Part(NamedTuple):
    """Pages that can be rendered apart from the rest. A sheet, or about two pages of anything else."""

    template: str
    context: Mapping[str, object]
    look: str = ""  # where it is not the printout's


@dataclass(frozen=True)
class Printout:
    title: str
    game: Game
    paper: str
    look: str
    layout: str
    parts: Sequence[Part]
    embedded: Printable | None = None
    chosen_at: str = "print/"  # the page that it is asked for from, beside its own address

    def html(self, static: Callable[[str], str] | None = None) -> str:
        """With `static`, it links its stylesheets, for a browser."""
        # For a PDF the worker draws the code, which takes longer than all the rest of this.
        qr = qr_code if static else lambda url: QR_SCHEME + url
        shared = {
            "figures": reference(self.game.slug),
            "printout": self,
            "static": static,
            "qr": qr,
        }
        pages = (
            environment.get_template(f"printing/paper/{part.template}.html").render(
                part.context, **shared, ink=Ink(part.look or self.look)
            )
            for part in self.parts
        )
        return environment.get_template("printing/paper/base.html").render(
            shared, pages=pages, stylesheets=STYLESHEETS
        )

    def jobs(self) -> Iterator[Job]:
        """One for each part."""
        attached = {files.ATTACHMENT: files.as_json(self.embedded)} if self.embedded else {}
        for part in self.parts:
            yield Job(replace(self, parts=[part]).html(), attached, self.layout == "fillable")

    @property
    def short_title(self) -> str:
        return shorten(self.title, CAMPAIGN)

    @property
    def file_name(self) -> str:
        suffix = "" if self.layout == "sheet" else f"-{self.layout}"
        return files.file_name(self.title, "pdf").replace(".pdf", f"{suffix}.pdf")


def sheet(printable: Printable, layout: str, style: Style) -> Printout:
    document = printable.document
    look = style.look or document.look
    if layout == "cards":
        parts = _cards(for_player(printable))
    else:
        parts = [_sheet(printable, style, layout)]
    return Printout(document.title, printable.game, style.paper, look, layout, parts, printable)


def blank(game: Game, kind: str, style: Style) -> Printout:
    document = game.kinds[kind].blank()
    part = _sheet(Printable(document, blank=True), style)
    return _for_game(game, f"{game.title} {document.noun}", style, "blank", [part])


def summary(game: Game, table: Table, style: Style, name: str = "") -> Printout:
    return _for_game(game, name or game.title, style, "summary", [_summary(game, table)])


def pack_contents(
    party: Sequence[S], npcs: Sequence[S], wanted: Collection[str]
) -> dict[str, Sequence[S]]:
    """The wanted parts that have pages, in order, each with its sheets. Nothing is laid out."""
    people = [each for each in party if each.document.earned]
    shown = {"overview": party, "sheets": party, "npcs": npcs, "tents": people, "summary": ()}
    return {
        key: some for key, some in shown.items() if key in wanted and (some or key == "summary")
    }


def pack(
    game: Game,
    table: Table,
    style: Style,
    name: str,
    party: Sequence[Printable],
    npcs: Sequence[Printable],
    wanted: Collection[str] = USUAL_PARTS,
    prep: Prep | None = None,
) -> Printout:
    lay_out: dict[str, Callable[[Sequence[Printable]], list[Part]]] = {
        "overview": lambda some: _blocks("The party at a glance", blocks.party(some)),
        "sheets": lambda some: [_sheet(each, style) for each in some],
        "npcs": lambda some: _blocks("NPCs", blocks.npcs(some)),
        "tents": _tents,
        "summary": lambda _: [_summary(game, table)],
    }
    contents = pack_contents(party, npcs, wanted)
    parts = [part for key, some in contents.items() for part in lay_out[key](some)]
    return _for_game(game, name, style, "pack", [*_prep(prep or Prep()), *parts])


def bestiary(game: Game, style: Style, listed: Sequence[StatBlock]) -> Printout:
    printout = _for_game(game, "Rollwright", style, "bestiary", _blocks("Bestiary", listed))
    return replace(printout, chosen_at="./")


def cards(game: Game, style: Style, name: str, npcs: Sequence[Printable]) -> Printout:
    parts = _cards([card for npc in npcs for card in for_npc(npc)])
    return _for_game(game, name, style, "cards", parts)


def _sheet(printable: Printable, style: Style, layout: str = "sheet") -> Part:
    look = style.look or printable.document.look
    return Part("sheet", {"sheet": PaperSheet(printable, look, style.paper, layout)}, look)


def _prep(prep: Prep) -> Iterator[Part]:
    yield from (Part("journal", {"notes": some}) for some in blocks.batches(prep.journal))
    yield from (Part("encounters", {"listed": some}) for some in blocks.batches(prep.encounters))


def _cards(dealt: Sequence[Card]) -> list[Part]:
    return [Part("cards", {"cards": some}) for some in _batches(dealt, CARDS_A_PART)]


def _tents(people: Sequence[Printable]) -> list[Part]:
    tents = [Tent(each) for each in people]
    return [Part("tents", {"tents": some}) for some in _batches(tents, TENTS_A_PART)]


def _blocks(title: str, listed: Sequence[StatBlock]) -> list[Part]:
    return [
        Part("blocks", {"title": title, "rows": list(blocks.rows(some))})
        for some in blocks.batches(listed)
    ]


def _batches(things: Sequence[T], size: int) -> list[Sequence[T]]:
    return [things[start : start + size] for start in range(0, len(things), size)]


def _summary(game: Game, table: Table) -> Part:
    return Part("summary", {"game": game, "table_rules": game.rules_at(table)})


def _for_game(game: Game, title: str, style: Style, layout: str, parts: list[Part]) -> Printout:
    look = style.look or game.usual_look
    return Printout(title, game, style.paper, look, layout, parts)
