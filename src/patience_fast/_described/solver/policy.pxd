# The fair player's policy in any described game: moves are rated as in a rollout, and plans are
# compared by rollouts on determinizations, which score for coming close as well as for a win.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from patience_fast._core.base.bits cimport has
from patience_fast._core.board.layout cimport UNSEEN
from patience_fast._core.board.rules cimport DEAL, AnyState, Move
from patience_fast._core.players.policy cimport WIN, Budget, Policy
from patience_fast._core.search.digest cimport digest
from patience_fast._core.search.search cimport Search
from patience_fast._described.engine.foundations cimport wanted_cards
from patience_fast._described.engine.goal cimport is_won
from patience_fast._described.engine.make cimport make_move, transfer_of
from patience_fast._described.engine.state cimport State, cards_in, starts_of
from patience_fast._described.engine.tables cimport TURN_OVER
from patience_fast._described.solver.features cimport lasting_links
from patience_fast._described.solver.methods cimport legal_moves
from patience_fast._described.solver.rollout cimport DEALS, LONGEST_ROLLOUT, play_out, rate_transfer


cdef enum:
    RATING_STEP = 16  # of a rollout's ratings, for each point of a plan's
    IDLE_RATING = -3
    ROLLOUT_NOISE = 15


cdef inline int list_steps(const void* state, Move* steps) noexcept nogil:
    return legal_moves(<const State*>state, steps)


cdef inline void take_move(void* state, Move step) noexcept nogil:
    make_move(<State*>state, step)


cdef inline int count_unseen(const State* state) noexcept nogil:
    cdef int index, count = 0
    for index in range(starts_of(state)[state.tables.waste]):
        count += cards_in(state)[index] >= UNSEEN
    return count


cdef inline bint reveals(const void* memory, Move step) noexcept nogil:
    cdef const State* state = <const State*>memory
    cdef AnyState after
    memcpy(&after, state, state.tables.state_size)
    take_move(&after, step)
    if count_unseen(<State*>&after) != count_unseen(state):
        return True
    # Gathered piles may show one card and hide another.
    return step == DEAL and state.tables.redeal != TURN_OVER


cdef inline uint64_t key_of(const void* state) noexcept nogil:
    """Of all but the first word, which is an address."""
    return digest(<const uint64_t*>state + 1, (<const State*>state).tables.state_size // 8 - 1).high


cdef inline void rate_steps(
    const void* memory, const Move* steps, int count, int* ratings
) noexcept nogil:
    cdef const State* state = <const State*>memory
    cdef int index, rating
    for index in range(count):
        if steps[index] == DEAL:
            ratings[index] = 0
            continue
        rating = rate_transfer(state, transfer_of(state, steps[index]), wanted_cards(state))
        ratings[index] = (rating - DEALS) // RATING_STEP if rating else IDLE_RATING


cdef inline int evaluate(Search* search, void* memory, uint64_t* generator) noexcept nogil:
    """Short of a win, a card counts twice for being out, and once for a lasting link."""
    cdef State* state = <State*>memory
    cdef const uint8_t* cards = cards_in(state)
    cdef Move line[LONGEST_ROLLOUT]
    cdef int index, size = state.tables.pack_size
    search.nodes += play_out(state, line, LONGEST_ROLLOUT, ROLLOUT_NOISE, generator)
    if is_won(state):
        return WIN
    cdef int score = 3 * size - 2 * starts_of(state)[state.tables.foundation] - count_unseen(state)
    for index in range(1, starts_of(state)[state.tables.piles]):
        score += cards[index] < UNSEEN and has(
            state.tables.takes[cards[index - 1]] & lasting_links(state.tables, cards[index - 1]),
            cards[index],
        )
    return score * WIN // (12 * size)


cdef inline Budget budget_for(const void* state) noexcept nogil:
    return Budget(positions=200, choices=8, games=120, trial=8)


cdef inline void fill_policy(Policy* policy) noexcept nogil:
    policy.steps, policy.take, policy.reveals, policy.key = list_steps, take_move, reveals, key_of
    policy.rate, policy.evaluate, policy.budget, policy.trust = rate_steps, evaluate, budget_for, 8
