"""Ending a tick of battle, and the enemy fire that the MC may then deal."""

from functools import cached_property
from typing import NotRequired

from rules.engine.combat import battles, casualties, harm, weapons
from rules.engine.combat.blow_through import MOST_HARM, Shot, Volley
from rules.engine.combat.harm import Hit
from rules.engine.combat.weapons import Source
from rules.engine.core import clocks, questions, tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC, Pairs, Text, Texts
from rules.schema import effects
from rules.typed import clamp, whole_number

# Of concentrated fire, when no enemy in the battle has a weapon.
USUAL_HARM = 2
SILENCE = "Every enemy in the battle is out of action"


def next_tick(table: Table, seen: int) -> None:
    battle = battles.present(table)
    now, clock = battles.segments(table), battles.rules_of(table).clock
    if now != seen:
        time = clocks.reading(clock, now)
        raise Refusal(
            "moved-on", f"The battle has moved to {time} since you looked. Nothing was changed."
        )
    if now >= clock.max:
        raise Refusal(
            "battle-over", f"The battle is at {clocks.end(clock)}. End it, or set its clock back."
        )
    table.headline(Event.TICK, "Next tick")
    under_fire = []
    for sheet, fighter in battles.fighters(table):
        if (fire := battles.fire_on(table, fighter)) != "none":
            under_fire.append([sheet.id, fire])
        before = dict(fighter.stances)
        fighter.stances = {key: max(0, n - 1) for key, n in before.items() if n != 1}
        fighter.acted = False
        if fighter.stances != before:
            table.say(Event.POSITION, f"{sheet.name}: {battles.position(table, fighter)}", sheet)
    tracks.set_track(table, battle, tracks.COUNTDOWN, now + 1)
    _drop_skipped_fire(table)
    if under_fire and table.rules.harm:
        title = f"Fire from {clocks.reading(clock, now)} to {clocks.reading(clock, now + 1)}"
        _leave_fire(table, title, under_fire)


def _leave_fire(
    table: Table, title: str, under_fire: list[list[str]], situation: Situation | None = None
) -> None:
    """A list keeps its enemies, as it may outlast the battle. With no situation, it is a tick's."""
    enemies = battles.enemies(table)
    if _all_out(table, enemies):
        table.say(Event.TICK, f"{SILENCE}, so no fire comes.", to=MC)
        return
    EnemyFire.leave(
        table,
        None,
        {
            "title": title,
            "under_fire": under_fire,
            "tick": not situation,
            "enemies": [enemy.id for enemy in enemies],
        },
        situation=situation,
    )


def _all_out(table: Table, enemies: list[Threat]) -> bool:
    """With no enemy named at all, the MC is keeping them in their head."""
    return bool(enemies) and all(casualties.is_out(table, enemy) for enemy in enemies)


def _drop_skipped_fire(table: Table) -> None:
    for prompt in EnemyFire.open_for(table):
        if prompt.data["tick"]:
            table.remove(prompt)
            table.say(Event.TICK, f"Skipped, with no harm dealt: {prompt.data['title']}", to=MC)


class Fire(Payload):
    title: Text
    # Each character's id, and the kind of fire on them.
    under_fire: Pairs
    tick: bool
    enemies: NotRequired[Texts]


