"""What a move or a choice asks for first: a target, an approach, an amount, an item, a wound."""

from collections.abc import Mapping

from rules.engine import questions, tracks, ventures, wounds
from rules.engine.pieces import Item, Sheet
from rules.engine.questions import Answers, Field, Option
from rules.engine.scene import Scene
from rules.schema.moves import Input
from rules.typed import signed

NOTHING = "none"


def fields(scene: Scene, asks: Mapping[str, Input]) -> list[Field]:
    return [_field(scene, key, asked) for key, asked in asks.items()]


def _field(scene: Scene, key: str, asked: Input) -> Field:
    if asked.kind == "text":
        return questions.text(key, asked.name, needed=not asked.optional, most=200)
    if asked.kind == "ventures":
        return ventures.field(scene, key, asked)
    options = _options(scene, asked)
    if asked.otherwise:
        options.append(Option(NOTHING, asked.otherwise))
    field = questions.pick(key, asked.name, options)
    field.least = int(not asked.optional)
    field.value = [NOTHING] if asked.optional and asked.otherwise else []
    field.hint = "" if options else "There is nobody and nothing to pick yet."
    return field


def _options(scene: Scene, asked: Input) -> list[Option]:
    table, profile = scene.table, scene.profile
    match asked.kind:
        case "number":
            return [
                Option(str(n), str(n), refusal=_cannot_spend(scene, asked.spends, n))
                for n in range(asked.min, asked.max + 1)
            ]
        case "character":
            party = [s for s in table.living() if asked.includes_self or s.id != scene.actor.id]
            return [Option(s.id, s.name, refusal=_unfit(scene, asked, s)) for s in party]
        case "approach":
            return [
                Option(stat, f"{table.rules.name_of(stat)} {signed(profile.number(stat))}", text)
                for stat, text in asked.approaches.items()
            ]
        case "item":
            counted = table.rules.lists[asked.list or ""].number
            items = [item for item in profile.items if item.group == asked.list]
            if counted is None:
                return [Option(item.id, item.name) for item in items]
            return [Option(i.id, f"{i.name} ({counted.name} {i.number})") for i in items]
        case "severity":
            levels = table.rules.ladders[asked.ladder or ""].levels
            return [Option(key, name) for key, name in levels.items()]
    return wounds.treatable(table, asked.ladder or "", asked.up_to)


def _unfit(scene: Scene, asked: Input, sheet: Sheet) -> str:
    theirs = Scene(scene.table, sheet)
    need = theirs.profile.unmet(asked.needs)
    return theirs.worded(need.refusal) if need else ""


def _cannot_spend(scene: Scene, track: str | None, amount: int) -> str:
    if track and (held := scene.amount(track)) < amount:
        return f"You have only {held} {scene.table.rules.name_of(track).lower()}."
    return ""


def take(scene: Scene, asks: Mapping[str, Input], answers: Answers) -> None:
    """Put the answers into the scene, and pay what they cost."""
    table = scene.table
    for key, asked in asks.items():
        value = answers.text(key)
        scene.numbers[key] = 0
        if value == NOTHING and asked.kind != "text":
            if asked.otherwise and not asked.optional:
                scene.words[key] = asked.otherwise[0].lower() + asked.otherwise[1:]
            continue
        if not value:
            continue
        scene.values[key] = scene.words[key] = value
        match asked.kind:
            case "text":
                scene.numbers[key] = 1
            case "number":
                scene.numbers[key] = int(value)
                if asked.spends and (holder := scene.profile.holder_of(asked.spends)):
                    tracks.mark(table, holder, asked.spends, -int(value))
            case "character" | "wound":
                target, _, level = value.partition(":")
                scene.target = table.get(Sheet, target)
                scene.numbers[key], scene.words[key] = 1, scene.target.name
                if level:
                    scene.values[wounds.SEVERITY] = level
            case "ventures":
                ventures.take(scene, key, asked, answers.picks(key))
            case "approach":
                del scene.words[key]
            case "item":
                item = table.get(Item, value)
                scene.numbers[key], scene.words[key] = item.number, item.name
            case "severity":
                scene.values[wounds.SEVERITY] = value
                scene.words[key] = table.rules.ladders[asked.ladder or ""].levels[value]
