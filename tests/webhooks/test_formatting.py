import pytest

from webhooks import formatting


def sent(markdown, length=2000, most=6):
    return formatting.split(formatting.formatted(markdown), length, most)


@pytest.mark.parametrize(
    ("typed", "expected"),
    [
        ("_leans in_ and __shouts__", "*leans in* and **shouts**"),
        ("*a **b** c*", "*a* ***b*** *c*"),
        ("2 * 3 * snake_case ||no spoiler||", r"2 \* 3 \* snake\_case \|\|no spoiler\|\|"),
        ("<@123> <#4> <t:0:R> & </a:1>", r"\<@123> \<#4> \<t:0:R> & \</a:1>"),
        ("-# small\n\\# big", "\\-# small\n\\# big"),
        ("[your bank](https://example.org/a_b)", "your bank <https://example.org/a_b>"),
        ("see https://example.org/a_b_c now", "see <https://example.org/a_b_c> now"),
        ("[here](/at/somewhere/)", "here"),
        ("# Title\nOne\ntwo\n\nThree", "**Title**\nOne\ntwo\n\nThree"),
        ("> Hush\n> now", "> Hush\n> now"),
        ("3. a\n4. b\n   - c", "3. a\n4. b\n  - c"),
        ("- [x] done", "- ☑ done"),
        ("`a*b` and ``a`b``", r"`a*b` and a\`b"),
        ("a|b\n-|-\n1|2", "**a** · **b**\n1 · 2"),
    ],
)
def test_what_sitch_formats_is_kept_and_the_rest_is_escaped(typed, expected):
    assert sent(typed) == [expected]


def test_a_name_is_never_formatted():
    assert "".join(formatting.plain("*Ro_ok*", "**")) == r"**\*Ro\_ok\***"


def test_length_is_counted_in_code_points_after_escaping():
    assert sent("🐬" * 2000) == ["🐬" * 2000]
    assert len(sent("🐬" * 2001)) == 2
    parts = sent("a" + "|" * 1500)
    assert len(parts) == 2
    assert "".join(parts) == "a" + r"\|" * 1500


def test_a_long_text_is_split_between_words_and_closes_its_marks():
    parts = sent("**" + "many words " * 400 + "end**")
    assert [len(part) <= 2000 and part.count("**") % 2 == 0 for part in parts] == [True] * 3
    assert " ".join(parts).replace("**", "") == "many words " * 400 + "end"


def test_a_text_too_long_for_its_messages_is_cut_and_says_so():
    parts = sent("A line of it.\n" * 1400)
    assert [len(part) <= 2000 for part in parts] == [True] * 6
    assert parts[0].endswith("of it.")
    assert parts[-1].endswith("The rest is in Sitch.")
