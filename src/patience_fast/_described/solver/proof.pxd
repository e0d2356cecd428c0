# The search for a proof: depth first, with only a key for each position. Unlike the shared loop it
# has no restarts or limit on depth, so it can resume.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from patience_fast._core.board.rules cimport AnyState
from patience_fast._core.search.search cimport (
    BY_MEMORY, LOST, MAX_SOLUTION, NOT_STOPPED, UNKNOWN, WON, Search, allocate, must_stop,
)
from patience_fast._described.engine.state cimport State
from patience_fast._described.solver.steps cimport Step, write_step
from patience_fast._described.solver.walker cimport (
    HAS_WON, Child, Walker, begin_walk, expand, first_step, take_desk,
)


cdef enum:
    STACK_CHUNK = 1 << 15

# A position on the line. On the stack its state follows it, and then its children.
cdef struct Frame:
    Frame* parent  # or its child, once the line has been followed back
    char* chunk_end
    Step step  # that led here
    int untried
    int depth

cdef struct Proof:
    Walker walker
    Frame* top  # NULL before the first turn
    char* first_chunk
    bint has_failed  # it ran out of memory, or found a win that cannot be given


cdef inline State* state_in(Frame* frame) noexcept nogil:
    return <State*>(frame + 1)


cdef inline Child* children_in(Frame* frame, size_t state_size) noexcept nogil:
    return <Child*>(<char*>(frame + 1) + state_size)


cdef inline Frame* push_frame(
    Proof* proof, const State* state, Step step, int count
) noexcept nogil:
    """With the walker's children, the cheapest last. A chunk starts with a link to the next one."""
    cdef const Walker* walker = &proof.walker
    cdef size_t size = state.tables.state_size
    cdef Frame* parent = proof.top
    cdef char* start = NULL
    cdef char* end = NULL
    cdef char** link = &proof.first_chunk
    cdef int index, at
    if parent != NULL:
        start = <char*>(children_in(parent, size) + parent.untried)
        start, end = start + (-<size_t>start & 7), parent.chunk_end
        link = <char**>(end - STACK_CHUNK)
    if <size_t>(end - start) < sizeof(Frame) + size + count * sizeof(Child) + 8:
        start = link[0]
        if start == NULL:
            start = <char*>allocate(walker.search, STACK_CHUNK)
            if start == NULL:
                return NULL
            (<char**>start)[0], link[0] = NULL, start
        start, end = start + 8, start + STACK_CHUNK
    cdef Frame* frame = <Frame*>start
    cdef Child* children = children_in(frame, size)
    frame[0] = Frame(parent, end, step, count, 0 if parent == NULL else parent.depth + 1)
    memcpy(state_in(frame), state, size)
    for index in range(count):
        at = index
        while at and children[at - 1].cost < walker.desk.children[index].cost:
            children[at] = children[at - 1]
            at -= 1
        children[at] = walker.desk.children[index]
    return frame


cdef inline void skip_exhausted(Proof* proof) noexcept nogil:
    while proof.top != NULL and proof.top.untried == 0:
        proof.top = proof.top.parent


cdef inline bint write_stack(Proof* proof, Step last) noexcept nogil:
    """False if the winning line is too long."""
    cdef Walker* walker = &proof.walker
    cdef Frame* frame = NULL
    cdef Frame* parent
    cdef AnyState state
    if proof.top != NULL and proof.top.depth > MAX_SOLUTION:
        return False
    while proof.top != NULL:
        parent, proof.top.parent = proof.top.parent, frame
        frame, proof.top = proof.top, parent
    memcpy(&state, walker.start, walker.start.tables.state_size)
    walker.search.length = 0
    while frame != NULL and walker.search.length <= MAX_SOLUTION:
        write_step(&walker.gauge, <State*>&state, frame.step, walker.search)
        frame = frame.parent
    if frame == NULL:
        write_step(&walker.gauge, <State*>&state, last, walker.search)
    return walker.search.length <= MAX_SOLUTION


cdef inline int go_on_proving(Proof* proof, uint64_t last_node) noexcept nogil:
    cdef Walker* walker = &proof.walker
    cdef Search* search = walker.search
    cdef size_t size = walker.start.tables.state_size
    cdef AnyState state
    cdef Step step = first_step()
    cdef int count
    take_desk(walker)
    while search.nodes < last_node and not must_stop(search):
        if proof.top != NULL:
            proof.top.untried -= 1
            step = children_in(proof.top, size)[proof.top.untried].step
            memcpy(&state, state_in(proof.top), size)
        elif begin_walk(walker, <State*>&state):
            walker.seen.sharer = search if search.is_teamed else NULL
        else:
            break
        count = expand(walker, <State*>&state, step)
        if count == HAS_WON:
            proof.has_failed = walker.gauge.is_relaxed or not write_stack(proof, step)
            return UNKNOWN if proof.has_failed else WON
        if count:
            proof.top = push_frame(proof, <State*>&state, step, count)
        skip_exhausted(proof)
        if proof.top == NULL and search.stopped_by == NOT_STOPPED:
            proof.has_failed = walker.is_cut
            return UNKNOWN if proof.has_failed else LOST
    if search.stopped_by == BY_MEMORY:
        search.stopped_by, proof.has_failed = NOT_STOPPED, True
    return UNKNOWN
