# State abstraction: from a position to the solver's Puzzle and AbstractState.

from libc.stdint cimport uint64_t
from libc.string cimport memset

from patience_fast._core.base.bits cimport KINGS, bit, has, lowest
from patience_fast._core.board.layout cimport PACK_SIZE
from patience_fast._games.klondike.rules.state cimport TALON_SIZE, State, is_linked
from patience_fast._games.klondike.solver.abstract_state cimport (
    HEIGHT_BITS, REDEALS_SHIFT, UNLIMITED, AbstractState, Puzzle, height_weight, reset_options,
)
from patience_fast._games.klondike.solver.lanes cimport LANE_BITS, to_lanes


cdef inline int abstract_column(
    const State* state, int top, uint64_t weight, Puzzle* puzzle, AbstractState* abstract
) noexcept nogil:
    """Splits a column into runs, and gives the number of fixed cards that head them."""
    cdef int cards[PACK_SIZE]
    cdef int card = top, height = 0, depth, head = -1, heads = 0
    cdef uint64_t run = 0
    while card < PACK_SIZE:
        cards[height] = card
        height += 1
        card = state.under[card]
    for depth in range(height):
        card = cards[height - 1 - depth]
        if not is_linked(state, card):
            if depth or not has(KINGS, card):
                head = to_lanes(card)
                puzzle.uncovers[head], puzzle.weights[head] = run, weight
                puzzle.depths[head] = depth
                puzzle.bases |= 0 if heads else bit(head)
                puzzle.bottoms |= 0 if depth else bit(head)
                abstract.fixed |= bit(head)
                heads += 1
            run = 0
        run |= bit(to_lanes(card))
    abstract.up |= run
    return heads


cdef inline void abstract_talon(
    const State* state, Puzzle* puzzle, AbstractState* abstract
) noexcept nogil:
    cdef int place, card
    for place in range(state.talon_size):
        card = abstract.order[place] = to_lanes(state.talon[place])
        abstract.talon |= bit(card)
        puzzle.leading[place] = abstract.talon
        puzzle.weights[card], puzzle.depths[card] = bit(HEIGHT_BITS + place), place
    for place in range(TALON_SIZE // state.draw + 1):
        puzzle.stride |= bit(place * state.draw)
    abstract.size, abstract.waste_size = state.talon_size, state.waste_size
    # No card takes more than one redeal to reach.
    abstract.redeals = state.redeals if 0 <= state.redeals < state.talon_size else UNLIMITED
    if state.draw == 1 and abstract.redeals == UNLIMITED:
        abstract.reserve, abstract.talon = abstract.talon, 0
        abstract.size = abstract.waste_size = 0
    reset_options(puzzle, abstract)


cdef inline void abstract_position(
    const State* state, Puzzle* puzzle, AbstractState* abstract
) noexcept nogil:
    """Talon and columns take 41 bits of the key at most: 24, and 17 for seven columns of four."""
    cdef uint64_t cards = state.exposed, weight = bit(HEIGHT_BITS + state.talon_size)
    memset(puzzle, 0, sizeof(Puzzle))
    memset(abstract, 0, sizeof(AbstractState))
    puzzle.draw, puzzle.worry_back = state.draw, state.worry_back
    abstract_talon(state, puzzle, abstract)
    while cards:
        weight *= 1 + abstract_column(state, lowest(cards), weight, puzzle, abstract)
        cards &= cards - 1
    abstract.key = bit(LANE_BITS - 1) | <uint64_t>abstract.redeals << REDEALS_SHIFT
    cards = state.out
    while cards:
        abstract.out |= bit(to_lanes(lowest(cards)))
        abstract.key += height_weight(to_lanes(lowest(cards)))
        cards &= cards - 1
