# DEADLOCKS: a relaxation in which a card, once within reach, stays so. See `_has_deadlocks`.
#
# Cards outside the piles, and those that have left their piles, are `loose`: they can always be
# played, and built on. Each pile is peeled from the top as its cards find somewhere to go.

from libc.stdint cimport uint64_t, uint8_t

from patience_fast._core.base.bits cimport bit, count_bits, has, lowest
from patience_fast._core.board.layout cimport NO_CARD
from patience_fast._described.engine.foundations cimport firsts_of, wanted_cards
from patience_fast._described.engine.state cimport State, cards_in, starts_of
from patience_fast._described.engine.tables cimport MAX_PILES, Tables
from patience_fast._described.solver.safe cimport held_by


cdef struct Reach:
    uint64_t loose
    uint64_t wanted  # by a foundation, now or after cards that are within reach
    uint64_t out
    uint64_t welcome  # those that have a card to go on, a partner or a space


cdef inline void add_loose(const Tables* tables, Reach* reach, int card) noexcept nogil:
    reach.loose |= bit(card)
    reach.welcome |= tables.takes[card] | tables.partners[card]


cdef inline void send_out(const State* state, Reach* reach) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef int card, number
    while reach.loose & reach.wanted & ~reach.out:
        card = lowest(reach.loose & reach.wanted & ~reach.out)
        reach.out |= bit(card)
        for number in range(tables.places - tables.foundation):
            reach.wanted |= tables.homes[number].follows[card]


cdef inline bint is_deadlocked(const State* state) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef const uint8_t* starts = starts_of(state)
    cdef const uint8_t* cards = cards_in(state)
    cdef uint8_t ends[MAX_PILES]
    cdef Reach reach = Reach(0, wanted_cards(state), 0, tables.lone_discards)
    cdef uint64_t held, left = 0, spaces = tables.space
    cdef int pile, index, under, moved = 1
    for index in range(14):
        spaces |= tables.below_base[index] if state.base in (0, index) else 0
    for index in range(starts[tables.piles], starts[tables.foundation]):
        add_loose(tables, &reach, cards[index] & NO_CARD)
    for index in range(tables.places - tables.foundation if tables.worry_back else 0):
        held = held_by(state, index)
        reach.wanted |= held | firsts_of(state, &tables.homes[index])
        while held:
            add_loose(tables, &reach, lowest(held))
            held &= held - 1
    for pile in range(tables.piles):
        ends[pile] = starts[pile + 1]
        left |= <uint64_t>(ends[pile] > starts[pile]) << pile
    while moved and left:
        moved = 0
        reach.welcome |= spaces if count_bits(left) < tables.piles else 0
        send_out(state, &reach)
        for pile in range(tables.piles):
            if not has(left, pile) or tables.cover[pile] & left:
                continue
            index = ends[pile] - 1
            moved += not has(reach.loose, cards[index] & NO_CARD)
            add_loose(tables, &reach, cards[index] & NO_CARD)
            send_out(state, &reach)
            # The top card leaves, or else a run that ends in it does.
            while not has(reach.welcome | reach.wanted, cards[index] & NO_CARD):
                under = cards[index - 1] & NO_CARD if index > starts[pile] else NO_CARD
                if not has(tables.carries[under] | tables.takes[under], cards[index] & NO_CARD):
                    break
                index -= 1
            else:
                for under in range(index, ends[pile]):
                    add_loose(tables, &reach, cards[under] & NO_CARD)
                ends[pile], moved = index, 1
                left ^= <uint64_t>(index == starts[pile]) << pile
    return left != 0
