"""Every route and every action, tried from every kind of seat. A new one must be listed here."""

import re

import pytest
from django.urls import URLResolver, get_resolver

from campaign.drawing import panels
from campaign.writes.registry import registry
from rules.engine.state.pieces import Map, Pack
from sitch.middleware import POLICY
from tests.guards.taps import forgotten, sound_arguments
from tests.table import Game
from tests.visitors import Visitor
from tests.worlds import world

ANYONE = "anyone"
MC = {"mc"}
OWNER = {"mc", "player"}
TABLE = {"mc", "player", "other player"}
SEATED = TABLE | {"screen"}

ROUTES = {
    "": ANYONE,
    "start/": ANYONE,
    "import/": ANYONE,
    "demo/": ANYONE,
    "join/": ANYONE,
    "join/<invitation>/": ANYONE,
    "claim/": ANYONE,
    "seat/<token>/": ANYONE,
    "healthz": ANYONE,
    "manifest.webmanifest": ANYONE,
    "rules/": ANYONE,
    "rules/schema.json": ANYONE,
    "rules/<game>/": ANYONE,
    "rules/<game>/<playbook>/": ANYONE,
    "at/<slug>/": SEATED,
    "at/<slug>/do/<action>/": SEATED,
    "at/<slug>/ask/<action>/": SEATED,
    "at/<slug>/poll/": SEATED,
    "at/<slug>/log/": SEATED,
    "at/<slug>/earlier/": SEATED,
    "at/<slug>/log.md": SEATED,
    "at/<slug>/rules/": SEATED,
    "at/<slug>/rules/<playbook>/": SEATED,
    "at/<slug>/pictures/<key>/<size>.webp": SEATED,
    "at/<slug>/pictures/": TABLE,
    "at/<slug>/maps/<map_id>/strokes/": SEATED,
    "at/<slug>/maps/<map_id>/pins/": TABLE,
    "at/<slug>/search/": TABLE,
    "at/<slug>/sync/": TABLE,
    "at/<slug>/versions/": TABLE,
    "at/<slug>/journal.zip": TABLE,
    "at/<slug>/characters/<character>.json": TABLE,
    "at/<slug>/characters/<character>.zip": TABLE,
    "at/<slug>/import-character/": TABLE,
    "at/<slug>/demo/": MC,
    "at/<slug>/export.json": MC,
    "at/<slug>/export.zip": MC,
    "at/<slug>/packs/": MC,
    "at/<slug>/packs/download/": MC,
    "at/<slug>/packs/<pack>/": MC,
}


def allowed(who, actions):
    return dict.fromkeys(actions.split(), who)


ACTIONS = {
    **allowed(TABLE, "roll-in-private add-boundary read-letter"),
    **allowed(OWNER, "use-letter reveal-letter"),
    **allowed(
        MC,
        """write-letter deliver-letter remove-letter remove-boundary jot tick-checklist edit-jotting
        threat-from-worksheet front-from-worksheet""",
    ),
    **allowed(TABLE, "say message dice x-card new-character import-character add-person"),
    **allowed(TABLE, "add-page rename-page"),
    **allowed(OWNER, "reveal-page delete-page"),
    **allowed(MC, "share-page deal-damage"),
    **allowed(OWNER, "buy count count-uses put-away hurt-or-heal"),
    **allowed(OWNER, "edit-spells lose-spell end-spell"),
    **allowed(OWNER, "set-portrait"),
    **allowed(MC, "set-cover show-picture clear-out-pictures"),
    **allowed(TABLE, "add-map draw flip-strokes ping add-pin move-pin step-pin remove-pin"),
    **allowed(OWNER, "edit-map map-picture delete-map"),
    **allowed(MC, "show-map lock-map map-on-screen call-to-map hide-pin bring-back-strokes"),
    **allowed(TABLE, "star-and-wish skip-star-and-wish dismiss-last-time"),
    **allowed(TABLE, "edit-table"),
    **allowed(MC, "edit-recap table-move"),
    **allowed(
        OWNER,
        """edit-words remove-words rename-seat name-tag edit-text tick-text restore-text
        mark switch answer dismiss undo write-note create create-back discard-character
        edit-character hx call-for-highlights wound hold edit-moves add-item edit-item remove-item
        add-kit edit-kit remove-kit remove-kit-option edit-person choose-face
        add-tie edit-tie count-tie remove-tie give
        build-suit refit-suit roll toggle boost spend-hold attack
        report-mission abandon-mission tick-improvement set-trigger advance give-up-position""",
    ),
    **allowed(
        MC,
        """replace-link revoke-seat add-screen link-saved invitation answer-claim rename-campaign
        delete-campaign lower-x-card add-threat edit-threat show-threat move-threat archive-threat
        delete-threat hand-over retire go-round give-suit remove-suit ask-roll restore-mission
        start-session end-session time-passes setting start-battle edit-battle add-enemy next-tick
        end-battle set-position deal-harm write-move remove-move upload-pack remove-pack
        make-threat unmake-threat show-countdown add-to-cast take-into-cast drop-from-cast
        cast-from-text mc-move let-miss-go write-mc-lists take-gear advance-countdown
        connect-discord disconnect-discord discord-sends
        remove-character set-dead set-scene set-present go-to""",
    ),
}
NOT_YOURS = re.compile("Only the MC can (un)?do|Only its own player|only watches")


