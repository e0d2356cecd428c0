# Klondike's abstract state. Which of two twins (lanes.pxd) a card rests on makes no difference,
# since it can cross over, and neither does the order of the columns. So the state says only which
# cards are where, and its key fits one word exactly. Cards are numbered as in lanes.pxd.
#
# fixed    a column's card that has yet to move: buried, or at the head of the face-up run
# resting  face up and not fixed: on a card that it fits, or a king at the bottom of a column
# reserve  a talon card that can be played at any time: all, with draw 1 and unlimited redeals
# pair     a card and its twin
# place    a card's index in the talon as it is now

from libc.stdint cimport uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from patience_fast._core.base.bits cimport bit, count_bits, has, lowest, only_lowest
from patience_fast._games.klondike.rules.state cimport COLUMNS, TALON_SIZE
from patience_fast._games.klondike.solver.lanes cimport (
    LANE_BITS, LANE_CARDS, LANE_KINGS, children, either, next_out, open_pairs, parents, safe_cards,
)
from patience_fast._games.klondike.solver.pruning cimport HARMLESS_DRAWS, SAFE_CARDS


cdef enum:
    # A key's low bits are the four foundations' heights, and its high bits the redeals left.
    HEIGHT_BITS = 16
    HEIGHTS = (1 << HEIGHT_BITS) - 1
    REDEALS_SHIFT = 58
    UNLIMITED = 31

    # An option is a way for a win to take its next talon card. There is a bit for each place, and
    # one for all else: spending a counted redeal first, or taking no talon card at all.
    PLACES = (1 << TALON_SIZE) - 1
    OTHER_OPTIONS = 1 << TALON_SIZE

    # A play is a card that comes to rest in the columns, or GOES_OUT plus a card.
    GOES_OUT = 64
    CARD_OF_PLAY = 63
    NO_PLAY = 255

# What stays the same through one search.
cdef struct Puzzle:
    uint64_t uncovers[LANE_BITS]  # the run beneath each fixed card
    uint64_t leading[TALON_SIZE]  # by its first place: a talon card and all before it
    uint64_t weights[LANE_BITS]  # what a card's first move adds to the key
    uint64_t bases  # each column's lowest fixed card
    uint64_t bottoms  # those bases that have nothing beneath them
    uint64_t stride  # every `draw`-th bit, from bit 0
    uint64_t floating  # pairs that need nothing to rest on: none, except in a relaxation
    uint32_t pruning
    int draw
    bint worry_back
    uint8_t depths[LANE_BITS]  # cards beneath a fixed card, or before a talon card, at the start

cdef struct AbstractState:
    uint64_t up  # face up in the columns, in a run that can move
    uint64_t fixed
    uint64_t out
    uint64_t talon  # without the reserve
    uint64_t reserve
    uint64_t key  # determines all of the above and `redeals`; never 0
    # The cards that are known to lose if they go out now, or come to rest now: see `wake`.
    uint64_t asleep_going_out
    uint64_t asleep_to_rest
    uint8_t order[2 * TALON_SIZE]  # the talon, then room to close a gap with a copy of fixed size
    # The options that are not yet known to lose.
    uint32_t options
    uint8_t size
    uint8_t waste_size
    uint8_t redeals


cdef inline uint32_t in_pass(const Puzzle* puzzle, int size, int waste_size) noexcept nogil:
    """The places that are on top of the waste now, or after deals that need no redeal."""
    cdef uint32_t end = 1 << size
    return (puzzle.stride << waste_size >> 1) & (end - 1) | end >> 1


cdef inline uint32_t in_this_pass(const Puzzle* puzzle, const AbstractState* state) noexcept nogil:
    return in_pass(puzzle, state.size, state.waste_size)


cdef inline uint32_t in_next_pass(const Puzzle* puzzle, const AbstractState* state) noexcept nogil:
    return in_pass(puzzle, state.size, 0) if state.redeals else 0


