"""Campaigns in mid-play with a marker in every kind of secret.

A marker is `Zq` and a word for the secret, so a failure names what leaked.
"""

import io
import re
from functools import cache

from campaign.models import Campaign
from play.exports import campaigns, writing
from rules.engine.state.pieces import (
    CustomMove,
    Item,
    Letter,
    Map,
    Note,
    Prompt,
    Threat,
    Walkingsuit,
)
from tests.dungeon.helpers import DW
from tests.pictures.files import sent_by
from tests.table import AW, Game
from tests.visitors import game_of

PACK = """format: 1
key: house-rules
name: House rules
extends: {}
# Zqpackcomment
moves:
  spit: {{name: Spit in its eye, common: true, text: Say what you spit.}}
"""
# Numbers, too: no clock or sum in these games comes near.
SECRET_DICE, SECRET_HARM = "d2+7700", 73
SECRET_PICTURE = "7703" * 5
NPC_SYSTEM = "biodisruption"


def markers(text):
    return set(re.findall(r"\b(?:zq[a-z]+|770[12]|(?:7703){5})\b", text.lower()))


def world(key=AW):
    """Gabi and Rook play, with an MC and a table screen. Rook has secrets of his own."""
    return restored(saved_world(key))


@cache
def saved_world(key):
    game = Game(key, "Low Tide")
    if key == AW:
        gabi, rook = game.dolphin(), game.player("Rook", "gunlugger")
    else:
        playbook = "fighter" if key == DW else "transhuman"
        gabi, rook = (game.player(name, playbook) for name in ("Gabi", "Rook"))
    game.screen()
    game.mc.do("upload-pack", {"text": PACK.format(key)})
    game.start_session()
    cast = _threats(game)
    _people(game, gabi, rook)
    _in_private(game, rook)
    _letters(game, gabi, rook)
    _talk(game, gabi, rook)
    _pages(game, gabi, rook)
    _ties(game, gabi, rook, cast)
    _maps(game, gabi, rook, cast)
    if key == AW:
        _battle(game, gabi, rook, cast)
    elif key == DW:
        _fight(game, gabi)
    else:
        gabi.do("add-item", {"name": "Scanner", "number": 2}, character=gabi.id, group="assets")
        for name, seen in (("Zqfaction", "hidden"), ("The Named Few", "named")):
            game.threat(name, "faction", visibility=seen, might="Zqfactionmight")
        game.threat("The Trust", "faction", visibility="shown", might="Lawyers", text="Zqtrust")
        gabi.roll("take-damage", "3 3", severity="major")
        gabi.roll("access", "4 3")
    text = exported(game).decode()
    Campaign.objects.filter(pk=game.campaign_id).delete()
    return text


def _fight(game, gabi):
    """One monster is seen and one is not, and both strike. Their stat lines are secret."""
    for line in ("Ogre, zqclub d8, 30 HP, 2 armor", "//Zqstalker, zqclaw d6, 9 HP"):
        game.mc.do("add-person", {"line": line})
    ogre, stalker = game.table.all(Threat)[-2:]
    gabi.roll("hack-and-slash", "3 3", target=ogre.id)
    gabi.answer("damage", rolled=5)
    game.mc.do("deal-damage", {"targets": gabi.id, "attackers": [ogre.id, stalker.id]})
    game.mc.do("deal-damage", {"targets": stalker.id, "dice": "3"})


def story(prefix):
    texts = ("text", "dark_future", "stakes", "status", "tags")
    segments = {f"segment{n}": f"Zq{prefix}segment" for n in range(6)}
    segments["labels"] = f"First\nZq{prefix}label"
    return {name: f"Zq{prefix}{name.replace('_', '')}" for name in texts} | segments


