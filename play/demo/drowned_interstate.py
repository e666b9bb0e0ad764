"""The first demo: two game sessions in, and in the middle of a battle."""

from play.demo import maps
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
from rules.engine.combat import weapons
from rules.engine.core import prompts
from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Character, Jotting, Prompt, Walkingsuit


def play(mc: Sitter) -> None:
    systems = ["jumpjets", "adaptive-camo", "magnefusion", "heavy-armor"]
    gabi = seat_player(
        mc,
        "Gabi",
        playbook="space-marine-mammal",
        look="Bottlenose dolphin",
        line=1,
        highlight="weird",
        configuration="incursion",
        **{f"slot{n}": key for n, key in enumerate(systems)},
    )
    rook = seat_player(mc, "Rook", playbook="gunlugger", look="Scrap armor, tired eyes")
    marlow = seat_player(mc, "Marlow", playbook="angel", look="Waders, steady hands")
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

    front = add_threat(
        mc,
        "front",
        name="The Rising Water",
        scarcity="Thirst",
        dark_future="The last sweet well turns to brine, and everyone inland learns the hymns.",
        stakes="Will Marlow's clinic stay dry?\nWhose side will Gabi take when orbit calls?",
    )
    add_threat(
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
    add_threat(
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
    raiders = add_threat(
        mc, "gang", name="Toll raiders", harm=3, armor=1, size=1, visibility="shown"
    )
    truck = add_threat(mc, "vehicle", name="Gun truck", harm=4, armor=2, visibility="shown")
    mc.do(
        "write-note",
        {"text": "The [[pump house]] feeds three towns.\n\n- The raiders want [[the toll]]"},
    )

    start_session(mc)
    pumps, foster, *others = _dry_tanks(mc, gabi, rook, marlow, front)
    start_session(mc)
    set_scene(mc, "The pump house, at dusk", pumps, foster, *others)
    mc.do("say", {"line": "The engines stop. Foster walks out of the dust, his hand in a sling."})
    mc.do("say", {"line": "Dremmer only wants what he is owed.", "as": foster})
    _love_letter(mc, gabi.character)
    suit = mc.table.of(Walkingsuit, gabi.character)[0].id
    party = [sheet.id for sheet in mc.table.party()]
    mc.do(
        "start-battle",
        {"name": "Battle at the pump house", "party": party, "enemies": [raiders, truck]},
    )
    roll(gabi, "charge-up", "3 3")
    gabi.do("mark", holder=suit, track="ammo", step=1)
    roll(marlow, "read-a-sitch", "2 3")
    marlow.answer()
    for seen in range(2):
        mc.do("next-tick", seen=seen)
        mc.do("dismiss", prompt=mc.prompt("fire").id)
    mc.do("deal-harm", {"harm": 3, "targets": rook.character, "skip": "yes"})
    roll(rook, "maintain-position", "5 4")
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
    pumps = add_person(mc, "Pump house, feeds three towns // The filters are spent", "place")
    set_scene(mc, "The tanks, before dawn", pumps)
    mc.do("say", {"line": "The pumps cough twice and go quiet. The gauge reads empty."})
    keeler = add_person(mc, "Keeler (she/her), kept the pumps running", emblem="gas-mask")
    tum_tum = add_person(mc, "Tum Tum (she/her), keeps the bar // Sold the gate key", place=pumps)
    mice = add_person(mc, "//Mice (they/them), thief // Hidden in the pipes", place=pumps)
    add_tie(mc, rook.character, tum_tum, "drinks with")
    add_tie(mc, gabi.character, pumps, "sleeps in the cistern")

    gate = add_person(mc, "Toll gate, Dremmer's, and the only dry road east", "place")
    set_scene(mc, "Asking for water", gate, keeler)
    dremmer = add_person(mc, "Dremmer (he/him), holds the causeway // Out of diesel", place=gate)
    plans = {"segment1": "He doubles the toll", "segment2": "He closes the causeway"}
    mc.do("edit-threat", {"impulse": "dictator", "front": front, **plans}, threat=dremmer)
    mc.do("mark", holder=dremmer, track="countdown", to=2)
    mc.do("choose-face", {"emblem": "warlord", "colour": "red"}, who=dremmer)
    envoy = "Foster (he/him), Dremmer's envoy // Stalling while the riders circle"
    foster = add_person(mc, envoy, place=gate, colour="sand")
    page = "Drinks nothing that he did not bring. Asked twice about [[the gate key]]."
    mc.do("edit-text", {"text": page}, place=f"page:{foster}")
    add_tie(mc, foster, dremmer, "works for")
    add_tie(mc, rook.character, foster, "broke his hand")
    mc.do("set-dead", threat=keeler, dead=1)
    add_tie(mc, marlow.character, keeler, "could not save")
    add_tie(mc, rook.character, dremmer, "owes 3 barter")
    add_tie(mc, tum_tum, dremmer, "informs for", "mc")
    _pages(mc)
    maps.of_the_interstate(mc, gabi, rook)
    _session_zero(mc, gabi, rook, marlow)
    set_scene(mc, "Carrying Keeler home", pumps, tum_tum)
    end_session_weeks_ago(
        mc,
        [gabi, rook, marlow],
        title="Dry tanks",
        summary="The pump house ran dry, Keeler died at the gate, and Foster named his price.",
        cliffhanger="Engines on the causeway, and no one on the wall.",
        star="Marlow, working on Keeler long after it was over.",
    )
    return [pumps, foster, tum_tum, mice]


def _pages(mc: Sitter) -> None:
    add_page(
        mc,
        "The toll",
        "[[Dremmer]] takes his cut at the [[toll gate]], and [[Foster]] counts it twice.",
        "",
        "| Crossing | In spring | Now |",
        "|---|---|---|",
        "| On foot | A day's water | Two days' |",
        "| A truck | 1 barter | 2 barter, and half its diesel |",
        "| A dolphin in a walkingsuit | Free | Nobody has dared to ask |",
        "",
        "[[Rook]] is three crossings behind. The only other way east is [[the low road]].",
    )
    add_page(
        mc,
        "The gate key",
        "Brass, as long as a forearm. It opens the sluice under the [[pump house]], and "
        "[[Keeler]] wore it on a cord. It was not on her when [[Marlow]] got there.",
        "",
        "- [x] Search her bunk",
        "- [ ] Ask [[Tum Tum]] who drank late that night",
        "- [ ] Get [[Gabi]] to dive the cistern",
    )
    add_page(
        mc,
        "What is really going on",
        "[[Tum Tum]] sold [[the gate key]], but [[Mice]] lifted it from the buyer and has been "
        "in the pipes ever since. [[Dremmer]] thinks that the crew has it.",
        "",
        "If the sluice opens, [[the Salt Choir]] comes in with the tide.",
        readers="mc",
    )
