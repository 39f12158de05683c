from django.http import HttpRequest

from sheets import access
from sheets.access import Returning, Visitor
from sheets.forms import accounts as forms
from sheets.printing.qr import qr_code
from sheets.services import accounts
from sheets.services.printouts import absolute
from sheets.views.page import Context, page
from sheets.views.rendering import url


@page(
    access.visitor,
    "accounts/account.html",
    [
        forms.SignUp,
        forms.SetPassword,
        forms.ReplaceLink,
        forms.KeptLink,
        forms.SignOut,
        forms.DeleteAccount,
    ],
)
def account(request: HttpRequest, me: Visitor) -> Context:
    return {
        "link": me.user and absolute(request, url("recover", me.user.recovery)),
        "qr_code": qr_code,
        "asks_password": me.user and accounts.asks_password(request, me.user),
    }


@page(access.visitor, "accounts/sign_in.html", [forms.SignIn])
def sign_in(request: HttpRequest, me: Visitor) -> Context:
    return {}


@page(access.returning, "accounts/recover.html", [forms.Recover])
def recover(request: HttpRequest, me: Returning) -> Context:
    guest = me.user if me.user and me.user.is_guest and me.user != me.account else None
    return {"guest": guest, "sheets": me.account.sheets.filter(folder="").order_by("-updated")[:3]}
