import pytest
from django.core.cache import caches

from tests.web.cast import Cast, Person


@pytest.fixture(autouse=True)
def clean(db):
    for cache in caches.all():
        cache.clear()


@pytest.fixture
def me():
    return Person()


@pytest.fixture
def cast():
    return Cast("basic")


@pytest.fixture
def crew():
    return Cast("scifi")
