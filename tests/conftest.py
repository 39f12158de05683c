import os

import pytest
from django.core.cache import caches
from hypothesis import HealthCheck, settings

from tests.cast import Cast, Person
from tests.running import Site

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")
os.environ.pop("ROLLWRIGHT_URL", None)


@pytest.fixture
def site(tmp_path):
    """An install of its own, not yet running."""
    with Site(tmp_path / "data") as fresh:
        yield fresh


@pytest.fixture
def clean(db):
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def me(clean):
    return Person()


@pytest.fixture
def cast(clean):
    return Cast("basic")


@pytest.fixture
def crew(clean):
    return Cast("scifi")
