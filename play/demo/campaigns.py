"""Campaigns in mid-play."""

from collections.abc import Callable
from datetime import timedelta
from functools import partial
from typing import Any

from django.db import transaction
from django.db.models import F

from campaign.models import Campaign, Entry
from campaign.seats import joining
from play.demo import journals, maps, scripts
from play.demo.script import Sitter
from rules.engine.combat import weapons
from rules.engine.core import prompts
from rules.engine.core.profile import Profile
from rules.engine.running import people
from rules.engine.state.pieces import Character, Jotting, Prompt, Threat, Walkingsuit


def _player(mc: Sitter, name: str, **answers: Any) -> Sitter:
    seat = joining.join(mc.snapshot.campaign, name)
    player = Sitter(seat, mc.table.where(Character, lambda sheet: sheet.seat == seat.key)[0].id)
    player.create(name=name, **answers)
    return player


def _threat(mc: Sitter, form: str, marked: int = 0, **answers: Any) -> str:
    mc.do("add-threat", answers, form=form)
    threat = mc.table.all(Threat)[-1].id
    mc.do("mark", holder=threat, track="countdown", to=marked)
    return threat


def _person(mc: Sitter, line: str, listing: str = "person", place: str = "", **face: str) -> str:
    mc.do("add-person", {"line": line, "as": listing}, offstage=1)
    # The worksheet may have made them already.
    person = mc.table.where(Threat, lambda each: each.name == people.read(line).name)[0].id
    mc.do("edit-person", {"place": place} if place else {}, person=person)
    mc.do("choose-face", face, who=person)
    return person


def _tie(mc: Sitter, owner: str, other: str, text: str, readers: str = "open") -> None:
    mc.do("add-tie", {"owner": owner, "other": other, "text": text, "readers": readers})


def _set_scene(mc: Sitter, name: str, place: str, *others: str) -> None:
    there = [*(sheet.id for sheet in mc.table.party()), *others]
    mc.do("set-scene", {"name": name, "place": place, "present": there}, anew=1)


def _roll(player: Sitter, move: str, dice: str, **answers: Any) -> None:
    player.do("roll", {"dice": dice, **answers}, character=player.character, move=move)


def _start_session(mc: Sitter) -> None:
    present = [sheet.id for sheet in mc.table.party()]
    mc.do("start-session", {"present": present}, seen=mc.table.game.session)


def _end_session_weeks_ago(mc: Sitter, players: list[Sitter], **written: str) -> None:
    """Its questions are waved away, and all that has been played so far moves into the past."""
    mc.do("end-session", {"clear": ["prompts", "holds", "forwards"], **written}, seen=1)
    for sitter in (mc, *players):
        for prompt in sitter.prompts():
            mc.do("dismiss", prompt=prompt.id)
    played = Entry.objects.filter(campaign=mc.seat.campaign_id)
    played.update(created=F("created") - timedelta(weeks=3, hours=1))


