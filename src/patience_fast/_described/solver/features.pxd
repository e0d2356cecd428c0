# What cards and places cost, which orders the search and never decides a verdict.

from libc.stdint cimport int32_t, uint64_t, uint8_t

from patience_fast._core.base.bits cimport CLUBS, bit, count_bits, has, lowest, suit_of
from patience_fast._core.board.layout cimport NO_CARD
from patience_fast._described.engine.foundations cimport wanted_cards
from patience_fast._described.engine.state cimport State
from patience_fast._described.engine.tables cimport Tables
from patience_fast._described.solver.methods cimport (
    BLOCKER, BLOCKING_BREAK, BREAK, CELL_CARD, CELL_TURN, COVERS_WANTED, DEEP_CARD, FACE_DOWN_CARD,
    HIGH_BREAK, INVERSION, LOW_BOTTOM, NO_ROOM, NO_SPACE, OVER_PARENT, PILE_CARD, RESERVE_CARD,
    SUIT_BLOCKER, TURN, USED_PILE, WASTE_CARD, WASTE_TURN, WEAK_LINK,
)
from patience_fast._described.solver.steps cimport Gauge


cdef enum:
    WHOLE = 8  # a weight for a yes or no counts this many times one for a number
    LAST_TURN = 12


cdef inline void find_turns(const State* state, Gauge* gauge) noexcept nogil:
    """By following the foundations on from the cards that they want; or else by rank."""
    cdef const Tables* tables = state.tables
    cdef uint64_t later, earlier, met = 0, cards = wanted_cards(state)
    cdef int card, number, turn = 0
    cdef bint builds_up = tables.takes[24] >> 28 and not tables.takes[24] << 40
    for card in range(64):
        gauge.turns[card] = 0 if cards else max(12 - (card >> 2), 0) if builds_up else card >> 2
        earlier = ~0ULL << (card | 3) << 1 if builds_up else bit(card & ~3) - 1
        gauge.sooner[card] = 0 if cards else earlier
    while cards:
        earlier, met, later = met, met | cards, 0
        while cards:
            gauge.turns[lowest(cards)], gauge.sooner[lowest(cards)] = turn, earlier
            for number in range(tables.places - tables.foundation):
                later |= tables.homes[number].follows[lowest(cards)]
            cards &= cards - 1
        cards, turn = later & ~met, turn + 1


cdef inline void price_cards(Gauge* gauge) noexcept nogil:
    """Once the weights are set."""
    cdef const int32_t* weights = &gauge.weights[0]
    cdef int card, turn
    for card in range(64):
        turn = gauge.turns[card]
        gauge.in_play[card] = weights[<int>TURN] * turn
        gauge.in_pile[card] = gauge.in_play[card] + WHOLE * weights[<int>PILE_CARD]
        gauge.in_cell[card] = gauge.in_play[card] + (
            WHOLE * weights[<int>CELL_CARD] + weights[<int>CELL_TURN] * turn
        )


cdef inline uint64_t lasting_links(const Tables* tables, int under) noexcept nogil:
    """The cards that move with this one, or that will go out with it."""
    return tables.homes[0].follows[under & NO_CARD] if tables.whole_size else tables.carries[under]


cdef inline int cost_face_down(const Gauge* gauge, int depth) noexcept nogil:
    return WHOLE * gauge.weights[<int>FACE_DOWN_CARD] + 2 * gauge.weights[<int>DEEP_CARD] * depth