def _threats(game):
    mc = game.mc

    def in_form(form):
        return form if form in game.table.rules.forms else "npc"

    front = game.threat("Zqfront", in_form("front"), **story("front"))
    cast = {
        form: game.threat(f"Zq{form}", in_form(form), front=front.id, harm=2, **story(form))
        for form in ("threat", "countdown", "npc", "gang", "vehicle", "building")
    }
    named = game.threat("The Named", harm=2, visibility="named", **story("named"))
    public = {"status": "waiting", "segment0": "It stirs"}
    shown = game.threat("The Shown", harm=2, visibility="shown", **story("shown") | public)
    shown_front = game.threat(
        "The Front", in_form("front"), visibility="shown", **story("shown") | public
    )
    for threat in (named, shown, shown_front, cast["countdown"]):
        mc.do("mark", holder=threat.id, track="countdown", to=1)
    mc.do("mark", holder=named.id, track="damage", to=SECRET_HARM)
    known = game.threat("The Known", visibility="shown")
    mc.do("make-threat", story("known") | {"has_countdown": "yes"}, threat=known.id)
    mc.do("mark", holder=known.id, track="countdown", to=2)
    mc.do("add-to-cast", {"line": "Zqcast, Zqcastabout // Zqcastsecret"}, threat=known.id)
    shelved = game.threat("Zqarchived")
    mc.do("archive-threat", threat=shelved.id, archived=1)
    mc.do("show-threat", threat=shelved.id, visibility="shown")
    mc.do("mark", holder=shelved.id, track="countdown", to=2)
    mc.do("delete-threat", threat=game.threat("Zqdeleted").id)
    mc.undo()
    for owner in (cast["threat"], shown):
        mc.do("write-move", {"name": "Zqmove", "text": "Zqmovetext", "owner": owner.id})
    mc.do("write-move", {"name": "Old tricks", "owner": game.table.party()[0].id})
    assert len(game.table.all(CustomMove)) == 3
    return cast | {"named": named, "shown": shown}


def _people(game, gabi, rook):
    mc = game.mc

    def add(person, line, **more):
        person.do("add-person", {"line": line, **more})
        return game.table.all(Threat)[-1]

    lair = add(mc, "//Zqlair, Zqlairabout // Zqlairsecret", **{"as": "place"})
    lurker = add(mc, "Zqlurker (it/zqits), Zqlurkerabout // Zqlurkersecret", hidden="yes")
    foster = add(mc, "Foster, the envoy // Zqfostersecret")
    add(gabi, "Tum Tum, keeps the bar // Zqforthemc")
    masked = add(mc, "//The Masked (he/zqhim), Zqmaskedabout")
    mc.do("show-threat", threat=masked.id, visibility="named")
    mc.do("edit-person", {"place": lair.id}, person=foster.id)
    mc.do("edit-text", {"text": "Zqlurkerpage"}, place=f"page:{lurker.id}")
    rook.do("edit-text", {"text": "Three fingers short."}, place=f"page:{foster.id}")
    mc.do("choose-face", {"emblem": "lighthouse"}, who=lurker.id)
    mc.do("set-portrait", who=lurker.id, picture=sent_by(mc.seat, SECRET_PICTURE))
    mc.do("set-portrait", who=foster.id, picture=sent_by(mc.seat))
    there = [gabi.id, rook.id, lurker.id, foster.id, masked.id]
    mc.do("set-scene", {"name": "At dusk", "place": lair.id, "present": there}, anew=1)
    if "read-a-person" in game.table.rules.moves:
        for whom in (lurker, masked):
            aimed = {"target": whom.id, "dice": "10"}
            mc.do("roll", aimed, character=rook.id, move="read-a-person")
    mc.do("set-dead", threat=lurker.id, dead=1)


def _lurks(threat):
    return threat.name == "Zqlurker"


