"""A client that stops reading an answer holds nothing that others need."""

from http.client import IncompleteRead

import pytest
from django.db import connection, transaction
from django.http import StreamingHttpResponse
from django.urls import path

from sitch import urls
from sitch.gateway import connections, requests
from tests.servers import wait_until

# More than the buffers between a server and its client hold.
MEGABYTES = 8
pytestmark = pytest.mark.urls(__name__)


def download(request):
    def rows():
        with transaction.atomic(), connection.cursor() as cursor:
            for _ in range(MEGABYTES):
                cursor.execute("SELECT repeat('x', 1000000)")
                yield cursor.fetchone()[0]

    return StreamingHttpResponse(rows())


urlpatterns = [path("download", download), *urls.urlpatterns]


def open_transactions():
    with connection.cursor() as cursor:
        cursor.execute("SELECT count(*) FROM pg_stat_activity WHERE state = 'idle in transaction'")
        return cursor.fetchone()[0]


def test_unread_downloads_hold_no_thread_or_connection_and_can_be_taken_up_again(site):
    answers = [site.get("/download") for _ in range(requests.THREADS + 1)]
    assert site.requests == len(answers)
    assert open_transactions() == 0
    assert site.get("/healthz").status == 200
    assert answers[0].read() == b"x" * MEGABYTES * 1_000_000


def test_an_unread_download_is_dropped_in_the_end_and_shows_as_incomplete(site, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE", 0.6)
    monkeypatch.setattr(connections, "UNREAD", 0.3)
    answer = site.get("/download")
    wait_until(lambda: site.requests == 0 and not site.server.server_state.connections)
    with pytest.raises((IncompleteRead, ConnectionResetError)):
        answer.read()


def test_a_connection_that_is_closing_does_not_wait_for_ever_to_be_read(site, monkeypatch):
    # In one piece, so that the server is done with it while most is still unsent.
    monkeypatch.setattr(requests, "_CHUNK", MEGABYTES * 1_000_000)
    monkeypatch.setattr(connections, "SILENCE", 0.6)
    monkeypatch.setattr(connections, "UNREAD", 0.3)
    answer = site.line().send(site.head("GET", "/download", Connection="close")).answer()
    assert answer.status == 200
    wait_until(lambda: not site.server.server_state.connections)
