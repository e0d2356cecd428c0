"""How a command ends: errors as messages, as JSON and as exit statuses."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import NoReturn

import click

from patience_fast._cli.output import Exit, discard_output, print_json
from patience_fast._cli.wording import for_command_line
from patience_fast._text.files import is_closed_pipe
from patience_fast._values import errors
from patience_fast._values.errors import PatienceError, printable
from patience_fast._values.unseen import UnseenCardsError

# Programs branch on these names, so they never change. The first that fits is the one.
_KINDS: dict[type[BaseException], str] = {
    click.UsageError: "usage",
    errors.InvalidPositionError: "invalid-position",
    errors.ParseError: "parse",
    errors.IllegalMoveError: "illegal-move",
    errors.UnknownNameError: "unknown-name",
    errors.OutOfRangeError: "out-of-range",
    UnseenCardsError: "unseen-cards",
    ImportError: "not-installed",
    PatienceError: "bad-input",
    KeyboardInterrupt: "interrupted",
    MemoryError: "memory",
}


def kind_of(error: BaseException) -> str:
    return next((name for kind, name in _KINDS.items() if isinstance(error, kind)), "system")


@contextmanager
def exit_statuses(ctx: click.Context) -> Iterator[None]:
    try:
        try:
            yield
        except (SystemExit, click.exceptions.Exit):
            print_json(ctx)
            raise
        else:
            print_json(ctx)
        finally:
            if sys.stdout is not None:
                sys.stdout.flush()
    except click.UsageError as error:
        message = printable(error.format_message())
        if isinstance(error, click.NoSuchOption) and error.option_name[1:].isdigit():
            message = "a deal number cannot be negative"
        _report_as_json(ctx, error, message)
        if message == error.format_message():
            raise
        raise click.UsageError(message, error.ctx) from None
    except (PatienceError, ImportError) as error:  # a plug-in or an extra may not load
        _fail(ctx, error, Exit.BAD_INPUT, str(error))
    except KeyboardInterrupt as error:
        _fail(ctx, error, Exit.INTERRUPTED, "interrupted")
    except MemoryError as error:
        _fail(ctx, error, Exit.MACHINE_FAILED, str(error) or "out of memory")
    except OSError as error:
        if is_closed_pipe(error):
            discard_output()
            sys.exit(Exit.ANSWERED)
        _fail(ctx, error, Exit.MACHINE_FAILED, str(error).removeprefix(f"[Errno {error.errno}] "))


def _fail(ctx: click.Context, error: BaseException, status: Exit, message: str) -> NoReturn:
    message = printable(for_command_line(message))
    _report_as_json(ctx, error, message)
    if isinstance(error, OSError):  # which may be standard output's own
        discard_output()
    click.echo(f"Error: {message}", err=True)
    sys.exit(status)


def _report_as_json(ctx: click.Context, error: BaseException, message: str) -> None:
    if ctx.meta["as_json"]:
        with suppress(OSError):
            print_json(ctx, error=message, error_kind=kind_of(error))
