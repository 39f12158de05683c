"""An adventure in brief, from the entries that one reader may see.

Loading an entry is dear, so the database picks out the few that are told, and skims the attacks.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from functools import cached_property, reduce
from heapq import merge
from operator import or_
from typing import Literal, NamedTuple

from django.db.models import Q, QuerySet
from django.db.models.fields.json import KT

from rules.core.direction import isolated
from rules.core.steps import ReachedLevel, Step, TextStep, Wounded
from rules.core.stored import KINDS
from rules.core.things import Received, goods
from rules.core.trackers import StateChanged
from sheets.access import TableAccess
from sheets.formatting import listed
from sheets.models import Category, Effect, LogEntry
from sheets.play import events
from sheets.play.fight_stories import Falls, FightStory, Swing, roll_call

TOLD_KINDS = (
    events.EncounterStarted.kind,
    events.FightEnded.kind,
    events.HandoutShown.kind,
    events.Looted.kind,
    # Of `sheets.things`, which is built on this package.
    "handed_out",
    "handed_to_each",
)

Kind = Literal["fight", "fall", "words", "handout", "loot", "ending"]
ICONS: dict[Kind, str] = {
    "fight": "swords",
    "fall": "heart",
    "words": "message-square",
    "handout": "scroll-text",
    "loot": "coins",
    "ending": "flag",
}


class Moment(NamedTuple):
    kind: Kind
    title: str
    sentences: list[str]
    quote: str = ""  # in the GM's own words

    @property
    def icon(self) -> str:
        return ICONS[self.kind]


class Recap:
    def __init__(self, reader: TableAccess, number: int) -> None:
        self.reader = reader
        # The parts of a group are not marked when the whole is undone.
        entries = reader.adventure_log(number).filter(undone=False).exclude(parent__undone=True)
        self.entries = entries if reader.is_gm else entries.filter(secret=False)

    @cached_property
    def moments(self) -> list[Moment]:
        """In order. A fight stands where it began."""
        story = self._story()
        fights = (each for each in story if isinstance(each, FightStory))
        hits = self.entries.in_bulk([each.hardest.entry for each in fights if each.hardest])
        return [_fight(each, hits) if isinstance(each, FightStory) else each for each in story]

    @property
    def has_secrets(self) -> bool:
        """Whether the players' may differ from it."""
        categories = (Category.ATTACK, Category.CHANGE, Category.TRADE)
        return self.entries.filter(secret=True, category__in=categories).exists()

    def _story(self) -> list[Moment | FightStory]:
        story: list[Moment | FightStory] = []
        fight, handouts = None, set()
        both: list[Iterable[Swing | LogEntry]] = [self._swings(), self._told()]
        for each in merge(*both, key=_place):
            if isinstance(each, Swing):
                if fight is None:
                    story.append(fight := FightStory())
                fight.add(each)
                continue
            match event := each.event:
                case events.EncounterStarted():
                    story.append(fight := FightStory(event.name, event.scene))
                case events.FightEnded():
                    if fight:
                        fight.rounds = event.rounds
                    fight = None
                case events.HandoutShown():
                    if (event.note, event.title) not in handouts:
                        story.append(Moment("handout", str(event), []))
                    handouts.add((event.note, event.title))
                case _:
                    story += _moments(each, fight)
        return story

    def _swings(self) -> Iterator[Swing]:
        attacks = self.entries.filter(category=Category.ATTACK)
        # Other kinds of harm, such as to a hull, can give hidden figures away.
        hits = attacks.filter(_has_step(Wounded)).order_by()
        wounds = Effect.objects.filter(entry__in=hits, tally="damage")
        harm = dict(wounds.order_by("amount").values_list("entry_id", "amount"))
        paths = ("event__sheet", "event__target", "result__by_foe")
        for key, attacker, target, by_foe in attacks.values_list(
            "pk", *(KT(f"data__{path}") for path in paths)
        ):
            yield Swing(key, attacker, target, by_foe == "true", harm.get(key, 0))

    def _told(self) -> QuerySet[LogEntry]:
        # Older messages do not say who was a GM. Those of a player who has left have no seat either.
        gms = self.reader.campaign.gms.values("name")
        by_gm = Q(data__event__by_gm=True) | Q(seat=None, author__in=gms)
        could_fell = (Category.ATTACK, Category.CHANGE, Category.ROLL)
        return self.entries.filter(
            Q(category=Category.AWARD)
            | Q(category=Category.MESSAGE, secret=False) & by_gm
            | Q(category__in=(Category.EVENT, Category.TRADE), data__event__kind__in=TOLD_KINDS)
            | Q(category__in=could_fell) & _has_step(StateChanged)
        )


def _has_step(step: type[Step]) -> Q:
    """It searches the stored text, as SQLite cannot search a JSON list, so it may find too much."""
    kinds = (kind for kind, fact in KINDS.items() if issubclass(fact, step))
    return reduce(or_, (Q(data__icontains=f'"{kind}"') for kind in kinds))


def _place(each: Swing | LogEntry) -> int:
    return each.entry if isinstance(each, Swing) else each.pk


def _fight(fight: FightStory, hits: dict[int, LogEntry]) -> Moment:
    hardest = hits.get(fight.hardest.entry) if fight.hardest else None
    return Moment("fight", fight.name or "A fight", fight.sentences(hardest), fight.scene)


def _moments(entry: LogEntry, fight: FightStory | None) -> list[Moment]:
    """None for a fall in a fight, which that fight tells."""
    steps = entry.result.steps
    if entry.is_message:
        return [Moment("words", "", [], str(entry))]
    if entry.is_award:
        return [Moment("ending", str(entry), _rewards(steps))]
    if entry.category == Category.TRADE:
        if steps:
            return [Moment("loot", str(entry), _rewards(steps))]
        return [Moment("loot", "", [f"{entry}."])]
    falls = fight.falls if fight else Falls()
    for step in steps:
        if isinstance(step, StateChanged):
            falls.add(step)
    return [Moment("fall", "", falls.sentences)] if falls.fates and not fight else []


def _rewards(steps: tuple[Step, ...]) -> list[str]:
    """Those who got the same share a sentence. Experience is left to the full log."""
    things, levels, worded = defaultdict(list), defaultdict(list), []
    for step in steps:
        if isinstance(step, Received):
            things[step.name].append(goods(step.lot, step.money, step.currency))
        elif isinstance(step, ReachedLevel):
            levels[step.level].append(step.name)
        elif isinstance(step, TextStep):
            worded.append(f"{isolated(step.name)}: {step.verdict}.")
    shares = defaultdict(list)
    for name, got in things.items():
        shares[listed(got)].append(isolated(name))
    return [
        *(
            f"{listed(who)} {'each got' if who[1:] else 'got'} {got}."
            for got, who in shares.items()
        ),
        *(f"{roll_call(who)} reached level {level}." for level, who in levels.items()),
        *worded,
    ]
