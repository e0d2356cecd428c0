# A position's children. A step is some deals, one move, and the safe cards that then go out.

from libc.stdint cimport int16_t, uint8_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport ALL_CARDS, bit, has, lowest
from patience_fast._core.base.portable cimport prefetch
from patience_fast._core.board.layout cimport MAX_CARDS, NO_CARD
from patience_fast._core.board.rules cimport DEAL, MAX_MOVES, NO_MOVE, AnyState, Move, card_of
from patience_fast._core.search.search cimport MAX_SOLUTION, Search
from patience_fast._core.search.transposition cimport Key128, KeyTable, grow_key_table
from patience_fast._described.engine.foundations cimport takers_of, wanted_cards
from patience_fast._described.engine.goal cimport is_won
from patience_fast._described.engine.make cimport Transfer, make_deal, make_transfer, transfer_of
from patience_fast._described.engine.moves cimport fits
from patience_fast._described.engine.state cimport (
    State, cards_in, covered_piles, size_at, starts_of, top_at,
)
from patience_fast._described.engine.tables cimport NO_PLACE, PAIRED, Tables
from patience_fast._described.solver.measure cimport (
    Changes, Gauge, Terms, cost_beyond_places, cost_of_child, deals_to_heap, key_of_child,
    lasting_links, list_talon, take_terms, time_of, whole_key,
)
from patience_fast._described.solver.methods cimport (
    ANY_PARENT, SAFE_CARDS, STOCK_STEPS, awaits_refill, deals_are_over, methods_of,
)
from patience_fast._described.solver.safe cimport find_safe_card, safe_cards


cdef enum:
    MAX_STEPS = 1024
    MOST_WAITING = 8
    TIME_BITS = 11  # of a stored key: the rest, 117 bits, tell positions apart
    HAS_WON = -1  # in place of a number of children

cdef struct Step:
    Move move
    uint8_t deals
    uint8_t row  # how many deals onto piles the child has left
    int16_t cost

# A child whose slot in the table is on its way from memory.
cdef struct Waiting:
    AnyState state
    Key128 key
    Step step
    Changes changes

# One search's way of expanding positions.
cdef struct Walker:
    Search* search
    KeyTable* seen
    Gauge gauge
    bint is_eager  # not sound: every card that can go out does
    bint keeps_links  # not sound: a run is split only to let a card go out
    bint is_cut  # a child was left out for lack of room, so nothing is proved
    int deadlock_credit  # the test is made while it pays, and now and then besides
    int count, waiting
    uint64_t safe  # in the position being expanded
    Step steps[MAX_STEPS]
    Waiting children[MOST_WAITING]


cdef inline int legal_moves(const State* state, Move* moves) noexcept nogil:
    return methods_of(state).rules.legal_moves(state, moves)


cdef inline uint64_t forced_cards(const Walker* walker, const State* state) noexcept nogil:
    if walker.is_eager:
        return wanted_cards(state)
    return safe_cards(state) if walker.gauge.rules & SAFE_CARDS else 0


cdef inline Move move_for(const State* state, Transfer it) noexcept nogil:
    """The name of a legal transfer."""
    cdef Move moves[MAX_MOVES]
    cdef Transfer other
    cdef int index
    for index in range(legal_moves(state, moves)):
        other = transfer_of(state, moves[index])
        if other.index == it.index and other.target == it.target and other.partner < 0:
            return moves[index]
    return NO_MOVE


cdef inline void note_move(Search* line, Move move) noexcept nogil:
    """A line that is too long goes on being counted."""
    if line.length < MAX_SOLUTION:
        line.solution[line.length] = move
    line.length += 1


