"""`solve(threads=n)`: the same verdicts, one set of limits, and no thread left behind.

Some tests ask for more threads than there are cores, so that each is held up at odd moments.
"""

import io
import json
import os
import signal
import sys
import threading
from dataclasses import replace

import pytest

import patience_fast as pf
from outside import run_python
from patience_fast._cli.serve.server import Server
from patience_fast._core.search import team
from patience_fast._described.solver import search as general_solver
from patience_fast._described.solver.methods import conditions_of
from patience_fast._settings import Cancellation, CancelledError, checked_settings
from patience_fast._solve import play
from support import assert_replays, run_command

WON, LOST, UNKNOWN = pf.Verdict.WON, pf.Verdict.LOST, pf.Verdict.UNKNOWN
# Won and lost deals that take one thread some tens of milliseconds.
HARD = {
    "freecell:cells=3": ([2000000852, 2000003327], [2000000470, 2000002163]),
    "klondike": ([2000000083, 2000000101], [2000000285, 2000000798]),
    "klondike:draw=1,redeals=0": ([2000000241], [2000000054]),
    "black-hole": ([2000008307], [2000000024, 2000003342]),
    "double-dot": ([2002609587], [2000834117, 2006027011]),
    "bakers-game": ([5], [7, 37]),
    "scorpion": ([13, 30], [2, 10]),
    "canfield": ([2, 19], []),
}
# None of these is settled within the limits that the tests give it.
ENDLESS = [("freecell", 24795893), ("double-dot", 27125020), ("forty-thieves", 2000000001)]
NO_LIMITS = {"max_nodes": None, "max_memory": 4 << 30}


@pytest.fixture(autouse=True)
def started(monkeypatch):
    """The threads that searches have started. All must have ended with the test."""
    threads = []

    def recorded(**arguments):
        threads.append(threading.Thread(**arguments))
        return threads[-1]

    monkeypatch.setattr(team, "Thread", recorded)
    yield threads
    assert not any(thread.is_alive() for thread in threads)


def endless():
    return pf.game("forty-thieves").deal(2000000001)


def solve_with(position, threads, **switches):
    return play(position, replace(checked_settings(threads=threads), **switches))


@pytest.mark.parametrize("threads", [2, 5])
@pytest.mark.parametrize("game", HARD)
def test_hard_deals_keep_their_verdicts(game, threads, started):
    for verdict, deals in zip((WON, LOST), HARD[game], strict=True):
        for position in map(pf.game(game).deal, deals):
            result = pf.solve(position, threads=threads)
            assert (result.verdict, result.stopped_by) == (verdict, None)
            if verdict is WON:
                assert_replays(position, result.moves)
    assert started


@pytest.mark.parametrize("game", ["klondike", "black-hole", "freecell:cells=1", "bakers-game"])
def test_verdicts_with_the_whole_team_from_the_first_node(game, started):
    verdicts = set()
    for position in map(pf.game(game).deal, range(1, 16)):
        alone = pf.solve(position, max_nodes=10_000).verdict
        if alone is not UNKNOWN:
            result = solve_with(position, 3, rollouts=False)
            assert result.verdict is alone
            verdicts.add(alone)
            if alone is WON:
                assert_replays(position, result.moves)
    assert verdicts == {WON, LOST}
    assert started


@pytest.mark.parametrize("threads", [2, 7])
@pytest.mark.parametrize(("game", "deal"), [("bakers-game", 7), ("golf", 4)])
def test_the_shared_search_expands_each_position_of_a_proof_once(game, deal, threads, started):
    position = pf.game(game).deal(deal)
    alone = solve_with(position, 1, own_search=False)
    assert alone.verdict is LOST
    assert solve_with(position, threads, own_search=False) == alone
    assert len(started) == threads - 1


@pytest.fixture
def proved_alone():
    """Gives a described game whose solver has no search for a win, until the test ends."""
    games = []

    def game_named(name):
        games.append(pf.game(name))
        general_solver.register_proof_alone(games[-1]._engine)
        return games[-1]

    yield game_named
    for game in games:
        general_solver.register(game._engine, conditions_of(game._description))


@pytest.mark.parametrize("threads", [2, 7])
def test_split_stacks_lose_no_position_and_no_line(threads, proved_alone, started):
    game = proved_alone("scorpion")
    for position in map(game.deal, (2, 8, 32)):
        alone = pf.solve(position)
        assert alone.verdict is LOST
        assert pf.solve(position, threads=threads) == alone
    for position in map(game.deal, (13, 30, 36)):
        assert_replays(position, pf.solve(position, threads=threads).moves)
    assert started


def test_the_shared_search_wins(started):
    position = pf.game("bakers-game").deal(2)
    assert_replays(position, solve_with(position, 3, own_search=False).moves)
    assert started


@pytest.mark.parametrize("game", [*pf.games()[:6], "bakers-game", "canfield"])
def test_an_easy_deal_starts_no_thread_and_repeats(game, started):
    results = [(pf.solve(it, max_nodes=5000), it) for it in map(pf.game(game).deal, range(1, 21))]
    easy = [(result, position) for result, position in results if result.verdict is not UNKNOWN]
    assert easy
    for result, position in easy:
        assert pf.solve(position, threads=4) == result
    assert not started


