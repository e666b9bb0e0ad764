import re

import pytest
from markupsafe import escape

from campaign.texts import markdown
from campaign.texts.markdown import as_html, as_read
from tests.rules.helpers import refused
from tests.texts.editors import stored


def links(text):
    return re.findall(r'href="([^"]*)"', as_html(text))


def test_a_bare_address_is_a_link():
    text = "(https://a.example/x_y_z), www.b.de, c.com. d@e.org http://192.168.1.4:8000/"
    assert links(text) == [
        "https://a.example/x_y_z",
        "http://www.b.de",
        "http://c.com",
        "mailto:d@e.org",
        "http://192.168.1.4:8000/",
    ]


def test_prose_code_and_other_schemes_are_not():
    assert links("Go.It is dark.So run. notes.md `https://a.example` file:///a //b.example") == []


@pytest.mark.parametrize(
    "text",
    [
        ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "b\n" * 260 + "\n") * 32,
        "> " * 40 + "deep",
        "- " * 40 + "deep",
        "*a " * 100 + "deep" + " a*" * 100,
    ],
    ids=["wide tables", "quotes", "lists", "emphasis"],
)
def test_what_would_expand_too_far_is_shown_whole_as_typed(text):
    html = as_html(text)
    assert escape(text) in html
    assert len(html) < len(escape(text)) + 200


@pytest.mark.parametrize("text", ["[" * 50_000, "a.b/c " * 8000], ids=["brackets", "addresses"])
def test_what_would_take_too_long_is_shown_as_typed(monkeypatch, text):
    monkeypatch.setattr(markdown, "MOST_SECONDS", 0.02)
    assert "as-typed" in as_html(text)


def test_a_link_defined_once_is_not_multiplied():
    text = f"[a]: /{'x' * 25_000}\n\n" + "[a] " * 6000
    assert len(as_html(text)) < 2 * len(text)


def test_a_full_note_of_ordinary_tables_is_formatted(monkeypatch):
    monkeypatch.setattr(markdown, "MOST_SECONDS", 60)
    text = "|Who|What|Owes|\n|-|-|-|\n" + "|Dremmer|warlord|3 barter|\n" * 1800
    assert as_html(text).count("<td>") == 5400


def test_the_words_of_a_text_are_read_without_its_marks():
    text = "## Owed\n- [x] **Dre**mmer's [_old_ map](https://a.example)\n\n|a_b|`3`|\n|-|:-|"
    assert as_read(text) == "Owed Dremmer's old map a_b 3"


def tasks(text):
    found = re.findall(r'data-task="(\w+)"', as_html(text, True))
    return [{"place": "note:shared", "task": task} for task in found]


def test_boxes_are_disabled_for_readers_and_cannot_be_forged():
    text = '- [ ] a\n- [x] "><b>\n\n`- [ ] c` <input type="checkbox">\n\n    - [ ] d'
    assert as_html(text).count(" disabled") == len(tasks(text)) == 2
    assert "disabled" not in as_html(text, True)
    assert as_html(text).count(" checked") == 1


def test_a_tick_finds_its_line_after_others_have_moved_it_and_counts_once(mc, rook):
    text = "- [ ] Rope\n- [ ] Salt [ ] or\n\n> 1. [ ] Rope"
    mc.do("write-note", {"text": text})
    _, salt, second_rope = tasks(text)
    mc.do("write-note", {"base": text, "text": f"Buy\n{text}"})
    for task in (salt, salt, second_rope):
        rook.do("tick-text", on=True, **task)
    assert stored(mc) == "Buy\n- [ ] Rope\n- [x] Salt [ ] or\n\n> 1. [x] Rope"
    mc.do("write-note", {"base": stored(mc), "text": stored(mc).replace("Salt", "Sugar")})
    with refused("moved-on"):
        rook.do("tick-text", on=False, **salt)


def test_a_late_tick_lands_on_the_twin_that_was_tapped_or_is_refused(mc, rook):
    def rewrite(text):
        mc.do("write-note", {"base": stored(mc), "text": text})

    text = "- [ ] rope\n- [ ] fuel\n- [ ] rope\n- [ ] water"
    second_rope = tasks(text)[2]
    rewrite(f"Title\n\n{text}")
    rook.do("tick-text", on=True, **second_rope)
    assert stored(mc) == "Title\n\n- [ ] rope\n- [ ] fuel\n- [x] rope\n- [ ] water"

    for changed in (
        f"- [ ] rope\n{text}",
        "- [ ] rope\n- [ ] fuel\n- [ ] water",
        "- [ ] fuel\n- [ ] rope\n- [ ] water\n- [ ] rope",
    ):
        rewrite(changed)
        with refused("moved-on"):
            rook.do("tick-text", on=True, **second_rope)
