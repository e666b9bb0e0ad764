"""A table that taps at random. With one seed it plays the same way every time.

people = seat_a_party(game)
for _ in range(200):
    random_tap(game, people, rng)
"""

from dataclasses import dataclass, field

from campaign.writes import writing
from rules.engine.characters import missions
from rules.engine.characters.creation import Creation
from rules.engine.characters.improvements import slots
from rules.engine.combat import weapons
from rules.engine.core import tracks
from rules.engine.core.profile import Profile
from rules.engine.moves import settling
from rules.engine.spells import repertoire
from rules.engine.state.pieces import (
    VISIBILITY,
    Boundary,
    Character,
    CustomMove,
    HxLink,
    Item,
    Jotting,
    Kit,
    Letter,
    Map,
    Note,
    Pin,
    Prompt,
    Roll,
    Threat,
    Tie,
    Walkingsuit,
)
from rules.engine.state.refusal import Refusal
from tests.pictures.files import sent_by

WORDS = ["Ash", "Brine", "Cinder", "Dusk", "Ember", "Flint", "Gale", "Husk", "Iron", "Jute"]
# The MC names threats from this list and nothing else, so a test can look for them.
THREAT_NAMES = [f"Secret{n}x" for n in range(1000)]
STAT_LINES = ["horde, small", "claws b[2d8]+1, 1 piercing, 9 HP, 2 armor", "5 HP"]
PLAYERS_NAMES = ["Pike", "Tarp", "Moth"]


@dataclass
class Tapped:
    """What was tried, and the refusal if it met one."""

    by: object
    action: str
    args: dict = field(default_factory=dict)
    answers: dict = field(default_factory=dict)
    refusal: Refusal | None = None


def seat_a_party(game, playbooks=("gunlugger", "angel")):
    """The MC, then the players."""
    if "space-marine-mammal" in game.table.rules.playbooks:
        others = [game.player(key.title(), key) for key in playbooks]
        return [game.mc, game.dolphin(), *others]
    if game.table.rules.damage:
        classes = list(game.table.rules.playbooks)
        picked = ["fighter", *(key for key in playbooks if key in classes), *classes[::-1] * 2]
        names = ("Brann", "Ysolde", "Odo")
        return [game.mc, *(game.player(*each) for each in zip(names, picked, strict=False))]
    return [game.mc, *(game.player(name, "transhuman") for name in ("Ione", "Vesh", "Oru"))]


def random_tap(game, people, rng, without=()):
    """Make one tap by one of `people`, of any action not in `without`. A refusal counts as one."""
    while True:
        person = rng.choice(people)
        weights = PLAYER | MC if person.seat.is_mc else PLAYER
        (action,) = rng.choices(list(weights), list(weights.values()))
        if action not in without and (tapped := aimed(game, person, action, rng)):
            return tap(tapped, rng)


def aimed(game, person, action, rng):
    """A tap that is yet to be made, or None if this person's screen offers no such thing."""
    try:
        args = _Arguments(game, game.table, person, rng).of(action)
    except _NothingToTap:
        return None
    if person.seat.is_mc and rng.random() > 0.85:
        args["anyway"] = 1
    return Tapped(person, action, args)


def tap(tapped, rng):
    try:
        tapped.answers = answers_to(tapped, rng)
        tapped.by.do(tapped.action, tapped.answers, **tapped.args)
    except Refusal as refusal:
        tapped.refusal = refusal
    return tapped


def _weights(text):
    return {name: int(n or 1) for name, _, n in (word.partition("*") for word in text.split())}


