from sheets import access
from sheets.access import RecoveryAccess
from sheets.accounts import forms, guests
from sheets.accounts import services as accounts
from sheets.accounts.guest_forms import ForgetGuest, MoveGuestWork, ReturnToGuest
from sheets.models import Sheet, User
from sheets.web import links
from sheets.web.pages import Page, SitePage

SHEETS_NAMED = 3


class AccountPage(SitePage):
    template_name = "accounts/account.html"
    actions = [
        forms.SignUp,
        forms.SetPassword,
        forms.ReplaceLink,
        forms.KeptLink,
        forms.SignOut,
        forms.DeleteAccount,
    ]

    @property
    def has_account(self) -> bool:
        return self.access.user is not None and not self.access.user.is_guest

    @property
    def link(self) -> links.SecretLink | None:
        """An account's is shown only as it is made, since it stands in for the password."""
        user = self.access.user
        if user and (user.is_guest or self.done(forms.SignUp) or self.done(forms.ReplaceLink)):
            return links.SecretLink.to(self.request, "recover", user.recovery)
        return None


class SignInPage(SitePage):
    template_name = "accounts/sign_in.html"
    actions = [forms.SignIn, forms.OpenLink]

    @property
    def guest(self) -> User | None:
        return accounts.stays_behind(self.request)


class RecoverPage(Page[RecoveryAccess]):
    template_name = "accounts/recover.html"
    actions = [forms.Recover]

    def open(self) -> RecoveryAccess:
        return access.recovery(self.request, self.kwargs["pk"])

    @property
    def guest(self) -> User | None:
        return accounts.stays_behind(self.request, self.access.account)

    @property
    def signs_out(self) -> bool:
        user = self.access.user
        return user is not None and user != self.access.account and not user.is_guest

    @property
    def sheets(self) -> list[Sheet]:
        return list(self.access.account.sheets.in_folder()[:SHEETS_NAMED])


class GuestWorkPage(SitePage):
    template_name = "accounts/guests.html"
    actions = [MoveGuestWork, ReturnToGuest, ForgetGuest]

    @property
    def holdings(self) -> list[guests.Holdings]:
        found = (session.user for session in reversed(guests.set_aside(self.request)))
        return [guests.holdings(guest, self.access.user) for guest in found if guest]

    @property
    def account(self) -> str:
        return guests.account_name(self.access.user) if self.access.user else ""

    @property
    def destination(self) -> str:
        return forms.destination(self.request)
