"""Searching and playing from given positions."""

from collections.abc import Iterable
from typing import SupportsIndex

from patience_fast._core.players.worker import Worker
from patience_fast._core.position.perft import count_sequences
from patience_fast._model.position import Position, require_position
from patience_fast._own_player import OwnPlayer, play_own
from patience_fast._result import Result, result_of
from patience_fast._settings import (
    DEFAULT_EFFORT,
    DEFAULT_MAX_MEMORY,
    DEFAULT_MAX_MOVES,
    DEFAULT_MAX_NODES,
    CancelledError,
    Settings,
    checked_settings,
    checked_threads,
)
from patience_fast._values.numbers import whole_number

MAX_PERFT_DEPTH = 1000

# Mapping a worker's memory takes longer than solving an easy deal. So the last one is kept, unless
# it has searched far enough to have touched much.
_spare_workers: dict[Settings, Worker] = {}
_FEW_NODES = 20_000


def solve(
    position: Position,
    *,
    max_nodes: SupportsIndex | None = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory: SupportsIndex | None = DEFAULT_MAX_MEMORY,
    shorten: bool = False,
    shortest: bool = False,
    threads: SupportsIndex | None = 1,
) -> Result:
    """Wins the position with every card known, or proves it lost, and leaves it as it was.

    A search that reaches a limit says `unknown`; None is no limit. `max_memory` is in bytes.
    `shorten` spends a bounded extra effort on a shorter solution. `shortest` goes on until it has
    the fewest moves or reaches a limit, and gives the best that it found with a `lower_bound`.

    `threads` share the work on a hard position, and share the limits; None is one for each core.
    With more than one, the moves and the count of nodes can differ from call to call.
    """
    settings = checked_settings(
        max_nodes=max_nodes,
        max_seconds=max_seconds,
        max_memory=max_memory,
        shorten=shorten,
        shortest=shortest,
        threads=threads,
    )
    return play(position, settings)


def solve_many(
    positions: Iterable[Position],
    *,
    threads: SupportsIndex | None = None,
    max_nodes: SupportsIndex | None = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory: SupportsIndex | None = DEFAULT_MAX_MEMORY,
    shorten: bool = False,
    shortest: bool = False,
) -> list[Result]:
    """What `solve` gives for each position, in order, found on all cores."""
    from patience_fast._core.batch.jobs import PositionJob
    from patience_fast._threads import run_job

    settings = checked_settings(
        max_nodes=max_nodes,
        max_seconds=max_seconds,
        max_memory=max_memory,
        shorten=shorten,
        shortest=shortest,
    )
    # Copied as they come, since a generator may hand over one position again and again.
    copies = []
    for position in positions:
        require_position(position)
        copies.append(position.copy())
    job = PositionJob(tuple(copies))
    run_job(job, settings, checked_threads(threads))
    return [result_of(outcome) for outcome in job.outcomes()]


def playout(
    position: Position,
    player: str | OwnPlayer = "random",
    seed: SupportsIndex = 0,
    *,
    max_moves: SupportsIndex = DEFAULT_MAX_MOVES,
    effort: SupportsIndex = DEFAULT_EFFORT,
) -> Result:
    """One game by a player, from a position that is left as it was.

    A player is a name, or a function of the view and the legal moves. `effort` is for `fair`.
    """
    name = "random" if callable(player) else player
    settings = checked_settings(name, seed=seed, max_moves=max_moves, effort=effort)
    if callable(player):
        return play_own(position, player, settings.max_moves, seed=settings.seed)
    return play(position, settings)


def perft(position: Position, depth: SupportsIndex) -> int:
    """The number of sequences of exactly `depth` legal moves."""
    require_position(position)
    return count_sequences(position, whole_number("depth", depth, 0, MAX_PERFT_DEPTH))


def play(position: Position, settings: Settings) -> Result:
    require_position(position)
    worker = _spare_workers.pop(settings, None) or Worker(settings)
    _spare_workers.clear()
    outcome = worker.play_position(position)
    if settings.is_cancelled:
        raise CancelledError
    result = result_of(outcome)
    if result.nodes < _FEW_NODES:
        _spare_workers[settings] = worker
    return result
