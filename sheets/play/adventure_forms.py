"""Ending an adventure: a row of rewards for everyone, and one for each character."""

from itertools import zip_longest
from typing import Any, ClassVar, Self

from django import forms
from django.http import QueryDict

from rules.core.belongings import HasBelongings
from rules.core.dice import Roller
from rules.core.fields import Json
from rules.core.refusal import Refusal
from rules.core.shop import Shop
from rules.core.steps import ReachedLevel, Step
from sheets.campaigns.forms import CampaignAction
from sheets.models import PARTY, Effect, PackChange, RollResult, Sheet
from sheets.play import events, log
from sheets.web import dice
from sheets.web.fields import Number, RealDice, Text, Tick
from sheets.web.money import MoneyField
from sheets.web.taps import Arguments, Serial


class SpoilsForm(forms.Form):
    pay = MoneyField("Pay")
    loot = Text("Loot")

    def spoils(self, key: str, held: HasBelongings, shop: Shop) -> list[PackChange]:
        """The pay comes with the first thing, so that they are told as one."""
        pay, things = self.cleaned_data["pay"] or 0, shop.piles(self.cleaned_data["loot"])
        gains = zip_longest(things, [pay] if pay else [])
        return [PackChange.gain(key, held, thing, money or 0) for thing, money in gains]


class AwardForm(SpoilsForm):
    """A game's subclass adds what a character can earn."""

    help_text = ""

    took_part = Tick("Took part")

    def __init__(self, sheet: Sheet, **options: Any) -> None:
        super().__init__(initial={"took_part": not sheet.document.gone}, **options)
        self.sheet = sheet
        self.setup()
        self.order_fields([name for name in self.fields if name not in SpoilsForm.base_fields])

    @classmethod
    def for_everyone(cls, sheet: Sheet, **options: Any) -> Self:
        """Without what can only be one character's."""
        form = cls(sheet, **options)
        shared = (pair for pair in form.fields.items() if not isinstance(pair[1], RealDice | Tick))
        form.fields = dict(shared)
        return form

    def fill_from(self, everyone: "AwardForm") -> None:
        """Whatever this row leaves blank, or at a bonus of 0."""
        for name, value in everyone.cleaned_data.items():
            is_typed = isinstance(self.fields[name], Number) and (self[name].data or "").strip()
            if not (is_typed or self.cleaned_data[name]):
                self.cleaned_data[name] = value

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
        data = self.data if self.is_bound else None
        self.awards = formset(sheets, data, self.slug)  # type: ignore[arg-type]
        self.party = SpoilsForm(data, auto_id="%s", prefix=f"{self.slug}-party")
        self.everyone = None
        if sheets:
            self.everyone = self.award_form.for_everyone(
                sheets[0], data=data, auto_id="%s", prefix=f"{self.slug}-everyone"
            )

    @property
    def rows(self) -> list[SpoilsForm]:
        return [*filter(None, [self.everyone]), self.party, *self.awards]

    def suggest_loot(self) -> Self:
        names = self.campaign.shop().names
        for row in self.rows[:2]:
            row.fields["loot"].widget = Text("Loot", hints=names).widget
        return self

    def has_changed(self) -> bool:
        return super().has_changed() or any(row.has_changed() for row in self.rows)

    def clean(self) -> None:
        if any(row.errors for row in self.rows):
            raise forms.ValidationError("Put right what is marked, then end the adventure.")

    def run(self) -> str:
        campaign, steps, effects = self.campaign, list[Step](), list[Effect]()
        if self.args.number != campaign.adventure:
            raise Refusal("That adventure has already ended.")
        rows = [row for row in self.awards if row.cleaned_data["took_part"]]
        if not (rows and self.everyone):
            raise Refusal("Tick at least one character who took part.")
        changes, tell = [], []
        for row in rows:
            sheet = self.access.find(row.sheet.pk).sheet  # as it is now, under the lock
            row.fill_from(self.everyone)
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
            for change in row.spoils(sheet.pk, sheet.document, sheet.shop):
                changes.append(change)
                steps.append(change.as_reward(str(sheet), campaign.currency))
            tell.append(sheet.seat_id)
        for change in self.party.spoils(PARTY, campaign.stash, campaign.shop()):
            changes.append(change)
            steps.append(change.as_reward(campaign.stash.title, campaign.currency))
        for change in changes:
            change.apply(self.access.reach)
        event = events.AdventureEnded(number=campaign.adventure, title=self.cleaned_data["title"])
        result = RollResult.build(steps=steps)
        entry = self.access.record(event, result, effects, operations=changes, tell=tell)
        campaign.set(adventure=campaign.adventure + 1)
        loot = [row.cleaned_data["loot"] for row in (*rows, self.party)]
        return f"{entry.spoken(to_gm=True)} {campaign.shop().caveat(*loot)}".strip()
