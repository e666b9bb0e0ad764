"""Adding and describing people and places, and setting the scene."""

from dataclasses import replace

from campaign.writes.registry import MC_ONLY, Act, action, not_yours
from rules.engine.core import questions
from rules.engine.core.questions import Answers, Question
from rules.engine.figures import scenes
from rules.engine.running import monsters, people, staging
from rules.engine.state.pieces import Figure, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.world import Listing


@action("add-person")
def add_person(act: Act, offstage: bool = False) -> None:
    """Posts a `line`. `offstage` is for preparing and looking up: it brings on only the new."""
    table, is_mc = act.table, act.seat.is_mc
    listing: Listing = "place" if questions.first(act.posted, "as") == "place" else "person"
    line = questions.first(act.posted, "line")
    typed = people.read(
        monsters.with_its_comma(table, line) if is_mc and listing == "person" else line
    )
    typed.hidden = typed.hidden or bool(questions.first(act.posted, "hidden"))
    if not is_mc:
        typed = _from_a_player(act, typed)
    elif listing == "person" and (parts := monsters.parted(table, typed))[1]:
        monsters.add(table, *parts, present=not (offstage and typed.hidden))
        return
    figure = people.called(table, typed.name, listing, is_mc=is_mc)
    if figure is None:
        figure = people.add(table, typed, listing, "" if is_mc else act.seat.key)
        staging.move(table, figure, listing == "person" and not (offstage and typed.hidden))
    else:
        _name_again(act, figure, typed, may_enter=is_mc and listing == "person" and not offstage)


def _name_again(act: Act, figure: Figure, typed: people.Typed, *, may_enter: bool) -> None:
    """A line that tells only a secret shows nobody, and moves nobody in the open."""
    table = act.table
    is_a_note = typed.hidden or bool(typed.secret and not typed.about)
    if not isinstance(figure, Threat):
        if typed != people.Typed(typed.name) or not may_enter:
            raise Refusal("name-taken", f"{figure.name} is a character. Choose another name.")
        staging.set_present(table, figure, True)
    elif may_enter and not is_a_note:
        people.bring_on(table, figure, typed)
        staging.set_present(table, figure, True)
    else:
        people.add_to(table, figure, typed, is_mc=act.seat.is_mc)
        if may_enter and typed.hidden and not figure.is_known:
            staging.set_present(table, figure, True)
    if not (table.title or table.lines):
        state = "here" if scenes.is_present(table, figure) else "known"
        raise Refusal("name-taken", f"{figure.name} is {state} already.")


def _from_a_player(act: Act, typed: people.Typed) -> people.Typed:
    """What a player writes after the slashes goes to the MC."""
    if typed.hidden:
        raise Refusal("mc-only", f"Only the {act.table.rules.words.mc} can add someone hidden.")
    return replace(typed, secret=typed.secret and f"From {act.seat.name}: {typed.secret}")


def _editing(act: Act, person: str) -> Question:
    seen = act.seen
    threat = seen.get(Threat, described_by(act, person).id)
    return people.question(seen, threat, is_mc=act.seat.is_mc)


def described_by(act: Act, person: str) -> Threat:
    """A secret and something that does not exist get the same answer."""
    if not people.may_describe(act.seen.get(Threat, person), act.seat.key, act.seat.is_mc):
        raise not_yours(act.table)
    return act.table.get(Threat, person)


@action("edit-person", asks=_editing)
def edit_person(act: Act, person: str, answers: Answers) -> None:
    threat, seen = described_by(act, person), act.seen.get(Threat, person)
    people.write(act.table, threat, answers, seen, is_mc=act.seat.is_mc)


@action("set-dead", MC_ONLY)
def set_dead(table: Table, threat: Threat, dead: bool) -> None:
    people.set_dead(table, threat, dead)


def _setting(act: Act, anew: bool = False) -> Question:
    return staging.question(act.table, act.posted, anew=anew)


@action("set-scene", MC_ONLY, asks=_setting)
def set_scene(table: Table, answers: Answers, anew: bool = False) -> None:
    staging.write(table, answers, anew=anew)


@action("set-present", MC_ONLY)
def set_present(table: Table, figure: Figure, present: bool) -> None:
    staging.set_present(table, figure, present)


@action("go-to", MC_ONLY)
def go_to(table: Table, threat: Threat) -> None:
    staging.go_to(table, threat)
