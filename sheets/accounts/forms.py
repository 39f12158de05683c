import re
from collections.abc import Iterator
from contextlib import contextmanager
from urllib.parse import urlencode

from django.contrib import auth
from django.contrib.auth.hashers import make_password
from django.contrib.auth.password_validation import validate_password
from django.db import IntegrityError, transaction
from django.http import HttpRequest
from django.urls import reverse

from rules.core.refusal import Refusal
from sheets.access import Access, RecoveryAccess
from sheets.accounts import passwords, sign_ins
from sheets.accounts import services as accounts
from sheets.models import User
from sheets.models.base import new_token
from sheets.web import throttle
from sheets.web.actions import A, Action, Redirect
from sheets.web.fields import Password, Text, Tick
from sheets.web.pages import local_url
from sheets.web.taps import Arguments, Serial


def username_field() -> Text:
    return Text(
        "Username",
        required=True,
        most=30,
        autocomplete="username",
        read=lambda text: User.normalize_username(text).lower()[:40],
    )


def destination(request: HttpRequest) -> str:
    return local_url(request.GET.get("next", "")[:200]) or reverse("sheets")


class AccountAction(Action[Access]):
    needs = "is_signed_in"


class SigningIn(Action[A]):
    needs = "anyone"
    keeps_receipt = False

    def sign_in(self, user: User, url: str, message: str) -> Redirect:
        """Nothing moves. If a guest's work stays behind, the next page asks what to do with it."""
        cookies = accounts.switch(self.request, user)
        if cookies:
            url = f"{reverse('guests')}?{urlencode({'next': url})}"
        return Redirect(url, message, cookies)


class SignIn(SigningIn[Access]):
    slug = "sign_in"

    username = username_field()
    password = Password("Password")

    def clean(self) -> None:
        """Before the transaction: a failure must be counted even though the action is refused."""
        if not self.errors:
            wrong = "That username and password do not match."
            self.account = passwords.authenticate(self.request, **self.cleaned_data, wrong=wrong)

    def run(self) -> Redirect:
        said = f"Signed in as {self.account.username}."
        return self.sign_in(self.account, destination(self.request), said)


class OpenLink(Action[Access]):
    """For a link that names an address which the site no longer has."""

    slug = "open_link"
    needs = "anyone"
    keeps_receipt = False

    link = Text(
        "Recovery link", "Paste it, even if it has an old address.", required=True, most=500
    )

    def run(self) -> Redirect:
        found = re.search(r"/recover/([a-z0-9]{1,40})", self.cleaned_data["link"].lower())
        if not found:
            raise Refusal("That is not a recovery link, which has /recover/ in it.", "link")
        return Redirect(reverse("recover", args=[found[1]]))


class Recover(SigningIn[RecoveryAccess]):
    slug = "recover"

    def run(self) -> Redirect:
        account = self.access.account
        if account.moved_to_id:
            return Redirect(self.request.path)  # whose page says where the work has moved to
        seats = list(account.seats.all()[:2])
        url, said = reverse("sheets"), "Welcome back."
        if account.has_usable_password():
            url, said = reverse("account"), "Welcome back. You can choose a new password here."
        elif len(seats) == 1:
            url = reverse("party", args=[seats[0].campaign_id])
        onward = self.sign_in(account, url, said)
        accounts.note_recovery(self.request)
        return onward


class Confirmed(AccountAction):
    """Asks for the password, unless there is none or a recovery link has just stood in for it."""

    current_password = Password("Current password", required=False)

    def setup(self) -> None:
        if not (self.access.user and accounts.asks_password(self.request, self.user)):
            del self.fields["current_password"]

    def clean_current_password(self) -> None:
        typed, wrong = self.cleaned_data["current_password"], "That is not your current password."
        try:
            passwords.authenticate(self.request, self.user.get_username(), typed, wrong)
        except Refusal as refusal:
            raise type(refusal)(str(refusal), "current_password") from None


class SetPassword(Confirmed):
    slug = "set_password"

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
    slug = "sign_up"
    shows_result = True
    needs = "anyone"
    admits_guest = True

    username = username_field()
    password = Password("Password", "At least 8 characters.", new=True)

    def setup(self) -> None:
        self.fields = {name: self.fields[name] for name in ("username", "password")}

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
        return "Your account is ready, with everything in it."


class ReplaceLink(Confirmed):
    slug = "replace_link"
    shows_result = True

    def run(self) -> str:
        self.user.recovery = new_token()
        self.user.recovery_kept = not self.user.is_guest
        self.user.save(update_fields=["recovery", "recovery_kept"])
        accounts.sign_out_elsewhere(self.request, self.user)
        return "The old link no longer works, and other devices are signed out. Keep the new one."


class KeptLink(AccountAction):
    slug = "kept_link"

    def run(self) -> str:
        self.user.recovery_kept = True
        self.user.save(update_fields=["recovery_kept"])
        return "Good. The link stays on this page if you need it again."


class DismissNotices(AccountAction):
    slug = "dismiss_notices"

    class Args(Arguments):
        latest: Serial  # of those that were on show

    args: Args

    def run(self) -> str:
        self.user.notices.filter(pk__lte=self.args.latest).delete()
        return ""


class SignOut(AccountAction):
    slug = "sign_out"

    def run(self) -> Redirect:
        auth.logout(self.request)
        return Redirect(reverse("home"), "Signed out.")


class DeleteAccount(Confirmed):
    slug = "delete_account"

    sure = Tick("Delete my sheets and my account for good", required=True)

    @contextmanager
    def staged(self) -> Iterator[None]:
        accounts.prepare_to_delete(self.user)
        yield

    def run(self) -> Redirect:
        accounts.delete(self.request, self.user)
        return Redirect(reverse("home"), "Your account is deleted.")
