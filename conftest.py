"""Gives pytest a throwaway Postgres, started only if a test needs it, and orders the files."""

import pytest
from django.conf import settings

from sitch.hosting.serving import collect_garbage_less_often
from sitch.postgres.cluster import Cluster

# A worker takes a whole file at a time. If a long one came last, the other worker would sit idle.
SLOW = ("tests/browser/", "tests/hosting/", "tests/released/", "tests/test_live_pages.py")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: not item.nodeid.startswith(SLOW))


def pytest_collection_finish():
    """As a server does, once everything is imported."""
    collect_garbage_less_often()


@pytest.fixture(scope="session")
def postgres():
    cluster = Cluster(settings.SITCH_DATA_DIR, durable=False)
    with cluster.running():
        yield cluster


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres):
    """pytest-django asks for this before it creates the test database."""
