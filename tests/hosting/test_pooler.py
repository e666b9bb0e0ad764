"""Behind a real PgBouncer."""

import os
import shutil
import subprocess
from contextlib import contextmanager
from urllib.parse import urlsplit

import psycopg
import pytest

from sitch.hosting.database import SETUP_LOCK
from sitch.hosting.ownership import is_root
from sitch.postgres import programs
from tests.hosting.helpers import DEMO_MC, MC, is_listening, succeed
from tests.servers import Server, free_port, run, wait_until


@contextmanager
def pgbouncer(folder, url, mode):
    """Yields the DATABASE_URL that leads through it."""
    program = shutil.which("pgbouncer", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not program:
        pytest.skip("PgBouncer is not installed")
    server, port = urlsplit(url), free_port()
    (folder / "pgbouncer.ini").write_text(
        "[databases]\n"
        f"games = host=127.0.0.1 port={server.port} user=sitch password={server.password}\n"
        "[pgbouncer]\n"
        f"listen_addr = 127.0.0.1\nlisten_port = {port}\nunix_socket_dir =\n"
        f"auth_type = any\npool_mode = {mode}\n"
    )
    # It refuses root, as Postgres does.
    prefix = programs.unprivileged(folder) if is_root() else []
    with subprocess.Popen([*prefix, program, "--quiet", folder / "pgbouncer.ini"]) as process:
        try:
            wait_until(lambda: is_listening(port), "PgBouncer")
            yield url.replace(f":{server.port}/", f":{port}/")
        finally:
            process.kill()


def test_a_transaction_pooler_is_refused_at_start_and_keeps_no_lock(external, tmp_path):
    with pgbouncer(tmp_path, external, "transaction") as pooled:
        refused = run(tmp_path / "data", "--port", "0", env={"DATABASE_URL": pooled})
        assert refused.returncode == 1
        assert "pooler in transaction mode" in refused.stdout
        assert "direct address" in refused.stdout
        in_schema = {"DATABASE_URL": f"{pooled}?options=-csearch_path%3Dsitch"}
        assert "ALTER ROLE" in run(tmp_path / "data", "links", env=in_schema).stdout
        with psycopg.connect(external) as direct:
            assert direct.execute("SELECT FROM pg_locks WHERE locktype = 'advisory'").rowcount == 0


def test_a_session_pooler_serves_live_pages_once_a_stuck_lock_is_freed(
    data_dir, backup, external, tmp_path
):
    with pgbouncer(tmp_path, external, "session") as pooled, psycopg.connect(external) as stuck:
        succeed(data_dir, "restore", backup, env={"DATABASE_URL": pooled})
        stuck.execute("SELECT pg_advisory_lock(%s)", [SETUP_LOCK])
        remedy = f"SELECT pg_terminate_backend({stuck.info.backend_pid})"
        server = Server(data_dir, "--demo", env={"DATABASE_URL": pooled})
        server.launch()
        try:
            wait_until(lambda: remedy in server.output, "the remedy")
            assert not server.links
            with psycopg.connect(external) as host:
                host.execute(remedy)
            stuck.close()
            server.wait_until_healthy()
            mc = MC(server.links[DEMO_MC])
            with mc.watching() as hears:
                mc.roll("3d6+41")
                assert hears("3d6+41")
        finally:
            server.close()
