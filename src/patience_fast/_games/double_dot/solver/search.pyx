# Double-Dot's solver: rollouts with more and more noise, then best-first search and relaxations.

from libc.stdint cimport uint32_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport only_lowest
from patience_fast._core.board.rules cimport DEAL, EMPTY_PILE, NO_MOVE, Move, Rules
from patience_fast._core.search.engine cimport Engine
from patience_fast._core.search.search cimport LOST, NOT_STOPPED, UNKNOWN, WON, Search, must_stop
from patience_fast._core.search.shorten cimport shorten_line
from patience_fast._games.double_dot.rules.state cimport COLUMNS, State, deal_row, make_move, two_up
from patience_fast._games.double_dot.solver.pruning cimport (
    BLOCKED_COLUMNS, SOLID_ROW, cards_in_play, is_blocked, list_candidates, stock_cards,
)
from patience_fast._games.double_dot.solver.rollout cimport (
    LONGEST_ROLLOUT, MOST_NOISE, Rollout, noisy_game, plain_game, wins,
)
from patience_fast._games.double_dot.solver.rows cimport search_rows
from patience_fast._games.double_dot.solver.simd_rollout cimport simd_rollouts


cdef enum:
    FIRST_ROLLOUTS = 512
    FIRST_SEARCH = 100_000  # nodes
    SECOND_SEARCH = 6_000_000
    SHORTENING_EFFORT = 50_000  # moves
    ENDINGS_TRIED = 8  # from each position of a line

# For shortening solutions. Its functions read `wrap` from the state, so it serves both games.
cdef Rules shared_rules


cdef bint rollouts_win(Search* search, const State* start) noexcept nogil:
    cdef uint64_t generator = 0
    cdef int game, noise
    if not search.has_lost_first_rollout and wins(search, plain_game(start, search.solution), 0):
        return True
    # With the stock out there is little left to chance, and the search is small.
    for game in range(FIRST_ROLLOUTS if start.stock_size else 2):
        noise = game % (MOST_NOISE + 1) if game > MOST_NOISE else 0
        if must_stop(search):
            break
        if wins(search, noisy_game(start, search.solution, &generator, noise), 0):
            return True
    return False


# SOLID_ROW. The first rows of a lost deal can have millions of arrangements, none of which matters.
# So deal a later row onto a bare table, and say only that the earlier cards are out or hidden
# somewhere under it. If no card of that row can ever move, whichever of them are out and however
# the others lie, then those cards never go out and the deal is lost.
#
# Until a card of that row (the floor) moves, no column is empty and no hidden card is uncovered, so
# the relaxed game has every real move. Its goal is not a win but a floor card that can move: out,
# onto a parent, or carried by a run of hidden cards. No other rule loses a way to that goal:
# - SAFE_OUT. Hidden cards count as in play, so a card with no child in play is not the parent that
#   the goal needs. Nor is it a floor card, or the goal would be met already. Striking it from a
#   line leaves every other card at least as exposed, movable and wanted.
# - ANY_COLUMN. There is no vacancy and the floor stays put, so it drops and merges nothing.
# - ANY_PARENT. The goal reads only which cards are exposed, movable and wanted, and merged states
#   agree in those. The move that trades two parents takes a card off a parent, so it is no floor
#   card's move, and it needs no vacancy.
# - BLOCKED_COLUMNS. A floor card that can move by itself clears its column in `is_blocked`, whose
#   last loop looks for one that hidden cards could carry. So no blocked state leads to the goal.
# - COUNTED_RUNS. With no vacancy, a rank that has an exposed card has one in its relaxed game too,
#   which looks for the same goal.
cdef bint stays_solid(Search* search, State state, uint64_t hidden, uint64_t free) noexcept nogil:
    """Tries every way for hidden cards to be out, in the suits whose wanted cards are `free`."""
    cdef uint64_t card = only_lowest(free)
    if not free:
        # With nothing hidden there is no floor to speak of, and nothing is proved.
        return hidden != 0 and search_rows(search, &state, hidden, ~0ULL) == LOST
    cdef State further = state
    cdef uint64_t following = two_up(card & ~state.last)
    further.wanted ^= card | following
    if card & hidden and not stays_solid(search, further, hidden ^ card, free ^ card | following):
        return False
    return stays_solid(search, state, hidden, free ^ card)


