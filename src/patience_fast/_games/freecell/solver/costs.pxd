# The evaluation function of the best-first search: a weighted sum that says how far a board seems
# from a win. It orders the search and never decides a verdict.
# `tools/tune.py freecell` tunes the weights, for few nodes and short solutions together.

from libc.stdint cimport uint32_t, uint64_t

from patience_fast._core.base.bits cimport (
    ALL_CARDS, KINGS, bit, count_bits, has, highest, lowest, suit_of,
)
from patience_fast._core.board.layout cimport NO_CARD, PACK_SIZE
from patience_fast._core.board.rules cimport MAX_CELLS
from patience_fast._games.freecell.rules.state cimport (
    MAX_COLUMNS, RANKS, Column, Setup, Tableau, base_of, empty_column, fits, run_of,
)


cdef enum:
    # Costs of a board.
    PER_CARD_IN_PLAY = 13
    PER_MISFIT = 12  # a card that lies on one which it does not fit
    # For a card over a lower one, times the ranks from that lower one up to the king: in sixteenths
    # if the card is buried, and if it is in the column's last run.
    PER_BLOCKED_RANK = 20
    PER_RANK_BLOCKED_BY_RUN = 10
    OVER_LOWER_OF_SUIT = 6  # a buried card, which must then move before it goes out
    PER_LOW_BOTTOM_RANK = 10  # in quarters: a column is best begun by a high card
    CLEARED_COLUMN = -1  # every card in it has moved
    PARKED_OVER_SIX = 9  # high cards are slow to leave a cell
    PARKED_KING = 11
    # What each space saves: a free cell or an empty column.
    FIRST_SPACE = 102
    SECOND_SPACE = 75
    THIRD_SPACE = 60
    FOURTH_SPACE = 51
    FURTHER_SPACE = 27
    # Costs of the line that led to it.
    PER_MOVE = 7
    PER_CARRIED_CARD = -1
    # In quarters, for each earlier board with the same buried cards: it ends long plateaus.
    PER_REPEAT = 18
    PER_REPEAT_KEPT = 28  # on top, for a move that uncovers nothing
    # Costs of a move, which count only until it is made.
    GOES_OUT = -49
    BUILDS = 5
    PARKS = 15
    STARTS_COLUMN = -1
    SAME_COLUMN = -46  # as the move before
    SECOND_CHOICE = 70  # of two cards to build on
    # Of lifting a whole run: by what it uncovers, and by the cards then left over a wanted one.
    EMPTIES_COLUMN = -8
    UNCOVERS_MOVER = -53  # a card that fits on an exposed one
    UNCOVERS_HOLDER = -37  # one on which a card in a cell fits
    UNCOVERS_HOLDER_OF_HEAD = -27
    UNCOVERS_SAFE = -58
    UNCOVERS_WANTED = -57
    LEAVES_ONE_OVER_WANTED = -42
    LEAVES_TWO_OVER_WANTED = -26
    LEAVES_MORE_OVER_WANTED = -16
    # Of its new place.
    COVERS_WANTED = 8  # every card that it fits on lies over a wanted one
    RUN_COVERS_WANTED = 47  # on top, for more than one card
    STARTS_BELOW_NINE = 17
    STARTS_BELOW_JACK = 5
    # Of taking a card from a cell.
    CELL_GOES_OUT = -63
    CELL_BUILDS = -10
    CELL_STARTS_COLUMN = -16
    LAYS_HOLDER = -24  # another card in a cell fits on it
    LAYS_HOLDER_OF_HEAD = -7
    # Of splitting a run by its last card, into a cell or out.
    SPLITS_RUN = 26
    SPLITS_LONG_RUN = 4
    SPLITTING_SHARE = 5  # of the cost of lifting it whole, in sixteenths
    SPLITS_FOR_WANTED = -38  # the run has a wanted card
    # Of all splits into other columns.
    SPLITS_TO_COLUMN = 31
    SPLITS_TO_COLUMN_FOR_WANTED = -31
    SPLITS_WITH_CELLS_FULL = 43

cdef enum:
    GOES_OUT_SAFELY = -4000  # before all else, where no pruning rule has played it already
    MOST_SPACES = MAX_CELLS + MAX_COLUMNS

# A card that has never moved, with all those under it.
cdef struct Stack:
    uint64_t cards
    uint64_t above  # the column's other buried cards
    uint64_t blockers  # every card that outranks the lowest of them
    int blocker_cost  # of each in a run that lies on this card
    int cost  # of a column with this base, but for those
    # The column once this card is exposed.
    Column column
    uint64_t head
    int column_cost
    int relief
    uint32_t pairs
    uint32_t base_pair


