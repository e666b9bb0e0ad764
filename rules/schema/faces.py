"""The colours and emblems that a face is made of. Their keys are stored: never remove one."""

from typing import Annotated, NamedTuple

from pydantic import AfterValidator

from rules.schema.base import Key

# static/css/tokens.css has their values. Violet is kept for what only the MC sees.
COLOURS = ("teal", "orange", "blue", "pink", "green", "sand", "red", "yellow", "sky", "steel")


class Emblem(NamedTuple):
    # Its name at game-icons.net, from which bin/vendor-icons takes it.
    icon: str
    # Words in a name or description that suggest it.
    words: str = ""


PEOPLE = {
    "outlaw": Emblem("bandit", "bandit envoy rider gunslinger"),
    "moustache": Emblem("mustache", "barkeep bar bartender innkeeper"),
    "gas-mask": Emblem("gas-mask", "scavenger raider"),
    "hood": Emblem("hood", "stranger drifter"),
    "cowl": Emblem("cowled", "thief smuggler"),
    "beard": Emblem("beard", "elder old hermit"),
    "nun": Emblem("nun-face", "sister mother"),
    "cultist": Emblem("cultist", "cult choir priest prophet"),
    "beak": Emblem("plague-doctor-profile", "plague"),
    "doctor": Emblem("doctor-face", "medic surgeon nurse"),
    "miner": Emblem("miner", "digger"),
    "farmer": Emblem("farmer", "grower"),
    "cook": Emblem("cook", "butcher"),
    "smith": Emblem("blacksmith", "mechanic tinker"),
    "officer": Emblem("police-officer-head", "guard sheriff watchman security"),
    "warlord": Emblem("warlord-helmet", "boss tyrant"),
    "brute": Emblem("brutal-helm", "thug enforcer"),
    "hangman": Emblem("executioner-hood", "killer"),
    "turban": Emblem("turban", "trader merchant"),
    "bandana": Emblem("bandana", "scout"),
    "balaclava": Emblem("balaclava", "sniper assassin"),
    "hat": Emblem("fedora", "spy fixer broker"),
    "captain": Emblem("captain-hat-profile", "skipper pilot ferryman"),
    "eyepatch": Emblem("eyepatch", "veteran"),
    "prisoner": Emblem("prisoner", "captive hostage"),
    "astronaut": Emblem("astronaut-helmet"),
    "cyborg": Emblem("cyborg-face", "synth"),
    "android": Emblem("android-mask", "fork infomorph robot"),
    "crown": Emblem("queen-crown", "queen king"),
    "wizard": Emblem("wizard-face", "sage"),
}
CREATURES = {
    "dolphin": Emblem("dolphin"),
    "fox": Emblem("fox-head"),
    "wolf": Emblem("wolf-head"),
    "rat": Emblem("rat", "mice mouse"),
    "raven": Emblem("raven", "crow"),
    "snake": Emblem("snake"),
    "vulture": Emblem("vulture"),
    "boar": Emblem("boar", "pig hog"),
    "scorpion": Emblem("scorpion"),
    "spider": Emblem("spider-alt"),
    "dog": Emblem("sitting-dog", "hound"),
    "cat": Emblem("cat"),
}
PLACES = {
    "water-tower": Emblem("water-tower", "pump tank water"),
    "factory": Emblem("factory", "works plant mill"),
    "wall": Emblem("broken-wall", "levee"),
    "gate": Emblem("gate", "toll"),
    "bridge": Emblem("stone-bridge", "causeway overpass"),
    "cave": Emblem("cave-entrance", "tunnel pipes"),
    "swamp": Emblem("swamp", "marsh fen"),
    "desert": Emblem("desert", "flats waste dunes"),
    "mountains": Emblem("mountains", "hills pass"),
    "river": Emblem("river", "ford weir"),
    "well": Emblem("well", "spring"),
    "church": Emblem("church", "temple chapel shrine"),
    "barn": Emblem("barn", "farm"),
    "house": Emblem("house", "home"),
    "village": Emblem("village", "town holding"),
    "city": Emblem("modern-city"),
    "clinic": Emblem("hospital", "infirmary"),
    "market": Emblem("shop", "store"),
    "tavern": Emblem("beer-stein", "bar inn"),
    "fuel": Emblem("gas-pump", "garage depot"),
    "mast": Emblem("radio-tower", "radio"),
    "lighthouse": Emblem("lighthouse"),
    "graveyard": Emblem("graveyard", "cemetery"),
    "bunker": Emblem("bunker", "shelter"),
    "camp": Emblem("camping-tent"),
    "road": Emblem("road", "highway interstate"),
    "ruins": Emblem("ancient-ruins"),
    "tower": Emblem("watchtower"),
    "dock": Emblem("anchor", "harbor harbour port"),
    "station": Emblem("defense-satellite", "habitat orbit"),
    "planet": Emblem("ringed-planet", "moon"),
    "vault": Emblem("server-rack", "archive server"),
}
THINGS = {
    "rifle": Emblem("ak47"),
    "cross": Emblem("health-normal"),
    "stiletto": Emblem("stiletto"),
    "waves": Emblem("psychic-waves"),
    "helmet": Emblem("full-motorcycle-helmet"),
    "wheel": Emblem("steering-wheel"),
    "fort": Emblem("castle"),
    "prayer": Emblem("prayer"),
    "briefcase": Emblem("briefcase"),
    "wrench": Emblem("monkey-wrench"),
    "masks": Emblem("drama-masks"),
    "helix": Emblem("dna2"),
    "gang": Emblem("dark-squad"),
    "truck": Emblem("truck"),
    "boat": Emblem("sailboat"),
    "spaceship": Emblem("spaceship"),
    "flag": Emblem("flying-flag"),
    "hazard": Emblem("biohazard"),
    "skull": Emblem("death-skull"),
    "hourglass": Emblem("hourglass"),
    "eye": Emblem("all-seeing-eye"),
    "flame": Emblem("flame"),
    "coins": Emblem("two-coins"),
    "scales": Emblem("scales"),
    "microscope": Emblem("microscope"),
    "fist": Emblem("fist"),
    "sword": Emblem("broadsword"),
    "bow": Emblem("bow-arrow"),
    "lockpicks": Emblem("lockpicks"),
    "leaf": Emblem("oak-leaf"),
    "book": Emblem("spell-book"),
    "shield": Emblem("shield"),
    "lyre": Emblem("lyre"),
    "ankh": Emblem("holy-symbol"),
}
GROUPS = {"People": PEOPLE, "Creatures": CREATURES, "Places": PLACES, "Things": THINGS}
EMBLEMS = PEOPLE | CREATURES | PLACES | THINGS


def _known(key: str) -> str:
    if key not in EMBLEMS:
        raise ValueError(f"there is no such emblem. They are: {', '.join(EMBLEMS)}")
    return key


EmblemKey = Annotated[Key, AfterValidator(_known)]
