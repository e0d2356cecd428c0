# FreeCell's abstract state: a set of boards that differ only in which twin holds which card.
#
# Twins are the two cards of one rank and colour: a pair. The cards that lie on a pair lie straight
# (clubs and diamonds on each other, and so hearts and spades) or crossed. A card that could be
# built on either twin is built on both at once, and the choice is made only when a twin must be
# bare. A single card's move depends on one pair's choice and opens another's, so the choices stay
# independent, and the set is exactly what the same moves can reach.
#
# Pairs are numbered down two chains of 16 bits, from the black kings and from the red, so the pair
# that fits on another is one bit up. Clubs and diamonds are in the low half of a word, and their
# twins in the high half.

from libc.stdint cimport uint32_t, uint64_t

from patience_fast._core.base.bits cimport bit, count_bits, has, highest, lowest
from patience_fast._core.board.layout cimport NO_CARD
from patience_fast._games.freecell.rules.state cimport (
    Column, Setup, Tableau, run_of, uncovered, wanted_cards,
)
from patience_fast._games.freecell.solver.pruning cimport safe_cards


# Kinds of move, in the order tried.
cdef enum:
    GO_OUT
    BUILD
    PARK
    START_COLUMN

cdef struct AbstractState:
    uint64_t runs  # the cards of every column's run
    uint64_t heads  # those of them that lie on a base or on nothing
    uint64_t cells
    uint64_t out  # numbered as usual
    uint64_t barred  # the pairs whose cards cannot lie straight (low half), or crossed (high half)


cdef inline int to_chains(int card) noexcept nogil:
    return (card & 2) << 4 | ((card ^ card >> 1 ^ card >> 2) & 1) << 4 | 12 - (card >> 2)


cdef inline int from_chains(int card) noexcept nogil:
    return (12 - (card & 15)) << 2 | card >> 4 & 2 | (card ^ card >> 4 ^ card >> 5) & 1


cdef inline uint64_t in_chains(uint64_t cards) noexcept nogil:
    cdef uint64_t chained = 0
    while cards:
        chained |= bit(to_chains(lowest(cards)))
        cards &= cards - 1
    return chained


cdef inline uint64_t twins(uint64_t cards) noexcept nogil:
    return cards << 32 | cards >> 32


cdef inline uint64_t either(uint64_t cards) noexcept nogil:
    """Both halves of each pair that has a card among these."""
    return cards | twins(cards)


cdef inline uint64_t both(uint64_t cards) noexcept nogil:
    return cards & twins(cards)


cdef inline uint64_t not_straight(const AbstractState* state) noexcept nogil:
    return either(<uint32_t>state.barred)


cdef inline uint64_t not_crossed(const AbstractState* state) noexcept nogil:
    return either(state.barred >> 32)


cdef inline void bar(AbstractState* state, uint64_t straight, uint64_t crossed) noexcept nogil:
    """Rules out one way for the pairs of some cards, and the other way for those of others."""
    state.barred |= <uint32_t>either(straight) | either(crossed) << 32


cdef inline uint64_t holding(const AbstractState* state) noexcept nogil:
    """The cards that hold another if all lie straight. If crossed, their twins do."""
    return (state.runs & ~state.heads) >> 1


cdef inline uint64_t bare_cards(const AbstractState* state) noexcept nogil:
    """On some board of the set."""
    cdef uint64_t held = holding(state)
    return state.runs & ~((held | not_straight(state)) & (twins(held) | not_crossed(state)))


cdef inline void add_run(AbstractState* state, Column column) noexcept nogil:
    cdef uint64_t run = in_chains(run_of(column))
    if run:
        state.runs |= run
        state.heads |= bit(to_chains(highest(run_of(column))))
        bar(state, run & twins(run) >> 1, run & run >> 1)


cdef inline AbstractState abstract_board(const Setup* setup, const Tableau* board) noexcept nogil:
    cdef AbstractState state = AbstractState(0, 0, in_chains(board.cells), board.out, 0)
    cdef int index
    for index in range(setup.column_count):
        add_run(&state, board.columns[index])
    return state


