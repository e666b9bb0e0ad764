"""Whatever the reader is given, it loads it or refuses it in words."""

import json
import os
from contextlib import suppress

import yaml
from hypothesis import example, given, settings
from hypothesis import strategies as st

from rules.engine.state.refusal import Refusal
from rules.packs import writing
from rules.packs.files.reading import read
from rules.reference import book
from rules.schema.base import walk
from rules.schema.effects import VERBS
from rules.schema.ruleset import Ruleset
from tests.packs.helpers import FERRY, extension, loaded

EXAMPLES = int(os.environ.get("SITCH_TEST_EXAMPLES", 50))
seeded = settings(max_examples=EXAMPLES, derandomize=True, deadline=None, database=None)

FIELDS = {name for _, spec in walk(loaded(FERRY)) for name in type(spec).model_fields}
NAMES = sorted({*FIELDS, *VERBS, "<<", "dark", "lost", "nerve", "toll", "pilot", "all", "10+"})
SYNTAX = [*"[]{}:,&*!|>'\"#%@`?-\t\n\r\0\x85\\", "&a ", "*a", "<<: ", "---\n", "\\ud800", "!!set "]
words = st.sampled_from(NAMES) | st.text(max_size=5)


def nested(leaves):
    return st.recursive(
        leaves,
        lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3),
        max_leaves=5,
    )


values = nested(words | st.integers(-1000, 1000) | st.booleans() | st.none())


def loads_or_refuses(*packs):
    with suppress(Refusal):
        rules = loaded(*packs)
        assert book.pages(rules)[""].name == rules.name


def places(node):
    for key, child in node.items() if isinstance(node, dict) else enumerate(node):
        yield node, key
        if isinstance(child, dict | list):
            yield from places(child)


AS_JSON = json.dumps(yaml.safe_load(FERRY))


@seeded
@given(st.binary(max_size=40) | st.lists(st.sampled_from([*SYNTAX, "a", " "])).map("".join))
def test_any_bytes(raw):
    loads_or_refuses(raw)


@seeded
@given(st.integers(0, len(FERRY)), st.integers(0, 20), st.sampled_from(SYNTAX) | words)
def test_a_slip_of_the_keyboard(at, cut, typed):
    loads_or_refuses(FERRY[:at] + typed + FERRY[at + cut :])


@seeded
@given(st.sampled_from(range(len(list(places(json.loads(AS_JSON)))))), values)
def test_any_value_in_any_place(place, value):
    data = json.loads(AS_JSON)
    holder, key = list(places(data))[place]
    holder[key] = value
    loads_or_refuses(
        json.dumps(data), extension("more", "harm: {}" * (place % 9 == 0), "night-ferry")
    )


@seeded
@given(st.sampled_from(sorted(Ruleset.model_fields)), values)
def test_any_section_in_an_extension(section, value):
    header = {"format": 1, "key": "more", "name": "More", "extends": "night-ferry"}
    loads_or_refuses(FERRY, json.dumps(header | {section: value}))


@seeded
@given(
    st.lists(st.sampled_from([*SYNTAX, *" \xa0é🐬", "null", "07", "```", "word " * 9]), max_size=9)
)
@example([" ", "word " * 30])
def test_any_text_is_written_so_that_it_reads_the_same(pieces):
    text = "".join(pieces)
    data = read(json.dumps({"a": text, "b": {"c": [text, text], "d": {"e": text}}})).data
    assert read(writing.as_yaml(data)).data == data