def routes(patterns=None, start=""):
    for each in get_resolver().url_patterns if patterns is None else patterns:
        route = start + str(each.pattern)
        yield from routes(each.url_patterns, route) if isinstance(each, URLResolver) else [route]


def address(route, game, seat):
    campaign = game.snapshot.campaign
    parts = {
        "slug": seat.slug,
        "token": seat.token,
        "invitation": campaign.invitation,
        "action": "dice",
        "key": "none",
        "size": "face",
        "game": campaign.game,
        "playbook": "gunlugger",
        "character": game.people["Gabi"].id,
        "map_id": game.table.all(Map)[0].id,
        "pack": game.table.all(Pack)[0].id,
    }
    return "/" + re.sub(r"<(\w+)>", lambda found: parts[found[1]], route)


@pytest.fixture
def game():
    return world()


@pytest.fixture
def seated(game):
    names = {"mc": "MC", "player": "Gabi", "other player": "Rook", "screen": "Table screen"}
    return {who: Visitor(game.people[name].seat) for who, name in names.items()}


@pytest.fixture
def strangers(game):
    """Browsers that ask under an address which is not theirs, or is theirs no longer."""
    found = {
        "outsider": Visitor(),
        "another campaign's MC": Visitor(Game().mc.seat),
        "player at the MC's address": Visitor(game.people["Gabi"].seat),
    }
    for visitor in found.values():
        visitor.seat = game.mc.seat
    found["revoked"] = Visitor(game.join("Gone").seat)
    game.mc.do("revoke-seat", seat=found["revoked"].seat.key)
    return found


def test_every_route_and_action_is_listed_here():
    assert set(routes()) == set(ROUTES)
    assert set(registry) == set(ACTIONS)


def test_each_route_opens_to_its_own_seats_and_to_no_stranger(game, seated, strangers):
    for route, who_may in ROUTES.items():
        for who, visitor in (seated | strangers).items():
            if who_may is ANYONE and who != "outsider":
                continue
            is_posted = "/do/" in route or route in ("demo/", "at/<slug>/pictures/")
            method = visitor.post if is_posted else visitor.get
            with forgotten():
                given = {"demo": "none"} if route == "demo/" else {}
                response = method(address(route, game, visitor.seat), given)
            shut_out = response.status_code == 403 or b"Not your seat" in response.getvalue()
            assert shut_out == (who_may is not ANYONE and who not in who_may), (route, who)
            assert response["Content-Security-Policy"] == POLICY
            assert response.status_code < 500


@pytest.mark.parametrize("route", ["import-character/", "packs/"])
def test_uploads_are_shut_to_strangers_and_the_screen(seated, strangers, route):
    for visitor in (seated["screen"], *strangers.values()):
        assert visitor.upload(visitor.address(route), "{}").status_code in (403, 404)


@pytest.mark.parametrize("verb", ["do", "ask"])
def test_each_action_is_open_to_its_own_seats(game, seated, verb):
    for action, args in sound_arguments(game).items():
        for who, visitor in seated.items():
            if verb == "ask" and not registry[action].asks and who != "screen":
                continue
            with forgotten():
                response = visitor.tap(action, verb=verb, anyway=1, **args)
            refused = response.status_code == 422 and bool(NOT_YOURS.search(response.text))
            assert refused == (who not in ACTIONS[action]), (action, who, response.text)


def test_no_action_is_open_to_a_stranger(game, strangers):
    version = game.snapshot.campaign.version
    for action, args in sound_arguments(game).items():
        for who, visitor in strangers.items():
            for verb in ("do", "ask") if registry[action].asks else ("do",):
                response = visitor.tap(action, verb=verb, **args)
                assert response.status_code == 404, (action, who)
                assert "does not hold that seat" in response.text
    assert game.snapshot.campaign.version == version


def test_a_seat_polls_only_its_own_kind_of_page(seated):
    pages = {"mc": "dashboard", "player": "character", "screen": "screen"}
    for who in ("player", "screen"):
        opened = [
            n for n in panels.registry if seated[who].open("poll/", page=n).status_code == 200
        ]
        assert opened == [pages[who]]


def test_a_player_cannot_overrule_the_rules_or_answer_for_the_mc(game, seated):
    gabi, player = game.people["Gabi"], seated["player"]
    gabi.set(charge=6)
    assert player.tap("roll", character=gabi.id, move="charge-up", anyway=1).status_code == 422
    gabi.do("report-mission", character=gabi.id, mission="scout")
    response = player.tap("answer", prompt=game.mc.prompt("mission").id)
    assert NOT_YOURS.search(response.text)


def test_a_tap_needs_a_post_and_the_pages_own_token(game):
    visitor = Visitor(game.mc.seat)
    assert visitor.open("do/x-card/").status_code == 405
    visitor.handler.enforce_csrf_checks = True
    assert visitor.tap("lower-x-card").status_code == 403
    assert game.table.game.x_card
