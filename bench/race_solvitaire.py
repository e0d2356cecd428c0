"""The general solver beside Solvitaire on each of its presets, in CPU time on one core.

python bench/race_solvitaire.py PROGRAM [PRESET...]    all of them take about a quarter of an hour

Both play Solvitaire's own seeds from 0, with one limit on the clock for each deal, so the machine
should be idle. Speed is deals settled for each second, and Solvitaire is credited with the better
of its two modes. Where it settles none it is credited with one.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import geometric_mean
from time import process_time
from typing import NamedTuple

import patience_fast as pf

PRESETS = Path(__file__).parents[1] / "tests/described/cases/solvitaire-presets.json"
MODES = ("none", "smart-solvability")
VERDICTS = {"solved": "won", "unsolvable": "lost"}
FEWEST_DEALS, MOST_DEALS = 16, 400
SECONDS_FOR_A_PRESET = 4  # of Solvitaire's, unless the fewest deals take longer
HAND_TUNED = {
    "free-cell": "freecell",
    **{f"free-cell-{count}-cell": f"freecell:cells={count}" for count in range(4)},
    **{f"free-cell-{count}-pile": f"freecell:columns={count}" for count in range(4, 8)},
    "klondike": "klondike",
    "klondike-deal-1": "klondike:draw=1",
    "black-hole": "black-hole",
    "golf": "golf",
}
COLUMNS = (
    *("preset", "deals", "peer mode", "peer seconds", "peer unknown", "seconds", "unknown"),
    *("unknown in a tenth", "speed ratio", "time ratio", "hand-tuned speed ratio"),
)


class Outcome(NamedTuple):
    verdicts: list[str]
    seconds: float

    @property
    def unknown(self):
        return self.verdicts.count("unknown")

    @property
    def speed(self):
        return max(len(self.verdicts) - self.unknown, 1) / self.seconds


def children_seconds():
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


class Peer(NamedTuple):
    program: str
    rules: dict
    folder: Path

    def call(self, rules, *words):
        (self.folder / "peer.json").write_text(json.dumps(rules))
        command = [self.program, "--custom-rules", self.folder / "peer.json", *map(str, words)]
        return subprocess.run(command, check=True, capture_output=True, text=True).stdout

    def play(self, count, mode, limit):
        started = children_seconds()
        self.call(self.rules, "--deal-only", "--random", 0)
        start_up, started = children_seconds() - started, children_seconds()
        options = ("--streamliners", mode, "--timeout", round(1000 * limit), "--cores", 1)
        lines = self.call(self.rules, "--solvability", count, *options).splitlines()
        words = [line.split(", ")[-1] for line in lines if line[:1].isdigit()]
        assert len(words) == count, lines
        seconds = children_seconds() - started - start_up
        return Outcome([VERDICTS.get(word, "unknown") for word in words], seconds)

    def deal(self, seed):
        """What it prints is not what it reads: it hides face-down cards, and nests each place."""
        piles = self.rules.get("tableau piles", {})
        shown = self.rules | {"tableau piles": piles | {"face up cards": "all"}}
        deal = json.loads(self.call(shown, "--deal-only", "--random", seed))
        for key in {"cells", "reserve", "foundations", "accordion"} & set(deal):
            deal[key] = [card for place in deal[key] for card in place]
        deal.pop("waste", None)
        if "tableau piles" in deal:
            deal["tableau piles"] = list(map(list, deal["tableau piles"]))
        for row in deal.get("sequences", ()):
            row[:] = ["" if card == "AS" else card for card in row]
        for pile in deal["tableau piles"] if piles.get("face up cards") == "top" else ():
            pile[:-1] = [card[:-1] + card[-1].lower() for card in pile[:-1]]
        return json.dumps(deal)


def play(positions, limit):
    """Also how many deals are unknown after a tenth of the limit."""
    pf.solve(positions[0], max_nodes=1)  # imports are no part of a deal's time
    started = process_time()
    results = [pf.solve(position, max_seconds=limit) for position in positions]
    outcome = Outcome([str(result.verdict) for result in results], process_time() - started)
    for position, result in zip(positions, results, strict=True):
        assert not result.moves or pf.verify(position, result.moves).is_won
    return outcome, sum(result.seconds > limit / 10 for result in results)


def as_hand_tuned(name, position):
    return pf.game(name).parse("\n".join(str(position).splitlines()[1:]))


def race(name, peer, limit):
    count, theirs = FEWEST_DEALS, peer.play(FEWEST_DEALS, MODES[0], limit)
    if theirs.seconds < SECONDS_FOR_A_PRESET / 2:
        count = min(round(count * SECONDS_FOR_A_PRESET / theirs.seconds), MOST_DEALS)
        theirs = peer.play(count, MODES[0], limit)
    runs = {MODES[0]: theirs, MODES[1]: peer.play(count, MODES[1], limit)}
    mode = max(runs, key=lambda mode: runs[mode].speed)
    (peer.folder / f"{name}.json").write_text(json.dumps(peer.rules))
    game = pf.game(peer.folder / f"{name}.json")
    positions = [game.parse(peer.deal(seed)) for seed in range(count)]
    ours, late = play(positions, limit)
    # Where only whole runs may go out, Solvitaire lets single cards go too.
    if not peer.rules.get("foundations", {}).get("only complete pile moves"):
        for run in runs.values():
            assert ("won", "lost") not in zip(run.verdicts, ours.verdicts, strict=True), name
    tuned = ""
    if name in HAND_TUNED:
        twins = [as_hand_tuned(HAND_TUNED[name], position) for position in positions]
        tuned = round(play(twins, limit)[0].speed / runs[mode].speed)
    return (
        *(name, count, mode, round(runs[mode].seconds, 3)),
        *(min(run.unknown for run in runs.values()), round(ours.seconds, 4), ours.unknown, late),
        round(ours.speed / runs[mode].speed, 1),
        round(min(run.seconds for run in runs.values()) / ours.seconds, 1),
        tuned,
    )


def summary(rows):
    table = dict(zip(COLUMNS, zip(*rows, strict=True), strict=True))
    speeds = dict(zip(table["preset"], table["speed ratio"], strict=True))
    slow = ", ".join(f"{name} {ratio}" for name, ratio in speeds.items() if ratio < 3)
    return (
        f"geometric means: speed {geometric_mean(speeds.values()):.1f}, "
        f"time {geometric_mean(table['time ratio']):.1f}\nunder 3 times: {slow or 'none'}\n"
        f"unknown: Solvitaire {sum(table['peer unknown'])}, ours {sum(table['unknown'])}, "
        f"ours in a tenth of the time {sum(table['unknown in a tenth'])}, of {sum(table['deals'])}"
    )


def main():
    presets = json.loads(PRESETS.read_text())
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("program", help="Solvitaire's")
    parser.add_argument("presets", nargs="*", default=list(presets))
    parser.add_argument("--limit", type=float, default=0.5, help="seconds for each deal")
    given = parser.parse_args()
    if strange := set(given.presets) - set(presets):
        parser.error(f"no such preset: {', '.join(sorted(strange))}")
    rows = []
    print(*COLUMNS, sep="\t")
    with tempfile.TemporaryDirectory() as folder:
        for name in given.presets:
            rows.append(race(name, Peer(given.program, presets[name], Path(folder)), given.limit))
            print(*rows[-1], sep="\t", flush=True)
    print(summary(rows), file=sys.stderr)


if __name__ == "__main__":
    main()
