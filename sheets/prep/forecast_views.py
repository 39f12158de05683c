"""Forecasts. Each is fetched apart from the page that shows it, and is a page itself without scripts."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import cached_property
from typing import ClassVar, NamedTuple, TypeVar, TypeVarTuple

from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from rules.core import appraisal, counteroffers, prepared
from rules.core.document import Document
from rules.core.forecast import Forecast, forecast
from rules.core.game import Game
from rules.core.refusal import Refusal
from sheets.forecasts import scenes
from sheets.forecasts.worker import Unanswerable, forecaster
from sheets.hosting.workers import Busy
from sheets.models import PreparedEncounter, Sheet
from sheets.play.charts import Chart, chart
from sheets.play.kits import kit_for
from sheets.prep.encounter_forms import CountFoes
from sheets.prep.views import GmPage, OfEncounter, OfFoe
from sheets.web import throttle

ENCOUNTERS_COMPARED = 5
SLIGHT = 0.02  # two forecasts may differ by this much through chance alone

T = TypeVar("T")
Arguments = TypeVarTuple("Arguments")


class Outlook(NamedTuple):
    forecast: Forecast
    sheets: Mapping[str, Sheet]

    @property
    def falls(self) -> list[tuple[Sheet, float]]:
        """The most at risk first."""
        ranked = sorted(self.forecast.falls.items(), key=lambda pair: -pair[1])
        return [(self.sheets[key], chance) for key, chance in ranked]

    @property
    def chart(self) -> Chart:
        return chart(self.forecast.chart())

    @property
    def rounds(self) -> int:
        return round(self.forecast.rounds)

    @property
    def may_stall(self) -> bool:
        return self.forecast.undecided >= SLIGHT


class ForecastPage(GmPage):
    template_name = "prep/forecast_page.html"
    excerpt: ClassVar[str]

    found: object = None
    problem: Refusal | None = None

    def work_out(self) -> object:
        """For the excerpt, as `page.found`."""
        raise NotImplementedError

    @property
    def back(self) -> str:
        raise NotImplementedError

    def ask(self, function: Callable[[Game, *Arguments], T], *arguments: *Arguments) -> T:
        who = throttle.who(self.request)
        return forecaster.work_out(who, function, self.campaign.game, *arguments)

    @property
    def followed(self) -> None:
        """Redrawing has few threads, and none of them may wait for the forecaster."""
        return None

    @cached_property
    def party(self) -> dict[str, Sheet]:
        return {sheet.pk: sheet for sheet in scenes.party(self.access)}

    @cached_property
    def untaken(self) -> list[Sheet]:
        return scenes.untaken(self.access)

    @property
    def sheets(self) -> dict[str, Sheet]:
        return {key: each.sheet for key, each in self.access.everyone.items()} | self.party

    def plan(self, encounter: PreparedEncounter, **changed: Document) -> prepared.Plan:
        documents = {key: sheet.playable for key, sheet in self.party.items()}
        return scenes.plan(self.access, encounter, documents | changed)

    @property
    def terms(self) -> str:
        return kit_for(self.campaign.game).forecast_terms

    def respond(self) -> HttpResponse:
        try:
            self.found = self.work_out()
        except Refusal as refusal:
            self.problem = refusal
        if "Rollwright-Excerpt" not in self.request.headers:
            return super().respond()
        response = render(self.request, "prep/forecasts/excerpt.html", {"page": self})
        response["Vary"] = "Rollwright-Excerpt"
        if isinstance(self.problem, Busy | throttle.TooFast):
            response["Retry-After"] = 2
        return response


class LiveForecast(ForecastPage):
    excerpt = "prep/forecasts/live.html"

    def work_out(self) -> Outlook:
        return Outlook(self.ask(forecast, scenes.live(self.access)), self.sheets)

    @property
    def back(self) -> str:
        return reverse("fight", args=[self.campaign.pk])


class OfPrepared(OfEncounter, ForecastPage):
    @property
    def back(self) -> str:
        return reverse("encounter", args=[self.campaign.pk, self.encounter.pk])


class EncounterForecast(OfPrepared):
    excerpt = "prep/forecasts/encounter.html"

    def work_out(self) -> Outlook:
        return Outlook(self.ask(prepared.forecast_plan, self.plan(self.encounter)), self.sheets)


class SuggestedNumbers(OfFoe, OfPrepared):
    excerpt = "prep/forecasts/numbers.html"
    actions = [CountFoes]

    found: list[prepared.Suggestion]

    @property
    def has_one_for_each_aim(self) -> bool:
        return len(self.found) == len(prepared.AIMS)

    def work_out(self) -> list[prepared.Suggestion]:
        plan = self.plan(self.encounter)
        place = self.encounter.foes.filter(pk__lt=self.foe.pk).count()
        # The answer is the same whatever their number is now, so it is one question.
        plan = plan.with_band(place, plan.bands[place]._replace(size=1))
        return self.ask(prepared.suggest, plan, place)


class Shift(NamedTuple):
    """The party's chances to win one encounter, without an entry and with it."""

    encounter: PreparedEncounter
    without: float
    with_it: float
    as_offered: float | None = None

    @property
    def is_slight(self) -> bool:
        return abs(self.with_it - self.without) < SLIGHT


class EntryForecast(ForecastPage):
    """What one attack, were it approved, does to the encounters that are still to be played."""

    excerpt = "prep/forecasts/entry.html"

    def work_out(self) -> list[Shift]:
        sheet, entry = self.party.get(self.kwargs["sheet"]), self.kwargs["entry"]
        if sheet is None:
            raise Http404
        versions = [sheet.playable.without({entry}), sheet.contents.playable_with(entry)]
        if not appraisal.attack_of(versions[1], entry):
            raise Refusal("It makes no attack, so numbers cannot judge it.")
        petition = sheet.petitions.get(entry)
        offer = petition and counteroffers.terms(versions[1], sheet.approvals, petition)
        versions += [offer.document] if offer and offer.document else []
        waiting = self.campaign.encounters.ready_to_play()
        shifts = []
        for encounter in waiting.prefetch_related("foes")[:ENCOUNTERS_COMPARED]:
            plans = (self.plan(encounter, **{sheet.pk: each}) for each in versions)
            with suppress(Unanswerable):
                chances = [self.ask(prepared.forecast_plan, plan).wins for plan in plans]
                shifts.append(Shift(encounter, *chances))
        return shifts

    @property
    def back(self) -> str:
        return reverse("inbox", args=[self.campaign.pk])
