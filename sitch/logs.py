"""Logging that keeps seat links and invitations out: whoever reads one can take the seat."""

import logging
import re

SECRET_PATH = re.compile(r"((?:/|%2F)(?:seat|join)(?:/|%2F)+)[^/\n]+", re.IGNORECASE)


class RedactingFormatter(logging.Formatter):
    """Redacts the finished text, so that tracebacks and other libraries' messages are covered."""

    def format(self, record: logging.LogRecord) -> str:
        return SECRET_PATH.sub(r"\1[hidden]", super().format(record))


def is_news(record: logging.LogRecord) -> bool:
    """A rule saying no is ordinary play, and an outage is logged by its cause, not per retry."""
    return getattr(record, "status_code", None) not in (422, 503)
