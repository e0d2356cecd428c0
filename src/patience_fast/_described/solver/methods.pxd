# What a description allows the solver to do. `methods.py` has each rule's conditions and reason.

from libc.stdint cimport int32_t, uint32_t, uint64_t

from patience_fast._core.board.layout cimport MAX_CARDS
from patience_fast._core.board.rules cimport Move, Rules
from patience_fast._core.search.transposition cimport Key128
from patience_fast._described.engine.state cimport State, size_at
from patience_fast._described.engine.tables cimport MAX_PILES, Refill, Tables


# The bits of `Search.pruning`, in the order of `PRUNING_RULES`.
cdef enum:
    PLACE_ORDER = 1
    IDLE_SUITS = 2
    BURIED_CARDS = 4
    STOCK_STEPS = 8
    SAFE_CARDS = 16
    ANY_PARENT = 32
    DEADLOCKS = 64
    WAITING_CARDS = 128
    QUIET_BUILDS = 256
    SWAPPED_TWINS = 512
    OPEN_TALON = 1024
    SHORTAGES = 2048
    WAITING_SPACES = 4096
    CELL_TRIPS = 8192
    WAITING_CELLS = 16384

# What a position's cost counts, in the order of the columns of tuning.tsv. A card's turn is how
# many must go out before it, and a break is a card that does not fit the one under it.
cdef enum:
    TURN  # of each card in play
    PILE_CARD
    FACE_DOWN_CARD
    DEEP_CARD  # for each card under a face-down one, and each pile under a card
    BLOCKER  # lies above a card that goes out sooner
    SUIT_BLOCKER  # and that card is of its suit
    INVERSION  # for each such card, of any suit
    COVERS_WANTED  # for each card under it that a foundation would take now
    BREAK
    BLOCKING_BREAK
    HIGH_BREAK  # for each card under it
    OVER_PARENT  # a break above a card that it would fit
    WEAK_LINK  # fits the card under it, but does not move with it
    USED_PILE
    LOW_BOTTOM  # for each rank by which a pile's bottom card could be outlasted
    NO_SPACE
    NO_ROOM  # nor a free cell
    CELL_CARD
    CELL_TURN
    RESERVE_CARD
    STOCK_CARD
    WASTE_CARD
    WASTE_TURN
    REDEAL_LEFT
    EQUAL_RANKS  # for each two cards of one rank in the piles
    # These count for a step, in the order of search.
    FREES_SAFE_CARD
    CHOICE  # for each step that the parent has
    DEPTH
    PLATEAU  # for each doubling of the like positions that have been queued
    FEATURE_COUNT

# What sorts a best-first search's positions into queues.
cdef enum:
    BY_ROWS, BY_STOCK, BY_CARDS, BY_DEPTH

cdef struct Conditions:
    uint32_t rules  # those that may be on in some position
    bint piles_are_alike, reserves_are_alike
    bint deals_to_piles  # from the stock, or by gathering them
    bint stock_only_shrinks  # from its top, and there is no waste
    bint has_plain_talon  # whose cards leave only from the top of the waste
    bint carries_any  # whether cards that do not fit may move together
    bint is_safe_with_deals, is_safe_from_waste, is_safe_from_stock
    uint64_t in_line[MAX_PILES]  # the piles that lie over or under each, at any remove
    int waiting_areas  # a bit for each kind of place whose cards may wait: see WAITING_CARDS
    uint64_t needs[14][64]  # by base and card: see `_settles_with`
    int32_t weights[FEATURE_COUNT]
    int32_t plain_weights[FEATURE_COUNT]
    int rollout_moves  # that come before any search; the last rollout is played to its end
    int strata  # of the first search for a win, and of every other one after it
    int first_budget  # of that search, in thousands of nodes
    int proof_share  # the nodes that a proof gets for every eight of such a search

cdef struct Methods:
    Conditions when
    const Rules* rules
    bint moves_runs  # or sequences, by a supermove
    # Random numbers for keys. A card's term is its own times that of its depth.
    Key128 cards[256]
    Key128 depths[MAX_CARDS + 1]


cdef inline const Methods* methods_of(const State* state) noexcept nogil:
    return <const Methods*>state.tables.methods


cdef inline bint deals_are_over(const State* state) noexcept nogil:
    """Whether no card can ever again be dealt onto a pile."""
    return not methods_of(state).when.deals_to_piles or not (
        state.redeals or size_at(state, state.tables.stock)
    )


cdef inline bint awaits_refill(const State* state) noexcept nogil:
    """As an opening or a typed position may. Any move then changes more than it names."""
    cdef const Refill* refill
    cdef int number, target, source
    for number in range(state.tables.refill_count):
        refill = &state.tables.refills[number]
        for target in range(refill.first, refill.end):
            for source in range(0 if size_at(state, target) else refill.source_count):
                if size_at(state, refill.sources[source]):
                    return True
    return False


cdef inline bint deals_to_heap(const Tables* tables) noexcept nogil:
    return tables.deal_first == tables.foundation


cdef inline int legal_moves(const State* state, Move* moves) noexcept nogil:
    return methods_of(state).rules.legal_moves(state, moves)
