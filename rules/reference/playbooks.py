"""Sections for a playbook's own parts: creation, Hx and improvements."""

from collections import Counter

from rules.reference import wording
from rules.reference.layout import Block, Entry, Row, Section
from rules.reference.moves import Moves
from rules.reference.wording import lowered, sentences
from rules.schema.playbooks import HxTurn, Playbook
from rules.schema.ruleset import Ruleset
from rules.typed import listed, signed


def creation(moves: Moves, key: str) -> Section:
    rules, playbook = moves.rules, moves.rules.playbooks[key]
    facts = [Row(playbook.name_label, ", ".join(playbook.names))]
    for name, detail in rules.details.items():
        ideas = "; ".join(playbook.suggestions.get(name, []))
        always = f"Always: {playbook.always[name]}." if name in playbook.always else ""
        facts.append(Row(detail.name, sentences(f"{ideas}." if ideas else detail.text, always)))
    facts = [fact for fact in (*facts, Row("Gear", playbook.gear)) if fact.text]
    blocks = moves.choices([playbook.effects, playbook.triggers, playbook.abandoning])
    entries = [_stats(rules, key, playbook)]
    if facts or blocks:
        entries.append(Entry(f"about-{key}", "Who you are", facts=facts, blocks=blocks))
    if hx := playbook.hx:
        entry = Entry(f"hx-{key}", rules.hx_name)
        if hx.fixed is not None:
            entry.text = f"You and everyone else start at {signed(hx.fixed)}, both ways."
        else:
            entry.blocks = [_turn(hx.tell, telling=True), _turn(hx.hear, telling=False)]
        entries.append(entry)
    if fixed := playbook.highlights:
        others = listed([lowered(rules.name_of(stat)) for stat in fixed.one_of], "or")
        text = (
            f"{rules.name_of(fixed.always)} is highlighted, and so is {others}. They stay so until "
            f"someone on your sheet reaches {rules.hx_name} {signed(fixed.locked_until_hx)}."
        )
        entries.append(Entry(f"highlights-{key}", "Highlights", text))
    return Section("Creating a character", entries)


def _stats(rules: Ruleset, key: str, playbook: Playbook) -> Entry:
    entry = Entry(f"stats-{key}", "Stats", "Type in your own.")
    if playbook.stat_lines:
        lines = [
            [stat.figure(line.get(key, 0)) for key, stat in rules.stats.items()]
            for line in playbook.stat_lines
        ]
        entry.text = "Choose one line."
        entry.grid = [[stat.name for stat in rules.stats.values()], *lines]
    elif playbook.stat_array:
        numbers = listed([next(iter(rules.stats.values())).figure(n) for n in playbook.stat_array])
        entry.text = f"Share out {numbers} among {listed([s.name for s in rules.stats.values()])}."
    return entry


def _turn(turn: HxTurn, *, telling: bool) -> Block:
    def outcome(hx: int, exactly: bool = False) -> str:
        if telling:
            return f"Tell them {signed(hx)}."
        if exactly:
            return f"Write {signed(hx)}, whatever they tell you."
        return f"Add {signed(hx)} to what they tell you." if hx else "Write what they tell you."

    rows = [Row(each.name, outcome(each.hx, each.exactly)) for each in turn.questions.values()]
    least, most = turn.answer[0], min(turn.answer[1], len(rows))
    hint = f"Answer {wording.how_many(least, most)}." if rows else ""
    everyone = "Everyone else" if rows else "Everyone"
    for each in turn.rest_choices.values():
        rows.append(Row(f"{everyone}, if {lowered(each.name)}", outcome(each.hx, each.exactly)))
    if not turn.rest_choices:
        rows.append(Row(everyone, outcome(turn.rest)))
    return Block("On your turn" if telling else "On the others' turns", hint, rows)


def improvements(moves: Moves, key: str) -> Section:
    rules, playbook = moves.rules, moves.rules.playbooks[key]
    gate = rules.later_improvements
    later = f"After {gate.after} improvements" if gate else "Later"
    entries = [
        improvement_list(moves, f"improvements-{key}", "From the start", playbook.improvements),
        improvement_list(moves, f"later-{key}", later, playbook.later_improvements),
    ]
    return Section("Improvements", [entry for entry in entries if entry.blocks[0].rows])


def improvement_list(moves: Moves, anchor: str, name: str, keys: list[str]) -> Entry:
    known = moves.rules.improvements
    rows = []
    for key, times in Counter(keys).items():
        after = known[key].after
        repeats = {1: "", 2: "Twice."}.get(times, f"{times} times.")
        order = f"After “{known[after].name}”." if after else ""
        rows.append(Row(known[key].name, sentences(repeats, order)))
    choices = moves.choices([known[key] for key in keys])
    return Entry(anchor, name, blocks=[Block("", rows=rows), *choices])
