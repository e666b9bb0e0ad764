"""Ties written by hand: words, a count, or one of the pack's relations, open or secret."""

from rules.engine.core import questions, relations
from rules.engine.core.questions import Answers, Option, Question
from rules.engine.relations import counts
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Threat, Tie
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC
from rules.typed import capital, clamp

_WORDS_LIMIT = 200


def of(table: Table, holder_id: str) -> list[Tie]:
    """From it, and then toward it."""
    return [*table.of(Tie, holder_id), *table.where(Tie, lambda tie: tie.other == holder_id)]


def keeper(table: Table, tie: Tie) -> Character | None:
    """The character whose player looks after it. One between two NPCs is anyone's."""
    return table.find(Character, tie.owner) or table.find(Character, tie.other)


def words(table: Table, tie: Tie) -> str:
    """Such as "works for", or "Debt 2 · the ship"."""
    rules = table.rules.relations.get(tie.relation)
    name = rules.name if rules else capital(tie.relation.replace("-", " "))
    count = counts.figure(table, tie, tie.value) if tie.value or name else ""
    return " · ".join(filter(None, [f"{name} {count}".strip(), tie.text]))


def sentence(table: Table, tie: Tie) -> str:
    owner, other = table.get(Holder, tie.owner), table.get(Holder, tie.other)
    return f"{owner.name} → {other.name}: {words(table, tie)}"


def question(table: Table, tie: Tie, *, is_mc: bool) -> Question:
    """`tie` may lack either end yet."""
    fields = []
    if not tie.id:
        anyone = _anyone(table)
        if len(anyone) < 2:
            raise Refusal("nobody-to-pick", "A tie needs two. Add someone first.")
        others = [option for option in anyone if option.key != tie.owner]
        fields += [
            questions.select("owner", "From", anyone, tie.owner),
            questions.select("other", "To", anyone, tie.other or others[0].key),
        ]
        if kinds := [Option(key, each.name) for key, each in table.rules.relations.items()]:
            options = [Option("", "Only words"), *kinds]
            fields.append(questions.select("relation", "Kind", options, tie.relation))
    hint = "Such as works for, or broke his hand"
    seen_by = [
        Option("open", "Everyone"),
        Option("player", f"Only {'its player' if is_mc else 'you'} and the {table.rules.words.mc}"),
        *([Option("mc", "Only you")] if is_mc else []),
    ]
    now = {EVERYONE: "open", MC: "mc"}.get(tie.readers, "player")
    fields += [
        questions.text("text", "In words", tie.text, most=_WORDS_LIMIT, hint=hint),
        questions.number("value", "How many, if it counts", tie.value or None, -99, 99),
        questions.select("readers", "Who knows of it", seen_by, now),
    ]
    return Question(sentence(table, tie) if tie.id else "New tie", fields)


def _anyone(table: Table) -> list[Option]:
    party = [Option(sheet.id, sheet.name, group="Characters") for sheet in table.party()]
    rest = sorted(table.where(Threat, lambda each: not each.archived), key=lambda each: each.name)
    return party + [Option(each.id, each.name, group="Others") for each in rest]


def drafted(answers: Answers) -> Tie:
    owner, other = answers.text("owner"), answers.text("other")
    if owner == other:
        raise Refusal("same-person", "A tie joins two. Choose someone else for “To”.")
    return Tie(owner=owner, other=other, relation=answers.text("relation"))


def write(table: Table, tie: Tie, answers: Answers, seat: str) -> None:
    """`seat` is the writer's, or empty for the MC."""
    tie.text, tie.value = answers.text("text"), answers.number("value")
    tie.readers = _readers(table, tie, answers.text("readers"), seat)
    if rules := table.rules.relations.get(tie.relation):
        tie.value = tie.value if answers.text("value") or tie.id else 1
        if tie.value != clamp(tie.value, rules.min, rules.max):
            raise Refusal("bad-number", f"{rules.name} runs from {rules.min} to {rules.max}.")
        twin = relations.between(
            table, tie.relation, tie.owner, tie.other, secret=tie.readers == MC
        )
        if isinstance(twin, Tie) and twin.id != tie.id:
            raise Refusal("tie-exists", "There is such a tie already, so change that one.")
    if not (tie.text or tie.value):
        raise Refusal("needs-answer", "Say in a few words what the tie is, or give it a count.")
    if not tie.id:
        table.add(tie)
    table.headline(Event.RELATION, sentence(table, tie), tie.owner, tie.other, tie)


def _readers(table: Table, tie: Tie, chosen: str, seat: str) -> str:
    if chosen != "player":
        return MC if chosen == "mc" else EVERYONE
    kept_by = keeper(table, tie)
    return (
        seat
        or (tie.readers if tie.readers not in (EVERYONE, MC) else "")
        or (kept_by and kept_by.seat)
        or MC
    )


def remove(table: Table, tie: Tie) -> None:
    table.headline(Event.RELATION, f"No longer: {sentence(table, tie)}", tie.owner, tie.other, tie)
    table.remove(tie)
