"""A game session as a story: its moments in the order that they happened, scene by scene."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

from django.db.models import Func, Q, QuerySet, TextField

from campaign.drawing.viewing import View
from campaign.models import Entry
from campaign.recaps import gaps, knowing, moments, numbers
from campaign.recaps.moments import MEETING, Kind, Moment, Teller, Words
from campaign.recaps.recalling import Recalling
from rules.engine.core import tracks
from rules.engine.running import recaps
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Piece, Threat, Tie, kind_of

_A_BAND = 3


@dataclass
class Scene:
    # Empty for what came before any scene was set.
    heading: str = ""
    moments: list[Moment] = field(default_factory=list)


class Given(NamedTuple):
    name: str
    star: str
    wish: str


class Story:
    def __init__(self, view: View, session: int, entries: list[Entry]) -> None:
        self.view, self.session, self.entries = view, session, entries

    @cached_property
    def scenes(self) -> list[Scene]:
        about = {key for entry in self.entries for line in entry.told for key in line["about"]}
        cast = self._changed(Threat.kind) | {key for key in about if kind_of(key) == Threat.kind}
        teller = Teller(Recalling.of(self.view, cast), self._gone_ties(), self._met_before())
        scenes = [Scene()]
        for entry in self.entries:
            told = list(teller.moments(entry))
            if entry.event == Event.SCENE and self.view.seat.sees(entry.audience):
                # Its place may be hidden now. What follows still did not happen in the last one.
                named = [moment.text for moment in told if moment.kind == Kind.SCENE]
                scenes.append(Scene(named[0] if named else "Another scene"))
            scenes[-1].moments += [moment for moment in told if moment.kind != Kind.SCENE]
        _drop_repeats(scenes)
        for scene in scenes:
            scene.moments = _gathered(scene.moments)
        return [scene for scene in scenes if scene.heading or scene.moments]

    @property
    def moments(self) -> list[Moment]:
        return [moment for scene in self.scenes for moment in scene.moments]

    @cached_property
    def numbers(self) -> list[Moment]:
        return numbers.of(self.view, self.entries)

    def _changed(self, kind: str) -> set[str]:
        subjects = {change["subject"] for entry in self.entries for change in entry.changes}
        return {subject for subject in subjects if kind_of(subject) == kind}

    def _gone_ties(self) -> dict[str, Tie]:
        unseen = {key for key in self._changed(Tie.kind) if not self.view.table.find(Tie, key)}
        return knowing.removed_ties(self.view, unseen) if unseen else {}

    def _met_before(self) -> set[str]:
        threats = self._changed(Threat.kind)
        if not threats or self.session < 2:
            return set()
        paths = [f"{key}/{name}" for key in threats for name in ("", "visibility")]
        earlier = _standing(self.view).filter(
            session__range=(1, self.session - 1), between=False, touches__overlap=paths
        )
        changes = (each for entry in earlier for each in entry.changes)
        return {c["subject"] for c in changes if c["subject"] in threats and moments.introduces(c)}


def of(view: View, session: int) -> Story:
    return with_what_followed(view, session)[0]


def of_the_cast(view: View, session: int) -> Story:
    """Only enough of it to say who was met and who died, which is far quicker to read.

    A death counts between game sessions too. Whoever is added then is met when they appear.
    """
    table, played = view.table, _standing(view).filter(session=session)
    last = played.order_by("-number").values_list("number", flat=True).first() or 0
    played = played.filter(number__gt=last - gaps.LATELY)
    paths = played.annotate(path=Func("touches", function="unnest", output_field=TextField()))
    touched = set(paths.order_by().values_list("path", flat=True).distinct())
    met = _paths(touched, Threat, "", "visibility", f"sessions.{session}")
    died = _paths(touched, Threat, "dead", f"tracks.{tracks.DAMAGE}")
    if table.rules.harm:
        died += _paths(touched, Character, f"flags.{table.rules.harm.dead}")
    entries = played.filter(Q(between=False, touches__overlap=met) | Q(touches__overlap=died))
    return Story(view, session, list(entries.order_by("number")))


def _paths(touched: set[str], kind: type[Piece], *keys: str) -> list[str]:
    parts = (path.partition("/") for path in touched if kind_of(path) == kind.kind)
    return [f"{subject}/{key}" for subject, slash, key in parts if slash and key in keys]


def with_what_followed(view: View, session: int) -> tuple[Story, Story]:
    """The game session, with the answers to what it asked, and the play before the next one."""
    during: dict[int, Entry] = {}
    between: list[Entry] = []
    for entry in _standing(view).filter(session=session).order_by("number"):
        if entry.between and entry.follows not in during:
            between.append(entry)
        else:
            during[entry.number] = entry
    return Story(view, session, list(during.values())), Story(view, session, between)


def stars_and_wishes(view: View, session: int) -> list[Given]:
    seats = view.snapshot.seats
    return [
        Given(seats[each.seat].name if each.seat in seats else "Someone", each.star, each.wish)
        for each in recaps.all_feedback(view.table, session)
    ]


def _standing(view: View) -> QuerySet[Entry]:
    """A private entry may make an open change, so each line and change is judged by itself."""
    entries = Entry.objects.standing().filter(campaign=view.campaign, quiet=False)
    return entries.defer("touches")


def _drop_repeats(scenes: list[Scene]) -> None:
    """Someone is met once, and an improvement that has been chosen is told as that."""
    met: set[str] = set()
    unchosen: dict[str, list[Moment]] = {}
    dropped: set[int] = set()
    for moment in (moment for scene in scenes for moment in scene.moments):
        whose = moment.who[0].id if moment.who else ""
        if moment.kind == Kind.MET:
            dropped |= {id(moment)} if whose in met else set()
            met.add(whose)
        elif moment.kind == Kind.EARNED:
            unchosen.setdefault(whose, []).append(moment)
        elif moment.kind == Kind.IMPROVED and unchosen.get(whose):
            dropped.add(id(unchosen[whose].pop(0)))
    for scene in scenes:
        scene.moments = [moment for moment in scene.moments if id(moment) not in dropped]


def _gathered(told: list[Moment]) -> list[Moment]:
    """One line for who was there, and one for each run of the hurt. Nobody is hurt twice."""
    met = {moment.who[0].id for moment in told if moment.kind == Kind.MET}
    died = {moment.who[0].id for moment in told if moment.kind == Kind.DIED}
    named = {Kind.WITH: met, Kind.HURT: died, Kind.DAMAGED: died}
    runs: list[list[Moment]] = []
    for moment in told:
        if moment.kind not in named:
            runs.append([moment])
        elif moment.who[0].id not in named[moment.kind]:
            named[moment.kind].add(moment.who[0].id)
            last = runs[-1][-1] if runs else None
            if last and (last.kind, last.secret) == (moment.kind, moment.secret):
                runs[-1].append(moment)
            else:
                runs.append([moment])
    lines = [_as_one(run) if run[0].kind in named else run[0] for run in runs]
    return _tallied(_met_together(lines))


def _met_together(told: list[Moment]) -> list[Moment]:
    """A band of monsters is one line. Anyone with more than a name keeps their own."""

    def bare(moment: Moment) -> tuple[bool, bool]:
        return moment.kind == Kind.MET and moment.words == [MEETING, *moment.who], moment.secret

    joined = []
    for (is_bare, secret), group in groupby(told, bare):
        run = list(group)
        if is_bare and len(run) >= _A_BAND:
            who = [moment.who[0] for moment in run]
            run = [Moment(Kind.MET, [MEETING, *_listed([[each] for each in who])], who, secret)]
        joined += run
    return joined


def _tallied(told: list[Moment]) -> list[Moment]:
    runs = [list(run) for _, run in groupby(told, lambda moment: (moment.text, moment.secret))]
    return [
        replace(first, words=[*first.words, f" ×{len(rest) + 1}"]) if rest else first
        for first, *rest in runs
    ]


def _listed(each: list[Words]) -> Words:
    names = list(each[0])
    for words in each[1:]:
        names += [" and " if words is each[-1] else ", ", *words]
    return names


def _as_one(run: list[Moment]) -> Moment:
    names = _listed([moment.words for moment in run])
    verb = f" {'are' if len(run) > 1 else 'is'} {run[0].kind}"
    words = ["With ", *names] if run[0].kind == Kind.WITH else [*names, verb]
    return Moment(run[0].kind, words, [moment.who[0] for moment in run], run[0].secret)
