"""Whole addresses, for links that are opened on another device."""

from typing import NamedTuple, Self

from django.conf import settings
from django.http import HttpRequest
from django.http.request import split_domain_port
from django.urls import reverse

from sheets.hosting import network
from sheets.qr import qr_code


class SecretLink(NamedTuple):
    url: str

    @classmethod
    def to(cls, request: HttpRequest, name: str, key: str) -> Self:
        """The page of this name, for whoever has the key."""
        return cls(absolute(request, reverse(name, args=[key])))

    @property
    def qr(self) -> str:
        return qr_code(self.url)


def host_of(request: HttpRequest) -> str:
    return split_domain_port(request.get_host())[0]


def site_url(request: HttpRequest) -> str:
    """The public address, else the one that the user chose, else the best one for phones."""
    if settings.PUBLIC_URL:
        return settings.PUBLIC_URL
    offered = [address.url for address in network.addresses()]
    if (chosen := request.session.get("address")) in offered:
        return str(chosen)
    if offered and network.is_loopback(host_of(request)):
        return offered[0]
    return f"{request.scheme}://{request.get_host()}"


def absolute(request: HttpRequest, path: str) -> str:
    return site_url(request) + path


def other_addresses(request: HttpRequest) -> list[network.Address]:
    """What `choose_address` can take in place of the present one."""
    current = site_url(request)
    found = [] if settings.PUBLIC_URL else network.addresses()
    return [address for address in found if address.url != current]


def choose_address(request: HttpRequest, url: str) -> None:
    request.session["address"] = url


def lasting_url(request: HttpRequest) -> str:
    """Where a browser on the server's own computer should be, if it came by the phones' address.

    A cookie belongs to one address, so a sign-in made there would end when that address changes.
    """
    host = host_of(request)
    from_itself = host == request.META.get("REMOTE_ADDR") and not network.is_loopback(host)
    astray = from_itself and network.listens_everywhere() and not settings.PUBLIC_URL
    return network.own_url() if astray else ""
