# The pruning rules, as bits of Search.pruning. Each one's reason stands beside its code.

from libc.stdint cimport uint64_t

from patience_fast._core.base.bits cimport CLUBS, whole_ranks


cdef enum:
    LONE_CARDS_WAIT = 1  # Golf's own search does without it
    # Golf only.
    ENOUGH_NEIGHBOURS = 2
    # Black Hole only.
    COUNT_STEPS = 2
    REACH_EVERY_RANK = 4
    SPLIT_AT_BRIDGES = 8  # needs the step counts, so it turns them on


cdef inline uint64_t without_waiting_cards(uint64_t exposed, uint64_t lone) noexcept nogil:
    """LONE_CARDS_WAIT: a card alone in its pile is played only as a last resort for its rank.

    It covers nothing, so in any win it can trade turns with another exposed card of its rank.
    """
    cdef uint64_t covering = exposed & ~lone
    cdef uint64_t needed = exposed & ~whole_ranks(covering)
    cdef uint64_t after_lower_suit = (
        (needed << 1 & CLUBS * 14) | (needed << 2 & CLUBS * 12) | (needed << 3 & CLUBS * 8)
    )
    return covering | (needed & ~after_lower_suit)
