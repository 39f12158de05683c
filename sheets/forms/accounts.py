from typing import Any

from django import forms
from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from rules.refusal import Refusal
from sheets.access import Returning, Visitor
from sheets.forms.action import Action, Go
from sheets.forms.fields import Password, Text, Tick
from sheets.forms.library import Own
from sheets.models import User
from sheets.models.base import new_token
from sheets.services import accounts, throttle


def username_field() -> Text:
    return Text(
        "Username",
        required=True,
        most=30,
        autocomplete="username",
        read=lambda text: User.normalize_username(text).lower()[:40],
    )


def authenticate(action: Action[Any], username: str | None, password: str) -> User:
    """Called while cleaning: a failure must be counted even though the action is refused."""
    throttle.PASSWORDS.spend(throttle.address(action.request))
    user = auth.authenticate(action.request, username=username, password=password)
    if isinstance(user, User):
        return user
    if getattr(action.request, "axes_locked_out", False):
        raise forms.ValidationError(
            "Too many wrong passwords. Wait ten minutes, or use your recovery link."
        )
    raise forms.ValidationError("That username and password do not match.")


class SignIn(Action[Visitor]):
    needs = "anyone"

    username = username_field()
    password = Password("Password")

    def clean(self) -> None:
        if not self.errors:
            self.account = authenticate(
                self, self.cleaned_data["username"], self.cleaned_data["password"]
            )

    def run(self) -> Go:
        accounts.sign_in(self.request, self.account, bring_along=True)
        wanted = self.request.GET.get("next", "")[:200]
        safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
        return Go(wanted if safe else reverse("sheets"), f"Signed in as {self.account.username}.")


class Recover(Action[Returning]):
    needs = "anyone"

    bring_along = Tick("Move this browser’s guest sheets and campaigns there too")

    def run(self) -> Go:
        account = self.subject.account
        accounts.sign_in(self.request, account, self.cleaned_data["bring_along"])
        accounts.note_recovery(self.request)
        seats = list(account.seats.all()[:2])
        home = (
            reverse("party", args=[seats[0].campaign_id]) if len(seats) == 1 else reverse("sheets")
        )
        if account.has_usable_password():
            return Go(reverse("account"), "Welcome back. You can choose a new password here.")
        return Go(home, "Welcome back.")


class Confirmed(Own):
    """Asks for the password, unless there is none or a recovery link has just stood in for it."""

    current_password = Password("Current password", required=False)

    def clean_current_password(self) -> None:
        if accounts.asks_password(self.request, self.user):
            authenticate(self, self.user.username, self.cleaned_data["current_password"])


class SetPassword(Confirmed):
    password = Password("New password", "At least 8 characters.", new=True)

    def clean_password(self) -> str:
        throttle.PASSWORDS.spend(throttle.address(self.request))
        validate_password(self.cleaned_data["password"])
        return make_password(self.cleaned_data["password"])

    def run(self) -> str:
        if self.user.is_guest:
            raise Refusal("Choose a username first.")
        self.save_password()
        accounts.sign_out_elsewhere(self.request, self.user)
        return "Password changed. Other devices are signed out."

    def save_password(self) -> None:
        self.user.password = self.cleaned_data["password"]
        self.user.save(update_fields=["password"])
        auth.update_session_auth_hash(self.request, self.user)


class SignUp(SetPassword):
    needs = "anyone"
    admits_guest = True

    current_password = None  # type: ignore[assignment]
    username = username_field()
    password = Password("Password", "At least 8 characters.", new=True)

    def run(self) -> str:
        if not self.user.is_guest:
            raise Refusal("You have an account already.")
        try:
            with transaction.atomic():
                User.objects.filter(pk=self.user.pk).update(username=self.cleaned_data["username"])
        except IntegrityError:
            raise Refusal("That username is taken.", "username") from None
        self.user.username = self.cleaned_data["username"]
        self.save_password()
        accounts.sign_again(self.user.sessions.all())
        self.report = self.user.recovery
        return "Your account is ready, with everything in it."


class ReplaceLink(Confirmed):
    def run(self) -> str:
        self.report = self.user.recovery = new_token()
        self.user.recovery_kept = not self.user.is_guest
        self.user.save(update_fields=["recovery", "recovery_kept"])
        accounts.sign_out_elsewhere(self.request, self.user)
        return "The old link no longer works, and other devices are signed out. Keep the new one."


class KeptLink(Own):
    def run(self) -> str:
        self.user.recovery_kept = True
        self.user.save(update_fields=["recovery_kept"])
        return "Good. The link stays on this page if you need it again."


class SignOut(Own):
    def run(self) -> Go:
        auth.logout(self.request)
        return Go(reverse("home"), "Signed out.")


class DeleteAccount(Confirmed):
    sure = Tick("Delete my sheets and my account for good", required=True)

    def run(self) -> Go:
        accounts.delete(self.request, self.user)
        return Go(reverse("home"), "Your account is deleted.")
