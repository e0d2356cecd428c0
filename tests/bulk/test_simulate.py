"""Runs that stay in memory: rows, totals, chunks, packs, threads and the command's output."""

import json
import pickle
import signal
import subprocess
import sys
import threading
import time
from itertools import islice

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import patience_fast as pf
from patience_fast._bulk import progress, stream
from patience_fast._bulk.deals import NumberArray, NumberRanges
from patience_fast._bulk.interval import win_interval
from patience_fast._bulk.method import Method
from patience_fast._bulk.precision import deals_needed
from patience_fast._bulk.spec import checked_spec
from patience_fast._bulk.totals import Counts
from support import run_command

LAST = 2**64 - 1


def rows_of(run):
    return list(zip(run.verdicts.tolist(), run.lengths.tolist(), run.nodes.tolist(), strict=True))


def row_of(result):
    return result.verdict.value, len(result.moves), result.nodes


def our_threads():
    return [thread for thread in threading.enumerate() if thread.name == "patience_fast"]


@pytest.mark.parametrize("threads", [1, 2, 7])
def test_rows_are_those_of_single_solves(threads):
    run = pf.simulate("patch", range(1, 501), threads=threads)
    assert rows_of(run) == [row_of(pf.solve(pf.Patch().deal(deal))) for deal in range(1, 501)]
    assert (run.deals.dtype, run.verdicts.dtype) == (np.uint64, np.int8)
    assert run.won == run.won_mask.sum() == 500 - run.lost < 500
    assert pickle.loads(pickle.dumps(run)) == run


@pytest.mark.parametrize(
    ("deals", "expected"),
    [
        ("3-5, 617,4", [3, 4, 5, 617, 4]),
        (range(9, 0, -4), [9, 5, 1]),
        (range(LAST - 1, LAST + 1), [LAST - 1, LAST]),
        (range(0, LAST, 2**63), [0, 2**63]),
        (np.array([7, 2], np.int16), [7, 2]),
        ([np.uint64(LAST), 1], [LAST, 1]),
        (iter([8, 8]), [8, 8]),
        (range(0), []),
    ],
)
def test_deals_come_in_the_order_given(deals, expected):
    assert pf.simulate("patch", deals).deals.tolist() == expected


@given(
    st.lists(st.tuples(st.integers(0, 30), st.integers(0, 6)), max_size=6),
    st.integers(0, 40),
    st.integers(1, 40),
)
def test_ranges_and_arrays_are_cut_and_described_alike(spans, start, size):
    ranges = [range(first, first + length) for first, length in spans]
    numbers = [number for span in ranges for number in span]
    source = NumberRanges(ranges)
    assert source.chunk(start, start + size).numbers().tolist() == numbers[start : start + size]
    assert source.description() == NumberArray(np.array(numbers, np.uint64)).description()


@pytest.mark.parametrize(
    ("arguments", "error", "words"),
    [
        ({"deals": range(-1, 3)}, pf.OutOfRangeError, "-1"),
        ({"deals": [0], "numbering": "ms"}, pf.OutOfRangeError, "from 1"),
        ({"deals": [1.5]}, TypeError, "float"),
        ({"deals": np.ma.array([1, -5], mask=[0, 1])}, pf.PatienceError, "masked"),
        ({"deals": np.ma.array([1, -5], mask=False)}, pf.OutOfRangeError, "-5"),
        ({"deals": np.ma.masked_equal([range(52)], 3)}, pf.PatienceError, "masked"),
        ({"deals": 5}, TypeError, "int"),
        ({"deals": pf.pack(1)}, TypeError, "one pack in a list"),
        ({"deals": np.zeros((2, 2, 52), int)}, TypeError, "not 3"),
        ({}, TypeError, "deals"),
        ({"deals": [1], "threads": 0}, pf.OutOfRangeError, "threads"),
        ({"deals": range(LAST)}, MemoryError, "simulate_totals"),
        ({"deals": np.zeros((2, 51), int)}, pf.InvalidPositionError, "2 by 51"),
        ({"deals": np.zeros((2, 52))}, TypeError, "float64"),
        ({"deals": np.array([range(52), range(256, 308)])}, pf.PatienceError, "pack 2"),
        ({"deals": [pf.pack(1), pf.pack(1)[:-1]]}, pf.InvalidPositionError, "pack 2"),
        ({"deals": [pf.pack(1)], "numbering": "ms"}, pf.PatienceError, "numbering"),
        ({"deals": [1], "retry_unknown": True}, pf.PatienceError, "out="),
        ({"precision": 1}, pf.OutOfRangeError, "half-width"),
        ({"deals": [pf.pack(1)], "precision": 0.1}, pf.PatienceError, "deal numbers"),
    ],
)
def test_bad_input_is_named(arguments, error, words):
    with pytest.raises(error, match=words):
        pf.simulate("patch", **arguments)


