"""The sheets at a table."""

from django.urls import reverse

from rules.core import parity
from rules.core.dealing import Made
from rules.core.document import Document
from rules.core.encounter import kind_of
from rules.core.refusal import Refusal
from sheets.access import SheetAccess
from sheets.builder import services as sheets
from sheets.builder.starters import Start
from sheets.campaigns import events, levels, ready_made, seating
from sheets.campaigns.forms import CampaignAction
from sheets.models import Creature, Notice, Sheet, SheetRole, Visibility
from sheets.web.actions import Redirect
from sheets.web.fields import Choice, Number, Text
from sheets.web.taps import Arguments, Key

MOST_NPCS_AT_ONCE = 20


class NewCharacter(CampaignAction):
    slug = "new_character"
    needs = "is_seated"

    Args = Start
    args: Start

    def run(self) -> Redirect:
        access, campaign, what = self.access, self.campaign, self.args.what
        if what in campaign.game.recipes and not campaign.game.recipes[what].playable:
            raise Refusal("Only the GM can make one of those.")
        made = sheets.make(
            campaign.game, campaign.table, **dict(self.args), others=access.documents
        )
        if access.is_gm and made.sheet.shared:
            sheet = sheets.create(made, access.author, campaign=campaign, role=SheetRole.PARTY)
        else:
            sheet = sheets.create(made, access.author, access.user, campaign, seat=access.seat)
        self.announce(events.SheetStarted(noun=sheet.document.noun))
        return Redirect(self.args.landing(sheet))


class OnSheet(CampaignAction):
    class Args(Arguments):
        sheet: Key

    args: Args

    @property
    def to_sheet(self) -> SheetAccess:
        return self.access.find(self.args.sheet)

    @property
    def sheet(self) -> Sheet:
        return self.to_sheet.sheet


class Bring(OnSheet):
    slug = "bring"
    needs = "is_seated"

    def run(self) -> str:
        return f"{seating.bring(self.args.sheet, self.access.seat)} is at the table."


class BringAsNpc(OnSheet):
    slug = "bring_as_npc"

    def run(self) -> str:
        npc = seating.bring_as_npc(self.args.sheet, self.access.seat)
        return f"A copy of {npc} is at the table, as an unseen NPC. Yours stays under Sheets."


class NewNpcs(CampaignAction):
    slug = "new_npcs"

    what = Choice("Who or what")
    name = Text("Name", "Optional.")
    count = Number("How many", 1, MOST_NPCS_AT_ONCE, blank=1)
    level = Number("Level", 0, 0)
    visibility = Choice("Players see", dict(Visibility.choices))

    def setup(self) -> None:
        game = self.campaign.game
        recipes = sorted(game.recipes.items(), key=lambda pair: (pair[1].kind, pair[1].playable))
        self.own = {row.pk: row for row in self.user.creatures.filter(slug=game.slug)}
        own = sorted((f"Yours: {row}", key) for key, row in self.own.items())
        made = {key: label for label, key in own}
        made |= {key: f"{recipe.group}: {recipe.label}" for key, recipe in recipes}
        blanks = {
            kind: f"Blank {document.noun}, to type in" for kind, document in game.kinds.items()
        }
        self.fields["what"] = Choice("Who or what", made | blanks)
        self.fields["level"] = Number("Level", game.levels[0], game.levels[-1])
        if len(game.levels) == 1:
            del self.fields["level"]

    def make(self) -> list[Sheet]:
        values, made, others = self.cleaned_data, list[Made](), self.access.documents
        for _ in range(values["count"]):
            one = self._one([*others, *(each.sheet for each in made)])
            made.append(one._replace(sheet=one.sheet.edit(name=values["name"] or one.sheet.name)))
        are_alike = len({each.sheet.name for each in made}) == 1
        size = len(made) if are_alike else 1
        return seating.add_npcs(self.access.seat, made, size, values["visibility"])

    def _one(self, others: list[Document]) -> Made:
        campaign, what = self.campaign, self.cleaned_data["what"]
        if what in self.own:
            return Made(self.own[what].document)
        level = self.cleaned_data.get("level")
        return sheets.make(campaign.game, campaign.table, what, level=level, others=others)

    def run(self) -> str | Redirect:
        npcs = self.make()
        if len(npcs) == 1 and self.cleaned_data["what"] in self.campaign.game.kinds:
            return Redirect(reverse("build", args=[npcs[0].pk]))
        return f"Added {', '.join(map(str, npcs))}."


