from libc.stdint cimport uint64_t

from patience_fast._core.search.search cimport Search
from patience_fast._games.double_dot.rules.state cimport State


# For a state with at most one deal left: whether even the relaxed game is lost; or, with `hidden`
# cards under the columns, whether no bottom card can move in it. It frees its memory, and gives
# false if the search must stop.
cdef bint is_lost_by_counts(Search* search, const State* state, uint64_t hidden) noexcept nogil
