"""A second opinion on `lost`, from a checker that takes nothing from the solvers on trust."""

import math
from dataclasses import dataclass, field, replace
from time import perf_counter
from typing import Literal, NoReturn, SupportsIndex

from patience_fast._checker.check import Limits
from patience_fast._checker.trials import Trials
from patience_fast._model.position import Position, require_position
from patience_fast._result import Result
from patience_fast._settings import (
    DEFAULT_MAX_MEMORY,
    DEFAULT_MAX_NODES,
    Settings,
    checked_settings,
)
from patience_fast._solve import play
from patience_fast._values.moves import Move
from patience_fast._values.verdict import Verdict
from patience_fast._verify import verify
from patience_fast._witness.finding import settle
from patience_fast._witness.words import reason_for

_SHORT_SEARCH = 100_000  # nodes, in which the solver wins nearly all that it can


@dataclass(frozen=True, repr=False)
class LossCheck:
    """What `verify_lost` found. It has no truth value: compare its `status`."""

    status: Literal["confirmed", "refuted", "too large"]
    reason: str
    """In words, which may change between releases."""
    lemmas: tuple[str, ...]
    """What a confirmation rests on, besides the rules."""
    moves: tuple[Move, ...]
    """A refutation's win, which has been replayed."""
    nodes: int
    """Positions that the checker made, in the search for a witness too."""
    seconds: float = field(compare=False)
    stopped_by: str | None
    """The limit that it was too large for: "nodes", "seconds" or "memory"."""

    def __bool__(self) -> NoReturn:
        raise TypeError('a check has three answers: write `check.status == "confirmed"`')

    def __str__(self) -> str:
        return f"{self.status}: {self.reason}"

    def __repr__(self) -> str:
        details = self.lemmas or [f"{len(self.moves)} moves"] * (self.status == "refuted")
        stop = [f"stopped by {self.stopped_by}"] if self.stopped_by else []
        return f"<LossCheck {self.status}: {', '.join([*details, f'{self.nodes} nodes', *stop])}>"


def verify_lost(
    position: Position,
    *,
    max_nodes: SupportsIndex | None = DEFAULT_MAX_NODES,
    max_seconds: float | None = None,
    max_memory: SupportsIndex | None = DEFAULT_MAX_MEMORY,
) -> LossCheck:
    """Proves again that the position is lost, with a checker that shares no search with `solve`.

    The answer is "confirmed", with the reason in words and the lemmas used; "refuted", with a win
    that `verify` has replayed; or "too large" for a limit. The limits are as for `solve`.
    """
    settings = checked_settings(max_nodes=max_nodes, max_seconds=max_seconds, max_memory=max_memory)
    return check_loss(position, settings)


def check_loss(position: Position, settings: Settings) -> LossCheck:
    require_position(position)
    position, started = position.copy(), perf_counter()
    deadline = started + (settings.max_seconds or math.inf)
    limits = Limits(
        settings.max_nodes, settings.max_memory, deadline, lambda: settings.is_cancelled
    )
    trials = Trials(position, limits)

    # A win needs no trust, so the solver may supply it. Its `lost` counts for nothing.
    short = replace(settings, max_nodes=min(settings.max_nodes, _SHORT_SEARCH))
    found = _solve_by(deadline, position, short)
    if found.verdict is not Verdict.WON:
        settle(position, trials)
        stop = trials.spent or "memory"
        if proof := trials.proof:
            reason, seconds = reason_for(position, proof), perf_counter() - started
            return LossCheck("confirmed", reason, proof.lemmas, (), trials.nodes, seconds, None)
        # The checker finds wins slowly, and they wander. If there is one, the pruning may be why
        # the solver said `lost`.
        if found.verdict is Verdict.LOST:
            found = _solve_by(deadline, position, replace(short, pruning=0))
        elif not trials.win:
            found = _solve_by(deadline, position, settings)
        if found.verdict is not Verdict.WON and not trials.win:
            reason = f"The check reached its limit of {stop} with neither a proof nor a win."
            return LossCheck(
                "too large", reason, (), (), trials.nodes, perf_counter() - started, stop
            )

    wins = (found if found.verdict is Verdict.WON else None, trials.win)
    moves = min((win.moves for win in wins if win is not None), key=len)
    if not verify(position, moves).is_won:
        raise RuntimeError(f"a win does not replay, which is a bug:\n{position}")
    plural = "s" * (len(moves) > 1)
    reason = f"It can be won in {len(moves)} move{plural}." if moves else "It is won already."
    return LossCheck("refuted", reason, (), moves, trials.nodes, perf_counter() - started, None)


def _solve_by(deadline: float, position: Position, settings: Settings) -> Result:
    if deadline < math.inf:
        settings = replace(settings, max_nanoseconds=max(int((deadline - perf_counter()) * 1e9), 1))
    return play(position, settings)
