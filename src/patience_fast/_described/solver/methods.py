"""The conditions under which each pruning rule keeps `lost` a proof, and the reason why it does.

The first three merge positions that have the same future, and `deadlocks`, `shortages`,
`swapped-twins` and `open-talon` only ever find a loss in an easier game. The others each keep some
winning line, and do so together: safe cards never come back, so their number bounds how often a
line is rewritten for them, and the other rewritings only put a move off. A rule looks at the
position alone; where it depends on the last move, that move's duty is part of the key.

An opening or a typed position may have a refill due, which any move at all would bring. The rules
that reorder moves are off until it has come.
"""

from collections import Counter
from collections.abc import Callable
from dataclasses import replace
from itertools import pairwise
from math import gcd
from typing import Any

from patience_fast._described.description import BASE, Description, Foundation, Link
from patience_fast._described.links import cards_on, implied_ranks
from patience_fast._described.solver.weights import tuning_for
from patience_fast._values.cards import CARDS, Card, card_of
from patience_fast._values.layout import Area


def _has_alike_places(game: Description) -> bool:
    """`place-order`: places that no rule tells apart may change places.

    Piles are alike if none covers another, once no card will be dealt onto them; a refill gives
    the same cards to whichever are empty. So one space stands for all. Reserves are alike unless a
    deal or a refill takes them in order, and foundations of one rule unless the stock goes there.
    """
    return not (game.accordion or game.gaps)


def _ignores_suits(game: Description) -> bool:
    """`idle-suits`: where no rule reads a suit, positions that differ only in suits are one."""
    links = [game.build, game.run, *(home.link for home in game.foundations)]
    return (
        all(link.suits == "any" for link in links if isinstance(link, Link))
        and all(home.suit is None for home in game.foundations)
        and not (game.accordion or game.gaps or game.discard == "outranked")
    )


def _buries_for_good(game: Description) -> bool:
    """`buried-cards`: if no card comes back, a foundation is its top card and its size."""
    return not game.worry_back and not (game.stock is Area.FOUNDATION and game.redeals != 0)


def _has_free_stock(game: Description) -> bool:
    """`stock-steps`: dealing is put off until just before a card of the stock or waste is played.

    A deal onto the waste and a move that takes no card from either leave each other alone, so they
    may be swapped; and no goal here needs a deal at the end. Of two ways to reach one waste, the
    shorter has no fewer redeals left; and a position that has dealt less can become one that has
    dealt more, so the later one is not searched. With unlimited redeals, all wastes that a pass
    from the start reaches can be reached from each other, and are one position.
    """
    talon = {Area.STOCK, Area.WASTE}
    if game.stock is Area.FOUNDATION:
        # So too for deals onto a heap, put off until just before a card goes there. The heap's top
        # card is then part of the position, and more cards left in the stock can only help.
        is_plain = game.has_heap and game.draw == 1 and game.redeals == 0 and not game.has_base
        is_apart = not (game.refill or game.has_waste or game.stock_open or game.waste_holds_one)
        return is_plain and is_apart and game.goal == "piles" and not game.deal_needs_no_space
    return (
        game.stock is Area.WASTE
        and game.redeal == "turn"
        and game.goal != "stock"
        and not game.deal_needs_no_space
        and not any({to, *sources} & talon for to, sources in game.refill)
        and not (game.accordion or game.gaps)
    )


def _has_safe_cards(game: Description) -> bool:
    """`safe-cards`: a card goes out at once if it is one of a settled set.

    Each card of such a set is out or could go out now, in every copy, and whatever may lie on one
    is in the set too. In a winning line, send each of them out where it would have moved, and take
    none back. Every foundation needs each card of its suit once, so none is stolen; nothing outside
    the set was built on them; and the other moves stay legal, with piles no longer than they were.
    A card that two unlike foundations take is left to the search. Where cards come back, one might
    pass from foundation to foundation, so those of a suit must be alike.

    That fails if a card is needed for just being there. So there is no cover, and no gathering of
    piles to come. A refill from reserves needs the card to be no pile's only card and in no
    reserve, until they are empty; other refills rule it out. While deals onto piles remain, they
    must not need full piles, carry cards along, or change what counts as a whole run. A card leaves
    the stock or the waste only if that leaves the later draws as they were.
    """
    if isinstance(game.discard, int):  # a card that goes alone, where none can lie on another
        is_still = not (game.build or game.run or game.refill or game.deal_needs_no_space)
        is_once = game.redeal == "turn" and game.stock in (Area.WASTE, None)
        return is_still and is_once and game.goal in ("all", "piles") and not game.waste_holds_one
    homes, count = game.foundations, len(game.ranks)
    copies = Counter(suit for suit in game.suits for _ in range(game.packs))
    return (
        game.goal == "all"
        and game.keeps_rest
        and Counter(home.suit for home in homes) == copies
        and all(
            home.link.suits == "suit"
            and home.link.steps is not None
            and len(home.link.steps) == 1
            and gcd(home.link.steps[0], count) == 1
            and home.size == count
            and not home.whole
            for home in homes
        )
        and not (game.worry_back and (game.lists_foundations or len(set(homes)) > len(copies)))
        and game.stock is not Area.FOUNDATION
        and not any(game.cover)
        and all(refill == (Area.PILE, (Area.RESERVE,)) for refill in game.refill)
        and not (game.refill and game.stock in (Area.PILE, Area.RESERVE))
        and not (game.deal_needs_no_space and game.stock is not Area.PILE)
        and not (game.waste_holds_one and game.stock is not Area.WASTE)
    )


