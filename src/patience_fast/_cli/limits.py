"""The solver's options, which `solve`, `simulate` and `verify` share."""

import re
from collections.abc import Callable
from decimal import Decimal
from typing import Any

import click

from patience_fast._settings import DEFAULT_MAX_MEMORY, DEFAULT_MAX_NODES
from patience_fast._values.errors import quoted


class _Amount(click.ParamType[int | None]):
    """A whole number, perhaps with K, M, G or T after it, or `none` for no limit."""

    def __init__(self, name: str, thousand: int, unit: str = "") -> None:
        self.name = name
        self._thousand = thousand
        self._pattern = rf"([0-9][0-9_]{{0,30}}(?:\.[0-9]+)?) ?([KMGT]?){unit}"

    def convert(
        self, value: Any, param: click.Parameter | None, ctx: click.Context | None
    ) -> int | None:
        text = str(value).strip().upper()
        if text == "NONE":
            return None
        match = re.fullmatch(self._pattern, text)
        if not match or ("." in match[1] and not match[2]):
            self.fail(
                f"{quoted(str(value))}: write a number like 5000 or 512M, or none", param, ctx
            )
        return int(Decimal(match[1]) * self._thousand ** " KMGT".index(match[2] or " "))


NODES = _Amount("count", 1000)
BYTES = _Amount("bytes", 1024, unit="(?:I?B)?")

memory_option = click.option(
    "--max-memory",
    type=BYTES,
    default=f"{DEFAULT_MAX_MEMORY >> 20}M",
    show_default=True,
    help="Memory for each search, or none.",
)


def _seconds(ctx: click.Context, param: click.Parameter, text: str) -> float | None:
    try:
        return None if text.strip().lower() == "none" else float(text)
    except ValueError:
        raise click.BadParameter(f"{quoted(text)}: write a number like 0.5, or none") from None


def solver_options(command: Callable[..., None]) -> Callable[..., None]:
    """Adds the options that arrive as `max_nodes`, `max_seconds`, `max_memory` and `shorten`."""
    words = "Spend a little more on a shorter solution."
    return limit_options(click.option("--shorten", is_flag=True, help=words)(command))


def limit_options(command: Callable[..., None]) -> Callable[..., None]:
    options = (
        click.option(
            "--max-nodes",
            type=NODES,
            default=f"{DEFAULT_MAX_NODES // 10**6}M",
            show_default=True,
            help="Positions to make for a deal, or none.",
        ),
        click.option(
            "--max-seconds",
            metavar="SECONDS",
            default="none",
            show_default=True,
            callback=_seconds,
            help="Time for a deal, or none.",
        ),
        memory_option,
    )
    for option in reversed(options):
        command = option(command)
    return command
