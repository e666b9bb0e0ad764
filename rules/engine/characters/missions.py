"""Missions: reported by a player, confirmed by the MC, or abandoned for good."""

from rules.engine.core.effects import Situation
from rules.engine.core.profile import Profile
from rules.engine.core.prompts import Notice, Payload, Waiting
from rules.engine.core.questions import Answers, Question
from rules.engine.state.events import Event
from rules.engine.state.pieces import Character, Prompt
from rules.engine.state.refusal import Refusal
from rules.engine.state.table import Table
from rules.engine.state.values import EVERYONE, Key
from rules.schema.parts import Described


def carried(profile: Profile) -> dict[str, Described]:
    lines = profile.rules.missions.lines if profile.rules.missions else {}
    return {key: lines[key] for feature in profile.features for key in feature.missions}


def _mission(table: Table, sheet: Character, key: str) -> Described:
    mission = carried(Profile(table, sheet)).get(key)
    if mission is None:
        raise Refusal("no-such-mission", f"{sheet.name} has no such mission.")
    return mission


def _standing(table: Table, sheet: Character, key: str) -> Described:
    mission = _mission(table, sheet, key)
    if key in sheet.abandoned:
        raise Refusal(
            "mission-abandoned",
            f"{sheet.name} abandoned {mission.name}. It cannot be completed or regained.",
        )
    return mission


def reported(table: Table, sheet: Character) -> set[str]:
    return {prompt.data["mission"] for prompt in Confirming.open_for(table, sheet.id)}


def named_by(prompt: Prompt) -> str:
    """The name of the mission that a reward or a refusal is about, if it is either."""
    return prompt.scene["words"].get("mission", "") if prompt.scene else ""


def _forget_refusal(table: Table, sheet: Character, mission: Described) -> None:
    for notice in Notice.open_for(table, sheet.id):
        if named_by(notice) == mission.name and notice.data["text"] == _not_yet(table, mission):
            table.remove(notice)


def _not_yet(table: Table, mission: Described) -> str:
    return f"Not yet, says the {table.rules.words.mc}: {mission.name}"


def report(table: Table, sheet: Character, key: str) -> None:
    table.check_in_play(sheet)
    mission = _standing(table, sheet, key)
    if key in reported(table, sheet):
        mc = table.rules.words.mc
        raise Refusal(
            "reported-already", f"{mission.name} is reported already, and waits on the {mc}."
        )
    table.headline(Event.ASKED, f"{sheet.name} reports a mission done: {mission.name}", sheet)
    _forget_refusal(table, sheet, mission)
    prompt = Confirming.leave(table, sheet, {"mission": key}, for_mc=True)
    prompt.readers = EVERYONE


class Report(Payload):
    mission: Key


class Confirming(Waiting[Report]):
    key = "mission"
    lasting = True
    dismissal = "Not yet"

    def question(self) -> Question:
        mission = _mission(self.table, self.sheet, self.data["mission"])
        title = f"{self.sheet.name} reports a mission done: {mission.name}"
        return Question(title, text=mission.text)

    def answer(self, answers: Answers) -> None:
        table, sheet, key = self.table, self.sheet, self.data["mission"]
        mission = _standing(table, sheet, key)
        table.headline(
            Event.MISSION_DONE, f"{sheet.name} completes a mission: {mission.name}", sheet
        )
        sheet.missions_done[key] = sheet.missions_done.get(key, 0) + 1
        assert self.rules.missions
        Situation(table, sheet, words={"mission": mission.name}).run(self.rules.missions.reward)

    def dismissed(self) -> None:
        table, sheet = self.table, self.sheet
        mission = _mission(table, sheet, self.data["mission"])
        table.headline(
            Event.ANSWERED, f"{sheet.name}'s mission is not done yet: {mission.name}", sheet
        )
        situation = Situation(table, sheet, words={"mission": mission.name})
        body = "Report it again when it is done."
        Notice.leave(
            table, sheet, {"text": _not_yet(table, mission), "body": body}, situation=situation
        )


def abandoning(table: Table, sheet: Character, key: str) -> Question:
    mission, playbook = _standing(table, sheet, key), Profile(table, sheet).playbook
    if not playbook.abandoning:
        raise Refusal(
            "not-in-this-game",
            f"{sheet.name}'s {table.rules.words.playbook} cannot abandon missions.",
        )
    mc = table.rules.words.mc
    text = f"This is for good: you can never complete or regain it. The {mc} is told."
    return Question(f"Abandon {mission.name}?", text=text)


def abandon(table: Table, sheet: Character, key: str) -> None:
    table.check_in_play(sheet)
    abandoning(table, sheet, key)
    mission = _mission(table, sheet, key)
    table.headline(
        Event.MISSION_ABANDONED, f"{sheet.name} abandons a mission: {mission.name}", sheet
    )
    sheet.abandoned[key] = True
    _forget_refusal(table, sheet, mission)
    for prompt in Confirming.open_for(table, sheet.id):
        if prompt.data["mission"] == key:
            table.remove(prompt)
    situation = Situation(table, sheet, words={"mission": mission.name})
    situation.run(situation.profile.playbook.abandoning)
