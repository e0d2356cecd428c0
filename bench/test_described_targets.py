"""The general solver against its targets and the specialists, in CPU time on one core.

Run it as `pytest bench/test_described_targets.py`. It takes about three minutes. peers.py says
how the peers are found.
"""

from dataclasses import replace
from time import process_time

import pytest

import patience_fast as pf
from patience_fast._core.players.worker import Worker
from patience_fast._described.solver.search import size_of_proof
from patience_fast._settings import checked_settings
from peers import FREECELL_SOLVER, LONELYBOT, FreecellSolver, run_lonelybot

# Its name for each game, and its quickest presets there of the eleven tried on other deals.
SPECIALIST = {
    "freecell": ("freecell", ("looking-glass", "cookie-monster")),
    "bakers-game": ("bakers_game", ("cool-jives", "three-eighty")),
    "seahaven-towers": ("seahaven", ("looking-glass", "cookie-monster")),
    "simple-simon": ("simple_simon", ("the-last-mohican",)),
}
PEER_STATES = 100_000
OUR_NODES = 500_000  # a state of the peer's takes about as long as five
KLONDIKE_STATES = 10_000_000  # about two seconds of lonelybot's


def timed(game, count, **limits):
    pf.simulate(game, [1], max_nodes=1, progress=False)  # imports are no part of a deal's time
    started = process_time()
    run = pf.simulate(game, range(1, count + 1), threads=1, progress=False, **limits)
    return run, process_time() - started


def test_double_dot_within_30_times_the_hand_tuned(report):
    _, tuned = timed(pf.DoubleDot(), 200_000)
    run, described = timed(pf.DescribedGame("double-dot"), 200_000)
    report(f"double-dot: {described / tuned:.1f} times as long, {run.unknown} unknown")
    assert described <= 30 * tuned


def test_double_dot_with_seven_columns(report):
    run, seconds = timed(pf.game("double-dot:columns=7"), 20_000, max_nodes=1_000_000)
    report(f"seven columns: {run.unknown} of 20,000 unknown, {seconds:.1f} s")
    assert run.unknown <= 20


@pytest.mark.skipif(not FREECELL_SOLVER, reason="Freecell Solver is not installed")
@pytest.mark.parametrize("name", SPECIALIST)
def test_level_with_freecell_solver(report, name):
    game, count = pf.DescribedGame(name), 1000
    run, ours = timed(game, count, max_nodes=OUR_NODES)
    boards = [FreecellSolver.board_of(game.deal(number)) for number in range(1, count + 1)]
    ratios = []
    for preset in SPECIALIST[name][1]:
        peer = FreecellSolver("--game", SPECIALIST[name][0], "-l", preset, "-mi", PEER_STATES)
        started = process_time()
        won = sum(map(peer.solve, boards))
        ratios.append((process_time() - started) / ours)
        report(
            f"{name}: {ratios[-1]:.2f} times as fast as {preset}, which wins {won}; "
            f"we win {run.won} in {ours:.2f} s, with {run.unknown} unknown"
        )
    assert min(ratios) >= 1


@pytest.mark.skipif(not LONELYBOT, reason="LONELYBOT_TIMED is not set")
def test_klondike_is_ahead_of_lonelybot(report):
    game, count = pf.DescribedGame("klondike"), 1000
    run, ours = timed(game, count, max_seconds=2)
    answers = run_lonelybot(map(game.deal, range(1, count + 1)), KLONDIKE_STATES)
    theirs = sum(microseconds for _, microseconds in answers) / 1e6
    verdicts = [{"Solved": 1, "Unsolvable": 0}.get(name, -1) for name, _ in answers]
    report(
        f"klondike: {ours:.1f} s with {run.unknown} unknown; "
        f"lonelybot {theirs:.1f} s with {verdicts.count(-1)}"
    )
    assert not any({*pair} == {0, 1} for pair in zip(verdicts, run.verdicts, strict=True))
    assert ours < theirs


def test_spider(report):
    run, seconds = timed(pf.game("spider"), 100, max_seconds=10, max_nodes=None)
    report(f"spider: {run.won} won and {run.lost} lost of 100, in {seconds:.0f} s")
    assert run.won >= 80


@pytest.mark.parametrize("name", ["pyramid", "tri-peaks"])
def test_no_deal_is_unknown(report, name):
    run, seconds = timed(pf.game(name), 10_000)
    report(f"{name}: {run.won} won, {run.lost} lost, {run.unknown} unknown, in {seconds:.0f} s")
    assert run.unknown == 0


@pytest.mark.parametrize("name", ["forty-thieves", "beleaguered-castle"])
def test_bytes_for_a_stored_position(report, name):
    """The first proof of a million positions that fills its memory, its stack included."""
    limit = 64 << 20
    worker = Worker(replace(checked_settings(max_memory=limit), rollouts=False))
    sizes = (size_of_proof(worker, pf.game(name).deal(number)) for number in range(1, 200))
    positions, used = next(size for size in sizes if size[0] > 1_000_000)
    report(f"{name}: {positions:,} positions at {used / positions:.1f} bytes")
    assert used <= limit
    assert used <= 32 * positions
