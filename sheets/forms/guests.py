"""What can be done with the work of a guest whom this browser has set aside. The key is that guest."""

from django.urls import reverse

from sheets.access import Visitor
from sheets.forms.accounts import SigningIn, destination
from sheets.forms.action import Action, Go
from sheets.forms.library import Own
from sheets.services import accounts, guests


class MoveGuestWork(Own):
    def run(self) -> Go:
        guest = guests.find(self.request, self.key).user
        assert guest
        guests.move_work(guest, self.user)
        return Go(destination(self.request), "Moved. It is all in one place now.")


class ReturnToGuest(SigningIn[Visitor]):
    def run(self) -> Go:
        session = guests.find(self.request, self.key)
        assert session.user
        cookies = accounts.switch(self.request, session.user)
        session.delete()
        return Go(reverse("sheets"), "You are back with this work.", cookies)


class ForgetGuest(Action[Visitor]):
    needs = "anyone"

    def run(self) -> Go:
        guests.find(self.request, self.key).delete()
        return Go(destination(self.request), "This browser has forgotten it.")
