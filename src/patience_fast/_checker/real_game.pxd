# Any game as it is: the moves of its rules table, and states told apart by their layouts.
# With no lemma, this is the definition of `lost`. lemmas.py says where each lemma holds.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memcmp, memcpy

from patience_fast._checker.graph cimport Graph, Key, key_of_words
from patience_fast._core.board.layout cimport (
    AT_PILE, MAX_CARDS, MAX_PLACES, Layout, card_count, cards_of, size_of,
)
from patience_fast._core.board.rules cimport Move, Rules, layout_of


cdef enum:
    MOST_WORDS = 2 + (MAX_PLACES + MAX_CARDS >> 3)

cdef struct RealGame:
    Graph graph
    const Rules* rules
    bint sorts_piles


cdef inline int legal_moves(Graph* graph, const void* state, Move* moves) noexcept nogil:
    return (<RealGame*>graph).rules.legal_moves(state, moves)


cdef inline void make(Graph* graph, void* state, Move move) noexcept nogil:
    (<RealGame*>graph).rules.make(state, move)


cdef inline bint is_won(Graph* graph, const void* state) noexcept nogil:
    return (<RealGame*>graph).rules.is_won(state)


cdef inline bint comes_before(const Layout* layout, int pile, int other) noexcept nogil:
    cdef int size = size_of(layout, pile), other_size = size_of(layout, other)
    if size != other_size:
        return size < other_size
    return memcmp(cards_of(layout, pile), cards_of(layout, other), size) < 0


# LEMMA pile-order. Where no rule tells one pile from another, two positions that differ only in
# the order of their piles have the same verdict: renumber the piles in a win of either.
cdef inline void sort_piles(Layout* layout) noexcept nogil:
    cdef Layout before = layout[0]
    cdef uint8_t order[MAX_PLACES]
    cdef int pile, place, piles = layout.counts[<int>AT_PILE]
    for pile in range(piles):
        place = pile
        while place and comes_before(&before, pile, order[place - 1]):
            order[place] = order[place - 1]
            place -= 1
        order[place] = pile
    for place in range(piles):
        pile = order[place]
        memcpy(&layout.cards[layout.starts[place]], cards_of(&before, pile), size_of(&before, pile))
        layout.starts[place + 1] = layout.starts[place] + size_of(&before, pile)


cdef inline Key layout_key(Graph* graph, const void* state) noexcept nogil:
    cdef Layout layout
    layout_of((<RealGame*>graph).rules, state, &layout)
    if (<RealGame*>graph).sorts_piles:
        sort_piles(&layout)
    return key_of_cards(&layout)


cdef inline Key key_of_cards(const Layout* layout) noexcept nogil:
    cdef uint64_t words[MOST_WORDS]
    cdef int places = layout.place_count, cards = card_count(layout)
    cdef int last = (places + cards + 7) // 8
    words[last] = 0
    words[0] = <uint64_t>layout.redeals << 16 | layout.base << 8 | places
    memcpy(&words[1], &layout.starts[1], places)
    memcpy(<uint8_t*>&words[1] + places, layout.cards, cards)
    return key_of_words(words, last + 1)


cdef inline RealGame real_game(const Rules* rules, bint sorts_piles) noexcept nogil:
    cdef Graph graph = Graph(rules.state_size, legal_moves, make, layout_key, is_won, 0)
    return RealGame(graph, rules, sorts_piles)
