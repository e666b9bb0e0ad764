"""The MC's page."""

from functools import partial

from campaign.drawing import folds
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
    mine, theirs = _by_who_answers(view)
    return {
        "claims": [(claim, seats[claim.seat_id]) for claim in view.snapshot.claims],
        "mine": mine,
        "theirs": theirs,
        "card_of": partial(_card, view),
    }


@panel("more-waiting", "dashboard/more-waiting.html", later_for=MC_ONLY)
def more_waiting(view: View, whose: str = "") -> Context:
    mine, theirs = _by_who_answers(view)
    rest = folds.the_rest(mine if whose == "mc" else theirs)
    return {"cards": [_card(view, prompt) for prompt in rest]}


def _by_who_answers(view: View) -> tuple[list[Prompt], list[Prompt]]:
    """The MC's and the players', newest first."""
    mine: list[Prompt] = []
    theirs: list[Prompt] = []
    for prompt in reversed(view.table.all(Prompt)):
        (mine if _waits_on_mc(view, prompt) else theirs).append(prompt)
    return mine, theirs


def _card(view: View, prompt: Prompt) -> PromptCard:
    return prompt_card(view, prompt, named=not prompt.for_mc)


@panel("go-round-offer", "dashboard/go-round-offer.html")
def go_round_offer(view: View) -> Context:
    table = view.table
    party = table.living() if view.rules.hx and not table.game.go_round_begun else []
    living = {sheet.id for sheet in party}
    links = (link for sheet in party for link in table.of(HxLink, sheet.id) if link.other in living)
    unready = any(not sheet.highlights for sheet in party) or any(
        not each.settled for each in links
    )
    return {"needed": unready}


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
