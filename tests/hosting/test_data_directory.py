import os
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from sitch.hosting import datadir, ownership
from sitch.hosting.problems import HostingError
from sitch.postgres import programs
from sitch.postgres.cluster import Cluster
from tests.hosting.helpers import DEMO_MC, MC, succeed
from tests.servers import ROOT, SITCH, Server, environment, is_gone, run, wait_until

OWNER = 4242
# It may read all that root may, for Python can be in root's home, but writes as itself.
AS_OWNER = (
    *("setpriv", f"--reuid={OWNER}", f"--regid={OWNER}", "--clear-groups"),
    *("--inh-caps=+dac_read_search", "--ambient-caps=+dac_read_search", *SITCH),
)


def test_a_careless_copy_starts_and_its_secrets_are_private_again(data_dir):
    for path in sorted(data_dir.rglob("*"), reverse=True):
        path.chmod(0o755)
        if path.is_dir() and not any(path.iterdir()):
            path.rmdir()
    assert not (data_dir / "postgres" / "pg_notify").exists()
    (data_dir / "secret-key").write_text("\r\n")

    with Server(data_dir, "--demo") as server:
        assert "secret-key was empty, so Sitch has made a new one" in server.output
        MC(server.links[DEMO_MC]).roll("3d6+41")
        for name in ("postgres", "run", "secret-key"):
            assert (data_dir / name).stat().st_mode & 0o077 == 0

        # A plain `kill`: Postgres admits nobody new, and waits for Sitch's connections to end.
        postgres = server.postgres
        postgres.terminate()
        wait_until(lambda: is_gone(postgres), "the old Postgres to end")
        server.wait_until_healthy()
        assert "ERROR" not in (data_dir / "postgres.log").read_text()


@pytest.mark.skipif(not ownership.is_root(), reason="only root can write where its Postgres cannot")
def test_root_is_told_how_to_mend_a_read_only_copy(data_dir):
    if programs.unprivileged(data_dir / "postgres") != list(programs.NAMESPACE):
        pytest.skip("without user namespaces, root's Postgres may write anywhere")
    subprocess.run(["chmod", "-R", "a-w", data_dir], check=True)
    refused = run(data_dir, "links").stdout
    assert "sitch restore" not in refused
    subprocess.run(shlex.split(refused.partition("Run: ")[2]), check=True)
    assert DEMO_MC in succeed(data_dir, "links")


def test_a_backup_after_a_plain_kill_of_postgres_does_not_hang(data_dir, database):
    Cluster(data_dir).postmaster().terminate()
    pid_file = data_dir / "postgres" / "postmaster.pid"
    wait_until(lambda: "stopping" in pid_file.read_text(), "Postgres to begin stopping")
    abandoned = data_dir / "backups" / "sitch-2026-01-01-000000-backup.dump.a1b2.part"
    abandoned.parent.mkdir()
    abandoned.touch()
    os.utime(abandoned, (0, 0))
    said = succeed(data_dir, "backup")
    [saved] = (data_dir / "backups").iterdir()
    assert str(saved) in said


@pytest.mark.skipif(not ownership.is_root(), reason="only root can act as two users")
def test_a_first_backup_as_root_leaves_everything_to_the_owner(data_dir):
    shutil.rmtree(data_dir / "run")
    for path in [data_dir, *data_dir.rglob("*")]:
        os.chown(path, OWNER, OWNER)
    succeed(data_dir, "backup")
    assert {path.lstat().st_uid for path in data_dir.rglob("*")} == {OWNER}

    # As the first release left it.
    os.chown(data_dir / "backups", 0, 0)
    with Cluster(data_dir).running():
        ownership.hand_back(data_dir)
        succeed(data_dir, "backup", command=AS_OWNER)
        os.chown(data_dir / "backups", 0, 0)
        refused = run(data_dir, "backup", command=AS_OWNER)
    assert f"sudo chown -R {OWNER} '{data_dir / 'backups'}'" in refused.stdout


def test_the_host_password_is_set_with_no_shell_syntax(tmp_path):
    def answer(typed):
        command = [*SITCH, "password"]
        subprocess.run(command, input=typed, cwd=ROOT, env=environment(tmp_path), check=True)

    def in_force(env=None):
        show = "from sitch import settings; print(repr(settings.SITCH_HOST_PASSWORD))"
        return succeed(tmp_path, "-c", show, command=[sys.executable], env=env).strip()

    answer("$kelp 'förest\r\n".encode())
    assert in_force() == repr("$kelp 'förest")
    assert (tmp_path / "host-password").stat().st_mode & 0o077 == 0
    assert in_force({"SITCH_HOST_PASSWORD": "outranks"}) == repr("outranks")
    answer(b"\n")
    assert in_force() == repr("")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_secret_is_read_as_notepad_and_powershell_save_it(tmp_path, encoding):
    (tmp_path / "secret").write_bytes("förest\r\n".encode(encoding))
    assert datadir.read_private(tmp_path / "secret") == "förest"


def test_a_secret_that_is_not_text_is_named(tmp_path):
    (tmp_path / "secret").write_bytes(b"\x80\x81")
    with pytest.raises(HostingError, match=re.escape(f"{tmp_path / 'secret'} is not UTF-8")):
        datadir.read_private(tmp_path / "secret")
