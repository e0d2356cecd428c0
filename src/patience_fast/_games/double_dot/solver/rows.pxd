from libc.stdint cimport uint64_t

from patience_fast._core.search.search cimport Search
from patience_fast._games.double_dot.rules.state cimport State


# A complete search for a win; or, with `hidden` cards under the columns, for a way to move any
# bottom card. Past `last_node` it gives UNKNOWN without stopping the search. It frees its memory.
# With no `last_node` (~0) it is meant as a proof, and spends more on each dead end.
cdef int search_rows(
    Search* search, const State* start, uint64_t hidden, uint64_t last_node
) noexcept nogil
