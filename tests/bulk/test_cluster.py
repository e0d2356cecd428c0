"""A real Dask cluster of two worker processes, on the loopback interface."""

import json
import os
import socket
import subprocess
import sys
import threading
from types import SimpleNamespace
from unittest.mock import Mock

import dask
import numpy as np
import psutil
import pytest
from dask.utils import parse_bytes, parse_timedelta
from distributed import Client, LocalCluster

import patience_fast as pf
from patience_fast._bulk import cluster, remote, stream
from patience_fast._bulk.method import Method
from patience_fast._bulk.spec import checked_spec
from support import LOOPBACK, run_command


@pytest.fixture(scope="module")
def client():
    with LocalCluster(n_workers=2, **LOOPBACK) as workers, Client(workers) as client:
        yield client


@pytest.mark.parametrize(
    "arguments",
    [
        {"game": "patch:runs=false", "deals": "1-900,5000", "max_nodes": 500},
        {"game": "double-dot", "deals": range(1, 200), "player": "random", "seed": 4},
        {"game": "patch", "deals": np.array([pf.pack(deal) for deal in range(99)])},
        {"game": "patch", "deals": [3, 1, 2], "player": lambda view, moves: moves[0]},
        {"game": "patch", "deals": range(9), "player": lambda view, moves, rng: rng.choice(moves)},
    ],
)
def test_a_cluster_gives_the_rows_of_a_local_run(client, arguments):
    assert pf.simulate(**arguments, client=client) == pf.simulate(**arguments)


def test_the_command_writes_the_file_of_a_local_run(client, tmp_path):
    words = ("simulate", "patch", "--deals", "1-5000", "--json", "--out")
    local = run_command(*words, tmp_path / "local.csv")
    theirs = run_command(*words, tmp_path / "remote.csv", "--scheduler", client.scheduler.address)
    assert json.loads(theirs.stdout)["interval"] == json.loads(local.stdout)["interval"]
    assert (tmp_path / "remote.csv").read_bytes() == (tmp_path / "local.csv").read_bytes()


@pytest.mark.parametrize("largest", [0, 255, 256, 2**16, 2**32, 2**64 - 1])
def test_counts_are_sent_whole(largest):
    assert remote._narrowed(np.array([0, largest], np.uint64)).tolist() == [0, largest]


@pytest.mark.parametrize("deals", [np.arange(9), [pf.pack(1)]])
def test_no_batch_is_large_enough_for_dask_to_warn(client, deals):
    spec = checked_spec("patch", deals)
    executor, one = cluster.ClusterExecutor(spec.method, client), spec.deals.chunk(0, 1)
    executor._played, executor._seconds_played = 10**9, 1.0
    size = executor.chunk_size(0, 10**12) * (one.deals if one.packs is None else one.packs).nbytes
    assert size < parse_bytes(dask.config.get("distributed.admin.large-graph-warning-threshold"))


def test_workers_with_another_search_are_refused(client, monkeypatch):
    monkeypatch.setattr(Method, "signature", lambda method: "of another release")
    with pytest.raises(pf.PatienceError, match="one release on every machine"):
        pf.simulate("patch", range(100), client=client)


def test_a_worker_killed_mid_run_loses_nothing(client, monkeypatch):
    monkeypatch.setattr(cluster, "_LARGEST_CHUNK", 2000)
    address, victim = client.run(os.getpid).popitem()
    chunks = []
    for chunk in pf.simulate_chunks("patch", range(60_000), client=client, chunk_size=10_000):
        if not chunks:
            psutil.Process(victim).kill()
        chunks.append(chunk)
    assert pf.merge(chunks) == pf.simulate("patch", range(60_000))
    assert address not in client.nthreads()


