"""What a table's log says about its people and sheets, and what a sheet's history says."""

from rules.core.changes import Change
from rules.core.document import Document
from rules.core.fields import Model
from rules.games import GAMES
from sheets.models import Event


class Joined(Event):
    kind = "joined"
    words = "Joined the table."


class Left(Event):
    """By their own choice or the GM's: the entry's author says whose."""

    kind = "left"
    words = "{name} is no longer at the table."

    name: str


class Renamed(Event):
    kind = "renamed"
    words = "Now goes by {name}."

    name: str


class Promoted(Event):
    kind = "promoted"
    words = "{name} is now a GM."

    name: str


class Demoted(Event):
    kind = "demoted"
    words = "{name} is now a player."

    name: str


class SeatMoved(Event):
    kind = "seat_moved"
    words = "{name}’s seat moved to a new device."

    name: str


class SeatsMerged(Event):
    kind = "seats_merged"
    words = "{name}’s seat and characters are now {into}’s."

    name: str
    into: str


class SeatLinksEnded(Event):
    kind = "seat_links_ended"
    words = (
        "The links to seats no longer work, as the GMs have changed, nor do the printed codes of "
        "any ready-made characters. See People and Prep for new ones."
    )


class ChannelLeft(Event):
    kind = "channel_left"
    leads_to = "discord"
    words = "Discord is disconnected, as {name} gave its address and has gone."

    name: str


class SheetStarted(Event):
    kind = "sheet_started"
    words = "Started a new {noun}."

    noun: str


class GivenToParty(Event):
    kind = "given_to_party"
    words = "{sheet} now belongs to the party."

    sheet: str


class TakenFromParty(Event):
    kind = "taken_from_party"
    words = "{sheet} no longer belongs to the party."

    sheet: str


class OrderRolled(Event):
    kind = "order_rolled"
    words = "The order is rolled for round {round}"

    round: int


class SheetLeft(Event):
    kind = "sheet_left"
    words = "{sheet} left the party."

    sheet: str


class RulesChanged(Event):
    kind = "rules_changed"

    game: str
    rules: dict[str, bool | int | str | None]

    def __str__(self) -> str:
        options = GAMES[self.game].options if self.game in GAMES else ()
        changed = (o for o in options if o.name in self.rules)
        said = "; ".join(f"{o.label}: {o.choices.get(self.rules[o.name])}" for o in changed)
        return f"Table’s rules changed. {said}."


class Arrival(Model):
    """A sheet's figures are said in the open, since it can be changed freely while it is away."""

    subtitle: str
    figures: tuple[tuple[str, int], ...]  # by field

    @classmethod
    def of(cls, document: Document) -> "Arrival":
        scores = [(each.slot, each.value) for each in document.attribute_scores() if each.value]
        earned = [(name, getattr(document, name)) for name in document.earned]
        money = [(document.currency.value, document.balance)] if document.balance > 0 else []
        return cls.build(subtitle=document.subtitle, figures=scores + earned + money)

    def __str__(self) -> str:
        labels = {"xp": "experience", "adventures": "adventures"}
        figures = (f"{labels.get(name, name.capitalize())} {n}" for name, n in self.figures)
        return ", ".join([self.subtitle, *figures])


class SheetBrought(Event):
    kind = "sheet_brought"
    words = "Brought {sheet} to the table ({arrival})."

    sheet: str
    arrival: Arrival


class TookReadyMade(Event):
    kind = "took_ready_made"
    leads_to = "party"
    words = "{sheet} is now {name}’s."

    sheet: str
    name: str


class Taken(Change):
    kind = "taken"
    words = "Ready-made, and now {name}’s"

    name: str


class JoinedCampaign(Change):
    kind = "joined_campaign"
    words = "Joined {campaign} ({arrival})"

    campaign: str
    arrival: Arrival


class LeftCampaign(Change):
    kind = "left_campaign"
    words = "Left {campaign}"

    campaign: str
