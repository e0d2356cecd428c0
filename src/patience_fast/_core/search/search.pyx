# A search's limits, polled by a countdown of nodes, and its memory, which is an arena.

from libc.stdint cimport int64_t

from patience_fast._core.base.portable cimport load32, monotonic_nanoseconds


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

cdef enum:
    NODES_BETWEEN_POLLS = 4096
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
    else:
        plan_next_poll(search)
    return search.stopped_by != NOT_STOPPED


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
