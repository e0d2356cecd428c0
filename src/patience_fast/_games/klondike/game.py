from dataclasses import dataclass

from patience_fast._core.search.engine import Engine
from patience_fast._model.checks import check_faces, check_redeals
from patience_fast._model.game import Game
from patience_fast._model.options import count, flag
from patience_fast._values.cards import KING, Card, is_red
from patience_fast._values.errors import InvalidPositionError
from patience_fast._values.form import Form
from patience_fast._values.layout import Area, Layout

_STOCK_SIZE = 24
_MOST_REDEALS = 999_999_999


@dataclass(frozen=True, kw_only=True)
class Klondike(Game):
    """Klondike: seven columns, mostly face down, built down in alternating colours."""

    name = "klondike"
    _display = "patience_fast._games.klondike.display"
    # In the order of solver/pruning.pxd.
    _pruning_rules = (
        "safe-cards",
        "harmless-draws",
        "columns-for-kings",
        "reserve-waits",
        "deadlocks",
        "relaxations",
        "idle-moves",
        "sleep-sets",
    )

    draw: int = count(3, 1, 7, "cards that each deal turns onto the waste")
    redeals: int | None = count(None, 0, _MOST_REDEALS, "times the waste may be turned over")
    worry_back: bool = flag(True, "a foundation's top card may return to the columns")

    @property
    def _form(self) -> Form:
        headers = ("Foundations", "Stock", "Waste", "Redeals", "Seen")
        return Form(piles=7, headers=headers, face_down=True)

    def _make_engine(self) -> Engine:
        from patience_fast._games.klondike.policy import advice, fair
        from patience_fast._games.klondike.rules import engine as rules
        from patience_fast._games.klondike.solver import metric
        from patience_fast._games.klondike.solver import search as solver

        redeals = -1 if self.redeals is None else self.redeals
        engine = rules.make_engine(self.draw, redeals, self.worry_back)
        return fair.register(solver.register(advice.register(metric.register(engine))))

    @property
    def _incremental_draw(self) -> int:
        return self.draw

    def _may_build(self, card: Card, onto: Card) -> bool:
        return onto.rank == card.rank + 1 and is_red(onto) != is_red(card)

    def _may_start_pile(self, card: Card, pile: int) -> bool:
        return card.rank == KING

    def _check_layout(self, layout: Layout) -> None:
        if (held := len(layout.stock) + len(layout.waste)) > _STOCK_SIZE:
            raise InvalidPositionError(
                f"the stock and the waste have {held} cards; they can have {_STOCK_SIZE} at most"
            )
        for number in range(len(layout.piles)):
            check_faces(layout, Area.PILE, number)
        check_redeals(self, self.redeals, layout.redeals)
