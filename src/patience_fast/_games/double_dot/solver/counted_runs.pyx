# COUNTED_RUNS: a depth-first search of a relaxed game, for positions with one deal left or none.
#
# A lost position can have millions of arrangements, since runs go back and forth among parents and
# vacancies. Here a movable card is a head while it lies where it was found or dealt, on no parent.
# Any other is free, and has no place: free cards take the movable parents of their rank, and those
# left over take a vacancy each. A move only frees a head, plays a card out, or deals.
#
# Every real move is one of these or changes nothing here, so a loss here is a real one:
# - A real vacancy is one here too, since no arrangement fills fewer.
# - Where a card is really exposed, either its rank has more movable cards than free children, or
#   one of those children fills a vacancy that is open here. So whatever can really go out can go
#   out here, and whatever head can really move can be freed.
# - The deal covers the free cards in some arrangement, which is left open: they become the pool.
#   When a dealt card leaves, every run of pool cards that could lie under it is tried, as long as
#   the rest of the pool fits into the columns still covered. A dealt card that fits on that run
#   leaves for nothing. One of these runs is the real one, but for its suits; so a pool card that is
#   uncovered stands for any pool card of its rank, until it goes out.
# - SAFE_OUT is applied only to cards that stand for themselves, and so are really movable.

from libc.stdint cimport uint64_t

from patience_fast._core.base.bits cimport (
    ALL_CARDS, CLUBS, bit, count_bits, has, highest, lowest, only_lowest, rank_of, whole_ranks,
)
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._core.search.digest cimport digest
from patience_fast._core.search.search cimport Search, must_stop
from patience_fast._core.search.transposition cimport (
    ADDED, PRESENT, KeyTable, add_key, open_key_table,
)
from patience_fast._games.double_dot.rules.state cimport (
    COLUMNS, State, children_of, fits, parents_of, two_up,
)
from patience_fast._games.double_dot.solver.pruning cimport (
    SAFE_OUT, cards_in_play, could_go_out, parents_through,
)


cdef extern from * nogil:
    const uint64_t EIGHTS "0x8888888888888888ULL"
    const uint64_t LOW_NIBBLES "0x0F0F0F0F0F0F0F0FULL"
    const uint64_t LOW_BITS "0x0101010101010101ULL"

cdef enum:
    FIRST_TABLE_BITS = 7
    KEY_WORDS = 5
    UNDEALT = 63

cdef struct Movable:
    uint64_t heads
    uint64_t free

cdef struct Relaxed:
    Movable shown
    Movable covered  # by the last deal; its free cards are the part of the pool still unseen
    uint64_t pool  # of the ranks that are partly unseen; and bit UNDEALT
    # These follow from the rest.
    uint64_t wanted
    uint64_t in_play

cdef struct Solver:
    Search* search
    const State* state
    KeyTable seen
    uint64_t hidden
    uint64_t grounded  # the bottom cards
    uint64_t row  # the last deal's cards, if it is still to come at the start
    Movable beneath[PACK_SIZE]  # by head: the run that it lies on
    uint64_t column[PACK_SIZE]  # by card of the row: the cards now in its column

cdef struct Count:
    int vacancies_filled
    uint64_t exposed_ranks


cdef inline uint64_t count_by_rank(uint64_t cards) noexcept nogil:
    cards -= cards >> 1 & 5 * CLUBS
    return (cards & 3 * CLUBS) + (cards >> 2 & 3 * CLUBS)


cdef inline Count house(Movable cards, bint wrap) noexcept nogil:
    """Puts as many free cards as it can on parents. Each nibble counts for one rank of parents."""
    cdef uint64_t children = count_by_rank(cards.free)
    cdef uint64_t excess = (two_up(children) if wrap else children << 8) | EIGHTS
    excess -= count_by_rank(cards.heads | cards.free)
    cdef uint64_t full = excess & EIGHTS
    excess &= full - (full >> 3)
    return Count(
        ((excess + (excess >> 4)) & LOW_NIBBLES) * LOW_BITS >> 56, ((full ^ EIGHTS) >> 3) * 15
    )


