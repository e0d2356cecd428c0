# The proof of proof.pxd, for a team. Its members claim positions in the shared table, and a piece
# of work (parcels.pxd) is a stack. A member that is asked for work copies its stack, and hands over
# every other untried child with the copy: stack splitting (Rao and Kumar, 1987). A member whose
# turn at the proof is over leaves its stack for any other to go on with.

from libc.stdint cimport uint64_t

from patience_fast._core.base.portable cimport load32, store32
from patience_fast._core.search.parcels cimport (
    Parcel, await_parcel, finish_piece, give_parcel, is_all_finished, is_parcel_wanted,
    recycle_parcel, spare_parcel,
)
from patience_fast._core.search.search cimport (
    BY_MEMORY, LOST, MAX_SOLUTION, NOT_STOPPED, UNKNOWN, Search, allocate,
)
from patience_fast._described.solver.proof cimport (
    Frame, Proof, children_in, go_on_proving, push_frame, skip_exhausted, state_in,
)
from patience_fast._described.solver.walker cimport Child


cdef enum:
    NODES_BETWEEN_OFFERS = 512
    NODES_PER_FRAME_COPIED = 4  # before the next offer, so that copying stays a small part
    # Of a stack that is too deep for its line to be a solution, only the top is copied.
    TOP_FRAMES = 2048

cdef struct Stack:
    Parcel parcel
    Frame* top  # NULL for the whole proof, not yet begun
    char* first_chunk


cdef inline Stack* new_stack(Search* search) noexcept nogil:
    cdef Stack* stack = <Stack*>spare_parcel(search)
    if stack == NULL:
        stack = <Stack*>allocate(search, sizeof(Stack))
        if stack != NULL:
            stack.first_chunk = NULL
    return stack


cdef inline void offer_proof(Search* leader) noexcept nogil:
    """Turns the leader's first piece of work into a parcel."""
    cdef Stack* stack = new_stack(leader)
    if stack != NULL:
        stack.top = NULL
        give_parcel(leader, &stack.parcel)
        finish_piece(leader)


cdef inline int halve_children(Proof* proof, Frame* frame, bint* gives_next) noexcept nogil:
    """Moves every other untried child to the desk, and gives their number."""
    cdef Child* children = children_in(frame, proof.walker.start.tables.state_size)
    cdef int index, given = 0
    for index in range(frame.untried):
        if gives_next[0]:
            proof.walker.desk.children[given] = children[index]
            given += 1
        else:
            children[index - given] = children[index]
        gives_next[0] = not gives_next[0]
    frame.untried -= given
    return given


cdef inline int split_stack(Proof* proof, Stack* stack) noexcept nogil:
    """Fills `stack`, and gives the frames looked at. If memory is full, the search stops."""
    cdef Proof copy = proof[0]
    cdef bint is_whole = proof.top.depth <= MAX_SOLUTION, gives_next = False
    cdef Frame* below = proof.top
    cdef Frame* frame = NULL
    cdef Frame* above
    cdef int given, count = 0
    while below != NULL and (is_whole or count < TOP_FRAMES):  # the links point up for a while
        above, frame, below = frame, below, below.parent
        frame.parent, count = above, count + 1
    copy.top, copy.first_chunk = NULL, stack.first_chunk
    while frame != NULL:
        given = halve_children(proof, frame, &gives_next)
        if given or is_whole:
            copy.top = push_frame(&copy, state_in(frame), frame.step, given)
            if copy.top != NULL and not is_whole:
                copy.top.depth = MAX_SOLUTION + 1
        above, frame.parent = frame.parent, below
        below, frame = frame, above
    skip_exhausted(proof)
    skip_exhausted(&copy)
    stack.top, stack.first_chunk = copy.top, copy.first_chunk
    return count


cdef inline int offer_work(Proof* proof) noexcept nogil:
    """Gives how many nodes to make before the next offer."""
    cdef Search* search = proof.walker.search
    cdef Stack* stack = new_stack(search) if is_parcel_wanted(search) else NULL
    if stack == NULL:
        return NODES_BETWEEN_OFFERS
    cdef int frames = split_stack(proof, stack)
    if stack.top == NULL or search.stopped_by != NOT_STOPPED:
        recycle_parcel(search, &stack.parcel)
    else:
        give_parcel(search, &stack.parcel)
    return NODES_BETWEEN_OFFERS + NODES_PER_FRAME_COPIED * frames


cdef inline int work_on(Proof* proof, Stack* stack, uint64_t last_node) noexcept nogil:
    """Gives WON or UNKNOWN. The stack goes back to the team, finished or not."""
    cdef Search* search = proof.walker.search
    cdef int verdict, nodes = NODES_BETWEEN_OFFERS
    proof.top, proof.first_chunk = stack.top, stack.first_chunk
    while True:
        verdict = go_on_proving(proof, min(last_node, search.nodes + nodes))
        if proof.has_failed or search.stopped_by != NOT_STOPPED or verdict not in (UNKNOWN, LOST):
            return UNKNOWN if verdict == LOST else verdict
        if verdict == LOST or search.nodes >= last_node:
            break
        nodes = offer_work(proof)
    if proof.walker.is_cut:
        store32(&search.team.is_cut, True)
    stack.top, stack.first_chunk = proof.top, proof.first_chunk
    if verdict == LOST:
        recycle_parcel(search, &stack.parcel)
    else:
        give_parcel(search, &stack.parcel)
    finish_piece(search)
    return UNKNOWN


cdef inline int prove_together(Proof* proof, uint64_t last_node) noexcept nogil:
    """As `go_on_proving`."""
    cdef Search* search = proof.walker.search
    cdef Stack* stack
    cdef int verdict = UNKNOWN
    proof.walker.seen.sharer, proof.walker.is_cut = search, False
    while verdict == UNKNOWN and search.nodes < last_node and not proof.has_failed:
        stack = <Stack*>await_parcel(search)
        if stack == NULL:
            break
        verdict = work_on(proof, stack, last_node)
    if is_all_finished(search):
        proof.has_failed = load32(&search.team.is_cut)
        return UNKNOWN if proof.has_failed else LOST
    if search.stopped_by == BY_MEMORY:
        search.stopped_by, proof.has_failed = NOT_STOPPED, True
    return verdict
