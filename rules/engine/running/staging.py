"""Setting the scene: what it is called, where it is, and who comes and goes."""

from rules.engine.core import questions
from rules.engine.core.questions import Answers, Option, Posted, Question
from rules.engine.figures import forms, scenes
from rules.engine.running import people
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Figure, Threat, serial_of
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC, NAME_LIMIT
from rules.typed import listed

# Besides those who are there or live there. Anyone else is in a list beneath.
_LATELY = 12


def place(table: Table) -> Threat | None:
    found = table.find(Threat, table.game.place)
    return found if found and not found.archived else None


def set_present(table: Table, figure: Figure, present: bool) -> None:
    if present and isinstance(figure, Threat) and not _can_be_present(table, figure):
        raise Refusal("not-on-offer", f"{figure.name} cannot be in a scene.")
    if move(table, figure, present):
        verb = "is here" if present else "leaves the scene"
        table.headline(Event.POSITION, f"{figure.name} {verb}", figure.id, to=_audience(figure))


def _can_be_present(table: Table, threat: Threat) -> bool:
    return not threat.archived and forms.listed_as(table.rules, threat) in ("person", "group")


def _audience(figure: Figure) -> str:
    return MC if isinstance(figure, Threat) and not figure.is_known else EVERYONE


def move(table: Table, figure: Figure, present: bool) -> bool:
    """Returns whether they had to."""
    was_present = scenes.is_present(table, figure)
    if isinstance(figure, Character):
        figure.elsewhere = not present
    elif isinstance(figure, Threat):
        figure.present = present
        if present:
            scenes.appear(table, figure)
    return was_present != scenes.is_present(table, figure)


def question(table: Table, posted: Posted, *, anew: bool) -> Question:
    """A new scene starts with the characters, and offers whoever is found at its place."""
    game, places = table.game, people.place_options(table)
    now = "" if anew else game.place
    where = questions.first(posted, "place") if "place" in posted else now
    named = "Such as The pump house, at dusk"
    fields = [
        questions.text("name", "Name", "" if anew else game.scene, most=NAME_LIMIT, hint=named)
    ]
    if len(places) > 1:
        fields.append(questions.select("place", "Where", places, now))
    label = "Or somewhere new" if len(places) > 1 else "Where"
    fields.append(questions.text("new_place", label, most=1500))
    near, far = _to_choose_from(table, where, anew=anew)
    there = [] if anew else [figure.id for figure in scenes.everyone(table)]
    there += [sheet.id for sheet in table.living()] if anew else []
    if near:
        fields.append(questions.any_of("present", "Who is there?", near, there))
    if far:
        fields.append(questions.select("also", "And", [Option("", "Nobody else"), *far]))
    return Question("New scene" if anew else "Edit the scene", fields, live=bool(far))


def _to_choose_from(table: Table, where: str, *, anew: bool) -> tuple[list[Option], list[Option]]:
    """The dead may stay where they fell, and are not offered for the next scene."""
    cast = [
        each
        for each in people.listed(table, "person", "group")
        if (each.present and not anew) or not people.is_dead(table, each)
    ]
    by_recency = sorted(
        cast, key=lambda each: (max(map(int, each.sessions), default=0), serial_of(each.id))
    )
    near = {each.id for each in by_recency[-_LATELY:]}
    near |= {each.id for each in cast if each.present or (where and each.place == where)}
    party = [Option(sheet.id, sheet.name, group="Characters") for sheet in table.living()]
    options = [
        Option(each.id, each.name + ("" if each.is_known else " (hidden)"), group="Others")
        for each in cast
    ]
    far = [Option(option.key, option.name) for option in options if option.key not in near]
    return party + [option for option in options if option.key in near], far


def write(table: Table, answers: Answers, *, anew: bool) -> None:
    game, was = table.game, (table.game.scene, table.game.place)
    game.scene = answers.text("name")
    game.place = _place_chosen(table, answers)
    chosen = {*answers.picks("present"), *answers.picks("also")}
    came: list[Figure] = []
    went: list[Figure] = []
    for figure in (*table.living(), *table.where(Threat, lambda t: t.present or t.id in chosen)):
        if move(table, figure, figure.id in chosen):
            (came if figure.id in chosen else went).append(figure)
    if anew or was != (game.scene, game.place):
        scenes.note_appearances(table)
        _announce(table, Event.SCENE if anew or not any(was) else Event.EDITED)
    else:
        _name(table, "Here now", came)
        _name(table, "Left the scene", went)


def go_to(table: Table, where: Threat) -> None:
    """A new scene at a place, with the characters and whoever is found there."""
    if where.archived or forms.listed_as(table.rules, where) != "place":
        raise Refusal("not-on-offer", f"{where.name} is not a place.")
    if table.game.place != where.id:
        cast = people.listed(table, "person", "group")
        found = [each for each in cast if each.place == where.id]
        there = [*table.living(), *(each for each in found if not people.is_dead(table, each))]
        answers = Answers({"place": [where.id], "present": [figure.id for figure in there]})
        write(table, answers, anew=True)


def _place_chosen(table: Table, answers: Answers) -> str:
    if not answers.text("new_place"):
        return answers.text("place")
    typed = people.read(answers.text("new_place"))
    with table.unsaid():
        title = table.title
        found = people.called(table, typed.name, "place", is_mc=True)
        if isinstance(found, Character):
            raise Refusal("name-taken", f"{found.name} is a character. Choose another name.")
        if isinstance(found, Threat) and typed.hidden:
            people.add_to(table, found, typed, is_mc=True)
        elif isinstance(found, Threat):
            people.bring_on(table, found, typed)
        found = found or people.add(table, typed, "place")
        table.title = title
    return found.id


def _announce(table: Table, event: Event) -> None:
    where = place(table)
    known = where if where and where.is_known else None
    name = table.game.scene or (known.name if known else "")
    table.headline(event, f"Scene: {name}" if name else "A new scene", known and known.id)
    _name(table, "With", list(scenes.others(table)))


def _name(table: Table, lead: str, figures: list[Figure]) -> None:
    for audience in (EVERYONE, MC):
        if named := [figure for figure in figures if _audience(figure) == audience]:
            names = listed([figure.name for figure in named])
            text = f"{lead}{', unseen' if audience else ''}: {names}"
            table.say(Event.POSITION, text, *(figure.id for figure in named), to=audience)
