"""The countdown of anything that the MC keeps: its length, its labels and each segment's text."""

from rules.engine.core import clocks, questions, tracks
from rules.engine.core.questions import Answers, Field, Option, Posted
from rules.engine.state.pieces import Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import NAME_LIMIT
from rules.schema.parts import MOST_SEGMENTS
from rules.schema.world import Form
from rules.typed import clamp, one_line, whole_number

_USUAL_LENGTHS = (4, 6, 8)


def steps(threat: Threat) -> list[tuple[str, str]]:
    """What each segment reads, and its text."""
    clock = clocks.countdown(threat.length, tuple(threat.labels))
    texts = enumerate(threat.segments[: threat.length], 1) if threat.has_countdown else ()
    return [(clocks.reading(clock, number), text) for number, text in texts]


def fields(form: Form, threat: Threat, posted: Posted) -> list[Field]:
    """The boxes for segments follow the length and labels, as those are answered."""
    offered = [Option(str(n), str(n)) for n in sorted({*_USUAL_LENGTHS, threat.length})]
    length = questions.pick("length", "Segments", offered, [str(threat.length)])
    listed = ", ".join(threat.labels)
    naming = "With commas between them. Players see each once it is reached."
    rare = [
        questions.number("other_length", "Or another number of them", None, 1, MOST_SEGMENTS),
        questions.text("labels", "What they are called", listed, most=2000, hint=naming),
    ]
    labels = _labels(questions.first(posted, "labels") if "labels" in posted else listed)
    clock = clocks.countdown(_length(threat, posted), tuple(labels[:MOST_SEGMENTS]))
    texts = dict(enumerate(threat.segments))
    segments = [
        questions.text(f"segment{n}", f"At {clocks.reading(clock, n + 1)}", texts.get(n, ""))
        for n in range(clock.max)
    ]
    if form.countdown == "always":
        return [length, *questions.folded_under("Each segment", rare + segments)]
    return questions.folded_under("Countdown", [_switch(threat), length, *rare, *segments])


def _switch(threat: Threat) -> Field:
    hint = (
        "Unticking it erases its marks, and keeps the texts for later."
        if threat.has_countdown
        else "Writing a segment's text starts one too."
    )
    return questions.tick("has_countdown", "It has a countdown", threat.has_countdown, hint=hint)


def _length(threat: Threat, given: Posted) -> int:
    typed, picked = (whole_number(questions.first(given, n)) for n in ("other_length", "length"))
    return clamp(typed or picked or threat.length, 1, MOST_SEGMENTS)


def _labels(typed: str) -> list[str]:
    return [one_line(label)[:NAME_LIMIT] for label in typed.split(",")] if typed.strip(", ") else []


def write(form: Form, threat: Threat, answers: Answers) -> None:
    threat.length = _length(threat, answers.given)
    if answers.text("labels") != ", ".join(threat.labels):
        threat.labels = _labels(answers.text("labels").rstrip(", "))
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
    tracks.put(threat.tracks, tracks.COUNTDOWN, marked if threat.has_countdown else 0)
