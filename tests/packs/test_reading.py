"""A pack as people really save it, and the messages for one that is wrong."""

import json
import re
import unicodedata

import pytest
import yaml

from rules.packs import limits
from tests.packs.helpers import FERRY, extension, ferry_with, line_of, loaded, refusal_of

ACCENTED = ferry_with("name: Pilot", "name: Pilóto Ñu")
AS_DATA = yaml.safe_load(ACCENTED)
SAVED = {
    "with a BOM": ACCENTED.encode("utf-8-sig"),
    "with CRLF": ACCENTED.replace("\n", "\r\n"),
    "with CR": ACCENTED.replace("\n", "\r"),
    "as UTF-16": ACCENTED.encode("utf-16"),
    "as UTF-16 with no BOM": ACCENTED.encode("utf-16-be"),
    "as UTF-32": ACCENTED.encode("utf-32"),
    "with decomposed accents": unicodedata.normalize("NFD", ACCENTED),
    "with keys in capitals": re.sub(r"(?m)^ *[a-z_-]+:", lambda key: key[0].upper(), ACCENTED),
    "with references in capitals": ACCENTED.replace("roll: nerve", "roll: NERVE"),
    "with True": ACCENTED.replace("true", "True"),
    "with yes": ACCENTED.replace("true", "yes"),
    "with +1": ACCENTED.replace("hands: 1", "hands: +1"),
    "with quoted numbers": ACCENTED.replace("by: 2", 'by: "+2"'),
    "with real minus signs": ACCENTED.replace(": -1", ": −1").replace("7-9", "7–9"),
    "with no-break spaces for indents": ACCENTED.replace("\n  ", "\n\xa0\xa0"),
    "with no-break spaces after colons": ACCENTED.replace("roll: ", "roll:\xa0"),
    "in a Markdown fence": f"```yaml\n{ACCENTED}```\n",
    "with document markers": f"---\n{ACCENTED}...\n",
    "with format 2.0": ACCENTED.replace("format: 2", "format: 2.0"),
    "as JSON": json.dumps(AS_DATA),
    "as JSON with tabs": json.dumps(AS_DATA, indent="\t", ensure_ascii=False),
}


@pytest.mark.parametrize("how", SAVED)
def test_a_pack_saved_another_way_loads_the_same(how):
    rules = loaded(SAVED[how])
    assert rules.playbooks["pilot"].name == "Pilóto Ñu"
    assert rules == loaded(ACCENTED)


def test_a_pack_in_the_windows_code_page_keeps_its_accents():
    raw = ACCENTED.replace("−", "-").encode("cp1252")
    assert loaded(raw).playbooks["pilot"].name == "Pilóto Ñu"


