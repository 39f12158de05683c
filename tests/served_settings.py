"""For a real server that a test starts: as shipped, but it can reach only a stand-in for Discord."""

import os

from sheets.site.settings import *  # noqa: F403

DISCORD_API = os.environ.get("STAND_IN_DISCORD", "http://127.0.0.1:9/api")
