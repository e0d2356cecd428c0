# Greedy best-first search through a game's rules table: the loop of tree.pxd, for any game.

from patience_fast._core.board.rules cimport Move, Rules
from patience_fast._core.search.engine cimport Engine, candidates_of
from patience_fast._core.search.frontier cimport Frontier, Node
from patience_fast._core.search.generic cimport estimate, proof_key
from patience_fast._core.search.search cimport MAX_SOLUTION, UNKNOWN, Search
from patience_fast._core.search.shared_tree cimport grow_together
from patience_fast._core.search.team cimport together
from patience_fast._core.search.transposition cimport Key128
from patience_fast._core.search.tree cimport Domain, Tree, expand, grow, open_tree


cdef enum:
    FIRST_TABLE_BITS = 8
    # A slight cost for depth keeps solutions from wandering.
    MOVES_PER_PRIORITY = 4

cdef struct Question:
    void* engine
    const void* start

cdef struct Solver:
    Tree tree
    void* engine  # an Engine, which the caller keeps alive
    const Rules* rules
    bint counts_blockers


cdef inline const Rules* rules_of(const Tree* tree) noexcept nogil:
    return (<const Solver*>tree).rules


cdef int list_moves(Tree* tree, const void* state, Move* moves) noexcept nogil:
    return candidates_of(<Engine>(<Solver*>tree).engine, state, moves, tree.search.pruning)


cdef void make(Tree* tree, void* state, Move move) noexcept nogil:
    rules_of(tree).make(state, move)


cdef Key128 key(Tree* tree, const void* state) noexcept nogil:
    return proof_key(rules_of(tree), state)


cdef bint wins(Tree* tree, const void* state, const Node* node) noexcept nogil:
    return rules_of(tree).is_won(state)


cdef int priority(Tree* tree, const void* state, const Node* node) noexcept nogil:
    cdef int work = estimate(rules_of(tree), state, (<Solver*>tree).counts_blockers)
    return work + node.parent.depth // MOVES_PER_PRIORITY


cdef int visit(Tree* tree, Node* node) noexcept nogil:
    cdef size_t size = rules_of(tree).state_size
    return expand(tree, Domain(size, list_moves, make, NULL, key, wins, priority, NULL), node)


cdef int answer(Search* search, const void* context) noexcept nogil:
    cdef const Question* question = <const Question*>context
    cdef Solver solver
    cdef Frontier queue
    solver.engine, solver.rules = question.engine, &(<Engine>question.engine).rules
    solver.counts_blockers = (<Engine>question.engine).knowledge.solve == NULL
    if not open_tree(&solver.tree, search, &queue, 1, FIRST_TABLE_BITS):
        return UNKNOWN
    if search.is_teamed:
        return grow_together(&solver.tree, question.start, visit, MAX_SOLUTION - 1)
    return grow(&solver.tree, question.start, visit, MAX_SOLUTION - 1)


cdef int search_best_first(Search* search, Engine engine, const void* start) noexcept nogil:
    cdef Question question = Question(<void*>engine, start)
    return together(search, answer, &question)
