"""All that a Game needs in order to be played, worked out from its description."""

from abc import abstractmethod
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import cached_property
from importlib import import_module
from typing import TYPE_CHECKING, Any

from patience_fast._core.search.engine import Engine
from patience_fast._described.actions import possible_moves
from patience_fast._described.description import BASE, BELOW_BASE, Description
from patience_fast._described.facts import facts_of
from patience_fast._described.limits import is_wide, most_moves
from patience_fast._described.links import cards_on, implied_ranks
from patience_fast._described.solver.methods import PRUNING_RULES, conditions_of
from patience_fast._model.checks import check_redeals
from patience_fast._model.game import Game
from patience_fast._text.reader import PositionText
from patience_fast._values.cards import ACE, RANKS, Card, card_of
from patience_fast._values.errors import InvalidPositionError
from patience_fast._values.form import Form
from patience_fast._values.layout import Area, Layout, Slot
from patience_fast._values.move_codes import MoveCoding
from patience_fast._values.moves import Move

if TYPE_CHECKING:
    from patience_fast._reference_rules import BaseRules

_USUAL_LISTING = Description().listed_pack


class PlayedFromDescription(Game):
    _pruning_rules = tuple(PRUNING_RULES)

    @property
    @abstractmethod
    def _description(self) -> Description: ...

    @cached_property
    def _form(self) -> Form:
        game = self._description
        headers = {
            "Foundations": game.foundations,
            "Base": game.has_base,
            "Freecells": game.cells,
            "Reserves": game.reserves,
            "Stock": game.has_stock,
            "Waste": game.has_waste,
            "Redeals": game.redeals != 0,
            "Seen": game.has_stock and (game.turns_over or game.stock_open),
        }
        return Form(
            piles=game.piles,
            headers=tuple(header for header, is_used in headers.items() if is_used),
            cells=game.cells,
            reserves=game.reserves,
            foundations=tuple(home.suit for home in game.foundations),
            face_down=any(entry.face_down for entry in game.deal),
            pack=tuple(sorted(game.listed_pack)),
            has_base_card=game.has_heap and any(to.area is Area.FOUNDATION for to in game.deal),
            lists_foundations=game.lists_foundations,
            loses_cards=bool(
                game.has_heap or game.discard or game.accordion or not game.keeps_rest
            ),
            is_wide=is_wide(game),
            blank_headers=("Freecells", "Waste"),
        )

    def _make_engine(self) -> Engine:
        from patience_fast._core.search import counting
        from patience_fast._described.engine import rules
        from patience_fast._described.solver import search
        from patience_fast._described.tables import compile_tables

        game = self._description
        has_own_pack = game.listed_pack != _USUAL_LISTING or game.packs > 1
        engine = rules.make_engine(compile_tables(game), most_moves(game), has_own_pack)
        engine.coding = MoveCoding(game.listed_pack) if self._form.is_wide else None
        return search.register(counting.register(engine, facts_of(game)), conditions_of(game))

    def _possible_moves(self) -> Iterable[Move]:
        return possible_moves(self._description, "Stock" in self._form.headers)

    def _may_build(self, card: Card, onto: Card) -> bool:
        return card in cards_on(self._description.build, self._description.ranks)[onto]

    def _may_start_pile(self, card: Card, pile: int) -> bool:
        return card.rank in self._description.space or BELOW_BASE in self._description.space

    def _reference_rules(self) -> "BaseRules[Any]":
        module = import_module("patience_fast.reference._described")
        rules: BaseRules[Any] = module.DescribedRules(self._description)
        return rules

    def _nameable_cards(self, layout: Layout) -> tuple[list[tuple[Slot, Card]], ...]:
        if len(set(self._form.pack)) == len(self._form.pack):
            return super()._nameable_cards(layout)
        rules: Any = self._reference_rules()  # the core does not say which cards are free
        table = rules._restore(layout)

        def slot(area: Area, number: int, size: int) -> Slot:
            height = len(layout.stacks_in(area)[number])
            return area, number, 0 if area is Area.STOCK else height - size

        return tuple(
            [(slot(place.area, place.number, size), card) for card, _, place, size in cards]
            for cards in (rules.free_cards(table), rules.pile_tops(table))
        )

    def _read_layout(self, text: PositionText, unseen: Iterable[Card] = ()) -> Layout:
        layout = super()._read_layout(text, unseen)
        if not self._description.stock_open or (Area.STOCK, 0, 0) not in layout.hidden:
            return layout
        if text.places("Stock")[0].is_unseen:
            raise InvalidPositionError("the stock's top card lies face up in this game: name it")
        return replace(layout, hidden=layout.hidden - {(Area.STOCK, 0, 0)})

    def _cards_out(self, layout: Layout) -> Iterator[Card]:
        out = list(self._cards_known_out(layout))
        yield from out
        if self._form.loses_cards:
            yield from self._form.cards_besides([*out, *layout.cards_in_play()])

    def _readings_of_foundations(self, layout: Layout) -> Iterator[Iterable[Card]]:
        yield self._cards_known_out(layout)

    def _cards_known_out(self, layout: Layout) -> Iterator[Card]:
        game = self._description
        if game.gaps:
            yield from (card for card in self._form.pack if card.rank == ACE)
        for number, (home, stack) in enumerate(
            zip(game.foundations, layout.foundations, strict=True), 1
        ):
            if not stack or game.lists_foundations or game.has_heap:
                yield from stack
                continue
            if home.rank == BASE and layout.base is None:
                raise InvalidPositionError(
                    "say which rank the foundations start from, on a line like 'Base: 7'"
                )
            top, ranks = stack[-1], implied_ranks(game, home, layout.base)
            if top.rank not in ranks or home.suit not in (None, top.suit):
                raise InvalidPositionError(f"foundation {number} cannot have {top} on top")
            yield from (card_of(rank, top.suit) for rank in ranks[: ranks.index(top.rank) + 1])

    def _check_layout(self, layout: Layout) -> None:
        game = self._description
        if game.redeals != 0:
            check_redeals(self, game.redeals, layout.redeals)
        if layout.base is not None and layout.base not in game.ranks:
            raise InvalidPositionError(
                f"the base is {RANKS[layout.base - 1]}, which the pack lacks"
            )
        for area, number, stack in layout.stacks():
            over = game.cover[number] if game.cover and area is Area.PILE else ()
            is_open = area in (Area.PILE, Area.RESERVE) and not any(layout.piles[at] for at in over)
            if is_open and (area, number, len(stack) - 1) in layout.hidden:
                raise InvalidPositionError(
                    f"{area} {number + 1} ends face down, but an uncovered card lies face up"
                )
        if game.accordion or game.gaps:
            self._check_line(layout)

    def _check_line(self, layout: Layout) -> None:
        for number, pile in enumerate(layout.piles, 1):
            if len(pile) > 1:
                raise InvalidPositionError(f"pile {number} has {len(pile)} cards; it holds one")
            if self._description.accordion and pile and not all(layout.piles[:number]):
                raise InvalidPositionError(f"pile {number} has a card, but the line closes up")
