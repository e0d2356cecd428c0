import sys
from typing import Any

import click

from patience_fast._cli.inputs import POSITION_HELP, takes_position
from patience_fast._cli.limits import solver_options
from patience_fast._cli.output import Exit, answer, json_option
from patience_fast._cli.solution import Forms, solution_options
from patience_fast._model.position import Position
from patience_fast._result import Result
from patience_fast._solve import solve
from patience_fast._values.verdict import Verdict


@click.command("solve", epilog=POSITION_HELP)
@takes_position
@solver_options
@click.option("--shortest", is_flag=True, help="Search for the fewest moves, up to the limits.")
@click.option(
    "--threads",
    type=int,
    default=1,
    show_default=True,
    help="Threads that share a hard deal, and the limits.",
)
@solution_options
@json_option
def command(position: Position, forms: Forms, as_json: bool, **limits: Any) -> None:
    """Win a position, or prove that it cannot be won."""
    forms.check(position)
    result = solve(position, **limits)
    if as_json:
        fields = result_fields(position, result) | forms.fields(position, result.moves)
        answer(as_json, "", **fields)
    else:
        answer(as_json, "\n".join([_headline(result), *forms.lines(position, result.moves)]))
    forms.write_page(position, result)
    if result.verdict is Verdict.UNKNOWN:
        sys.exit(Exit.STOPPED_BY_LIMIT)


def result_fields(position: Position, result: Result) -> dict[str, Any]:
    return {
        "game": str(position.game),
        "verdict": str(result.verdict),
        "moves": list(map(str, result.moves)),
        "nodes": result.nodes,
        "seconds": result.seconds,
        "stopped_by": result.stopped_by,
        "lower_bound": result.lower_bound,
        "is_shortest": result.is_shortest,
    }


def _headline(result: Result) -> str:
    effort = f"({result.nodes:,} nodes, {result.seconds:.3f} s)"
    if result.verdict is Verdict.WON:
        return f"won in {len(result.moves)} moves{_bound(result)} {effort}"
    if result.verdict is Verdict.LOST:
        return f"lost {effort}"
    if result.stopped_by == "moves":
        return f"unknown: a line of play grew too long to follow {effort}"
    return f"unknown: stopped by --max-{result.stopped_by} {effort}"


def _bound(result: Result) -> str:
    if result.lower_bound is None:
        return ""
    if result.is_shortest:
        return ", the fewest possible"
    return (
        f"; no win has under {result.lower_bound}, and --max-{result.stopped_by} ended the search"
    )
