"""The MC's page."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.prompt_cards import PromptCard, prompt_card
from campaign.drawing.viewing import View
from campaign.writes.registry import MC_ONLY
from rules.engine.core import prompts
from rules.engine.state.pieces import Character, CustomMove, Holder, HxLink, Prompt


def session_label(view: View) -> str:
    game = view.table.game
    if game.playing:
        return f"Session {game.session}"
    return f"After session {game.session}" if game.session else "Before the first session"


@panel("dashboard", "dashboard/page.html", page_for=MC_ONLY)
def dashboard(view: View) -> Context:
    seats = view.snapshot.seats
    drafts = view.table.where(Character, lambda sheet: bool(sheet.step))
    return {
        "session": session_label(view),
        "party": view.table.party(),
        "unfinished": [(s, seats[s.seat].name if s.seat in seats else "You") for s in drafts],
    }


def _waits_on_mc(view: View, prompt: Prompt) -> bool:
    return not prompts.reaches_its_player(view.table, prompt)


@panel("dashboard-tabs", "dashboard/tabs.html")
def dashboard_tabs(view: View) -> Context:
    waiting = [prompt for prompt in view.table.all(Prompt) if _waits_on_mc(view, prompt)]
    tabs = ["Table", "World", "Threats", "Invite", "Setup"]
    return {"tabs": tabs, "waiting": len(waiting) + len(view.snapshot.claims)}


@panel("waiting", "dashboard/waiting.html")
def waiting(view: View) -> Context:
    seats = {seat.pk: seat for seat in view.snapshot.seats.values()}
    mine: list[PromptCard] = []
    theirs: list[PromptCard] = []
    for prompt in reversed(view.table.all(Prompt)):
        card = prompt_card(view, prompt, named=not prompt.for_mc)
        (mine if _waits_on_mc(view, prompt) else theirs).append(card)
    claims = [(claim, seats[claim.seat_id]) for claim in view.snapshot.claims]
    return {"claims": claims, "mine": mine, "theirs": theirs}


@panel("go-round-offer", "dashboard/go-round-offer.html")
def go_round_offer(view: View) -> Context:
    table, party = view.table, view.table.living()
    living = {sheet.id for sheet in party}
    links = table.where(HxLink, lambda link: {link.owner, link.other} <= living)
    unready = any(not link.settled for link in links) or any(not s.highlights for s in party)
    return {"needed": view.rules.hx and party and unready and not table.game.go_round_begun}


@panel("setup", "dashboard/setup.html")
def setup(view: View) -> Context:
    table = view.table
    owners = [(move, table.find(Holder, move.owner)) for move in table.all(CustomMove)]
    return {
        "moves": [(move, owner.name if owner else "the table") for move, owner in owners],
        "characters": [(sheet, _standing(view, sheet)) for sheet in _out_first(view)],
    }


def _out_first(view: View) -> list[Character]:
    return sorted(view.table.all(Character), key=lambda sheet: not view.table.is_out(sheet))


def _standing(view: View, sheet: Character) -> str:
    if sheet.step:
        return "being created"
    if sheet.retired:
        return "retired"
    return "dead" if view.table.is_out(sheet) else "in play"
