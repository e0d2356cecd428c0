"""Compiles a description into the values of `engine/tables.pxd`."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import accumulate
from typing import Any, TypeVar

from patience_fast._described.description import (
    BASE,
    BELOW_BASE,
    Description,
    Foundation,
    Link,
    Pattern,
)
from patience_fast._described.engine.rules import STATE_HEAD
from patience_fast._described.limits import (
    MAX_FOUNDATIONS,
    MAX_PILES,
    MAX_SETS,
    check_limits,
    is_wide,
)
from patience_fast._described.links import cards_on, implied_ranks, partners_of
from patience_fast._values.cards import ACE, CARDS, MAX_CARDS, Card, card_of
from patience_fast._values.layout import Area
from patience_fast._values.move_codes import MoveCoding

_ROOM_FOR_PLACES, _UNSEEN, _SECOND_PACK, _NO_RANK = 128, 128, 64, 99
_PARTS = ("any", "one-or-pile", "whole-pile", "whole-run")
_SUPERMOVES = (None, "cells", "cells-and-spaces")
_REDEALS = ("turn", "again", "fours")
_GOALS = ("all", "piles", "stock", "runs", "aces", "one-card", "rows")

_Item = TypeVar("_Item")
Values = dict[str, Any]


def is_plain(game: Description) -> bool:
    """Whether each card is the only one of its kind, and masks say where it may go."""
    pack = game.listed_pack
    return bool(
        len(set(pack)) == len(pack)
        and not any(home.whole for home in game.foundations)
        and not (game.discard or game.accordion or game.gaps or any(game.cover))
        and not any(isinstance(by, Link) and BASE in by.closed for by in (game.build, game.run))
        and game.parts == "any"
        and game.max_pile is None
    )


def compile_tables(game: Description) -> Values:
    check_limits(game)
    pack, stock = game.listed_pack, game.piles + game.reserves
    places = stock + 3 + len(game.foundations)
    words = 4 * (places // 32 + 1)
    ids = MoveCoding(pack).ids
    return {
        "piles": game.piles,
        "stock": stock,
        "waste": stock + 1,
        "cells": stock + 2,
        "foundation": stock + 3,
        "places": places,
        "cell_count": game.cells,
        "pack_size": len(pack),
        "rank_count": len(game.ranks),
        "words": words,
        "methods": 0,
        "state_size": STATE_HEAD + 8 * words + max((len(pack) + 7) // 8 * 8, 64),
        "has_copies": len(set(pack)) < len(pack),
        "has_base": game.has_base,
        "is_wide": is_wide(game),
        "goal": _GOALS.index("rows" if game.gaps else game.goal),
        "ids": [_padded([ids.get((copy, c), 0) for c in CARDS], 64) for copy in range(8)],
        "card_of_id": _padded([card for _, card in ids], 128),
        "ordinal_of_id": _padded([copy for copy, _ in ids], 128),
        **_pile_values(game),
        **_plain_values(game),
        **_foundation_values(game),
        **_discard_values(game),
        **_gap_values(game),
        **_stock_values(game),
        **_opening_values(game),
    }


def _pile_values(game: Description) -> Values:
    takes = cards_on(game.build, game.ranks)
    run = Link(steps=None) if game.run == "group" else game.run
    below = [
        game.ranks[game.ranks.index(base) - 1] if base in game.ranks else 0 for base in range(14)
    ]
    covers = [[at for at, on in enumerate(game.cover) if top in on] for top in range(game.piles)]
    return {
        "takes": _masks(takes, 256),
        "parents": _masks([[on for on in CARDS if card in takes[on]] for card in CARDS], 64),
        "carries": _masks(cards_on(run, game.ranks), 256),
        "build_closes_base": game.build is not None and BASE in game.build.closed,
        "run_closes_base": run is not None and BASE in run.closed,
        "parts": _PARTS.index(game.parts),
        "supermove": _SUPERMOVES.index(game.supermove),
        "max_pile": MAX_CARDS if game.max_pile is None else min(game.max_pile, MAX_CARDS),
        "has_limits": game.supermove is not None or game.max_pile is not None,
        "space": _of_ranks(game.space),
        "below_base": [_of_ranks([rank] * (BELOW_BASE in game.space)) for rank in below],
        "build_from": _mask(map(list(Area).index, game.build_from if game.build else ())),
        "space_from": _mask(map(list(Area).index, game.space_from if game.space else ())),
        "all_piles": _mask(range(game.piles)),
        "has_cover": any(game.cover),
        "cover": _masks(game.cover, MAX_PILES),
        "covers": _masks(covers, MAX_PILES),
    }


def _plain_values(game: Description) -> Values:
    run = Link(steps=None) if game.run == "group" else game.run
    takes = _masks(cards_on(game.build, game.ranks), 56)
    joins = _masks(cards_on(run, game.ranks), 56)
    if game.supermove:
        joins = [carried | taken for carried, taken in zip(joins, takes, strict=True)]
    by_byte = [[0] for _ in range(7)]
    for card, taken in enumerate(takes):
        by_byte[card // 8] += [others | taken for others in by_byte[card // 8]]
    only_descends = all(
        link.steps is not None and not link.wrap and all(step < 0 for step in link.steps)
        for link in (run, game.build)
        if link
    )
    return {
        "is_plain": is_plain(game),
        "has_runs": any(joins),
        "has_loose_cards": bool(game.reserves or game.stock_open or game.has_waste),
        "may_bar_runs": game.supermove is not None or not only_descends,
        "joins": _padded(joins, 256),
        "takes_by_byte": by_byte,
    }


def _foundation_values(game: Description) -> Values:
    homes = [_home_values(game, home) for home in game.foundations]
    wholes = [home for home in homes if home["is_whole"]]
    suits = [home.suit for home in game.foundations]
    by_suit = None not in suits and len(set(suits)) == len(suits) and not game.lists_foundations
    return {
        "has_fixed_homes": bool(homes) and (len(homes) == 1 or by_suit),
        "home_of": [suits.index(suit) if suit in suits else 0 for suit in range(4)],
        "homes": _filled(homes, MAX_FOUNDATIONS, _home_values(game, Foundation())),
        "lists_foundations": game.lists_foundations,
        "has_heap": game.has_heap,
        "worry_back": game.worry_back,
        "whole_size": wholes[0]["size"] if wholes else 0,
        "whole_heads": _mask(c for c in CARDS if any(home["firsts"] >> c & 1 for home in wholes)),
    }


def _home_values(game: Description, home: Foundation) -> Values:
    is_implied = not (game.lists_foundations or game.has_heap)
    by_base = [implied_ranks(game, home, base or None) if is_implied else [] for base in range(14)]
    step = (home.link.steps or (0,))[0]
    before = {rank: game.ranks[(at - step) % len(game.ranks)] for at, rank in enumerate(game.ranks)}
    return {
        "firsts": _cards_like(Pattern(home.rank, home.suit)),
        "suits": _cards_like(Pattern(None, home.suit)),
        "others": ~_cards_like(Pattern(None, home.suit)) % 2**64 * (len(game.foundations) > 1),
        "follows": _masks(cards_on(home.link, game.ranks), 64),
        "before": _padded([card_of(before.get(c.rank, ACE), c.suit) for c in CARDS], 64),
        "first_rank": [ranks[0] - 1 if ranks else _NO_RANK for ranks in by_base],
        "last_rank": [ranks[-1] - 1 if ranks else _NO_RANK for ranks in by_base],
        "is_base": home.rank == BASE,
        "is_whole": home.whole,
        "size": home.size,
        "kind": game.foundations.index(home) if home in game.foundations else 0,
    }


def _discard_values(game: Description) -> Values:
    def outranking(card: Card) -> list[Card]:
        higher = [] if card.rank == ACE else [*range(card.rank + 1, 14), ACE]
        return [card_of(rank, card.suit) for rank in higher if game.discard == "outranked"]

    offsets = {at for at in (game.accordion.offsets if game.accordion else ()) if 0 < abs(at) < 64}
    return {
        "discards": game.discard is not None,
        "lone_discards": _mask(card for card in CARDS if card.rank == game.discard),
        "partners": _masks([partners_of(game, card) for card in CARDS], 64),
        "outranking": _masks(map(outranking, CARDS), 64),
        "offset_count": max(len(offsets), game.accordion is not None),
        "offsets": _filled(sorted(offsets), 2 * MAX_PILES, 127),
    }


def _gap_values(game: Description) -> Values:
    gaps = game.gaps
    up = cards_on(gaps and Link(gaps.suits, (1,)), game.ranks)
    down = cards_on(gaps and Link(gaps.suits, (-1,)), game.ranks)
    row_size = game.piles // gaps.rows if gaps else 0
    fixed = {row * row_size: suit for row, suit in enumerate(gaps.row_suits if gaps else ())}
    return {
        "row_size": row_size,
        "ascends": _masks(up, 256),
        "gap_after": _masks(up if gaps and gaps.from_left else (), 64),
        "gap_before": _masks(down if gaps and gaps.from_right else (), 64),
        "gap_suits": [_cards_like(Pattern(None, fixed.get(at))) for at in range(MAX_PILES)],
        "row_first": _of_ranks(game.ranks[1:2] if gaps and gaps.from_left else ()),
        "row_last": _of_ranks(game.ranks[-1:] if gaps and gaps.from_right else ()),
    }


def _stock_values(game: Description) -> Values:
    served = _places_in(game, game.stock) if game.stock else range(0)
    refills = [
        _refill_values(_places_in(game, to), [at for on in sources for at in _places_in(game, on)])
        for to, sources in game.refill
    ]
    return {
        "deal_first": served.start,
        "deal_end": served.stop,
        "draw": min(game.draw, MAX_CARDS),
        "deal_needs_no_space": game.deal_needs_no_space,
        "waste_holds_one": game.waste_holds_one,
        "stock_open": game.stock_open,
        "redeals": -1 if game.redeals is None else game.redeals,
        "redeal": _REDEALS.index(game.redeal),
        "refill_count": len(refills),
        "refills": _filled(refills, 2, _refill_values(range(0), [])),
    }


def _refill_values(targets: range, sources: list[int]) -> Values:
    sources = list(dict.fromkeys(sources))
    return {
        "first": targets.start,
        "end": targets.stop,
        "source_count": len(sources),
        "sources": _padded(sources, _ROOM_FOR_PLACES),
    }


def _opening_values(game: Description) -> Values:
    pack = game.listed_pack
    stock = _places_in(game, Area.STOCK).start
    held: defaultdict[int, list[int]] = defaultdict(list)  # by place, the cards' turns in the deal
    held[stock] = list(range(len(game.deal), len(pack)))[::-1]
    for turn, entry in enumerate(game.deal):
        if entry.area is not Area.FOUNDATION:
            held[_places_in(game, entry.area)[entry.number]].append(turn)
    for_homes = [turn for turn, entry in enumerate(game.deal) if entry.area is Area.FOUNDATION]
    held[stock] += for_homes[::-1]
    turns = [turn for place in range(_ROOM_FOR_PLACES - 1) for turn in held[place]]
    hidden = [entry.face_down for entry in game.deal] + [True] * (len(pack) - len(game.deal))
    rows = [to.number + _UNSEEN * to.face_down for to in game.deal if to.area is Area.PILE]
    blank = _pattern_values(Pattern(None, None))
    sets = [_filled(map(_pattern_values, cards), MAX_CARDS, blank) for cards in game.laid_out]
    one_pack = len(pack) // game.packs
    return {
        "listed_pack": _padded(
            [card + _SECOND_PACK * (at >= one_pack) for at, card in enumerate(pack)], MAX_CARDS
        ),
        "set_count": len(sets),
        "set_size": len(game.laid_out[0]) if sets else 0,
        "laid_out": _filled(sets, MAX_SETS, [blank] * MAX_CARDS),
        "home_cards": len(for_homes),
        "opening_starts": list(
            accumulate((len(held[place]) for place in range(_ROOM_FOR_PLACES - 1)), initial=0)
        ),
        "slots": _padded(
            [turns.index(turn) + _UNSEEN * hidden[turn] for turn in range(len(pack))], MAX_CARDS
        ),
        "sinks_kings": game.sinks_kings,
        "keeps_rest": game.keeps_rest,
        "row_count": len(rows),
        "rows": _padded(rows, MAX_CARDS),
        "pysol_sunk": game.pysol.sink_kings,
        "pysol_pull_count": len(game.pysol.pull),
        "pysol_pull": _filled(map(_pattern_values, game.pysol.pull), MAX_CARDS, blank),
        "pysol_order": [*_pysol_order(game), *range(len(game.deal), MAX_CARDS)],
    }


def _pysol_order(game: Description) -> list[int]:
    turns: defaultdict[tuple[Area, int], list[int]] = defaultdict(list)
    for turn, entry in enumerate(game.deal):
        turns[entry.area, entry.number].append(turn)
    return [turns[entry.area, entry.number].pop(0) for entry in game.pysol.deal or game.deal]


@cache
def _cards_like(pattern: Pattern) -> int:
    ranks = range(1, 14) if pattern.rank in (None, BASE) else [pattern.rank]
    return _mask(card for card in CARDS if card.rank in ranks and pattern.suit in (None, card.suit))


def _pattern_values(pattern: Pattern) -> Values:
    return {
        "cards": _cards_like(pattern),
        "is_base": pattern.rank == BASE,
        "packs": 3 if pattern.pack is None else 1 << pattern.pack,
    }


def _places_in(game: Description, area: Area) -> range:
    """Among a state's places. Only the first foundation is dealt to."""
    sizes = [game.piles, game.reserves, 1, 1, 1, 1]
    at = list(Area).index(area)
    return range(sum(sizes[:at]), sum(sizes[: at + 1]))


def _mask(bits: Iterable[int]) -> int:
    return sum(1 << bit for bit in set(bits))


def _of_ranks(ranks: Sequence[int]) -> int:
    return _mask(card for card in CARDS if card.rank in ranks)


def _masks(sets: Iterable[Iterable[int]], size: int) -> list[int]:
    return _padded([_mask(bits) for bits in sets], size)


def _padded(numbers: Sequence[int], size: int) -> list[int]:
    return _filled(numbers, size, 0)


def _filled(items: Iterable[_Item], size: int, filler: _Item) -> list[_Item]:
    listed = list(items)
    return listed + [filler] * (size - len(listed))
