# The search for a win: greedy best-first, with a queue for each stratum of the game's progress.
# Many positions differ only by moves that can be undone, so each such plateau grows dearer the more
# of it has been queued.

from libc.stdint cimport uint16_t, uint64_t, uint8_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport highest
from patience_fast._core.board.rules cimport AnyState
from patience_fast._core.search.frontier cimport Frontier, Node, enqueue
from patience_fast._core.search.pool cimport take
from patience_fast._core.search.search cimport (
    BY_MEMORY, BY_MOVES, LOST, MAX_SOLUTION, NOT_STOPPED, UNKNOWN, WON, Search, allocate,
)
from patience_fast._core.search.tree cimport Tree, grow, keep_state, open_tree
from patience_fast._described.engine.state cimport State, starts_of
from patience_fast._described.engine.tables cimport NO_PLACE, Tables
from patience_fast._described.solver.features cimport WHOLE
from patience_fast._described.solver.foresight cimport card_at, clock_after
from patience_fast._described.solver.methods cimport (
    BY_CARDS, BY_DEPTH, BY_ROWS, CHOICE, DEPTH, PLATEAU, methods_of,
)
from patience_fast._described.solver.steps cimport Step, write_step
from patience_fast._described.solver.terms cimport Clock, Level, Terms, clock_of
from patience_fast._described.solver.walker cimport (
    HAS_WON, Child, Walker, begin_walk, expand, first_step, take_desk,
)


cdef enum:
    MOST_QUEUES = 64
    PLATEAU_BITS = 13
    ROOT_PRIORITY = 512

cdef struct StepNode:
    Node node
    Step step

cdef struct BestFirst:
    Tree tree
    Walker* walker
    int strata
    int root_cost, scale  # from costs to priorities
    int root_distance, stride  # and from what is left to do to queues
    uint16_t queued[1 << PLATEAU_BITS]


cdef inline int distance_of(const State* state, int strata, Clock clock, int gone) noexcept nogil:
    """How much is left to do, once so many more cards have gone."""
    cdef const Tables* tables = state.tables
    cdef int served = tables.deal_end - tables.deal_first, passes = max(min(clock.redeals, 3), 0)
    cdef int reserved
    if strata == BY_CARDS:
        return starts_of(state)[tables.foundation] - gone
    if served and tables.deal_first < tables.stock:
        return (clock.stock + served - 1) // served
    if methods_of(state).when.deals_to_piles:
        return passes
    if strata == BY_ROWS:
        return 0
    if clock.redeals < 0:
        reserved = starts_of(state)[tables.stock] - starts_of(state)[tables.piles]
        return clock.stock + clock.waste + reserved
    return clock.stock + passes * (clock.stock + clock.waste)


