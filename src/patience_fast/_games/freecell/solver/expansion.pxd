# Node expansion with deferred evaluation: a move is priced from the column that it leaves, and made
# only when its turn comes. On an ordinary deal, nine in ten never are. So only a board's cheapest
# untried move is queued, and the rest wait beside the board as offers, of four bytes each.
#
# Each column makes three offers: its last card to a cell, and its run onto a card or into an empty
# column. The loops over the columns have no branch and only 32-bit words, so that the compiler
# prices eight columns at once. One more offer stands for all the splits of a run between columns.

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memset

from patience_fast._core.base.bits cimport ALL_CARDS, bit, count_bits, has, lowest
from patience_fast._core.board.layout cimport NO_CARD, PACK_SIZE
from patience_fast._core.board.rules cimport MAX_CELLS, Move
from patience_fast._games.freecell.rules.state cimport (
    IN_CELL, MAX_COLUMNS, OUT, RANKS, Setup, base_of, children, wanted_cards,
)
from patience_fast._games.freecell.solver cimport costs
from patience_fast._games.freecell.solver.costs cimport (
    MOST_SPACES, Stack, bottom_cost, cell_cost, pair_of, pairs_of,
)
from patience_fast._games.freecell.solver.pruning cimport COLUMN_ORDER
from patience_fast._games.freecell.solver.reached cimport Reached


cdef enum:
    REPEAT_BITS = 10
    REPEAT_SLOTS = 1 << REPEAT_BITS
    BASE_COST = 640  # added to all, so that few are below zero
    PRIORITY_SHIFT = 3  # from a cost

    # Destinations that are settled only when the step is taken.
    ANY_PARENT = 12
    ANY_VACANCY = 13
    ANY_SPLIT = 14

    OFFER_BLOCK = 8  # so many are compared at a time
    MOST_OFFERS = 3 * MAX_COLUMNS + 2 * MAX_CELLS + 4 + 1 + OFFER_BLOCK
    FREE_OFFER = 1 << 15  # the price of a move that changes no cost

    # Sets of pairs.
    ABOVE_SIX = 0x1FC01FC0
    ABOVE_EIGHT = 0x1F001F00
    ABOVE_TEN = 0x1C001C00
    KING_PAIRS = 0x10001000

cdef extern from *:
    const uint32_t NO_OFFER "0xFFFFFFFFU"

# A move's price, above its step.
ctypedef uint32_t Offer

# An expanded board. Its offers follow it in memory.
cdef struct Expanded:
    Reached reached
    int cost  # to which the prices are added
    int blocks  # of offers, filled up with NO_OFFER
    Offer last  # the one queued last, or 0

# What stays the same through one search, and what pricing learns on the way.
cdef struct Pricing:
    Setup setup
    Stack stacks[NO_CARD + 1]
    int room_costs[MOST_SPACES + 1]
    int digging_costs[PACK_SIZE]
    uint8_t repeats[REPEAT_SLOTS]  # boards expanded, by a hash of their buried cards

cdef struct Expansion:
    Expanded board
    Offer offers[MOST_OFFERS]
    int lifting_costs[MAX_COLUMNS]  # of each column's whole run
    uint32_t has_wanted[MAX_COLUMNS]  # buried: all ones, or none

# What all the moves from one board have in common. Its sets are of pairs.
cdef struct Common:
    uint32_t builders  # those that fit on an exposed card
    uint32_t harmless_builders  # on one that lies over no wanted card
    uint32_t holders  # those that a card in a cell fits on
    uint32_t head_holders
    uint32_t wanted  # those that have a wanted card in a run
    int column_count
    int free_cells
    int vacancies
    int longest_move
    int filling_cost  # of a space
    int emptying_cost
    int staying_cost  # of a move that uncovers nothing


# A node's move is a step: a card and the two places. NO_CARD stands for the column's last card if
# that goes to a cell, and otherwise for the head of its run.
cdef inline Move step_of(int card, int source, int destination) noexcept nogil:
    return card | source << 8 | destination << 12


