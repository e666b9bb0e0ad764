"""Finding a move or a choice, whether the rules, the MC or a player wrote it."""

from threading import Lock

from cachetools import LRUCache, cached

from rules.engine.state.pieces import Item, Letter, Piece, WrittenMove
from rules.engine.state.table import Table
from rules.schema import effects
from rules.schema.moves import Choice, ChoiceOption, Move, Result
from rules.schema.ruleset import Ruleset

EFFECTS_PER_TIER = 2
# The results of a custom move that rolls no dice.
UNROLLED = "use"
# What a custom move rolls when it adds no stat.
DICE_ALONE = "0"
_MOVES_KEPT = 2000


def find_move(table: Table, key: str) -> Move | None:
    if key in table.rules.moves:
        return table.rules.moves[key]
    match table.find(Piece, key):
        case WrittenMove() as custom:
            return _built(table, custom)[1]
        case Item() as item:
            results = table.rules.results if item.stat else {}
            return Move.model_construct(
                name=item.name,
                text=item.text,
                roll=item.stat or None,
                results=results,
                group="Your own moves",
            )
    return None


def find_choice(table: Table, key: str) -> Choice | None:
    move_id, _, tier = key.partition("/")
    custom = table.find(WrittenMove, move_id)
    if custom is None:
        return table.rules.choices.get(key)
    lines = options_of(custom, tier)
    options = {str(n): ChoiceOption.model_construct(name=line) for n, line in enumerate(lines, 1)}
    return Choice.model_construct(name=custom.name, options=options)


def options_of(custom: WrittenMove, tier: str = "") -> list[str]:
    """A custom move has a list for each tier, and a letter has one for all."""
    written = custom.form.get(f"{tier}:options") or custom.form.get("options", "")
    return list(filter(str.strip, written.split("\n")))


def picks_of(letter: WrittenMove, tier: str) -> tuple[int, bool]:
    """How many are picked from a letter's list, and whether the MC picks them."""
    who, _, count = letter.form.get(f"{tier}:picks", "0").rpartition(":")
    return min(int(count), len(options_of(letter))), bool(who)


def _picks_in_words(table: Table, letter: WrittenMove, tier: str) -> str:
    count, by_mc = picks_of(letter, tier)
    picks = f"The {table.rules.words.mc} picks" if by_mc else "Pick"
    return f"{picks} {count}." if count else ""


def result_text(table: Table, custom: WrittenMove, tier: str) -> str:
    return f"{custom.form.get(f'{tier}:text', '')} {_picks_in_words(table, custom, tier)}".strip()


@cached(
    LRUCache(_MOVES_KEPT),
    key=lambda table, custom: (id(table.rules), custom.id, custom.name, *custom.form.items()),
    lock=Lock(),
)
def _built(table: Table, custom: WrittenMove) -> tuple[Ruleset, Move]:
    """Every character's profile asks for every custom move. It holds on to what keys it."""
    form = custom.form
    results = {
        tier: Result.model_construct(
            text=result_text(table, custom, tier) or standard.text,
            effects=_effects(custom, tier),
            grade=standard.grade,
        )
        for tier, standard in table.rules.results.items()
    }
    roll = form.get("roll") or None
    return table.rules, Move.model_construct(
        name=custom.name,
        text=form.get("text", ""),
        group="Custom moves",
        by="rule" if isinstance(custom, Letter) else "player",
        roll=0 if roll == DICE_ALONE else roll,
        results=results if roll else {},
        effects=[] if roll else _effects(custom, UNROLLED),
    )


def _effects(custom: WrittenMove, tier: str) -> list[effects.Effect]:
    form = custom.form
    built: list[effects.Effect] = []
    for n in range(EFFECTS_PER_TIER):
        verb, _, track = form.get(f"{tier}:effect{n}", "").partition(":")
        by = int(form.get(f"{tier}:by{n}") or 1)
        if verb in effects.VERBS:
            fields = {verb: track, "by": by} if track else {verb: by}
            built.append(effects.VERBS[verb].model_validate(fields))
    if form.get(f"{tier}:options"):
        count = int(form.get(f"{tier}:count") or 1)
        built.append(effects.Ask.model_construct(ask=f"{custom.id}/{tier}", count=count))
    count, by_mc = picks_of(custom, tier)
    if count:
        ask = effects.Ask.model_construct(ask=f"{custom.id}/{tier}", count=count)
        built.append(ask.model_copy(update={"who": "mc"}) if by_mc else ask)
    return built
