# Foundations that build in suit from the ace, as sets of cards.

from libc.stdint cimport uint64_t

from patience_fast._core.base.bits cimport ALL_CARDS


cdef inline uint64_t held_up(uint64_t cards) noexcept nogil:
    """The cards that cannot go out while only these do: a lower one of their suit is missing."""
    cards = (ALL_CARDS & ~cards) << 4
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return (cards | cards << 32) & ALL_CARDS
