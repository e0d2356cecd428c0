# FreeCell's dominance and symmetry rules. Every one holds for any number of cells and columns.
# A run's move is only a string of single-card moves, so the reasons speak of single cards.

from libc.stdint cimport uint64_t

from patience_fast._core.base.bits cimport ALL_CARDS
from patience_fast._games.freecell.rules.state cimport parents, wanted_cards


# In the order of `FreeCell._pruning_rules`.
cdef enum:
    # A safe card goes out at once: see `safe_cards`.
    SAFE_CARDS = 1
    # No rule tells columns apart. So boards that differ in their order are one, a single empty
    # column stands for all, and a whole column never moves into one.
    COLUMN_ORDER = 2
    # A card does not move twice running. Its first move could have gone straight there, and was
    # offered at the same time, so the board is reached whichever path met its parent first.
    SAME_CARD = 4
    # A board is dropped if a search of whole sets of boards proves it lost: see proof.pxd.
    EITHER_TWIN = 8


cdef inline uint64_t safe_cards(uint64_t out) noexcept nogil:
    """The wanted cards that are of no use in play.

    A card's only use is to hold a child. A child needs no holding if it is out, or if it could go
    out instead and so could its own children. Those are two ranks down, and all that they could
    hold is out already.
    """
    cdef uint64_t wanted = wanted_cards(out)
    cdef uint64_t waiting = ALL_CARDS & ~out & ~wanted
    return wanted & ~parents(waiting | wanted & parents(waiting))
