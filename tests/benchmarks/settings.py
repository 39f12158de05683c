"""The real site's settings, with the floor's two views added."""

from tests.served_settings import *  # noqa: F403

ROOT_URLCONF = "tests.benchmarks.floor"
