"""`solve(threads=2)` beside one thread, in wall time, so it needs two idle cores.

The deals are in cases/hard-deals.tsv. `python bench/test_threads.py [GAME...]` chooses them again,
by the rule in `hard_deals`. The teams were tuned on deals from 2,000,000,000 up.
"""

import csv
import sys
from dataclasses import replace
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

import pytest

import patience_fast as pf
from patience_fast._settings import checked_settings
from patience_fast._solve import play

DEALS = Path(__file__).parent / "cases/hard-deals.tsv"
TARGET = 1.6
FEWEST_NODES, MOST_DEALS = 200_000, 10
ROUNDS = 2  # a team's nodes vary from run to run, so its times are added up and not the best taken
SHARED = " by the shared search"  # which plug-ins get
# The last deal surveyed, and the most nodes that one may take.
SURVEYS = {
    "freecell": (1_000_000, 10_000_000),
    "freecell:cells=3": (30_000, 10_000_000),
    "klondike": (20_000, 10_000_000),
    "black-hole": (200_000, 10_000_000),
    "double-dot": (40_000_000, 10_000_000),
    "canfield": (150, 2_000_000),
    "scorpion": (100, 2_000_000),
    "spiderette": (100, 2_000_000),
    "bakers-game" + SHARED: (100, 2_000_000),
}


class Timing(NamedTuple):
    seconds: float
    nodes: int


def solve(name, deal, **limits):
    settings = replace(checked_settings(**limits), own_search=not name.endswith(SHARED))
    position = pf.game(name.removesuffix(SHARED)).deal(deal)
    return position, play(position, settings)


def survey(name):
    """The deal, verdict and nodes of those that take one thread at least FEWEST_NODES."""
    last, most = SURVEYS[name]
    deals = range(1, last + 1)
    if not name.endswith(SHARED):
        chunks = pf.simulate_chunks(name, deals, threads=1, max_nodes=FEWEST_NODES - 1)
        deals = [int(deal) for run in chunks for deal in run.deals[run.verdicts < 0]]
    for deal in deals:
        result = solve(name, deal, max_nodes=most)[1]
        if result.nodes >= FEWEST_NODES:
            yield deal, str(result.verdict), result.nodes


def hard_deals(name):
    """Of those, the MOST_DEALS won and the MOST_DEALS lost that take the most nodes."""
    found = sorted(survey(name), key=lambda row: -row[2])
    for verdict in ("won", "lost"):
        yield from [(name, *row) for row in found if row[1] == verdict][:MOST_DEALS]


def stored():
    with DEALS.open(newline="") as file:
        return list(csv.reader(file, delimiter="\t"))[1:]


def timed(name, deals, verdict):
    """For one thread and for two, in turn on each deal."""
    totals = {1: Timing(0, 0), 2: Timing(0, 0)}
    for deal in deals * ROUNDS:
        for threads, total in totals.items():
            started = perf_counter()
            position, result = solve(name, deal, threads=threads)
            seconds = perf_counter() - started
            assert str(result.verdict) == verdict, (name, deal, threads)
            assert verdict == "lost" or pf.verify(position, result.moves).is_won
            totals[threads] = Timing(total.seconds + seconds, total.nodes + result.nodes)
    return totals[1], totals[2]


def row_of(name, verdict, count, one, two):
    figures = (one.seconds / ROUNDS, two.seconds / ROUNDS, one.seconds / two.seconds)
    cells = (name, verdict, count, *(f"{it:.2f}" for it in (*figures, two.nodes / one.nodes)))
    return f"| {' | '.join(map(str, cells))} |"


def added_up(timings):
    return Timing(*map(sum, zip(*timings, strict=True)))


def test_two_threads_on_hard_deals(report):
    groups = {}
    for name, deal, verdict, _ in stored():
        groups.setdefault((name, verdict), []).append(int(deal))
    rows = [(*key, len(deals), *timed(key[0], deals, key[1])) for key, deals in groups.items()]
    for verdicts in (["won"], ["lost"], ["won", "lost"]):
        *_, counts, ones, twos = zip(
            *(row for row in rows[: len(groups)] if row[1] in verdicts), strict=True
        )
        rows.append(("all", " or ".join(verdicts), sum(counts), added_up(ones), added_up(twos)))
    report("\n".join(row_of(*row) for row in rows))
    *_, one, two = rows[-1]
    assert one.seconds / two.seconds >= TARGET


@pytest.mark.parametrize("game", ["freecell", "klondike", "black-hole", "double-dot"])
def test_two_threads_on_ordinary_deals(game, report):
    positions = list(map(pf.game(game).deal, range(1, 1001)))
    seconds = {1: [], 2: []}
    for threads in (1, 2) * 3:
        started = perf_counter()
        for position in positions:
            pf.solve(position, threads=threads)
        seconds[threads].append(perf_counter() - started)
    one, two = (1e6 * min(times) / len(positions) for times in seconds.values())
    report(f"| {game} | {one:.0f} | {two:.0f} |")
    assert two < 1.25 * one


if __name__ == "__main__":
    names = sys.argv[1:] or SURVEYS
    rows = [row for row in stored() if row[0] not in names]
    rows += [row for name in names for row in hard_deals(name)]
    rows.sort(key=lambda row: list(SURVEYS).index(row[0]))
    with DEALS.open("w", newline="") as file:
        writer = csv.writer(file, delimiter="\t", lineterminator="\n")
        writer.writerows([("game", "deal", "verdict", "nodes"), *rows])