def drowned_interstate(mc: Sitter) -> None:
    systems = ["jumpjets", "adaptive-camo", "magnefusion", "heavy-armor"]
    gabi = _player(
        mc,
        "Gabi",
        playbook="space-marine-mammal",
        look="Bottlenose dolphin",
        line=1,
        highlight="weird",
        configuration="incursion",
        **{f"slot{n}": key for n, key in enumerate(systems)},
    )
    rook = _player(mc, "Rook", playbook="gunlugger", look="Scrap armor, tired eyes")
    marlow = _player(mc, "Marlow", playbook="angel", look="Waders, steady hands")
    mc.do("add-screen")
    mc.do("go-round")
    for player, other in ((rook, marlow), (marlow, rook)):
        asked = prompts.opened(mc.table, player.prompt("go-round"))[1]
        one_a_side = {field.name.partition(":")[0]: field for field in reversed(asked.fields)}
        player.answer("go-round", **{field.name: other.character for field in one_a_side.values()})
    marlow.answer("highlight", stat="hard")
    mc.answer("highlight", rook.character, stat="cool")
    rook.answer("highlight", stat="sharp")
    mc.answer("highlight", marlow.character, stat="cool")

    front = _threat(
        mc,
        "front",
        name="The Rising Water",
        scarcity="Thirst",
        dark_future="The last sweet well turns to brine, and everyone inland learns the hymns.",
        stakes="Will Marlow's clinic stay dry?\nWhose side will Gabi take when orbit calls?",
    )
    _threat(
        mc,
        "threat",
        3,
        name="The Salt Choir",
        impulse="cult",
        front=front,
        has_countdown="yes",
        text="They sing at low tide, and someone always walks out to join them.",
        segment2="They take the pump house",
        segment3="They sing the guards off the wall",
        segment5="The well is salted",
    )
    _threat(
        mc,
        "threat",
        1,
        name="The levee",
        impulse="maze",
        front=front,
        has_countdown="yes",
        visibility="shown",
        segment0="Seepage at the east end",
        segment1="The low road floods",
    )
    raiders = _threat(mc, "gang", name="Toll raiders", harm=3, armor=1, size=1, visibility="shown")
    truck = _threat(mc, "vehicle", name="Gun truck", harm=4, armor=2, visibility="shown")
    mc.do(
        "write-note",
        {"text": "The [[pump house]] feeds three towns.\n\n- The raiders want [[the toll]]"},
    )

    _start_session(mc)
    pumps, foster, *others = _dry_tanks(mc, gabi, rook, marlow, front)
    _start_session(mc)
    _set_scene(mc, "The pump house, at dusk", pumps, foster, *others)
    mc.do("say", {"line": "The engines stop. Foster walks out of the dust, his hand in a sling."})
    mc.do("say", {"line": "Dremmer only wants what he is owed.", "as": foster})
    _love_letter(mc, gabi.character)
    suit = mc.table.of(Walkingsuit, gabi.character)[0].id
    party = [sheet.id for sheet in mc.table.party()]
    mc.do(
        "start-battle",
        {"name": "Battle at the pump house", "party": party, "enemies": [raiders, truck]},
    )
    _roll(gabi, "charge-up", "3 3")
    gabi.do("mark", holder=suit, track="ammo", step=1)
    _roll(marlow, "read-a-sitch", "2 3")
    marlow.answer()
    for seen in range(2):
        mc.do("next-tick", seen=seen)
        mc.do("dismiss", prompt=mc.prompt("fire").id)
    mc.do("deal-harm", {"harm": 3, "targets": rook.character, "skip": "yes"})
    _roll(rook, "maintain-position", "5 4")
    gabi.do("report-mission", character=gabi.character, mission="scout")
    mc.answer("mission")
    marlow.do("say", {"line": "Keep them off the pump house. I'm going for Tum Tum."})
    gun = weapons.carried(Profile(mc.table, mc.table.get(Character, rook.character)))[0]
    rook.do("attack", character=rook.character, weapon=gun.key)


def _session_zero(mc: Sitter, *players: Sitter) -> None:
    wishes = {"Harm to children": "line", "Sexual violence": "line", "Torture": "veil"}
    for asker, (text, kind) in zip(players, wishes.items(), strict=True):
        asker.do("add-boundary", {"line": text, "as": kind})
    mc.do("answer", prompt=mc.table.all(Prompt)[-1].id)
    for line in (
        "Ambition: Dremmer, has the causeway and forty guns",
        "Thirst: The barge people, have boats and no clean water",
        "Thirst/Decay: The filter beds, clogged and nobody knows how to mend them",
        "Hunger: Gullet, trades eels for a day's labor",
        "Fear: The lights under the overpass",
        "Who taught Keeler to run the pumps?",
        "What does Gabi hear in the cistern at night?",
    ):
        mc.do("jot", {"line": line})
    mc.do("threat-from-worksheet", entry=mc.table.all(Jotting)[0].id)
    for item in ("run", "describe", "ask", "names", "fight"):
        mc.do("tick-checklist", item=item, on=1)


