# A position's key and its cost are sums of terms for its places. Most places are as they were in
# the position that the search looked at last, so their terms are kept, level by level.
# Places that may change places share a salt, and the sum ignores their order.

from libc.stdint cimport uint32_t, uint64_t, uint8_t
from libc.string cimport memcmp, memcpy, memset

from patience_fast._core.base.bits cimport bit, count_bits, has, lowest
from patience_fast._core.base.random cimport scramble
from patience_fast._core.board.layout cimport MAX_CARDS, NO_CARD, UNSEEN
from patience_fast._core.search.transposition cimport Key128
from patience_fast._described.engine.foundations cimport wanted_cards
from patience_fast._described.engine.moves cimport first_of_run, first_of_sequence
from patience_fast._described.engine.state cimport (
    State, cards_in, closed_rank, empty_piles, size_at, starts_of,
)
from patience_fast._described.engine.tables cimport Tables
from patience_fast._described.solver.features cimport (
    WHOLE, cost_face_down, cost_in_pile, cost_in_reserve, cost_in_waste, cost_of_cover,
    cost_of_room, count_equal_ranks,
)
from patience_fast._described.solver.methods cimport (
    ANY_PARENT, BURIED_CARDS, EQUAL_RANKS, IDLE_SUITS, OPEN_TALON, PLACE_ORDER, REDEAL_LEFT,
    STOCK_CARD, STOCK_STEPS, SWAPPED_TWINS, Methods, awaits_refill, deals_are_over, deals_to_heap,
)
from patience_fast._described.solver.steps cimport Gauge


# Sixteen bytes from here make a mask of up to sixteen cards.
cdef extern from * nogil:
    """
    static const unsigned char FILLED[32] = {
        255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255, 255};
    """
    const uint8_t FILLED[32]

cdef enum:
    IN_NO_ORDER = MAX_CARDS  # in place of a depth
    FORGOTTEN = -1

# Sums over the cards under some depth. In the talon, `key` is of all cards but the one there.
cdef struct Level:
    Key128 key
    uint64_t cards
    uint32_t breaks  # a hash of them
    int cost

cdef struct Place:
    # What tells whether it has changed: its size, the bytes of its first two words that hold cards,
    # and those of its cards that were wanted when it was priced.
    int size
    int salt
    uint64_t filled[2]
    uint64_t present, wanted
    uint8_t cards[MAX_CARDS + 8]
    Key128 key, own_key
    int cost
    int head  # the depth of the last card that `own_key` takes in: the others are pooled
    # In a pile: the depth of the first card that can move, and the cards from there or `head` on.
    int first
    uint64_t free, inner  # with the last one, and without
    Level levels[MAX_CARDS + 1]

# How far the deals have gone.
cdef struct Clock:
    int stock, waste, redeals

cdef struct Terms:
    const State* state
    const Tables* tables
    const Methods* methods
    const Gauge* gauge
    int mode  # all else that a place's terms depend on
    int rules
    int closed_rank
    bint awaits_refill, has_alike_piles
    bint has_clock  # whether the redeals used, and with a draw of one the deals, go to `time_of`
    bint is_still  # whether no deal and no refill from the reserves will ever again change a pile
    bint pools_runs  # whether the key leaves out which twin each card of a pile's last run is on
    int names, top_names  # masks for the bits of a card that count, and of a place's last
    Key128 key, key_of_places, key_of_line
    int cost, cost_of_places, cost_of_room, cost_of_clock
    int spaces, free_cells
    uint64_t present  # in the piles, where EQUAL_RANKS counts
    uint32_t breaks
    Clock clock
    # The talon, or Accordion's line. The stock's place has its levels.
    int line_size
    uint8_t line[MAX_CARDS + 8]
    Place* places


cdef inline Key128 plus(Key128 one, Key128 other) noexcept nogil:
    return Key128(one.low + other.low, one.high + other.high)


