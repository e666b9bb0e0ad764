"""Ending a tick of battle, and the enemy fire that the MC may then deal."""

from rules.engine import battles, harm, questions, tracks, weapons
from rules.engine.attacks import Volley
from rules.engine.pieces import Holder, Sheet
from rules.engine.prompts import Waiting
from rules.engine.questions import Answers, Option, Question
from rules.engine.refusal import Refusal
from rules.engine.scene import Scene, apply
from rules.engine.table import Table
from rules.engine.weapons import Source
from rules.schema import effects
from rules.schema.parts import SEGMENTS
from rules.typed import whole_number


def next_tick(table: Table, seen: int) -> None:
    battle = battles.present(table)
    now = battles.segments(battle)
    if now != seen:
        raise Refusal(
            f"The battle has moved to {tracks.TIMES[now]} since you looked. Nothing was changed."
        )
    if now >= SEGMENTS:
        raise Refusal("The battle is at 12:00. End it, or set its clock back.")
    table.headline("Next tick")
    under_fire = []
    for sheet, fighter in battles.fighters(table):
        if (fire := battles.fire_on(table, fighter)) != "none":
            under_fire.append([sheet.id, fire])
        before = dict(fighter.stances)
        fighter.stances = {key: max(0, n - 1) for key, n in before.items() if n != 1}
        fighter.acted = False
        if fighter.stances != before:
            table.say(f"{sheet.name}: {battles.position(table, fighter)}")
    tracks.set_track(table, battle, tracks.COUNTDOWN, now + 1)
    drop_skipped_fire(table)
    if under_fire and table.rules.harm:
        title = f"Fire from {tracks.TIMES[now]} to {tracks.TIMES[now + 1]}"
        EnemyFire.leave(table, None, title=title, under_fire=under_fire, tick=True)


def drop_skipped_fire(table: Table) -> None:
    for prompt in EnemyFire.open_for(table):
        if prompt.data["tick"]:
            table.remove(prompt)


class EnemyFire(Waiting):
    key = "fire"
    dismissal = "Skip"

    def enemies(self) -> list[Source]:
        found = [
            s for enemy in battles.enemies(self.table) for s in weapons.of_enemy(self.table, enemy)
        ]
        return sorted(found, key=lambda source: -source.harm - source.size)

    def blows(self) -> list[tuple[Sheet, str, harm.Blow]]:
        table, key = self.table, questions.first(self.posted, "enemy")
        enemies = self.enemies()
        full = next((s for s in enemies if s.key == key), enemies[0] if enemies else None)
        if full is None:
            typed = whole_number(questions.first(self.posted, "harm"))
            full = Source("", "", 2 if typed is None else max(0, min(typed, 99)))
        stray = Source("", "", battles.rules_of(table).incidental_harm)
        return [
            (
                sheet,
                fire,
                harm.weigh(
                    table, full if fire == "concentrated" else stray, harm.aimed_at(table, sheet)
                ),
            )
            for sheet_id, fire in self.data["under_fire"]
            if (sheet := table.find(Sheet, sheet_id))
        ]

    def volley(self) -> Volley:
        untouched = not self.posted
        hit = [
            blow
            for sheet, _, blow in self.blows()
            if untouched or sheet.id in self.posted.get("hit", [])
        ]
        return Volley(self.table, hit, self.posted)

    def question(self) -> Question:
        blows, volley = self.blows(), self.volley()
        fields = []
        if any(fire == "concentrated" for _, fire, _ in blows):
            options = [Option(s.key, f"{s.name} ({s.summary})") for s in self.enemies()]
            fields.append(
                questions.select("enemy", "Concentrated fire from", options)
                if options
                else questions.number("harm", "Harm of concentrated fire", 2, 0, 99)
            )
        hit = [Option(sheet.id, f"{sheet.name}: {fire}") for sheet, fire, _ in blows]
        hint = "Untick anyone whom it misses, or for whom incidental fire is 0 harm."
        fields += [
            questions.any_of("hit", "Who is hit?", hit, [o.key for o in hit], hint=hint),
            *volley.fields(),
        ]
        text = " · ".join(f"{harm.described(self.table, b.target)} {b.taken}" for _, _, b in blows)
        return Question(
            self.data["title"],
            fields,
            text,
            preview=volley.preview(),
            live=True,
            button="Deal harm",
        )

    def answer(self, answers: Answers) -> None:
        self.table.headline(self.data["title"])
        self.posted = {**self.posted, "hit": answers.picks("hit")}
        if not self.posted["hit"]:
            self.table.say("Nobody is hit.")
        self.volley().land()


@apply.register
def _draw_fire(effect: effects.DrawFire, scene: Scene, subject: Holder) -> None:
    if scene.table.rules.harm and scene.table.rules.battle:
        title = f"{subject.name} takes {effect.fire} fire now"
        scene.table.say(f"{title}.", scene.table.audience(subject))
        under_fire = [[subject.id, effect.fire]]
        EnemyFire.leave(
            scene.table, None, scene=scene, title=title, under_fire=under_fire, tick=False
        )
