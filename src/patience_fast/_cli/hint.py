import sys
from typing import Any

import click

from patience_fast._advice.answer import Hint, HintStatus, RankedMove
from patience_fast._advice.hint import DEFAULT_SECONDS, hint
from patience_fast._advice.words import move_in_words
from patience_fast._cli.inputs import POSITION_HELP, read_moves_file, takes_position
from patience_fast._cli.output import Exit, answer, json_option, move_lines
from patience_fast._model.position import Position
from patience_fast._model.view import View
from patience_fast._settings import DEFAULT_EFFORT
from patience_fast._text.files import shown_name
from patience_fast._text.words import prefixed
from patience_fast._values.errors import IllegalMoveError
from patience_fast._values.unseen import UnseenCardsError
from patience_fast._values.verdict import Verdict
from patience_fast._verify import moves_from_text

_EPILOG = (
    f"{POSITION_HELP} A FILE may be a saved game, or a table with ?? for each card that is unseen, "
    "or buried in the waste and forgotten."
)
_MAY_CIRCLE = "A limit cut the planning short, so later hints may lead back here. The plan is:"


@click.command("hint", epilog=_EPILOG)
@takes_position
@click.option("--moves", "moves_file", metavar="FILE", help="The moves made since POSITION.")
@click.option("--peek", is_flag=True, help="Look at every card: which moves keep it winnable?")
@click.option("--effort", default=DEFAULT_EFFORT, show_default=True, help="How hard to think.")
@click.option("--seed", default=0, show_default=True, help="For the guesses at unseen cards.")
@click.option("--max-seconds", default=DEFAULT_SECONDS, show_default=True, help="Time allowed.")
@json_option
def command(
    position: Position | View, moves_file: str | None, as_json: bool, **settings: Any
) -> None:
    """Say what to do now, from the cards that can be seen."""
    if moves_file is not None:
        make_moves(position, read_moves_file(moves_file), shown_name(moves_file))
    advice = hint(position, **settings)
    answer(as_json, "\n".join(_text(advice)), **hint_fields(position, advice))
    if advice.status is HintStatus.NOT_FOUND:
        sys.exit(Exit.STOPPED_BY_LIMIT)


def hint_fields(position: Position | View, advice: Hint) -> dict[str, Any]:
    return {
        "game": str(position.game),
        "status": str(advice.status),
        "message": advice.message,
        "best": None if advice.best is None else str(advice.best),
        "moves": [
            vars(ranked) | {"move": str(ranked.move), "verdict": str(ranked.verdict)}
            for ranked in advice.moves
        ],
        "winnable": advice.winnable,
        "winnable_error": advice.winnable_error,
        "line": list(map(str, advice.line)),
        "may_circle": advice.may_circle,
    }


def make_moves(table: Position | View, text: str, source: str) -> None:
    """An error names the text by its `source`."""
    with prefixed(source):
        moves = moves_from_text(table._stand_in if isinstance(table, View) else table, text)
    for number, move in enumerate(moves, 1):
        where = f"{source}: move {number}"
        try:
            if isinstance(table, View) and table.reveals(move):
                raise UnseenCardsError(
                    f"{where}: {move} turns up a card that the position has as ??: "
                    "type in the table as it is now, or follow the game with `play --table`"
                )
            table.push(move)
        except IllegalMoveError as error:
            raise IllegalMoveError(f"{where}: {error}") from None


def _text(advice: Hint) -> list[str]:
    lines = [advice.message]
    if advice.status is HintStatus.LOST or not advice.moves:
        return lines
    if advice.may_circle:
        lines += [_MAY_CIRCLE, *move_lines(advice.line)]
    if advice.winnable_error:
        chance = _percent(advice.winnable, advice.winnable_error)
        lines.append(f"The chance that the game is still winnable is {chance}.")
    width = max(len(str(ranked.move)) for ranked in advice.moves) + 1
    is_sampled = any(ranked.chance_error or ranked.winnable_error for ranked in advice.moves)
    if is_sampled:
        lines.append(f"  {'':<{width}}{'winnable':>12}{'quick play':>12}")
    for ranked in advice.moves:
        outlook = _estimates(ranked) if is_sampled else f"{_proof(ranked):>9}"
        lines.append(f"  {ranked.move:<{width}}{outlook}  {move_in_words(ranked.move)}")
    return lines


def _proof(ranked: RankedMove) -> str:
    return {Verdict.WON: "winnable", Verdict.LOST: "loses"}.get(ranked.verdict, "unknown")


def _estimates(ranked: RankedMove) -> str:
    winnable = _percent(ranked.winnable, ranked.winnable_error)
    return f"{winnable:>12}{_percent(ranked.chance, ranked.chance_error):>12}"


def _percent(value: float | None, error: float | None) -> str:
    if value is None:
        return "unknown"
    # Samples prove nothing, so their error never rounds to 0.
    return f"{value:.0%} +/-{max(error, 0.01) * 100:.0f}" if error else f"{value:.0%}"
