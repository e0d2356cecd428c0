# The general solver. Rollouts and a short best-first search settle most deals. Then a depth-first
# proof, which keeps only a key for each position, takes turns with ever longer best-first searches
# whose weights are shaken, and some of which cut corners (Blake and Gent's "streamliners").

from libc.stdint cimport uint64_t
from libc.stdlib cimport malloc
from libc.string cimport memcpy

from patience_fast._core.base.random cimport next_random, random_below
from patience_fast._core.board.layout cimport MAX_CARDS
from patience_fast._core.board.rules cimport DEAL, AnyState, Move
from patience_fast._core.players.policy cimport Policy
from patience_fast._core.players.worker cimport Worker
from patience_fast._core.position.convert cimport moves_to_python
from patience_fast._core.position.core cimport PositionCore
from patience_fast._core.search.engine cimport Engine
from patience_fast._core.search.search cimport (
    BY_MEMORY, MAX_SOLUTION, NOT_STOPPED, UNKNOWN, WON, Search, begin_search, give_up,
    raise_failure,
)
from patience_fast._core.search.shorten cimport shorten_line
from patience_fast._core.search.transposition cimport Key128
from patience_fast._described.engine.goal cimport is_won
from patience_fast._described.engine.state cimport State
from patience_fast._described.engine.tables cimport Tables
from patience_fast._described.solver.best_first cimport search_best_first
from patience_fast._described.solver.methods cimport (
    FEATURE_COUNT, OPEN_TALON, SWAPPED_TWINS, Conditions, Methods, methods_of,
)
from patience_fast._described.solver.policy cimport fill_policy
from patience_fast._described.solver.proof cimport Proof, go_on_proving
from patience_fast._described.solver.rollout cimport LONGEST_ROLLOUT, best_move, play_out
from patience_fast._described.solver.steps cimport write_step
from patience_fast._described.solver.walker cimport (
    HAS_WON, Walker, allowed_rules, begin_walk, expand, first_step, open_walker, sound_rules,
    take_desk,
)


cdef enum:
    TIDYING_EFFORT = 100_000  # moves
    SHAKE = 20  # the most that a weight changes by, in 32nds of it
    MOST_STARVED = 8  # searches that may run out of memory, once the proof has


cdef void shake(Walker* walker, int turn, uint64_t* generator) noexcept nogil:
    """Sets the weights of a turn's search for a win, and the corners that it cuts."""
    cdef const Tables* tables = walker.start.tables
    cdef const Conditions* when = &methods_of(walker.start).when
    cdef int feature, weight
    for feature in range(FEATURE_COUNT if turn else 0):
        weight = when.plain_weights[feature] if turn % 5 == 3 else when.weights[feature]
        weight *= 32 - SHAKE + <int>random_below(generator, 2 * SHAKE + 1)
        walker.gauge.weights[feature] = weight // 32
    walker.gauge.rules = allowed_rules(walker) & ~OPEN_TALON
    if turn % 4 == 2:
        walker.gauge.rules = sound_rules(walker)
    if walker.search.rollouts:
        walker.gauge.keeps_links = turn % 4 != 2
        walker.gauge.is_eager = turn % 3 == 1 and not tables.has_cover and not tables.has_heap


cdef void begin_proof(Proof* proof, int stage) noexcept nogil:
    """Of the easiest game first, since its proof is the shortest, and at last of the real one.
    After that it stays failed."""
    cdef Walker* walker = &proof.walker
    cdef int rules = allowed_rules(walker)
    for _ in range(stage):
        if rules == sound_rules(walker):
            return
        rules &= ~OPEN_TALON if rules & OPEN_TALON else ~SWAPPED_TWINS
    walker.gauge.rules, walker.gauge.is_relaxed = rules, rules != sound_rules(walker)
    proof.top, proof.has_failed = NULL, False


cdef int take_turns(Walker* walker) noexcept nogil:
    cdef Search* search = walker.search
    cdef const Conditions* when = &methods_of(walker.start).when
    cdef uint64_t spent, generator = 0, budget = 1000 * when.first_budget
    cdef uint64_t last_node = search.nodes + (0 if search.rollouts else 1000)
    cdef Proof proof = Proof(walker[0], NULL, False)
    cdef int share, verdict = UNKNOWN, turn = 0, stage = 0, starved = 0
    cdef size_t used = search.used
    begin_proof(&proof, stage)
    while verdict == UNKNOWN and search.stopped_by == NOT_STOPPED:
        while not proof.has_failed:
            verdict = go_on_proving(&proof, last_node)
            if not proof.has_failed:
                break
            search.used, stage = used, stage + 1
            begin_proof(&proof, stage)
        if verdict != UNKNOWN or search.stopped_by != NOT_STOPPED:
            break
        if starved > MOST_STARVED:
            return give_up(search, BY_MEMORY)
        spent = search.nodes
        shake(walker, turn, &generator)
        verdict = search_best_first(walker, turn // 2 % 4 if turn % 2 else when.strata, budget)
        starved += proof.has_failed and search.nodes - spent < budget
        # A search that runs out of positions, even with corners cut, suggests a loss.
        share = min(4 * turn + 4, when.proof_share) if search.nodes - spent >= budget else 32
        last_node = search.nodes + budget * share // 8
        budget, turn = budget + budget // 4, turn + 1
    return verdict


cdef bint rollouts_win(Search* search, const State* start) noexcept nogil:
    cdef uint64_t generator = 0
    cdef AnyState state
    cdef int game
    for game in range(methods_of(start).when.rollouts):
        memcpy(&state, start, start.tables.state_size)
        search.length = play_out(
            <State*>&state, search.solution, LONGEST_ROLLOUT, 31 if game else 0, &generator
        )
        search.nodes += search.length
        if is_won(<State*>&state):
            return True
    return False


cdef int solve(Search* search, const void* memory) noexcept nogil:
    cdef const State* start = <const State*>memory
    cdef int verdict, index, moves = 0
    if search.rollouts and rollouts_win(search, start):
        return WON
    cdef Walker walker
    if not open_walker(&walker, search, start):
        return UNKNOWN
    verdict = take_turns(&walker)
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
    proof.top, proof.walker.seen.size = NULL, 0
    go_on_proving(&proof, worker.search.max_nodes)
    raise_failure(worker.search)
    return proof.walker.seen.size, worker.search.used
