from functools import cached_property

from django.urls import reverse

from sheets.models import SheetUpload
from sheets.things import claims
from sheets.updates import file_forms
from sheets.updates.paper_forms import BackFromPaper
from sheets.web.actions import Redirect
from sheets.web.pages import Actions, SheetPage


class PaperPage(SheetPage):
    """Where the code on a printed sheet leads. Whoever can only read the sheet is sent on to it."""

    template_name = "updates/paper.html"

    @property
    def is_theirs(self) -> bool:
        return self.access.can_edit and self.sheet.can_play

    def get_actions(self) -> Actions:
        return (BackFromPaper, *claims.ACTIONS) if self.sheet.can_play else ()

    def prepare(self) -> Redirect | None:
        return None if self.is_theirs else Redirect(reverse("sheet", args=[self.access.key]))

    @property
    def claims(self) -> list[claims.ClaimRow]:
        return claims.rows([self.access])


class UpdatePage(SheetPage):
    template_name = "updates/update.html"
    needs = "can_edit"
    actions = file_forms.ACTIONS

    @property
    def is_multipart(self) -> bool:
        return True

    @cached_property
    def upload(self) -> SheetUpload | None:
        return file_forms.upload_for(self.access)