cdef inline void send_out_forced(
    const Walker* walker, State* state, uint64_t cards, Search* line
) noexcept nogil:
    """`cards` are its forced cards. The moves are added to the line, unless that is NULL."""
    cdef Transfer it
    it.count, it.partner = 1, -1
    while cards and not is_won(state):
        it.index = find_safe_card(state, cards, &it.source)
        if it.index < 0:
            return
        it.target = NO_PLACE if state.tables.discards else (
            state.tables.foundation + lowest(takers_of(state, it.source, it.index))
        )
        if line != NULL:
            note_move(line, move_for(state, it))
        make_transfer(state, it)
        cards = forced_cards(walker, state)


cdef inline void take_step(
    const Walker* walker, State* state, Step step, Search* line
) noexcept nogil:
    cdef int _deal, deals = step.deals + (step.move == DEAL)
    for _deal in range(deals):
        make_deal(state)
        if line != NULL:
            note_move(line, DEAL)
    if step.move != DEAL:
        make_transfer(state, transfer_of(state, step.move))
        if line != NULL:
            note_move(line, step.move)
    send_out_forced(walker, state, forced_cards(walker, state), line)


cdef inline int rows_left(const State* state) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef int served = tables.deal_end - tables.deal_first
    if served and tables.deal_first < tables.stock:
        return (size_at(state, tables.stock) + served - 1) // served
    return max(min(state.redeals, 3), 0) if methods_of(state).when.deals_to_piles else 0


cdef inline size_t home_of(const KeyTable* table, Key128 key) noexcept nogil:
    return key.high * 0x9E3779B97F4A7C15ULL >> table.shift


cdef inline bint is_news(Walker* walker, Key128 key, int time) noexcept nogil:
    """As `add_key`, but a position that comes back at an earlier time counts as new."""
    cdef KeyTable* table = walker.seen
    if table.room == 0 and not grow_key_table(table, walker.search):
        return False
    cdef size_t index = home_of(table, key)
    cdef Key128* slot = &table.slots[index]
    key.low = key.low >> TIME_BITS << TIME_BITS | time << 1 | 1
    while slot.low and (slot.high != key.high or (slot.low ^ key.low) >> TIME_BITS):
        index = (index + 1) & table.mask
        slot = &table.slots[index]
    if slot.low and slot.low <= key.low:
        return False
    table.room -= slot.low == 0
    slot[0] = key
    return True


cdef inline void keep_new_children(Walker* walker, const Terms* terms) noexcept nogil:
    cdef Waiting* child
    cdef State* state
    cdef int index
    for index in range(walker.waiting):
        child = &walker.children[index]
        state = <State*>&child.state
        if walker.count == MAX_STEPS:
            walker.is_cut = True
        elif is_news(walker, child.key, time_of(state, &walker.gauge)):
            child.step.cost = cost_of_child(state, &walker.gauge, terms, &child.changes)
            child.step.row = rows_left(state)
            walker.steps[walker.count] = child.step
            walker.count += 1
    walker.waiting = 0


cdef inline bint add_child(
    Walker* walker, const Terms* terms, const State* state, int deals, Move move, Transfer it
) noexcept nogil:
    """True if it wins; it is then the only step. `state` is the parent's after the deals."""
    cdef const Tables* tables = state.tables
    cdef Waiting* waiting = &walker.children[walker.waiting]
    cdef State* child = <State*>&waiting.state
    cdef uint64_t forced = walker.safe
    memcpy(child, state, tables.state_size)
    if move == DEAL:
        make_deal(child)
    else:
        make_transfer(child, it)
    # The stock counts, as its last card may end the deals.
    if move == DEAL or it.source == tables.stock or max(it.source, it.target) >= tables.foundation:
        forced = forced_cards(walker, child)
    if forced:
        send_out_forced(walker, child, forced, NULL)
    walker.search.nodes += 1
    waiting.step = Step(move, deals, 0, 0)
    if is_won(child):
        walker.steps[0] = waiting.step
        return True
    waiting.key = key_of_child(child, &walker.gauge, terms, &waiting.changes)
    prefetch(&walker.seen.slots[home_of(walker.seen, waiting.key)])
    walker.waiting += 1
    if walker.waiting == MOST_WAITING:
        keep_new_children(walker, terms)
    return False


