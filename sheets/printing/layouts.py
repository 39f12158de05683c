"""What can be printed. The same HTML goes to WeasyPrint and to the browser's preview."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from rules.core.game import Game
from rules.core.table import Table
from sheets.outline import reference
from sheets.printing import files
from sheets.printing.cards import SheetCard, entry_cards
from sheets.printing.jobs import Job
from sheets.printing.overview import Overview
from sheets.printing.printable import Printable
from sheets.printing.sheet import PaperSheet
from sheets.printing.templates import environment
from sheets.qr import QR_SCHEME, qr_code

PAPERS = {"a4": "A4", "letter": "Letter"}
SHEET_LAYOUTS = {
    "sheet": "Full sheet",
    "large": "Large print",
    "fillable": "Fillable",
    "cards": "Cards",
}
TABLE_LAYOUTS = {"pack": "Table pack", "summary": "Rules summary", "cards": "NPC cards"}


@dataclass(frozen=True)
class Printout:
    template: str
    title: str
    game: str
    paper: str
    layout: str
    context: Mapping[str, object] = field(default_factory=dict)
    embedded: Printable | None = None

    def html(self, static: Callable[[str], str] | None = None) -> str:
        """With `static`, it links its stylesheet, for a browser."""
        template = environment.get_template(f"printing/paper/{self.template}.html")
        # For a PDF the worker draws the code, which takes longer than all the rest of this.
        qr = qr_code if static else lambda url: QR_SCHEME + url
        return template.render(
            self.context, figures=reference(self.game), printout=self, static=static, qr=qr
        )

    def job(self) -> Job:
        attached = {files.ATTACHMENT: files.as_json(self.embedded)} if self.embedded else {}
        return Job(self.html(), attached, forms=self.layout == "fillable")

    @property
    def file_name(self) -> str:
        suffix = "" if self.layout == "sheet" else f"-{self.layout}"
        return files.file_name(self.title, "pdf").replace(".pdf", f"{suffix}.pdf")


def sheet(printable: Printable, layout: str, paper: str) -> Printout:
    document = printable.document
    context: Mapping[str, object]
    if layout == "cards":
        template = "cards"
        context = {"entry_cards": entry_cards(printable), "sheet_cards": [SheetCard(printable)]}
    else:
        template, context = "single", {"sheet": PaperSheet(printable, paper, layout)}
    return Printout(template, document.title, document.game, paper, layout, context, printable)


def blank(game: Game, kind: str, paper: str) -> Printout:
    document = game.kinds[kind].blank()
    context = {"sheet": PaperSheet(Printable(document, blank=True), paper)}
    return Printout("single", f"{game.title} {document.noun}", game.slug, paper, "blank", context)


def summary(game: Game, table: Table, paper: str, name: str = "") -> Printout:
    return replace(pack(game, table, paper, name or game.title, [], False), layout="summary")


def pack(
    game: Game, table: Table, paper: str, name: str, sheets: Sequence[Printable], overview: bool
) -> Printout:
    context = {
        "overview": Overview(sheets) if overview and sheets else None,
        "sheets": [PaperSheet(each, paper) for each in sheets],
        "game": game,
        "table_rules": {
            option.label: option.choices.get(getattr(table, option.name)) for option in game.options
        },
    }
    return Printout("pack", name, game.slug, paper, "pack", context)


def cards(game: Game, paper: str, name: str, npcs: Sequence[Printable]) -> Printout:
    context = {"entry_cards": [], "sheet_cards": [SheetCard(npc) for npc in npcs]}
    return Printout("cards", name, game.slug, paper, "cards", context)
