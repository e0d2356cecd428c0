"""Whatever stops a run, the same command finishes it with the rows of an unbroken one."""

import errno
import json
import os
import random
import signal
import stat
import subprocess
import sys
import time
import warnings
from itertools import count
from pathlib import Path

import pytest

import patience_fast as pf
from consoles import INTERRUPTIBLE, IS_WINDOWS, press_ctrl_c
from patience_fast._bulk.store.csv import CsvFile
from patience_fast._bulk.store.files import when_free
from patience_fast._bulk.store.parquet import ParquetFile
from support import run_command

SIZE = 100_000
# The command, with small chunks and a save after each, so that a short run has many. It stalls
# after a given number of them, so that it cannot finish before a slow test has killed it.
HURRIED = """
import signal, sys, time
from patience_fast._bulk import executor
from patience_fast._bulk.store import csv
from patience_fast._cli import main

def chunk_size(*_):
    if next(chunks, None) is None:
        time.sleep(120)
    return 1000

chunks = iter(range(int(sys.argv.pop())))
executor.ThreadExecutor.chunk_size = chunk_size
csv.CsvFile.SECONDS_BETWEEN_SAVES = 0
if sys.argv[-1].endswith(".parquet"):
    from patience_fast._bulk.store import parquet
    parquet.ParquetFile.SECONDS_BETWEEN_SAVES = 0
signal.signal(signal.SIGINT, signal.default_int_handler)
main()
"""
KILLED = 1 if IS_WINDOWS else -signal.SIGKILL
limits_files = pytest.mark.skipif(IS_WINDOWS, reason="Windows has no limit on a process's files")


@pytest.fixture(params=["run.csv", "run.parquet"])
def out(request, tmp_path):
    return tmp_path / request.param


@pytest.fixture(scope="module")
def unbroken():
    return pf.simulate("patch", range(1, SIZE + 1))


def words_for(out):
    return ["simulate", "patch", "--deals", f"1-{SIZE}", "--threads", "2", "--out", str(out)]


def start(out, chunks=20, **options):
    command = [sys.executable, "-c", HURRIED, *words_for(out), str(chunks)]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, **options)


def limit_files(size):
    import resource

    return lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))


def rows_saved(out):
    meta = Path(f"{out}.meta.json")
    totals = json.loads(when_free(meta.read_text))["totals"] if meta.exists() else {}
    return sum(totals.get(verdict, 0) for verdict in ("won", "lost", "unknown"))


def wait_for_more_rows(process, out):
    before, deadline = rows_saved(out), time.monotonic() + 120
    while rows_saved(out) == before and process.poll() is None:
        assert time.monotonic() < deadline
        time.sleep(0.002)


def assert_finishes_as(unbroken, out):
    assert run_command(*words_for(out)).exit_code == 0
    assert pf.load(out) == unbroken
    assert sorted(path.name for path in out.parent.iterdir()) == [out.name, f"{out.name}.meta.json"]


def test_kills_at_random_moments_lose_nothing(out, unbroken):
    moments = random.Random(1)
    kill = subprocess.Popen.kill
    for end in (kill, press_ctrl_c, kill, kill):
        before = rows_saved(out)
        with start(out, **INTERRUPTIBLE) as process:
            wait_for_more_rows(process, out)
            time.sleep(moments.uniform(0, 0.01))
            end(process)
            status = process.wait(120)
        assert status == (KILLED if end is kill else 130)
        with pytest.warns(UserWarning, match="not finished"):
            so_far = pf.load(out)
        assert before < len(so_far) < SIZE
        assert so_far.nodes.tolist() == unbroken.nodes[: len(so_far)].tolist()
    assert_finishes_as(unbroken, out)


def test_a_live_writer_keeps_a_second_out(tmp_path):
    out = tmp_path / "run.csv"
    with start(out) as process:
        wait_for_more_rows(process, out)
        second = run_command(*words_for(out))
        process.kill()
    assert (second.exit_code, "another run is writing" in second.stderr) == (2, True)


