"""The solver's limits, its results, and the calls around it."""

import pickle
import signal
import threading
from pathlib import Path

import pytest

import patience_fast as pf
from support import assert_replays, search_unpruned

GOLDEN = Path(__file__).parent / "golden"
# Lost, but the proof takes far more positions than any test lets the solver make.
OPEN_DEAL = pf.DoubleDot().deal(27125020)


@pytest.mark.parametrize(
    ("limits", "stopped_by"),
    [
        ({"max_nodes": 100_000}, "nodes"),
        ({"max_memory": 1 << 20}, "memory"),
        ({"max_memory": 1}, "memory"),
        ({"max_seconds": 0.01, "max_nodes": None, "max_memory": None}, "seconds"),
    ],
)
@pytest.mark.parametrize("search", [pf.solve, search_unpruned])
def test_a_limit_gives_unknown(search, limits, stopped_by):
    result = search(OPEN_DEAL, **limits)
    assert (result.verdict, result.moves, result.stopped_by) == (pf.Verdict.UNKNOWN, (), stopped_by)


@pytest.mark.parametrize(("game", "number"), [("double-dot", 1), ("patch", 1), ("patch", 186)])
def test_the_node_limit_is_exact(game, number):
    position = pf.game(game).deal(number)
    result = pf.solve(position)
    assert pf.solve(position, max_nodes=result.nodes) == result
    assert pf.solve(position, max_nodes=result.nodes - 1).verdict is pf.Verdict.UNKNOWN
    assert pf.simulate(game, [number], max_nodes=result.nodes - 1).unknown == 1


@pytest.mark.parametrize(
    "work",
    [
        lambda: pf.solve(OPEN_DEAL, max_nodes=None, max_memory=1 << 30),
        lambda: pf.solve_many([OPEN_DEAL] * 50, max_nodes=None),
        lambda: pf.perft(OPEN_DEAL, 40),
        lambda: pf.Batch.from_positions([OPEN_DEAL] * 50).solve_moves(max_nodes=None),
        lambda: pf.solve(pf.DoubleDot().deal(1), shortest=True),
    ],
    ids=["solve", "solve_many", "perft", "solve_moves", "shortest"],
)
def test_ctrl_c_interrupts(work, interruptible):
    timer = threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            work()
    finally:
        timer.cancel()


def test_solve_many_gives_what_solve_does_in_order():
    positions = [pf.game(name).deal(number) for number in (1, 186) for name in ("patch", "golf")]
    assert pf.solve_many(iter(positions), threads=3) == list(map(pf.solve, positions))
    assert pf.solve_many([]) == []


def test_a_won_position_needs_no_moves():
    position = pf.Patch().deal(1)
    end = pf.verify(position, pf.solve(position).moves)
    result = pf.solve(end)
    assert (result.verdict, result.moves, result.nodes) == (pf.Verdict.WON, (), 0)
    assert (end.legal_moves(), pf.perft(end, 0), pf.perft(end, 1)) == ([], 1, 0)


@pytest.mark.parametrize("game", ["double-dot", "patch"])
def test_shorten_takes_moves_out(game):
    plain, short = (pf.simulate(game, range(1, 31), shorten=flag) for flag in (False, True))
    assert (short.lengths <= plain.lengths).all()
    assert short.lengths.mean() < plain.lengths.mean() - 2
    position = pf.game(game).deal(1 + (plain.lengths - short.lengths).argmax())
    assert_replays(position, pf.solve(position, shorten=True).moves)


def test_neither_a_result_nor_a_verdict_has_a_truth_value():
    result = pf.solve(pf.Patch().deal(1))
    for value in (result, *pf.Verdict):
        with pytest.raises(TypeError, match="verdict"):
            bool(value)
    assert [(int(verdict), f"{verdict}") for verdict in pf.Verdict] == [
        (1, "won"),
        (0, "lost"),
        (-1, "unknown"),
    ]


def test_a_reference_position_is_sent_to_the_reference_functions():
    with pytest.raises(TypeError, match="reference position"):
        pf.solve(pf.reference.game("patch").deal(1))


def test_cards_and_moves_line_up_as_text():
    assert f"{pf.Card('7H'):>4}|{pf.Card('7H'):d}|{pf.Move('deal'):<6}|" == "  7H|26|deal  |"


def test_values_pickle_under_their_public_names():
    position = pf.Patch(runs=False).deal(1)
    position.push("AC-F")
    values = (position, pf.solve(position), pf.Card("7H"), pf.Move("JH-KH"), pf.Verdict.LOST)
    pickled = pickle.dumps(values)
    assert pickle.loads(pickled) == values
    assert b"patience_fast._" not in pickled


def test_the_first_pickle_format_still_loads():
    pickled = (GOLDEN / "values-1.pickle").read_bytes()
    position, result, card, move = pickle.loads(pickled)
    assert position == pf.verify(pf.Patch(runs=False).deal(1), "AC-F")
    assert position.history == (pf.Move("AC-F"),)
    assert_replays(position, result.moves)
    assert (card, move) == (pf.Card("7H"), pf.Move("JH-KH"))
