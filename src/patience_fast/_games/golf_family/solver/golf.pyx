# Depth-first search with a dominance table: Golf as a shortest path through the piles' heights,
# where the cost is the stock cards dealt.
#
# A deal is always legal, so of two ways to play one card from the same heights, the one that has
# dealt less can do all that the other can. A move here is therefore "deal until this card fits,
# then play it", and the table keeps, for each set of heights and each pile, the least dealt so
# far for that move: one word for all seven piles, indexed directly, at most 6^7 words.
#
# That table makes a transposition table needless, so the loop is Golf's own. The shared one
# (depth_first.pxd) takes 13% more instructions on the bench workload, for the same nodes.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport ACES, bit, has, lowest
from patience_fast._core.base.portable cimport prefetch
from patience_fast._core.board.layout cimport NO_CARD
from patience_fast._core.board.rules cimport DEAL, FOUNDATION, move_of
from patience_fast._core.search.search cimport LOST, UNKNOWN, WON, Search, allocate, must_stop
from patience_fast._games.golf_family.rules.state cimport (
    GOLF_PILES, GOLF_STOCK, RANKS, State, cards_under, neighbours, pile_of,
)
from patience_fast._games.golf_family.solver.pruning cimport (
    ENOUGH_NEIGHBOURS, LONE_CARDS_WAIT, without_waiting_cards,
)


cdef extern from * nogil:
    const uint64_t LOW_BITS "0x0101010101010101ULL"
    const uint64_t HIGH_BITS "0x8080808080808080ULL"

cdef enum:
    NEVER = GOLF_STOCK + 1  # the cost of a card that no stock card lets out
    RANK_SLOTS = 16  # so that NO_CARD has a rank too
    MARGIN_WORDS = 8
    LONGEST_WRAPPED_GROUP = 4  # 13 groups of each length must fit the margins' 64 bytes

# ENOUGH_NEIGHBOURS: each pile card needs a card of a neighbouring rank to go on, and a card
# takes only one. So no group of ranks may have more cards in the piles than it has neighbours
# in the piles, in the stock and on top of the foundation (Hall's condition). The groups worth
# watching are runs of every other rank. Each has a byte: 128 + neighbours - cards.
cdef struct Margins:
    uint64_t words[MARGIN_WORDS]

# What a card of each rank adds to the margins.
cdef struct RankMargins:
    Margins as_member[RANKS]
    Margins as_neighbour[RANKS]

cdef RankMargins rank_margins[2]  # without and with wrap; constant once the module is loaded


cdef struct Node:
    Margins margins  # of the piles alone
    uint64_t pile_tops  # a byte for each pile: its exposed card, or NO_CARD
    uint64_t exposed
    uint32_t heights  # the table index; 0 when the piles are clear
    int played
    int dealt
    int top

cdef struct Solver:
    Search* search
    const State* state
    const RankMargins* ranks
    uint64_t* least_dealt
    uint64_t* is_written  # a bit for each word of `least_dealt`, which is too large to clear
    uint32_t strides[GOLF_PILES]
    uint8_t depths[NO_CARD]  # how many cards lie under each
    Margins stock_margins[GOLF_STOCK + 1]  # by cards dealt
    # By cards dealt, the top's rank and a card's rank: the cards dealt when it can first go out.
    uint8_t costs[GOLF_STOCK + 1][RANKS][RANK_SLOTS]


cdef inline void add_margins(Margins* total, const Margins* more) noexcept nogil:
    cdef int index
    for index in range(MARGIN_WORDS):
        total.words[index] += more.words[index]


cdef inline void subtract_margins(Margins* total, const Margins* less) noexcept nogil:
    cdef int index
    for index in range(MARGIN_WORDS):
        total.words[index] -= less.words[index]


cdef inline bint has_enough_neighbours(
    const Solver* solver, const Node* node, int card, int dealt
) noexcept nogil:
    """Whether the margins hold once this card is played: it needs no neighbour, but is one."""
    cdef const Margins* stock = &solver.stock_margins[dealt]
    cdef const Margins* member = &solver.ranks.as_member[card >> 2]
    cdef uint64_t signs = HIGH_BITS
    cdef int index
    for index in range(MARGIN_WORDS):
        signs &= node.margins.words[index] + stock.words[index] + member.words[index]
    return signs == HIGH_BITS