cdef inline uint64_t runs_under(uint64_t unseen, uint64_t base, bint wrap) noexcept nogil:
    """The unseen cards that could be in a run on this base, which is 0 for the bare table."""
    cdef uint64_t cards = 0
    cdef uint64_t more = children_of(whole_ranks(base), wrap) if base else ALL_CARDS
    more &= unseen
    while more:
        cards |= more
        more = unseen & ~cards & children_of(whole_ranks(more), wrap)
    return cards


cdef bint stays_full(const Solver* solver, const Relaxed* game) noexcept nogil:
    """After the deal and with no vacancy: whether none can open, nor a bottom card move.

    As in `is_blocked`, heads leave without taking up a parent, and cards go out yet still serve as
    parents. A run that is uncovered brings a parent for each of its free cards, and the pool brings
    every parent that it could. So no line of play has more parents to spare, in any rank.
    """
    cdef bint wrap = solver.state.wrap
    cdef uint64_t heads = game.shown.heads, free = game.shown.free, shown = heads | free
    cdef uint64_t out, staying, leaving, cards, base, run
    cdef Count count
    cdef int head
    while True:
        out = could_go_out(
            game.wanted, solver.state.last, shown | game.pool & whole_ranks(shown & game.pool)
        )
        staying = free & ~out & ~(game.pool & whole_ranks(out & game.pool))
        count = house(Movable(shown & ~staying, staying), wrap)
        if not heads or count.vacancies_filled + count_bits(heads) < COLUMNS:
            return False
        if solver.hidden:
            cards = parents_through(solver.state, heads & solver.grounded, solver.hidden)
            if cards & count.exposed_ranks:
                return False
        leaving = heads & (out | children_of(count.exposed_ranks, wrap))
        cards = heads & solver.row
        while cards:
            head = lowest(cards)
            cards &= cards - 1
            base = game.covered.heads & solver.column[head]
            run = base | runs_under(game.covered.free, base, wrap)
            if has(leaving | children_of(whole_ranks(run), wrap), head):
                leaving |= bit(head)
                heads ^= bit(head) | base
                shown |= run
        if not leaving:
            return True
        cards = leaving & ~solver.row
        while cards:
            head = lowest(cards)
            cards &= cards - 1
            heads ^= bit(head) | solver.beneath[head].heads
            free |= solver.beneath[head].free
            shown |= solver.beneath[head].free | solver.beneath[head].heads


cdef bint uncovers_win(Solver* solver, Relaxed game, uint64_t end, uint64_t rider) noexcept nogil:
    """Tries each way to go on with the run under a dealt card that has left.

    So far it ends at `end`, which is 0 for the bare table. A `rider` must fit on the whole run.
    """
    cdef bint wrap = solver.state.wrap
    cdef int bare = count_bits(game.shown.heads & solver.row) - count_bits(game.covered.heads)
    cdef uint64_t fitting = children_of(whole_ranks(end), wrap)
    cdef uint64_t card, cards = game.covered.free & (fitting if end else ALL_CARDS)
    cdef Relaxed longer
    if not rider & ~fitting and house(game.covered, wrap).vacancies_filled <= bare:
        if may_win(solver, game):
            return True
    while cards:
        card, longer = only_lowest(cards), game
        cards &= ~whole_ranks(card)
        longer.covered.free ^= card
        longer.shown.free ^= card
        if uncovers_win(solver, longer, card, rider):
            return True
    return False


cdef bint leaving_wins(Solver* solver, Relaxed game, int head, uint64_t rider) noexcept nogil:
    game.shown.heads ^= bit(head)
    if not has(solver.row, head):
        game.shown.heads |= solver.beneath[head].heads
        game.shown.free |= solver.beneath[head].free
        return may_win(solver, game)
    cdef uint64_t base = game.covered.heads & solver.column[head]
    game.covered.heads ^= base
    game.shown.heads |= base
    return uncovers_win(solver, game, base, rider)


cdef bint going_out_wins(Solver* solver, Relaxed game, int card) noexcept nogil:
    cdef uint64_t stand_in = bit(card)
    game.wanted ^= bit(card) | two_up(bit(card) & ~solver.state.last)
    game.in_play ^= bit(card)
    if has(game.shown.heads, card):
        return leaving_wins(solver, game, card, 0)
    if has(game.covered.free, card):
        stand_in = bit(highest(game.shown.free & game.pool & rank_of(card)))
        game.covered.free ^= bit(card) | stand_in
    game.shown.free ^= stand_in
    game.pool &= ~bit(card)
    return may_win(solver, game)


