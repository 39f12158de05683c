import re
from urllib.parse import urlencode

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme

from rules.refusal import Refusal
from sheets.access import Returning, Visitor
from sheets.forms.action import Action, Go, S
from sheets.forms.fields import Password, Text, Tick
from sheets.forms.library import Own
from sheets.models import User
from sheets.models.base import new_token
from sheets.services import accounts, passwords, sign_ins, throttle


def username_field() -> Text:
    return Text(
        "Username",
        required=True,
        most=30,
        autocomplete="username",
        read=lambda text: User.normalize_username(text).lower()[:40],
    )


def destination(request: HttpRequest) -> str:
    wanted = request.GET.get("next", "")[:200]
    safe = wanted.startswith("/") and url_has_allowed_host_and_scheme(wanted, None)
    return wanted if safe else reverse("sheets")


class SigningIn(Action[S]):
    needs = "anyone"
    repeatable = True

    def sign_in(self, user: User, url: str, message: str) -> Go:
        """Nothing moves. If a guest's work stays behind, the next page asks what to do with it."""
        cookies = accounts.switch(self.request, user)
        if cookies:
            url = f"{reverse('guests')}?{urlencode({'next': url})}"
        return Go(url, message, cookies)


class SignIn(SigningIn[Visitor]):
    username = username_field()
    password = Password("Password")

    def clean(self) -> None:
        """Before the transaction: a failure must be counted even though the action is refused."""
        if not self.errors:
            self.account = passwords.authenticate(self.request, **self.cleaned_data)

    def run(self) -> Go:
        said = f"Signed in as {self.account.username}."
        return self.sign_in(self.account, destination(self.request), said)


class OpenLink(Action[Visitor]):
    """For a link that names an address which the site no longer has."""

    needs = "anyone"
    repeatable = True

    link = Text(
        "Recovery link", "Paste it, even if it has an old address.", required=True, most=500
    )

    def run(self) -> Go:
        found = re.search(r"/recover/([a-z0-9]{1,40})", self.cleaned_data["link"].lower())
        if not found:
            raise Refusal("That is not a recovery link, which has /recover/ in it.", "link")
        return Go(reverse("recover", args=[found[1]]))


class Recover(SigningIn[Returning]):
    def run(self) -> Go:
        account = self.subject.account
        if account.moved_to_id:
            return Go(self.request.path)  # which says where to
        seats = list(account.seats.all()[:2])
        url, said = reverse("sheets"), "Welcome back."
        if account.has_usable_password():
            url, said = reverse("account"), "Welcome back. You can choose a new password here."
        elif len(seats) == 1:
            url = reverse("party", args=[seats[0].campaign_id])
        onward = self.sign_in(account, url, said)
        accounts.note_recovery(self.request)
        return onward


class Confirmed(Own):
    """Asks for the password, unless there is none or a recovery link has just stood in for it."""

    current_password = Password("Current password", required=False)

    def clean_current_password(self) -> None:
        if not accounts.asks_password(self.request, self.user):
            return
        typed = self.cleaned_data["current_password"]
        try:
            passwords.authenticate(self.request, self.user.get_username(), typed)
        except Refusal as refusal:
            raise type(refusal)(str(refusal), "current_password") from None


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
        sign_ins.sign_again(self.user.sessions.all())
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


class DismissNotices(Own):
    """The key is the latest one that was on show."""

    def run(self) -> str:
        self.user.notices.filter(pk__lte=int(self.key[:17]) if self.key.isdecimal() else 0).delete()
        return ""


class SignOut(Own):
    def run(self) -> Go:
        auth.logout(self.request)
        return Go(reverse("home"), "Signed out.")


class DeleteAccount(Confirmed):
    sure = Tick("Delete my sheets and my account for good", required=True)

    def run(self) -> Go:
        accounts.delete(self.request, self.user)
        return Go(reverse("home"), "Your account is deleted.")
