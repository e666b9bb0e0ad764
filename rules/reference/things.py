"""Sections for what characters have: kits, weapons, the suit, missions, tracks and lists."""

from collections.abc import Iterable

from rules.engine.belongings.kit_form import number_name
from rules.engine.core.amounts import phrases
from rules.engine.core.clocks import reading
from rules.engine.core.derived import tag_names
from rules.engine.core.tracks import caption
from rules.reference import wording
from rules.reference.layout import Block, Entry, Row, Section
from rules.reference.moves import Moves
from rules.reference.wording import lowered, sentences
from rules.schema import effects
from rules.schema.parts import KitGroup, KitOption, KitRules, Track
from rules.schema.ruleset import Ruleset
from rules.typed import capital, listed, signed


def kits(moves: Moves, keys: Iterable[str], title: str = "Gear", text: str = "") -> Section:
    return Section(title, [_kit(moves, key) for key in keys], text)


def _kit(moves: Moves, key: str) -> Entry:
    rules, kit = moves.rules, moves.rules.kits[key]
    numbers = [f"{number_name(kit, name)} {value}" for name, value in kit.numbers.items() if value]
    facts = {
        "Starts with": capital(", ".join(numbers)),
        "Tags": capital(", ".join(tag_names(rules, kit.tags))),
        "Weapons": _armed(rules, kit.weapons, named=True),
        "Moves": listed([rules.moves[move].name for move in kit.moves]),
    }
    groups = [
        Block(
            group.name,
            sentences(_only_with(kit, group), _picks(kit, group), group.text),
            [
                Row(option.name, _with_limits(rules, kit, option))
                for option in group.options.values()
            ],
        )
        for group in kit.groups.values()
    ]
    rows = [Row(name, text) for name, text in facts.items() if text]
    return Entry(f"kit-{key}", kit.name, kit.text, facts=rows, blocks=groups + moves.choices(kit))


def _picks(kit: KitRules, group: KitGroup) -> str:
    if group.as_many_as:
        fewer = ", or fewer" if group.or_fewer else ""
        return f"Choose as many as its {number_name(kit, group.as_many_as)}{fewer}."
    return f"Choose {wording.how_many(*group.pick)}." if group.pick[1] else "None at first."


def _only_with(kit: KitRules, part: KitGroup | KitOption) -> str:
    names = {key: o.name for group in kit.groups.values() for key, o in group.options.items()}
    needed = [name if name in kit.every_tag else names.get(name, name) for name in part.only_with]
    return f"Only with {listed(needed)}." if needed else ""


def _with_limits(rules: Ruleset, kit: KitRules, option: KitOption) -> str:
    """An option's own text is taken to say what it goes with."""
    times = f"Up to {option.up_to} times." if option.up_to > 1 else ""
    needs = "" if option.text else _only_with(kit, option)
    return " ".join(filter(None, [needs, times, _option(rules, kit, option)]))


def _option(rules: Ruleset, kit: KitRules, option: KitOption) -> str:
    if option.text or option.weapons:
        return option.text or _armed(rules, option.weapons, named=False)
    # A name like "Power +2, looks +1" has said it all.
    if any(letter.isdigit() for letter in option.name):
        return ""
    numbers = [f"{signed(n)} {number_name(kit, key)}" for key, n in option.numbers.items()]
    tags = [tag for tag in tag_names(rules, option.tags) if tag != option.name.lower()]
    return ", ".join([*numbers, *tags])


def _armed(rules: Ruleset, keys: list[str], *, named: bool) -> str:
    lines = []
    for key in keys:
        weapon = rules.weapons[key]
        line = wording.weapon_line(rules, weapon)
        lines.append(f"{weapon.name}: {line}" if named else line)
    return "; ".join(lines)


def weapons(rules: Ruleset, keys: Iterable[str]) -> list[Section]:
    groups: dict[str, list[Entry]] = {"Weapons": []}
    for key in sorted(keys, key=lambda key: rules.weapons[key].name.casefold()):
        weapon = rules.weapons[key]
        cost = wording.marks(rules, weapon.cost)
        each_use = f"Each use: {cost}." if cost else ""
        text = sentences(f"{wording.weapon_line(rules, weapon)}.", weapon.text, each_use)
        entry = Entry(f"weapon-{key}", weapon.name, text)
        groups.setdefault(weapon.group or "Weapons", []).append(entry)
    return [Section(title, entries, brief=True) for title, entries in groups.items()]


def suit(moves: Moves) -> list[Section]:
    if (suit := moves.rules.suit) is None:
        return []
    numbers = ", ".join(
        f"{lowered(moves.rules.name_of(key))} {n}" for key, n in suit.numbers.items()
    )
    configurations = [Row(each.name, each.text) for each in suit.configurations.values()]
    overview = Entry(
        "suit",
        suit.name,
        suit.text,
        facts=[Row("Starts with", capital(numbers))] if numbers else [],
        blocks=[Block("Configurations", "Choose 1.", configurations), *moves.choices(suit)],
    )
    systems = [
        Entry(f"system-{key}", system.name, sentences(system.text, category.text), category.name)
        for name, category in suit.categories.items()
        for key, system in suit.systems.items()
        if system.category == name
    ]
    return [Section(suit.name, [overview]), Section("Systems", systems, brief=True)]


def missions(moves: Moves) -> list[Section]:
    if (missions := moves.rules.missions) is None:
        return []
    lines = [Entry(f"mission-{key}", each.name, each.text) for key, each in missions.lines.items()]
    sections = [Section("Missions", lines, missions.text, brief=True)]
    for key in dict.fromkeys(e.ask for e in missions.reward if isinstance(e, effects.Ask)):
        reward = moves.rules.choices[key]
        moves.choices_shown[key] += 1
        options = [
            Entry(f"{key}-{name}", option.name, option.text)
            for name, option in reward.options.items()
        ]
        sections.append(Section(reward.name, options, reward.text, brief=True))
    return sections


def sheet(
    rules: Ruleset, tracks: Iterable[str], flags: Iterable[str], lists: Iterable[str]
) -> Section:
    entries = [_track(rules, key, rules.tracks[key]) for key in tracks]
    for kind, keys, known in (("flag", flags, rules.flags), ("list", lists, rules.lists)):
        # One that is only a name says nothing that the moves which use it do not.
        entries += [
            Entry(f"{kind}-{k}", known[k].name, known[k].text) for k in keys if known[k].text
        ]
    return Section("On the sheet", entries, brief=True)


def _track(rules: Ruleset, key: str, track: Track) -> Entry:
    shape = {"countdown": "Countdown", "boxes": f"{track.max} boxes", "counter": "Counter"}
    limit = f"At most {phrases.amount(rules, track.limit)}." if track.limit is not None else ""
    if track.has_a_worked_out_end:
        shape["boxes"] = "Boxes"
    meanings = [
        f"From {reading(track, value)}: {lowered(caption(track, value))}."
        for value, words in sorted(track.captions.items())
        if "{left}" not in words
    ]
    scale = sentences(*meanings) if len(meanings) > 2 else ""
    return Entry(
        f"track-{key}", track.name, sentences(track.text, limit, scale), shape[track.shape]
    )
