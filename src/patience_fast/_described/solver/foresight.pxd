# A child's key and cost, from its parent's terms and the step, without the child being made.
#
# The key is of the position before any refill or safe card. Those follow from it by rule, so equal
# keys still mean equal positions. The key after them is looked up when the child is made.

from libc.stdint cimport uint64_t, uint8_t

from patience_fast._core.base.bits cimport bit, count_bits, has, rank_of
from patience_fast._core.board.layout cimport NO_CARD, UNSEEN
from patience_fast._core.search.transposition cimport Key128
from patience_fast._described.engine.state cimport State, cards_in, place_at, starts_of, top_at
from patience_fast._described.engine.tables cimport MAX_PILES, NO_PLACE, Tables
from patience_fast._described.solver.features cimport (
    WHOLE, cost_face_down, cost_in_line, cost_in_pile, cost_of_room, cost_of_row,
)
from patience_fast._described.solver.methods cimport (
    DEEP_CARD, EQUAL_RANKS, FREES_SAFE_CARD, PILE_CARD,
)
from patience_fast._described.solver.steps cimport IN_TALON, NO_INDEX, STRAIGHT_TO_IT, Gauge, Step
from patience_fast._described.solver.terms cimport (
    IN_NO_ORDER, Clock, Place, Terms, cost_of_clock, head_at, key_of_line, key_to, loose_term,
    minus, mixed, plus, pooled, term,
)


# What Gaps and Accordion, whose costs are no sums over places, price their steps by.
cdef struct Layout:
    uint64_t present
    uint8_t grid[MAX_PILES]
    int rows[MAX_PILES]


cdef inline int card_at(const Terms* terms, int index) noexcept nogil:
    return cards_in(terms.state)[index] if index < IN_TALON else terms.line[index - IN_TALON]


cdef inline bint is_foreseen(const Terms* terms, Step step) noexcept nogil:
    """Whether `key_after` and `cost_after` can tell."""
    cdef const State* state = terms.state
    cdef const Tables* tables = terms.tables
    if step.source >= tables.foundation or terms.awaits_refill:
        return False
    if tables.foundation <= step.target < NO_PLACE:
        return not (tables.whole_size or (tables.has_base and not state.base))
    return not IN_TALON <= step.partner < NO_INDEX


cdef inline Clock clock_after(const Terms* terms, Step step) noexcept nogil:
    """A card of the talon leaves behind a waste of those before it."""
    cdef Clock clock = terms.clock
    cdef int dealt = step.index - IN_TALON
    if dealt < 0:
        clock.stock -= step.deals  # onto a heap
        return clock
    if step.deals == STRAIGHT_TO_IT:
        dealt = clock.waste - (dealt < clock.waste)
    else:
        clock.redeals -= clock.redeals > 0 and (step.deals - 1) * terms.tables.draw >= clock.stock
    return Clock(terms.line_size - 1 - dealt, dealt, clock.redeals)


cdef inline Key128 key_of_leaving(
    const Terms* terms, int number, int index, Clock clock
) noexcept nogil:
    cdef const Place* place = &terms.places[number]
    cdef int head, depth = index - starts_of(terms.state)[number]
    cdef Key128 key = Key128(0, 0)
    if index >= IN_TALON:
        key = key_of_line(terms, place.levels[index - IN_TALON].key, clock)
        return minus(key, terms.key_of_line)
    if number == terms.tables.cells:
        return minus(key, term(terms, card_at(terms, index), IN_NO_ORDER))
    if depth > place.head:
        return minus(key, loose_term(terms, place.cards[depth]))
    if depth:
        head = head_at(terms, number, depth - 1)
        key = plus(key_to(terms, place, head), pooled(terms, place, head, depth))
    return minus(key, place.own_key)


