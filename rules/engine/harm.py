"""The one way that harm is worked out and dealt, to anyone or anything."""

from dataclasses import dataclass, field

from rules.engine import derived, hx, questions, tracks
from rules.engine.pieces import Gear, Holder, Sheet, Suit, Threat
from rules.engine.profile import Profile
from rules.engine.prompts import Notice, Waiting
from rules.engine.questions import Answers, Option, Question
from rules.engine.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.table import Table
from rules.engine.weapons import Source
from rules.schema import effects
from rules.schema.mechanisms import HarmLevel, HarmRules, HarmTag
from rules.schema.parts import SEGMENTS
from rules.typed import signed


def rules_of(table: Table) -> HarmRules:
    if table.rules.harm is None:
        raise Refusal("This game does not count harm in points.")
    return table.rules.harm


@dataclass
class Blow:
    """What a source would do to one target."""

    source: Source
    target: Holder
    form: str
    taken: int = 0
    working: list[str] = field(default_factory=list)
    state: str = ""
    # The most that may reach those inside; None for a target with no inside.
    through: int | None = None
    # Who braced for this blow, and so has used up their next reduction of harm.
    shrugged_by: Holder | None = None

    @property
    def sum(self) -> str:
        if len(self.working) == 1:
            return self.working[0]
        return f"{' '.join(self.working)} = {self.taken}"


def aimed_at(table: Table, holder: Holder) -> Holder:
    """Harm aimed at a suited pilot goes to the suit."""
    profile = Profile(table, holder)
    return profile.suit if profile.suit and profile.aboard else holder


def track_of(table: Table, target: Holder) -> str:
    if isinstance(target, Suit) and table.rules.suit:
        return table.rules.suit.damage
    return rules_of(table).track if isinstance(target, Sheet) else tracks.DAMAGE


def level_of(table: Table, target: Holder, harm: int) -> HarmLevel | None:
    tables = table.rules.harm.tables if table.rules.harm else {}
    form = tracks.form_of(table, target)
    return next((found.level(harm) for key, found in tables.items() if key == form), None)


def defences(table: Table, target: Holder) -> tuple[int, int]:
    """Armor and size."""
    if isinstance(target, Threat):
        return target.armor, target.size
    if isinstance(target, Suit):
        return derived.suit_numbers(table.rules, target).get("armor", 0), 0
    if isinstance(target, Gear):
        numbers = Profile(table, table.get(Holder, target.owner)).kit_numbers(target)
        return numbers.get("armor", 0), numbers.get("size", 0)
    profile = Profile(table, target)
    return profile.number("armor"), profile.number("size")


def weigh(table: Table, source: Source, target: Holder, *, inside: bool = False) -> Blow:
    """`inside` is for harm that has come through a vehicle or a wall, and has had its bonuses."""
    rules = rules_of(table)
    tags = [tag for word in source.tags if (tag := rules.tag(word))]
    blow = Blow(source, target, tracks.form_of(table, target), working=[f"{source.harm} harm"])
    armor, size = defences(table, target)
    pilot = tracks.pilot_of(table, target)
    if not inside and target in (pilot, aimed_at(table, pilot)):
        blow.shrugged_by = pilot
    bonuses = [
        (_pending(source.dealer, rules.dealt_next), "extra"),
        (0 if blow.form == "building" else source.size - size, "for size"),
        (-_pending(blow.shrugged_by, rules.taken_next), "shrugged off"),
    ]
    parts = [] if inside else bonuses
    passes = blow.form == "vehicle" and any(tag.passes_through for tag in tags)
    if armor and not passes and blow.form != "building":
        if _pierced(table, tags, blow):
            blow.working.append(f"({armor} armor ignored)")
        else:
            parts = [*parts, (-armor, "armor")]
    blow.working += [f"{signed(n)[0]} {abs(n)} {why}" for n, why in parts if n]
    blow.taken = max(0, source.harm + sum(n for n, _ in parts))
    if any(tag.stuns for tag in tags):
        blow.taken, blow.working, blow.state = 0, ["stun, and no harm"], "stunned"
    elif passes:
        blow.through, blow.taken, blow.state = blow.taken, 0, "undamaged"
        blow.working = [f"{blow.through} harm passes straight through"]
    else:
        blow.state = _state_after(table, blow)
        if blow.form in ("vehicle", "building"):
            blow.through = _blow_through(table, blow)
    return blow


def _pending(holder: Holder | None, track: str | None) -> int:
    return holder.tracks.get(track, 0) if isinstance(holder, Sheet) and track else 0


def _pierced(table: Table, tags: list[HarmTag], blow: Blow) -> bool:
    if isinstance(blow.target, Suit):
        systems = derived.fitted_systems(table.rules, blow.target)
        if any(system.stops_ap for system in systems):
            return False
    armored = "vehicles" if blow.form == "vehicle" else "people"
    return any(armored in tag.pierces for tag in tags)


def _marked(table: Table, target: Holder) -> int:
    return target.tracks.get(track_of(table, target), 0)


def _total(table: Table, blow: Blow) -> int:
    """Harm adds up on everything but a building, which keeps its worst hit."""
    before = _marked(table, blow.target)
    return max(before, blow.taken) if blow.form == "building" else before + blow.taken


