import ipaddress
import os
import socket
from argparse import ArgumentParser
from typing import Any

import ifaddr
import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from sheets.printing.worker import QUEUE
from sheets.services import accounts

THREADS = QUEUE + 4  # requests that wait for a PDF must leave some for pages


def lan_addresses() -> list[str]:
    """This machine's own IPv4 addresses, the likeliest for a home network first."""
    found = {
        ipaddress.ip_address(ip.ip)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if isinstance(ip.ip, str)
    }
    usable = (address for address in found if not address.is_loopback and not address.is_link_local)
    return sorted(
        map(str, usable),
        key=lambda text: (not text.startswith("192.168."), not text.startswith("10."), text),
    )


class Command(BaseCommand):
    help = "Migrate the database and run the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--lan", action="store_true", help="also serve the phones on this network"
        )
        parser.add_argument(
            "--host", default="127.0.0.1", help="the address to listen on, behind a proxy"
        )
        parser.add_argument(
            "--workers", type=int, default=1, help="server processes; up to one a core"
        )

    def handle(self, *, port: int, lan: bool, host: str, workers: int, **options: Any) -> None:
        urls = [f"http://{address}:{port}" for address in lan_addresses()] if lan else []
        if lan and not urls:
            raise CommandError(
                "This computer is on no network. Connect it to the room's Wi-Fi first."
            )
        host = "0.0.0.0" if lan else host
        try:
            # The server shares ports with its own kind, so it would not notice another copy.
            socket.create_server(
                (host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET
            ).close()
        except (OSError, OverflowError) as error:
            raise CommandError(
                f"Cannot listen on {host} port {port}: {error}. Choose another with --port."
            ) from None
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        accounts.sweep()
        connections.close_all()

        self.stdout.write(f"Rollwright is at {settings.PUBLIC_URL or f'http://127.0.0.1:{port}'}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
        for url in urls:
            self.stdout.write(f"On this network: {url}/")
        if urls:
            segno.make_qr(urls[0]).terminal(compact=True)
        self.stdout.flush()
        os.environ["ROLLWRIGHT_LAN_URLS"] = " ".join(urls)
        run_server(host, port, workers)


def run_server(host: str, port: int, workers: int) -> None:
    Granian(
        "sheets.site.wsgi:application",
        address=host,
        port=port,
        interface=Interfaces.WSGI,
        workers=workers,
        blocking_threads=THREADS,
        backpressure=4096,  # it counts idle connections too
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve()
