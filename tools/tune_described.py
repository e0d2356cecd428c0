"""Tunes the general solver's weights for a family of games, by simultaneous perturbation (Spall).

The weights are read at run time, so this needs no compiler.
"""

import argparse
from functools import cache

import numpy as np
from arguments import output_file, positive
from presets import preset
from tune import FIRST_DEAL, Weights

import patience_fast as pf
from patience_fast._described.solver import search
from patience_fast._described.solver.methods import conditions_of
from patience_fast._described.solver.weights import TABLE, weights_of

COST_OF_UNKNOWN = 3  # times the node limit
EASY_SHARE = 0.03  # of that limit
SPREAD = 2  # of the changes that are tried, for a weight near 0
LEAST_GAIN = 0.95  # a smaller change in the cost may be chance
HELD_OUT_DEALS = 300
PROBING_DEALS = 8
ROUNDS_ON_ONE_SAMPLE = 8
# Games that short searches often win, since an unknown deal teaches nothing. A star marks one of
# Solvitaire's.
FAMILIES = {
    "cells": ("freecell", "freecell:cells=3", "*fore-cell", "*stronghold"),
    "suited-cells": ("bakers-game", "seahaven-towers", "*eight-off"),
    "open": ("*streets-and-alleys", "*king-albert", "*flower-garden", "*somerset"),
    "groups": ("yukon", "russian-solitaire", "alaska"),
    "talon": ("klondike", "*canfield", "*ultra-klondike-2-deck", "thumb-and-pouch:redeals=1"),
    "one-pass": (
        *("*limited", "*streets", "*gargantua", "*rank-and-file", "foothold", "deuces", "corona"),
        *("diplomat", "wood", "czarina", "josephine", "emperor", "rainbow", "napoleons-shoulder"),
    ),
    "parking": (
        *("fanny", "calculation", "chamberlain", "housefly", "numerica", "hopscotch"),
        *("circle-nine", "fly", "imaginary-thirteen"),
    ),
    "rows": ("gypsy", "*east-haven", "milligan-cell", "double-dot"),
    "runs": ("simple-simon", "*mrs-mop"),
    "dealt-runs": ("*spiderette", "spider-2-suits", "*spider"),
    "waste-runs": ("rachel", "eight-packs", "brush"),
    "grouped-runs": ("scorpion", "wasp"),
    "heap": ("golf", "tri-peaks", "elevator"),
    "hole": ("black-hole", "*worm-hole"),
    "discards": ("pyramid", "aces-up", "giza"),
    "gaps": ("*gaps-one-deal",),
    "accordion": ("*accordion", "*late-binding-solitaire"),
}

shipped_conditions = cache(conditions_of)


@cache
def game_named(name: str) -> pf.Game:
    return preset(name[1:]) if name.startswith("*") else pf.DescribedGame(name)


def play(name: str, weights: Weights | None, deals: list[int], max_nodes: int) -> pf.Run:
    game = game_named(name)
    assert isinstance(game, pf.DescribedGame)
    changes = {} if weights is None else {"weights": weights.tolist()}
    search.register(game._engine, shipped_conditions(game._description) | changes)
    return pf.simulate(
        game, deals, numbering="native", max_nodes=max_nodes, threads=1, progress=False
    )


@cache
def hopeful_deals(name: str, deals: range, max_nodes: int) -> list[int]:
    """Those that are not soon proved lost: a proof is much the same under any weights."""
    run = play(name, None, list(deals), 3 * max_nodes)
    return [deal for deal, verdict in zip(deals, run.verdicts, strict=True) if verdict != 0]


def search_cost(family: str, weights: Weights, deals: range, max_nodes: int) -> float:
    """A mean logarithm of the nodes, in which the easiest deals are all much alike."""
    costs = []
    for name in FAMILIES[family]:
        if hopeful := hopeful_deals(name, deals, max_nodes):
            run = play(name, weights, hopeful, max_nodes)
            is_open = run.verdicts == pf.Verdict.UNKNOWN
            nodes = np.where(is_open, COST_OF_UNKNOWN * max_nodes, run.nodes)
            costs.append(np.log(nodes + max_nodes * EASY_SHARE).mean())
    return float(np.mean(costs or [0]))


def which_matter(family: str, start: Weights, max_nodes: int) -> Weights:
    """1 for each weight that changes some search. The others would only wander."""
    deals = range(FIRST_DEAL, FIRST_DEAL + PROBING_DEALS)
    trials = start + 9 * np.vstack([np.eye(len(start), dtype=int), 0 * start])
    *changed, usual = (search_cost(family, trial, deals, max_nodes) for trial in trials)
    return np.array([cost != usual for cost in changed], np.int64)


def descend(family: str, start: Weights, given: argparse.Namespace) -> Weights:
    """Tries a random change and its opposite on the same deals, and leans to the better. Gives the
    mean of the later half of its way."""
    generator = np.random.default_rng(0)
    weights, way = start.astype(float), []
    matters = which_matter(family, start, given.max_nodes)
    for done in range(given.rounds):
        first = FIRST_DEAL + HELD_OUT_DEALS + done // ROUNDS_ON_ONE_SAMPLE * given.deals
        change = generator.choice([-1, 1], len(start)) * (SPREAD + abs(weights) / 5) * matters
        more, less = (
            search_cost(
                family,
                np.rint(trial).astype(int),
                range(first, first + given.deals),
                given.max_nodes,
            )
            for trial in (weights + change, weights - change)
        )
        weights -= given.rate * (more - less) * change
        way.append(weights.copy())
    return np.array(np.rint(np.mean(way[len(way) // 2 :], axis=0)), np.int64)


def tune(given: argparse.Namespace) -> None:
    start = np.array(weights_of(given.family)) * (not given.from_zero)
    tuned = descend(given.family, start, given)
    held_out = range(FIRST_DEAL, FIRST_DEAL + min(given.rounds * given.deals // 8, HELD_OUT_DEALS))
    before, after = (
        np.exp(search_cost(given.family, weights, held_out, given.max_nodes))
        for weights in (start, tuned)
    )
    print(f"held-out cost: start {before:.0f}, tuned {after:.0f}")
    if after > LEAST_GAIN * before:
        print("no better than the start, so nothing was written")
        return
    rows = [line.split("\t") for line in TABLE.read_text().splitlines()]
    next(row for row in rows if row[0] == given.family)[1 : 1 + len(tuned)] = map(str, tuned)
    given.out.write_text("".join("\t".join(row) + "\n" for row in rows))
    print(f"wrote {given.out}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("family", choices=FAMILIES)
    parser.add_argument("--from-zero", action="store_true", help="start with every weight at 0")
    parser.add_argument("--out", type=output_file, default=TABLE, help="write the table here")
    parser.add_argument("--rounds", type=positive, default=400)
    parser.add_argument("--deals", type=positive, default=8, help="of each game, in each round")
    parser.add_argument("--max-nodes", type=positive, default=10_000)
    parser.add_argument("--rate", type=float, default=0.3, help="how far to lean in a round")
    tune(parser.parse_args())


if __name__ == "__main__":
    main()
