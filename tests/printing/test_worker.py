"""What the PDF worker does for Windows and macOS, as far as that can be seen from here."""

import os
import pickle
import signal
import subprocess
import sys
from contextlib import contextmanager

import pytest

from sheets.printing.engine import WARM_UP
from tests.running import ROOT


@contextmanager
def worker(**environment):
    with subprocess.Popen(
        [sys.executable, "-m", "sheets.printing.engine"],
        cwd=ROOT,
        env=os.environ | environment,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # as in a terminal
    ) as process:
        yield process


def render(process):
    pickle.dump(WARM_UP, process.stdin)
    process.stdin.flush()
    return pickle.load(process.stdout)


def while_loading(tmp_path, expression, **environment):
    """The value of an expression, at the moment when WeasyPrint would load Pango."""
    (tmp_path / "weasyprint.py").write_text(
        "import ctypes.macholib.dyld, os, threading\n"
        f"with open({str(tmp_path / 'seen')!r}, 'w') as file: print({expression}, file=file)\n"
        "raise OSError"
    )
    with worker(PYTHONPATH=str(tmp_path), **environment) as process:
        assert render(process) is None
    return (tmp_path / "seen").read_text().strip()


def test_no_thread_is_listening_while_the_libraries_load(tmp_path):
    assert while_loading(tmp_path, "threading.active_count()") == "1"


def test_ctrl_c_is_left_to_the_server(tmp_path):
    with worker(TMPDIR=str(tmp_path)) as process:
        render(process)
        process.send_signal(signal.SIGINT)
        assert render(process).content.startswith(b"%PDF")
    assert process.returncode == 0


def test_on_macos_pythons_own_search_finds_homebrews_pango(tmp_path):
    (tmp_path / "sitecustomize.py").write_text(
        "import platform; platform.system = lambda: 'Darwin'"
    )
    (library := tmp_path / "lib" / "libpango-1.0.dylib").parent.mkdir()
    library.touch()
    search = f"ctypes.macholib.dyld.dyld_find({library.name!r})"
    assert while_loading(tmp_path, search, HOMEBREW_PREFIX=str(tmp_path)) == str(library)


@pytest.mark.parametrize("has_pango", [True, False])
def test_on_windows_a_conda_environments_own_libraries_come_first(tmp_path, has_pango):
    (tmp_path / "sitecustomize.py").write_text(
        "import platform, sys, sysconfig; sysconfig.get_config_vars()\n"
        f"platform.system, sys.prefix = lambda: 'Windows', {str(tmp_path)!r}"
    )
    (folder := tmp_path / "Library" / "bin").mkdir(parents=True)
    (folder / ("pangoft2-1.0-0.dll" if has_pango else "zlib.dll")).touch()
    asked = "os.getenv('WEASYPRINT_DLL_DIRECTORIES'), os.get_exec_path()[0]"
    expected = f"{folder} {folder}" if has_pango else f"None {os.get_exec_path()[0]}"
    assert while_loading(tmp_path, asked) == expected
