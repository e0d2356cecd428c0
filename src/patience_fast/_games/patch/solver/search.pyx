# The Patch's solver: a few rollouts, then the shared depth-first search with restarts.
# No move can be undone by another, so positions never repeat.

from libc.stdint cimport uint32_t, uint64_t
from libc.stdlib cimport abs

from patience_fast._core.base cimport clones  # no-cython-lint
from patience_fast._core.base.bits cimport count_bits, nth_lowest
from patience_fast._core.base.random cimport next_random, random_below, random_member
from patience_fast._core.board.rules cimport (
    DEAL, EMPTY_PILE, FOUNDATION, NO_MOVE, Move, move_of, target_of,
)
from patience_fast._core.search.depth_first cimport Frame, Problem, search_depth_first
from patience_fast._core.search.engine cimport Engine
from patience_fast._core.search.search cimport LOST, WON, Search
from patience_fast._core.search.transposition cimport Key128
from patience_fast._games.patch.rules.state cimport (
    MOST_MOVES, STOCK_SIZE, State, build, can_build, can_go_out, deal_row, free_kings, go_out,
    king_must_move, make_move, place_king,
)
from patience_fast._games.patch.solver.buried cimport has_buried_card, has_card_buried_by_pins
from patience_fast._games.patch.solver.pruning cimport (
    BURIED_CARDS, PINNED_CARDS, list_candidates, proof_key,
)
from patience_fast._games.patch.solver.rollout cimport rollout
from patience_fast._games.patch.solver.simd_rollout cimport simd_rollouts


cdef extern from *:
    """
    static int search_with_restarts(void*, const void*) PATIENCE_FAST_CLONED;
    """

cdef enum:
    MORE_ROLLOUTS = 3
    LONGEST_LINE = 107  # 52 cards out, 48 builds, 4 kings to corners and 3 deals
    LEAST_BUDGET = 200
    GROWTH_DIVISOR = 32
    NODES_BEFORE_PINS = 1000  # the test costs more than it saves in a short search

# As large as a frame on the search's stack can be.
cdef struct LargestFrame:
    Frame frame
    State state
    Move moves[MOST_MOVES]


cdef int random_game(void* memory, uint64_t* generator, Move* moves, int max_moves) noexcept nogil:
    cdef State state = (<State*>memory)[0]
    cdef uint64_t going_out, building
    cdef int card, corner, choice, length = 0
    while length < max_moves:
        going_out, building = can_go_out(&state), can_build(&state)
        if king_must_move(&state):
            card = random_member(generator, free_kings(&state))
            corner = random_member(generator, state.empty_corners)
            moves[length] = move_of(card, EMPTY_PILE + corner)
            place_king(&state, card, corner, False)
        elif going_out | building:
            choice = random_below(generator, count_bits(going_out) + count_bits(building))
            if choice < count_bits(going_out):
                card = nth_lowest(going_out, choice)
                moves[length] = move_of(card, FOUNDATION)
                go_out(&state, card, False)
            else:
                card = nth_lowest(building, choice - count_bits(going_out))
                moves[length] = move_of(card, card + 4)
                build(&state, card, False)
        elif state.stock_size:
            moves[length] = DEAL
            deal_row(&state, False)
        else:
            break
        length += 1
    (<State*>memory)[0] = state
    return length


cdef inline bint is_hopeless(const Search* search, const State* state) noexcept nogil:
    if search.pruning & BURIED_CARDS and has_buried_card(state):
        return True
    if state.runs or (search.rollouts and search.nodes < NODES_BEFORE_PINS):
        return False
    return search.pruning & PINNED_CARDS and has_card_buried_by_pins(state)


cdef inline bint is_dead_end(const void* search, const void* state, Move forced) noexcept nogil:
    """Of the forced moves, only a deal is worth the test."""
    return forced in (NO_MOVE, DEAL) and is_hopeless(<const Search*>search, <const State*>state)


cdef inline void order_moves(
    const void* search, const void* state, Move* moves, int count, uint64_t* noise
) noexcept nogil:
    """Cards out, and then builds from the highest down, which pins the fewest cards."""
    cdef int first = 0, last = count - 1
    while first < count and target_of(moves[first]) == FOUNDATION:
        first += 1
    while first < last:
        moves[first], moves[last] = moves[last], moves[first]
        first, last = first + 1, last - 1
    if noise != NULL and random_below(noise, 2):
        last = random_below(noise, count)
        moves[0], moves[last] = moves[last], moves[0]


cdef inline int moves_to_try(const void* search, const void* state, Move* moves) noexcept nogil:
    return list_candidates(<const State*>state, moves, (<const Search*>search).pruning)


cdef inline void make_unkeyed_move(const void* search, void* state, Move move) noexcept nogil:
    make_move(<State*>state, move, False)


cdef inline bint is_won(const void* search, const void* state) noexcept nogil:
    return not (<const State*>state).wanted


cdef inline Key128 key_of(const void* search, const void* state) noexcept nogil:
    return proof_key(<const State*>state, (<const Search*>search).pruning)


cdef int search_with_restarts "search_with_restarts"(
    void* search, const void* start
) noexcept nogil:
    cdef LargestFrame stack[LONGEST_LINE + 1]
    cdef Problem problem = Problem(
        context=search,
        state_size=sizeof(State),
        most_moves=MOST_MOVES,
        has_cycles=False,
        least_budget=LEAST_BUDGET,
        growth_divisor=GROWTH_DIVISOR,
        list_moves=moves_to_try,
        order_moves=order_moves,
        make_move=make_unkeyed_move,
        is_won=is_won,
        key=key_of,
        is_dead_end=is_dead_end,
    )
    return search_depth_first(problem, <Search*>search, start, stack, sizeof(stack))


cdef inline bint wins(Search* search, int outcome) noexcept nogil:
    """Counts a rollout's moves as nodes."""
    search.length = abs(outcome)
    search.nodes += search.length
    return outcome > 0


cdef int solve(Search* search, const void* memory) noexcept nogil:
    cdef const State* start = <const State*>memory
    # Without runs, greedy play loses three deals in four, and the search does better alone.
    cdef bint rolls_out = search.rollouts and start.runs
    cdef uint64_t generator = 0
    cdef int _game
    if rolls_out and not search.has_lost_first_rollout:
        if wins(search, rollout(start, search.solution, 0)):
            return WON
    # The test next to never gives up on a whole deal, where the rollouts are likely to win.
    if not (rolls_out and start.stock_size == STOCK_SIZE) and is_hopeless(search, start):
        return LOST
    for _game in range(MORE_ROLLOUTS if rolls_out else 0):
        if wins(search, rollout(start, search.solution, next_random(&generator))):
            return WON
    return search_with_restarts(search, start)


cdef int candidate_moves(const void* state, Move* moves, uint32_t pruning) noexcept nogil:
    return list_candidates(<const State*>state, moves, pruning)


cdef Move greedy_move(const void* state, const Move* moves, int count) noexcept nogil:
    """A card out, or else the highest build."""
    return moves[0] if target_of(moves[0]) == FOUNDATION else moves[count - 1]


def register(Engine engine not None):
    engine.knowledge.solve = solve
    if engine.rules.options[0]:  # runs move
        engine.knowledge.simd_rollouts = simd_rollouts
    engine.knowledge.candidate_moves = candidate_moves
    engine.knowledge.greedy_move = greedy_move
    engine.knowledge.random_game = random_game
    return engine
