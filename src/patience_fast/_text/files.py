"""Files and pipes into text: any usual encoding, and never more than a stated size."""

import codecs
import errno
import os
import re
import sys
from collections.abc import Iterator
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

from patience_fast._text.words import LINE_BREAK, MAX_TEXT, content, is_rule
from patience_fast._values.errors import ParseError, PatienceError, quoted

FileName = str | os.PathLike[str]

MAX_POSITION_BYTES = 4 * MAX_TEXT
MAX_LIST_BYTES = 16 << 20
MAX_IDLE_LINES = 100_000  # blank lines, comments and rules in a row

_RULE_FILE = re.compile(r"(.*\.(?:toml|json)(?:\.txt)?)(?::([^/\\]*))?", re.I)
_CHUNK = 1 << 16
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),  # before UTF-16's, which it starts with
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_AS_WINDOWS = "patience_fast.as_windows"


def read_file(name: FileName, most_bytes: int = MAX_LIST_BYTES) -> str:
    """All the text of a file, or of standard input for `-`."""
    return "".join(_decoded(name, most_bytes))


def text_of(source: FileName, most_bytes: int = MAX_LIST_BYTES) -> str:
    """What a Python caller gave: a string is the text itself, and a path is a file of it."""
    return source if isinstance(source, str) else read_file(source, most_bytes)


def lines_of_file(name: FileName) -> Iterator[tuple[int, str]]:
    """Each line that holds something, with its number. Only a chunk is in memory at a time."""
    last_kept = 0
    for number, line in enumerate(_raw_lines(name), 1):
        if (kept := content(line)) and not is_rule(kept):
            last_kept = number
            yield number, kept
        elif number - last_kept > MAX_IDLE_LINES:
            raise ParseError(
                f"{shown_name(name)} has more than {MAX_IDLE_LINES:,} empty lines in a row"
            )


def split_rule_file(name: str) -> tuple[str, str] | None:
    """`my.toml:draw=1` as a file and the text of options, or None for a game's name."""
    found = _RULE_FILE.fullmatch(name.strip())
    return (found[1], found[2] or "") if found and ":format=" not in name else None


def shown_name(name: FileName) -> str:
    shown = "standard input" if name == "-" else quoted(os.fspath(name), longest=300)
    return shown.replace(2 * os.sep, os.sep) if os.sep == "\\" else shown


def is_closed_pipe(error: OSError) -> bool:
    """Windows calls writing to one an invalid argument."""
    is_unnamed = error.errno == errno.EINVAL and error.filename is None
    return isinstance(error, BrokenPipeError) or (sys.platform == "win32" and is_unnamed)


def _raw_lines(name: FileName) -> Iterator[str]:
    rest = ""
    for piece in _decoded(name, sys.maxsize):
        text = rest + piece
        # A line break may be cut in two by the chunk's end.
        held = min(2, len(text) - len(text.rstrip("\r")))
        *lines, rest = LINE_BREAK.split(text[: len(text) - held])
        if max(map(len, (rest, *lines))) > MAX_TEXT:
            raise ParseError(f"{shown_name(name)} has a line of more than {MAX_TEXT:,} characters")
        rest += "\r" * held
        yield from lines
    yield rest


def _decoded(name: FileName, most_bytes: int) -> Iterator[str]:
    chunks = _chunks(name, most_bytes)
    start = next(chunks, b"")
    encoding = _encoding_of(start)
    errors = _AS_WINDOWS if encoding == "utf-8" else "replace"
    decoder = codecs.getincrementaldecoder(encoding)(errors)
    for chunk in chain([start], chunks, [b""]):
        text = decoder.decode(chunk, final=not chunk)
        if "\0" in text:
            raise ParseError(f"{shown_name(name)} is not a text file: save it as plain text or CSV")
        yield text


def _chunks(name: FileName, most_bytes: int) -> Iterator[bytes]:
    if name == "-" and sys.stdin is None:
        raise PatienceError("cannot read standard input: it is closed")
    if name == "" or "\0" in os.fspath(name):
        raise PatienceError(f"cannot read {shown_name(name)}: no file can have that name")
    size = 0
    try:
        with nullcontext(sys.stdin.buffer) if name == "-" else Path(name).open("rb") as file:
            while chunk := file.read(_CHUNK):
                size += len(chunk)
                if size > most_bytes:
                    raise ParseError(
                        f"{shown_name(name)} is too large: the limit is {most_bytes:,} bytes"
                    )
                yield chunk
                if len(chunk) < _CHUNK:  # at a terminal, another read would wait for more
                    return
    except OSError as error:
        raise PatienceError(f"cannot read {shown_name(name)}: {error.strerror}") from None


def _encoding_of(start: bytes) -> str:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if start.startswith(mark):
            return encoding
    match [byte == 0 for byte in start[:4]]:
        case [False, True, False, True]:
            return "utf-16-le"
        case [True, False, True, False]:
            return "utf-16-be"
    return "utf-8"


def _as_windows(error: UnicodeError) -> tuple[str, int]:
    """Bytes that are not UTF-8 come from Windows' own code page, as a rule."""
    assert isinstance(error, UnicodeDecodeError)
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_AS_WINDOWS, _as_windows)
