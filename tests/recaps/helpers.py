"""An evening's play, and what each seat is shown of it afterwards."""

import html
import re
from datetime import timedelta

from django.db.models import F

from campaign.drawing.panels import Page
from campaign.models import Campaign
from campaign.models.table import new_stamp
from rules.engine.state.pieces import Threat, Tie
from tests.rules.helpers import deal, tie
from tests.visitors import view_for

WRITTEN = {"title": "Dry tanks", "summary": "The pumps *failed*.", "cliffhanger": "Engines!"}


def person(game, line):
    game.mc.do("add-person", {"line": line})
    return game.table.all(Threat)[-1]


def scene(game, name, *others):
    there = [each.id for each in (*game.table.living(), *others)]
    game.mc.do("set-scene", {"name": name, "present": there}, anew=1)


def end(game, **written):
    game.mc.do("end-session", written, seen=game.table.game.session)


def wait(game, **how_long):
    game.entries.update(created=F("created") - timedelta(**how_long))
    Campaign.objects.filter(pk=game.campaign_id).update(stamp=new_stamp())


def evening(game, rook):
    """With a slip that is undone, a person who stays hidden, and one who is hidden again."""
    mc = game.mc
    game.start_session()
    scene(game, "The gate")
    zed, keeler = person(game, "Zed, the envoy // Zqstalling"), person(game, "Keeler")
    person(game, "Zqslip")
    mc.undo()
    lurker, again = person(game, "//Zqlurker"), person(game, "Zqagain")
    tie(rook, rook, zed, "owes 3 barter")
    mc.do("set-dead", threat=zed.id, dead=1)
    mc.undo()
    scene(game, "The wall", zed, lurker)
    deal(game, rook, harm=4, skip="yes")
    mc.do("mark", holder=keeler.id, track="damage", to=9)
    mc.do("set-dead", threat=lurker.id, dead=1)
    wait(game, hours=1)
    mc.do("show-threat", threat=again.id, visibility="hidden")
    return game.table.all(Tie)[-1]


def words_of(markup):
    return " ".join(html.unescape(re.sub(r"<[^>]+>", " ", markup)).split())


def shown(someone, panel):
    return words_of(Page(panel).whole(view_for(someone.seat)))
