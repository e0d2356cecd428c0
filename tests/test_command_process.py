"""The command as a process: signals, terminals, encodings and the shell's completion."""

import json
import os
import select
import signal
import subprocess
import sys

import pytest
from click.testing import CliRunner

from outside import run_python
from patience_fast._cli import COMMANDS, main
from support import run_command

COMMAND = [sys.executable, "-m", "patience_fast"]
SCRIPT = "import sys\nfrom patience_fast._cli import main\nsys.exit(main())\n"
INTERRUPTER = """
import signal, sys

class Interrupter:
    def find_spec(self, name, *rest):
        if name == {!r}:
            signal.raise_signal(signal.SIGINT)

signal.signal(signal.SIGINT, signal.default_int_handler)
sys.meta_path.insert(0, Interrupter())
"""


def interrupt_at_import(folder, module):
    (folder / "site").mkdir()
    (folder / "site" / "sitecustomize.py").write_text(INTERRUPTER.format(module))


@pytest.mark.parametrize("module", ["patience_fast._catalog", "click", "patience_fast._cli.solve"])
@pytest.mark.parametrize("program", ["-m patience_fast", "patience-fast"])
def test_ctrl_c_during_start_up(tmp_path, program, module):
    interrupt_at_import(tmp_path, module)
    (tmp_path / "patience-fast").write_text(SCRIPT)
    said = run_python(tmp_path, *program.split(), "solve", "golf", 1, status=130)
    assert said == "Error: interrupted\n"


def test_ctrl_c_during_start_up_is_also_told_as_json(tmp_path):
    interrupt_at_import(tmp_path, "click")
    said = run_python(tmp_path, *COMMAND[1:], "solve", "golf", 1, "--json", status=130)
    assert json.loads(said.splitlines()[0]) == dict.fromkeys(("error", "error_kind"), "interrupted")


def test_a_program_that_imports_the_package_gets_its_keyboard_interrupt(tmp_path):
    interrupt_at_import(tmp_path, "patience_fast._catalog")
    program = "try: import patience_fast\nexcept KeyboardInterrupt: print('mine')"
    assert run_python(tmp_path, "-c", program, "patience-fast") == "mine\n"


@pytest.mark.parametrize("command", ["slove", "--nothing", *COMMANDS])
def test_completion_outlives_mistakes(command):
    words = f"patience-fast {command} glof --max-memory x --nothing --"
    shell = {"_PATIENCE_FAST_COMPLETE": "bash_complete", "COMP_WORDS": words, "COMP_CWORD": "6"}
    done = CliRunner().invoke(main, env=shell, prog_name="patience-fast", catch_exceptions=False)
    assert done.exit_code == 0
    assert "--help" in done.stdout


def test_a_file_name_that_the_output_encoding_lacks_is_spelled_out(tmp_path):
    files = [tmp_path / "\u65e5.csv", tmp_path / "\u672c.csv"]
    for file in files:
        assert run_command("simulate", "golf", "--deals", "1-3", "--out", file).exit_code == 0
    environment = os.environ | {"PYTHONIOENCODING": "latin-1"}
    done = subprocess.run([*COMMAND, "report", *files], env=environment, capture_output=True)
    assert done.returncode == 0, done.stderr
    assert rb"\u65e5" in done.stdout


@pytest.mark.parametrize("name", ["SIGTERM", "SIGHUP"])
def test_a_signal_leaves_the_terminal_as_play_found_it(name):
    termios = pytest.importorskip("termios", reason="Windows has neither these signals nor termios")
    number, (ours, theirs) = signal.Signals[name], os.openpty()
    before, shown = termios.tcgetattr(theirs), b""
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    handler = signal.signal(number, signal.SIG_DFL)  # under nohup the child would ignore it
    process = subprocess.Popen([*COMMAND, "play", "golf", "1"], **streams)
    signal.signal(number, handler)
    try:
        while b"golf" not in shown.lower():
            assert select.select([ours], [], [], 60)[0], shown
            shown += os.read(ours, 65536)
        assert termios.tcgetattr(theirs) != before
        process.send_signal(number)
        while process.poll() is None or select.select([ours], [], [], 0)[0]:
            if select.select([ours], [], [], 0.05)[0]:
                shown += os.read(ours, 65536)
        assert process.returncode == 128 + number
        assert termios.tcgetattr(theirs) == before
        assert b"\x1b[?1049l" in shown  # back from the alternate screen
    finally:
        process.kill()
        process.wait()
        os.close(ours)
        os.close(theirs)
