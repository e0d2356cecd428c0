import random

import pytest

import patience_fast as pf
from support import assert_pruning_is_sound, assert_replays, search, search_unpruned

GOLF, WRAPPED = pf.Golf(), pf.Golf(wrap=True)
with_and_without_wrap = pytest.mark.parametrize("game", [GOLF, WRAPPED], ids=str)
# As pysol-cards prints it.
PYSOL_100000 = """\
Game: golf
Foundations: 7S
Stock: KH JC TC 8D 3S 9D 7D KS AS 6C QH KD 3H 3C 3D AC
: 5C 4H QD 5D 6H
: 2D 5S TS 4C 2S
: 9H 2H JD 8C AD
: 6D 6S 8H 7H KC
: TH 4D 5H 8S QC
: 4S JS QS 7C AH
: TD 9S 2C JH 9C"""


def spelled(cards):
    return " ".join(map(str, cards))


def position(top, stock, columns, game=GOLF):
    columns = [*columns, *[""] * (7 - len(columns))]
    lines = [f"Foundations: {top}", f"Stock: {stock}", *(f": {column}" for column in columns)]
    return game.parse("\n".join(lines))


def small_position(game, seed):
    """A deal with some columns and the stock cut short."""
    generator = random.Random(seed)
    deal = game.deal(seed)
    columns = [spelled(column[: generator.randrange(5)]) for column in deal.piles]
    stock = deal.stock[: generator.randrange(5, 17)]
    return position(deal.foundations[0], spelled(stock), columns, game)


def test_pysol_layout():
    assert str(GOLF.deal(100000, "pysol")) == PYSOL_100000


@pytest.mark.parametrize(
    ("game", "top", "moves"),
    [
        (GOLF, "KS", "QC-F deal"),
        (GOLF, "AS", "2H-F deal"),
        (WRAPPED, "KS", "AC-F QC-F deal"),
        (WRAPPED, "AS", "2H-F KD-F deal"),
    ],
)
def test_king_and_ace(game, top, moves):
    assert spelled(position(top, "5C", ["KD", "2H", "AC", "QC"], game).legal_moves()) == moves


def test_the_game_is_won_with_stock_left():
    end = position("5S", "9C 9D", ["TC"])
    end.push("deal")
    end.push("TC-F")
    assert (end.is_won, end.legal_moves(), spelled(end.stock)) == (True, [], "9D")


def test_a_win_may_need_a_deal_while_a_card_fits():
    start = position("5S", "9C", ["6C", "5C 7C 8C"])
    assert spelled(start.legal_moves()) == "6C-F deal"
    assert spelled(pf.solve(start).moves) == "deal 8C-F 7C-F 6C-F 5C-F"


def test_a_lone_card_waits_for_one_that_covers_something():
    start = position("5S", "9C", ["4C", "3C 4D", "6H", "6S"])
    assert spelled(start.candidate_moves()) == "4D-F 6H-F deal"


@with_and_without_wrap
def test_greedy_does_not_read_the_stock(game):
    for number in range(30):
        now = game.deal(number)
        for move in pf.playout(now, "greedy").moves:
            columns = list(map(spelled, now.piles))
            twin = position(now.foundations[0], spelled(now.stock[::-1]), columns, game)
            assert pf.playout(twin, "greedy", max_moves=1).moves == (move,)
            now.push(move)


@pytest.mark.parametrize(
    ("stock", "columns", "message"),
    [
        ("", ["2C 3C 4C 5C 6C 7C"], "pile 1 has 6 cards; in golf it can have 5 at most"),
        (spelled(map(pf.Card, range(4, 21))), [], "the stock has 17 cards"),
        ("AS", [], "AS is on lines 1 and 2"),
    ],
)
def test_impossible_text_is_refused(stock, columns, message):
    with pytest.raises(pf.InvalidPositionError, match=message):
        position("AS", stock, columns)


@with_and_without_wrap
def test_pruning_is_sound(game):
    won, lost = assert_pruning_is_sound(small_position(game, seed) for seed in range(250))
    assert min(won, lost) > 50


@with_and_without_wrap
def test_neither_pruning_nor_the_beam_changes_the_verdict_of_a_whole_deal(game):
    for deal in map(game.deal, range(1, 41)):
        result = pf.solve(deal)
        assert result.verdict is search(deal).verdict is search(deal, pruning=()).verdict
        if result.verdict is pf.Verdict.WON:
            assert_replays(deal, result.moves)


@with_and_without_wrap
def test_positions_in_play_agree_with_the_unpruned_search(game):
    verdicts = []
    for number in range(80):
        now = game.deal(number)
        line = pf.solve(now).moves[:26] or pf.playout(now, "greedy").moves[:26]
        for move in line:
            now.push(move)
        if number % 2 and now.stock:
            now.push("deal")
        verdicts.append(pf.solve(now).verdict)
        assert verdicts[-1] is search_unpruned(now).verdict
    assert min(map(verdicts.count, (pf.Verdict.WON, pf.Verdict.LOST))) > 10


@with_and_without_wrap
@pytest.mark.parametrize(("rule", "own"), [("lone-cards-wait", False), ("enough-neighbours", True)])
def test_each_rule_prunes(game, rule, own):
    positions = [small_position(game, seed) for seed in range(60)]
    without, with_rule = (
        sum(search(each, pruning=rules, own_search=own).nodes for each in positions)
        for rules in ((), (rule,))
    )
    assert with_rule < without


@pytest.mark.parametrize(
    ("limit", "reason"),
    [({"max_nodes": 10}, "nodes"), ({"max_memory": 1 << 19}, "memory")],
)
def test_a_limit_gives_unknown(limit, reason):
    result = pf.solve(GOLF.deal(1), **limit)
    assert (result.verdict, result.stopped_by) == (pf.Verdict.UNKNOWN, reason)


def test_a_search_that_runs_out_of_room_gives_no_verdict():
    deals = range(1, 301)
    tight, free = pf.simulate(GOLF, deals, max_memory=700_000), pf.simulate(GOLF, deals)
    decided = tight.verdicts != pf.Verdict.UNKNOWN.value
    assert 30 < decided.sum() < 270
    assert (tight.verdicts == free.verdicts)[decided].all()
