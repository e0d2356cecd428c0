"""The server's threads, and the bounds on what they hold.

One thread reads, and answers whatever is quick. The others take the slow requests in order. Each
writes its own replies, so a client that stops reading stops them all, and no reply piles up. The
caller's thread only waits, and so stays free for Ctrl-C.
"""

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field
from threading import Condition, Lock, Thread
from typing import BinaryIO

import click

from patience_fast._cli.errors import kind_of
from patience_fast._cli.serve import protocol
from patience_fast._cli.serve.methods import METHODS, Call, Method
from patience_fast._cli.serve.params import checked_params
from patience_fast._cli.serve.protocol import Code, Id, Request, RpcError, error_reply, result_reply
from patience_fast._cli.wording import for_server
from patience_fast._model.game import _engine_of
from patience_fast._settings import Cancellation, CancelledError
from patience_fast._values.errors import PatienceError, unknown_name

# Reading pauses while more than this many slow requests, or bytes of their lines, are unanswered.
MAX_UNANSWERED = 10_000
MAX_UNANSWERED_BYTES = 4 << 20
MAX_GAMES = 4096  # a game's rules last as long as the process, and variants are countless

_SECONDS_TO_WAIT = 0.1  # at a time, since on Windows Ctrl-C does not end a wait
_SECONDS_FOR_LAST_REPLIES = 1.0


@dataclass
class _Line:
    """A line of input, whose replies go out as one line."""

    size: int
    is_batch: bool
    unfinished: int = 1  # its tasks, and the reading of it
    replies: list[str] = field(default_factory=list)


@dataclass(eq=False)
class _Task:
    id: Id
    method: Method
    call: Call
    line: _Line


