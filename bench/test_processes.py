"""Start-up time, thread scaling and peak memory, each in processes of its own."""

import json
import os
import subprocess
import sys
from statistics import median
from subprocess import PIPE
from time import perf_counter

import pytest

COMMAND = [sys.executable, "-m", "patience_fast"]
MIB = 1 << 20
# Left open by the default limits, so it uses all the memory that it is given.
OPEN_GAME, OPEN_DEAL = "forty-thieves", 3


def wall_seconds(*commands):
    started = perf_counter()
    running = [subprocess.Popen(command, stdout=subprocess.DEVNULL) for command in commands]
    assert [process.wait() for process in running] == [0] * len(running)
    return perf_counter() - started


def best_ratio(first, second, rounds):
    times = [(wall_seconds(*first), wall_seconds(*second)) for _ in range(rounds)]
    return min(pair[0] for pair in times) / min(pair[1] for pair in times)


def simulate(game, deals, *options):
    return [*COMMAND, "simulate", game, "--deals", deals, "--no-progress", *options]


def solve_request(game, deal):
    params = {"game": game, "deal": str(deal)}
    request = {"jsonrpc": "2.0", "id": deal, "method": "solve", "params": params}
    return f"{json.dumps(request)}\n".encode()


def peak_bytes(command, requests=b""):
    # Not getrusage: a child's peak there starts from the size of this process.
    script = (
        "import atexit, runpy, sys\n"
        "atexit.register(lambda: print(open('/proc/self/status').read(), file=sys.stderr))\n"
        "runpy.run_module('patience_fast', run_name='__main__')"
    )
    words = [sys.executable, "-c", script, *command[len(COMMAND) :]]
    status = subprocess.run(words, input=requests, capture_output=True, check=True).stderr
    return 1024 * int(status.partition(b"VmHWM:")[2].split()[0])


def test_solving_a_deal_starts_about_as_fast_as_numpy(report):
    solve, numpy = [*COMMAND, "solve", "double-dot", "1"], [sys.executable, "-c", "import numpy"]
    ratio = best_ratio([solve], [numpy], rounds=20)
    report(f"solve takes {ratio:.2f} times as long as importing numpy")
    assert ratio <= 1.5


@pytest.mark.parametrize("game", ["double-dot", "patch", "freecell"])
def test_a_served_solve_takes_under_a_millisecond(report, game):
    """From making the request's JSON to having read the reply's."""
    times = []
    with subprocess.Popen([*COMMAND, "serve"], stdin=PIPE, stdout=PIPE) as server:
        for deal in range(1, 1001):
            started = perf_counter()
            server.stdin.write(solve_request(game, deal))
            server.stdin.flush()
            result = json.loads(server.stdout.readline())["result"]
            times.append(perf_counter() - started)
            assert result["verdict"] != "unknown"
    report(f"{game}: the median round trip of a solve is {median(times) * 1000:.2f} ms")
    assert median(times) < 0.001


@pytest.mark.skipif((os.cpu_count() or 1) < 2, reason="needs two cores")
@pytest.mark.parametrize("game", ["double-dot", "patch"])
def test_two_threads_match_two_processes(report, game, scale):
    half = f"1-{300_000 * scale}"
    threads = [simulate(game, f"{half},{half}", "--threads", "2")]
    ratio = best_ratio(threads, [simulate(game, half, "--threads", "1")] * 2, rounds=3)
    report(f"{game}: two threads take {ratio:.2f} times as long as two processes")
    assert ratio <= 1.1


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
class TestPeakMemory:
    def test_stays_within_the_limit(self, report, scale):
        limit = 16 * scale
        idle = peak_bytes(simulate(OPEN_GAME, "1", "--max-nodes", "1"))
        hard = simulate(OPEN_GAME, f"{OPEN_DEAL},{OPEN_DEAL}", "--threads", "1")
        used = (peak_bytes([*hard, "--max-memory", f"{limit}M"]) - idle) / MIB
        report(f"a limit of {limit} MiB: {used:.1f} MiB above an idle run")
        assert limit / 3 < used <= limit + 1

    def test_does_not_grow_with_the_deals(self, report):
        few, many = (peak_bytes(simulate("patch", f"1-{last}")) for last in (10**6, 10**7))
        report(f"{few / MIB:.0f} MiB for a million deals, {many / MIB:.0f} MiB for ten million")
        assert many < 1.1 * few

    def test_a_server_stays_within_its_limits(self, report):
        serve = [*COMMAND, "serve", "--threads", "2", "--max-memory", "16M"]
        idle = peak_bytes(serve, solve_request("double-dot", 1))
        flood = solve_request(OPEN_GAME, OPEN_DEAL) * 4 + solve_request("double-dot", 1) * 30_000
        used = (peak_bytes(serve, flood + b"x" * 100 * MIB) - idle) / MIB
        report(f"two threads of 16 MiB, flooded: {used:.0f} MiB above an idle {idle / MIB:.0f} MiB")
        assert used < 2 * 16 + 24

    def test_a_default_run_stays_under_a_gigabyte(self, report):
        peak = peak_bytes(simulate(OPEN_GAME, f"{OPEN_DEAL},{OPEN_DEAL}", "--threads", "2"))
        report(f"two threads, each on a deal that fills its memory: {peak / MIB:.0f} MiB")
        assert peak < 10**9
