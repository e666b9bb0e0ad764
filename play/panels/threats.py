"""Threats, as the MC and as the players see them."""

from dataclasses import dataclass

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.panels.meters import Meter
from rules.engine.combat import casualties, harm
from rules.engine.core import derived, forms, tracks
from rules.engine.running import countdowns, threats
from rules.engine.state.pieces import CustomMove, Threat, Walkingsuit
from rules.schema.world import Form
from sheets.panels import readings
from sheets.panels.suit import suit_figures

_SEEN = {"hidden": "hidden", "named": "name shown", "shown": "shown"}


@dataclass
class ThreatCard:
    view: View
    threat: Threat

    @property
    def visibility(self) -> str:
        return _SEEN.get(self.threat.visibility, "hidden")

    @property
    def form(self) -> Form:
        return forms.of(self.view.rules, self.threat)

    @property
    def kind(self) -> str:
        """Its kind and impulse, or else its form."""
        chosen = [self.threat.fields.get(key) for key, f in self.form.fields.items() if f.impulse]
        impulse = next((o for o in threats.impulses(self.view.rules) if o.key in chosen), None)
        return f"{impulse.name}, {impulse.text}" if impulse else self.form.name

    @property
    def harmable(self) -> bool:
        return bool(self.view.rules.harm and self.form.harmed_as)

    @property
    def can_be_hit(self) -> bool:
        return self.harmable and casualties.can_be_harmed(self.view.table, self.threat)

    @property
    def aim(self) -> str:
        return harm.aimed_at(self.view.table, self.threat).id

    @property
    def state(self) -> str:
        return casualties.state(self.view.table, self.threat) or self.threat.status

    @property
    def is_out(self) -> bool:
        return casualties.is_out(self.view.table, self.threat)

    @property
    def fighting(self) -> str:
        """Such as "many hurt · small, 3 harm, 1 armor"."""
        threat, rules = self.threat, self.view.rules
        is_gang = tracks.body_of(self.view.table, threat) == "gang"
        sizes = rules.harm.sizes if rules.harm and is_gang else []
        numbers = [
            *sizes[threat.size : threat.size + 1],
            *([f"{threat.harm} harm {threat.tags}".strip()] if threat.harm else []),
            *([f"{threat.armor} armor"] if threat.armor else []),
        ]
        return " · ".join(filter(None, [self.state, ", ".join(numbers)]))

    @property
    def segment(self) -> str:
        """The text of the latest segment reached that has any."""
        return self.reached[-1][1] if self.reached else ""

    @property
    def reached(self) -> list[tuple[str, str]]:
        """The time and text of each segment reached that has any."""
        so_far = countdowns.steps(self.threat)[: tracks.value(self.threat, tracks.COUNTDOWN)]
        return [(time, text) for time, text in so_far if text]

    @property
    def suit(self) -> Walkingsuit | None:
        return self.view.profile(self.threat).suit

    @property
    def suitable(self) -> bool:
        return bool(self.view.rules.suit) and self.form.harmed_as == "npc"

    @property
    def suit_summary(self) -> str:
        assert self.suit
        systems = [system.name for system in derived.fitted_systems(self.view.rules, self.suit)]
        return (
            f"Suit: {', '.join(suit_figures(self.view.profile(self.threat)))}. "
            f"{', '.join(systems)}."
        )

    @property
    def clocks(self) -> list[Meter]:
        threat, table = self.threat, self.view.table
        own = [tracks.COUNTDOWN] * threat.has_countdown
        own += [tracks.DAMAGE] * (
            self.harmable and self.form.harmed_as == "vehicle" and self._progress_seen
        )
        suit = readings.meters(self.view.profile(threat), self.suit) if self.suit else []
        return [Meter(table, threat, key) for key in own] + readings.shaped(suit, "countdown")

    @property
    def _progress_seen(self) -> bool:
        return self.view.is_mc or self.threat.visibility == "shown"

    @property
    def tally(self) -> Meter | None:
        table, threat = self.view.table, self.threat
        # Most threats are places and afflictions, which never fight.
        fights = threat.harm or threat.armor or casualties.harm_on(table, threat)
        counted = self.form.harmed_as != "vehicle" and (fights or not self.form.may_fight)
        return Meter(table, threat, tracks.DAMAGE) if self.harmable and counted else None

    @property
    def facts(self) -> list[tuple[str, str]]:
        threat = self.threat
        fields = forms.fields_of(self.view.rules, threat).items()
        facts = [
            (spec.name, threat.fields.get(key, "")) for key, spec in fields if not spec.impulse
        ]
        segments = "\n".join(f"{time}  {text}" for time, text in countdowns.steps(threat) if text)
        facts += [("Countdown", segments), ("Notes", threat.text)]
        return [(name, text) for name, text in facts if text]


def _active(view: View) -> list[Threat]:
    return [threat for threat in threats.ordered(view.table) if not threat.archived]


@panel("threats", "dashboard/threats.html")
def threat_list(view: View) -> Context:
    active = _active(view)
    fronts = [group for group in threats.groups(view.table) if not group.archived]
    shown = {front.id for front in fronts}
    return {
        "forms": {key: form.name for key, form in view.rules.forms.items()},
        "fronts": [(front, [t for t in active if t.front == front.id]) for front in fronts],
        "loose": [t for t in active if not {t.id, t.front} & shown],
        "archived": [threat for threat in threats.ordered(view.table) if threat.archived],
    }


@panel("threat", "dashboard/threat.html")
def threat_card(view: View, threat_id: str) -> Context:
    card = ThreatCard(view, view.table.get(Threat, threat_id))
    return {"card": card, "moves": view.table.of(CustomMove, threat_id)}


@panel("threats-in-brief", "dashboard/threats-in-brief.html")
def threats_in_brief(view: View) -> Context:
    return {"threats": [threat for threat in _active(view) if threat.has_countdown]}


@panel("threat-in-brief", "dashboard/threat-in-brief.html")
def threat_in_brief(view: View, threat_id: str) -> Context:
    return {"card": ThreatCard(view, view.table.get(Threat, threat_id))}


@panel("known-threats", "parts/known-threats.html", shared=True)
def known_threats(view: View) -> Context:
    known = [threat for threat in _active(view) if threat.visibility != "hidden"]
    return {"threats": [ThreatCard(view, threat) for threat in known]}
