# Bitboards: sets of cards as 64-bit masks. Bit 4 * (rank - 1) + suit stands for a card.

from libc.stdint cimport uint64_t


cdef extern from "patience_fast/_core/base/portable.h" nogil:
    # Cython has no 64-bit compile-time constant; a C name gives one.
    const uint64_t ALL_CARDS "0xFFFFFFFFFFFFFULL"
    const uint64_t CLUBS "0x1111111111111ULL"
    const uint64_t ACES "0xFULL"
    const uint64_t KINGS "0xF000000000000ULL"

    # These two are undefined for an empty mask.
    int lowest "pf_lowest"(uint64_t mask)
    int leading_zeros "pf_leading_zeros"(uint64_t mask)

    int count_bits "pf_count_bits"(uint64_t mask)
    uint64_t reverse_bytes "pf_reverse_bytes"(uint64_t word)


cdef inline uint64_t bit(int index) noexcept nogil:
    return 1ULL << index


cdef inline bint has(uint64_t mask, int index) noexcept nogil:
    return (mask >> index) & 1


cdef inline int highest(uint64_t mask) noexcept nogil:
    return 63 ^ leading_zeros(mask)


cdef inline uint64_t only_lowest(uint64_t mask) noexcept nogil:
    return mask & -mask


cdef inline int nth_lowest(uint64_t mask, int skipped) noexcept nogil:
    while skipped:
        mask &= mask - 1
        skipped -= 1
    return lowest(mask)


cdef inline uint64_t suit_of(int card) noexcept nogil:
    return CLUBS << (card & 3)


cdef inline uint64_t rank_of(int card) noexcept nogil:
    return ACES << (card & ~3)


cdef inline uint64_t whole_ranks(uint64_t cards) noexcept nogil:
    """Every card that shares its rank with one of these."""
    cards |= cards >> 1
    cards |= cards >> 2
    return (cards & CLUBS) * 15
