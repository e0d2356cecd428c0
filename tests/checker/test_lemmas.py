"""Each lemma of the checker against its plain closed set, and that against a count in Python."""

import math
import random
from collections import Counter
from dataclasses import dataclass, replace
from itertools import islice, product

import pytest
from games import test_double_dot, test_freecell, test_golf, test_klondike, test_patch

import patience_fast as pf
from described.random_games import odd_description
from described.samples import IS_FULL_SWEEP
from patience_fast._checker.check import Limits, Relaxation, SolidRow, check
from patience_fast._checker.lemmas import lemmas_of
from patience_fast._checker.trials import Trials
from patience_fast._checker.walks import sweep_golf, walk_real_game, walk_solid_row
from patience_fast._described.playing import PlayedFromDescription
from patience_fast._witness.finding import TWINS, settle

OVER_A_ROW = {"idle-suits", "stuck-cards"}
TIMES = 15 if IS_FULL_SWEEP else 1
SMALL, LARGE = (Limits(nodes, 1 << 26, math.inf) for nodes in (800, 100_000))


def walk_with(position, lemmas):
    return walk_real_game(position, position.game.name, lemmas, SMALL)


def is_win(position, moves):
    position = position.copy()
    for move in moves:
        position.push(move)
    return position.is_won


def decided(positions):
    """With the end and size of the plain closed set. Where that is too large, any win will do."""
    for position in positions:
        end, size, _, moves = walk_with(position, ())
        if end == "nodes" and (moves := pf.solve(position, max_nodes=3000).moves):
            end = "goal"
        assert end != "goal" or is_win(position, moves)
        if end != "nodes":
            yield position, end, size


def described_deals(games):
    for seed in range(games):
        members = {"name": "small", "_description": odd_description(seed, (9, 12, 16)[seed % 3])}
        game = dataclass(frozen=True)(type("Game", (PlayedFromDescription,), members))()
        yield from map(game.deal, range(6))


def black_hole_endings(count):
    for number in range(count):
        position = pf.BlackHole().deal(number)
        for move in pf.solve(position).moves[: 22 + number % 12]:
            position.push(move)
        if position.history:
            position.push(random.Random(number).choice(position.legal_moves()))
            yield position


def freecell_endings(count):
    shapes = [(0, 4, 4), (0, 6, 6), (1, 4, 5), (2, 4, 6)]
    return (test_freecell.ending(seed, *shapes[seed % 4]) for seed in range(count))


def golf_endings(count, wrap):
    return (test_golf.small_position(pf.Golf(wrap=wrap), seed) for seed in range(count))


def double_dot_endings(count, wrap):
    return test_double_dot.late_positions(pf.DoubleDot(wrap=wrap), count, seed=2)


def patch_endings(count, runs):
    return test_patch.small_positions(pf.Patch(runs=runs), count, seed=2)


def klondike_endings(count, game):
    dice = random.Random(f"checker {game}")
    endings = (test_klondike.typed_position(game, dice, dice.randint(14, 28)) for _ in range(count))
    # Few are lost, so the solver picks more of those. The plain closed set still judges.
    for number, ending in enumerate(endings):
        if number % 8 == 0 or pf.solve(ending).verdict is pf.Verdict.LOST:
            yield ending


SAMPLES = {
    "black-hole": lambda: black_hole_endings(100 * TIMES),
    "described": lambda: described_deals(50 * TIMES),
    "double-dot": lambda: double_dot_endings(150 * TIMES, False),
    "double-dot:wrap=true": lambda: double_dot_endings(150 * TIMES, True),
    "freecell": lambda: freecell_endings(120 * TIMES),
    "golf": lambda: golf_endings(100 * TIMES, False),
    "golf:wrap=true": lambda: golf_endings(100 * TIMES, True),
    "klondike": lambda: klondike_endings(200 * TIMES, pf.Klondike()),
    "patch": lambda: patch_endings(200 * TIMES, True),
    "patch:runs=false": lambda: patch_endings(200 * TIMES, False),
}


