# BURIED_CARDS: dead ends found by a relaxation, in which stock cards are always to hand and nothing
# gets covered again. A Patch card still needs one of its sides cleared, and a king still needs a
# corner. Whatever is uncovered in the real game is uncovered in this one, so a card that stays
# buried here proves a loss.

from libc.stdint cimport uint64_t

from patience_fast._core.base.bits cimport ALL_CARDS, KINGS, bit, count_bits, lowest, only_lowest
from patience_fast._core.board.layout cimport NO_CARD, PACK_SIZE
from patience_fast._core.board.rules cimport EMPTY_PILE
from patience_fast._games.patch.rules.state cimport CORNERS, PILES, PLACES, State, place_serving


cdef struct Relaxed:
    uint64_t buried
    uint64_t blockers  # heads of runs that have not left yet
    uint64_t pinned  # can leave only by going out
    uint64_t kings_placed
    int corners_cleared


cdef inline uint64_t runs_from(const State* state, uint64_t cards) noexcept nogil:
    """These cards and those that they are linked to underneath."""
    cdef uint64_t linked = state.linked
    cdef int doubling
    for doubling in range(4):
        cards |= (cards & linked) << (4 << doubling)
        linked &= linked >> (4 << doubling)
    return cards


cdef inline uint64_t at_or_above(uint64_t cards) noexcept nogil:
    """These cards and the higher ones of their suits."""
    cards |= cards << 4
    cards |= cards << 8
    cards |= cards << 16
    return cards | cards << 32


cdef inline uint64_t sides_served(int place) noexcept nogil:
    cdef uint64_t sides = 0
    cdef int pile
    for pile in range(PILES):
        sides |= <uint64_t>(place_serving(pile) == place) << pile
    return sides & ~CORNERS


cdef inline void let_leave(const State* state, Relaxed* game, uint64_t heads) noexcept nogil:
    cdef uint64_t under, bared = 0  # the cards, and above them a bit for each pile
    cdef int index
    game.blockers ^= heads
    game.corners_cleared += count_bits(heads & state.cornered)
    while heads:
        under = state.under[lowest(heads)]
        bared |= bit(under - under // EMPTY_PILE * (EMPTY_PILE - PACK_SIZE))
        heads &= heads - 1
    game.buried &= ~runs_from(state, bared & ALL_CARDS)
    for index in range(PLACES):
        under = bared >> PACK_SIZE & sides_served(index)
        game.buried &= ~(<uint64_t>(under != 0) << state.patch[index])


cdef inline uint64_t can_leave(const State* state, Relaxed game) noexcept nogil:
    """The blockers that leave in some line of play; ALL_CARDS, if a line uncovers everything."""
    cdef uint64_t visible, held_up, leaving, kings, left = 0
    cdef Relaxed branch
    while True:
        if not game.buried:
            return ALL_CARDS
        visible = ALL_CARDS & ~game.buried
        held_up = at_or_above(game.buried)
        leaving = game.blockers & (~held_up | visible & ~game.pinned & visible >> 4)
        if not leaving:
            break
        left |= leaving
        let_leave(state, &game, leaving)
    # A king keeps his corner until he can go out, so it matters which ones get a corner.
    if game.corners_cleared <= count_bits(game.kings_placed & held_up):
        return left
    kings = game.blockers & visible & ~game.pinned & KINGS & ~state.cornered
    while kings and left != ALL_CARDS:
        branch = game
        branch.kings_placed |= only_lowest(kings)
        let_leave(state, &branch, only_lowest(kings))
        left |= only_lowest(kings) | can_leave(state, branch)
        kings &= kings - 1
    return left


cdef inline Relaxed relaxed_game(const State* state) noexcept nogil:
    # Without runs, a card under its predecessor is pinned until both can go out.
    cdef uint64_t pinned = 0 if state.runs else state.linked << 4
    cdef uint64_t in_patch = 0, in_piles = at_or_above(state.wanted) & ALL_CARDS
    cdef int index
    for index in range(state.stock_size):
        in_piles ^= bit(state.stock[index])
    for index in range(PLACES):
        in_patch |= bit(state.patch[index]) & ~bit(NO_CARD)
    in_piles ^= in_patch
    cdef uint64_t buried = in_patch | in_piles & ~runs_from(state, state.exposed)
    return Relaxed(buried, in_piles & ~state.linked, pinned, 0, count_bits(state.empty_corners))


cdef inline bint has_buried_card(const State* state) noexcept nogil:
    return can_leave(state, relaxed_game(state)) != ALL_CARDS


cdef inline bint has_card_buried_by_pins(const State* state) noexcept nogil:
    """PINNED_CARDS, without runs: a card can be built only before its predecessor is built on it.

    So one that cannot leave unless its predecessor has been built is as good as pinned already.
    """
    cdef Relaxed trial, game = relaxed_game(state)
    cdef uint64_t card, pinned = game.pinned
    cdef uint64_t doubtful = game.blockers & game.blockers << 4 & ~pinned
    while doubtful:
        card = only_lowest(doubtful)
        doubtful ^= card
        trial = game
        trial.pinned |= card >> 4
        if not can_leave(state, trial) & card:
            game.pinned |= card
    return game.pinned != pinned and can_leave(state, game) != ALL_CARDS
