"""What can be done with the work of a guest whom this browser has set aside."""

from django.urls import reverse

from sheets.access import Access
from sheets.accounts import guests
from sheets.accounts import services as accounts
from sheets.accounts.forms import destination
from sheets.models import Session, User
from sheets.web.actions import Action, Redirect
from sheets.web.taps import Arguments, Serial


class GuestAction(Action[Access]):
    needs = "anyone"

    class Args(Arguments):
        guest: Serial

    args: Args

    def find(self) -> tuple[Session, User]:
        session = guests.find(self.request, self.args.guest)
        assert session.user
        return session, session.user


class MoveGuestWork(GuestAction):
    slug = "move_guest_work"
    needs = "is_signed_in"

    def question(self) -> str:
        return f"Move all of this to {guests.account_name(self.user)}? It cannot be moved back."

    def run(self) -> Redirect:
        guests.move_work(self.find()[1], self.user)
        return Redirect(destination(self.request), "Moved. It is all in one place now.")


class ReturnToGuest(GuestAction):
    slug = "return_to_guest"
    keeps_receipt = False

    def run(self) -> Redirect:
        session, guest = self.find()
        cookies = accounts.switch(self.request, guest)
        session.delete()
        return Redirect(reverse("sheets"), "You are back with this work.", cookies)


class ForgetGuest(GuestAction):
    slug = "forget_guest"

    def question(self) -> str:
        if self.find()[1].recovery_kept:
            return "Forget it here? Only its recovery link will bring it back."
        return (
            "Forget it here? Its recovery link was never kept, so it is lost for good unless "
            "another device has it."
        )

    def run(self) -> Redirect:
        self.find()[0].delete()
        return Redirect(destination(self.request), "This browser has forgotten it.")