cdef inline uint32_t pair_of(int card) noexcept nogil:
    """A bit for a card and its twin, one above that of the pair that fits on them."""
    return 1U << (((card ^ card >> 1 ^ card >> 2) & 1) << 4 | card >> 2)


cdef inline uint32_t pairs_of(uint64_t cards) noexcept nogil:
    cdef uint32_t pairs = 0
    while cards:
        pairs |= pair_of(lowest(cards))
        cards &= cards - 1
    return pairs


cdef inline int bottom_cost(int head) noexcept nogil:
    return CLEARED_COLUMN + ((RANKS - 1 - (head >> 2)) * PER_LOW_BOTTOM_RANK >> 2)


cdef inline int burden(const Stack* stack, uint64_t run) noexcept nogil:
    return count_bits(run & stack.blockers) * stack.blocker_cost


cdef inline int column_cost(const Stack* stacks, Column column) noexcept nogil:
    cdef const Stack* stack = &stacks[base_of(column)]
    if base_of(column) != NO_CARD:
        return stack.cost + burden(stack, column)
    return bottom_cost(highest(run_of(column))) if run_of(column) else 0


cdef inline int relief_of(const Stack* stacks, Column column) noexcept nogil:
    """How the cost changes when the column's run leaves, with that of carrying it."""
    cdef int carrying = (count_bits(run_of(column)) - 1) * PER_CARRIED_CARD
    return stacks[base_of(column)].column_cost - column_cost(stacks, column) + carrying


cdef inline void fill_stack(Stack* stacks, int card, int under) noexcept nogil:
    cdef Stack* stack = &stacks[card]
    cdef const Stack* below = &stacks[under]
    cdef uint64_t linked = -<uint64_t>fits(card, under)
    stack.cards, stack.above = below.cards | bit(card), below.above ^ bit(card)
    cdef int urgency = RANKS - 1 - (lowest(stack.cards) >> 2)
    stack.blockers = ALL_CARDS & -bit(4 * (RANKS - urgency))
    stack.blocker_cost = urgency * PER_RANK_BLOCKED_BY_RUN >> 4
    stack.cost = below.cost + (PER_MISFIT & ~linked)
    stack.cost += has(stack.blockers, card) * (urgency * PER_BLOCKED_RANK >> 4)
    stack.cost += (below.cards & suit_of(card) & (bit(card) - 1) != 0) * OVER_LOWER_OF_SUIT
    stack.column = bit(card) | below.column & linked | <Column>under << PACK_SIZE & ~linked
    stack.head = below.head & linked | bit(card) & ~linked
    stack.pairs = below.pairs & linked | pair_of(card)
    stack.base_pair = below.base_pair & linked | below.pairs & -below.pairs & ~linked
    stack.column_cost = column_cost(stacks, stack.column)
    stack.relief = relief_of(stacks, stack.column)


cdef inline void fill_stacks(
    Stack* stacks, const Setup* setup, const Tableau* board
) noexcept nogil:
    """Fills the entry of NO_CARD, and of each card that is or can become a base."""
    cdef int buried[PACK_SIZE + 1]
    cdef int index, count
    stacks[NO_CARD] = Stack(0, 0, 0, 0, PER_MISFIT, empty_column(), 0, 0, 0, 0, 0)
    for index in range(setup.column_count):
        buried[0], count = base_of(board.columns[index]), 0
        stacks[NO_CARD].above = 0
        while buried[count] != NO_CARD:
            stacks[NO_CARD].above |= bit(buried[count])
            buried[count + 1] = setup.under[buried[count]]
            count += 1
        while count:
            count -= 1
            fill_stack(stacks, buried[count], buried[count + 1])


cdef inline int cell_cost(uint64_t cards) noexcept nogil:
    return count_bits(cards >> 4 * 6) * PARKED_OVER_SIX + count_bits(cards & KINGS) * PARKED_KING


cdef inline void fill_room_costs(int* room_costs) noexcept nogil:
    """By the number of free cells and empty columns together."""
    cdef int[5] worth = [FIRST_SPACE, SECOND_SPACE, THIRD_SPACE, FOURTH_SPACE, FURTHER_SPACE]
    cdef int spaces
    room_costs[0] = 0
    for spaces in range(MOST_SPACES):
        room_costs[spaces + 1] = room_costs[spaces] - worth[min(spaces, 4)]


cdef inline void fill_digging_costs(int* digging_costs) noexcept nogil:
    """By the cards over a wanted one once a run has left."""
    cdef int[3] nearest = [UNCOVERS_WANTED, LEAVES_ONE_OVER_WANTED, LEAVES_TWO_OVER_WANTED]
    cdef int cards
    for cards in range(PACK_SIZE):
        digging_costs[cards] = nearest[cards] if cards < 3 else LEAVES_MORE_OVER_WANTED