def _has_twins(game: Description) -> bool:
    """Whether the cards fall into sets of twins, which take the same cards and no others' cards.

    A load is what lies on a card in a pile's last run. Ranks run one way and nothing is dealt on
    top, so a load never holds a twin of its own parent. Moving it to a twin does nothing else: one
    refill can leave a second due, and a deal that is put off would hide what a heap wants.
    """
    build = game.build
    if build is None or build.suits == "other-suit":
        return False
    is_one_way = build.steps in ((-1,), (1,)) and (not build.wrap or BASE in build.closed)
    return (
        (is_one_way or (build.steps in ((-2,), (2,)) and not build.wrap))
        and game.parts == "any"
        and Area.PILE in game.build_from
        and game.goal in ("all", "piles")
        and not (game.discard or any(game.cover))
        and game.max_pile is None
        and len(game.refill) <= 1
        and game.stock is not Area.FOUNDATION
        and not any(home.whole for home in game.foundations)
    )


def _has_alike_parents(game: Description) -> bool:
    """`any-parent`: where any run moves, it is no matter which twin a load lies on.

    Two such positions have the same moves, but for which twin is free. That matters only as one
    goes out or into a cell, and its load can cross to the free twin just before. So a key leaves
    it out, and a step includes the crossing. See Blake and Gent, JAIR 85 (2026).
    """
    return _has_twins(game) and game.run == game.build and not game.supermove


def _can_swap_twins(game: Description) -> bool:
    """`swapped-twins`: where cards move singly, an easier game lets any load cross to a twin.

    `any-parent` then holds, so it has far fewer positions; and if it is lost, so is the real game.
    The search for a win merges the same positions but makes only legal moves. Its failure is a
    proof only if it never lacked another.
    """
    return _has_twins(game) and _moves_singly(game) and not _is_in_suit_without_copies(game)


def _moves_singly(game: Description) -> bool:
    """A supermove must be no more than single moves, by way of the cells and spaces it counts."""
    rooms = {Area.PILE, Area.CELL}
    is_single_moves = rooms <= game.build_from & game.space_from and not game.refill
    if game.supermove == "cells-and-spaces":
        is_single_moves &= set(game.ranks) <= set(game.space)
    return game.run is None and (not game.supermove or is_single_moves)


def _is_in_suit_without_copies(game: Description) -> bool:
    return _has_no_copies(game) and game.build is not None and game.build.suits == "suit"


def _can_open_talon(game: Description) -> bool:
    """`open-talon`: in an easier game, every card of the stock and waste can be had at any time.

    Every real move is a move of that game, and deals do nothing there, as `stock-steps` shows.
    """
    is_open = game.draw == 1 and game.redeals is None and not game.discard
    return game.stock is Area.WASTE and _has_free_stock(game) and not is_open


def _has_no_copies(game: Description) -> bool:
    return game.packs == 1 and len(set(game.suits)) == len(game.suits)


def _can_put_moves_off(game: Description) -> bool:
    """Whether a card that stays where it is can hinder only those under it.

    No card is needed for just being there, once the deals onto the piles and the refills from the
    reserves are over; and none limits a run or a pile by its number.
    """
    return (
        game.build is not None
        and game.run in (None, game.build)
        and game.parts == "any"
        and Area.PILE in game.build_from & game.space_from
        and game.goal in ("all", "piles")
        and all(refill == (Area.PILE, (Area.RESERVE,)) for refill in game.refill)
        and not (game.discard or any(game.cover) or game.deal_needs_no_space)
        and game.max_pile is None
        and game.stock in (Area.WASTE, Area.PILE, None)
        and not any(home.whole for home in game.foundations)
    )


def _has_waiting_spaces(game: Description) -> bool:
    """`waiting-spaces`: where any run moves, a whole pile is built only when a space is wanted.

    Until then it takes and gives the same cards where it is, and its parent is merely free.
    """
    return _can_put_moves_off(game) and game.run is not None and not game.supermove


