# SAFE_CARDS: see `_has_safe_cards` in methods.py.

from libc.stdint cimport uint64_t, uint8_t

from patience_fast._core.base.bits cimport ALL_CARDS, bit, count_bits, has, lowest
from patience_fast._described.engine.foundations cimport taken_singly
from patience_fast._described.engine.state cimport (
    State, cards_in, covered_piles, empty_piles, size_at, starts_of, top_index,
)
from patience_fast._described.engine.tables cimport Home, Tables
from patience_fast._described.solver.methods cimport Conditions, deals_are_over, methods_of


cdef inline uint64_t held_by(const State* state, int number) noexcept nogil:
    """The cards on a foundation, implied ones too."""
    cdef const Tables* tables = state.tables
    cdef const Home* home = &tables.homes[number]
    cdef const uint8_t* starts = starts_of(state) + tables.foundation + number
    cdef uint64_t held = 0
    cdef int index, card = 0
    for index in range(starts[0], starts[1]):
        card = cards_in(state)[index]
        held |= bit(card)
    if held and not (tables.lists_foundations or tables.has_heap):
        while card >> 2 != home.first_rank[state.base]:
            card = home.before[card]
            held |= bit(card)
    return held


cdef inline bint has_rival(const State* state, int number, uint64_t taken) noexcept nogil:
    """Whether an earlier foundation takes the same card, and would not go on in the same way."""
    cdef const Tables* tables = state.tables
    cdef int other, size = size_at(state, tables.foundation + number)
    for other in range(number):
        if taken_singly(state, other) & taken and (
            tables.homes[other].kind != tables.homes[number].kind
            or size_at(state, tables.foundation + other) != size
        ):
            return True
    return False


cdef inline uint64_t safe_cards(const State* state) noexcept nogil:
    """Of those that the foundations would take now."""
    cdef const Tables* tables = state.tables
    cdef const uint64_t* needs = methods_of(state).when.needs[state.base]
    cdef uint64_t held, taken, needed, known, others, out = ALL_CARDS, ready = ALL_CARDS, safe = 0
    cdef uint64_t wanted = 0, disputed = 0
    cdef int number
    if tables.discards:
        return tables.lone_discards
    if (tables.has_base and not state.base) or not (
        methods_of(state).when.is_safe_with_deals or deals_are_over(state)
    ):
        return 0
    for number in range(tables.places - tables.foundation):
        held, taken = held_by(state, number), taken_singly(state, number)
        taken = taken if count_bits(taken) == 1 else 0  # or the choice of a first card is open
        if size_at(state, tables.foundation + number) > tables.homes[number].size:
            return 0  # as a deal or a text has overfilled this one, another need not be filled
        if taken & wanted and has_rival(state, number, taken):
            disputed |= taken
        others = ~tables.homes[number].suits
        out &= held | others
        ready &= held | taken | others
        wanted |= taken
    wanted &= ready & ~disputed
    if methods_of(state).when.carries_any:  # a card that is not out may need a place for its load
        ready = out
    while wanted:
        known = bit(lowest(wanted))
        needed = needs[lowest(wanted)]
        while needed & ~out & ~known and not needed & ~ready and not tables.worry_back:
            number = lowest(needed & ~out & ~known)
            known |= bit(number)
            needed |= needs[number]
        if not needed & ~ready:
            safe |= bit(lowest(wanted))
        wanted &= wanted - 1
    return safe


cdef inline int find_safe_card(const State* state, uint64_t safe, int* place) noexcept nogil:
    """The index of a free card of these that may be sent out unasked, or -1; and its place."""
    cdef const Tables* tables = state.tables
    cdef const Conditions* when = &methods_of(state).when
    cdef const uint8_t* starts = starts_of(state)
    cdef const uint8_t* cards = cards_in(state)
    cdef bint refills = tables.refill_count and starts[tables.piles] < starts[tables.stock]
    cdef int at, index
    if refills and empty_piles(state):  # the move would fill a space that another could use
        return -1
    for at in range(tables.piles if refills else tables.stock):
        if starts[at + 1] > starts[at] + refills and has(safe, cards[starts[at + 1] - 1] & 63):
            if at >= tables.piles or not has(covered_piles(state), at):
                place[0] = at
                return starts[at + 1] - 1
    for index in range(starts[tables.cells], starts[tables.foundation]):
        if has(safe, cards[index]):
            place[0] = tables.cells
            return index
    for at in range(tables.waste - (tables.stock_open and when.is_safe_from_stock), tables.cells):
        if when.is_safe_from_waste and size_at(state, at):
            if has(safe, cards[top_index(state, at)]):
                place[0] = at
                return top_index(state, at)
    return -1
