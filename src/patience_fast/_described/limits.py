"""What the engine can hold, and the settings that contradict each other."""

from collections import Counter
from collections.abc import Iterable, Sequence

from patience_fast._described.description import (
    BELOW_BASE,
    Dealt,
    Description,
    Foundation,
)
from patience_fast._described.links import cards_on, partners_of
from patience_fast._values.cards import CARDS, MAX_CARDS
from patience_fast._values.errors import OutOfRangeError
from patience_fast._values.form import BY_SUIT
from patience_fast._values.layout import Area

MAX_PILES, MAX_CELLS, MAX_FOUNDATIONS, MAX_COPIES, MAX_SETS = 64, 16, 16, 8, 8
MAX_PLACES, MAX_MOVES, MAX_REDEALS = 124, 4096, 999_999_999


def check_limits(game: Description) -> None:
    """Raises OutOfRangeError unless the engine can hold the game and play it safely."""
    pack, homes = game.listed_pack, game.foundations
    places = game.piles + game.reserves + game.cells + len(homes)
    for what, count, most in (
        ("cards", len(pack), MAX_CARDS),
        ("copies of a card", max(Counter(pack).values(), default=0), MAX_COPIES),
        ("piles", game.piles, MAX_PILES),
        ("reserves", game.reserves, MAX_PILES),
        ("cells", game.cells, MAX_CELLS),
        ("foundations", len(homes), MAX_FOUNDATIONS),
        ("piles, reserves, cells and foundations together", places, MAX_PLACES),
        ("sets of cards to lay out", len(game.laid_out), MAX_SETS),
        ("redeals", game.redeals or 0, MAX_REDEALS),
    ):
        if not 0 <= count <= most:
            raise OutOfRangeError(f"a game may have {most:,} {what} at most, not {count:,}")
    for is_wrong, complaint in _contradictions(game):
        if is_wrong:
            raise OutOfRangeError(complaint)
    if most_moves(game) > MAX_MOVES:
        raise OutOfRangeError(
            f"this game could have {most_moves(game):,} moves at once, and {MAX_MOVES:,} is the "
            "most: give it fewer piles, or let fewer cards into a space"
        )


def _contradictions(game: Description) -> Iterable[tuple[object, str]]:
    size, homes = len(game.listed_pack), game.foundations
    counts = Counter(entry.area for entry in game.deal)
    room = {Area.PILE: game.piles, Area.RESERVE: game.reserves, Area.FOUNDATION: len(homes)}
    wholes = {home.size for home in homes if home.whole}
    yield not size, "the pack is empty"
    yield len(game.deal) > size, f"the deal needs {len(game.deal)} cards, but the pack has {size}"
    yield counts[Area.CELL] > game.cells, "the deal has more cards for cells than there are cells"
    yield counts[Area.STOCK], "the deal cannot give cards to the stock"
    for entry in game.deal:
        yield entry.number >= room.get(entry.area, 1), f"the deal needs another {entry.area}"
        yield (
            entry.face_down and entry.area not in (Area.PILE, Area.RESERVE),
            (f"a card for a {entry.area} cannot lie face down"),
        )
    yield len(set(map(len, game.laid_out))) > 1, "the sets to lay out differ in size"
    yield (
        any(len(cards) > size for cards in (*game.laid_out, game.pysol.pull)),
        ("more cards are laid out than the pack has"),
    )
    yield (
        game.pysol.deal and _places_of(game.pysol.deal) != _places_of(game.deal),
        ("PySolFC's deal gives the places other numbers of cards than the game's own"),
    )
    yield not 0 <= game.pysol.sink_kings <= size, "kings sink among more cards than the pack has"
    yield len(wholes) > 1 or 1 in wholes, "whole runs must all be of one size, and of two or more"
    yield (
        any(not 1 <= home.size <= MAX_CARDS for home in homes),
        "a foundation holds 1 to 104 cards",
    )
    yield game.stock in (Area.CELL, Area.STOCK), f"the stock cannot be dealt to a {game.stock}"
    yield game.stock and not room.get(game.stock, 1), f"there is no {game.stock} to deal to"
    yield game.draw < 1, "a deal turns at least one card"
    yield (
        game.redeals != 0 and game.redeal == "again" and not counts[Area.PILE],
        ("the piles cannot be dealt again, since the deal gives them no card"),
    )
    yield (
        game.redeals != 0 and game.redeal == "fours" and size > 5 * game.piles,
        ("a redeal in fours needs a pile for every five cards"),
    )
    yield (
        len(game.refill) > 2
        or any(
            to not in (Area.PILE, Area.WASTE)
            or to in sources
            or not set(sources) <= {Area.RESERVE, Area.STOCK, Area.WASTE}
            for to, sources in game.refill
        ),
        "only piles and the waste are refilled, from reserves, the stock or the waste",
    )
    yield (
        len(game.cover) not in (0, game.piles)
        or any(not 0 <= pile < game.piles for over in game.cover for pile in over),
        "the covering layout does not fit the piles",
    )
    yield (
        homes and (game.discard or game.accordion or game.gaps),
        ("a game that discards cards has no foundations"),
    )
    if game.accordion or game.gaps:
        singles = [Dealt(Area.PILE, pile) for pile in range(game.piles)]
        is_bare = not (game.cover or game.refill or game.cells or game.reserves or game.run)
        yield (
            sorted(game.deal) != singles or not is_bare or (game.accordion and game.gaps),
            ("Accordion and Gaps have one face-up card to a place, and no other places"),
        )
    if game.gaps:
        yield (
            game.gaps.rows < 1 or not game.piles or game.piles % game.gaps.rows,
            ("the rows must be of one length"),
        )
        yield len(game.gaps.row_suits) not in (0, game.gaps.rows), "give a suit for every row"


def most_moves(game: Description) -> int:
    """A bound on the legal moves of any position, with one to spare for the move generator."""
    pack = Counter(game.listed_pack)
    size, copies = pack.total(), max(pack.values())
    if game.gaps:
        return 8 * copies * game.piles + 2
    if game.accordion:
        return game.piles * len(game.accordion.offsets) + 2
    fitting = max(sum(pack[card] for card in cards) for cards in cards_on(game.build, game.ranks))
    partners = max(sum(pack[other] for other in partners_of(game, card)) for card in pack)
    starters = (
        size if BELOW_BASE in game.space else sum(pack[c] for c in pack if c.rank in game.space)
    )
    others = game.reserves + game.cells + 2 + len(game.foundations) * game.worry_back
    most = 0
    for spaces in range(game.piles + 1):
        singles = min(game.piles - spaces + others, size)
        free = size if game.run or game.supermove else singles
        outs = singles * max(len(game.foundations), 1) + singles * min(singles, partners) // 2
        builds = (game.piles - spaces) * min(fitting, free)
        most = max(most, outs + builds + spaces * min(free, starters) + singles)
    return most + 2


def is_wide(game: Description) -> bool:
    """Whether the first public layout, `pf_layout`, cannot describe the game."""
    by_suit = tuple(Foundation(suit=suit) for suit in BY_SUIT)
    return bool(
        tuple(sorted(game.listed_pack)) != CARDS
        or game.piles > 32
        or game.cells > 8
        or game.reserves
        or not (game.has_heap or game.foundations == by_suit)
        or game.lists_foundations
        or game.has_base
        or not game.keeps_rest
        or most_moves(game) > 1024
    )


def _places_of(deal: Sequence[Dealt]) -> Counter[tuple[Area, int]]:
    return Counter((entry.area, entry.number) for entry in deal)
