# Klondike's solver: depth-first search over abstract states, with randomized restarts. The
# transposition table outlives the restarts, so they lose nothing.
#
# A hard deal is mostly a few cards that block each other, beside many plays that do not touch them.
# So when a subtree proves costly, the search looks for a relaxation that is lost as well: an easier
# game, in which the talon beyond its first cards is a reserve and some pairs float, needing nothing
# to rest on. Every real win is a win there, so its loss is a proof; and with all but the blocking
# cards floating, a short one. The relaxations that worked are tried first on the states nearby.
# pruning.pxd says what the pruning rules need in order to hold there.
#
# The loop is Klondike's own, since the shared one (depth_first.pxd) cannot start a search within a
# search. Without relaxations, the bench workload takes 9 times the instructions.
#
# The table maps a key and a game (the real one, or a relaxation) to the options by which no win
# takes its next talon card (abstract_state.pxd). A key leaves out how far the talon has been dealt.
# That is sound if an option means the same in all states that share a key. Deals can wait until a
# talon card is taken, and what is left after taking the card at a place depends on that place and
# on the redeals left, not on the deals before. With unlimited redeals there is no more to it. With
# counted ones:
#
# - The key holds the redeals left, and a place's bit means taking that card without a redeal.
# - OTHER_OPTIONS means taking any card of the next pass after a redeal, though the search tries
#   only those that this pass does not bring up, which differ between the states. The rest lose too:
#   taking one now gives the same state with a redeal to spare, and that has been found lost, either
#   in this visit or before, since an option is dropped only when it is known to lose.
# - A step that takes no talon card passes its state's remaining options on. Those dropped lose for
#   the child as well, since a win from there would be a win from the parent by the same option.
#
# So each entry is a fact, whoever found it. The members of a team share the table, and each has its
# own noise, which soon takes them to different states.

from libc.stdint cimport UINT32_MAX, uint32_t, uint64_t
from libc.string cimport memmove

from patience_fast._core.base.bits cimport bit
from patience_fast._core.base.random cimport random_below
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._core.search.engine cimport Engine
from patience_fast._core.search.restarts cimport (
    Restarts, begin_run, first_round, must_end_run, next_round,
)
from patience_fast._core.search.search cimport LOST, UNKNOWN, WON, Search, must_stop
from patience_fast._core.search.shared_table cimport add_shared_flags, shared_value
from patience_fast._core.search.team cimport seed_of, together
from patience_fast._core.search.transposition cimport (
    FlagSlot, FlagTable, Key128, add_flags, flags_of, open_flag_table,
)
from patience_fast._games.klondike.rules.state cimport TALON_SIZE, State
from patience_fast._games.klondike.solver.abstract_state cimport (
    OTHER_OPTIONS, AbstractState, Puzzle, is_cleared, reset_options, settle, wake_all,
)
from patience_fast._games.klondike.solver.abstraction cimport abstract_position
from patience_fast._games.klondike.solver.deadlock cimport (
    Prospects, everything, is_deadlocked, prospects_of,
)
from patience_fast._games.klondike.solver.lanes cimport LANE, LANE_ACES, both, either, safe_cards
from patience_fast._games.klondike.solver.ordering cimport Features, features_of, score_of
from patience_fast._games.klondike.solver.pruning cimport DEADLOCKS, RELAXATIONS, SLEEP_SETS
from patience_fast._games.klondike.solver.solution cimport write_solution
from patience_fast._games.klondike.solver.steps cimport (
    Step, Steps, list_steps_within, open_steps, put_to_sleep, take_step,
)


cdef extern from *:
    """
    static int visit(void*, void*, int, int, const void*) PATIENCE_FAST_CLONED;
    """

# Efforts are in nodes.
cdef enum:
    FIRST_BUDGET = 150
    GROWTH_DIVISOR = 5
    NOISE = 300  # added to a step's score, at most, after the first run

    # What a subtree must have cost before old relaxations are tried on its root, and new ones.
    COST_TO_RECALL = 5
    COST_TO_INVENT = 200
    RECALL_EFFORT = 1000
    TRIAL_EFFORT = 200
    INVENTING_PERCENT = 30
    RELAXATIONS_KEPT = 4
    RELAXATIONS_FOR_CHILD = 2
    TALON_STAGE = 6

