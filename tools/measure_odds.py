"""Measures the odds of the catalogue's games, and of the games in Blake and Gent's table.

Each row has a budget of nodes, so a run gives the same table on every machine. A row is saved as
soon as it is done, and rows that a table has already are kept: delete it to start afresh.
"""

import argparse
import csv
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import Path
from typing import NamedTuple

import numpy as np
from arguments import positive
from building import SOURCES
from presets import CASES, preset

import patience_fast as pf
from patience_fast._bulk.interval import win_interval
from patience_fast._described import catalogue
from patience_fast._games import BUILT_IN

COLUMNS = ("game", "deals", "won", "lost", "unknown", "low", "high")
FEWEST_DEALS = 32  # so no deal may take more than this share of a row's nodes
NODES_FOR_DEALING = 20  # what a deal costs, even if it is lost at once

Games = Iterator[tuple[str, Callable[[], pf.Game]]]


def catalogue_games() -> Games:
    coded = {kind.name for kind in BUILT_IN}
    return ((name, partial(pf.game, name)) for name in catalogue.names() if name not in coded)


def published_games() -> Games:
    with (CASES / "solvitaire-published.tsv").open() as file:
        names = [row["game"] for row in csv.DictReader(file, delimiter="\t")]
    return ((name, partial(preset, name)) for name in names)


class Table(NamedTuple):
    games: Callable[[], Games]
    path: Path
    nodes: int  # for each row


TABLES = {
    "catalogue": Table(
        catalogue_games, SOURCES / "patience_fast/_described/catalogue/odds.tsv", 5_000_000
    ),
    "published": Table(published_games, SOURCES.parent / "docs/published-odds.tsv", 32_000_000),
}


def measure(game: pf.Game, budget: int, threads: int | None) -> list[object]:
    """Plays native deals from 1 until the nodes are spent."""
    verdicts: list[int] = []
    spent, limit = 0, budget // FEWEST_DEALS
    while spent < budget:
        # As many as should fit, but never so many that a few hard ones could far outrun the budget.
        count = max(1, min(len(verdicts), (budget - spent) * len(verdicts) // max(spent, 1)))
        deals = range(len(verdicts) + 1, len(verdicts) + count + 1)
        run = pf.simulate(
            game, deals, threads=threads, numbering="native", max_nodes=limit, progress=False
        )
        verdicts += run.verdicts.tolist()
        spent += int(np.sum(run.nodes)) + NODES_FOR_DEALING * count
    won, lost, unknown = (verdicts.count(verdict) for verdict in (1, 0, -1))
    ends = win_interval(won, unknown, len(verdicts), 0.95)
    return [len(verdicts), won, lost, unknown, *(f"{100 * end:.3f}" for end in ends)]


def fill(table: Table, only: list[str], threads: int | None) -> None:
    lines = table.path.read_text().splitlines()[1:] if table.path.exists() else []
    rows = {line.partition("\t")[0]: line for line in lines}
    for name, make in table.games():
        if name in rows or (only and name not in only):
            continue
        rows[name] = "\t".join(map(str, [name, *measure(make(), table.nodes, threads)]))
        print(rows[name], flush=True)
        draft = table.path.with_suffix(".new")
        draft.write_text("\n".join(["\t".join(COLUMNS), *sorted(rows.values())]) + "\n")
        draft.replace(table.path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--table", choices=TABLES, help="(default: both)")
    parser.add_argument("--game", action="append", default=[], help="measure only this row")
    parser.add_argument("--nodes", type=positive, help="for each row")
    parser.add_argument("--threads", type=positive)
    parser.add_argument("--out", type=Path, help="fill this file instead")
    given = parser.parse_args()
    if given.out and not given.table:
        parser.error("--out needs --table")
    for table in [TABLES[given.table]] if given.table else TABLES.values():
        chosen = table._replace(path=given.out or table.path, nodes=given.nodes or table.nodes)
        fill(chosen, given.game, given.threads)


if __name__ == "__main__":
    main()
