# The loop of greedy best-first search (Doran and Michie, 1966), with a transposition table.
# There may be several queues, served in turn: say one for each row of the stock, where a single
# queue would spend itself on the many arrangements of one row.
#
# A solver keeps a Tree as the first field of its own struct, and its hooks cast the pointer back.
# `grow` is the loop. Its `visit` may be written by hand, or may call `expand` with a Domain.
# All is inline, so that the C compiler can turn the hooks into direct calls.

from libc.stdint cimport uint64_t
from libc.string cimport memcpy

from patience_fast._core.board.rules cimport MAX_MOVES, NO_MOVE, AnyState, Move
from patience_fast._core.search.frontier cimport (
    Frontier, Node, clear_frontier, dequeue, enqueue, write_line,
)
from patience_fast._core.search.pool cimport Pool, take
from patience_fast._core.search.search cimport (
    BY_MOVES, LOST, UNKNOWN, WON, Search, give_up, must_stop,
)
from patience_fast._core.search.shared_table cimport claim
from patience_fast._core.search.transposition cimport (
    ADDED, Key128, KeyTable, add_key, open_key_table,
)


cdef enum:
    # `expand` keeps a state only at every so many moves, and replays the moves in between.
    # Memory then holds three times as many of Double-Dot's positions.
    MOVES_PER_STATE = 16

cdef struct Tree:
    Search* search
    KeyTable seen
    Pool pool
    Frontier* queues
    int queue_count
    int turn  # the queue served last
    uint64_t last_node  # past this count `grow` gives UNKNOWN, but does not stop the search
    bint is_shared  # the team's table stands for `seen` (shared_tree.pxd)

# Queues a node's children. It gives WON with `search.solution` written, or else LOST, which means
# only that it saw no win. The root's `link` is the start, and any other node's is NULL.
ctypedef int (*Visit)(Tree* tree, Node* node) noexcept nogil

# A game as `expand` sees it.
cdef struct Domain:
    size_t state_size  # at most MAX_STATE_SIZE
    int (*list_moves)(Tree* tree, const void* state, Move* moves) noexcept nogil
    void (*make)(Tree* tree, void* state, Move move) noexcept nogil
    # Whether the state that the move has just made is proved lost. May be NULL.
    bint (*is_dead_end)(Tree* tree, const void* state, Move move) noexcept nogil
    Key128 (*key)(Tree* tree, const void* state) noexcept nogil
    # `search.length` is the node's depth. A rollout that wins adds its moves to the solution.
    bint (*wins)(Tree* tree, const void* state, const Node* node) noexcept nogil
    # The lowest is expanded first.
    int (*priority)(Tree* tree, const void* state, const Node* node) noexcept nogil
    # From 0 to `queue_count` - 1. May be NULL if there is one queue.
    int (*queue)(Tree* tree, const void* state) noexcept nogil


cdef inline bint open_tree(
    Tree* tree, Search* search, Frontier* queues, int queue_count, int table_bits
) noexcept nogil:
    """Gives false, with `stopped_by` set, if there is no room."""
    cdef int index
    tree.search, tree.pool, tree.last_node = search, Pool(NULL, 0), ~0ULL
    tree.queues, tree.queue_count, tree.turn, tree.is_shared = queues, queue_count, 0, False
    for index in range(queue_count):
        clear_frontier(&queues[index])
    return open_key_table(&tree.seen, search, table_bits)


cdef inline bint is_new(Tree* tree, Key128 key) noexcept nogil:
    """Also false if the table is full; the search has then stopped, and cannot end in LOST."""
    if tree.is_shared:
        return claim(tree.search, key)
    return add_key(&tree.seen, tree.search, key) == ADDED


cdef inline Node* new_child(Tree* tree, Node* parent, Move move) noexcept nogil:
    """NULL if memory is full, which stops the search."""
    cdef Node* child = <Node*>take(&tree.pool, tree.search, sizeof(Node))
    if child != NULL:
        child.parent, child.move, child.depth = parent, move, parent.depth + 1
    return child


cdef inline bint keep_state(Tree* tree, Node* node, const void* state, size_t size) noexcept nogil:
    """False if memory is full, which stops the search."""
    node.link = take(&tree.pool, tree.search, size)
    if node.link != NULL:
        memcpy(node.link, state, size)
    return node.link != NULL


cdef inline Node* next_node(Tree* tree) noexcept nogil:
    """The best of the next queue that has any, counting down from the last; or NULL."""
    cdef Node* node
    cdef int _queue
    for _queue in range(tree.queue_count):
        tree.turn = (tree.turn if tree.turn else tree.queue_count) - 1
        node = dequeue(&tree.queues[tree.turn])
        if node != NULL:
            node.link = NULL
            return node
    return NULL


cdef inline int grow(Tree* tree, const void* start, Visit visit, int max_depth) noexcept nogil:
    """Gives the verdict. A node deeper than `max_depth` is left out, and that rules out LOST."""
    cdef Search* search = tree.search
    cdef Node root = Node(NULL, <void*>start, NO_MOVE, 0)
    cdef Node* node = &root
    cdef bint is_cut = False
    while True:
        if node.depth > max_depth:
            is_cut = True
        elif visit(tree, node) == WON:
            return WON
        if must_stop(search):
            return UNKNOWN
        node = next_node(tree)
        if node == NULL:
            return give_up(search, BY_MOVES) if is_cut else LOST
        if search.nodes > tree.last_node:
            return UNKNOWN


cdef inline void replay(Tree* tree, Domain domain, const Node* node, void* state) noexcept nogil:
    """Makes the node's state from the nearest one that was kept."""
    cdef Move moves[MOVES_PER_STATE]
    cdef int count = 0
    while node.link == NULL:
        moves[count] = node.move
        node, count = node.parent, count + 1
    memcpy(state, node.link, domain.state_size)
    while count:
        count -= 1
        domain.make(tree, state, moves[count])


cdef inline int expand(Tree* tree, Domain domain, Node* node) noexcept nogil:
    """A Visit that makes every child, and queues those that are new."""
    cdef Search* search = tree.search
    cdef Move moves[MAX_MOVES]
    cdef AnyState parent, state
    cdef Node* child
    cdef int index, count, queue
    replay(tree, domain, node, &parent)
    if node.parent == NULL:
        is_new(tree, domain.key(tree, &parent))
    count = domain.list_moves(tree, &parent, moves)
    if count and node.depth % MOVES_PER_STATE == 0:
        if not keep_state(tree, node, &parent, domain.state_size):
            return LOST
    for index in range(count):
        memcpy(&state, &parent, domain.state_size)
        domain.make(tree, &state, moves[index])
        search.nodes += 1
        if domain.is_dead_end != NULL and domain.is_dead_end(tree, &state, moves[index]):
            continue
        if not is_new(tree, domain.key(tree, &state)):
            continue
        child = new_child(tree, node, moves[index])
        if child == NULL:
            break
        search.length = child.depth
        if domain.wins(tree, &state, child):
            write_line(child, search.solution)
            return WON
        queue = 0 if domain.queue == NULL else domain.queue(tree, &state)
        enqueue(&tree.queues[queue], child, domain.priority(tree, &state, child))
    return LOST
