"""A playbook's further picks of moves, such as two directives."""

from collections.abc import Collection

from rules.engine.characters import prerequisites
from rules.engine.core import questions
from rules.engine.core.questions import Answers, Field, Option
from rules.schema.playbooks import Playbook
from rules.schema.ruleset import Ruleset


def fields(
    rules: Ruleset,
    playbook: Playbook,
    offered: Collection[str],
    had: Collection[str],
    picked: Collection[str],
) -> list[Field]:
    """`had` is what the character has whatever is picked."""
    found = []
    for key, group in playbook.move_groups.items():
        (least, most), moves = group.pick, rules.moves
        options = [Option(k, moves[k].name, moves[k].text) for k in group.moves if k in offered]
        options = prerequisites.offered(rules, had, options, most)
        for option in options:
            # It may rest on a pick from another list, which is checked once they are all in.
            if not prerequisites.unmet(rules, {*had, *offered}, option.key):
                option.refusal = ""
        count = f"Choose {least}." if least == most else f"Choose {least} to {most}."
        hint = f"{count} {group.text}".strip()
        value = [move for move in group.moves if move in picked]
        found.append(
            questions.pick(
                f"moves:{key}", group.name, options, value, least=least, most=most, hint=hint
            )
        )
    return found


def picks(playbook: Playbook, answers: Answers) -> list[str]:
    return [move for key in playbook.move_groups for move in answers.picks(f"moves:{key}")]
