"""Moves, their text, and their codes, which in all but wide games are the core's 16-bit ones."""

from collections.abc import Sequence
from enum import StrEnum
from typing import NoReturn

from patience_fast._values.cards import CARDS, SUIT_OF_TEXT, Card, read_card
from patience_fast._values.errors import IllegalMoveError, ParseError, quoted
from patience_fast._values.typography import plain

FOUNDATION, CELL, DEAL, EMPTY_PILE = 52, 53, 54, 64
MAX_PILES = 64
MAX_ORDINAL = 16
_PAIR = 1 << 24
_MOST_MOVES_LISTED = 12
_LONGEST_SPELLING = 200


class MoveKind(StrEnum):
    """Where a move goes. `legal_moves()` lists the kinds in this order, but pairs second."""

    FOUNDATION = "foundation"
    BUILD = "build"
    EMPTY_PILE = "empty-pile"
    CELL = "cell"
    DEAL = "deal"
    PAIR = "pair"  # two cards are discarded together


class Move:
    """A card, with whatever lies on it, and where it goes. Make one from its text.

    Where copies of a card are free to move, `7H` is the first of them on the table and `7H/2` the
    second. So too for a card that is built on, and `F/2` is the second foundation to take it.

    >>> move = Move("JH-KH")
    >>> str(move.kind), move.card, move.onto, move.pile
    ('build', Card('JH'), Card('KH'), None)
    """

    # There is one object for each move, so identity is equality.
    __slots__ = ("_code", "_text")
    _code: int
    _text: str

    def __new__(cls, text: "Move | str") -> "Move":
        if isinstance(text, Move):
            return text
        if not isinstance(text, str):
            raise TypeError(f"a move is a Move or its text, not {type(text).__name__}")
        return _BY_TEXT.get(text) or _read_move(text)

    @property
    def kind(self) -> MoveKind:
        target = self._code >> 8 & 255
        if target < FOUNDATION:
            return MoveKind.PAIR if self._code & _PAIR else MoveKind.BUILD
        return _KIND_OF_TARGET.get(target, MoveKind.EMPTY_PILE)

    @property
    def card(self) -> Card | None:
        """The card that moves, or the head of the run that does. None for `deal`."""
        return None if self._code >> 8 == DEAL else CARDS[self._code & 255]

    @property
    def onto(self) -> Card | None:
        """The card that it is built on or paired with, if any."""
        target = self._code >> 8 & 255
        return CARDS[target] if target < FOUNDATION else None

    @property
    def pile(self) -> int | None:
        """The empty pile that it goes into, counted from 0, if any."""
        target = self._code >> 8 & 255
        return target - EMPTY_PILE if target >= EMPTY_PILE else None

    @property
    def ordinals(self) -> tuple[int, int]:
        """Which copy of its card it means, and of its target, each counted from 0."""
        return self._code >> 16 & 15, self._code >> 20 & 15

    def __str__(self) -> str:
        return self._text

    def _spelled(self) -> str:
        if self.card is None:
            return "deal"
        first, second = (f"/{ordinal + 1}" if ordinal else "" for ordinal in self.ordinals)
        if self.pile is not None:
            return f"{self.card}{first}-{self.pile + 1}"
        target = self.onto or ("F" if self.kind is MoveKind.FOUNDATION else "C")
        return f"{self.card}{first}{'+' if self._code & _PAIR else '-'}{target}{second}"

    def __repr__(self) -> str:
        return f"Move('{self}')"

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    def __hash__(self) -> int:
        return self._code

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError("a Move cannot be changed")

    def __reduce__(self) -> tuple[type["Move"], tuple[str]]:
        return Move, (str(self),)


_KIND_OF_TARGET = {FOUNDATION: MoveKind.FOUNDATION, CELL: MoveKind.CELL, DEAL: MoveKind.DEAL}
_KIND_ORDER = {kind: 2 * order for order, kind in enumerate(MoveKind)} | {MoveKind.PAIR: 1}
_BY_CODE: dict[int, Move] = {}
_BY_TEXT: dict[str, Move] = {}


def move_from_code(code: int) -> Move:
    move = _BY_CODE.get(code)
    if move is None:
        fresh = object.__new__(Move)
        object.__setattr__(fresh, "_code", code)
        object.__setattr__(fresh, "_text", fresh._spelled())
        move = _BY_CODE.setdefault(code, fresh)  # another thread may have got there first
        _BY_TEXT[str(move)] = move
    return move


