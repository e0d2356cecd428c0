# Double-Dot. A card's parents are the four that it can be built on, and a run's *head* is a card
# that does not lie on a parent.

from libc.stdint cimport uint8_t, uint64_t

from patience_fast._checker.graph cimport Graph, Key
from patience_fast._checker.real_game cimport RealGame, key_of_cards, legal_moves
from patience_fast._core.base.bits cimport ALL_CARDS, bit, count_bits, has, rank_of, whole_ranks
from patience_fast._core.board.layout cimport PACK_SIZE, Layout
from patience_fast._core.board.rules cimport EMPTY_PILE, Move, layout_of
from patience_fast._games.double_dot.rules.state cimport (
    COLUMNS, State, deal_row, fits, movable, parents_of, two_up,
)


cdef enum:
    IDLE = 64 | 3  # turns a card into its rank

cdef struct DoubleDot:
    RealGame real
    uint64_t row  # the solid row, if there is one
    uint64_t hidden  # the cards that may lie under it
    uint64_t due  # the cards that could go out over it


cdef inline uint64_t stock_of(const State* state) noexcept nogil:
    cdef uint64_t cards = 0
    cdef int index
    for index in range(state.stock_size):
        cards |= bit(state.stock[index])
    return cards


cdef inline uint64_t going_out(const State* state, uint64_t cards) noexcept nogil:
    """Those of the cards that could go out, one after another, if all were to hand."""
    cdef uint64_t out = 0, wanted = state.wanted & cards
    while wanted:
        out |= wanted
        wanted = two_up(wanted & ~state.last) & cards
    return out


cdef inline uint64_t carriers_parents(uint64_t cards, uint64_t hidden, bint wrap) noexcept nogil:
    """The parents of each hidden card that could head a run that ends in one of these."""
    cdef uint64_t found = 0, parents = parents_of(whole_ranks(cards), wrap)
    while parents & hidden:
        parents = parents_of(whole_ranks(parents & hidden), wrap) & ~found
        found |= parents
    return found


# LEMMA stuck-cards. Take a head in each of the eight columns, and call a card *near* if it is one
# of them, lies over one, or is in the stock. Suppose that no such head could go out even with all
# near cards to hand; and that each has no more near parents than there are near cards of its rank
# that lie on a parent and could not go out either. Then none of the heads ever moves.
#
# Until one does, no column is empty and only near cards are exposed. A card that lies on a parent
# and cannot go out can only move to another, so those keep all of the head's near parents covered.
# Over hidden cards (solid-row), a bottom card could also leave at the end of their run.
cdef inline uint64_t stuck_cards(const State* state, uint64_t hidden) noexcept nogil:
    """Eight such heads, or 0. It starts from the top, and digs past each head that may move."""
    cdef uint8_t heads[COLUMNS]
    cdef uint64_t near = stock_of(state), built = 0, out, stuck
    cdef int column, card
    cdef bint has_dug = True
    if state.vacancies:
        return 0
    for column in range(COLUMNS):
        heads[column] = dig(state, state.tops[column], &near, &built)
    while has_dug:
        out, has_dug, stuck = going_out(state, near), False, 0
        for column in range(COLUMNS):
            card = heads[column]
            stuck |= bit(card)
            if has(out, card) or count_bits(near & parents_of(rank_of(card), state.wrap)) > (
                count_bits(built & ~out & rank_of(card))
            ):
                if state.under[card] >= PACK_SIZE:
                    return 0
                heads[column], has_dug = dig(state, state.under[card], &near, &built), True
                break
    for column in range(COLUMNS):
        card = heads[column]
        if state.under[card] >= PACK_SIZE:
            if near & carriers_parents(bit(card), hidden, state.wrap):
                return 0
    return stuck


cdef inline int dig(const State* state, int card, uint64_t* near, uint64_t* built) noexcept nogil:
    """Adds the run that ends at the card, and gives its head."""
    while fits(card, state.under[card], state.wrap):
        near[0] |= bit(card)
        built[0] |= bit(card)
        card = state.under[card]
    near[0] |= bit(card)
    return card


cdef inline int moves_unless_stuck(Graph* graph, const void* state, Move* moves) noexcept nogil:
    cdef uint64_t stuck = stuck_cards(<const State*>state, (<DoubleDot*>graph).hidden)
    graph.stuck = stuck or graph.stuck
    return 0 if stuck else legal_moves(graph, state, moves)


# LEMMA solid-row. Every win deals each row of the stock, and then moves its cards. Until one of
# them moves, they cover all earlier cards and no column is empty, so play is just as on a bare
# table, but for two things. The earlier cards may have gone out: so let all go out that could,
# since a foundation that waits for a covered card takes nothing. And a card of the row may lie on
# a run of earlier cards, and move with that: so count it as moving once the run's head has an
# exposed parent, whichever earlier cards the run is made of. If even so no card of the row can
# move, the position is lost, however the earlier rows are played.
cdef inline bint row_can_move(Graph* graph, const void* memory) noexcept nogil:
    cdef const DoubleDot* game = <DoubleDot*>graph
    cdef const State* state = <const State*>memory
    cdef uint64_t cards = game.row & movable(state)
    return 0 != state.exposed & (
        game.row & state.wanted
        | parents_of(whole_ranks(cards), state.wrap)
        | carriers_parents(cards, game.hidden, state.wrap)
    )


# LEMMA idle-suits. Over a solid row, a card cannot go out if one that is due before it is covered.
# Only the foundations read a suit, so such cards are told apart by rank alone.
cdef inline Key rank_key(Graph* graph, const void* state) noexcept nogil:
    cdef const DoubleDot* game = <DoubleDot*>graph
    cdef Layout layout
    cdef int index
    layout_of(game.real.rules, state, &layout)
    for index in range(layout.starts[<int>COLUMNS]):
        if not has(game.due, layout.cards[index]):
            layout.cards[index] |= IDLE
    return key_of_cards(&layout)


cdef inline void deal_on_bare_table(DoubleDot* game, State* state, int skipped) noexcept nogil:
    """Deals the row after `skipped` others, which the stock must have."""
    cdef uint64_t out
    cdef int column
    state.stock_size -= skipped * COLUMNS
    game.hidden = going_out(state, ALL_CARDS) & ~stock_of(state)
    out = going_out(state, game.hidden)
    state.wanted = (state.wanted | two_up(out & ~state.last)) & ~out
    state.exposed = 0
    for column in range(COLUMNS):
        state.tops[column], state.runs[column] = EMPTY_PILE + column, 0
    deal_row(state, False)
    game.row = state.exposed
    game.due = going_out(state, game.row | stock_of(state))
    game.real.graph.is_goal = row_can_move