def _love_letter(mc: Sitter, gabi: str) -> None:
    letter = {
        "name": "The long way round",
        "text": "Dear Gabi,\n\nYou spent three nights in the drowned tunnels, looking for where "
        "the singing comes from. You came back. Let us see what came with you.\n\nFondly, your MC",
        "roll": "sharp",
        "options": "Something followed you home.\nYou left a piece of your suit down there.\n"
        "You have been humming it ever since.",
    }
    mc.do("write-letter", letter | {"owner": gabi, "when": "delivered"})


def _dry_tanks(mc: Sitter, gabi: Sitter, rook: Sitter, marlow: Sitter, front: str) -> list[str]:
    """The first game session. Returns where the next one opens, and who is there."""
    pumps = _person(mc, "Pump house, feeds three towns // The filters are spent", "place")
    _set_scene(mc, "The tanks, before dawn", pumps)
    mc.do("say", {"line": "The pumps cough twice and go quiet. The gauge reads empty."})
    keeler = _person(mc, "Keeler (she/her), kept the pumps running", emblem="gas-mask")
    tum_tum = _person(mc, "Tum Tum (she/her), keeps the bar // Sold the gate key", place=pumps)
    mice = _person(mc, "//Mice (they/them), thief // Hidden in the pipes", place=pumps)
    _tie(mc, rook.character, tum_tum, "drinks with")
    _tie(mc, gabi.character, pumps, "sleeps in the cistern")

    gate = _person(mc, "Toll gate, Dremmer's, and the only dry road east", "place")
    _set_scene(mc, "Asking for water", gate, keeler)
    dremmer = _person(mc, "Dremmer (he/him), holds the causeway // Out of diesel", place=gate)
    plans = {"segment1": "He doubles the toll", "segment2": "He closes the causeway"}
    mc.do("edit-threat", {"impulse": "dictator", "front": front, **plans}, threat=dremmer)
    mc.do("mark", holder=dremmer, track="countdown", to=2)
    mc.do("choose-face", {"emblem": "warlord", "colour": "red"}, who=dremmer)
    envoy = "Foster (he/him), Dremmer's envoy // Stalling while the riders circle"
    foster = _person(mc, envoy, place=gate, colour="sand")
    page = "Drinks nothing that he did not bring. Asked twice about [[the gate key]]."
    mc.do("edit-text", {"text": page}, place=f"page:{foster}")
    _tie(mc, foster, dremmer, "works for")
    _tie(mc, rook.character, foster, "broke his hand")
    mc.do("set-dead", threat=keeler, dead=1)
    _tie(mc, marlow.character, keeler, "could not save")
    _tie(mc, rook.character, dremmer, "owes 3 barter")
    _tie(mc, tum_tum, dremmer, "informs for", "mc")
    journals.of_the_interstate(mc)
    maps.of_the_interstate(mc, gabi, rook)
    _session_zero(mc, gabi, rook, marlow)
    _set_scene(mc, "Carrying Keeler home", pumps, tum_tum)
    _end_session_weeks_ago(
        mc,
        [gabi, rook, marlow],
        title="Dry tanks",
        summary="The pump house ran dry, Keeler died at the gate, and Foster named his price.",
        cliffhanger="Engines on the causeway, and no one on the wall.",
        star="Marlow, working on Keeler long after it was over.",
    )
    return [pumps, foster, tum_tum, mice]


def _factions(mc: Sitter, ione: Sitter, vesh: Sitter) -> None:
    argonauts = _threat(
        mc,
        "faction",
        name="The Argonauts",
        visibility="shown",
        might="Labs, archives and people who owe them their schooling",
        reach="A reading room in every large habitat",
        structure="Working groups that argue until they agree",
        ideology="What is known should be known by all",
        text="One of their own ordered the warm rack.",
    )
    trust = _threat(
        mc,
        "faction",
        name="Halcyon Trust",
        visibility="shown",
        might="Lawyers first, and then contractors",
        reach="This station, and six vaults like it",
        structure="A board of forks of its founder",
        ideology="A stored mind is collateral",
        text="It has been renting the sleepers out.",
    )
    for player, faction, relation, count in (
        (ione, argonauts, "faction-debt", 3),
        (ione, argonauts, "faction-favor", 1),
        (vesh, trust, "faction-debt", 2),
        (vesh, argonauts, "faction-favor", 1),
    ):
        ends = {"owner": player.character, "other": faction}
        mc.do("add-tie", ends | {"relation": relation, "value": count})


