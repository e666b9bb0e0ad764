"""The MC deals damage: a monster's attack, several at once, a hazard or any dice."""

from functools import cached_property

from rules.engine.core import questions, tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Field, Option, Posted, Question
from rules.engine.damage import blows, hit_points
from rules.engine.damage.blows import Blow
from rules.engine.damage.sums import Thrown
from rules.engine.figures import stat_lines
from rules.engine.figures.stat_lines import Dice, Edge, StatLine
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema import effects
from rules.typed import capital, listed, one_line, whole_number

MORE = "More"


class Hurting:
    """The dialog as it is filled in so far. `usual` has the picks that it opens with."""

    def __init__(self, table: Table, posted: Posted, usual: Posted | None = None) -> None:
        self.table, self.rules = table, hit_points.rules_of(table)
        self.posted, self.usual = posted, usual or {}

    def _picks(self, name: str) -> list[str]:
        was_asked = any(f"{prefix}{name}" in self.posted for prefix in ("", "was:", "further:"))
        return questions.picks(self.posted if was_asked else self.usual, name)

    @cached_property
    def _others(self) -> tuple[list[Threat], list[Threat]]:
        """One that a move has just killed may still strike as it falls."""
        here, rest = blows.others(self.table, hidden_too=True)
        foes = (self.table.find(Threat, key) for key in self.usual.get("attackers", []))
        return [*here, *(foe for foe in foes if foe and foe.dead)], rest

    def _line(self, threat: Threat) -> StatLine:
        return stat_lines.of(self.table.rules, threat)

    @cached_property
    def attackers(self) -> list[Threat]:
        here, rest = self._others
        picked = self._picks("attackers")
        return [each for each in (*here, *rest) if each.id in picked and self._line(each).dice]

    @cached_property
    def targets(self) -> list[Holder]:
        here, rest = self._others
        everyone: list[Holder] = [*self.table.living(), *here, *rest]
        return [each for each in everyone if each.id in self._picks("targets")]

    @cached_property
    def _strongest(self) -> StatLine:
        lines = map(self._line, self.attackers)
        return max(
            lines, key=lambda line: line.dice.strength if line.dice else (0, 0), default=StatLine()
        )

    def _attack(self) -> tuple[Dice | int | None, Edge, int]:
        """Of several attackers the strongest rolls, and each of the others adds 1."""
        typed, strongest = questions.first(self.posted, "dice"), self._strongest
        hazard = self.rules.hazards.get(questions.first(self.posted, "hazard"))
        dice: Dice | int | None = Dice(1, hazard.die) if hazard else strongest.dice
        if typed.strip():
            number = whole_number(typed.partition(",")[0])
            dice = stat_lines.dice_in(typed) if number is None else min(max(0, number), blows.MOST)
        ignoring = Edge(ignores_armor=bool(questions.first(self.posted, "ignores")))
        return dice, strongest.edge + Edge.of(typed) + ignoring, max(0, len(self.attackers) - 1)

    @property
    def roll(self) -> str:
        dice, _, others = self._attack()
        less = f" − {self._strongest.less}" if self._strongest.less else ""
        return "" if dice is None else f"{dice}{less}" + (f" + {others}" if others else "")

    def question(self) -> Question:
        here, rest = self._others
        armed, party = self._armed(here, rest), questions.named(self.table.living())
        hazards = [Option(key, f"{h.name} (d{h.die})") for key, h in self.rules.hazards.items()]
        cover = [Option(key, f"{capital(key)} (+{n} armor)") for key, n in self.rules.cover.items()]
        hint = "Such as d8+1, b[2d6] or 4. Add “, 2 piercing” if it has any."
        rolled = "What the dice and their bonus came to"
        further = questions.named([*here, *rest])
        usual = self.usual.get("targets", [])
        fields = [
            questions.any_of("targets", "Who is hurt", party, usual, further=further),
            *([armed] if armed.options or armed.further else []),
            *_one_of("hazard", "Or a hazard", hazards),
            questions.text("dice", "Or other damage", most=60, hint=hint),
            *questions.folded_under(
                MORE,
                [
                    questions.tick("ignores", "It ignores armor"),
                    *_one_of("cover", "Cover", cover),
                    questions.number("rolled", "Physical dice", None, 0, blows.MOST, hint=rolled),
                ],
            ),
        ]
        return Question("Deal damage", fields, preview=self._preview(), live=True)

    def _armed(self, here: list[Threat], rest: list[Threat]) -> Field:
        near, far = (
            [Option(t.id, t.name, line.attack) for t in them if (line := self._line(t)).dice]
            for them in (here, rest)
        )
        hint = "Of several, the strongest rolls, with +1 for each of the others." * (len(near) > 1)
        usual = self.usual.get("attackers", [])
        return questions.any_of("attackers", "Who attacks", near, usual, further=far, hint=hint)

    @property
    def _cover(self) -> int:
        return self.rules.cover.get(questions.first(self.posted, "cover"), 0)

    def _preview(self) -> list[str]:
        edge, lines = self._attack()[1], []
        for target in self.targets if self.roll else ():
            armor = edge.against(blows.armor_of(self.table, target) + self._cover)
            less = ", ignoring armor" if edge.ignores_armor else f", less {armor} armor"
            lines.append(f"{target.name} takes {self.roll}{less}.")
        return lines

    def deal(self) -> None:
        table, edge = self.table, self._attack()[1]
        if not self.targets:
            raise Refusal("needs-answer", "Choose who is hurt.")
        thrown = self.thrown()
        seen = [each for each in self.targets if not table.audience(each)] or self.targets
        whom = listed([each.name for each in seen])
        by = listed(list(dict.fromkeys(map(table.public_name, self.attackers))))
        text = f"{thrown.total} damage to {whom}" + (f", from {by}" if by else "")
        known = [each.id for each in self.attackers if each.is_known]
        table.headline(Event.HARMED, text, *seen, *known)
        if working := thrown.explained(edge):
            table.say(Event.HARMED, working, *seen)
        for target in self.targets:
            blows.land(table, target, Blow(thrown.total, edge, self._cover))

    def thrown(self) -> Thrown:
        dice, _, others = self._attack()
        rolled = whole_number(questions.first(self.posted, "rolled"))
        if rolled is not None:
            total, working = rolled, f"{rolled} on physical dice"
        elif isinstance(dice, Dice):
            total, working = _throw(self.table, dice)
        elif dice is None and (typed := one_line(questions.first(self.posted, "dice"))):
            raise Refusal("bad-dice", f"“{typed}” is no number or dice. Try 4, d8+1 or b[2d6].")
        elif dice is None:
            raise Refusal(
                "needs-answer", "Choose an attacker or a hazard, or type damage such as d8+1."
            )
        else:
            total, working = dice, str(dice)
        if rolled is None and (less := self._strongest.less):
            lost = _throw(self.table, less).total
            total, working = max(0, total - lost), f"{working}, less {lost} on {less}"
        more = f" + {others} for the other {'attackers' if others > 1 else 'attacker'}"
        return Thrown(total + others, working + more * bool(others))


