# Golf and Black Hole.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memset

from patience_fast._checker.closed_set cimport CLOSED, OPEN, REACHED_GOAL, Progress
from patience_fast._checker.graph cimport Graph, Key, key_of_words
from patience_fast._core.board.layout cimport (
    AT_FOUNDATION, AT_STOCK, Layout, area_cards, area_size, cards_of, face_of, size_of,
)
from patience_fast._games.golf_family.rules.state cimport (
    GOLF_HEIGHT, GOLF_PILES, GOLF_STOCK, RANKS, State,
)


cdef enum:
    ROWS = 6 * 6 * 6 * 6 * 6 * 6 * 6  # seven piles of 0 to 5 cards

cdef union Row:
    uint8_t by_pile[8]
    uint64_t whole


# LEMMA top-rank. Piles and stock only shrink, so a position is the cards left in the piles, the
# size of the stock, and the foundation's top card. No rule reads that card's suit.
cdef inline Key top_rank_key(Graph* graph, const void* memory) noexcept nogil:
    cdef const State* state = <const State*>memory
    cdef uint64_t word = state.in_piles << 12 | state.stock_size << 4 | state.top >> 2
    return key_of_words(&word, 1)


# LEMMA fewest-deals, for Golf. A deal is always legal. So of two positions with the same piles and
# top rank, the one with more stock can do all that the other can: play the same card at once, or
# deal on to the same stock card. The closed set is then a table with a row for each choice of
# heights, which holds the most stock that is left after playing from each pile. Every move lowers
# a pile, so one sweep from the highest row down fills it.
cdef inline Progress sweep(
    const Layout* layout, bint wrap, Row* rows, uint64_t max_size, uint64_t* size
) noexcept nogil:
    """`rows` is `ROWS` cleared rows. Stock is counted from 1, so that 0 is out of reach."""
    cdef uint8_t after_dealing[GOLF_STOCK + 2][RANKS]
    cdef uint8_t by_rank[RANKS]  # the most stock with this rank on top
    cdef int strides[GOLF_PILES]
    cdef int heights[GOLF_PILES]
    cdef int pile, rank, left, most, row, rest, start = 0, stock = area_size(layout, AT_STOCK)
    memset(after_dealing, 0, sizeof(after_dealing))
    for left in range(1, stock + 1):
        memset(by_rank, 0, RANKS)
        by_rank[face_of(area_cards(layout, AT_STOCK)[stock - left]) >> 2] = left
        for rank in range(RANKS):
            after_dealing[left + 1][rank] = max(
                after_dealing[left][rank], best_neighbour(by_rank, rank, wrap)
            )
    for pile in range(GOLF_PILES):
        strides[pile] = strides[pile - 1] * (GOLF_HEIGHT + 1) if pile else 1
        start += strides[pile] * size_of(layout, pile)
    for row in range(start, 0, -1):
        if row != start and not rows[row].whole:
            continue
        size[0] += 1
        if size[0] > max_size:
            return OPEN
        memset(by_rank, 0, RANKS)
        most, rest = 0, row
        if row == start:
            most = by_rank[area_cards(layout, AT_FOUNDATION)[0] >> 2] = stock + 1
        for pile in range(GOLF_PILES):
            heights[pile], rest = rest % (GOLF_HEIGHT + 1), rest // (GOLF_HEIGHT + 1)
            left = rows[row].by_pile[pile]
            if left:
                rank = cards_of(layout, pile)[heights[pile]] >> 2
                by_rank[rank], most = max(<int>by_rank[rank], left), max(most, left)
        for pile in range(GOLF_PILES):
            if heights[pile]:
                rank = cards_of(layout, pile)[heights[pile] - 1] >> 2
                rows[row - strides[pile]].by_pile[pile] = max(
                    after_dealing[most][rank], best_neighbour(by_rank, rank, wrap)
                )
    return REACHED_GOAL if start == 0 or rows[0].whole else CLOSED


cdef inline uint8_t best_neighbour(const uint8_t* by_rank, int rank, bint wrap) noexcept nogil:
    cdef uint8_t below = by_rank[rank - 1] if rank else by_rank[RANKS - 1] * wrap
    cdef uint8_t above = by_rank[rank + 1] if rank + 1 < RANKS else by_rank[0] * wrap
    return max(below, above)
