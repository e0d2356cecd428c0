# Move ordering for the depth-first search: a weighted sum for each step, and the highest goes
# first. It never decides a verdict. `tools/tune.py klondike` tunes the weights.

from libc.stdint cimport uint64_t

from patience_fast._core.base.bits cimport has
from patience_fast._games.klondike.solver.abstract_state cimport (
    CARD_OF_PLAY, GOES_OUT, UNLIMITED, AbstractState, Puzzle, in_this_pass, place_of,
)
from patience_fast._games.klondike.solver.deadlock cimport Prospects
from patience_fast._games.klondike.solver.lanes cimport (
    LANE_KINGS, RANK_IN_LANE, both, children, either, next_out, parents, safe_cards, twins,
)
from patience_fast._games.klondike.solver.steps cimport Step


cdef enum:
    # For a card in a column. A head has not moved yet, and is the first face-up card there.
    UNCOVERS = 146
    FOR_EACH_CARD_BENEATH = 31
    UNCOVERS_PLAYABLE = 50
    UNCOVERS_PARENT = -21  # of a head
    EMPTIES_COLUMN = 69
    RESTING_GOES_OUT = -6

    # For any card.
    NEEDS_SHIFTS = -7  # other cards must first go to or from the foundations

    # For a card that goes out.
    HEAD_GOES_OUT = -40
    TALON_GOES_OUT = 23
    IS_SAFE = 84
    LETS_HEAD_OUT = 45
    LETS_TALON_CARD_OUT = -22
    HALVES_OFF_FOR_EACH_RANK = 10

    # For a card that is built in a column.
    LEAVES_ROOM_FOR_TWIN = 40  # both parents are face up
    HAS_NO_RIVAL = 37  # its twin is resting or out
    CROWDS_FIXED_TWIN = -8  # it takes a parent that its twin, yet to move, will need
    CROWDS_HEAD = 10
    COVERS_WANTED = 53

    # For a talon card that is built in a column. High cards had better.
    TALON_RESTS = 29
    TAKES_HEAD = 59
    TAKES_CARD_FOR_HEAD = 87
    TAKES_TALON_CARD = -32
    TAKES_BURIED_CARD = -10
    HALVES_FOR_EACH_RANK = 4

    # For any talon card.
    SHOWS_PLAYABLE = 12  # the card before it, which was out of reach
    IS_LAST = 52
    HALVES_FOR_EACH_PLACE = 5
    # In quarters, for each card dealt on the way, with unlimited redeals and with counted ones.
    FOR_EACH_CARD_PASSED = -35
    FOR_EACH_CARD_SPENT = -172

# The cards to which each weight applies, for all the steps of a state.
cdef struct Features:
    uint64_t playable
    uint64_t parents_of_heads
    uint64_t out_of_reach
    uint64_t safe
    uint64_t before_head
    uint64_t before_talon_card
    uint64_t roomy
    uint64_t unrivalled
    uint64_t crowding
    uint64_t crowding_head
    uint64_t covering
    uint64_t taking_head
    uint64_t taking_card_for_head
    uint64_t taking_talon_card
    uint64_t taking_buried_card


cdef inline Features features_of(
    const Puzzle* puzzle, const AbstractState* state, Prospects prospects
) noexcept nogil:
    cdef uint64_t up = state.up, fixed = state.fixed, heads = up & fixed & ~puzzle.bottoms
    cdef uint64_t hand = state.talon | state.reserve, wanted = next_out(state.out)
    cdef uint64_t new_parents = hand & ~parents(prospects.fitting)
    cdef Features features
    features.playable = prospects.fitting | wanted
    features.parents_of_heads = parents(either(heads))
    features.out_of_reach = state.talon & ~prospects.in_reach
    features.safe = safe_cards(state.out)
    features.before_head, features.before_talon_card = (up & fixed) >> 1, hand >> 1
    features.unrivalled = twins(up & ~fixed | state.out)
    features.roomy = children(both(up)) & ~twins(up & ~fixed)
    features.crowding = twins(fixed) & ~features.roomy & ~LANE_KINGS
    features.crowding_head = features.crowding & twins(up)
    features.covering = children(either(up & wanted))
    features.taking_head = new_parents & features.parents_of_heads
    new_parents &= ~features.taking_head
    features.taking_card_for_head = new_parents & parents(either(hand) & features.parents_of_heads)
    features.taking_talon_card = new_parents & parents(either(prospects.in_reach | state.reserve))
    features.taking_buried_card = new_parents & parents(either(fixed))
    return features


