"""Rolling, typing and swapping attribute scores."""

from collections.abc import Mapping

from rules.core import provenance
from rules.core.dealing import Dealer
from rules.core.dice import Dice
from rules.core.document import Document
from rules.core.fields import Json, Line
from rules.core.provenance import Origin
from rules.core.refusal import Refusal
from sheets.access import SheetAccess, validate_change
from sheets.builder import services
from sheets.builder.events import Swapped
from sheets.builder.forms import SheetAction
from sheets.web import dice
from sheets.web.editing import Autosave
from sheets.web.fields import Text, as_text
from sheets.web.taps import Arguments, Key


def obtain(field: str, text: str, methods: tuple[Dice, ...]) -> Origin:
    try:
        return provenance.obtain(text, methods, dice.roller())
    except Refusal as refusal:
        raise Refusal(str(refusal), field) from None


class ScoreAction(SheetAction[Document]):
    needs = "can_edit"

    def save_scores(self, origins: Mapping[str, Origin]) -> str:
        if not self.access.can_change_scores:  # even by a roll that comes out the same
            raise Refusal("Attributes: only the GM can change that now.")
        scores = {slot: origin.value for slot, origin in origins.items()}
        return services.save(self.access, self.document.with_attributes(**scores), origins)


class TypeScores(ScoreAction, Autosave[SheetAccess]):
    slug = "scores"

    def setup(self) -> None:
        self.fields = {score.slot: Text(score.label) for score in self.document.attribute_scores()}
        super().setup()

    def stored(self) -> Mapping[str, object]:
        return {score.slot: as_text(score.value) for score in self.document.attribute_scores()}

    def save(self, edits: Json) -> str:
        if blank := [slot for slot, text in edits.items() if not text]:
            raise Refusal("Type a score or the dice, or roll it.", blank[0])
        methods = self.access.sheet.table.methods
        return self.save_scores({slot: obtain(slot, text, methods) for slot, text in edits.items()})


class RollScores(ScoreAction):
    slug = "roll_scores"
    rolls = True

    class Args(Arguments):
        dice: Line

    args: Args

    def run(self) -> str:
        dealer = Dealer(dice.roller(), self.access.sheet.table)
        method = next((each for each in dealer.table.methods if str(each) == self.args.dice), None)
        if method is None:
            raise Refusal("This table does not roll attributes on those dice.")
        dealer.attributes(self.document, method)
        return self.save_scores(dealer.origins)


class RollScore(ScoreAction):
    slug = "roll_score"
    rolls = True

    class Args(Arguments):
        slot: Key

    args: Args

    def run(self) -> str:
        sheet, slot = self.access.sheet, self.args.slot
        method = sheet.provenance.method(self.document, sheet.table)
        return self.save_scores({slot: obtain(slot, "", (method,))})


class SwapScores(ScoreAction):
    """The first tap picks a score, and the page's address remembers it. The second swaps."""

    slug = "swap_score"

    class Args(Arguments):
        slot: Key

    args: Args

    def run(self) -> str:
        picked, slot = self.query.get("edit"), self.args.slot
        self.query["edit"] = "" if picked else slot
        return self.swap(picked, slot) if picked and picked != slot else ""

    def swap(self, one: str, other: str) -> str:
        access, sheet = self.access, self.access.sheet
        if not (sheet.table.arranging or access.is_gm):
            raise Refusal("At this table scores stay in the order rolled.")
        document, origins = sheet.provenance.swap(self.document, one, other)
        validate_change(access, document)
        return sheet.write(document, access.author, origins, Swapped())


ACTIONS = (TypeScores, RollScores, RollScore, SwapScores)
