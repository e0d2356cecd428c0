# Refinement of the abstract search's solution into legal moves. Every play of each step is listed,
# the needless ones are dropped, and then the deals and the crossings between twins are put in.
# A shift is a play between the columns and the foundations that can be taken back.
#
# Dropping plays here, and not moves with the core's `shorten_line`, adds about 1% to the
# instructions of deals 1 to 80 and leaves 136.1 moves of 141.3. That adds 160% and leaves 137.1.

from libc.stdint cimport uint8_t, uint64_t
from libc.string cimport memchr

from patience_fast._core.base.bits cimport bit, has, highest, lowest
from patience_fast._core.board.layout cimport NO_CARD
from patience_fast._core.board.rules cimport DEAL, EMPTY_PILE, FOUNDATION, Move, move_of
from patience_fast._core.search.search cimport (
    BY_MOVES, MAX_SOLUTION, WON, Search, allocate, give_up,
)
from patience_fast._games.klondike.rules.state cimport (
    State, exposed_for, fitting_on, make_move, wanted, waste_top,
)
from patience_fast._games.klondike.solver.abstract_state cimport (
    CARD_OF_PLAY, GOES_OUT, NO_PLAY, AbstractState, Puzzle, forced_play, has_empty_column,
    is_cleared, make_play, resting,
)
from patience_fast._games.klondike.solver.lanes cimport (
    LANE_KINGS, children, from_lanes, next_out, open_pairs, to_lanes,
)
from patience_fast._games.klondike.solver.steps cimport Step, Steps, list_steps, take_step


cdef enum:
    MOST_PLAYS = 2048
    # Two passes through the talon with every card played, and a few crossings.
    MOST_MOVES_OF_PLAY = 128

# A dropped play stays in the list as NO_PLAY.
cdef struct PlayList:
    const Puzzle* puzzle
    const AbstractState* start
    uint8_t* items
    int length
    uint64_t returned  # the cards that come back from the foundations
    bint has_reserve


cdef int write_solution(
    Search* search, Steps* steps, const State* state, const Puzzle* puzzle,
    const AbstractState* start, const Step* line
) noexcept nogil:
    # Once they are listed, plays are tried as if any talon card could be had at any time.
    cdef AbstractState loose = start[0]
    loose.reserve, loose.talon = start.reserve | start.talon, 0
    cdef uint8_t* items = <uint8_t*>allocate(search, MOST_PLAYS)
    cdef PlayList plays = PlayList(puzzle, &loose, items, 0, 0, start.reserve != 0)
    if items == NULL or not spell_out(&plays, search, steps, start[0], line):
        return give_up(search, BY_MOVES)
    while plays.returned and (drop_needless_return(&plays) or drop_loop(&plays)):
        pass
    return write_moves(&plays, search, state[0])


cdef inline void add_play(PlayList* plays, int play) noexcept nogil:
    if plays.length < MOST_PLAYS:
        plays.items[plays.length] = play
        plays.length += 1


cdef void add_shifts(PlayList* plays, const Steps* steps, int stance) noexcept nogil:
    cdef int card, previous = steps.stances[stance].previous
    if previous >= 0:
        add_shifts(plays, steps, previous)
        card = lowest(steps.stances[stance].out ^ steps.stances[previous].out)
        add_play(plays, card + GOES_OUT * has(steps.stances[stance].out, card))
        plays.returned |= bit(card) & ~steps.stances[stance].out


cdef bint spell_out(
    PlayList* plays, Search* search, Steps* steps, AbstractState abstract, const Step* step
) noexcept nogil:
    cdef int play, stance
    while not is_cleared(&abstract):
        play = forced_play(plays.puzzle, &abstract)
        if play != NO_PLAY:
            add_play(plays, play)
            make_play(plays.puzzle, &abstract, play)
            continue
        if step.out != abstract.out:
            steps.size = stance = 0
            if not list_steps(steps, search, plays.puzzle, &abstract):
                return False
            while steps.stances[stance].out != step.out:
                stance += 1
            add_shifts(plays, steps, stance)
        add_play(plays, step.play)
        take_step(plays.puzzle, &abstract, step)
        step += 1
    return plays.length < MOST_PLAYS


