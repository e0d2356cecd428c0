"""Tunes the weights that a source has as named constants, by the cross-entropy method.

Each round draws trial weights around a mean, plays the same fresh deals with each, and moves the
mean and the spread towards the best trials. The result is written only if it beats the starting
weights on deals that no round played.
"""

import argparse
import tempfile
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np
from arguments import output_file, positive
from building import SOURCES
from constants import make_settable, read_constants, with_values
from numpy.typing import NDArray

import patience_fast as pf

GAMES = SOURCES / "patience_fast" / "_games"
FIRST_DEAL = 3_000_000_000
HELD_OUT_ROUNDS = 5  # the final comparison plays as many deals as this many rounds
ELITE_SHARE = 0.25
SPREAD_MEMORY = 0.8  # a few trials would otherwise shrink the spread too soon

Weights = NDArray[np.int64]


def search_cost(game: str, deals: range, *, max_nodes: int) -> float:
    """The geometric mean of the nodes, which no single hard deal can sway."""
    run = pf.simulate(game, deals, max_nodes=max_nodes, progress=False)
    return float(np.expm1(np.log1p(run.nodes).mean()))


def search_time(game: str, deals: range, *, max_nodes: int, nodes_per_move: int) -> float:
    """As `search_cost`, but by square roots, so that hard deals count for more.

    Each move of a solution counts as `nodes_per_move` more nodes.
    """
    run = pf.simulate(game, deals, threads=1, max_nodes=max_nodes, progress=False)
    return float(np.sqrt(run.nodes + nodes_per_move * run.lengths).mean() ** 2)


def loss_rate(game: str, deals: range) -> float:
    """In percent, at the least effort: at the default, losses are too rare to learn from."""
    return 100 * (1 - pf.simulate(game, deals, "fair", effort=1, progress=False).rate)


@dataclass(frozen=True, kw_only=True)
class Schedule:
    spread: float  # of each weight, in the first round
    relative_spread: float = 0  # on top, as a share of the weight
    averaged_share: float = 0  # of the rounds: the result is the average of the last ones' means
    deals: int = 1000  # of each game, in a round
    trials: int = 40
    rounds: int = 60


@dataclass(frozen=True)
class Target(Schedule):
    source: str
    first: str  # the weights are the constants from this one to the last
    last: str
    games: tuple[str, ...]
    cost: Callable[[str, range], float]


TARGETS = {
    "freecell": Target(
        "freecell/solver/costs.pxd",
        "PER_CARD_IN_PLAY",
        "SPLITS_WITH_CELLS_FULL",
        ("freecell", "freecell:cells=3"),
        partial(search_time, max_nodes=1500, nodes_per_move=2),
        spread=4,
        relative_spread=0.2,
        averaged_share=0.25,
        deals=400,
        rounds=80,
    ),
    "klondike": Target(
        "klondike/solver/ordering.pxd",
        "UNCOVERS",
        "FOR_EACH_CARD_SPENT",
        ("klondike", "klondike:draw=1", "klondike:redeals=2"),
        partial(search_time, max_nodes=1000, nodes_per_move=1),
        spread=14,
        relative_spread=0.15,
        averaged_share=0.25,
        deals=300,
        rounds=50,
    ),
    "black-hole": Target(
        "golf_family/solver/black_hole.pyx",
        "PER_CARD_FREED",
        "PER_RIVAL",
        ("black-hole",),
        partial(search_cost, max_nodes=50_000),
        spread=8,
        trials=16,
        rounds=20,
    ),
    "double-dot": Target(
        "double_dot/policy/fair.pyx",
        "VACANCY",
        "HIGH_BOTTOM_CARD",
        ("double-dot",),
        loss_rate,
        spread=10,
        deals=2000,
        trials=16,
        rounds=20,
    ),
}


def cross_entropy(
    cost: Callable[[Weights, range], float], start: Weights, target: Schedule, first_deal: int
) -> Weights:
    generator = np.random.default_rng(0)
    mean, spread = start.astype(float), target.spread + target.relative_spread * np.abs(start)
    means = []
    for done in range(target.rounds):
        deals = range(first_deal + done * target.deals, first_deal + (done + 1) * target.deals)
        trials = np.rint(generator.normal(mean, spread, (target.trials, len(start)))).astype(int)
        costs = [cost(trial, deals) for trial in trials]
        elite = trials[np.argsort(costs, kind="stable")[: max(int(ELITE_SHARE * len(trials)), 1)]]
        variance = ((elite - mean) ** 2).mean(axis=0)
        spread = np.sqrt(SPREAD_MEMORY * spread**2 + (1 - SPREAD_MEMORY) * variance)
        mean = elite.mean(axis=0)
        means.append(mean)
        print(f"round {done + 1}: median cost {np.median(costs):.2f}", flush=True)
    averaged = max(int(target.averaged_share * target.rounds), 1)
    return np.array(np.rint(np.mean(means[-averaged:], axis=0)), np.int64)


def tune(target: Target, from_zero: bool, out: Path | None, scratch: Path) -> None:
    source = GAMES / target.source
    written = read_constants(source.read_text(), target.first, target.last)
    set_values = make_settable(source, list(written), scratch)

    def cost(weights: Weights, deals: range) -> float:
        set_values(weights.tolist())
        costs = [target.cost(game, deals) for game in target.games]
        return float(np.prod(costs) ** (1 / len(costs)))  # so that the hardest game does not rule

    current = np.array(list(written.values()))
    start = np.zeros_like(current) if from_zero else current
    held_out = range(FIRST_DEAL, FIRST_DEAL + HELD_OUT_ROUNDS * target.deals)
    tuned = cross_entropy(cost, start, target, held_out.stop)
    costs = [cost(weights, held_out) for weights in (current, start, tuned)]
    print("held-out cost: source {:.2f}, start {:.2f}, tuned {:.2f}".format(*costs))
    if costs[2] >= costs[1]:
        print("no better than the start, so nothing was written")
        return
    values = dict(zip(written, tuned.tolist(), strict=True))
    (out or source).write_text(with_values(source.read_text(), values))
    print(f"wrote {out or source}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("target", choices=TARGETS)
    parser.add_argument("--from-zero", action="store_true", help="start with every weight at 0")
    parser.add_argument("--out", type=output_file, help="write the new source here instead")
    parser.add_argument("--rounds", type=positive)
    parser.add_argument("--trials", type=positive, help="in each round")
    parser.add_argument("--deals", type=positive, help="of each game, in each round")
    arguments = parser.parse_args()
    sizes = {name: getattr(arguments, name) for name in ("rounds", "trials", "deals")}
    target = replace(TARGETS[arguments.target], **{name: n for name, n in sizes.items() if n})
    # Windows cannot remove an extension that is loaded.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        tune(target, arguments.from_zero, arguments.out, Path(scratch).resolve())


if __name__ == "__main__":
    main()
