"""A request counts whole or not at all."""

import errno
import gzip
import threading
import time

import pytest

from campaign.models import Entry
from play.exports import campaigns
from rules.engine.state.pieces import Note
from sitch.gateway import connections, requests, spools
from tests.servers import wait_until

WORDS = "The well is sweet, and the pump is not."
BODY = b"text=" + WORDS.replace(" ", "+").encode()


@pytest.fixture
def message(site, rook):
    """The head of a request by which Rook writes to the MC."""
    address = site.sit(rook.seat) + "do/message/"
    return lambda **headers: site.head("POST", address, Idempotency_Key="once", **headers)


def messages():
    said = Entry.objects.filter(action="message")
    return [entry.title for entry in said]


def chunked(*parts):
    return b"".join(b"%x\r\n%s\r\n" % (len(part), part) for part in parts)


@pytest.mark.parametrize("in_chunks", [False, True])
def test_a_request_cut_off_changes_nothing_and_its_retry_counts(site, message, in_chunks):
    head = message(Transfer_Encoding="chunked") if in_chunks else message(Content_Length=len(BODY))
    line = site.line().send(head + (chunked(BODY[:20]) if in_chunks else BODY[:20]))
    wait_until(lambda: site.requests == 1)
    line.socket.close()
    wait_until(lambda: site.requests == 0)
    assert messages() == []
    assert site.line().send(message(Content_Length=len(BODY)) + BODY).answer().status == 204
    assert messages() == [WORDS]


def test_a_chunked_body_is_read(site, message):
    request = message(Transfer_Encoding="chunked") + chunked(BODY[:9], BODY[9:], b"")
    assert site.line().send(request).answer().status == 204
    assert messages() == [WORDS]


def test_a_compressed_body_is_refused_and_its_plain_retry_counts(site, message):
    packed = gzip.compress(BODY)
    request = message(Content_Encoding="GZip", Content_Length=len(packed)) + packed
    assert site.line().send(request).answer().status == 415
    request = message(Transfer_Encoding="gzip, chunked") + chunked(packed, b"")
    assert site.line().send(request).answer().status in (400, 415)
    request = message(Content_Encoding="identity", Content_Length=len(BODY)) + BODY
    assert site.line().send(request).answer().status == 204
    assert messages() == [WORDS]


def test_a_note_sent_without_its_text_is_not_emptied(site, mc):
    mc.do("write-note", {"text": WORDS})
    body, address = BODY.replace(b"text=", b"base="), site.sit(mc.seat) + "do/write-note/"
    request = site.head("POST", address, Content_Length=len(body)) + body
    assert site.line().send(request).answer().status == 422
    assert [note.text for note in mc.table.all(Note)] == [WORDS]


def test_a_body_too_long_for_memory_arrives_whole(site, message):
    body = b"text=" + b"%F0%9F%90%AC" * 19_000
    assert len(body) > spools.IN_MEMORY
    assert site.line().send(message(Content_Length=len(body)) + body).answer().status == 204
    assert messages() == ["🐬" * 19_000]


def test_half_sent_requests_hold_no_thread(site, message):
    count = 5 * requests.THREADS
    lines = [site.line().send(message(Content_Length=len(BODY)) + BODY[:20]) for _ in range(count)]
    wait_until(lambda: site.requests == count)
    assert site.get("/healthz").status == 200
    assert lines[0].send(BODY[20:]).answer().status == 204
    assert messages() == [WORDS]


