"""`sitch check`, which needs no server, database or data directory."""

import os
import subprocess
import sys

import pytest

from sitch import cli
from tests.packs.helpers import COURIER, FERRY, FERRY_FILE, extension, ferry_with, line_of

IDLE = "tracks:\n  t: {name: T, common: true, min: -3}"


@pytest.fixture
def check(tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)

    def run(*texts):
        names = [f"{n}.yaml" for n in range(len(texts))]
        for name, text in zip(names, texts, strict=True):
            if text is not None:
                (tmp_path / name).write_text(text, "utf-16")
        options = cli.parser().parse_args(["check", *names])
        with pytest.raises(SystemExit) as ended:
            options.run(options)
        return ended.value.code, *capsys.readouterr()

    return run


def test_it_touches_no_database_and_makes_no_data_directory(tmp_path):
    env = os.environ | {"SITCH_DATA_DIR": str(tmp_path / "data"), "DATABASE_URL": "not an address"}
    command = [sys.executable, "-m", "sitch", "check", FERRY_FILE]
    done = subprocess.run(command, env=env, capture_output=True, encoding="utf-8", check=True)
    assert done.stdout.endswith("“The Night Ferry” is a whole game, with 2 stations and 5 moves.\n")
    assert list(tmp_path.iterdir()) == []


def test_an_addition_is_checked_with_its_bundled_game_or_the_file_before_it(check):
    status, out, _ = check(COURIER, FERRY, extension("ours", "", "night-ferry"))
    assert status == 0
    assert "0.yaml: “The Courier” adds to Apocalypse World" in out
    assert "2.yaml: “Ours” adds to The Night Ferry" in out


def test_an_addition_to_an_unknown_game_is_told_what_to_do(check):
    status, _, errors = check(extension("ours", "", "night-ferry"))
    assert status == 1
    assert "Line 4 of “Ours” (extends): “night-ferry” is not a game that comes with" in errors


def test_a_refused_file_gives_1_and_the_rest_are_still_checked(check):
    status, out, errors = check(ferry_with("roll: nerve", "roll: luck"), FERRY)
    assert (status, out.startswith("1.yaml: “The Night Ferry”")) == (1, True)
    assert errors.startswith(f"0.yaml: refused.\n  Line {line_of('roll: nerve')} of")


def test_a_warning_gives_0_and_is_a_refusal_in_format_2(check):
    old = extension("ours", IDLE)
    status, out, _ = check(old)
    assert (status, "  Warning: Line 6 of “Ours” (tracks › t › min)" in out) == (0, True)
    assert check(old.replace("format: 1", "format: 2"))[0] == 1


def test_a_missing_file_gives_2(check):
    assert check(None) == (2, "", "0.yaml: cannot be read: No such file or directory.\n")