def _talk(game, gabi, rook):
    mc = game.mc
    mc.do("write-mc-lists", dict.fromkeys(("moves", "agenda", "principles"), "Zqmclist"))
    mc.do("mc-move", move="own:Zqmclist")
    mc.do("write-note", {"text": "Zqmcnote"}, book="mc")
    mc.do("write-note", {"text": "Zqmcprivate"}, book="private")
    mc.do("write-note", {"text": "The well is sweet."}, book="shared")
    gabi.do("write-note", {"text": "Owes Rook a fish."}, book=gabi.id)
    rook.do("write-note", {"text": "Zqrooknote"}, book="private")
    mc.do("message", {"to": rook.id, "text": "Zqtorook"})
    rook.do("message", {"text": "Zqfromrook"})
    gabi.do("say", {"line": "Ask Foster."})
    mc.do("say", {"line": "Zqaside", "to": "mc"})
    mc.do("say", {"line": "Who is there?", "as": game.table.where(Threat, _lurks)[0].id})
    rook.do("say", {"line": "Zqfromrook", "to": "mc"})
    mc.do("say", {"line": "Zqtakenback"})
    mc.do("remove-words", entry=game.entries.last().number)
    for thrower in (mc, rook):
        thrower.do("dice", {"formula": SECRET_DICE, "secret": "yes"})
    rook.do("x-card")


def _in_private(game, rook):
    mc = game.mc
    written = {"name": "Zqrookmove", "10+:effect0": "hold", "10+:options": "Zqrookpick"}
    mc.do("write-move", written | {"owner": game.threat("Zqwhisperer").id})
    asked = {"who": rook.id, "move": game.table.all(CustomMove)[-1].id, "private": "yes"}
    mc.do("ask-roll", asked | {"note": "Zqrookwhy"})
    rook.do("answer", {"dice": "12"}, prompt=game.table.of(Prompt, rook.id)[-1].id)


def _pages(game, gabi, rook):
    def page(person, title, readers, text):
        person.do("add-page", {"name": title, "readers": readers})
        made = game.table.all(Note)[-1].id
        person.do("write-note", {"text": text}, book=made)
        return made

    mc = game.mc
    plot = page(mc, "The plot", "mc", "Zqpagetext on [[Foster]], [[Zqlurker]] and [[The toll]]")
    page(gabi, "The toll", "table", "[[Foster]] knows [[The plot]].")
    mc.do("rename-page", {"name": "Zqpage"}, page=plot)
    page(rook, "Zqrookpage", rook.seat.key, "Zqrookpagetext on [[Foster]]")
    told = page(mc, "Zqdrafttitle", "mc", "Zqstruckout")
    mc.do("write-note", {"base": "Zqstruckout", "text": "Seen by [[Gabi]]."}, book=told)
    mc.do("rename-page", {"name": "The lights"}, page=told)
    mc.do("reveal-page", page=told)


def _letters(game, gabi, rook):
    def write(reader, word, when):
        written = {"name": word, "text": word, "roll": "0", "options": f"{word}\nOr else"}
        game.mc.do("write-letter", written | {"owner": reader.id, "when": when})
        return game.table.all(Letter)[-1].id

    write(gabi, "Zqdraft", "draft")
    write(gabi, "Zqposted", "posted")
    gabi.do("reveal-letter", letter=write(gabi, "For all to read", "delivered"))
    rook.do("use-letter", {"dice": "12"}, letter=write(rook, "Zqrookletter", "delivered"))
    rook.do("add-boundary", {"line": "Spiders", "as": "veil"})
    if game.table.rules.running.worksheet:
        for line in ("Fear: Zqjotted, Zqjottedtext", "Zqwondered?"):
            game.mc.do("jot", {"line": line})


def _ties(game, gabi, rook, cast):
    def tie(person, owner, other, text, readers="open"):
        ends = {"owner": owner.id, "other": other.id}
        person.do("add-tie", ends | {"text": text, "value": 2, "readers": readers})

    tie(game.mc, gabi, cast["npc"], "Zqtietohidden")
    tie(game.mc, cast["shown"], gabi, "Zqsecrettie", "mc")
    tie(rook, rook, gabi, "Zqrooktie", "player")
    tie(gabi, gabi, cast["named"], "owes a fish")
    group = next(key for key, spec in game.table.rules.lists.items() if spec.givable)
    gabi.do("add-item", {"name": "Rope"}, character=gabi.id, group=group)
    gabi.do("give", {"to": cast["shown"].id}, giver=gabi.id, what=gabi.items(group)[-1].id)
    game.mc.do("edit-item", {"name": "Zqheld"}, item=game.table.of(Item, cast["shown"].id)[0].id)


