"""Rules that have been read and checked, and the variants that are made from them."""

import re
from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, NamedTuple

from patience_fast._described import catalogue
from patience_fast._described.description import Description
from patience_fast._described.limits import check_limits
from patience_fast._described.rule_files import checks
from patience_fast._described.rule_files.compiling import description_of
from patience_fast._described.rule_files.documents import (
    Place,
    at_line,
    check_format,
    load_toml,
    read_document,
)
from patience_fast._described.rule_files.phrases import Kind, Number
from patience_fast._described.rule_files.schema import FORMAT, SETTINGS, Fault, Settings
from patience_fast._model.game import split_game_name
from patience_fast._values.errors import OutOfRangeError, ParseError, quoted, unknown_name

_LONGEST_NAME = 60
_NAME = re.compile(r"(?=.*[a-z])[a-z0-9]+(?:-[a-z0-9]+)*")
# Where columns are not built on, these words can only mean the foundations.
_SHARED_WORDS = ("wrap", "nothing_on")


class Rules(NamedTuple):
    name: str
    settings: Settings
    description: Description
    # How they differ from the catalogue's game of that name, or None if they stand alone.
    changes: dict[str, Any] | None = None

    def spelled(self) -> dict[str, tuple[str, Any]]:
        """What follows the name: each word, with its setting's own word and its value."""
        if self.changes is None:
            return {word: (word, value) for word, value in self.settings.items()}
        parent = of_catalogue(self.name).settings
        short = {_meaning(word, parent, self.changes): word for word in _SHARED_WORDS}
        short = {full: word for full, word in short.items() if word not in self.changes}
        return {short.get(word, word): (word, value) for word, value in self.changes.items()}

    def replaced(self, options: Mapping[str, Any]) -> "Rules":
        values = _values(self.name, options)
        values = {_meaning(word, self.settings, values): it for word, it in values.items()}
        if self.changes is None:
            return _checked(self.name, _varied(self, values), {})
        parent = of_catalogue(self.name)
        wanted = parent.settings.changed(self.changes).changed(values)
        changes = {
            word: setting.kind.apart_from(parent.settings[word], wanted[word])
            for word, setting in SETTINGS.items()
            if wanted[word] != parent.settings[word]
            or (setting.group and word in wanted and word not in parent.settings)
        }
        return _checked(self.name, _varied(parent, changes), {})._replace(changes=changes)


@cache
def of_catalogue(name: str) -> Rules:
    rules = of_document(*load_toml(catalogue.text_of(name)), name)
    return rules._replace(name=name, changes={})


def of_name(
    text: str, keywords: Mapping[str, Any], other_games: Callable[[], list[str]] = list
) -> Rules:
    """With `format` among them, the options are all the rules. Otherwise they are changes."""
    name, option_text = split_game_name(text)
    if "format" not in keywords and "format=" not in option_text:
        rules = of_catalogue(catalogue.name_for(name, other_games))
        options = {**keywords_of(rules.name, option_text), **keywords}
        return rules.replaced(options) if options else rules
    options = {**keywords_of(name, option_text), **keywords}
    check_format(options.pop("format", None))
    return _checked(_checked_name(name), Settings().changed(_values(name, options)), {})


def of_document(document: Mapping[str, Any], places: Mapping[Place, int], name: str) -> Rules:
    """`name` serves where the document has none, and no title to make one from."""
    head, values, lines, replaces_foundations = read_document(document, places)
    with at_line(lines.get("name")):
        if "name" not in head:
            name = _slug(values.get("title", "")) or _slug(name)
        elif (name := _slug(head["name"])) != head["name"]:
            if not re.fullmatch(r"[A-Za-z0-9 '\u2019_-]+", head["name"]) or not name:
                _checked_name(head["name"])
            values.setdefault("title", SETTINGS["title"].kind.read("name", head["name"]))
    if "like" not in head:
        return _checked(name or "patience", Settings().changed(values), lines)
    with at_line(lines.get("like")):
        parent = of_name(head["like"], {})
    dropped = ["title", *(parent.settings.of_table("foundations") if replaces_foundations else [])]
    kept = Settings((word, it) for word, it in parent.settings.items() if word not in dropped)
    try:
        settings = _varied(parent._replace(settings=kept), values)
    except OutOfRangeError:
        settings = kept.changed(values)  # for the same fault, with its line
    return _checked(name or "patience", settings, lines)


def keywords_of(name: str, text: str) -> dict[str, Any]:
    """The options that follow a name's colon. In text, no value is of the wrong type."""
    options: dict[str, Any] = {}
    for part in text.split(",") if text.strip() else ():
        word, equals, value = part.partition("=")
        word = word.strip().lower()
        kind = Number(1, FORMAT) if word == "format" else _kind_of(name, word)
        if not equals or word in options:
            raise ParseError(f"{quoted(text)}: give each option once, as {word}=VALUE")
        options[word] = kind.from_text(value)
        with at_line(None):
            check_format(options[word]) if word == "format" else kind.read(word, options[word])
    return options


def _kind_of(name: str, word: str) -> Kind:
    if word not in SETTINGS:
        known = [word for word, setting in SETTINGS.items() if not setting.group]
        raise unknown_name(f"{name} option", word, known)
    return SETTINGS[word].kind


def _values(name: str, options: Mapping[str, Any]) -> dict[str, Any]:
    return {word: _kind_of(name, word).read(word, given) for word, given in options.items()}


def _meaning(word: str, settings: Settings, changes: Mapping[str, Any]) -> str:
    is_built_on = any(each.get("build", "none") != "none" for each in (settings, changes))
    has_runs = "move" in settings or "move" in changes
    return word if is_built_on or has_runs or word not in _SHARED_WORDS else f"foundation_{word}"


def _varied(parent: Rules, changes: Mapping[str, Any]) -> Settings:
    """PySolFC's order of dealing goes, if the deal is no longer of the same shape."""
    settings = parent.settings.changed(changes)
    inherited = [word for word in settings.of_table("pysol") if word not in changes]
    if not inherited:
        return settings
    with at_line(None):
        old, new = parent.description, description_of(settings)
    shapes = [
        ([to[:2] for to in it.deal], it.laid_out, it.sinks_kings, len(it.listed_pack))
        for it in (old, new)
    ]
    if shapes[0] == shapes[1] and not any(checks.pysol_faults(new)):
        return settings
    return Settings((word, value) for word, value in settings.items() if word not in inherited)


def _checked(name: str, settings: Settings, lines: Mapping[str, int]) -> Rules:
    try:
        description = description_of(settings)
        checks.check(settings, description)
        check_limits(description)
    except OutOfRangeError as error:
        words = error.words if isinstance(error, Fault) else ("columns", "reserves", "cells")
        known = [lines[word] for word in (*words, "like") if word in lines]
        with at_line(known[0] if known else min(lines.values(), default=None)):
            raise
    return Rules(name, settings, description)


def _slug(text: str) -> str:
    """A name made from any text, or nothing."""
    from unicodedata import normalize

    letters = re.sub("['\u2019\u0300-\u036f]", "", normalize("NFKD", text[:200]).lower())
    slug = re.sub("[^a-z0-9]+", "-", letters)[:_LONGEST_NAME].strip("-")
    return slug if _NAME.fullmatch(slug) else ""


def _checked_name(name: str) -> str:
    if len(name) > _LONGEST_NAME or not _NAME.fullmatch(name):
        raise OutOfRangeError(
            f"a name is up to {_LONGEST_NAME} small letters, digits and hyphens, with a letter "
            f"among them, not {quoted(name)}: other text can be its title"
        )
    return name
