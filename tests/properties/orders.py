"""One roll, amended by the same taps in different orders."""

from contextlib import suppress

from play.demo.sitter import filled_in
from rules.engine.core import prompts
from rules.engine.core.profile import Profile
from rules.engine.moves import settling
from rules.engine.state.pieces import Character, HxLink, Item, Kit, Prompt, Roll, Walkingsuit
from rules.engine.state.refusal import Refusal

TOGGLE, BOOST, ASSIST = "toggle", "boost", "assist"


def amendments(game, roll):
    """All that could be done to a roll now."""
    table = game.table
    found = [(TOGGLE, m["name"], not m["on"]) for m in roll.modifiers if m["toggle"]]
    offers = {offer.family: offer for offer in settling.open_offers(table, roll)}
    found += [(BOOST, offer.key, None) for offer in offers.values()]
    for n, sheet in enumerate(table.living()):
        moves = [key for key, move in Profile(table, sheet).moves.items() if move.assists]
        if moves and settling.open_to(table, roll, sheet.id):
            found.append((ASSIST, sheet.id, moves[(n + roll.total) % len(moves)]))
    return found


def outcome(game, roll, steps, *, answering_between):
    """The sheets after these amendments, or None if a result came to be the MC's to put right."""
    game = game.copy()
    for kind, one, other in steps:
        if answering_between:
            _answer_choices(game, roll.id)
        if kind == TOGGLE:
            game.mc.do("toggle", roll=roll.id, name=one, on=other, anyway=1)
        elif kind == BOOST:
            game.mc.do("boost", roll=roll.id, boost=one, anyway=1)
        else:
            _assist(game, roll, one, other)
    _answer_choices(game, roll.id)
    if any("by hand" in prompt.data.get("body", "") for prompt in game.table.all(Prompt)):
        return None
    return _sheets(game.table, roll)


def _assist(game, roll, helper, move):
    answers = {"dice": 12, "modifier": 20, "approach": "savvy", "toggles": []}
    game.mc.do("roll", answers, character=helper, move=move, on=roll.id, anyway=1)
    direction = ["up", "down"][int(helper.partition("-")[2]) % 2]
    for prompt in game.table.of(Prompt, helper):
        if prompt.roll == game.table.all(Roll)[-1].id:
            game.mc.do("answer", {"picks": direction}, prompt=prompt.id)


def _answer_choices(game, roll_id):
    """Each takes its last options, so that what the first ones would spare is paid."""
    tried = set()
    while due := [p for p in _choices_on(game, roll_id) if p.id not in tried]:
        tried.add(due[0].id)
        question = prompts.opened(game.table, due[0])[1]
        for field in question.fields:
            field.options.reverse()
        with suppress(Refusal):
            game.mc.do("answer", filled_in(question, {}), prompt=due[0].id)


def _choices_on(game, roll_id):
    return [p for p in prompts.awake(game.table) if p.roll == roll_id and p.asks == "choice"]


def _sheets(table, roll):
    settled = table.get(Roll, roll.id)
    return {
        "roll": (settled.total, settled.tier, sorted(settled.chosen)),
        "holders": [*table.all(Character), *table.all(Walkingsuit), *table.all(HxLink)],
        "kits": sorted((gear.owner, gear.name, sorted(gear.flags)) for gear in table.all(Kit)),
        "items": sorted((item.owner, item.group, item.name) for item in table.all(Item)),
        "waiting": sorted((p.owner, prompts.opened(table, p)[1].title) for p in table.all(Prompt)),
    }