@limits_files
def test_a_full_disk_loses_nothing(out, unbroken):
    # CSV meets the limit in mid-line, Parquet as it joins its parts.
    with start(out, chunks=SIZE, preexec_fn=limit_files(100_003)) as process:
        _, errors = process.communicate(timeout=120)
    assert process.returncode == 4
    assert b"the same command carries on" in errors
    assert rows_saved(out) > 0
    if out.suffix == ".csv":
        assert out.read_text().endswith("\n")
    assert_finishes_as(unbroken, out)


@pytest.mark.parametrize("fault", [KeyboardInterrupt(), OSError(errno.ENOSPC, "full")])
def test_the_way_to_resume_does_not_overwrite_again(tmp_path, monkeypatch, fault):
    def append(*_):
        raise fault

    monkeypatch.setattr(CsvFile, "append", append)
    result = run_command(*words_for(tmp_path / "run.csv"), "--overwrite")
    assert "the same command without --overwrite carries on" in result.stderr


@limits_files
def test_no_room_for_the_packs_is_named(tmp_path):
    packs = tmp_path / "packs.txt"
    packs.write_text(f"{' '.join(map(str, pf.pack(1)))}\n" * 50)
    ended = subprocess.run(
        [sys.executable, "-B", "-m", "patience_fast", "simulate", "patch", "--packs", packs],
        preexec_fn=limit_files(1000),
        capture_output=True,
        text=True,
        timeout=120,
    )
    assert (ended.returncode, "in a temporary file" in ended.stderr.splitlines()[-1]) == (4, True)


