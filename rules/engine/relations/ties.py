"""Ties written by hand: words, a count, or one of the pack's relations, open or secret."""

import re
from collections.abc import Sequence

from rules.engine.core import questions, relations
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.figures import scenes
from rules.engine.moves import inputs
from rules.engine.relations import counts
from rules.engine.relations.counts import BLANK, WORDS_LIMIT
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Threat, Tie
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, MC
from rules.schema.world import RelationRules
from rules.searching import fold
from rules.typed import capital, clamp, signed

# A number that stands alone: the 3 of "owes 3 barter", and nothing in "9mm" or "at 3:00".
_NUMBER = re.compile(r"(?<![^\s(])(0|[1-9][0-9]{0,2})(?=[.,;)]?(?: |$)|-[^\W\d])")


def of(table: Table, holder_id: str) -> list[Tie]:
    """From it, and then toward it."""
    return [*table.of(Tie, holder_id), *table.where(Tie, lambda tie: tie.other == holder_id)]


def keeper(table: Table, tie: Tie) -> Character | None:
    """The character whose player looks after it. One between two NPCs is anyone's."""
    return table.find(Character, tie.owner) or table.find(Character, tie.other)


def is_counted(table: Table, tie: Tie) -> bool:
    rules = table.rules.relations.get(tie.relation)
    if rules and (rules.counts == "ties" or (rules.is_had_or_not and tie.value == 1)):
        return False
    return bool(tie.value or tie.relation or BLANK in tie.text or not tie.text)


def words(table: Table, tie: Tie) -> str:
    """Such as "works for", "owes 3 barter", or "Debt 2 · the ship"."""
    if BLANK in tie.text and not tie.relation:
        return _as_typed(tie)
    rules = table.rules.relations.get(tie.relation)
    name = rules.name if rules else capital(tie.relation.replace("-", " "))
    count = counts.figure(table, tie, tie.value) if is_counted(table, tie) else ""
    return " · ".join(filter(None, [f"{name} {count}".strip(), _as_typed(tie)]))


def _as_typed(tie: Tie) -> str:
    return tie.text.replace(BLANK, str(tie.value))


def sentence(table: Table, tie: Tie) -> str:
    owner, other = table.get(Holder, tie.owner), table.get(Holder, tie.other)
    return f"{owner.name} → {other.name}: {words(table, tie)}"


def in_brief(table: Table, tie: Tie) -> str:
    """Such as "Owes Dremmer 3 barter", or "Debt 2 to the Triad"."""
    other, count = table.get(Holder, tie.other).name, counts.figure(table, tie, tie.value)
    if rules := table.rules.relations.get(tie.relation):
        how_much = f"{rules.name} {count}" if is_counted(table, tie) else rules.name
        return f"{how_much} {rules.toward} {other}"
    verb, _, things = (part.strip() for part in tie.text.partition(BLANK))
    if not verb:
        return f"{other}: {words(table, tie)}"
    return capital(f"{verb} {other} {count} {things}".strip())


def question(table: Table, tie: Tie, *, is_mc: bool) -> Question:
    """`tie` may lack either end yet."""
    money = next((each.name for each in table.rules.tracks.values() if each.givable), "drinks")
    hint = f"Such as “works for”, or “owes 3 {money.lower()}”"
    fields = [] if tie.id else _ends(table, tie)
    fields.append(questions.text("text", "In words", _as_typed(tie), most=WORDS_LIMIT, hint=hint))
    if not tie.id and table.rules.relations:
        kinds = [Option(key, each.name) for key, each in table.rules.relations.items()]
        options = [Option("", "Only words"), *kinds]
        fields.append(questions.select("relation", "Kind", options, tie.relation))
    may_be_rolled = bool(tie.relation if tie.id else table.rules.relations)
    count = tie.value if tie.id and (tie.relation or is_counted(table, tie)) else None
    # A number among the words is the count, so most ties need no other.
    section = "" if may_be_rolled or (tie.value and BLANK not in tie.text) else "A count"
    fields += _who_knows(table, tie, is_mc, may_be_rolled)
    kinds_meant = [tie.relation] if tie.id else list(table.rules.relations)
    if kinds_meant and all(map(table.rules.counts_ties, kinds_meant)):
        section = "A count"
    if not (tie.id and table.rules.counts_ties(tie.relation)):
        most = counts.MOST
        fields.append(questions.number("value", "How many", count, -most, most, section=section))
    return Question(sentence(table, tie) if tie.id else "New tie", fields)


def _ends(table: Table, tie: Tie) -> list[Field]:
    named = filter(None, (table.find(Holder, end) for end in (tie.owner, tie.other)))
    rest = table.where(Threat, lambda each: not each.archived)
    groups: dict[str, Sequence[Holder]] = {
        "Characters": table.party(),
        "In the scene": scenes.others(table),
        "Others": sorted([*rest, *named], key=lambda each: fold(each.name)),
    }
    anyone: dict[str, Option] = {}
    for group, members in groups.items():
        for each in members:
            anyone.setdefault(each.id, Option(each.id, table.name(each), group=group))
    if len(anyone) < 2:
        raise Refusal("nobody-to-pick", "A tie needs two. Add someone first.")
    owner = tie.owner if tie.owner in anyone else next(key for key in anyone if key != tie.other)
    other = tie.other if tie.other in anyone else next(key for key in anyone if key != owner)
    return [
        questions.select("owner", "From", anyone.values(), owner),
        questions.select("other", "To", anyone.values(), other),
    ]


