"""The real command and server, on loopback, with a data directory and database of their own."""

import gzip
import html
import http.client
import json
import os
import re
import secrets
import shutil
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import closing, contextmanager, suppress
from http.cookies import SimpleCookie
from pathlib import Path
from typing import NamedTuple
from urllib.parse import urlencode, urlsplit

import psutil

from tests import posting

ROOT = Path(__file__).parent.parent
FIXTURES = ROOT / "tests" / "fixtures"
TICKET = re.compile(r"/live/[\w.-]+")
POSTGRES = os.environ.get("TEST_DATABASE_URL")


def administer(*statements):
    import psycopg

    with psycopg.connect(POSTGRES, autocommit=True) as connection:
        for statement in statements:
            connection.execute(statement)


def unexpired(frozen, folder):
    """A copy of a backup, whose sign-ins and requests are as fresh as on the day it was frozen."""
    copy = shutil.copy(frozen, folder / "unexpired")
    with closing(sqlite3.connect(copy)) as database, database:
        database.execute("UPDATE sheets_session SET expire_date = datetime('now', '+1 year')")
        if not frozen.parent.name.startswith("v1"):
            database.execute("UPDATE sheets_seatrequest SET created = datetime('now')")
            database.execute("UPDATE sheets_notice SET created = datetime('now')")
    return copy


def holds(text, frozen):
    """Whether a sheet file has all that an older one had."""
    return (json.loads(text) | {"version": frozen["version"]}).items() >= frozen.items()


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


def wait_for(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.03)
    return result


def alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


class Site:
    def __init__(self, data, postgres=bool(POSTGRES), **environment):
        self.data, self.process, self.port, self.database = Path(data), None, None, None
        self.host = "127.0.0.1"
        inherited = {
            k: v
            for k, v in os.environ.items()
            if not k.startswith(("DJANGO_", "DATABASE_", "ROLLWRIGHT_"))
        }
        self.environment = inherited | {"ROLLWRIGHT_DATA_DIR": str(data)}
        if postgres:
            self.database = f"rollwright_{secrets.token_hex(6)}"
            administer(f"CREATE DATABASE {self.database}")
            self.environment["DATABASE_URL"] = (
                urlsplit(POSTGRES)._replace(path=f"/{self.database}").geturl()
            )
        self.environment |= environment
        self.command = [sys.executable, str(ROOT / "manage.py")]

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.kill()
        if self.database:
            administer(f"DROP DATABASE {self.database} WITH (FORCE)")

    @property
    def url(self):
        return f"http://{self.host}:{self.port}"

    @property
    def log(self):
        return self.data.with_suffix(".log")

    def run(self, *arguments, check=True, **options):
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            encoding="utf-8",
            **options,
        )
        assert not check or done.returncode == 0, done.stderr
        return done

    def connect(self):
        """To its database, behind its back."""
        if not self.database:
            return closing(sqlite3.connect(self.data / "rollwright.sqlite3", timeout=20))
        import psycopg

        return psycopg.connect(self.environment["DATABASE_URL"])

    def count(self, rows):
        with self.connect() as database:
            return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]

    def start(self, *options):
        if self.port is None:
            self.port = free_port()
        with self.log.open("a") as log:
            command = [*self.command, "serve", "--port", str(self.port), *options]
            self.process = psutil.Popen(
                command, env=self.environment, cwd=self.data.parent, stdout=log, stderr=log
            )
        wait_for(self.healthy)
        return self

    def healthy(self):
        assert self.process.poll() is None, self.log.read_text()
        return self.answers()

    def answers(self):
        with suppress(OSError):
            return Visitor(self).get("/health").status == 200
        return False

    def family(self):
        return [self.process, *self.process.children(recursive=True)]

    def pdf_workers(self):
        return [each for each, words in self.ask("cmdline") if "sheets.printing.engine" in words]

    def ask(self, question):
        """Each process with its answer. A library's short-lived helper may end before it is asked."""
        for process in self.family():
            with suppress(psutil.NoSuchProcess, ProcessLookupError):
                yield process, getattr(process, question)()

    def stop(self):
        family = self.family()
        self.process.terminate()
        self.process.wait()
        wait_for(lambda: not any(map(alive, family)))

    def kill(self):
        if self.process and self.process.poll() is None:
            family = self.family()
            for process in family:
                with suppress(psutil.NoSuchProcess):
                    process.kill()
            self.process.wait()
            wait_for(lambda: not any(map(alive, family)))


