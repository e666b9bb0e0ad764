"""A character's damage: it waits for one tap, and lands on whomever the move was aimed at."""

from functools import cached_property
from itertools import combinations

from rules.engine.core import questions
from rules.engine.core.effects import Situation, announce, apply
from rules.engine.core.equipment import Thing
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Notice, Payload, Waiting
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.damage import blows, hit_points, sums
from rules.engine.damage.blows import Blow
from rules.engine.damage.sums import Part, Sum, Thrown
from rules.engine.figures import scenes, stat_lines
from rules.engine.figures.stat_lines import Edge
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Roll, Threat
from rules.engine.state.values import Text, Texts
from rules.schema import effects
from rules.schema.features import DamageBonus
from rules.typed import listed

OWN = "own"
MORE = "Weapon, targets and dice"
# So many offers, in all their combinations, fit on the card as buttons.
_FEW_OFFERS = 2
_UNARMED = "none"
_EXPOSED = DamageBonus(name="exposed", changes="best-of-two")


def weapons(profile: Profile, kinds: list[str]) -> list[Thing]:
    """Those in use, the most hurtful first."""
    wanted = kinds or hit_points.rules_of(profile.table).weapons
    found = [each for each in profile.equipment if each.in_use and any(map(each.has, wanted))]
    return sorted(found, key=lambda each: (-each.number("damage"), -each.number("piercing")))


def usual(profile: Profile) -> str:
    """What a sheet says its damage is: the die, the best weapon and whatever always counts."""
    situation = Situation(profile.table, profile.holder)
    counted = [bonus for bonus in sums.bonuses(situation, "deals") if not bonus.toggle]
    weapon = [Part(each.number("damage")) for each in weapons(profile, [])[:1]]
    return str(Sum(situation, [*sums.own_die(counted), *weapon], counted))


class Owed(Payload):
    amount: Text
    plus: Text
    weapon: Texts
    tags: Texts
    bare: bool


