from libc.stdint cimport uint8_t, uint64_t

from patience_fast._core.board.rules cimport Move
from patience_fast._core.search.engine cimport Engine
from patience_fast._core.search.search cimport Search
from patience_fast._core.search.team cimport TeamThreads


cdef enum:
    SOLVER = 0
    RANDOM = 1
    GREEDY = 2
    FAIR = 3


# One thread's player, with its limits and its memory. It plays any game, one deal at a time.
cdef class Worker:
    cdef Search* search
    cdef TeamThreads threads  # None for one thread; only `play_position` uses more
    cdef int player
    cdef uint64_t seed
    cdef int max_moves
    cdef int effort
    cdef bint shorten
    cdef bint shortest
    cdef int lower_bound  # with `shortest`, on the length of any win of the last game; or -1
    cdef bint own_search
    cdef uint64_t nodes  # a tally that jobs keep
    cdef Move* moves  # of the last game played; `search.length` of them

    # Gives the verdict, with the rest in `search`. It may change the state.
    cdef int play(self, Engine engine, void* state) noexcept nogil
    cdef bint has_simd(self, Engine engine) noexcept nogil
    # As `play`, after this outcome of `Knowledge.simd_rollouts`, or 0 for none. It keeps no moves.
    cdef int play_pack(self, Engine engine, const uint8_t* pack, int first_outcome) noexcept nogil
    cdef int solve(self, Engine engine, const void* state) noexcept nogil
