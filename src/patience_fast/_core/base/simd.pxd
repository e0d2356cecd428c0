# distutils: extra_compile_args = --param=max-completely-peel-times=31
#
# SIMD rollouts: many deals at once, each in one lane of the processor's vectors.
# Played alone, a greedy game loses most of its time to wrongly guessed branches. Here every lane
# runs the same instructions, and a condition is a mask of all ones or of none.
#
# A stage is an inline function of one game, which the compiler vectorises over the lanes. So it
# has no branch, no look-up in a table, and only short loops of fixed length, which flags here and
# in each game unroll. A move takes several stages, since the processor overlaps short ones better.

from libc.stdint cimport uint64_t


cdef enum:
    LANES = 64
    MOST_WORDS = 26  # in a game's struct, which has 64-bit words only

cdef enum:  # a status flag that a stage may return
    WAITING = 2  # for a deal

cdef extern from "patience_fast/_core/base/portable.h":
    ctypedef uint64_t AlignedWord "PATIENCE_FAST_ALIGNED(64) uint64_t"

# Each word of a game lies beside the same word of the other games.
cdef struct Games:
    AlignedWord first_word  # so that no vector straddles two cache lines
    uint64_t other_words[MOST_WORDS * LANES - 1]


cdef inline uint64_t* word_of(Games* games, size_t lane, size_t word) noexcept nogil:
    return <uint64_t*>games + word * LANES + lane


cdef inline void take_game(Games* games, size_t lane, void* game, size_t size) noexcept nogil:
    cdef size_t word
    for word in range(size // sizeof(uint64_t)):
        (<uint64_t*>game)[word] = word_of(games, lane, word)[0]


cdef inline void keep_game(Games* games, size_t lane, const void* game, size_t size) noexcept nogil:
    cdef size_t word
    for word in range(size // sizeof(uint64_t)):
        word_of(games, lane, word)[0] = (<const uint64_t*>game)[word]


cdef inline size_t not_unrolled(size_t count) noexcept nogil:
    """Hides a loop's count. Unrolled stages outgrow the cache of decoded instructions."""
    cdef volatile size_t hidden = count
    return hidden


cdef inline uint64_t if_none(uint64_t cards) noexcept nogil:
    return -<uint64_t>(cards == 0)


cdef inline uint64_t if_any(uint64_t cards) noexcept nogil:
    return ~if_none(cards)


cdef inline uint64_t or_else(uint64_t cards, uint64_t others) noexcept nogil:
    return cards | others & if_none(cards)


cdef inline uint64_t blend(uint64_t where, uint64_t there, uint64_t elsewhere) noexcept nogil:
    return elsewhere ^ (elsewhere ^ there) & where


cdef inline uint64_t alike_in(uint64_t plane, uint64_t card) noexcept nogil:
    """A plane has one bit of a label for every card. Gives those whose bit is this card's."""
    return plane ^ if_none(plane & card)


cdef inline uint64_t labelled_like(uint64_t plane, uint64_t cards, uint64_t card) noexcept nogil:
    """The plane, once these cards have taken that card's bit."""
    return blend(cards, if_any(plane & card), plane)