def test_wilson_intervals_match_published_ones():
    # Newcombe, Statistics in Medicine 17 (1998), 857-872, table II.
    assert win_interval(81, 0, 263, 0.95) == pytest.approx((0.2553, 0.3662), abs=5e-5)
    assert win_interval(0, 0, 20, 0.95) == pytest.approx((0, 0.1611), abs=5e-5)
    assert win_interval(29, 0, 29, 0.95) == pytest.approx((0.8830, 1), abs=5e-5)


def test_unknown_deals_widen_the_interval_both_ways():
    run = pf.simulate("patch:runs=false", range(1, 301), max_nodes=200)
    assert run.unknown
    assert run.interval() == (
        win_interval(run.won, 0, 300, 0.95)[0],
        win_interval(run.won + run.unknown, 0, 300, 0.95)[1],
    )
    with pytest.raises(pf.OutOfRangeError):
        run.interval(95)


def test_totals_agree_with_rows_and_list_few_deals():
    run = pf.simulate("patch", range(1, 3001), max_nodes=300)
    totals = pf.simulate_totals("patch", range(1, 3001), max_nodes=300)
    assert (len(totals), totals.rate, totals.interval()) == (3000, run.rate, run.interval())
    assert totals.lost_deals == tuple(run.deals[run.verdicts == 0])
    assert totals.unknown_deals == tuple(run.deals[run.verdicts == -1])
    assert totals.lost + totals.unknown > 0
    assert pickle.loads(pickle.dumps(totals)) == totals
    assert pf.simulate_totals("patch:runs=false", range(2000), "random").lost_deals is None


def test_chunks_make_up_the_run():
    chunks = list(pf.simulate_chunks("patch", range(1, 2501), chunk_size=1000))
    assert list(map(len, chunks)) == [1000, 1000, 500]
    assert pf.merge(chunks) == pf.simulate("patch", range(1, 2501))


def test_an_endless_iterator_can_be_left():
    chunks = pf.simulate_chunks("patch", range(LAST), threads=3, chunk_size=10)
    assert [int(chunk.deals[0]) for chunk in islice(chunks, 3)] == [0, 10, 20]
    assert our_threads()
    chunks.close()
    assert not our_threads()


def test_a_program_ends_with_an_iterator_half_read():
    program = "import patience_fast as pf; c = pf.simulate_chunks('patch', range(10**15)); next(c)"
    ended = subprocess.run([sys.executable, "-c", program], capture_output=True, timeout=120)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_a_hard_deal_holds_up_only_its_own_thread(monkeypatch):
    """The first chunk is held until the other thread has played far past it."""
    make_job, far_past = Method.job, threading.Event()

    class Held:
        def __init__(self, job):
            self.job, self.size, self.cancel = job, job.size, job.cancel
            self.turns = iter([True])

        is_all_claimed = property(lambda self: self.job.is_all_claimed)

        def work_with(self, worker):
            if next(self.turns, False):
                assert far_past.wait(60)
            self.job.work_with(worker)

    def job(method, chunk):
        job, rows = make_job(method, chunk)
        if chunk.deals[-1] == 49_999:
            far_past.set()
        return (Held(job) if chunk.start == 0 else job), rows

    expected = pf.simulate("patch", range(50_000))
    monkeypatch.setattr(Method, "job", job)
    assert pf.simulate("patch", range(50_000), threads=2) == expected