cdef inline int score_of_dealing(
    const Puzzle* puzzle, const AbstractState* state, const Features* features, int card
) noexcept nogil:
    """Near cards make for short solutions, and spare the redeals where those are counted."""
    cdef int place = place_of(puzzle, state, card), passed = place + 1 - state.waste_size
    cdef int before = state.order[max(place - 1, 0)]
    passed += state.size * (not has(in_this_pass(puzzle, state), place))
    passed *= FOR_EACH_CARD_PASSED if state.redeals == UNLIMITED else FOR_EACH_CARD_SPENT
    return (
        (passed + 2 * HALVES_FOR_EACH_PLACE * place >> 2)
        + has(features.playable & features.out_of_reach, before) * SHOWS_PLAYABLE
        + (place + 1 == state.size) * IS_LAST
    )


cdef inline int score_of_leaving(
    const Puzzle* puzzle, const AbstractState* state, const Features* features, int card
) noexcept nogil:
    cdef uint64_t uncovered = puzzle.uncovers[card]
    if has(state.talon, card):
        return score_of_dealing(puzzle, state, features, card)
    if not has(state.fixed, card):
        return 0 if has(state.reserve, card) else RESTING_GOES_OUT
    return (
        UNCOVERS + FOR_EACH_CARD_BENEATH * puzzle.depths[card]
        + has(puzzle.bottoms, card) * (EMPTIES_COLUMN - UNCOVERS)
        + (uncovered & features.playable != 0) * UNCOVERS_PLAYABLE
        + (uncovered & features.parents_of_heads != 0) * UNCOVERS_PARENT
    )


cdef inline int score_of(
    const Puzzle* puzzle, const AbstractState* state, const Features* features, const Step* step
) noexcept nogil:
    cdef int card = step.play & CARD_OF_PLAY, rank = card & RANK_IN_LANE
    cdef int is_in_hand = has(state.talon | state.reserve, card)
    cdef int score = score_of_leaving(puzzle, state, features, card)
    score += (step.out != state.out) * NEEDS_SHIFTS
    if step.play & GOES_OUT:
        return (
            score + has(state.fixed, card) * HEAD_GOES_OUT
            + is_in_hand * (TALON_GOES_OUT - (HALVES_OFF_FOR_EACH_RANK * rank >> 1))
            + has(features.safe, card) * IS_SAFE
            + has(features.before_head, card) * LETS_HEAD_OUT
            + has(features.before_talon_card, card) * LETS_TALON_CARD_OUT
        )
    return (
        score + is_in_hand * (TALON_RESTS + (HALVES_FOR_EACH_RANK * rank >> 1))
        + has(features.roomy, card) * LEAVES_ROOM_FOR_TWIN
        + has(features.unrivalled, card) * HAS_NO_RIVAL
        + has(features.crowding, card) * CROWDS_FIXED_TWIN
        + has(features.crowding_head, card) * CROWDS_HEAD
        + has(features.covering, card) * COVERS_WANTED
        + has(features.taking_head, card) * TAKES_HEAD
        + has(features.taking_card_for_head, card) * TAKES_CARD_FOR_HEAD
        + has(features.taking_talon_card, card) * TAKES_TALON_CARD
        + has(features.taking_buried_card, card) * TAKES_BURIED_CARD
    )
