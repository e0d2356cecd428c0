# One thread's search: its limits, its memory and the solution that it finds.

from libc.stdint cimport int64_t, uint32_t, uint64_t

from patience_fast._core.board.rules cimport Move


cdef enum:
    WON = 1
    LOST = 0
    UNKNOWN = -1

cdef enum:
    # A line that would grow past this is cut, and the search that cut it cannot say LOST.
    MAX_SOLUTION = 8192

cdef extern from *:
    const uint32_t ALL_PRUNING "0xFFFFFFFFU"

cdef enum Stop:
    NOT_STOPPED
    BY_NODES
    BY_SECONDS
    BY_MEMORY
    BY_MOVES  # a line reached MAX_SOLUTION, or a player its last allowed move
    BY_CALLER  # Ctrl-C, or another thread's failure
    BY_MACHINE  # the system gave less memory than the limit allows
    BY_TEAM  # another member has ended the task; never seen outside one


cdef struct Search:
    # Add 1 for each position made, and call `must_stop` at least every few hundred.
    uint64_t nodes
    uint64_t next_poll
    Stop stopped_by
    int length  # of `solution`, when the verdict is WON

    # Bit i turns on the game's i-th pruning rule. All are on, except in soundness tests.
    uint32_t pruning
    # Off only in soundness tests, where a lucky rollout would hide a fault in the pruning.
    bint rollouts
    # `Knowledge.simd_rollouts` has played this deal's first rollout, and `nodes` counts it.
    bint has_lost_first_rollout

    uint64_t max_nodes
    int64_t max_nanoseconds  # negative for no limit
    int64_t deadline
    int64_t next_signal_check
    const int* cancelled  # set by another thread; NULL to watch for Ctrl-C instead

    # Memory is one block, handed out front to back and taken back whole before each deal.
    # To give back everything allocated since some moment, restore `used` to what it was then.
    char* memory
    size_t used
    size_t high_water
    size_t capacity
    size_t max_memory

    Team* team  # NULL for one thread
    bint is_teamed  # whether it is in a task of that team, which then has the limits in common
    int member  # 0 for the leader
    uint64_t nodes_reported  # those that the team has counted
    size_t headroom  # it stops, BY_MEMORY, to leave so much of the team's memory to the others
    int64_t page_held  # of the shared table

    Move solution[MAX_SOLUTION]

# What the threads of one search have in common (team.pxd).
cdef struct Team:
    int size
    int present  # 1, until the followers are started
    Search** members
    void (*call_followers)(Search* leader) noexcept nogil
    uint64_t call_at  # a count of the leader's nodes
    void* table

    # The rest change during a task, by atomics or under the lock.
    int64_t nodes
    int64_t memory  # the sum of the members' `high_water`
    int is_over
    int is_cut  # some member has left out a position, so nothing is proved
    int unfinished  # pieces of work (parcels.pxd)
    int parcels_wanted  # the members that wait, less the parcels that do
    int is_locked
    void* parcels
    void* spare_parcels


cdef void begin_search(Search* search) noexcept nogil
cdef void release_memory(Search* search) noexcept nogil
cdef bint poll_limits(Search* search) noexcept nogil
# Uncleared memory aligned to 64, or NULL with `stopped_by` set.
cdef void* allocate(Search* search, size_t size) noexcept nogil
cdef int64_t nanoseconds_now() noexcept nogil
# Raises what stopped a search, if that was a signal or the machine and no limit.
cdef int raise_failure(const Search* search) except -1


cdef inline bint must_stop(Search* search) noexcept nogil:
    """Once true it stays true: unwind, and answer UNKNOWN."""
    return search.nodes >= search.next_poll and poll_limits(search)


cdef inline int give_up(Search* search, Stop reason) noexcept nogil:
    if search.stopped_by == NOT_STOPPED:
        search.stopped_by = reason
    search.next_poll = 0
    return UNKNOWN