def test_rows_in_waiting_are_bounded(monkeypatch):
    monkeypatch.setattr(stream, "_ROWS_AHEAD", 50)
    spec = checked_spec("patch", range(3000), threads=2)
    given_out, chunk = 0, spec.deals.chunk

    def watched_chunk(start, stop):
        assert start < given_out + 100
        return chunk(start, stop)

    monkeypatch.setattr(spec.deals, "chunk", watched_chunk)
    for rows in stream.stream(spec):
        given_out += len(rows)
    assert given_out == 3000


def test_ctrl_c_stops_the_threads(interruptible):
    def interrupt():
        while not our_threads():
            time.sleep(0.01)
        time.sleep(0.05)
        signal.raise_signal(signal.SIGINT)

    threading.Thread(target=interrupt).start()
    with pytest.raises(KeyboardInterrupt):
        pf.simulate_totals("patch", range(LAST), threads=2)
    assert not our_threads()


def test_packs_play_as_their_deal_numbers_do(tmp_path):
    packs = [pf.pack(deal) for deal in range(101, 401)]
    lines = [" ".join(map(str, pack)) for pack in packs]
    (tmp_path / "packs.txt").write_text("\n".join(["# my packs", *lines]))
    expected = rows_of(pf.simulate("patch", range(101, 401)))
    np.save(tmp_path / "packs.npy", packs)
    mapped = np.load(tmp_path / "packs.npy", mmap_mode="r")
    arrays = (np.array(packs), np.asfortranarray(packs), pd.DataFrame(np.array(packs)), mapped)
    for deals in (packs, lines, *arrays, tmp_path / "packs.txt"):
        run = pf.simulate("patch", deals)
        assert rows_of(run) == expected
        assert (run.numbering, run.deals.tolist()) == ("packs", list(range(1, 301)))


def test_packs_are_played_as_they_were_when_checked():
    packs = np.array([pf.pack(deal) for deal in range(50)], np.uint8)
    expected, chunks = pf.simulate("patch", packs), pf.simulate_chunks("patch", packs)
    packs[:] = packs[0]
    assert next(chunks) == expected


def test_a_mapped_file_of_packs_that_is_spoilt_during_the_run(tmp_path):
    np.save(tmp_path / "packs.npy", [pf.pack(deal) for deal in range(50)])
    chunks = pf.simulate_chunks("patch", np.load(tmp_path / "packs.npy", mmap_mode="r"))
    np.load(tmp_path / "packs.npy", mmap_mode="r+")[7, 3] = 200
    with pytest.raises(pf.InvalidPositionError, match="has changed since the run began"):
        next(chunks)


def test_a_bad_line_of_packs_is_found_before_any_work(tmp_path):
    good = " ".join(map(str, pf.pack(1)))
    (tmp_path / "packs.txt").write_text(f"{good}\n{good[3:]}\n")
    words = ("--packs", tmp_path / "packs.txt", "--out", tmp_path / "run.csv")
    result = run_command("simulate", "patch", *words)
    assert (result.exit_code, "line 2" in result.stderr) == (2, True)
    assert [path.name for path in tmp_path.iterdir()] == ["packs.txt"]


def test_own_players_and_effort_reach_the_deals():
    def last_move(view, moves):
        return moves[-1]

    game = pf.Patch()
    for player, options in ((last_move, {}), ("fair", {"effort": 2})):
        expected = [row_of(pf.playout(game.deal(deal), player, **options)) for deal in (1, 2, 3)]
        assert rows_of(pf.simulate(game, [1, 2, 3], player, **options)) == expected
        assert rows_of(pf.simulate(game, [*map(pf.pack, (1, 2, 3))], player, **options)) == expected
    assert pf.simulate(game, [1], last_move).player == "last_move"
    with pytest.raises(pf.IllegalMoveError, match="deal 7"):
        pf.simulate(game, [7], lambda view, moves: "KS-F")


