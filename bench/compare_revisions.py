"""Compares two git revisions by the instructions that the `bench` workload takes.

    python bench/compare_revisions.py OLD [NEW] [--tolerance PERCENT]

Needs valgrind, and the build requirements in this Python. Counts repeat to within a tenth of a
percent whatever else the machine is doing. Exits with 1 if any task grew beyond the tolerance.
"""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
# This checkout's workload drives both revisions. Callgrind starts a new count at each getppid.
# A run sizes its batches by the clock and wakes to draw progress, so time is all but stopped.
DRIVER = """
import contextlib, gc, itertools, os, runpy, sys, time
time.perf_counter = itertools.count(0, 1e-9).__next__
gc.disable()
import patience_fast._threads
patience_fast._threads.SECONDS_TO_WAIT = 600
tasks = []
for task in runpy.run_path(sys.argv[1])["TASKS"]:
    with contextlib.suppress(ValueError):  # this revision lacks the game
        task._replace(size=1).run()
        tasks.append(task)
for task in tasks:
    os.getppid()
    print(task.name, task.run()[1], sep="\\t")
os.getppid()
"""


def output_of(command, **options):
    done = subprocess.run(command, capture_output=True, check=False, **options)
    if done.returncode:
        sys.stderr.write(f"{' '.join(map(str, command[:3]))} failed:\n{done.stderr.decode()}")
        sys.exit(2)
    return done.stdout


def build(revision, folder):
    folder.mkdir()
    output_of(["tar", "-x"], input=output_of(["git", "archive", revision], cwd=ROOT), cwd=folder)
    output_of([sys.executable, "setup.py", "build_ext", "--inplace"], cwd=folder)


def count(folder):
    """The instructions and nodes of each task, by its name."""
    workload = ROOT / "src/patience_fast/_benchmark/workload.py"
    callgrind = ["valgrind", "--tool=callgrind", "--dump-before=getppid", "--callgrind-out-file=n"]
    steady = {"PYTHONPATH": "src", "PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}
    command = [*callgrind, sys.executable, "-c", DRIVER, workload]
    lines = output_of(command, cwd=folder, env=os.environ | steady).decode().splitlines()
    counts = {}
    for part, line in enumerate(lines, 2):  # the first part is the warm-up
        name, nodes = line.split("\t")
        total = re.search(r"^totals: (\d+)", (folder / f"n.{part}").read_text(), re.MULTILINE)
        counts[name] = int(total[1]), int(nodes)
    return counts


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("old")
    parser.add_argument("new", nargs="?", default="HEAD")
    parser.add_argument("--tolerance", type=float, default=1.0, help="percent (default: 1)")
    arguments = parser.parse_args()
    if not shutil.which("valgrind"):
        parser.error("valgrind is not installed")
    for revision in (arguments.old, arguments.new):
        output_of(["git", "rev-parse", "--verify", f"{revision}^{{commit}}"], cwd=ROOT)

    with tempfile.TemporaryDirectory() as scratch:
        counts = []
        for side in ("old", "new"):
            print(f"building and counting {getattr(arguments, side)}", file=sys.stderr)
            build(getattr(arguments, side), Path(scratch, side))
            counts.append(count(Path(scratch, side)))

    regressed = False
    for name in filter(counts[1].__contains__, counts[0]):
        (before, nodes_before), (after, nodes_after) = counts[0][name], counts[1][name]
        growth = 100 * (after / before - 1)
        slower = growth > arguments.tolerance
        regressed |= slower
        remarks = "  SLOWER" * slower + "  (nodes changed)" * (nodes_after != nodes_before)
        print(f"{name:<28}{before:>15,}{after:>15,}{growth:>+8.2f}%{remarks}")
    sys.exit(regressed)


if __name__ == "__main__":
    main()