cdef inline void reset_options(const Puzzle* puzzle, AbstractState* state) noexcept nogil:
    state.options = in_this_pass(puzzle, state) | OTHER_OPTIONS
    if state.redeals == UNLIMITED:
        state.options |= in_next_pass(puzzle, state)


cdef inline uint64_t cards_at(const AbstractState* state, uint32_t places) noexcept nogil:
    cdef uint64_t cards = 0
    while places:
        cards |= bit(state.order[lowest(places)])
        places &= places - 1
    return cards


cdef inline uint64_t cards_in_reach(
    const Puzzle* puzzle, const AbstractState* state
) noexcept nogil:
    """The talon cards that dealing can bring up."""
    return cards_at(state, in_this_pass(puzzle, state) | in_next_pass(puzzle, state))


cdef inline uint64_t cards_on_offer(
    const Puzzle* puzzle, const AbstractState* state, uint64_t in_reach
) noexcept nogil:
    """Those of them that the options allow. No redeal is spent on a card of this pass."""
    cdef uint32_t now = in_this_pass(puzzle, state), later = in_next_pass(puzzle, state) & ~now
    if state.redeals != UNLIMITED and state.options & OTHER_OPTIONS:
        later = 0
    return in_reach & ~cards_at(state, (now | later) & ~state.options)


cdef inline uint64_t resting(
    const Puzzle* puzzle, const AbstractState* state, uint64_t up
) noexcept nogil:
    return up & ~(state.fixed | puzzle.floating)


cdef inline bint has_empty_column(
    const Puzzle* puzzle, const AbstractState* state, uint64_t up
) noexcept nogil:
    cdef uint64_t kings = resting(puzzle, state, up) & LANE_KINGS
    return count_bits(state.fixed & puzzle.bases | kings) < COLUMNS


cdef inline uint64_t height_weight(int card) noexcept nogil:
    return bit(card >> 4 << 2)


cdef inline int place_of(const Puzzle* puzzle, const AbstractState* state, int card) noexcept nogil:
    """The key has a bit for each talon card that has been taken."""
    cdef int before = puzzle.depths[card]
    return before - count_bits(state.key >> HEIGHT_BITS & (bit(before) - 1))


cdef inline void leave_talon(const Puzzle* puzzle, AbstractState* state, int card) noexcept nogil:
    cdef uint8_t rest[TALON_SIZE]
    cdef int place = place_of(puzzle, state, card)
    if state.redeals != UNLIMITED and not has(in_this_pass(puzzle, state), place):
        state.redeals -= 1
        state.key -= bit(REDEALS_SHIFT)
    memcpy(rest, &state.order[place + 1], TALON_SIZE)
    memcpy(&state.order[place], rest, TALON_SIZE)
    state.talon ^= bit(card)
    state.size -= 1
    state.waste_size = place
    reset_options(puzzle, state)


cdef inline void make_play(const Puzzle* puzzle, AbstractState* state, int play) noexcept nogil:
    cdef int card = play & CARD_OF_PLAY
    cdef uint64_t mask = bit(card)
    if mask & state.out:
        state.out ^= mask
        state.key -= height_weight(card)
    elif mask & (state.fixed | state.reserve | state.talon):
        state.key += puzzle.weights[card]
        state.up |= puzzle.uncovers[card]
        state.fixed &= ~mask
        state.reserve &= ~mask
        if mask & state.talon:
            leave_talon(puzzle, state, card)
    if play & GOES_OUT:
        state.up &= ~mask
        state.out |= mask
        state.key += height_weight(card)
    else:
        state.up |= mask