class EnemyFire(Waiting[Fire]):
    key = "fire"
    dismissal = "Skip"
    grave = True

    @cached_property
    def enemies(self) -> list[Threat]:
        """Those that it was left with, or failing them, those in the battle now."""
        table = self.table
        found = (table.find(Threat, key) for key in self.data.get("enemies", []))
        kept = [enemy for enemy in found if enemy]
        if kept and not _all_out(table, kept):
            return kept
        return battles.enemies(table) or kept

    @cached_property
    def guns(self) -> list[Source]:
        """The worst first."""
        found = [source for enemy in self.enemies for source in weapons.of_enemy(self.table, enemy)]
        return sorted(found, key=lambda source: -source.harm - source.size)

    @cached_property
    def under_fire(self) -> list[tuple[Character, str]]:
        living = {sheet.id: sheet for sheet in self.table.living()}
        return [(living[key], fire) for key, fire in self.data["under_fire"] if key in living]

    @cached_property
    def hit(self) -> list[str]:
        """Until the MC says, the fire hits all who are still standing."""
        table, exposed = self.table, [sheet for sheet, _ in self.under_fire]
        if {"hit", "was:hit"} & self.posted.keys():
            return [sheet.id for sheet in exposed if sheet.id in self.posted.get("hit", [])]
        if _all_out(table, self.enemies):
            return []
        return [sheet.id for sheet in exposed if not casualties.is_down(table, sheet)]

    def source(self, fire: str) -> Source:
        """Concentrated fire is the gun that the MC chose, or the worst; with none, a number."""
        if fire != "concentrated":
            return Source("", "", battles.rules_of(self.table).incidental_harm)
        if self.guns:
            key = questions.first(self.posted, "enemy")
            return next((gun for gun in self.guns if gun.key == key), self.guns[0])
        typed = whole_number(questions.first(self.posted, "harm"))
        return Source("", "", USUAL_HARM if typed is None else clamp(typed, 0, MOST_HARM))

    def volley(self) -> Volley:
        """One shot of each kind of fire, which costs the same whether it hits or misses."""
        shots: dict[str, Shot] = {}
        for sheet, fire in self.under_fire:
            shot = shots.setdefault(fire, Shot(self.source(fire), []))
            if sheet.id in self.hit:
                shot.targets.append(harm.aimed_at(self.table, sheet).id)
        return Volley(self.table, list(shots.values()), self.posted)

    def question(self) -> Question:
        if not self.under_fire:
            raise Refusal("gone", "Nobody who was under this fire is left.")
        tried, fields = self.volley().rehearsed(), []
        if any(fire == "concentrated" for _, fire in self.under_fire):
            fields.append(self._source_field())
        people = [Option(sheet.id, f"{sheet.name}: {fire}") for sheet, fire in self.under_fire]
        hint = "Untick anyone whom it misses, or for whom incidental fire is 0 harm."
        fields.append(questions.any_of("hit", "Who is hit?", people, self.hit, hint=hint))
        return Question(
            self.data["title"],
            fields + tried.fields,
            self._at_a_glance(),
            preview=tried.preview,
            live=True,
            button="Deal harm",
        )

    def _source_field(self) -> Field:
        if options := [Option(gun.key, _gun_name(gun)) for gun in self.guns]:
            return questions.select("enemy", "Concentrated fire from", options)
        return questions.number("harm", "Harm of concentrated fire", USUAL_HARM, 0, MOST_HARM)

    def _at_a_glance(self) -> str:
        """Such as "Gabi's suit 1 · Rook 3", for the card that waits."""
        table = self.table
        blows = [
            harm.weigh(table, harm.aimed_at(table, sheet), [Hit(self.source(fire))])
            for sheet, fire in self.under_fire
            if sheet.id in self.hit
        ]
        if not blows and _all_out(table, self.enemies):
            return f"{SILENCE}."
        return " · ".join(f"{harm.described(table, blow.target)} {blow.taken}" for blow in blows)

    def answer(self, answers: Answers) -> None:
        chosen = questions.first(self.posted, "enemy")
        if chosen and chosen not in (gun.key for gun in self.guns):
            raise Refusal(
                "out-of-action",
                "That enemy can no longer fire. Open this again, and choose another.",
            )
        self.table.headline(Event.HARMED, self.data["title"])
        volley = self.volley()
        for shot in volley.shots:
            weapons.name_in_the_log(self.table, shot.source)
        if not self.hit:
            self.table.say(Event.HARMED, "Nobody is hit.")
        volley.land()


def _gun_name(gun: Source) -> str:
    whose = f"{gun.dealer.name}: " if gun.weapon and gun.dealer else ""
    return f"{whose}{gun.name} ({gun.summary})"


@apply.register
def _draw_fire(effect: effects.DrawFire, situation: Situation, subject: Holder) -> None:
    table = situation.table
    if table.rules.harm and table.rules.battle and not casualties.is_out(table, subject):
        title = f"{subject.name} takes {effect.fire} fire now"
        table.say(Event.TOLD, f"{title}.", subject)
        _leave_fire(table, title, [[subject.id, effect.fire]], situation)