cdef inline Frontier* queue_for(BestFirst* solver, Step step, int depth) noexcept nogil:
    cdef const Walker* walker = solver.walker
    cdef const State* state = walker.desk.terms.state
    cdef Clock clock = walker.desk.terms.clock
    cdef int distance, gone, last = solver.tree.queue_count - 1
    if last == 0:
        return solver.tree.queues
    if solver.strata == BY_DEPTH:
        return &solver.tree.queues[last - min(depth // solver.stride, last)]
    if step.source != NO_PLACE:
        clock = clock_after(&walker.desk.terms, step)
    gone = step.target >= state.tables.foundation or state.tables.offset_count
    distance = distance_of(state, solver.strata, clock, gone) - (step.source == NO_PLACE)
    return &solver.tree.queues[max(min(distance // solver.stride, last), 0)]


cdef inline int cost_of_plateau(BestFirst* solver, Step step) noexcept nogil:
    """A plateau is the breaks and the cards in play; or that and a card that leaves it."""
    cdef const Walker* walker = solver.walker
    cdef const Terms* terms = &walker.desk.terms
    cdef const Tables* tables = terms.state.tables
    cdef const uint8_t* starts = starts_of(terms.state)
    cdef const Level* level
    cdef uint64_t plateau = <uint64_t>terms.breaks << 24 | starts[tables.foundation] << 8 | (
        terms.clock.stock + terms.clock.waste
    )
    cdef bint leaves = (
        step.target >= tables.foundation or tables.piles <= step.source < tables.cells
    )
    if step.source < tables.piles and not tables.offset_count:
        level = &terms.places[step.source].levels[step.index - starts[step.source]]
        leaves |= level[0].breaks != level[1].breaks
    if leaves:
        plateau |= (card_at(terms, step.index) + 1 if step.source != NO_PLACE else 255) << 16
    cdef uint16_t* queued = &solver.queued[plateau * 0x9E3779B97F4A7C15ULL >> 64 - PLATEAU_BITS]
    queued[0] += queued[0] < 65535
    return WHOLE * walker.gauge.weights[<int>PLATEAU] * highest(queued[0])


cdef inline void write_path(const Walker* walker, Node* node) noexcept nogil:
    cdef AnyState state
    cdef Node* following = NULL
    while node.parent != NULL:  # the search is over, so the links may point forward
        node.link, following, node = following, node, node.parent
    memcpy(&state, walker.start, walker.start.tables.state_size)
    walker.search.length = 0
    write_step(&walker.gauge, <State*>&state, first_step(), walker.search)
    while following != NULL:
        write_step(&walker.gauge, <State*>&state, (<StepNode*>following).step, walker.search)
        following = <Node*>following.link


cdef inline void set_scale(BestFirst* solver) noexcept nogil:
    cdef int cost = solver.walker.desk.terms.cost
    cdef int least = 100 * solver.walker.start.tables.pack_size
    solver.root_cost, solver.scale = cost, (ROOT_PRIORITY << 12) // max(abs(cost), least)


cdef inline int visit(Tree* tree, Node* node) noexcept nogil:
    cdef BestFirst* solver = <BestFirst*>tree
    cdef Walker* walker = solver.walker
    cdef size_t size = walker.start.tables.state_size
    cdef AnyState state
    cdef StepNode* added
    cdef Child child
    cdef int index, count, cost, shared
    memcpy(&state, node.link if node.parent == NULL else node.parent.link, size)
    count = expand(
        walker, <State*>&state, first_step() if node.parent == NULL else (<StepNode*>node).step
    )
    if count == HAS_WON:
        write_path(walker, node)
        return WON
    if count == 0 or not keep_state(tree, node, &state, size):
        return LOST
    if node.parent == NULL:
        set_scale(solver)
    shared = walker.gauge.weights[<int>DEPTH] * node.depth // 2 - solver.root_cost - (
        2 * walker.gauge.weights[<int>CHOICE] * walker.desk.listing.count
    )
    for index in range(count):
        added = <StepNode*>take(&tree.pool, tree.search, sizeof(StepNode))
        child = walker.desk.children[index]
        if added == NULL:
            break
        added.node.parent, added.node.depth, added.step = node, node.depth + 1, child.step
        cost = shared + child.cost + cost_of_plateau(solver, child.step)
        enqueue(
            queue_for(solver, child.step, node.depth),
            &added.node,
            ROOT_PRIORITY + (cost * solver.scale >> 12),
        )
    return LOST


cdef inline int search_best_first(Walker* walker, int strata, uint64_t budget) noexcept nogil:
    """Gives its memory back, and UNKNOWN without stopping the search if that was too little."""
    cdef Search* search = walker.search
    cdef const State* start = walker.start
    cdef const Tables* tables = start.tables
    cdef size_t used = search.used
    cdef AnyState root
    cdef BestFirst solver
    cdef int verdict = UNKNOWN
    cdef int distance = distance_of(start, strata, clock_of(start), 0)
    if strata == BY_DEPTH:
        distance = 3 * tables.pack_size
    solver.walker, solver.strata, solver.stride = walker, strata, distance // MOST_QUEUES + 1
    take_desk(walker)
    memset(solver.queued, 0, sizeof(solver.queued))
    cdef int queue_count = distance // solver.stride + 1
    cdef Frontier* queues = <Frontier*>allocate(search, queue_count * sizeof(Frontier))
    if queues != NULL and open_tree(&solver.tree, search, queues, queue_count, 0):
        if begin_walk(walker, <State*>&root):
            solver.tree.last_node = search.nodes + budget
            verdict = grow(&solver.tree, &root, visit, MAX_SOLUTION // 2)
    search.used = used
    if search.stopped_by in (BY_MEMORY, BY_MOVES):
        search.stopped_by = NOT_STOPPED
        return UNKNOWN
    if verdict == WON:
        return WON if search.length <= MAX_SOLUTION else UNKNOWN
    return UNKNOWN if walker.is_cut else verdict
