"""Sections for the mechanisms of a game as a whole."""

from collections.abc import Iterable, Mapping

from rules.engine.core import clocks
from rules.reference import numbers, rolling, wording
from rules.reference.layout import Block, Entry, Row, Section
from rules.reference.moves import Moves
from rules.reference.wording import lowered, sentences
from rules.schema.features import Feature
from rules.schema.mechanisms import HarmLevel, HarmTable
from rules.schema.parts import Described
from rules.schema.ruleset import HX, Ruleset
from rules.schema.running import Prices
from rules.schema.world import RelationRules
from rules.typed import capital, listed, plural, signed, with_article


def basics(moves: Moves) -> Section:
    rules = moves.rules
    throw = rolling.basics(rules)
    common = [rules.everyone, rules.table, *rules.tracks.values(), *rules.flags.values()]
    passive = [row for each in common if each for row in rolling.passive_rules(rules, each)]
    entries = [
        *numbers.entries(rules),
        Entry("rolling", "Rolling", throw, facts=passive, tiers=moves.tiers(rules.results)),
    ]
    if details := [Row(each.name, each.text) for each in rules.details.values() if each.text]:
        entries.append(Entry("details", "Who you are", facts=details))
    entries += [_relation(rules, *each) for each in rules.every_relation.items()]
    if rules.highlights and (gain := wording.marks(rules, rules.highlights.on_roll)):
        entries.append(
            Entry("highlights", "Highlights", f"When you roll a highlighted stat, {gain}.")
        )
    if rules.advancement:
        entries.append(Entry("advancement", "Advancement", rules.advancement.text))
    if (everyone := rules.everyone) and ((blocks := moves.choices(everyone)) or everyone.text):
        asking = (
            trigger.event for trigger in everyone.triggers if moves.leads_to_a_choice(trigger)
        )
        events = [each for each in dict.fromkeys(asking) if each.startswith(("session", "battle"))]
        text = everyone.text or (f"When {with_article(listed(events, 'or'))}:" if events else "")
        entries.append(Entry("everyone", everyone.name, text, blocks=blocks))
    entries += _the_tables(moves)
    if rules.time_offers:
        offers = [
            Row(capital(offer.name), wording.conditions(rules, offer.when))
            for offer in rules.time_offers.values()
        ]
        block = Block(f"The {rules.words.mc} may apply", rows=offers)
        entries.append(Entry("time", "When time passes", blocks=[block]))
    return Section("The basics", entries)


def _the_tables(moves: Moves) -> list[Entry]:
    rules, sheet = moves.rules, moves.rules.table
    parts: list[Described | Feature] = [
        *(sheet.details.values() if sheet else ()),
        *(each for each in (*rules.tracks.values(), *rules.flags.values()) if each.is_the_tables),
        *(each for each in rules.lists.values() if each.holder == "table"),
    ]
    rows = [Row(each.name, each.text) for each in parts]
    own = [Row(rules.moves[key].name) for key in rules.table_moves]
    blocks = [
        Block(name, rows=each) for name, each in (("It has", rows), ("Its moves", own)) if each
    ]
    blocks += moves.choices(sheet) if sheet else []
    if not (blocks or (sheet and sheet.text)):
        return []
    text = sentences("Everyone shares this.", sheet.text if sheet else "")
    return [Entry("table", sheet.name if sheet else "The table", text, blocks=blocks)]


def _relation(rules: Ruleset, key: str, relation: RelationRules) -> Entry:
    reset = ""
    if relation.resets_at:
        reset = f"At {signed(relation.resets_at)} it resets to {signed(relation.resets_to)}"
        gain = wording.marks(rules, relation.on_reset)
        reset += f", and you {gain}." if gain else "."
    if relation.counts == "ties":
        reset = f"Your number is how many you have {relation.toward} that person."
    anchor = key if key == HX else f"relation-{key}"
    return Entry(anchor, relation.name, sentences(relation.text, reset))