def _maps(game, gabi, rook, cast):
    def add(person, **answers):
        person.do("add-map", answers)
        return game.table.all(Map)[-1].id

    def label(person, map_id, text, **args):
        shape = {"key": text.lower(), "shape": "label", "size": 200, "points": "5 5", "text": text}
        person.do("draw", shape, map_id=map_id, **args)

    mc = game.mc
    lair = game.table.where(Threat, lambda threat: threat.name == "Zqlair")[0]
    coast, plan = add(gabi, name="The coast"), add(mc, name="Zqmap", hidden="yes")
    mc.do("edit-map", {"place": lair.id}, map_id=coast)
    label(rook, coast, "Shallows")
    label(mc, coast, "Zqlayer", secret=1)
    label(mc, plan, "Zqmaplabel")
    for figure in (gabi, cast["npc"], cast["named"], cast["shown"]):
        mc.do("add-pin", {"figure": figure.id}, map_id=coast, x=3000, y=2000)
    mc.do("add-pin", {"figure": rook.id, "hidden": "yes"}, map_id=coast, x=7701, y=7702)
    mc.do("add-pin", {"line": "Zqpinned"}, map_id=plan, x=10, y=10)
    mc.do("call-to-map", map_id=coast)
    # A map takes the place of the screen's log, so each game shows one of the two.
    if game.snapshot.campaign.game == AW:
        mc.do("map-on-screen", map_id=coast, on=0)


def _battle(game, gabi, rook, cast):
    mc = game.mc
    for npc in (cast["npc"], cast["shown"]):
        mc.do("give-suit", holder=npc.id)
        mc.do(
            "refit-suit", {"systems": [NPC_SYSTEM]}, suit=game.table.of(Walkingsuit, npc.id)[0].id
        )
    # With its secret harm it is dead, and the dead do not fight.
    mc.do("mark", holder=cast["named"].id, track="damage", to=0)
    enemies = [cast[name].id for name in ("npc", "gang", "vehicle", "named", "shown")]
    mc.do("start-battle", {"name": "The weir", "party": [gabi.id, rook.id], "enemies": enemies})
    mc.do("add-enemy", {"name": "Zqenemy", "harm": 3, "tags": "zqenemytags"})
    for source in ("gang", "named", "shown"):
        mc.do("deal-harm", {"source": cast[source].id, "harm": 0, "targets": rook.id})
    mc.do("mark", holder=cast["named"].id, track="damage", to=SECRET_HARM)
    hidden = [cast[name].id for name in ("npc", "building", "vehicle")]
    inside = {f"inside:{cast['vehicle'].id}": [rook.id, cast["npc"].id]}
    mc.do("deal-harm", {"harm": 3, "targets": [*hidden, cast["shown"].id], **inside})
    mc.do("mark", holder=game.table.battle.id, track="countdown", to=3)
    mc.do("next-tick", seen=3)
    mc.answer("fire")
    mc.do("next-tick", seen=4)
    mc.do("time-passes", {"offers": []})
    gabi.do("add-item", {"name": "Harpoon"}, character=gabi.id, group="gear")
    mc.do("add-kit", character=gabi.id)
    gabi.roll("act-under-fire", "1 2")
    gabi.do("report-mission", character=gabi.id, mission="scout")
    mc.answer("mission")


def restored(file):
    """The campaign in an exported file, given as its text or bytes."""
    raw = file.encode() if isinstance(file, str) else file
    return game_of(campaigns.restore(io.BytesIO(raw)))


def exported(game, write=writing.as_json):
    file = io.BytesIO()
    campaigns.export(game.campaign_id, write, file)
    return file.getvalue()
