import sys
from typing import Any

import click

from patience_fast._cli.inputs import POSITION_HELP, read_moves_file, takes_position
from patience_fast._cli.output import Exit, answer, json_option, position_fields
from patience_fast._model.position import Position, require_position
from patience_fast._text.files import shown_name
from patience_fast._text.words import prefixed
from patience_fast._values.errors import IllegalMoveError
from patience_fast._verify import moves_from_text, verify


@click.command("verify", epilog=POSITION_HELP)
@takes_position
@click.option("--moves", "moves_file", required=True, metavar="FILE", help="The moves to replay.")
@click.option("--partial", is_flag=True, help="Accept an unfinished game, and print where it is.")
@json_option
def command(position: Position, moves_file: str, partial: bool, as_json: bool) -> None:
    """Replay moves on the reference engine, and check that they win."""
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
