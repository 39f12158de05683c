import os
import socket
import sys
from argparse import ArgumentParser

import segno
from django.conf import settings
from django.core.management import BaseCommand, CommandError, call_command
from django.db import connections
from granian import Granian
from granian.constants import Interfaces
from granian.log import LogLevels

from sheets.accounts import services as accounts
from sheets.accounts import sign_ins
from sheets.hosting import database, network, scratch
from sheets.printing import store

MOST_CONNECTIONS = 10_000  # for each worker; every open page of a campaign holds one


class Command(BaseCommand):
    help = "Migrate the database and run the site."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("--port", type=int, default=8000)
        parser.add_argument(
            "--lan", action="store_true", help="also serve the phones on this network"
        )
        parser.add_argument("--host", default="127.0.0.1", help="the one address to listen on")
        parser.add_argument(
            "--workers", type=int, default=1, help="server processes; up to one a core"
        )

    def handle(self, *, port: int, lan: bool, host: str, workers: int, **options: object) -> None:
        ip, port = free_socket("0.0.0.0" if lan else host, port)
        network.listen_on(ip, port)
        if lan and not network.addresses():
            raise CommandError(
                "This computer is on no network. Connect it to the room's Wi-Fi first."
            )
        with scratch.folder(settings.DATA_DIR, "serve") as folder:
            os.environ["TMPDIR"] = str(folder)  # for the workers' uploads and fonts
            store.share(folder)
            self.prepare()
            self.show_addresses()
            try:
                run_server(ip, port, workers)
            finally:
                database.tidy_up()

    def prepare(self) -> None:
        scratch.clear(settings.DATA_DIR / "backups")
        database.require_whole()
        if not database.in_use():
            self.stdout.write("Starting a new, empty site.")
        call_command("migrate", verbosity=0)
        call_command("collectstatic", interactive=False, verbosity=0)
        sign_ins.follow_key()
        accounts.sweep()
        connections.close_all()

    def show_addresses(self) -> None:
        self.stdout.write(f"Rollwright is at {settings.PUBLIC_URL or network.own_url()}/")
        self.stdout.write(f"Its data is in {settings.DATA_DIR}. Ctrl-C stops it.")
        if addresses := network.addresses():
            best, *others = addresses
            self.stdout.write(f"On this network: {best.url}/")
            if self.stdout.isatty():
                segno.make_qr(f"{best.url}/").terminal(compact=True)
            for other in others:
                self.stdout.write(f"Also on {other.adapter}: {other.url}/")
        self.stdout.flush()


def free_socket(host: str, port: int) -> tuple[str, int]:
    """The server shares ports with its own kind, so it would not notice another copy."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        with socket.create_server((host, port), family=family) as probe:
            ip, port = probe.getsockname()[:2]
    except (OSError, OverflowError) as error:
        raise CommandError(
            f"Cannot listen on {host} port {port}: {error}. Choose another --port or --host."
        ) from None
    return ip, port


def allow_connections() -> None:
    """A process starts with leave to open as few as 256 files, but may raise that for itself."""
    if sys.platform != "win32":
        import resource

        allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = MOST_CONNECTIONS if most == resource.RLIM_INFINITY else min(MOST_CONNECTIONS, most)
        resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def run_server(ip: str, port: int, workers: int) -> None:
    # Or glibc would keep the memory of a large picture after it has been freed.
    os.environ.setdefault("MALLOC_MMAP_THRESHOLD_", str(2**20))
    allow_connections()
    Granian(
        "sheets.site.asgi:application",
        address=ip,
        port=port,
        interface=Interfaces.ASGI,
        websockets=False,
        workers=workers,
        backpressure=MOST_CONNECTIONS,
        respawn_failed_workers=True,
        workers_kill_timeout=5,
        log_level=LogLevels.error,
    ).serve()
