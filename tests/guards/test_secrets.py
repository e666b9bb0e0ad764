"""No marker from tests/worlds.py reaches a seat that may not see it."""

import json

import pytest

from campaign.drawing.panels import MOST_LATER, Page
from campaign.models import Entry
from campaign.writes.registry import registry
from rules.engine.state.pieces import Character, CustomMove, Map, Note, Prompt, Threat, Walkingsuit
from tests.dungeon.helpers import DW
from tests.guards.taps import forgotten, is_piece, parameters, sound_arguments
from tests.table import AW, EPU
from tests.visitors import OpenPages, Visitor, later_for, roots_for, view_for
from tests.worlds import NPC_SYSTEM, SECRET_HARM, markers, saved_world, world
from world.models import Layer

ROOKS_OWN = {"zqrooknote", "zqrooktie", "zqtorook", "zqfromrook", "7701", "7702"}
ROOKS_OWN |= {"zqrookmove", "zqrookpick", "zqrookwhy", "zqrookletter"}
ROOKS_OWN |= {"zqrookpage", "zqrookpagetext"}
each_game = pytest.mark.parametrize("key", [AW, EPU, DW])


def everything_shown_to(person):
    """Each page, poll, log, recap, search and export."""
    visitor, table = Visitor(person.seat), person.table
    responses = [visitor.open(), visitor.open("log.md"), visitor.open("earlier/"), visitor.get("/")]
    responses += [visitor.open("poll/", page=root) for root in roots_for(person.seat)]
    page = roots_for(person.seat)[0]
    later = later_for(person.seat)
    responses.append(visitor.open("poll/", page=page, later=" ".join(later[-MOST_LATER:])))
    responses.append(visitor.open("log.md", **{"for": "group"}))
    responses += [visitor.open("log/", session=n) for n in range(table.game.session + 1)]
    known = [each.id for each in view_for(person.seat).table.all(Map)]
    responses += [visitor.open(f"maps/{key}/strokes/", open=0, secret=0) for key in known]
    if person.seat.role != "screen":
        responses += [visitor.open(f"maps/{key}/pins/", secrets=1) for key in known]
        responses += [visitor.open("search/", q=wanted) for wanted in ("zq", "e", "77", "The")]
        responses += [visitor.open(f"characters/{sheet.id}.json") for sheet in table.party()]
    assert {response.status_code for response in responses} == {200}
    view = view_for(person.seat)
    opened = [Page(key).whole(view) for key in later]
    return "\n".join([*opened, *(response.text for response in responses)])


def named(game, name):
    return game.table.where(Threat, lambda threat: threat.name == name)[0]


@each_game
def test_players_and_the_screen_are_shown_no_secret(key):
    game = world(key)
    campaign, seats = game.snapshot.campaign, game.snapshot.seats.values()
    for name in ("Gabi", "Table screen"):
        person = game.people[name]
        shown = everything_shown_to(person)
        assert not markers(shown), name
        assert "The Named" in shown
        assert "It stirs" in shown
        keys = [s for seat in seats if seat != person.seat for s in (seat.token, seat.slug)]
        keys += [campaign.invitation, campaign.code, campaign.spoken_code]
        keys += [NPC_SYSTEM, f"→ {SECRET_HARM}", f">{SECRET_HARM}<", "The Named 0:00"]
        assert [key for key in keys if key.lower() in shown.lower()] == [], name


@each_game
def test_the_markers_are_there_for_those_who_may_see_them(key):
    game = world(key)
    rooks = markers(everything_shown_to(game.people["Rook"]))
    assert ROOKS_OWN >= rooks >= {"zqrooknote", "zqtorook", "zqfromrook"}
    mcs = markers(everything_shown_to(game.mc))
    assert mcs >= {"zqfront", "zqnpc", "zqmove", "zqmcnote", "zqmcprivate", "zqshowntext"}
    assert mcs >= {"zqmap", "zqlayer", "zqmaplabel", "zqpinned"}
    assert "zqrooknote" not in mcs


@each_game
def test_no_dialog_or_refusal_holds_a_secret(key):
    game = world(key)
    visitor = Visitor(game.people["Gabi"].seat)
    for action, args in sound_arguments(game).items():
        for verb in ("do", "ask") if registry[action].asks else ("do",):
            with forgotten():
                assert not markers(visitor.tap(action, verb=verb, **args).text), action


def test_a_secrets_id_gets_the_same_answer_as_one_that_does_not_exist():
    game = world()
    table, visitor = game.table, Visitor(game.people["Gabi"].seat)
    secrets = [named(game, "Zqnpc"), table.all(CustomMove)[0], table.all(Walkingsuit)[-1]]
    secrets += [table.where(Prompt, lambda p: p.readers == "mc")[0]]
    secrets += [table.where(Prompt, lambda p: p.readers.startswith("seat"))[0]]
    secrets += table.where(Note, lambda note: note.name.startswith("Zq"))
    for action, args in sound_arguments(game).items():
        for name, parameter in parameters(action).items():
            if "player" not in registry[action].roles:
                continue
            by_name = name in ("move", "hold", "book", "page", "weapon")
            for secret in secrets:
                if by_name or (is_piece(parameter) and isinstance(secret, parameter.annotation)):
                    with forgotten():
                        real, unreal = (
                            visitor.tap(action, **args | {name: piece_id})
                            for piece_id in (secret.id, f"{secret.kind}-9999")
                        )
                    assert (real.status_code, real.text) == (422, unreal.text), (action, name)


