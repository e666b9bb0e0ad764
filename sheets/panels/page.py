"""A character's page: creation, or the tabs."""

from campaign.drawing.panels import Context, panel
from campaign.drawing.prompt_cards import PromptCard, only_pick, prompt_card
from campaign.drawing.viewing import View
from campaign.seats import links
from campaign.writes.registry import AT_THE_TABLE
from rules.engine.characters import missions
from rules.engine.characters.creation import Creation
from rules.engine.core.profile import Profile
from rules.engine.state.pieces import Character
from sheets.panels.readings import about, is_dead
from sheets.panels.tray import unopened_letters, waiting_on


@panel("character", "sheet/page.html", page_for=AT_THE_TABLE)
def character(view: View, sheet_id: str = "") -> Context:
    """With no id, or one that is gone, a player gets their own character."""
    table = view.table
    mine = table.where(Character, lambda sheet: sheet.seat == view.seat.key and not sheet.retired)
    # One who is in play, or else one who is being created, or else one who has died.
    usual = min(mine, key=lambda sheet: (is_dead(table, sheet), bool(sheet.step)), default=None)
    sheet = table.find(Character, sheet_id) or usual
    playbook = [view.profile(sheet).playbook.name] if sheet and sheet.playbook else []
    when = f"session {table.game.session}" if table.game.playing else view.campaign.name
    return {
        "sheet": sheet,
        "dead": bool(sheet and is_dead(table, sheet)),
        "replaced": bool(usual and not is_dead(table, usual)),
        "others": [other.id for other in mine if other is not sheet] if sheet in mine else [],
        "subtitle": " · ".join(filter(None, [*playbook, sheet.pronouns if sheet else "", when])),
    }


@panel("other-character", "sheet/other-character.html")
def other_character(view: View, sheet_id: str) -> Context:
    sheet, _, context = about(view, sheet_id)
    return context | {"waiting": len(waiting_on(view, sheet)), "dead": is_dead(view.table, sheet)}


def _own_link(view: View) -> str:
    return links.seat_link(links.base_for(view.origin), view.seat)


@panel("newcomer", "sheet/newcomer.html")
def newcomer(view: View, sheet_id: str = "") -> Context:
    """What the Table tab offers, for someone who has no tabs yet."""
    playbook = view.table.get(Character, sheet_id).playbook if sheet_id else ""
    has_page = playbook in view.rules.playbooks
    return {
        "rules_page": f"rules/{playbook}/" if has_page else "rules/",
        "own_link": _own_link(view),
    }


@panel("creation", "sheet/creation.html")
def creation(view: View, sheet_id: str) -> Context:
    sheet, _, context = about(view, sheet_id)
    steps = Creation(view.table, sheet)
    question, order = steps.question(), list(steps.steps())
    pick = None if question.given else only_pick(question)
    # Buttons cannot show an earlier answer, so a step that is come back to gets its form.
    answered = pick and any(option.key in pick.value for option in pick.options)
    return context | {
        "question": question,
        "pick": None if answered else pick,
        "step": steps.current(),
        "number": order.index(steps.current()) + 1,
        "steps": max(len(order), 4),
    }


def _tabs(profile: Profile) -> list[str]:
    optional = {"Suit": profile.suit, "Missions": missions.carried(profile)}
    return ["Sheet", "Moves", *(name for name, has in optional.items() if has), "Table", "World"]


@panel("sheet-tabs", "sheet/tabs.html")
def sheet_tabs(view: View, sheet_id: str) -> Context:
    _, profile, context = about(view, sheet_id)
    return context | {"tabs": _tabs(profile)}


@panel("tab-bar", "sheet/tab-bar.html")
def tab_bar(view: View, sheet_id: str) -> Context:
    sheet, profile, context = about(view, sheet_id)
    waiting = len(waiting_on(view, sheet)) + len(unopened_letters(view, sheet))
    return context | {"tabs": _tabs(profile), "waiting": waiting}


@panel("missions", "sheet/missions.html")
def mission_list(view: View, sheet_id: str) -> Context:
    sheet, profile, context = about(view, sheet_id)
    answers: dict[str, list[PromptCard]] = {}
    for prompt in waiting_on(view, sheet):
        if name := missions.named_by(prompt):
            answers.setdefault(name, []).append(prompt_card(view, prompt))
    return context | {
        "missions": missions.carried(profile),
        "reported": missions.reported(view.table, sheet),
        "may_abandon": bool(profile.playbook.abandoning),
        "answers": answers,
    }


@panel("more-members", "table/more-members.html", later_for=AT_THE_TABLE)
def others_in_the_party(view: View, sheet_id: str = "") -> Context:
    return {"party": [sheet for sheet in view.table.party() if sheet.id != sheet_id]}


@panel("table-tab", "sheet/table.html")
def table_tab(view: View, sheet_id: str) -> Context:
    return about(view, sheet_id)[2] | {
        "party": others_in_the_party(view, sheet_id)["party"],
        "own_link": _own_link(view),
        "retired": view.table.where(Character, lambda sheet: sheet.retired),
    }
