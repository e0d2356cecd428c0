import re
from collections.abc import Callable
from dataclasses import fields
from math import ceil, floor
from textwrap import wrap
from typing import Any

import click

from patience_fast import _catalog
from patience_fast._cli.output import answer, json_option
from patience_fast._described import catalogue
from patience_fast._model.game import Game
from patience_fast._model.options import allowed_values, write_option

_HEADING = "From rule files (`rules GAME` says one's rules, and `games WORD` searches, with odds):"


@click.command("games")
@click.argument("words", nargs=-1, metavar="[WORD]")
@json_option
def command(words: tuple[str, ...], as_json: bool) -> None:
    """List the games and their options, or those with WORD in a name or an alias, with odds."""
    listing = games_fields(" ".join(words), lambda text: click.echo(f"Warning: {text}", err=True))
    coded = set(_catalog.coded_games())
    lines = [
        line
        for record in listing["games"]
        if record["name"] in coded
        for line in _describe(_catalog.game(record["name"]))
    ]
    described = [record for record in listing["games"] if record["name"] not in coded]
    if words:
        lines += [
            f"{at['name']:<28} {_in_words(at['odds']):<28} {', '.join(at['aliases'])}".rstrip()
            for at in described
        ]
    else:
        names = " ".join(record["name"] for record in described)
        lines += ["", _HEADING, *wrap(names, 80, break_on_hyphens=False)]
    answer(as_json, "\n".join(lines), **listing)


def games_fields(word: str, warn: Callable[[str], None]) -> dict[str, Any]:
    """A plug-in that does not load is left out, with a warning."""
    aliases = _aliases_of_matches(word)
    coded, records = set(_catalog.coded_games()), []
    for name in filter(coded.__contains__, aliases):
        try:
            game = _catalog.game(name)
            records.append((game.name, game.options, game.numbering))
        except ImportError as error:
            warn(str(error))
    # No rule file is read: none of these has a numbering of its own, or changes an option.
    records += [(name, {}, "native") for name in aliases if name not in coded]
    odds = catalogue.odds()
    return {
        "games": [
            {"name": name, "options": options, "numbering": numbering, "aliases": aliases[name]}
            | {"odds": odds.get(name)}
            for name, options, numbering in records
        ]
    }


def _aliases_of_matches(word: str) -> dict[str, list[str]]:
    aliases: dict[str, list[str]] = {name: [] for name in _catalog.games()}
    for alias, name in catalogue.aliases().items():
        aliases[name].append(alias)
    matches = {
        name: others
        for name, others in aliases.items()
        if any(_letters(word) in _letters(each) for each in (name, *others))
    }
    if not matches:
        raise catalogue.unknown_game(word, _catalog.coded_games())
    return matches


def _in_words(odds: dict[str, float] | None) -> str:
    """Rounded outwards, so that the interval never claims more than was measured."""
    if odds is None:
        return ""
    return f"{floor(10 * odds['low']) / 10}% to {ceil(10 * odds['high']) / 10}% winnable"


def _letters(text: str) -> str:
    return re.sub(r"[\W_]", "", text.lower())


def _describe(game: Game) -> list[str]:
    summary = (type(game).__doc__ or "").partition("\n")[0]
    return [f"{game.name:<12} {summary}"] + [
        f"    {option.name}={write_option(game.options[option.name])}: "
        f"{option.metadata['meaning']} ({allowed_values(option)})"
        for option in fields(game)
    ]