def test_a_cluster_without_workers_is_waited_for(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_WARN_OF_NO_WORKERS", 0)
    warned = []
    with (
        LocalCluster(n_workers=0, processes=False, protocol="tcp", **LOOPBACK) as queued,
        Client(queued) as client,
    ):

        def warn(message, **_):
            warned.append(message)
            queued.scale(1)

        monkeypatch.setattr(cluster, "warnings", SimpleNamespace(warn=warn))
        assert pf.simulate("patch", [1], client=client) == pf.simulate("patch", [1])
    assert warned == ["the cluster has no worker: waiting for one"]
    with pytest.raises(ConnectionError, match="closed"):
        pf.simulate("patch", [1], client=client)


@pytest.mark.parametrize("rate", [10, 2_000_000])
def test_a_long_run_asks_an_adaptive_cluster_for_more_workers(client, monkeypatch, rate):
    """Dask wants a thread for each `target-duration` of tasks that it has been given."""
    spec, given = checked_spec("patch", range(10**12), client=client), []
    executor = cluster.ClusterExecutor(spec.method, client)
    executor._played, executor._seconds_played = 100 * rate, 100.0
    monkeypatch.setattr(stream, "_executor_for", lambda spec: executor)
    monkeypatch.setattr(client, "submit", lambda *_, **__: Mock())

    def collect():
        given.extend(len(chunk.deals) for chunk, _ in executor._chunks.values())
        executor._chunks.clear()
        raise KeyboardInterrupt

    monkeypatch.setattr(executor, "collect", collect)
    with pytest.raises(KeyboardInterrupt):
        next(stream.stream(spec))
    target = parse_timedelta(dask.config.get("distributed.adaptive.target-duration"))
    assert sum(given) / rate > 1.5 * target * executor.threads


@pytest.mark.parametrize("kind", [TimeoutError, FileNotFoundError, ImportError, SystemExit])
def test_a_players_error_is_raised_as_it_is(client, kind):
    def player(view, moves):
        raise kind("my own")

    with pytest.raises(kind, match="my own") as caught:
        pf.simulate("patch", [7], player, client=client)
    assert "in player" in caught.value.__notes__[-1]


def test_what_cannot_be_pickled_is_named(client):
    def player(view, moves):
        raise ValueError("my own", threading.Lock())

    with pytest.raises(RuntimeError, match=r"ValueError: .*my own"):
        pf.simulate("patch", [7], player, client=client)
    with pytest.raises(TypeError, match="cannot be sent to a cluster"):
        pf.simulate("patch", [7], lambda view, moves, lock=threading.Lock(): None, client=client)  # noqa: B008


def test_the_scheduler_needs_no_package_and_a_worker_without_it_is_named():
    program = f"""
import sys
sys.modules["patience_fast"] = None
from distributed import LocalCluster
with LocalCluster(n_workers=1, **{LOOPBACK}) as cluster:
    print(cluster.scheduler_address, flush=True)
    sys.stdin.read()
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", program], **pipes) as process:
        address = process.stdout.readline().strip()
        words = ("simulate", "patch", "--deals", "1-9", "--scheduler", address)
        with Client(address, set_as_default=False) as client:
            client.run(exec, "import sys; sys.modules['patience_fast'] = None", {})
            refused = run_command(*words)
            client.run(exec, "import sys; del sys.modules['patience_fast']", {})
        assert run_command(*words).exit_code == 0
    assert (refused.exit_code, "a worker cannot load the run" in refused.stderr) == (2, True)


def test_deaths_of_a_lone_worker_end_a_run_only_if_they_go_on(tmp_path, monkeypatch):
    def player(view, moves):
        for life in tmp_path.iterdir():
            life.unlink()
            psutil.Process().kill()

    monkeypatch.setattr(cluster, "_MOST_TRIES", 2)
    patient = {"scheduler.allowed-failures": 0, "deploy.lost-worker-timeout": "300s"}
    with (
        dask.config.set({f"distributed.{name}": value for name, value in patient.items()}),
        LocalCluster(n_workers=1, **LOOPBACK) as lone,
        Client(lone) as client,
    ):
        (tmp_path / "one").touch()
        assert pf.simulate("patch", [7], player, client=client).lost == 1
        for name in ("one", "two"):
            (tmp_path / name).touch()
        with pytest.raises(ConnectionError, match=r"2 workers have died .* deal 7"):
            pf.simulate("patch", [7], player, client=client)


def test_an_address_where_nothing_listens_is_an_error(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        result = run_command("simulate", "patch", "--deals", 1, "--scheduler", address)
    assert (result.exit_code, "no Dask scheduler answers" in result.stderr) == (4, True)


def test_a_client_is_a_client_and_brings_its_own_threads(client):
    with pytest.raises(TypeError, match="Dask Client"):
        pf.simulate("patch", [1], client=object())
    with pytest.raises(pf.PatienceError, match="threads"):
        pf.simulate("patch", [1], threads=2, client=client)
