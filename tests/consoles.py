"""Ctrl-C for another process. Windows sends it to a whole console, so the process needs its own."""

import signal
import subprocess
import sys

IS_WINDOWS = sys.platform == "win32"
if IS_WINDOWS:
    INTERRUPTIBLE = {"creationflags": subprocess.CREATE_NO_WINDOW}
else:  # a shell's background job ignores the signal, and so would its children
    INTERRUPTIBLE = {"preexec_fn": lambda: signal.signal(signal.SIGINT, signal.SIG_DFL)}
_PRESS_CTRL_C = """
import ctypes, sys
kernel = ctypes.windll.kernel32
kernel.FreeConsole()
assert kernel.AttachConsole(int(sys.argv[1]))
assert kernel.SetConsoleCtrlHandler(None, True)
assert kernel.GenerateConsoleCtrlEvent(0, 0)
"""


def press_ctrl_c(process):
    """The process must have been started with the options INTERRUPTIBLE."""
    if IS_WINDOWS:
        command = [sys.executable, "-c", _PRESS_CTRL_C, str(process.pid)]
        subprocess.run(command, check=True, timeout=60, capture_output=True)
    else:
        process.send_signal(signal.SIGINT)
