"""Inserting a stream of rows, a batch at a time.

Postgres reads them from JSON: building each through the ORM would take most of an import's time.
"""

from typing import Any

from django.db import connection
from django.db.models import Model
from pydantic_core import to_json


class Batch:
    """Values as a JSON list, in bytes, since one emoji would make a `str` four times the size."""

    def __init__(self, size: int) -> None:
        self.size = size
        self._texts: list[bytes] = []
        self._held = 0

    def add(self, value: object) -> None:
        self._texts.append(to_json(value))
        self._held += len(self._texts[-1])

    @property
    def is_full(self) -> bool:
        return self._held >= self.size

    def run(self, sql: str, **values: Any) -> None:
        """Empty it into a statement that reads it as `{batch}`."""
        if self._texts:
            batch = b"[%b]" % b",".join(self._texts)
            self._texts, self._held = [], 0
            statement = sql.format(batch="convert_from(%(batch)s, 'UTF8')")
            with connection.cursor() as cursor:
                cursor.execute(statement, {"batch": batch, **values})


class Rows:
    def __init__(self, model: type[Model], campaign_id: int) -> None:
        fields = [field for field in model._meta.fields if not field.primary_key]
        self._defaults = {field.column: field.get_default() for field in fields}
        if "campaign_id" in self._defaults:
            self._defaults["campaign_id"] = campaign_id
        table = model._meta.db_table
        columns = ", ".join(f'"{name}"' for name in self._defaults)
        self._sql = (
            f"INSERT INTO {table} ({columns}) SELECT {columns}"
            f" FROM json_populate_recordset(null::{table}, {{batch}}::json)"
        )
        self._batch = Batch(500_000)

    def add(self, row: dict[str, Any]) -> None:
        self._batch.add(self._defaults | row)
        if self._batch.is_full:
            self.flush()

    def flush(self) -> None:
        self._batch.run(self._sql)
