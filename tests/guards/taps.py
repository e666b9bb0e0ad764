"""A sound tap of each action, aimed at Gabi's things, and a way to try it without keeping it."""

import inspect
from contextlib import contextmanager

from django.db import transaction

from campaign.writes.registry import Act, registry
from rules.engine.core.questions import Answers
from rules.engine.state import pieces
from rules.engine.state.table import Table
from tests.table import EPU
from tests.visitors import forget_rates


def parameters(action):
    found = registry[action]
    given = [inspect.signature(f).parameters.values() for f in (found.asks, found.run) if f]
    return {p.name: p for each in given for p in each if p.annotation not in (Act, Table, Answers)}


def is_piece(parameter):
    return isinstance(parameter.annotation, type) and issubclass(parameter.annotation, pieces.Piece)


def sound_arguments(game):
    """By action."""
    table, gabi = game.table, game.people["Gabi"]
    words = {
        "track": "harm",
        "flag": "charged",
        "move": "act-under-fire",
        "group": "gear",
        "mission": "scout",
        "form": "npc",
        "visibility": "named",
        "book": gabi.id,
        "who": gabi.id,
        "letter": table.of(pieces.Letter, gabi.id)[-1].id,
        "person": table.where(pieces.Threat, lambda each: each.author == gabi.seat.key)[0].id,
        "page": table.where(pieces.Note, lambda each: each.author == gabi.seat.key)[0].id,
        "map_id": table.where(pieces.Map, lambda each: each.author == gabi.seat.key)[0].id,
        "pin": table.where(pieces.Pin, lambda each: each.figure == gabi.id)[0].id,
        "secret": 0,
        "view": "0 0 900 600",
        "place": f"note:{gabi.id}",
        "seat": game.people["Rook"].seat.key,
        "entry": game.entries.filter(seat=gabi.seat.key, action="roll").last().number,
    }
    for key, ladder in table.rules.ladders.items():
        words |= {"ladder": key, "level": next(iter(ladder.levels))}
    if game.snapshot.campaign.game == EPU:
        words |= {"track": "armor", "move": "take-damage", "group": "assets"}

    def value(action, parameter):
        kind = parameter.annotation
        if action.endswith("-words"):
            return game.entries.filter(seat=gabi.seat.key, action="say").last().number
        if action == "rename-seat":
            return gabi.seat.key
        if action == "add-tie":
            return gabi.id if parameter.name == "owner" else ""
        if not is_piece(parameter):
            return "" if action == "write-move" else words.get(parameter.name, 1)
        if issubclass(pieces.Character, kind):
            return gabi.id
        own = [p for p in table.of(kind, gabi.id) if not getattr(p, "for_mc", False)]
        return (own or table.all(kind) or [kind(id=f"{kind.kind}-9999")])[-1].id

    return {
        action: {
            name: value(action, parameter)
            for name, parameter in parameters(action).items()
            if name not in ("to", "on") or parameter.default is parameter.empty
        }
        for action in registry
    }


@contextmanager
def forgotten():
    forget_rates()
    with transaction.atomic():
        yield
        transaction.set_rollback(True)
