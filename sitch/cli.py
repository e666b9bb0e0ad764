"""The `sitch` command. Flags become environment variables, which settings and workers read."""

import argparse
import atexit
import gc
import getpass
import io
import os
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import ExitStack
from importlib import import_module
from pathlib import Path
from textwrap import indent

import django
import psycopg
from django.apps import AppConfig, apps
from django.conf import settings
from django.core.management import CommandError, call_command
from django.db import DatabaseError
from django.utils.log import configure_logging

from sitch import assets
from sitch.hosting import addresses, database, datadir, restoring, serving, welcome
from sitch.hosting.problems import HostingError, explain
from sitch.postgres import archives, backups

DEFAULT_PORT = 8000


def main() -> None:
    options = parser().parse_args()
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(line_buffering=True, errors="replace")
    serving.stop_on_signals()
    # A third of a short command's time would go on looking for garbage, most of it while exiting.
    gc.set_threshold(*serving.GC_THRESHOLDS)
    atexit.register(gc.freeze)
    os.environ["DJANGO_SETTINGS_MODULE"] = "sitch.settings"
    for name in ("data_dir", "public_url"):
        if name in options:
            os.environ[f"SITCH_{name.upper()}"] = getattr(options, name)
    try:
        options.run(options)
    except (HostingError, CommandError, DatabaseError, psycopg.Error, OSError) as error:
        sys.exit(f"sitch: {explain(error)}")
    except KeyboardInterrupt:
        sys.exit(0 if options.run is serve else 128 + signal.SIGINT)


def parser() -> argparse.ArgumentParser:
    # Suppressed defaults let these stand before or after a subcommand.
    shared = argparse.ArgumentParser(add_help=False, argument_default=argparse.SUPPRESS)
    shared.add_argument("--data-dir", metavar="DIR", help="where campaigns and the key are kept")
    shared.add_argument("--public-url", metavar="URL", help="the address of your tunnel or proxy")

    top = argparse.ArgumentParser("sitch", description="Serve Sitch.", parents=[shared])
    top.set_defaults(run=serve)
    flag = top.add_argument
    flag("--port", type=_number(0, 65535), default=DEFAULT_PORT, help="default: %(default)s")
    flag("--lan", action="store_true", help="let in phones on the same Wi-Fi")
    flag("--host", metavar="ADDRESS", help="the address to listen on (default: 127.0.0.1)")
    flag("--workers", type=_number(1, 16), default=1, help="processes to serve with (default: 1)")
    flag("--demo", action="store_true", help="create the demo campaigns and print their links")
    flag("--no-browser", action="store_true", help="do not open a browser")

    commands = top.add_subparsers(title="other commands", metavar="COMMAND")

    def command(run: Callable[[argparse.Namespace], None]) -> argparse.ArgumentParser:
        about = run.__doc__
        added = commands.add_parser(run.__name__, help=about, description=about, parents=[shared])
        added.set_defaults(run=run)
        return added

    command(links).add_argument("campaign", nargs="*", help="its name (default: every campaign)")
    command(backup).add_argument("file", nargs="?", type=_target, help="default: a new, dated file")
    command(restore).add_argument("file", type=_source, help="or - to read standard input")
    command(password)
    command(check).add_argument(
        "files", nargs="+", metavar="FILE", help="a game of your own goes before what adds to it"
    )
    return top


def _number(least: int, most: int) -> Callable[[str], int]:
    def parse(text: str) -> int:
        if not text.strip().isdecimal() or not least <= int(text) <= most:
            raise argparse.ArgumentTypeError(f"{text!r} is not a number from {least} to {most}")
        return int(text)

    return parse


def _path(text: str) -> Path:
    return Path(text).expanduser().absolute()


def _target(text: str) -> Path:
    if text == "-":
        raise argparse.ArgumentTypeError("a backup cannot go to standard output. Name a file.")
    # A Path forgets the slash that made this a folder.
    if text.endswith(("/", os.sep)) and not _path(text).is_dir():
        raise argparse.ArgumentTypeError(f"there is no folder {text}. Make it first.")
    return _path(text)


def _source(text: str) -> Path:
    return archives.STANDARD_INPUT if text == "-" else _path(text)


