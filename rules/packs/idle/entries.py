"""Single entries of a field that would do nothing: a key that nothing has, a value out of reach."""

from collections.abc import Iterator
from itertools import combinations

from rules.expressions.tree import Count
from rules.packs.faults import Fault
from rules.packs.files.building import Path
from rules.packs.idle.pairings import has_passive_rules
from rules.packs.idle.survey import Survey, is_given
from rules.schema import effects
from rules.schema.base import Spec, expressions_in
from rules.schema.features import Feature
from rules.schema.moves import LOWEST, Input, Move, Result, Versus, band
from rules.schema.parts import KitRules
from rules.schema.playbooks import HxSetup, Playbook
from rules.schema.ruleset import Ruleset
from rules.typed import folded

# One name in a condition may stand for any of these.
_SHARE_NAMES = ("stats", "tracks", "flags", "settings")


def idle(game: Survey) -> Iterator[Fault]:
    yield from _shadowed(game.rules)
    yield from _of_tracks(game)
    yield from _of_tiers(game)
    yield from _of_harm(game.rules)
    yield from _of_effects(game)
    for path, kit in game.placed(KitRules):
        yield from _of_a_kit(game, path, kit)
    for path, playbook in game.placed(Playbook):
        yield from _of_move_groups(game.rules, path, playbook)
        yield from _of_starting_options(game.rules, path, playbook)
    for path, setup in game.placed(HxSetup):
        yield from _of_a_go_round(path, setup)


def _given(path: Path, spec: Spec, fields: str, cause: str) -> Iterator[Fault]:
    yield from (((*path, name), cause) for name in fields.split() if is_given(spec, name))


def _shadowed(rules: Ruleset) -> Iterator[Fault]:
    for one, other in combinations(_SHARE_NAMES, 2):
        for key in sorted(getattr(rules, one).keys() & getattr(rules, other).keys()):
            cause = f"`{one}` and `{other}` both have this key, and a rule can mean only one"
            yield from (((section, key), cause) for section in (one, other))


def _of_tracks(game: Survey) -> Iterator[Fault]:
    rules = game.rules
    brought = {key for feature in game.all(Feature) for key in feature.tracks}
    marked = {mark.mark for mark in game.all(effects.Mark)}
    for key, track in rules.tracks.items():
        is_on_a_sheet = track.common or track.holder == "table" or key in brought
        if not is_on_a_sheet and (key in marked or has_passive_rules(track)):
            cause = (
                "nothing puts this track on a sheet, so it is not shown and its rules are off. "
                "Give it `common: true`, or name it in the `tracks` of a playbook or a move. "
                "`hidden: true` keeps it out of sight"
            )
            yield ("tracks", key), cause
        for value in (value for value in track.captions if value > track.max):
            yield ("tracks", key, "captions", str(value)), f"the track stops at {track.max}"
    for key, playbook in rules.playbooks.items():
        for name, value in playbook.starts_with.items():
            track, path = rules.tracks[name], ("playbooks", key, "starts_with", name)
            if track.holder != "character":
                yield path, "this sets only a character's own track; mark others with `effects`"
            elif track.within(value) != value:
                yield path, f"the track runs from {track.least} to {track.max}"


def _of_tiers(game: Survey) -> Iterator[Fault]:
    ladders = [(path, move.results) for path, move in game.placed(Move)]
    ladders += [(path, versus.results) for path, versus in game.placed(Versus)]
    lowest = {
        (*path, "results", label)
        for path, results in [((), game.rules.results), *ladders]
        for label in results
        if band(label)[0] == LOWEST
    }
    for path, result in game.placed(Result):
        if path not in lowest:
            yield from _given(path, result, "mc_moves", "this goes only on the lowest tier")
        if path in lowest or path[-1] == "advanced":
            yield from _given(path, result, "starts_at", "this tier cannot start elsewhere")


def _of_harm(rules: Ruleset) -> Iterator[Fault]:
    for body, table in rules.harm.tables.items() if rules.harm else ():
        for least, level in table.levels.items():
            path = ("harm", "tables", body, "levels", str(least))
            if body not in ("vehicle", "building"):
                yield from _given(
                    path, level, "through", "only a vehicle or building has an inside"
                )
            if body != "building":
                yield from _given(path, level, "again", "only a building counts its hits")
    for name in ("dealt_next", "taken_next"):
        key = getattr(rules.harm, name, None)
        if key and rules.tracks[key].holder != "character":
            yield ("harm", name), f"this does nothing unless “{key}” is a character's own track"


def _of_effects(game: Survey) -> Iterator[Fault]:
    rules = game.rules
    for path, ask in game.placed(effects.Ask):
        most = len(rules.choices[ask.ask].options)
        if isinstance(ask.count, int) and 0 < most < ask.count:
            yield (*path, "count"), f"the choice has only {most} to pick from"
    known = rules.harm.tags if rules.harm else {}
    names = {*known, *(folded(tag.name) for tag in known.values() if tag.name)}
    for path, harm in game.placed(effects.Harm):
        for tag in (tag for tag in harm.tags if tag not in names):
            yield (*path, "tags"), f"“{tag}” is not among `harm.tags`, so it changes nothing"
    for path, reading in game.placed(effects.ReadTags):
        starts = (f"{reading.starting} ", f"{reading.starting}: ")
        if not any(tag.startswith(starts) for tag in _tags_of(game, reading.read_tags)):
            yield (*path, "starting"), "no tag of the kit or its options starts with that word"
    for path, asked in game.placed(Input):
        if asked.kit and asked.having:
            yield from _not_on_the_kit(game, (*path, "having"), asked.kit, asked.having)
    for path, spec in game.placed(Spec):
        for field, written in expressions_in(spec):
            for node in written.node.all():
                if isinstance(node, Count) and node.named and rules.counts_kits(node.list_key):
                    yield from _not_on_the_kit(game, (*path, field), node.list_key, [node.named])
    for path, retag in game.placed(effects.Retag):
        for tag in sorted(set(retag.drops) - _tags_of(game, retag.retag)):
            yield (*path, "drops"), f"nothing gives the kit the tag “{tag}”"
        if rules.kits[retag.retag].unpacks is not None:
            yield (*path, "retag"), "a kit that `unpacks` is gone once it is chosen"