def harm(rules: Ruleset) -> list[Section]:
    entries = [
        Entry(
            f"ladder-{key}",
            ladder.name,
            ladder.text,
            facts=[Row("Levels", " → ".join(ladder.levels.values()))],
        )
        for key, ladder in rules.ladders.items()
    ]
    if (harm := rules.harm) is None:
        return [Section("Getting hurt", entries)]
    debilities = [Row(rules.flags[key].name, rules.flags[key].text) for key in harm.debilities]
    sizes = [Row("Sizes of force", " → ".join(harm.sizes))] if len(harm.sizes) > 1 else []
    blocks = [Block("Debilities", rows=debilities)] if debilities else []
    entries.append(Entry("harm", "Harm to a character", harm.text, facts=sizes, blocks=blocks))
    entries += [_table(key, table) for key, table in harm.tables.items()]
    return [Section("Harm", entries)]


def _table(key: str, table: HarmTable) -> Entry:
    starts, rows = sorted(table.levels), []
    reaches = any(level.through is not None for level in table.levels.values())
    for start, after in zip(starts, [*starts[1:], None], strict=True):
        level = table.levels[start]
        text = sentences(f"{level.name}.", level.text, _reach(level) if reaches else "")
        rows.append(Row(_span(start, after), text, "plain"))
    return Entry(f"harm-{key}", table.name, table.text, "Harm table", tiers=rows)


def _span(start: int, next_start: int | None) -> str:
    if next_start is None:
        return f"{start}+"
    return f"{start}–{next_start - 1}" if next_start > start + 1 else str(start)


def _reach(level: HarmLevel) -> str:
    amount = {None: "All of it", 0: "None"}.get(level.through, f"Up to {level.through}")
    return f"{amount} can reach inside."


def tags(rules: Ruleset) -> Section:
    known = sorted(rules.harm.tags.items()) if rules.harm else []
    entries = [Entry(f"tag-{key}", tag.name or key, tag.text) for key, tag in known]
    entries += [Entry(f"tag-{key}", tag.name, tag.text) for key, tag in sorted(rules.tags.items())]
    return Section("Tags", entries, brief=True)


def battle(rules: Ruleset) -> Section:
    if (battle := rules.battle) is None:
        return Section("Battles", [])
    facts = [
        Row("Incidental fire", f"Up to {battle.incidental_harm} harm"),
        Row("Concentrated fire", f"From {clocks.reading(battle.clock, battle.worse_from)}"),
    ]
    entries = [Entry("battle", "The battle countdown", battle.text, facts=facts)]
    if stances := [Row(capital(each.name), each.text) for each in battle.stances.values()]:
        entries.append(Entry("positions", "Positions", facts=stances))
    return Section("Battles", entries)


def running(rules: Ruleset) -> Section:
    mc, lists = rules.words.mc, rules.running
    named: list[tuple[str, str, Mapping[str, Described]]] = [
        ("agenda", f"The {mc}'s agenda", lists.agenda),
        ("principles", f"The {mc}'s principles", lists.principles),
        ("mc-moves", f"The {mc}'s moves", lists.moves),
    ]
    entries = [
        Entry(key, name, blocks=[_list_of("", each.values())]) for key, name, each in named if each
    ]
    entries += [prices(f"prices-{key}", each) for key, each in lists.prices.items()]
    return Section("Running the game", entries)


def _list_of(name: str, entries: Iterable[Described]) -> Block:
    return Block(name, rows=[Row(each.name, each.text) for each in entries])


def prices(anchor: str, spec: Prices) -> Entry:
    rows = [Row(item) for item in spec.items]
    return Entry(anchor, spec.name, spec.text, blocks=[Block("", rows=rows)])


def threats(rules: Ruleset) -> Section:
    entries = [
        Entry(
            f"threat-{key}",
            kind.name,
            kind.text,
            facts=[Row(capital(each.name), each.text) for each in kind.impulses.values()],
            blocks=[_list_of("Moves", kind.moves.values())] if kind.moves else [],
        )
        for key, kind in rules.threats.types.items()
    ]
    fields = {key: field for form in rules.forms.values() for key, field in form.fields.items()}
    for key, field in fields.items():
        if options := [lowered(name) for name in field.options]:
            entries.append(
                Entry(plural(key, 2), plural(field.name, 2), f"{capital(listed(options))}.")
            )
    return Section("Threats", entries)


def settings(rules: Ruleset) -> Section:
    entries = [Entry(f"setting-{key}", s.name, s.text) for key, s in rules.settings.items()]
    text = f"Rulings that the {rules.words.mc} can switch on for a campaign."
    return Section("Settings", entries, text, brief=True)
