"""The `patience-fast` command. Each subcommand is the `command` of the module with its name."""

from importlib import import_module
from typing import Any

import click

from patience_fast import _startup
from patience_fast._cli.errors import exit_statuses
from patience_fast._cli.output import escape_unencodable_output
from patience_fast._core.base.processor import BUILD
from patience_fast._values.errors import unknown_name
from patience_fast._version import VERSION

COMMANDS = (
    "games",
    "rules",
    "deal",
    "solve",
    "verify",
    "perft",
    "simulate",
    "bench",
    "hint",
    "play",
    "merge",
    "report",
    "find",
    "serve",
)


class _Commands(click.Group):
    """Imports a subcommand only when it is used, and turns errors into exit statuses."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            if ctx.resilient_parsing:  # tab completion
                return None
            raise click.UsageError(str(unknown_name("command", cmd_name, COMMANDS)), ctx)
        command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        ctx.meta["as_json"] = _startup.asks_for_json(args)
        with exit_statuses(ctx):  # --help and --version print from here
            return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        with exit_statuses(ctx):
            return super().invoke(ctx)


@click.group(
    "patience-fast", cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]}
)
@click.version_option(VERSION, message=f"patience-fast, version %(version)s\nbuilt by {BUILD}")
def main() -> None:
    """Solve and simulate patience games."""
    escape_unencodable_output()
    _startup.finish()  # the subcommand is imported by now
