# Greedy best-first search with a queue for each row of the stock. It plays a rollout after each
# deal and from each vacancy after the last, and now and then a noisy one from the start.
#
# The hardest wins need an arrangement that looks no tidier than a million others, and which the
# queues would reach last. So a share of the nodes goes to random walks from the start (as in
# Nakhost and Müller, "Monte-Carlo Exploration for Deterministic Planning", 2009). One that gets
# past the last deal and is not found lost joins the queues.

from libc.stdint cimport uint64_t

from patience_fast._core.base.bits cimport count_bits, has
from patience_fast._core.base.random cimport random_below
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._core.board.rules cimport DEAL, NO_MOVE, Move
from patience_fast._core.search.frontier cimport Frontier, Node, enqueue
from patience_fast._core.search.search cimport (
    LOST, MAX_SOLUTION, UNKNOWN, WON, Search, allocate, must_stop,
)
from patience_fast._core.search.shared_tree cimport grow_together
from patience_fast._core.search.team cimport seed_of, together
from patience_fast._core.search.transposition cimport Key128
from patience_fast._core.search.tree cimport (
    Domain, Tree, expand, grow, is_new, keep_state, new_child, open_tree,
)
from patience_fast._games.double_dot.rules.state cimport (
    COLUMNS, MOST_MOVES, State, deal_row, fits, make_move, movable,
)
from patience_fast._games.double_dot.solver.counted_runs cimport is_lost_by_counts
from patience_fast._games.double_dot.solver.pruning cimport (
    BLOCKED_COLUMNS, COUNTED_RUNS, is_blocked, list_candidates, parents_through, proof_key,
)
from patience_fast._games.double_dot.solver.rollout cimport (
    LONGEST_ROLLOUT, MOST_NOISE, noisy_game, wins,
)


cdef enum:
    ROWS = 6  # 0 to 5 deals left
    FIRST_TABLE_BITS = 10
    EXPANSIONS_PER_ROLLOUT = 16

cdef enum:
    SHARE_OF_WALKS = 3  # one node in so many
    NODES_BEFORE_WALKS = 2000
    DEALS_PER_ROW = 2  # a walk deals from so many arrangements of each row that it reaches
    MOST_STEPS = 12  # between two of them

cdef struct Question:
    const State* start
    uint64_t hidden
    uint64_t last_node

cdef struct Solver:
    Tree tree
    const State* start
    uint64_t generator
    Node root  # of the walks
    uint64_t expansions
    int counted_stock  # the largest stock with which COUNTED_RUNS is tried, except in walks
    uint64_t next_walk  # a count of nodes
    uint64_t hidden
    uint64_t floor  # the bottom cards, where there are hidden ones
    bint plays_rollouts
    Frontier rows[ROWS]


cdef int disorder(const State* state) noexcept nogil:
    """The heuristic: cards in columns, and more for each one that is blocked."""
    cdef int column, card, score = 16 - 2 * count_bits(state.vacancies)
    cdef bint blocked
    for column in range(COLUMNS):
        card, blocked = state.tops[column], False
        while card < PACK_SIZE:
            score += 2 + 2 * (blocked and has(state.wanted, card))
            if state.under[card] < PACK_SIZE and not fits(card, state.under[card], state.wrap):
                score += 3
                blocked = True
            card = state.under[card]
    return score


cdef inline bint is_goal(const Solver* solver, const State* state) noexcept nogil:
    """A win; or, over hidden cards, a bottom card that can move."""
    if not solver.hidden:
        return not state.wanted
    cdef uint64_t parents = parents_through(state, solver.floor & movable(state), solver.hidden)
    return (state.exposed & (solver.floor & state.wanted | parents)) != 0


cdef inline bint rollout_wins(
    Solver* solver, const State* state, int depth, int noise
) noexcept nogil:
    cdef Search* search = solver.tree.search
    return wins(search, noisy_game(state, search.solution + depth, &solver.generator, noise), depth)


cdef bint is_lost(Tree* tree, const State* state, int counted_stock) noexcept nogil:
    """COUNTED_RUNS is asked only if the stock has at most `counted_stock` cards."""
    cdef uint64_t hidden = (<Solver*>tree).hidden
    if tree.search.pruning & BLOCKED_COLUMNS and is_blocked(state, hidden):
        return True
    if state.stock_size > counted_stock or not tree.search.pruning & COUNTED_RUNS:
        return False
    return is_lost_by_counts(tree.search, state, hidden)


cdef inline int list_moves(Tree* tree, const void* memory, Move* moves) noexcept nogil:
    cdef const State* state = <const State*>memory
    if not state.stock_size and is_lost(tree, state, 0):
        return 0
    return list_candidates(state, moves, tree.search.pruning)


cdef inline void make(Tree* tree, void* state, Move move) noexcept nogil:
    make_move(<State*>state, move, False)


cdef inline bint is_dead_end(Tree* tree, const void* state, Move move) noexcept nogil:
    return move == DEAL and is_lost(tree, <const State*>state, (<Solver*>tree).counted_stock)


cdef inline Key128 key(Tree* tree, const void* state) noexcept nogil:
    return proof_key(<const State*>state, tree.search.pruning)


cdef inline bint ends_search(Tree* tree, const void* memory, const Node* node) noexcept nogil:
    cdef Solver* solver = <Solver*>tree
    cdef const State* state = <const State*>memory
    if is_goal(solver, state):
        return True
    if solver.plays_rollouts and (node.move == DEAL or (state.vacancies and not state.stock_size)):
        return rollout_wins(solver, state, node.depth, 0)
    return False


