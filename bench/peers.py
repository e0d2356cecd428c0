"""Other solvers, as the benchmarks call them.

Freecell Solver is Debian's freecell-solver-bin. For lonelybot, set LONELYBOT_TIMED to a program
that times it. That takes a limit on a deal's states as its argument, and reads a deal of draw 3
from each line: the columns, then the stock, each card as 4 * rank + suit. For each it prints
lonelybot's name for the result, and the nanoseconds.
"""

import ctypes
import ctypes.util
import os
import subprocess

FREECELL_SOLVER = ctypes.util.find_library("freecell-solver")
LONELYBOT = os.environ.get("LONELYBOT_TIMED")
LONELYBOT_SUITS = (2, 0, 1, 3)  # for clubs, diamonds, hearts and spades


class FreecellSolver:
    """Its library, with the options of its command."""

    def __init__(self, *options):
        self.library = ctypes.CDLL(FREECELL_SOLVER)
        self.library.freecell_solver_user_alloc.restype = ctypes.c_void_p
        self.solver = ctypes.c_void_p(self.library.freecell_solver_user_alloc())
        words = (ctypes.c_char_p * len(options))(*(str(word).encode() for word in options))
        no_others = (ctypes.c_char_p * 1)(), None, None
        error, last = ctypes.byref(ctypes.c_char_p()), ctypes.byref(ctypes.c_int())
        assert self.call("cmd_line_parse_args", len(words), words, 0, *no_others, error, last) == 0

    def call(self, name, *arguments):
        return getattr(self.library, f"freecell_solver_user_{name}")(self.solver, *arguments)

    @staticmethod
    def board_of(position):
        cells = [card for card in position.cells if card is not None]
        rows = [["Freecells:", *cells]] * bool(cells) + list(position.piles)
        return "".join(" ".join(map(str, row)) + "\n" for row in rows).encode()

    def solve(self, board):
        self.call("recycle")
        return self.call("solve_board", board) == 0


def run_lonelybot(positions, states):
    """Each deal's result and microseconds."""
    rows = ([*(card for pile in each.piles for card in pile), *each.stock] for each in positions)
    codes = ((4 * (card.rank - 1) + LONELYBOT_SUITS[card.suit] for card in row) for row in rows)
    text = "".join(" ".join(map(str, row)) + "\n" for row in codes)
    command = [LONELYBOT, str(states)]
    lines = subprocess.run(command, input=text, capture_output=True, text=True, check=True).stdout
    return [(name, int(taken) / 1e3) for name, taken in map(str.split, lines.splitlines())]
