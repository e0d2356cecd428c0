"""How each family of game is searched. None of this ever decides a verdict.

tuning.tsv has a row for each family: the weight of each feature, which tools/tune_described.py
tunes, and then its schedule, which is set by hand. Some restarts use the `plain` row, in case a
game is unlike the rest of its family.
"""

from functools import cache
from pathlib import Path

from patience_fast._described.description import Description
from patience_fast._values.layout import Area

TABLE = Path(__file__).with_name("tuning.tsv")
# The last columns. As the others, they are explained in methods.pxd.
SCHEDULE = ("rollout_moves", "strata", "first_budget", "proof_share")


@cache
def tunings() -> dict[str, dict[str, int]]:
    (_, *columns), *rows = (line.split("\t") for line in TABLE.read_text("ascii").splitlines())
    return {family: dict(zip(columns, map(int, row), strict=True)) for family, *row in rows}


def family_of(game: Description) -> str:
    if game.gaps or game.accordion:
        return "gaps" if game.gaps else "accordion"
    if game.goal == "runs" or any(home.whole for home in game.foundations):
        if game.run == "group":
            return "grouped-runs"
        return "waste-runs" if game.has_waste else "dealt-runs" if game.has_stock else "runs"
    if not game.foundations:
        return "discards"
    if len(game.foundations[0].link.steps or (0, 0)) > 1 and game.build is None:
        return "heap" if game.has_stock else "hole"
    if game.build and game.build.steps is None:
        return "parking"
    if game.stock in (Area.PILE, Area.RESERVE) or game.redeal != "turn":
        return "rows"
    if game.has_stock:
        return "one-pass" if game.redeals == 0 else "talon"
    if game.run == "group":
        return "groups"
    if game.cells:
        return "suited-cells" if game.build and game.build.suits == "suit" else "cells"
    return "open"


def weights_of(family: str) -> list[int]:
    return [value for name, value in tunings()[family].items() if name not in SCHEDULE]


def tuning_for(game: Description) -> dict[str, object]:
    family = family_of(game)
    schedule = {name: tunings()[family][name] for name in SCHEDULE}
    return {"weights": weights_of(family), "plain_weights": weights_of("plain"), **schedule}