cdef inline int source_of(Move step) noexcept nogil:
    return step >> 8 & 15


cdef inline int destination_of(Move step) noexcept nogil:
    return step >> 12


cdef inline Offer offer_of(int card, int source, int destination, int price) noexcept nogil:
    return <Offer>(FREE_OFFER + price) << 16 | card | source << 8 | destination << 12


cdef inline int price_of(Offer offer) noexcept nogil:
    return <int>(offer >> 16) - FREE_OFFER


cdef inline Offer next_offer(const Expanded* board) noexcept nogil:
    """The cheapest after the last, or NO_OFFER."""
    cdef const Offer* offers = <const Offer*>(board + 1)
    cdef Offer first = board.last + 1, gap = NO_OFFER - first
    cdef size_t index
    for index in range(<size_t>board.blocks * OFFER_BLOCK):
        gap = min(gap, <Offer>(offers[index] - first))
    return first + gap


cdef inline int if_any(uint32_t pairs, int cost) noexcept nogil:
    return cost & -<int>(pairs != 0)


cdef inline Offer if_none(uint32_t pairs) noexcept nogil:
    """NO_OFFER, which spoils any offer that it is joined to; or else 0."""
    return -<Offer>(pairs == 0)


cdef inline bint is_better_to_cover(
    const Pricing* pricing, const Reached* reached, int column, int other
) noexcept nogil:
    """Whether the lowest buried card is higher than the other column's."""
    cdef uint64_t cards = pricing.stacks[base_of(reached.board.columns[column])].cards
    cdef uint64_t others = pricing.stacks[base_of(reached.board.columns[other])].cards
    return lowest(cards | bit(NO_CARD)) > lowest(others | bit(NO_CARD))


cdef inline void price_board(Expansion* parent, Pricing* pricing, Common* common) noexcept nogil:
    cdef const Reached* reached = &parent.board.reached
    cdef uint64_t out = reached.board.out, cells = reached.board.cells
    common.column_count = pricing.setup.column_count
    common.vacancies = common.column_count - count_bits(reached.heads)
    common.free_cells = pricing.setup.cell_count - count_bits(cells)
    common.longest_move = min((common.free_cells + 1) << common.vacancies, 2 * RANKS)
    cdef int spaces = common.free_cells + common.vacancies
    cdef const int* room = &pricing.room_costs[spaces]
    cdef uint64_t in_view = reached.runs | cells | out
    cdef uint8_t* repeats = &pricing.repeats[in_view * 0x9E3779B97F4A7C15ULL >> 64 - REPEAT_BITS]
    common.filling_cost, common.emptying_cost = room[-(spaces > 0)] - room[0], room[1] - room[0]
    common.staying_cost = repeats[0] * costs.PER_REPEAT_KEPT >> 2
    parent.board.cost = (
        BASE_COST + reached.cost + room[0] + cell_cost(cells) + (repeats[0] * costs.PER_REPEAT >> 2)
        + count_bits(ALL_CARDS & ~out) * costs.PER_CARD_IN_PLAY
    )
    repeats[0] += repeats[0] < 255


cdef inline void price_digging(
    Expansion* parent, const Pricing* pricing, Common* common, uint64_t wanted
) noexcept nogil:
    cdef const Reached* reached = &parent.board.reached
    cdef uint64_t buried = ~(reached.runs | reached.board.cells | reached.board.out)
    cdef uint64_t cards = wanted & buried
    cdef int card, column, over
    memset(parent.lifting_costs, 0, sizeof(parent.lifting_costs))
    memset(parent.has_wanted, 0, sizeof(parent.has_wanted))
    while cards:
        card = lowest(cards)
        column, over = reached.places[card], count_bits(pricing.stacks[card].above & buried)
        parent.lifting_costs[column] += (
            pricing.digging_costs[over] + (has(reached.safe, card) > over) * costs.UNCOVERS_SAFE
        )
        parent.has_wanted[column] = ~0U
        cards &= cards - 1
    common.wanted = pairs_of(wanted & reached.runs)