def _who_knows(table: Table, tie: Tie, is_mc: bool, may_be_rolled: bool) -> list[Field]:
    """No player can make a secret of what everyone knows about two NPCs."""
    now = {EVERYONE: "open", MC: "mc"}.get(tie.readers, "player")
    has_player = not tie.id or now == "player" or keeper(table, tie)
    if not (has_player or is_mc):
        return []
    whose = "its player and you" if is_mc else f"you and the {table.rules.words.mc}"
    options = [
        Option("open", "Everyone"),
        *([Option("player", f"Only {whose}")] if has_player else []),
        *([Option("mc", "Only you")] if is_mc else []),
    ]
    warning = "A roll that adds it shows its kind and count to everyone, but never its words."
    warning += " One that only you know of is added to no roll." if is_mc else ""
    hint = warning if may_be_rolled else ""
    return [questions.select("readers", "Who knows of it", options, now, hint=hint)]


def drafted(answers: Answers) -> Tie:
    owner, other = answers.text("owner"), answers.text("other")
    if owner == other:
        raise Refusal("same-person", "A tie joins two. Choose someone else for “To”.")
    return Tie(owner=owner, other=other, relation=answers.text("relation"))


def write(table: Table, tie: Tie, answers: Answers, seat: str, *, is_mc: bool) -> None:
    """`seat` is the writer's."""
    tie.readers = _readers(table, tie, answers.text("readers"), seat, is_mc)
    if table.rules.counts_ties(tie.relation):
        tie.text = answers.text("text")
        _check_one_more(table, tie, answers.number("value"))
    elif rules := table.rules.relations.get(tie.relation):
        tie.text = answers.text("text")
        tie.value = answers.number("value") if answers.text("value") or tie.id else 1
        _check(table, tie, rules)
    else:
        tie.text, tie.value = _read(tie, answers.text("text"), answers.number("value"))
    if not (tie.text or tie.value or (tie.id and tie.relation)):
        raise Refusal("needs-answer", "Say in a few words what the tie is, or give it a count.")
    if not tie.id:
        table.add(tie)
    table.headline(Event.RELATION, sentence(table, tie), tie.owner, tie.other, tie)


def _read(tie: Tie, typed: str, count: int) -> tuple[str, int]:
    """A number among the words is the count, unless another was given beside it."""
    if typed == _as_typed(tie):
        text = tie.text
    elif (found := _NUMBER.search(typed)) and (
        count in (tie.value, int(found[0])) or (BLANK in tie.text and int(found[0]) == tie.value)
    ):
        text = _NUMBER.sub(BLANK, typed, count=1)
        count = int(found[0]) if count == tie.value else count
    else:
        # Taking the number out of the words takes the count with it.
        text, count = typed, 0 if BLANK in tie.text and count == tie.value else count
    if BLANK in text and count < 0:
        raise Refusal("bad-number", "A number among a tie's words cannot go below 0.")
    return text, count


def _check_one_more(table: Table, tie: Tie, count: int) -> None:
    rules = table.rules.relations[tie.relation]
    if count not in (0, 1):
        raise Refusal("bad-number", f"Each tie counts as 1 {rules.name}. Add them one at a time.")
    held = relations.counted_ties(table, tie.relation, tie.owner, tie.other)
    if not tie.id and tie.readers != MC and len(held) >= rules.max:
        table.forbid("at-limit", f"{rules.name} stops at {rules.max} {rules.toward} one person.")


def _check(table: Table, tie: Tie, rules: RelationRules) -> None:
    short_of_reset = rules.resets_at - 1 if rules.resets_at else max(rules.max, -rules.min)
    least, most = max(rules.min, -short_of_reset), min(rules.max, short_of_reset)
    if tie.value != clamp(tie.value, least, most):
        raise Refusal("bad-number", f"{rules.name} runs from {signed(least)} to {most}.")
    if any(each.slot == tie.slot and each.id != tie.id for each in table.of(Tie, tie.owner)):
        raise Refusal("tie-exists", "There is such a tie already, so change that one.")


def _readers(table: Table, tie: Tie, chosen: str, seat: str, is_mc: bool) -> str:
    """Any seat's key stands for the keeper's player, whoever that is: see `Table.audience`."""
    if chosen != "player":
        return {"open": EVERYONE, "mc": MC}.get(chosen, tie.readers)
    if tie.readers not in (EVERYONE, MC):
        return tie.readers
    return MC if is_mc and keeper(table, tie) is None else seat


def remove(table: Table, tie: Tie) -> None:
    table.headline(Event.RELATION, f"No longer: {sentence(table, tie)}", tie.owner, tie.other, tie)
    table.remove(tie)


class OneOfTheirs(inputs.Kind):
    name = "tie"
    sets_target = True

    def options(self) -> list[Option]:
        """Moves are made in the open, so they offer no secret."""
        table = self.table
        return [
            Option(tie.id, table.get(Holder, tie.other).name, words(table, tie))
            for tie in table.of(Tie, self.situation.actor.id)
            if tie.relation == self.asked.relation and not table.audience(tie)
            if tie.value or not is_counted(table, tie)
        ]

    def take(self, picks: list[str]) -> None:
        tie = self.table.get(Tie, picks[0])
        self.situation.target = other = self.table.get(Holder, tie.other)
        self.keep(tie.value if is_counted(self.table, tie) else 1, _as_typed(tie) or other.name)
