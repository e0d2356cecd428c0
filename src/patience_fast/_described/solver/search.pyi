from typing import Any

from patience_fast._core.players.worker import Worker
from patience_fast._core.position.core import PositionCore
from patience_fast._core.search.engine import Engine
from patience_fast._values.moves import Move

def register(engine: Engine, conditions: dict[str, Any]) -> Engine: ...
def moves_of_steps(worker: Worker, position: PositionCore) -> list[tuple[Move, ...]]: ...
def size_of_proof(worker: Worker, position: PositionCore) -> tuple[int, int]: ...
