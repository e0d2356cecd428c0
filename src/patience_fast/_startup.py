"""Ctrl-C while the command is starting. The package imports this before anything else.

No code of the command runs until the package is imported, and an import can swallow a
KeyboardInterrupt or turn it into another error. Nothing needs saving yet, so the process just
ends. A program that uses the package as a library keeps its own handling.
"""

import os
import signal
import sys


def finish() -> None:
    """From here on Ctrl-C raises KeyboardInterrupt, so that a command can save its work."""
    if signal.getsignal(signal.SIGINT) is _leave:
        signal.signal(signal.SIGINT, signal.default_int_handler)


def asks_for_json(words: list[str]) -> bool:
    """From the bare words of a command, since its errors may come before they are parsed."""
    words = words[: words.index("--")] if "--" in words else words
    if words[:1] != ["bench"]:
        return any(word.partition("=")[0] == "--json" for word in words)
    # `bench --json FILE` prints text.
    pairs = zip(words, [*words[1:], "-"], strict=True)
    return any(word == "--json=-" or (word == "--json" and then[:1] == "-") for word, then in pairs)


def _leave(number: int, frame: object) -> None:
    try:
        os.write(2, b"Error: interrupted\n")
        if asks_for_json(sys.argv[1:]):
            os.write(1, b'{"error": "interrupted", "error_kind": "interrupted"}\n')
    finally:
        os._exit(128 + number)


def _is_the_command() -> bool:
    # A worker process is given its parent's `argv`, but has its own `orig_argv`.
    if not 0 < len(sys.argv) < len(sys.orig_argv):
        return False
    program = sys.orig_argv[-len(sys.argv)]
    if sys.argv[0] == "-m":
        return program.removeprefix("-m") == "patience_fast"
    return program.rpartition(os.sep)[2].removesuffix(".exe") == "patience-fast"


if _is_the_command() and signal.getsignal(signal.SIGINT) is signal.default_int_handler:
    signal.signal(signal.SIGINT, _leave)