cdef inline bint is_idle(
    const Walker* walker, const Terms* terms, const State* state, Transfer it, int* first_space
) noexcept nogil:
    """Whether PLACE_ORDER, ANY_PARENT or `keeps_links` leaves the move out."""
    cdef const Tables* tables = state.tables
    cdef const uint8_t* cards = cards_in(state)
    cdef int under
    if walker.keeps_links and it.source < tables.piles and it.target < tables.foundation:
        under = cards[it.index - 1] if it.index > starts_of(state)[it.source] else NO_CARD
        if has(tables.carries[under] & lasting_links(tables, under), cards[it.index]):
            if fits(state, cards[it.index], under) and not has(wanted_cards(state), under):
                return True
    if it.target >= tables.piles:
        return False
    if size_at(state, it.target) == 0:
        first_space[0] = min(first_space[0], it.target)
        return terms.has_alike_piles and (
            it.target != first_space[0]
            or (
                it.source < tables.piles
                and it.index == starts_of(state)[it.source]
                and not tables.refill_count
            )
        )
    if not walker.gauge.rules & ANY_PARENT or it.source >= tables.piles:
        return False
    under = cards[it.index - 1]
    return (
        it.index > starts_of(state)[it.source]
        and fits(state, cards[it.index], under)
        and tables.takes[under] == tables.takes[top_at(state, it.target)]
        and deals_are_over(state)
        and (state.base or not tables.build_closes_base)
        and not has(wanted_cards(state), under)
        and not awaits_refill(state)
    )


cdef inline bint uses_talon(const State* state, Transfer it) noexcept nogil:
    cdef const uint8_t* starts = starts_of(state) + state.tables.stock
    if deals_to_heap(state):
        return it.target == state.tables.foundation
    return starts[0] <= it.index < starts[2] or starts[0] <= it.partner < starts[2]


cdef inline bint add_moves(
    Walker* walker, const Terms* terms, const State* state, int deals
) noexcept nogil:
    """After any deals, only the moves that they made possible."""
    cdef Move moves[MAX_MOVES]
    cdef Transfer it
    cdef int index, first_space = NO_PLACE
    cdef uint64_t talon_tops = ALL_CARDS if deals_to_heap(state) else (
        bit(top_at(state, state.tables.waste)) | bit(top_at(state, state.tables.stock) & NO_CARD)
    )
    for index in range(legal_moves(state, moves)):
        if moves[index] == DEAL:
            it = Transfer(0, 0, 0, 0, -1)
            if walker.gauge.rules & STOCK_STEPS and not awaits_refill(state):
                continue
        elif deals and not card_of(moves[index]) & PAIRED and not has(
            talon_tops, state.tables.card_of_id[card_of(moves[index])]
        ):
            continue
        else:
            it = transfer_of(state, moves[index])
            if deals and not uses_talon(state, it):
                continue
            if is_idle(walker, terms, state, it, &first_space):
                continue
        if add_child(walker, terms, state, deals, moves[index], it):
            return True
    return False


cdef inline uint64_t playable_cards(const State* state) noexcept nogil:
    """At least all those that could be played from the stock or the waste, but with each other."""
    cdef const Tables* tables = state.tables
    cdef uint64_t cards = wanted_cards(state) | tables.lone_discards
    cdef uint64_t covered = covered_piles(state)
    cdef uint64_t spaces = tables.space | tables.below_base[state.base]
    cdef int place, top
    if size_at(state, tables.cells) < tables.cell_count or tables.outranking[4]:
        return ALL_CARDS
    for place in range(tables.stock):
        top = top_at(state, place)
        if place < tables.piles and has(covered, place):
            continue
        if place < tables.piles:
            cards |= tables.takes[top] if top != NO_CARD else spaces
        cards |= tables.partners[top]
    for place in range(starts_of(state)[tables.cells], starts_of(state)[tables.foundation]):
        cards |= tables.partners[cards_in(state)[place]]
    return cards