def _has_cell_trips(game: Description) -> bool:
    """`cell-trips`: with one pack built in suit, a card leaves its parent for a cell only to let
    that pile's next card or run move, which must follow at once.

    Nothing else goes on that parent, so in a winning line the trip can wait until then. Otherwise
    a card in a cell goes onto its parent as soon as it can, since it could come straight back.
    """
    return (
        _can_put_moves_off(game)
        and game.build == Link("suit")
        and game.cells > 0
        and game.run is None
        and _is_in_suit_without_copies(game)
        and Area.CELL in game.build_from
    )


def _has_waiting_cells(game: Description) -> bool:
    """`waiting-cells`: where cards move singly, one leaves a pile for a cell only when what it
    uncovers is about to be used.

    In a winning line, put each such move off until its pile is next played from or built on; if
    the card moves on before that, it goes there straight. Meanwhile there is only a cell to spare.
    A build may need both its piles dug, so the target's cards go first, and then the source's.
    A waiting card or a swapped twin would be a third party to that, so neither may be about.
    """
    is_plain = _can_put_moves_off(game) and _moves_singly(game) and game.cells > 0
    return is_plain and not (_waiting_areas(game) or _can_swap_twins(game))


def _waiting_areas(game: Description) -> set[Area]:
    """`waiting-cards`: a card that is in nobody's way is built only for another to go on.

    Such are a reserve's last card, a talon's if each can be had at any time, and a foundation's.
    In a winning line, put off the building of each until just before a card goes on it, or the
    one under it comes back. Until then its parent is merely free, and the card can make from where
    it waits any move that it made from the piles. So such builds come just before the move of
    some other card, which is free already; and none is tried that no such card could use.

    A card must not be needed for just being there, so there is no refill, cover or deal onto the
    piles to come. With copies, a card that comes back would let another go out.
    """
    if not _can_put_moves_off(game) or _has_cell_trips(game):
        return set()
    areas = {Area.RESERVE} if game.reserves else set()
    areas |= {Area.WASTE} if game.has_waste else set()
    areas &= game.build_from & game.space_from
    if game.stock_open and Area.STOCK not in game.build_from & game.space_from:
        areas -= {Area.WASTE}
    if game.worry_back and _is_one_plain_pack(game):
        areas |= {Area.FOUNDATION} & game.build_from & game.space_from
    return areas


def _is_one_plain_pack(game: Description) -> bool:
    """Whether no card has a copy, and each suit has one foundation that its top card describes."""
    suits = sorted(home.suit for home in game.foundations if home.suit is not None)
    is_single = _has_no_copies(game) and len(game.suits) > 1
    is_by_suit = suits == sorted(game.suits) and len(game.foundations) == len(suits)
    return is_single and is_by_suit and not game.lists_foundations


def _has_quiet_builds(game: Description) -> bool:
    """`quiet-builds`: with one pack built down in suit, a build that pins nothing is made at once.

    The parent takes no other card, and goes out only later. So the card is in the way only if the
    parent would move: it still can where any run moves, and otherwise never could if it lies on
    its own parent, or is a highest card alone in its pile, with no cell and no space for others.
    A winning line still wins if the card stays there until it goes out.
    """
    is_pinned = game.run is None and set(game.space) <= {game.ranks[-1]}
    home = Foundation(game.ranks[0], None, Link("suit", (1,), wrap=True), len(game.ranks))
    return (
        game.build == Link("suit")
        and (is_pinned or (game.run == game.build and game.parts == "any"))
        and _is_one_plain_pack(game)
        and all(
            replace(each, suit=None, link=replace(each.link, wrap=True)) == home
            for each in game.foundations
        )
        and game.goal == "all"
        and not (game.cells or game.supermove or game.refill or any(game.cover))
        and not game.deal_needs_no_space
        and game.max_pile is None
        and game.stock is not Area.FOUNDATION
    )


def _has_deadlocks(game: Description) -> bool:
    """`deadlocks`: a pile card that can never move, even if all else goes as well as it could.

    In an easier game nothing is used up or covered again: a card can move once it is uncovered, or
    under a run, and has any place to go that is itself within reach. If some card that must go out
    never can there, it never can here. See deadlock.pxd.
    """
    return (
        game.goal in ("all", "piles")
        and bool(game.foundations or game.discard)
        and not (game.cells or game.discard == "outranked")
        and not game.gathers_piles
        and game.stock is not Area.FOUNDATION
        and not any(home.whole for home in game.foundations)
    )


