"""The files of a stored run, and changing them so that no crash leaves one half done."""

import errno
import os
import shutil
import sys
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from time import sleep
from typing import BinaryIO, TypeVar

from patience_fast._text.files import FileName, shown_name
from patience_fast._values.errors import PatienceError

_META_ENDING = ".meta.json"
_RESULT_ENDINGS = (".csv", ".parquet")
_NO_LOCKS = (errno.ENOSYS, errno.ENOTSUP, errno.EOPNOTSUPP, errno.ENOLCK, errno.EINVAL)
_SECONDS_BETWEEN_TRIES = [0.001 * 2**doubling for doubling in range(12)]
_Result = TypeVar("_Result")

DISK_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EIO, errno.EROFS)


class RunFileError(PatienceError):
    """A stored run that is damaged, in use, or not the run that was asked for."""

    __module__ = "patience_fast"


@dataclass(frozen=True)
class RunFiles:
    results: Path

    @staticmethod
    def named(name: FileName) -> "RunFiles":
        text = os.fspath(name)
        if "\0" in text or not text.lower().endswith(_RESULT_ENDINGS):
            raise RunFileError(f"{shown_name(name)}: a run's file ends in .csv or .parquet")
        path = Path(text)
        # Through a link, two writers would otherwise take two locks.
        files = RunFiles(Path(os.path.realpath(path)) if path.is_symlink() else path)
        if files.results.exists() and not files.results.is_file():
            raise RunFileError(f"{files} is not a file")
        return files

    @property
    def is_parquet(self) -> bool:
        return self.results.name.lower().endswith(".parquet")

    @property
    def meta(self) -> Path:
        return self._beside(_META_ENDING)

    @property
    def parts(self) -> Path:
        return self._beside(".parts")

    @property
    def retry(self) -> Path:
        return self._beside(".retry")

    @property
    def displaced(self) -> Path:
        """Where a file goes that another program put in the place of one being written."""
        return self._beside(".displaced")

    @property
    def successor(self) -> "RunFiles":
        """Where a retry builds the run that takes this one's place."""
        return RunFiles(self.retry / f"next{'.parquet' if self.is_parquet else '.csv'}")

    def existing(self) -> list[Path]:
        return [path for path in (self.results, self.parts, self.retry, self.meta) if path.exists()]

    def remove(self) -> None:
        for path in self.existing():
            if path.is_dir():
                shutil.rmtree(path)
            else:
                when_free(path.unlink)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Keeps other writers out. The system lifts the lock when the process ends, however."""
        path = self._beside(".lock")
        while True:
            with self._open_lock(path) as file:
                self._lock(file)
                if os.fstat(file.fileno()).st_nlink == 0:
                    continue  # its last holder has just removed it
                try:
                    yield
                finally:
                    _remove_lock(path, file)
                return

    def __str__(self) -> str:
        return shown_name(self.results)

    def _lock(self, file: BinaryIO) -> None:
        from filelock import lock_descriptor

        try:
            if not lock_descriptor(file.fileno(), blocking=False):
                raise RunFileError(f"another run is writing {self} now")
        except OSError as error:
            if error.errno not in _NO_LOCKS:
                raise
            warnings.warn(
                f"{self} is on a file system without locks: see that no other run "
                "writes it at the same time",
                stacklevel=1,
            )

    def _open_lock(self, path: Path) -> BinaryIO:
        try:
            return path.open("ab")
        except (FileNotFoundError, NotADirectoryError):
            raise RunFileError(f"cannot write {self}: there is no such folder") from None
        except PermissionError as error:
            raise RunFileError(f"cannot write {self}: {error.strerror}") from None

    def _beside(self, ending: str) -> Path:
        return self.results.with_name(self.results.name + ending)


def _remove_lock(path: Path, file: BinaryIO) -> None:
    """Never one that another run has taken: on Windows that is open, and so cannot be removed."""
    if sys.platform == "win32":
        file.close()
    with suppress(FileNotFoundError, PermissionError):
        path.unlink()


def when_free(action: Callable[[], _Result]) -> _Result:
    """Windows will not replace or remove an open file, nor open one that is being replaced.

    A reader or a virus scanner soon lets go, so this tries again for four seconds.
    """
    for seconds in _SECONDS_BETWEEN_TRIES if sys.platform == "win32" else ():
        try:
            return action()
        except PermissionError:
            sleep(seconds)
    return action()


@contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A new file, which takes the path's place only once it is whole and on the disk."""
    draft = path.with_name(path.name + ".tmp")
    try:
        with draft.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        move(draft, path)
    finally:
        draft.unlink(missing_ok=True)


def move(source: Path, target: Path) -> None:
    when_free(lambda: source.replace(target))
    try:
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
    except OSError as error:
        if error.errno in DISK_FAULTS:  # otherwise, this file system cannot sync a folder
            raise
