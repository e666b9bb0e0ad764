"""The `bin/bench` command."""

import argparse
import json
import os
import resource
import signal
import sys

import uvloop

from bench import exports, latency, load, maps, notify, phone, pictures, sizes
from bench.chaos.playing import chaos
from bench.report import Report
from bench.rig.stage import staged

SPEED = [
    latency.tap,
    latency.roll,
    load.load,
    latency.journal,
    sizes.large,
    phone.weight,
    phone.paint,
    maps.maps,
    load.rate,
    notify.notify,
    exports.exports,
    pictures.pictures,
]
MEASURES = [*SPEED, chaos]
QUICK_SECONDS = 10
SIZES = {
    "workers": (1, "app processes, of Sitch and of the floor alike; --load routes by campaign"),
    "samples": (300, "the most timed taps, rolls or page loads"),
    "seconds": (60, "the most time for one measure's taps"),
    "tables": (2000, "tables for --load"),
    "taps": (200, "taps a second for --load"),
    "entries": (66_000, "log entries for --exports"),
    "strokes": (5000, "strokes on the fuller map of --maps"),
    "actions": (10_000, "actions for --chaos"),
    "seed": (1, "chooses the actions and faults of --chaos"),
}


def main() -> None:
    options = parser().parse_args()
    if options.quick:
        options.seconds = min(options.seconds, QUICK_SECONDS)
    named = [measure for measure in MEASURES if getattr(options, measure.__name__)]
    chosen = named or ([latency.tap] if options.quick else SPEED)
    # asyncio turns Ctrl-C into a cancellation, which stops the servers. `kill` should do the same.
    signal.signal(signal.SIGINT, signal.default_int_handler)
    signal.signal(signal.SIGTERM, lambda *_: signal.raise_signal(signal.SIGINT))
    _allow_sockets(options.tables if load.load in chosen else 0)

    report = Report()
    report.figure("cores", "Cores, shared with Postgres and clients", os.cpu_count() or 1)
    report.figure("workers", "Workers", options.workers)
    with staged() as stage:
        for measure in chosen:
            report.heading(f"--{measure.__name__}: {measure.__doc__}")
            uvloop.run(measure(stage, options, report))
    if options.json:
        print(json.dumps(report.figures))
    sys.exit(report.broken)


def _allow_sockets(tables: int) -> None:
    """A table has six sockets and a connection for taps. The servers inherit the limit."""
    needed = 7 * tables + 200
    allowed, most = resource.getrlimit(resource.RLIMIT_NOFILE)
    wanted = max(10_000, needed) if most == resource.RLIM_INFINITY else most
    if wanted < needed:
        sys.exit(f"--load needs {needed} open files, and this system allows {most}. Try --tables.")
    resource.setrlimit(resource.RLIMIT_NOFILE, (max(allowed, wanted), most))


def parser() -> argparse.ArgumentParser:
    top = argparse.ArgumentParser(
        "bin/bench",
        description="Measure Sitch on servers of its own, over loopback. The data goes in a "
        "temporary directory: set TMPDIR if that is not on a real disk.",
    )
    top.add_argument(
        "--quick", action="store_true", help="shorten the measures named, or run --tap"
    )
    top.add_argument("--json", action="store_true", help="end with every figure on one line")
    measures = top.add_argument_group("measures (default: all but --chaos)")
    for measure in MEASURES:
        measures.add_argument(f"--{measure.__name__}", action="store_true", help=measure.__doc__)
    amounts = top.add_argument_group("sizes")
    for name, (default, about) in SIZES.items():
        about += "; default: %(default)s"
        amounts.add_argument(f"--{name}", type=_count, default=default, metavar="N", help=about)
    return top


def _count(text: str) -> int:
    if not text.strip().isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"{text!r} is not a whole number above 0")
    return int(text)


try:
    main()
except KeyboardInterrupt:
    sys.exit(128 + signal.SIGINT)
