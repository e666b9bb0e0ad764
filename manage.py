#!/usr/bin/env python
"""Django's commands, with the embedded Postgres running for those that need it."""

import os
import sys
from contextlib import nullcontext

# runserver looks after the database itself.
NO_DATABASE = {"help", "--help", "-h", "version", "--version", "diffsettings", "runserver"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sitch.settings")
    try:
        import django
        from django.core.management import execute_from_command_line

        from sitch.hosting import database
        from sitch.hosting.problems import HostingError, explain
        from sitch.postgres import programs
    except ModuleNotFoundError as error:
        sys.exit(f"{error}. Run bin/start or bin/test once, then `source .venv/bin/activate`.")

    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    if command == "test":  # Django's own runner would find none of the tests
        os.execv(sys.executable, [sys.executable, "-m", "pytest", *sys.argv[2:]])
    needed = command not in NO_DATABASE and (command != "check" or "--database" in str(sys.argv))
    try:
        django.setup()
        if command == "dbshell" and programs.are_installed():
            os.environ["PATH"] += f"{os.pathsep}{programs.bin_directory()}"
        with database.available() if needed else nullcontext():
            if command == "migrate":
                database.back_up_before_migrating()
            execute_from_command_line()
    except HostingError as error:
        sys.exit(explain(error))
    except KeyboardInterrupt:
        sys.exit(0 if command == "runserver" else 130)


if __name__ == "__main__":
    main()
