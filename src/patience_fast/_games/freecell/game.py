from dataclasses import dataclass

from patience_fast._core.search.engine import Engine
from patience_fast._model.game import Game
from patience_fast._model.options import count
from patience_fast._values.cards import Card, is_red
from patience_fast._values.form import Form
from patience_fast._values.layout import Layout


@dataclass(frozen=True, kw_only=True)
class FreeCell(Game):
    """FreeCell: every card face up, columns built down in alternating colours, and a few cells."""

    name = "freecell"
    _display = "patience_fast._games.freecell.display"
    numbering = "ms"
    _pruning_rules = ("safe-cards", "column-order", "same-card", "either-twin")

    cells: int = count(4, 0, 8, "cells, each of which holds one card")
    columns: int = count(8, 4, 10, "columns that the pack is dealt into")

    @property
    def _form(self) -> Form:
        return Form(piles=self.columns, headers=("Foundations", "Freecells"), cells=self.cells)

    def _make_engine(self) -> Engine:
        from patience_fast._games.freecell.rules import engine as rules
        from patience_fast._games.freecell.solver import metric, weights
        from patience_fast._games.freecell.solver import strategy as solver

        engine = solver.register(rules.make_engine(self.cells, self.columns))
        return metric.register(engine, weights.WEIGHTS)

    @property
    def _incremental_draw(self) -> int:
        return 0

    def _may_build(self, card: Card, onto: Card) -> bool:
        return onto.rank == card.rank + 1 and is_red(onto) != is_red(card)

    def _may_start_pile(self, card: Card, pile: int) -> bool:
        return True

    def _check_layout(self, layout: Layout) -> None:
        """Any cards may lie in any column or cell, so the shared checks are all there is."""
