"""Commands that are stopped, killed or cannot start: one clear line, and nothing left behind."""

import os
import shutil
import signal
import socket
import subprocess
import sys

import pytest

from tests.running import FIXTURES, ROOT, Site, Visitor, wait_for

BACKUP = FIXTURES / "v1" / "backup.sqlite3"
USUAL = {"secret-key", "cache", "backups", "rollwright.sqlite3", "rollwright.sqlite3.in-use"}

# Holds a command at the moment when a copy of the database is under way.
PAUSE = """
import os, sqlite3, time
usual = sqlite3.connect
def connect(name, *more, **named):
    if os.path.basename(str(name)) == os.environ.get("PAUSE_AT"):
        print("paused", flush=True)
        time.sleep(60)
    return usual(name, *more, **named)
sqlite3.connect = connect
"""


@pytest.fixture
def site(tmp_path):
    (tmp_path / "temp").mkdir()
    with Site(tmp_path / "data", postgres=False, TMPDIR=str(tmp_path / "temp")) as fresh:
        yield fresh


def leftovers(site):
    found = [*site.data.iterdir(), *site.data.glob("backups/*"), *site.data.parent.glob("temp/*")]
    return {path.name for path in found} - USUAL


def one_line(done):
    assert done.returncode and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


@pytest.mark.parametrize("how", ["stop", "kill"])
def test_a_server_leaves_no_temporary_file(site, how):
    me = Visitor(site.start())
    assert me.get(me.create("horror") + "sheet.pdf").status == 200
    with socket.create_connection((site.host, site.port)) as upload:
        upload.sendall(
            b"POST /sheets/ HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9000000\r\n"
            b"Cookie: rollwright_csrf=" + b"t" * 32 + b"\r\n"
            b"Content-Type: multipart/form-data; boundary=edge\r\n\r\n--edge\r\n"
            b'Content-Disposition: form-data; name="uploads"; filename="big"\r\n\r\n' + bytes(10**6)
        )
        wait_for(lambda: list(site.data.parent.rglob("*.upload")))
        getattr(site, how)()
    if how == "kill":
        site.start().stop()
    assert leftovers(site) == set() and "Traceback" not in site.log.read_text()


def test_a_server_stops_a_pdf_worker_that_is_still_loading(site, tmp_path):
    (tmp_path / "weasyprint.py").write_text("import time; time.sleep(90)")
    site.environment["PYTHONPATH"] = str(tmp_path)
    site.start().stop()
    assert leftovers(site) == set() and "Traceback" not in site.log.read_text()


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
@pytest.mark.parametrize("command", [["backup"], ["restore", BACKUP]], ids=["backup", "restore"])
def test_a_backup_or_restore_that_is_cut_off_leaves_nothing(site, tmp_path, command, stop):
    site.run("migrate")
    (tmp_path / "sitecustomize.py").write_text(PAUSE)
    with subprocess.Popen(
        [*site.command, *command],
        env=site.environment | {"PYTHONPATH": str(tmp_path), "PAUSE_AT": "draft"},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    ) as process:
        assert process.stdout.readline() == "paused\n"
        process.send_signal(stop)
        said = process.stderr.read()
    assert not list(site.data.glob("backups/*.sqlite3"))
    if stop == signal.SIGKILL:
        site.start().stop()
    else:
        assert said == "Stopped before it had finished.\n"
    assert leftovers(site) - {"rollwright.sqlite3-wal", "rollwright.sqlite3-shm"} == set()


@pytest.mark.parametrize("used", [False, True], ids=["new", "used"])
def test_a_read_only_data_directory(site, used):
    site.data.mkdir()
    if used:
        site.run("migrate")
    site.data.chmod(0o500)
    if os.geteuid() == 0:  # who may otherwise write anywhere
        site.command = ["setpriv", "--bounding-set=-dac_override", *site.command]
    for command in (["serve", "--port", "0"], ["backup"], ["restore", BACKUP], ["demo"]):
        assert "ROLLWRIGHT_DATA_DIR" in one_line(site.run(*command, check=False, timeout=60))


@pytest.mark.parametrize(
    ("setting", "cause"),
    [
        ({"DATABASE_URL": "postgres://me:hunter2@%2Fnowhere/db"}, "Cannot use the database"),
        ({"DATABASE_URL": "me:hunter2@host"}, "DATABASE_URL"),
        ({"ROLLWRIGHT_RATE_FACTOR": "lots"}, "ROLLWRIGHT_RATE_FACTOR"),
        ({"ROLLWRIGHT_RATE_FACTOR": "inf"}, "ROLLWRIGHT_RATE_FACTOR"),
        ({"ROLLWRIGHT_PDF_SECONDS": "1m"}, "ROLLWRIGHT_PDF_SECONDS"),
        ({"ROLLWRIGHT_PDF_SECONDS": "0"}, "ROLLWRIGHT_PDF_SECONDS"),
        ({"ROLLWRIGHT_URL": "table.example"}, "ROLLWRIGHT_URL must be something like https://"),
    ],
)
def test_a_wrong_setting(site, setting, cause):
    site.environment |= setting
    said = one_line(site.run("serve", "--port", "0", check=False, timeout=60))
    assert cause in said and "hunter2" not in said


@pytest.mark.parametrize("options", [[], ["--noinput", "--username", "admin"]])
def test_createsuperuser(site, options):
    assert "no administrators" in one_line(site.run("createsuperuser", *options, check=False))


@pytest.mark.checkout
def test_make_with_too_old_a_python(tmp_path):
    for name in ("Makefile", "manage.py", "requirements.txt"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text(
        "import sys; sys.version_info = (3, 9, 6, 'final', 0)"
    )
    done = subprocess.run(
        ["make", "run", f"PYTHON={sys.executable}"],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path), "PIP_NO_INDEX": "1"},
        capture_output=True,
        text=True,
    )
    assert done.stderr.startswith("Rollwright needs Python 3.11 or later, and this is 3.9.")
    assert done.returncode and not (tmp_path / ".venv").exists()
