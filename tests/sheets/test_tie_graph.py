"""The graph of ties: who is in its centre, and that all of it can be read."""

import random
import re
from itertools import combinations

import pytest

from campaign.drawing import panels
from tests.rules.helpers import tie
from tests.visitors import view_for
from world.panels import tie_layout
from world.panels.tie_layout import Edge, Words

PHRASES = ["works for", "owes 3 barter", "pulled me out of the flood", "so long " * 25, "借" * 30]
NAMES = ["Bo", "Tum Tum", "Dremmer", "The Right Reverend Wilhelmina Mumm"]


@pytest.mark.parametrize(
    "shape", [tie_layout.NARROW, tie_layout.WIDE], ids=lambda shape: shape.name
)
@pytest.mark.parametrize("count", [1, 2, 3, 4, 5, 7, 9, 25])
def test_nothing_in_a_star_covers_anything_else_or_leaves_it(shape, count):
    rng = random.Random(count)
    names = {str(n): rng.choice(NAMES) for n in range(count + 6)}
    spokes = [Edge(("0", str(n + 1)), [Words(rng.choice(PHRASES), n == 1)]) for n in range(count)]
    rim = [Edge(tuple(rng.sample(list(names)[1:], 2)), [Words("knows")]) for _ in range(8)]
    drawn = tie_layout.arrange(shape, names, spokes, rim)
    boxes = [box for node in drawn.nodes for box in node.boxes]
    boxes += [edge.label.box for edge in drawn.edges]
    assert not any(one.meets(other) for one, other in combinations(boxes, 2))
    for (x, y), width, height in boxes:
        assert width / 2 - 4 <= x <= shape.width - width / 2 + 4
        assert height / 2 <= y <= shape.height - height / 2
    assert sum("0" in edge.ends for edge in drawn.edges) >= min(count, 4)


def graph(person, centre=None):
    root = f"tie-graph:{centre.id}" if centre else "tie-graph"
    html = panels.Page(root).whole(view_for(person.seat))
    return re.search(r"<h2[^>]*>([^<]*)", html)[1], html


def test_it_opens_on_your_own_character_and_turns_only_to_those_you_know(
    db, game, mc, rook, marlow
):
    known, hidden = game.threat("Foster", visibility="shown"), game.threat("Zqghost")
    tie(mc, known, hidden, "works for")
    tie(mc, marlow, known, "trusts")
    assert [graph(person)[0] for person in (rook, mc)] == ["Rook", "Marlow"]
    assert graph(rook, known)[0] == "Foster"
    assert graph(rook, hidden)[0] == "Rook"
    assert (
        'aria-label="Zqghost, hidden. Secret. Foster to Zqghost: works for"' in graph(mc, known)[1]
    )


def test_whoever_does_not_fit_in_the_ring_is_listed_under_it(db, game, mc, rook):
    crowd = [game.threat(f"Extra {n}", visibility="shown") for n in range(16)]
    for each in crowd:
        tie(mc, rook, each, "knows")
    for layout in graph(rook)[1].split('<div class="wide">'):
        assert re.findall(r"\?centre=([\w-]+)", layout) == [each.id for each in crowd]
