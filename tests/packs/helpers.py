import re
from functools import cache
from html import unescape
from itertools import cycle
from pathlib import Path

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from rules.engine.core.amounts import throws
from rules.engine.state.refusal import Refusal
from rules.packs import bundled
from rules.packs.checking import Checker
from rules.packs.composing import compose
from rules.packs.files.decoding import decode
from rules.packs.files.reading import read

DOCS = Path(__file__).parents[2] / "docs"
GAMES = Path(__file__).parent / "games"
FERRY_FILE = DOCS / "examples" / "night-ferry.yaml"
FERRY = FERRY_FILE.read_text("utf-8")

COURIER = """\
format: 1
key: courier
name: The Courier
extends: apocalypse-world
playbooks:
  courier:
    name: Courier
    stat_lines: [{cool: 2, hard: 0, hot: 0, sharp: 1, weird: -1}]
    starting_moves: [deliver]
moves:
  deliver:
    name: Deliver
    roll: cool
    results:
      7+: {text: You are paid., effects: [{mark: barter, by: 2}]}
      6-: {text: It is lost.}
"""


def extension(key, body, extends="apocalypse-world"):
    """Its body starts on line 5."""
    return f"format: 1\nkey: {key}\nname: {key.title()}\nextends: {extends}\n{body}\n"


@cache
def bundled_documents():
    return bundled.games()


def loaded(*packs):
    """Packs, as bytes or text, laid over one another."""
    return compose([read(decode(p if isinstance(p, bytes) else p.encode())) for p in packs])


def checked(*packs):
    """The warnings for the last of these, each taken as `sitch check` takes it."""
    checker = Checker()
    return [checker.take(pack.encode()) for pack in packs][-1][1]


def refusal_of(*packs):
    with pytest.raises(Refusal) as refused:
        loaded(*packs)
    return refused.value.message


def ferry_with(old, new):
    assert old in FERRY
    return FERRY.replace(old, new, 1)


def line_of(words):
    return FERRY[: FERRY.index(words)].count("\n") + 1


def add(game, text):
    game.mc.do("upload-pack", {"text": text})


def upload(visitor, content):
    raw = content if isinstance(content, bytes) else content.encode()
    form = {"pack": SimpleUploadedFile("pack.yaml", raw)}
    return visitor.post(visitor.address("packs/"), form, follow=True)


def words_of(response):
    return " ".join(unescape(re.sub("<[^>]*>", " ", response.text)).split())


def refusal_in_game(pack):
    """Of an extension of Apocalypse World."""
    with pytest.raises(Refusal) as refused:
        compose([*bundled_documents()["apocalypse-world"], read(pack)])
    return refused.value.message


def load_dice(monkeypatch, **faces):
    """With `d6=[3, 4]`, the d6s of each amount fall 3, 4, 3 and so on."""

    def loaded_die(seed, place):
        falling = {name: cycle(each) for name, each in faces.items()}
        return lambda sides: next(falling[f"d{sides}"])

    monkeypatch.setattr(throws, "seeded_die", loaded_die)
