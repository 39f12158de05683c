from django.http import Http404
from django.urls import reverse

from sheets import access
from sheets.access import SheetAccess
from sheets.things import claims
from sheets.updates import file_forms
from sheets.updates.paper_forms import BackFromPaper
from sheets.web.actions import Redirect
from sheets.web.pages import Actions, SheetPage


class PaperPage(SheetPage):
    """Where the code on a printed sheet leads. Whoever can only read the sheet is sent on to it."""

    template_name = "updates/paper.html"

    def open(self) -> SheetAccess:
        try:
            return super().open()
        except Http404:
            if access.user_of(self.request):
                raise
            raise Http404(
                "If this sheet is yours, scan its code again in the browser where you use "
                "Rollwright, or sign in here."
            ) from None

    def get_actions(self) -> Actions:
        return (BackFromPaper, *claims.ACTIONS) if self.sheet.can_play else ()

    def prepare(self) -> Redirect | None:
        if self.access.can_edit and self.sheet.can_play:
            return None
        why = "The GM puts in what changed on the party’s vessel." * self.sheet.is_the_partys
        return Redirect(reverse("sheet", args=[self.access.key]), why)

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