def move_of(
    card: int, target: int, ordinal: int = 0, target_ordinal: int = 0, is_pair: bool = False
) -> Move:
    return move_from_code(
        card | target << 8 | ordinal << 16 | target_ordinal << 20 | _PAIR * is_pair
    )


def parts_of(move: Move) -> tuple[int, int, int, int, bool]:
    """The arguments of `move_of`."""
    return move._code & 255, move._code >> 8 & 255, *move.ordinals, bool(move._code & _PAIR)


def listing_order(move: Move) -> tuple[int, ...]:
    """By kind, then by card, then by target; and later copies after all first ones."""
    card, target, ordinal, target_ordinal, _ = parts_of(move)
    return _KIND_ORDER[move.kind], ordinal, card, target_ordinal, target


def to_foundation(card: Card) -> Move:
    return move_from_code(card | FOUNDATION << 8)


def onto_card(card: Card, onto: Card) -> Move:
    return move_from_code(card | onto << 8)


def into_pile(card: Card, pile: int) -> Move:
    return move_from_code(card | (EMPTY_PILE + pile) << 8)


def into_cell(card: Card) -> Move:
    return move_from_code(card | CELL << 8)


DEAL_MOVE = move_from_code(DEAL << 8)


def as_move(move: Move | str) -> Move:
    return move if isinstance(move, Move) else Move(move)


def illegal_move(move: Move, legal: Sequence[Move]) -> IllegalMoveError:
    """The error for a move that is not among the legal ones, saying what would be right."""
    with_same_card = [other for other in legal if other.card == move.card]
    choices = with_same_card or legal
    listing = " ".join(map(str, choices[:_MOST_MOVES_LISTED]))
    if len(choices) > _MOST_MOVES_LISTED:
        listing += " ..."
    if with_same_card:
        return IllegalMoveError(f"{move} is illegal here; the moves for {move.card} are {listing}")
    advice = f"the legal moves are {listing}" if legal else "no move is left"
    return IllegalMoveError(f"{move} is illegal here; {advice}")


def _read_move(text: str) -> Move:
    word = plain(text).upper().replace("->", "-") if len(text) <= _LONGEST_SPELLING else ""
    if word.strip() == "DEAL":
        return DEAL_MOVE
    is_pair = "+" in word and "-" not in word
    head, _, target = (part.strip() for part in word.partition("+" if is_pair else "-"))
    if not head or not target:
        raise ParseError(f"{quoted(text)} is not a move: write 4H-F, JH-KH, QS-3, 7H-C or deal")
    try:
        (head, ordinal), (target, target_ordinal) = _split_ordinal(head), _split_ordinal(target)
        bare = _move_to(target, read_card(head), suit_first=head[0] in SUIT_OF_TEXT)
        if is_pair and bare.onto is None:
            raise ParseError("a pair is two cards, as in 6H+7S")
        if target_ordinal and bare.kind in (MoveKind.EMPTY_PILE, MoveKind.CELL):
            raise ParseError("only a card or a foundation has copies")
    except ParseError as error:
        raise ParseError(f"{quoted(text)} is not a move: {error}") from None
    card, place = parts_of(bare)[:2]
    if is_pair and (target_ordinal, place) < (ordinal, card):  # either card may be named first
        return move_of(place, card, target_ordinal, ordinal, is_pair)
    return move_of(card, place, ordinal, target_ordinal, is_pair)


def _split_ordinal(word: str) -> tuple[str, int]:
    name, slash, number = word.partition("/")
    if slash and number not in map(str, range(1, MAX_ORDINAL + 1)):
        raise ParseError(f"after a slash comes which copy is meant, from 1 to {MAX_ORDINAL}")
    return name, int(number) - 1 if slash else 0


def _move_to(target: str, card: Card, suit_first: bool) -> Move:
    if target in ("F", "FOUNDATION", "HOME"):
        return to_foundation(card)
    if target in ("C", "CELL", "FREECELL"):
        return into_cell(card)
    if target.isascii() and target.isdigit():
        if not 1 <= int(target) <= MAX_PILES:
            raise ParseError(f"piles count from 1 to {MAX_PILES} at most")
        return into_pile(card, int(target) - 1)
    onto = read_card(target)
    if target[0] == "C" and target[1:].isdigit() and not suit_first:
        raise ParseError(f"{target} could be a cell or a card: write {card}-C or {card}-{onto}")
    return onto_card(card, onto)
