"""No page, dialog, refusal or line of the log shows a key, a placeholder or a Python value."""

import random
import re
from functools import cache
from pprint import pformat

import pytest

from campaign.drawing import panels
from campaign.writes.registry import registry
from play.demo.sitter import filled_in
from rules import library
from rules.engine.characters.creation import Creation
from rules.engine.core import prompts
from rules.engine.state.pieces import KINDS, Prompt
from rules.engine.state.refusal import Refusal
from tests.playbooks.helpers import CORE, DOLPHIN, first_answers, learn, what_if
from tests.random_play import _Arguments, _NothingToTap, random_tap, seat_a_party
from tests.sheets.reading import parsed
from tests.table import AW, EPU, Game
from tests.visitors import Visitor, later_for, roots_for, view_for

RAW = {
    "a brace": r"[{}]",
    "an id": rf"\b(?:{'|'.join(KINDS)}|seat)-\d+",
    "a Python value": r"\b(?:True|False)\b(?! [A-Z])|"
    r"[:(,] ?None\b|\['|\(\)|<[a-z_.]+ |&[a-z#0-9]+;",
    "a name from the code": r"\b[a-z]+_[a-z_]+\b|\bstat:[a-z]|\b[a-z]+/[a-z0-9-]+/\d",
    "a missing word": r"“”|[:,] [.,;](?!\d)|· ·|\(, |, \)|[^.]\.\.(?!\.)|[?!]\.(?!\.)",
    "the wrong article": r"\b[Aa] (?!one\b)[AEIOaeio][a-z]",
    "the wrong number": r"(?<![\d:–+−-])1 (?:segments|ticks|hours|rolls|shots|questions)\b",
    "a sum that is none": r"no roll needed =|[+−] [-−]\d",
    "a hyphen for a minus": r"(?:^|[ (])-\d",
}
HYPHENATED = re.compile(r"\b[a-z]+(?:-[a-z0-9]+)+\b")
READ_ALOUD = ("aria-label", "title", "placeholder", "label")
# Table talk that is written as its key is.
JARGON = {"s-harm", "hi-tech", "go-round"}


@cache
def raw_keys(game_key):
    """Every hyphenated key or tag of a game that its prose does not also use as a word."""
    keys, prose = set(), set()

    def collect(value):
        if isinstance(value, dict):
            keys.update(key for key in value if isinstance(key, str))
            for key, inner in value.items():
                if key in ("name", "text") and isinstance(inner, str):
                    prose.update(HYPHENATED.findall(inner.lower()))
                collect(inner)
        elif isinstance(value, list):
            for inner in value:
                collect(inner)

    collect(library.rules_for(game_key, ()).model_dump())
    return (keys | set(registry) | set(prompts.Waiting.kinds)) - prose - JARGON


class Sweep:
    def __init__(self, game):
        self.game = game
        self.texts = set()

    def html(self, html):
        page = parsed(html)
        for element in page.walk():
            self.texts.update(element[name] for name in READ_ALOUD)
            if any(isinstance(child, str) and child.strip() for child in element.children):
                self.texts.add(element.text)

    def question(self, asked):
        self.texts.update([asked.title, asked.text, asked.button, *asked.given, *asked.preview])
        for field in asked.fields:
            self.texts.update([field.label, field.hint, field.section])
            for option in field.options:
                self.texts.update([option.name, option.text, option.refusal, option.group])

    def pages(self, person, roots=None):
        for root in roots or [*roots_for(person.seat), *later_for(person.seat)]:
            self.html(panels.Page(root).whole(view_for(person.seat)))

    def waiting(self):
        table = self.game.table
        for prompt in table.all(Prompt):
            self.question(prompts.opened(table, prompt)[1])

    def log(self, entries):
        for entry in entries:
            self.texts.update([entry.title, entry.roll.get("text", "")])
            self.texts.update(line["text"] for line in entry.lines)

    def whole_log(self):
        browser = Visitor(self.game.mc.seat)
        for session in range(self.game.table.game.session + 1):
            self.html(browser.open("log/", session=session).text)
        markdown = browser.open("log.md").getvalue().decode().replace("\\", "")
        self.texts.update(line.lstrip(" -") for line in markdown.splitlines())

    def attempt(self, do):
        try:
            do()
        except Refusal as refusal:
            self.texts.add(refusal.message)

    def check(self):
        keys, faults = raw_keys(self.game.snapshot.campaign.game), {}
        for text in self.texts:
            found = [name for name, pattern in RAW.items() if re.search(pattern, text)]
            found += [f"the key {word}" for word in HYPHENATED.findall(text) if word in keys]
            if found:
                faults[text[:200]] = found
        assert len(self.texts) > 300
        assert not faults, pformat(faults, width=160)


