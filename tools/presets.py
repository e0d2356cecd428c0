"""Solvitaire's games, from the copy of its rule files in the tests."""

import json
from contextlib import suppress
from typing import Any

from building import SOURCES

import patience_fast as pf
from patience_fast._described.game import game_of_document
from patience_fast._described.solvitaire import document_of

CASES = SOURCES.parent / "tests" / "described" / "cases"
PARTS = {
    "removable": "foundations",
    "only complete pile moves": "foundations",
    "deal count": "stock",
}


def rules_of(name: str) -> dict[str, Any]:
    """For a name like `klondike + deal count=2, removable=false`."""
    base, _, changes = name.partition(" + ")
    rules: dict[str, Any] = json.loads((CASES / "solvitaire-presets.json").read_text())[base]
    for change in filter(None, changes.split(", ")):
        key, _, text = change.partition("=")
        value: Any = text
        with suppress(ValueError):
            value = json.loads(text)
        rules.setdefault(PARTS.get(key, "tableau piles"), {})[key] = value
    return rules


def preset(name: str) -> pf.Game:
    return game_of_document(document_of(rules_of(name)), name.partition(" + ")[0])
