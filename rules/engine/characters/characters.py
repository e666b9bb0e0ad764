"""Changing a character by hand or by rule: stats, moves, playbook, retirement."""

from collections.abc import Callable, Iterable
from itertools import permutations

from rules.engine.belongings import kits, suits
from rules.engine.characters import blanks, multiclass, prerequisites
from rules.engine.core import derived
from rules.engine.core.custom_moves import find_move
from rules.engine.core.effects import Situation, apply
from rules.engine.core.hooks import Hook
from rules.engine.core.profile import Profile, retired_name
from rules.engine.figures import faces
from rules.engine.relations import go_round, hx
from rules.engine.spells import learning
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Fighter, Game, Holder, HxLink, Kit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema import effects
from rules.typed import clamp, folded, listed

FIRST_STEP = "playbook"

# Of playbook.
after_a_change: Hook[Callable[[Table, Character], None]] = Hook()


def begin(table: Table, seat: str) -> Character:
    """A new character, at the first step of creation."""
    sheet = Character(seat=seat, step=FIRST_STEP)
    faces.give(table, sheet)
    return table.add(sheet)


def check_name(table: Table, sheet: Character) -> None:
    """Clocks, Hx and the log go by name, so no two characters in play share one."""
    if any(o.id != sheet.id and folded(o.name) == folded(sheet.name) for o in table.party()):
        raise Refusal("name-taken", f"{sheet.name} is at this table already. Choose another name.")


def set_stat(table: Table, sheet: Character, stat: str, value: int) -> None:
    spec = table.rules.stats[stat]
    old, new = sheet.stats.get(stat, 0), clamp(value, spec.min, spec.max)
    if new != old:
        sheet.stats[stat] = new
        table.say(
            Event.MARKED,
            f"{sheet.name}: {spec.name} {spec.figure(old)} → {spec.figure(new)}",
            sheet,
        )


def at_cap(profile: Profile, stat: str, cap: int | None) -> str:
    """Why a stat cannot rise, if it cannot."""
    spec, now = profile.rules.stats[stat], profile.number(stat)
    cap = spec.cap if cap is None else spec.within(cap)
    if now < cap:
        return ""
    return f"{spec.name} is at {spec.figure(now)}, and this stops at {spec.figure(cap)}."


def raise_stat(table: Table, sheet: Character, stat: str) -> None:
    """Raise a stat by 1 as rolled, even where a capped bonus would swallow the rise."""
    before, most = Profile(table, sheet).number(stat), table.rules.stats[stat].max
    while Profile(table, sheet).number(stat) <= before and sheet.stats.get(stat, 0) < most:
        set_stat(table, sheet, stat, sheet.stats.get(stat, 0) + 1)


def keeper_of(table: Table, holder: Holder, key: str) -> Character | Game | None:
    """Whose sheet a move goes on, when this holder gains it."""
    if key in table.rules.table_moves:
        return table.game
    return holder if isinstance(holder, Character) else None


def grant_move(table: Table, holder: Character | Game, key: str, *, ask: bool = True) -> None:
    move, sheet = table.rules.moves[key], keeper_of(table, holder, key)
    if sheet is None or key in table.rules.with_replaced(sheet.moves):
        return
    if isinstance(sheet, Character):
        multiclass.enter(table, sheet, key)
    replaced = table.rules.replaced_by([key])
    sheet.moves = [*(each for each in sheet.moves if each not in replaced), key]
    old = listed([table.rules.moves[each].name for each in move.replaces])
    instead = f", in place of {old}" if old else ""
    table.say(Event.GAINED, f"{table.name(sheet)} gains the move {move.name}{instead}.", sheet)
    if isinstance(sheet, Character):
        for kit in move.kits:
            kits.give(table, sheet, kit, ask=ask)
        if move.relies_on and not any(kits.owned(table, sheet, kit) for kit in move.relies_on):
            kits.give(table, sheet, move.relies_on[0], ask=ask)
        Situation(table, sheet, move=key).run(move.on_taking)
        learning.remind(table, sheet)
        blanks.remind(table, sheet, [move])


def edit_moves(table: Table, sheet: Character | Game, kept: list[str], new: str) -> None:
    """By hand: drop those that are not kept, and perhaps add one."""
    _drop_moves(table, sheet, [key for key in sheet.moves if key not in kept])
    if not new:
        return
    if reason := prerequisites.refusal(table.rules, prerequisites.held(Profile(table, sheet)), new):
        table.forbid("option-refused", reason)
    grant_move(table, sheet, new)


