"""How commands answer: exit statuses, and text or JSON on standard output."""

import io
import os
import sys
from collections.abc import Iterable
from enum import IntEnum

import click

from patience_fast._model.position import Position
from patience_fast._model.view import View
from patience_fast._text.files import is_closed_pipe
from patience_fast._values.moves import Move

_MOVES_PER_LINE = 13


class Exit(IntEnum):
    ANSWERED = 0
    CHECK_FAILED = 1
    BAD_INPUT = 2
    STOPPED_BY_LIMIT = 3
    MACHINE_FAILED = 4
    INTERRUPTED = 130


json_option = click.option("--json", "as_json", is_flag=True, help="Print one JSON object.")


def answer(as_json: bool, text: str, /, **fields: object) -> None:
    """The JSON waits until the command ends, so that one object can hold a later error too."""
    if as_json:
        click.get_current_context().meta["answer"] = fields
    else:
        _print(text)


def print_json(ctx: click.Context, **error: str) -> None:
    if fields := ctx.meta.pop("answer", {}) | error:
        import json

        _print(json.dumps(fields))


def _print(text: str) -> None:
    try:
        click.echo(text)
    except OSError as error:
        if not is_closed_pipe(error):
            raise
        discard_output()  # the command goes on, since its files and its status still count


def escape_unencodable_output() -> None:
    """Spells out a character that the output's encoding lacks, as standard error does."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")


def discard_output() -> None:
    """Python flushes once more as it ends, which would fail again, and aloud."""
    if sys.stdout is sys.__stdout__:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def position_fields(position: Position | View) -> dict[str, object]:
    from patience_fast._steps.data import layout_data

    names = {"game": str(position.game), "position": str(position), "key": str(position.key)}
    return names | {"layout": layout_data(position)}


def move_lines(moves: Iterable[Move | str]) -> list[str]:
    words = list(map(str, moves))
    starts = range(0, len(words), _MOVES_PER_LINE)
    return [" ".join(words[start : start + _MOVES_PER_LINE]) for start in starts]
