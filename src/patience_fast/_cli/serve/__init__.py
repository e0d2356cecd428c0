import os
import sys
from contextlib import suppress
from typing import BinaryIO

import click

from patience_fast._cli.limits import memory_option
from patience_fast._cli.serve.server import Server
from patience_fast._settings import checked_settings, checked_threads

_EXAMPLE = '{"jsonrpc":"2.0","id":1,"method":"solve","params":{"game":"patch","deal":"7"}}'


@click.command("serve", epilog=f"\b\nFor example:\n{_EXAMPLE}")
@click.option("--threads", type=int, help="Searches at a time.  [default: one for each core]")
@memory_option
def command(threads: int | None, max_memory: int | None) -> None:
    """Answer requests in JSON-RPC 2.0, one a line.

    The methods are games, deal, moves, solve, verify, hint and cancel. It ends with its input.
    """
    max_memory = checked_settings(max_memory=max_memory).max_memory
    threads = checked_threads(threads, max_memory)
    if sys.__stdin__ is None or sys.__stdout__ is None:
        raise click.UsageError("standard input and standard output must both be open")
    if sys.__stdin__.isatty():
        click.echo(f"Type one request a line, such as\n{_EXAMPLE}", err=True)
    Server(*_take_standard_streams(), threads, max_memory).run()


def _take_standard_streams() -> tuple[BinaryIO, BinaryIO]:
    """Private copies, as bytes, so that no encoding or newline of the system's applies.

    What a plug-in prints then goes to standard error, and cannot spoil a reply. And Windows, which
    loads no library while a thread waits on standard input itself, can go on importing.
    """
    with open(os.devnull, "r+b") as nothing:  # noqa: PTH123
        requests, replies = os.dup(0), os.dup(1)
        os.dup2(nothing.fileno(), 0)
        os.dup2(2 if sys.__stderr__ else nothing.fileno(), 1)
    for descriptor in (requests, replies):
        with suppress(AttributeError, OSError):  # on Windows, only for pipes and only from 3.12
            os.set_blocking(descriptor, True)  # or an empty pipe would pass for its end
    # Never closed, since a thread may still wait on either as the process ends.
    return os.fdopen(requests, "rb", closefd=False), os.fdopen(replies, "wb", 0, closefd=False)
