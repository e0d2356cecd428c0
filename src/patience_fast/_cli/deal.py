from typing import Any

import click

from patience_fast._cli.inputs import POSITION_HELP, require_whole_waste, takes_position
from patience_fast._cli.output import answer, json_option, position_fields
from patience_fast._model.position import Position, require_position
from patience_fast._text.formats import FORMATS, write_as


@click.command("deal", epilog=POSITION_HELP)
@takes_position
@click.option(
    "--format",
    "format_name",
    default="text",
    show_default=True,
    metavar="NAME",
    help=f"Whose text to write: {', '.join(FORMATS)}.",
)
@click.option("--svg", is_flag=True, help="Print a picture of the table, as SVG.")
@json_option
def command(position: Position, format_name: str, svg: bool, as_json: bool) -> None:
    """Print a position as text or as a picture."""
    if svg:
        if as_json or format_name != "text":
            raise click.UsageError("--svg goes with neither --json nor --format")
        require_whole_waste(position)
        click.echo(position._repr_svg_())
        return
    fields = deal_fields(position, format_name)
    answer(as_json, fields["position"], **fields)


def deal_fields(position: Position, format_name: str) -> dict[str, Any]:
    if format_name == "text":
        text = str(position)  # which may be a view
    else:
        require_position(position)
        text = write_as(format_name, str(position.game), position.game._form, position._layout())
    return position_fields(position) | {"position": text}