cdef inline bint is_possible(
    const Puzzle* puzzle, const AbstractState* abstract, int play
) noexcept nogil:
    cdef uint64_t up = abstract.up, out = abstract.out, hand = abstract.reserve
    cdef uint64_t openings = open_pairs(up, resting(puzzle, abstract, up)), fitting
    if play & GOES_OUT:
        return has(next_out(out) & (hand | up & openings), play & CARD_OF_PLAY)
    fitting = children(openings) | (LANE_KINGS if has_empty_column(puzzle, abstract, up) else 0)
    return has(fitting & (hand | up & abstract.fixed | out & ~(out >> 1)), play)


cdef bint still_works(const PlayList* plays, AbstractState abstract, int first) noexcept nogil:
    """Whether the plays from `first` on can all be made."""
    cdef int index
    for index in range(first, plays.length):
        if plays.items[index] != NO_PLAY:
            if not is_possible(plays.puzzle, &abstract, plays.items[index]):
                return False
            make_play(plays.puzzle, &abstract, plays.items[index])
    return True


cdef inline int find_play(const PlayList* plays, int play, int first) noexcept nogil:
    """Its next index, or the list's length."""
    cdef uint8_t* found = <uint8_t*>memchr(plays.items + first, play, plays.length - first)
    return found - plays.items if found else plays.length


cdef bint try_without(
    PlayList* plays, const AbstractState* abstract, int first, int replacement, int second
) noexcept nogil:
    """Replaces one play and drops a later one, unless the rest then fail."""
    cdef int first_play = plays.items[first], second_play = plays.items[second]
    plays.items[first], plays.items[second] = replacement, NO_PLAY
    if still_works(plays, abstract[0], first):
        return True
    plays.items[first], plays.items[second] = first_play, second_play
    return False


cdef bint drop_needless_return(PlayList* plays) noexcept nogil:
    """Keeps cards in the columns that would go out and come back, and the other way round."""
    cdef AbstractState abstract = plays.start[0]
    cdef int index, play, card, reverse, replacement
    cdef bint dropped = False, is_shift
    for index in range(plays.length):
        play, card = plays.items[index], plays.items[index] & CARD_OF_PLAY
        if play == NO_PLAY:
            continue
        is_shift = has(abstract.out | abstract.up & ~abstract.fixed, card)
        if has(plays.returned, card) and (is_shift or play & GOES_OUT):
            reverse = find_play(plays, play ^ GOES_OUT, index)
            replacement = NO_PLAY if is_shift else card
            if reverse < plays.length:
                dropped |= try_without(plays, &abstract, index, replacement, reverse)
        if plays.items[index] != NO_PLAY:
            make_play(plays.puzzle, &abstract, plays.items[index])
    return dropped


cdef bint drop_loop(PlayList* plays) noexcept nogil:
    """Drops a string of shifts that ends where it began."""
    cdef AbstractState abstract = plays.start[0]
    cdef int first, last
    for first in range(plays.length):
        if plays.items[first] == NO_PLAY:
            continue
        last = end_of_loop(plays, abstract.out | abstract.up & ~abstract.fixed, first)
        if last:
            for last in range(first, last + 1):
                plays.items[last] = NO_PLAY
            return True
        make_play(plays.puzzle, &abstract, plays.items[first])
    return False


cdef inline int end_of_loop(const PlayList* plays, uint64_t shifting, int first) noexcept nogil:
    """The index at which shifts from `first` on have cancelled out, or 0."""
    cdef uint64_t changed = 0
    cdef int index
    for index in range(first, plays.length):
        if plays.items[index] != NO_PLAY:
            changed ^= bit(plays.items[index] & CARD_OF_PLAY)
            if changed & ~shifting or not changed:
                return 0 if changed else index
    return 0


cdef inline void write_move(Search* search, State* state, Move move) noexcept nogil:
    search.solution[search.length] = move
    search.length += 1
    make_move(state, move, False)


