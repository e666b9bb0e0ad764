"""Harm and healing that a move deals by itself."""

from rules.engine.combat import casualties
from rules.engine.combat.harm import Hit, land, weigh
from rules.engine.combat.weapons import Source
from rules.engine.core import tracks
from rules.engine.core.effects import Situation, apply
from rules.engine.relations import hx
from rules.engine.state.pieces import Character, Holder, Threat
from rules.schema import effects


@apply.register
def _harm(effect: effects.Harm, situation: Situation, subject: Holder) -> None:
    table = situation.table
    if isinstance(subject, Threat) and not casualties.can_be_harmed(table, subject):
        return
    if table.rules.harm and not casualties.is_out(table, subject):
        dealer = situation.actor if subject is not situation.actor else None
        amount = situation.count(effect.harm)
        source = Source("", "", amount, effect.tags, dealer=dealer)
        blow = weigh(table, subject, [Hit(source, plain=True)])
        land(table, blow, same_blow=situation.move == table.rules.harm.move)


@apply.register
def _heal(effect: effects.Heal, situation: Situation, subject: Holder) -> None:
    table = situation.table
    if not (table.rules.harm and isinstance(subject, Character)) or table.is_out(subject):
        return
    track = table.rules.harm.track
    harm = tracks.standing(table, subject, track)
    floor = min(harm, situation.count(effect.down_to))
    wanted = max(harm - situation.count(effect.heal), floor)
    healed = -tracks.set_track(table, subject, track, wanted)
    if isinstance(situation.actor, Character):
        hx.change(table, situation.actor, subject, healed)