def create(sweep, name, playbook):
    person = sweep.game.join(name)
    while (sheet := person.sheet).step:
        asked = Creation(person.table, sheet).question()
        sweep.question(asked)
        answers = filled_in(asked, {"name": name, "playbook": playbook})
        if asked.fields and asked.fields[0].name.startswith("slot"):
            answers |= {f.name: f.options[-n].key for n, f in enumerate(asked.fields, 1)}
        person.do("create", answers, character=sheet.id, step=sheet.step)
    return person


def answer_every_way(sweep, depth=3):
    """Take each option of the newest prompt in turn, and of whatever that leads to."""
    game = sweep.game
    sweep.waiting()
    for prompt in game.table.all(Prompt)[-1:] if depth else ():
        asked = prompts.opened(game.table, prompt)[1]
        answers = first_answers(asked) | {f.name: "Dog" for f in asked.fields if f.name == "what"}
        picks = [f for f in asked.fields if f.name == "picks" and f.most == 1]
        for way in [{"picks": o.key} for f in picks for o in f.options] or [{}]:
            with what_if(game):
                given = answers | way
                sweep.attempt(lambda: game.mc.do("answer", given, prompt=prompt.id))  # noqa: B023
                sweep.log([game.entries.last()])
                answer_every_way(sweep, depth - 1)


def make_every_move(sweep, person, keys):
    game = sweep.game
    for key in keys:
        move = game.table.rules.moves[key]
        if not move.playable or move.assists:
            continue
        asked = game.mc.question("roll", character=person.id, move=key)
        sweep.question(asked)
        for modifier in (-20, 0, 20) if move.results else (0,):
            answers = first_answers(asked) | {"dice": "4 3", "modifier": modifier}
            with what_if(game):
                args = {"character": person.id, "move": key, "anyway": 1}
                sweep.attempt(lambda: game.mc.do("roll", answers, **args))  # noqa: B023
                sweep.log([game.entries.last()])
                answer_every_way(sweep)


@pytest.mark.parametrize("playbook", [*CORE, DOLPHIN, "blank", "transhuman"])
def test_every_move_and_choice_of_a_playbook_is_put_into_words(db, playbook):
    game = Game(EPU if playbook == "transhuman" else AW)
    sweep, rules = Sweep(game), game.table.rules
    game.player("Ash", "transhuman" if playbook == "transhuman" else "blank")
    person = create(sweep, "Ione", playbook)
    optional = rules.playbooks[playbook].optional_moves
    learn(person, *(key for key in optional if key not in person.sheet.moves))
    has_no_own = playbook in ("blank", "transhuman")
    if playbook == "blank":
        person.set(barter=3)
        game.mc.do("start-battle", {"party": [sheet.id for sheet in game.table.party()]})
    moves = person.profile.moves
    make_every_move(sweep, person, [key for key in moves if has_no_own or not moves[key].common])
    sweep.pages(person, ["character"])
    sweep.pages(game.mc, ["dashboard"])
    sweep.log(game.entries)
    sweep.check()


@pytest.mark.parametrize(("key", "seed"), [(AW, 11), (EPU, 12)])
def test_random_play_is_put_into_words(db, key, seed, taps=100):
    game, rng = Game(key), random.Random(seed)
    people, sweep = seat_a_party(game, ("hardholder", "driver")), Sweep(game)
    for n in range(1, taps + 1):
        tapped = random_tap(game, people, rng)
        sweep.texts.add(tapped.refusal.message if tapped.refusal else "")
        sweep.waiting()
        if n % 50 == 0:
            sweep.pages(game.mc, ["dashboard"])
            sweep.pages(rng.choice(people[1:]), ["character"])
    for name, action in registry.items():
        try:
            args = _Arguments(game, game.table, game.mc, rng).of(name)
        except _NothingToTap:
            continue
        if action.asks:
            sweep.html(Visitor(game.mc.seat).ask(name, **args).text)
    sweep.pages(game.screen())
    sweep.whole_log()
    sweep.check()


def test_a_factions_name_takes_the_right_article(epu):
    ione, sweep = epu.player("Ione", "transhuman"), Sweep(epu)
    fields = ione.question("set-trigger", character=ione.id).fields
    answers = {field.name: "Argonauts" for field in fields if field.kind == "text"}
    ione.do("set-trigger", answers | {"aim": ""}, character=ione.id)
    sweep.pages(ione, ["character"])
    assert [text for text in sweep.texts if "Advances an Argonauts move" in text]
