"""What can be printed. The same HTML goes to WeasyPrint and to the browser's preview."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from rules.core.game import Game
from rules.core.table import Table
from sheets.outline import reference
from sheets.printing import files
from sheets.printing.jobs import Job
from sheets.printing.printable import Printable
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


def sheet(it: Printable, layout: str, paper: str) -> Printout:
    template = "cards" if layout == "cards" else "sheets"
    context = {"sheets": [it], "whole": []}
    return Printout(template, it.document.title, it.document.game, paper, layout, context, it)


def blank(game: Game, kind: str, paper: str) -> Printout:
    it = Printable(game.kinds[kind].blank(), blank=True)
    return Printout(
        "sheets", f"{game.title} {it.document.noun}", game.slug, paper, "blank", {"sheets": [it]}
    )


def summary(game: Game, table: Table, paper: str, name: str = "") -> Printout:
    return Printout(
        "pack",
        name or game.title,
        game.slug,
        paper,
        "summary",
        {"game": game, "table": table, "sheets": [], "overview": []},
    )


def alike(sheets: Sequence[Printable]) -> list[list[Printable]]:
    """Grouped where they differ in name alone, so that six zombies take one row."""
    groups: dict[str, list[Printable]] = {}
    for each in sheets:
        groups.setdefault(each.document.edit(name="").fresh.model_dump_json(), []).append(each)
    return list(groups.values())


def pack(
    game: Game, table: Table, paper: str, name: str, sheets: Sequence[Printable], overview: bool
) -> Printout:
    context = {
        "game": game,
        "table": table,
        "sheets": sheets,
        "overview": alike(sheets) if overview else [],
    }
    return Printout("pack", name, game.slug, paper, "pack", context)


def cards(game: Game, paper: str, name: str, npcs: Sequence[Printable]) -> Printout:
    return Printout("cards", name, game.slug, paper, "cards", {"sheets": [], "whole": npcs})
