"""A ruleset as pages. What belongs to no playbook is on the game's own, so nothing is left out."""

from collections.abc import Iterable

from rules.packs.parts import MISSIONS, SUIT, Belongings, Part
from rules.reference import damage, game, playbooks, spells, things
from rules.reference.layout import Entry, Page, Section
from rules.reference.moves import Moves
from rules.reference.wording import how_many, sentences
from rules.schema import effects
from rules.schema.ruleset import Ruleset
from rules.typed import capital


def pages(rules: Ruleset) -> dict[str, Page]:
    """The game's page, under no key, and then each playbook's."""
    moves, belongings = Moves(rules), Belongings(rules)
    owned = {key: belongings.of(key) for key in rules.playbooks}
    home = _game_page(moves, {part for parts in owned.values() for part in parts})
    found = {"": home} | {key: _playbook_page(moves, key, parts) for key, parts in owned.items()}
    home.sections.insert(-1, _other_choices(moves))
    for page in found.values():
        page.sections = [section for section in page.sections if section.entries]
        page.text = moves.blanks.filled(page.text)
        for section in page.sections:
            section.title, section.text = map(moves.blanks.filled, (section.title, section.text))
            for entry in section.entries:
                entry.reword(moves.blanks.filled)
    return found


def _game_page(moves: Moves, claimed: set[Part]) -> Page:
    rules = moves.rules

    def unclaimed(section: str) -> list[str]:
        return [key for key in getattr(rules, section) if (section, key) not in claimed]

    shared_groups = {move.group for move in rules.moves.values() if move.common}
    shown = [
        key
        for key, move in rules.moves.items()
        if ("moves", key) not in claimed or move.group in shared_groups
    ]
    on_lists = {k for p in rules.playbooks.values() for k in p.improvements + p.later_improvements}
    spare = [key for key in rules.improvements if key not in on_lists]
    lines = [playbooks.improvement_list(moves, "spare", "On no list", spare)] if spare else []
    debilities = rules.harm.debilities if rules.harm else []
    flags = [key for key in unclaimed("flags") if key not in debilities]
    sections = [
        game.basics(moves),
        *_by_group(moves, shown),
        game.battle(rules),
        *game.harm(rules),
        damage.damage(rules),
        *things.weapons(rules, rules.weapons),
        *damage.wares(rules, unclaimed("wares")),
        *spells.sections(moves, unclaimed("spells")),
        game.tags(rules),
        *(things.suit(moves) if SUIT not in claimed else []),
        *(things.missions(moves) if MISSIONS not in claimed else []),
        things.kits(moves, unclaimed("kits")),
        things.sheet(rules, unclaimed("tracks"), flags, unclaimed("lists")),
        Section("Improvements", lines),
        game.running(rules),
        game.threats(rules),
        game.settings(rules),
    ]
    return Page("", rules.name, rules.text, sections)


def _playbook_page(moves: Moves, key: str, parts: list[Part]) -> Page:
    rules, playbook = moves.rules, moves.rules.playbooks[key]

    def own(section: str) -> list[str]:
        return [entry for entry in getattr(rules, section) if (section, entry) in owned]

    owned = set(parts)
    special = [playbook.special] if playbook.special else []
    listed = dict.fromkeys([*playbook.starting_moves, *playbook.optional_moves, *special])
    groups = [
        Section(
            group.name,
            [moves.entry(move) for move in group.moves],
            sentences(f"Choose {how_many(*group.pick)} at first.", group.text),
        )
        for group in playbook.move_groups.values()
    ]
    placed = {*listed, *playbook.grouped_moves}
    given = [*playbook.starting_moves, *special]
    choose = f"Choose {playbook.choose_moves} at first." if playbook.choose_moves else ""
    brought = _by_group(moves, [move for move in own("moves") if move not in placed])
    carried = dict.fromkeys([*playbook.kits, *(kit for k in given for kit in rules.moves[k].kits)])
    later = [kit for kit in own("kits") if kit not in carried]
    earned = [game.prices(f"earnings-{key}", playbook.prices)] if playbook.prices else []
    sections = [
        playbooks.creation(moves, key),
        Section("Moves that you start with", [moves.entry(k) for k in listed if k in given]),
        Section("Moves to choose from", [moves.entry(k) for k in listed if k not in given], choose),
        *groups,
        *spells.sections(moves, own("spells")),
        *(things.suit(moves) if SUIT in owned else []),
        things.kits(moves, carried, "What you start with"),
        things.kits(moves, later, "What you may gain", "Moves and improvements bring these."),
        *sorted(brought, key=lambda section: -len(section.entries)),
        *(things.missions(moves) if MISSIONS in owned else []),
        *things.weapons(rules, own("weapons")),
        *damage.wares(rules, own("wares")),
        things.sheet(rules, own("tracks"), own("flags"), own("lists")),
        Section("Making a living", earned),
        playbooks.improvements(moves, key),
    ]
    return Page(key, playbook.name, playbook.text, sections)


def _by_group(moves: Moves, keys: Iterable[str]) -> list[Section]:
    groups: dict[str, list[Entry]] = {}
    for key in keys:
        move = moves.rules.moves[key]
        is_placed = move.common or "group" in move.model_fields_set
        title = capital(move.group) if is_placed else "More moves"
        groups.setdefault(title, []).append(moves.entry(key))
    return [Section(title, entries) for title, entries in groups.items()]


def _other_choices(moves: Moves) -> Section:
    entries = []
    for key in moves.rules.choices:
        if not moves.choices_shown[key]:
            blocks = moves.choices(effects.Ask.model_construct(ask=key))
            name, blocks[0].name = blocks[0].name, ""
            entries.append(Entry(f"choice-{key}", name, blocks=blocks))
    return Section("Other choices", entries)