cdef enum:
    FIRST_TABLE_BITS = 7
    REAL_GAME = 0  # its tag
    WINNABLE = 2 * OTHER_OPTIONS  # a flag in the table, for relaxations only
    # Each card leaves its first place once, and without worrying back goes out once.
    LONGEST_LINE = 2 * PACK_SIZE

cdef struct Relaxation:
    uint64_t floating
    int stages  # only the first `stages * TALON_STAGE` cards of the starting talon are dealt

cdef struct Solver:
    Search* search
    Puzzle puzzle
    FlagTable table
    bint is_sharing  # the team's table has taken over from that one
    Steps steps
    uint32_t tag  # of the game being searched
    Restarts restarts
    uint64_t spent_inventing
    Relaxation relaxations[RELAXATIONS_KEPT]  # the last to succeed first
    int relaxation_count
    Step line[LONGEST_LINE]


def register(Engine engine not None):
    engine.knowledge.solve = solve
    return engine


cdef inline Key128 shared_key(uint64_t key, uint64_t tag) noexcept nogil:
    return Key128(tag << 32, key)


cdef inline uint32_t recall(const Solver* solver, uint64_t key) noexcept nogil:
    if solver.is_sharing:
        return shared_value(solver.search, shared_key(key, solver.tag), UINT32_MAX)
    return flags_of(&solver.table, key, solver.tag)


cdef inline void record(Solver* solver, uint64_t key, uint32_t flags) noexcept nogil:
    if solver.is_sharing:
        add_shared_flags(solver.search, shared_key(key, solver.tag), UINT32_MAX, flags)
    else:
        add_flags(&solver.table, solver.search, key, solver.tag, flags)


cdef void share_table(Solver* solver) noexcept nogil:
    """Not before the followers are called, since an easy deal would take a fifth longer."""
    cdef FlagSlot slot
    for slot in solver.table.slots[:solver.table.mask + 1]:
        if slot.word:
            add_shared_flags(solver.search, shared_key(slot.word, slot.tag), UINT32_MAX, slot.flags)
    solver.is_sharing = True


cdef int solve(Search* search, const void* position) noexcept nogil:
    return together(search, run_and_restart, position)


cdef int run_and_restart(Search* search, const void* position) noexcept nogil:
    cdef Solver solver
    cdef AbstractState start, state
    cdef int verdict = UNKNOWN
    abstract_position(<const State*>position, &solver.puzzle, &start)
    solver.search, solver.puzzle.pruning, solver.tag = search, search.pruning, REAL_GAME
    solver.restarts = first_round(FIRST_BUDGET)
    solver.restarts.generator = seed_of(search)
    solver.spent_inventing = solver.relaxation_count = solver.is_sharing = 0
    if not open_flag_table(&solver.table, search, FIRST_TABLE_BITS):
        return UNKNOWN
    if not open_steps(&solver.steps, search):
        return UNKNOWN
    while verdict == UNKNOWN and not must_stop(search):
        if search.is_teamed and search.team.present > 1 and not solver.is_sharing:
            share_table(&solver)
        state = start
        begin_run(&solver.restarts, search)
        verdict = visit(&solver, &state, 0, False, NULL)
        next_round(&solver.restarts, GROWTH_DIVISOR)
        solver.restarts.generator += 1
    if verdict != WON:
        return verdict
    return write_solution(
        search, &solver.steps, <const State*>position, &solver.puzzle, &start, solver.line
    )