@pytest.mark.parametrize(("game", "deal"), ENDLESS)
def test_the_limits_are_for_the_whole_team(game, deal, started):
    position = pf.game(game).deal(deal)
    by_nodes = pf.solve(position, threads=3, max_nodes=200_000)
    assert (by_nodes.verdict, by_nodes.stopped_by, by_nodes.nodes) == (UNKNOWN, "nodes", 200_000)
    assert started
    assert pf.solve(position, threads=3, max_seconds=0.02, **NO_LIMITS).stopped_by == "seconds"


@pytest.mark.parametrize(("game", "deal"), ENDLESS[:2])
def test_a_team_runs_out_of_memory(game, deal, started):
    result = pf.solve(pf.game(game).deal(deal), threads=2, max_memory=4 << 20)
    assert (result.verdict, result.stopped_by) == (UNKNOWN, "memory")
    assert started


def test_a_starved_team_proves_nothing(started):
    position = pf.game("beleaguered-castle").deal(2000000042)
    result = pf.solve(position, threads=2, max_memory=4 << 20, max_nodes=600_000)
    assert result.verdict is not LOST
    assert started


def test_a_small_memory_limit_makes_a_small_team(started):
    position = pf.game("bakers-game").deal(7)
    assert pf.solve(position, threads=64, max_memory=3 << 20) == pf.solve(position)
    assert not started
    assert pf.solve(position, threads=64, max_memory=8 << 20).verdict is LOST
    assert len(started) == 3


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.skipif("san" in os.environ.get("LD_PRELOAD", ""), reason="a sanitizer adds its own")
def test_the_process_stays_within_one_memory_limit(tmp_path):
    program = """
import dataclasses, patience_fast as pf
from patience_fast import _settings, _solve
def peak():
    return int(open("/proc/self/status").read().split("VmHWM:")[1].split()[0]) >> 10
position = pf.FreeCell().deal(24795893)
settings = _settings.checked_settings(threads=6, max_memory=24 << 20)
before = peak()
result = _solve.play(position, dataclasses.replace(settings, own_search=False))
print(result.stopped_by, peak() - before)
"""
    stopped_by, mebibytes = run_python(tmp_path, "-c", program).split()
    assert stopped_by == "memory"
    assert 12 <= int(mebibytes) <= 26


@pytest.mark.parametrize("asked", ["shorten", "shortest"])
def test_shortening_follows_a_teams_win(asked, started):
    position = pf.Klondike().deal(2000000216)
    result = pf.solve(position, threads=2, max_nodes=700_000, **{asked: True})
    assert_replays(position, result.moves)
    assert result.stopped_by == {"shorten": None, "shortest": "nodes"}[asked]
    assert (result.lower_bound is not None) == (asked == "shortest")
    assert started


def test_ctrl_c_stops_the_team(started, interruptible):
    position, timer = endless(), threading.Timer(0.1, signal.raise_signal, [signal.SIGINT])
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt):
            pf.solve(position, threads=3, **NO_LIMITS)
    finally:
        timer.cancel()


def test_cancellation_stops_the_team(monkeypatch):
    cancellation, start = Cancellation(), team.Thread

    def cancel_on_starting(**arguments):
        cancellation.set()
        return start(**arguments)

    monkeypatch.setattr(team, "Thread", cancel_on_starting)
    with pytest.raises(CancelledError):
        solve_with(endless(), 3, cancellation=cancellation, max_nodes=2**62)


@pytest.mark.parametrize(
    ("error", "raised"), [(RuntimeError, OSError), (KeyboardInterrupt, KeyboardInterrupt)]
)
def test_a_thread_that_does_not_start(error, raised, monkeypatch, started):
    start = threading.Thread.start

    def start_only_one(thread):
        if len(started) > 1:
            raise error
        start(thread)

    monkeypatch.setattr(threading.Thread, "start", start_only_one)
    with pytest.raises(raised, match="cannot start 4 threads" if raised is OSError else None):
        pf.solve(endless(), threads=4, **NO_LIMITS)


@pytest.mark.parametrize("threads", [0, -1, 1025, 2.0, "2", True])
def test_a_bad_number_of_threads(threads):
    with pytest.raises(pf.OutOfRangeError if type(threads) is int else TypeError, match="threads"):
        pf.solve(pf.Patch().deal(1), threads=threads)


def test_none_is_a_thread_for_each_core(monkeypatch, started):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: range(3), raising=False)
    monkeypatch.setattr("patience_fast._settings.cpu_limit", lambda: None)
    pf.solve(endless(), threads=None, max_nodes=50_000)
    assert len(started) == 2


def test_the_command(started):
    assert run_command("solve", "bakers-game", 7).stdout.startswith("lost")
    assert not started
    assert run_command("solve", "bakers-game", 7, "--threads", 3).stdout.startswith("lost")
    assert len(started) == 2
    refused = run_command("solve", "bakers-game", 7, "--threads", 0)
    assert (refused.exit_code, "--threads must be" in refused.stderr) == (2, True)


def test_the_server_gives_no_more_threads_than_it_has(started):
    def reply_to(threads):
        params = {"game": "bakers-game", "deal": "7", "threads": threads}
        request = json.dumps({"jsonrpc": "2.0", "id": 1, "method": "solve", "params": params})
        replies = io.BytesIO()
        Server(io.BytesIO(request.encode()), replies, 2, 64 << 20).run()
        return json.loads(replies.getvalue())

    assert reply_to(2)["result"]["verdict"] == "lost"
    assert len(started) == 1
    assert "above this server's 2" in reply_to(3)["error"]["message"]
