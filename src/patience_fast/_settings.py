"""Who plays and within what limits, checked once and in the form that the core takes."""

import math
import os
from dataclasses import dataclass
from numbers import Real
from typing import SupportsIndex

from patience_fast._container import cpu_limit, memory_limit
from patience_fast._values.errors import OutOfRangeError, unknown_name
from patience_fast._values.numbers import MAX_UINT64, whole_number

DEFAULT_MAX_NODES = 50_000_000
DEFAULT_MAX_MOVES = 1000
DEFAULT_EFFORT = 10  # as in `_core/players/policy.pxd`
PLAYERS = ("solver", "random", "greedy", "fair")  # by their codes in `_core/players/worker.pxd`
SEARCHING_PLAYERS = ("solver", "fair")  # those that use `max_memory`

_MOST_MOVES = 1_000_000  # a game this long takes a moment, and is not interrupted
_MOST_EFFORT = 10_000
_NO_LIMIT = 2**62
_ALL_PRUNING = 2**32 - 1
_MEMORY_BESIDE_SEARCHES = 160 << 20  # Python, numpy and the writing of Parquet


def _memory_for_searches() -> int:
    """What the container has room for, in whole MiB. Past its limit, the process is killed."""
    limit = memory_limit() or _NO_LIMIT
    return max(limit - _MEMORY_BESIDE_SEARCHES, limit // 4) >> 20 << 20


# It decides rows, so it is the same on every machine that has room for one search.
DEFAULT_MAX_MEMORY = min(256 << 20, _memory_for_searches())


class CancelledError(Exception):
    """Raised in place of the result of a search that was cancelled."""


class Cancellation:
    """Stops, from any thread, every search whose settings hold it."""

    def __init__(self) -> None:
        self.flag = bytearray(8)  # which the core polls as a C int, without the GIL

    def set(self) -> None:
        self.flag[0] = 1

    @property
    def is_set(self) -> bool:
        return bool(self.flag[0])


@dataclass(frozen=True, slots=True)
class Settings:
    player: str
    max_nodes: int
    max_nanoseconds: int  # -1 for no limit
    max_memory: int
    max_moves: int
    seed: int
    shorten: bool
    effort: int = DEFAULT_EFFORT
    # Soundness tests turn these off: see `Search` in `_core/search/search.pxd`.
    pruning: int = _ALL_PRUNING
    rollouts: bool = True
    own_search: bool = True
    shortest: bool = False
    cancellation: Cancellation | None = None  # with None, a search watches for Ctrl-C
    threads: int = 1  # on each position, within one set of limits

    @property
    def is_cancelled(self) -> bool:
        return self.cancellation is not None and self.cancellation.is_set

    @property
    def max_seconds(self) -> float | None:
        return None if self.max_nanoseconds < 0 else self.max_nanoseconds / 1e9

    @property
    def player_code(self) -> int:
        return PLAYERS.index(self.player)


def checked_settings(
    player: str = "solver",
    *,
    max_nodes: SupportsIndex | None = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory: SupportsIndex | None = DEFAULT_MAX_MEMORY,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    seed: SupportsIndex = 0,
    shorten: bool = False,
    shortest: bool = False,
    effort: SupportsIndex = DEFAULT_EFFORT,
    threads: SupportsIndex | None = 1,
) -> Settings:
    if not isinstance(player, str):
        raise TypeError(f"a player is named by a string, not {type(player).__name__}")
    if player not in PLAYERS:
        raise unknown_name("player", player, PLAYERS)
    return Settings(
        player,
        _NO_LIMIT if max_nodes is None else _limit("max_nodes", max_nodes),
        -1 if max_seconds is None else _nanoseconds(max_seconds),
        _NO_LIMIT if max_memory is None else _limit("max_memory", max_memory),
        whole_number("max_moves", max_moves, 1, _MOST_MOVES),
        whole_number("seed", seed, 0, MAX_UINT64),
        bool(shorten),
        whole_number("effort", effort, 1, _MOST_EFFORT),
        shortest=bool(shortest),
        threads=checked_threads(threads, 0),
    )


def checked_threads(threads: SupportsIndex | None, max_memory: int = DEFAULT_MAX_MEMORY) -> int:
    """None is one for each core that this process may use, if each has room for `max_memory`."""
    if threads is not None:
        return whole_number("threads", threads, 1, 1024)
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    cores = min(cores or 1, cpu_limit() or _NO_LIMIT)
    needed = DEFAULT_MAX_MEMORY if max_memory == _NO_LIMIT else max_memory
    return max(min(cores, _memory_for_searches() // max(needed, 1)), 1)


def _limit(what: str, value: SupportsIndex) -> int:
    return min(whole_number(what, value, 1, MAX_UINT64), _NO_LIMIT)


def _nanoseconds(seconds: object) -> int:
    if isinstance(seconds, bool) or not isinstance(seconds, Real):
        raise TypeError(f"max_seconds must be a number, not {type(seconds).__name__}")
    if seconds <= 0 or seconds != seconds:
        raise OutOfRangeError(f"max_seconds must be above 0, not {seconds}")
    return math.ceil(float(seconds) * 1e9) if seconds < _NO_LIMIT / 1e9 else _NO_LIMIT