cdef inline void survey_pairs(const Expansion* parent, Common* common) noexcept nogil:
    cdef uint32_t run, exposed = 0, harmless = 0, heads = 0
    cdef size_t index
    for index in range(<size_t>common.column_count):
        run = parent.board.reached.pairs[index]
        exposed |= run & -run
        harmless |= run & -run & ~parent.has_wanted[index]
        heads |= run & ~(run >> 1)
    common.builders, common.harmless_builders = exposed >> 1, harmless >> 1
    common.head_holders = heads << 1
    common.holders = parent.board.reached.cell_pairs << 1


cdef inline int last_card_cost(const Common* common, uint32_t run, int lifting) noexcept nogil:
    """Of taking only a run's last card, given that of lifting it whole."""
    cdef uint32_t rest = run & (run - 1)
    cdef int cost = costs.SPLITS_RUN + common.staying_cost + (lifting * costs.SPLITTING_SHARE >> 4)
    cost += if_any(rest & (rest - 1), costs.SPLITS_LONG_RUN)
    cost += if_any(rest & common.wanted, costs.SPLITS_FOR_WANTED)
    return lifting + if_any(rest, cost - lifting)


cdef inline int offer_builds(Expansion* parent, const Common* common) noexcept nogil:
    """Also completes the lifting costs. Like the next two, it gives the offers so far."""
    cdef uint32_t run, head, base, covering
    cdef int index, price
    for index in range(common.column_count):
        run, base = parent.board.reached.pairs[index], parent.board.reached.base_pairs[index]
        head = run & ~(run >> 1)
        price = parent.lifting_costs[index] + parent.board.reached.reliefs[index]
        price += if_any(base & common.builders, costs.UNCOVERS_MOVER)
        price += if_any(base & common.holders, costs.UNCOVERS_HOLDER)
        price += if_any(base & common.head_holders, costs.UNCOVERS_HOLDER_OF_HEAD)
        price += (common.emptying_cost + costs.EMPTIES_COLUMN) & if_none(base)
        parent.lifting_costs[index] = price
        covering = if_none(head & common.harmless_builders)
        price += covering & (costs.COVERS_WANTED + if_any(run ^ head, costs.RUN_COVERS_WANTED))
        parent.offers[index] = offer_of(NO_CARD, index, ANY_PARENT, price + costs.BUILDS) | if_none(
            head & common.builders & ~(run << common.longest_move)
        )
    return common.column_count


cdef inline int offer_parking(
    Expansion* parent, const Common* common, int resting_column
) noexcept nogil:
    cdef uint32_t run, top
    cdef int index, price
    for index in range(common.column_count):
        run = parent.board.reached.pairs[index]
        top = run & -run
        price = last_card_cost(common, run, parent.lifting_costs[index])
        price += common.filling_cost + costs.PARKS
        price += if_any(top & ABOVE_SIX, costs.PARKED_OVER_SIX)
        price += if_any(top & KING_PAIRS, costs.PARKED_KING)
        parent.offers[common.column_count + index] = offer_of(
            NO_CARD, index, IN_CELL, price
        ) | if_none(if_any(index ^ resting_column, top))
    return 2 * common.column_count