cdef inline Key128 key_of_arriving(const Terms* terms, Step step) noexcept nogil:
    cdef const Tables* tables = terms.tables
    cdef const Place* place = &terms.places[step.target]
    cdef int index, card = card_at(terms, step.index), depth = place.size
    cdef Key128 total
    if step.target == tables.cells:
        return term(terms, card, IN_NO_ORDER)
    if step.target < tables.piles and depth and terms.pools_runs:
        return loose_term(terms, card)
    if step.target >= tables.foundation and not tables.lists_foundations:
        depth = 0
    total = plus(place.levels[depth].key, term(terms, card, depth))
    if step.source < tables.piles and not terms.pools_runs:
        for index in range(step.index + 1, starts_of(terms.state)[step.source + 1]):
            total = plus(total, term(terms, card_at(terms, index), depth + index - step.index))
    return minus(mixed(total, place.salt), place.own_key)


cdef inline Key128 key_after(const Terms* terms, Step step, Clock clock) noexcept nogil:
    cdef const Tables* tables = terms.tables
    cdef Key128 key
    cdef int depth = step.target - (step.target > step.source)
    if tables.offset_count:
        key = terms.places[tables.stock].levels[step.source].key
        key = minus(key, term(terms, terms.line[step.target], depth))
        return key_of_line(terms, plus(key, term(terms, terms.line[step.source], depth)), clock)
    key = plus(terms.key, key_of_leaving(terms, step.source, step.index, clock))
    if step.partner != NO_INDEX:
        return plus(
            key, key_of_leaving(terms, place_at(terms.state, step.partner), step.partner, clock)
        )
    return key if step.target == NO_PLACE else plus(key, key_of_arriving(terms, step))


cdef inline Key128 with_duty(const Terms* terms, Key128 key, int duty, int card) noexcept nogil:
    """A position with a duty has fewer steps, so it must not stand for one without."""
    return plus(key, mixed(loose_term(terms, card), duty)) if duty else key


