import random

import pytest

import patience_fast as pf
from support import assert_pruning_is_sound, assert_replays, search

RANKS = "A23456789TJQK"


def position_of(*columns, cells="", out="C-K D-K H-K S-K", free=0):
    """A typed position with as many columns as are given, and `free` empty cells."""
    game = pf.FreeCell(cells=len(cells.split()) + free, columns=len(columns))
    lines = [f"Foundations: {out}", f"Freecells: {cells}" + " -" * free]
    return game.parse("\n".join(lines + [f": {column}" for column in columns]))


def texts(moves):
    return " ".join(map(str, moves))


def fits(card, onto):
    return card.rank + 1 == onto.rank and (card.suit in (1, 2)) != (onto.suit in (1, 2))


def ending(seed, cells, columns, left):
    """A position with about `left` cards of each suit in play, often in runs."""
    chance = random.Random(seed)
    tops = [max(0, 13 - left - chance.randint(-1, 1)) for _ in "CDHS"]
    cards = [card for card in map(pf.Card, range(52)) if card.rank > tops[card.suit]]
    chance.shuffle(cards)
    parked = [cards.pop() for _ in range(chance.randint(max(0, cells - 1), cells))]
    piles = [[] for _ in range(columns)]
    cards.sort(key=lambda card: card.rank + chance.randint(0, 3 * left))
    while cards:
        pile = chance.choice(piles)
        building = [card for card in cards if pile and fits(card, pile[-1])]
        pile.append(building[0] if building and chance.random() < 0.3 else cards[0])
        cards.remove(pile[-1])
    out = " ".join(f"{suit}-{('0' + RANKS)[top]}" for suit, top in zip("CDHS", tops, strict=True))
    return position_of(*map(texts, piles), cells=texts(parked), out=out, free=cells - len(parked))


def test_microsoft_deal_1_is_the_default():
    assert str(pf.game("freecell").deal(1)).splitlines()[:4] == [
        "Game: freecell",
        "Foundations: C-0 D-0 H-0 S-0",
        "Freecells: - - - -",
        ": JD KD 2S 4C 3S 6D 6S",
    ]


@pytest.mark.parametrize("options", ["cells=17", "columns=0", "columns=65"])
def test_options_have_ranges(options):
    with pytest.raises(pf.OutOfRangeError, match=options.split("=")[0]):
        pf.game(f"freecell:{options}")


def test_cells_have_no_order():
    body = "\nFoundations: C-K D-Q H-K S-J\n: KS\n:\n:\n:"
    game = pf.FreeCell(columns=4)
    one, other = (game.parse(f"Freecells: {cells}{body}") for cells in ("- KD - QS", "QS KD - -"))
    assert one == other
    assert one.key == other.key
    assert "Freecells: QS KD - -\n" in str(one)


def test_more_cards_than_cells_are_refused():
    with pytest.raises(pf.InvalidPositionError, match="cells"):
        pf.FreeCell(cells=1, columns=4).parse(
            "Foundations: C-K D-Q H-K S-Q\nFreecells: KD KS\n:\n:\n:\n:"
        )


def test_every_kind_of_move_is_listed_in_order():
    position = position_of("KS QH", "KC", "", "", cells="KH", out="C-Q D-K H-J S-Q", free=2)
    assert texts(position.legal_moves()) == (
        "QH-F KC-F QH-KC QH-3 QH-4 KC-3 KC-4 KH-3 KH-4 KS-3 KS-4 QH-C KC-C"
    )


@pytest.mark.parametrize("engine", [pf, pf.reference], ids=["core", "reference"])
@pytest.mark.parametrize(
    ("free", "empty", "onto_card", "into_column"),
    [(0, 0, 1, 0), (2, 0, 3, 0), (0, 1, 2, 1), (1, 1, 4, 2), (0, 3, 8, 4), (2, 2, 12, 6)],
)
def test_room_limits_a_run(engine, free, empty, onto_card, into_column):
    run = [rank + "SH"[index % 2] for index, rank in enumerate(RANKS[11::-1])]
    for size, head in enumerate(reversed(run), 1):
        holder = RANKS[size] + ("C" if head[1] == "H" else "D")
        rest = [card for card in map(str, map(pf.Card, range(52))) if card not in (*run, holder)]
        columns = [texts(run), holder, texts(rest[:-1]), rest[-1], *[""] * empty]
        typed = position_of(*columns, out="C-0 D-0 H-0 S-0", free=free)
        legal = texts(engine.game(str(typed.game)).parse(str(typed)).legal_moves()).split()
        assert (f"{head}-{holder}" in legal) == (size <= onto_card)
        assert (f"{head}-5" in legal) == (size <= into_column)


def test_four_whole_runs_and_six_empty_columns():
    runs = [
        " ".join(rank + suits[index % 2] for index, rank in enumerate(RANKS[::-1]))
        for suits in ("CD", "DC", "HS", "SH")
    ]
    position = position_of(*runs, *[""] * 6, out="C-0 D-0 H-0 S-0", free=8)
    assert len(position.legal_moves()) == 4 + 52 * 6 + 4


def test_one_column_can_hold_the_pack():
    pack = [pf.Card(code) for code in range(52)]
    upright, inverted = (
        position_of(texts(cards), "", "", "", out="C-0 D-0 H-0 S-0") for cards in (pack[::-1], pack)
    )
    assert len(pf.solve(upright).moves) == 52
    assert pf.solve(inverted).verdict is pf.Verdict.LOST


def test_two_wanted_cards_of_a_run_go_out_one_by_one():
    position = position_of("JD KS QH JC", "KH QS", "KC QC", "KD QD", out="C-T D-T H-J S-J")
    assert_replays(position, search(position, pruning=()).moves)


