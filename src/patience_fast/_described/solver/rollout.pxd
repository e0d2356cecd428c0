# Rollouts: play to the end by a rating of each move, which reads no unseen card. Only moves that
# gain something are made, so that a game seldom goes in circles.

from libc.stdint cimport uint64_t, uint8_t
from libc.string cimport memcmp, memcpy

from patience_fast._core.base.bits cimport ALL_CARDS, has, lowest
from patience_fast._core.base.random cimport next_random
from patience_fast._core.board.layout cimport NO_CARD, UNSEEN
from patience_fast._core.board.rules cimport (
    DEAL, EMPTY_PILE, FOUNDATION, MAX_MOVES, NO_MOVE, AnyState, Move, card_of, move_of, target_of,
)
from patience_fast._core.search.search cimport Search, must_stop
from patience_fast._described.engine.foundations cimport wanted_cards
from patience_fast._described.engine.goal cimport is_won
from patience_fast._described.engine.make cimport (
    Transfer, make_deal, read_move, shift_cards, transfer_of,
)
from patience_fast._described.engine.moves cimport fits
from patience_fast._described.engine.state cimport (
    State, cards_in, covered_piles, size_at, starts_of, top_at,
)
from patience_fast._described.engine.tables cimport MAX_PILES, TURN_OVER, Tables
from patience_fast._described.solver.features cimport lasting_links
from patience_fast._described.solver.methods cimport legal_moves, methods_of


cdef enum:
    LONGEST_ROLLOUT = 600
    SOLVER_NOISE = 31

# Ratings, which were set by hand.
cdef enum:
    NO_GAIN = 0
    FILLS_CELL = 8
    DEALS = 16
    FILLS_SPACE = 32
    MENDS_LINK = 48
    BUILDS = 64
    GOES_OUT = 128
    # What a move's own merits add.
    TURNS_CARD_UP = 12
    FREES_WANTED_CARD = 16
    EMPTIES_PILE = 8
    LINKS_FOR_GOOD = 14
    LEAVES_RESERVE = 10
    LEAVES_TALON = -6


cdef inline int rate_transfer(const State* state, Transfer it, int top) noexcept nogil:
    """`top` is the card that it is built on, if any."""
    cdef const Tables* tables = state.tables
    cdef const uint8_t* cards = cards_in(state)
    cdef uint64_t wanted = wanted_cards(state)
    cdef int merit = 0, card = cards[it.index], under = NO_CARD
    cdef bint is_lasting
    if it.source >= tables.foundation:
        return NO_GAIN
    if it.source < tables.stock and it.index > starts_of(state)[it.source]:
        under = cards[it.index - 1]
        merit = TURNS_CARD_UP if under & UNSEEN else FREES_WANTED_CARD * has(wanted, under)
        merit += min(it.index - starts_of(state)[it.source], 7) if under & UNSEEN else 0
    if it.source >= tables.piles:
        merit += LEAVES_TALON if tables.stock <= it.source <= tables.waste else LEAVES_RESERVE
    elif under == NO_CARD and (tables.space or tables.refill_count):
        merit += EMPTIES_PILE
    if it.target >= tables.foundation or tables.offset_count:
        return GOES_OUT + merit
    if tables.row_size:
        return BUILDS if card >> 2 != 1 or it.source % tables.row_size else NO_GAIN
    is_lasting = has(lasting_links(tables, top), card)
    if it.source < tables.piles and fits(state, card, under):
        if has(wanted, under) and not (top != NO_CARD and has(wanted, top)):
            if top == NO_CARD:
                return FILLS_SPACE if it.target < tables.piles else FILLS_CELL
            return MENDS_LINK
        return MENDS_LINK if is_lasting and not has(lasting_links(tables, under), card) else NO_GAIN
    if it.target == tables.cells:
        return FILLS_CELL + merit // 3
    if top != NO_CARD:
        return BUILDS + merit + LINKS_FOR_GOOD * is_lasting + (card >> 3)
    if it.source < tables.piles and under == NO_CARD:
        return NO_GAIN
    return FILLS_SPACE + merit // 2 + (card >> 3)


cdef inline int rate_move(const State* state, Move move) noexcept nogil:
    """For any but a deal. In a plain game a build names its parent, so that pile is not sought."""
    cdef Transfer it
    cdef int top = target_of(move)
    if state.tables.is_plain and top < FOUNDATION:
        it = read_move(state, move_of(card_of(move), EMPTY_PILE), True)
    else:
        it = transfer_of(state, move)
        top = top_at(state, it.target) if it.target < state.tables.piles else NO_CARD
    return rate_transfer(state, it, top)


