"""Chooses the closed sets to try: ever larger ones, with the checker itself as the only guide."""

from patience_fast._checker.check import Relaxation, SolidRow
from patience_fast._checker.trials import Trials
from patience_fast._games.double_dot.game import DoubleDot
from patience_fast._games.klondike.game import Klondike
from patience_fast._model.position import Position
from patience_fast._values.cards import Card, card_of

# Kings first. An ace is always set aside.
TWINS = [
    frozenset(card_of(rank, suit) for suit in suits)
    for rank in range(13, 1, -1)
    for suits in ((0, 3), (1, 2))
]
_FIRST_EFFORT = 300  # nodes
_GROWTH = 4


def settle(position: Position, trials: Trials) -> None:
    """Runs trials until they are over, or none that is left fits the memory."""
    if type(position.game) is DoubleDot:
        _try_rows(len(position.stock) // len(position.piles), trials)
    elif type(position.game) is Klondike:
        _try_relaxations(len(position.waste) + len(position.stock), trials)
    else:
        trials.run(None)


def _try_rows(rows: int, trials: Trials) -> None:
    """Each row and the real game take turns. Most rows are refuted at their first position."""
    hopes, effort = [*map(SolidRow, reversed(range(rows))), None], _FIRST_EFFORT
    if trials.run(None, 1) != "nodes":  # cards that are stuck already are the plainest reason
        return
    while len(hopes) > 1:
        hopes = [
            hope for hope in hopes if not trials.is_over and trials.run(hope, effort) == "nodes"
        ]
        effort *= _GROWTH
    if hopes and not trials.is_over:
        trials.run(hopes[0])


def _try_relaxations(talon: int, trials: Trials) -> None:
    """A lost deal is mostly one small knot, beside many moves that do not touch it."""
    exact, effort = Relaxation(frozenset(), talon), _FIRST_EFFORT
    end = "nodes"
    while end == "nodes" and not trials.is_over:
        guess = _loosest(talon, trials, effort)
        if not trials.is_over and guess != exact:
            trials.run(guess, 20 * effort)
        if not trials.is_over:
            end = trials.run(exact, 40 * effort)
        effort *= _GROWTH
    if end == "goal":  # only the real game gives moves to replay
        trials.run(None)


def _loosest(talon: int, trials: Trials, effort: int) -> Relaxation:
    """Opens the talon and frees twins, for as long as that shows no win."""

    def seems_lost(relaxation: Relaxation) -> bool:
        end = trials.run(relaxation, effort)
        return end == "closed" if trials.proof else end != "goal"

    free: frozenset[Card] = frozenset()
    dealt = next((size for size in range(0, talon, 3) if seems_lost(Relaxation(free, size))), talon)
    for twins in TWINS:
        if seems_lost(Relaxation(free | twins, dealt)):
            free |= twins
    return Relaxation(free, dealt)
