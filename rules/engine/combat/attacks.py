"""The MC's "Deal harm" form, and the attacks by players that fill it in."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rules.engine.combat import battles, casualties, harm, line_up, weapons
from rules.engine.combat.blow_through import MOST_HARM, Shot, Volley
from rules.engine.combat.weapons import Source
from rules.engine.core import derived, questions, typed_gear
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Payload, Waiting
from rules.engine.core.questions import Answers, Field, Option, Posted, Question
from rules.engine.figures import forms
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import Key, Number, Text, Texts
from rules.typed import clamp, listed, whole_number

MORE = "More"


def targets(table: Table) -> list[Option]:
    """A suited pilot's name stands for the suit, with "directly" to get past it."""
    threats = sorted(table.all(Threat), key=lambda threat: threat.order)
    groups: dict[str, Sequence[Holder]] = {
        "Characters": table.living(),
        "Cast": [each for each in threats if forms.of(table.rules, each).always_fights],
        "Threats": [each for each in threats if forms.of(table.rules, each).may_fight],
    }
    return [
        Option(target.id, name, _wrecked(table, target), group=group)
        for group, people in groups.items()
        for person in people
        for target, name in _exposed(table, person)
        if casualties.can_be_harmed(table, target)
    ]


def _exposed(table: Table, person: Holder) -> Iterator[tuple[Holder, str]]:
    """A person and all that is theirs, each with its name in the form."""
    profile = Profile(table, person)
    if profile.suit and profile.aboard:
        yield profile.suit, f"{person.name} (suit)"
        yield person, f"{person.name} directly"
    else:
        yield person, person.name
    for gear in profile.kits:
        yield gear, harm.described(table, gear)
    if profile.suit and not profile.aboard:
        yield profile.suit, harm.described(table, profile.suit)


def _wrecked(table: Table, target: Holder) -> str:
    return casualties.state(table, target) if casualties.is_out(table, target) else ""


class DealingHarm:
    def __init__(self, table: Table, posted: Posted, paid_for: Source | None = None) -> None:
        self.table = table
        self.rules = harm.rules_of(table)
        self.posted = posted
        self.paid_for = paid_for
        self.sources = [paid_for] if paid_for else weapons.every_source(table)
        self.targets = targets(table)
        key = questions.first(posted, "source")
        self.chosen = paid_for or next((s for s in self.sources if s.key == key), Source("", "", 0))
        # An attack with that weapon which waits for its targets. This form then answers it.
        made = [] if paid_for else Attack.open_for(table)
        self.waiting = next((p for p in made if p.data["source"] == self.chosen.key), None)

    def source(self) -> Source:
        """The chosen source, with whatever harm and tags the MC typed over it."""
        table, chosen = self.table, self.chosen
        typed = whole_number(questions.first(self.posted, "harm"))
        amount = chosen.harm if typed is None else clamp(typed, 0, MOST_HARM)
        extra = typed_gear.read_tags(table.rules, questions.first(self.posted, "tags"))
        named = questions.first(self.posted, "dealer")
        dealer = chosen.dealer or next((s for s in table.living() if s.id == named), None)
        tags = list(dict.fromkeys(chosen.tags + extra))
        return replace(chosen, harm=amount, tags=tags, dealer=dealer)

    def volley(self) -> Volley:
        ticked = questions.picks(self.posted, "targets")
        aimed = [option.key for option in self.targets if option.key in ticked]
        shot = Shot(self.source(), aimed, paid=bool(self.paid_for or self.waiting))
        harm_move = not questions.first(self.posted, "skip")
        return Volley(self.table, [shot], self.posted, harm_move)

    def question(self) -> Question:
        source, tried = self.source(), self.volley().rehearsed()
        options = [Option(s.key, f"{s.name} ({s.summary})", group=s.group) for s in self.sources]
        if not self.paid_for:
            options.insert(0, Option("", "A number"))
        usual_harm = f"Leave it empty to deal {self.chosen.harm}." if source.key else ""
        near, further = line_up.split(self.table, self.targets, self.posted.get("targets", []))
        fields = [
            questions.select("source", "Source", options),
            questions.number("harm", "Harm", None, 0, MOST_HARM, hint=usual_harm),
            questions.text("tags", "Extra tags", most=200, hint="Such as ap"),
            questions.pick("targets", "Targets", near, most=999, further=further),
            *tried.fields,
            *questions.folded_under(MORE, self._rare_fields()),
        ]
        given = [f"{word}: {tag.text}" for word in source.tags if (tag := self.rules.tag(word))]
        text = "This settles the attack that waits with that weapon." if self.waiting else ""
        return Question("Deal harm", fields, text, given, preview=tried.preview, live=True)

    def _rare_fields(self) -> list[Field]:
        skip = questions.tick("skip", "Skip the harm move")
        if self.chosen.dealer:
            return [skip]
        rules = self.table.rules
        label = f"Dealt by, for {rules.hx_name}" if rules.hx else "Dealt by"
        people = [Option("", "Nobody at the table"), *questions.named(self.table.living())]
        return [questions.select("dealer", label, people), skip]

    def deal(self, answers: Answers) -> None:
        table, volley = self.table, self.volley()
        shot = volley.shots[0]
        if not shot.source.key and not answers.text("harm"):
            raise Refusal("needs-answer", "Choose a source, or type how much harm.")
        if not shot.targets:
            raise Refusal("nobody-to-pick", "There is nobody and nothing to harm yet.")
        if self.waiting:
            table.remove(self.waiting)
            table.follow(self.waiting)
        weapons.name_in_the_log(table, shot.source)
        volley.land()
        _entitle(table, [table.get(Holder, key) for key in shot.targets], volley)