def cold_storage(mc: Sitter) -> None:
    ione = _player(
        mc,
        "Ione",
        background="Fall evacuee",
        faction="Argonaut",
        morph="Menton",
        trigger="A buried secret is brought to light",
        aim="intuition",
    )
    vesh = _player(
        mc,
        "Vesh",
        background="Indentured miner",
        faction="Scum",
        morph="Fury",
        cognition=0,
        intuition=0,
        coordination=2,
        somatics=1,
        savvy=-1,
        willpower=1,
        trigger="A fight is ended before it starts",
        source="Scum",
    )
    for player, asset, grade in ((ione, "Forensic scanner", 2), (vesh, "Rail pistol", 1)):
        player.do(
            "add-item", {"name": asset, "number": grade}, character=player.character, group="assets"
        )
    vesh.do("mark", holder=vesh.character, track="armor", to=2)
    _threat(
        mc,
        "countdown",
        2,
        name="The vault thaws",
        visibility="shown",
        segment1="Frost runs off the racks",
    )
    _start_session(mc)
    ring = _person(mc, "The docking ring, spun down and unlit", "place", emblem="station")
    _set_scene(mc, "Coming in dark", ring)
    sato = _person(mc, "Null Sato (they/them), broker // Has sold the job twice", place=ring)
    tanaka = _person(mc, "Anouk Tanaka (she/her), station security // Wants her sister's backup")
    _tie(mc, ione.character, sato, "was hired by")
    _tie(mc, vesh.character, tanaka, "served a contract with")
    _factions(mc, ione, vesh)
    _end_session_weeks_ago(
        mc,
        [ione, vesh],
        title="The quiet approach",
        summary="Null Sato paid half in advance, and Anouk Tanaka left a door unlocked.",
        cliffhanger="The vault's log shows you arriving yesterday.",
    )
    _start_session(mc)
    vault = _person(mc, "The ego vault, forty thousand minds on ice // One rack is warm", "place")
    copied = "The night archivist, keeps the index // A fork that does not know it was copied"
    archivist = _person(mc, copied, place=vault)
    _tie(mc, archivist, sato, "leaks to", "mc")
    journals.of_cold_storage(mc)
    _set_scene(mc, "Aisle nine, after lights-out", vault, archivist, tanaka)
    _roll(ione, "assessment", "5 4", subject="The ego vault", approach="cognition")
    _roll(vesh, "take-damage", "3 3", severity="major")
    _roll(ione, "access", "4 3")


def _from_script(script: scripts.Script, mc: Sitter) -> None:
    players = {name: _player(mc, name, **answers) for name, answers in script.players.items()}
    for step in script.steps:
        if step.weeks_ago:
            _end_session_weeks_ago(mc, list(players.values()), **step.weeks_ago)
        else:
            step.take(players[step.by] if step.by else mc)


DEMOS: dict[str, tuple[str, Callable[[Sitter], None]]] = {
    "apocalypse-world": ("The Drowned Interstate", drowned_interstate),
    "eclipse-phase-uncharted": ("Cold Storage", cold_storage),
    **{game: (each.name, partial(_from_script, each)) for game, each in scripts.found().items()},
}


def build(game: str, **fields: Any) -> Campaign:
    name, play = DEMOS[game]
    with transaction.atomic():
        mc = Sitter(joining.found(name, game, **fields))
        mc.do("link-saved")
        play(mc)
    return mc.snapshot.campaign


def standing() -> list[Campaign]:
    """The demos that `--demo` serves, created if they are missing."""
    return [Campaign.objects.filter(demo=game).first() or build(game, demo=game) for game in DEMOS]
