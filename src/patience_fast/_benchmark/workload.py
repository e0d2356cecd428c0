"""The fixed workload. It uses public names only, so that it can also drive another revision."""

from typing import NamedTuple

import patience_fast as pf


class Task(NamedTuple):
    kind: str  # "perft", or a player
    game: str
    size: int  # the depth from deal 1, or the number of deals from 1

    @property
    def name(self) -> str:
        return f"{self.kind} {self.game}"

    @property
    def unit(self) -> str:
        return "sequences" if self.kind == "perft" else "deals"

    def run(self) -> tuple[int, int]:
        """Does the work on one thread. Gives the units done and the nodes that they took."""
        if self.kind == "perft":
            sequences = pf.perft(pf.game(self.game).deal(1), self.size)
            return sequences, sequences
        deals = range(1, self.size + 1)
        run = pf.simulate(self.game, deals, self.kind, 1, max_nodes=200_000, progress=False)
        return self.size, int(run.nodes.sum())


# Each takes a few hundredths of a second. Saved results are compared on the unchanged ones.
TASKS = (
    Task("solver", "double-dot", 40_000),
    Task("solver", "double-dot:wrap=true", 40_000),
    Task("solver", "patch", 60_000),
    Task("solver", "patch:runs=false", 2_000),
    Task("solver", "freecell", 700),
    Task("solver", "klondike", 80),
    Task("solver", "black-hole", 400),
    Task("solver", "golf", 100),
    Task("solver", "bakers-game", 30),
    Task("solver", "yukon", 4),
    Task("solver", "pyramid", 8),
    Task("solver", "spider-1-suit", 10),
    Task("random", "double-dot", 1_000),
    Task("random", "patch", 20_000),
    Task("greedy", "klondike", 2_000),
    Task("perft", "double-dot", 6),
    Task("perft", "patch", 15),
    Task("perft", "freecell", 8),
    Task("perft", "yukon", 8),
)