PLAYER = _weights(
    """answer*40 roll*40 undo*8 mark*10 toggle*4 boost*4 attack*4 spend-hold*3 create*12 hx*2
    dismiss*2 switch wound*2 hold add-item*3 edit-item remove-item add-kit edit-kit remove-kit
    set-portrait add-page*2 rename-page reveal-page delete-page
    add-map edit-map delete-map add-pin*2 move-pin step-pin remove-pin
    add-person*2 choose-face edit-person add-tie*2 edit-tie count-tie*2 remove-tie
    add-tie*2 edit-tie count-tie*2 remove-tie give*3
    build-suit refit-suit report-mission*2 abandon-mission tick-improvement set-trigger advance
    roll-in-private*3 use-letter*2 reveal-letter read-letter add-boundary star-and-wish
    edit-character edit-moves edit-table
    call-for-highlights give-up-position new-character create-back
    buy*2 count count-uses*2 put-away hurt-or-heal*2 edit-spells lose-spell end-spell*2
    discard-character say*2 message dice x-card write-note"""
)
MC = _weights(
    """start-session*5 end-session*3 time-passes*3 setting*2 start-battle*4 edit-battle
    share-page end-battle add-enemy*3 next-tick*8 set-position deal-harm*10 ask-roll*4 add-threat*5
    edit-threat*2 show-threat*3 move-threat archive-threat delete-threat write-move*2 remove-move
    make-threat*2 unmake-threat show-countdown add-to-cast take-into-cast*2 drop-from-cast
    write-letter*2 deliver-letter remove-letter remove-boundary jot*2 tick-checklist edit-jotting
    threat-from-worksheet front-from-worksheet
    set-cover show-picture edit-recap set-scene*2 set-present set-dead go-to
    show-map lock-map map-on-screen call-to-map hide-pin
    deal-damage*8 mc-move*3 let-miss-go write-mc-lists take-gear advance-countdown
    give-suit remove-suit restore-mission go-round hand-over retire lower-x-card"""
)


_WITH_HIT_POINTS = {"buy", "count", "count-uses", "put-away", "hurt-or-heal", "deal-damage"}


class _NothingToTap(Exception):
    pass


