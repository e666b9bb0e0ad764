import re

import pytest
from django.db import connection

from tests.hosting.helpers import DEMO_MC, MC, connect
from tests.servers import Server, is_gone, wait_until


def test_play_goes_on_after_kill_9_of_postgres_and_then_of_sitch(data_dir):
    with Server(data_dir, "--demo") as server:
        mc = MC(server.links[DEMO_MC])
        mc.roll("3d6+41")
        postgres = server.postgres
        postgres.kill()
        wait_until(lambda: server.postgres not in (None, postgres), "a new Postgres")
        server.wait_until_healthy()
        with mc.watching() as hears:
            mc.roll("3d6+42")
            assert hears("3d6+42")

        server.kill()
        server.start()
        assert {"3d6+41", "3d6+42"} <= set(re.findall(r"3d6\+\d+", mc.dashboard()))
        left_behind = server.postgres
        with mc.watching():  # an open page does not hold up Ctrl-C
            assert server.stop() == 0
        assert is_gone(left_behind)


def test_workers_are_replaced_and_do_not_outlive_their_parent(data_dir):
    with Server(data_dir, "--demo", "--workers", "2") as server:
        victim, survivor = server.workers
        victim.kill()
        wait_until(lambda: len(set(server.workers) - {victim}) == 2, "a new worker")
        workers = server.workers
        assert survivor in workers
        mc = MC(server.links[DEMO_MC])
        with mc.watching() as hears:
            mc.roll("3d6+41")
            assert hears("3d6+41")
        server.kill()
        wait_until(lambda: all(map(is_gone, workers)), "the workers to end")


@pytest.mark.django_db(transaction=True)
def test_the_pool_replaces_connections_that_postgres_has_closed(postgres):
    connection.close()
    pool = connection.pool
    pool.open()
    idle = [pool.getconn() for _ in range(max(2, pool.get_stats()["pool_available"]))]
    with connect(postgres) as admin:
        for pooled in idle:
            pid = pooled.info.backend_pid
            pool.putconn(pooled)
            admin.execute("SELECT pg_terminate_backend(%s, 5000)", [pid])
    with connection.cursor() as cursor:
        assert cursor.execute("SELECT 1").fetchone() == (1,)
