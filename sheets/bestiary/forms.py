"""A user's own creatures."""

from django.http import Http404
from django.urls import reverse

from rules.core.document import Document
from rules.core.game import Game
from rules.core.refusal import Refusal
from rules.games import GAMES
from sheets.access import Access
from sheets.bestiary import listings
from sheets.bestiary.figures import FiguresForm
from sheets.exchange import bestiaries
from sheets.formatting import plural
from sheets.models import Creature, User
from sheets.web.actions import Action, Redirect
from sheets.web.fields import Upload, as_field_error
from sheets.web.taps import Arguments, Key


def starting_point(game: Game, user: User | None, key: str) -> Document:
    """A listed creature, or for a kind of sheet, ordinary figures with no name."""
    if key in game.kinds:
        usual = game.yardsticks[key].document
        return usual.without(usual.entries).edit(name="", description="", emblem="")
    if listing := listings.find(game, user, key):
        return listing.document
    raise Http404("That creature is not in the bestiary, or has been deleted.")


class SaveCreature(FiguresForm[Access]):
    slug = "save_creature"
    needs = "anyone"
    admits_guest = True

    class Args(Arguments):
        as_new: bool = False

    args: Args

    @property
    def address(self) -> dict[str, str]:
        assert self.request.resolver_match
        return self.request.resolver_match.kwargs

    def source(self) -> Document:
        game, key = GAMES[self.address["slug"]], self.address["creature"]
        return starting_point(game, self.access.user, key)

    def run(self) -> Redirect:
        own = self.user.creatures.select_for_update().filter(pk=self.address["creature"]).first()
        document = self.edited()
        if own and not self.args.as_new:
            own.set_document(document)
        else:
            Creature.keep(self.user, [document])
        return Redirect(
            reverse("bestiary", args=[document.game]), f"{document.title} is in your bestiary."
        )


class DeleteCreature(Action[Access]):
    slug = "delete_creature"
    needs = "is_signed_in"

    class Args(Arguments):
        creature: Key

    args: Args

    @property
    def creature(self) -> Creature:
        if found := self.user.creatures.filter(pk=self.args.creature).first():
            return found
        raise Refusal("That creature has been deleted already.")

    def question(self) -> str:
        return (
            f"Delete {self.creature} for good? NPCs and encounters made from it stay as they are."
        )

    def run(self) -> str:
        creature = self.creature
        creature.delete()
        return f"{creature} is deleted."


class ImportCreatures(Action[Access]):
    slug = "import_creatures"
    needs = "anyone"
    admits_guest = True

    creatures = Upload("File", ".json,.pdf", "A bestiary’s file, or any one sheet as JSON or PDF.")

    def clean_creatures(self) -> list[Document]:
        with as_field_error():
            return bestiaries.read_any(self.cleaned_data["creatures"].read())

    def run(self) -> Redirect:
        documents = self.cleaned_data["creatures"]
        new = Creature.keep(self.user, documents)
        had = f" You had the other {len(documents) - new}." if new < len(documents) else ""
        url = reverse("bestiary", args=[documents[0].game])
        return Redirect(url, f"Imported {plural(new, 'creature')}.{had}")
