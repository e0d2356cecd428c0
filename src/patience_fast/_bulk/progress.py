"""Progress on standard error: a bar on a terminal, and elsewhere a plain line now and then."""

import errno
import os
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from datetime import timedelta
from math import ceil, log10
from pathlib import Path
from time import perf_counter
from typing import Any, TextIO, cast

from patience_fast._bulk.totals import Counts
from patience_fast._text.files import is_closed_pipe

Show = Callable[[Counts], None]

_SECONDS_BETWEEN_FRAMES = 0.2
_SECONDS_TO_FIRST_LINE = 10.0  # each wait is twice the last, up to the longest
_MOST_SECONDS_BETWEEN_LINES = 300.0
_YEAR = 365 * 86_400


@contextmanager
def progress_display(
    label: str, total: int | None, done: Counts, wanted: bool | None
) -> Iterator[Show]:
    """Gives a function to call with the counts so far. `wanted=None` is: only on a terminal."""
    on_terminal = sys.stderr is not None and sys.stderr.isatty()
    status = _Status(total, done.deals)
    if sys.stderr is None or not (on_terminal if wanted is None else wanted):
        yield lambda counts: None
    elif on_terminal or "ipykernel" in sys.modules:
        with _bar(status) as show:
            yield show
    else:
        yield _lines(label, status)


class _Expendable:
    """A stream that may fail: a closed terminal or a full log must not end the run."""

    def __init__(self, stream: TextIO) -> None:
        self._stream = stream

    def write(self, text: str) -> None:
        try:
            self._stream.write(text)
            self._stream.flush()
        except OSError as error:
            # It has gone for good. Later messages, and Python's last flush, would fail too.
            is_gone = error.errno == errno.EIO or is_closed_pipe(error)
            if is_gone and self._stream is sys.__stderr__:
                with Path(os.devnull).open("wb") as nowhere:
                    os.dup2(nowhere.fileno(), self._stream.fileno())

    def flush(self) -> None:
        pass

    def __getattr__(self, name: str) -> Any:
        return getattr(self._stream, name)


class _Status:
    def __init__(self, total: int | None, done_before: int) -> None:
        self.total = total
        self._done_before = done_before
        self._began = perf_counter()

    def text(self, counts: Counts) -> str:
        played = counts.deals - self._done_before
        if not played:
            return "starting"
        rate = played / (perf_counter() - self._began)
        low, high = counts.interval()
        digits = max(1, ceil(-log10(100 * (high - low))) + 1)
        speed = f"{rate:,.0f}" if rate >= 10 else f"{rate:.2g}"
        left = "" if self.total is None else f"{_time((self.total - counts.deals) / rate)} left, "
        return f"{speed} deals/s, {left}won {low:.{digits}%} to {high:.{digits}%}"


def _time(seconds: float) -> str:
    return str(timedelta(seconds=round(seconds))) if seconds < _YEAR else "over a year"


def _lines(label: str, status: _Status) -> Show:
    wait = _SECONDS_TO_FIRST_LINE
    due = perf_counter() + wait
    of_total = "" if status.total is None else f" of {status.total:,}"

    def show(counts: Counts) -> None:
        nonlocal wait, due
        if perf_counter() >= due:
            wait = min(2 * wait, _MOST_SECONDS_BETWEEN_LINES)
            due = perf_counter() + wait
            line = f"{label}: {counts.deals:,}{of_total} deals, {status.text(counts)}"
            print(line, file=_Expendable(sys.stderr), flush=True)

    return show


@contextmanager
def _bar(status: _Status) -> Iterator[Show]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TaskProgressColumn

    bar = Progress(
        BarColumn(bar_width=None),
        TaskProgressColumn(),
        "{task.description}",
        console=Console(file=cast(TextIO, _Expendable(sys.stderr))),
        auto_refresh=False,
        transient=True,
        redirect_stdout=sys.stdout is not None and sys.stdout.isatty(),
    )
    task = bar.add_task("starting", total=status.total)
    due = 0.0

    def show(counts: Counts) -> None:
        nonlocal due
        if perf_counter() >= due:
            due = perf_counter() + _SECONDS_BETWEEN_FRAMES
            bar.update(task, completed=counts.deals, description=status.text(counts), refresh=True)

    with bar:
        yield show
