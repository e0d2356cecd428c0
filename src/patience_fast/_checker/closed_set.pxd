# The closed set: every state that can be reached from the start. If none is a goal, the start is
# lost. There is no evaluation, no restart and no depth limit, and nothing is ever forgotten.
#
# A state is pushed when it is first made, and popped after all that were pushed above it. So the
# expanded entries of the stack are the path to its top.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport calloc, free, realloc
from libc.string cimport memcpy

from patience_fast._checker.graph cimport Graph, Key
from patience_fast._core.board.rules cimport MAX_MOVES, Move


cdef enum Progress:
    OPEN
    CLOSED
    REACHED_GOAL  # which is on top of the stack
    OVER_LIMIT
    OUT_OF_MEMORY  # the machine's

cdef enum:
    FEWEST_SLOTS = 256

cdef struct Entry:  # its state follows
    uint32_t move  # that made it
    uint32_t is_expanded

cdef struct ClosedSet:
    Graph* graph
    size_t max_memory
    Key* slots  # a hash set, with linear probing
    size_t slot_count
    uint64_t size
    char* stack
    size_t entry_size
    size_t height
    size_t room  # for this many entries


cdef inline Entry* entry_at(const ClosedSet* closed, size_t index) noexcept nogil:
    return <Entry*>(closed.stack + index * closed.entry_size)


cdef inline bint insert(Key* slots, size_t slot_count, Key key) noexcept nogil:
    """Whether the key is new."""
    cdef size_t index = (key.low >> 32) * slot_count >> 32
    while slots[index].high:
        if slots[index].low == key.low and slots[index].high == key.high:
            return False
        index = index + 1 if index + 1 < slot_count else 0
    slots[index] = key
    return True


cdef inline Progress grow_slots(ClosedSet* closed, uint64_t needed) noexcept nogil:
    """The largest set takes 3/4 of the memory, and each before it a quarter of the next."""
    cdef uint64_t spare = (closed.max_memory - closed.room * closed.entry_size) // sizeof(Key)
    cdef uint64_t count = min(<uint64_t>closed.max_memory // sizeof(Key) // 4 * 3, 1ULL << 32)
    cdef size_t index
    cdef Key* slots
    while count // 4 >= max(2 * needed, <uint64_t>FEWEST_SLOTS):
        count //= 4
    count = min(count, spare - closed.slot_count)  # the old slots are needed until the end
    if count > closed.slot_count:
        slots = <Key*>calloc(count, sizeof(Key))
        if slots == NULL:
            return OUT_OF_MEMORY
        for index in range(closed.slot_count):
            if closed.slots[index].high:
                insert(slots, count, closed.slots[index])
        free(closed.slots)
        closed.slots, closed.slot_count = slots, count
    return OPEN if 8 * needed <= 7 * closed.slot_count else OVER_LIMIT


cdef inline Progress grow_stack(ClosedSet* closed, size_t needed) noexcept nogil:
    cdef size_t most = (closed.max_memory - closed.slot_count * sizeof(Key)) // closed.entry_size
    cdef size_t room = min(needed + needed // 4 + 64, most)
    cdef void* stack
    if room < needed:
        return OVER_LIMIT
    stack = realloc(closed.stack, room * closed.entry_size)
    if stack == NULL:
        return OUT_OF_MEMORY
    closed.stack, closed.room = <char*>stack, room
    return OPEN


cdef inline Progress make_room(ClosedSet* closed, int count) noexcept nogil:
    cdef Progress progress = OPEN
    if 2 * (closed.size + count) > closed.slot_count:
        progress = grow_slots(closed, closed.size + count)
    if progress == OPEN and closed.height + count > closed.room:
        progress = grow_stack(closed, closed.height + count)
    return progress


cdef inline Progress push_if_new(ClosedSet* closed, Move move) noexcept nogil:
    """For the state that has been written just above the stack."""
    cdef Graph* graph = closed.graph
    cdef Entry* entry = entry_at(closed, closed.height)
    if not insert(closed.slots, closed.slot_count, graph.key(graph, entry + 1)):
        return OPEN
    entry[0] = Entry(move, False)
    closed.size += 1
    closed.height += 1
    return REACHED_GOAL if graph.is_goal(graph, entry + 1) else OPEN


cdef inline Progress open_set(
    ClosedSet* closed, Graph* graph, const void* start, size_t max_memory
) noexcept nogil:
    cdef size_t entry_size = sizeof(Entry) + (graph.state_size + 7) // 8 * 8
    closed[0] = ClosedSet(graph, max_memory, NULL, 0, 0, NULL, entry_size, 0, 0)
    cdef Progress progress = make_room(closed, 1)
    if progress != OPEN:
        return progress
    memcpy(entry_at(closed, 0) + 1, start, graph.state_size)
    return push_if_new(closed, 0)


cdef inline Progress extend_set(ClosedSet* closed, uint64_t size) noexcept nogil:
    """Goes on until the set is closed, or has more than `size` states."""
    cdef Graph* graph = closed.graph
    cdef Move moves[MAX_MOVES]
    cdef Progress progress = OPEN
    cdef Entry* child
    cdef size_t top
    cdef int count
    while progress == OPEN and closed.size <= size:
        if closed.height == 0:
            return CLOSED
        top = closed.height - 1
        if entry_at(closed, top).is_expanded:
            closed.height = top
            continue
        entry_at(closed, top).is_expanded = True
        count = graph.list_moves(graph, entry_at(closed, top) + 1, moves)
        progress = make_room(closed, count)
        while progress == OPEN and count:  # backwards, so that the first move ends on top
            count -= 1
            child = entry_at(closed, closed.height)
            memcpy(child + 1, entry_at(closed, top) + 1, graph.state_size)
            graph.make(graph, child + 1, moves[count])
            progress = push_if_new(closed, moves[count])
    return progress


cdef inline void free_set(ClosedSet* closed) noexcept nogil:
    free(closed.slots)
    free(closed.stack)
