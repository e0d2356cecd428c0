# A board as the best-first search keeps it: with its cost, and what pricing its moves needs to
# know, all brought up to date by each move.

from libc.stdint cimport uint8_t, uint16_t, uint32_t, uint64_t
from libc.string cimport memcpy, memset

from patience_fast._core.base.bits cimport ALL_CARDS, bit, count_bits, has, lowest
from patience_fast._core.board.layout cimport NO_CARD, PACK_SIZE
from patience_fast._core.board.rules cimport CELL, EMPTY_PILE, NO_MOVE, Move, move_of
from patience_fast._games.freecell.rules.state cimport (
    IN_CELL, MAX_COLUMNS, OUT, Column, Setup, Tableau, base_of, head_of, run_from, run_of,
    support_of, top_of,
)
from patience_fast._games.freecell.solver.costs cimport (
    PER_CARRIED_CARD, PER_MOVE, Stack, bottom_cost, burden, column_cost, pair_of, pairs_of,
    relief_of,
)
from patience_fast._games.freecell.solver.pruning cimport safe_cards


cdef struct Reached:
    Tableau board
    uint64_t runs  # the cards of every column's run
    uint64_t heads
    uint64_t exposed
    uint64_t safe
    uint64_t on_high_twin  # of the cards in runs, those that lie on a heart or a spade
    # For each column: the pairs of its run and of its base (see `pair_of`), and `relief_of`.
    uint32_t pairs[MAX_COLUMNS]
    uint32_t base_pairs[MAX_COLUMNS]
    int reliefs[MAX_COLUMNS]
    uint32_t cell_pairs
    int cost  # of the columns, and of the line that led here
    uint16_t length  # of that line, without the cards that went out
    Move move  # its last step, or NO_MOVE if that played a card out
    # Each card's place, except in the middle of a run. For one that is out, how many went before.
    uint8_t places[PACK_SIZE + 1]


cdef inline void copy_board(Reached* copy, const Reached* reached) noexcept nogil:
    """In two halves: gcc copies the whole with a string instruction, which is slow to start."""
    cdef size_t half = sizeof(Reached) // 64 * 32
    memcpy(copy, reached, half)
    memcpy(<char*>copy + half, <const char*>reached + half, sizeof(Reached) - half)


cdef inline void note_support(Reached* reached, int card, int support) noexcept nogil:
    reached.on_high_twin &= ~bit(card)
    reached.on_high_twin |= <uint64_t>(support >> 1 & 1) << card


cdef inline void reach_start(
    Reached* reached, const Stack* stacks, const Setup* setup, const Tableau* board
) noexcept nogil:
    cdef Column column
    cdef uint64_t cards
    cdef int index, card
    memset(reached, 0, sizeof(Reached))
    memset(reached.places, IN_CELL, PACK_SIZE)
    reached.board, reached.move = board[0], NO_MOVE
    reached.safe, reached.cell_pairs = safe_cards(board.out), pairs_of(board.cells)
    for index in range(setup.column_count):
        column = board.columns[index]
        reached.runs |= run_of(column)
        reached.heads |= head_of(column)
        reached.exposed |= top_of(column)
        reached.cost += column_cost(stacks, column)
        reached.reliefs[index] = relief_of(stacks, column)
        reached.pairs[index] = pairs_of(run_of(column))
        reached.base_pairs[index] = pairs_of(bit(base_of(column)) & ALL_CARDS)
        cards = run_of(column)
        while cards:
            reached.places[lowest(cards)] = index
            note_support(reached, lowest(cards), support_of(board, index, lowest(cards)))
            cards &= cards - 1
        card = base_of(column)
        while card != NO_CARD:
            reached.places[card] = index
            note_support(reached, card, setup.under[card])
            card = setup.under[card]


cdef inline uint64_t lift(
    Reached* reached, const Stack* stacks, int card, int source
) noexcept nogil:
    """Takes a card from its place, with any that lie on it, and gives them."""
    if source == IN_CELL:
        reached.board.cells ^= bit(card)
        reached.cell_pairs ^= pair_of(card) * (not has(reached.board.cells, card ^ 3))  # its twin
        return bit(card)
    cdef Column column = reached.board.columns[source]
    cdef const Stack* stack = &stacks[base_of(column)]
    cdef uint64_t run = run_from(column, card)
    cdef int eased, carrying
    if has(reached.heads, card):
        column = stack.column
        reached.heads ^= bit(card) | stack.head
        reached.cost += reached.reliefs[source]
        reached.reliefs[source] = stack.relief
        reached.pairs[source], reached.base_pairs[source] = stack.pairs, stack.base_pair
    else:
        column ^= run
        eased, carrying = burden(stack, run), count_bits(run) * PER_CARRIED_CARD
        reached.cost += carrying - PER_CARRIED_CARD - eased
        reached.reliefs[source] += eased - carrying
        reached.pairs[source] &= -2 * pair_of(card)
    reached.board.columns[source] = column
    reached.runs = reached.runs ^ run | run_of(column)
    reached.exposed = reached.exposed & ~run | top_of(column)
    reached.places[lowest(column)] = source
    return run


cdef inline void send_out(Reached* reached, int card) noexcept nogil:
    reached.places[card] = count_bits(reached.board.out)
    reached.board.out |= bit(card)
    reached.safe = safe_cards(reached.board.out)


cdef inline int lay(
    Reached* reached, const Stack* stacks, int card, uint64_t run, int destination
) noexcept nogil:
    """Puts a lifted run in a column, and gives the move's target."""
    cdef Column column = reached.board.columns[destination]
    cdef int cost, target = lowest(column)
    if run_of(column):
        cost = burden(&stacks[base_of(column)], run)
        note_support(reached, card, target)
    else:
        cost, target = bottom_cost(card), EMPTY_PILE + destination
        reached.heads |= bit(card)
        reached.reliefs[destination] = -PER_CARRIED_CARD
    reached.board.columns[destination] = column | run
    reached.cost += cost
    reached.reliefs[destination] += count_bits(run) * PER_CARRIED_CARD - cost
    reached.pairs[destination] |= 2 * pair_of(card) - (pair_of(card) >> count_bits(run) - 1)
    reached.runs |= run
    reached.exposed = reached.exposed ^ top_of(column) | run & -run
    reached.places[card] = reached.places[lowest(run)] = destination
    return target


cdef inline void make_step(
    Reached* reached, const Stack* stacks, int card, int source, int destination
) noexcept nogil:
    cdef uint64_t run = lift(reached, stacks, card, source)
    if destination == IN_CELL:
        reached.board.cells |= run
        reached.cell_pairs |= pair_of(card)
        reached.places[card] = IN_CELL
        reached.move = move_of(card, CELL)
    elif destination == OUT:
        send_out(reached, card)
        reached.move = NO_MOVE
        return
    else:
        reached.move = move_of(card, lay(reached, stacks, card, run, destination))
    reached.cost += PER_MOVE
    reached.length += 1


cdef inline bint play_safe_cards(Reached* reached, const Stack* stacks) noexcept nogil:
    """Gives whether there were any."""
    cdef uint64_t safe, before = reached.board.out
    cdef int card
    while True:
        safe = reached.safe & (reached.exposed | reached.board.cells)
        if safe == 0:
            return reached.board.out != before
        card = lowest(safe)
        lift(reached, stacks, card, reached.places[card])
        send_out(reached, card)
