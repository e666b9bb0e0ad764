"""The second demo: a break-in at a vault of stored minds."""

from play.demo.sitter import Sitter
from play.demo.steps import (
    add_page,
    add_person,
    add_threat,
    add_tie,
    end_session_weeks_ago,
    roll,
    seat_player,
    set_scene,
    start_session,
)


def play(mc: Sitter) -> None:
    ione = seat_player(
        mc,
        "Ione",
        background="Fall evacuee",
        faction="Argonaut",
        morph="Menton",
        trigger="A buried secret is brought to light",
        aim="intuition",
    )
    vesh = seat_player(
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
    add_threat(
        mc,
        "countdown",
        2,
        name="The vault thaws",
        visibility="shown",
        segment1="Frost runs off the racks",
    )
    start_session(mc)
    ring = add_person(mc, "The docking ring, spun down and unlit", "place", emblem="station")
    set_scene(mc, "Coming in dark", ring)
    sato = add_person(mc, "Null Sato (they/them), broker // Has sold the job twice", place=ring)
    tanaka = add_person(mc, "Anouk Tanaka (she/her), station security // Wants her sister's backup")
    add_tie(mc, ione.character, sato, "was hired by")
    add_tie(mc, vesh.character, tanaka, "served a contract with")
    _factions(mc, ione, vesh)
    end_session_weeks_ago(
        mc,
        [ione, vesh],
        title="The quiet approach",
        summary="Null Sato paid half in advance, and Anouk Tanaka left a door unlocked.",
        cliffhanger="The vault's log shows you arriving yesterday.",
    )
    start_session(mc)
    vault = add_person(
        mc, "The ego vault, forty thousand minds on ice // One rack is warm", "place"
    )
    copied = "The night archivist, keeps the index // A fork that does not know it was copied"
    archivist = add_person(mc, copied, place=vault)
    add_tie(mc, archivist, sato, "leaks to", "mc")
    _pages(mc)
    set_scene(mc, "Aisle nine, after lights-out", vault, archivist, tanaka)
    roll(ione, "assessment", "5 4", subject="The ego vault", approach="cognition")
    roll(vesh, "take-damage", "3 3", severity="major")
    roll(ione, "access", "4 3")


def _factions(mc: Sitter, ione: Sitter, vesh: Sitter) -> None:
    argonauts = add_threat(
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
    trust = add_threat(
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


def _pages(mc: Sitter) -> None:
    add_page(
        mc,
        "The job",
        "[[Null Sato]] pays on delivery, at [[the docking ring]]: one backup out of "
        "[[the ego vault]], unopened. No name, only a shelf mark.",
        "",
        "- [x] Get [[Vesh]] past [[Anouk Tanaka|Tanaka]]",
        "- [ ] Have [[Ione]] find 9-114 in the index",
        "- [ ] Find out who [[the client]] is",
    )
    add_page(
        mc,
        "Who is in 9-114",
        "The sister of [[Anouk Tanaka]], awake for eleven years. [[The night archivist]] reads to "
        "her, which is why the rack is warm. Whoever finishes [[the job]] switches her off.",
        readers="mc",
    )
