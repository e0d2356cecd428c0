# The loop of tree.pxd for a team. Each member serves its own queues, and claims its children in the
# shared table. One that runs dry is sent every other one of another's best nodes.

from patience_fast._core.base.portable cimport load32, store32
from patience_fast._core.board.rules cimport NO_MOVE
from patience_fast._core.search.frontier cimport Frontier, Node, dequeue, enqueue
from patience_fast._core.search.parcels cimport (
    Parcel, await_parcel, finish_piece, give_parcel, is_all_finished, is_parcel_wanted,
    recycle_parcel, spare_parcel,
)
from patience_fast._core.search.pool cimport take
from patience_fast._core.search.search cimport (
    BY_MOVES, LOST, UNKNOWN, WON, Search, allocate, give_up, must_stop,
)
from patience_fast._core.search.team cimport team_nodes
from patience_fast._core.search.tree cimport Tree, Visit, next_node


cdef enum:
    PARCEL_NODES = 512

cdef struct Waiting:
    Node* node
    int queue
    int priority

cdef struct NodeParcel:
    Parcel parcel
    int count
    Waiting nodes[PARCEL_NODES]


cdef void halve_queue(Tree* tree, int queue, NodeParcel* parcel) noexcept nogil:
    cdef Frontier* frontier = &tree.queues[queue]
    cdef Waiting[2 * PARCEL_NODES] best
    cdef int count = 0
    while count < 2 * (PARCEL_NODES // tree.queue_count):
        best[count].node = dequeue(frontier)
        if best[count].node == NULL:
            break
        best[count].queue, best[count].priority = queue, frontier.best
        count += 1
    while count:  # the worst first, since the newest among equals is served first
        count -= 1
        if count % 2:
            enqueue(frontier, best[count].node, best[count].priority)
        else:
            parcel.nodes[parcel.count] = best[count]
            parcel.count += 1


cdef void send_nodes(Tree* tree) noexcept nogil:
    cdef NodeParcel* parcel = <NodeParcel*>spare_parcel(tree.search)
    cdef int queue
    if parcel == NULL:
        parcel = <NodeParcel*>allocate(tree.search, sizeof(NodeParcel))
    if parcel == NULL:
        return
    parcel.count = 0
    for queue in range(tree.queue_count):
        halve_queue(tree, queue, parcel)
    if parcel.count:
        give_parcel(tree.search, &parcel.parcel)
    else:
        recycle_parcel(tree.search, &parcel.parcel)


cdef Node* receive_nodes(Tree* tree) noexcept nogil:
    """Gives the best of them; or NULL if all is finished, or the search must stop."""
    cdef NodeParcel* parcel = <NodeParcel*>await_parcel(tree.search)
    cdef Waiting waiting
    if parcel == NULL:
        return NULL
    for waiting in parcel.nodes[:parcel.count]:
        enqueue(&tree.queues[waiting.queue], waiting.node, waiting.priority)
    recycle_parcel(tree.search, &parcel.parcel)
    return next_node(tree)


cdef Node* new_root(Tree* tree, const void* start) noexcept nogil:
    """Not on the stack, since others may read it after the leader has returned."""
    cdef Node* root = <Node*>take(&tree.pool, tree.search, sizeof(Node))
    if root != NULL:
        root[0] = Node(NULL, <void*>start, NO_MOVE, 0)
    return root


cdef int grow_together(Tree* tree, const void* start, Visit visit, int max_depth) noexcept nogil:
    cdef Search* search = tree.search
    cdef Node* node = receive_nodes(tree) if search.member else new_root(tree, start)
    tree.is_shared = True
    while node != NULL:
        if node.depth > max_depth:
            store32(&search.team.is_cut, True)
        elif visit(tree, node) == WON:
            return WON
        if must_stop(search):
            return UNKNOWN
        node = next_node(tree)
        if node == NULL:
            finish_piece(search)
            node = receive_nodes(tree)
        elif team_nodes(search) > tree.last_node:
            return UNKNOWN
        elif is_parcel_wanted(search):
            send_nodes(tree)
    if not is_all_finished(search):
        return UNKNOWN
    return give_up(search, BY_MOVES) if load32(&search.team.is_cut) else LOST
