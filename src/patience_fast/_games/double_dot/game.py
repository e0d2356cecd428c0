from collections.abc import Iterator
from dataclasses import dataclass

from patience_fast._core.search.engine import Engine
from patience_fast._core.search.facts import Facts
from patience_fast._model.game import Game
from patience_fast._model.options import flag
from patience_fast._values.cards import ACE, DEUCE, SUITS, Card, card_of, spell
from patience_fast._values.errors import InvalidPositionError
from patience_fast._values.form import Form
from patience_fast._values.layout import Layout

_COLUMNS = 8
_STOCK_SIZES = range(0, 41, _COLUMNS)
_BASE_RANKS = ([ACE, DEUCE, DEUCE, ACE], [DEUCE, ACE, ACE, DEUCE])  # by suit


@dataclass(frozen=True, kw_only=True)
class DoubleDot(Game):
    """Double-Dot: eight columns and four foundations, all built by twos."""

    name = "double-dot"
    _display = "patience_fast._games.double_dot.display"
    _pruning_rules = (
        "safe-out",
        "any-column",
        "blocked-columns",
        "solid-row",
        "any-parent",
        "counted-runs",
    )

    wrap: bool = flag(False, "a queen goes on an ace and a king on a deuce, as in PySolFC")

    @property
    def _form(self) -> Form:
        return Form(piles=_COLUMNS, headers=("Foundations", "Stock"))

    def _make_engine(self) -> Engine:
        from patience_fast._core.search import counting
        from patience_fast._games.double_dot.policy import fair
        from patience_fast._games.double_dot.rules import engine as rules
        from patience_fast._games.double_dot.solver import search as solver

        facts = Facts(
            most_out=1,
            most_dealt=_COLUMNS,
            rides=self._may_build,
            rank_step=2,
            piles_alike=True,
            deals_to_piles=True,
        )
        engine = counting.register(rules.make_engine(self.wrap), facts)
        return fair.register(solver.register(engine))

    @property
    def _incremental_draw(self) -> int:
        return 0

    def _may_build(self, card: Card, onto: Card) -> bool:
        return onto.rank - card.rank == 2 or (self.wrap and card.rank - onto.rank == 11)

    def _may_start_pile(self, card: Card, pile: int) -> bool:
        return True

    def _cards_out(self, layout: Layout) -> Iterator[Card]:
        for foundation in _foundations(layout):
            yield from foundation

    def _readings_of_foundations(self, layout: Layout) -> Iterator[set[Card]]:
        for bases in _BASE_RANKS:
            tops = zip(bases, layout.tops, strict=True)
            yield {card for base, top in tops if top for card in _built_up(base, top)}

    def _check_layout(self, layout: Layout) -> None:
        if len(layout.stock) not in _STOCK_SIZES:
            raise InvalidPositionError(
                f"the stock has {len(layout.stock)} cards; it can have 40, 32, 24, 16, 8 or none"
            )
        bases = [foundation[0] for foundation in _foundations(layout)]
        if [base.rank for base in bases] not in _BASE_RANKS:
            raise InvalidPositionError(
                f"the foundations start from {spell(bases)}; they must start from "
                "two aces of one colour and the deuces of the other"
            )


def _foundations(layout: Layout) -> Iterator[list[Card]]:
    """Each foundation's cards, from the base that better fits the cards still in play."""
    in_play = set(layout.cards_in_play())
    for suit, top in enumerate(layout.tops):
        if top is None:
            raise InvalidPositionError(
                f"the Foundations line has no card for {SUITS[suit]}; in Double-Dot each "
                "foundation starts with an ace or a deuce"
            )
        absent = {card_of(rank, suit) for rank in range(1, 14)} - in_play
        readings = (_built_up(base, top) for base in (ACE, DEUCE))
        yield min(readings, key=lambda cards: len(absent.symmetric_difference(cards)))


def _built_up(base: int, top: Card) -> list[Card]:
    cards = [card_of((base - 1 + 2 * step) % 13 + 1, top.suit) for step in range(13)]
    return cards[: cards.index(top) + 1]
