"""A campaign's journal and prepared encounters on their way to paper, as one reader may see them."""

from collections.abc import Collection
from contextlib import suppress

from django.db.models import QuerySet
from django.http import HttpRequest

from rules.core.encounter import Sheets
from rules.core.prepared import forecast_plan, names
from rules.core.shop import Shop
from rules.core.things import Lot
from sheets.access import CampaignAccess
from sheets.forecasts import scenes
from sheets.forecasts.worker import Unanswerable, forecaster
from sheets.formatting import plural, roughly
from sheets.models import Foe, Note, PreparedEncounter, Visibility
from sheets.printing.blocks import StatBlock
from sheets.printing.prep import PaperEncounter, PaperNote, Prep
from sheets.printing.printable import Printable
from sheets.web import throttle

MOST_FORECASTS = 12  # each that is not known already is a wait


def _notes(reader: CampaignAccess) -> QuerySet[Note]:
    return Note.objects.visible_to(reader.seat)


def _encounters(reader: CampaignAccess) -> QuerySet[PreparedEncounter]:
    unplayed = reader.campaign.encounters.unplayed()
    return unplayed if reader.is_gm else unplayed.none()


def has_pages(reader: CampaignAccess, parts: Collection[str]) -> bool:
    has_journal = "journal" in parts and (reader.campaign.premise or _notes(reader).exists())
    return bool(has_journal or ("encounters" in parts and _encounters(reader).exists()))


def edition(reader: CampaignAccess) -> list[object]:
    """It changes whenever the pages would."""
    notes = _notes(reader).values_list("title", "text", "shown", "picture")
    foes = Foe.objects.filter(encounter__in=_encounters(reader))
    party = [(each.pk, each.revision) for each in scenes.party(reader)] if reader.is_gm else []
    return [reader.campaign.premise, *notes, *party, *_encounters(reader).values(), *foes.values()]


def prep(request: HttpRequest, reader: CampaignAccess, parts: Collection[str]) -> Prep:
    journal = _journal(reader) if "journal" in parts else []
    encounters = _encounters(reader).prefetch_related("foes") if "encounters" in parts else ()
    party = {sheet.pk: sheet.playable for sheet in scenes.party(reader)} if encounters else {}
    pages, shop = [], reader.campaign.shop()
    for number, each in enumerate(encounters):
        outlook = _outlook(request, reader, each, party) if number < MOST_FORECASTS else ""
        pages.append(_encounter(reader, each, outlook, shop))
    return Prep(journal, pages)


def _journal(reader: CampaignAccess) -> list[PaperNote]:
    premise = reader.campaign.premise
    return [PaperNote("The premise", premise, "For everyone")] * bool(premise) + [
        PaperNote(
            note.title,
            note.text,
            "Shown to the players" if note.shown else "Private",
            bytes(note.jpeg),
        )
        for note in _notes(reader).defer(None)
    ]


def _encounter(
    gm: CampaignAccess, encounter: PreparedEncounter, outlook: str, shop: Shop
) -> PaperEncounter:
    campaign, blocks = gm.campaign, []
    for foe in encounter.foes.all():
        document = foe.document.under(campaign.table)
        group = [Printable(document.edit(name=n)) for n in names(document.name, foe.count, ())]
        blocks.append(StatBlock(group, about=f"Players see: {Visibility(foe.visibility).label}"))
    loot = [str(Lot(name=name, amount=amount)) for name, amount in shop.read(encounter.loot)]
    loot += [campaign.currency.words(encounter.money)] if encounter.money else []
    return PaperEncounter(
        encounter.name, encounter.scene, encounter.notes, " · ".join(loot), outlook, blocks
    )


def _outlook(
    request: HttpRequest, gm: CampaignAccess, encounter: PreparedEncounter, party: Sheets
) -> str:
    with suppress(Unanswerable):  # the rest of the page is still worth having
        plan = scenes.plan(gm, encounter, party)
        it = forecaster.work_out(throttle.who(request), forecast_plan, gm.campaign.game, plan)
        rounds = plural(round(it.rounds), "round")
        return (
            f"{it.danger}. From full health the party wins {roughly(it.wins)}, in about {rounds}."
        )
    return ""
