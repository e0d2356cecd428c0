"""The parameters of requests: each name has one form, whichever method takes it."""

import json
from collections.abc import Callable, Collection
from functools import partial
from typing import Any, NoReturn, get_args

import click

from patience_fast._cli.inputs import DEAL_NUMBER
from patience_fast._cli.limits import BYTES, NODES
from patience_fast._cli.serve.protocol import Id, is_id
from patience_fast._text.outline import Lines
from patience_fast._text.words import MAX_TEXT
from patience_fast._values.errors import unknown_name
from patience_fast._values.numbering import PYSOL_NUMBER

LIMITS = ("max_nodes", "max_seconds", "max_memory")
_LARGEST_EXACT = 2**53 - 1  # beyond it, a client may have rounded a number before sending it


def checked_params(given: dict[str, Any] | list[Any], names: Collection[str]) -> dict[str, Any]:
    """A null is no limit, and for any other parameter the same as leaving it out."""
    if not isinstance(given, dict):
        raise click.UsageError('give "params" as an object, with each parameter by name')
    params = {}
    for name, value in given.items():
        if name not in names:
            raise click.UsageError(str(unknown_name("parameter", name, names)))
        if value is not None:
            params[name] = _READERS[name](name, value)
        elif name in LIMITS:
            params[name] = None
    return params


def _refuse(name: str, value: object, wanted: str) -> NoReturn:
    shown = "an object" if isinstance(value, dict) else json.dumps(value)
    raise click.UsageError(
        f"`{name}` must be {wanted}, not {shown[:40]}{'...' * (len(shown) > 40)}"
    )


def _text(name: str, value: object) -> str:
    if not isinstance(value, str):
        _refuse(name, value, "a string")
    if len(value) > MAX_TEXT:
        raise click.UsageError(f"`{name}` is too long: the limit is {MAX_TEXT:,} characters")
    return value


def _words(name: str, value: object) -> str:
    """A list becomes text with an item a line, which is how errors count them."""
    if isinstance(value, list) and all(isinstance(word, str) for word in value):
        value = "\n".join(value)
    elif not isinstance(value, str):
        _refuse(name, value, "a string, or a list of strings")
    return _text(name, value)


def _flag(name: str, value: object) -> bool:
    return value if isinstance(value, bool) else _refuse(name, value, "true or false")


def _number(name: str, value: object) -> float:
    if isinstance(value, bool) or not isinstance(value, int | float):
        _refuse(name, value, "a number")
    return value


def _whole(name: str, value: object) -> int:
    if isinstance(value, float) and value.is_integer():  # JSON does not tell 1e6 from 1000000
        return int(value)
    return value if type(value) is int else _refuse(name, value, "a whole number")


def _amount(kind: click.ParamType[int | None], name: str, value: object) -> int | None:
    if not isinstance(value, str):
        return _whole(name, value)
    try:
        return kind.convert(value, None, None)
    except click.BadParameter as error:
        raise click.UsageError(f"`{name}`: {error.message}") from None


def _deal(name: str, value: object) -> str:
    if type(value) is int and abs(value) <= _LARGEST_EXACT:
        return str(value)
    if isinstance(value, str) and (DEAL_NUMBER.fullmatch(value) or PYSOL_NUMBER.fullmatch(value)):
        return value
    _refuse(name, value, 'a deal number in a string, like "617"')


def _one_of(choices: tuple[str, ...], name: str, value: object) -> object:
    return (
        value if value in choices else _refuse(name, value, " or ".join(map(json.dumps, choices)))
    )


def _id(name: str, value: object) -> Id:
    return value if is_id(value) else _refuse(name, value, "a string or a number")


_READERS: dict[str, Callable[[str, object], object]] = {
    **dict.fromkeys(("word", "game", "position", "numbering", "format"), _text),
    **dict.fromkeys(("moves", "pack"), _words),
    **dict.fromkeys(("shorten", "shortest", "places", "steps", "partial", "lost", "peek"), _flag),
    **dict.fromkeys(("effort", "seed", "threads"), _whole),
    "deal": _deal,
    "lines": partial(_one_of, get_args(Lines)),
    "notation": partial(_one_of, ("cards", "standard")),
    "max_nodes": partial(_amount, NODES),
    "max_memory": partial(_amount, BYTES),
    "max_seconds": _number,
    "id": _id,
}
