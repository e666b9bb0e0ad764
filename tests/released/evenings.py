"""The campaigns that a release is frozen with. Each ends with every kind of prompt waiting."""

import random

from rules.engine.characters.improvements import slots
from rules.engine.combat import weapons
from rules.engine.core import prompts
from rules.engine.state.pieces import CustomMove, Walkingsuit
from tests.random_play import random_tap
from tests.released import facts
from tests.table import AW, EPU, Game

PACK = """format: 1
key: house-rules
name: House rules
extends: {}
moves:
  spit:
    name: Spit in its eye
    common: true
    roll: 1
    results:
      10+: {{text: It flinches., effects: [{{mark: armor}}]}}
      7-9: {{text: It blinks., effects: [{{hold: 2}}]}}
      6-: {{text: It spits back.}}
"""
LONG_NOTE = "# The well\n\n" + "".join(f"- Day {n}: sweet water, “Réalta” 🐬\n" for n in range(30))
# Random taps that would take away what the last part of the evening needs.
SPARED = ["undo", "retire", "hand-over", "remove-suit", "remove-kit", "edit-moves", "edit-kit"]
SPARED += ["switch", "edit-character", "refit-suit", "build-suit", "tick-improvement"]
SPARED += ["deal-harm", "abandon-mission", "new-character", "wound"]


class Evening:
    def __init__(self, key, name):
        self.game = Game(key, name)
        self.mc = self.game.mc
        # The table's facts after some entries, by their number.
        self.moments = {}

    def remember(self):
        self.moments[self.game.snapshot.campaign.version] = facts.of_table(self.game.table)

    def open(self, people):
        game, mc = self.game, self.mc
        self.remember()
        game.screen()
        mc.do("upload-pack", {"text": PACK.format(game.snapshot.campaign.game)})
        game.start_session()
        front = game.threat("Zqfront", "front", text="Zqsecret", stakes="Who drinks?")
        for form in ("threat", "countdown", "npc", "gang", "vehicle", "building"):
            game.threat(f"Zq{form}", form, front=front.id, harm=2, segment0="Zqsegment")
        shown = game.threat("The Levee", "countdown", visibility="shown", segment0="It seeps")
        mc.do("mark", holder=shown.id, track="countdown", step=1)
        for owner in ("", people[0].id, front.id):
            tiers = {"10+:effect0": "hold", "7-9:options": "Run\nHide", "7-9:text": "Choose."}
            name = "Zqmove" if owner == front.id else f"Old tricks {owner[-1:]}".strip()
            mc.do("write-move", {"name": name, "owner": owner, **tiers})
        mc.do("write-note", {"text": LONG_NOTE}, book="shared")
        edited = LONG_NOTE.replace("Day 7: sweet", "Day 7: bitter")
        people[0].do("write-note", {"base": LONG_NOTE, "text": edited}, book="shared")
        people[0].do("write-note", {"text": "Owes a fish."}, book=people[0].id)
        mc.do("write-note", {"text": "Zqmcnote"}, book="mc")
        people[1].do("write-note", {"text": "Mine alone."}, book="private")
        people[0].roll("spit", "4 3")
        people[0].roll(game.table.all(CustomMove)[0].id, "6 6")
        people[0].undo()
        self.remember()

    def play_at_random(self, people, taps):
        rng = random.Random(11)
        for n in range(taps):
            random_tap(self.game, [self.mc, self.mc, *people], rng, without=SPARED)
            if n % 25 == 24:
                self.mc.do("dice", {"formula": "3d6+1"})
                self.mc.undo()
                self.remember()

    def close(self, people):
        self.mc.do("message", {"to": people[1].id, "text": "Meet me at the pump."})
        people[1].do("message", {"text": "Zqwhisper"})
        people[0].do("x-card")
        self.game.join("Latecomer")
        return self.game, self.moments


def improve(person, key):
    """Earn an improvement and take this line, leaving whatever it asks next."""
    person.set(experience=5)
    line = next(s for s in slots(person.profile) if f"/{key}/" in s.key and not s.taken)
    prompt = person.prompt("improvement")
    person.game.mc.do("answer", {"line": line.key}, prompt=prompt.id, anyway=1)


