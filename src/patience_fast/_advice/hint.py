"""The legal moves, ranked."""

from dataclasses import replace
from typing import SupportsIndex

from patience_fast._advice.allowance import Allowance
from patience_fast._advice.answer import Hint, HintStatus, RankedMove
from patience_fast._advice.estimates import Estimate, by_rollouts, by_solver
from patience_fast._advice.forgetful import deals_without_end, moves_to_choose_from
from patience_fast._advice.lines import line_for, position_of
from patience_fast._advice.plans import Plan
from patience_fast._advice.words import move_in_words
from patience_fast._core.position import hiding
from patience_fast._model.position import Position, require_position
from patience_fast._model.view import View
from patience_fast._settings import DEFAULT_EFFORT, Settings, checked_settings
from patience_fast._solve import play
from patience_fast._values.moves import Move, MoveKind
from patience_fast._values.unseen import UnseenCardsError
from patience_fast._values.verdict import Verdict

DEFAULT_SECONDS = 2.0

_SHARE_FOR_BEST_MOVE = 0.7  # of the time
_SHARE_FOR_ROLLOUTS = 0.3  # of the time that is left after that
_NO_ESTIMATE = Estimate()
_PROVED = {
    Verdict.WON: Estimate(1.0, 0.0),
    Verdict.LOST: Estimate(0.0, 0.0),
    Verdict.UNKNOWN: _NO_ESTIMATE,
}
_DEAL_AND_REMEMBER = (
    "Deal from the stock; if a whole pass brings no other hint, name every card on the next."
)
_MESSAGES = {
    HintStatus.WON: "The game is won.",
    HintStatus.NO_MOVE: "No move is left.",
    HintStatus.LOST: "The game is lost: there are moves, but none of them can win it.",
    HintStatus.NOT_FOUND: "No hint was found in time: allow more seconds or more effort.",
}


def hint(
    position: Position | View,
    *,
    peek: bool = False,
    effort: SupportsIndex = DEFAULT_EFFORT,
    seed: SupportsIndex = 0,
    max_seconds: float | None = DEFAULT_SECONDS,
) -> Hint:
    """The fair player's move, and every legal move with its chances, from the seen cards alone.

    With `peek` the solver looks at every card, and says which moves keep the game winnable.
    """
    settings = checked_settings("fair", effort=effort, seed=seed, max_seconds=max_seconds)
    return advise(position, peek, settings)


def advise(position: Position | View, peek: bool, settings: Settings) -> Hint:
    if not isinstance(position, View):
        require_position(position)
    elif peek and position.unseen:
        raise UnseenCardsError("there is nothing to peek at: the position has ?? for unseen cards")
    else:
        peek = False  # all is seen by now, but the history may go back to unseen cards
    if position.is_won:
        return _without_move(HintStatus.WON)
    if not position.legal_moves():
        return _without_move(HintStatus.NO_MOVE)
    allowance = Allowance.starting_now(settings)
    if isinstance(position, View) and position._forgotten:
        return _for_forgetful(position, allowance)
    line = line_for(position, peek, allowance.share(_SHARE_FOR_BEST_MOVE))
    start = position_of(position, peek)
    if line.verdict is Verdict.LOST:
        return _ranked([_proved(move, Verdict.LOST) for move in start.legal_moves()], line)
    if peek or not hiding.unseen_codes(start):
        return _ranked(_proved_moves(start, line, allowance), line)
    winnable, moves = _estimated_moves(start.view(), allowance)
    if line.verdict is Verdict.WON:
        moves = [_proved(at.move, Verdict.WON) if at.move in line.moves[:1] else at for at in moves]
    return _ranked(moves, line, winnable)


def _for_forgetful(view: View, allowance: Allowance) -> Hint:
    choices = moves_to_choose_from(view._stand_in, allowance.share(_SHARE_FOR_BEST_MOVE))
    winnable, moves = _estimated_moves(view, allowance)
    best = [at.move for at in sorted(moves, key=_promise, reverse=True) if at.move in choices][:1]
    advice = _ranked(moves, Plan(Verdict.UNKNOWN, tuple(best)), winnable)
    if best and best[0].kind is MoveKind.DEAL and deals_without_end(view._stand_in):
        return replace(advice, message=_DEAL_AND_REMEMBER)
    return advice


def _ranked(moves: list[RankedMove], line: Plan, winnable: Estimate = _NO_ESTIMATE) -> Hint:
    moves.sort(key=lambda ranked: (ranked.move in line.moves[:1], _promise(ranked)), reverse=True)
    first = moves[0]
    if first.verdict is not Verdict.UNKNOWN:
        winnable = Estimate(first.winnable, first.winnable_error)
    if not line.moves and first.verdict is not Verdict.WON:
        status = HintStatus.LOST if first.verdict is Verdict.LOST else HintStatus.NOT_FOUND
        return Hint(status, _MESSAGES[status], tuple(moves), *winnable)
    message = f"{move_in_words(first.move).capitalize()}."
    if not line.moves:  # the solver won only after a move, and no plan leads on from here
        line = Plan(Verdict.WON, (first.move,), was_cut=True)
    return Hint(HintStatus.MOVE, message, tuple(moves), *winnable, line.moves, line.was_cut)


def _proved_moves(position: Position, line: Plan, allowance: Allowance) -> list[RankedMove]:
    moves = [_proved(move, Verdict.WON) for move in line.moves[:1]]
    others = [move for move in position.legal_moves() if move not in line.moves[:1]]
    for done, move in enumerate(others):
        after = position.copy()
        after.push(move)
        settings = allowance.share(1 / (len(others) - done)).for_solver()
        verdict = Verdict.UNKNOWN if allowance.is_spent else play(after, settings).verdict
        moves.append(_proved(move, verdict))
    return moves


def _estimated_moves(view: View, allowance: Allowance) -> tuple[Estimate, list[RankedMove]]:
    chances = by_rollouts(view, allowance.share(_SHARE_FOR_ROLLOUTS))
    now, after = by_solver(view, allowance)
    return now, [
        RankedMove(move, chance.value, Verdict.UNKNOWN, chance.error, *winnable)
        for move, chance, winnable in zip(view.legal_moves(), chances, after, strict=True)
    ]


def _proved(move: Move, verdict: Verdict) -> RankedMove:
    value, error = _PROVED[verdict]
    return RankedMove(move, value, verdict, error, value, error)


def _promise(ranked: RankedMove) -> tuple[float, ...]:
    """The solver's estimate first, since it is the better at telling moves apart."""
    return tuple(0.5 if value is None else value for value in (ranked.winnable, ranked.chance))


def _without_move(status: HintStatus) -> Hint:
    proved = _PROVED[Verdict.WON if status is HintStatus.WON else Verdict.LOST]
    return Hint(status, _MESSAGES[status], (), *proved)
