# DEADLOCKS: a delete relaxation, run to a fixed point. See `_has_deadlocks`.
#
# A card that can once be played, or built on, stays so. One in a pile is both as soon as the card
# on it can move. Any other can be built on only when it has a place in the piles itself. A search
# in an easier game merges positions by its moves, so those must be allowed here too.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport bit, count_bits, has, lowest
from patience_fast._core.board.layout cimport MAX_CARDS, NO_CARD
from patience_fast._described.engine.foundations cimport firsts_of, wanted_cards
from patience_fast._described.engine.state cimport State, cards_in, size_at, starts_of
from patience_fast._described.engine.tables cimport MAX_PILES, Tables
from patience_fast._described.solver.methods cimport OPEN_TALON, SWAPPED_TWINS, methods_of
from patience_fast._described.solver.safe cimport held_by
from patience_fast._described.solver.steps cimport IN_TALON, index_in


cdef struct Reach:
    uint64_t free, standing  # the cards that can be played, and those that can be built on
    uint64_t wanted  # by a foundation, now or after cards that are free
    uint64_t out
    uint64_t welcome  # those that have a card to go on, a partner or a space

# Its cards by number, if there are no more than a mask can hold and some may never come up.
cdef struct Talon:
    uint64_t unseen, untaken
    uint64_t stride  # those that a whole pass brings up; none without redeals
    uint64_t gaps
    uint8_t cards[64]

cdef struct Piles:
    uint64_t stuck, filled  # those with some card that cannot yet move, and with such a first card
    uint64_t unpeeled
    bint links_carry  # whether any cards that fit may move together
    uint64_t waiting[MAX_PILES]  # the cards that lack only somewhere to go
    uint8_t ends[MAX_PILES]  # of the cards that cannot yet move
    uint8_t can_move[MAX_CARDS]


cdef inline void add_free(const Tables* tables, Reach* reach, int card) noexcept nogil:
    reach.free |= bit(card)
    reach.welcome |= tables.partners[card]


cdef inline void add_standing(const Tables* tables, Reach* reach, int card) noexcept nogil:
    add_free(tables, reach, card)
    reach.standing |= bit(card)
    reach.welcome |= tables.takes[card]


cdef inline void play_free_cards(const Tables* tables, Reach* reach) noexcept nogil:
    cdef int card, number
    while reach.free & reach.welcome & ~reach.standing:
        add_standing(tables, reach, lowest(reach.free & reach.welcome & ~reach.standing))
    while reach.free & reach.wanted & ~reach.out:
        card = lowest(reach.free & reach.wanted & ~reach.out)
        reach.out |= bit(card)
        for number in range(tables.places - tables.foundation):
            reach.wanted |= tables.homes[number].follows[card]


cdef inline void show_cards(
    const Tables* tables, Reach* reach, Talon* talon, uint64_t numbers
) noexcept nogil:
    numbers &= talon.unseen
    talon.unseen, talon.untaken = talon.unseen ^ numbers, talon.untaken | numbers
    while numbers:
        add_free(tables, reach, talon.cards[lowest(numbers)])
        numbers &= numbers - 1


