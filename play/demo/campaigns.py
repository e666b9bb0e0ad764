"""Two campaigns in mid-play."""

from collections.abc import Callable
from typing import Any

from django.db import transaction

from campaign.models import Campaign
from campaign.seats import joining
from play.demo.script import Sitter
from rules.engine.combat import weapons
from rules.engine.core import prompts
from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Character, Threat, Walkingsuit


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


def _roll(player: Sitter, move: str, dice: str, **answers: Any) -> None:
    player.do("roll", {"dice": dice, **answers}, character=player.character, move=move)


def _start_session(mc: Sitter) -> None:
    present = [sheet.id for sheet in mc.table.party()]
    mc.do("start-session", {"present": present}, seen=mc.table.game.session)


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
    )
    raiders = _threat(mc, "gang", name="Toll raiders", harm=3, armor=1, size=1, visibility="shown")
    truck = _threat(mc, "vehicle", name="Gun truck", harm=4, armor=2, visibility="shown")
    mc.do(
        "write-note",
        {"text": "**The pump house** feeds three settlements.\n\n- The raiders want a toll"},
    )

    _start_session(mc)
    suit = mc.table.of(Walkingsuit, gabi.character)[0].id
    gabi.do("mark", holder=gabi.character, track="food", step=1)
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
    gun = weapons.carried(Profile(mc.table, mc.table.get(Character, rook.character)))[0]
    rook.do("attack", character=rook.character, weapon=gun.key)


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
    _threat(mc, "npc", name="The night archivist", text="A fork that does not know it was copied.")
    _start_session(mc)
    _roll(ione, "assessment", "5 4", subject="The ego vault", approach="cognition")
    _roll(vesh, "take-damage", "3 3", severity="major")
    _roll(ione, "access", "4 3")


DEMOS: dict[str, tuple[str, Callable[[Sitter], None]]] = {
    "apocalypse-world": ("The Drowned Interstate", drowned_interstate),
    "eclipse-phase-uncharted": ("Cold Storage", cold_storage),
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