@pytest.mark.parametrize("text", ["9:00", "no", "010", "1e3", "2026-01-01"])
def test_text_that_yaml_would_take_for_something_else_stays_text(text):
    assert loaded(ferry_with("name: Pilot", f"name: {text}")).playbooks["pilot"].name == text


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("roll: nerve", "roll: nevre", "no stat or number called “nevre”; did you mean “nerve”?"),
        ("stat_array:", "stat-array:", "did you mean “stat_array”?"),
        ("{ask: toll}", "{demand: toll}", "an effect starts with one of: mark, erase"),
        ("max: 9", "max: 1.5", "“1.5” is not a whole number"),
        ("max: 9", "max: 99999", "runs from −9,999 to 9,999"),
        ("accent: amber", "accent: pink", "expected 'teal'"),
        ("when: coins >= 1", "when: coins are plenty", "needs a sign such as +"),
        ("    roll: nerve", "\troll: nerve", "indent with spaces, not tabs"),
        ("text: You know every", "text: Note: you know every", "quotes around text that has a"),
        ("{text: You do it.}", "{text: You do it, well}", "quotes around text that has a comma"),
        ("  coins: {", "  Dark: {", "“dark” is given twice"),
        ("[old-soundings]", "*nowhere", "has no finished anchor"),
        ("format: 2", "format: 3", "may need a newer Sitch"),
        ("max: 9", "start: 3", "a playbook's `starts_with` says where it starts"),
        ("max: 9", "shared: true", "write `holder: table`"),
        ("{ask: toll}", "{gain: coins}", "no flag called “coins”; that is a track"),
        ("{text: You do it.}", "You do it.", "expected fields here, like {text: …}"),
        ("roll: nerve", "roll: 2d6 + nerve", "what it adds to the game's `dice`"),
        # Another move's question, and an event of a section that this game lacks.
        ("roll: nerve", "roll: pasenger", "called “pasenger”."),
        ("event: dark fills", "event: battle end", "called “battle end”. The events"),
        ("max: 9", "size: 3", "This takes name, text, when, max, labels, unmarked, shape, min"),
        ("tone: danger", "start: Lost", "did you mean “starts”?"),
        ("{ask: toll}", "{ask: toll, cont: 2}", "did you mean “count”?"),
        ("{ask: toll}", "{mark: dark, cont: 2}", "This takes who, when, mark and by"),
        ("{ask: toll}", "{ask: toll, mark: dark}", "give each effect an entry of its own"),
        ("accent: amber", "extend: other", "did you mean “extends”?"),
        ("event: dark fills", "event: dark full", "did you mean “dark fills”?"),
        ("event: dark fills", "event: on a six", "time passes, miss, hit"),
        ("key: night-ferry", "key: night ferry!", "is not a key"),
        ("key: night-ferry", "key: " + "ß" * 40, "up to 60 letters"),
        ("name: Pilot", "name: " + "x" * 121, "at most 120 characters"),
        ("    max: 3\n", "    max: 999\n", "at most 30 boxes"),
        ("{name: lost, add: -1}", "{name: lost, add: -999}", "from −99 to 99"),
        ("{ask: toll}", "{harm: 1}", "needs a game with a `harm` section"),
        ("names: [Wick, Amity, Moth]", "choose_moves: 2", "more than `optional_moves` has"),
        ("keepsake: {", "name: {", "Sitch uses the key “name”"),
        ("passenger: {name", "dice: {name", "Sitch uses the key “dice”"),
    ],
)
def test_a_mistake_is_refused_with_its_line_and_its_cause(old, new, cause):
    message = refusal_of(ferry_with(old, new))
    assert re.match(rf"Line {line_of(old)}\b", message), message
    assert cause in message


@pytest.mark.parametrize(
    ("tier", "cause"), [("8-9", "no tier covers 7"), ("7-10", "7-10 and 10+ overlap")]
)
def test_tiers_must_cover_every_total_once(tier, cause):
    assert cause in refusal_of(ferry_with("7-9", tier))


@pytest.mark.parametrize(
    ("raw", "cause"),
    [
        (b"", "starts with lines like"),
        (b"name: Mine", "needs a line “format: …”"),
        (b'// mine\n{\n"format": 1}', "only # starts one"),
        (b"%PDF-1.7", "is a PDF"),
        (b"PK\3\4\x14", "a Word document"),
        (b"\x89PNG\x81\x8d", "not text"),
        (f"{FERRY}---\n{FERRY}", "several YAML documents"),
    ],
    ids=range(7),
)
def test_a_file_that_is_not_one_pack_is_told_so(raw, cause):
    assert cause in refusal_of(raw)


def laughs():
    levels = (f"l{n}: &l{n} [{', '.join([f'*l{n - 1}'] * 9)}]" for n in range(1, 12))
    return "l0: &l0 x\n" + "\n".join(levels)


def entries(count, entry):
    return "".join(
        f"\n  e{n}: {entry}".replace("NEXT", f"e{(n + 1) % count}") for n in range(count)
    )


PAST_A_LIMIT = {
    "at most 1 MB": "#" * limits.MAX_BYTES,
    "at most 20 levels": "a: " + "[" * 500_000,
    "nest at most 20": "a: &a " + "[" * 15 + "]" * 15 + "\nb: " + "[" * 15 + "*a" + "]" * 15,
    "at most 200 aliases": "a: &a x\nb: [" + "*a, " * 201 + "]",
    "at most 60,000 values": laughs(),
    "1,000,000 characters": f"a: &a {'x' * 100_000}\nb: [{'*a, ' * 10}]",
    "at most 600 entries": "moves:" + entries(600, "{name: M}"),
    "at most 60 entries": "playbooks:" + entries(60, "{name: P}"),
    "at most 100 entries": "playbooks: {pilot: {names: [" + "A, " * 101 + "]}}",
    "may bring others": "moves:" + entries(101, "{name: M, moves: [NEXT]}"),
    "1,000 passive rules": "moves:"
    + entries(20, "{name: M, bonuses: [" + "{name: B}," * 60 + "]}"),
}


