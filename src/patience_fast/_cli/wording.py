"""The library's errors advise a Python programmer. These say the same to other users."""

import re

_ARGUMENT = re.compile(
    r"^(?:effort|seed|threads|depth)(?= must be )"
    r"|(?<!\S)max_(?:nodes|seconds|memory|moves)(?= is | must be | for each |$)"
)
_PHRASES = {
    "this needs every card, but a view has ?? for those unseen: "
    "ask `hint` for a move, or take a position that fits it with `view.sample`": (
        "this needs every card, but the position has ?? for some: "
        "name them all, or ask `patience-fast hint` for a move"
    ),
    ' (in Python, lines="rows")': "",
    " (overwrite=True)": "",
    "shorten is False, not True": "--shorten is off, not on",
    "shorten is True, not False": "--shorten is on, not off",
    "--pack or from_pack": "--pack",
    "pass a pathlib.Path": "give its name as an argument",
    "use simulate_totals": "play fewer at a time",
    "give simulate a player_name": "play it again in Python, where it can be given one",
    "but `revealed` has": "but the line has",
}


_SERVER_PHRASES = {
    "`patience-fast hint`": "`hint`",
    "give it to --pack": "give it as `pack`",
    "give a pack to --pack": "give a pack as `pack`",
    "give the file alone": "leave out `game`",
    "give its name as an argument": "give its text",
    ", or follow the game with `play --table`": "",
}
_OPTION_WITH_VALUE = re.compile(r"--(lines|numbering) (\w+)")


def for_command_line(message: str) -> str:
    return _ARGUMENT.sub(lambda name: f"--{name[0].replace('_', '-')}", _with(_PHRASES, message))


def for_server(message: str) -> str:
    """A request's parameters have the names of Python's, and it has no files."""
    return _OPTION_WITH_VALUE.sub(r'"\1": "\2"', _with(_SERVER_PHRASES, _with(_PHRASES, message)))


def _with(phrases: dict[str, str], message: str) -> str:
    for phrase, replacement in phrases.items():
        message = message.replace(phrase, replacement)
    return message
