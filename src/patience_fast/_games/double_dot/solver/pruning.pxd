# Double-Dot's dominance rules, symmetries and deadlock test, and why none loses a win.
# search.pyx says why each also holds inside SOLID_ROW's relaxation.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from patience_fast._core.base.bits cimport (
    ALL_CARDS, bit, count_bits, has, lowest, only_lowest, rank_of, whole_ranks,
)
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._core.board.rules cimport (
    EMPTY_PILE, FOUNDATION, Move, card_of, move_of, target_of,
)
from patience_fast._core.search.digest cimport digest
from patience_fast._core.search.transposition cimport Key128
from patience_fast._games.double_dot.rules.state cimport (
    COLUMNS, State, children_of, fits, list_moves, parents_of, two_up,
)


cdef enum:  # as in DoubleDot._pruning_rules
    SAFE_OUT = 1
    ANY_COLUMN = 2
    BLOCKED_COLUMNS = 4
    SOLID_ROW = 8
    ANY_PARENT = 16
    COUNTED_RUNS = 32

cdef enum:
    A_PARENT = 60  # no card and no place


cdef inline uint64_t could_go_out(uint64_t wanted, uint64_t last, uint64_t to_hand) noexcept nogil:
    cdef uint64_t cards = 0, following = wanted & to_hand
    while following:
        cards |= following
        following = two_up(following & ~last) & to_hand
    return cards


cdef inline uint64_t cards_in_play(const State* state) noexcept nogil:
    return could_go_out(state.wanted, state.last, ALL_CARDS)


cdef inline uint64_t stock_cards(const State* state) noexcept nogil:
    cdef uint64_t cards = 0
    cdef int index
    for index in range(state.stock_size):
        cards |= bit(state.stock[index])
    return cards


cdef inline uint64_t parents_through(
    const State* state, uint64_t cards, uint64_t hidden
) noexcept nogil:
    """What bottom cards could move onto, alone or at the end of a run of hidden cards."""
    cdef uint64_t parents = 0, more = parents_of(whole_ranks(cards), state.wrap)
    while more:
        parents |= more
        more = parents_of(more & whole_ranks(hidden), state.wrap) & ~parents
    return parents


cdef inline bint is_blocked(const State* state, uint64_t hidden) noexcept nogil:
    """Whether no column can be cleared even in a relaxed game, which proves a loss.

    There, stock cards are to hand, nothing gets covered again, and runs do not compete for a
    parent. But a parent stays taken by a card that lies on it now, until that can go out.
    `hidden` cards lie somewhere under the columns (see SOLID_ROW in search.pyx).
    """
    cdef uint8_t heads[COLUMNS]
    cdef uint64_t visible = stock_cards(state), built = 0, before = ~0ULL, out, parents
    cdef int column, card
    if state.vacancies:
        return False
    memcpy(heads, state.tops, COLUMNS)
    while visible != before:
        before, out = visible, could_go_out(state.wanted, state.last, visible)
        for column in range(COLUMNS):
            card = heads[column]
            if has(visible, card):
                parents = visible & parents_of(rank_of(card), state.wrap)
                if not has(out, card):
                    if count_bits(parents) <= count_bits(built & ~out & rank_of(card)):
                        continue
                card = state.under[card]
                if card >= PACK_SIZE:
                    return False
            while fits(card, state.under[card], state.wrap):
                built |= bit(card)
                visible |= bit(card)
                card = state.under[card]
            visible |= bit(card)
            heads[column] = card
    for column in range(COLUMNS if hidden else 0):
        card = heads[column]
        if state.under[card] >= PACK_SIZE:
            parents = parents_of(rank_of(card), state.wrap) & hidden
            if visible & parents_through(state, parents, hidden):
                return False
    return True


cdef inline int list_candidates(const State* state, Move* moves, uint32_t pruning) noexcept nogil:
    cdef uint64_t cards = state.exposed & state.wanted
    cdef int index, count = 0
    # A card that nothing left can go on is only ever in the way: any winning line still wins
    # with that card struck out of it.
    while cards and pruning & SAFE_OUT:
        if not children_of(rank_of(lowest(cards)), state.wrap) & cards_in_play(state):
            moves[0] = move_of(lowest(cards), FOUNDATION)
            return 1
        cards &= cards - 1
    if state.stock_size or not pruning & ANY_COLUMN:
        return list_moves(state, state.vacancies, moves)
    # Columns differ only in the cards that are dealt on them. After the last deal one vacancy
    # is as good as another, and moving a whole column into one changes nothing.
    for index in range(list_moves(state, only_lowest(state.vacancies), moves)):
        if min(<int>state.under[card_of(moves[index])], target_of(moves[index])) < EMPTY_PILE:
            moves[count] = moves[index]
            count += 1
    return count


cdef inline Key128 proof_key(const State* state, uint32_t pruning) noexcept nogil:
    """Within one search, what is under each card and the stock's size say it all."""
    cdef uint64_t words[8]
    cdef uint64_t built
    cdef int index
    words[6], words[7] = <uint64_t>state.stock_size * 0x0101010101010101ULL, state.exposed
    memcpy(words, state.under, PACK_SIZE)
    if state.stock_size:
        return digest(words, 7)
    # After the last deal, it does not matter which movable card lies on which of its parents. The
    # same moves are open either way, and where they uncover different parents, one more move
    # trades those. (With `wrap` a card's parent can lie on top of it, and that fails.)
    for index in range(COLUMNS if pruning & ANY_PARENT and not state.wrap else 0):
        built = state.runs[index]
        while built & (built - 1):
            (<uint8_t*>words)[lowest(built)] = A_PARENT
            built &= built - 1
    if pruning & ANY_COLUMN:
        for index in range(7):  # EMPTY_PILE + column becomes EMPTY_PILE, eight cards at a time
            words[index] &= ~((words[index] >> 6 & 0x0101010101010101ULL) * 7)
    return digest(words, 8)