cdef int visit "visit"(
    void* memory, void* unsettled, int depth, bint is_suspect, const void* earlier
) noexcept nogil:
    """LOST means that no win takes its next talon card from the state's options.

    `is_suspect` says that the parent has been costly, so that relaxations are tried at once.
    `earlier` is the parent's Prospects, or NULL.
    """
    cdef Solver* solver = <Solver*>memory
    cdef AbstractState* state = <AbstractState*>unsettled
    cdef Search* search = solver.search
    cdef const Puzzle* puzzle = &solver.puzzle
    cdef Prospects prospects, enough = everything() if earlier == NULL else (<Prospects*>earlier)[0]
    cdef uint32_t known
    cdef int verdict = LOST
    search.nodes += 1
    settle(puzzle, state)
    if is_cleared(state) or (solver.tag != REAL_GAME and not state.fixed | state.talon):
        return WON
    known = recall(solver, state.key)
    if known & WINNABLE:
        return WON
    state.options &= ~known
    if not state.options:
        return LOST
    if must_end_run(&solver.restarts, search):
        return UNKNOWN
    prospects = prospects_of(puzzle, state)
    if not (
        puzzle.pruning & DEADLOCKS and is_deadlocked(puzzle, state, prospects.in_reach, enough)
        or is_suspect and recall_relaxation(solver, state, RELAXATIONS_FOR_CHILD, 0)
    ):
        verdict = visit_children(solver, state, &prospects, depth)
    if verdict == LOST:
        record(solver, state.key, state.options)
    elif verdict == WON and solver.tag != REAL_GAME:
        record(solver, state.key, WINNABLE)
    return verdict


cdef inline int visit_children(
    Solver* solver, AbstractState* state, const Prospects* prospects, int depth
) noexcept nogil:
    cdef const Puzzle* puzzle = &solver.puzzle
    cdef int first = solver.steps.size, verdict = LOST
    cdef uint64_t started = solver.search.nodes, cost
    cdef bint may_relax = solver.tag == REAL_GAME and puzzle.pruning & RELAXATIONS
    cdef bint has_recalled = False, has_invented = False
    cdef AbstractState child
    cdef Step step
    if not list_steps_within(&solver.steps, solver.search, puzzle, state, prospects.in_reach):
        return UNKNOWN
    solver.search.nodes += solver.steps.stance_count - 1
    rate_steps(solver, state, prospects, first)
    while verdict == LOST and solver.steps.size > first:
        if may_relax:
            cost = solver.search.nodes - started
            if (
                not has_recalled
                and solver.relaxation_count
                and is_due(solver, cost, COST_TO_RECALL)
            ):
                has_recalled = True
                if recall_relaxation(solver, state, RELAXATIONS_KEPT, cost):
                    break
            if not has_invented and is_due(solver, cost, COST_TO_INVENT) and can_invent(solver):
                has_invented = True
                if invent_relaxation(solver, state, cost):
                    break
        step, child = pop_best_step(&solver.steps, first), state[0]
        take_step(puzzle, &child, &step)
        verdict = visit(solver, &child, depth + 1, has_recalled, prospects)
        if puzzle.pruning & SLEEP_SETS:
            put_to_sleep(state, &step)
    if verdict == WON and solver.tag == REAL_GAME:
        solver.line[depth] = step
    solver.steps.size = first
    return verdict


cdef inline void rate_steps(
    Solver* solver, const AbstractState* state, const Prospects* prospects, int first
) noexcept nogil:
    cdef bint is_noisy = solver.restarts.round and solver.tag == REAL_GAME
    cdef Features features
    cdef Step* step
    cdef int index
    if solver.steps.size - first > 1:
        features = features_of(&solver.puzzle, state, prospects[0])
        for index in range(first, solver.steps.size):
            step = &solver.steps.stack[index]
            step.score = score_of(&solver.puzzle, state, &features, step)
            if is_noisy:
                step.score += random_below(&solver.restarts.generator, NOISE)


cdef inline Step pop_best_step(Steps* steps, int first) noexcept nogil:
    cdef int index, best = first
    cdef Step step
    for index in range(first + 1, steps.size):
        if steps.stack[index].score > steps.stack[best].score:
            best = index
    step = steps.stack[best]
    steps.size -= 1
    steps.stack[best] = steps.stack[steps.size]
    return step


cdef inline bint is_due(const Solver* solver, uint64_t cost, uint64_t threshold) noexcept nogil:
    """Soundness tests, which turn rollouts off, get relaxations on small positions too."""
    return cost >= threshold or not solver.search.rollouts


