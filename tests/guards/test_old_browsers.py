"""Nothing that Safari 16.0, Chrome 109 or Firefox 121 lacks, unless there is a fallback for it.

No test can run those browsers, so this reads the source for what is likely to slip in.
"""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
# A pattern, and what to write instead.
STYLES = {
    r"(?<!not \(\(color: )light-dark\(": "a token from tokens.css",
    r"@media[^{]*[<>]": "min-width and max-width",
    r"&|^\s*\.[^{}@\n]*\{[^{}]*\{": "no nesting",
    r"color-mix\(|\((from) |\b(round|mod|rem)\(": "a token or calc()",
    r"[0-9](r?lh|cap)\b": "em",
    r"@(property|starting-style|scope)|:user-(in)?valid|:dir\(|:nth-[a-z-]+\([^)]* of ": "a class",
    r"subgrid|anchor-name|position-anchor|position-area": "a plain grid or position",
    r":popover-open(?!\))": "nothing: base.css hides a closed popover",
    r'content: [^;]* / "': "a plain `content` just before it",
}
WITH_FALLBACK = re.compile(r'content: ([^;]*);\s*content: \1 / ""')
NEEDS_PREFIX = "user-select mask mask-image print-color-adjust backdrop-filter text-size-adjust"
SCRIPTS = {
    r"\(\?<[=!]": "no lookbehind",
    r"/[dgimsy]*v[dgimsy]*\.(test|exec)\(": "the u flag",
    r"new FormData\([\w.]+, ": "append the submitter by hand",
    r"AbortSignal\.any|Promise\.(withResolvers|try)|(Object|Map)\.groupBy|fromAsync": "a loop",
    r"\.(toSorted|toReversed|toSpliced|isWellFormed|toWellFormed)\(": "a copy",
    r"\.(union|intersection|symmetricDifference|isSubsetOf|isSupersetOf)\(": "filter",
    r"\.(keys|values|entries)\(\)\.(toArray|take|drop)\(|Iterator\.from": "a spread",
    r"URL\.(canParse|parse)\(|Uint8Array\.fromBase64|\.toBase64\(|RegExp\.escape": "the older way",
    r"Intl\.Segmenter|requestIdleCallback|ompressionStream|adoptedStyleSheets": "the older way",
    r"\bstatic \{|\bwith \{ ?type:": "plain declarations",
    r":popover-open|togglePopover|beforetoggle": "showPopover and hidePopover",
    r"\.(showPicker|requestClose|setHTMLUnsafe|startViewTransition)\(|scrollend": "the older way",
}
TEMPLATES = {
    r"<search\b": 'role="search"',
    r"<details[^>]* name=": "a script",
    r'type="importmap"|\bcommandfor=|\bclosedby=|popovertargetaction': "a script",
}


def sources(pattern):
    files = sorted(ROOT.glob(pattern))
    assert files
    for path in files:
        code = re.sub(r"/\*.*?\*/|^\s*//[^\n]*", "", path.read_text("utf-8"), flags=re.S | re.M)
        yield path.relative_to(ROOT), WITH_FALLBACK.sub("", code)


@pytest.mark.parametrize(
    ("files", "too_new"),
    [
        ("static/css/**/*.css", STYLES),
        ("static/js/**/*.js", SCRIPTS),
        ("templates/**/*.html", TEMPLATES),
    ],
    ids=["styles", "scripts", "templates"],
)
def test_nothing_is_too_new(files, too_new):
    found = [
        f"{path}: “{use[0][:60]}”. Instead: {instead}"
        for path, code in sources(files)
        for pattern, instead in too_new.items()
        for use in re.finditer(pattern, code, re.MULTILINE)
    ]
    assert not found, "\n".join(found)


@pytest.mark.parametrize("name", NEEDS_PREFIX.split())
def test_a_property_that_needs_its_prefix_has_it(name):
    for path, code in sources("static/css/**/*.css"):
        assert len(re.findall(rf"(?<![\w-]){name}:", code)) == code.count(f"-webkit-{name}:"), path