cdef inline Key128 minus(Key128 one, Key128 other) noexcept nogil:
    return Key128(one.low - other.low, one.high - other.high)


cdef inline Key128 mixed(Key128 total, uint64_t salt) noexcept nogil:
    """The halves are mixed unalike, or gcc would pair them in vectors that cannot multiply."""
    cdef uint64_t high = total.high + salt
    high = (high ^ high >> 32) * 0xD6E8FEB86659FD93ULL
    high = (high ^ high >> 32) * 0xD6E8FEB86659FD93ULL
    return Key128(scramble(total.low + salt), high ^ high >> 32)


cdef inline Key128 loose_term(const Terms* terms, int card) noexcept nogil:
    return terms.methods.cards[card & terms.names]


cdef inline Key128 term(const Terms* terms, int card, int depth) noexcept nogil:
    cdef Key128 own = loose_term(terms, card), factor = terms.methods.depths[depth]
    return Key128(own.low * factor.low, own.high * factor.high)


cdef inline int salt_of(const Terms* terms, int place) noexcept nogil:
    cdef const Tables* tables = terms.tables
    if place < tables.piles:
        return 0 if terms.has_alike_piles else 1 + place
    if not terms.rules & PLACE_ORDER:
        return 1 + place
    if place < tables.stock:
        return 1 + (tables.piles if terms.methods.when.reserves_are_alike else place)
    if place < tables.foundation or deals_to_heap(tables):
        return 1 + place
    return 1 + tables.foundation + tables.homes[place - tables.foundation].kind


cdef inline int head_at(const Terms* terms, int number, int depth) noexcept nogil:
    """The place's `head`, if its card at this depth were its last."""
    cdef const uint8_t* cards = terms.places[number].cards
    if terms.pools_runs and number < terms.tables.piles:
        while depth and has(terms.tables.takes[cards[depth - 1]], cards[depth] & NO_CARD):
            if cards[depth - 1] >> 2 == terms.closed_rank:
                break
            depth -= 1
    return depth


cdef inline Key128 key_to(const Terms* terms, const Place* place, int head) noexcept nogil:
    return mixed(
        plus(place.levels[head].key, term(terms, place.cards[head] & terms.top_names, head)),
        place.salt,
    )


cdef inline Key128 pooled(
    const Terms* terms, const Place* place, int head, int size
) noexcept nogil:
    cdef Key128 total = Key128(0, 0)
    cdef Py_ssize_t depth
    for depth in range(head + 1, size):
        total = plus(total, loose_term(terms, place.cards[depth] & NO_CARD))
    return total


cdef inline int cards_in_common(
    const uint8_t* these, const uint8_t* those, int most
) noexcept nogil:
    """From the first on. It reads whole words, which every buffer here has room for."""
    cdef uint64_t one, other
    cdef int count = 0
    while True:
        memcpy(&one, these + count, 8)
        memcpy(&other, those + count, 8)
        if one != other or count + 8 >= most:
            return min(most, count + (lowest(one ^ other) >> 3 if one != other else 8))
        count += 8


cdef inline void price_levels(const Terms* terms, Place* place, Py_ssize_t kept) noexcept nogil:
    """Of a pile."""
    cdef const Tables* tables = terms.tables
    cdef const Gauge* gauge = terms.gauge
    cdef uint64_t wanted = wanted_cards(terms.state), unders = place.levels[kept].cards
    cdef uint32_t breaks = place.levels[kept].breaks
    cdef Py_ssize_t depth, card, under = place.cards[kept - 1] if kept else NO_CARD
    cdef int cost = place.levels[kept].cost
    for depth in range(kept, place.size):
        card = place.cards[depth] & NO_CARD
        cost += cost_in_pile(tables, gauge, wanted, card, under, unders, depth)
        if depth and not has(tables.takes[under], card):
            breaks += (card + 1) * (card + 77) * (card + 1031)
        under, unders = place.cards[depth], unders | bit(card)
        if under & UNSEEN:
            cost += cost_face_down(gauge, depth)
        place.levels[depth + 1].cards, place.levels[depth + 1].cost = unders, cost
        place.levels[depth + 1].breaks = breaks
    place.present, place.wanted = unders, unders & wanted


