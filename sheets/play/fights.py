"""An encounter as one member of the table sees it."""

from collections.abc import Iterable

from rules.core.combat import Odds
from rules.core.dice import Roller
from rules.core.document import Document
from rules.core.encounter import Encounter, Fighter, Shot
from rules.core.refusal import Refusal
from rules.core.situation import Situation
from sheets.access import CampaignAccess, SheetAccess
from sheets.models import RollResult, Sheet, Visibility
from sheets.play import events, log


def fighters(table: CampaignAccess) -> list[tuple[Fighter, SheetAccess]]:
    known = table.sheets
    return [(f, known[f.sheet]) for f in table.campaign.encounter.fighters if f.sheet in known]


def titles(table: CampaignAccess) -> dict[str, str]:
    return {each.key: str(each.sheet) for _, each in fighters(table)}


def own_titles(table: CampaignAccess) -> dict[str, str]:
    """Of the fighters whom this member controls."""
    return {key: title for key, title in titles(table).items() if table.sheets[key].can_edit}


def fallen(table: CampaignAccess) -> set[str]:
    return {fighter.sheet for fighter, each in fighters(table) if each.sheet.document.state}


def living_party(table: CampaignAccess) -> list[SheetAccess]:
    return [each for each in table.party if not each.sheet.document.gone]


def controlled(table: CampaignAccess, key: str) -> SheetAccess:
    found = table.find(key)
    found.require("can_edit")
    return found


def enlist(table: CampaignAccess, newcomers: Iterable[Sheet]) -> str:
    foes = {sheet: sheet.is_npc for sheet in newcomers}
    table.campaign.set_encounter(
        table.campaign.encounter.join({s.pk: f for s, f in foes.items()}, {})
    )
    return f"In the fight: {', '.join(map(str, foes)) or 'nobody yet'}."


def roll_order(table: CampaignAccess, encounter: Encounter, roller: Roller, secret: bool) -> str:
    ordered, steps = table.campaign.game.order(encounter.fighters, roller)
    table.campaign.set_encounter(encounter.ordered(ordered, fallen(table)))
    event = events.OrderRolled(round=encounter.round)
    return table.record(event, RollResult.build(steps=steps), secret=secret).spoken(table.is_gm)


class Attacker:
    """A fighter whom this member controls."""

    def __init__(self, table: CampaignAccess, access: SheetAccess) -> None:
        self.table, self.access, self.encounter = table, access, table.campaign.encounter
        self.encounter.find(access.key)
        self.readable: dict[str, Document] = {
            each.key: each.sheet.playable for _, each in fighters(table) if each.can_read
        }
        self.shots = self.encounter.shots(access.key, self.readable)

    def obstacle(self, shot: Shot, target: SheetAccess, situation: Situation) -> str:
        for key in (self.access.key, shot.source):
            if state := self.readable[key].state:
                return f"{self.readable[key].title} is {state.lower()}."
        if target.key in (self.access.key, shot.source):
            return "Choose another target."
        if target.sheet.document.hit_points is None:
            return f"{target.sheet} has no hit points yet."
        try:
            self.encounter.marks(self.access.key, shot, self.readable)
        except Refusal as refusal:
            return str(refusal)
        return shot.attack.obstacle(situation.distance)

    def odds(self, shot: Shot, target: SheetAccess, situation: Situation) -> Odds | None:
        """None when they would give a hidden NPC's figures away."""
        if not target.can_read:
            return None
        sheet = self.access.sheet
        return sheet.game.odds(sheet.playable, shot.attack, target.sheet.playable, situation)

    def strike(
        self, key: str, target: SheetAccess, situation: Situation, roller: Roller, secret: bool
    ) -> str:
        sheet = self.access.sheet
        self.encounter.find(target.key)
        shot = next((shot for shot in self.shots if shot.key == key), None)
        if shot is None:
            raise Refusal("That attack is not on the sheet, or the GM has not approved it.")
        if reason := self.obstacle(shot, target, situation):
            raise Refusal(reason)
        # Refused before anything is rolled: a later refusal would tell how the hidden dice fell.
        if "damage" in roller.typed:
            roller.read(shot.attack.damage, "damage")
        if not target.can_read and (theirs := roller.typed.keys() - {"roll", "damage"}):
            raise Refusal(f"{target.sheet}’s dice are rolled here. Leave this blank.", min(theirs))
        marks = self.encounter.marks(self.access.key, shot, self.readable)
        self.table.campaign.set_encounter(self.encounter.fire(marks))
        outcome = sheet.game.strike(
            sheet.playable, shot.attack, target.sheet.playable, situation, roller
        )
        weapon_is_open = self.table.find(shot.source).visibility == Visibility.OPEN
        event = events.Attacked(
            sheet=str(sheet),
            target=str(target.sheet),
            weapon=shot.attack.name if weapon_is_open else "",
            modifiers=tuple(shot.attack.modifiers(situation)),
        )
        secret = secret or (shot.source != self.access.key and not weapon_is_open)
        return log.apply(self.access, event, outcome, target, secret, marks)


def documents(table: CampaignAccess) -> dict[str, Document]:
    return {key: each.sheet.playable for key, each in table.sheets.items()}
