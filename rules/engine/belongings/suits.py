"""Giving, building and refitting a suit."""

from rules.engine.belongings.kit_form import BY_HAND
from rules.engine.core import derived, questions, tracks
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Allowance, Waiting
from rules.engine.core.questions import Answers, Field, Option, Posted, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Holder, Walkingsuit
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.schema.parts import Mode, SuitRules
from rules.typed import listed, with_article

ANY = "any"


def rules_of(table: Table) -> SuitRules:
    if table.rules.suit is None:
        raise Refusal("not-in-this-game", "This game has no suits.")
    return table.rules.suit


def give(table: Table, holder: Holder) -> Walkingsuit:
    """A suit with its pilot inside, and no systems yet."""
    rules = rules_of(table)
    if suit := Profile(table, holder).suit:
        return suit
    suit = table.add(Walkingsuit(owner=holder.id, flags={rules.aboard: True}))
    gained = with_article(rules.name.lower())
    table.say(Event.GAINED, f"{table.name(holder)} gains {gained}.", holder, suit)
    return suit


def fit_standard(table: Table, suit: Walkingsuit) -> None:
    """The first configuration with the first system for each slot, for an NPC to start from."""
    rules = rules_of(table)
    suit.configuration, configuration = next(iter(rules.configurations.items()))
    suit.systems = list(configuration.fixed)
    for slot in configuration.slots:
        suit.systems += [o.key for o in _systems(rules, slot) if o.key not in suit.systems][:1]


def mode(profile: Profile) -> Mode:
    rules = rules_of(profile.table)
    return next((mode for mode in rules.modes if profile.meets(mode.when)), Mode(name=rules.name))


def _systems(rules: SuitRules, category: str = ANY) -> list[Option]:
    return [
        Option(key, system.name, system.text, group=rules.categories[system.category].name)
        for key, system in rules.systems.items()
        if category in (ANY, system.category)
    ]


def configuration_field(table: Table, suit: Walkingsuit) -> Field:
    options = [Option(key, c.name, c.text) for key, c in rules_of(table).configurations.items()]
    return questions.pick("configuration", "Configuration", options, [suit.configuration])


def slot_fields(table: Table, suit: Walkingsuit, configuration_key: str) -> list[Field]:
    rules = rules_of(table)
    configuration = rules.configurations.get(configuration_key)
    if configuration is None:
        return []
    fixed = configuration.fixed
    fitted = suit.systems[len(fixed) :] if configuration_key == suit.configuration else []
    fields = []
    for n, slot in enumerate(configuration.slots):
        category = rules.categories.get(slot)
        label = f"{category.name} system" if category else "One more system"
        options = [option for option in _systems(rules, slot) if option.key not in fixed]
        hint = category.text if category else "Any that you have not picked above."
        now = fitted[n : n + 1]
        fields.append(questions.pick(f"slot{n}", label, options, now, hint=hint, pool="systems"))
    return fields


def build(table: Table, suit: Walkingsuit, configuration_key: str, posted: Posted) -> None:
    rules = rules_of(table)
    if configuration_key not in rules.configurations:
        raise Refusal(
            "dropped-from-rules", "The rules no longer have that configuration. Choose another."
        )
    fields = slot_fields(table, suit, configuration_key)
    answers = Question("", fields).read(table, posted)
    systems = [
        *rules.configurations[configuration_key].fixed,
        *(answers.text(f.name) for f in fields),
    ]
    if twice := next((key for key in systems if systems.count(key) > 1), None):
        raise Refusal(
            "picked-twice",
            f"{rules.systems[twice].name} is picked twice. A suit fits each system once.",
        )
    suit.configuration, suit.systems = configuration_key, systems
    _say_fitted(table, suit)


def _say_fitted(table: Table, suit: Walkingsuit) -> None:
    names = listed([system.name for system in derived.fitted_systems(table.rules, suit)])
    table.say(Event.EDITED, f"{table.name(suit)}'s suit: {names or 'no systems'}", suit)


def building(table: Table, suit: Walkingsuit, posted: Posted) -> Question:
    """Configuration and systems on one form, for a suit gained in play."""
    chosen = questions.first(posted, "configuration")
    fields = [configuration_field(table, suit), *slot_fields(table, suit, chosen)]
    rules = rules_of(table)
    return Question(f"Build the {rules.name.lower()}", fields, rules.text, live=True)


def refitting(table: Table, suit: Walkingsuit) -> Question:
    rules = rules_of(table)
    fields = [questions.any_of("systems", "Systems", _systems(rules), suit.systems)]
    fields += [
        questions.number(key, f"Add to {key}", suit.tweaks.get(key, 0), -9, 9, section=BY_HAND)
        for key in rules.numbers
    ]
    text = "By the rules a system is swapped only through resupply. This sets anything by hand."
    return Question(f"Refit {table.name(suit)}'s suit", fields, text)


def refit(table: Table, suit: Walkingsuit, answers: Answers) -> None:
    rules = rules_of(table)
    picked = answers.picks("systems")
    kept = [key for key in suit.systems if key in picked or key not in rules.systems]
    suit.systems = kept + [key for key in picked if key not in kept]
    for key in rules.numbers:
        tracks.put(suit.tweaks, key, answers.number(key))
    _say_fitted(table, suit)


class SwappingSystem(Waiting[Allowance]):
    key = "system"
    lasting = True

    @property
    def suit(self) -> Walkingsuit:
        if suit := self.profile.suit:
            return suit
        raise Refusal("no-suit", "There is no suit to change.")

    def question(self) -> Question:
        systems, fitted = _systems(rules_of(self.table)), self.suit.systems
        fields = [
            questions.pick("out", "Take out", [o for o in systems if o.key in fitted]),
            questions.pick("in", "Put in", [o for o in systems if o.key not in fitted]),
        ]
        return Question("Swap a system", fields)

    def answer(self, answers: Answers) -> None:
        out, suit = answers.text("out"), self.suit
        suit.systems = [key for key in suit.systems if key != out] + answers.picks("in")
        self.table.headline(Event.EDITED, f"{self.sheet.name} swaps a system", self.sheet)
        _say_fitted(self.table, suit)
