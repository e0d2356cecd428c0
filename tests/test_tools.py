"""Brief runs of the tools, each from weights of zero and into a temporary file."""

import os
import re
import runpy
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import patience_fast as pf

ROOT = Path(__file__).parents[1]
GAMES = ROOT / "src" / "patience_fast" / "_games"


def run_tool(name, *arguments):
    return subprocess.run(
        [sys.executable, ROOT / "tools" / name, *map(str, arguments)],
        env=os.environ | {"CFLAGS": "-O0"},  # compiling is most of the work
        capture_output=True,
        text=True,
    )


def without_weights(path):
    return re.sub(r"(?m)^( +[A-Z_]+ = )-?\d+", r"\1", path.read_text())


def tune_from_zero(target, source, out, *, rounds, trials, deals):
    """Gives the held-out costs of the source's weights, of zeros, and of the tuned weights."""
    source = GAMES / source
    before = source.read_text()
    sizes = ("--rounds", rounds, "--trials", trials, "--deals", deals)
    done = run_tool("tune.py", target, "--from-zero", *sizes, "--out", out)
    assert done.returncode == 0, done.stderr
    costs = re.search(r"source (\S+), start (\S+), tuned (\S+)", done.stdout)
    shipped, zero, tuned = map(float, costs.groups())
    assert source.read_text() == before
    assert out.exists() == (tuned < zero)
    if out.exists():
        assert out.read_text() != before
        assert without_weights(out) == without_weights(source)
    return shipped, zero, tuned


def test_the_tuner_improves_a_search(tmp_path):
    source, out = "golf_family/solver/black_hole.pyx", tmp_path / "tuned"
    shipped, zero, tuned = tune_from_zero("black-hole", source, out, rounds=4, trials=8, deals=20)
    assert tuned < 0.8 * zero
    # With the source's weights, the scratch build searches just as the package does.
    run = pf.simulate("black-hole", range(3 * 10**9, 3 * 10**9 + 100), max_nodes=50_000)
    assert shipped == pytest.approx(np.expm1(np.log1p(run.nodes).mean()), abs=0.01)


@pytest.mark.parametrize(
    ("target", "source", "deals"),
    [
        ("freecell", "freecell/solver/costs.pxd", 2),
        ("klondike", "klondike/solver/ordering.pxd", 10),
        ("double-dot", "double_dot/policy/fair.pyx", 6),
    ],
)
def test_the_tuner_reaches_the_weights(target, source, deals, tmp_path):
    out = tmp_path / "tuned"
    shipped, zero, _ = tune_from_zero(target, source, out, rounds=1, trials=4, deals=deals)
    assert shipped < zero


def weights_by_label(table):
    weights = {}
    for line in table.strip().splitlines():
        label, is_row, row = line.strip().partition(":")
        if not is_row:
            kind = label
        weights |= {(kind, label, value): int(weight) for value, weight in enumerate(row.split())}
    return weights


def test_the_trainer_sets_out_towards_the_shipped_weights(tmp_path):
    folders = {"golf:wrap=true": "golf_family", "patch": "patch"}
    done = run_tool("train_policy.py", *folders, "--rounds", 12, "--out", tmp_path / "weights.py")
    assert done.returncode == 0, done.stderr
    trained = runpy.run_path(tmp_path / "weights.py")["WEIGHTS"]
    for game, folder in folders.items():
        shipped = runpy.run_path(GAMES / folder / "policy" / "weights.py")["WEIGHTS"]
        new, old = weights_by_label(trained[game]), weights_by_label(shipped[game])
        agreements = [new[label] * old[label] > 0 for label in old if old[label] and new.get(label)]
        assert len(agreements) > 20, game
        assert np.mean(agreements) > 0.7, game


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (("tune.py", "freecell", "--rounds", 0), "'0' is not a whole number above 0"),
        (("train_policy.py", "golf", "--out", "no/such/file"), "in a folder that exists"),
    ],
)
def test_bad_arguments_are_refused_before_the_work(arguments, cause):
    done = run_tool(*arguments)
    assert done.returncode == 2
    assert cause in done.stderr


def test_the_general_solvers_tuner_improves_on_no_weights(tmp_path):
    sizes = ("--rounds", 40, "--deals", 3, "--max-nodes", 1500)
    done = run_tool("tune_described.py", "groups", "--from-zero", *sizes, "--out", tmp_path / "new")
    zero, tuned = map(float, re.search(r"start (\S+), tuned (\S+)", done.stdout).groups())
    assert tuned < zero
    shipped = (GAMES.parent / "_described/solver/tuning.tsv").read_text().splitlines()
    written = (tmp_path / "new").read_text().splitlines()
    assert [row.split()[0] for row in written if row not in shipped] == ["groups"]


@pytest.mark.parametrize(
    ("table", "games"),
    [("catalogue", ("yukon", "fan")), ("published", ("golf", "klondike + deal count=9"))],
)
def test_odds_are_measured_a_row_at_a_time(tmp_path, table, games):
    out = tmp_path / "odds.tsv"
    for game in (*games, games[0]):
        done = run_tool(
            "measure_odds.py", "--table", table, "--game", game, "--nodes", 30_000, "--out", out
        )
        assert done.returncode == 0, done.stderr
    assert done.stdout == ""  # that row was there already
    rows = [line.split("\t") for line in out.read_text().splitlines()[1:]]
    assert [row[0] for row in rows] == sorted(games)
    for _, deals, won, lost, unknown, low, high, *_ in rows:
        assert int(deals) == int(won) + int(lost) + int(unknown) > 20
        assert float(low) <= 100 * int(won) / int(deals) <= float(high)


def test_the_players_table_keeps_its_other_rows(tmp_path):
    out = tmp_path / "odds.tsv"
    out.write_text("game\nstale\n")
    words = ("measure_odds.py", "--table", "players", "--out", out)
    assert run_tool(*words, "--game", "spade").returncode == 2
    assert run_tool(*words, "--game", "freecell", "--afresh").returncode == 2
    assert run_tool(*words, "--game", "freecell").returncode == 0
    _, (_, deals, greedy, fair, solver, _), stale = map(str.split, out.read_text().splitlines())
    assert int(greedy) < int(fair) == int(solver) == int(deals)
    assert stale == ["stale"]


def test_the_guess_of_freecells_moves_is_fitted(tmp_path):
    out = tmp_path / "weights.py"
    done = run_tool("fit_freecell_guess.py", "--deals", 4, "--nodes", 20_000, "--out", out)
    assert done.returncode == 0, done.stderr
    fitted = runpy.run_path(out)["WEIGHTS"]
    shipped = runpy.run_path(GAMES / "freecell/solver/weights.py")["WEIGHTS"]
    assert fitted != shipped
    assert np.corrcoef(fitted, shipped)[0, 1] > 0.3
