import sys
from typing import TYPE_CHECKING, Any

import click
from click.core import ParameterSource

from patience_fast._cli.inputs import POSITION_HELP, read_moves_file, takes_position
from patience_fast._cli.limits import limit_options
from patience_fast._cli.output import Exit, answer, json_option, move_lines, position_fields
from patience_fast._model.position import Position, require_position
from patience_fast._text.files import shown_name
from patience_fast._text.words import prefixed
from patience_fast._values.errors import IllegalMoveError
from patience_fast._verify import moves_from_text, verify

if TYPE_CHECKING:
    from patience_fast._verify_lost import LossCheck


@click.command("verify", epilog=POSITION_HELP)
@takes_position
@click.option("--moves", "moves_file", metavar="FILE", help="The moves to replay.")
@click.option("--partial", is_flag=True, help="Accept an unfinished game, and print where it is.")
@click.option("--lost", is_flag=True, help="Prove that it cannot be won, within these limits:")
@limit_options
@json_option
def command(
    position: Position,
    moves_file: str | None,
    partial: bool,
    lost: bool,
    as_json: bool,
    **limits: Any,
) -> None:
    """Check a win by replaying its moves, or a loss by proving it again."""
    if lost and (moves_file is not None or partial):
        raise click.UsageError("--lost takes no moves: leave out --moves and --partial")
    if lost:
        _check_loss(position, as_json, limits)
        return
    if moves_file is None:
        raise click.UsageError("give --moves FILE to check a win, or --lost to check a loss")
    for name in limits:
        if click.get_current_context().get_parameter_source(name) is ParameterSource.COMMANDLINE:
            raise click.UsageError(f"--{name.replace('_', '-')} goes with --lost")
    _check_moves(position, moves_file, partial, as_json)


def _check_loss(position: Position, as_json: bool, limits: dict[str, Any]) -> None:
    from patience_fast._verify_lost import verify_lost

    check = verify_lost(position, **limits)
    effort = f"({check.nodes:,} nodes, {check.seconds:.3f} s)"
    if check.status == "confirmed":
        lines = [str(check), f"lemmas: {', '.join(check.lemmas) or 'none'} {effort}"]
    elif check.status == "refuted":
        lines = [str(check), *move_lines(check.moves)]
    else:
        lines = [f"too large: stopped by --max-{check.stopped_by} {effort}"]
    answer(as_json, "\n".join(lines), **loss_fields(position, check))
    if check.status != "confirmed":
        sys.exit(Exit.CHECK_FAILED if check.status == "refuted" else Exit.STOPPED_BY_LIMIT)


def loss_fields(position: Position, check: "LossCheck") -> dict[str, Any]:
    fields = {"game": str(position.game), "ok": check.status == "confirmed"}
    return fields | vars(check) | {"moves": list(map(str, check.moves))}


def _check_moves(position: Position, moves_file: str, partial: bool, as_json: bool) -> None:
    fields = verify_fields(position, read_moves_file(moves_file), shown_name(moves_file), partial)
    if fields["ok"]:
        text = fields["position"] if partial else f"won in {fields['length']} moves"
        answer(as_json, text, **fields)
        return
    click.echo(f"Error: {fields['error']}", err=True)
    if as_json:
        answer(as_json, "", **fields)
    sys.exit(Exit.CHECK_FAILED)


def verify_fields(position: Position, move_text: str, source: str, partial: bool) -> dict[str, Any]:
    """The JSON of the command and of `serve`. An error names the text by its `source`."""
    require_position(position)
    try:
        with prefixed(source):
            moves = moves_from_text(position, move_text)
        reached = verify(position, moves)
    except IllegalMoveError as error:
        return _failure(position, "illegal-move", str(error))
    if not (reached.is_won or partial):
        unfinished = f"the {len(moves)} moves are legal, but do not finish the game"
        return _failure(position, "not-won", unfinished if moves else "the list of moves is empty")
    return {"ok": True, "won": reached.is_won, "length": len(moves)} | position_fields(reached)


def _failure(position: Position, kind: str, reason: str) -> dict[str, Any]:
    fields = {"ok": False, "won": False, "game": str(position.game)}
    return fields | {"error": reason, "error_kind": kind}