def apocalypse_world():
    evening = Evening(AW, "Frozen Tide")
    game, mc = evening.game, evening.mc
    gabi = game.dolphin()
    cast = {"Rook": "gunlugger", "Voss": "hardholder", "Dice": "operator", "Nova": "driver"}
    rook, voss, dice, nova = (game.player(name, playbook) for name, playbook in cast.items())
    people = [gabi, rook, voss, dice, nova, game.player("Marlow", "angel"), game.blank("Oru")]
    mc.do("go-round")
    for person in people[1:]:
        person.answer("go-round", **_named_apart(person))
    evening.open(people)
    evening.play_at_random(people, 200)

    if game.table.battle:
        mc.do("end-battle")
    if not game.table.game.playing:
        game.start_session()
    lyric = game.player("Lyric", "skinner")
    for key in ("other-move", "any-stat", "advance-three", "change-playbook", "own-move"):
        improve(lyric, key)
    lyric.set(experience=5)
    mc.do("add-kit", {"kit": "gang"}, character=lyric.id)
    gabi.do("report-mission", character=gabi.id, mission="scout", anyway=1)
    mc.answer("mission")
    gabi.answer("resupply", picks="retroconfiguration")
    gabi.do("report-mission", character=gabi.id, mission="spearhead")
    sniper = game.threat("The Sniper", harm=3, visibility="shown")
    mc.do("give-suit", holder=sniper.id)
    assert game.table.of(Walkingsuit, sniper.id)
    mc.do("start-battle", {"name": "The weir", "party": [gabi.id, rook.id], "enemies": [sniper.id]})
    mc.do("mark", holder=game.table.battle.id, track="countdown", to=3)
    mc.do("next-tick", seen=3)
    mc.do("deal-harm", {"harm": 4, "targets": lyric.id, "tags": "ap"})
    rook.do("add-item", {"name": "Harpoon", "number": 3}, character=rook.id, group="weapons")
    rook.do("attack", character=rook.id, weapon=weapons.carried(rook.profile)[0].key)
    nova.roll("take-the-wheel")
    evening.remember()

    voss.roll("wealth", _total(voss, "wealth", 8))
    dice.set(juggling=3)
    gigs = dice.question("roll", character=dice.id, move="moonlighting").fields[0].options
    dice.roll("moonlighting", _total(dice, "moonlighting", 8), worked=[g.key for g in gigs[:2]])
    mc.do("ask-roll", {"who": rook.id, "move": "go-aggro", "note": "At the gate"})
    gabi.set(charge=1, charged=True, aboard=True, shutdown=False, damage=0)
    gabi.roll("force-an-entrance", _total(gabi, "force-an-entrance", 9))
    lyric.roll("seize-by-force", _total(lyric, "seize-by-force", 9))
    return evening.close(people)


def uncharted():
    evening = Evening(EPU, "Frozen Storage")
    game, mc = evening.game, evening.mc
    people = [game.player(name, "transhuman") for name in ("Ione", "Vesh", "Oru")]
    ione, vesh, oru = people
    evening.open(people)
    evening.play_at_random(people, 150)

    if not game.table.game.playing:
        game.start_session()
    ione.do("set-trigger", {"trigger": "Break into the vault", "aim": ""}, character=ione.id)
    game.end_session()
    game.start_session()
    ione.do("add-item", {"name": "Scanner", "number": 2}, character=ione.id, group="assets")
    evening.remember()
    ione.roll("acquisition", "3 3", wanted="A ship", asset=ione.items("assets")[-1].id)
    mc.do("ask-roll", {"who": vesh.id, "move": "take-trauma", "severity": "major"})
    oru.roll("take-damage", _total(oru, "take-damage", 6, severity="minor"), severity="minor")
    vesh.roll("access", _total(vesh, "access", 9))
    return evening.close(people)


def _total(person, move, wanted, **answers):
    """The dice that bring this roll to a total, found by making it and undoing it."""
    if move == "moonlighting":
        gigs = person.question("roll", character=person.id, move=move).fields[0].options
        answers["worked"] = gigs[0].key
    added = person.roll(move, "7", **answers).total - 7
    person.undo()
    return wanted - added


def _named_apart(person):
    """Answers to the go-round that name a different character for each question."""
    fields = prompts.opened(person.table, person.prompt("go-round"))[1].fields
    return {f.name: f.options[n % len(f.options)].key for n, f in enumerate(fields) if f.options}