@pytest.mark.parametrize("limit", PAST_A_LIMIT)
def test_a_pack_past_a_limit_is_told_the_limit(limit):
    assert limit in refusal_of(FERRY, extension("big", PAST_A_LIMIT[limit], "night-ferry"))


def test_thousands_of_mistakes_get_a_message_of_six_lines():
    wrong = ", ".join(f"missing-{n}" for n in range(20))
    body = "moves:" + entries(500, f"{{name: M, kits: [{wrong}]}}")
    message = refusal_of(FERRY, extension("wrong", body, "night-ferry")).split("\n")
    assert message[0].startswith("Line 6 of “Wrong” (moves › e0 › kits › 0): there is no kit")
    assert message[5:] == ["…and 9,995 more."]


def test_an_extension_replaces_the_fields_that_it_gives_and_keeps_the_rest():
    body = "credits: Reworded by us.\nmoves: {Brave-the-water: {text: Row!}}"
    rules = loaded(FERRY, extension("ours", body, "Night-Ferry"))
    move = rules.moves["brave-the-water"]
    assert (move.text, move.name, move.roll) == ("Row!", "Brave the water", "nerve")
    assert rules.name == "The Night Ferry"
    assert rules.credits.endswith("under the same licence. Reworded by us.")


def test_an_extension_of_another_game_is_refused():
    assert refusal_of(FERRY, extension("ours", "")) == (
        "Line 4 of “Ours” (extends): it adds to “apocalypse-world”, and the game here is "
        "“night-ferry”."
    )


FOREIGN = {
    "a sheet configuration for Foundry": [
        'rollFormula = "2d6"\n[rollResults]\n  [rollResults.failure]\n    range = "6-"',
        'game.pbta.sheetConfig = {\n  rollFormula: "2d6",\n  minMod: -3,\n};',
    ],
    "manifest of a Foundry": [
        '{"id": "ours", "title": "Ours", "compatibility": {"minimum": 11}, "packs": []}',
        '{"name": "ours", "title": "Ours", "minimumCoreVersion": "0.6.5"}',
    ],
    "an item or a compendium from Foundry": [
        '{"name": "Wade", "type": "move", "img": "a.svg", "system": {"rollFormula": ""}}',
        '{"_id":"a","name":"A","type":"move","img":"a.svg","data":{}}\n' * 2,
        "name: Wade\ntype: move\nimg: a.svg\nsystem:\n  moveType: basic\n",
    ],
    "Datasworn": [
        "_id: ours\ntype: expansion\nruleset: classic\nmoves: {}",
        '{"_id": "ours", "datasworn_version": "0.1.0", "x": "' + "x" * limits.MAX_BYTES + '"}',
    ],
    "a campaign that Sitch exported": ['{"format": "sitch-campaign", "version": 2}\n{"piece": 1}'],
    "a character that Sitch exported": ['{"format": "sitch-character", "name": "Rook"}'],
}


@pytest.mark.parametrize("kind", FOREIGN)
def test_another_programs_file_is_named_for_what_it_is(kind):
    assert [text[:50] for text in FOREIGN[kind] if kind not in refusal_of(text)] == []


def test_a_pack_that_only_speaks_of_another_program_is_told_its_own_mistake():
    message = refusal_of(ferry_with("name: Pilot", "name: rollFormula: 2d6"))
    assert message.startswith(f"Line {line_of('name: Pilot')}:")


def test_a_name_in_full_width_letters_is_the_same_key():
    assert (
        loaded(ferry_with("roll: nerve", "roll: ｎｅｒｖｅ")).moves["brave-the-water"].roll
        == "nerve"
    )
