"""No input gives a 500. The test client raises whatever a view raises."""

import re
from contextlib import suppress
from urllib.parse import quote

import pytest
from hypothesis import settings

from campaign.drawing import panels
from campaign.web.middleware import only_utf8
from campaign.writes.registry import registry
from play.demo.sitter import filled_in
from rules.engine.state.refusal import Refusal
from tests.dungeon.helpers import DW
from tests.guards.taps import forgotten, is_piece, parameters, sound_arguments
from tests.guards.test_access import ROUTES, address
from tests.table import AW, EPU
from tests.visitors import Visitor
from tests.worlds import world

HUGE = "9" * 5000
JUNK = ["a\0b", HUGE, "-2147483647", "²", "game-0", "roll-99999999999999999999"]
DIFFERENT_IN_EPU = ("wound", "set-trigger", "advance", "roll", "add-item", "deal-harm", "mark")


def tried(person, action, answers, args):
    """Through the write path without HTTP, which would only make these thousands slower."""
    with forgotten(), suppress(Refusal):
        return person.do(action, answers, **args)


def sound_answers(person, action, args):
    try:
        return filled_in(person.question(action, **args), {"name": "Eel"})
    except Refusal:
        return dict.fromkeys(("text", "base", "file", "name"), "x")


@pytest.mark.parametrize("key", [AW, EPU, DW])
def test_no_argument_or_answer_breaks_an_action(key):
    game = world(key)
    mc, done = game.mc, 0
    one_of_each = [next(iter(of_kind)) for of_kind in game.table.pieces().values() if of_kind]
    for action, args in sound_arguments(game).items():
        if key == EPU and action not in DIFFERENT_IN_EPU:
            continue
        answers = sound_answers(mc, action, args)
        args["anyway"] = 1
        for name, parameter in parameters(action).items():
            # Pieces are looked up by kind before an action runs. Only a holder has several.
            wanted = parameter.annotation.__name__ if is_piece(parameter) else ""
            for junk in one_of_each if wanted == "Holder" else JUNK[-2:] if wanted else JUNK[:3]:
                done += bool(tried(mc, action, answers, args | {name: junk}))
        for n, name in enumerate(list(answers)[:12]):
            for junk in (JUNK[0], JUNK[1 + n % 5]) if n < 2 else [JUNK[n % 6]]:
                done += bool(tried(mc, action, answers | {name: junk}, args))
    # Junk is often just odd text, so many of these reach the database.
    assert done > 10


def test_no_argument_or_answer_breaks_a_dialog():
    game = world()
    visitor, statuses = Visitor(game.mc.seat), set()
    for action, args in sound_arguments(game).items():
        if registry[action].asks:
            names = sound_answers(game.mc, action, args)
            for junk in (JUNK[0], HUGE, JUNK[4]):
                with forgotten():
                    statuses.add(
                        visitor.ask(action, dict.fromkeys(names, junk), **args).status_code
                    )
            statuses.add(visitor.ask(action, **dict.fromkeys(args, JUNK[0])).status_code)
    assert statuses == {200, 422}


FIELDS = (
    "character tab page session before q code name game seat password demo done playbook remove"
)


def test_no_address_query_or_form_breaks_a_route():
    game = world(EPU)
    visitor = Visitor(game.mc.seat)
    for route in ROUTES:
        sound = address(route, game, game.mc.seat)
        with forgotten():
            responses = []
            for junk in ("a\0b", HUGE):
                form = dict.fromkeys(FIELDS.split(), junk)
                responses += [visitor.get(sound, form), visitor.post(sound, form)]
            for junk in ("%00", "%ED%A0%80", HUGE) if re.search("<(?!slug)", route) else ():
                path = re.sub(r"<\w+>", junk, route.replace("<slug>", game.mc.seat.slug))
                responses += [visitor.get(f"/{path}"), visitor.post(f"/{path}")]
        assert max(response.status_code for response in responses) < 500, route


def test_a_page_of_the_wrong_shape_is_refused_or_drawn_empty():
    game = world(EPU)
    for person in game.people.values():
        visitor = Visitor(person.seat)
        for name in (name for name, panel in panels.registry.items() if panel.page_for):
            for ending in (":character-9999", ":threat-5", ":game-0", ":", ":a:b"):
                assert visitor.open("poll/", page=name + ending).status_code in (200, 422)


@pytest.mark.parametrize("charset", ["utf-7", "unicode_escape", "utf-16", "rot13", "hex", "none"])
def test_a_request_cannot_smuggle_a_lone_surrogate_in_by_naming_an_encoding(mc, charset):
    text = "+2AA- \\ud800"
    body = f'--b\r\nContent-Disposition: form-data; name="game"\r\n\r\n{text}\r\n'
    body += f'--b\r\nContent-Disposition: form-data; name="name"\r\n\r\n{text}\r\n'
    body += f"--b\r\nContent-Disposition: form-data; name=file; filename*={charset}''%41\r\n\r\n{{"
    visitor = Visitor(mc.seat)
    visitor.handler = only_utf8(visitor.handler)
    for path in ("/start/", "/import/", visitor.address(f"ask/dice/?with-formula={quote(text)}")):
        response = visitor.generic(
            "POST", path, body + "\r\n--b--", f"multipart/form-data; boundary=b; charset={charset}"
        )
        assert response.status_code < 500


@pytest.mark.parametrize("key", ["k" * 65, "a b", "é"])
def test_a_malformed_tap_key_is_refused(mc, key):
    assert "Idempotency-Key" in Visitor(mc.seat).tap("dice", tap_key=key).text


seeded = settings(max_examples=150, derandomize=True, deadline=None, database=None)
