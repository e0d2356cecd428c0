# SHORTAGES: whether each card that must leave play can have another of its own to leave by.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport bit, count_bits, has, lowest, only_lowest
from patience_fast._core.board.layout cimport NO_CARD
from patience_fast._described.engine.state cimport State, cards_in, size_at, starts_of
from patience_fast._described.engine.tables cimport ALL_OUT, Tables
from patience_fast._described.solver.methods cimport methods_of


cdef inline bint lacks_parents(const State* state) noexcept nogil:
    """On a heap. Ranks lie on a path, so it is best for each in turn to use up the rank below
    before the one above. Where they go round, the two ends may both count on each other's cards."""
    cdef const Tables* tables = state.tables
    cdef const uint8_t* starts = starts_of(state)
    cdef const uint8_t* cards = cards_in(state)
    cdef uint8_t[16] needy, parents
    cdef int index, rank, need, below, above, low = tables.listed_pack[0] >> 2
    cdef int high = low + tables.rank_count - 1, suit = tables.listed_pack[0] & 3
    # A card that is dealt onto the heap needs no parent.
    cdef int end = starts[tables.stock if tables.goal == ALL_OUT else tables.piles]
    cdef int used, used_here = 0, used_below = 0  # by the ranks under them
    if size_at(state, tables.foundation) == 0:
        return False
    memset(parents, 0, sizeof(parents))
    for index in range(end):
        parents[(cards[index] & NO_CARD) >> 2] += 1
    memcpy(needy, parents, sizeof(needy))
    for index in range(end, starts[tables.places]):
        parents[(cards[index] & NO_CARD) >> 2] += 1
    for rank in range(low, high + 1):
        below, above = rank - 1 if rank > low else high, rank + 1 if rank < high else low
        need = needy[rank]
        if has(tables.homes[0].follows[4 * below + suit], 4 * rank + suit):
            need -= parents[below] - used_below
        used = max(need, 0)
        if used > parents[above] * has(tables.homes[0].follows[4 * above + suit], 4 * rank + suit):
            return True
        used_below, used_here = used_here, used
    return False


cdef inline bint lacks_partners(const State* state) noexcept nogil:
    """In pairs under cover: Hall's condition, for each rank's first cards from each on."""
    cdef const Tables* tables = state.tables
    cdef const uint8_t* starts = starts_of(state)
    cdef const uint8_t* cards = cards_in(state)
    cdef const uint64_t* in_line = &methods_of(state).when.in_line[0]
    cdef uint64_t[13] piles_of
    cdef uint8_t[13] elsewhere
    cdef uint64_t piles, others, barred
    cdef int index, rank, partner, count
    if starts[tables.piles] != count_bits(state.occupied) or state.covered & ~state.occupied:
        return False
    memset(piles_of, 0, sizeof(piles_of))
    memset(elsewhere, 0, sizeof(elsewhere))
    piles = state.occupied
    for index in range(starts[tables.piles]):
        piles_of[(cards[index] & NO_CARD) >> 2] |= only_lowest(piles)
        piles &= piles - 1
    for index in range(starts[tables.piles], starts[tables.foundation]):
        elsewhere[(cards[index] & NO_CARD) >> 2] += 1
    for rank in range(13):
        piles = piles_of[rank]
        if not piles or not tables.partners[4 * rank] or has(tables.lone_discards, 4 * rank):
            continue
        partner = lowest(tables.partners[4 * rank]) >> 2
        while piles:
            others, barred, count = piles, ~0ULL, 0
            while others:
                barred, count = barred & in_line[lowest(others)], count + 1
                if count > elsewhere[partner] + count_bits(piles_of[partner] & ~barred):
                    return True
                others &= others - 1
            piles &= piles - 1
    return False


cdef inline bint has_islands(const State* state) noexcept nogil:
    """In Accordion: whether some cards match none of the others."""
    cdef const uint8_t* cards = cards_in(state)
    cdef uint64_t fresh = bit(cards[0]), left = 0
    cdef int index
    for index in range(starts_of(state)[state.tables.piles]):
        left |= bit(cards[index])
    left &= ~fresh
    while fresh and left:
        fresh, left = (
            fresh & fresh - 1 | left & state.tables.partners[lowest(fresh)],
            left & ~state.tables.partners[lowest(fresh)],
        )
    return left != 0


cdef inline bint has_shortage(const State* state) noexcept nogil:
    if state.tables.offset_count:
        return has_islands(state)
    return lacks_partners(state) if state.tables.discards else lacks_parents(state)
