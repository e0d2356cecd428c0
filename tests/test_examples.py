"""Each example, built and run from outside the checkout."""

import json
import re
import shutil
import subprocess
import sys
from importlib.machinery import EXTENSION_SUFFIXES

import pytest

import patience_fast as pf
from outside import EXAMPLES, install, run_python
from support import HAND_TUNED

COMMAND = ("-m", "patience_fast")


def test_beam_search_in_cython(tmp_path):
    program = (
        "import beam_search, patience_fast as pf\n"
        "for name in ('freecell', 'patch'):\n"
        "    print(*beam_search.search(pf.game(name).deal(1), 50))\n"
        "print(beam_search.search(pf.game('freecell').deal(11982), 5))"
    )
    *lines, lost = run_python(
        install(EXAMPLES / "beam_search", tmp_path), "-c", program
    ).splitlines()
    for name, moves in zip(("freecell", "patch"), lines, strict=True):
        assert pf.verify(pf.game(name).deal(1), moves).is_won
    assert lost == "None"


def test_perft_in_c(tmp_path):
    program = (
        "import perft_c, patience_fast as pf\n"
        f"print([perft_c.perft(pf.game(name).deal(1), 5) for name in {HAND_TUNED}])"
    )
    counts = json.loads(run_python(install(EXAMPLES / "perft_c", tmp_path), "-c", program))
    assert counts == [pf.perft(pf.game(name).deal(1), 5) for name in HAND_TUNED]


def test_python_solver(tmp_path):
    script = shutil.copy(EXAMPLES / "python_solver.py", tmp_path)
    assert pf.verify(pf.Patch().deal(1), run_python(tmp_path, script, "patch", 1)).is_won


def test_masked_policy(tmp_path):
    script = shutil.copy(EXAMPLES / "masked_policy.py", tmp_path)
    output = run_python(tmp_path, script, "patience_fast/Patch-v0", 100)
    assert 80 < float(re.fullmatch(r"won (.*)% of 100 episodes\n", output)[1]) < 100


@pytest.mark.skipif(not shutil.which("node"), reason="needs Node.js")
def test_node_client(tmp_path):
    script = shutil.copy(EXAMPLES / "client.mjs", tmp_path)
    words = ["node", script, sys.executable, *COMMAND]
    done = subprocess.run(words, capture_output=True, timeout=120)
    assert (done.returncode, done.stderr) == (0, b"")
    *solved, mistake, cancelled = done.stdout.decode().splitlines()
    lengths = [len(pf.solve(pf.FreeCell().deal(deal)).moves) for deal in (1, 617)]
    assert solved == [
        f"deal 1: won in {lengths[0]} moves, verified",
        f"deal 617: won in {lengths[1]} moves, verified",
        "deal 11982: lost",
    ]
    assert mistake.startswith("illegal-move: moves: move 1: KS-F is illegal here")
    assert cancelled == "cancelled"


@pytest.mark.xdist_group("plugin")
class TestPluginGame:
    @pytest.fixture(scope="class")
    @staticmethod
    def folder(tmp_path_factory):
        """Built against the first release's header, as a plug-in that is never rebuilt was."""
        source = shutil.copytree(EXAMPLES / "plugin_game", tmp_path_factory.mktemp("old") / "game")
        header = (EXAMPLES.parent / "tests/embedding/first_release/patience_fast.h").read_text()
        marked = header + '\nPy_EXPORTED_SYMBOL const char mark[] = "first header";\n'
        (source / "bakers_dozen" / "patience_fast.h").write_text(marked)
        folder = install(source, tmp_path_factory.mktemp("plugin"))
        assert (
            b"first header"
            in next((folder / "site").rglob(f"rules{EXTENSION_SUFFIXES[0]}")).read_bytes()
        )
        return folder

    def test_it_keeps_the_contract(self, folder):
        shutil.copy(EXAMPLES / "plugin_game" / "test_bakers_dozen.py", folder)
        summary = run_python(folder, "-m", "pytest", "-q", "test_bakers_dozen.py").splitlines()[-1]
        assert re.match(r"\d\d+ passed in", summary)

    def test_the_command_line_plays_it(self, folder):
        assert "in_suit=false" in run_python(folder, *COMMAND, "games")
        solved = json.loads(run_python(folder, *COMMAND, "solve", "bakers-dozen", 1, "--json"))
        (folder / "moves").write_text(" ".join(solved["moves"]))
        run_python(folder, *COMMAND, "verify", "bakers-dozen", 1, "--moves", "moves")
        words = ("bakers-dozen:in_suit=true", "--deals", "1-20", "--json")
        run = json.loads(run_python(folder, *COMMAND, "simulate", *words))
        assert run["won"] + run["lost"] == 20

    def test_its_losses_can_be_checked(self, folder):
        words = ("verify", "bakers-dozen:in_suit=true", 1, "--lost", "--json")
        check = json.loads(run_python(folder, *COMMAND, *words))
        assert (check["status"], check["lemmas"]) == ("confirmed", [])

    def test_it_has_an_environment(self, folder):
        script = shutil.copy(EXAMPLES / "masked_policy.py", folder)
        assert "of 4 episodes" in run_python(folder, script, "patience_fast/BakersDozen-v0", 4)

    def test_variations_on_it(self, folder):
        script = shutil.copy(EXAMPLES.parent / "tests/embedding/plugin_variations.py", folder)
        run_python(folder, "-m", "pytest", "-q", script)