def test_undo_tells_a_player_nothing_of_the_mcs_entries():
    game = world()
    gabi = game.people["Gabi"]
    visitor, missing = Visitor(gabi.seat), game.snapshot.campaign.version + 1
    unknown = visitor.tap("undo", entry=missing).text
    for entry in game.entries.order_by("action", "audience", "number").distinct(
        "action", "audience"
    ):
        with forgotten():
            answer = visitor.tap("undo", entry=entry.number).text
        assert not markers(answer)
        assert (answer == unknown) == (not gabi.seat.sees(entry.audience))


def test_undoing_the_whole_history_says_no_secret_aloud():
    game = world()
    # The making of a map cannot be undone while anything is drawn on it.
    Layer.objects.filter(campaign=game.campaign_id).delete()
    while entry := game.entries.filter(undone=False).exclude(undo=Entry.Undo.NEVER).last():
        own = entry.audience == f"only:{game.people['Rook'].seat.key}"
        (game.people["Rook"] if own else game.mc).undo(entry)
    assert not game.table.all(Threat)
    assert not markers(Visitor(game.people["Gabi"].seat).open("log.md").text)


def secret_changes(game):
    mc, rook = game.mc, game.people["Rook"]
    hidden, part, shown = (named(game, name).id for name in ("Zqnpc", "The Named", "The Shown"))
    yield mc, "add-threat", {"name": "Zqnew"}, {"form": "npc"}
    yield mc, "edit-threat", {"name": "Zqrenamed"}, {"threat": hidden}
    yield mc, "edit-threat", {"text": "Zqplans", "has_countdown": "yes"}, {"threat": shown}
    yield mc, "mark", {}, {"holder": hidden, "track": "countdown"}
    yield mc, "mark", {}, {"holder": part, "track": "countdown"}
    yield mc, "undo", {}, {"entry": game.last_live_entry.number}
    yield mc, "move-threat", {}, {"threat": hidden, "step": 1}
    yield mc, "write-move", {"name": "Zqtrap", "owner": shown}, {}
    yield mc, "add-tie", {"owner": hidden, "other": rook.id, "text": "Zqhunts"}, {}
    yield (
        rook,
        "add-tie",
        {"other": shown, "text": "Zqfears", "readers": "player"},
        {"owner": rook.id},
    )
    yield mc, "write-note", {"text": "Zqmore"}, {"book": "mc"}
    yield rook, "write-note", {"text": "Zqmore"}, {"book": "private"}
    yield mc, "message", {"to": rook.id, "text": "Zqagain"}, {}
    yield rook, "answer", {}, {"prompt": rook.prompt("notice").id}
    yield rook, "message", {"text": "Zqagain"}, {}
    yield mc, "dice", {"secret": "yes"}, {}
    yield rook, "dice", {"secret": "yes"}, {}
    yield mc, "replace-link", {}, {"seat": rook.seat.key}
    yield mc, "invitation", {}, {"is_open": 1, "reset": 1}
    if game.table.battle:
        yield mc, "add-enemy", {"name": "Zqambush"}, {}
        for dead in (hidden, part):
            yield mc, "mark", {}, {"holder": dead, "track": "damage", "to": 0}
        yield mc, "deal-harm", {"harm": 2, "targets": [hidden, part]}, {}
        yield mc, "refit-suit", {}, {"suit": game.table.of(Walkingsuit, shown)[0].id}
        yield mc, "dismiss", {}, {"prompt": mc.prompt("fire").id}
    yield mc, "archive-threat", {}, {"threat": hidden, "archived": 1}
    yield mc, "delete-threat", {}, {"threat": hidden}


@each_game
def test_a_secret_change_sends_players_and_the_screen_no_frame(key):
    game = world(key)
    watching = [OpenPages(game.people[name].seat) for name in ("Gabi", "Table screen")]
    for person, action, answers, args in secret_changes(game):
        version = game.snapshot.campaign.version
        assert person.do(action, answers, **args).version == version + 1
        assert [pages.frames() for pages in watching] == [[], []], action
    game.mc.do("map-on-screen", map_id=game.table.all(Map)[0].id, on=0)
    game.mc.do("show-threat", threat=named(game, "Zqgang").id, visibility="named")
    assert [markers("".join(pages.frames())) for pages in watching] == [{"zqgang"}] * 2


def test_a_threats_move_shows_only_once_someone_is_asked_to_roll_it():
    game = world()
    gabi = game.people["Gabi"]
    game.mc.do("ask-roll", {"who": gabi.id, "move": game.table.all(CustomMove)[0].id})
    assert markers(everything_shown_to(gabi)) <= {"zqmove", "zqmovetext"}
    gabi.answer("roll", dice="6 6")
    assert "zqmove" in markers(everything_shown_to(gabi)) <= {"zqmove", "zqmovetext"}


def test_a_private_message_does_not_pass_to_a_characters_next_player():
    game = world()
    gabi, rook = game.people["Gabi"], game.people["Rook"]
    game.mc.do("hand-over", {"seat": gabi.seat.key}, character=rook.id)
    assert game.table.get(Character, rook.id).seat == gabi.seat.key
    # A tie, a letter and a roll that is still open are the character's, and do.
    passed_on = {"zqrooktie", "zqrookletter", "zqrookmove", "zqrookpick"}
    assert markers(everything_shown_to(gabi)) == passed_on


def test_nothing_records_who_raised_the_x_card():
    (raised,) = [e for e in json.loads(saved_world(AW))["journal"] if e["action"] == "x-card"]
    assert "Rook" not in json.dumps(raised)
    assert "seat-" not in json.dumps(raised)
    game = world()
    logs = [
        Visitor(game.people[name].seat).open("log/").text.split(f'id="entry-{raised["number"]}"')[1]
        for name in ("Gabi", "Rook")
    ]
    assert logs[0].partition("</li>")[0] == logs[1].partition("</li>")[0]
