"""A file is refused, or else everything works with it. Only a `Refusal` may be raised."""

import json
import random
from contextlib import suppress
from functools import cache

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from play.exports import files, writing
from rules.engine.state.pieces import Prompt
from rules.engine.state.refusal import Refusal
from tests.guards.taps import forgotten
from tests.random_play import random_tap
from tests.table import AW, EPU
from tests.visitors import OpenPages, Visitor
from tests.worlds import exported, restored, saved_world, world

ODD = {
    int: [0, 1, -1, 7, 9999, -9999, 2**31, 1.5],
    str: ["", "x", "mc", "9", "game-0", "character-1", "threat-9999", "a.b@1/c:d", "x" * 150],
    bool: [True, False],
    list: [[], [""], ["x", "x"], [0], [[]]],
    dict: [{}, {"x": 1}, {"x": "x"}, {"x": ["x"]}, {"countdown": 6, "damage": 999}],
}
ANYTHING = [None, *(value for values in ODD.values() for value in values)]


def fuzzed(examples):
    quiet = list(HealthCheck)
    return settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        suppress_health_check=quiet,
    )


def paths(node, path=()):
    children = node.items() if isinstance(node, dict) else enumerate(node)
    for key, child in children:
        yield (*path, key), child
        if isinstance(child, dict | list):
            yield from paths(child, (*path, key))


@cache
def places(text):
    """Mostly pieces, since the journal is the bulk of a file and much alike."""
    found = list(paths(json.loads(text)))
    return [place for n, place in enumerate(found) if place[0][0] != "journal" or n % 5 == 0]


def replaced(text, path, value):
    file = node = json.loads(text)
    for key in path[:-1]:
        node = node[key]
    node[path[-1]] = value
    return json.dumps(file)


def altered(data, text):
    path, old = data.draw(st.sampled_from(places(text)))
    alike = st.sampled_from(ODD.get(type(old), ANYTHING))
    return replaced(text, path, data.draw(alike | alike | st.sampled_from(ANYTHING)))


def play_with(game, seed, taps=8):
    mc, rng = game.mc, random.Random(seed)
    players = [person for person in game.people.values() if person.seat.role == "player"]
    watching = [OpenPages(person.seat) for person in (mc, players[0])]
    assert Visitor(mc.seat).open("log.md").status_code == 200
    for prompt in game.table.all(Prompt):
        with forgotten(), suppress(Refusal):
            mc.do("answer", prompt=prompt.id)
    for _ in range(taps):
        with suppress(Refusal):
            random_tap(game, [mc], rng)
    for pages in watching:
        pages.frames()


@pytest.mark.parametrize("key", [AW, EPU])
@fuzzed(8)
@given(data=st.data())
def test_an_altered_campaign_is_refused_or_plays(key, data):
    text = altered(data, saved_world(key))
    with forgotten():
        try:
            game = restored(text)
        except Refusal:
            return
        play_with(game, 1)


def test_an_altered_character_is_refused_or_plays():
    game = world()
    text = Visitor(game.mc.seat).open(f"characters/{game.people['Gabi'].id}.json").text

    @fuzzed(12)
    @given(data=st.data())
    def check(data):
        with forgotten():
            try:
                game.mc.do("import-character", {"file": altered(data, text), "name": "Twin"})
            except Refusal:
                return
            assert "Twin" in OpenPages(game.mc.seat).html
            game.mc.undo()

    check()


@fuzzed(150)
@given(
    st.binary(max_size=30).map(lambda raw: b'{"format": "sitch-campaign", ' + raw)
    | st.dictionaries(
        st.sampled_from(["name", "game", "serial", "seats", "pieces", "journal", "x"]),
        st.sampled_from(ANYTHING) | st.text(max_size=5),
    ).map(lambda given: json.dumps(files.CAMPAIGN.header(1) | given).encode())
)
def test_noise_is_refused(raw):
    with pytest.raises(Refusal):
        restored(raw)


def test_a_zip_with_any_byte_altered_is_refused_or_arrives_unharmed(game):
    packed, text = exported(game, writing.as_zip), exported(game)
    for place in range(len(packed)):
        spoiled = bytearray(packed)
        spoiled[place] ^= 0xFF
        with forgotten(), suppress(Refusal):
            assert exported(restored(spoiled)) == text
