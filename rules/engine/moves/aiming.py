"""Aiming a move at anyone: those in the scene first, and then whoever else is known."""

from functools import cached_property

from rules.engine.core import derived, tracks
from rules.engine.core.questions import Field, Option
from rules.engine.figures import forms, scenes
from rules.engine.moves import inputs
from rules.engine.state.pieces import Threat
from rules.searching import fold

# So many of one form are all offered outright, wherever they are.
_FEW = 12


class Anyone(inputs.Someone):
    name = "anyone"

    def field(self) -> Field:
        field = super().field()
        near = {each.id for each in self._near}
        field.further = [self._option(each) for each in self._others if each.id not in near]
        if field.further:
            field.most, field.hint = 1, ""
        return field

    def options(self) -> list[Option]:
        characters = [] if self.asked.form else super().options()
        return [*map(self._option, self._near), *characters]

    def is_worth_asking(self) -> bool:
        return bool(not self.asked.optional or self._others or self.options())

    @cached_property
    def _others(self) -> list[Threat]:
        return sorted(self.table.where(Threat, self._may_be_picked), key=lambda t: fold(t.name))

    def _may_be_picked(self, threat: Threat) -> bool:
        rules = self.table.rules
        is_here_unseen = self.situation.by_mc and scenes.is_present(self.table, threat)
        if not (threat.is_known or is_here_unseen):
            return False
        if self.asked.form:
            # By what it seems to be, or being refused would give away what it is.
            return forms.as_players_see(rules, threat) == self.asked.form
        return forms.listed_as(rules, threat) in ("person", "group")

    @cached_property
    def _near(self) -> list[Threat]:
        are_few = self.asked.form and len(self._others) <= _FEW
        there = [each for each in self._others if are_few or scenes.is_present(self.table, each)]
        return [each for each in there if not self._is_down(each)]

    def _is_down(self, threat: Threat) -> bool:
        body, harm = tracks.body_of(self.table, threat), tracks.value(threat, tracks.DAMAGE)
        return threat.dead or derived.is_disabled(self.table.rules, body, harm)

    def _option(self, threat: Threat) -> Option:
        state = " (dead)" if threat.dead else "" if threat.is_known else " (hidden)"
        return Option(threat.id, threat.name + state, self.standing(threat))

    def take(self, picks: list[str]) -> None:
        situation, threat = self.situation, self.table.find(Threat, picks[0])
        if threat is None:
            super().take(picks)
        elif threat.is_known:
            situation.target = threat
            self.keep(1, threat.name)
        else:
            situation.unseen = threat
            del situation.values[self.key]
            self.take_nothing()
