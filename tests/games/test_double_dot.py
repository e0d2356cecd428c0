"""Double-Dot: its foundations, and the soundness of its solver."""

import random

import pytest

import patience_fast as pf
from support import assert_never_lost_along, assert_pruning_is_sound, assert_replays, search

FROM_ACE, FROM_DEUCE = "A3579JK2468TQ", "2468TQA3579JK"
# Deals that hundreds of rollouts do not win.
NARROW_WINS = [
    171304,
    4063280,
    22173820,
    1007049488,
    1013566981,
    1015407545,
    1018626580,
    1026884832,
    1030850664,
    1038833595,
    1039252820,
    1044905076,
]
both_rule_sets = pytest.mark.parametrize("game", [pf.DoubleDot(), pf.DoubleDot(wrap=True)], ids=str)


def late_positions(game, count, seed):
    """Typed positions with two deals left at most. High cards tend to lie on top, and block."""
    generator = random.Random(seed)
    for _ in range(count):
        black, red = generator.sample([FROM_ACE, FROM_DEUCE], 2)
        foundations, cards = [], []
        for suit, order in zip("CDHS", (black, red, red, black), strict=True):
            out = generator.choice([1, 1, 1, 2, 3, 5, 8, 12])
            foundations.append(f"{suit}-{order[out - 1]}")
            cards += [rank + suit for rank in order[out:]]
        cards.sort(key=lambda card: generator.random() + 0.5 * (card[0] in "KQ"))
        stock = [cards.pop() for _ in range(generator.choice([0, 0, 8, 8, 16]) * (len(cards) > 30))]
        piles = [[] for _ in range(8)]
        for index, card in enumerate(reversed(cards)):
            (piles[index] if index < 7 else generator.choice(piles)).insert(0, card)
        headers = [f"Foundations: {' '.join(foundations)}", f"Stock: {' '.join(stock)}"]
        yield game.parse("\n".join(headers + [": " + " ".join(pile) for pile in piles]))


@both_rule_sets
def test_pruning_keeps_the_verdict(game):
    won, lost = assert_pruning_is_sound(late_positions(game, 1200, seed=1), max_nodes=2_000)
    assert won > 200
    assert lost > 75


@both_rule_sets
def test_verdicts_agree_with_the_reference_search(game):
    decided = set()
    for position in late_positions(game, 60, seed=2):
        expected = pf.reference.solve(pf.reference.parse(str(position)), max_nodes=150).verdict
        result = pf.solve(position)
        assert expected in (result.verdict, pf.Verdict.UNKNOWN)
        decided.add(expected)
        if result.verdict is pf.Verdict.WON:
            assert_replays(position, result.moves)
    assert decided == set(pf.Verdict)


def test_every_one_of_the_first_hundred_thousand_deals_is_won_and_the_hardest_replay():
    run = pf.simulate("double-dot", range(1, 100_001))
    assert run.won == 100_000
    for number in run.deals[run.nodes.argsort()[-40:]]:
        position = pf.DoubleDot().deal(number)
        assert_replays(position, pf.solve(position).moves)


@both_rule_sets
def test_no_position_on_the_way_to_a_narrow_win_is_called_lost(game):
    for position in map(game.deal, NARROW_WINS):
        assert_never_lost_along(position, pf.solve(position).moves, every=2)


def near_misses(game, deals, tries):
    """A few random moves off a narrow winning line, about its last two deals."""
    generator = random.Random(3)
    for position in map(game.deal, deals):
        for move in pf.solve(position).moves:
            for _ in range(tries if len(position.stock) <= 16 and str(move) == "deal" else 0):
                strayed = position.copy()
                for _ in range(generator.randrange(5)):
                    strayed.push(generator.choice(strayed.legal_moves()))
                    if len(strayed.stock) < len(position.stock):
                        break
                else:
                    strayed.push("deal")
                yield strayed
            position.push(move)


def test_counted_runs_agree_with_the_search_without_them_near_narrow_wins():
    verdicts = []
    for position in near_misses(pf.DoubleDot(), NARROW_WINS, 16):
        truth = search(position, pruning=["blocked-columns"], max_nodes=10_000).verdict
        if truth is not pf.Verdict.UNKNOWN:
            verdicts.append(search(position, pruning=["counted-runs"]).verdict)
            assert verdicts[-1] is truth, position
    assert min(map(verdicts.count, (pf.Verdict.WON, pf.Verdict.LOST))) > 10