cdef inline void price_layout(Terms* terms, Layout* layout) noexcept nogil:
    cdef const Tables* tables = terms.tables
    cdef int index
    terms.cost = layout.present = 0
    for index in range(terms.line_size if tables.offset_count else 0):
        terms.cost += cost_in_line(tables, terms.gauge, layout.present, terms.line[index])
        layout.present |= bit(terms.line[index])
    for index in range(tables.piles if tables.row_size else 0):
        layout.grid[index] = top_at(terms.state, index)
    for index in range(tables.piles // tables.row_size if tables.row_size else 0):
        layout.rows[index] = cost_of_row(tables, terms.gauge, layout.grid + index * tables.row_size)
        terms.cost += layout.rows[index]


cdef inline int cost_in_layout(const Terms* terms, Layout* layout, Step step) noexcept nogil:
    cdef const Tables* tables = terms.tables
    cdef uint8_t* grid = layout.grid
    cdef int row, cost = terms.cost
    if tables.offset_count:
        cost += terms.gauge.weights[<int>DEEP_CARD] * step.target
        return cost - cost_in_line(tables, terms.gauge, layout.present, terms.line[step.target])
    grid[step.target], grid[step.source] = grid[step.source], NO_CARD
    row = step.source // tables.row_size
    cost += cost_of_row(tables, terms.gauge, grid + row * tables.row_size) - layout.rows[row]
    if row != step.target // tables.row_size:
        row = step.target // tables.row_size
        cost += cost_of_row(tables, terms.gauge, grid + row * tables.row_size) - layout.rows[row]
    grid[step.source], grid[step.target] = grid[step.target], NO_CARD
    return cost


cdef inline int cost_of_leaving(
    const Terms* terms, int number, int index, int count, uint64_t safe
) noexcept nogil:
    cdef const Gauge* gauge = terms.gauge
    cdef const Place* place = &terms.places[number]
    cdef int under, cost, depth = index - starts_of(terms.state)[number]
    if index >= IN_TALON:
        return -gauge.in_play[card_at(terms, index)]
    if number == terms.tables.cells:
        return -gauge.in_cell[card_at(terms, index)]
    if depth == 0 and count == place.size:
        return -place.cost
    under = place.cards[depth - 1] if depth else NO_CARD
    cost = place.levels[depth].cost - place.levels[depth + count].cost
    cost -= WHOLE * gauge.weights[<int>FREES_SAFE_CARD] * has(safe, under & NO_CARD)
    return cost - (cost_face_down(gauge, depth - 1) if under & UNSEEN else 0)


cdef inline int cost_of_arriving(
    const Terms* terms, int number, const uint8_t* cards, int count
) noexcept nogil:
    cdef const Place* place = &terms.places[number]
    cdef uint64_t unders = place.levels[place.size].cards
    cdef int index, cost = 0, under = place.cards[place.size - 1] if place.size else NO_CARD
    for index in range(count):
        cost += cost_in_pile(
            terms.tables, terms.gauge, terms.state.wanted, cards[index], under, unders,
            place.size + index,
        )
        under, unders = cards[index], unders | bit(cards[index])
    return cost


cdef inline int cost_after(
    const Terms* terms, Step step, Clock clock, uint64_t safe
) noexcept nogil:
    """With an allowance for uncovering one of the safe cards."""
    cdef const State* state = terms.state
    cdef const Tables* tables = terms.tables
    cdef uint8_t card = card_at(terms, step.index)
    cdef const uint8_t* cards = &card
    cdef int cost = terms.cost - terms.cost_of_room, count = 1
    cdef int spaces = terms.spaces, free_cells = terms.free_cells
    if step.source < tables.piles:
        cards = cards_in(state) + step.index
        count = starts_of(state)[step.source + 1] - step.index if step.twin == NO_PLACE else 1
        spaces += step.index == starts_of(state)[step.source]
        if terms.present and step.target >= tables.piles:
            cost -= WHOLE * terms.gauge.weights[<int>EQUAL_RANKS] * (
                count_bits(terms.present & rank_of(card)) - 1
            )
    cost += cost_of_leaving(terms, step.source, step.index, count, safe)
    if step.partner != NO_INDEX:
        cost += cost_of_leaving(terms, place_at(state, step.partner), step.partner, 1, safe)
    if step.index >= IN_TALON or step.deals:
        cost += cost_of_clock(terms, clock) - terms.cost_of_clock
    if step.target < tables.piles:
        spaces -= terms.places[step.target].size == 0
        cost += cost_of_arriving(terms, step.target, cards, count)
    elif step.target == tables.cells:
        cost += terms.gauge.in_cell[card]
    free_cells += (step.source == tables.cells) - (step.target == tables.cells)
    return cost + cost_of_room(terms.gauge, spaces, free_cells)


cdef inline int cost_of_deal(const Terms* terms) noexcept nogil:
    """A redeal is priced only by the redeals left."""
    cdef const Tables* tables = terms.tables
    cdef const uint8_t* card = cards_in(terms.state) + starts_of(terms.state)[tables.waste]
    cdef Clock clock = terms.clock
    cdef int place, cost = terms.cost - terms.cost_of_clock
    cdef int count = (
        tables.deal_end - tables.deal_first if tables.deal_first < tables.stock else tables.draw
    )
    count = min(count, clock.stock)
    if clock.stock == 0:
        clock = Clock(clock.waste, 0, clock.redeals - (clock.redeals > 0))
    clock.stock -= count
    clock.waste += count if tables.deal_first == tables.waste else 0
    for place in range(count if tables.deal_first == 0 < tables.piles else 0):
        card -= 1
        cost += cost_of_arriving(terms, place, card, 1)
        cost -= 0 if terms.methods.when.stock_only_shrinks else terms.gauge.in_play[card[0]]
    return cost + cost_of_clock(terms, clock)


cdef inline int cost_unforeseen(const Terms* terms, Step step) noexcept nogil:
    """A guess, from the cards that go out or come back."""
    cdef const Tables* tables = terms.tables
    cdef int gone = (step.target >= tables.foundation) - (step.source >= tables.foundation)
    if step.source == NO_PLACE:
        return cost_of_deal(terms)
    if step.source < tables.piles:
        gone *= starts_of(terms.state)[step.source + 1] - step.index
    return terms.cost - WHOLE * (terms.gauge.weights[<int>PILE_CARD] + 8) * gone