cdef inline bint can_invent(const Solver* solver) noexcept nogil:
    return 100 * solver.spent_inventing <= INVENTING_PERCENT * solver.search.nodes


cdef int try_relaxation(
    Solver* solver, const AbstractState* real, Relaxation relaxation, uint64_t effort
) noexcept nogil:
    cdef AbstractState state = real[0]
    cdef uint64_t last_node = solver.restarts.last_node
    cdef int card, verdict
    # Taking later cards moves no earlier card's place, and can bring up only the last of them,
    # which the shorter talon offers in every pass. So it offers each card that the real one would,
    # for no more redeals.
    while state.size:
        card = state.order[state.size - 1]
        if solver.puzzle.depths[card] < relaxation.stages * TALON_STAGE:
            break
        state.talon ^= bit(card)
        state.reserve ^= bit(card)
        state.size -= 1
    state.waste_size = min(state.waste_size, state.size)
    reset_options(&solver.puzzle, &state)
    wake_all(&state)
    solver.puzzle.floating = relaxation.floating
    solver.restarts.last_node = solver.search.nodes + effort
    # Two lanes name the pairs, and the stages fit the spare bits above the first lane's king.
    solver.tag = <uint32_t>relaxation.floating | (relaxation.stages + 1) << 13
    verdict = visit(solver, &state, 0, False, NULL)
    solver.puzzle.floating, solver.restarts.last_node, solver.tag = 0, last_node, REAL_GAME
    return verdict


cdef void put_first(Solver* solver, Relaxation relaxation, int index) noexcept nogil:
    memmove(&solver.relaxations[1], &solver.relaxations[0], index * sizeof(Relaxation))
    solver.relaxations[0] = relaxation


cdef bint recall_relaxation(
    Solver* solver, const AbstractState* state, int tries, uint64_t cost
) noexcept nogil:
    """Whether a relaxation that worked before proves this state lost."""
    cdef uint64_t effort = RECALL_EFFORT + cost // 4
    cdef int index
    for index in range(min(tries, solver.relaxation_count)):
        if try_relaxation(solver, state, solver.relaxations[index], effort) == LOST:
            put_first(solver, solver.relaxations[index], index)
            return True
    return False


cdef bint invent_relaxation(
    Solver* solver, const AbstractState* state, uint64_t cost
) noexcept nogil:
    """Whether a new relaxation proves this state lost. If so, it is kept."""
    cdef uint64_t started = solver.search.nodes, effort = TRIAL_EFFORT + cost // 30
    cdef Relaxation relaxation = Relaxation(0, -1)
    cdef int verdict = WON
    while verdict == WON and (relaxation.stages + 1) * TALON_STAGE < TALON_SIZE:
        relaxation.stages += 1
        verdict = try_relaxation(solver, state, relaxation, effort)
        if not state.talon:
            break
    if verdict != WON:
        verdict = float_pairs(solver, state, &relaxation, verdict, effort)
    if verdict == UNKNOWN:
        verdict = try_relaxation(solver, state, relaxation, 10 * effort)
    solver.spent_inventing += solver.search.nodes - started
    if verdict != LOST:
        return False
    solver.relaxation_count = min(solver.relaxation_count + 1, <int>RELAXATIONS_KEPT)
    put_first(solver, relaxation, solver.relaxation_count - 1)
    return True


cdef int float_pairs(
    Solver* solver, const AbstractState* state, Relaxation* relaxation, int verdict, uint64_t effort
) noexcept nogil:
    """Floats each pair, kings first, unless that lets the search find a win. Gives the verdict."""
    cdef uint64_t pair, done = both(state.out & safe_cards(state.out)) | LANE_ACES
    cdef Relaxation looser
    cdef int index, found
    for index in range(PACK_SIZE // 2 - 1, -1, -1):
        pair = either(bit(index // 2 + index % 2 * LANE))
        looser = Relaxation(relaxation.floating | pair, relaxation.stages)
        found = verdict if pair & done else try_relaxation(solver, state, looser, effort)
        if found == LOST or found == verdict:
            relaxation[0], verdict = looser, found
    return verdict