cdef inline void open_talon(
    const State* state, Reach* reach, Talon* talon, int size
) noexcept nogil:
    cdef int number, dealt = size_at(state, state.tables.waste), draw = state.tables.draw
    cdef uint64_t stride = 0, shown = bit(dealt) >> 1
    for number in range(size):
        talon.cards[number] = cards_in(state)[index_in(state, IN_TALON + number)] & NO_CARD
    for number in range(size // draw):
        stride |= bit((number + 1) * draw - 1)
    talon.unseen, talon.stride = bit(size) - 1, stride if state.redeals else 0
    show_cards(state.tables, reach, talon, shown | stride << dealt | talon.stride | bit(size) >> 1)


cdef inline bint take_talon_cards(const Tables* tables, Reach* reach, Talon* talon) noexcept nogil:
    """Taking a card shows the one before it, and moves those after it up in the next pass."""
    cdef uint64_t shown, taken = 0, numbers = talon.untaken, stride = talon.stride
    while numbers:
        if has(reach.welcome | reach.wanted, talon.cards[lowest(numbers)]):
            taken |= bit(lowest(numbers))
        numbers &= numbers - 1
    if not taken:
        return False
    talon.untaken, talon.gaps = talon.untaken ^ taken, talon.gaps | taken
    shown, numbers = taken >> 1, talon.gaps
    for _ in range(1, tables.draw):
        stride <<= 1
        shown |= stride & -(numbers & -numbers)
        numbers &= numbers - 1
    show_cards(tables, reach, talon, shown)
    return True


cdef inline void reach_outside(
    const State* state, Reach* reach, Talon* talon, int rules
) noexcept nogil:
    """Adds the cards that are in no pile."""
    cdef const Tables* tables = state.tables
    cdef const uint8_t* starts = starts_of(state)
    cdef int index, end = starts[tables.foundation], size = end - starts[tables.stock]
    cdef uint64_t held
    talon.unseen = talon.untaken = talon.stride = talon.gaps = 0
    if methods_of(state).when.has_plain_talon and size < 64 and not rules & OPEN_TALON:
        open_talon(state, reach, talon, size)
        end -= size
    for index in range(starts[tables.piles], end):
        add_free(tables, reach, cards_in(state)[index] & NO_CARD)
    if tables.refill_count or methods_of(state).when.deals_to_piles:
        reach.standing = held = reach.free
        while held:
            reach.welcome |= tables.takes[lowest(held)]
            held &= held - 1
    for index in range(tables.places - tables.foundation if tables.worry_back else 0):
        held = held_by(state, index)
        reach.wanted |= held | firsts_of(state, &tables.homes[index])
        while held:
            add_free(tables, reach, lowest(held))
            held &= held - 1


cdef inline bint peel(const State* state, Reach* reach, Piles* piles, int pile) noexcept nogil:
    """Marks the cards that can move, alone or with a run on them. True if that shows anything."""
    cdef const Tables* tables = state.tables
    cdef const uint8_t* cards = cards_in(state)
    cdef int card, start = starts_of(state)[pile], index = piles.ends[pile]
    cdef uint64_t carried, waiting = 0, standing = reach.standing
    cdef bint is_free = True, has_moved = False
    while index > start:
        index -= 1
        card = cards[index] & NO_CARD
        if is_free:
            add_standing(tables, reach, card)
        if not piles.can_move[index]:
            piles.can_move[index] = has(reach.welcome | reach.wanted & -<uint64_t>is_free, card)
            has_moved |= piles.can_move[index]
        is_free = piles.can_move[index]
        piles.ends[pile] -= is_free and piles.ends[pile] == index + 1
        if not is_free:
            waiting |= bit(card)
            card = cards[index - 1] if index > start else NO_CARD
            carried = tables.carries[card] | (tables.takes[card] if piles.links_carry else 0)
            if not has(carried, cards[index] & NO_CARD):
                break
    piles.waiting[pile] = waiting
    piles.filled &= ~(<uint64_t>piles.can_move[start] << pile)
    piles.stuck &= ~(<uint64_t>(piles.ends[pile] == start) << pile)
    piles.unpeeled &= ~bit(pile)
    return has_moved or reach.standing != standing


cdef inline bint is_deadlocked(const State* state, int rules) noexcept nogil:
    cdef const Tables* tables = state.tables
    cdef Reach reach = Reach(0, 0, wanted_cards(state), 0, tables.lone_discards)
    cdef Talon talon
    cdef Piles piles
    cdef uint64_t left, spaces = tables.space
    cdef int pile, base
    cdef bint has_changed = True
    for base in range(14 if tables.has_base else 1):
        spaces |= tables.below_base[base] if state.base in (0, base) else 0
    reach_outside(state, &reach, &talon, rules)
    piles.stuck = piles.filled = piles.unpeeled = state.occupied
    piles.links_carry = tables.supermove or rules & SWAPPED_TWINS
    memset(piles.can_move, 0, sizeof(piles.can_move))
    memcpy(piles.ends, starts_of(state) + 1, tables.piles)
    while has_changed and piles.stuck:
        reach.welcome |= spaces if count_bits(piles.filled) < tables.piles else 0
        play_free_cards(tables, &reach)
        has_changed, left = talon.unseen and take_talon_cards(tables, &reach, &talon), piles.stuck
        while left:
            pile, left = lowest(left), left & left - 1
            if has(piles.unpeeled, pile) or piles.waiting[pile] & (reach.welcome | reach.wanted):
                if not tables.cover[pile] & piles.filled:
                    has_changed |= peel(state, &reach, &piles, pile)
    return piles.stuck != 0
