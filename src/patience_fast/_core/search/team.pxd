# Several threads on one position. The caller's thread leads: it starts each task alone, and calls
# its followers only once the task has proved hard. Each member runs the same function with a Search
# of its own, under one set of limits. They share one transposition table (shared_table.pxd), in
# which a solver keeps either of two things:
#
# - positions proved lost. Each member searches from the start, in an order of its own.
# - positions claimed. Members that run dry get parcels of work from the others (parcels.pxd).

from libc.stdint cimport int64_t, uint64_t

from patience_fast._core.base.portable cimport load64
from patience_fast._core.search.search cimport Search, Team


# As `Knowledge.solve`. A member reads the context but must not change it, except by atomics.
ctypedef int (*Task)(Search* search, const void* context) noexcept nogil

cdef struct Roster:
    Team team
    void* threads  # the TeamThreads that holds this
    Task task
    const void* context
    int64_t gate  # the task's number, whether followers may still join it, and how many are in it
    int* verdicts  # by member
    int is_dismissed


# A leader's followers. They are started when first needed, and last until `dismiss`.
cdef class TeamThreads:
    cdef Roster roster
    cdef list started
    cdef object failure

    cdef void lead(self, Search* leader) noexcept
    # Lets the followers end. `finish` also waits for that, and raises what stopped the leader.
    cdef void dismiss(self) noexcept nogil
    cdef int finish(self) except -1
    cdef int start(self) except -1
    cdef void free_followers(self) noexcept nogil


cdef int lead_task(Search* search, Task task, const void* context) noexcept nogil


cdef inline int together(Search* search, Task task, const void* context) noexcept nogil:
    """Runs the task on the whole team, if there is one, until any member returns from it.

    Gives a member's verdict, with its solution; or UNKNOWN, with `stopped_by` as that member left
    it. `nodes` then counts everybody's. Members may read each other's memory until the task ends,
    so none gives back what it has shared; the followers' is freed here.
    """
    return task(search, context) if search.team == NULL else lead_task(search, task, context)


cdef inline uint64_t team_nodes(const Search* search) noexcept nogil:
    """In a team's task: the nodes of all members, less the others' last few hundred."""
    return load64(&search.team.nodes) + search.nodes - search.nodes_reported


cdef inline uint64_t seed_of(const Search* search) noexcept nogil:
    """To add to a generator, so that each member has its own stream. The leader's is 0."""
    return <uint64_t>search.member << 48
