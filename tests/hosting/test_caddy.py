"""The Caddyfile and command that Compose runs, in front of two processes."""

import os
import shutil
import ssl
import subprocess
from contextlib import ExitStack, closing, contextmanager, suppress
from urllib.parse import urlencode

import httpx
import psutil
import pytest
import yaml

from sitch.postgres.cluster import Cluster
from tests.hosting.helpers import DEMO_MC, MC
from tests.servers import ROOT, Server, free_port, wait_until

pytestmark = pytest.mark.skipif(not shutil.which("caddy"), reason="Caddy is not installed")

HOST = "sitch.example.org"


def command():
    compose = yaml.safe_load((ROOT / "docker-compose.yml").read_text())
    return [word.replace("$$", "$") for word in compose["services"]["caddy"]["command"]]


@contextmanager
def caddy(folder, port, servers, changes=()):
    """On loopback, with Caddy's own issuer: it calls nobody. Yields what trusts that issuer."""
    local = f"local_certs\nocsp_stapling off\ndefault_bind 127.0.0.1\nhttp_port {free_port()}"
    # A browser would name the host in its handshake. These clients connect by address.
    local += f"\ndefault_sni {HOST}"
    upstreams = " ".join(f"127.0.0.1:{server.port}" for server in servers)
    text = (ROOT / "Caddyfile").read_text()
    for written, here in {
        "\tadmin off\n\tskip_install_trust\n": f"admin off\nskip_install_trust\n{local}\n",
        "app:8000 app2:8000 {": f"{upstreams} {{\nheader_down Served-By {{upstream_hostport}}",
        **dict(changes),
    }.items():
        assert written in text
        text = text.replace(written, here)
    folder.mkdir()
    (folder / "Caddyfile").write_text(text)
    env = {"PATH": os.environ["PATH"], "SITCH_PUBLIC_URL": f"https://{HOST}:{port}/"}
    env |= dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
    log = folder / "log"
    with (
        log.open("w") as output,
        subprocess.Popen(command(), cwd=folder, env=env, stderr=output) as process,
    ):

        def trusted():
            assert process.poll() is None, log.read_text()
            with suppress(OSError):
                root = folder / "caddy/pki/authorities/local/root.crt"
                ssl.get_server_certificate(("127.0.0.1", port), ca_certs=root)
                return ssl.create_default_context(cafile=root)
            return None

        try:
            tls = wait_until(trusted, "Caddy's certificate")
            tls.check_hostname = False
            sockets = psutil.Process(process.pid).net_connections()
            assert {end.ip for s in sockets for end in (s.laddr, s.raddr) if end} == {"127.0.0.1"}
            yield tls
        finally:
            process.kill()


def served_by(*answers):
    return {int(answer.headers["Served-By"].split(":")[1]) for answer in answers}


def processes_with_sockets(database):
    return database.execute(
        "SELECT process FROM campaign_presence WHERE process <> 'polling'"
    ).fetchall()


def test_a_campaign_stays_on_one_process_and_moves_when_that_is_killed(
    first_run, data_dir, database, tmp_path
):
    port, cluster = free_port(), Cluster(data_dir)
    address = urlencode({"host": cluster.host, "port": cluster.port})
    env = {"DATABASE_URL": f"postgres://sitch@/postgres?{address}"}
    env["SITCH_PUBLIC_URL"] = f"https://{HOST}:{port}/"
    links = {
        seat: link.replace(first_run.url, f"https://{HOST}:{port}")
        for seat, link in first_run.links.items()
    }
    with ExitStack() as stack:
        servers = [stack.enter_context(closing(Server(data_dir, env=env))) for _ in range(2)]
        for step in (Server.launch, Server.wait_until_healthy):
            for server in servers:
                step(server)
        tls = stack.enter_context(caddy(tmp_path / "caddy", port, servers))

        mc = MC(links[DEMO_MC], tls)
        assert [cookie.secure for cookie in mc.http.cookies.jar] == [True, True]
        [home] = served_by(mc.http.get(mc.table))
        keys = [f"{n * 2039:04x}" for n in range(32)]
        homes = {key: served_by(mc.http.get(f"/at/{key}000000/poll/")) for key in keys}
        elsewhere = next(key for key in keys if homes[key] != {home})

        # Rook's seat is older than keys, and its address alone leads to the other process.
        rook_link = links["The Drowned Interstate / Rook"]
        renaming = "UPDATE campaign_seat SET slug = %s WHERE token = %s"
        database.execute(renaming, [f"{elsewhere}000000", rook_link.split("/")[-2]])
        database.execute("UPDATE campaign_campaign SET stamp = id")
        rook = MC(rook_link, tls)
        assert served_by(rook.http.get(rook.table)) == homes[elsewhere]
        gabi = MC(links["The Drowned Interstate / Gabi"], tls)
        for seat in (gabi, rook):
            page, poll = (
                seat.http.get(seat.table),
                seat.http.get(f"{seat.table}poll/?page=character"),
            )
            assert served_by(page, poll, seat.roll("2d6")) == {home}
        with mc.watching() as hears, gabi.watching("character"), rook.watching("character"):
            rook.roll("3d6+41")
            assert hears("3d6+41")
            wait_until(lambda: len(processes_with_sockets(database)) == 3, "three seats")
            assert len(set(processes_with_sockets(database))) == 1

        # One process counts a visitor's guesses, whatever address or key they claim.
        claims = [{"X-Forwarded-For": f"192.0.2.{n}", "Sitch-Route": keys[n]} for n in range(21)]
        guesses = [mc.http.get("/join/", params={"code": "BBBBBBBB"}, headers=h) for h in claims]
        assert [guess.status_code == 429 for guess in guesses] == [False] * 20 + [True]

        victim, survivor = sorted(servers, key=lambda server: server.port != home)
        victim.kill()
        assert served_by(gabi.http.get(gabi.table), gabi.roll("3d6+42")) == {survivor.port}
        with mc.watching() as hears:
            rook.roll("3d6+43")
            assert hears("3d6+43")
        assert "3d6+42" in mc.dashboard()
        upload = {"file": ("big.json", b"x" * 20_000_000)}
        assert mc.http.post("/import/", files=upload).status_code == 422


def test_a_failed_request_is_logged_without_its_link(tmp_path):
    port, log = free_port(), tmp_path / "caddy" / "log"
    nobody = [Server(tmp_path) for _ in range(2)]
    with caddy(tmp_path / "caddy", port, nobody, {"lb_try_duration 10s": ""}) as tls:
        address = f"https://127.0.0.1:{port}/seat/0123abcd/"
        answer = httpx.get(address, headers={"Host": HOST}, verify=tls, trust_env=False)
        assert answer.status_code in (502, 503)
        wait_until(lambda: "http.log.error" in log.read_text(), "Caddy to log it")
    assert "0123abcd" not in log.read_text()


def test_without_a_host_name_caddy_says_what_is_missing(tmp_path):
    env = {"PATH": os.environ["PATH"], "SITCH_PUBLIC_URL": ""}
    stopped = subprocess.run(command(), cwd=tmp_path, env=env, capture_output=True, text=True)
    assert "SITCH_PUBLIC_URL: put your host name in .env" in stopped.stderr
