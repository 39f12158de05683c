from secrets import randbits

from django.forms import ValidationError
from django.urls import reverse

from rules.core import one_shots
from rules.core.one_shots import MOST_PLAYERS, USUAL_PLAYERS, Story
from sheets.access import Access
from sheets.forecasts.worker import forecaster
from sheets.looks import GAME_OF
from sheets.prep import services
from sheets.web import throttle
from sheets.web.actions import Action, Redirect
from sheets.web.fields import Choice, Text, as_field_error
from sheets.web.taps import Arguments, Key


class MakeOneShot(Action[Access]):
    slug = "make_one_shot"
    needs = "anyone"
    admits_guest = True

    class Args(Arguments):
        look: Key

    args: Args

    players = Choice(
        "Players, besides you",
        {n: str(n) for n in range(1, MOST_PLAYERS + 1)},
        initial=USUAL_PLAYERS,
    )
    gm_name = Text("Your name", "Optional.", autocomplete="nickname")

    def setup(self) -> None:
        self.initial["gm_name"] = self.access.user.name if self.access.user else ""

    def clean(self) -> None:
        """Dealt before the transaction begins, as fitting the fights takes a while."""
        if self.args.look not in GAME_OF:
            raise ValidationError("That is no longer among the choices. Choose again.")
        if not self.errors:
            game, players = GAME_OF[self.args.look], self.cleaned_data["players"]
            with as_field_error():
                throttle.ONE_SHOTS.spend(throttle.who(self.request))
                self.dealt = forecaster.run(one_shots.deal, game, self.story, players, randbits(64))

    @property
    def story(self) -> Story:
        """The one whose name the fewest of their campaigns have."""
        user = self.access.user
        had = list(user.seats.values_list("campaign__name", flat=True)) if user else []
        stories = one_shots.stories(GAME_OF[self.args.look], self.args.look)
        return min(stories, key=lambda story: had.count(story.name))

    def run(self) -> Redirect:
        name = self.cleaned_data["gm_name"] or self.user.name or "The GM"
        gm = services.create_one_shot(GAME_OF[self.args.look], self.dealt, self.user, name)
        said = "Your one-shot is ready. Print it as it is, or change anything first."
        return Redirect(reverse("prep", args=[gm.campaign_id]), said)
