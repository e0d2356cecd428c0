"""Measures the odds of the catalogue's games, of Blake and Gent's games, and of the players.

Budgets are in nodes, so a run gives the same tables on every machine. A row is saved as soon as it
is done, and rows that a table has already are kept, so a run that was stopped goes on.
"""

import argparse
import csv
import math
from collections.abc import Callable, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from arguments import positive
from building import ROOT, SOURCES
from presets import CASES, preset, rules_of

import patience_fast as pf
from patience_fast._bulk.interval import win_interval
from patience_fast._described import catalogue
from patience_fast._games import BUILT_IN

COLUMNS = ("deals", "won", "lost", "unknown", "low", "high")
FEWEST_DEALS = 32  # so no deal may take more than this share of a row's nodes
NODES_FOR_DEALING = 20  # what a deal costs, even if it is lost at once
WHOLE_RUNS = "only complete pile moves"
BEST_KNOWN = (
    *("canfield", "forty-thieves", "freecell", "golf", "klondike"),
    *("pyramid", "scorpion", "spider", "tri-peaks", "yukon"),
)
PLAYERS_DEALS = 500


def count_verdicts(game: pf.Game, budget: int, threads: int | None) -> list[int]:
    """Plays native deals from 1 until the nodes are spent. Gives deals, won, lost and unknown."""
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
    return [len(verdicts), *(verdicts.count(verdict) for verdict in (1, 0, -1))]


def with_interval(deals: int, won: int, lost: int, unknown: int) -> list[object]:
    ends = win_interval(won, unknown, deals, 0.95)
    return [deals, won, lost, unknown, *(f"{100 * end:.3f}" for end in ends)]


def catalogue_names() -> list[str]:
    coded = {kind.name for kind in BUILT_IN}
    return [name for name in catalogue.names() if name not in coded]


def catalogue_row(name: str, budget: int, threads: int | None) -> list[object]:
    return with_interval(*count_verdicts(pf.game(name), budget, threads))


@cache
def published_rates() -> dict[str, list[str]]:
    """Solvitaire ignores the rule that only whole runs go out, so those games have two rows."""
    with (CASES / "solvitaire-published.tsv").open() as file:
        _, *rows = csv.reader(file, delimiter="\t")
    rates = {name: figures for name, *figures in rows}
    return rates | {
        f"{name} + {WHOLE_RUNS}=false": figures
        for name, figures in rates.items()
        if rules_of(name).get("foundations", {}).get(WHOLE_RUNS)
    }


def published_row(name: str, budget: int, threads: int | None) -> list[object]:
    """The gap is in standard errors, from the nearest rate that the unknown deals allow."""
    deals, won, _, unknown = counts = count_verdicts(preset(name), budget, threads)
    rate, half_width = (float(figure) / 100 for figure in published_rates()[name])
    nearest = min(max(rate, won / deals), (won + unknown) / deals)
    error = math.sqrt(rate * (1 - rate) / deals + (half_width / 1.96) ** 2)
    return [*with_interval(*counts), *published_rates()[name], f"{(nearest - rate) / error:+.1f}"]


def players_row(name: str, budget: int, threads: int | None) -> list[object]:
    deals, limit = range(1, PLAYERS_DEALS + 1), budget // PLAYERS_DEALS
    greedy, fair, solver = (
        pf.simulate(name, deals, player, threads=threads, max_nodes=limit, progress=False)
        for player in ("greedy", "fair", "solver")
    )
    return [len(deals), greedy.won, fair.won, solver.won, solver.unknown]


class Table(NamedTuple):
    names: Callable[[], Iterable[str]]
    row: Callable[[str, int, int | None], list[object]]
    columns: tuple[str, ...]
    path: Path
    nodes: int  # for each row


TABLES = {
    "catalogue": Table(
        catalogue_names,
        catalogue_row,
        COLUMNS,
        SOURCES / "patience_fast/_described/catalogue/odds.tsv",
        5_000_000,
    ),
    "published": Table(
        published_rates,
        published_row,
        (*COLUMNS, "published", "half-width", "gap"),
        ROOT / "docs/published-odds.tsv",
        32_000_000,
    ),
    "players": Table(
        lambda: BEST_KNOWN,
        players_row,
        ("deals", "greedy", "fair", "solver", "unknown"),
        ROOT / "docs/players-odds.tsv",
        100_000_000,
    ),
}


def fill(table: Table, only: list[str], threads: int | None) -> None:
    lines = table.path.read_text().splitlines()[1:] if table.path.exists() else []
    rows = {line.partition("\t")[0]: line for line in lines}
    for name in table.names():
        if name in rows or (only and name not in only):
            continue
        rows[name] = "\t".join(map(str, [name, *table.row(name, table.nodes, threads)]))
        print(rows[name], flush=True)
        draft = table.path.with_suffix(".new")
        heading = "\t".join(("game", *table.columns))
        draft.write_text("\n".join([heading, *sorted(rows.values())]) + "\n")
        draft.replace(table.path)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--afresh", action="store_true", help="first delete the tables' rows")
    parser.add_argument("--table", choices=TABLES, help="(default: all)")
    parser.add_argument("--game", action="append", default=[], help="measure only this row")
    parser.add_argument("--nodes", type=positive, help="for each row")
    parser.add_argument("--threads", type=positive)
    parser.add_argument("--out", type=Path, help="fill this file instead")
    given = parser.parse_args()
    if given.out and not given.table:
        parser.error("--out needs --table")
    if given.afresh and given.game:
        parser.error("--afresh deletes every row: to measure one again, delete its line")
    tables = [
        table._replace(path=given.out or table.path, nodes=given.nodes or table.nodes)
        for table in ([TABLES[given.table]] if given.table else TABLES.values())
    ]
    if strange := set(given.game).difference(*(table.names() for table in tables)):
        parser.error(f"no such row: {', '.join(sorted(strange))}")
    for table in tables if given.afresh else ():
        table.path.unlink(missing_ok=True)
    for table in tables:
        fill(table, given.game, given.threads)


if __name__ == "__main__":
    main()