cdef inline void find_free_cards(const Terms* terms, int pile) noexcept nogil:
    cdef const Tables* tables = terms.tables
    cdef Place* place = &terms.places[pile]
    cdef uint8_t runs[MAX_CARDS]
    cdef int start = starts_of(terms.state)[pile], top = place.size - 1
    cdef uint64_t inner = 0
    cdef Py_ssize_t depth
    if not terms.methods.moves_runs or place.cards[top] & UNSEEN:
        place.first = top
    elif terms.pools_runs:
        place.first = place.head
    elif tables.supermove:
        place.first = first_of_sequence(terms.state, start, start + top + 1, runs) - start
    else:
        place.first = first_of_run(terms.state, start, start + top) - start
    for depth in range(min(place.first, place.head), top):
        inner |= bit(place.cards[depth])
    place.inner, place.free = inner, inner | bit(place.cards[top] & NO_CARD)


cdef inline void renew_place(Terms* terms, int number) noexcept nogil:
    """From the depth at which it has changed."""
    cdef const Tables* tables = terms.tables
    cdef Place* place = &terms.places[number]
    cdef const uint8_t* cards = cards_in(terms.state) + starts_of(terms.state)[number]
    cdef Py_ssize_t depth, size = size_at(terms.state, number)
    cdef Py_ssize_t kept = cards_in_common(place.cards, cards, min(size, place.size))
    cdef bint keeps_buried = number < tables.foundation or not terms.rules & BURIED_CARDS
    cdef Key128 key = place.levels[kept].key
    terms.key_of_places = minus(terms.key_of_places, place.key)
    terms.cost_of_places -= place.cost
    terms.breaks -= place.levels[place.size].breaks if number < tables.piles else 0
    for depth in range(kept, size):
        place.cards[depth] = cards[depth]
        key = plus(key, term(terms, cards[depth], depth)) if keeps_buried else key
        place.levels[depth + 1].key = key
    place.size, place.key = size, Key128(0, 0)
    memcpy(place.filled, FILLED + 16 - min(size, 16), 16)
    if size:
        place.head = head_at(terms, number, size - 1)
        place.key = key_to(terms, place, place.head)
    place.own_key = place.key
    if number < tables.piles:
        price_levels(
            terms, place, kept if place.present & terms.state.wanted == place.wanted else 0
        )
        place.cost = place.levels[size].cost
        terms.breaks += place.levels[size].breaks
        if size:
            place.key = plus(place.key, pooled(terms, place, place.head, size))
            place.cost += cost_of_cover(tables, terms.gauge, number)
            find_free_cards(terms, number)
    elif number < tables.stock:
        for depth in range(kept, size):
            place.levels[depth + 1].cost = place.levels[depth].cost + (
                cost_in_reserve(terms.gauge, cards[depth] & NO_CARD)
            )
        place.cost = place.levels[size].cost
    terms.key_of_places = plus(terms.key_of_places, place.key)
    terms.cost_of_places += place.cost


cdef inline void renew_places(Terms* terms, Py_ssize_t first, Py_ssize_t end) noexcept nogil:
    cdef const uint8_t* starts = starts_of(terms.state)
    cdef const uint8_t* cards = cards_in(terms.state)
    cdef const Place* place = &terms.places[first]
    cdef uint64_t wanted = wanted_cards(terms.state)
    cdef uint64_t[2] now, then
    cdef Py_ssize_t number
    for number in range(first, end):
        memcpy(now, cards + starts[number], 16)
        memcpy(then, place.cards, 16)
        if (
            (now[0] ^ then[0]) & place.filled[0]
            | (now[1] ^ then[1]) & place.filled[1]
            | (place.present & wanted ^ place.wanted)
            | (starts[number + 1] - starts[number] ^ place.size)
        ) or (place.size > 16 and memcmp(place.cards, cards + starts[number], place.size)):
            renew_place(terms, number)
        place += 1