def test_a_resumed_run_plays_only_what_is_left(tmp_path, monkeypatch):
    def player(view, moves):
        asked.append(view)
        if len(asked) == stop_at:
            raise KeyboardInterrupt

    asked, stop_at = [], 40
    monkeypatch.setattr("patience_fast._bulk.executor._CHUNK_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        pf.simulate("patch", range(100), player, out=tmp_path / "run.csv")
    saved, asked, stop_at = rows_saved(tmp_path / "run.csv"), [], None
    pf.simulate("patch", range(100), player, out=tmp_path / "run.csv")
    probes = 4
    assert (saved, len(asked)) == (39 - probes, 100 - saved + probes)


@pytest.mark.parametrize("retrying", [False, True])
def test_a_failure_at_every_rename_in_turn_loses_nothing(out, monkeypatch, retrying):
    """From the chosen rename on, every one fails, as on a disk that has gone away."""
    game, deals, rename = "patch:runs=false", range(1, 61), os.replace
    expected = pf.simulate(game, deals, max_nodes=2000)
    monkeypatch.setattr("patience_fast._bulk.executor.ThreadExecutor.chunk_size", lambda *_: 25)
    for table in (CsvFile, ParquetFile):
        monkeypatch.setattr(table, "SECONDS_BETWEEN_SAVES", 0)

    def failing_rename(source, target):
        if next(renames) >= allowed:
            raise OSError(errno.ENOSPC, "full")
        rename(source, target)

    for allowed in count():
        path, renames = out.with_stem(f"run{allowed}"), count()
        arguments = {"max_nodes": 2000, "out": path, "retry_unknown": retrying}
        first = pf.simulate(game, deals, max_nodes=100, out=path) if retrying else None
        with monkeypatch.context() as patched:
            patched.setattr(os, "replace", failing_rename)
            try:
                pf.simulate(game, deals, **arguments)
                break
            except OSError:
                pass
        if retrying:
            with warnings.catch_warnings(action="error"):
                assert pf.load(path) in (first, expected)
        assert pf.simulate(game, deals, **arguments) == pf.load(path) == expected
        assert len(list(out.parent.glob(f"{path.name}*"))) == 2
    assert allowed > 5


def meddle(monkeypatch, at_save, action):
    """Has a run save every 5,000 rows, and calls `action` before each of the saves numbered."""
    saves, save = count(1), CsvFile.save

    def meddled_save(file):
        if next(saves) in at_save:
            action()
        return save(file)

    monkeypatch.setattr("patience_fast._bulk.executor.ThreadExecutor.chunk_size", lambda *_: 5000)
    monkeypatch.setattr(CsvFile, "SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(CsvFile, "save", meddled_save)


@pytest.mark.skipif(IS_WINDOWS, reason="Windows lets nobody replace or remove an open file")
@pytest.mark.parametrize("at_save", [{3, 9}, {SIZE // 5000 + 1}])
@pytest.mark.parametrize("is_replaced", [False, True])
def test_a_csv_replaced_or_removed_mid_run_is_put_back(
    tmp_path, monkeypatch, unbroken, at_save, is_replaced
):
    def save_as_an_editor():
        out.unlink()
        if is_replaced:
            out.write_text("edited")

    out = tmp_path / "run.csv"
    meddle(monkeypatch, at_save, save_as_an_editor)
    result = run_command(*words_for(out))
    assert (result.exit_code, "back in place" in result.stderr) == (0, True)
    assert pf.load(out) == unbroken
    assert [path.read_text() for path in tmp_path.glob("*.displaced")] == ["edited"] * is_replaced


@pytest.mark.parametrize(
    ("change", "kept"),
    [
        (lambda lines: lines[:12_000], 10_000),
        (lambda lines: [*lines[:16_000], "a note\n", *lines[16_000:]], 15_000),
        (lambda lines: [], 0),
    ],
)
def test_a_csv_written_over_mid_run_resumes_from_what_it_holds(
    tmp_path, monkeypatch, unbroken, change, kept
):
    out = tmp_path / "run.csv"
    meddle(
        monkeypatch, {6}, lambda: out.write_text("".join(change(out.read_text().splitlines(True))))
    )
    result = run_command(*words_for(out))
    assert (result.exit_code, f"first {kept:,} rows are as" in result.stderr) == (2, True)
    assert rows_saved(out) == kept
    assert_finishes_as(unbroken, out)


@pytest.mark.parametrize("is_kind", [stat.S_ISREG, stat.S_ISDIR])
def test_rows_whose_fsync_failed_are_not_counted(tmp_path, monkeypatch, unbroken, is_kind):
    """The system reports such a fault once, and the next fsync succeeds."""
    if IS_WINDOWS and is_kind is stat.S_ISDIR:
        pytest.skip("Windows has no fsync for a folder")
    out, faults, fsync = tmp_path / "run.csv", [], os.fsync

    def failing_fsync(descriptor):
        if faults and is_kind(os.fstat(descriptor).st_mode):
            raise faults.pop()
        fsync(descriptor)

    monkeypatch.setattr(os, "fsync", failing_fsync)
    meddle(monkeypatch, {3}, lambda: faults.append(OSError(errno.EIO, "lost")))
    assert run_command(*words_for(out)).exit_code == 4
    assert rows_saved(out) == (10_000 if is_kind is stat.S_ISREG else 15_000)
    assert_finishes_as(unbroken, out)


@pytest.mark.skipif(IS_WINDOWS, reason="Windows ends a process with its console")
def test_a_run_outlives_its_terminal():
    program = """
import sys
from patience_fast._bulk import executor, progress
from patience_fast._cli import main
progress._SECONDS_BETWEEN_FRAMES = 0
executor.ThreadExecutor.chunk_size = lambda *_: sys.stdin.read() or 1000  # waits for the test
main()
"""
    terminal, screen = os.openpty()
    with subprocess.Popen(
        [sys.executable, "-c", program, "simulate", "patch", "--deals", "1-9000", "--json"],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=screen,
        env=os.environ | {"TERM": "xterm", "TTY_COMPATIBLE": "1"},
    ) as process:
        os.close(screen)
        assert os.read(terminal, 100)
        os.close(terminal)
        printed, _ = process.communicate(timeout=120)
    assert (process.returncode, json.loads(printed)["deals"]) == (0, 9000)
