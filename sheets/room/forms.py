from collections.abc import Mapping

from rules.core.fields import Json
from sheets.access import CampaignAccess
from sheets.campaigns.forms import CampaignAction
from sheets.models.base import new_token
from sheets.web.editing import Autosave
from sheets.web.fields import Choice, Tick


class NewRoomLink(CampaignAction):
    slug = "new_room_link"

    def run(self) -> str:
        had_one = bool(self.campaign.room)
        self.campaign.set(room=new_token())
        return "The old link no longer works." if had_one else "Open this link on the big screen."


class RevokeRoomLink(CampaignAction):
    slug = "revoke_room_link"

    def run(self) -> str:
        self.campaign.set(room=None, room_invites=False)
        return "The screen’s link no longer works."


class RoomChoices(CampaignAction, Autosave[CampaignAccess]):
    slug = "room_choices"

    handout = Choice("Handout")
    invites = Tick("Show the invitation’s code", "Anyone who sees the screen can then join.")

    def setup(self) -> None:
        shown = self.campaign.journal.filter(shown=True).values_list("pk", "title")
        about = "The one that you last showed from the journal comes up by itself."
        self.fields["handout"] = Choice("Handout", {0: "None"} | dict(shown), about)
        super().setup()

    def stored(self) -> Mapping[str, object]:
        current = self.campaign.journal.filter(on_screen=True).values_list("pk", flat=True).first()
        return {"handout": current or 0, "invites": self.campaign.room_invites}

    def save(self, edits: Json) -> str:
        if "handout" in edits:
            self.campaign.journal.put_on_screen(edits["handout"])
        if "invites" in edits:
            self.campaign.set(room_invites=edits["invites"])
        return "The screen shows that now."


ACTIONS = (NewRoomLink, RevokeRoomLink, RoomChoices)