cdef inline void wake(AbstractState* state, int play) noexcept nogil:
    """SLEEP_SETS (Godefroid, 1990): forgets the plays that may not commute with the next.

    A play that loses before another also loses after it, if the two could then have been made in
    the first order, to the same end. A card that comes to rest can hinder only its twin from
    resting (a king, any king) and its parents from going out. One that goes out can hinder only its
    children from resting and its twin from going out. The order of two talon cards matters, since
    it decides how far the talon is dealt. Floating cards hinder nothing and nothing hinders them.
    So a play that is left asleep leads to a lost state, whatever the path, and the table may keep
    what follows from that. It is lost only in the game being searched: a relaxation starts afresh.
    """
    cdef uint64_t card = bit(play & CARD_OF_PLAY), pair = either(card)
    cdef uint64_t talon = state.talon & -<uint64_t>(card & state.talon != 0)
    cdef uint64_t rivals = pair | LANE_KINGS & -<uint64_t>(card & LANE_KINGS != 0)
    cdef uint64_t goes_out = -<uint64_t>(play >= GOES_OUT)
    state.asleep_to_rest &= ~(talon | children(pair) & goes_out | rivals & ~goes_out)
    state.asleep_going_out &= ~(talon | pair & goes_out | parents(pair) & ~goes_out)


cdef inline void wake_all(AbstractState* state) noexcept nogil:
    state.asleep_going_out = state.asleep_to_rest = 0


cdef inline uint64_t harmless_card(const Puzzle* puzzle, const AbstractState* state) noexcept nogil:
    """A talon card that can be taken without putting any other out of reach.

    With draw 1 that is the top of the waste. Otherwise it is the last card, which moves no other's
    place, if redeals are unlimited and the next pass brings up all that the rest of this one would.
    Only the order of dealing comes into this, and a relaxation deals its shorter talon by the same
    rules. Taking the card resets the options, so a loss after it is a loss for all of them.
    """
    if puzzle.draw == 1:
        return bit(state.order[state.waste_size - 1]) if state.waste_size else 0
    if state.redeals != UNLIMITED or state.size == 0:
        return 0
    if in_this_pass(puzzle, state) & ~in_next_pass(puzzle, state):
        return 0
    return bit(state.order[state.size - 1])


cdef inline int forced_play(const Puzzle* puzzle, const AbstractState* state) noexcept nogil:
    """A play that cannot spoil a win, or NO_PLAY."""
    cdef uint64_t wanted = next_out(state.out), cards = 0
    cdef uint64_t up = state.up, exposed = up & open_pairs(up, resting(puzzle, state, up))
    cdef uint64_t safe = wanted & safe_cards(state.out)
    if puzzle.pruning & SAFE_CARDS:
        cards = safe & (exposed | state.reserve)
    if puzzle.worry_back:
        # A resting card can come straight back, to the room that it left or by floating, and
        # `list_steps` looks at every way that it might.
        cards |= wanted & exposed & ~state.fixed
    if not cards and safe & state.talon and puzzle.pruning & HARMLESS_DRAWS:
        cards = safe & harmless_card(puzzle, state)
    return GOES_OUT + lowest(cards) if cards else NO_PLAY


cdef inline void rest_floating_cards(const Puzzle* puzzle, AbstractState* state) noexcept nogil:
    """A floating card comes to rest at once.

    It takes no room there, and adds as much to its pair as it needs to go out, so every play that
    was possible still is.
    """
    cdef uint64_t card, cards = puzzle.floating & (state.up & state.fixed | state.reserve)
    while cards:
        card = only_lowest(cards)
        state.key += puzzle.weights[lowest(cards)]
        state.up |= card | puzzle.uncovers[lowest(cards)]
        state.fixed &= ~card
        state.reserve &= ~card
        cards = puzzle.floating & (state.up & state.fixed | state.reserve)


cdef inline void settle(const Puzzle* puzzle, AbstractState* state) noexcept nogil:
    cdef int play
    while True:
        rest_floating_cards(puzzle, state)
        play = forced_play(puzzle, state)
        if play == NO_PLAY:
            return
        wake(state, play)
        make_play(puzzle, state, play)


cdef inline bint is_cleared(const AbstractState* state) noexcept nogil:
    return state.out == LANE_CARDS
