import logging

import pytest

from sitch.logs import RedactingFormatter


@pytest.mark.parametrize(
    "path",
    ["/seat/s3cret/", "/seat/s3cret", "/JOIN/s3cret/x/", "/join/abc s3cret/", "%2Fseat%2Fs3cret"],
)
def test_links_are_hidden_in_messages_and_tracebacks(path):
    error = ValueError(f"at {path}")
    record = logging.makeLogRecord(
        {"msg": "Not Found: %s", "args": (path,), "exc_info": (ValueError, error, None)}
    )
    logged = RedactingFormatter().format(record)
    assert "s3cret" not in logged
    assert logged.count("[hidden]") == 2