class _Arguments:
    """Picks what an action is aimed at, from what a screen would offer this person."""

    def __init__(self, game, table, person, rng):
        self.game, self.table, self.rules = game, table, table.rules
        self.person, self.rng, self.is_mc = person, rng, person.seat.is_mc
        self.mine = [s for s in table.all(Character) if self.is_mc or s.seat == person.seat.key]

    def one(self, among):
        if not (among := list(among)):
            raise _NothingToTap
        return self.rng.choice(among)

    def sheet(self):
        return self.one(sheet for sheet in self.mine if not sheet.step)

    def owned(self, kind):
        return self.one(self.table.of(kind, self.sheet().id)[-3:])

    def of(self, action):
        table, rules, one = self.table, self.rules, self.one
        on = self.rng.random() < 0.5
        if action in _WITH_HIT_POINTS and not rules.damage:
            raise _NothingToTap
        match action:
            case "count-uses" | "put-away":
                item = one(table.of(Item, self.sheet().id)).id
                return {"item": item, "thing": item, "step": one([-1, 1]), "away": on}
            case "edit-spells" | "lose-spell":
                own = one(repertoire.of(Profile(table, self.sheet())))
                spell = one(own.levels)
                return {"character": own.sheet.id, "way": own.key, "spell": spell, "lost": on}
            case "end-spell":
                sheet = self.sheet()
                return {"character": sheet.id, "spell": one(sheet.spells_lasting)}
            case "count":
                return self.marking()
            case "answer" | "dismiss":
                own = {sheet.id for sheet in self.mine}
                waiting = table.where(Prompt, lambda p: p.owner in own and not p.for_mc)
                waiting += table.where(Prompt, lambda p: p.for_mc and self.is_mc)
                return {"prompt": one(waiting[-4:] if on else waiting).id}
            case "undo":
                log = self.game.entries.filter(undoes=None, undone=False).reverse()
                return {"entry": one(log.values_list("number", flat=True)[: 3 if on else 30])}
            case "create" | "create-back" | "discard-character":
                sheet = one(sheet for sheet in self.mine if sheet.step)
                return {"character": sheet.id, "step": sheet.step}
            case "mark":
                return self.marking()
            case "toggle":
                roll = self.owned(Roll)
                name = one(m["name"] for m in roll.modifiers if m["toggle"])
                return {"roll": roll.id, "name": name, "on": on}
            case "boost":
                roll = self.owned(Roll)
                offers = settling.open_offers(table, roll)
                return {"roll": roll.id, "boost": one(offers).key}
            case "hx":
                return {"link": self.owned(HxLink).id, "step": one([-3, -1, 1, 1, 2, 5])}
            case "say" | "add-map":
                return {}
            case "move-pin" | "step-pin" | "remove-pin" | "hide-pin":
                return {"pin": one(table.all(Pin)).id, "x": one(range(9000)), "y": 5, "hidden": on}
            case "edit-map" | "delete-map" | "add-pin":
                return {"map_id": one(table.all(Map)).id, "x": one(range(9000)), "y": 5}
            case "show-map" | "lock-map" | "map-on-screen" | "call-to-map":
                return {"map_id": one(table.all(Map)).id, "shown": on, "locked": on, "on": on}
            case "add-person":
                return {"offstage": on}
            case "choose-face":
                return {"who": one([self.sheet(), *table.all(Threat)[-2:]]).id}
            case "set-portrait" | "set-cover" | "show-picture":
                # A game in memory has nowhere to keep one.
                picture = sent_by(self.person.seat) if on and self.person.seat.pk else ""
                return {"who": one([self.sheet(), *table.all(Threat)[-2:]]).id, "picture": picture}
            case "edit-person":
                return {"person": one(table.all(Threat)[-4:]).id}
            case "set-scene":
                return {"anew": on}
            case "set-present":
                return {"figure": one([*table.party(), *table.all(Threat)]).id, "present": on}
            case "set-dead" | "go-to":
                return {"threat": one(table.all(Threat)).id, "dead": on}
            case "give":
                people = table.all(Threat) if self.is_mc and on else []
                return {"giver": one(people or [self.sheet()]).id}
            case "add-tie":
                return {"owner": self.sheet().id}
            case "edit-tie" | "count-tie" | "remove-tie":
                return {"tie": self.owned(Tie).id, "step": one([-1, 1])}
            case "edit-item" | "remove-item":
                return {"item": self.owned(Item).id}
            case "edit-kit" | "remove-kit":
                return {"gear": self.owned(Kit).id}
            case "build-suit" | "refit-suit" | "remove-suit":
                return {"suit": self.owned(Walkingsuit).id}
            case "give-suit":
                return {"holder": one([*table.party(), *table.all(Threat)]).id}
            case "start-session" | "end-session":
                return {
                    "seen": one([table.game] * (table.game.playing == (action[0] == "e"))).session
                }
            case "edit-recap" | "star-and-wish":
                return {"session": one(range(1, table.game.session + 1))}
            case "next-tick":
                return {"seen": one(filter(None, [table.battle])).tracks.get(tracks.COUNTDOWN, 0)}
            case "setting":
                return {"key": one(rules.settings), "on": on}
            case "add-threat":
                return {"form": one(rules.forms)}
            case "write-move":
                return {"move": one(["", *(move.id for move in table.all(CustomMove))])}
            case "remove-move":
                return {"move": one(table.all(CustomMove)).id}
            case (
                "use-letter" | "reveal-letter" | "read-letter" | "deliver-letter" | "remove-letter"
            ):
                return {"letter": self.owned(Letter).id}
            case "edit-words" | "remove-words":
                return {"entry": one(e.number for e in self.game.snapshot.log if e.is_talk)}
            case "remove-boundary":
                return {"boundary": one(table.all(Boundary)).id}
            case "tick-checklist":
                return {
                    "item": one(one(filter(None, [rules.running.worksheet])).checklist),
                    "on": on,
                }
            case "edit-jotting" | "threat-from-worksheet" | "front-from-worksheet":
                entry = one(table.where(Jotting, lambda each: each.places))
                return {"jotting": entry.id, "entry": entry.id, "place": entry.places[0]}
            case "write-note":
                return {"book": one(["shared", "private", "mc"])}
            case "rename-page" | "share-page" | "reveal-page" | "delete-page":
                return {"page": one(table.where(Note, lambda note: note.name)).id}
            case "mc-move" | "let-miss-go":
                return {"move": one(rules.running.moves), "roll": one(table.all(Roll)[-3:]).id}
            case "drop-from-cast":
                return {"member": one(table.all(Threat)).id}
        if action.endswith(("-threat", "-cast", "show-countdown")):
            how = {"visibility": one(VISIBILITY), "step": one([-1, 1]), "archived": on, "shown": on}
            return {"threat": one(table.all(Threat)).id, **how}
        return self.for_a_character(action, self.sheet(), on)

    def for_a_character(self, action, sheet, on):
        table, rules, one = self.table, self.rules, self.one
        profile, args = Profile(table, sheet), {"character": sheet.id}
        match action:
            case "roll":
                playable = {key: move for key, move in profile.moves.items() if move.playable}
                kinds = [[key] for key in playable]
                # Moves that are easy to miss come up more often than their share.
                kinds += [[k for k, m in playable.items() if m.assists]] * 4
                kinds += [[k for k, m in playable.items() if m.when or m.needs]] * 6
                args["move"] = one(one(kinds))
                if playable[args["move"]].assists:
                    args["on"] = one(table.where(Roll, lambda r: r.owner != sheet.id)[-2:]).id
            case "attack":
                args["weapon"] = one(weapons.carried(profile)).key
            case "spend-hold" | "hold":
                args |= {"hold": one(sheet.holds), "step": one([-1, 1])}
            case "switch":
                args = {"holder": sheet.id, "flag": one(rules.flags), "on": on}
            case "wound":
                ladder = one(rules.ladders)
                level = one(rules.ladders[ladder].levels)
                args |= {"ladder": ladder, "level": level, "to": one([0, 1, 2])}
            case "add-item" | "buy":
                args["group"] = one(profile.lists)
            case "report-mission" | "abandon-mission" | "restore-mission":
                args["mission"] = one(missions.carried(profile))
            case "tick-improvement":
                args |= {"line": one(slots(profile)).key, "taken": on}
            case "retire":
                args["retired"] = not sheet.retired and len(table.party()) > 2
        return args

    def marking(self):
        table, one = self.table, self.one
        profile = Profile(table, self.sheet())
        clocks = [(profile.holder_of(key).id, key) for key in profile.tracks]
        if self.is_mc:
            counting = [*table.all(Threat), *filter(None, [table.battle])]
            clocks += [(holder.id, tracks.COUNTDOWN) for holder in counting]
        holder, track = one(clocks)
        how = one([{"step": 1}, {"step": 1}, {"step": -1}, {"to": self.rng.randint(-1, 7)}])
        return {"holder": holder, "track": track, **how}


