# A step is some deals, perhaps a move between twins, one move, and the safe cards that then go out.

from libc.stdint cimport int32_t, uint32_t, uint64_t, uint8_t

from patience_fast._core.base.bits cimport has, lowest
from patience_fast._core.board.rules cimport DEAL, MAX_MOVES, Move
from patience_fast._core.search.search cimport MAX_SOLUTION, Search
from patience_fast._described.engine.foundations cimport takers_of, wanted_cards
from patience_fast._described.engine.goal cimport is_won
from patience_fast._described.engine.make cimport (
    Transfer, deal_to_waste, make_deal, shift_cards, transfer_of,
)
from patience_fast._described.engine.state cimport (
    State, cards_in, place_at, size_at, starts_of, top_at, top_index,
)
from patience_fast._described.engine.tables cimport NO_PLACE, Tables
from patience_fast._described.solver.methods cimport (
    FEATURE_COUNT, SAFE_CARDS, legal_moves, methods_of,
)
from patience_fast._described.solver.safe cimport find_safe_card, safe_cards


cdef enum:
    # The talon is the waste and then the stock, in the order dealt. Deals move its cards about in
    # a state, so a step names one by this plus its number in that order.
    IN_TALON = 128
    NO_INDEX = 255
    STRAIGHT_TO_IT = 255  # in place of a number of deals, with OPEN_TALON

# A move that is made only for the sake of the next one leaves a duty to make that.
cdef enum:
    NO_DUTY
    TO_BUILD_ON  # the card that has moved
    TO_BUILD_ON_OR_GO_ON  # or else to move another waiting card
    # These concern the card that it has uncovered.
    TO_MOVE_FROM  # its pile
    TO_USE  # or else to uncover a card that could go on it

cdef struct Step:
    uint8_t deals
    uint8_t twin  # the pile that first takes the cards above the one that moves; or NO_PLACE
    uint8_t source  # the stock for the whole talon; NO_PLACE if the step only deals
    uint8_t index
    uint8_t target  # NO_PLACE for a discard
    uint8_t partner  # the index of the other card of a pair
    uint8_t duty
    uint8_t check  # some bits of the key under which the child is in the table

# How one search looks at positions.
cdef struct Gauge:
    uint32_t rules
    bint is_relaxed  # it plays the easier game of SWAPPED_TWINS or OPEN_TALON, so a win is none
    bint is_eager  # not sound: every card that can go out does
    bint keeps_links  # not sound: a run is split only to let a card go out
    uint8_t turns[64]  # how many cards must go out before each
    uint64_t sooner[64]  # the cards with an earlier turn
    int32_t weights[FEATURE_COUNT]
    # What each card costs, wherever it is; and with what a pile or a cell adds for any card.
    int32_t in_play[64]
    int32_t in_pile[64]
    int32_t in_cell[64]


cdef inline Step step_of(int source, int index) noexcept nogil:
    return Step(0, NO_PLACE, source, index, NO_PLACE, NO_INDEX, NO_DUTY, 0)


cdef inline int index_in(const State* state, int index) noexcept nogil:
    """Where the card that a step names is now."""
    cdef int first = starts_of(state)[state.tables.waste]
    cdef int dealt = size_at(state, state.tables.waste)
    if index < IN_TALON:
        return index
    index -= IN_TALON
    return first + index if index < dealt else first - 1 - (index - dealt)


cdef inline void note_move(State* state, Move move, Search* line) noexcept nogil:
    """Makes it too. A line that is too long goes on being counted."""
    if line.length < MAX_SOLUTION:
        line.solution[line.length] = move
    line.length += 1
    methods_of(state).rules.make(state, move)


