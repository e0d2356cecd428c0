# A search's limits, polled by a countdown of nodes, and its memory, which is an arena.

from libc.stdint cimport UINT64_MAX, int64_t, uint64_t

from patience_fast._core.base.portable cimport add64, load32, load64, monotonic_nanoseconds


cdef extern from "Python.h":
    """
    #define PATIENCE_FAST_FAIL() (-1)
    """
    # Declared without `except`, so that the exception stays set until `raise_failure`.
    int PyErr_CheckSignals()
    # Always "fails", which makes Cython pass on the exception that is set.
    int raise_pending "PATIENCE_FAST_FAIL"() except -1

cdef extern from "patience_fast/_core/search/blocks.h" nogil:
    void* take_block "pf_take_block"(size_t size)
    bint make_usable "pf_make_usable"(char* block, size_t size, size_t start, size_t end)
    void give_back_block "pf_give_back_block"(void* block, size_t size)
    void give_back_pages "pf_give_back_pages"(char* block, size_t start, size_t end)

cdef enum:
    NODES_BETWEEN_POLLS = 4096
    NODES_BETWEEN_TEAM_POLLS = 512  # the leader waits for the last member to see a task's end
    SPARE_MEMORY = 256 << 10  # that a member keeps when the team is short
    NANOSECONDS_BETWEEN_SIGNAL_CHECKS = 20_000_000
    ALIGNMENT = 64
    # After a deal that touched more than this, the pages go back to the system.
    MEMORY_KEPT = 32 << 20
    SMALLEST_BLOCK = 1 << 20


cdef int64_t nanoseconds_now() noexcept nogil:
    return monotonic_nanoseconds()


cdef inline void plan_next_poll(Search* search) noexcept nogil:
    search.next_poll = search.nodes + NODES_BETWEEN_POLLS
    if search.next_poll > search.max_nodes:
        search.next_poll = search.max_nodes + 1


cdef void begin_search(Search* search) noexcept nogil:
    if search.high_water > MEMORY_KEPT:
        release_memory(search)
    search.nodes = search.used = search.length = 0
    search.has_lost_first_rollout = False
    search.stopped_by = NOT_STOPPED
    if search.max_nanoseconds >= 0:
        search.deadline = nanoseconds_now() + search.max_nanoseconds
    plan_next_poll(search)


cdef bint poll_limits(Search* search) noexcept nogil:
    cdef int64_t now
    if search.stopped_by != NOT_STOPPED:
        return True
    now = nanoseconds_now()
    if search.nodes > search.max_nodes:
        give_up(search, BY_NODES)
    elif search.max_nanoseconds >= 0 and now >= search.deadline:
        give_up(search, BY_SECONDS)
    elif is_cancelled(search, now):
        give_up(search, BY_CALLER)
    elif search.is_teamed:
        poll_team(search)
    else:
        plan_next_poll(search)
    return search.stopped_by != NOT_STOPPED


cdef void poll_team(Search* search) noexcept nogil:
    cdef Team* team = search.team
    cdef uint64_t made = search.nodes - search.nodes_reported
    cdef uint64_t nodes = made + (add64(&team.nodes, made) if made else load64(&team.nodes))
    search.nodes_reported, search.next_poll = search.nodes, search.nodes + NODES_BETWEEN_TEAM_POLLS
    if <size_t>load64(&team.memory) > search.max_memory // 2:
        give_back_spare_memory(search)
    if nodes > search.max_nodes:
        give_up(search, BY_NODES)
    elif load32(&team.is_over):
        give_up(search, BY_TEAM)
    elif search.headroom and load64(&team.memory) + search.headroom > search.max_memory:
        give_up(search, BY_MEMORY)
    elif search.member == 0 and search.nodes >= team.call_at:
        team.call_at = UINT64_MAX
        team.call_followers(search)


cdef void give_back_spare_memory(Search* search) noexcept nogil:
    cdef size_t kept = search.used + SPARE_MEMORY
    if search.high_water > kept + SPARE_MEMORY:
        give_back_pages(search.memory, kept, search.high_water)
        add64(&search.team.memory, kept - search.high_water)
        search.high_water = kept


cdef bint takes_team_memory(Search* search, size_t size) noexcept nogil:
    """Each member has a block for the whole limit, and the pages that they touch are added up."""
    if add64(&search.team.memory, size) + size + search.headroom <= search.max_memory:
        return True
    add64(&search.team.memory, -<int64_t>size)
    return False


cdef bint is_cancelled(Search* search, int64_t now) noexcept nogil:
    if search.cancelled != NULL:
        return load32(search.cancelled)
    if now < search.next_signal_check:
        return False
    search.next_signal_check = now + NANOSECONDS_BETWEEN_SIGNAL_CHECKS
    return has_raised_signal()


cdef bint has_raised_signal() noexcept with gil:
    return PyErr_CheckSignals() != 0


cdef bint reserve_memory(Search* search) noexcept nogil:
    """Takes address space for the whole limit. Only the pages that get used cost memory."""
    search.capacity = search.max_memory
    search.memory = <char*>take_block(search.capacity + ALIGNMENT)
    while search.memory == NULL and search.capacity > SMALLEST_BLOCK:
        search.capacity -= search.capacity // 4
        search.memory = <char*>take_block(search.capacity + ALIGNMENT)
    return search.memory != NULL


cdef void release_memory(Search* search) noexcept nogil:
    give_back_block(search.memory, search.capacity + ALIGNMENT)
    search.memory = NULL
    search.capacity = search.used = search.high_water = 0


cdef void* allocate(Search* search, size_t size) noexcept nogil:
    cdef size_t start = search.used
    cdef size_t rounded = (size + ALIGNMENT - 1) & ~<size_t>(ALIGNMENT - 1)
    cdef size_t end = start + rounded
    if rounded > search.max_memory - start:
        give_up(search, BY_MEMORY)
        return NULL
    if (search.memory == NULL and not reserve_memory(search)) or rounded > search.capacity - start:
        give_up(search, BY_MACHINE)
        return NULL
    if end > search.high_water:
        if search.is_teamed and not takes_team_memory(search, end - search.high_water):
            give_up(search, BY_MEMORY)
            return NULL
        if not make_usable(search.memory, search.capacity + ALIGNMENT, search.high_water, end):
            give_up(search, BY_MACHINE)
            return NULL
        search.high_water = end
    search.used = end
    return search.memory + (-<size_t>search.memory & (ALIGNMENT - 1)) + start


cdef int raise_failure(const Search* search) except -1:
    if search.stopped_by == BY_MACHINE:
        raise MemoryError("the machine has less memory than the search may use: lower max_memory")
    if search.stopped_by == BY_CALLER and search.cancelled == NULL:
        raise_pending()
    return 0