def test_counted_runs_settle_an_ending_with_many_arrangements():
    columns = "2C 6D 4D|5C QD QC JH|8H 9S TC KH JS 9H 7H 5H 3H AH|8D 5S 6C 4C 3D AD 6S 4S 7S"
    columns += "|8C QS 7C QH TH TD|9D TS KS JD 9C 2S|5D KC 7D 8S|KD JC 6H"
    text = "Foundations: C-3 D-2 H-4 S-3\nStock:\n: " + columns.replace("|", "\n: ")
    position = pf.DoubleDot().parse(text)
    others = [rule for rule in position.game._pruning_rules if rule != "counted-runs"]
    with_rule, without = search(position), search(position, pruning=others)
    assert with_rule.verdict is without.verdict is pf.Verdict.LOST
    assert 100 * with_rule.nodes < without.nodes


def test_random_walks_find_wins_that_best_first_search_puts_last():
    for position in map(pf.DoubleDot().deal, (2007871237, 2028735984, 2107202232)):
        assert_replays(position, pf.solve(position, max_nodes=400_000).moves)


@pytest.mark.parametrize(
    ("rule", "deal"), [("blocked-columns", 1011902779), ("solid-row", 1044349585)]
)
def test_a_rule_settles_a_deal_that_is_too_large_without_it(rule, deal):
    position = pf.DoubleDot().deal(deal)
    assert search(position, pruning=[rule], max_nodes=200_000).verdict is pf.Verdict.LOST
    assert search(position, pruning=[], max_nodes=200_000).verdict is pf.Verdict.UNKNOWN


def test_a_row_of_kings_and_queens_is_not_solid_if_cards_go_out_before_it():
    piles = [
        "TC 8C 6C 4C 2C JC",
        "TS 8S 6S 4S 2S JS",
        "JD 9D 7D 5D 3D AD TD",
        "JH 9H 7H 5H 3H AH TH",
    ]
    headers = ["Foundations: C-9 D-8 H-8 S-9", "Stock: KC KS QD QH QC QS KD KH"]
    position = pf.DoubleDot().parse("\n".join(headers + [f": {pile}" for pile in piles + [""] * 4]))
    assert_replays(position, search(position).moves)


@pytest.mark.parametrize(
    ("game", "deals"), [("double-dot", [7550557, 9239814]), ("double-dot:wrap=true", [7550557])]
)
def test_no_random_game_wins_a_deal_called_lost(game, deals):
    assert sum(pf.simulate(game, deals, "random", 1, seed).won for seed in range(500)) == 0


@pytest.mark.parametrize(("game", "rate"), [("double-dot", 0.226), ("double-dot:wrap=true", 0.722)])
def test_random_play_wins_its_known_share(game, rate):
    assert pf.simulate(game, range(10_000), "random").rate == pytest.approx(rate, abs=0.015)


@pytest.mark.parametrize(
    ("first", "bases"),
    [("AS", "AC 2D 2H AS"), ("2H", "AC 2D 2H AS"), ("2C", "2C AD AH 2S"), ("AD", "2C AD AH 2S")],
)
@pytest.mark.parametrize("engine", [pf, pf.reference], ids=["core", "reference"])
def test_the_first_ace_or_deuce_picks_the_foundations(engine, first, bases):
    pack = ["KH", first, *(card for card in map(str, pf.pack(1)) if card not in ("KH", first))]
    position = engine.game("double-dot").from_pack(pack)
    assert " ".join(map(str, position.foundations)) == bases


@both_rule_sets
def test_every_card_in_one_column(game):
    orders = zip("CDHS", (FROM_ACE, FROM_DEUCE, FROM_DEUCE, FROM_ACE), strict=True)
    column = " ".join(rank + suit for suit, order in orders for rank in order[:0:-1])
    position = game.parse(f"Foundations: C-A D-2 H-2 S-A\nStock:\n: {column}" + "\n:" * 7)
    assert_replays(position, pf.solve(position).moves)


def test_bases_must_be_aces_of_one_colour_and_deuces_of_the_other():
    text = str(pf.DoubleDot().deal(1)).replace("D-2", "D-A").replace("AD", "2D")
    with pytest.raises(pf.InvalidPositionError, match="start from AC AD 2H AS"):
        pf.parse(text)


def test_the_stock_holds_whole_rows():
    text = str(pf.DoubleDot().deal(1)).replace(" TH 8D", " TH").replace(": QS", ": QS 8D")
    with pytest.raises(pf.InvalidPositionError, match="stock has 39 cards"):
        pf.parse(text)