cdef inline int priority(Tree* tree, const void* state, const Node* node) noexcept nogil:
    cdef int noise = random_below(&(<Solver*>tree).generator, 4)
    return 2 * disorder(<const State*>state) + node.depth // 2 + noise


cdef inline int deals_left(Tree* tree, const void* state) noexcept nogil:
    return (<const State*>state).stock_size // COLUMNS


cdef void queue_walk(Solver* solver, const State* before_deal, int depth) noexcept nogil:
    """Adds the line in `search.solution`, and the last deal after it."""
    cdef Tree* tree = &solver.tree
    cdef Node* node = &solver.root
    while node != NULL and node.depth < depth:
        node = new_child(tree, node, tree.search.solution[node.depth])
    if node != NULL and keep_state(tree, node, before_deal, sizeof(State)):
        node = new_child(tree, node, DEAL)
        if node != NULL:
            enqueue(&solver.rows[0], node, 0)


cdef inline int steps_before_deal(Solver* solver, bint is_first) noexcept nogil:
    """By the last search long walks have failed, so it favours short ones, and may deal at once."""
    if solver.tree.last_node != ~0ULL:
        return 1 + random_below(&solver.generator, MOST_STEPS)
    cdef int choices = 1 + random_below(&solver.generator, 2 * MOST_STEPS)
    return random_below(&solver.generator, choices) + (not is_first)


cdef bint walk(Solver* solver, State state, int depth) noexcept nogil:
    """Walks on from a state with a stock. Gives whether it has queued a node."""
    cdef Search* search = solver.tree.search
    cdef Move moves[MOST_MOVES]
    cdef State dealt
    cdef int count = 1, deal, _step
    for deal in range(DEALS_PER_ROW):
        for _step in range(steps_before_deal(solver, deal == 0)):
            count = list_candidates(&state, moves, search.pruning)
            count -= moves[count - 1] == DEAL
            if not count:
                break
            search.solution[depth] = moves[random_below(&solver.generator, count)]
            make_move(&state, search.solution[depth], False)
            search.nodes += 1
            depth += 1
        dealt = state
        deal_row(&dealt, False)
        search.solution[depth] = DEAL
        search.nodes += 1
        if not is_lost(&solver.tree, &dealt, 0):
            if dealt.stock_size:
                if walk(solver, dealt, depth + 1):
                    return True
            elif is_new(&solver.tree, key(&solver.tree, &dealt)):
                queue_walk(solver, &state, depth)
                return True
        if not count:
            break
    return False


cdef void take_walks(Solver* solver) noexcept nogil:
    cdef Search* search = solver.tree.search
    cdef uint64_t before
    cdef bint has_queued = False
    while search.nodes >= solver.next_walk and not has_queued and not must_stop(search):
        before = search.nodes
        has_queued = walk(solver, solver.start[0], 0)
        solver.next_walk += SHARE_OF_WALKS * (search.nodes - before)


cdef int visit(Tree* tree, Node* node) noexcept nogil:
    cdef Solver* solver = <Solver*>tree
    cdef uint64_t turn = solver.expansions // EXPANSIONS_PER_ROLLOUT
    if solver.plays_rollouts and turn and solver.expansions % EXPANSIONS_PER_ROLLOUT == 0:
        if rollout_wins(solver, solver.start, 0, turn % (MOST_NOISE + 1)):
            return WON
    solver.expansions += 1
    if node.parent != NULL and solver.plays_rollouts and solver.start.stock_size:
        take_walks(solver)
    cdef Domain domain = Domain(
        sizeof(State), list_moves, make, is_dead_end, key, ends_search, priority, deals_left
    )
    return expand(tree, domain, node)


cdef int answer(Search* search, const void* context) noexcept nogil:
    cdef const Question* question = <const Question*>context
    cdef const State* start = question.start
    cdef uint64_t hidden = question.hidden, last_node = question.last_node
    cdef Solver* solver = <Solver*>allocate(search, sizeof(Solver))
    cdef int max_depth = MAX_SOLUTION - LONGEST_ROLLOUT - 1
    if solver == NULL or not open_tree(&solver.tree, search, solver.rows, ROWS, FIRST_TABLE_BITS):
        return UNKNOWN
    solver.tree.last_node = last_node
    solver.start, solver.generator, solver.expansions = start, search.nodes + seed_of(search), 0
    solver.root = Node(NULL, <void*>start, NO_MOVE, 0)
    # Before the last deal the test is dear, and pays only in a search that goes on to the end.
    solver.counted_stock = COLUMNS if last_node == ~0ULL else 0
    solver.next_walk = search.nodes + NODES_BEFORE_WALKS
    solver.hidden, solver.floor = hidden, start.exposed
    solver.plays_rollouts = search.rollouts and not hidden
    if is_goal(solver, start):
        return WON
    if start.stock_size == COLUMNS and not search.member:
        if is_lost(&solver.tree, start, solver.counted_stock):
            return LOST
    if search.is_teamed:
        return grow_together(&solver.tree, start, visit, max_depth)
    return grow(&solver.tree, start, visit, max_depth)


cdef int search_rows(
    Search* search, const State* start, uint64_t hidden, uint64_t last_node
) noexcept nogil:
    cdef size_t used = search.used
    cdef Question question = Question(start, hidden, last_node)
    cdef int verdict = together(search, answer, &question)
    search.used = used
    return verdict
