"""Ending an adventure: one row of rewards for each character."""

from typing import Any, ClassVar

from django import forms
from django.http import QueryDict

from rules.core.dice import Roller
from rules.core.fields import Json
from rules.core.refusal import Refusal
from rules.core.steps import ReachedLevel, Step
from sheets.campaigns.forms import CampaignAction
from sheets.models import Effect, RollResult, Sheet
from sheets.play import events, log
from sheets.web import dice
from sheets.web.fields import Text, Tick
from sheets.web.taps import Arguments, Serial


class AwardForm(forms.Form):
    """A game's subclass adds what a character can earn."""

    took_part = Tick("Took part")

    def __init__(self, sheet: Sheet, **options: Any) -> None:
        super().__init__(initial={"took_part": not sheet.document.gone}, **options)
        self.sheet = sheet
        self.setup()

    def setup(self) -> None:
        """Adjust `fields`."""

    def award(self, roller: Roller) -> tuple[dict[str, int], Step]:
        raise NotImplementedError


class AwardFormSet(forms.BaseFormSet):  # type: ignore[type-arg]
    """Its rows go by sheet, not by position, as the party can change while the GM types."""

    def __init__(self, sheets: list[Sheet], data: QueryDict | None, prefix: str) -> None:
        super().__init__(data, prefix=prefix, auto_id="%s")
        self.sheets = sheets

    def add_prefix(self, index: int | str) -> str:
        return f"{self.prefix}-{self.sheets[int(index)].pk}"

    def get_form_kwargs(self, index: int | None) -> Json:
        return {"sheet": self.sheets[index or 0]}

    def total_form_count(self) -> int:
        return len(self.sheets)

    def initial_form_count(self) -> int:
        return len(self.sheets)


class EndAdventure(CampaignAction):
    slug = "end_adventure"
    award_form: ClassVar[type[AwardForm]]

    class Args(Arguments):
        number: Serial

    args: Args

    title = Text("What to call this adventure", "Optional.")

    def setup(self) -> None:
        sheets = [each.sheet for each in self.access.player_characters]
        formset = forms.formset_factory(self.award_form, AwardFormSet, extra=0)
        self.awards = formset(sheets, self.data if self.is_bound else None, self.slug)  # type: ignore[arg-type]

    def has_changed(self) -> bool:
        return super().has_changed() or self.awards.has_changed()

    def clean(self) -> None:
        if any(row.errors for row in self.awards):
            raise forms.ValidationError("Put right what is marked, then end the adventure.")

    def run(self) -> str:
        campaign, steps, effects = self.campaign, list[Step](), list[Effect]()
        if self.args.number != campaign.adventure:
            raise Refusal("That adventure has already ended.")
        rows = [row for row in self.awards if row.cleaned_data["took_part"]]
        if not rows:
            raise Refusal("Tick at least one character who took part.")
        for row in rows:
            sheet = self.access.find(row.sheet.pk).sheet  # as it is now, under the lock
            try:
                amounts, step = row.award(dice.roller(dice.real_dice(row)))
            except Refusal as refusal:
                row.add_error(refusal.field, str(refusal))
                raise Refusal(f"{sheet}: {refusal}") from None
            level = sheet.document.level
            effects += log.shift(sheet, amounts, self.access.author)
            steps.append(step)
            if sheet.document.level != level:
                steps.append(ReachedLevel(name=str(sheet), level=sheet.document.level))
        event = events.AdventureEnded(number=campaign.adventure, title=self.cleaned_data["title"])
        entry = self.access.record(event, RollResult.build(steps=steps), effects)
        campaign.set(adventure=campaign.adventure + 1)
        return entry.spoken(to_gm=True)
