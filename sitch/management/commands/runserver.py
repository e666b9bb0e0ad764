"""`manage.py runserver` with sockets, which Django's own server does not have."""

from argparse import ArgumentParser
from typing import Any

import uvicorn
from django.conf import settings
from django.core.management import BaseCommand, CommandError
from uvicorn.supervisors import ChangeReload

from sitch.hosting import database, serving


class Command(BaseCommand):
    help = "Migrates, loads the rules and serves the live app, restarting when the code changes."

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("addrport", nargs="?", default="8000", help="port, or address:port")
        parser.add_argument("--noreload", action="store_true", help="do not watch for changes")

    def handle(self, *args: Any, addrport: str, noreload: bool, **options: Any) -> None:
        host, _, port = addrport.rpartition(":")
        if not port.isdecimal() or int(port) > 65535:
            raise CommandError(f"{addrport!r} is not a port or an address:port.")
        serving.stop_on_signals()
        with (
            serving.listen(host.strip("[]") or "127.0.0.1", int(port)) as listener,
            database.available(supervised=True),
        ):
            with database.setting_up():
                database.bring_up_to_date()
            self.stdout.write(f"Sitch is running at {serving.local_url(listener)}")
            self.stdout.flush()
            if noreload:
                serving.run(listener, workers=1)
                return
            config = uvicorn.Config(
                **serving.UVICORN_OPTIONS,
                reload=True,
                reload_dirs=[str(settings.BASE_DIR)],
                reload_includes=["*.html"],
            )
            ChangeReload(config, target=uvicorn.Server(config).run, sockets=[listener]).run()