def _drop_moves(table: Table, sheet: Character | Game, keys: Iterable[str]) -> None:
    """What a move had replaced comes back."""
    before = prerequisites.held(Profile(table, sheet))
    for key in keys:
        drop_move(table, sheet, key)
        for old in table.rules.moves[key].replaces if key in table.rules.moves else ():
            if old not in table.rules.with_replaced(prerequisites.held(Profile(table, sheet))):
                sheet.moves.append(old)
                name = table.rules.moves[old].name
                table.say(Event.GAINED, f"{table.name(sheet)} has the move {name} again.", sheet)
    after = prerequisites.held(Profile(table, sheet))
    if reason := prerequisites.left_hanging(table.rules, before, after):
        table.forbid("move-required", reason)


def drop_move(table: Table, sheet: Character | Game, key: str) -> None:
    move = find_move(table, key)
    sheet.moves.remove(key)
    table.say(
        Event.LOST,
        f"{table.name(sheet)} loses the move {move.name if move else retired_name(key)}.",
        sheet,
    )


def change_playbook(table: Table, sheet: Character, key: str) -> None:
    """The special and the improvement list change. Stats, moves, gear, Hx and history stay."""
    playbook = table.rules.playbooks[key]
    table.headline(
        Event.NEW_PLAYBOOK,
        f"{sheet.name} changes {table.rules.words.playbook}: {playbook.name}",
        sheet,
    )
    sheet.highlights_locked = False
    take_up(table, sheet, key)
    given = filter(None, [playbook.special, *playbook.moves])
    blanks.remind(table, sheet, [table.rules.moves[move] for move in given])
    for hears in after_a_change:
        hears(table, sheet)
    if playbook.choose_moves:
        pick = effects.Pick(pick="own-move", count=playbook.choose_moves)
        Situation(table, sheet).run([pick])


def take_up(table: Table, sheet: Character, key: str) -> None:
    """Give all that a playbook brings without a choice."""
    sheet.playbook, playbook = key, table.rules.playbooks[key]
    held = [derived.kit_rules(table.rules, gear) for gear in table.of(Kit, sheet.id)]
    # What is innate outlasts a change of playbook, so nobody gets a second race.
    innate = {kit.name for kit in held if kit.innate}
    for kit in playbook.kits:
        spec = table.rules.kits[kit]
        if spec.name not in innate and (sheet.step or not spec.only_in_creation):
            kits.give(table, sheet, kit)
    for move in playbook.starting_moves:
        grant_move(table, sheet, move)
    if playbook.suit and table.rules.suit:
        suits.give(table, sheet)
    Situation(table, sheet).run(playbook.effects)


def set_retired(table: Table, sheet: Character, retired: bool) -> None:
    if sheet.retired == retired:
        return
    sheet.retired = retired
    if retired:
        table.headline(Event.RETIRED, f"{table.name(sheet)} retires", sheet)
    else:
        table.headline(Event.RETURNED, f"{table.name(sheet)} returns to play", sheet)
    if not retired:
        welcome(table, sheet)
        return
    for fighter in table.of(Fighter, sheet.id):
        table.remove(fighter)
    go_round.go_on_without(table, sheet)


def welcome_back(table: Table) -> None:
    """Someone whom an undo returns to play meets those who have joined since."""
    linked = {(link.owner, link.other) for link in table.reading().all(HxLink)}
    for sheet, other in permutations(table.party() if table.rules.hx else (), 2):
        if (sheet.id, other.id) not in linked and not hx.link(table, sheet.id, other.id):
            welcome(table, sheet)


def welcome(table: Table, sheet: Character) -> None:
    """Give a character Hx with the party. After a go-round, a latecomer gets their own."""
    hx.introduce(table, sheet)
    if table.game.go_round_begun and table.rules.hx:
        go_round.begin(table)


@apply.register
def _improve(effect: effects.Improve, situation: Situation, subject: Holder) -> None:
    if not isinstance(subject, Character):
        return
    if reason := at_cap(Profile(situation.table, subject), effect.improve, effect.max):
        situation.table.say(Event.TOLD, reason, subject)
        if not situation.table.overruled:
            return
    raise_stat(situation.table, subject, effect.improve)


@apply.register
def _grant(effect: effects.Grant, situation: Situation, subject: Holder) -> None:
    table, sheet = situation.table, keeper_of(situation.table, subject, effect.grant)
    if sheet is None or effect.grant in sheet.moves:
        return
    had = prerequisites.held(Profile(table, sheet))
    if reason := prerequisites.refusal(table.rules, had, effect.grant):
        table.say(Event.TOLD, reason, sheet)
        if not table.overruled:
            return
    grant_move(table, sheet, effect.grant)