cdef inline void note_transfer(State* state, Transfer it, Search* line) noexcept nogil:
    """By its name among the legal moves, so that no line can hold another."""
    cdef Move moves[MAX_MOVES]
    cdef Transfer other
    cdef int index
    for index in range(legal_moves(state, moves) if line.length <= MAX_SOLUTION else 0):
        if moves[index] != DEAL:
            other = transfer_of(state, moves[index])
            if other.target == it.target and (
                (other.index == it.index and other.partner == it.partner)
                or (other.index == it.partner and other.partner == it.index)
            ):
                note_move(state, moves[index], line)
                return
    line.length = MAX_SOLUTION + 1
    shift_cards(state, it, cards_in(state)[it.index], False)


cdef inline void transfer(State* state, Transfer it, Search* line) noexcept nogil:
    """A search leaves the masks of a plain game behind, since only its list of moves needs them."""
    if line == NULL:
        shift_cards(state, it, cards_in(state)[it.index], False)
    else:
        note_transfer(state, it, line)


cdef inline uint64_t send_out_forced(
    const Gauge* gauge, State* state, Step* step, Search* line
) noexcept nogil:
    """Gives the cards that would go out if they were free. One that goes lifts the step's duty."""
    cdef Transfer it
    cdef uint64_t cards
    it.count, it.partner = 1, -1
    while gauge.is_eager or gauge.rules & SAFE_CARDS:
        cards = wanted_cards(state) if gauge.is_eager else safe_cards(state)
        it.index = find_safe_card(state, cards, &it.source) if cards else -1
        if it.index < 0 or is_won(state):
            return cards
        it.target = NO_PLACE if state.tables.discards else (
            state.tables.foundation + lowest(takers_of(state, it.source, it.index))
        )
        transfer(state, it, line)
        step.duty = NO_DUTY
    return 0


cdef inline void deal_on(State* state, int deals, Search* line) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef int count
    while deals:
        count = min(deals, size_at(state, tables.stock) // tables.draw) if deals > 1 else 0
        if line != NULL:
            note_move(state, DEAL, line)
        elif count and tables.deal_first == tables.waste:
            deal_to_waste(state, count * tables.draw)
            deals -= count - 1
        else:
            make_deal(state)
        deals -= 1


cdef inline void make_moves(State* state, const Step* step, Search* line) noexcept nogil:
    """All but the safe cards. They are added to the line, unless that is NULL."""
    cdef Transfer it = Transfer(step.source, step.index + 1, 0, step.twin, -1)
    cdef int index = step.index, cells = starts_of(state)[state.tables.cells]
    deal_on(state, 0 if step.deals == STRAIGHT_TO_IT else step.deals, line)
    if step.source == state.tables.cells:  # deals onto a heap have moved it up
        index += starts_of(state)[state.tables.cells] - cells
    if step.twin != NO_PLACE:
        it.count = top_index(state, step.source) - step.index
        transfer(state, it, line)
        index = top_index(state, step.source)
    if step.source != NO_PLACE:
        it.index, it.count, it.target = index_in(state, index), 1, step.target
        if step.source < state.tables.piles:
            it.count = starts_of(state)[step.source + 1] - it.index
        elif step.index >= IN_TALON:
            it.source = place_at(state, it.index)
        if step.partner != NO_INDEX:
            it.partner = index_in(state, step.partner)
        transfer(state, it, line)


cdef inline void write_step(
    const Gauge* gauge, State* state, Step step, Search* line
) noexcept nogil:
    make_moves(state, &step, line)
    send_out_forced(gauge, state, &step, line)


cdef inline uint64_t take_step(
    const Gauge* gauge, State* state, Step* step, uint64_t safe
) noexcept nogil:
    """Gives the new position's safe cards, from the old one's."""
    cdef const Tables* tables = state.tables
    make_moves(state, step, NULL)
    if step.source < tables.stock or step.source == tables.cells:
        if step.target < tables.foundation and not (
            step.deals or tables.refill_count or tables.has_cover
        ):
            if step.source == tables.cells or not has(safe, top_at(state, step.source)):
                return safe
    return send_out_forced(gauge, state, step, NULL)
