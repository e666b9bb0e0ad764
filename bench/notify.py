"""Where Postgres itself gives out: transactions that notify commit one at a time."""

import re
import subprocess
from argparse import Namespace

from bench.report import Report
from bench.rig.stage import Stage
from sitch.postgres.programs import program

CLIENTS, SECONDS = 16, 5
WRITE = "UPDATE notify_bench SET n = n + 1 WHERE id = :client_id"


async def notify(stage: Stage, options: Namespace, report: Report) -> None:
    """commits a second in Postgres alone, with and without NOTIFY"""
    with stage.connect() as database:
        database.execute("CREATE TABLE notify_bench (id int PRIMARY KEY, n int)")
        database.execute("INSERT INTO notify_bench SELECT generate_series(0, 99), 0")
    scripts = {"without": WRITE, "with": f"{WRITE} RETURNING pg_notify('bench', n::text)"}
    for name, script in scripts.items():
        flags = ["-n", "-M", "prepared", "-f", "-", "-c", str(CLIENTS), "-T", str(SECONDS)]
        command = [program("pgbench"), *flags, stage.url]
        said = subprocess.run(
            command, input=f"{script};\n", capture_output=True, text=True, check=True
        )
        rate = int(re.findall(r"tps = (\d+)", said.stdout)[0])
        report.figure(f"commits_{name}_notify", f"{CLIENTS} writers, {name} NOTIFY", rate, "/s")
