# The fair player's policy in any described game: moves are rated as in a rollout, and plans are
# compared by rollouts on determinizations, which score for coming close as well as for a win.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy

from patience_fast._core.base.bits cimport count_bits, has
from patience_fast._core.board.layout cimport NO_CARD, UNSEEN
from patience_fast._core.board.rules cimport DEAL, AnyState, Move
from patience_fast._core.players.policy cimport WIN, Budget, Policy
from patience_fast._core.search.digest cimport digest
from patience_fast._core.search.search cimport Search
from patience_fast._described.engine.goal cimport is_won
from patience_fast._described.engine.make cimport Transfer, make_move, transfer_of
from patience_fast._described.engine.moves cimport fits
from patience_fast._described.engine.state cimport State, cards_in, empty_piles, size_at, starts_of
from patience_fast._described.engine.tables cimport TURN_OVER
from patience_fast._described.solver.features cimport lasting_links
from patience_fast._described.solver.methods cimport legal_moves, methods_of
from patience_fast._described.solver.rollout cimport DEALS, LONGEST_ROLLOUT, play_out, rate_move


cdef enum:
    RATING_STEP = 8  # of a rollout's ratings, for each point of a plan's
    IDLE_RATING = -3
    ROLLOUT_NOISE = 15

# Ratings where whole suits are built, which were set by hand on Spider with two suits. Filling a
# space costs little on the way, since a plan may clear it again.
cdef enum:
    IS_OUT = 200
    IS_IN_SUIT = 30
    IS_OUT_OF_SUIT = 12
    TAKES_ROOM = -4
    MOVES = -1
    DEALS_A_ROW = -190
    # For the move that turns a card up.
    KEEPS_SPACE = 40
    LEAVES_CARD_UNDER = -3


cdef inline int list_steps(const void* state, Move* steps) noexcept nogil:
    return legal_moves(<const State*>state, steps)


cdef inline void take_move(void* state, Move step) noexcept nogil:
    make_move(<State*>state, step)


cdef inline int count_unseen(const State* state) noexcept nogil:
    cdef int index, count = 0
    for index in range(starts_of(state)[state.tables.waste]):
        count += cards_in(state)[index] >= UNSEEN
    return count


cdef inline bint turns_card_up(const State* state, Transfer it) noexcept nogil:
    return it.index > starts_of(state)[it.source] and cards_in(state)[it.index - 1] & UNSEEN


cdef inline bint reveals(const void* memory, Move step) noexcept nogil:
    cdef const State* state = <const State*>memory
    cdef AnyState after
    cdef Transfer it
    if step != DEAL and not (state.tables.has_cover or state.tables.refill_count):
        it = transfer_of(state, step)
        if it.source < state.tables.piles and it.partner < 0:
            return turns_card_up(state, it)
    memcpy(&after, state, state.tables.state_size)
    take_move(&after, step)
    if count_unseen(<State*>&after) != count_unseen(state):
        return True
    # Gathered piles may show one card and hide another.
    return step == DEAL and state.tables.redeal != TURN_OVER


cdef inline uint64_t key_of(const void* state) noexcept nogil:
    """Of all but the first word, which is an address."""
    return digest(<const uint64_t*>state + 1, (<const State*>state).tables.state_size // 8 - 1).high


cdef inline bint builds_suits(const State* state) noexcept nogil:
    """As Spider does. Rollouts hardly ever win there, so they cannot tell plans apart."""
    return state.tables.whole_size and not (
        state.tables.discards or methods_of(state).when.carries_any
    )


cdef inline int worth_of_resting(const State* state, int card, int place, int size) noexcept nogil:
    """Of a card on so many others."""
    cdef int under = cards_in(state)[starts_of(state)[place] + size - 1] if size else NO_CARD
    if place >= state.tables.foundation:
        return IS_OUT
    if place >= state.tables.piles or size == 0:
        return TAKES_ROOM
    if under & UNSEEN or not fits(state, card, under):
        return 0
    return IS_IN_SUIT if has(lasting_links(state.tables, under), card) else IS_OUT_OF_SUIT


cdef inline int gain_of(const State* state, Move step) noexcept nogil:
    """It is the change in a sum, so a circle of moves gains nothing."""
    if step == DEAL:
        return DEALS_A_ROW
    cdef Transfer it = transfer_of(state, step)
    cdef int card = cards_in(state)[it.index], depth = it.index - starts_of(state)[it.source]
    cdef int gain = MOVES - worth_of_resting(state, card, it.source, depth)
    gain += worth_of_resting(state, card, it.target, size_at(state, it.target))
    if turns_card_up(state, it):
        gain += LEAVES_CARD_UNDER * depth + KEEPS_SPACE * (
            count_bits(empty_piles(state)) - (size_at(state, it.target) == 0)
        )
    return gain


cdef inline void rate_steps(
    const void* memory, const Move* steps, int count, int* ratings
) noexcept nogil:
    """A step costs what it falls short of the best, so the greedy player's plan comes first."""
    cdef const State* state = <const State*>memory
    cdef int index, best = 0
    if builds_suits(state):
        for index in range(count):
            ratings[index] = gain_of(state, steps[index])
        return
    for index in range(count):
        ratings[index] = DEALS
        if steps[index] != DEAL:
            ratings[index] = rate_move(state, steps[index])
        best = max(best, ratings[index])
    for index in range(count):
        ratings[index] = (ratings[index] - best) // RATING_STEP + IDLE_RATING * (not ratings[index])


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
    if builds_suits(<const State*>state):
        return Budget(positions=1500, choices=1, games=0, trial=0)
    return Budget(positions=200, choices=8, games=120, trial=8)


cdef inline void fill_policy(Policy* policy) noexcept nogil:
    policy.steps, policy.take, policy.reveals, policy.key = list_steps, take_move, reveals, key_of
    policy.rate, policy.evaluate, policy.budget, policy.trust = rate_steps, evaluate, budget_for, 8
