# EITHER_TWIN: a depth-first search of abstract states (abstract_state.pxd), which proves boards
# lost. A hard deal has hundreds of boards to each state, and a state takes 48 bytes.
#
# It moves single cards, of which a run's move is only a string, and leaves out:
# - a state whose boards all belong to one that it has met, since that can do all that this can;
# - the order of columns, which a state does not have; and with SAFE_CARDS, see `play_safe_cards`.
# SAME_CARD is not used here. So a proof depends on the board alone and not on the path to it, and
# the best-first search may combine it with any rule.

from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t

from patience_fast._core.search.pool cimport Pool
from patience_fast._core.search.search cimport Search
from patience_fast._core.search.team cimport seed_of
from patience_fast._core.search.transposition cimport Key128
from patience_fast._games.freecell.rules.state cimport State, Tableau
from patience_fast._games.freecell.solver.abstract_state cimport AbstractState


cdef enum Finding:
    UNDECIDED
    WINNABLE
    HOPELESS
    FORGOTTEN  # winnable, but with a greater stretch

# What is kept of every state.
cdef struct Record:
    Key128 key  # of all but `barred`
    uint64_t barred
    Record* same_slot
    Record* earlier  # the undecided record before this one
    uint32_t order
    Finding finding

# A state on the current line.
cdef struct Frame:
    AbstractState state
    Record* record
    Frame* parent
    Frame* child  # kept for reuse
    uint64_t untried  # the cards yet to make the present kind of move
    uint32_t reach  # the lowest `order` of an undecided record that this one is known to lead to
    uint8_t kind

# It can be paused, and keeps every answer. Its first question is the start, with a stretch that
# makes most proofs short; while that finds a win, it asks again with less.
cdef struct Prover:
    Search* search
    const State* start
    Pool pool
    Record** slots  # NULL until first needed
    size_t slot_count
    uint32_t record_count
    int stretch  # see `reopen_choices`
    Record* start_record
    Record* undecided  # the latest
    Frame* first_frame
    Frame* current  # NULL between questions
    int64_t credit  # how many moves it may still make
    # Only in a team, whose table takes over each record that is HOPELESS.
    int* least_stretch  # of any member
    uint64_t generator  # a follower's, to vary the order of moves
    uint32_t retired_count
    Record* retired  # these become spare only between calls, so a call can still read them
    Record* spare


cdef inline Prover new_prover(
    Search* search, const State* start, int* least_stretch
) noexcept nogil:
    return Prover(
        search, start, Pool(NULL, 0), NULL, 0, 0, 0, NULL, NULL, NULL, NULL, 0, least_stretch,
        seed_of(search), 0, NULL, NULL,
    )


cdef inline bint has_proved_start_lost(const Prover* self) noexcept nogil:
    return self.start_record != NULL and self.start_record.finding == HOPELESS


# True is a proof. Each call searches only a few moves further, so false may mean "not yet known".
cdef bint is_hopeless(Prover* self, const Tableau* board) noexcept nogil
