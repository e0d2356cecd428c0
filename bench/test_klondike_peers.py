"""Klondike beside lonelybot, and pyksolve and OpenSpiel (PyPI: pyksolve, open_spiel), on one core.

Run it as `pytest bench/test_klondike_peers.py -s`. peers.py says how lonelybot is found.
"""

import random
import time
from collections import Counter
from statistics import median

import pytest

import patience_fast as pf
from peers import LONELYBOT, run_lonelybot

DEALS = range(1, 201)
PYKSOLVE_STATES = 100_000
STEPS = 100_000
STEPS_A_GAME = 100
ROUNDS = 5
MEDIAN_DEALS = range(1, 1001)
MEDIAN_NODES = 20_000  # for both sides: far above the median deal's


def run_ours(position):
    """The verdict, and the microseconds of the solver and of the whole call."""
    started = time.perf_counter()
    result = pf.solve(position, max_nodes=MEDIAN_NODES)
    return str(result.verdict), result.seconds * 1e6, (time.perf_counter() - started) * 1e6


def median_of_best(rounds, field):
    return median(min(run[field] for run in runs) for runs in zip(*rounds, strict=True))


@pytest.mark.skipif(not LONELYBOT, reason="LONELYBOT_TIMED is not set")
def test_the_median_deal_is_quicker_than_lonelybots():
    positions = list(map(pf.Klondike().deal, MEDIAN_DEALS))
    theirs, ours = [], []
    for _ in range(ROUNDS):
        theirs.append(run_lonelybot(positions, MEDIAN_NODES))
        ours.append(list(map(run_ours, positions)))
    pairs = Counter((peer[0], own[0]) for peer, own in zip(theirs[0], ours[0], strict=True))
    peer, solver, call = median_of_best(theirs, 1), median_of_best(ours, 1), median_of_best(ours, 2)
    print(f"\nlonelybot: {peer:.1f} us; our solver: {solver:.1f} us; our whole call: {call:.1f} us")
    assert pairs["Solved", "lost"] == pairs["Unsolvable", "won"] == 0
    assert solver < peer


def test_solving_beside_pyksolve():
    solver = pytest.importorskip("pyksolve.solver")
    game, peer, answers, theirs = pf.Klondike(), solver.Solitaire(), [], 0.0
    peer.draw_count = game.draw
    for pack in map(pf.pack, DEALS):
        assert peer.load_solitaire("".join(f"{card.rank:02}{card.suit + 1}" for card in pack))
        peer.reset_game()
        started = time.process_time()
        answers.append(peer.solve_fast(max_closed_count=PYKSOLVE_STATES).name)
        theirs += time.process_time() - started

    pf.simulate(game, [1], threads=1)
    started = time.process_time()
    run = pf.simulate(game, DEALS, threads=1)
    ours = time.process_time() - started

    pairs = Counter(zip(answers, (str(pf.Verdict(code)) for code in run.verdicts), strict=True))
    print(f"\npyksolve: {theirs:.2f} s; ours: {ours:.3f} s; ratio {theirs / ours:.0f}")
    for (answer, verdict), deals in sorted(pairs.items()):
        print(f"{deals:4} deals: pyksolve says {answer}, and we say {verdict}")
    assert not any(answer.startswith("Solved") and verdict != "won" for answer, verdict in pairs)
    assert run.unknown == 0
    assert ours < theirs


def seconds_a_step(new_game, list_moves, make):
    """Listing the moves and making one. Both sides pay for the same loop and the same choice."""
    generator, steps, seconds = random.Random(1), 0, 0.0
    while steps < STEPS:
        state = new_game(generator)
        choices = [generator.getrandbits(16) for _ in range(STEPS_A_GAME)]
        started = time.process_time()
        for choice in choices:
            moves = list_moves(state)
            if not moves:
                break
            make(state, moves[choice % len(moves)])
            steps += 1
        seconds += time.process_time() - started
    return seconds / steps


def test_a_step_costs_a_third_of_open_spiels():
    pyspiel = pytest.importorskip("pyspiel")
    game, peer = pf.Klondike(), pyspiel.load_game("solitaire")

    def our_game(generator):
        return game.deal(generator.getrandbits(64))

    def their_game(_):
        """Turning up a card is one of its steps, and counts as one."""
        return peer.new_initial_state()

    ours = theirs = float("inf")
    for _ in range(ROUNDS):
        ours = min(ours, seconds_a_step(our_game, pf.Position.legal_moves, pf.Position.push))
        theirs = min(
            theirs,
            seconds_a_step(their_game, pyspiel.State.legal_actions, pyspiel.State.apply_action),
        )
    print(
        f"\nOpenSpiel: {theirs * 1e9:.0f} ns; ours: {ours * 1e9:.0f} ns; ratio {theirs / ours:.1f}"
    )
    assert 3 * ours <= theirs