class Dealing(Waiting[Owed]):
    key = "damage"
    dismissal = "No damage"
    grave = True

    @cached_property
    def _situation(self) -> Situation:
        return self.situation()

    @cached_property
    def _bonuses(self) -> dict[str, DamageBonus]:
        found = sums.bonuses(self._situation, "deals")
        kept = [bonus for bonus in found if not self.data["bare"] or bonus.die]
        return {f"{n}:{bonus.name}": bonus for n, bonus in enumerate(kept)}

    @cached_property
    def _weapons(self) -> list[Thing]:
        return weapons(self.profile, self.data["weapon"]) if self.data["amount"] == OWN else []

    def _toggles(self, kind: str | None) -> list[str]:
        return [key for key, bonus in self._bonuses.items() if bonus.toggle == kind]

    def _sum(self, switched_on: list[str], weapon: Thing | None) -> Sum:
        counted = [self._bonuses[key] for key in (*self._toggles(None), *switched_on)]
        is_own = self.data["amount"] == OWN
        base = sums.own_die(counted) if is_own else [Part(self.data["amount"])]
        base += [Part(weapon.number("damage"), weapon.name)] if weapon else []
        return Sum(self._situation, [*base, Part(self.data["plus"])], counted)

    def question(self) -> Question:
        target = self._situation.target
        is_area = "area" in self.data["tags"]
        aimed = target if target and blows.can_be_hurt(self.table, target) else None
        # Where they pick who is hit, the character whom the move named is as likely an ally.
        aimed = None if is_area and isinstance(aimed, Character) else aimed
        roll = str(self._sum(self._toggles("preset"), next(iter(self._weapons), None)))
        whom, offers = self._targets_field(aimed), self._offers_field(roll)
        presets = [Option(key, self._bonuses[key].name) for key in self._toggles("preset")]
        # Three daggers are one option.
        kinds: dict[str, Option] = {}
        for option in map(_weapon_option, self._weapons):
            kinds.setdefault(option.name, option)
        arms = [*kinds.values(), Option(_UNARMED, "No weapon")]
        more = [
            questions.select("weapon", "Weapon", arms if self._weapons else []),
            questions.any_of("presets", "What applies", presets, [each.key for each in presets]),
        ]
        must_pick = whom.options and (aimed is None or is_area)
        shown, more = ([whom], more) if must_pick else ([], [*more, whom])
        hint = "What it all came to, before armor"
        typed = questions.number("rolled", "Physical dice", None, 0, blows.MOST, hint=hint)
        fields = [each for each in (*shown, offers) if each.options]
        fields += questions.folded_under(
            MORE, [*(f for f in more if f.options or f.further), typed]
        )
        title = f"Damage to {aimed.name}" if aimed and not must_pick else "Deal damage"
        return Question(title, fields, live=True, button=f"Roll {self._as_picked(fields)}")

    def _as_picked(self, fields: list[Field]) -> Sum:
        """One tap on the card posts no folded field, and means each as it was preset."""
        picks = {each.name: self._picked(each) for each in fields}
        offers = "|".join(picks.get("offers", []))
        chosen = [key for key in self._toggles("offered") if f"|{key}|" in f"|{offers}|"]
        presets = [key for key in self._toggles("preset") if key in picks.get("presets", [])]
        return self._sum([*presets, *chosen], self._weapon(picks.get("weapon", [])))

    def _weapon(self, picked: list[str]) -> Thing | None:
        return next((each for each in self._weapons if each.id in picked), None)

    def _targets_field(self, aimed: Holder | None) -> Field:
        here, rest = blows.others(self.table, hidden_too=False)
        party = [sheet for sheet in self.table.living() if sheet.id != self.prompt.owner]
        near = {each.id: each for each in filter(None, [aimed, *here])}
        further = questions.named(each for each in (*party, *rest) if each.id not in near)
        chosen = [aimed.id] if aimed else []
        return questions.any_of(
            "targets", "Who is hit", questions.named(near.values()), chosen, further=further
        )

    def _offers_field(self, roll: str) -> Field:
        offered = self._toggles("offered")
        if len(offered) > _FEW_OFFERS:
            options = [Option(key, self._offer([key])) for key in offered]
            return questions.any_of("offers", "What else applies", options)
        sets = [each for n in range(len(offered)) for each in combinations(offered, n + 1)]
        options = [
            Option("|".join(each), "With both" if each[1:] else self._offer(list(each)))
            for each in sets
        ]
        plain = [Option("plain", f"Roll {roll}")] if offered else []
        return questions.pick("offers", "", [*plain, *options], ["plain"])

    def _offer(self, keys: list[str]) -> str:
        bonus = self._bonuses[keys[0]]
        adds = str(Sum(self._situation, [], [bonus]))
        is_a_sum = not (bonus.changes or adds == "0")
        return f"{'' if adds[0] == '−' else '+'}{adds}: {bonus.name}" if is_a_sum else bonus.name

    def _picked(self, field: Field) -> list[str]:
        if field.name in self.posted or f"was:{field.name}" in self.posted:
            return questions.picks(self.posted, field.name)
        return field.value

    def answer(self, answers: Answers) -> None:
        table, situation, fields = self.table, self._situation, self.question().fields
        table.check_in_play(self.sheet)
        roll, weapon = self._as_picked(fields), self._weapon(answers.picks("weapon"))
        is_posted = "targets" in self.posted or "was:targets" in self.posted
        usual = next((each.value for each in fields if each.name == "targets"), [])
        targets = [
            table.get(Holder, key) for key in (answers.picks("targets") if is_posted else usual)
        ]
        if targets and all(map(self._is_exposed, targets)):
            roll.bonuses.append(_EXPOSED)
        typed = answers.text("rolled")
        thrown = Thrown(int(typed), "physical dice") if typed else roll.thrown(table.die)
        words = (
            [*self.data["tags"], *(tag.typed for tag in weapon.tags if weapon)] if weapon else []
        )
        edge = Edge(sum(bonus.piercing for bonus in roll.bonuses))
        edge = sum(map(Edge.of, words or self.data["tags"]), edge)
        self._land(thrown, edge, targets)
        situation.run(effect for bonus in roll.bonuses for effect in bonus.effects)
        if thrown.total:
            announce(table, self.sheet, "deals damage")
        # Dice always stay: if help moves the roll now, this damage does not come off with it.
        self.prompt.roll = ""

    def _is_exposed(self, target: Holder) -> bool:
        return isinstance(target, Threat) and stat_lines.of(self.rules, target).exposed

    def _land(self, thrown: Thrown, edge: Edge, targets: list[Holder]) -> None:
        table, sheet = self.table, self.sheet
        whom = f" to {listed([each.name for each in targets])}" if targets else ""
        told = f"{thrown.total} damage{whom}"
        table.headline(Event.HARMED, f"{sheet.name} deals {told}", sheet, *(t.id for t in targets))
        if working := thrown.explained(edge):
            table.say(Event.HARMED, working, sheet)
        for target in targets:
            if isinstance(target, Threat):
                scenes.appear(table, target)
            blows.land(table, target, Blow(thrown.total, edge))
        fallen = [t.name for t in targets if isinstance(t, Threat) and t.dead and not t.audience()]
        told += f"{thrown.in_brackets}." + (f" Dead: {listed(fallen)}." if fallen else "")
        if table.find(Roll, self._situation.roll):
            sums.note_on_the_roll(self._situation, told)
        else:
            Notice.leave(table, sheet, {"text": told})


def _weapon_option(weapon: Thing) -> Option:
    return Option(weapon.id, f"{weapon.name} ({', '.join(tag.typed for tag in weapon.tags)})")


@apply.register
def _deal(effect: effects.Deal, situation: Situation, subject: Holder) -> None:
    if not isinstance(subject, Character) or situation.table.is_out(subject):
        return
    owed = Owed(
        amount=str(effect.deal),
        plus=str(effect.plus),
        weapon=effect.weapon,
        tags=effect.tags,
        bare=effect.bare,
    )
    if subject is not situation.actor:
        situation = Situation(situation.table, subject, situation.actor, roll=situation.roll)
    Dealing.leave(situation.table, subject, owed, situation=situation)
