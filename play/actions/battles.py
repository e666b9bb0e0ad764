"""Running a battle, and dealing harm."""

from campaign.writes.registry import MC_ONLY, Act, action
from rules.engine.combat import battles, casualties, line_up, ticks
from rules.engine.combat.attacks import DealingHarm
from rules.engine.core import questions
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.figures import forms
from rules.engine.running import threats
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Fighter, Holder, Threat
from rules.engine.state.table import Table
from rules.engine.state.values import NAME_LIMIT
from rules.schema.mechanisms import Stance
from rules.schema.segments import MOST_SEGMENTS
from rules.schema.world import Body
from rules.typed import capital, plural, with_article


def _sides(table: Table, taking_part: list[str]) -> list[Field]:
    party = questions.named(table.living())
    armed = [t for t in threats.ordered(table) if forms.of(table.rules, t).can_be_armed]
    cast = questions.named(threat for threat in armed if not casualties.is_out(table, threat))
    near, further = line_up.split(table, cast)
    fields = [
        questions.any_of("party", "Who is in it?", party, taking_part),
        questions.any_of("enemies", "Enemies from your cast", near, taking_part, further=further),
    ]
    return [field for field in fields if field.options or field.further]


def _chosen(table: Table, answers: Answers) -> list[Holder]:
    return [table.get(Holder, key) for key in answers.picks("party") + answers.picks("enemies")]


def _starting(table: Table) -> Question:
    hint = "Such as Battle at the pump house"
    name = questions.text("name", "Name", most=NAME_LIMIT, hint=hint)
    away = table.game.absent
    present = [sheet.id for sheet in table.living() if not (sheet.elsewhere or sheet.id in away)]
    return Question("Start a battle", [name, *_sides(table, present)], battles.rules_of(table).text)


@action("start-battle", MC_ONLY, asks=_starting)
def start_battle(table: Table, answers: Answers) -> None:
    battles.start(table, answers.text("name"), _chosen(table, answers))


def _editing(table: Table) -> Question:
    taking_part = [fighter.owner for fighter in table.all(Fighter)]
    name = questions.name(value=battles.present(table).name)
    return Question("This battle", [name, *_sides(table, taking_part)])


@action("edit-battle", MC_ONLY, asks=_editing)
def edit_battle(table: Table, answers: Answers) -> None:
    battle, chosen = battles.present(table), _chosen(table, answers)
    table.headline(Event.EDITED, f"Changed the battle: {answers.text('name')}", battle)
    battle.name = answers.text("name")
    for fighter in table.all(Fighter):
        holder = table.get(Holder, fighter.owner)
        # The fallen are not on the form, and stay where they fell.
        if holder not in chosen and not casualties.is_out(table, holder):
            battles.leave(table, holder)
    for holder in chosen:
        battles.join(table, holder)


def _new_enemy(table: Table) -> Question:
    battles.present(table)
    sizes = table.rules.harm.sizes if table.rules.harm else ["one or two"]
    kinds = [
        Option("0", "One or two"),
        *(
            Option(str(n), capital(with_article(f"{size} gang")))
            for n, size in enumerate(sizes)
            if n
        ),
    ]
    fields = [
        questions.name(),
        questions.number("harm", "Harm it deals", 2, 0, 20),
        questions.number("armor", "Armor", 0, 0, 20),
        questions.select("size", "What it is", [*kinds, Option("vehicle", "A vehicle")]),
        questions.text("tags", "Weapon tags", most=200, hint="Such as far, ap"),
        questions.tick("shown", "Players can see it"),
    ]
    return Question("Add an enemy", fields)


@action("add-enemy", MC_ONLY, asks=_new_enemy)
def add_enemy(table: Table, answers: Answers) -> None:
    size = answers.text("size")
    body: Body = "vehicle" if size == "vehicle" else "npc" if size == "0" else "gang"
    enemy = Threat(
        name=answers.text("name"),
        form=forms.for_body(table.rules, body),
        size=int(size) if size.isdigit() else 0,
        harm=answers.number("harm"),
        armor=answers.number("armor"),
        tags=answers.text("tags"),
        visibility="shown" if answers.ticked("shown") else "hidden",
    )
    battles.join(table, threats.add(table, enemy))


action("next-tick", MC_ONLY)(ticks.next_tick)
action("end-battle", MC_ONLY)(battles.end)


@action("give-up-position")
def give_up_position(table: Table, character: Character) -> None:
    battles.break_cover(table, character)


def _stance_option(key: str, stance: Stance) -> Option:
    ticks = stance.ticks
    lasts = f"{ticks} {plural('tick', ticks)}" if ticks else "whole battle"
    return Option(key, f"{stance.name} ({lasts})", stance.text)


def _positioning(table: Table, character: Character) -> Question:
    fighter = battles.fighter_of(table, character) or Fighter()
    stances = [_stance_option(*each) for each in battles.rules_of(table).stances.items()]
    now = next((o.key for o in stances if o.key in fighter.stances), "exposed")
    hint = "Leave it empty for as long as the position says, or for the time that it has left."
    fields = [
        questions.pick("stance", "Position", [Option("exposed", "exposed"), *stances], [now]),
        questions.number("ticks", "For how many ticks", None, 0, MOST_SEGMENTS, hint=hint),
        questions.tick("acted", "Has acted this tick", fighter.acted),
    ]
    text = f"Now {battles.position(table, fighter)}."
    return Question(f"{character.name}'s position", fields, text)


@action("set-position", MC_ONLY, asks=_positioning)
def set_position(table: Table, character: Character, answers: Answers) -> None:
    fighter, stances = battles.join(table, character), battles.rules_of(table).stances
    key, ticks = answers.text("stance"), answers.number("ticks")
    shown = next((each for each in stances if each in fighter.stances), "")
    if key not in stances:
        fighter.stances = {}
    elif ticks or key != shown:
        fighter.stances = {key: ticks or fighter.stances.get(key, stances[key].ticks)}
    fighter.acted = answers.ticked("acted")
    acted = "has acted" if fighter.acted else "has not acted"
    table.headline(
        Event.POSITION, f"{character.name}: {battles.position(table, fighter)}; {acted}", character
    )


def _dealing(act: Act) -> Question:
    return DealingHarm(act.table, act.posted).question()


@action("deal-harm", MC_ONLY, asks=_dealing)
def deal_harm(act: Act, answers: Answers) -> None:
    DealingHarm(act.table, act.posted).deal(answers)
