"""Whatever registers on import is listed, so that nothing works by being imported in passing."""

import importlib
import re
from pathlib import Path

import pytest

from rules.engine import mechanisms

ROOT = Path(__file__).parent.parent.parent
IN_THE_ENGINE = r"^@[\w.]+\.register|^class \w+\((\w+\.)?(Waiting\[|Kind\)|Someone\)|Choosing\))"


def modules_matching(folder, pattern):
    files = (ROOT / folder).rglob("*.py")
    found = [file for file in files if re.search(pattern, file.read_text("utf-8"), re.MULTILINE)]
    return {".".join(file.relative_to(ROOT).with_suffix("").parts) for file in found}


def listed_in(module):
    return {getattr(module, name).__name__ for name in module.__all__}


def test_the_engine_lists_each_module_that_registers():
    assert listed_in(mechanisms) == modules_matching("rules/engine", IN_THE_ENGINE)


@pytest.mark.parametrize("app", ["campaign", "sheets", "world", "play", "webhooks"])
@pytest.mark.parametrize("thing", ["action", "panel"])
def test_each_app_lists_each_module_that_registers(app, thing):
    listed = listed_in(importlib.import_module(f"{app}.{thing}s"))
    assert modules_matching(app, rf"^@?{thing}\(") <= listed
