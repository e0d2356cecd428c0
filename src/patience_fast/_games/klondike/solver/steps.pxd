# Move generation by macro moves. A step is a play that cannot be undone.
#
# Where cards may come back, a resting card can pass to its foundation and back: a shift. The states
# that shifts connect have one verdict, and count as one. Each is a stance: a step may start from
# any. So the search has no cycles, and what it finds lost is lost, whatever path led there.

from libc.stdint cimport int16_t, uint8_t, uint16_t, uint64_t
from libc.string cimport memcpy

from patience_fast._core.base.bits cimport bit, has, lowest, only_lowest
from patience_fast._core.search.search cimport Search, allocate
from patience_fast._core.search.transposition cimport allocate_cleared
from patience_fast._games.klondike.solver.abstract_state cimport (
    CARD_OF_PLAY, GOES_OUT, HEIGHTS, AbstractState, Puzzle, cards_in_reach, cards_on_offer,
    has_empty_column, height_weight, make_play, resting, wake, wake_all,
)
from patience_fast._games.klondike.solver.lanes cimport (
    LANE_CARDS, LANE_KINGS, children, either, next_out, open_pairs, parents, safe_cards, twins,
)
from patience_fast._games.klondike.solver.pruning cimport (
    COLUMNS_FOR_KINGS, RESERVE_WAITS, SAFE_CARDS,
)


cdef enum:
    FIRST_STANCES = 64
    FIRST_STEPS = 512
    MOST_STEPS_OF_STANCE = 64
    MOST_SHIFTS = 8
    HEIGHTS_WORDS = (HEIGHTS + 1) >> 6

cdef struct Step:
    uint64_t out  # in the stance that it starts from
    uint16_t heights
    int16_t score  # for move ordering
    uint8_t play

cdef struct Plays:
    uint64_t going_out
    uint64_t to_rest
    uint64_t shifting

cdef struct Stance:
    uint64_t out
    uint64_t earlier_going_out  # the plays of the previous stance; for the first, those asleep
    uint64_t earlier_to_rest
    int previous
    uint16_t heights

cdef struct Steps:
    Step* stack  # of every state on the path
    int size
    int capacity
    Stance* stances  # of the state listed last, nearest first
    int stance_count
    int stance_capacity
    uint64_t* met  # a bit for each value of `heights`; all clear between calls


cdef inline bint open_steps(Steps* steps, Search* search) noexcept nogil:
    steps.size, steps.capacity, steps.stance_capacity = 0, FIRST_STEPS, FIRST_STANCES
    steps.stack = <Step*>allocate(search, FIRST_STEPS * sizeof(Step))
    steps.stances = <Stance*>allocate(search, FIRST_STANCES * sizeof(Stance))
    steps.met = <uint64_t*>allocate_cleared(search, HEIGHTS_WORDS * sizeof(uint64_t))
    return steps.stack != NULL and steps.stances != NULL and steps.met != NULL


cdef inline bint double_array(
    Search* search, void** array, int* capacity, size_t item_size
) noexcept nogil:
    cdef void* larger = allocate(search, 2 * capacity[0] * item_size)
    if larger == NULL:
        return False
    array[0] = memcpy(larger, array[0], capacity[0] * item_size)
    capacity[0] *= 2
    return True


cdef inline bint has_room_for_stance(Steps* steps, Search* search) noexcept nogil:
    return (
        steps.size + MOST_STEPS_OF_STANCE <= steps.capacity
        or double_array(search, <void**>&steps.stack, &steps.capacity, sizeof(Step))
    ) and (
        steps.stance_count + MOST_SHIFTS <= steps.stance_capacity
        or double_array(search, <void**>&steps.stances, &steps.stance_capacity, sizeof(Stance))
    )


cdef inline uint64_t needed_as_parents(uint64_t spare, uint64_t sought) noexcept nogil:
    """The spare cards that are sought, and those that they in turn need to rest on."""
    cdef uint64_t needed = 0
    while sought & spare & ~needed:
        needed |= sought & spare
        sought = parents(either(needed))
    return needed


cdef inline uint64_t needed_out(uint64_t reserve, uint64_t wanted, uint64_t ready) noexcept nogil:
    """The wanted cards of the reserve whose suit runs on through it to a ready card, or its end."""
    cdef uint64_t needed = 0, card, cards = reserve & wanted
    while cards:
        card = only_lowest(cards)
        cards ^= card
        if (reserve + card) & ~reserve & (ready | ~LANE_CARDS):
            needed |= card
    return needed


