"""Gives pytest a throwaway Postgres, started only if a test needs it, and orders the files."""

import gc

import pytest
from django.conf import settings
from django.db import connection, transaction
from django.test import TransactionTestCase

from sitch.hosting.serving import GC_THRESHOLDS, collect_garbage_less_often
from sitch.postgres.cluster import Cluster
from tests.hosting.helpers import connect

# A worker takes a whole file at a time. If a long one came last, the other worker would sit idle.
SLOW = ("tests/browser/", "tests/hosting/", "tests/released/", "tests/test_live_pages.py")


def pytest_configure():
    """Or a fifth of the time that collecting takes would go on looking for garbage."""
    gc.set_threshold(*GC_THRESHOLDS)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(items):
    items.sort(key=lambda item: [not item.nodeid.startswith(start) for start in SLOW])


def pytest_collection_finish():
    """As a server does, once everything is imported."""
    collect_garbage_less_often()


@pytest.fixture(scope="session")
def postgres():
    cluster = Cluster(settings.SITCH_DATA_DIR, durable=False)
    with cluster.running():
        with connect(cluster) as database:
            # Between tests every table is empty. Told so, the planner would give up the indexes.
            database.execute("ALTER SYSTEM SET autovacuum = off")
            database.execute("SELECT pg_reload_conf()")
        yield cluster


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres):
    """pytest-django asks for this before it creates the test database."""


@pytest.fixture(scope="session", autouse=True)
def quick_flush():
    """After a test that commits, Django truncates every table, which costs more than most tests."""

    def delete_every_row(case):
        tables = connection.introspection.django_table_names(only_existing=True)
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute("; ".join(f'DELETE FROM "{name}"' for name in tables))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(TransactionTestCase, "_fixture_teardown", delete_every_row)
        yield
