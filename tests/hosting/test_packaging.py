import shutil
import subprocess
import sys
import zipfile

import pytest
import yaml

from tests.hosting.helpers import DEMO_MC
from tests.servers import ROOT, Server


def test_the_wheel_serves_the_demo_away_from_the_checkout(data_dir, tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = tmp_path.glob("sitch-*.whl")
    installed = tmp_path / "site packages"
    zipfile.ZipFile(wheel).extractall(installed)
    [entry_points] = installed.glob("*.dist-info/entry_points.txt")
    assert "sitch = sitch.cli:main" in entry_points.read_text()
    for fixture in (ROOT / "rules" / "fixtures").rglob("*.yaml"):
        assert (installed / fixture.relative_to(ROOT)).exists()

    with Server(data_dir, "--demo", cwd=tmp_path, env={"PYTHONPATH": str(installed)}) as server:
        page = server.get(server.links[DEMO_MC].removeprefix(server.url))
        assert "Take this seat" in page.text
        assert "Compressing" not in server.output  # so it has the checkout's very static files


def test_compose_accepts_the_file_and_publishes_only_the_app_on_loopback(tmp_path):
    candidates = [["docker-compose"], ["docker", "compose"]]
    compose = next((c for c in candidates if shutil.which(c[0]) and quietly(*c, "version")), None)
    if not compose:
        pytest.skip("Docker Compose is not installed")
    shutil.copy(ROOT / "docker-compose.yml", tmp_path)
    (tmp_path / ".env").write_text("POSTGRES_PASSWORD=chosen\n")
    services = yaml.safe_load(quietly(*compose, "config", cwd=tmp_path))["services"]
    app, db = services["app"], services["db"]
    assert app["environment"]["DATABASE_URL"] == "postgres://sitch:chosen@db:5432/sitch"
    assert db["environment"]["POSTGRES_PASSWORD"] == "chosen"
    assert app["depends_on"]["db"]["condition"] == "service_healthy"
    assert "127.0.0.1" in str(app["ports"])
    assert "ports" not in db


def quietly(*command, cwd=None):
    result = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    return "" if result.returncode else result.stdout
