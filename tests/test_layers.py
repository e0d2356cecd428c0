"""The cimports run from the top down, as import-linter makes the imports do."""

import ast
import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parent.parent / "src" / "patience_fast"
FROM_THE_BOTTOM = [
    *(f"_core.{room}" for room in ("base", "board", "search", "position", "players", "batch")),
    *("_described", "_games", "_checker", "_capi", "_c_api"),
]


def layer_of(module):
    return next(at for at, layer in enumerate(FROM_THE_BOTTOM) if module.startswith(layer))


@pytest.mark.parametrize("suffix", ["pyx", "pxd"])
def test_no_cimport_reaches_up_or_into_another_game(suffix):
    paths = [path for path in SOURCE.rglob(f"*.{suffix}") if path.stem != "__init__"]
    assert paths
    for path in paths:
        module = ".".join(path.relative_to(SOURCE).with_suffix("").parts)
        for used in re.findall(
            r"^from patience_fast\.(\S+) cimport", path.read_text("utf-8"), re.M
        ):
            assert layer_of(used) <= layer_of(module), f"{module} cimports {used}"
            if used.startswith("_games") and module.startswith("_games"):
                assert used.split(".")[1] == module.split(".")[1], f"{module} cimports {used}"


def is_search(module):
    return bool(
        {"search", "solver", "players", "policy", "_solve", "_witness"} & {*module.split(".")}
    )


def test_the_checker_cimports_no_search_however_indirectly():
    waiting = [*(SOURCE / "_checker").glob("*.pxd"), *(SOURCE / "_checker").glob("*.pyx")]
    reached = set()
    while waiting:
        path = waiting.pop()
        text = path.read_text("utf-8")
        assert "knowledge" not in text, path  # the slots that solvers fill
        assert not re.search(r"^\s*(cimport|include) ", text, re.M), path
        for used, names in re.findall(r"^from patience_fast\.(\S+) c?import (.*)", text, re.M):
            assert not is_search(f"{used}.{names.replace(', ', '.')}"), f"{path} uses {used}"
            # A position holds its rules table beside the solver's, so one file may open it.
            if used.startswith("_core.position"):
                assert path.name == "walks.pyx"
            elif used != "_checker" and used not in reached:
                reached.add(used)
                waiting.append(SOURCE.joinpath(*used.split(".")).with_suffix(".pxd"))
    assert {"_core.board.rules", "_games.patch.rules.state"} < reached


def test_the_checker_imports_no_search():
    imported = set()
    for path in (SOURCE / "_checker").glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                imported.update(f"{getattr(node, 'module', '')}.{name.name}" for name in node.names)
    assert "patience_fast._checker.walks" in imported
    assert not list(filter(is_search, imported))