@pytest.mark.parametrize(("player", "half_width"), [("solver", 0.002), ("random", 0.01)])
def test_precision_is_reached_without_waste(player, half_width):
    run = pf.simulate("patch", player=player, precision=half_width)
    low, high = run.interval()
    assert half_width / 2 < (high - low) / 2 <= half_width
    assert run.deals.tolist() == list(range(1, len(run) + 1))


def test_precision_takes_the_first_of_the_deals_given():
    run = pf.simulate("patch", range(5000, 10**12), precision=0.01)
    assert (run.deals[0], len(run)) == (5000, len(pf.simulate("patch", precision=0.01)))
    with pytest.raises(pf.OutOfRangeError, match="only 50"):
        pf.simulate("patch", range(50), precision=0.01)
    with pytest.raises(pf.OutOfRangeError, match="pilot's"):
        pf.simulate("patch", range(LAST, 0, -1), precision=0.01)


def test_deals_needed_follow_the_textbook_and_grow_with_unknowns():
    assert deals_needed(Counts(200, 200), 0.01) == pytest.approx(9604, abs=5)
    assert deals_needed(Counts(198, 198, 4), 0.01) == pytest.approx(4 * 9604, rel=0.01)


def test_the_command_says_when_unknowns_put_a_precision_out_of_reach():
    result = run_command("simulate", "patch:runs=false", "--precision", "1%", "--max-nodes", 50)
    assert result.exit_code == 2
    assert "1% is out of reach" in result.stderr


def test_the_command_prints_text_and_json():
    run = pf.simulate("patch", "1-200,617")
    lost = [str(deal) for deal in run.deals[~run.won_mask]]
    text = run_command("simulate", "patch", "--deals", "1-200,617").stdout.splitlines()
    assert text[1] == f"won {run.won}, lost {run.lost}, unknown 0"
    assert text[2].startswith(f"win rate {run.rate:.2%} (95% interval ")
    assert text[3] == f"lost deals: {' '.join(lost)}"
    words = ("simulate", "patch", "--deals-from", "-", "--json")
    answer = json.loads(run_command(*words, stdin="1-200\n617\n").stdout)
    assert answer.pop("seconds") > 0
    assert answer == {
        "game": "patch",
        "player": "solver",
        "numbering": "native",
        "deals": 201,
        "won": run.won,
        "lost": run.lost,
        "unknown": 0,
        "rate": run.rate,
        "interval": list(run.interval()),
        "lost_deals": lost,
        "unknown_deals": [],
    }


@pytest.mark.parametrize(
    "words",
    [(), ("--deals", "5-1"), ("--deals", 1, "--packs", "x"), ("--precision", "fine")],
)
def test_the_command_refuses_bad_input(words):
    result = run_command("simulate", "patch", *words)
    assert (result.exit_code, result.stdout) == (2, "")


def test_progress_off_a_terminal_is_a_plain_line_now_and_then(monkeypatch, capsys):
    clock = 0
    monkeypatch.setattr(progress, "perf_counter", lambda: clock)
    with progress.progress_display("patch", 10_000, Counts(1000), True) as show:
        for clock in range(1, 31):
            show(Counts(1000 + 50 * clock, 50 * clock))
    assert capsys.readouterr().err.splitlines() == [
        "patch: 2,000 of 10,000 deals, 100 deals/s, 0:01:20 left, won 73.1% to 76.8%",
        "patch: 4,000 of 10,000 deals, 100 deals/s, 0:01:00 left, won 61.0% to 64.0%",
    ]


def test_progress_on_a_terminal_is_a_bar(monkeypatch, capsys):
    monkeypatch.setattr(progress, "_SECONDS_BETWEEN_FRAMES", 0)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    monkeypatch.setenv("TERM", "xterm")
    pf.simulate("patch", range(2000))
    shown = capsys.readouterr().err
    assert all(words in shown for words in ("100%", "deals/s", "left", "won 9"))
    pf.simulate("patch", range(2000), progress=False)
    assert capsys.readouterr().err == ""


def test_a_masked_array_does_not_get_into_a_batch():
    with pytest.raises(pf.PatienceError, match="masked"):
        pf.Batch("patch", np.ma.masked_less([1, -5], 0))