cdef inline bint is_buried(const AbstractState* state, int card) noexcept nogil:
    return not (has(state.out, card) or has(state.runs | state.cells, to_chains(card)))


cdef inline void move_card(
    const Setup* setup, AbstractState* state, int chained, int kind
) noexcept nogil:
    cdef uint64_t card = bit(chained), held = holding(state)
    cdef int under = setup.under[from_chains(chained)]
    bar(state, card & state.runs & held, card & state.runs & twins(held))
    state.runs &= ~card
    state.heads &= ~card
    state.cells &= ~card
    state.barred &= either(holding(state))
    if kind == GO_OUT:
        state.out |= bit(from_chains(chained))
    elif kind == PARK:
        state.cells |= card
    elif kind == BUILD:
        bar(state, card >> 1 & ~state.runs, twins(card) >> 1 & ~state.runs)
        state.runs |= card
    else:
        state.runs |= card
        state.heads |= card
    # While the card that began under this one is buried, this one has not moved.
    if under != NO_CARD and is_buried(state, under):
        add_run(state, uncovered(setup, under))


cdef inline uint64_t builders(const AbstractState* state) noexcept nogil:
    """The cards that have a place to be built, other than one that the set has already."""
    cdef uint64_t runs = state.runs, held = holding(state)
    cdef uint64_t places = runs & ~not_straight(state) | twins(runs) & ~not_crossed(state)
    cdef uint64_t crossings = held & ~twins(held) & both(runs) & either(state.barred)
    return (places & ~held | crossings) << 1


cdef inline uint64_t movers(
    const Setup* setup, const AbstractState* state, int kind
) noexcept nogil:
    cdef uint64_t bare = bare_cards(state)
    cdef uint64_t free = bare | state.cells
    if kind == GO_OUT:
        return free & in_chains(wanted_cards(state.out))
    if kind == BUILD:
        return free & builders(state)
    if kind == PARK:
        return bare if count_bits(state.cells) < setup.cell_count else 0
    return free if count_bits(state.heads) < setup.column_count else 0


cdef inline void play_safe_cards(const Setup* setup, AbstractState* state) noexcept nogil:
    """SAFE_CARDS, though it drops the boards on which a safe card is covered.

    On those its twin is bare, and it holds a child and perhaps a grandchild, which are wanted. The
    board that is kept can send them out from the twin. It is then ahead only by cards that
    `safe_cards` shows to be of no use in play.
    """
    cdef uint64_t safe
    while True:
        safe = in_chains(safe_cards(state.out)) & (bare_cards(state) | state.cells)
        if safe == 0:
            return
        move_card(setup, state, lowest(safe), GO_OUT)


cdef inline uint64_t may_hold(const AbstractState* state, uint64_t built) noexcept nogil:
    """The cards that hold one of these on some board of the set."""
    return built >> 1 & ~not_straight(state) | twins(built) >> 1 & ~not_crossed(state)


cdef inline void reopen_choices(
    const Setup* setup, AbstractState* state, int stretch
) noexcept nogil:
    """Lets twins exchange what they hold, where one holds a run that is short enough to move.

    Each space counts as a third of `stretch`, which is generous. That only adds boards to the set,
    so it loses no win, and it spares the search many sets that differ by little. With a stretch of
    1 a lone card may cross to a bare twin and no more, so a win is a real one.
    """
    cdef int spaces = setup.cell_count + setup.column_count - count_bits(state.cells | state.heads)
    cdef uint64_t built = state.runs & ~state.heads
    cdef uint64_t heavy = built  # those that may make a run of more cards than there are spaces
    cdef int _space
    for _space in range(spaces * (stretch // 3)):
        heavy = built & may_hold(state, heavy)
        if not heavy:
            break
    # A bare twin is one more space.
    heavy = both(heavy) | built & ~twins(built) & may_hold(state, heavy)
    state.barred &= ~both(state.runs) | either(heavy) >> 1
