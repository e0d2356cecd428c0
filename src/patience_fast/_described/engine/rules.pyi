from typing import Any

from patience_fast._core.search.engine import Engine

STATE_HEAD: int

def make_engine(values: dict[str, Any], max_moves: int, has_own_pack: bool) -> Engine: ...
