"""Gives pytest a throwaway Postgres, started only if a test needs the database."""

import pytest
from django.conf import settings

from sitch.postgres.cluster import Cluster


@pytest.fixture(scope="session")
def postgres():
    cluster = Cluster(settings.SITCH_DATA_DIR, durable=False)
    with cluster.running():
        yield cluster


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres):
    """pytest-django asks for this before it creates the test database."""
