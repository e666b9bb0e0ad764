"""Threats, as the MC and as the players see them."""

from dataclasses import dataclass

from campaign.drawing.panels import Context, panel
from campaign.drawing.viewing import View
from campaign.panels.meters import Meter
from campaign.writes.registry import AT_THE_TABLE, MC_ONLY
from rules.engine.combat import battles, casualties, harm
from rules.engine.core import derived, tracks
from rules.engine.figures import forms, stat_lines
from rules.engine.running import countdowns, fronts, threats
from rules.engine.state.pieces import CustomMove, Threat, Walkingsuit
from rules.schema.world import Form
from sheets.panels import readings
from sheets.panels.suit import suit_figures

_SEEN = {"hidden": "hidden", "named": "name shown", "shown": "shown"}
# With more people, places and threats than this, their tab is drawn only while it is open.
_WITH_THE_PAGE = 60


@dataclass
class ThreatCard:
    view: View
    threat: Threat

    @property
    def visibility(self) -> str:
        return _SEEN.get(self.threat.visibility, "hidden")

    @property
    def secrecy(self) -> str:
        """What players do not see of it, if anything."""
        if self.threat.visibility != "shown":
            return self.visibility
        return "countdown hidden" if self.threat.countdown_hidden else ""

    @property
    def form(self) -> Form:
        return forms.of(self.view.rules, self.threat)

    @property
    def kind(self) -> str:
        """Its kind and impulse, or else its form and what was picked for it."""
        chosen = [self.threat.fields.get(key) for key, f in self.form.fields.items() if f.impulse]
        impulse = next((o for o in threats.impulses(self.view.rules) if o.key in chosen), None)
        if impulse:
            return f"{impulse.name}, {impulse.text}"
        picked = [self.threat.fields.get(key) for key, f in self.form.fields.items() if f.options]
        return " · ".join(filter(None, [self.form.name, *picked]))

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
        line = str(stat_lines.of(rules, threat))
        return " · ".join(filter(None, [self.state, ", ".join(numbers), line]))

    @property
    def marked(self) -> int:
        return tracks.value(self.threat, tracks.COUNTDOWN)

    @property
    def steps(self) -> list[tuple[str, str]]:
        return countdowns.steps(self.threat)

    @property
    def progress(self) -> str:
        """What its segment is called and what comes next, or else the last thing that it did."""
        ahead = countdowns.next_step(self.threat)
        if not ahead:
            return f"Now: {self.reached[-1][1]}" if self.reached else ""
        names = [name for name in self.threat.labels[: self.marked] if name]
        return f"Now: {names[-1]} · {ahead}" if names else ahead

    @property
    def reached(self) -> list[tuple[str, str]]:
        """The time and text of each segment reached that has any."""
        return [(time, text) for time, text in self.steps[: self.marked] if text]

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
        facts += [("Notes", threat.text)]
        return [(name, text) for name, text in facts if text]


def _active(view: View) -> list[Threat]:
    return [threat for threat in threats.ordered(view.table) if not threat.archived]


@panel("threats-tab", "threats/threats-tab.html")
def threats_tab(view: View) -> Context:
    return {"is_crowded": len(view.table.all(Threat)) > _WITH_THE_PAGE}


def _by_front(view: View) -> dict[str, list[str]]:
    """The ids of each front's threats, and last, under "", of any that are in none."""

    def sort() -> dict[str, list[str]]:
        table, rules = view.table, view.rules
        suited = {suit.owner for suit in table.all(Walkingsuit)}
        groups = [group for group in threats.groups(table) if not group.archived]
        under: dict[str, list[str]] = {group.id: [] for group in groups}
        loose: list[str] = []
        for each in _active(view):
            if each.id not in under and (each.id in suited or not threats.is_plain(rules, each)):
                above = (under[up.id] for up in threats.above(table, each) if up.id in under)
                next(above, loose).append(each.id)
        return under | ({"": loose} if loose else {})

    return view.table.remembered("threats by front", sort)


@panel("threats", "threats/threats.html", later_for=MC_ONLY)
def threat_list(view: View) -> Context:
    rules = view.rules
    blanks = {key: threats.blank(rules, key) for key in rules.forms}
    return {
        "forms": {
            key: rules.forms[key].name
            for key, blank in blanks.items()
            if not threats.is_plain(rules, blank)
        },
        "fronts": list(_by_front(view)),
        "archived": [threat for threat in threats.ordered(view.table) if threat.archived],
    }


@panel("front", "threats/front.html")
def front_card(view: View, front_id: str) -> Context:
    every = _by_front(view)
    return {
        "front": view.table.find(Threat, front_id),
        "members": every[front_id],
        "among_fronts": len(every) > 1,
    }


@panel("threat", "threats/threat.html")
def threat_card(view: View, threat_id: str) -> Context:
    table, rules = view.table, view.rules
    threat = table.get(Threat, threat_id)
    is_listed = forms.of(rules, threat).listed_as is not None
    return {
        "card": ThreatCard(view, threat),
        "moves": table.of(CustomMove, threat_id),
        "cast": fronts.cast(table, threat),
        "has_written_cast": fronts.WRITTEN_CAST in threat.fields,
        "is_listed": is_listed,
        "can_unmake": is_listed and threats.threatens(rules, threat),
    }


@panel("more-countdowns", "threats/more-countdowns.html", later_for=MC_ONLY)
@panel("threats-in-brief", "threats/threats-in-brief.html")
def threats_in_brief(view: View) -> Context:
    running = [threat for threat in _active(view) if threat.has_countdown]
    return {"threats": running, "form": forms.for_countdown(view.rules)}


@panel("threat-in-brief", "threats/threat-in-brief.html")
def threat_in_brief(view: View, threat_id: str) -> Context:
    return {"card": ThreatCard(view, view.table.get(Threat, threat_id))}


@panel("more-known", "threats/more-known.html", later_for=AT_THE_TABLE, shared=True)
@panel("known-threats", "threats/known-threats.html", shared=True)
def known_threats(view: View) -> Context:
    """Countdowns and the battle's enemies. Everyone else whom players know is under World."""
    enemies = {enemy.id for enemy in battles.enemies(view.table)} if view.table.battle else set()
    known = [threat for threat in _active(view) if threat.is_known]
    # The MC sees this list on a player's sheet, and must see there what the player does.
    running = {
        threat.id
        for threat in known
        if forms.of(view.rules, threat).listed_as is None
        or not view.table.audience(threat, tracks.ITS_COUNTDOWN)
    }
    return {
        "countdowns": [ThreatCard(view, t) for t in known if t.id in running - enemies],
        "enemies": [ThreatCard(view, threat) for threat in known if threat.id in enemies],
    }


@panel("its-countdown", "threats/its-countdown.html")
def its_countdown(view: View, threat_id: str) -> Context:
    """On a card under World, where a tap on a pin leads."""
    threat = view.table.get(Threat, threat_id)
    return {
        "card": ThreatCard(view, threat),
        "is_secret": bool(view.table.audience(threat, tracks.ITS_COUNTDOWN)),
    }
