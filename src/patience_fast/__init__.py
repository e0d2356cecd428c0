"""Solve and simulate patience games at C speed. `won` comes with moves; `lost` is a proof."""

from patience_fast import _startup  # noqa: F401

# isort: split
from importlib import import_module as _import_module
from typing import TYPE_CHECKING as _TYPE_CHECKING

from patience_fast._catalog import game, games, pack, parse
from patience_fast._games.double_dot.game import DoubleDot
from patience_fast._games.freecell.game import FreeCell
from patience_fast._games.golf_family.game import BlackHole, Golf
from patience_fast._games.klondike.game import Klondike
from patience_fast._games.patch.game import Patch
from patience_fast._include import get_include
from patience_fast._model.game import Game
from patience_fast._model.position import Position
from patience_fast._model.view import View
from patience_fast._result import Result
from patience_fast._solve import perft, playout, solve, solve_many
from patience_fast._values.cards import Card
from patience_fast._values.errors import (
    EmptyHistoryError,
    IllegalMoveError,
    InvalidPositionError,
    OutOfRangeError,
    ParseError,
    PatienceError,
    UnknownNameError,
)
from patience_fast._values.moves import Move, MoveKind
from patience_fast._values.unseen import UNSEEN, Unseen, UnseenCardsError
from patience_fast._values.verdict import Verdict
from patience_fast._verify import verify
from patience_fast._version import VERSION as _VERSION

if _TYPE_CHECKING:
    from patience_fast import reference
    from patience_fast._advice.answer import Hint, HintStatus, RankedMove
    from patience_fast._advice.hint import hint
    from patience_fast._batches.batch import Batch
    from patience_fast._batches.solving import MoveVerdicts
    from patience_fast._bulk.loading import load
    from patience_fast._bulk.merging import merge
    from patience_fast._bulk.run import Run
    from patience_fast._bulk.simulate import simulate, simulate_chunks, simulate_totals
    from patience_fast._bulk.store.files import RunFileError
    from patience_fast._bulk.totals import Totals
    from patience_fast._described.game import DescribedGame
    from patience_fast._steps.steps import Steps
    from patience_fast._verify_lost import LossCheck, verify_lost

__version__ = _VERSION
__all__ = [
    "UNSEEN",
    "Batch",
    "BlackHole",
    "Card",
    "DescribedGame",
    "DoubleDot",
    "EmptyHistoryError",
    "FreeCell",
    "Game",
    "Golf",
    "Hint",
    "HintStatus",
    "IllegalMoveError",
    "InvalidPositionError",
    "Klondike",
    "LossCheck",
    "Move",
    "MoveKind",
    "MoveVerdicts",
    "OutOfRangeError",
    "ParseError",
    "Patch",
    "PatienceError",
    "Position",
    "RankedMove",
    "Result",
    "Run",
    "RunFileError",
    "Steps",
    "Totals",
    "UnknownNameError",
    "Unseen",
    "UnseenCardsError",
    "Verdict",
    "View",
    "game",
    "games",
    "get_include",
    "hint",
    "load",
    "merge",
    "pack",
    "parse",
    "perft",
    "playout",
    "reference",
    "simulate",
    "simulate_chunks",
    "simulate_totals",
    "solve",
    "solve_many",
    "verify",
    "verify_lost",
]

# Imported on first use, so that solving one deal does not wait for numpy.
_LAZY_MODULES = {
    "Hint": "_advice.answer",
    "HintStatus": "_advice.answer",
    "RankedMove": "_advice.answer",
    "hint": "_advice.hint",
    "Batch": "_batches.batch",
    "MoveVerdicts": "_batches.solving",
    "DescribedGame": "_described.game",
    "Run": "_bulk.run",
    "RunFileError": "_bulk.store.files",
    "Totals": "_bulk.totals",
    "Steps": "_steps.steps",
    "load": "_bulk.loading",
    "merge": "_bulk.merging",
    "simulate": "_bulk.simulate",
    "simulate_chunks": "_bulk.simulate",
    "simulate_totals": "_bulk.simulate",
    "LossCheck": "_verify_lost",
    "verify_lost": "_verify_lost",
}


def _publish(name: str, value: object) -> object:
    # Pickles and tracebacks then use the public name, which outlives any private module.
    if isinstance(value, type):
        value.__module__ = __name__
    globals()[name] = value
    return value


for _name in set(__all__) & set(globals()):
    _publish(_name, globals()[_name])


def __dir__() -> list[str]:
    return [*__all__, "__version__"]


if not _TYPE_CHECKING:  # a type checker would take any misspelt name for a lazy one

    def __getattr__(name: str) -> object:
        if name == "reference":
            return _import_module(f"{__name__}.reference")
        if name not in _LAZY_MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return _publish(name, getattr(_import_module(f"{__name__}.{_LAZY_MODULES[name]}"), name))