cdef inline uint64_t playable_cards(const State* state) noexcept nogil:
    """At least all those that could be played from the stock or the waste, but with each other."""
    cdef const Tables* tables = state.tables
    cdef uint64_t cards = wanted_cards(state) | tables.lone_discards
    cdef uint64_t covered = covered_piles(state)
    cdef uint64_t spaces = tables.space | tables.below_base[state.base]
    cdef int place, top
    if size_at(state, tables.cells) < tables.cell_count or tables.outranking[4]:
        return ALL_CARDS
    for place in range(tables.stock):
        top = top_at(state, place)
        if place < tables.piles and has(covered, place):
            continue
        if place < tables.piles:
            cards |= tables.takes[top] if top != NO_CARD else spaces
        cards |= tables.partners[top]
    for place in range(starts_of(state)[tables.cells], starts_of(state)[tables.foundation]):
        cards |= tables.partners[cards_in(state)[place]]
    return cards


cdef inline bint is_worth_dealing(const State* state) noexcept nogil:
    """A redeal is, if the next pass has a card to play, or if it lays the piles out anew."""
    cdef const Tables* tables = state.tables
    cdef AnyState memory
    cdef State* later = <State*>&memory
    cdef uint64_t playable
    if size_at(state, tables.stock) or state.redeals > 0:
        return True
    memcpy(later, state, tables.state_size)
    make_deal(later)
    if tables.redeal != TURN_OVER:
        return memcmp(cards_in(later), cards_in(state), starts_of(state)[tables.piles]) != 0
    playable = playable_cards(state)
    while size_at(later, tables.stock):
        make_deal(later)
        if has(playable, top_at(later, tables.waste)) or tables.deal_first != tables.waste:
            return True
    return False


cdef inline bint fills_space(Move move) noexcept nogil:
    return EMPTY_PILE <= target_of(move) < EMPTY_PILE + MAX_PILES


cdef inline Move best_move(
    const State* state, const Move* moves, int count, int noise, uint64_t* generator
) noexcept nogil:
    """Up to `noise`, which is a mask of low bits, is added by lot to each move that gains."""
    cdef uint64_t lots = next_random(generator) if noise else 0
    cdef Move best = NO_MOVE
    cdef int index, lot, rating = NO_GAIN, best_rating = NO_GAIN, filler = NO_CARD
    for index in range(count):
        if moves[index] == DEAL:
            rating = DEALS if best_rating < DEALS + noise and is_worth_dealing(state) else NO_GAIN
        elif not (state.tables.is_plain and fills_space(moves[index])):
            rating = rate_move(state, moves[index])
        elif best_rating >= BUILDS + noise:  # the builds have all been listed
            break
        elif card_of(moves[index]) != filler:  # a card's moves to spaces are alike
            filler = card_of(moves[index])
            rating = rate_move(state, moves[index])
        if rating:
            lot, lots = lots & noise, lots >> 5 | lots << 59
            if rating + lot > best_rating:
                best, best_rating = moves[index], rating + lot
            if rating >= GOES_OUT and not noise and not state.tables.has_heap:
                break
    return best


cdef inline int play_out(
    State* state, Move* line, int most_moves, int noise, uint64_t* generator
) noexcept nogil:
    """Gives the number of moves made."""
    cdef Move moves[MAX_MOVES]
    cdef int card, length
    # Without noise a card that can go out does, and a plain game's masks show it with no listing.
    cdef bint is_hasty = state.tables.is_plain and not (noise or state.tables.has_heap)
    for length in range(most_moves):
        if is_hasty and state.tops & state.wanted and not is_won(state):
            card = lowest(state.tops & state.wanted)
            line[length] = move_of(card, FOUNDATION)
            shift_cards(state, read_move(state, move_of(card, FOUNDATION), True), card, True)
            continue
        line[length] = best_move(state, moves, legal_moves(state, moves), noise, generator)
        if line[length] == NO_MOVE:
            return length
        methods_of(state).rules.make(state, line[length])
    return most_moves


cdef inline bint rollouts_win(
    Search* search, const State* start, int turn, uint64_t moves
) noexcept nogil:
    """Begins new ones until so many moves are made. All but the first of turn 0 have noise."""
    cdef uint64_t generator = <uint64_t>turn << 32, last_node = search.nodes + moves
    cdef AnyState state
    cdef int noise = SOLVER_NOISE if turn else 0
    while search.nodes < last_node and not must_stop(search):
        memcpy(&state, start, start.tables.state_size)
        search.length = play_out(
            <State*>&state, search.solution, LONGEST_ROLLOUT, noise, &generator
        )
        search.nodes += max(search.length, 1)
        if is_won(<State*>&state):
            return True
        noise = SOLVER_NOISE
    return False