def _one_of(name: str, label: str, options: list[Option]) -> list[Field]:
    return [questions.select(name, label, [Option("", "None"), *options])] if options else []


def _throw(table: Table, dice: Dice) -> Thrown:
    """A monster's damage is never below 1."""
    assert table.die
    faces = [table.die(dice.sides) for _ in range(dice.count)]
    kept = {"b": max(faces), "w": min(faces)}.get(dice.keeps, sum(faces))
    return Thrown(max(1, kept + dice.bonus), f"{dice}: rolled {listed(list(map(str, faces)))}")


def own_question(table: Table, sheet: Character) -> Question:
    """For a player who is told a number, or dice to roll."""
    hit_points.rules_of(table)
    ways = [
        Option("hurt", "Take damage", f"Less {blows.armor_of(table, sheet)} armor"),
        Option("pierced", "Take damage that ignores armor"),
        Option("healed", "Heal"),
    ]
    fields = [
        questions.text(
            "dice", "How much", needed=True, most=60, hint="A number, or dice such as d8+1"
        ),
        questions.pick("way", "", ways, ["hurt"]),
    ]
    return Question(f"{sheet.name}: damage or healing", fields)


def by_own_hand(table: Table, sheet: Character, answers: Answers) -> None:
    table.check_in_play(sheet)
    ignores = ["yes"] if answers.text("way") == "pierced" else []
    form = Hurting(
        table, {"targets": [sheet.id], "dice": answers.picks("dice"), "ignores": ignores}
    )
    if answers.text("way") != "healed":
        form.deal()
        return
    thrown = form.thrown()
    table.headline(Event.TOLD, f"{sheet.name} heals {thrown.total}{thrown.in_brackets}", sheet)
    tracks.mark(table, sheet, form.rules.track, thrown.total)


class Attacked(Waiting[Payload]):
    """A move has left a character open to its target."""

    key = "hurt"
    dismissal = "No damage"
    grave = True

    def _form(self) -> Hurting:
        scene = self.prompt.scene
        attacker = [scene["target"]] if scene and scene["target"] else []
        return Hurting(
            self.table, self.posted, {"targets": [self.prompt.owner], "attackers": attacker}
        )

    def question(self) -> Question:
        form, foe = self._form(), self.situation().target
        asked = form.question()
        asked.title = f"{foe.name if foe else 'The enemy'} attacks {self.sheet.name}"
        if isinstance(foe, Threat) and foe.dead:
            asked.text = "It is dead, but may have struck as it fell."
        if form.attackers and not self.posted:
            asked.button = f"Roll {form.roll}"
            asked.fields = questions.folded_under("Change it", asked.fields)
        return asked

    def answer(self, answers: Answers) -> None:
        self._form().deal()
        # Dice always stay: if help moves the roll now, this damage does not come off with it.
        self.prompt.roll = ""


@apply.register
def _suffer(effect: effects.Suffer, situation: Situation, subject: Holder) -> None:
    table = situation.table
    if effect.suffer != "attack":
        blows.suffer(situation, subject, effect.suffer, Edge.of(", ".join(effect.tags)))
    elif isinstance(subject, Character) and not table.is_out(subject):
        foe = situation.target if subject is situation.actor else situation.actor
        opening = Situation(table, subject, foe, situation.move, situation.roll)
        Attacked.leave(table, subject, {}, for_mc=True, situation=opening)
