"""Writing a run so that, whatever stops it, the same call carries on from where it was.

Rows reach the disk first, and then the meta file counts them. So the result file never holds
less than the meta file says, and whatever it holds beyond that is dropped and played again.
"""

import shutil
import sys
from bisect import bisect_left
from collections import deque
from collections.abc import Callable, Generator, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from os import strerror
from time import perf_counter

from patience_fast._bulk.rows import Rows
from patience_fast._bulk.store.files import DISK_FAULTS, RunFileError, RunFiles, move
from patience_fast._bulk.store.formats import result_file
from patience_fast._bulk.store.meta import (
    Meta,
    Saved,
    differences,
    has_half_moved_successor,
    is_by_own_player,
    read_meta,
    require_same_run,
    write_meta,
)
from patience_fast._bulk.store.result_file import ChangedFileError, ResultFile
from patience_fast._bulk.totals import Counts
from patience_fast._text.files import shown_name

Take = Callable[[Rows], None]
RowsAfter = Callable[[Counts], Generator[Rows, None, None]]

_MOST_SAVES_KEPT = 1000
_WAYS_OUT = "Choose another file, or replace it with --overwrite (overwrite=True)"


@contextmanager
def writing(files: RunFiles, overwrite: bool) -> Iterator[None]:
    """Whoever changes a run's files does it within this."""
    try:
        with files.locked():
            if has_half_moved_successor(files):
                move(files.successor.meta, files.meta)
            yield
    except OSError as error:
        if sys.platform == "win32" and isinstance(error, PermissionError):
            name = shown_name(error.filename2 or error.filename or files.results)
            raise RunFileError(
                f"cannot write {name}: it is read-only, or open in another program. "
                f"{how_to_resume(overwrite)}"
            ) from error
        if error.errno not in DISK_FAULTS:
            raise
        raise OSError(
            error.errno,
            f"cannot write {files}: {strerror(error.errno or 0)}. {how_to_resume(overwrite)}",
        ) from error


def how_to_resume(overwrite: bool) -> str:
    command = "the same command without --overwrite" if overwrite else "the same command"
    return f"What was saved is safe, and {command} carries on from there"


def write_run(
    files: RunFiles,
    wanted: Meta,
    rows_after: RowsAfter,
    take: Take = lambda rows: None,
    overwrite: bool = False,
) -> Meta:
    """Starts, resumes or only reads the run. `take` sees every row in order, stored ones too."""
    meta = wanted if overwrite else _starting_point(files, wanted)
    with closing(result_file(files, meta)) as results:
        if overwrite:
            files.remove()
        for rows in results.read():
            take(rows)
        if not meta.complete:
            write_meta(files, meta)  # first, so that there is never a result file without one
            results.open()
            with closing(rows_after(meta.counts)) as chunks:
                meta = _write_rows(files, meta, results, chunks, take)
            results.finish()
            meta = replace(meta, complete=True)
            write_meta(files, meta)
    shutil.rmtree(files.parts, ignore_errors=True)
    return meta


def _write_rows(
    files: RunFiles, meta: Meta, results: ResultFile, chunks: Iterator[Rows], take: Take
) -> Meta:
    began = last_save = perf_counter()
    saves = [meta.saved]

    def save() -> Meta:
        now = replace(meta, saved=results.save(), seconds=meta.seconds + perf_counter() - began)
        write_meta(files, now)
        if len(saves) == _MOST_SAVES_KEPT:
            del saves[1::2]
        saves.append(now.saved)
        return now

    try:
        for rows in chunks:
            results.append(rows)
            take(rows)
            if (
                results.is_holding_many
                or perf_counter() >= last_save + results.SECONDS_BETWEEN_SAVES
            ):
                save()
                last_save = perf_counter()
        return save()
    except BaseException as error:
        try:
            with suppress(OSError):  # on a full disk, the last save stands
                save()
        except ChangedFileError:
            held = _last_save_held(files, meta, saves)
            write_meta(files, replace(meta, saved=held))
            raise RunFileError(
                f"another program changed {files} while the run was writing it. Its first "
                f"{held.counts.deals:,} rows are as they were, and the same command, without "
                "--overwrite, carries on from there"
            ) from error
        raise


def _last_save_held(files: RunFiles, meta: Meta, saves: list[Saved]) -> Saved:
    def is_lost(saved: Saved) -> bool:
        try:
            deque(result_file(files, replace(meta, saved=saved)).read(), maxlen=0)
        except RunFileError:
            return True
        return False

    held = bisect_left(saves, True, key=is_lost)
    return saves[held - 1] if held else Saved()


def _starting_point(files: RunFiles, wanted: Meta) -> Meta:
    if not (existing := files.existing()):
        return wanted
    if not files.meta.exists():
        raise RunFileError(
            f"{shown_name(existing[0])} exists, and has no meta file to resume from. {_WAYS_OUT}"
        )
    stored = read_meta(files)
    holder = files if files.results.exists() else shown_name(files.meta)
    require_same_run(holder, stored, wanted, _WAYS_OUT)
    if faults := differences(stored.method, wanted.method):
        if is_by_own_player(wanted.method):
            raise RunFileError(f"{files} cannot be resumed: {faults}. {_WAYS_OUT}")
        raise RunFileError(
            f"{files} comes from a different search, whose rows would not match these: {faults}. "
            f"It still loads, and the release that began it can finish it. {_WAYS_OUT}"
        )
    return wanted if existing == [files.meta] else stored  # deleted rows are played again
