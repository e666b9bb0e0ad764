"""Fields that work only beside another field, or in a game with some section."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

from rules.packs.faults import Fault
from rules.packs.idle.survey import Survey, is_given
from rules.schema import (
    effects,
    features,
    mechanisms,
    moves,
    parts,
    playbooks,
    running,
    spells,
    world,
)
from rules.schema.base import Spec
from rules.schema.features import Feature

_NOT_PASSIVE = ("name", "text", "when")
_OF_BATTLES = ("battle starts", "battle ends")
_TAKES_BONUSES = "one of those moves is rolled. A `plain` one must be named by its key"


@dataclass(frozen=True)
class Only:
    """These fields of a part do nothing unless something holds, of the part and the game."""

    part: type[Spec]
    fields: str
    unless: str
    holds: Callable[[Any, Survey], object]


def has_passive_rules(feature: Feature) -> bool:
    return any(getattr(feature, name) for name in Feature.model_fields if name not in _NOT_PASSIVE)


def _kinds(fields: str, *kinds: str) -> Only:
    return Only(
        moves.Input, fields, f"`kind` is {' or '.join(kinds)}", lambda q, _: q.kind in kinds
    )


def _asks_for(game: Survey, move: str, kind: str) -> bool:
    return any(asked.kind == kind for asked in game.rules.moves[move].asks.values())


def _beside(part: type[Spec], fields: str, other: str) -> Only:
    return Only(part, fields, f"`{other}` is given too", lambda spec, _: is_given(spec, other))


def _without(part: type[Spec], fields: str, other: str) -> Only:
    return Only(part, fields, f"`{other}` is left out", lambda spec, _: not is_given(spec, other))


def _in_a_game_with(
    section: str, part: type[Spec], fields: str, applies: Callable[[Any], object] = bool
) -> Only:
    def holds(spec: Spec, game: Survey) -> bool:
        return not applies(spec) or getattr(game.rules, section) is not None

    return Only(part, fields, f"the game has a `{section}` section", holds)


_ON_SHEETS = (
    Only(parts.Track, "min", "it has `shape: counter`", lambda t, _: t.shape == "counter"),
    Only(parts.Track, "signed", "it has `shape: counter`", lambda t, _: t.shape != "countdown"),
    Only(
        parts.Track,
        "givable",
        "it is a character's, and has `shape: counter`",
        lambda t, _: (t.shape, t.holder) == ("counter", "character"),
    ),
    Only(parts.Track, "fleeting", "it is not the suit's", lambda t, _: t.holder != "suit"),
    _without(parts.Track, "when changed_by", "hidden"),
    _beside(parts.Clock, "unmarked", "labels"),
    _without(parts.Track, "givable", "changed_by"),
    Only(parts.Flag, "changed_by", "it is the table's", lambda flag, _: flag.holder == "table"),
    Only(parts.ItemList, "changed_by", "it is the table's", lambda s, _: s.holder == "table"),
    _in_a_game_with("suit", parts.Track, "holder", lambda track: track.holder == "suit"),
    Only(parts.Flag, "group", "it is a character's", lambda flag, _: flag.holder == "character"),
    _in_a_game_with("suit", parts.Flag, "holder", lambda flag: flag.holder == "suit"),
    Only(
        parts.ItemList,
        "shared",
        "a move's `lock` names the list. For one list that everyone shares, write `holder: table`",
        lambda spec, game: any(
            game.rules.lists[lock.list] is spec for lock in game.all(moves.Lock)
        ),
    ),
    _beside(parts.ItemList, "stacks_with", "boost"),
    Only(
        parts.ItemList, "givable in_brief", "it is a character's", lambda s, _: s.holder != "table"
    ),
    Only(
        parts.ItemList,
        "acts_as",
        "the list has a `number`, which is what a modifier adds",
        lambda spec, _: spec.number or spec.acts_as != "modifier",
    ),
    _in_a_game_with("harm", parts.ItemList, "acts_as", lambda spec: spec.acts_as == "weapon"),
    Only(
        parts.ItemList,
        "paid_with summary",
        "it has `acts_as: equipment`",
        lambda spec, _: spec.acts_as == "equipment",
    ),
    _in_a_game_with("harm", parts.Weapon, "harm"),
    _in_a_game_with("harm", parts.System, "stops_ap"),
    _beside(parts.KitRules, "fights_as", "acts_as"),
    Only(
        parts.KitRules,
        "only_in_creation",
        "some playbook has it among its `kits`",
        lambda kit, game: any(
            game.rules.kits[key] is kit
            for book in game.rules.playbooks.values()
            for key in book.kits
        ),
    ),
    _without(parts.KitGroup, "pick", "as_many_as"),
    _beside(parts.KitGroup, "or_fewer", "as_many_as"),
)
_PASSIVE = (
    Only(
        Feature,
        "when",
        "it has passive rules to switch off. It is offered whether or not this holds",
        lambda spec, _: isinstance(spec, moves.Move | parts.Track) or has_passive_rules(spec),
    ),
    Only(
        features.Adjustment,
        "stat",
        "`add` or `at_least` is given too",
        lambda each, _: each.add or each.at_least is not None,
    ),
    _beside(features.Adjustment, "per max", "add"),
    _without(features.Adjustment, "max at_least of", "tagged"),
    Only(
        features.Adjustment,
        "tagged",
        "`stat` is `harm-dealt` or `armor`, and each tag is among `harm.tags`",
        lambda each, game: (
            each.stat in ("harm-dealt", "armor")
            and game.rules.harm
            and all(map(game.rules.harm.tag, each.tagged))
        ),
    ),
    Only(
        features.Adjustment,
        "of",
        "some kit has that for its `acts_as`",
        lambda each, game: game.kit_roles.intersection(each.of) or "self" in each.of,
    ),
    Only(
        features.Bonus,
        "spent",
        "`per` names a track, and the bonus is the roller's own",
        lambda bonus, game: bonus.per in game.rules.tracks and not bonus.theirs,
    ),
    Only(
        features.Bonus,
        "to",
        _TAKES_BONUSES,
        lambda b, game: game.rolled(b.to) if b.lent else game.rolled(b.to, plain=False),
    ),
    Only(features.Boost, "to", _TAKES_BONUSES, lambda b, game: game.rolled(b.to, plain=False)),
    _without(features.Swap, "optional", "toggle"),
    Only(features.Swap, "to", "one of those moves is rolled", lambda s, game: game.rolled(s.to)),
    Only(
        features.Reminder,
        "against",
        "one of those moves is rolled",
        lambda each, game: game.rolled(each.against),
    ),
    _in_a_game_with("battle", features.Trigger, "event", lambda t: t.event in _OF_BATTLES),
)
_OF_MOVES = (
    Only(moves.Move, "advanced versus", "the move has a `roll`", lambda move, _: move.results),
    Only(
        moves.Move,
        "asks needs lock assists through",
        "the move has a `roll` or `effects`. Without either, it is only read",
        lambda move, _: move.playable,
    ),
    Only(
        moves.Move,
        "kits relies_on",
        "the move is gained: everyone has a `common` one from the start. Use the playbook's `kits`",
        lambda move, _: not move.common,
    ),
    Only(
        moves.Move,
        "blanks",
        "the move is on a character's own sheet",
        lambda move, _: move.holder == "character" and move.by != "rule",
    ),
    Only(
        moves.Move,
        "through",
        "some kit has that for its `acts_as`",
        lambda move, game: move.through in game.kit_roles,
    ),
    _kinds("includes_self needs", "character", "anyone"),
    _kinds("min max spends", "number"),
    _kinds("approaches", "approach"),
    _kinds("kit", "kit", "ventures"),
    _kinds("having", "kit"),
    _kinds("limit", "ventures", "number"),
    _kinds("list", "item", "ventures"),
    _kinds("tagged", "item"),
    _kinds("ladder", "severity", "wound"),
    _kinds("up_to", "wound"),
    Only(
        moves.Input,
        "otherwise",
        "the question is one pick from a list",
        lambda asked, _: asked.kind not in ("text", "ventures"),
    ),
    _without(moves.Input, "includes_self needs", "form"),
    _beside(moves.ChoiceOption, "refusal", "refused_when"),
)
_OF_EFFECTS = (
    Only(
        effects.Effect,
        "who",
        "the effect is `ask` or `tell`. Any other would land on whoever acts",
        lambda effect, _: effect.who != "mc" or isinstance(effect, effects.Ask | effects.Tell),
    ),
    Only(
        effects.Ask,
        "count at_least",
        "the choice has `options`",
        lambda ask, game: game.rules.choices[ask.ask].options,
    ),
    Only(effects.Ask, "as_theirs", "`who` is `target`", lambda ask, _: ask.who == "target"),
    Only(
        effects.Ask,
        "at_least",
        "it is no more than `count`",
        lambda ask, _: (
            isinstance(ask.count, str) or isinstance(ask.least, str) or ask.least <= ask.count
        ),
    ),
    Only(
        effects.Release,
        "release",
        "some `hold` buys that choice",
        lambda release, game: any(hold.buys == release.release for hold in game.all(effects.Hold)),
    ),
    Only(
        effects.Add,
        "number",
        "the list has a `number`",
        lambda add, game: game.rules.lists[add.add].number,
    ),
    Only(effects.Relate, "toward", "`who` is not `target`", lambda each, _: each.who != "target"),
    Only(
        effects.Wind,
        "countdown",
        "`who` is `target`, or `of` is given",
        lambda wind, _: wind.who == "target" or wind.of,
    ),
    _without(effects.ReadTags, "just_one", "none"),
    Only(
        effects.Pick,
        "count",
        "what is picked is a move, an improvement, a stat or an advance",
        lambda each, _: (
            each.pick.endswith("-move") or each.pick in ("improvement", "stat", "advance")
        ),
    ),
    Only(
        effects.Pick, "max among", "what is picked is a stat", lambda each, _: each.pick == "stat"
    ),
    Only(
        effects.Pick,
        "pick",
        "some move has an `advanced` result",
        lambda each, game: each.pick != "advance" or any(m.advanced for m in game.all(moves.Move)),
    ),
    Only(
        effects.Pick,
        "pick",
        "some kit has `acts_as: vehicle`",
        lambda each, game: each.pick != "vehicle" or "vehicle" in game.kit_roles,
    ),
)
_OF_PLAYBOOKS = (
    _without(playbooks.Playbook, "stat_array", "stat_lines"),
    Only(
        playbooks.Playbook,
        "stat_array",
        "there is a stat for each of its numbers",
        lambda playbook, game: len(playbook.stat_array) <= len(game.rules.stats),
    ),
    _in_a_game_with("hx", playbooks.Playbook, "hx"),
    _in_a_game_with("highlights", playbooks.Playbook, "highlights"),
    _in_a_game_with("missions", playbooks.Playbook, "abandoning"),
    _without(playbooks.HxSetup, "tell hear", "fixed"),
    _without(playbooks.HxTurn, "rest", "rest_choices"),
    _beside(playbooks.HxTurn, "answer", "questions"),
    Only(
        mechanisms.LaterImprovements,
        "after",
        "some playbook has `later_improvements`",
        lambda _, game: any(each.later_improvements for each in game.rules.playbooks.values()),
    ),
)
_OF_SECTIONS = (
    _beside(mechanisms.HarmRules, "debility_stops_at", "debilities"),
    _beside(mechanisms.HarmRules, "dies_at down_when_full", "dead"),
    _without(mechanisms.HarmRules, "dies_at", "when_full"),
    Only(
        mechanisms.HarmRules,
        "total_blow_through_with",
        "`tables` has one for a vehicle",
        lambda harm, _: "vehicle" in harm.tables,
    ),
    _in_a_game_with("harm", mechanisms.BattleRules, "incidental_harm"),
    Only(
        running.McMove,
        "opens",
        "the game has a `harm` or `damage` section",
        lambda move, game: move.opens != "harm" or game.rules.harm or game.rules.damage,
    ),
    _beside(world.Form, "may_fight", "harmed_as"),
    Only(world.Form, "plural", "it has `listed_as: group`", lambda f, _: f.listed_as == "group"),
    _in_a_game_with("damage", world.FormField, "stat_line"),
    _without(world.FormField, "options", "impulse"),
    _beside(world.FormField, "number", "public"),
    _without(world.FormField, "options impulse stat_line", "number"),
    Only(
        world.FormField,
        "impulse",
        "`threats` has some `types`",
        lambda _, game: game.rules.threats.types,
    ),
    Only(
        world.RelationRules,
        "resets_to on_reset",
        "`resets_at` is given too",
        lambda relation, _: relation.resets_at,
    ),
    Only(
        world.RelationRules,
        "resets_at",
        "the relation can go that far",
        lambda relation, _: relation.resets_at <= max(relation.max, -relation.min),
    ),
    Only(
        running.Worksheet,
        "threat front",
        "`forms` has both",
        lambda sheet, game: {sheet.threat, sheet.front} <= game.rules.forms.keys(),
    ),
)
_OF_SPELLS = (
    _kinds("among highest", "spell"),
    Only(
        moves.Input,
        "kind",
        "the game has a `casting` section",
        lambda asked, game: asked.kind not in ("spell", "preparation") or game.rules.casting,
    ),
    Only(
        spells.Casting,
        "cast_with",
        "that move has a question of kind spell",
        lambda way, game: _asks_for(game, way.cast_with, "spell"),
    ),
    Only(
        spells.Casting,
        "prepared_with",
        "that move has a question of kind preparation",
        lambda way, game: _asks_for(game, way.prepared_with, "preparation"),
    ),
    _without(features.Learning, "pick among up_to", "spell"),
    _beside(features.Bonus, "lent", "to"),
    _without(features.Bonus, "theirs spent", "lent"),
    Only(effects.Pick, "of lower", "it picks `other-move`", lambda p, _: p.pick == "other-move"),
    Only(
        effects.Pick,
        "pick",
        "some rule `learns` spells",
        lambda each, game: each.pick != "spells" or any(game.all(features.Learning)),
    ),
    _in_a_game_with("multiclass", effects.Pick, "lower"),
)
RULES = (
    *_ON_SHEETS,
    *_PASSIVE,
    *_OF_MOVES,
    *_OF_EFFECTS,
    *_OF_PLAYBOOKS,
    *_OF_SECTIONS,
    *_OF_SPELLS,
)


def unmet(game: Survey) -> Iterator[Fault]:
    for rule in RULES:
        for path, spec in game.placed(rule.part):
            given = [name for name in rule.fields.split() if is_given(spec, name)]
            if given and not rule.holds(spec, game):
                cause = f"this does nothing unless {rule.unless}"
                yield from (((*path, name), cause) for name in given)
