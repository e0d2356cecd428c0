# What the closed set walks: a game as it is, or an easier one that is lost only if the game is.
# Each kind of graph is a struct that starts with this one.

from libc.stdint cimport uint64_t

from patience_fast._core.base.random cimport scramble
from patience_fast._core.board.rules cimport Move


# States with one key count as one. Of 100 million keys, two collide with a chance below 10^-20.
cdef struct Key:
    uint64_t low
    uint64_t high  # odd, so that 0 can mark an empty slot

cdef struct Graph:
    size_t state_size
    int (*list_moves)(Graph* graph, const void* state, Move* moves) noexcept nogil
    void (*make)(Graph* graph, void* state, Move move) noexcept nogil
    Key (*key)(Graph* graph, const void* state) noexcept nogil
    bint (*is_goal)(Graph* graph, const void* state) noexcept nogil
    # For putting a loss in words: in Klondike, the cards that move in no state; in other games,
    # those of the last state that had stuck cards.
    uint64_t stuck


cdef inline Key key_of_words(const uint64_t* words, int count) noexcept nogil:
    """Two independent hashes. `scramble` is one to one, so the key of a single word is exact."""
    cdef uint64_t low = 0x9E3779B97F4A7C15ULL, high = 0xD1B54A32D192ED03ULL
    cdef int index
    for index in range(count):
        low = scramble(low ^ words[index])
        high = scramble(high + (words[index] << 32 | words[index] >> 32))
    return Key(low, high | 1)
