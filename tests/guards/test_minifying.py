"""The minifier goes by patterns, and would squeeze a template literal inside another."""

import re

from django.conf import settings
from rjsmin import jsmin

LITERAL = re.compile(r"`(?:[^`$\\]|\\.|\$(?!\{)|\$\{(?:[^`{}]|\{[^{}]*\}|`[^`]*`)*\})*`")


def test_every_scripts_texts_are_served_as_they_were_written():
    literals = 0
    for path in (settings.BASE_DIR / "static" / "js").rglob("*.js"):
        source = path.read_text("utf-8")
        code = re.sub(r"^\s*(//|/\*\*|\*).*", "", source, flags=re.MULTILINE)
        for literal in LITERAL.findall(re.sub(r"[;,{] // .*", "", code)):
            literals += 1
            assert literal in jsmin(source), path.name
    assert literals > 50
