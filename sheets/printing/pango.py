"""Where to look for Pango, before WeasyPrint is imported.

WeasyPrint tries each library's names with the system's loader and `ctypes.util.find_library`. That
is enough on Linux, and for conda on macOS, whose Python looks in its own environment first.
"""

import os
import platform
import sys
from pathlib import Path


def widen_search() -> None:
    if platform.system() == "Darwin":
        _search_homebrew()
    elif platform.system() == "Windows":
        _search_conda()


def _search_homebrew() -> None:
    """On Apple silicon, Homebrew puts Pango where `find_library` does not look."""
    homebrew = os.environ.get("HOMEBREW_PREFIX", "/opt/homebrew") + "/lib"
    # Setting the variable replaces the usual places, so they are named again.
    usual = (
        os.environ.get("DYLD_FALLBACK_LIBRARY_PATH") or f"{Path.home()}/lib:/usr/local/lib:/usr/lib"
    )
    os.environ["DYLD_FALLBACK_LIBRARY_PATH"] = f"{usual}:{homebrew}"


def _search_conda() -> None:
    """A DLL is found by PATH, but those that it needs only in the folders that WeasyPrint is given."""
    folder = Path(sys.prefix, "Library", "bin")
    if (folder / "pangoft2-1.0-0.dll").exists():
        os.environ["PATH"] = os.pathsep.join([str(folder), os.environ.get("PATH", "")])
        # In place of its own list, as libraries from MSYS2 and from conda do not mix.
        os.environ["WEASYPRINT_DLL_DIRECTORIES"] = str(folder)
