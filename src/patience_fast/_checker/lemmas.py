"""Where each lemma of the real game holds. Its proof is beside its code, marked LEMMA."""

from patience_fast._described.playing import PlayedFromDescription
from patience_fast._games.double_dot.game import DoubleDot
from patience_fast._games.freecell.game import FreeCell
from patience_fast._games.golf_family.game import BlackHole, Golf
from patience_fast._games.klondike.game import Klondike
from patience_fast._games.patch.game import Patch
from patience_fast._model.game import Game
from patience_fast._values.layout import Area

# For every option. They read the game's own state, so a subclass does not inherit them.
_HAND_TUNED: dict[type[Game], tuple[str, ...]] = {
    BlackHole: ("top-rank",),
    DoubleDot: ("stuck-cards",),
    FreeCell: ("pile-order", "safe-cards"),
    Golf: ("top-rank",),
    Klondike: ("pile-order",),
    Patch: ("stuck-cards",),
}


def lemmas_of(game: Game) -> tuple[str, ...]:
    """None for a plug-in, whose rules can be played but not read."""
    if isinstance(game, PlayedFromDescription):
        return ("pile-order",) if _has_alike_piles(game) else ()
    return _HAND_TUNED.get(type(game), ())


def _has_alike_piles(game: PlayedFromDescription) -> bool:
    """Only these settings read a pile's number. A refill gives the same cards to any piles."""
    rules = game._description
    is_dealt_on = rules.stock is Area.PILE or rules.gathers_piles
    return not (is_dealt_on or any(rules.cover) or rules.accordion or rules.gaps)
