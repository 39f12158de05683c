"""The addresses at which other devices can reach this computer.

They are looked up when needed, since a laptop's address can change while the site runs.
"""

import ipaddress
import os
import re
import socket
from typing import NamedTuple

import ifaddr

# In the environment and not in the settings, which are read before `serve` sees its options.
LISTENING = "ROLLWRIGHT_LISTENING"

# Adapters for containers, virtual machines and VPNs, as Linux, macOS and Windows name them.
VIRTUAL = re.compile(
    r"^(docker|br-|veth|virbr|vboxnet|vmnet|vnic|lx[cd]br|incusbr|podman|cni|bridge|u?tun|tap|wg|zt)"
    r"|virtualbox|vmware|hyper-v|parallels|tailscale|zerotier|wireguard|vpn",
    re.IGNORECASE,
)


class Address(NamedTuple):
    ip: str
    adapter: str
    port: int

    @property
    def url(self) -> str:
        return url(self.ip, self.port)

    @property
    def virtual(self) -> bool:
        return bool(VIRTUAL.search(self.adapter))


def url(ip: str, port: int) -> str:
    return f"http://[{ip}]:{port}" if ":" in ip else f"http://{ip}:{port}"


def parse_ip(host: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(host.strip("[]"))
    except ValueError:
        return None


def is_loopback(host: str) -> bool:
    ip = parse_ip(host)
    return ip.is_loopback if ip else host == "localhost"


def listen_on(ip: str, port: int) -> None:
    """Tell this process and its workers where the server listens."""
    os.environ[LISTENING] = f"{ip} {port}"


def _listening() -> tuple[str, int]:
    ip, port = os.environ.get(LISTENING, "127.0.0.1 8000").split()
    return ip, int(port)


def listens_everywhere() -> bool:
    return ipaddress.ip_address(_listening()[0]).is_unspecified


def own_url() -> str:
    """The address for a browser on this computer."""
    ip, port = _listening()
    return url({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(ip, ip), port)


def own_names() -> list[str]:
    """What a home network may call this computer, as patterns for Django's host check."""
    return [] if is_loopback(_listening()[0]) else [socket.gethostname().lower(), ".local"]


def addresses() -> list[Address]:
    """Those that the server listens on, the likeliest for a phone in the room first."""
    listening, port = _listening()
    if not listens_everywhere():
        return [] if is_loopback(listening) else [Address(listening, "", port)]
    found = (
        Address(each.ip, adapter.nice_name, port)
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not each.ip.startswith(("127.", "169.254."))
    )
    # An address that ends in .1 is usually of a network that this computer made, not the router's.
    return sorted(
        found,
        key=lambda each: (each.virtual, each.ip.endswith(".1"), not each.ip.startswith("192.168.")),
    )