class Server:
    def __init__(
        self, requests: BinaryIO, replies: BinaryIO, threads: int, max_memory: int
    ) -> None:
        self._requests, self._replies = requests, replies
        self._threads, self._max_memory = threads, max_memory
        self._writing = Lock()
        self._lock = Lock()  # for all that follows
        self._has_work, self._has_room, self._has_ended = (Condition(self._lock) for _ in range(3))
        self._waiting: deque[_Task] = deque()
        self._running: set[_Task] = set()
        self._unanswered_bytes = 0
        self._is_reading = True
        self._failure: BaseException | None = None

    def run(self) -> None:
        """Until the input has ended and all is answered. Raises whatever ended it sooner."""
        try:
            for work in (*[self._take_tasks] * self._threads, self._read):
                self._start(work)
            with self._lock:
                while self._failure is None and not self._is_done():
                    self._has_ended.wait(_SECONDS_TO_WAIT)
                if self._failure is not None:
                    raise self._failure
        finally:
            with self._lock:
                self._stop_reading()
                for task in (*self._waiting, *self._running):
                    task.call.cancellation.set()
                self._has_ended.wait_for(self._is_done, _SECONDS_FOR_LAST_REPLIES)

    def _is_done(self) -> bool:
        return not (self._is_reading or self._unanswered_bytes)

    def _stop_reading(self) -> None:
        self._is_reading = False
        for condition in (self._has_work, self._has_room, self._has_ended):
            condition.notify_all()

    def _start(self, work: Callable[[], None]) -> None:
        def guarded() -> None:
            try:
                work()
            except BaseException as error:
                self._fail(error)

        try:  # daemons, since nothing can interrupt a read or a write that waits for the client
            Thread(target=guarded, name="patience_fast", daemon=True).start()
        except RuntimeError:
            raise OSError(f"the system cannot start {self._threads} threads: use fewer") from None

    def _read(self) -> None:
        for text in protocol.lines_of(self._requests):
            with self._lock:
                if not self._is_reading:
                    return
                self._unanswered_bytes += len(text)
            self._accept_line(text)
            if _engine_of.cache_info().currsize > MAX_GAMES:
                raise MemoryError(f"a server holds {MAX_GAMES:,} different games: start another")
            with self._lock:
                self._has_room.wait_for(self._may_read)
        with self._lock:
            self._stop_reading()

    def _may_read(self) -> bool:
        is_full = len(self._waiting) + len(self._running) > MAX_UNANSWERED
        return not self._is_reading or not (
            is_full or self._unanswered_bytes > MAX_UNANSWERED_BYTES
        )

    def _accept_line(self, text: bytes) -> None:
        try:
            message = protocol.read_message(text)
        except RpcError as error:
            self._finish(_Line(len(text), is_batch=False), error_reply(None, error))
            return
        line = _Line(len(text), isinstance(message, list))
        for each in message if isinstance(message, list) else [message]:
            if (reply := self._accept(each, line)) is not None:
                line.replies.append(reply)
        self._finish(line, None)

    def _accept(self, message: object, line: _Line) -> str | None:
        """The reply, unless there is to be none or it comes later."""
        try:
            request = protocol.checked_request(message)
        except RpcError as error:
            return error_reply(protocol.id_of(message), error)
        if request.is_notification and request.method != "cancel":
            return None  # no other method changes anything, so its work would be for nobody
        try:
            reply = self._dispatch(request, line)
        except Exception as error:
            reply = error_reply(request.id, _as_rpc_error(error))
        return None if request.is_notification else reply

    def _dispatch(self, request: Request, line: _Line) -> str | None:
        if request.method == "cancel":
            params = checked_params(request.params, ["id"])
            if not params:
                raise click.UsageError("give the `id` of the request to cancel")
            return result_reply(request.id, {"cancelled": self._cancel(params["id"])})
        if request.method not in METHODS:
            message = str(unknown_name("method", request.method, [*METHODS, "cancel"]))
            raise RpcError(Code.METHOD_NOT_FOUND, "protocol", message)
        method = METHODS[request.method]
        params = checked_params(request.params, method.parameters)
        call = Call(params, self._max_memory, Cancellation(), self._threads)
        task = _Task(request.id, method, call, line)
        if method.may_be_slow:
            with self._lock:
                if self._is_reading:
                    line.unfinished += 1
                    self._waiting.append(task)
                    self._has_work.notify()
                    return None
            task.call.cancellation.set()
        return _reply_to(task)

    def _cancel(self, request_id: Id) -> bool:
        with self._lock:
            running = [task for task in self._running if task.id == request_id]
            waiting = [task for task in self._waiting if task.id == request_id]
            if waiting:
                self._waiting = deque(task for task in self._waiting if task.id != request_id)
            for task in running + waiting:
                task.call.cancellation.set()
        for task in waiting:
            self._finish(task.line, _reply_to(task))
        return bool(running or waiting)

    def _take_tasks(self) -> None:
        while True:
            with self._lock:
                self._has_work.wait_for(lambda: self._waiting or not self._is_reading)
                if not self._waiting:
                    return
                task = self._waiting.popleft()
                self._running.add(task)
            reply = _reply_to(task)
            with self._lock:
                self._running.remove(task)
                if task.call.cancellation.is_set:  # so that `cancel` never says true in vain
                    reply = _reply_to(task)
            self._finish(task.line, reply)

    def _finish(self, line: _Line, reply: str | None) -> None:
        """Whoever finishes the last part of a line writes its replies."""
        with self._lock:
            if reply is not None:
                line.replies.append(reply)
            line.unfinished -= 1
            if line.unfinished:
                return
        if line.replies:
            text = f"[{','.join(line.replies)}]" if line.is_batch else line.replies[0]
            self._write(f"{text}\n".encode())
        with self._lock:
            self._unanswered_bytes -= line.size
            self._has_room.notify()
            if self._is_done():
                self._has_ended.notify()

    def _write(self, data: bytes) -> None:
        rest = memoryview(data)
        try:
            with self._writing:
                while rest:
                    rest = rest[self._replies.write(rest) :]
        except OSError as error:
            self._fail(error)

    def _fail(self, error: BaseException) -> None:
        with self._lock:
            self._failure = self._failure or error
            self._has_ended.notify()


def _reply_to(task: _Task) -> str:
    try:
        if task.call.cancellation.is_set:
            raise CancelledError
        result = task.method.answer(task.call)
        if task.call.notes:
            result["notes"] = task.call.notes
        return result_reply(task.id, result)
    except Exception as error:
        return error_reply(task.id, _as_rpc_error(error))


def _as_rpc_error(error: Exception) -> RpcError:
    match error:
        case RpcError():
            return error
        case CancelledError():
            return RpcError(Code.CANCELLED, "cancelled", "cancelled")
        case click.UsageError() | PatienceError() | ImportError():
            return RpcError(Code.INVALID_PARAMS, kind_of(error), for_server(str(error)))
        case MemoryError() | OSError():
            return RpcError(Code.MACHINE_FAILED, kind_of(error), str(error) or "out of memory")
    return RpcError(Code.INTERNAL_ERROR, "bug", f"this is a bug: {type(error).__name__}: {error}")
