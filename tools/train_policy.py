"""Trains a fair player's linear policy from zero, and writes the game's policy/weights.py.

The method is REINFORCE (Williams, 1992), with the mean score of a deal's plays as the baseline.
"""

import argparse
import importlib
import runpy
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType

import numpy as np
from arguments import output_file, positive
from building import ROOT, SOURCES, build_extension
from numpy.typing import NDArray

import patience_fast as pf

FIRST_DEAL = 2_000_000_000
FIRST_STEP, MOMENTUM, MEMORY, DECAY = 0.04, 0.9, 0.995, 0.01
HEADING = '''"""The fair player's policy weights, from tools/train_policy.py.

Under each kind of step, a row gives a feature's weights for the values 0, 1, 2 and so on.
"""
'''


@dataclass(frozen=True)
class Training:
    folder: str
    rounds: int
    deals: dict[str, int]  # for each game that shares the weights, its deals in a round


TRAININGS = {
    "klondike": Training(
        "klondike", 1200, {"klondike": 900, "klondike:draw=1": 50, "klondike:redeals=2": 50}
    ),
    "patch": Training("patch", 300, {"patch": 1000}),
    "patch:runs=false": Training("patch", 300, {"patch:runs=false": 1000}),
    "golf": Training("golf_family", 150, {"golf": 1000}),
    "golf:wrap=true": Training("golf_family", 100, {"golf:wrap=true": 1000}),
}


def train(self_play: ModuleType, games: dict[str, int], rounds: int) -> NDArray[np.int64]:
    """AdamW, with a step that shrinks to nothing."""
    weights = np.zeros(np.prod(self_play.SHAPE), np.float32)
    mean, square = np.zeros_like(weights), np.zeros_like(weights)
    deal, rates = FIRST_DEAL, []
    for done in range(1, rounds + 1):
        gradient = np.zeros_like(weights)
        for name, deals in reversed(games.items()):
            numbers = range(deal, deal := deal + deals)
            rate = self_play.add_gradient(pf.game(name)._engine, weights, gradient, numbers)
        rates.append(rate)
        mean += (1 - MOMENTUM) * (gradient - mean)
        square += (1 - MEMORY) * (gradient**2 - square)
        spread = np.sqrt(square / (1 - MEMORY**done))
        # The floor keeps the weights of rare features from wandering.
        direction = mean / (spread + 0.02 * spread.max() + 1)
        weights += FIRST_STEP * (1 - done / rounds) * (direction - DECAY * weights)
        if done % max(rounds // 10, 1) == 0:
            print(f"round {done}: won {np.mean(rates):.2%}", flush=True)
            rates.clear()
    weights *= self_play.UNIT
    return np.rint(weights).astype(np.int64).reshape(self_play.SHAPE)


def as_table(weights: NDArray[np.int64], policy: ModuleType) -> str:
    """The text that `load_weights` reads, labelled by the policy's own names."""
    lines = [""]
    for kind, rows in zip(policy.KINDS, weights, strict=False):
        if rows.any():
            lines.append(kind)
        for feature, row in zip(policy.FEATURES, rows, strict=False):
            if row.any():
                lines.append(f"    {feature}: {' '.join(map(str, np.trim_zeros(row, 'b')))}")
    return "\n".join(lines) + "\n"


def as_source(tables: dict[str, str]) -> str:
    entries = "".join(f'    "{game}": """{table}""",\n' for game, table in tables.items())
    return f"{HEADING}\nWEIGHTS = {{\n{entries}}}\n"


def build_self_play() -> ModuleType:
    # Windows cannot remove an extension that is loaded.
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as scratch:
        source = ROOT / "tools" / "self_play.pyx"
        sys.path.insert(0, str(build_extension("self_play", source, SOURCES, Path(scratch)).parent))
        return importlib.import_module("self_play")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="+", choices=TRAININGS, metavar="game", help="%(choices)s")
    parser.add_argument("--rounds", type=positive, help="default: as for the package's weights")
    parser.add_argument("--out", type=output_file, help="write all the weights here instead")
    arguments = parser.parse_args()
    self_play = build_self_play()
    trained = {}
    for game in arguments.games:
        training = TRAININGS[game]
        print(game)
        weights = train(self_play, training.deals, arguments.rounds or training.rounds)
        policy = importlib.import_module(f"patience_fast._games.{training.folder}.policy.fair")
        trained[game] = as_table(weights, policy)
        if arguments.out:
            arguments.out.write_text(as_source(trained))
        else:
            path = SOURCES / "patience_fast" / "_games" / training.folder / "policy" / "weights.py"
            path.write_text(as_source(runpy.run_path(str(path))["WEIGHTS"] | {game: trained[game]}))


if __name__ == "__main__":
    main()
