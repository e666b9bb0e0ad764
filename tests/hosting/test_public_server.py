"""The server of docs/hosting.md: the container's command, a separate Postgres, and nginx."""

import json
import os
import re
import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager

import pytest
import yaml
from websockets.exceptions import InvalidStatus

from tests.hosting.helpers import DEMO_MC, MC, is_listening
from tests.servers import ROOT, SITCH, Server, free_port, wait_until

HOST = "sitch.example.org"


def container(data_dir, env):
    """Runs the Dockerfile's command, but on loopback and a free port."""
    [line] = re.findall(r"^CMD (.*)", (ROOT / "Dockerfile").read_text(), re.MULTILINE)
    program, *flags = json.loads(line)
    assert program == "sitch"
    port = free_port()
    flags += ["--host", "127.0.0.1", "--port", str(port), "--demo"]
    return Server(data_dir, env=env, port=port, command=[*SITCH, *flags])


def passes_health_check(server):
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    _, _, flag, code = compose["services"]["app"]["healthcheck"]["test"]
    command = [sys.executable, flag, code.replace(":8000", f":{server.port}")]
    return subprocess.run(command, capture_output=True).returncode == 0


@contextmanager
def nginx(folder, port, server):
    """Runs the recipe with only its ports and paths changed. Yields what trusts its certificate."""
    program = shutil.which("nginx", path=f"{os.environ['PATH']}{os.pathsep}/usr/sbin")
    if not (program and shutil.which("openssl")):
        pytest.skip("nginx and openssl are not both installed")
    folder.mkdir()
    certify = (
        f"openssl req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN={HOST} -keyout privkey.pem "
        f"-out fullchain.pem -addext subjectAltName=DNS:{HOST},IP:127.0.0.1"
    )
    subprocess.run(certify.split(), cwd=folder, check=True, capture_output=True)
    [recipe] = re.findall(r"```nginx\n(.*?)```", (ROOT / "docs/hosting.md").read_text(), re.DOTALL)
    for written, here in {
        "127.0.0.1:8000": f"127.0.0.1:{server.port}",
        "listen 80;": f"listen 127.0.0.1:{free_port()};",
        "listen 443 ": f"listen 127.0.0.1:{port} ",
        f"/etc/letsencrypt/live/{HOST}/": "",
    }.items():
        assert written in recipe
        recipe = recipe.replace(written, here)
    kinds = ("client_body", "proxy", "fastcgi", "uwsgi", "scgi")
    temporary = "".join(f"{kind}_temp_path {kind};" for kind in kinds)
    (folder / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; error_log error.log; events {{}}"
        f"http {{ access_log access.log; {temporary} {recipe} }}"
    )

    with subprocess.Popen(
        [program, "-p", folder, "-c", "nginx.conf", "-e", "error.log"]
    ) as process:

        def listening():
            assert process.poll() is None, (folder / "error.log").read_text()
            return is_listening(port)

        try:
            wait_until(listening, "nginx")
            yield ssl.create_default_context(cafile=folder / "fullchain.pem")
        finally:
            process.terminate()


def test_a_group_plays_through_nginx_and_no_log_holds_a_link(data_dir, external, tmp_path):
    port = free_port()
    public = f"https://{HOST}:{port}"
    server = container(data_dir, {"DATABASE_URL": external, "SITCH_PUBLIC_URL": public})
    with nginx(tmp_path / "nginx", port, server) as tls, server:
        assert server.postgres is None
        assert passes_health_check(server)

        mc = MC(server.links[DEMO_MC], tls)
        assert mc.origin == public
        assert [cookie.secure for cookie in mc.http.cookies.jar] == [True, True]
        with mc.watching() as hears:
            mc.roll("3d6+41")
            assert hears("3d6+41")
        with pytest.raises(InvalidStatus), mc.watching(origin="https://elsewhere.example"):
            pass

        # A file of nearly the largest size reaches Sitch, which says what is wrong with it.
        upload = {"file": ("big.json", b"x" * 49_000_000)}
        assert mc.http.post("/import/", files=upload).status_code == 422

        # Plain HTTP leads to the public address, unless a tunnel that names no protocol brought it.
        assert server.get("/").headers["Location"] == f"{public}/"
        assert server.get("/", headers={"Host": f"{HOST}:{port}"}).status_code == 200

        # Failed requests are the ones that get logged: first by Sitch, then by nginx.
        invitation = re.search(rf"{public}(/join/\w+/)", mc.dashboard())[1]
        del mc.http.headers["X-CSRFToken"]
        for path in (mc.link.path, invitation):
            assert mc.http.post(path).status_code == 403
        server.stop()
        assert not passes_health_check(server)
        for path in (mc.link.path, invitation, "/rules/"):
            assert mc.http.get(path).status_code == 502

    sitch_log = server.output.partition("Press Ctrl-C")[2]
    nginx_logs = [log.read_text() for log in (tmp_path / "nginx").glob("*.log")]
    assert "/seat/[hidden]" in sitch_log
    assert ["/rules/" in log for log in nginx_logs] == [True, True]
    for path in (mc.link.path, invitation):
        assert path.split("/")[2] not in "".join([sitch_log, *nginx_logs])