cdef inline Clock clock_of(const State* state) noexcept nogil:
    cdef const Tables* tables = state.tables
    return Clock(size_at(state, tables.stock), size_at(state, tables.waste), state.redeals)


cdef inline int time_of(const Terms* terms, Clock clock) noexcept nogil:
    """Of positions with one key, the earlier can deal on to become the later."""
    if not terms.has_clock or terms.rules & OPEN_TALON:
        return 0
    if deals_to_heap(terms.tables):
        return MAX_CARDS - clock.stock
    return (7 - clock.redeals) << 7 | clock.waste * (terms.tables.draw == 1)


cdef inline int telling_waste(const Terms* terms, Clock clock) noexcept nogil:
    """The waste's size, or 0 where unlimited redeals make it no matter."""
    cdef const Tables* tables = terms.tables
    if terms.rules & STOCK_STEPS and clock.redeals < 0 and not tables.waste_holds_one:
        if tables.draw == 1 or clock.stock == 0 or <uint8_t>clock.waste % <uint8_t>tables.draw == 0:
            return 0
    return 0 if terms.rules & OPEN_TALON else clock.waste


cdef inline Key128 key_of_line(const Terms* terms, Key128 total, Clock clock) noexcept nogil:
    """It takes in whatever belongs to no place. Within one search, the size of a stock that only
    shrinks tells its cards."""
    cdef const Tables* tables = terms.tables
    cdef uint64_t rest = 255 | terms.state.base << 8 | terms.awaits_refill << 12
    if not terms.has_clock:
        rest |= <uint64_t>(clock.redeals + 2) << 32
        rest |= clock.stock << 24 if terms.methods.when.stock_only_shrinks else 0
    if tables.draw > 1 or not terms.has_clock:
        rest |= telling_waste(terms, clock) << 16
    return mixed(total, rest)


cdef inline int cost_of_clock(const Terms* terms, Clock clock) noexcept nogil:
    cdef int waste = telling_waste(terms, clock)
    return terms.places[terms.tables.stock].levels[waste].cost + WHOLE * (
        terms.gauge.weights[<int>STOCK_CARD] * (clock.stock + clock.waste - waste)
        + terms.gauge.weights[<int>REDEAL_LEFT] * min(max(clock.redeals, 0), 4)
    )


cdef inline void renew_line(Terms* terms, const uint8_t* cards, int size) noexcept nogil:
    cdef Place* place = &terms.places[terms.tables.stock]
    cdef Key128 before = Key128(0, 0), after = Key128(0, 0)
    cdef int index, card, cost = 0, turns = 0, waste = terms.clock.waste
    cdef bint is_open = terms.rules & OPEN_TALON
    memcpy(place.cards, cards, size)
    if terms.tables.offset_count:
        memcpy(terms.line, cards, size)
    else:
        memcpy(terms.line, cards + size - waste, waste)
        for index in range(size - waste):
            terms.line[size - 1 - index] = cards[index]
    for index in range(size):
        card = terms.line[index]
        place.levels[index].key = before
        before = plus(before, term(terms, card, IN_NO_ORDER if is_open else index))
        cost, turns = cost + cost_in_waste(terms.gauge, card), turns + terms.gauge.in_play[card]
        place.levels[index + 1].cost = cost
    for index in range(size - 1, 0, -1):
        after = plus(after, term(terms, terms.line[index], IN_NO_ORDER if is_open else index - 1))
        place.levels[index - 1].key = plus(place.levels[index - 1].key, after)
    place.key, place.cost, terms.line_size = before, turns, size


