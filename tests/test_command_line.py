"""What the basic commands print. Their errors are in test_bad_input.py."""

import json
import subprocess
import sys

import patience_fast as pf
from patience_fast._core.base.processor import USES_SIMD_ROLLOUTS
from support import CASES, run_command


def answer(*words, **options):
    result = run_command(*words, "--json", **options)
    return result.exit_code, json.loads(result.stdout)


def test_games_lists_each_game_with_its_options():
    assert [game["name"] for game in answer("games")[1]["games"]] == pf.games()
    assert "runs=true" in run_command("games").stdout


def test_every_way_to_give_a_position():
    file = CASES / "positions" / "patch-1.txt"
    pack = " ".join(map(str, pf.pack(1)))
    for words in (["patch", 1], ["patch", file], [file], ["-"], ["patch", "--pack", pack]):
        assert run_command("deal", *words, stdin=file.read_text()).stdout == file.read_text()


def test_solve_exits_with_0_when_it_has_an_answer_and_3_when_not():
    status, won = answer("solve", "patch", 1)
    assert (status, won["game"], won["verdict"]) == (0, "patch", "won")
    assert pf.verify(pf.Patch().deal(1), won["moves"]).is_won
    status, lost = answer("solve", "patch", 186)
    assert (status, lost["verdict"], lost["moves"]) == (0, "lost", [])
    status, open_ = answer("solve", "double-dot", 27125020, "--max-memory", "1M")
    assert (status, open_["verdict"], open_["stopped_by"]) == (3, "unknown", "memory")


def test_none_lifts_each_limit():
    limits = ("--max-nodes", "none", "--max-memory", "none", "--max-seconds", "none")
    assert answer("solve", "patch", 1, *limits)[1]["verdict"] == "won"


def test_verify_takes_what_solve_prints():
    solution = run_command("solve", "double-dot", 7).stdout
    assert run_command("verify", "double-dot", 7, "--moves", "-", stdin=solution).exit_code == 0
    assert run_command("verify", "double-dot", 8, "--moves", "-", stdin=solution).exit_code == 1


def test_verify_accepts_an_unfinished_game_only_when_asked():
    folder = CASES / "positions"
    words = ("verify", folder / "patch-book.txt", "--moves", folder / "patch-book.moves")
    assert run_command(*words).exit_code == 1
    partial = run_command(*words, "--partial")
    assert (partial.exit_code, partial.stdout) == (0, (folder / "patch-book-after.txt").read_text())


def test_version_names_the_vector_path_after_the_release():
    release, build = run_command("--version").stdout.splitlines()
    assert release == f"patience-fast, version {pf.__version__}"
    assert build.endswith(("NEON", "AVX2", "AVX-512") if USES_SIMD_ROLLOUTS else "no SIMD")


def test_perft():
    assert run_command("perft", "double-dot", 1, "--depth", 5).stdout == "799127\n"


def test_solving_a_deal_imports_nothing_heavy():
    words = [sys.executable, "-X", "importtime", "-m", "patience_fast", "solve", "patch", "1"]
    done = subprocess.run(words, capture_output=True, text=True, check=True)
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert done.stdout.startswith("won")
    assert "click" in imported
    assert not imported & {"numpy", "rich", "textual", "pyarrow", "matplotlib"}
