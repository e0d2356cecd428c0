# The general solver. Rollouts and a short best-first search settle most deals. Then a depth-first
# proof, which keeps only a key for each position, takes turns with longer searches (turns.pxd).

from libc.stdint cimport UINT64_MAX, uint64_t
from libc.stdlib cimport malloc
from libc.string cimport memcpy

from patience_fast._core.base cimport clones  # no-cython-lint
from patience_fast._core.base.random cimport next_random
from patience_fast._core.board.layout cimport MAX_CARDS
from patience_fast._core.board.rules cimport DEAL, AnyState, Move
from patience_fast._core.players.policy cimport Policy
from patience_fast._core.players.worker cimport Worker
from patience_fast._core.position.convert cimport moves_to_python
from patience_fast._core.position.core cimport PositionCore
from patience_fast._core.search.engine cimport Engine
from patience_fast._core.search.search cimport (
    MAX_SOLUTION, UNKNOWN, WON, Search, begin_search, raise_failure,
)
from patience_fast._core.search.shorten cimport shorten_line
from patience_fast._core.search.team cimport together
from patience_fast._core.search.transposition cimport Key128
from patience_fast._described.engine.state cimport State
from patience_fast._described.engine.tables cimport Tables
from patience_fast._described.solver.methods cimport Conditions, Methods, methods_of
from patience_fast._described.solver.policy cimport fill_policy
from patience_fast._described.solver.proof cimport Proof, go_on_proving
from patience_fast._described.solver.rollout cimport best_move, rollouts_win
from patience_fast._described.solver.shared_proof cimport offer_proof, prove_together
from patience_fast._described.solver.steps cimport write_step
from patience_fast._described.solver.turns cimport search_in_turns
from patience_fast._described.solver.walker cimport (
    HAS_WON, Walker, begin_walk, expand, first_step, open_walker, take_desk,
)


cdef extern from *:
    """
    static int wins_at_once(void*, const void*) PATIENCE_FAST_CLONED;
    """

cdef enum:
    TIDYING_EFFORT = 100_000  # moves


cdef bint wins_at_once "wins_at_once"(void* search, const void* memory) noexcept nogil:
    cdef const State* start = <const State*>memory
    return rollouts_win(<Search*>search, start, 0, methods_of(start).when.rollout_moves)


cdef int solve(Search* search, const void* memory) noexcept nogil:
    cdef const State* start = <const State*>memory
    cdef int verdict, index, moves = 0
    if search.rollouts and wins_at_once(search, start):
        return WON
    verdict = search_in_turns(search, start)
    for index in range(search.length if verdict == WON else 0):
        moves += search.solution[index] != DEAL
    if moves > 4 * start.tables.pack_size:
        search.length = shorten_line(
            methods_of(start).rules, start, search.solution, search.length, TIDYING_EFFORT
        )
    return verdict


cdef Move greedy_move(const void* state, const Move* moves, int count) noexcept nogil:
    return best_move(<const State*>state, moves, count, 0, NULL)


cdef Policy policy
fill_policy(&policy)


def register(Engine engine not None, dict conditions):
    """With what `methods.conditions_of` gives."""
    cdef Tables* tables
    cdef uint64_t generator = 0
    cdef int index
    cdef Conditions when = conditions
    memcpy(&tables, engine.rules.options, sizeof(tables))
    cdef Methods* methods = <Methods*>tables.methods  # for good, as the tables are
    if methods == NULL:
        methods = <Methods*>malloc(sizeof(Methods))
    if methods == NULL:
        raise MemoryError()
    methods.when, methods.rules = when, &engine.rules
    methods.moves_runs = tables.supermove
    for index in range(256):
        methods.moves_runs |= tables.carries[index] != 0
        methods.cards[index] = Key128(next_random(&generator), next_random(&generator))
    for index in range(MAX_CARDS + 1):
        methods.depths[index] = Key128(next_random(&generator) | 1, next_random(&generator) | 1)
    tables.methods = <size_t>methods
    engine.knowledge.solve, engine.knowledge.greedy_move = solve, greedy_move
    engine.knowledge.policy = &policy
    return engine


def moves_of_steps(Worker worker not None, PositionCore position not None):
    """For the tests: the moves of each step that the worker's pruning leaves."""
    cdef Search* search = worker.search
    cdef const State* start = <const State*>position.state
    cdef Walker walker
    cdef AnyState state
    begin_search(search)
    if not (open_walker(&walker, search, start) and begin_walk(&walker, <State*>&state)):
        raise MemoryError()
    take_desk(&walker)
    found = []
    if expand(&walker, <State*>&state, first_step()) != HAS_WON:
        for index in range(walker.desk.listing.count):
            memcpy(&state, start, start.tables.state_size)
            search.length = 0
            write_step(&walker.gauge, <State*>&state, first_step(), search)
            write_step(&walker.gauge, <State*>&state, walker.desk.listing.steps[index], search)
            if search.length > MAX_SOLUTION:
                raise ValueError("a step has a move that is not legal")
            found.append(moves_to_python(position.engine, search.solution, search.length))
    return found


def size_of_proof(Worker worker not None, PositionCore position not None):
    """For the benchmarks: the positions and bytes that the real game's proof holds at its end."""
    cdef Proof proof
    begin_search(worker.search)
    if not open_walker(&proof.walker, worker.search, <const State*>position.state):
        raise MemoryError()
    proof.top, proof.first_chunk, proof.walker.seen.size = NULL, NULL, 0
    go_on_proving(&proof, worker.search.max_nodes)
    raise_failure(worker.search)
    return proof.walker.seen.size, worker.search.used


cdef int only_prove(Search* search, const void* start) noexcept nogil:
    cdef Proof proof
    if not open_walker(&proof.walker, search, <const State*>start):
        return UNKNOWN
    proof.top, proof.first_chunk, proof.has_failed = NULL, NULL, False
    if not search.is_teamed:
        return go_on_proving(&proof, UINT64_MAX)
    if not search.member:
        offer_proof(search)
    return prove_together(&proof, UINT64_MAX)


cdef int solve_by_proof(Search* search, const void* start) noexcept nogil:
    return together(search, only_prove, start)


def register_proof_alone(Engine engine not None):
    """For the tests: no search for a win may then hide a fault in the proof."""
    engine.knowledge.solve = solve_by_proof
