"""What holds after any tap, in any game. Each takes the game before, the tap and the game after."""

import re

from rules.engine.core import checking, prompts, tracks
from rules.engine.state.changes import copied
from rules.engine.state.invariants import clash
from rules.engine.state.pieces import (
    Battle,
    Character,
    HxLink,
    Kit,
    Prompt,
    Roll,
    Threat,
    Walkingsuit,
)
from rules.engine.state.values import Known
from tests.properties import combat

BADLY_WORDED = re.compile(r"  |^ | $|[{}]|\bNone\b.*\bNone\b|\b[a-z]+-[0-9]+\b|\.\.| [,.;:](?!\d)")


def changes_by(before, after):
    return after.history[-1].changes if len(after.history) > len(before.history) else []


def prompt_of(before, tapped):
    is_answer = tapped.action == "answer" and not tapped.refusal
    return before.table.get(Prompt, tapped.args["prompt"]) if is_answer else None


def every_value_is_in_range(before, tapped, after):
    table = after.table
    assert not table.orphan()
    assert not clash(table)
    assert all(-3 <= link.value <= 3 for link in table.all(HxLink))
    for holder in [
        h for kind in (Character, Walkingsuit, Kit, Threat, Battle) for h in table.all(kind)
    ]:
        assert holder.tracks.get("experience", 0) < 5
        for key, value in holder.tracks.items():
            if key.startswith("hit-"):
                continue
            if ":" in key:
                assert value in (1, 2)
                continue
            spec = tracks.spec_of(table, holder, key)
            # A worked-out end can fall, as with a lowered score, and marks past it are kept.
            stated = table.rules.tracks.get(key, spec) if isinstance(holder, Character) else spec
            assert spec.min <= value <= (6 if spec.shape == "countdown" else stated.max)
            was = before.table.find(type(holder), holder.id)
            if stated.max != spec.max and was and value != was.tracks.get(key):
                assert value <= spec.max


def all_that_play_makes_can_be_imported(before, tapped, after):
    known = Known(after.snapshot.seats, after.snapshot.campaign.serial)
    for change in changes_by(before, after):
        assert checking.change(copied(change), known) == change


def all_that_is_said_is_in_words(before, tapped, after):
    said = after.said.splitlines() if len(after.history) > len(before.history) else []
    for text in [*said, tapped.refusal.message if tapped.refusal else ""]:
        assert not BADLY_WORDED.search(text), text


def the_dead_and_retired_do_not_act(before, tapped, after):
    table = after.table
    out = {sheet.id for sheet in table.all(Character) if sheet.retired or "dead" in sheet.flags}
    for prompt in prompts.awake(table) if out else ():
        # An attack that was made still lands, and a debility can still save someone.
        if prompt.asks not in ("notice", "attack", "debility"):
            assert prompt.owner not in out, prompt
        question = prompts.opened(table.trial(), prompt)[1]
        offered = {option.key for field in question.fields for option in field.options}
        assert not offered & out, question.title
    long_out = out & {s.id for s in before.table.all(Character) if before.table.is_out(s)}
    if tapped.action in ("start-session", "end-session", "time-passes", "next-tick"):
        assert not long_out & {change["subject"] for change in changes_by(before, after)}
    if "anyway" not in tapped.args:
        rolled = {r.owner for r in table.all(Roll) if not before.table.find(Roll, r.id)}
        assert not rolled & long_out


def a_roll_answers_the_request_for_it(before, tapped, after):
    if tapped.action == "roll" and not tapped.refusal:
        requests = [
            prompt
            for prompt in before.table.of(Prompt, tapped.args["character"])
            if prompt.asks == "roll" and prompt.scene["move"] == tapped.args["move"]
            # A private roll answers only a request made in its own thread.
            if not tapped.answers.get("to") or prompt.within
            # A request for another severity, or another amount of harm, is for another blow.
            if all(tapped.answers.get(k, [v]) == [v] for k, v in prompt.scene["values"].items())
        ]
        left = [prompt for prompt in requests if after.table.find(Prompt, prompt.id)]
        if not any(prompt.within for prompt in requests):
            assert len(left) == max(0, len(requests) - 1)
        assert len(requests) - len(left) <= 1


def barter_that_is_given_arrives(before, tapped, after):
    prompt = prompt_of(before, tapped)
    with_strings = tapped.args.get("move") == "give-barter" and tapped.action == "roll"
    to_a_character = "character" in str(tapped.answers.get("target"))
    if (with_strings and to_a_character) or (prompt and prompt.data.get("choice") == "lovers-gift"):
        purses = [
            [s.tracks.get("barter", 0) for s in g.table.all(Character)] for g in (before, after)
        ]
        assert sum(purses[0]) == sum(purses[1])


def nothing_earned_is_spent_on_nothing(before, tapped, after):
    prompt = prompt_of(before, tapped)
    earned = prompt and (prompt.asks == "improvement" or prompt.data.get("choice") == "resupply")
    by_rule = "anyway" not in tapped.args and "other" not in tapped.answers.get("line", ())
    if earned and by_rule:
        gains = [
            change
            for change in changes_by(before, after)
            if change["before"] != change["after"]
            and change["subject"] != prompt.id
            and not change["key"].startswith("improvements.")
        ]
        assert gains, after.said


def an_edit_dialog_shows_what_it_was_told(before, tapped, after):
    """Opened again and confirmed untouched, it changes nothing."""
    edits = ("edit-character", "edit-threat", "edit-item", "edit-kit", "refit-suit")
    if tapped.action not in edits or tapped.refusal:
        return
    again = after.copy()
    mc, args = again.mc, {**tapped.args, "anyway": 1}
    fields = mc.question(tapped.action, **args).fields
    mc.do(tapped.action, {field.name: field.value for field in fields}, **args)
    assert again.snapshot.pieces == after.snapshot.pieces
    earlier = {f.name: f.value for f in before.mc.question(tapped.action, **args).fields}
    for field in fields:
        is_a_box = [option.key for option in field.options] == ["yes"]
        if is_a_box and tapped.answers[field.name] != earlier[field.name]:
            assert field.value == tapped.answers[field.name], field.name


def harm_lands_as_its_preview_said(before, tapped, after):
    prompt = prompt_of(before, tapped)
    is_blow = tapped.action == "deal-harm" or (prompt and prompt.asks in ("fire", "attack"))
    if is_blow and not tapped.refusal and after.table.rules.harm:
        preview = (
            tapped.by.at(before).question(tapped.action, tapped.answers, **tapped.args).preview
        )
        combat.the_preview_is_what_happened(preview, before.table, after.table)
        combat.one_roll_and_one_offer_to_a_blow(before.table, after.table)
        for holds in combat.ALWAYS:
            holds(after.table)


LAWS = [
    every_value_is_in_range,
    all_that_play_makes_can_be_imported,
    all_that_is_said_is_in_words,
    the_dead_and_retired_do_not_act,
    a_roll_answers_the_request_for_it,
    barter_that_is_given_arrives,
    nothing_earned_is_spent_on_nothing,
    an_edit_dialog_shows_what_it_was_told,
    harm_lands_as_its_preview_said,
]
