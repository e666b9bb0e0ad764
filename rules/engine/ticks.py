"""Ending a tick of battle, and the enemy fire that the MC may then deal."""

from rules.engine import battles, harm, questions, tracks, weapons
from rules.engine.pieces import MC, Holder, Sheet, Threat
from rules.engine.prompts import Waiting
from rules.engine.questions import Answers, Field, Option, Question
from rules.engine.refusal import Refusal
from rules.engine.scene import Scene, apply
from rules.engine.table import Table
from rules.engine.volleys import Volley
from rules.engine.weapons import Source
from rules.schema import effects
from rules.schema.parts import SEGMENTS
from rules.typed import clamp, whole_number

# Of concentrated fire, when the MC has added no enemy to the battle.
USUAL_HARM = 2


def next_tick(table: Table, seen: int) -> None:
    battle = battles.present(table)
    now = battles.segments(battle)
    if now != seen:
        time = tracks.TIMES[now]
        raise Refusal(f"The battle has moved to {time} since you looked. Nothing was changed.")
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
    _drop_skipped_fire(table)
    if under_fire and table.rules.harm:
        title = f"Fire from {tracks.TIMES[now]} to {tracks.TIMES[now + 1]}"
        _leave_fire(table, title, under_fire)


def _leave_fire(
    table: Table, title: str, under_fire: list[list[str]], scene: Scene | None = None
) -> None:
    """A list keeps its enemies, as it may outlast the battle. With no scene, it is a tick's."""
    enemies = [enemy.id for enemy in battles.enemies(table)]
    EnemyFire.leave(
        table,
        None,
        scene=scene,
        title=title,
        under_fire=under_fire,
        tick=not scene,
        enemies=enemies,
    )


def _drop_skipped_fire(table: Table) -> None:
    for prompt in EnemyFire.open_for(table):
        if prompt.data["tick"]:
            table.remove(prompt)
            table.say(f"Skipped, with no harm dealt: {prompt.data['title']}", MC)


class EnemyFire(Waiting):
    key = "fire"
    dismissal = "Skip"
    grave = True

    def enemies(self) -> list[Source]:
        kept = [self.table.find(Threat, key) for key in self.data.get("enemies", [])]
        enemies = [enemy for enemy in kept if enemy] or battles.enemies(self.table)
        found = [source for enemy in enemies for source in weapons.of_enemy(self.table, enemy)]
        return sorted(found, key=lambda source: -source.harm - source.size)

    def concentrated(self) -> Source:
        """The enemy that the MC chose, or the worst; with none in the battle, a number."""
        if enemies := self.enemies():
            key = questions.first(self.posted, "enemy")
            return next((source for source in enemies if source.key == key), enemies[0])
        typed = whole_number(questions.first(self.posted, "harm"))
        return Source("", "", USUAL_HARM if typed is None else clamp(typed, 0, 99))

    def blows(self) -> list[tuple[Sheet, str, harm.Blow]]:
        table, found = self.table, []
        full, stray = self.concentrated(), Source("", "", battles.rules_of(table).incidental_harm)
        for sheet_id, fire in self.data["under_fire"]:
            if sheet := table.find(Sheet, sheet_id):
                source = full if fire == "concentrated" else stray
                found.append((sheet, fire, harm.weigh(table, source, harm.aimed_at(table, sheet))))
        return found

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
            fields.append(self._source_field())
        hit = [Option(sheet.id, f"{sheet.name}: {fire}") for sheet, fire, _ in blows]
        hint = "Untick anyone whom it misses, or for whom incidental fire is 0 harm."
        fields += [
            questions.any_of("hit", "Who is hit?", hit, [o.key for o in hit], hint=hint),
            *volley.fields(),
        ]
        text = " · ".join(f"{harm.described(self.table, b.target)} {b.taken}" for _, _, b in blows)
        title, preview = self.data["title"], volley.preview()
        return Question(title, fields, text, preview=preview, live=True, button="Deal harm")

    def _source_field(self) -> Field:
        if options := [Option(s.key, f"{s.name} ({s.summary})") for s in self.enemies()]:
            return questions.select("enemy", "Concentrated fire from", options)
        return questions.number("harm", "Harm of concentrated fire", USUAL_HARM, 0, 99)

    def answer(self, answers: Answers) -> None:
        self.table.headline(self.data["title"])
        self.posted = {**self.posted, "hit": answers.picks("hit")}
        if not self.posted["hit"]:
            self.table.say("Nobody is hit.")
        self.volley().land()


@apply.register
def _draw_fire(effect: effects.DrawFire, scene: Scene, subject: Holder) -> None:
    table = scene.table
    if table.rules.harm and table.rules.battle:
        title = f"{subject.name} takes {effect.fire} fire now"
        table.say(f"{title}.", table.audience(subject))
        _leave_fire(table, title, [[subject.id, effect.fire]], scene)
