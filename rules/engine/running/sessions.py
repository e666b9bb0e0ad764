"""Starting and ending a game session, and letting time pass."""

from typing import Any

from rules.engine.characters import advancement
from rules.engine.combat import casualties
from rules.engine.core import prompts, questions, tracks
from rules.engine.core.effects import Situation, announce
from rules.engine.core.profile import Profile
from rules.engine.core.questions import Answers, Field, Option, Question
from rules.engine.figures import scenes
from rules.engine.moves import holds
from rules.engine.relations import highlights
from rules.engine.running import letters, recaps
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Feedback, Holder, Prompt, Recap, Threat
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.typed import tallied


def _check_seen(table: Table, seen: int, playing: bool) -> None:
    game = table.game
    if (game.session, game.playing) != (seen, playing):
        state = "is under way" if game.playing else "has ended"
        news = f"Session {game.session} {state} already" if game.session else "No session has begun"
        raise Refusal("moved-on", f"{news}. Nothing was changed.")


def starting(table: Table) -> Question:
    party = questions.named(table.living())
    hint = "Start-of-session rules pass over anyone that you untick."
    fields = [questions.any_of("present", "Who is here?", party, [o.key for o in party], hint=hint)]
    if table.rules.highlights:
        fields.append(questions.tick("highlights", "Call for new highlights"))
    return Question(f"Start session {table.game.session + 1}", fields if party else [])


def start(table: Table, seen: int, answers: Answers) -> None:
    _check_seen(table, seen, playing=False)
    game = table.game
    game.session, game.playing = game.session + 1, True
    table.headline(Event.SESSION_BEGAN, f"Session {game.session} begins")
    recaps.forget(table, game.session)
    scenes.note_appearances(table)
    announce(table, game, "session starts")
    for sheet in table.living():
        if sheet.id not in answers.picks("present"):
            game.absent.append(sheet.id)
            table.say(Event.SEATING, f"{sheet.name} is away.", sheet)
            continue
        announce(table, sheet, "session starts")
        if answers.ticked("highlights"):
            highlights.call_for(table, sheet)
    letters.deliver_posted(table)


def _fleeting(table: Table, sheet: Holder) -> list[str]:
    return [
        key for key, track in table.rules.tracks.items() if track.fleeting and sheet.tracks.get(key)
    ]


def _clear_fleeting(table: Table, holder: Holder) -> None:
    for key in _fleeting(table, holder):
        tracks.set_track(table, holder, key, 0)


def _stale(table: Table) -> list[Prompt]:
    """A note stays until it is read, and a letter's picks until they are made."""
    passing = [p for p in prompts.awake(table) if not p.lasting and p.asks != prompts.Notice.key]
    return [prompt for prompt in passing if not letters.raised(prompt)]


def _whose(waiting: prompts.Waiting[Any], asked: Question) -> str:
    who = waiting.rules.words.mc if waiting.prompt.for_mc else waiting.sheet.name
    return f"{who} · {asked.title}"


def ending(table: Table, recap: Recap, given: Feedback) -> Question:
    """`given` is the MC's own star and wish."""
    fields = recaps.fields(recap) + _leftovers(table)
    fields += questions.folded_under("Your star and wish", recaps.feedback_fields(given))
    text = "The recap writes itself. Whatever you add is for everyone to read, and can wait."
    return Question(f"End session {table.game.session}", fields, text)


def _leftovers(table: Table) -> list[Field]:
    party = table.living()
    unanswered = [prompts.opened(table, prompt) for prompt in _stale(table)]
    grave = any(waiting.holds_harm() for waiting, _ in unanswered)
    named = "; ".join(tallied(_whose(waiting, asked) for waiting, asked in unanswered))
    if grave:
        named = f"Some of these could hurt someone, so they stay unless you tick this. {named}"
    forwards = sum(len(_fleeting(table, holder)) for holder in (*party, table.game))
    counts = {
        "prompts": ("Unanswered choices and rolls", len(unanswered), named),
        "holds": ("Unspent hold", sum(sum(sheet.holds.values()) for sheet in party), ""),
        "forwards": ("Unused forward", forwards, ""),
    }
    stale = [Option(key, f"{name} ({n})", text) for key, (name, n, text) in counts.items() if n]
    preset = [option.key for option in stale if not (grave and option.key == "prompts")]
    return [questions.any_of("clear", "Clear what is left over", stale, preset)] if stale else []


def end(table: Table, seen: int, seat: str, answers: Answers) -> None:
    _check_seen(table, seen, playing=True)
    game, clear = table.game, answers.picks("clear")
    table.headline(Event.SESSION_ENDED, f"Session {game.session} ends")
    recap = recaps.of(table, game.session)
    if recaps.write(table, recap, answers):
        recap.entry = table.entry
    recaps.write(table, recaps.feedback_of(table, game.session, seat), answers)
    if "prompts" in clear:
        for prompt in _stale(table):
            waiting, question = prompts.opened(table, prompt)
            table.say(Event.ANSWERED, f"Cleared: {question.title}", prompt)
            table.remove(prompt)
            with table.privately(prompt.within):
                waiting.dismissed()
    for sheet in table.living():
        if "holds" in clear:
            for key in sorted(sheet.holds):
                holds.set_to(table, sheet, key, 0)
        if "forwards" in clear:
            _clear_fleeting(table, sheet)
        announce(table, sheet, "session ends", present=int(sheet.id not in game.absent))
    if "forwards" in clear:
        _clear_fleeting(table, game)
    announce(table, game, "session ends")
    game.playing, game.absent = False, []
    advancement.end_session(table)


def _living(table: Table) -> list[Holder]:
    threats = table.where(Threat, lambda threat: not casualties.is_out(table, threat))
    return [*table.living(), *threats]


def passing(table: Table) -> Question:
    offers = {
        f"{holder.id}/{key}": (f"{holder.name}: {offer.name}", offer.preset)
        for holder in _living(table)
        for key, offer in table.rules.time_offers.items()
        if Profile(table, holder).meets(offer.when)
        and (isinstance(holder, Character) or Profile(table, holder).suit)
    }
    fields = [
        questions.number("amount", "How long", 1, 1, 999),
        questions.select("unit", "Unit", [Option("hours", "Hours"), Option("days", "Days")]),
    ]
    if offers:
        options = [Option(key, name) for key, (name, _) in offers.items()]
        preset = [key for key, (_, on) in offers.items() if on]
        fields.append(questions.any_of("offers", "Meanwhile", options, preset))
    return Question("Time passes", fields)


def pass_time(table: Table, answers: Answers) -> None:
    amount, unit = answers.number("amount") or 1, answers.text("unit")
    table.headline(
        Event.TIME_PASSED, f"{amount} {unit} pass" if amount > 1 else f"1 {unit[:-1]} passes"
    )
    hours = amount * (24 if unit == "days" else 1)
    numbers = {"hours": hours, "days": hours // 24}
    for pick in answers.picks("offers"):
        holder, _, key = pick.partition("/")
        situation = Situation(table, table.get(Holder, holder), numbers=dict(numbers))
        situation.run(table.rules.time_offers[key].effects)
    for living in (table.game, *_living(table)):
        announce(table, living, "time passes", **numbers)
