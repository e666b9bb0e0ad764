"""Changing a roll's result after play has moved on from it.

The old result cannot simply come off: its hold is spent, or its clock has been marked again.
So what the two results share stays, and only their difference is applied.
"""

from rules.engine.core import questions
from rules.engine.core.custom_moves import find_choice
from rules.engine.core.effects import Situation
from rules.engine.core.prompts import Notice
from rules.engine.core.questions import Answers, Question
from rules.engine.moves import choices
from rules.engine.moves.reversal import Reversal, picked
from rules.engine.state.events import Event
from rules.engine.state.pieces import Holder, Prompt, Roll
from rules.schema import effects

Effects = list[effects.Effect]


def apply_difference(situation: Situation, roll: Roll, old: Effects | None, new: Effects) -> bool:
    """Returns False if the MC must put something right. `old` is None if the rules have lost it."""
    gone, added = _without(old or [], new), _without(new, old or [])
    for was in [e for e in gone if isinstance(e, effects.Ask) and not e.is_for_several]:
        now = next((e for e in added if _same_choice(e, was)), None)
        if isinstance(now, effects.Ask) and _recount(situation, roll, now):
            gone.remove(was)
            added.remove(now)
    reversal = Reversal(situation, roll, gone)
    if reversal.complete and reversal.can_run(added) and old is not None and not roll.by_hand:
        reversal.run(added)
        return True
    still_asked = [effect.ask for effect in new if isinstance(effect, effects.Ask)]
    for prompt in situation.table.where(Prompt, lambda prompt: prompt.roll == roll.id):
        if prompt.data.get("choice") not in still_asked:
            situation.table.remove(prompt)
    return False


def _without(these: Effects, those: Effects) -> Effects:
    """One for one, since a tier and a trigger may do the very same thing."""
    left = list(these)
    for effect in those:
        if effect in left:
            left.remove(effect)
    return left


def _same_choice(effect: effects.Effect, ask: effects.Ask) -> bool:
    same = isinstance(effect, effects.Ask) and (effect.ask, effect.who) == (ask.ask, ask.who)
    return same and effect.when == ask.when


def _recount(situation: Situation, roll: Roll, ask: effects.Ask) -> bool:
    """Both results ask one choice, for more picks or fewer. Those made already stand."""
    table, choice = situation.table, find_choice(situation.table, ask.ask)
    chooser = situation.subject_of(ask)
    if choice is None or choice.asks:
        return False
    if chooser is None or not situation.meets(ask.when):
        return True
    waiting = table.of(
        Prompt, chooser.id, lambda p: p.roll == roll.id and p.data.get("choice") == ask.ask
    )
    for prompt in waiting:
        table.remove(prompt)
    picks = picked(situation, roll, choice)
    if any(prompt.asks == choices.Choosing.key for prompt in waiting):
        situation.run([ask])
    elif len(picks) != min(situation.count(ask.count), len(choice.options)):
        Repicking.leave(
            table,
            chooser,
            {**choices.asked_for(situation, ask), "picked": picks},
            for_mc=ask.who == "mc",
            situation=choices.as_chosen(situation, ask, chooser),
        )
    return True


def tell_the_mc(situation: Situation, whose: Holder, title: str, news: str) -> None:
    table = situation.table
    body = f"Play had moved on, so set things right by hand. {news}"
    Notice.leave(table, whose, {"text": title, "body": body}, for_mc=True)
    table.say(
        Event.ROLL_CHANGED,
        f"Play has moved on, so the {table.rules.words.mc} settles the difference.",
        *situation.subjects,
    )


class Repicking(choices.Choosing):
    """One more pick, or one fewer, of a choice that has been made."""

    key = "repick"

    @property
    def picked(self) -> list[str]:
        return self.data.get("picked", [])

    @property
    def surplus(self) -> int:
        return len(self.picked) - self.data["most"]

    def question(self) -> Question:
        picks, surplus = self.picked, self.surplus
        asked = choices.question(self.situation(), self.choice)
        options = [option for field in asked.fields for option in field.options]
        if surplus > 0:
            least = most = surplus
            options = [option for option in options if option.key in picks]
            asked.title += f": give up {surplus}"
            asked.text = "The result has changed, and you no longer get all that you chose."
        else:
            least, most = max(0, self.data["least"] - len(picks)), -surplus
            options = [option for option in options if option.key not in picks]
            asked.title += f": choose {most} more"
            asked.text = "The result has changed. What you chose before stands."
        asked.fields = [questions.pick(choices.PICKS, "", options, least=least, most=most)]
        return asked

    def answer(self, answers: Answers) -> None:
        situation, recent = self.situation(), self.table.find(Roll, self.prompt.roll)
        roll = recent or Roll(scene=situation.kept())
        title, giving_up = f"{self.chooser} · {self.question().title}", self.surplus > 0
        self.table.headline(Event.CHOSE, title, *self.situation().subjects)
        for option in (self.choice.options[key] for key in answers.picks(choices.PICKS)):
            name = situation.worded(option.name)
            self.table.say(Event.CHOSE, name, *self.situation().subjects)
            if giving_up:
                reversal, new = Reversal(situation, roll, option.effects), option.otherwise
                reversal.unchosen.append(name)
            else:
                reversal, new = Reversal(situation, roll, option.otherwise), option.effects
                roll.chosen.append(name)
            is_whole = reversal.complete and reversal.can_run(new) and recent
            reversal.run(new)
            if not is_whole:
                tell_the_mc(situation, situation.actor, title, f"The pick: {name}")

    def dismissed(self) -> None:
        """The earlier picks stand."""
