"""The POSITION argument, and the files that commands read."""

import os
import re
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, TypeAlias, cast, get_args

import click

from patience_fast import _catalog
from patience_fast._model.game import Game, split_game_name
from patience_fast._model.options import write_option
from patience_fast._model.position import Position
from patience_fast._model.reading import face_down, in_piles, lacks_marks
from patience_fast._model.view import View
from patience_fast._text.faults import cards_are
from patience_fast._text.files import MAX_POSITION_BYTES, read_file, shown_name, split_rule_file
from patience_fast._text.lists import DECK_STRING
from patience_fast._text.outline import Lines
from patience_fast._text.reader import PositionText
from patience_fast._text.words import prefixed
from patience_fast._values.cards import Card
from patience_fast._values.errors import ParseError, nearest, quoted
from patience_fast._values.numbering import NUMBERINGS, PYSOL_NUMBER

POSITION_HELP = (
    'POSITION is GAME NUMBER, GAME FILE, GAME --pack "CARDS", or a FILE that shows its game. '
    "A FILE of - is standard input."
)

Note: TypeAlias = Callable[[str], None]  # is told what was assumed about a position

DEAL_NUMBER = re.compile(r"[-+#]?[0-9](?:_?[0-9]){0,99}")

numbering_option = click.option(
    "--numbering", metavar="NAME", help=f"{', '.join(NUMBERINGS)}.  [default: the game's own]"
)
lines_option = click.option(
    "--lines",
    type=click.Choice(get_args(Lines)),
    help="What each line of cards in a FILE is, where it could be either.",
)


def takes_position(command: Callable[..., None]) -> Callable[..., None]:
    """Adds POSITION, --pack, --numbering and --lines, and calls the command with `position`."""

    @click.argument("words", nargs=-1, required=True, metavar="POSITION")
    @click.option("--pack", metavar="CARDS", help="The 52 cards, in the order that they are dealt.")
    @numbering_option
    @lines_option
    @wraps(command)
    def with_position(
        words: tuple[str, ...],
        pack: str | None,
        numbering: str | None,
        lines: Lines | None,
        **others: Any,
    ) -> None:
        command(position=position_from(words, pack, numbering, lines), **others)

    return with_position


def position_from(
    words: tuple[str, ...], pack: str | None, numbering: str | None, lines: Lines | None = None
) -> Position:
    if len(words) > (2 if pack is None else 1):
        raise click.UsageError(f"{quoted(words[-1])} is one word too many. {POSITION_HELP}")
    is_numbered = len(words) == 2 and _is_deal_number(words[1])
    if lines is not None and (is_numbered or pack is not None):
        raise click.UsageError("--lines goes with a file")
    if is_numbered:
        return numbered_deal(_catalog.game(words[0]), words[1], numbering, _note)
    if numbering is not None:
        raise click.UsageError("--numbering goes with a deal number")
    if pack is not None:
        return _catalog.game(words[0]).from_pack(pack)
    game = _catalog.game(words[0]) if len(words) == 2 else None
    if game is None and split_rule_file(words[0]):
        _explain_lone_game(words[0])
    if words[-1] != "-" and not os.path.lexists(words[-1]):
        _explain_missing_file(words[-1], game)
    return _position_in_file(words[-1], game, lines)


def read_moves_file(name: str) -> str:
    if name == "-" and "-" in click.get_current_context().params["words"]:
        raise click.UsageError("standard input can hold the position or the moves, but not both")
    return read_file(name)


def require_whole_waste(table: Position | View) -> None:
    if isinstance(table, View):
        table._require_whole_waste()


def _explain_lone_game(word: str) -> None:
    if _catalog.is_meant_as_game(word):
        raise click.UsageError(f"which deal of '{_catalog.game(word).name}'? {POSITION_HELP}")


def _is_deal_number(word: str) -> bool:
    is_prefixed = PYSOL_NUMBER.fullmatch(word) and not os.path.lexists(word)
    return bool(DEAL_NUMBER.fullmatch(word) or is_prefixed)


def numbered_deal(game: Game, word: str, numbering: str | None, note: Note) -> Position:
    if not DEAL_NUMBER.fullmatch(word):
        return game.deal(word, numbering)
    number = int(word.lstrip("#"))
    position = game.deal(number, numbering)
    if word[0] == "#" and numbering is None and number and position != game.deal(number, "pysol"):
        note(f"this is {game.numbering} deal {number}; for PySolFC's, add --numbering pysol")
    return position


def _explain_missing_file(word: str, game: Game | None) -> None:
    """Raises if the word was meant as a game or a number, and not as a file."""
    if DECK_STRING.fullmatch(word):
        raise click.UsageError("give a deck string after --pack")
    if game is not None and re.fullmatch(r"[-+#]?[0-9][0-9,._eE -]*", word):
        raise click.UsageError(f"{quoted(word)} is no file, and no deal number: write only digits")
    if game is None and _is_deal_number(word):
        raise click.UsageError(f"deal {quoted(word)} of which game? {POSITION_HELP}")
    if game is None:
        _explain_lone_game(word)
    name = split_game_name(word)[0]
    if game is None and not Path(name).suffix and _is_nearly_a_game(name):
        raise click.UsageError(f"which deal of '{_catalog.game(word)}'? {POSITION_HELP}")


def _is_nearly_a_game(name: str) -> bool:
    """Among hundreds of names, some name is a little like any word."""
    return bool(nearest(name, _catalog.coded_games(), 0.7) or nearest(name, _catalog.games(), 0.85))


def _position_in_file(name: str, game: Game | None, lines: Lines | None) -> Position:
    text = read_file(name, MAX_POSITION_BYTES)
    return position_in_text(text, shown_name(name), game, lines, _note)


def position_in_text(
    text: str, source: str, game: Game | None, lines: Lines | None, note: Note
) -> Position:
    """An error names the text by its `source`."""
    from patience_fast._play.saved import is_saved_game, read_sitting

    with prefixed(source):
        if is_saved_game(text):
            table = read_sitting(text).table
            if game not in (None, table.game):
                raise ParseError(f"it is a game of '{table.game}': give the file alone")
            return cast("Position", table)  # as from `parse`, it may be a view
        position: Position = (game or _catalog).parse(text, lines=lines)
    with suppress(ParseError):  # a game may read text of its own, which needs no notes
        _note_assumptions(position, PositionText(text, lines), game is not None, note)
    if absent := _absent_cards(position):
        note(f"{cards_are(absent)} not on the board, so taken as played")
    return position


def _note_assumptions(position: Position, board: PositionText, is_named: bool, note: Note) -> None:
    played = position.game
    if not is_named and board.game is None:
        options = played.options.items()
        assumed = "".join(f", {option}={write_option(value)}" for option, value in options)
        note(f"the board names no game; it is read as {played.name}{assumed}")
    if board.lines is None and in_piles(played, board).turned_piles:
        note("the lines are read as rows, as the cards lie on the table")
    if isinstance(position, Position) and played._form.face_down and not board.marks_faces:
        if face_down(position._layout()):
            note("no card is marked as face down, so they lie as in a fresh deal")
        elif lacks_marks(played, position._layout()):
            note("every card is taken as face up; write <7H> for one that is face down")


def _note(text: str) -> None:
    click.echo(f"Note: {text}.", err=True)


def _absent_cards(position: Position) -> list[Card]:
    """With one foundation, a card that was left out by mistake passes for one beneath its top."""
    if not (isinstance(position, Position) and position.game._form.has_base_card):
        return []
    layout = position._layout()
    return position.game._form.cards_besides([*layout.cards_in_play(), *filter(None, layout.tops)])
