"""Compares two revisions by the CPU time that they take to solve the same deals, on one thread.

    python bench/compare_rates.py OLD NEW golf=20000 patch:runs=false=50000

Each side is a git revision, or a checkout that is built in place. Each task is a game and its
number of deals. The sides take turns, so a busy machine slows both alike. Exits with 1 if one
side wins a deal that the other calls lost.
"""

import argparse
import os
import pickle
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from itertools import pairwise
from pathlib import Path

import numpy as np
from compare_revisions import build

TURNS = 20
WON, LOST, UNKNOWN = 1, 0, -1
DRIVER = """
import pickle, sys, time, patience_fast as pf
for line in sys.stdin:
    game, first, end = line.split()
    pf.simulate(game, range(64), threads=1, progress=False)
    started = time.process_time()
    run = pf.simulate(game, range(int(first), int(end)), threads=1, progress=False)
    pickle.dump((time.process_time() - started, run.verdicts, run.lengths), sys.stdout.buffer)
    sys.stdout.flush()
"""


def start(side, scratch):
    folder = Path(side)
    if not (folder / "src/patience_fast").is_dir():
        print(f"building {side}", file=sys.stderr)
        build(side, folder := scratch)
    settings = {"PYTHONPATH": str(folder / "src"), "OPENBLAS_NUM_THREADS": "1"}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    return subprocess.Popen([sys.executable, "-c", DRIVER], env=os.environ | settings, **pipes)


def solve(driver, game, first, end):
    driver.stdin.write(f"{game} {first} {end}\n".encode())
    driver.stdin.flush()
    try:
        return pickle.load(driver.stdout)
    except EOFError:
        sys.exit(2)  # the driver has said why


def compare(drivers, game, deals):
    """Prints a row, and gives the number of deals on which the sides contradict each other."""
    bounds = sorted({deals.start + len(deals) * turn // TURNS for turn in range(TURNS + 1)})
    turns = [[solve(driver, game, *ends) for driver in drivers] for ends in pairwise(bounds)]
    seconds = np.array([[side[0] for side in turn] for turn in turns])
    verdicts, lengths = (
        np.hstack([[side[column] for side in turn] for turn in turns]) for column in (1, 2)
    )
    old, new = seconds.sum(axis=0)
    moves = lengths[:, (verdicts == WON).all(axis=0)].mean(axis=1)
    unknown = (verdicts == UNKNOWN).sum(axis=1)
    contradictions = ((verdicts == WON).any(axis=0) & (verdicts == LOST).any(axis=0)).sum()
    print(
        f"{game}: {len(deals) / old:,.0f} to {len(deals) / new:,.0f} deals/s, "
        f"{old / new:.2f} times ({np.median(seconds[:, 0] / seconds[:, 1]):.2f} in the median "
        f"turn); {moves[0]:.4f} to {moves[1]:.4f} moves; {unknown[0]} to {unknown[1]} unknown; "
        f"{contradictions} contradictions",
        flush=True,
    )
    return contradictions


def task(text):
    game, _, count = text.rpartition("=")
    if not game or int(count) < 1:
        raise ValueError(text)
    return game, int(count)


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("old")
    parser.add_argument("new")
    parser.add_argument("tasks", nargs="+", type=task, metavar="GAME=DEALS")
    parser.add_argument("--first", type=int, default=1, help="the first deal (default: 1)")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch, ExitStack() as stack:
        drivers = [
            stack.enter_context(start(getattr(arguments, side), Path(scratch, side)))
            for side in ("old", "new")
        ]
        contradictions = sum(
            compare(drivers, game, range(arguments.first, arguments.first + count))
            for game, count in arguments.tasks
        )
    sys.exit(bool(contradictions))


if __name__ == "__main__":
    main()