cdef inline int cost_in_pile(
    const Tables* tables, const Gauge* gauge, uint64_t wanted, Py_ssize_t card, Py_ssize_t under,
    uint64_t unders, int depth,
) noexcept nogil:
    """Of a card that is face up, on the cards `unders`."""
    cdef const int32_t* weights = &gauge.weights[0]
    cdef uint64_t sooner = unders & gauge.sooner[card]
    cdef int cost = gauge.in_pile[card], wholes = 0
    if depth == 0:
        cost += 2 * weights[<int>LOW_BOTTOM] * (LAST_TURN - gauge.turns[card])
        return cost + WHOLE * weights[<int>USED_PILE]
    cost += 2 * weights[<int>INVERSION] * count_bits(sooner)
    cost += 4 * weights[<int>COVERS_WANTED] * count_bits(unders & wanted)
    wholes += weights[<int>BLOCKER] & -(sooner != 0)
    wholes += weights[<int>SUIT_BLOCKER] & -(sooner & suit_of(card) != 0)
    if has(tables.takes[under], card):
        wholes += weights[<int>WEAK_LINK] & has(lasting_links(tables, under), card) - 1
    else:
        cost += 2 * weights[<int>HIGH_BREAK] * depth
        wholes += weights[<int>BREAK] + (weights[<int>BLOCKING_BREAK] & -(sooner != 0))
        wholes += weights[<int>OVER_PARENT] & -(unders & tables.parents[card] != 0)
    return cost + WHOLE * wholes


cdef inline int count_equal_ranks(uint64_t cards) noexcept nogil:
    return (
        count_bits(cards & cards >> 1 & 7 * CLUBS)
        + count_bits(cards & cards >> 2 & 3 * CLUBS)
        + count_bits(cards & cards >> 3 & CLUBS)
    )


cdef inline int cost_of_cover(const Tables* tables, const Gauge* gauge, int pile) noexcept nogil:
    return 2 * gauge.weights[<int>DEEP_CARD] * count_bits(tables.covers[pile])


cdef inline int cost_in_reserve(const Gauge* gauge, int card) noexcept nogil:
    return gauge.in_play[card] + WHOLE * gauge.weights[<int>RESERVE_CARD]


cdef inline int cost_in_waste(const Gauge* gauge, int card) noexcept nogil:
    return WHOLE * gauge.weights[<int>WASTE_CARD] + (
        gauge.weights[<int>WASTE_TURN] * (LAST_TURN - gauge.turns[card])
    )


cdef inline int cost_of_room(const Gauge* gauge, int spaces, int free_cells) noexcept nogil:
    return WHOLE * (
        gauge.weights[<int>NO_SPACE] * (spaces == 0)
        + gauge.weights[<int>NO_ROOM] * (spaces + free_cells == 0)
    )


cdef inline int cost_of_row(
    const Tables* tables, const Gauge* gauge, const uint8_t* row
) noexcept nogil:
    """In Gaps. A blocker is a card after the row's settled ones, a deep card is far from its
    column, and a gap has no room if nothing follows its neighbour."""
    cdef int column, card, left = NO_CARD, unsettled = 0, breaks = 0, distance = 0, astray = 0
    cdef int dead = 0, is_settled = True, is_next
    for column in range(tables.row_size):
        card = row[column]
        is_next = has(tables.ascends[left] if column else tables.row_first, card)
        is_settled &= is_next
        unsettled += not is_settled
        if card == NO_CARD:
            dead += column > 0 and not tables.gap_after[left]
        else:
            breaks += not is_next
            distance += abs(column + 1 - (card >> 2))
            astray += column + 1 != card >> 2 or (card ^ row[0]) & 3 != 0
        left = card
    return 2 * gauge.weights[<int>DEEP_CARD] * distance + WHOLE * (
        gauge.weights[<int>BLOCKER] * unsettled
        + gauge.weights[<int>SUIT_BLOCKER] * astray
        + gauge.weights[<int>BREAK] * breaks
        + gauge.weights[<int>NO_ROOM] * dead
    )


cdef inline int cost_in_line(
    const Tables* tables, const Gauge* gauge, uint64_t present, int card
) noexcept nogil:
    """In Accordion. Each card left that this one matches is a gain: a blocker's in its suit."""
    cdef uint64_t partners = tables.partners[card] & present
    return (
        WHOLE * gauge.weights[<int>PILE_CARD]
        - 4 * gauge.weights[<int>BLOCKER] * count_bits(partners & suit_of(card))
        - 4 * gauge.weights[<int>SUIT_BLOCKER] * count_bits(partners & ~suit_of(card))
    )
