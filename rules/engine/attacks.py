"""The MC's "Deal harm" form, and the attacks by players that fill it in."""

from collections.abc import Iterator
from dataclasses import replace

from rules.engine import battles, harm, questions, tracks, typed_gear, weapons
from rules.engine.pieces import EVERYONE, MC, Holder, Sheet, Threat
from rules.engine.profile import Profile
from rules.engine.prompts import Waiting
from rules.engine.questions import Answers, Option, Posted, Question
from rules.engine.refusal import Refusal
from rules.engine.scene import Scene
from rules.engine.table import Table
from rules.engine.volleys import Volley
from rules.engine.weapons import Source
from rules.typed import clamp, listed, whole_number

HARMABLE = ("npc", "gang", "vehicle", "building")
MORE = "More"


def targets(table: Table) -> list[Option]:
    """A suited pilot's name stands for the suit, with "directly" to get past it."""
    cast = table.where(Threat, lambda threat: threat.form in HARMABLE and not threat.archived)
    cast.sort(key=lambda threat: threat.order)
    return [
        Option(target.id, name, group=group)
        for group, people in (("Characters", table.party()), ("Cast", cast))
        for person in people
        for target, name in _exposed(table, person)
    ]


def _exposed(table: Table, person: Holder) -> Iterator[tuple[Holder, str]]:
    """A person and whatever of theirs can be harmed, each with its name in the form."""
    profile = Profile(table, person)
    if profile.suit and profile.aboard:
        yield profile.suit, f"{person.name} (suit)"
        yield person, f"{person.name} directly"
    else:
        yield person, person.name
    for gear in profile.kits:
        if tracks.form_of(table, gear) in HARMABLE:
            yield gear, harm.described(table, gear)
    if profile.suit and not profile.aboard:
        yield profile.suit, harm.described(table, profile.suit)


class DealingHarm:
    def __init__(self, table: Table, posted: Posted, paid_for: Source | None = None) -> None:
        self.table = table
        self.rules = harm.rules_of(table)
        self.posted = posted
        self.paid_for = paid_for
        self.sources = [paid_for] if paid_for else weapons.every_source(table)
        self.targets = targets(table)

    def source(self) -> Source:
        """The chosen source, with whatever harm and tags the MC typed over it."""
        key = questions.first(self.posted, "source")
        chosen = self.paid_for or next((s for s in self.sources if s.key == key), Source("", "", 0))
        typed = whole_number(questions.first(self.posted, "harm"))
        extra = typed_gear.read_tags(self.table.rules, questions.first(self.posted, "tags"))
        tags = chosen.tags + extra
        dealer = chosen.dealer or self.table.find(Sheet, questions.first(self.posted, "dealer"))
        amount = chosen.harm if typed is None else clamp(typed, 0, 99)
        return replace(chosen, harm=amount, tags=list(dict.fromkeys(tags)), dealer=dealer)

    def volley(self) -> Volley:
        chosen = [o.key for o in self.targets if o.key in self.posted.get("targets", [])]
        blows = [
            harm.weigh(self.table, self.source(), self.table.get(Holder, key)) for key in chosen
        ]
        return Volley(self.table, blows, self.posted)

    def question(self) -> Question:
        source, volley = self.source(), self.volley()
        options = [Option(s.key, f"{s.name} ({s.summary})", group=s.group) for s in self.sources]
        if not self.paid_for:
            options.insert(0, Option("", "A number"))
        people = [Option("", "Nobody at the table"), *questions.named(self.table.party())]
        usual_harm = f"Leave it empty to deal {source.harm}." if source.key else ""
        fields = [
            questions.select("source", "Source", options),
            questions.number("harm", "Harm", None, 0, 99, hint=usual_harm),
            questions.text("tags", "Extra tags", most=200, hint="Such as ap"),
            questions.pick("targets", "Targets", self.targets, most=999),
            *volley.fields(),
            questions.select("dealer", "Dealt by, for Hx", people, section=MORE),
            questions.tick("skip", "Skip the harm move", section=MORE),
        ]
        known = self.rules.tags
        given = [f"{tag}: {known[tag].text}" for tag in source.tags if tag in known]
        return Question("Deal harm", fields, given=given, preview=volley.preview(), live=True)

    def deal(self, answers: Answers) -> None:
        table, source, volley = self.table, self.source(), self.volley()
        if not source.key and not answers.text("harm"):
            raise Refusal("Choose a source, or type how much harm.")
        if not volley.blows:
            raise Refusal("There is nobody and nothing to harm yet.")
        _announce(table, source, volley)
        if not self.paid_for:
            _pay(table, source)
        volley.land(harm_move=not answers.ticked("skip"))
        harm.spend_extra(table, source)


def _announce(table: Table, source: Source, volley: Volley) -> None:
    """The title names only what everyone can see, and an enemy's weapon is the MC's to describe."""
    aimed = [blow.target for blow in volley.blows]
    seen = [t for t in aimed if not table.audience(t)]
    seen = seen or [t for t in volley.reached() if not table.audience(t)]
    names = dict.fromkeys(harm.described(table, target) for target in seen or aimed)
    table.headline(f"Harm to {listed(list(names))}", EVERYONE if seen else MC)
    dealer = source.dealer
    if isinstance(dealer, Threat):
        table.say(f"From {dealer.name}", table.audience(dealer))
        weapon = source.name if source.weapon else "Its weapon"
        table.say(f"{weapon}: {source.summary}", MC)
    elif origin := ": ".join(filter(None, [dealer.name if dealer else "", source.name])):
        table.say(f"From {origin} ({source.summary})")


def _pay(table: Table, source: Source) -> None:
    if source.weapon and source.dealer:
        scene = Scene(table, source.dealer)
        # An NPC never rolls, so its suit is charged whenever the MC says so.
        scene.require(source.weapon.needs if isinstance(source.dealer, Sheet) else [])
        scene.run(source.weapon.cost)


def fire(table: Table, sheet: Sheet, key: str) -> None:
    """A player attacks: pay for the shot, and leave the MC to say what it hits."""
    harm.rules_of(table)
    if sheet.step or sheet.retired:
        raise Refusal(f"{table.name(sheet)} is not in play.")
    source = next((s for s in weapons.carried(Profile(table, sheet)) if s.key == key), None)
    if source is None:
        raise Refusal(f"{sheet.name} no longer has that weapon.")
    table.headline(f"{sheet.name} attacks: {source.name} ({source.summary})")
    _pay(table, source)
    battles.note_action(table, sheet)
    Attack.leave(
        table,
        sheet,
        for_mc=True,
        source=key,
        name=source.name,
        harm=source.harm,
        tags=source.tags,
        size=source.size,
    )


class Attack(Waiting):
    key = "attack"
    dismissal = "No hit"
    grave = True

    @property
    def form(self) -> DealingHarm:
        data = self.data
        source = Source(
            data["source"], data["name"], data["harm"], data["tags"], data["size"], self.sheet
        )
        return DealingHarm(self.table, self.posted, source)

    def question(self) -> Question:
        asked = self.form.question()
        asked.title, asked.button = f"{self.sheet.name} attacks: {self.data['name']}", "Deal harm"
        return asked

    def answer(self, answers: Answers) -> None:
        self.form.deal(answers)
