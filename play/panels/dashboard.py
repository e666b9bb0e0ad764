"""The MC's page."""

from campaign.actions import MC_ONLY
from campaign.panels import Context, panel
from campaign.prompt_cards import prompt_card
from campaign.viewing import View
from rules.engine.pieces import CustomMove, Holder, Link, Prompt, Sheet


def session_label(view: View) -> str:
    game = view.table.game
    if game.playing:
        return f"Session {game.session}"
    return f"After session {game.session}" if game.session else "Before the first session"


@panel("dashboard", "dashboard/page.html", page_for=MC_ONLY)
def dashboard(view: View) -> Context:
    seats = view.snapshot.seats
    drafts = view.table.where(Sheet, lambda sheet: bool(sheet.step))
    return {
        "session": session_label(view),
        "party": view.table.party(),
        "unfinished": [(s, seats[s.seat].name if s.seat in seats else "You") for s in drafts],
    }


@panel("dashboard-tabs", "dashboard/tabs.html")
def dashboard_tabs(view: View) -> Context:
    waiting = view.table.where(Prompt, lambda prompt: prompt.for_mc)
    tabs = ["Table", "Threats", *(["Hx"] if view.rules.hx else []), "Notes", "Invite", "Setup"]
    return {"tabs": tabs, "waiting": len(waiting) + len(view.snapshot.claims)}


@panel("waiting", "dashboard/waiting.html")
def waiting(view: View) -> Context:
    prompts = list(reversed(view.table.all(Prompt)))
    seats = {seat.pk: seat for seat in view.snapshot.seats.values()}
    return {
        "claims": [(claim, seats[claim.seat_id]) for claim in view.snapshot.claims],
        "mine": [prompt_card(view, prompt) for prompt in prompts if prompt.for_mc],
        "theirs": [
            prompt_card(view, prompt, named=True) for prompt in prompts if not prompt.for_mc
        ],
    }


@panel("go-round-offer", "dashboard/go-round-offer.html")
def go_round_offer(view: View) -> Context:
    table, party = view.table, view.table.party()
    unready = any(not link.settled for link in table.all(Link)) or any(
        not s.highlights for s in party
    )
    return {"needed": view.rules.hx and party and unready and not table.game.go_round_begun}


@panel("hx-grid", "dashboard/hx-grid.html")
def hx_grid(view: View) -> Context:
    links = {(link.owner, link.other): link for link in view.table.all(Link)}
    return {"party": view.table.party(), "links": links}


@panel("setup", "dashboard/setup.html")
def setup(view: View) -> Context:
    table = view.table
    owners = [(move, table.find(Holder, move.owner)) for move in table.all(CustomMove)]
    return {
        "moves": [(move, owner.name if owner else "the table") for move, owner in owners],
        "retired": table.where(Sheet, lambda sheet: sheet.retired),
    }