cdef void tabulate_groups(RankMargins* margins, bint wrap) noexcept nogil:
    cdef uint64_t members
    cdef int first, length, rank, group = 0
    for first in range(RANKS):
        members = 0
        for length in range(LONGEST_WRAPPED_GROUP if wrap else (RANKS + 1 - first) // 2):
            members |= ACES << 4 * ((first + 2 * length) % RANKS)
            for rank in range(RANKS):
                (<uint8_t*>&margins.as_member[rank])[group] = has(members, 4 * rank)
                (<uint8_t*>&margins.as_neighbour[rank])[group] = has(
                    neighbours(members, wrap), 4 * rank
                )
            group += 1


tabulate_groups(&rank_margins[0], False)
tabulate_groups(&rank_margins[1], True)


cdef inline int byte_of(uint64_t word, int pile) noexcept nogil:
    return word >> 8 * pile & 255


cdef inline uint64_t pile_costs(const Solver* solver, const Node* node) noexcept nogil:
    cdef const uint8_t* by_rank = solver.costs[node.dealt][node.top >> 2]
    cdef uint64_t costs = 0
    cdef int pile
    for pile in range(GOLF_PILES):
        costs |= <uint64_t>by_rank[byte_of(node.pile_tops, pile) >> 2] << 8 * pile
    return costs


cdef inline uint64_t record_costs(Solver* solver, uint32_t heights, uint64_t costs) noexcept nogil:
    """Gives the high bit of each pile's byte where this cost is the lowest yet."""
    cdef uint64_t least = (LOW_BITS >> 8) * NEVER
    cdef uint64_t lower, lower_bytes
    if has(solver.is_written[heights >> 6], heights & 63):
        least = solver.least_dealt[heights]
    solver.is_written[heights >> 6] |= bit(heights & 63)
    lower = ~((costs | HIGH_BITS) - least) & HIGH_BITS
    lower_bytes = (lower >> 7) * 255
    solver.least_dealt[heights] = (least & ~lower_bytes) | (costs & lower_bytes)
    return lower


cdef inline int list_choices(Solver* solver, const Node* node, int* choices) noexcept nogil:
    """Each choice is `order << 8 | cost << 3 | pile`: cheap moves and tall piles come first."""
    cdef uint32_t pruning = solver.search.pruning
    cdef uint64_t costs = pile_costs(solver, node)
    cdef uint64_t piles = record_costs(solver, node.heights, costs)
    cdef uint64_t worth_playing = node.exposed
    cdef int pile, card, cost, count = 0
    if pruning & LONE_CARDS_WAIT:
        worth_playing = without_waiting_cards(node.exposed, solver.state.bottoms)
    while piles:
        pile = lowest(piles) >> 3
        card = byte_of(node.pile_tops, pile)
        cost = byte_of(costs, pile)
        prefetch(&solver.least_dealt[node.heights - solver.strides[pile]])
        choices[count] = (3 * cost + 4 - solver.depths[card]) << 8 | cost << 3 | pile
        # Counted without a branch, which would be mispredicted half the time.
        count += has(worth_playing, card) & (
            has_enough_neighbours(solver, node, card, cost) | (pruning & ENOUGH_NEIGHBOURS == 0)
        )
        piles &= piles - 1
    return count


cdef inline int take_first(int* choices, int count) noexcept nogil:
    cdef int index, choice, first = 0
    for index in range(1, count):
        first = index if choices[index] < choices[first] else first
    choice = choices[first]
    choices[first] = choices[count - 1]
    return choice


cdef inline void play(const Solver* solver, Node* node, int pile, int dealt) noexcept nogil:
    cdef int card = byte_of(node.pile_tops, pile)
    cdef int under = min(solver.state.under[card], <int>NO_CARD)
    add_margins(&node.margins, &solver.ranks.as_member[card >> 2])
    subtract_margins(&node.margins, &solver.ranks.as_neighbour[card >> 2])
    node.pile_tops ^= <uint64_t>(card ^ under) << 8 * pile
    node.exposed = (node.exposed ^ bit(card) | bit(under)) & ~bit(NO_CARD)
    node.heights -= solver.strides[pile]
    node.played += 1
    node.dealt = dealt
    node.top = card


cdef inline void write_moves(Search* search, const Node* node, const Node* child) noexcept nogil:
    cdef int dealt
    for dealt in range(node.dealt, child.dealt):
        search.solution[node.played + dealt] = DEAL
    search.solution[node.played + child.dealt] = move_of(child.top, FOUNDATION)


cdef int explore(Solver* solver, const Node* node) noexcept nogil:
    cdef int choices[GOLF_PILES]
    cdef Node child
    cdef int count, choice, verdict
    if node.heights == 0:
        solver.search.length = node.played + node.dealt
        return WON
    if must_stop(solver.search):
        return UNKNOWN
    for count in range(list_choices(solver, node, choices), 0, -1):
        choice = take_first(choices, count)
        child = node[0]
        play(solver, &child, choice & 7, (choice & 255) >> 3)
        solver.search.nodes += 1
        verdict = explore(solver, &child)
        if verdict == WON:
            write_moves(solver.search, node, &child)
        if verdict != LOST:
            return verdict
    return LOST


cdef inline void set_neighbour_costs(uint8_t* costs, int rank, bint wrap, int cost) noexcept nogil:
    if wrap or rank > 0:
        costs[rank - 1 if rank > 0 else RANKS - 1] = cost
    if wrap or rank < RANKS - 1:
        costs[rank + 1 if rank < RANKS - 1 else 0] = cost


cdef void tabulate_stock(Solver* solver) noexcept nogil:
    cdef const State* state = solver.state
    cdef uint8_t by_dealing[RANK_SLOTS]
    cdef Margins margins
    cdef int dealt, top, rank
    memset(by_dealing, NEVER, RANK_SLOTS)
    memset(&margins, 0, sizeof(Margins))
    for dealt in range(state.stock_size, -1, -1):
        if dealt < state.stock_size:
            rank = state.stock[state.stock_size - 1 - dealt] >> 2
            set_neighbour_costs(by_dealing, rank, state.wrap, dealt + 1)
            add_margins(&margins, &solver.ranks.as_neighbour[rank])
        solver.stock_margins[dealt] = margins
        for top in range(RANKS):
            memcpy(solver.costs[dealt][top], by_dealing, RANK_SLOTS)
            set_neighbour_costs(solver.costs[dealt][top], top, state.wrap, dealt)


cdef void read_piles(Solver* solver, Node* root) noexcept nogil:
    cdef const State* state = solver.state
    cdef uint64_t cards = state.in_piles
    cdef int card, pile
    memset(root, 0, sizeof(Node))
    memset(&root.margins, 128, sizeof(Margins))
    root.pile_tops = LOW_BITS * NO_CARD
    root.exposed = state.exposed
    root.top = state.top
    while cards:
        card = lowest(cards)
        solver.depths[card] = cards_under(state, card)
        add_margins(&root.margins, &solver.ranks.as_neighbour[card >> 2])
        subtract_margins(&root.margins, &solver.ranks.as_member[card >> 2])
        if has(state.exposed, card):
            root.pile_tops ^= <uint64_t>(card ^ NO_CARD) << 8 * pile_of(state, card)
        cards &= cards - 1
    for pile in range(GOLF_PILES):
        solver.strides[pile] = root.heights + 1
        card = byte_of(root.pile_tops, pile)
        if card != NO_CARD:
            root.heights += (solver.depths[card] + 1) * solver.strides[pile]


cdef bint open_table(Solver* solver, size_t size) noexcept nogil:
    cdef size_t flag_words = size // 64 + 1
    solver.is_written = <uint64_t*>allocate(solver.search, (flag_words + size) * sizeof(uint64_t))
    if solver.is_written == NULL:
        return False
    memset(solver.is_written, 0, flag_words * sizeof(uint64_t))
    solver.least_dealt = solver.is_written + flag_words
    return True


cdef int solve_golf(Search* search, const void* state) noexcept nogil:
    cdef Solver solver
    cdef Node root
    solver.search = search
    solver.state = <const State*>state
    solver.ranks = &rank_margins[solver.state.wrap]
    read_piles(&solver, &root)
    tabulate_stock(&solver)
    if not open_table(&solver, root.heights + 1):
        return UNKNOWN
    return explore(&solver, &root)
