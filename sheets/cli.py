"""The `rollwright` command."""

import os
import sys
from importlib import import_module

USAGE = """\
usage: rollwright COMMAND [options]

  serve      run the site
  convert    turn a sheet file into JSON, PDF or Markdown
  demo       add a sample campaign for each game, and print its sign-in links
  backup     write everything to one file
  restore    replace everything with a backup
  reset      print a link with which a user can choose a new password

`rollwright COMMAND --help` gives the options. Django's own commands work too.
"""


def main() -> None:
    command = sys.argv[1:2]
    if command in ([], ["-h"], ["--help"]):
        print(USAGE, end="")
    elif command == ["convert"]:
        # Apart from Django's commands, since it must not touch the data directory.
        import_module("sheets.convert").main(sys.argv[2:])
    else:
        os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sheets.site.settings")
        import_module("django.core.management").execute_from_command_line(
            ["rollwright", *sys.argv[1:]]
        )
