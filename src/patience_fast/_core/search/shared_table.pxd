# The transposition table of a team's task (team.pxd), which starts empty. It maps keys to values
# above 0, and forgets nothing. A value takes the bits of `key.low` that `mask` has; all other bits
# are kept exactly, so a key may be a whole state. It takes about 30 bytes a key, from the memory of
# whichever member adds to it.
#
# A proved loss holds whoever found it. A claim says only that some member has the position in hand,
# and proves nothing until all have run dry (parcels.pxd).

from libc.stdint cimport uint64_t

from patience_fast._core.search.search cimport Search
from patience_fast._core.search.transposition cimport Key128


# False, with `stopped_by` set, if there is no room.
cdef bint open_shared_table(Search* leader) noexcept nogil
# The key's value, or 0 if it has none.
cdef uint64_t shared_value(Search* search, Key128 key, uint64_t mask) noexcept nogil
# Gives the same, and if that is `expected` puts `value` in its place, as one step.
# Where there is no room, it stops the search and gives `mask`.
cdef uint64_t replace_shared(
    Search* search, Key128 key, uint64_t mask, uint64_t expected, uint64_t value
) noexcept nogil
# Where the key's slot may be, only to prefetch.
cdef void* shared_home(const Search* search, Key128 key, uint64_t mask) noexcept nogil


cdef inline size_t address_of(uint64_t word, int bits) noexcept nogil:
    """The first bits of x / 2 + x * x / 4, whose slope doubles as x goes from 0 to 1.

    With keys spread evenly, all pages would split at once, and be at their emptiest together.
    """
    cdef uint64_t fraction = word >> 32
    return ((fraction >> 1) + (fraction * fraction >> 34)) >> (32 - bits)


cdef inline bint claim(Search* search, Key128 key) noexcept nogil:
    """True for the first member to ask. Also false if there is no room, which stops the search."""
    return replace_shared(search, key, 1, 0, 1) == 0


cdef inline bint raise_shared(
    Search* search, Key128 key, uint64_t mask, uint64_t value
) noexcept nogil:
    """As `claim`, but a higher value takes the claim over."""
    cdef uint64_t expected = 0, found = replace_shared(search, key, mask, 0, value)
    while expected != found < value:
        expected, found = found, replace_shared(search, key, mask, found, value)
    return found < value


cdef inline void add_shared_flags(
    Search* search, Key128 key, uint64_t mask, uint64_t flags
) noexcept nogil:
    cdef uint64_t expected = 0, found = replace_shared(search, key, mask, 0, flags)
    while found != expected and flags & ~found:
        expected, found = found, replace_shared(search, key, mask, found, found | flags)