def serve(options: argparse.Namespace) -> None:
    directory = datadir.locate()
    with ExitStack() as stack:
        # Servers on an external database may share a data directory, and with it the secret key.
        if not os.environ.get("DATABASE_URL", "").strip():
            stack.enter_context(datadir.exclusive(directory))
        host = options.host or ("0.0.0.0" if options.lan else "127.0.0.1")
        listener = stack.enter_context(serving.listen(host, options.port))
        local_url = serving.local_url(listener)
        _allow_hosts(local_url, lan=options.lan, port=listener.getsockname()[1])
        os.environ["SITCH_COLLECTED_STATIC"] = "1"
        django.setup()
        url = settings.SITCH_PUBLIC_URL or settings.SITCH_LAN_URL or local_url
        datadir.remember_address(directory, url)

        print(f"Data directory: {directory}")
        print("Starting the database...")
        stack.enter_context(database.available(supervised=True))
        with database.setting_up():
            database.bring_up_to_date()
            if options.demo:
                call_command("demo", "--base-url", url)
        assets.collect()
        welcome.when_ready(local_url, url, lan=options.lan, browser=not options.no_browser)
        serving.run(listener, options.workers)


def _allow_hosts(local_url: str, *, lan: bool, port: int) -> None:
    hosts = [os.environ.get("SITCH_EXTRA_HOSTS", ""), addresses.host_of(local_url)]
    if lan:
        found = addresses.lan_addresses()
        name = socket.gethostname()
        hosts += [*found, name, f"{name}.local"]
        if found and not os.environ.get("SITCH_LAN_URL"):
            os.environ["SITCH_LAN_URL"] = f"http://{found[0]}:{port}"
    os.environ["SITCH_EXTRA_HOSTS"] = " ".join(hosts)


def links(options: argparse.Namespace) -> None:
    """Print the link of every seat, to recover a lost one."""
    django.setup()
    url = (
        settings.SITCH_PUBLIC_URL
        or settings.SITCH_LAN_URL
        or datadir.last_address(settings.SITCH_DATA_DIR)
        or f"http://127.0.0.1:{DEFAULT_PORT}"
    )
    name = ["--", " ".join(options.campaign)] if options.campaign else []
    with database.existing():
        call_command("links", "--base-url", url, *name)


def _load_models() -> None:
    """Like `django.setup`, but without the apps' own configs, which load every action and panel."""
    configure_logging(settings.LOGGING_CONFIG, settings.LOGGING)
    apps.populate([AppConfig(name, import_module(name)) for name in settings.INSTALLED_APPS])


def backup(options: argparse.Namespace) -> None:
    """Save every campaign to one file. Sitch may be running."""
    _load_models()
    with database.existing():
        print(f"Saved {backups.save(options.file)}")


def restore(options: argparse.Namespace) -> None:
    """Replace every campaign with those in a backup. Stop Sitch first."""
    _load_models()
    with datadir.exclusive(settings.SITCH_DATA_DIR):
        restoring.restore(options.file)
    print("Restored." if options.file == archives.STANDARD_INPUT else f"Restored {options.file}")


def check(options: argparse.Namespace) -> None:
    """Check rule packs, with no server. Exits with 1 if one is refused, and 2 if one is unread."""
    # Only this command needs the rules' format before Django is set up.
    from rules.engine.state.refusal import Refusal
    from rules.packs.checking import Checker
    from rules.packs.limits import MAX_BYTES

    checker, status = Checker(), 0
    for name in options.files:
        try:
            with _path(name).open("rb") as file:
                summary, warnings = checker.take(file.read(MAX_BYTES + 1))
        except OSError as error:
            print(f"{name}: cannot be read: {error.strerror}.", file=sys.stderr)
            status = 2
        except Refusal as refusal:
            print(f"{name}: refused.\n{indent(refusal.message, '  ')}", file=sys.stderr)
            status = max(status, 1)
        else:
            print(f"{name}: {summary}", *(f"  Warning: {line}" for line in warnings), sep="\n")
    sys.exit(status)


def password(options: argparse.Namespace) -> None:
    """Set or remove the host password, which is asked of anyone who starts a campaign."""
    file = datadir.locate() / "host-password"
    if chosen := _ask_password():
        datadir.write_private(file, chosen)
        print(f"Saved in {file}. Sitch will ask for it from its next start.")
    else:
        file.unlink(missing_ok=True)
        print("There is no host password from Sitch's next start.")
    if os.environ.get("SITCH_HOST_PASSWORD", "").strip():
        print("But SITCH_HOST_PASSWORD is set here, and outranks this.")


def _ask_password() -> str:
    try:
        if not sys.stdin.isatty():
            return input().removeprefix("\ufeff").strip()
        typed = getpass.getpass("Host password (leave it empty for none): ")
        if typed and typed != getpass.getpass("Again: "):
            raise HostingError("The two did not match. Nothing was changed.")
        return typed.strip()
    except EOFError:
        raise HostingError("No password was given. Nothing was changed.") from None
