"""The countdown of anything that the MC keeps: its length, its labels and each segment's text."""

from rules.engine.core import clocks, questions, tracks
from rules.engine.core.questions import Answers, Field, Option, Posted
from rules.engine.state.events import Event
from rules.engine.state.pieces import Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import MC, NAME_LIMIT
from rules.schema.segments import MOST_SEGMENTS
from rules.schema.world import Form
from rules.typed import clamp, one_line, whole_number

_USUAL_LENGTHS = (4, 6, 8)
_OTHER = "other"


def steps(threat: Threat) -> list[tuple[str, str]]:
    """Each segment, as its time or count and its words, which may be none."""
    clock = clocks.countdown(threat.length, ("",) * len(threat.labels))
    numbers = range(1, threat.length + 1) if threat.has_countdown else ()
    return [(clocks.reading(clock, n), tracks.segment_words(threat, n)) for n in numbers]


def next_step(threat: Threat) -> str:
    """What the next segment that says anything says, and when."""
    ahead = steps(threat)[tracks.value(threat, tracks.COUNTDOWN) :]
    for distance, (time, words) in enumerate(ahead):
        if words:
            return f"At {time}: {words}" if distance else f"Next: {words}"
    return ""


def fields(form: Form, threat: Threat, posted: Posted) -> list[Field]:
    length, rest = _shape(threat, posted)
    if form.countdown == "always":
        return [*length, *questions.folded_under("Each segment", rest)]
    return questions.folded_under(
        "Countdown", [_switch(threat), _secrecy(form, threat), *length, *rest]
    )


def _shape(threat: Threat, posted: Posted) -> tuple[list[Field], list[Field]]:
    """Its length, and then the boxes for segments, which follow the length and labels."""
    offered = [Option(str(n), str(n)) for n in sorted({*_USUAL_LENGTHS, threat.length})]
    offered.append(Option(_OTHER, "Another number"))
    length = [questions.pick("length", "Segments", offered, [str(threat.length)])]
    if questions.first(posted, "length") == _OTHER:
        length.append(questions.number("other_length", "How many", None, 1, MOST_SEGMENTS))
    listed = "\n".join(threat.labels)
    naming = "One to a line, if you like. Players see each once it is reached."
    labels = _labels(questions.first(posted, "labels") if "labels" in posted else listed)
    clock = clocks.countdown(_length(threat, posted), tuple(labels[:MOST_SEGMENTS]))
    texts = dict(enumerate(threat.segments))
    segments = [
        questions.text(f"segment{n}", f"At {clocks.reading(clock, n + 1)}", texts.get(n, ""))
        for n in range(clock.max)
    ]
    named = questions.long_text("labels", "What the segments are called", listed, hint=naming)
    return length, [named, *segments]


def _switch(threat: Threat) -> Field:
    hint = (
        "Unticking it erases its marks, and keeps the texts for later."
        if threat.has_countdown
        else "Writing a segment's text starts one too."
    )
    return questions.tick("has_countdown", "It has a countdown", threat.has_countdown, hint=hint)


def _secrecy(form: Form, threat: Threat) -> Field:
    """A countdown starts hidden if it is given to someone whom the players know, or may meet."""
    is_met = threat.is_known or (threat.id and form.listed_as in ("person", "place"))
    hidden = threat.countdown_hidden or (is_met and not threat.has_countdown)
    options = [Option("shown", "Whenever it is shown"), Option("hidden", "No, it is secret")]
    chosen = "hidden" if hidden else "shown"
    return questions.select("countdown_seen", "Players see the countdown", options, chosen)


def _length(threat: Threat, given: Posted) -> int:
    picked = questions.first(given, "length")
    wanted = whole_number(questions.first(given, "other_length") if picked == _OTHER else picked)
    return clamp(wanted or threat.length, 1, MOST_SEGMENTS)


def _labels(typed: str) -> list[str]:
    return [one_line(label)[:NAME_LIMIT] for label in typed.strip().splitlines()]


def show(table: Table, threat: Threat, shown: bool) -> None:
    """Even then, players see it only while the rest of the threat is shown."""
    if not threat.has_countdown:
        raise Refusal("no-such-track", f"{threat.name} has no countdown any more.")
    if threat.countdown_hidden != shown:
        return
    threat.countdown_hidden = not shown
    if shown:
        table.headline(Event.COUNTDOWN_SHOWN, f"A countdown is running: {threat.name}", threat)
    else:
        table.headline(Event.EDITED, f"Hid the countdown of {threat.name}", threat, to=MC)


def end(threat: Threat) -> None:
    """Its texts are kept for later."""
    threat.has_countdown = threat.countdown_hidden = False
    threat.tracks.pop(tracks.COUNTDOWN, None)


def write(form: Form, threat: Threat, answers: Answers) -> None:
    threat.length = _length(threat, answers.given)
    if answers.text("labels") != "\n".join(threat.labels).strip():
        threat.labels = _labels(answers.text("labels"))
        if len(threat.labels) > threat.length:
            counts = f"{threat.length} segments, and you named {len(threat.labels)}"
            raise Refusal(
                "too-many-labels", f"The countdown has {counts}. Lengthen it, or name fewer."
            )
    # The texts past the end of a shortened one are kept, in case it is lengthened again.
    kept = dict(enumerate(threat.segments))
    written = {
        n: answers.text(key)
        for n in range(MOST_SEGMENTS)
        if (key := f"segment{n}") in answers.given
    }
    texts = [(kept | written).get(n, "") for n in range(max(threat.length, len(kept)))]
    started = not threat.has_countdown and any(text not in ("", *threat.segments) for text in texts)
    threat.has_countdown = form.countdown == "always" or answers.ticked("has_countdown") or started
    threat.segments = texts if any(texts) else []
    marked = min(tracks.value(threat, tracks.COUNTDOWN), threat.length)
    tracks.put(threat.tracks, tracks.COUNTDOWN, marked)
    if "countdown_seen" in answers.given:
        threat.countdown_hidden = answers.text("countdown_seen") == "hidden"
    if not threat.has_countdown:
        end(threat)