@pytest.mark.parametrize("name", SAMPLES)
def test_the_real_games_lemmas_keep_every_verdict(name):
    ends, shortened, lemmas = Counter(), set(), set()
    for position, truth, plain_size in decided(SAMPLES[name]()):
        ends[truth] += 1
        lemmas.update(lemmas_of(position.game))
        for lemma in lemmas_of(position.game):
            end, size, _, _ = walk_with(position, (lemma,))
            assert end in (truth, "nodes"), f"{lemma}:\n{position}"
            shortened.update([lemma] * (end == "closed" and size < plain_size))
        together = check(position, None, SMALL)  # in Golf, with `fewest-deals`
        assert together.end in (truth, "nodes"), position
        assert together.end != "goal" or is_win(position, together.moves)
    assert min(ends["closed"], ends["goal"]) >= 5, ends
    assert shortened == lemmas or name == "klondike"  # whose lost endings have no empty column


def with_piles_reversed(layout):
    last = len(layout.piles) - 1
    hidden = {
        (area, last - at if area == "pile" else at, depth) for area, at, depth in layout.hidden
    }
    return replace(layout, piles=layout.piles[::-1], hidden=frozenset(hidden))


def successors(position):
    """Their layouts, but for the order of the piles."""
    found = set()
    for move in position.legal_moves():
        position.push(move)
        layout = position._layout()
        found.add(replace(layout, piles=tuple(sorted(layout.piles)), hidden=frozenset()))
        position.pop()
    return found


def test_where_pile_order_holds_no_move_depends_on_it():
    tally = Counter()
    for position in islice(described_deals(100 * TIMES), 0, None, 6):
        for move in pf.playout(position, max_moves=12).moves:
            layout = with_piles_reversed(position._layout())
            try:
                position.game._check_layout(layout)
            except pf.InvalidPositionError:
                tally[lemmas_of(position.game), False] += 1
                break
            mirror = position.game._position_of(layout)
            tally[lemmas_of(position.game), successors(position) == successors(mirror)] += 1
            position.push(move)
    assert tally[("pile-order",), False] == 0
    assert min(tally[("pile-order",), True], tally[(), False]) > 30, tally


def test_the_plain_closed_set_has_each_position_once():
    samples = (described_deals(25), patch_endings(60, True), klondike_endings(60, pf.Klondike()))
    total = 0
    for position, end, size in decided(each for sample in samples for each in sample):
        if end == "closed" and size < 60:
            layouts, waiting = {position._layout()}, [position]
            while waiting:
                for move in (parent := waiting.pop()).legal_moves():
                    child = parent.copy()
                    child.push(move)
                    if child._layout() not in layouts:
                        layouts.add(child._layout())
                        waiting.append(child)
            assert size == len(layouts), position
            total += size
    assert total > 200


@pytest.mark.parametrize("wrap", [False, True])
def test_the_sweep_of_golf_finds_the_wins_of_whole_deals(wrap):
    verdicts = Counter()
    for position in map(pf.Golf(wrap=wrap).deal, range(16 * TIMES)):
        verdict = pf.solve(position).verdict
        verdicts[verdict] += 1
        end, *_ = sweep_golf(position, wrap, Limits(10**6, 1 << 26, math.inf))
        assert end == ("goal" if verdict is pf.Verdict.WON else "closed")
    assert len(verdicts) == 2


@pytest.mark.parametrize("game", test_klondike.OPTION_SETS, ids=str)
def test_no_easier_klondike_loses_a_win(game):
    dice, ends = random.Random(1), Counter()
    for position, truth, _ in decided(klondike_endings(120 * TIMES, game)):
        talon = len(position.waste) + len(position.stock)
        assert check(position, Relaxation(frozenset(), talon), LARGE).end == truth, position
        for _ in range(6):
            free = frozenset(map(pf.Card, dice.sample(range(52), dice.choice([0, 3, 10]))))
            ends[truth, check(position, Relaxation(free, dice.randint(0, talon)), LARGE).end] += 1
    assert ends["goal", "closed"] == 0
    assert min(ends["goal", "goal"], ends["closed", "closed"]) >= 6, ends


def narrow_wins(start, count):
    """Random play that backs out of each loss, and so uses up the position's slack."""
    dice, position = random.Random(count), start.copy()
    for _ in range(count):
        if moves := position.legal_moves():
            position.push(dice.choice(moves))
            if (result := pf.solve(position, max_nodes=3000)).verdict is pf.Verdict.WON:
                yield position.copy(), result.moves
            else:
                position.pop()


@pytest.mark.parametrize(
    "game", ["klondike", "klondike:draw=1,redeals=1", "patch", "patch:runs=false", "double-dot"]
)
def test_no_witness_that_is_found_loses_a_narrow_win(game):
    tried = 0
    for start in map(pf.game(game).deal, range(5 * TIMES)):
        for position, moves in list(narrow_wins(start, 60))[3::6]:
            trials = Trials(position, Limits(5000, 1 << 26, math.inf))
            settle(position, trials)
            assert is_win(position, moves)
            assert trials.proof is None, f"{trials.proof}\n{position}"
            tried += 1
    assert tried >= 10


