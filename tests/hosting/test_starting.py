import json
import signal
import socket
import sys

import pytest

from tests.hosting.helpers import DEMO_MC, MC
from tests.servers import Server, free_port, is_gone, links_in, run


def test_a_first_start_prints_its_address_and_the_demo_links(first_run):
    assert f"Sitch is running at {first_run.url}\n" in first_run.output
    assert first_run.links[DEMO_MC].startswith(f"{first_run.url}/seat/")
    assert (first_run.data_dir / "secret-key").stat().st_mode & 0o077 == 0


def test_ctrl_c_stops_everything_quietly(first_run):
    assert first_run.status == 0
    assert first_run.left_running == []
    assert first_run.output.endswith("Press Ctrl-C to stop.\n")


def test_links_are_recovered_while_sitch_is_stopped(first_run, data_dir):
    found = links_in(run(data_dir, "links", "The", "Drowned", "Interstate").stdout)
    assert found[DEMO_MC] == first_run.links[DEMO_MC]


@pytest.fixture
def hangups_heard():
    """Under nohup, Sitch would inherit ignoring them. A handler is not inherited."""
    before = signal.signal(signal.SIGHUP, lambda *_: None)
    yield
    signal.signal(signal.SIGHUP, before)


@pytest.mark.usefixtures("hangups_heard")
def test_a_second_start_reuses_its_work_and_holds_the_data_directory(first_run, data_dir):
    with Server(data_dir, "--demo") as server:
        assert "Updating" not in server.output
        assert "Compressing" not in server.output
        assert server.links == {
            seat: link.replace(first_run.url, server.url) for seat, link in first_run.links.items()
        }

        manifest = json.loads((data_dir / "static" / "staticfiles.json").read_text())["paths"]
        [htmx] = [hashed for name, hashed in manifest.items() if name.startswith("django_htmx/")]
        for encoding in ("br", "gzip"):
            script = server.get(f"/static/{htmx}", headers={"Accept-Encoding": encoding})
            assert script.headers["Content-Encoding"] == encoding
            assert "immutable" in script.headers["Cache-Control"]
        assert "DEBUG" not in server.get("/no-such-page/").text
        assert server.get("/", headers={"Host": "stranger.example"}).status_code == 400

        second = run(data_dir, "--port", "0")
        assert second.returncode == 1
        assert f"is in use by another Sitch, serving {server.url}" in second.stdout
        assert links_in(run(data_dir, "links").stdout) == server.links

        postgres = server.postgres
        assert server.stop(signal.SIGHUP) == 0  # the terminal is closed
        assert is_gone(postgres)


def test_lan_prints_an_address_for_phones_with_a_qr_code(data_dir):
    port = free_port()
    lan_url = f"http://192.168.1.20:{port}"
    flags = ["--lan", "--demo", "--host", "127.0.0.1"]
    with Server(data_dir, *flags, port=port, env={"SITCH_LAN_URL": lan_url}) as server:
        assert f"open {lan_url}\n██████" in server.output
        assert server.links[DEMO_MC].startswith(lan_url)
        assert f"{lan_url}/join/" in MC(server.links[DEMO_MC]).dashboard()


def test_runserver_serves_the_live_app(first_run, data_dir):
    port = free_port()
    command = [sys.executable, "manage.py", "runserver", str(port)]
    with Server(data_dir, port=port, command=command) as server:
        mc = MC(first_run.links[DEMO_MC].replace(first_run.url, server.url))
        with mc.watching() as hears:
            mc.roll("3d6+41")
            assert hears("3d6+41")
        assert server.get("/static/django_htmx/htmx-2.min.js").status_code == 200
        postgres = server.postgres
        assert server.stop() == 0
        assert is_gone(postgres)


def test_a_port_in_use_is_named(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        refused = run(tmp_path, "--port", port)
    assert refused.returncode == 1
    assert refused.stdout.startswith(f"sitch: Port {port} is in use")


def test_a_database_that_is_not_there_is_named_without_its_password(tmp_path):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        url = f"postgres://sitch:hunter2@127.0.0.1:{silent.getsockname()[1]}/sitch"
        refused = run(tmp_path, "--port", "0", env={"DATABASE_URL": url})
    assert refused.returncode == 1
    assert "Cannot connect to DATABASE_URL" in refused.stdout
    assert "hunter2" not in refused.stdout


def test_the_deployment_checks_pass_with_an_https_public_url(tmp_path):
    checked = run(
        tmp_path,
        *("check", "--deploy", "--fail-level", "WARNING"),
        command=[sys.executable, "manage.py"],
        env={"SITCH_PUBLIC_URL": "https://sitch.example.org"},
    )
    assert "no issues" in checked.stdout
    assert not (tmp_path / "postgres").exists()
