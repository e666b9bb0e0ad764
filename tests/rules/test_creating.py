import pytest

from play.demo.sitter import filled_in
from rules.engine.characters.creation import Creation
from tests.rules.helpers import names, refused


def create_until(person, step, **answers):
    while (sheet := person.sheet).step != step:
        question = Creation(person.table, sheet).question()
        person.do("create", filled_in(question, answers), character=sheet.id, step=sheet.step)


@pytest.mark.parametrize("spelling", ["Rook", "ROOK"])
def test_of_two_who_choose_one_name_at_once_only_the_first_to_finish_keeps_it(game, spelling):
    quick, slow = game.join("Quick"), game.join("Slow")
    create_until(slow, "finish", playbook="angel", name=spelling)
    quick.create(playbook="gunlugger", name="Rook")
    with refused("name-taken"):
        slow.create()
    assert names(game.table.party()) == ["Rook"]
