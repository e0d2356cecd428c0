from collections.abc import Collection
from typing import TypeAlias

from patience_fast._checker.check import End, Limits
from patience_fast._core.position.core import PositionCore
from patience_fast._values.moves import Move

_Walked: TypeAlias = tuple[End, int, int, tuple[Move, ...]]

def walk_real_game(
    position: PositionCore, name: str, lemmas: Collection[str], limits: Limits
) -> _Walked: ...
def walk_solid_row(
    position: PositionCore, row: int, lemmas: Collection[str], limits: Limits
) -> _Walked: ...
def walk_klondike(
    position: PositionCore, draw: int, worry_back: bool, freed: int, dealt: int, limits: Limits
) -> _Walked: ...
def sweep_golf(position: PositionCore, wrap: bool, limits: Limits) -> _Walked: ...
