"""FreeCell beside Freecell Solver (Debian: freecell-solver-bin), in CPU time on one core.

Run it as `pytest bench/test_freecell_peer.py -s`. It takes about four minutes.
"""

import ctypes
import resource
import shutil
import subprocess
import time
from functools import cache
from statistics import mean

import pytest

import patience_fast as pf
from patience_fast._values.moves import into_cell, into_pile, onto_card, to_foundation
from peers import FREECELL_SOLVER, FreecellSolver

DEALS = range(1, 32_001)
RANGE_SOLVER = shutil.which("freecell-solver-range-parallel-solve")
# Among its quickest presets on deals 1 to 500. On the whole range the first two are level.
PRESETS = ("looking-glass", "cookie-monster", "three-eighty", "amateur-star")
# Of those below 100,000,000.
HARDEST_IMPOSSIBLE = (18739641, 24795893, 28236172, 41233709, 46730046, 48830158, 53687601)

pytestmark = pytest.mark.skipif(
    not (RANGE_SOLVER and FREECELL_SOLVER), reason="Freecell Solver is not installed"
)


def our_seconds():
    started = time.process_time()
    run = pf.simulate(pf.FreeCell(), DEALS, threads=1)
    seconds = time.process_time() - started
    assert (run.lost, run.unknown) == (1, 0)
    return seconds


def peer_seconds(preset):
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    command = [RANGE_SOLVER, str(DEALS[0]), str(DEALS[-1]), str(len(DEALS)), "-l", preset]
    subprocess.run(command, check=True, capture_output=True)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


@cache
def single_moves(size, cells, columns):
    """The moves that a run needs card by card, with these free cells and spare columns."""
    if size <= cells + 1:
        return 2 * size - 1
    if columns == 0:
        return float("inf")
    return min(
        2 * single_moves(part, cells, columns - 1) + single_moves(size - part, cells, columns - 1)
        for part in range(1, size)
    )


class Tally:
    """Plays a solution and counts it card by card. Its own lists are quicker than `piles`."""

    def __init__(self, position):
        self.position = position.copy()
        self.piles = [list(pile) for pile in position.piles]
        self.parked = []
        self.length = 0

    def place_of(self, card):
        return next(place for place in (*self.piles, self.parked) if card in place)

    def play(self, move):
        self.position.push(move)
        source = self.place_of(move.card)
        first = source.index(move.card)
        run = slice(first, first + 1 if source is self.parked else None)
        spare_columns = self.piles.count([]) - (move.pile is not None)
        self.length += single_moves(len(source[run]), 4 - len(self.parked), spare_columns)
        if move.kind is pf.MoveKind.CELL:
            self.parked.append(move.card)
        elif move.pile is not None:
            self.piles[move.pile].extend(source[run])
        elif move.onto is not None:
            self.place_of(move.onto).extend(source[run])
        del source[run]

    def total(self, moves):
        for move in moves:
            self.play(move)
        assert self.position.is_won
        return self.length


class Peer(FreecellSolver):
    """Freecell Solver's library, since its range solver does not print solutions."""

    def moves(self, piles):
        """Its solution. The caller makes each move on `piles` before asking for the next."""
        record, cells = (ctypes.c_ubyte * 4)(), {}
        while self.call("get_next_move", record) == 0:
            kind, source, destination, size = record
            from_cell = kind in (2, 3, 5)
            card = cells.pop(source) if from_cell else piles[source][-size if kind == 0 else -1]
            if kind in (0, 2):
                pile = piles[destination]
                yield onto_card(card, pile[-1]) if pile else into_pile(card, destination)
            elif kind in (4, 5):
                yield to_foundation(card)
            else:
                cells[destination] = card
                if not from_cell:  # going from cell to cell is no move here
                    yield into_cell(card)


def test_eight_times_as_fast_as_every_preset():
    pf.simulate(pf.FreeCell(), [1])
    for preset in PRESETS:
        ours, theirs = our_seconds(), peer_seconds(preset)
        print(f"\n{preset}: {theirs:.2f} s; ours: {ours:.2f} s; ratio {theirs / ours:.1f}")
        assert theirs >= 8 * ours


def test_the_hardest_impossible_deals_fit_the_default_limits():
    for number in HARDEST_IMPOSSIBLE:
        result = pf.solve(pf.FreeCell().deal(number))
        print(f"\n{number}: {result.nodes:,} nodes, {result.seconds:.2f} s")
        assert result.verdict is pf.Verdict.LOST


@cache
def our_lengths():
    solved = ((position, pf.solve(position)) for position in map(pf.FreeCell().deal, DEALS))
    return [Tally(position).total(result.moves) for position, result in solved if result.moves]


@pytest.mark.parametrize("preset", PRESETS[:2])
def test_solutions_are_no_longer_than_the_fastest_presets(preset):
    peer, theirs = Peer("-l", preset), []
    for position in map(pf.FreeCell().deal, DEALS):
        if peer.solve(peer.board_of(position)):
            tally = Tally(position)
            theirs.append(tally.total(peer.moves(tally.piles)))
    ours = our_lengths()
    print(f"\nmoves card by card: {preset} {mean(theirs):.1f}; ours {mean(ours):.1f}")
    assert len(ours) == len(theirs)
    assert mean(ours) <= mean(theirs)