def _state_after(table: Table, blow: Blow) -> str:
    total = _total(table, blow)
    level = level_of(table, blow.target, total)
    spec = tracks.spec_of(table, blow.target, track_of(table, blow.target))
    if blow.form == "character" and total > SEGMENTS:
        return "past 12:00"
    meaning = level.name.lower() if level else (tracks.caption(spec, total) or "unharmed")
    if spec.shape == "countdown" and total:
        return f"{tracks.reading(spec, total)}, {meaning}"
    return meaning


def _blow_through(table: Table, blow: Blow) -> int:
    was = level_of(table, blow.target, _marked(table, blow.target))
    if was and was.through is None:
        # A wreck stops nothing.
        return blow.taken
    by_total = blow.form == "vehicle" and table.ruling(rules_of(table).total_blow_through_with)
    counted = _total(table, blow) if by_total and blow.taken else blow.taken
    hit = level_of(table, blow.target, counted)
    if hit is None:
        return 0
    return blow.taken if hit.through is None else hit.through


def worded(table: Table, blow: Blow) -> str:
    return f"{described(table, blow.target)}: {blow.sum}; {blow.state}"


def land(table: Table, blow: Blow, *, harm_move: bool = True) -> None:
    rules, target = rules_of(table), blow.target
    key, total = track_of(table, target), _total(table, blow)
    before = target.tracks.get(key, 0)
    audience = table.audience(target)
    if not audience and blow.source.dealer:
        audience = table.audience(blow.source.dealer)
    table.say(worded(table, blow), audience)
    if rules.taken_next and blow.shrugged_by and _pending(blow.shrugged_by, rules.taken_next):
        tracks.set_track(table, blow.shrugged_by, rules.taken_next, 0)
    marked = tracks.set_track(table, target, key, total)
    level = level_of(table, target, blow.taken)
    repeated = level == level_of(table, target, before)
    if blow.form == "building" and repeated and level and level.again:
        Notice.leave(table, target, for_mc=True, text=f"{target.name}: {level.again}")
    if isinstance(target, Sheet) and blow.taken:
        _hurt(table, target, blow, before, marked, harm_move)


def described(table: Table, target: Holder) -> str:
    if isinstance(target, Suit):
        return f"{table.name(target)}'s suit"
    if isinstance(target, Gear):
        name = derived.fighting_name(table.rules, target)
        return f"{name} ({table.get(Holder, target.owner).name}'s)"
    return target.name


def _hurt(
    table: Table, sheet: Sheet, blow: Blow, before: int, marked: int, harm_move: bool
) -> None:
    rules = rules_of(table)
    if rules.stabilized:
        tracks.set_flag(table, sheet, rules.stabilized, False)
    was_dead = rules.dead in sheet.flags
    if rules.dead and before + blow.taken > SEGMENTS:
        tracks.set_flag(table, sheet, rules.dead, True)
    if isinstance(blow.source.dealer, Sheet):
        hx.change(table, sheet, blow.source.dealer, marked)
    spare = [key for key in rules.debilities if key not in sheet.flags]
    if before + blow.taken > rules.debility_stops_at and spare and not was_dead:
        stop = max(before, rules.debility_stops_at)
        fatal = rules.dead in sheet.flags
        OfferingDebility.leave(table, sheet, stop=stop, relief=before + marked - stop, fatal=fatal)
    if harm_move and rules.move and rules.dead not in sheet.flags:
        scene = Scene(table, sheet)
        for key in list(table.rules.moves[rules.move].asks)[:1]:
            scene.numbers[key] = blow.taken
            scene.values[key] = scene.words[key] = str(blow.taken)
        scene.run([effects.CallRoll(roll=rules.move)])


def spend_extra(table: Table, source: Source) -> None:
    """Extra harm counts against every target of one attack, and is then gone."""
    track = rules_of(table).dealt_next
    if source.dealer and track and _pending(source.dealer, track):
        tracks.set_track(table, source.dealer, track, 0)


class OfferingDebility(Waiting):
    key = "debility"
    dismissal = "Keep the harm"
    grave = True

    @property
    def harm_after(self) -> int:
        """Later harm stays, and harm erased meanwhile is not erased twice."""
        now = self.sheet.tracks.get(rules_of(self.table).track, 0)
        return int(max(now - self.data["relief"], min(now, self.data["stop"])))

    def question(self) -> Question:
        rules, flags = rules_of(self.table), self.rules.flags
        options = [
            Option(key, flags[key].name, flags[key].text)
            for key in rules.debilities
            if key not in self.sheet.flags
        ]
        text = f"It is permanent, and your harm stops at {tracks.TIMES[self.harm_after]}."
        return Question("Take a debility instead?", [questions.pick("debility", "", options)], text)

    def answer(self, answers: Answers) -> None:
        table, sheet, rules = self.table, self.sheet, rules_of(self.table)
        if not answers.text("debility"):
            raise Refusal(f"{sheet.name} has every debility already.")
        table.headline(f"{sheet.name} takes a debility")
        tracks.set_flag(table, sheet, answers.text("debility"), True)
        tracks.set_track(table, sheet, rules.track, self.harm_after)
        if rules.dead and self.data["fatal"]:
            tracks.set_flag(table, sheet, rules.dead, False)
