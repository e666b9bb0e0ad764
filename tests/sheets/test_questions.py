"""How a question is first shown."""

import pytest
from django.template import engines

from rules.engine.core import questions
from rules.engine.core.questions import Option
from tests.sheets.reading import parsed
from tests.visitors import Visitor

MOSS, ODO = Option("moss", "Moss"), Option("odo", "Odo")
FORM = '{% import "parts/questions.html" as questions %}{{ questions.field(field, "form") }}'


@pytest.mark.parametrize(
    ("options", "least", "picked"),
    [
        ([MOSS], 1, ["moss"]),
        ([MOSS], 0, []),
        ([MOSS, ODO], 1, []),
        ([Option("moss", "Moss", refusal="Moss is out of reach.")], 1, []),
    ],
)
def test_the_only_option_of_a_pick_that_must_be_made_is_picked(options, least, picked):
    field = questions.pick("target", "With whom", options, least=least)
    form = parsed(engines.all()[0].from_string(FORM).render({"field": field}))
    assert [each["value"] for each in form.all("input") if "checked" in each.attributes] == picked


def test_a_live_question_shows_what_follows_from_its_only_option(rook, marlow):
    rook.set(barter=2)
    rook.do("add-tie", {"owner": rook.id, "other": marlow.id, "text": "owes 1 barter"})
    assert "Does this settle a debt?" in Visitor(rook.seat).ask("give", giver=rook.id).text