def nearly_solid_deals():
    """One swap in a pack that has a solid row often makes it just winnable."""
    dice = random.Random(1)
    for number, trial in product([17043898, 47814670, 61175234, 96399379], range(60 * TIMES)):
        pack = list(pf.pack(number))
        one, other = dice.randrange(12, 52), dice.randrange(52)
        pack[one], pack[other] = pack[other], pack[one]
        yield pf.DoubleDot(wrap=trial % 4 == 0).from_pack(pack)


def test_a_solid_row_loses_no_win():
    tally = Counter()
    for position in nearly_solid_deals():
        is_solid = any(check(position, SolidRow(row), SMALL).end == "closed" for row in range(5))
        tally[is_solid, pf.solve(position, max_nodes=10_000).verdict is pf.Verdict.WON] += 1
    assert tally[True, True] == 0
    assert min(tally[True, False], tally[False, True]) > 20, tally


@pytest.mark.parametrize("lemma", sorted(OVER_A_ROW))
def test_a_lemma_over_a_solid_row_keeps_the_verdict(lemma):
    tally = Counter()
    for position, row in product(nearly_solid_deals(), (0, 1)):
        truth, plain_size, *_ = walk_solid_row(position, row, OVER_A_ROW - {lemma}, SMALL)
        end, size, *_ = walk_solid_row(position, row, OVER_A_ROW, SMALL)
        assert {truth, end} != {"closed", "goal"}, position
        tally[end, size < plain_size] += 1
    assert min(tally["closed", True], tally["goal", False]) > 5, tally


def places_in_plain_play(position, cards):
    """Each place in the piles where each of the cards is seen, in a few random games."""
    places = {card: set() for card in cards}
    for seed in range(4):
        played = position.copy()
        for move in pf.playout(position, seed=seed, max_moves=60).moves:
            played.push(move)
            for number, pile in enumerate(played.piles):
                for card in places.keys() & pile:
                    places[card].add((number, pile.index(card)))
            assert move.card not in cards, f"{move} in\n{position}"
    return places


def test_no_card_of_a_solid_row_moves_in_plain_play():
    for number, row in ((17043898, 0), (47814670, 0), (61175234, 1), (96399379, 0)):
        position = pf.DoubleDot().deal(number)
        assert check(position, SolidRow(row), LARGE).end == "closed"
        cards = SolidRow(row).cards(position)
        for column, places in enumerate(places_in_plain_play(position, cards).values()):
            assert {number for number, _ in places} == {column}


def test_no_card_that_klondike_calls_stuck_moves_in_plain_play():
    named = 0
    for position in map(pf.Klondike().deal, range(100 * TIMES)):
        walk = check(position, Relaxation(frozenset(), 24), SMALL)
        if walk.end == "closed":
            cards = [card for card in map(pf.Card, range(52)) if walk.stuck >> card & 1]
            assert all(len(each) == 1 for each in places_in_plain_play(position, cards).values())
            named += len(cards)
    assert named > 50


def test_a_false_witness_is_rejected():
    position = pf.DoubleDot().deal(17043898)
    ends = [check(position, SolidRow(row), LARGE).end for row in range(3)]
    assert ends == ["closed", "goal", "goal"]
    # The red sevens lie over both black eights, and over a lower card of each of their suits.
    position, sevens = pf.Klondike().deal(20060), {pf.Card("7D"), pf.Card("7H")}
    others = frozenset().union(*TWINS) - sevens
    assert check(position, Relaxation(others, 0), LARGE).end == "closed"
    assert check(position, Relaxation(others | sevens, 0), LARGE).end == "goal"


@pytest.mark.parametrize(
    ("game", "witness"),
    [
        ("double-dot", SolidRow(5)),
        ("double-dot", SolidRow(-1)),
        ("double-dot", Relaxation(frozenset(), 0)),
        ("klondike", SolidRow(0)),
        ("klondike:build=suit", Relaxation(frozenset(), 0)),
    ],
)
def test_a_witness_must_fit_the_position(game, witness):
    with pytest.raises(ValueError, match="is no witness for this position"):
        check(pf.game(game).deal(1), witness, SMALL)
