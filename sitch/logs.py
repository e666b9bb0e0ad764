"""Logging that keeps out seat links, invitations and webhooks: whoever reads one can use it."""

import logging
import re

from sitch.hosting import problems

SECRET_PATH = re.compile(r"((?:/|%2F)(?:seat|join)(?:/|%2F)+)[^/\n]+", re.IGNORECASE)
WEBHOOK = re.compile(r"(webhooks(?:/|%2F)[0-9]+(?:/|%2F))[\w-]+", re.IGNORECASE)


class RedactingFormatter(logging.Formatter):
    """Redacts the finished text, so that tracebacks and other libraries' messages are covered."""

    def format(self, record: logging.LogRecord) -> str:
        text = SECRET_PATH.sub(r"\1[hidden]", super().format(record))
        text = WEBHOOK.sub(r"\1[hidden]", text)
        return f"{text}\n{problems.IF_DAMAGED}" if _tells_of_damage(record) else text


def _tells_of_damage(record: logging.LogRecord) -> bool:
    if record.exc_info and (error := record.exc_info[1]):
        return problems.is_damage(error)
    return record.levelno >= logging.ERROR and problems.speaks_of_damage(record.getMessage())


def is_news(record: logging.LogRecord) -> bool:
    """A rule saying no is ordinary play, and an outage is logged by its cause, not per retry."""
    return getattr(record, "status_code", None) not in (422, 503)
