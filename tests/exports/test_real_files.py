"""Files as people have them by the time that they import one."""

import gzip
import io
import json
import re
import zipfile
from functools import cache
from urllib.parse import unquote

import pytest

from campaign.models import Campaign
from campaign.web.downloads import file_name
from play.exports import scanning, unpacking, writing
from rules.engine.state.refusal import Refusal
from tests.rules.helpers import refused
from tests.table import EPU, Game
from tests.visitors import Visitor
from tests.worlds import exported, restored

APPLE_DOUBLE = b"\0\5\x16\7\0\2\0\0Mac OS X"


@cache
def saved():
    """One campaign in format 1, as the zip, and as the text in the zip."""
    game = Game(EPU, "Café “Ærø”")
    game.player("Zoë", "transhuman").do("message", {"text": 'A "b" \\ {[c,\n]} é'})
    old, packed = exported(game), exported(game, writing.as_zip)
    Campaign.objects.all().delete()
    return old, packed, zipfile.ZipFile(io.BytesIO(packed)).read("campaign.jsonl")


def zipped(members, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return file.getvalue()


def rewritten(text, **options):
    values = map(json.loads, text.splitlines())
    return "\n".join(json.dumps(value, ensure_ascii=False, **options) for value in values)


def by_finder(text):
    return zipped(
        {
            "Café.sitch/": b"",
            "Café.sitch/.DS_Store": b"\0\0\0\1Bud1",
            "__MACOSX/Café.sitch/._campaign.jsonl": APPLE_DOUBLE,
            "Café.sitch/campaign.jsonl": text,
        }
    )


HANDLED = {
    "as it is": lambda text: text,
    "with a BOM": lambda text: rewritten(text).encode("utf-8-sig"),
    "with CRLF and tabs": lambda text: rewritten(text, indent="\t").replace("\n", "\r\n").encode(),
    "with blank lines, and none at the end": lambda text: b"\n" + text.replace(b"\n", b"\n\n")[:-2],
    "as UTF-16": lambda text: rewritten(text).encode("utf-16"),
    "as UTF-16 with no BOM": lambda text: rewritten(text).encode("utf-16-be"),
    "as Windows text": lambda text: rewritten(text).encode("cp1252", "replace"),
    "with points on its numbers": lambda text: re.sub(rb'(":\d+)([,}])', rb"\1.0\2", text),
    "with its name retyped": lambda text: text.replace(b'"name":"Caf', b'"name":"\\u00a0Caf'),
    "padded": lambda text: text + b"\x1a\0\0\0",
    "with its keys sorted": lambda text: rewritten(text, sort_keys=True, indent=1).encode(),
    "zipped by Finder": by_finder,
    "zipped by Windows": lambda text: zipped({"a\\Thumbs.db": "x", "a\\CAMPAIGN.JSONL": text}),
    "zipped with other files": lambda text: zipped({"map.png": "x", "ours.json": text}),
    "renamed and zipped": lambda text: zipped({"ours.txt": text}, zipfile.ZIP_STORED),
    "zipped twice": lambda text: zipped({"ours.sitch.zip": by_finder(text)}),
    "gzipped": gzip.compress,
}


@pytest.mark.parametrize("how", HANDLED)
def test_a_file_imports_the_same_however_it_was_handled(how):
    old, _, lines = saved()
    for text in (old, lines):
        response = Visitor().upload("/import/", HANDLED[how](text))
        assert response.status_code == 302, response.text
        assert Visitor(Campaign.objects.last().seats.first()).open("export.json").content == old


@pytest.mark.parametrize("window", [9, 10, 17, 64])
def test_it_makes_no_difference_where_the_reading_pauses(window, monkeypatch):
    old, packed, _ = saved()
    monkeypatch.setattr(scanning, "_WINDOW", window)
    monkeypatch.setattr(unpacking, "CHUNK", window + 4)
    for file in (old, packed, rewritten(old, sort_keys=True, indent=1).encode("utf-16")):
        assert exported(restored(file)) == old


def test_a_file_cut_short_anywhere_says_so():
    for file in saved():
        whole_lines = [place + 1 for place, byte in enumerate(file[:-1]) if byte == ord("\n")]
        for length in (*range(4, len(file) - 2, len(file) // 40), *whole_lines, len(file) - 2):
            with refused("damaged-file", saying="it is cut short"):
                restored(file[:length])
    assert not Campaign.objects.exists()


def with_password(text):
    file = bytearray(zipped({"campaign.jsonl": text}))
    file[file.rindex(b"PK\1\2") + 8] |= 1
    return file


def header_and(text, more):
    return text.splitlines(keepends=True)[0] + more


REFUSED = {
    "not a Sitch campaign file": lambda text: zipped({"word/document.xml": "<w/>", "a.xml": "x"}),
    "holds several exports": lambda text: zipped(
        {"campaign.jsonl": text, "campaign 2.jsonl": text}
    ),
    "has a password": with_password,
    "packed in a way": lambda text: zipped({"campaign.jsonl": text}, zipfile.ZIP_BZIP2),
    "too many files": lambda text: zipped({f"{n:0250}": "" for n in range(7000)}),
    "does not unpack to": lambda text: zipped({"a": text}, zipfile.ZIP_STORED).replace(
        b"Zo", b"Jo"
    ),
    "something follows its end": lambda text: text + text,
    "not valid JSON, at line 3": lambda text: header_and(text, b'\n{"piece": nope}\n'),
    "not one record": lambda text: header_and(text, b"[]"),
    "sound: this Sitch knows no such": lambda text: header_and(text, b'{"sound": {}}'),
    "follows no journal entry": lambda text: header_and(text, b'{"change": {}}'),
    "line 2 holds something larger": lambda text: header_and(text, b'["%b"]' % (b"a" * 9_000_000)),
    "larger than Sitch ever writes": lambda text: header_and(text, b"[%b1]" % (b"{}," * 60_000)),
    "2 holds something larger than": lambda text: header_and(
        text, json.dumps({"entry": dict.fromkeys(range(3000))}).encode()
    ),
    "not text that Sitch can read": lambda text: zipped({"a.json": b"\1" * 1_000_000}),
}


@pytest.mark.parametrize("cause", REFUSED)
def test_a_file_that_cannot_be_used_is_refused_with_its_cause(cause):
    with pytest.raises(Refusal, match=cause):
        restored(REFUSED[cause](saved()[2]))
    assert not Campaign.objects.exists()


@pytest.mark.parametrize(
    ("name", "slug"),
    [
        ("नमस्ते दुनिया", "नमस्ते-दुनिया"),
        ("தமிழ்", "தமிழ்"),
        ("น้ำขึ้น", "น้ําขึ้น"),
        ("می\u200cخواهم", "می\u200cخواهم"),
        ("Cafe\u0301: Low  Tide, 2!", "café-low-tide-2"),
        ("../\u202e❤\ufe0f", "sitch"),
        ("海" * 80, "海" * 66),
    ],
)
def test_a_downloads_name_keeps_the_spelling_of_any_script(name, slug):
    assert file_name(name, ".zip") == f"{slug}.zip"


def test_the_name_reaches_the_browser():
    response = Visitor(Game(name="किताब").mc.seat).open("export.zip")
    assert unquote(response["Content-Disposition"]).endswith("utf-8''किताब.sitch.zip")