def answers_to(tapped, rng):
    person, action, args, table = tapped.by, tapped.action, tapped.args, tapped.by.table
    if action == "say":
        seats = ["", "", "mc", *person.snapshot.seats]
        return {"line": rng.choice([*WORDS, "/r 2d6"]), "to": rng.sample(seats, 2)}
    if action == "write-note":
        return {"text": rng.choice(WORDS)}
    if action == "add-boundary":
        return {"line": rng.choice(WORDS), "as": rng.choice(["line", "veil"])}
    if action == "jot":
        return {"line": f"{rng.choice(['Fear', 'Envy'])}: {rng.choice(THREAT_NAMES)}"}
    if action == "add-to-cast":
        return {"line": rng.choice(THREAT_NAMES)}
    if action == "add-person":
        name = rng.choice(THREAT_NAMES[:40] if person.seat.is_mc else PLAYERS_NAMES)
        about = rng.choice([*WORDS, *STAT_LINES * 5] if table.rules.damage else WORDS)
        line = f"{name}, {about} // {rng.choice(WORDS)}"
        return {
            "line": line,
            "as": rng.choice(["person", "place"]),
            "hidden": rng.choice("y ").strip(),
        }
    if action != "create" and writing.known_action(action).asks is None:
        return {}
    answers = {}
    # A live question gains fields as it is filled in.
    for _ in range(5):
        if action == "create":
            asked = Creation(table, table.get(Character, args["character"])).question()
        else:
            asked = person.question(action, answers, **args)
        new = [asked_for for asked_for in asked.fields if asked_for.name not in answers]
        answers |= {asked_for.name: _filled(asked_for, action, rng) for asked_for in new}
        if not (asked.live and new):
            break
    return answers


def _filled(asked, action, rng):
    if asked.name == "dice" and not asked.section:
        return rng.choice(["", "3", "d10+4", "30"])
    if asked.name == "dice":
        return f"{rng.randint(1, 6)} {rng.randint(1, 6)}"
    if action == "add-pin" and asked.name == "line":
        return rng.choice(["", "", "Ford"])
    if asked.name == "new_place":
        return rng.choice(["", rng.choice(THREAT_NAMES)])
    if asked.name == "name" and action in (
        "add-threat",
        "add-enemy",
        "advance-countdown",
        "mc-move",
    ):
        return rng.choice(THREAT_NAMES)
    keys = [option.key for option in asked.options if not option.refusal or rng.random() < 0.1]
    untouched = rng.random() < (0.85 if action.startswith(("edit-", "refit-")) else 0.5)
    if asked.kind == "pick":
        least = asked.wanted or asked.least
        if untouched and least <= len(asked.value) and set(asked.value) <= set(keys):
            return asked.value
        count = rng.randint(least, max(least, min(asked.wanted or asked.most, 3)))
        return rng.sample(keys, min(count, len(keys)))
    if asked.kind == "select":
        return asked.value if untouched or not keys else rng.choice(keys)
    if asked.kind == "number":
        return asked.value if untouched else rng.randint(max(asked.least, -2), min(asked.most, 7))
    if any(asked.value) or (untouched and not asked.least):
        return asked.value
    return rng.choice([*WORDS, "ap"] if asked.name == "tags" else WORDS)
