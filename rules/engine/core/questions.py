"""Questions put to a person, and the reading of their answers.

Creation, choices and the MC's dialogs are all questions, drawn by one template.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from rules import typed
from rules.engine.state.pieces import Figure, Holder
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import NAME_LIMIT

LINE_LIMIT = 500
TEXT_LIMIT = 20_000

Posted = Mapping[str, list[str]]


@dataclass
class Option:
    key: str
    name: str
    text: str = ""
    # Why the rules forbid it now. The MC may pick it anyway.
    refusal: str = ""
    group: str = ""
    # What it takes of its field's budget, and the option that it is a further copy of.
    cost: int = 0
    repeats: str = ""
    # It is hidden until the picks in its form bring all of `only_with`, and none drops any.
    only_with: list[str] = field(default_factory=list)
    brings: list[str] = field(default_factory=list)
    drops: list[str] = field(default_factory=list)


@dataclass
class Field:
    name: str
    label: str
    kind: str
    value: list[str] = field(default_factory=list)
    # How many picks, how many letters, or how large a number.
    least: int = 0
    most: int = 1
    options: list[Option] = field(default_factory=list)
    # Options of a pick that are as good as the rest, and wait in a list beneath them.
    further: list[Option] = field(default_factory=list)
    suggestions: list[str] = field(default_factory=list)
    hint: str = ""
    # How many picks the rules expect, where the asker checks that itself.
    wanted: int = 0
    # Fields that share a section are folded away under its name.
    section: str = ""
    # Fields that share this name hide each other's picks, as an option can fill only one.
    pool: str = ""
    # "colours" or "emblems", for a pick whose options are shown and not named. "shares",
    # for a number that is tapped from its options, which several such fields share out.
    # "figures", for buttons that each name several numbers, as "Cool +2 · Hard +1".
    # "steppers", for a pick where an option and its further copies are one row, with − and +.
    drawn_as: str = ""
    # What the picks may cost in all, and in what. The asker checks that itself.
    budget: int = 0
    unit: str = ""
    # As for an option. The asker passes over the picks of a field that is hidden.
    only_with: list[str] = field(default_factory=list)
    brings: list[str] = field(default_factory=list)
    # With nothing picked, typing in one of these fields picks the option beside it.
    implied: dict[str, str] = field(default_factory=dict)

    @property
    def foregone(self) -> list[str]:
        """The only option of a pick that must be made. A form shows it picked."""
        if self.least != 1 or len(self.options) != 1 or self.further or self.pool:
            return []
        return [each.key for each in self.options if not (each.refusal or each.only_with)]


@dataclass
class Question:
    title: str
    fields: list[Field] = field(default_factory=list)
    text: str = ""
    # Facts to read before answering, each as "Name: text".
    given: list[str] = field(default_factory=list)
    # What confirming would do. A live question is asked again whenever an answer changes.
    preview: list[str] = field(default_factory=list)
    live: bool = False
    button: str = "Confirm"
    # Its text is someone's own Markdown.
    is_prose: bool = False
    # Someone whose portrait can be changed from it.
    figure: Figure | None = None

    def read(self, table: Table, posted: Posted) -> "Answers":
        return Answers({asked.name: _read(table, asked, posted) for asked in self.fields})


@dataclass
class Answers:
    given: dict[str, list[str]]

    def picks(self, name: str) -> list[str]:
        return self.given.get(name, [])

    def text(self, name: str) -> str:
        return next(iter(self.picks(name)), "")

    def number(self, name: str) -> int:
        return int(self.text(name) or 0)

    def ticked(self, name: str) -> bool:
        return bool(self.text(name))


def text(
    name: str,
    label: str,
    value: str = "",
    *,
    needed: bool = False,
    most: int = LINE_LIMIT,
    **more: Any,
) -> Field:
    return Field(name, label, "text", [value], least=int(needed), most=most, **more)


def name(label: str = "Name", value: str = "", **more: Any) -> Field:
    return text("name", label, value, needed=True, most=NAME_LIMIT, **more)


def long_text(name: str, label: str, value: str = "", **more: Any) -> Field:
    return Field(name, label, "long", [value], most=TEXT_LIMIT, **more)


def number(name: str, label: str, value: int | None, least: int, most: int, **more: Any) -> Field:
    return Field(name, label, "number", ["" if value is None else str(value)], least, most, **more)


def pick(
    name: str,
    label: str,
    options: Iterable[Option],
    value: Iterable[str] = (),
    *,
    least: int = 1,
    most: int = 1,
    **more: Any,
) -> Field:
    asked = Field(name, label, "pick", list(value), options=list(options), **more)
    count = len(asked.options) + len(asked.further)
    asked.least, asked.most = min(least, count), min(most, count)
    return asked


def any_of(
    name: str, label: str, options: Iterable[Option], value: Iterable[str] = (), **more: Any
) -> Field:
    return pick(name, label, options, value, least=0, most=999, **more)


def select(name: str, label: str, options: Iterable[Option], value: str = "", **more: Any) -> Field:
    """One of a long list. Left unanswered, it keeps `value`, or else takes the first."""
    offered = list(options)
    keys = [option.key for option in offered]
    chosen = [value] if value in keys else keys[:1]
    return Field(name, label, "select", chosen, options=offered, **more)


def tick(name: str, label: str, ticked: bool = False, **more: Any) -> Field:
    return any_of(name, "", [Option("yes", label)], ["yes"] if ticked else [], **more)


def folded_under(section: str, fields: list[Field]) -> list[Field]:
    return [replace(each, section=section) for each in fields]


def named(holders: Iterable[Holder]) -> list[Option]:
    return [Option(holder.id, holder.name) for holder in holders]


def stats(table: Table) -> list[Option]:
    return [Option(key, stat.name) for key, stat in table.rules.stats.items()]


def first(posted: Posted, name: str) -> str:
    return next(iter(posted.get(name, [])), "")


def picks(posted: Posted, name: str) -> list[str]:
    """What is ticked in a pick, and what was chosen from the list beneath it."""
    return [*posted.get(name, []), *filter(None, posted.get(f"further:{name}", []))]


def _read(table: Table, asked: Field, posted: Posted) -> list[str]:
    if asked.kind == "pick":
        implied = [key for name, key in asked.implied.items() if first(posted, name).strip()]
        return _read_picks(table, asked, _merged_picks(asked, posted) or implied)
    given = posted.get(asked.name)
    # A field left as it was shown keeps its present value, which someone else may have changed.
    if not given or given == posted.get(f"was:{asked.name}"):
        given = asked.value or [""]
    if asked.kind == "select":
        return _read_picks(table, asked, given[:1]) if asked.options else []
    if asked.kind == "number":
        return [read_number(given[0], asked.label, asked.least, asked.most)]
    cleaned = typed.lines(given[0]).strip() if asked.kind == "long" else typed.one_line(given[0])
    if len(cleaned) < asked.least:
        raise Refusal("needs-answer", f"“{asked.label}” needs an answer.")
    return [within_limit(cleaned, asked.label, asked.most)]


def _merged_picks(asked: Field, posted: Posted) -> list[str]:
    """Apply only the boxes that were ticked or unticked, keeping what others changed meanwhile."""
    given, shown = picks(posted, asked.name), posted.get(f"was:{asked.name}")
    if asked.most == 1 and first(posted, f"further:{asked.name}"):
        return given[-1:]
    if shown is None:
        # A form from before this field was added to it leaves a single pick as it is.
        return given or (asked.value if asked.least == asked.most == 1 else [])
    offered = {option.key for option in asked.options + asked.further}
    kept = [key for key in asked.value if key in offered and (key in given or key not in shown)]
    return kept + [key for key in given if key not in shown]


def within_limit(given: str, label: str, most: int) -> str:
    if len(given) > most:
        raise Refusal(
            "too-long", f"“{label}” holds at most {most:,} characters, and this is {len(given):,}."
        )
    return given


def read_number(given: str, label: str, least: int, most: int) -> str:
    if not given.strip():
        return ""
    found = typed.whole_number(given)
    if found is None or not least <= found <= most:
        span = f"from {least} to {most}".replace("-", "−")
        raise Refusal(
            "bad-number",
            f"“{label}” takes a whole number {span}, not “{typed.one_line(given)[:20]}”.",
        )
    return str(found)


def how_many(least: int, most: int, chosen: int) -> str:
    """Only the bound that was missed: the other is often just the length of the list."""
    if least == most:
        return str(least)
    return f"at least {least}" if chosen < least else f"at most {most}"


def _read_picks(table: Table, asked: Field, given: list[str]) -> list[str]:
    picked = [option for option in asked.options + asked.further if option.key in given]
    where = f"“{asked.label}”: " if asked.label else ""
    if len(picked) < len(set(given) - {""}):
        raise Refusal("not-on-offer", f"{where}that option is not on offer any more. Choose again.")
    if not asked.least <= len(picked) <= asked.most:
        request = typed.capital(f"{where}choose {how_many(asked.least, asked.most, len(picked))}.")
        if not picked:
            raise Refusal("needs-answer", request)
        table.forbid("wrong-count", f"{request} You chose {len(picked)}.")
    for option in picked:
        if option.refusal:
            table.forbid("option-refused", option.refusal)
    return [option.key for option in picked]