cdef bint may_win(Solver* solver, Relaxed game) noexcept nogil:
    """Also true if the search must stop."""
    cdef bint wrap = solver.state.wrap, has_dealt = not has(game.pool, UNDEALT)
    cdef uint64_t cards, going_out, moving
    cdef Relaxed freed
    if has_dealt:
        game.pool &= whole_ranks(game.covered.free)
        if not solver.hidden:  # one column is now as good as another
            game.shown.free |= game.shown.heads & solver.grounded
            game.shown.heads &= ~solver.grounded
    solver.search.nodes += 1
    if not game.wanted or must_stop(solver.search):
        return True
    cdef int added = add_key(&solver.seen, solver.search, digest(<uint64_t*>&game, KEY_WORDS))
    if added != ADDED:
        return added != PRESENT

    cdef Count count = house(game.shown, wrap)
    going_out = game.shown.heads | game.shown.free
    going_out |= game.covered.free & whole_ranks(game.shown.free & game.pool)
    going_out &= game.wanted
    moving = game.shown.heads
    if count.vacancies_filled + count_bits(game.shown.heads) >= COLUMNS:
        going_out &= count.exposed_ranks
        moving &= children_of(count.exposed_ranks, wrap)
        if has_dealt and stays_full(solver, &game):
            return False
    if solver.hidden:
        cards = game.shown.heads & solver.grounded
        if cards & going_out:
            return True
        if parents_through(solver.state, cards, solver.hidden) & count.exposed_ranks:
            return True

    cards = going_out & ~game.pool & ~parents_of(whole_ranks(game.in_play), wrap)
    if cards and solver.search.pruning & SAFE_OUT:
        return going_out_wins(solver, game, lowest(cards))
    while going_out:
        if going_out_wins(solver, game, lowest(going_out)):
            return True
        going_out &= going_out - 1
    cards = moving | game.shown.heads & solver.row
    while cards:
        freed = game
        freed.shown.free |= only_lowest(cards)
        if leaving_wins(solver, freed, lowest(cards), only_lowest(cards) & ~moving):
            return True
        cards &= cards - 1
    if has_dealt:
        return False
    game.covered, game.pool = game.shown, game.shown.free
    game.shown = Movable(solver.row, 0)
    return may_win(solver, game)


cdef uint64_t read_column(Solver* solver, Movable* shown, int card) noexcept nogil:
    """Splits the column under an exposed card into runs. Gives all its cards."""
    cdef const State* state = solver.state
    cdef Movable* run = shown
    cdef uint64_t cards = 0
    while card < PACK_SIZE:
        cards |= bit(card)
        if fits(card, state.under[card], state.wrap):
            run.free |= bit(card)
        else:
            run.heads |= bit(card)
            run = &solver.beneath[card]
            run[0] = Movable(0, 0)
        if state.under[card] >= PACK_SIZE:
            solver.grounded |= bit(card)
        card = state.under[card]
    return cards


cdef bint is_lost_by_counts(Search* search, const State* state, uint64_t hidden) noexcept nogil:
    cdef Solver solver
    cdef Relaxed game = Relaxed(Movable(0, 0), Movable(0, 0), 0, state.wanted, cards_in_play(state))
    cdef size_t used = search.used
    cdef uint64_t cards
    cdef int column, card
    solver.search, solver.state, solver.hidden = search, state, hidden
    solver.grounded = solver.row = 0
    for column in range(COLUMNS):
        cards = read_column(&solver, &game.shown, state.tops[column])
        if state.stock_size:
            card = state.stock[COLUMNS - 1 - column]
            solver.row |= bit(card)
            solver.column[card] = cards
            game.pool = bit(UNDEALT)
    if not open_key_table(&solver.seen, search, FIRST_TABLE_BITS):
        return False
    cdef bint is_lost = not may_win(&solver, game)
    search.used = used
    return is_lost