def _entitle(table: Table, aimed: list[Holder], volley: Volley) -> None:
    """The title names only what everyone can see."""
    seen = [target for target in aimed if not table.audience(target)]
    if not seen:
        seen = [blow.target for blow in volley.blows if not table.audience(blow.target)]
    names = dict.fromkeys(harm.described(table, target) for target in seen or aimed)
    table.headline(Event.HARMED, f"Harm to {listed(list(names))}", *(seen or aimed))


def fire(table: Table, sheet: Character, key: str) -> None:
    """A player attacks: pay for the shot, and leave the MC to say what it hits."""
    harm.rules_of(table)
    table.check_in_play(sheet)
    source = next((s for s in weapons.carried(Profile(table, sheet)) if s.key == key), None)
    if source is None:
        raise Refusal("gone", f"{sheet.name} no longer has that weapon.")
    if casualties.is_down(table, sheet):
        table.forbid(
            "down", f"{sheet.name} is {casualties.down_at(table)}, and cannot attack until revived."
        )
    table.headline(Event.ATTACKED, f"{sheet.name} attacks: {source.name} ({source.summary})", sheet)
    weapons.pay(table, source)
    if source.out:
        table.forbid("out-of-action", f"{source.name} is out of action: {source.out}.")
    battles.note_action(table, sheet)
    Attack.leave(
        table,
        sheet,
        {
            "source": key,
            "name": source.name,
            "harm": source.harm,
            "tags": source.tags,
            "size": source.size,
        },
        for_mc=True,
    )


class Fired(Payload):
    source: Key
    name: Text
    harm: Number
    tags: Texts
    size: Number


class Attack(Waiting[Fired]):
    key = "attack"
    dismissal = "No hit"
    grave = True
    # The shot has been fired, and still lands if the answering one kills whoever fired it.
    outlives_owner = True

    @property
    def form(self) -> DealingHarm:
        data = self.data
        tags = derived.tag_names(self.rules, data["tags"])
        source = Source(data["source"], data["name"], data["harm"], tags, data["size"], self.sheet)
        return DealingHarm(self.table, self.posted, source)

    def question(self) -> Question:
        brief = self.in_brief()
        return replace(self.form.question(), title=brief.title, button=brief.button)

    def in_brief(self) -> Question:
        # If the rules have lost their harm, this no longer applies.
        harm.rules_of(self.table)
        amount = questions.number("harm", "Harm", None, 0, MOST_HARM)
        title = f"{self.sheet.name} attacks: {self.data['name']}"
        return Question(title, [amount], button="Deal harm")

    def answer(self, answers: Answers) -> None:
        self.form.deal(answers)
