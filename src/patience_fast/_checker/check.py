"""One closed set: of the position's own game, or of the easier game that a witness names."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter
from typing import Literal, NamedTuple, TypeAlias

from patience_fast._checker import walks
from patience_fast._checker.lemmas import lemmas_of
from patience_fast._games.double_dot.game import DoubleDot
from patience_fast._games.golf_family.game import Golf
from patience_fast._games.klondike.game import Klondike
from patience_fast._model.position import Position
from patience_fast._values.cards import Card
from patience_fast._values.moves import Move

End: TypeAlias = Literal["closed", "goal", "nodes", "seconds", "memory"]


class Limits(NamedTuple):
    max_nodes: int
    max_memory: int
    deadline: float  # by time.perf_counter
    is_cancelled: Callable[[], bool] = lambda: False

    def is_time_up(self) -> bool:
        return perf_counter() > self.deadline or self.is_cancelled()


@dataclass(frozen=True)
class SolidRow:
    """Claims that no card of this row of Double-Dot's stock, counted from 0, can ever move."""

    row: int

    def cards(self, position: Position) -> tuple[Card, ...]:
        width = len(position.piles)
        return position.stock[self.row * width :][:width] if self.row >= 0 else ()


@dataclass(frozen=True)
class Relaxation:
    """Claims that Klondike is lost even with free cards, and only the talon's first cards dealt."""

    free: frozenset[Card]
    dealt: int


Witness: TypeAlias = SolidRow | Relaxation


class Walk(NamedTuple):
    """`closed` proves the position lost. `goal` refutes the witness or, without one, the loss."""

    witness: Witness | None
    lemmas: tuple[str, ...]
    end: End
    size: int
    stuck: int  # a mask: see `Graph` in graph.pxd
    moves: tuple[Move, ...]  # to the goal, without a witness


def check(position: Position, witness: Witness | None, limits: Limits) -> Walk:
    game = position.game
    lemmas: tuple[str, ...]
    if isinstance(witness, SolidRow) and type(game) is DoubleDot and witness.cards(position):
        lemmas = ("solid-row", "idle-suits", "stuck-cards")
        return Walk(witness, lemmas, *walks.walk_solid_row(position, witness.row, lemmas, limits))
    if isinstance(witness, Relaxation) and type(game) is Klondike:
        free, dealt = sum(1 << card for card in witness.free), witness.dealt
        is_open = dealt < len(position.waste) + len(position.stock)
        lemmas = ("twins", "deadlock", "free-cards", *["open-talon"] * is_open)
        walked = walks.walk_klondike(position, game.draw, game.worry_back, free, dealt, limits)
        return Walk(witness, lemmas, *walked)
    if witness is not None:
        raise ValueError(f"{witness} is no witness for this position of '{game}'")
    lemmas = lemmas_of(game)
    if type(game) is Golf:
        walk = Walk(None, (*lemmas, "fewest-deals"), *walks.sweep_golf(position, game.wrap, limits))
        if walk.end in ("closed", "nodes"):  # the sweep keeps no moves, and may lack the memory
            return walk
    return Walk(None, lemmas, *walks.walk_real_game(position, game.name, lemmas, limits))
