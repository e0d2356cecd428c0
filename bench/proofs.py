"""Prints the share of lost deals that `verify_lost` confirms, for docs/proofs.md.

python bench/proofs.py                         every row, in about ten minutes
python bench/proofs.py klondike --deals 1000   one game, on fewer deals
"""

import argparse
import statistics
import time
from collections import Counter

import patience_fast as pf

GAMES = ("black-hole", "double-dot", "freecell", "golf", "klondike", "patch")
# These games have no lost deal among the first 10,000, so their rows take all that are known among
# the first million of FreeCell, and the first 100 million of Double-Dot.
RARE_LOSSES = {
    "freecell": (11982, 146692, 186216, 455889, 495505, 512118, 517776, 781948),
    "double-dot": (
        *(7550557, 8739825, 9239814, 11670280, 17043898, 24572340, 25439582, 26744511, 27125020),
        *(28083418, 39208188, 41584813, 42806627, 45883919, 47814670, 50916906, 52994014),
        *(61175234, 66156544, 69589543, 71110623, 78614017, 82332747, 87791461, 96399379),
        *(97760045, 98282406, 98670754),
    ),
}


def lost_deals(game, count):
    run = pf.simulate(game, range(1, count + 1), threads=1, progress=False)
    return [*map(int, run.deals[run.verdicts == pf.Verdict.LOST]), *RARE_LOSSES.get(str(game), ())]


def row(game, numbers, max_nodes):
    statuses, nodes, others = Counter(), [], []
    started = time.process_time()
    for number in numbers:
        check = pf.verify_lost(game.deal(number), max_nodes=max_nodes)
        statuses[check.status] += 1
        nodes.append(check.nodes)
        if check.status != "confirmed":
            others.append(f"{number} {check.status}")
    milliseconds = 1000 * (time.process_time() - started) / len(numbers)
    cells = [
        f"`{game}`",
        f"{len(numbers):,}",
        f"{statuses['confirmed']:,} ({100 * statuses['confirmed'] / len(numbers):.1f}%)",
        *(f"{statuses[status]:,}" for status in ("too large", "refuted")),
        f"{statistics.median_low(nodes):,}",
        f"{milliseconds:,.1f}",
    ]
    return f"| {' | '.join(cells)} |  {', '.join(others)}"


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("games", nargs="*", default=GAMES)
    parser.add_argument("--deals", type=int, default=10_000)
    parser.add_argument("--max-nodes", type=int, default=50_000_000)
    arguments = parser.parse_args()
    print("| game | lost deals | confirmed | too large | refuted | median nodes | ms a deal |")
    for game in map(pf.game, arguments.games):
        numbers = lost_deals(game, arguments.deals)
        print(row(game, numbers, arguments.max_nodes) if numbers else f"{game}: none is lost")


if __name__ == "__main__":
    main()
