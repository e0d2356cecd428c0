"""What only Windows has: consoles, the command's launcher, and open files that cannot be moved."""

import ctypes
import os
import shutil
import subprocess
import sys
import sysconfig
import threading
import time

import pytest

import patience_fast as pf
from consoles import INTERRUPTIBLE, IS_WINDOWS, press_ctrl_c
from patience_fast._bulk.store import files
from patience_fast._core.players.worker import Worker
from patience_fast._settings import checked_settings
from support import run_command

pytestmark = pytest.mark.skipif(not IS_WINDOWS, reason="needs Windows")
COMMAND = [sys.executable, "-m", "patience_fast"]
# Runs a command in this console, under the oldest code page, and saves what the screen then shows.
SCREEN_AFTER = """
import ctypes, msvcrt, os, pathlib, subprocess, sys
kernel, text, count = ctypes.windll.kernel32, ctypes.create_unicode_buffer(4000), ctypes.c_ulong()
assert kernel.SetConsoleOutputCP(437)
with open(os.open("CONOUT$", os.O_RDWR), "wb", buffering=0) as screen:
    subprocess.run(sys.argv[1:], stdout=screen, stderr=screen)
    handle = ctypes.c_void_p(msvcrt.get_osfhandle(screen.fileno()))
    assert kernel.ReadConsoleOutputCharacterW(handle, text, 3999, 0, ctypes.byref(count))
pathlib.Path("screen").write_text(text.value, "utf-8")
"""
MEM_COMMIT = 0x1000
NAME = "\u0436\u2660.csv"  # in neither code page 437 nor 1252


def test_a_console_shows_what_its_code_page_lacks(tmp_path):
    for name in (NAME, "other.csv"):
        pf.simulate("golf", range(3), out=tmp_path / name)
    for words in (["report", NAME, "other.csv"], ["report", f"no{NAME}"]):
        command = [sys.executable, "-c", SCREEN_AFTER, *COMMAND, *words]
        subprocess.run(command, cwd=tmp_path, check=True, timeout=120, **INTERRUPTIBLE)
        assert words[1] in (tmp_path / "screen").read_text("utf-8")


def test_redirected_output_is_read_back(tmp_path):
    """It has the system's code page, and ends its lines with CR LF."""
    done = subprocess.run([*COMMAND, "deal", "klondike", "1"], capture_output=True, check=True)
    assert b"\r\n" in done.stdout
    (tmp_path / "deal.txt").write_bytes(done.stdout)
    assert pf.parse(tmp_path / "deal.txt") == pf.game("klondike").deal(1)


def test_ctrl_c_ends_the_installed_command_and_its_run_resumes(tmp_path):
    launcher = shutil.which("patience-fast", path=sysconfig.get_path("scripts"))
    out = tmp_path / "run.csv"
    words = ["simulate", "golf", "--deals", "1-100000000", "--threads", "1", "--out", out]
    sizes = [len("deal,verdict,length,nodes\n")]
    for _ in range(2):
        streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
        with subprocess.Popen([launcher, *words], **streams, **INTERRUPTIBLE) as process:
            while process.poll() is None and not (out.exists() and out.stat().st_size > sizes[-1]):
                time.sleep(0.01)
            press_ctrl_c(process)
            _, errors = process.communicate(timeout=120)
        assert (process.returncode, "the same command carries on" in errors) == (130, True)
        sizes.append(out.stat().st_size)
    with pytest.warns(UserWarning, match="not finished"):
        so_far = pf.load(out)
    assert sizes[1] < sizes[2]
    assert so_far.nodes.tolist() == pf.simulate("golf", range(1, len(so_far) + 1)).nodes.tolist()


def test_a_run_waits_for_a_reader_of_its_files(tmp_path):
    out = tmp_path / "run.csv"
    pf.simulate("patch", range(10), out=out)
    with (tmp_path / "run.csv.meta.json").open() as reader:
        with pytest.raises(PermissionError):
            os.remove(reader.name)  # noqa: PTH107
        threading.Timer(0.3, reader.close).start()
        assert pf.simulate("patch", range(20), out=out, overwrite=True) == pf.load(out)


@pytest.mark.parametrize("option", ["--overwrite", "--retry-unknown"])
def test_a_file_that_stays_open_is_named_and_nothing_is_lost(tmp_path, monkeypatch, option):
    monkeypatch.setattr(files, "_SECONDS_BETWEEN_TRIES", [0])
    out = tmp_path / "run.csv"
    first = pf.simulate("patch", range(1, 51), max_nodes=50, out=out)
    words = ["simulate", "patch", "--deals", "1-50", "--out", out, option]
    with out.open():
        result = run_command(*words)
    assert result.exit_code == 2
    assert "run.csv': it is read-only, or open in another program" in result.stderr
    assert pf.load(out) == first
    assert run_command(*words).exit_code == 0
    assert pf.load(out).unknown == 0 < first.unknown


def committed_bytes():
    region, address, total = (ctypes.c_uint64 * 6)(), 0, 0  # a MEMORY_BASIC_INFORMATION
    while ctypes.windll.kernel32.VirtualQuery(ctypes.c_void_p(address), region, 48):
        size, state = region[3], region[4] & 0xFFFFFFFF
        address, total = address + size, total + size * (state == MEM_COMMIT)
    return total


def test_a_search_commits_only_the_memory_that_it_uses():
    position, worker = pf.FreeCell().deal(11982), Worker(checked_settings(max_memory=1 << 30))
    before = committed_bytes()
    worker.play_position(position)
    assert 0 < committed_bytes() - before < 100 << 20