def test_a_stalled_request_times_out_wherever_it_stopped(site, message, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE", 0.3)
    request = message(Content_Length=len(BODY)) + BODY
    silent = site.line()
    stalled = [site.line().send(request[:length]) for length in (3, 60, -len(BODY), -1)]
    assert [line.answer().status for line in stalled] == [408] * 4
    assert silent.is_dropped()
    wait_until(lambda: site.requests == 0)
    assert messages() == []


def test_a_connections_second_request_times_out_too(site, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE", 0.6)
    line = site.line().send(site.head("GET", "/healthz"))
    assert line.answer().read() == b"ok\n"
    assert line.send(b"GET /hea").answer().status == 408


def test_a_slow_but_moving_request_outlives_the_timeout(site, message, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE", 1)
    line = site.line().send(message(Content_Length=len(BODY)))
    for byte in BODY:
        time.sleep(1.5 / len(BODY))
        line.send(bytes([byte]))
    assert line.answer().status == 204
    assert messages() == [WORDS]


def test_a_trickle_does_not_go_on_for_ever(site, monkeypatch):
    monkeypatch.setattr(connections, "SILENCE", 1)
    monkeypatch.setattr(connections, "GRACE", 0)
    line = site.line().send(b"GET /")
    with pytest.raises(ConnectionError):
        for _ in range(200):
            time.sleep(0.05)
            line.send(b"a")


def test_endless_headers_are_refused(site):
    line = site.line().send(b"GET / HTTP/1.1\r\nCookie: " + b"a" * connections.MAX_HEAD)
    assert line.answer().status == 431


def test_a_crowd_of_stalled_clients_gives_way_to_a_new_one(site, message, monkeypatch):
    monkeypatch.setattr(connections, "MAX_CONNECTIONS", 10)
    first = site.line().send(message(Content_Length=len(BODY)))
    wait_until(lambda: site.requests == 1)
    for _ in range(30):
        site.line().send(b"GET /")
    assert site.get("/healthz").status == 200
    assert first.is_dropped()
    wait_until(lambda: len(site.server.server_state.connections) <= 10)


def test_an_oversized_upload_is_refused_before_it_is_read(site):
    answer = site.line().send(site.head("POST", "/start/", Content_Length=51_000_000)).answer()
    assert (answer.status, b"no file over 50 MB" in answer.read()) == (413, True)


def test_an_oversized_chunked_upload_is_refused_before_its_end(site, message):
    line = site.line().send(message(Transfer_Encoding="chunked"))
    for _ in range(51):
        line.send(chunked(b"a" * 1_000_000))
    assert line.answer().status == 413
    assert messages() == []


def test_when_large_files_have_taken_all_the_room_play_goes_on(site, message, monkeypatch, caplog):
    monkeypatch.setattr(spools, "ROOM", 0)
    upload = site.head("POST", "/import/", Content_Length=5_000_000) + b"a" * 5_000_000
    answer = site.line().send(upload).answer()
    assert (answer.status, b"temporary folder is nearly full" in answer.read()) == (503, True)
    assert "Cannot keep an upload" in caplog.text
    assert site.line().send(message(Content_Length=len(BODY)) + BODY).answer().status == 204


def test_a_body_that_the_disk_cannot_hold_is_not_taken_in_part(site, message, monkeypatch):
    def full(*_, **__):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("tempfile.TemporaryFile", full)
    body = b"text=" + b"%F0%9F%90%AC" * 19_000
    answer = site.line().send(message(Content_Length=len(body)) + body).answer()
    assert (answer.status, answer.getheader("Sitch-Trouble")) == (503, "Disk full")
    assert messages() == []


def test_long_jobs_neither_hold_up_play_nor_time_out(site, mc, monkeypatch):
    finish, export = threading.Event(), campaigns.export
    monkeypatch.setattr(campaigns, "export", lambda *given: finish.wait() and export(*given))
    monkeypatch.setattr(connections, "SILENCE", 0.5)
    here = site.sit(mc.seat)
    count = requests.THREADS + 1
    try:
        lines = [site.line().send(site.head("GET", here + "export.json")) for _ in range(count)]
        wait_until(lambda: site.requests == count)
        assert site.line().is_dropped()
        assert site.get(here).status == 200
    finally:
        finish.set()
    assert [line.answer().status for line in lines] == [200] * count