@contextmanager
def twin(site):
    """A second server that shares only the database and the key."""
    url = site.environment.get("DATABASE_URL") or f"sqlite:///{site.data}/rollwright.sqlite3"
    shared = {
        "DATABASE_URL": url,
        "ROLLWRIGHT_SECRET_KEY": (site.data / "secret-key").read_text().strip(),
    }
    with Site(
        site.data.with_name("twin"), postgres=False, ROLLWRIGHT_RATE_FACTOR="100", **shared
    ) as second:
        yield second.start()


class Answer(NamedTuple):
    status: int
    headers: http.client.HTTPMessage
    sent: bytes

    @property
    def body(self):
        return (
            gzip.decompress(self.sent) if self.headers["Content-Encoding"] == "gzip" else self.sent
        )

    @property
    def text(self):
        return self.body.decode()

    @property
    def done(self):
        return self.status == 200 and "Rollwright-Refused" not in self.headers


class Visitor:
    """A browser's cookies and one kept-alive connection."""

    def __init__(self, site, cookies=None):
        self.connection = http.client.HTTPConnection(site.host, site.port, timeout=90)
        self.address, self.last_used = f"{site.host}:{site.port}", time.monotonic()
        self.cookies = dict(cookies or {"rollwright_csrf": "t" * 32})

    def request(self, method, path, body=None, **headers):
        headers = {
            "Cookie": "; ".join(f"{k}={v}" for k, v in self.cookies.items()),
            "Accept-Encoding": "gzip",
        } | headers
        if time.monotonic() - self.last_used > 20:
            self.connection.close()  # the server drops idle connections, as browsers expect
        self.last_used = time.monotonic()
        try:
            self.connection.request(method, path, body, headers)
            response = self.connection.getresponse()
            answer = Answer(response.status, response.headers, response.read())
        except http.client.HTTPException as error:
            self.connection.close()
            raise ConnectionError from error
        except OSError:
            self.connection.close()
            raise
        for header in answer.headers.get_all("Set-Cookie", ()):
            self.cookies |= {
                name: morsel.coded_value for name, morsel in SimpleCookie(header).items()
            }
        return answer

    def get(self, path, **headers):
        return self.request("GET", path, **headers)

    def download(self, path):
        """A PDF, by following its progress as the site's script does."""
        while (answer := self.get(path, Prefer="respond-async")).status == 202:
            path = answer.headers["Location"]
            time.sleep(0.1)
        return answer

    def post(self, path, body, content_type, **headers):
        headers |= {
            "Content-Type": content_type,
            "HX-Request": "true",
            "X-CSRFToken": self.cookies["rollwright_csrf"],
        }
        return self.request("POST", path, body, **headers)

    def do(self, path, action, **fields):
        sent = urlencode(
            posting.body(action, **{"once": secrets.token_hex(8)} | fields), doseq=True
        )
        return self.post(path, sent.encode(), "application/x-www-form-urlencoded")

    def upload(self, path, action, field, content, once=""):
        parts = [
            f'--edge\r\nContent-Disposition: form-data; name="do"\r\n\r\n{action}\r\n'.encode(),
            f'--edge\r\nContent-Disposition: form-data; name="once"\r\n\r\n{once}\r\n'.encode(),
            f'--edge\r\nContent-Disposition: form-data; name="{action}-{field}"; filename="upload"\r\n\r\n'.encode(),
            content,
            b"\r\n--edge--\r\n",
        ]
        return self.post(path, b"".join(parts), "multipart/form-data; boundary=edge")

    def go(self, path, action, **fields):
        """An action that leads to another page, whose address is returned."""
        return self.do(path, action, **fields).headers["HX-Redirect"]

    def create(self, what):
        """The address of a new Basic sheet."""
        return re.match(r"/sheets/\w+/", self.go("/", f"create_sheet?game=basic&what={what}"))[0]

    def buttons(self, path, containing):
        """The actions of a page's buttons."""
        found = re.findall(r'name="do"\s+value="([^"]+)"', self.get(path).text)
        return [action for action in map(html.unescape, found) if containing in action]

    def import_sheet(self, content):
        answer = self.upload("/sheets/", "import", "uploads", content)
        if update := answer.headers["HX-Redirect"]:  # they have one of that name already
            return self.go(update, *self.buttons(update, "keep_both"))
        return re.search(r'id="imported".*?href="([^"]+)"', answer.text, re.S)[1]

    def invitation(self, campaign):
        return re.search(r"/join/\w+/", self.get(f"{campaign}people/").text)[0]

    def ticket(self, path):
        """The address at which that page would ask for news."""
        return TICKET.search(self.get(path).text)[0]

    def recovery_link(self):
        return re.search(r"/recover/\w+/", self.get("/account/").text)[0]

    def found(self, game="basic"):
        return self.go(
            "/campaigns/", "create_campaign", name="Test", game=game, gm_name="Morgan"
        ).removesuffix("people/")