def _has_shortages(game: Description) -> bool:
    """`shortages`: a card that must leave play needs another of its own to leave by.

    On a heap that is one of a neighbouring rank, which is the top card or is still to come. In a
    pair it is one that lies neither over nor under it, where no card ever changes its pile. In
    Accordion, matches must link all the cards. If they cannot be shared out, the game is lost.
    """
    if game.accordion:
        return game.goal == "one-card"
    if game.discard not in (None, "outranked"):
        is_still = not (game.build or game.space or game.cells or game.refill or game.gathers_piles)
        is_apart = any(game.cover) and game.stock is not Area.PILE
        return is_still and is_apart and game.goal in ("all", "piles")
    must_go_out = game.goal == "all" or (game.goal == "piles" and not game.cells)
    if not (game.has_heap and must_go_out) or game.has_base:
        return False
    link = game.foundations[0].link
    is_unbroken = len(game.ranks) == game.ranks[-1] - game.ranks[0] + 1 > 2
    return is_unbroken and link.suits == "any" and set(link.steps or (0,)) == {-1, 1}


PRUNING_RULES: dict[str, Callable[[Description], bool]] = {
    "place-order": _has_alike_places,
    "idle-suits": _ignores_suits,
    "buried-cards": _buries_for_good,
    "stock-steps": _has_free_stock,
    "safe-cards": _has_safe_cards,
    "any-parent": _has_alike_parents,
    "deadlocks": _has_deadlocks,
    "waiting-cards": lambda game: bool(_waiting_areas(game)),
    "quiet-builds": _has_quiet_builds,
    "swapped-twins": _can_swap_twins,
    "open-talon": _can_open_talon,
    "shortages": _has_shortages,
    "waiting-spaces": _has_waiting_spaces,
    "cell-trips": _has_cell_trips,
    "waiting-cells": _has_waiting_cells,
}


def conditions_of(game: Description) -> dict[str, Any]:
    """The values of `Conditions` in methods.pxd."""
    refilled_from = {source for _, sources in game.refill for source in sources}
    keeps_draws = game.stock in (Area.WASTE, None) and game.draw == 1
    bases = range(14) if game.has_base else [0] * 14
    needs = {base: _settles_with(game, base) for base in set(bases)}
    return {
        "rules": sum(holds(game) << bit for bit, holds in enumerate(PRUNING_RULES.values())),
        "piles_are_alike": not any(game.cover),
        "reserves_are_alike": Area.RESERVE not in (game.stock, *refilled_from),
        "deals_to_piles": game.stock is Area.PILE or game.gathers_piles,
        "stock_only_shrinks": not (game.has_waste or game.stock_open or game.turns_over),
        "waiting_areas": sum(1 << list(Area).index(area) for area in _waiting_areas(game)),
        "in_line": _piles_in_line(game),
        "has_plain_talon": game.stock is Area.WASTE
        and game.redeal == "turn"
        and not (game.refill or game.stock_open or game.waste_holds_one),
        "carries_any": game.run == "group",
        "is_safe_with_deals": not (game.gathers_piles or game.deal_needs_no_space)
        and game.run != "group"
        and game.parts == "any",
        "is_safe_from_waste": keeps_draws or game.redeals == 0,
        "is_safe_from_stock": keeps_draws,
        "needs": [needs[base] for base in bases],
        **tuning_for(game),
    }


def _piles_in_line(game: Description) -> list[int]:
    over = [set(piles) for piles in game.cover]
    for through in range(len(over)):
        for piles in over:
            piles |= over[through] if through in piles else set()
    masks = [
        sum(1 << other for other, those in enumerate(over) if other in these or pile in those)
        for pile, these in enumerate(over)
    ]
    return masks + [0] * (64 - len(masks))


def _settles_with(game: Description, base: int) -> list[int]:
    """For each card, the mask of those that a settled set must hold along with it.

    Those are the cards that may lie on it. Where cards come back, they include the card under it
    on its foundation, which it would shut in, and all that these need in turn.
    """
    if not game.foundations or not _has_safe_cards(game):
        return [0] * 64
    pack = set(game.listed_pack)
    needs: dict[Card, set[Card]] = {card: set() for card in CARDS}
    for link in (link for link in (game.build, game.run) if isinstance(link, Link)):
        for card in pack:
            if not (BASE in link.closed and card.rank == base):
                needs[card] |= pack.intersection(cards_on(link, game.ranks)[card])
    for home in game.foundations if game.worry_back else ():
        cards = [card_of(rank, home.suit or 0) for rank in implied_ranks(game, home, base or None)]
        for under, card in pairwise(cards):
            needs[card].add(under)
    for through in CARDS if game.worry_back else ():
        for card in CARDS:
            if through in needs[card]:
                needs[card] |= needs[through]
    return [sum(1 << other for other in needs[card]) for card in CARDS] + [0] * 12