cdef inline void lay_talon(State* state, const uint8_t* talon, int size, int dealt) noexcept nogil:
    """As dealing would, but that every card counts as seen."""
    cdef uint8_t* cards = cards_in(state) + starts_of(state)[state.tables.stock]
    cdef int index
    for index in range(size - dealt):
        cards[index] = talon[size - 1 - index]
    memcpy(cards + size - dealt, talon, dealt)
    starts_of(state)[state.tables.waste] = starts_of(state)[state.tables.stock] + size - dealt


cdef inline bint add_heap_moves(Walker* walker, const Terms* terms) noexcept nogil:
    """STOCK_STEPS, where the stock is dealt onto a heap."""
    cdef const Tables* tables = terms.state.tables
    cdef AnyState memory
    cdef State* state = <State*>&memory
    cdef uint64_t wanted, met = wanted_cards(terms.state)
    cdef int deals = 0
    memcpy(state, terms.state, tables.state_size)
    while size_at(state, tables.stock):
        make_deal(state)
        deals, wanted = deals + 1, wanted_cards(state)
        # A card that the heap wanted after fewer deals is better played then.
        if wanted & ~met and add_moves(walker, terms, state, deals):
            return True
        met |= wanted
    return False


cdef inline bint add_dealt_moves(Walker* walker, const Terms* terms) noexcept nogil:
    """STOCK_STEPS: deals on until the waste is one that has been met."""
    cdef const Tables* tables = terms.state.tables
    cdef AnyState memory
    cdef State* state = <State*>&memory
    cdef uint8_t talon[MAX_CARDS + 8]
    cdef uint8_t is_met[MAX_CARDS + 1]
    cdef uint64_t playable = playable_cards(terms.state)
    cdef int top, other, deals = 0, size = list_talon(terms.state, talon)
    cdef int dealt = size_at(terms.state, tables.waste)
    if deals_to_heap(terms.state):
        return add_heap_moves(walker, terms)
    memcpy(state, terms.state, tables.state_size)
    memset(is_met, 0, sizeof(is_met))
    while True:
        is_met[dealt], deals = True, deals + 1
        if dealt < size and not (dealt and tables.waste_holds_one):
            dealt = min(dealt + tables.draw, size)
        elif dealt == size and state.redeals:
            dealt, state.redeals = 0, state.redeals - (state.redeals > 0)
        if is_met[dealt]:
            return False
        top = talon[dealt - 1] if dealt else NO_CARD
        other = talon[dealt] if tables.stock_open and dealt < size else NO_CARD
        if has(playable, top) or has(playable | tables.partners[top], other):
            lay_talon(state, talon, size, dealt)
            if add_moves(walker, terms, state, deals):
                return True


cdef inline int expand(Walker* walker, const State* state) noexcept nogil:
    """Leaves the steps to new positions in `walker.steps`. Gives their number, or HAS_WON."""
    cdef Terms terms
    take_terms(state, &walker.gauge, &terms)
    walker.count, walker.waiting, walker.safe = 0, 0, forced_cards(walker, state)
    if add_moves(walker, &terms, state, 0):
        return HAS_WON
    if walker.gauge.rules & STOCK_STEPS and not awaits_refill(state):
        if add_dealt_moves(walker, &terms):
            return HAS_WON
    keep_new_children(walker, &terms)
    return walker.count


cdef inline int add_root(Walker* walker, const State* state) noexcept nogil:
    """Gives its cost."""
    cdef Terms terms
    take_terms(state, &walker.gauge, &terms)
    is_news(walker, whole_key(state, &walker.gauge, terms.key), time_of(state, &walker.gauge))
    return terms.cost + cost_beyond_places(state, &walker.gauge)