cdef inline Plays plays_of_stance(
    const Puzzle* puzzle, const AbstractState* state, uint64_t offered, uint64_t out
) noexcept nogil:
    cdef uint64_t up = (state.up | state.out) ^ out, wanted = next_out(out)
    cdef uint64_t openings = open_pairs(up, resting(puzzle, state, up))
    cdef uint64_t exposed = up & openings, fitting = children(openings) | puzzle.floating
    cdef uint64_t heads = up & state.fixed, reserve = state.reserve, hand = offered | reserve
    cdef uint64_t returning = out & ~(out >> 1) if puzzle.worry_back else 0, sought
    cdef bint has_vacancy = has_empty_column(puzzle, state, up)
    cdef Plays plays = Plays(wanted & (hand | exposed), 0, 0)
    if has_vacancy:
        fitting |= LANE_KINGS
    if puzzle.pruning & SAFE_CARDS:
        returning &= ~safe_cards(state.out)
        hand &= ~(wanted & safe_cards(out))
    # Moving a column's bottom card gains only the column, so it can wait until a king needs that.
    # The room that it would have taken is still there then. In a relaxation a floating king needs
    # no column, a floating bottom card has moved already, and `hand` has the reserve's kings.
    if puzzle.pruning & COLUMNS_FOR_KINGS:
        if has_vacancy or not LANE_KINGS & ~puzzle.floating & (heads | hand | returning):
            heads &= ~puzzle.bottoms
    plays.to_rest = fitting & (heads | hand)
    # A card in reserve is in nobody's way, so it can wait until the very next play needs it:
    # to rest on, to take the run off its twin, or beneath it on the foundation.
    # A relaxation may have a talon too. Waiting moves no talon card's place or turn, and if that
    # next play is from the talon, its card is among `offered`. A floating card needs no parent, and
    # `forced_play` leaves none in the reserve.
    if reserve and puzzle.pruning & RESERVE_WAITS:
        sought = parents(either(heads | offered | returning) & ~puzzle.floating)
        sought |= twins(up & wanted)
        plays.to_rest &= ~reserve | needed_as_parents(reserve & ~openings, sought)
        plays.going_out &= ~reserve | needed_out(reserve, wanted, up | offered)
    if puzzle.worry_back:
        plays.shifting = returning & fitting | plays.going_out & up & ~state.fixed
        plays.going_out &= ~plays.shifting
    return plays


cdef inline void add_steps(
    Steps* steps, const Stance* stance, uint64_t cards, int kind
) noexcept nogil:
    while cards:
        steps.stack[steps.size] = Step(stance.out, stance.heights, 0, kind + lowest(cards))
        steps.size += 1
        cards &= cards - 1


cdef inline void add_stances(Steps* steps, int index, Plays plays) noexcept nogil:
    cdef const Stance* stance = &steps.stances[index]
    cdef uint64_t out, cards = plays.shifting
    cdef int card, heights
    while cards:
        card = lowest(cards)
        cards &= cards - 1
        out = stance.out ^ bit(card)
        heights = stance.heights + (1 if has(out, card) else -1) * <int>height_weight(card)
        if not has(steps.met[heights >> 6], heights & 63):
            steps.met[heights >> 6] |= bit(heights & 63)
            steps.stances[steps.stance_count] = Stance(
                out, plays.going_out, plays.to_rest, index, heights
            )
            steps.stance_count += 1


cdef inline bint list_steps_within(
    Steps* steps, Search* search, const Puzzle* puzzle, const AbstractState* state, uint64_t reach
) noexcept nogil:
    """Pushes the state's steps. When memory runs out it pushes none, and gives false."""
    cdef uint64_t offered = cards_on_offer(puzzle, state, reach), to_rest
    cdef int first = steps.size, index = 0, heights = state.key & HEIGHTS
    cdef const Stance* stance
    cdef Plays plays
    steps.stances[0] = Stance(state.out, state.asleep_going_out, state.asleep_to_rest, -1, heights)
    steps.stance_count = 1
    steps.met[heights >> 6] = bit(heights & 63)
    while index < steps.stance_count and has_room_for_stance(steps, search):
        stance = &steps.stances[index]
        plays = plays_of_stance(puzzle, state, offered, stance.out)
        # A play that was open one shift earlier ends one shift from where it did then, and so
        # does a card that comes to rest when it could go out.
        to_rest = plays.to_rest & ~plays.going_out if puzzle.worry_back else plays.to_rest
        add_steps(steps, stance, plays.going_out & ~stance.earlier_going_out, GOES_OUT)
        add_steps(steps, stance, to_rest & ~stance.earlier_to_rest, 0)
        add_stances(steps, index, plays)
        index += 1
    cdef bint is_complete = index == steps.stance_count
    # A relaxation that runs out of memory returns to the real game, which shares this stack and
    # must find neither its steps nor its marks.
    if not is_complete:
        steps.size = first
    for index in range(steps.stance_count):
        steps.met[steps.stances[index].heights >> 6] = 0
    return is_complete


cdef inline bint list_steps(
    Steps* steps, Search* search, const Puzzle* puzzle, const AbstractState* state
) noexcept nogil:
    return list_steps_within(steps, search, puzzle, state, cards_in_reach(puzzle, state))


cdef inline void put_to_sleep(AbstractState* state, const Step* step) noexcept nogil:
    """For a step that has lost. Only those without shifts are remembered."""
    cdef uint64_t card = bit(step.play & CARD_OF_PLAY) & -<uint64_t>(step.out == state.out)
    cdef uint64_t goes_out = -<uint64_t>(step.play >= GOES_OUT)
    state.asleep_going_out |= card & goes_out
    state.asleep_to_rest |= card & ~goes_out


cdef inline void take_step(
    const Puzzle* puzzle, AbstractState* state, const Step* step
) noexcept nogil:
    if step.out != state.out:
        wake_all(state)
    wake(state, step.play)
    state.up ^= state.out ^ step.out
    state.out = step.out
    state.key = state.key & ~<uint64_t>HEIGHTS | step.heights
    make_play(puzzle, state, step.play)
