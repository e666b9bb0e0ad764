"""A character's page: creation, or the tabs."""

from campaign.actions import AT_THE_TABLE
from campaign.panels import Context, panel
from campaign.prompt_cards import only_pick, prompt_card
from campaign.seats import links
from campaign.viewing import View
from rules.engine import missions
from rules.engine.creation import Creation
from rules.engine.pieces import Sheet
from rules.engine.profile import Profile
from sheets.panels.readings import about
from sheets.panels.tray import waiting_on


@panel("character", "sheet/page.html", page_for=AT_THE_TABLE)
def character(view: View, sheet_id: str = "") -> Context:
    """With no id, or one that is gone, a player gets their own character."""
    table = view.table
    mine = table.where(Sheet, lambda sheet: sheet.seat == view.seat.key and not sheet.retired)
    sheet = table.find(Sheet, sheet_id) or min(mine, key=lambda s: bool(s.step), default=None)
    playbook = [view.profile(sheet).playbook.name] if sheet and sheet.playbook else []
    when = f"session {table.game.session}" if table.game.playing else view.campaign.name
    return {
        "sheet": sheet,
        "others": [other.id for other in mine if other is not sheet] if sheet in mine else [],
        "subtitle": " · ".join([*playbook, when]),
    }


@panel("other-character", "sheet/other-character.html")
def other_character(view: View, sheet_id: str) -> Context:
    sheet, _, context = about(view, sheet_id)
    return context | {"waiting": len(waiting_on(view, sheet))}


@panel("creation", "sheet/creation.html")
def creation(view: View, sheet_id: str) -> Context:
    sheet, _, context = about(view, sheet_id)
    steps = Creation(view.table, sheet)
    question, order = steps.question(), list(steps.steps())
    return context | {
        "question": question,
        "pick": None if question.given else only_pick(question),
        "step": steps.current(),
        "number": order.index(steps.current()) + 1,
        "steps": max(len(order), 4),
    }


def _tabs(profile: Profile) -> list[str]:
    optional = {"Suit": profile.suit, "Missions": missions.carried(profile)}
    return ["Sheet", "Moves", *(name for name, has in optional.items() if has), "Table"]


@panel("sheet-tabs", "sheet/tabs.html")
def sheet_tabs(view: View, sheet_id: str) -> Context:
    _, profile, context = about(view, sheet_id)
    return context | {"tabs": _tabs(profile)}


@panel("tab-bar", "sheet/tab-bar.html")
def tab_bar(view: View, sheet_id: str) -> Context:
    sheet, profile, context = about(view, sheet_id)
    return context | {"tabs": _tabs(profile), "waiting": len(waiting_on(view, sheet))}


@panel("missions", "sheet/missions.html")
def mission_list(view: View, sheet_id: str) -> Context:
    sheet, profile, context = about(view, sheet_id)
    earned = [p for p in waiting_on(view, sheet) if p.scene and "mission" in p.scene["words"]]
    return context | {
        "missions": missions.carried(profile),
        "reported": missions.reported(view.table, sheet),
        "may_abandon": bool(profile.playbook.abandoning),
        "rewards": [prompt_card(view, prompt) for prompt in earned],
    }


@panel("table-tab", "sheet/table.html")
def table_tab(view: View, sheet_id: str) -> Context:
    return about(view, sheet_id)[2] | {
        "own_link": links.seat_link(links.base_for(view.origin), view.seat),
        "retired": view.table.where(Sheet, lambda sheet: sheet.retired),
    }
