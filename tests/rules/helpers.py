"""What the rules tests share."""

import pytest

from campaign.recaps import story
from campaign.storage import store
from rules.engine.combat import battles, weapons
from rules.engine.core import prompts, secrecy
from rules.engine.state.pieces import Threat, Tie
from rules.engine.state.refusal import Refusal
from tests.visitors import view_for


def refused(code, saying=None):
    """A refusal with this code. `saying` is for a name or number that its message must give."""
    return pytest.raises(Refusal, match=saying, check=lambda refusal: refusal.code == code)


def refusal(do, *args, **more):
    """The code of the refusal that this call must meet."""
    with pytest.raises(Refusal) as raised:
        do(*args, **more)
    return raised.value.code


def seen_by(person):
    return secrecy.visible(person.table, person.seat.sees, is_mc=False)


def state(game):
    """Every piece, as the database has it."""
    return store.load(game.campaign_id, all_rolls=True)


def asked(person, key="", **answers):
    """The question of a waiting prompt."""
    return prompts.opened(person.table, person.prompt(key), person.as_posted(answers))[1]


def offered(person, key=""):
    """The keys of a prompt's options, and how many must be picked."""
    field = [each for each in asked(person, key).fields if each.kind != "text"][-1]
    return [option.key for option in field.options], field.least


def names(items):
    return [item.name for item in items]


def overheard(game, person, since=0):
    """All that this person's log says."""
    entries = [e for e in game.entries.filter(number__gt=since) if person.seat.sees(e.audience)]
    return "\n".join(text for e in entries for text in (e.title, *e.lines_for(person.seat)))


def refit(person, *systems):
    person.do("refit-suit", {"systems": systems}, suit=person.suit.id)


def weapon(person, name):
    return next(s for s in weapons.carried(person.profile) if name.lower() in s.name.lower())


def fire(person, name="magnefusion", **args):
    person.do("attack", character=person.id, weapon=weapon(person, name).key, **args)


def deal(game, *targets, **answers):
    game.mc.do("deal-harm", {"targets": [target.id for target in targets], **answers})


def preview(game, *targets, **answers):
    posted = {"targets": [target.id for target in targets], **answers}
    return "\n".join(game.mc.question("deal-harm", posted).preview)


def complete(person, mission="scout"):
    person.do("report-mission", character=person.id, mission=mission)
    person.game.mc.answer("mission")


def resupply(person, option):
    complete(person)
    person.answer("resupply", picks=option)


def improve(person, line):
    """Fill the experience track, and take the improvement with these words in its name."""
    person.set(experience=5)
    options = asked(person, "improvement").fields[0].options
    person.answer("improvement", line=next(o.key for o in options if line in o.name))


def start_battle(game, segments=0, enemies=()):
    party = [sheet.id for sheet in game.table.party()]
    game.mc.do("start-battle", {"party": party, "enemies": [enemy.id for enemy in enemies]})
    game.mc.do("mark", holder=game.table.battle.id, track="countdown", to=segments)


def clock(game):
    return battles.segments(game.table)


def tick(game):
    game.mc.do("next-tick", seen=clock(game))


def fighter(person):
    return battles.fighter_of(person.table, person.sheet)


def fire_on(person):
    return battles.fire_on(person.table, fighter(person))


def position(person):
    return battles.position(person.table, fighter(person))


def fresh(game, threat):
    return game.table.get(Threat, threat.id)


def add_item(person, group, name, **answers):
    person.do("add-item", {"name": name, **answers}, character=person.id, group=group)
    return person.items(group)[-1]


def tie(person, owner, other, text="", **answers):
    person.do("add-tie", {"owner": owner.id, "other": other.id, "text": text, **answers})
    return person.table.all(Tie)[-1]


def wounds(person, ladder="wounds"):
    levels = person.table.rules.ladders[ladder].levels
    marked = person.sheet.tracks
    return [level for level in levels for _ in range(marked.get(f"{ladder}:{level}", 0))]


def wound(person, *levels, ladder="wounds"):
    for level in levels:
        person.do("wound", character=person.id, ladder=ladder, level=level, to=1)


def recapped(person, session=1):
    """Each moment of a recap, and then its numbers."""
    played = story.of(view_for(person.seat), session)
    return [moment.text for moment in (*played.moments, *played.numbers)]


def leftovers(game):
    """What ending the game session offers to clear."""
    return next(f for f in game.mc.question("end-session").fields if f.name == "clear")
