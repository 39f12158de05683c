"""Finds the browser for tests and benchmarks. Run as a module, it installs one if there is none."""

import os
import shutil
import subprocess
import sys

FLAGS = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


def find():
    """None stands for Playwright's own build."""
    # The headless shell first: it is the quickest, and so the fairest baseline for PDFs.
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
    return os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def launch(playwright):
    return playwright.chromium.launch(executable_path=find(), args=FLAGS)


if __name__ == "__main__" and not find():
    subprocess.run([sys.executable, "-m", "playwright", "install", "chromium"], check=True)
