"""Letting the dice choose: one step, or every part that is not kept."""

from collections.abc import Sequence

from rules.core import dealing
from rules.core.dealing import Dealer, Made, Part
from rules.core.document import Document
from rules.core.refusal import Refusal
from sheets.access import SheetAccess
from sheets.builder import services
from sheets.builder.forms import SheetAction
from sheets.web import dice
from sheets.web.fields import Tick
from sheets.web.taps import Arguments, Key


def open_parts(access: SheetAccess) -> Sequence[Part]:
    """Those that the dice may choose. Where rolls are counted or locked, each is made by hand.

    Things that are in play are not dealt again.
    """
    sheet = access.sheet
    if not access.can_edit or sheet.is_gm_list:
        return ()
    is_free = access.can_waive_rules or (sheet.table.rerolls is None and not sheet.in_play)
    in_use = set(() if sheet.is_being_made else sheet.document.belongings())
    parts = (p for p in sheet.game.parts[sheet.document.kind] if in_use.isdisjoint(p.fields))
    return [part for part in parts if is_free or not part.rolls(sheet.document)]


class DealingAction(SheetAction[Document]):
    needs = "can_edit"
    rolls = True

    @property
    def dealer(self) -> Dealer:
        return Dealer(dice.roller(), self.access.sheet.table, self.access.documents)

    def save(self, made: Made, summary: str = "") -> str:
        return services.save(self.access, made.sheet, made.origins, summary)


class ChooseForMe(DealingAction):
    slug = "choose_for_me"

    class Args(Arguments):
        part: Key

    args: Args

    def run(self) -> str:
        parts = [part for part in open_parts(self.access) if part.key == self.args.part]
        if not parts:
            raise Refusal("The dice cannot choose that at this table.")
        return self.save(dealing.fill(self.document, parts, self.dealer))


class RollAgain(DealingAction):
    """A tick for each part to keep. The page's address remembers them, for the next roll."""

    slug = "roll_again"

    def setup(self) -> None:
        self.fields = {part.key: Tick(part.label) for part in open_parts(self.access)}
        self.initial = dict.fromkeys(self.query.get("keep", "").split("."), True)

    @property
    def gists(self) -> dict[str, str]:
        """What each part holds now, so that a phone shows the result beside its ticks."""
        return {part.key: part.gist(self.document) for part in open_parts(self.access)}

    def question(self) -> str:
        if self.access.can_waive_rules or all(each.todo for each in self.access.sheet.remarks()):
            return ""
        return "This sheet is outside the table’s rules, so Undo may not bring it back. Roll again?"

    def run(self) -> str:
        if self.access.sheet.in_play:
            raise Refusal("This character is in play, so change it part by part.")
        kept = [key for key, is_kept in self.cleaned_data.items() if is_kept]
        if len(kept) == len(self.fields):
            raise Refusal("Every part is kept, so there is nothing to roll. Untick one.")
        self.query["keep"] = ".".join(kept)
        before, parts = self.document, open_parts(self.access)
        made = dealing.deal_again(before, parts, kept, self.dealer)
        said = f"Here is {made.sheet.title}."
        for part in dealing.supports(before, parts, kept):
            said += f" {part.label} stayed too, as what you kept depends on them."
        return self.save(made, said)


ACTIONS = (ChooseForMe, RollAgain)
