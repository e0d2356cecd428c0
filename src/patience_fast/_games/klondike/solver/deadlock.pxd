# DEADLOCKS: dead ends found by a delete relaxation, run to a fixed point. Nothing is ever used up
# there: a card that can be brought face up stays for others to rest on, and a card that moves takes
# no room. Only the cards already resting take room, until they go out. Every real play is possible
# there, so a card that stays fixed or out of reach does so in the real game too.
#
# So is every play of the relaxations of search.pyx: the reserve is within reach from the start,
# floating cards always fit and never count as resting, and where kings float, the leaving of any
# column's last fixed card counts as emptying it, since a king beneath may take no room.
#
# Most steps give up nothing that is not soon regained. So the test can stop, finding no deadlock,
# as soon as it has the prospects of an earlier state that passed it.

from libc.stdint cimport uint32_t, uint64_t

from patience_fast._core.base.bits cimport lowest
from patience_fast._games.klondike.solver.abstract_state cimport (
    AbstractState, Puzzle, cards_at, cards_in_reach, has_empty_column, in_next_pass, in_this_pass,
    place_of, resting,
)
from patience_fast._games.klondike.solver.lanes cimport (
    LANE_ACES, LANE_KINGS, both, children, open_pairs,
)


cdef struct Prospects:
    uint64_t fitting  # the cards that have somewhere to rest
    uint64_t in_reach  # the talon cards that dealing can bring up

# The talon, as the test goes on.
cdef struct Reach:
    uint64_t unreached
    uint64_t untaken  # the cards whose taking may yet bring others up
    uint32_t gaps  # the places of those taken
    uint32_t shown  # the places that have come up


cdef inline uint64_t needing_no_parent(
    const Puzzle* puzzle, const AbstractState* state
) noexcept nogil:
    return puzzle.floating | LANE_KINGS & -<uint64_t>has_empty_column(puzzle, state, state.up)


cdef inline Prospects prospects_of(const Puzzle* puzzle, const AbstractState* state) noexcept nogil:
    cdef uint64_t openings = open_pairs(state.up, resting(puzzle, state, state.up))
    return Prospects(
        children(openings) | needing_no_parent(puzzle, state), cards_in_reach(puzzle, state)
    )


cdef inline Prospects everything() noexcept nogil:
    """Never enough, so that the test runs to its end."""
    return Prospects(~0ULL, ~0ULL)


cdef inline void take_cards(
    const Puzzle* puzzle, const AbstractState* state, Reach* reach, uint64_t cards
) noexcept nogil:
    """A talon card comes up once the card after it is taken, or enough before it to end a deal."""
    cdef uint32_t gaps, shown, dealt = puzzle.stride >> 1, open_places = (1 << state.size) - 1
    cdef uint64_t leading
    cdef int _gap
    reach.untaken ^= cards
    while cards:
        reach.gaps |= 1 << place_of(puzzle, state, lowest(cards))
        cards &= cards - 1
    gaps, shown = reach.gaps, reach.gaps >> 1
    if state.redeals:
        for _gap in range(2, puzzle.draw):
            dealt <<= 1
            shown |= dealt & -(gaps & -gaps)
            gaps &= gaps - 1
        if gaps:  # every later card comes up
            leading = puzzle.leading[puzzle.depths[state.order[lowest(gaps)]]]
            open_places = (gaps & -gaps) - 1
            reach.unreached &= leading
            reach.untaken &= leading
    reach.unreached &= ~cards_at(state, shown & open_places & ~reach.shown)
    reach.shown |= shown


cdef inline bint is_deadlocked(
    const Puzzle* puzzle, const AbstractState* state, uint64_t in_reach, Prospects enough
) noexcept nogil:
    cdef uint32_t shown = in_this_pass(puzzle, state) | in_next_pass(puzzle, state)
    cdef Reach reach = Reach(state.talon & ~in_reach, state.talon, 0, shown)
    cdef uint64_t up = state.up, fixed = state.fixed, out = state.out
    cdef uint64_t settled = resting(puzzle, state, up), talon = state.talon | state.reserve
    cdef uint64_t returning = -<uint64_t>puzzle.worry_back
    cdef uint64_t housed = needing_no_parent(puzzle, state)
    cdef uint64_t emptying = puzzle.bases if puzzle.floating & LANE_KINGS else puzzle.bottoms
    cdef uint64_t openings, fitting, free, going, moving, arriving, unreached, taken
    while fixed | reach.unreached:
        unreached = reach.unreached
        openings = open_pairs(up, settled & ~out)
        fitting = children(openings) | housed
        if not enough.fitting & ~fitting & ~both(out) | enough.in_reach & unreached:
            break
        free = out | up & openings | talon & ~unreached
        going = free & ~(free + LANE_ACES) & ~out
        moving = fixed & up & (fitting | going)
        arriving = fitting & (talon & ~unreached | out & returning) & ~up
        out |= going
        taken = (fitting | out) & reach.untaken & ~unreached
        if taken and unreached:
            take_cards(puzzle, state, &reach, taken)
        if not going | moving | arriving | reach.unreached ^ unreached:
            return True
        fixed ^= moving
        up |= arriving
        housed |= LANE_KINGS & -<uint64_t>(moving & emptying | going & LANE_KINGS != 0)
        while moving:
            up |= puzzle.uncovers[lowest(moving)]
            moving &= moving - 1
    return False