cdef inline void renew_clock(Terms* terms) noexcept nogil:
    cdef const State* state = terms.state
    cdef const Tables* tables = terms.tables
    cdef const Place* place = &terms.places[tables.stock]
    cdef const uint8_t* cards = cards_in(state) + starts_of(state)[tables.stock]
    cdef Clock clock = clock_of(state)
    cdef int size = clock.stock + clock.waste
    if tables.offset_count:
        cards, size = cards_in(state), starts_of(state)[tables.piles]
    elif terms.methods.when.stock_only_shrinks:
        size = 0
    if size == terms.line_size and not memcmp(&clock, &terms.clock, sizeof(clock)):
        if size == 0 or cards_in_common(place.cards, cards, size) == size:
            return
    terms.clock = clock
    terms.has_clock = (
        terms.rules & STOCK_STEPS and 0 <= clock.redeals < 8 and not tables.waste_holds_one
    )
    renew_line(terms, cards, size)
    terms.key_of_line = key_of_line(terms, place.key, clock)
    terms.cost_of_clock = cost_of_clock(terms, clock)


cdef inline void set_mode(Terms* terms, int mode, bint is_late) noexcept nogil:
    cdef const State* state = terms.state
    cdef const Tables* tables = terms.tables
    cdef Place* place
    cdef int number
    terms.mode, terms.rules, terms.line_size = mode, terms.gauge.rules, FORGOTTEN
    terms.closed_rank = closed_rank(state, tables.build_closes_base)
    terms.names = 252 if terms.rules & IDLE_SUITS else 255
    # A last card turns up as soon as it can move, unless it is dealt on while it is covered.
    terms.top_names = 255 if tables.has_cover and not is_late else NO_CARD
    terms.has_alike_piles = (
        terms.rules & PLACE_ORDER and terms.methods.when.piles_are_alike and is_late
    )
    terms.pools_runs = (
        terms.rules & (ANY_PARENT | SWAPPED_TWINS)
        and is_late
        and (state.base or not tables.build_closes_base)
        and not terms.awaits_refill
    )
    terms.key_of_places, terms.cost_of_places, terms.breaks = Key128(0, 0), 0, 0
    for number in range(tables.places):
        place = &terms.places[number]
        memset(place, 0, <char*>&place.levels[1] - <char*>place)
        place.salt = salt_of(terms, number)


cdef inline void take_terms(const State* state, Terms* terms) noexcept nogil:
    """The state's stock must be face up."""
    cdef const Tables* tables = terms.tables
    cdef const uint8_t* starts = starts_of(state)
    cdef bint is_late = deals_are_over(state)
    cdef Py_ssize_t index, card
    terms.state, terms.awaits_refill = state, awaits_refill(state)
    cdef int mode = state.base << 2 | is_late << 1 | terms.awaits_refill
    if mode != terms.mode:
        set_mode(terms, mode, is_late)
    terms.is_still = is_late and not (
        tables.refill_count and starts[tables.piles] < starts[tables.stock]
    )
    renew_places(terms, 0, 0 if tables.offset_count else tables.stock)
    renew_places(terms, tables.foundation, tables.places)
    renew_clock(terms)
    terms.spaces = count_bits(empty_piles(state))
    terms.free_cells = tables.cell_count - size_at(state, tables.cells)
    terms.cost_of_room = cost_of_room(terms.gauge, terms.spaces, terms.free_cells)
    cdef Key128 key = plus(terms.key_of_places, terms.key_of_line)
    cdef int cost = terms.cost_of_places + terms.places[tables.stock].cost + terms.cost_of_clock
    for index in range(starts[tables.cells], starts[tables.foundation]):
        card = cards_in(state)[index]
        key, cost = plus(key, term(terms, card, IN_NO_ORDER)), cost + terms.gauge.in_cell[card]
    terms.key, terms.cost, terms.present = key, cost + terms.cost_of_room, 0
    if terms.gauge.weights[<int>EQUAL_RANKS]:
        for index in range(tables.piles):
            terms.present |= terms.places[index].present
        terms.cost += (
            WHOLE * terms.gauge.weights[<int>EQUAL_RANKS] * count_equal_ranks(terms.present)
        )
