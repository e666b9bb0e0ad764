#!/usr/bin/env python
"""Django's commands, with the embedded Postgres running for those that need it."""

import os
import sys
from contextlib import nullcontext

# runserver looks after the database itself.
NO_DATABASE = {"help", "--help", "-h", "version", "--version", "check", "diffsettings", "runserver"}


def main() -> None:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "sitch.settings")
    from django.core.management import execute_from_command_line

    from sitch import database
    from sitch.problems import HostingError

    command = sys.argv[1] if len(sys.argv) > 1 else "help"
    try:
        with nullcontext() if command in NO_DATABASE else database.available():
            execute_from_command_line()
    except HostingError as error:
        sys.exit(str(error))


if __name__ == "__main__":
    main()
