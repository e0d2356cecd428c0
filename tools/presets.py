"""Solvitaire's games, from the copy of its rule files in the tests."""

import json
from contextlib import suppress
from typing import Any

from building import SOURCES

import patience_fast as pf
from patience_fast._described.game import game_of_document
from patience_fast._described.solvitaire import document_of

CASES = SOURCES.parent / "tests" / "described" / "cases"


def preset(name: str) -> pf.Game:
    """For a name like `klondike + deal count=2, removable=false`."""
    base, _, changes = name.partition(" + ")
    rules = json.loads((CASES / "solvitaire-presets.json").read_text())[base]
    for change in filter(None, changes.split(", ")):
        key, _, text = change.partition("=")
        value: Any = text
        with suppress(ValueError):
            value = json.loads(text)
        part = {"removable": "foundations", "deal count": "stock"}.get(key, "tableau piles")
        rules.setdefault(part, {})[key] = value
    return game_of_document(document_of(rules), base)
