"""Talk: saying something in the log, and correcting or removing it."""

import re

from campaign.log import revisions
from campaign.models import Entry
from campaign.pictures import holders, keys
from campaign.talk import threads
from campaign.talk.dice import throw
from campaign.writes.registry import Act, action, not_yours
from rules import typed
from rules.engine.core import questions
from rules.engine.core.prompts import Notice
from rules.engine.core.questions import LINE_LIMIT, TEXT_LIMIT, Answers, Option, Question
from rules.engine.figures import forms
from rules.engine.plain_dice import dice_notation
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.values import MC, among
from rules.searching import fold

# What is posted as `as`, apart from the id of a character or person.
ONESELF, NARRATOR = "self", "narrator"
_COMMAND = re.compile(r"/([a-z]{1,20})(?:\s+|$)(.*)", re.IGNORECASE | re.DOTALL)
_WHISPERS = ("gm", "mc", "w", "whisper")
# In words.
_LONGEST_NAME = 8


@action("say", undo=Entry.Undo.NEVER)
def say(act: Act) -> None:
    """Posts a `line`, and perhaps whom it is said `as` and `to`."""
    words = typed.lines(questions.first(act.posted, "line")).strip()
    if not words:
        raise Refusal("needs-answer", "Type something to say.")
    questions.within_limit(words, "Say", TEXT_LIMIT)
    audience = threads.chosen(act.snapshot, act.seat, act.posted.get("to", []))
    voice = questions.first(act.posted, "as") or usual_voice(act)
    if dice_notation.is_command(words):
        act.entry.undo = Entry.Undo.OWN
        throw(
            act, questions.within_limit(typed.one_line(words), "Dice", LINE_LIMIT), audience, voice
        )
    elif command := _COMMAND.fullmatch(words):
        readers, words = _whispered(act, command[1].lower(), command[2])
        _speak(act, words, voice, readers)
    else:
        _speak(act, words, voice, audience)


def _whispered(act: Act, command: str, rest: str) -> tuple[str, str]:
    """The audience and words of `/gm words` or `/w Name words`. Nothing else is said aloud."""
    if command not in _WHISPERS:
        advice = "There are /r, /gm and /w with a name."
        raise Refusal("no-such-command", f"Sitch has no command /{command}. {advice}")
    words = rest.split()
    to = {fold(name): MC for name in ("gm", "mc", act.table.rules.words.mc)}
    to |= {fold(sheet.name): sheet.seat or MC for sheet in act.table.party()}
    to |= {fold(seat.name): seat.key for seat in threads.players(act.snapshot) if not seat.revoked}
    if command in ("gm", "mc"):
        words = ["mc", *words]
    for count in range(min(len(words) - 1, _LONGEST_NAME), 0, -1):
        if key := to.get(fold(" ".join(words[:count]))):
            return threads.chosen(act.snapshot, act.seat, [key]), " ".join(words[count:])
    raise Refusal("nobody-to-pick", "Give a player's or a character's name, and then the words.")


def usual_voice(act: Act) -> str:
    own = (sheet.id for sheet in act.table.played_by(act.seat.key))
    return NARRATOR if act.seat.is_mc else next(own, ONESELF)


def _speak(act: Act, words: str, voice: str, audience: str) -> None:
    table = act.table
    holders.take_into_talk(act, words)
    if voice == ONESELF:
        act.entry.voice, speaker = act.seat.name, ""
    elif voice == NARRATOR and act.seat.is_mc:
        table.headline(Event.NARRATED, words, to=audience)
        return
    elif act.seat.is_mc and (person := table.find(Threat, voice)):
        is_named = person.is_known and bool(forms.listed_as(table.rules, person))
        act.entry.voice, speaker = (person.name, person.id) if is_named else ("A voice", "")
    else:
        sheet = act.own(Character, voice)
        act.entry.voice, speaker = table.name(sheet), sheet.id
    table.headline(Event.SAID, words, speaker, to=audience)


def _message(act: Act) -> Question:
    fields = [questions.long_text("text", "Message")]
    fields[0].least = 1
    how = "It waits until it is read, and can be answered in the log."
    if not act.seat.is_mc:
        return Question(
            f"Message the {act.table.rules.words.mc}", fields, f"Nobody else sees it. {how}"
        )
    seats = act.snapshot.seats
    played = [
        Option(s.id, s.name, seats[s.seat].name) for s in act.table.party() if s.seat in seats
    ]
    if not played:
        raise Refusal("nobody-to-pick", "No player has a character to send word to yet.")
    fields.insert(0, questions.pick("to", "To", played, most=len(played)))
    return Question("Private message", fields, f"Only you and they see it. {how}")


@action("message", asks=_message)
def message(act: Act, answers: Answers) -> None:
    """Private talk that also leaves a note, so that it is not missed."""
    table, text = act.table, answers.text("text")
    sheets = {
        sheet.seat: sheet for key in answers.picks("to") if (sheet := table.find(Character, key))
    }
    audience = among(sheets or [act.seat.key])
    _speak(act, text, ONESELF, audience)
    for sheet in sheets.values() or [None]:
        # Its words stay out of the note, where they could be neither corrected nor removed.
        note = Notice.leave(table, sheet, {"text": f"Private message from {act.seat.name}"})
        note.readers = audience


def _said(act: Act, number: int) -> Entry:
    entries = Entry.objects.filter(campaign=act.campaign, number=number).seen_by(act.seat)
    entry = entries.first()
    if entry is None or not entry.is_talk:
        raise Refusal("no-such-entry", "There are no such words in your log.")
    if not (act.seat.is_mc or entry.seat == act.seat.key):
        raise not_yours(act.table)
    if not entry.title:
        raise Refusal("gone", "Those words have been removed.")
    return entry


def _correcting(act: Act, entry: int) -> Question:
    said = _said(act, entry)
    if said.seat != act.seat.key:
        raise Refusal("not-yours", "You can remove someone else's words, but not change them.")
    words = questions.long_text("text", "Your words", said.title)
    remove = questions.tick("remove", "Remove them for good")
    return Question("Correct or remove", [words, remove])


@action("edit-words", asks=_correcting, undo=Entry.Undo.NEVER, quiet=True)
def edit_words(act: Act, entry: int, answers: Answers) -> None:
    _reword(act, _said(act, entry), "" if answers.ticked("remove") else answers.text("text"))


def _removing(act: Act, entry: int) -> Question:
    words = keys.as_words(_said(act, entry).title)
    return Question("Remove these words for good?", text=words[:300])


@action("remove-words", asks=_removing, undo=Entry.Undo.NEVER, quiet=True)
def remove_words(act: Act, entry: int) -> None:
    _reword(act, _said(act, entry), "")


def _reword(act: Act, said: Entry, words: str) -> None:
    """The old words are kept nowhere."""
    if words == said.title:
        return
    holders.take_into_talk(act, words, said.title)
    said.title, said.corrected = words, bool(words)
    said.save(update_fields=["title", "corrected"])
    revisions.note(act, [said])
    act.table.follows = said.number
    verb = "Corrected" if words else "Removed"
    act.table.headline(Event.REWORDED, f"{verb} something that was said", to=said.audience)
