"""Landing damage on someone, softening it afterwards, and healing."""

from dataclasses import dataclass

from rules.engine.core import tracks
from rules.engine.core.effects import Situation, announce, apply
from rules.engine.core.profile import Profile
from rules.engine.damage import hit_points, sums
from rules.engine.figures import forms, scenes, stat_lines
from rules.engine.figures.stat_lines import Edge
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Holder, Threat
from rules.engine.state.table import Table
from rules.engine.state.values import MC
from rules.schema import effects
from rules.searching import fold

MOST = 999


@dataclass
class Blow:
    dealt: int
    edge: Edge
    # Armor that the target has against this blow alone.
    cover: int = 0


def can_be_hurt(table: Table, holder: Holder) -> bool:
    if isinstance(holder, Threat):
        is_someone = forms.listed_as(table.rules, holder) in ("person", "group")
        return is_someone and not (holder.dead or holder.archived)
    return isinstance(holder, Character) and not (holder.step or table.is_out(holder))


def others(table: Table, *, hidden_too: bool) -> tuple[list[Threat], list[Threat]]:
    """Those who are no characters and can be hurt: the ones in the scene, and the rest."""
    found = table.where(Threat, lambda t: (hidden_too or t.is_known) and can_be_hurt(table, t))
    here = [each for each in found if scenes.is_present(table, each)]
    return here, sorted((t for t in found if t not in here), key=lambda each: fold(each.name))


def armor_of(table: Table, holder: Holder) -> int:
    if isinstance(holder, Threat):
        return stat_lines.of(table.rules, holder).armor
    return max(0, Profile(table, holder).number("armor"))


def land(table: Table, target: Holder, blow: Blow) -> None:
    if not (track := hit_points.track_of(table, target)):
        return
    armor = armor_of(table, target) + blow.cover
    counted, had = blow.edge.against(armor), tracks.standing(table, target, track)
    lost = max(0, blow.dealt - counted)
    if armor:
        # A monster's armor is the MC's to tell.
        to = MC if isinstance(target, Threat) else None
        table.say(Event.HARMED, _against_armor(target, blow, armor, lost), target, to=to)
    tracks.mark(table, target, track, -lost)
    if isinstance(target, Character) and blow.dealt:
        session = table.game.session
        target.last_blow = {"dealt": blow.dealt, "armor": counted, "had": had, "session": session}
        if lost and not had:
            hit_points.face_death(table, target)
        announce(table, target, "takes damage")


def _against_armor(target: Holder, blow: Blow, armor: int, lost: int) -> str:
    counted = blow.edge.against(armor)
    if blow.edge.ignores_armor:
        return f"{target.name}: {lost}, ignoring armor"
    pierced = f" ({armor}, less {blow.edge})" if counted != armor else ""
    return f"{target.name}: {blow.dealt} − {counted} armor{pierced} = {lost}"


def suffer(situation: Situation, subject: Holder, amount: int | str, edge: Edge) -> None:
    table = situation.table
    if can_be_hurt(table, subject):
        thrown = sums.Sum(situation, [sums.Part(amount)]).thrown()
        text = f"{subject.name} takes {thrown.total} damage{thrown.in_brackets}"
        table.say(Event.HARMED, text, subject.id, situation.actor)
        land(table, subject, Blow(thrown.total, edge))


@apply.register
def _restore(effect: effects.Restore, situation: Situation, subject: Holder) -> None:
    table = situation.table
    if not can_be_hurt(table, subject):
        _name_the_healing(effect, situation, 0)
        return
    amount = MOST if effect.restore == "all" else roll_healing(effect, situation, subject)
    if track := hit_points.track_of(table, subject):
        amount = tracks.mark(table, subject, track, amount)
    elif effect.restore == "all":
        amount = 0
    _name_the_healing(effect, situation, amount)


def _name_the_healing(effect: effects.Restore, situation: Situation, amount: int) -> None:
    if effect.names:
        situation.numbers[effect.names], situation.words[effect.names] = amount, str(amount)


@apply.register
def _weaken(effect: effects.Weaken, situation: Situation, subject: Holder) -> None:
    table = situation.table
    if isinstance(subject, Threat) and stat_lines.of(table.rules, subject):
        key = stat_lines.field_of(table.rules, subject)
        subject.fields[key] = stat_lines.weakened(subject.fields[key], effect.weaken)
    text = f"{subject.name} is weakened: {effect.weaken.replace('-', '−')}"
    table.say(Event.TOLD, text, subject.id, situation.actor)


def roll_healing(effect: effects.Restore, situation: Situation, subject: Holder | None) -> int:
    """With no subject, it is for someone whom Sitch does not keep, such as a hireling."""
    bonuses = [] if effect.bare else sums.bonuses(situation, "heals", subject)
    counted = [bonus for bonus in bonuses if bonus.toggle != "offered"]
    thrown = sums.Sum(situation, [sums.Part(effect.restore)], counted).thrown()
    text = f"{subject.name if subject else 'Someone'} heals {thrown.total}{thrown.in_brackets}"
    situation.table.say(Event.TOLD, text, subject and subject.id, situation.actor)
    sums.note_on_the_roll(situation, text)
    situation.run(effect for bonus in counted for effect in bonus.effects)
    return thrown.total


@apply.register
def _soften(effect: effects.Soften, situation: Situation, subject: Holder) -> None:
    table, rules = situation.table, hit_points.rules_of(situation.table)
    blow = subject.last_blow if isinstance(subject, Character) else {}
    dealt, armor, had = (blow.get(key, 0) for key in ("dealt", "armor", "had"))
    is_old = blow.get("session", table.game.session) != table.game.session
    if not isinstance(subject, Character) or dealt <= armor or is_old:
        table.forbid(
            "no-blow", f"{subject.name} has not just taken damage. Use this once they have."
        )
        return
    if effect.soften == "half":
        left = (dealt + table.ruling(rules.round_up_with)) // 2
    else:
        left = (
            0 if effect.soften == "all" else max(0, dealt - max(0, situation.amount(effect.soften)))
        )
    table.say(Event.HARMED, f"{subject.name} takes {left} damage in place of {dealt}", subject)
    tracks.set_track(table, subject, rules.track, had - max(0, left - armor))
    subject.last_blow = blow | {"dealt": left}