cdef inline int offer_starts(
    Expansion* parent, const Common* common, int count, uint32_t pruning
) noexcept nogil:
    cdef uint32_t run, head, movers
    cdef int index, price
    for index in range(common.column_count):
        run = parent.board.reached.pairs[index]
        head = run & ~(run >> 1)
        price = parent.lifting_costs[index] + common.filling_cost
        price += costs.CLEARED_COLUMN + costs.STARTS_COLUMN
        price += if_any(head & ~ABOVE_EIGHT, costs.STARTS_BELOW_NINE)
        price += if_any(head & ~ABOVE_TEN, costs.STARTS_BELOW_JACK)
        movers = head & ~(run << common.longest_move // 2)
        movers = if_any(parent.board.reached.base_pairs[index] | ~pruning & COLUMN_ORDER, movers)
        parent.offers[count + index] = offer_of(NO_CARD, index, ANY_VACANCY, price)
        parent.offers[count + index] |= if_none(movers)
    return count + common.column_count


cdef inline int offer_cell_cards(
    Expansion* parent, const Common* common, int count, uint64_t cards
) noexcept nogil:
    cdef uint32_t pair
    cdef int card, price, covering
    while cards:
        card = lowest(cards)
        pair = pair_of(card)
        price = common.emptying_cost + common.staying_cost - cell_cost(bit(card))
        price += if_any(pair & common.holders, costs.LAYS_HOLDER)
        price += if_any(pair & common.head_holders, costs.LAYS_HOLDER_OF_HEAD)
        covering = if_any(pair & ~common.harmless_builders, costs.COVERS_WANTED)
        parent.offers[count] = offer_of(
            card, IN_CELL, ANY_PARENT, price + covering + costs.CELL_BUILDS
        )
        count += pair & common.builders != 0
        price += bottom_cost(card) + costs.CELL_STARTS_COLUMN - common.emptying_cost
        parent.offers[count] = offer_of(card, IN_CELL, ANY_VACANCY, price)
        count += common.vacancies != 0
        cards &= cards - 1
    return count


cdef inline int offer_going_out(
    Expansion* parent, const Common* common, int count, uint64_t cards
) noexcept nogil:
    cdef const Reached* reached = &parent.board.reached
    cdef int card, source, price
    while cards:
        card = lowest(cards)
        source, price = reached.places[card], common.emptying_cost + costs.CELL_GOES_OUT
        if source != IN_CELL:
            price = last_card_cost(common, reached.pairs[source], parent.lifting_costs[source])
            price += costs.GOES_OUT
        price += has(reached.safe, card) * costs.GOES_OUT_SAFELY
        parent.offers[count] = offer_of(card, source, OUT, price)
        count, cards = count + 1, cards & (cards - 1)
    return count


cdef inline int offer_splits(Expansion* parent, const Common* common, int count) noexcept nogil:
    cdef const Reached* reached = &parent.board.reached
    cdef int price = costs.SPLITS_TO_COLUMN + common.staying_cost
    price += if_any(common.wanted, costs.SPLITS_TO_COLUMN_FOR_WANTED)
    price += (common.free_cells == 0) * costs.SPLITS_WITH_CELLS_FULL
    parent.offers[count] = offer_of(0, IN_CELL, ANY_SPLIT, price)
    cdef uint64_t movers = children(reached.exposed) | -<uint64_t>(common.vacancies != 0)
    return count + (reached.runs & ~reached.heads & movers != 0)


cdef inline void list_offers(
    Expansion* parent, Pricing* pricing, int last_source, int resting, uint32_t pruning
) noexcept nogil:
    """Leaves out the commonest moves of the `resting` card: see SAME_CARD."""
    cdef const Reached* reached = &parent.board.reached
    cdef uint64_t wanted = wanted_cards(reached.board.out)
    cdef uint64_t free = (reached.exposed | reached.board.cells) & ~bit(resting)
    cdef Common common
    price_board(parent, pricing, &common)
    price_digging(parent, pricing, &common, wanted)
    if last_source < IN_CELL:
        parent.lifting_costs[last_source] += costs.SAME_COLUMN
    survey_pairs(parent, &common)
    cdef int count = offer_builds(parent, &common)
    if common.free_cells:
        count = offer_parking(
            parent, &common, reached.places[resting] if has(reached.exposed, resting) else OUT
        )
    if common.vacancies:
        count = offer_starts(parent, &common, count, pruning)
    cdef uint64_t movers = ALL_CARDS if common.vacancies else children(reached.exposed)
    count = offer_cell_cards(parent, &common, count, free & reached.board.cells & movers)
    count = offer_going_out(parent, &common, count, free & wanted)
    count = offer_splits(parent, &common, count)
    memset(&parent.offers[count], 0xFF, OFFER_BLOCK * sizeof(Offer))
    parent.board.blocks = (count + OFFER_BLOCK - 1) // OFFER_BLOCK