cdef bint has_solid_row(Search* search, const State* start) noexcept nogil:
    cdef State state
    cdef uint64_t hidden
    cdef int column, rows
    for rows in range(1, start.stock_size // COLUMNS + 1):
        state = start[0]
        state.stock_size, state.exposed = rows * COLUMNS, 0
        hidden = cards_in_play(start) & ~stock_cards(&state)
        memset(state.runs, 0, sizeof(state.runs))
        for column in range(COLUMNS):
            state.tops[column] = EMPTY_PILE + column
        deal_row(&state, False)
        if stays_solid(search, state, hidden, state.wanted):
            return True
    return False


cdef void shorten(Search* search, const State* start) noexcept nogil:
    """A searched line wanders. Ends it with a rollout wherever that is shorter, and drops moves."""
    cdef Move ending[LONGEST_ROLLOUT]
    cdef State state = start[0]
    cdef Rollout rollout
    cdef uint64_t generator = 0
    cdef int depth = 0, _try
    while depth < search.length:
        for _try in range(ENDINGS_TRIED):
            rollout = noisy_game(&state, ending, &generator, 0)
            if rollout.won and depth + rollout.length < search.length:
                memcpy(search.solution + depth, ending, rollout.length * sizeof(Move))
                search.length = depth + rollout.length
        make_move(&state, search.solution[depth], False)
        depth += 1
    search.length = shorten_line(
        &shared_rules, start, search.solution, search.length, SHORTENING_EFFORT
    )


cdef int search_for_win(Search* search, const State* start, uint64_t last_node) noexcept nogil:
    cdef int verdict = search_rows(search, start, 0, last_node)
    if verdict == WON and search.rollouts:
        shorten(search, start)
    return verdict


cdef int solve(Search* search, const void* memory) noexcept nogil:
    cdef const State* start = <const State*>memory
    cdef int verdict
    if search.rollouts and rollouts_win(search, start):
        return WON
    if search.pruning & BLOCKED_COLUMNS and is_blocked(start, 0):
        return LOST
    if search.rollouts:  # most deals that get this far are still won, and soon
        verdict = search_for_win(search, start, search.nodes + FIRST_SEARCH)
        if verdict != UNKNOWN or search.stopped_by != NOT_STOPPED:
            return verdict
    if search.pruning & SOLID_ROW and has_solid_row(search, start):
        return LOST
    if search.rollouts and not must_stop(search):
        verdict = search_for_win(search, start, search.nodes + SECOND_SEARCH)
        if verdict != UNKNOWN:
            return verdict
    return UNKNOWN if must_stop(search) else search_for_win(search, start, ~0ULL)


cdef int candidate_moves(const void* state, Move* moves, uint32_t pruning) noexcept nogil:
    return list_candidates(<const State*>state, moves, pruning)


cdef Move greedy_move(const void* memory, const Move* moves, int count) noexcept nogil:
    """The first move of a rollout that has no stock to look at; failing that, the deal."""
    cdef State state = (<const State*>memory)[0]
    cdef Move line[LONGEST_ROLLOUT]
    state.stock_size = 0
    if plain_game(&state, line).length:
        return line[0]
    return DEAL if moves[count - 1] == DEAL else NO_MOVE


def register(Engine engine not None):
    global shared_rules
    shared_rules = engine.rules
    engine.knowledge.solve = solve
    engine.knowledge.simd_rollouts = simd_rollouts
    engine.knowledge.candidate_moves = candidate_moves
    engine.knowledge.greedy_move = greedy_move
    return engine
