"""Why a position cannot be won, for a player."""

from collections.abc import Iterator, Sequence

from patience_fast._checker.check import Relaxation, SolidRow, Walk
from patience_fast._games.double_dot.game import DoubleDot
from patience_fast._model.position import Position
from patience_fast._values.cards import CARDS, Card, card_of, is_red, spell
from patience_fast._witness.finding import TWINS

_RANKS = "aces twos threes fours fives sixes sevens eights nines tens jacks queens kings"
_ORDINALS = ("next", "second", "third", "fourth", "fifth")


def reason_for(position: Position, proof: Walk) -> str:
    witness = proof.witness
    if not position.legal_moves():
        return "There is no legal move."
    if isinstance(witness, SolidRow):
        return (
            f"The stock's {_ORDINALS[witness.row]} row is {spell(witness.cards(position))}. "
            "Once it is dealt, none of those cards can ever move, whatever has been played before."
        )
    stuck = [card for card in CARDS if proof.stuck >> card & 1]
    if stuck and (witness is not None or proof.size == 1):
        reason = _stuck_from_the_start(position, stuck)
    elif stuck:
        reason = f"No line of play wins. One, for example, leaves {_listed(stuck)} stuck for good."
    else:
        reason = "No line of play wins."
    if isinstance(witness, Relaxation) and (favours := list(_favours(position, witness))):
        reason += f" That is so even if {', and '.join(favours)}."
    return reason


def _stuck_from_the_start(position: Position, cards: list[Card]) -> str:
    stuck: list[Card] = []
    buried: set[Card] = set()
    for pile in position.piles:
        depths = [depth for depth, card in enumerate(pile) if card in cards]
        if depths:
            stuck.append(pile[depths[-1]])
            buried.update(pile[: depths[-1]])
    needed = {onto for card in stuck for onto in buried if position.game._may_build(card, onto)}
    for card in stuck:
        needed.update([other for other in _due_before(position, card) if other in buried][:1])
    they, them = ("it needs", "it") if len(stuck) == 1 else ("they need", "them")
    lie = "lies" if len(needed) == 1 else "lie"
    why = f": {_listed(sorted(needed))}, which {they}, {lie} under {them}" if needed else ""
    return f"{_listed(stuck)} can never move{why}."


def _due_before(position: Position, card: Card) -> Iterator[Card]:
    """The cards of its suit that have yet to go out before it, in their order."""
    step = 2 if isinstance(position.game, DoubleDot) else 1
    top = position.foundations[card.suit]
    rank = top.rank if top else 0
    while (rank := (rank + step - 1) % 13 + 1) != card.rank:
        yield card_of(rank, card.suit)


def _favours(position: Position, witness: Relaxation) -> Iterator[str]:
    free = [twins for twins in reversed(TWINS) if twins <= witness.free]
    kept = [twins for twins in reversed(TWINS) if twins not in free]
    if free:
        cards = f"every card but {_named(kept)}" if len(kept) < len(free) else _named(free)
        yield f"{cards if kept else 'every card'} could be set aside once uncovered"
    if witness.dealt < len(position.waste) + len(position.stock):
        talon = "the waste and stock" if position.waste else "the stock"
        rest = f" after the first {witness.dealt} cards" if witness.dealt else ""
        yield f"{talon}{rest} could be played in any order"


def _named(pairs: list[frozenset[Card]]) -> str:
    names = []
    for card in map(min, pairs):
        rank = _RANKS.split()[card.rank - 1]
        is_whole = sum(min(twins).rank == card.rank for twins in pairs) == 2
        names.append(rank if is_whole else f"{'red' if is_red(card) else 'black'} {rank}")
    return f"the {_listed(list(dict.fromkeys(names)))}"


def _listed(things: Sequence[object]) -> str:
    words = list(map(str, things))
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
