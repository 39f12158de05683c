"""The `rollwright` command."""

import io
import os
import signal
import sqlite3
import sys
from importlib import import_module

from rules.core.refusal import Refusal

USAGE = """\
usage: rollwright COMMAND [options]

  serve      run the site
  convert    turn a sheet file into JSON, PDF, HTML or Markdown
  demo       add a sample campaign for each game, and print its sign-in links
  backup     write everything to one file
  restore    replace everything with a backup
  reset      print a new recovery link for a user, or for a campaign's GM

`rollwright COMMAND --help` gives the options. Django's own commands work too.
"""


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")  # a pipe's encoding may lack a letter
    signal.signal(signal.SIGTERM, signal.default_int_handler)  # so that drafts are cleared away
    command = sys.argv[1:2]
    try:
        if command in ([], ["-h"], ["--help"]):
            print(USAGE, end="")
        elif command == ["convert"]:
            # Apart from Django's commands, since it must not touch the data directory.
            import_module("sheets.exchange.convert").main(sys.argv[2:])
        else:
            manage()
    except KeyboardInterrupt:
        sys.exit("Stopped before it had finished.")


def manage() -> None:
    """One of Django's commands or ours. What the host can put right is said in one line."""
    from django.conf import settings
    from django.core.exceptions import ImproperlyConfigured
    from django.core.management import execute_from_command_line
    from django.db import InterfaceError, OperationalError

    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.site.settings")
    try:
        settings.INSTALLED_APPS  # noqa: B018 - Django itself would hide some errors in reading them
        execute_from_command_line(["rollwright", *sys.argv[1:]])
    except (Refusal, ImproperlyConfigured) as error:
        sys.exit(one_line(error))
    except (OperationalError, InterfaceError, sqlite3.OperationalError) as error:
        sys.exit(f"Cannot use the database: {one_line(error)}.")
    except OSError as error:
        sys.exit(f"Cannot use {error.filename or 'a file'}: {error.strerror or error}.")


def one_line(error: Exception) -> str:
    return " ".join(str(error).split())