@pytest.mark.parametrize(
    ("out", "buried", "forced"),
    [
        ("C-T D-J H-J S-9", "TS JS QS JC", False),  # JS, far from going out, may need the queen
        ("C-T D-J H-J S-T", "JS QS JC", True),
        ("C-T D-8 H-J S-T", "9D TD JD JS QS JC", False),  # a jack may have to stay, to hold TD
        ("C-T D-9 H-J S-T", "TD JD JS QS JC", True),
        ("C-J D-8 H-J S-J", "9D TD JD QS", True),
    ],
)
def test_only_a_safe_card_is_the_sole_candidate(out, buried, forced):
    position = position_of(f"{buried} QD KD", "KH QH", "QC KC", "KS", out=out, free=1)
    assert (texts(position.candidate_moves()) == "QH-F") == forced


def test_candidates_fill_one_empty_column_and_not_with_a_whole_one():
    position = position_of("", "JS KS", "", "QS", out="C-K D-K H-K S-T")
    assert texts(position.candidate_moves()) == "KS-1"


@pytest.mark.parametrize(
    ("cells", "columns", "left"),
    [(0, 4, 4), (0, 6, 6), (0, 10, 11), (1, 4, 5), (1, 5, 6), (2, 4, 6), (4, 4, 7), (8, 4, 11)],
)
def test_pruning_is_sound(cells, columns, left):
    positions = [ending(seed, cells, columns, left) for seed in range(40)]
    won, lost = assert_pruning_is_sound(positions, max_nodes=20_000)
    assert won >= 3
    assert lost >= 3


@pytest.mark.parametrize(
    ("columns", "out", "cells"),
    [
        # Lost by playing a card out as soon as the cards that it could hold can follow it.
        ("QS KS QH KD KH, JC 9H JH JD, TH JS, QC KC QD", "C-T D-T H-8 S-T", ""),
        (
            "QH KD TS QC 9C, 8H JC JH KH, 9H JD TC TD 9S, JS TH KS, KC QD QS",
            "C-8 D-9 H-7 S-8",
            "",
        ),
        # Lost by calling an abstract state hopeless before its whole cycle has been searched.
        (
            "8S KD JC KS, QS KH TD, TS JD KC 9C, 9S JH TC 9H 9D, JS TH QD QH QC",
            "C-8 D-8 H-8 S-7",
            "",
        ),
        (
            "QS TH 9D 9S 9H QD JC 7S KC, 8S JH TS KD, TD JD JS KH, QC QH TC KS",
            "C-8 D-8 H-8 S-6",
            "9C",
        ),
    ],
)
def test_pruning_keeps_narrow_wins(columns, out, cells):
    position = position_of(*columns.split(","), out=out, cells=cells)
    assert assert_pruning_is_sound([position]) == (1, 0)


def test_the_prover_shortens_a_proof():
    position = pf.FreeCell(cells=1).deal(1_000_000_086, "native")
    plain = search(position, pruning=("safe-cards", "column-order", "same-card"))
    proved = search(position)
    assert plain.verdict is proved.verdict is pf.Verdict.LOST
    assert 5 * proved.nodes < plain.nodes


@pytest.mark.parametrize(("cells", "columns"), [(0, 10), (1, 8), (2, 7), (3, 6), (6, 5)])
def test_the_prover_keeps_the_verdicts_of_whole_deals(cells, columns):
    """These are beyond the unpruned search, so the solver without that rule stands in."""
    verdicts = []
    for position in map(pf.FreeCell(cells=cells, columns=columns).deal, range(1, 41)):
        plain = search(position, pruning=("safe-cards", "column-order"), max_nodes=10_000)
        if plain.verdict is not pf.Verdict.UNKNOWN:
            verdicts.append(plain.verdict)
            proved = search(position, max_nodes=30_000).verdict
            assert proved in (plain.verdict, pf.Verdict.UNKNOWN), position
    assert len(set(verdicts)) == 2


# The second can be won if twins exchange their runs for free.
@pytest.mark.parametrize("number", [41233709, 28236172])
def test_a_deal_of_millions_of_boards_is_proved_lost_in_little_memory(number):
    result = pf.solve(pf.FreeCell().deal(number), max_memory=32 << 20)
    assert result.verdict is pf.Verdict.LOST


def test_of_the_microsoft_deals_only_11982_is_lost():
    run = pf.simulate(pf.FreeCell(), range(1, 32_001), threads=1)
    assert run.unknown == 0
    assert run.deals[~run.won_mask].tolist() == [11982]


@pytest.mark.parametrize("name", ["freecell", "freecell:cells=3", "freecell:cells=8,columns=5"])
def test_no_move_of_a_solution_can_be_left_out(name):
    for number in range(1, 6):
        position = pf.game(name).deal(number)
        moves = pf.solve(position).moves
        assert_replays(position, moves)
        for index, move in enumerate(moves[:-1]):
            assert not wins(position.copy(), moves[index + 1 :]), f"deal {number}: {move}"
            position.push(move)


def wins(position, moves):
    for move in moves:
        if move not in position.legal_moves():
            return False
        position.push(move)
    return position.is_won


@pytest.mark.parametrize("limit", ["nodes", "memory"])
def test_a_proof_cut_short_is_unknown(limit):
    position = pf.FreeCell().deal(11982)
    for size in (1, 3_000, 30_000, 50_000):
        result = pf.solve(position, **{f"max_{limit}": size * (1 if limit == "nodes" else 120)})
        assert (result.verdict, result.stopped_by) == (pf.Verdict.UNKNOWN, limit)


def test_greedy_wins_some_deals_and_never_wanders():
    run = pf.simulate(pf.FreeCell(), range(1, 2001), player="greedy", threads=1)
    assert run.won > 20
    assert run.lengths.max() <= 4 * 52