def _not_on_the_kit(game: Survey, path: Path, kit: str, names: list[str]) -> Iterator[Fault]:
    options = {key for group in game.rules.kits[kit].groups.values() for key in group.options}
    for name in sorted(set(names) - options - _tags_of(game, kit)):
        yield path, f"the kit has no tag or option “{name}”"


def _added_to(game: Survey, kit: str) -> frozenset[str]:
    retags = [each for each in game.all(effects.Retag) if each.retag == kit]
    return frozenset(tag for each in retags for tag in each.adds)


def _tags_of(game: Survey, kit: str) -> frozenset[str]:
    return game.rules.kits[kit].every_tag | _added_to(game, kit)


def _of_starting_options(rules: Ruleset, path: Path, playbook: Playbook) -> Iterator[Fault]:
    moves = [rules.moves[key] for key in (*playbook.own_moves, *playbook.grouped_moves)]
    given = {*playbook.kits, *(kit for move in moves for kit in move.kits)}
    for kit, groups in playbook.starting_options.items():
        if kit not in given:
            yield (*path, "starting_options", kit), "the playbook does not start with that kit"
        for key, only in groups.items():
            place, group = (*path, "starting_options", kit, key), rules.kits[kit].groups.get(key)
            if group is None:
                yield place, f"the kit has no group called “{key}”"
            elif unknown := sorted(set(only) - group.options.keys()):
                yield place, f"the group has no option called “{unknown[0]}”"
            elif sum(group.options[each].up_to for each in set(only)) < group.pick[0]:
                yield place, f"the group needs {group.pick[0]} picks, and these are fewer"


def _of_move_groups(rules: Ruleset, path: Path, playbook: Playbook) -> Iterator[Fault]:
    offered = [*playbook.own_moves, *playbook.grouped_moves, playbook.special]
    for key, group in playbook.move_groups.items():
        place = (*path, "move_groups", key)
        if not 0 < group.pick[1] <= len(group.moves):
            yield (*place, "pick"), f"this runs from 1 to the {len(group.moves)} in `moves`"
        for move in group.moves:
            if offered.count(move) > 1 or rules.moves[move].common:
                yield (*place, "moves"), f"the playbook gives or offers “{move}” already"


def _of_a_kit(game: Survey, path: Path, kit: KitRules) -> Iterator[Fault]:
    groups = {(*path, "groups", key): group for key, group in kit.groups.items()}
    options = {
        (*place, "options", key): option
        for place, group in groups.items()
        for key, option in group.options.items()
    }
    keys = {place[-1] for place in options}
    numbers = {*kit.numbers, *(key for option in options.values() for key in option.numbers)}
    tags, reach = _tags_of(game, path[-1]), kit.within_reach(_added_to(game, path[-1]))
    extended = {each.group for each in game.all(effects.Extend) if each.extend == path[-1]}
    for key in sorted(kit.labels.keys() - numbers):
        yield (*path, "labels", key), f"the kit has no number called “{key}”"
    for place, group in groups.items():
        if group.as_many_as and group.as_many_as not in numbers:
            yield (*place, "as_many_as"), f"the kit has no number called “{group.as_many_as}”"
        for name in sorted(set(group.only_with) - reach):
            yield (*place, "only_with"), f"no other group gives the kit a tag or option “{name}”"
        is_fixed = not group.as_many_as and place[-1] not in extended
        for key, option in group.options.items():
            if is_fixed and option.up_to > 1 and option.up_to * option.counts_as > group.pick[1]:
                yield (*place, "options", key, "up_to"), "the group's `pick` does not go that far"
    for tag in sorted(set(kit.off_with) - tags):
        yield (*path, "off_with"), f"nothing gives the kit the tag “{tag}”"
    for place, option in options.items():
        if option.unpacks and kit.unpacks is None:
            yield (*place, "unpacks"), "this does nothing unless the kit has `unpacks`, even `[]`"
        if option.not_with and option.not_with not in keys:
            yield (*place, "not_with"), f"the kit has no option called “{option.not_with}”"
        if option.blanks and kit.unpacks is not None:
            yield (*place, "blanks"), "a kit that `unpacks` is gone once it is chosen"
        for tag in sorted(set(option.drops) - tags):
            yield (*place, "drops"), f"neither the kit nor its options have the tag “{tag}”"
        for name in sorted(set(option.only_with) - tags - (reach & keys)):
            yield (*place, "only_with"), f"nothing else gives the kit a tag or option “{name}”"


def _of_a_go_round(path: Path, setup: HxSetup) -> Iterator[Fault]:
    for key, asked in setup.tell.questions.items():
        place = (*path, "tell", "questions", key)
        yield from _given(place, asked, "exactly", "this goes only under `hear`")
    for side in ("tell", "hear"):
        for key, choice in getattr(setup, side).rest_choices.items():
            place = (*path, side, "rest_choices", key)
            yield from _given(
                place, choice, "exactly several tie", "this goes only under `questions`"
            )
