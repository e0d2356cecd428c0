"""JSON-RPC 2.0 (https://www.jsonrpc.org/specification), with one message a line."""

import json
import math
from collections.abc import Iterator
from enum import IntEnum
from typing import Any, BinaryIO, NamedTuple, NoReturn, TypeAlias, TypeGuard

MAX_LINE_BYTES = 1 << 20
MAX_BATCH = 1000  # requests, whose replies are all held until the last is ready

Id: TypeAlias = str | int | float | None

_encode = json.JSONEncoder(separators=(",", ":"), check_circular=False, allow_nan=False).encode


class Code(IntEnum):
    PARSE_ERROR = -32700
    INVALID_REQUEST = -32600
    METHOD_NOT_FOUND = -32601
    INVALID_PARAMS = -32602
    INTERNAL_ERROR = -32603
    MACHINE_FAILED = -32000
    CANCELLED = -32800  # as in the Language Server Protocol


class RpcError(Exception):
    def __init__(self, code: Code, kind: str, message: str) -> None:
        super().__init__(message)
        self.code, self.kind = code, kind


class Request(NamedTuple):
    id: Id
    method: str
    params: dict[str, Any] | list[Any]
    is_notification: bool


def lines_of(stream: BinaryIO) -> Iterator[bytes]:
    """Those that are not blank. Of one that is too long, only enough to tell is kept."""
    while line := stream.readline(MAX_LINE_BYTES + 1):
        rest = line
        while len(rest) > MAX_LINE_BYTES and not rest.endswith(b"\n"):
            rest = stream.readline(MAX_LINE_BYTES + 1)
        if len(line) > MAX_LINE_BYTES or not line.isspace():
            yield line


def read_message(line: bytes) -> object:
    """A request, or a list for a batch of them; as yet unchecked."""
    if len(line) > MAX_LINE_BYTES:
        raise _invalid(f"this line is too long: the limit is {MAX_LINE_BYTES:,} bytes")
    try:
        message = _decode(line.decode().removeprefix("\ufeff"))
    except UnicodeDecodeError as error:
        raise _unreadable(f"byte {error.start + 1} of this line is not UTF-8") from None
    except json.JSONDecodeError as error:
        reason = f"{error.msg.removesuffix(' at')} at character {error.pos + 1}"
        raise _unreadable(f"each line must be one whole JSON value: {reason}") from None
    except ValueError:
        raise _unreadable("this line has a number of thousands of digits") from None
    except RecursionError:
        raise _unreadable("this line has too many lists and objects inside each other") from None
    if isinstance(message, list) and not 0 < len(message) <= MAX_BATCH:
        raise _invalid(f"a batch has from 1 to {MAX_BATCH:,} requests, not {len(message):,}")
    return message


def checked_request(message: object) -> Request:
    if not isinstance(message, dict):
        raise _invalid('a request is an object with "jsonrpc", "id", "method" and "params"')
    if message.get("jsonrpc") != "2.0":
        raise _invalid('a request needs "jsonrpc": "2.0"')
    if not is_id(message.get("id")):
        raise _invalid('"id" must be a string or a number')
    if not isinstance(message.get("method"), str):
        raise _invalid('a request needs "method", a string')
    if message.keys() - {"jsonrpc", "id", "method", "params"}:
        raise _invalid('a request has only "jsonrpc", "id", "method" and "params"')
    params = message.get("params")
    if not isinstance(params, dict | list | None):
        raise _invalid('"params" must be an object')
    return Request(message.get("id"), message["method"], params or {}, "id" not in message)


def id_of(message: object) -> Id:
    """For the reply to an invalid request, so that its sender is not left waiting."""
    given = message.get("id") if isinstance(message, dict) else None
    return given if is_id(given) else None


def is_id(value: object) -> TypeGuard[Id]:
    if isinstance(value, float):
        return math.isfinite(value)
    return isinstance(value, str | int | None) and not isinstance(value, bool)


def result_reply(request_id: Id, result: object) -> str:
    return _encode({"jsonrpc": "2.0", "id": request_id, "result": result})


def error_reply(request_id: Id, error: RpcError) -> str:
    fields = {"code": error.code, "message": str(error), "data": {"kind": error.kind}}
    return _encode({"jsonrpc": "2.0", "id": request_id, "error": fields})


def _invalid(message: str) -> RpcError:
    return RpcError(Code.INVALID_REQUEST, "protocol", message)


def _unreadable(message: str) -> RpcError:
    return RpcError(Code.PARSE_ERROR, "protocol", message)


def _refuse_constant(word: str) -> NoReturn:
    raise _unreadable(f"JSON has no {word}")


_decode = json.JSONDecoder(parse_constant=_refuse_constant).decode
