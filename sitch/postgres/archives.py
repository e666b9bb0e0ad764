"""Reading a backup, which is a pg_dump archive, without touching any database."""

import os
import re
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO

from django.conf import settings

from sitch.hosting.problems import HostingError
from sitch.postgres import clients

SIGNATURE = b"PGDMP"
STANDARD_INPUT = Path("-")
MIGRATIONS_TABLE = re.compile(r"^COPY ([^\n]+?)\.django_migrations (.*?)^\\\.", re.M | re.S)
MIGRATION = re.compile(r"^\d+\t(\w+)\t(\w+)\t", re.MULTILINE)
# pg_restore always writes this, and servers before Postgres 17 do not know it.
NEW_SETTING = b"SET transaction_timeout = 0;"


@contextmanager
def opened(file: Path) -> Iterator["Archive"]:
    if file == STANDARD_INPUT:
        if sys.stdin.isatty():
            raise HostingError("Send the backup in: sitch restore - < game.dump")
        # It is read more than once. A file with no name cannot be left behind.
        with tempfile.TemporaryFile(dir=settings.SITCH_DATA_DIR / "run") as copy:
            shutil.copyfileobj(sys.stdin.buffer, copy)
            copy.flush()
            yield Archive("The input", copy)
        return
    if not file.is_file():
        raise HostingError(f"There is no file {file}.")
    with file.open("rb") as source:
        yield Archive(str(file), source)


class Archive:
    """A backup that has been read to its end, and is whole and Sitch's."""

    def __init__(self, name: str, file: IO[bytes]) -> None:
        self.name = name
        self._descriptor = file.fileno()
        if os.read(self._rewound(), len(SIGNATURE)) != SIGNATURE:
            raise HostingError(f"{name} is not a backup made by `sitch backup`.")
        self._program = self._able_program()
        # Each Sitch in it, by its schema as SQL writes that. Early backups hold every schema.
        self.migrations: dict[str, set[tuple[str, str]]] = {}
        tables = b"".join(self._read("--data-only", "--table=django_migrations"))
        for schema, rows in MIGRATIONS_TABLE.findall(tables.decode(errors="replace")):
            applied = set(MIGRATION.findall(rows))
            if any(app == "campaign" for app, _ in applied):
                self.migrations[schema] = applied
        if not self.migrations:
            raise HostingError(f"{name} is a backup of some other database, not of Sitch.")

    def schema_for(self, target: str) -> str:
        """Which of its schemas belongs in this one."""
        if target in self.migrations:
            return target
        first, *others = sorted(self.migrations)
        if others:
            raise HostingError(
                f"{self.name} holds a Sitch in each of the schemas {first}, {', '.join(others)}. "
                "Restore it into a schema of the same name as the one that you want."
            )
        return first

    def sql(self, target: str) -> Iterator[bytes]:
        """The lines that rebuild Sitch's tables in the schema `target`."""
        source = self.schema_for(target)
        unquoted = source[1:-1].replace('""', '"') if source.startswith('"') else source
        qualifier = re.compile(rb'(?<![\w."])' + re.escape(f"{source}.".encode()))
        options = ["--no-owner", "--no-privileges", "--no-comments", "--clean", "--if-exists"]
        in_rows = False
        for line in self._read(f"--schema={unquoted}", *options):
            if in_rows:
                in_rows = line.rstrip(b"\r\n") != b"\\."
                yield line.replace(b"\x1a", b"\\032")  # on Windows, Ctrl-Z would end psql's input
            elif line.rstrip() != NEW_SETTING:
                in_rows = line.startswith(b"COPY ")
                yield f"{target}.".encode().join(qualifier.split(line))

    def _able_program(self) -> str:
        for program in clients.installed("pg_restore"):
            check = subprocess.run(
                [program, f"--file={os.devnull}"],
                stdin=self._rewound(),
                env=os.environ | {"LC_ALL": "C"},
                capture_output=True,
            )
            if not check.returncode:
                return program
            said = check.stderr.decode(errors="replace").strip()
            if "unsupported version" not in said:
                raise HostingError(f"{self.name} is damaged: {said}")
        raise HostingError(
            f"{self.name} was made by a newer Postgres. Put that version's pg_restore on PATH."
        )

    def _read(self, *options: str) -> Iterator[bytes]:
        command = [self._program, "--file=-", *options]
        with subprocess.Popen(command, stdin=self._rewound(), stdout=subprocess.PIPE) as process:
            assert process.stdout
            yield from process.stdout
        if process.returncode:
            raise HostingError(f"pg_restore stopped part-way through {self.name}.")

    def _rewound(self) -> int:
        os.lseek(self._descriptor, 0, os.SEEK_SET)
        return self._descriptor