cdef int resting_place(
    const PlayList* plays, const State* state, int card, int index
) noexcept nogil:
    """Of two exposed twins, the one that goes out later."""
    cdef uint64_t targets = exposed_for(state, card)
    cdef int low, high
    if not targets:
        return EMPTY_PILE + lowest(state.empty_columns)
    low, high = lowest(targets), highest(targets)
    if low != high and (
        find_play(plays, GOES_OUT + to_lanes(high), index)
        > find_play(plays, GOES_OUT + to_lanes(low), index)
    ):
        return high
    return low


cdef inline bint needs_crossing(const State* state, int play) noexcept nogil:
    return play & GOES_OUT and has(state.movable & ~state.exposed, from_lanes(play & CARD_OF_PLAY))


cdef void cross_over(Search* search, State* state, int covered) noexcept nogil:
    """Moves the run on a card to its twin."""
    cdef uint64_t fitting = fitting_on(bit(covered)) & state.movable
    cdef int head = lowest(fitting) if state.under[lowest(fitting)] == covered else highest(fitting)
    write_move(search, state, move_of(head, lowest(exposed_for(state, head))))


cdef void write_play(
    const PlayList* plays, Search* search, State* state, int play, int index
) noexcept nogil:
    cdef int card = from_lanes(play & CARD_OF_PLAY)
    if not play & GOES_OUT:
        write_move(search, state, move_of(card, resting_place(plays, state, card, index)))
        return
    if needs_crossing(state, play):
        cross_over(search, state, card)
    write_move(search, state, move_of(card, FOUNDATION))


cdef int bring_forward(
    PlayList* plays, const AbstractState* abstract, int card, int index
) noexcept nogil:
    """Takes a card's next play out of the list and gives it, if it can as well be made now."""
    cdef int later = min(find_play(plays, card, index), find_play(plays, GOES_OUT + card, index))
    cdef int play = plays.items[later]
    cdef AbstractState after = abstract[0]
    if not is_possible(plays.puzzle, abstract, play):
        return NO_PLAY
    make_play(plays.puzzle, &after, play)
    plays.items[later] = NO_PLAY
    if still_works(plays, after, index):
        return play
    plays.items[later] = play
    return NO_PLAY


cdef void deal_up_to(
    PlayList* plays, Search* search, State* state, AbstractState* abstract, int index
) noexcept nogil:
    """Deals until the card of a play is on the waste. Reserve cards are played on the way."""
    cdef int play, card = from_lanes(plays.items[index] & CARD_OF_PLAY)
    while waste_top(state) != card:
        play = NO_PLAY
        if plays.has_reserve and waste_top(state) != NO_CARD:
            play = bring_forward(plays, abstract, to_lanes(waste_top(state)), index)
        if play == NO_PLAY:
            write_move(search, state, DEAL)
        else:
            write_play(plays, search, state, play, index)
            make_play(plays.puzzle, abstract, play)


cdef bint play_out_exposed_card(
    PlayList* plays, Search* search, State* state, AbstractState* abstract, int index
) noexcept nogil:
    """Brings forward the going out of some exposed card, in the hope of sparing a crossing."""
    cdef uint64_t cards = state.exposed & wanted(state)
    cdef int card, play
    while cards:
        card = to_lanes(lowest(cards))
        cards &= cards - 1
        play = bring_forward(plays, abstract, card, index)
        if play != NO_PLAY:
            write_play(plays, search, state, play, index)
            make_play(plays.puzzle, abstract, play)
            return True
    return False


cdef int write_moves(PlayList* plays, Search* search, State state) noexcept nogil:
    cdef AbstractState abstract = plays.start[0]
    cdef int index, play
    search.length = 0
    for index in range(plays.length):
        play = plays.items[index]
        if play == NO_PLAY:
            continue
        if search.length + MOST_MOVES_OF_PLAY > MAX_SOLUTION:
            return give_up(search, BY_MOVES)
        if has(abstract.reserve, play & CARD_OF_PLAY):
            deal_up_to(plays, search, &state, &abstract, index)
        while needs_crossing(&state, play) and play_out_exposed_card(
            plays, search, &state, &abstract, index
        ):
            pass
        write_play(plays, search, &state, play, index)
        make_play(plays.puzzle, &abstract, play)
    return WON
