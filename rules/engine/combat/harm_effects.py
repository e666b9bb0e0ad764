"""Harm and healing that a move deals by itself."""

from rules.engine.combat import casualties
from rules.engine.combat.harm import Hit, land, weigh
from rules.engine.combat.weapons import Source
from rules.engine.core import tracks
from rules.engine.core.effects import Scene, apply
from rules.engine.relations import hx
from rules.engine.state.pieces import Holder, Sheet
from rules.schema import effects


@apply.register
def _harm(effect: effects.Harm, scene: Scene, subject: Holder) -> None:
    table = scene.table
    if table.rules.harm and not casualties.is_out(table, subject):
        dealer = scene.actor if subject is not scene.actor else None
        amount = effect.harm + scene.amount(effect.plus)
        source = Source("", "", amount, effect.tags, dealer=dealer)
        blow = weigh(table, subject, [Hit(source, plain=True)])
        land(table, blow, same_blow=scene.move == table.rules.harm.move)


@apply.register
def _heal(effect: effects.Heal, scene: Scene, subject: Holder) -> None:
    table = scene.table
    if not (table.rules.harm and isinstance(subject, Sheet)) or table.is_out(subject):
        return
    track = table.rules.harm.track
    harm = subject.tracks.get(track, 0)
    floor = min(harm, effect.down_to)
    healed = -tracks.set_track(table, subject, track, max(harm - effect.heal, floor))
    if isinstance(scene.actor, Sheet):
        hx.change(table, scene.actor, subject, healed)