class KeepCreature(OnSheet):
    slug = "keep_creature"

    def run(self) -> str:
        if not self.sheet.is_npc:
            raise Refusal("Only an NPC can go in your bestiary.")
        document = self.sheet.document.edit(name=kind_of(self.sheet.document))
        is_new = Creature.keep(self.user, [document])
        return f"{document.title} is in your bestiary{'' if is_new else ' already'}."


class TakeReadyMade(OnSheet):
    slug = "take_ready_made"
    needs = "is_seated"

    def run(self) -> Redirect:
        sheet = ready_made.take(ready_made.find(self.campaign, self.args.sheet), self.access)
        return Redirect(reverse("sheet", args=[sheet.pk]), f"{sheet} is yours to keep.")


class SetInPlay(OnSheet):
    slug = "set_in_play"

    class Args(OnSheet.Args):
        on: bool

    args: Args

    def run(self) -> str:
        self.sheet.set(in_play=self.args.on)
        whose = "the GM’s" if self.args.on else "the player’s"
        return f"{self.sheet}’s attributes are now {whose} to change."


class CatchUp(OnSheet):
    slug = "catch_up"

    def run(self) -> str:
        usual, sheet = levels.standard(self.access), self.sheet
        if not (usual and sheet in levels.stragglers(self.access, usual)):
            raise Refusal(f"{sheet} is not far behind the others.")
        sheets.save(self.to_sheet, parity.caught_up(sheet.document, usual))
        return f"{sheet} is now level {usual.level}. Its player has those levels to spend."


class Reveal(OnSheet):
    slug = "reveal"

    class Args(OnSheet.Args):
        visibility: Visibility

    args: Args

    def run(self) -> str:
        return seating.reveal([self.sheet], self.args.visibility)


class GiveToParty(OnSheet):
    """A player's own vessel, or one of the GM's."""

    slug = "give_to_party"
    needs = "is_seated"

    def question(self) -> str:
        if not self.to_sheet.is_owner:
            return f"Give {self.sheet} to the party? Every player will see it, but not its notes."
        return (
            f"Give {self.sheet} to the party? It leaves your Sheets, and any share link ends. "
            "The GM will manage it, and only GMs will be able to read its private notes."
        )

    def run(self) -> str:
        self.to_sheet.require("can_share")
        if not self.sheet.document.shared:
            raise Refusal(f"A {self.sheet.document.noun} cannot belong to the party.")
        self.sheet.set(role=SheetRole.PARTY, owner=None, seat=None, share=None)
        return self.announce(events.GivenToParty(sheet=str(self.sheet)))


class TakeFromParty(OnSheet):
    slug = "take_from_party"

    def run(self) -> str:
        if not self.sheet.is_the_partys:
            raise Refusal("That does not belong to the party.")
        self.sheet.set(role=SheetRole.NPC, visibility=Visibility.OPEN)
        return self.announce(events.TakenFromParty(sheet=str(self.sheet)))


class Withdraw(OnSheet):
    """A character goes back to its owner, and an NPC to the GM's trash."""

    slug = "withdraw"
    needs = "is_seated"

    def question(self) -> str:
        if self.sheet.owner_id:
            return f"Take {self.sheet} out of the campaign? The sheet is kept, but its approvals are not."
        if self.sheet.is_the_partys:
            return f"Take {self.sheet} from the party, and move it to your trash?"
        return ""

    def run(self) -> str:
        access, sheet = self.to_sheet, self.sheet
        access.require("can_edit")
        if sheet.owner_id is None:
            if sheet.is_the_partys:
                self.announce(events.TakenFromParty(sheet=str(sheet)))
            seating.discard(sheet, self.access.seat)
            return f"{sheet} is in the trash, under Sheets."
        if sheet.seat and not access.is_owner:
            seating.notify(sheet.seat, Notice.Kind.WITHDRAWN, access.author, str(sheet))
        seating.release(sheet, access.author)
        return self.announce(events.SheetLeft(sheet=str(sheet)))


ACTIONS = (
    NewCharacter,
    Bring,
    BringAsNpc,
    NewNpcs,
    KeepCreature,
    TakeReadyMade,
    SetInPlay,
    CatchUp,
    Reveal,
    GiveToParty,
    TakeFromParty,
    Withdraw,
)
