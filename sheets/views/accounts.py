from django.http import HttpRequest

from sheets import access
from sheets.access import Returning, Visitor
from sheets.forms import accounts as forms
from sheets.forms.guests import ForgetGuest, MoveGuestWork, ReturnToGuest
from sheets.printing.qr import qr_code
from sheets.services import accounts, guests
from sheets.services.links import absolute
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
        "set_aside": guests.set_aside(request),
        "asks_password": me.user and accounts.asks_password(request, me.user),
    }


@page(access.visitor, "accounts/sign_in.html", [forms.SignIn, forms.OpenLink])
def sign_in(request: HttpRequest, me: Visitor) -> Context:
    return {"guest": accounts.stays_behind(request), "set_aside": guests.set_aside(request)}


@page(access.returning, "accounts/recover.html", [forms.Recover])
def recover(request: HttpRequest, me: Returning) -> Context:
    return {
        "guest": accounts.stays_behind(request, me.account),
        "signs_out": me.user and me.user != me.account and not me.user.is_guest,
        "sheets": me.account.sheets.filter(folder="").order_by("-updated")[:3],
    }


@page(access.visitor, "accounts/guests.html", [MoveGuestWork, ReturnToGuest, ForgetGuest])
def set_aside(request: HttpRequest, me: Visitor) -> Context:
    found = (session.user for session in reversed(guests.set_aside(request)))
    return {
        "holdings": [guests.holdings(guest, me.user) for guest in found if guest],
        "account": me.user and (me.user.username or me.user.name or "this guest"),
        "onward": forms.destination(request),
    }
