"""Choosing another colour, emblem or portrait."""

from campaign.pictures import holders
from campaign.writes.registry import Act, action
from rules.engine.core import questions
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.figures import faces
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Figure, Threat, kind_of
from rules.engine.state.values import NAME_LIMIT
from rules.schema.faces import COLOURS, GROUPS
from rules.typed import capital
from world.actions.people import described_by


def _figure(act: Act, who: str) -> Figure:
    return described_by(act, who) if kind_of(who) == Threat.kind else act.own(Character, who)


def _choosing(act: Act, who: str) -> Question:
    figure = _figure(act, who)
    colour, emblem = faces.of(act.table.rules, figure)
    colours = [Option(key, capital(key)) for key in COLOURS]
    # The group that it is in now comes first.
    groups = sorted(GROUPS.items(), key=lambda group: emblem not in group[1])
    emblems = [
        Option(key, capital(key.replace("-", " ")), group=name)
        for name, group in groups
        for key in group
    ]
    fields = [
        questions.pick("colour", "Colour", colours, [colour], drawn_as="colours"),
        questions.pick("emblem", "Emblem", emblems, [emblem], drawn_as="emblems"),
    ]
    if isinstance(figure, Character):
        fields.insert(0, questions.text("pronouns", "Pronouns", figure.pronouns, most=NAME_LIMIT))
    return Question(f"{act.table.name(figure)}'s face", fields, figure=figure)


@action("choose-face", asks=_choosing)
def choose_face(act: Act, who: str, answers: Answers) -> None:
    figure, table = _figure(act, who), act.table
    was = faces.of(table.rules, figure)._asdict() | {"pronouns": figure.pronouns}
    # An emblem left as it was goes on following the playbook.
    changed = [name for name in answers.given if answers.text(name) != was[name]]
    for name in changed:
        setattr(figure, name, answers.text(name))
    if changed:
        what = "pronouns" if changed == ["pronouns"] else "face"
        table.headline(Event.EDITED, f"Changed {table.name(figure)}'s {what}", figure)


@action("set-portrait")
def set_portrait(act: Act, who: str, picture: str = "") -> None:
    """With no picture, the emblem comes back."""
    figure, table = _figure(act, who), act.table
    if picture != figure.portrait:
        figure.portrait = picture and holders.take(act, picture)
        verb = "Changed" if picture else "Removed"
        table.headline(Event.EDITED, f"{verb} {table.name(figure)}'s portrait", figure)
