"""With --json, an error is also an object on standard output."""

import json
from pathlib import Path

import pytest

from patience_fast._cli import COMMANDS, perft
from support import CASES, run_command


def assert_reported(words, status, kind):
    plain, result = run_command(*words), run_command(*words, "--json")
    assert (result.exit_code, result.stderr) == (status, plain.stderr)
    assert (plain.exit_code, plain.stdout) == (status, "")
    printed = json.loads(result.stdout)
    assert printed["error_kind"] == kind
    assert result.stderr.endswith(f"Error: {printed['error']}\n")


@pytest.mark.parametrize("command", ["slove", "--nothing", *COMMANDS])
def test_usage_errors(command):
    assert_reported([command, "--nothing"], 2, "usage")


@pytest.mark.parametrize(
    ("words", "status", "kind"),
    [
        (["solve", "patch", -1], 2, "usage"),
        (["solve", "patch", 1, "\x1b"], 2, "usage"),
        (["solve", "pach", 1], 2, "unknown-name"),
        (["solve", "patch", 1, "--max-nodes", 0], 2, "out-of-range"),
        (["solve", CASES / "tables/hint-deals-for-ever.txt"], 2, "unseen-cards"),
        (["deal", "patch", "--pack", "AS " * 52], 2, "invalid-position"),
        (["simulate", "patch", "--deals", "x"], 2, "parse"),
        (["report", "no-such-run.csv"], 2, "bad-input"),
        (["hint", "patch", 1, "--moves", CASES / "positions/patch-book.moves"], 2, "illegal-move"),
        (["verify", "golf", 1, "--moves", CASES / "positions/patch-book.moves"], 1, "illegal-move"),
    ],
)
def test_bad_input(words, status, kind):
    assert_reported(words, status, kind)


@pytest.mark.parametrize(
    ("error", "status", "kind"),
    [
        (KeyboardInterrupt(), 130, "interrupted"),
        (MemoryError(), 4, "memory"),
        (OSError(28, "No space left on device"), 4, "system"),
        (ImportError("no extra"), 2, "not-installed"),
    ],
)
def test_failures(monkeypatch, error, status, kind):
    def fail(*_):
        raise error

    monkeypatch.setattr(perft, "perft", fail)
    assert_reported(["perft", "patch", 1, "--depth", 1], status, kind)


def test_an_error_after_the_answer_joins_it(monkeypatch, tmp_path):
    def fail(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", fail)
    result = run_command("solve", "patch", 1, "--json", "--html", tmp_path / "page.html")
    printed = json.loads(result.stdout)
    assert (result.exit_code, printed["verdict"], printed["error_kind"]) == (4, "won", "system")


@pytest.mark.parametrize("words", [["bench", "--json", "a", "-x"], ["solve", "--", "--json"]])
def test_no_json_where_none_would_be_printed(words):
    result = run_command(*words)
    assert (result.exit_code, result.stdout) == (2, "")
